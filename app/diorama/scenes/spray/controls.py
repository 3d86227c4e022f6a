"""The spray scene's keys."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from diorama.scenes.input import Binding
from diorama.scenes.spray.cans import PAINTS
from diorama.scenes.spray.settings import AIM, CONE, DRAG, HEIGHT, SPEED, WIND

if TYPE_CHECKING:
    from diorama.scenes.spray.scene import SprayScene

Action = Callable[["SprayScene"], None]
_COLOURS = (*PAINTS, "#ffffff", "#16161a")
_DRAGS = (DRAG[0], 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, DRAG[1])
_GUST = 0.02  # m/s


def _nudged(value: float, by: float, limits: tuple[float, float]) -> float:
    return min(max(round(value + by, 6), limits[0]), limits[1])


def _nudge(field: str, by: float, limits: tuple[float, float]) -> Action:
    def act(scene: SprayScene) -> None:
        if scene.plan.picture and field in ("aim", "speed"):
            scene.notice = f"while they paint a picture, the cans choose their own {field}"
        else:
            scene.change_can(**{field: _nudged(getattr(scene.can, field), by, limits)})

    return act


def _recolour(way: int) -> Action:
    def act(scene: SprayScene) -> None:
        now = _COLOURS.index(scene.can.colour) if scene.can.colour in _COLOURS else -1
        scene.change_can(colour=_COLOURS[(now + way) % len(_COLOURS)])

    return act


def _drag(way: int) -> Action:
    def act(scene: SprayScene) -> None:
        air = scene.plan.air
        beyond = [drag for drag in _DRAGS[::way] if (drag - air.drag) * way > 0]
        scene.change(air=replace(air, drag=beyond[0] if beyond else air.drag))

    return act


def _blow(x: int, z: int) -> Action:
    def act(scene: SprayScene) -> None:
        air = scene.plan.air
        scene.change(
            air=replace(air, wind=(_nudged(air.wind[0], x * _GUST, WIND), _nudged(air.wind[1], z * _GUST, WIND)))
        )

    return act


KEYS: tuple[Binding[SprayScene], ...] = (
    Binding(
        "next and previous pattern",
        {"m": lambda s: s.next_pattern(1), "shift+m": lambda s: s.next_pattern(-1)},
        hint="pattern",
    ),
    Binding("paint the picture", {"o": lambda s: s.paint_picture()}, hint="picture"),
    Binding("spray with the selected can", {}, label="Drag", hint="paint"),
    Binding(
        "spray another coat; erase the sheet", {"enter": lambda s: s.simulation.spray_again(), "e": lambda s: s.erase()}
    ),
    Binding("bring back a sheet painted by hand", {"ctrl+z": lambda s: s.bring_back()}),
    Binding("lay or lift the stencil", {"n": lambda s: s.toggle_stencil()}, hint="stencil"),
    Binding("fewer, more cans", {"[": lambda s: s.add_cans(-1), "]": lambda s: s.add_cans(1)}, hint="cans"),
    Binding("select the next or previous can", {"tab": lambda s: s.select(1), "shift+tab": lambda s: s.select(-1)}),
    Binding("aim it", {"left": _nudge("aim", -1, AIM), "right": _nudge("aim", 1, AIM)}, repeats=True),
    Binding("its speed", {"down": _nudge("speed", -0.02, SPEED), "up": _nudge("speed", 0.02, SPEED)}, repeats=True),
    Binding("its cone", {"shift+left": _nudge("cone", -1, CONE), "shift+right": _nudge("cone", 1, CONE)}, repeats=True),
    Binding(
        "its height",
        {"pagedown": _nudge("height", -0.01, HEIGHT), "pageup": _nudge("height", 0.01, HEIGHT)},
        repeats=True,
    ),
    Binding("its colour", {"c": _recolour(1), "shift+c": _recolour(-1)}),
    Binding("less, more drag", {"z": _drag(-1), "x": _drag(1)}),
    Binding(
        "wind away, left, near, right",
        {"i": _blow(0, -1), "j": _blow(-1, 0), "k": _blow(0, 1), "l": _blow(1, 0)},
        repeats=True,
    ),
    Binding("switch between CPU and GPU", {"g": lambda s: s.switch_backend()}, hint="CPU or GPU"),
    Binding("start or stop a timed run on both", {"b": lambda s: s.toggle_trial()}, hint="timed run"),
    Binding("hide or show the particles", {"h": lambda s: s.toggle_particles()}),
    Binding("look straight down, or back", {"t": lambda s: s.toggle_top_view()}, hint="top view"),
    Binding("save the sheet, to a new file", {"v": lambda s: s.save_copy()}, hint="save", replayed=False),
    Binding("swing the camera; zoom", {}, label="Right-drag  Wheel"),
)
