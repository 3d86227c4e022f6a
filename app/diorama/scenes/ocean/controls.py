"""The ocean's keys and mouse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from diorama.scenes.input import Binding, Pointer
from diorama.scenes.ocean import orders, picking
from diorama.scenes.ocean.command import MOST_ORDERS
from diorama.scenes.ocean.map_window import MapWindow

if TYPE_CHECKING:
    from diorama.scenes.ocean.scene import OceanScene

    Action = Callable[[OceanScene], object]

SPEED_STEP = 1.0  # m/s
HEADING_STEP = 5.0  # degrees


def _has_selection(scene: OceanScene) -> bool:
    """Whether there is a ship to command. If not, the user is told."""
    if not (count := len(scene.simulation.entities.selection)):
        scene.say("Select a ship first: click one, or press Tab")
    return count > 0


def _steer(faster: float = 0.0, to_starboard: float = 0.0) -> Action:
    def action(scene: OceanScene) -> None:
        if _has_selection(scene):
            scene.simulation.entities.steer(faster, to_starboard)

    return action


def _select_next(step: int) -> Action:
    def action(scene: OceanScene) -> None:
        scene.simulation.entities.select_next(step)
        scene.keep_selection_in_view()

    return action


def _select_all(scene: OceanScene) -> None:
    entities = scene.simulation.entities
    entities.select(np.arange(len(entities)))


def _change_sea(step: int) -> Action:
    return lambda scene: scene.say(scene.weather.next_sea(step))


def _change_time(step: int) -> Action:
    return lambda scene: scene.say(scene.weather.next_time(step))


KEYS: Sequence[Binding[OceanScene]] = (
    Binding(
        "select the next ship, or the previous", {"tab": _select_next(1), "shift+tab": _select_next(-1)}, repeats=True
    ),
    Binding("select every ship", {"ctrl+a": _select_all}),
    Binding(
        "faster, slower", {"up num8": _steer(SPEED_STEP), "down num2": _steer(-SPEED_STEP)}, repeats=True, hint="speed"
    ),
    Binding(
        "turn to port, to starboard",
        {"left num4": _steer(0, -HEADING_STEP), "right num6": _steer(0, HEADING_STEP)},
        repeats=True,
        hint="steer",
    ),
    Binding("stop, and drop all orders", {"x num5": _steer(-1e6)}),
    Binding("select a ship; on the minimap, go there", {}, label="Click"),
    Binding("select a group", {}, label="Drag  Shift+Click"),
    Binding("move to that water, or intercept that ship", {}, label="Right-click", hint="order"),
    Binding("follow that ship", {}, label="Ctrl+Right-click"),
    Binding("add the order to those already given", {}, label="Shift+Right-click"),
    Binding("orbit", {}, label="Right-drag", hint="orbit"),
    Binding("pan; zoom", {}, label="Middle-drag  Wheel"),
    Binding("chase camera on or off", {"c": lambda scene: scene.toggle_chase()}, hint="chase"),
    Binding("go to the selected ship, and along with it", {"g home": lambda scene: scene.go_to_selection()}),
    Binding("view the whole sea", {"v": lambda scene: scene.view_whole_sea()}),
    Binding("rougher sea, calmer sea", {"e": _change_sea(1), "shift+e": _change_sea(-1)}, hint="sea"),
    Binding("later in the day, earlier", {"t": _change_time(1), "shift+t": _change_time(-1)}, hint="time"),
)


def point(scene: OceanScene, pointer: Pointer) -> None:
    """React to one mouse event."""
    camera = scene.camera
    window = MapWindow.of(camera, scene.simulation.chart.half_width)
    on_map = window.box.contains(pointer.position if pointer.kind == "click" else pointer.start)
    match pointer.kind, pointer.button:
        case "wheel", _:
            camera.zoom(pointer.wheel)
        case "click", "left" if on_map:
            x, z = window.to_sea(pointer.position)
            camera.target = np.array([x, camera.target[1], z])
        case "click", "right" if on_map:
            _order(scene, pointer, None, window.to_sea(pointer.position))
        case "click", "left":
            _click(scene, pointer)
        case "click", "right":
            water = camera.ground_point(pointer.position, scene.settings.surface_height)
            target = picking.ship_at(scene.simulation.entities, camera, pointer.position, scene.replacements)
            _order(scene, pointer, target, None if water is None else water[::2])
        case "drag", "left" if not on_map:
            scene.dragged = pointer.start, pointer.position
        case "drop", "left" if not on_map:
            _select_box(scene, pointer)
        case "drag", "right":
            camera.swing(pointer.motion)
        case "drag", "middle":
            camera.pan(pointer.position, pointer.motion, scene.settings.surface_height)


def _click(scene: OceanScene, pointer: Pointer) -> None:
    """Select the ship under the pointer, or with Shift add it or take it out. A miss keeps the selection."""
    entities = scene.simulation.entities
    ship, chosen = picking.ship_at(entities, scene.camera, pointer.position, scene.replacements), entities.selection
    if ship is None:
        return
    if pointer.shift:
        entities.select(chosen[chosen != ship] if ship in chosen else np.append(chosen, ship))
    else:
        entities.select([ship])
    scene.keep_selection_in_view()


def _select_box(scene: OceanScene, pointer: Pointer) -> None:
    entities, scene.dragged = scene.simulation.entities, None
    inside = picking.ships_within(entities, scene.camera, pointer.start, pointer.position)
    entities.select(
        np.append(entities.selection, np.setdiff1d(inside, entities.selection)) if pointer.shift else inside
    )
    scene.keep_selection_in_view()


def _order(scene: OceanScene, pointer: Pointer, target: int | None, water: np.ndarray | None) -> None:
    entities = scene.simulation.entities
    ships = entities.selection
    if not _has_selection(scene):
        return
    if target is not None and len(others := ships[ships != target]):
        given = (orders.follow if pointer.ctrl else orders.intercept)(entities, others, target, pointer.shift)
        ships = others
    elif water is not None:
        given = orders.move(entities, ships, water, pointer.shift)
    else:
        return
    if given < len(ships):
        scene.say(f"A ship keeps at most {MOST_ORDERS} orders")
