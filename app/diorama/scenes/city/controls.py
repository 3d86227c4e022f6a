"""The city's keys and mouse, and what they choose: the look, the person inspected and what the camera follows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from diorama.scenes.city.census import Census
from diorama.scenes.city.maps.atlas import position
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.city.view.guide import Guide
from diorama.scenes.city.view.looks import LOOKS
from diorama.scenes.city.view.watching import Watcher, saucers_now
from diorama.scenes.input import Binding, Pointer

if TYPE_CHECKING:
    from diorama.scenes.city.scene import CityScene

_CLICK_REACH = 24.0  # points from a person within which a click picks them
_CHEST_HEIGHT = 1.0  # m: people are clicked on, and followed, here rather than at their feet
_POINTS_PER_NOTCH = 22.0  # of a right-drag
_BASE_DISTANCE = 1500.0  # m
_PERSON_DISTANCE, _OUTBREAK_DISTANCE, _SAUCER_DISTANCE, _PLACE_DISTANCE = 28.0, 110.0, 420.0, 620.0  # m


class Controls:
    """The methods that keys and the mouse call return a notice for the user, which may be empty."""

    def __init__(self, simulation: CitySimulation) -> None:
        self._simulation, self.watcher = simulation, Watcher(simulation)
        self.look = LOOKS[simulation.settings.look]
        self.guide = Guide(simulation.map, simulation.settings.map, self.look.flat)
        self.labels = True
        self.selected: int | None = None  # the id of the person inspected
        self.musters: list[Census] = []  # from just before and after each army, for the chart to show the jump
        self._places = cycle(simulation.map.places)
        self._saucer = -1  # the serial number of the last one watched

    def send_saucer(self) -> str:
        return "A saucer is on its way" if self._simulation.send_saucer() else "The sky is full: five saucers at most"

    def send_army(self) -> str:
        before = self._simulation.census()
        if not self._simulation.send_army():
            return "No soldiers are left to send"
        self.musters += [before, self._simulation.history.counts[-1]]
        return f"Soldiers on the march: {self._simulation.army_size:,} more. B goes to their base"

    def visit_base(self) -> str:
        city = self._simulation.map
        row, column = divmod(int(city.muster[0]), city.zones.shape[1])
        self.guide.visit(np.add(city.corner, np.multiply((column, row), city.texel)), _BASE_DISTANCE, steep=True)
        return ""

    def next_look(self) -> str:
        looks = list(LOOKS.values())
        self.look = looks[(looks.index(self.look) + 1) % len(looks)]
        self.guide.set_flat(self.look.flat)
        return ""

    def toggle_labels(self) -> str:
        self.labels = not self.labels
        return ""

    def go_home(self) -> str:
        self.guide.go_home()
        return ""

    def visit_next_place(self) -> str:
        place = next(self._places)
        self.guide.visit(position(place), _PLACE_DISTANCE)
        return place.name

    def visit_outbreak(self) -> str:
        if (front := self.watcher.find_outbreak()) is None:
            return "There are no zombies; A sends a saucer"
        self.guide.visit(front, _OUTBREAK_DISTANCE, steep=True)
        return ""

    def follow_next_saucer(self) -> str:
        if not (serials := sorted(saucers_now(self._simulation)["serial"].tolist())):
            return "There are no saucers; A sends one"
        self._saucer = next((serial for serial in serials if serial > self._saucer), serials[0])
        self.guide.follow(partial(self._saucer_place, self._saucer), _SAUCER_DISTANCE)
        return ""

    def _saucer_place(self, serial: int) -> np.ndarray | None:
        saucers = saucers_now(self._simulation)
        return next(iter(saucers["place"][saucers["serial"] == serial]), None)

    def follow_selected(self) -> str:
        if (person := self.selected) is None:
            return "Click on somebody first"
        self.guide.follow(lambda: self.watcher.look_up(person)["place"], _PERSON_DISTANCE)
        return ""

    def point(self, pointer: Pointer) -> str:
        guide = self.guide
        match pointer.kind, pointer.button:
            case "wheel", _:
                guide.zoom(pointer.wheel, pointer.position)
            case "drag", "right":
                guide.zoom(-pointer.motion[1] / _POINTS_PER_NOTCH, pointer.start)
            case "drag", "left" if not pointer.shift:
                guide.pan(pointer.position, pointer.motion)
            case "drag", _:
                guide.camera.swing(pointer.motion)
            case "click", "left":
                self._select(pointer.position)
                return "Nobody is there" if self.selected is None else ""
        return ""

    def _select(self, on_screen: tuple[float, float]) -> None:
        camera, self.selected = self.guide.camera, None
        if (spot := camera.ground_point(on_screen, _CHEST_HEIGHT)) is not None:
            reach = _CLICK_REACH * float(np.linalg.norm(spot - camera.eye)) / camera.focal_length
            self.selected = self.watcher.nearest_person(spot[::2], max(reach, 1.5))

    def animate(self, seconds: float) -> None:
        self.guide.animate(seconds)


def _telling(action: Callable[[Controls], str]) -> Callable[[CityScene], None]:
    def act(scene: CityScene) -> None:
        scene.tell(action(scene.controls))

    return act


def _nudge(right: float = 0.0, ahead: float = 0.0, yaw: float = 0.0) -> Callable[[CityScene], None]:
    return lambda scene: scene.controls.guide.nudge(right, ahead, yaw)


KEYS: Sequence[Binding[CityScene]] = (
    Binding("send a saucer in, five at most", {"a": _telling(Controls.send_saucer)}, hint="saucer"),
    Binding("send soldiers in", {"g": _telling(Controls.send_army)}, hint="army"),
    Binding(
        "next view: night, heat (density), map (streets), day (3D)", {"m": _telling(Controls.next_look)}, hint="view"
    ),
    Binding("go to the outbreak", {"z": _telling(Controls.visit_outbreak)}, hint="outbreak"),
    Binding("go to the army's base", {"b": _telling(Controls.visit_base)}),
    Binding("follow the next saucer", {"u": _telling(Controls.follow_next_saucer)}),
    Binding("go to the next place", {"tab": _telling(Controls.visit_next_place)}, hint="places"),
    Binding("go back to the opening view", {"h home": _telling(Controls.go_home)}),
    Binding("show or hide the labels", {"l": _telling(Controls.toggle_labels)}),
    Binding(
        "pan",
        {"left": _nudge(right=-1), "right": _nudge(right=1), "up": _nudge(ahead=1), "down": _nudge(ahead=-1)},
        repeats=True,
    ),
    Binding("swing round", {"q": _nudge(yaw=1), "e": _nudge(yaw=-1)}, repeats=True),
    Binding("pan", {}, label="Drag", hint="pan"),
    Binding("zoom, as does a right-drag up or down", {}, label="Wheel", hint="zoom"),
    Binding("swing round and tilt, as does a middle-drag", {}, label="Shift+Drag"),
    Binding("show a person's state and goal", {}, label="Click", hint="inspect"),
    Binding("follow that person", {"c": _telling(Controls.follow_selected)}),
)
