"""The entity manager: it holds the fleet, creates ships, tracks the selection and ticks the aspects."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from diorama.compute.backend import Backend
from diorama.compute.source import read_source
from diorama.errors import UserError
from diorama.scenes.ocean.aspects import Aspect, Physics, Renderable
from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.columns import Columns
from diorama.scenes.ocean.command import Command
from diorama.scenes.ocean.entity import Entity, radians
from diorama.scenes.ocean.ship_types import SHIP_TYPES

FLEET_COLUMNS = {
    "type": "u1",
    "position": "2f4",
    "remainder": "2f4",
    "heading": "f4",
    "speed": "f4",
    "desired_heading": "f4",
    "desired_speed": "f4",
    "selected": "u1",
}


def type_table() -> np.ndarray:
    """Each of SHIP_TYPES as the kernels see it: a row of `ShipType`."""
    rows = [(t.length, t.beam, t.min_speed, t.max_speed, t.acceleration, math.radians(t.turn_rate)) for t in SHIP_TYPES]
    return np.array(rows, read_source("ocean/fleet.cuh").structs["ShipType"].dtype)


class EntityManager:
    """A ship's id is its row in `fleet`. Entities are made when asked for, so a large fleet costs Python nothing."""

    def __init__(self, backend: Backend, chart: Chart, surface_height: float = 0.0) -> None:
        self.chart, self.surface_height = chart, surface_height
        self.types = type_table()
        self.kinds = np.empty(0, np.uint8)  # the host's copy of the column `type`, which never changes
        self.selection = np.empty(0, np.int32)  # ids; the first is the one that Tab counts from
        struct = read_source("ocean/fleet.cuh").structs["Fleet"]
        self.fleet = Columns(backend, struct, FLEET_COLUMNS, types=backend.upload(self.types))
        self.command = Command(backend, self.fleet, chart)
        self.physics = Physics(backend, self.fleet, chart)
        self.renderable = Renderable(backend, self.fleet, surface_height)
        self.aspects: tuple[Aspect, ...] = (self.command, self.physics, self.renderable)

    def __len__(self) -> int:
        return self.fleet.count

    def __getitem__(self, id: int) -> Entity:
        if not 0 <= id < len(self):
            raise IndexError(f"no ship has the id {id}")
        return SHIP_TYPES[self.kinds[id]](self, int(id))

    def __iter__(self) -> Iterator[Entity]:
        return (self[id] for id in range(len(self)))

    @property
    def spacing(self) -> float:
        """Metres from one ship to the next, were they spread evenly over the sea."""
        return 2 * self.chart.half_width / math.sqrt(len(self))

    def tick(self, dt: float) -> None:
        """Advance every ship by `dt` seconds."""
        for aspect in self.aspects:
            aspect.tick(dt)

    def create(self, kind: type[Entity], position: ArrayLike, heading: float = 0.0, speed: float = 0.0) -> Entity:
        """A new ship at (x, z), or at (x, y, z) whatever y is, with a heading in degrees."""
        index, place = SHIP_TYPES.index(kind), np.asarray(position, float)[[0, -1]]
        if not self.chart.has_room(self.types[index], place)[0]:
            raise UserError(f"the {kind.__name__} does not float at x = {place[0]:g}, z = {place[1]:g}")
        return self[self.create_many([index], [place], radians(heading), speed)[0]]

    def create_many(self, kinds: ArrayLike, places: ArrayLike, headings: ArrayLike, speeds: ArrayLike) -> range:
        """New ships on open water, from indices into SHIP_TYPES, places (n, 2), radians and m/s. Returns their ids."""
        first, new = len(self), np.asarray(kinds, np.uint8)
        self.kinds = np.concatenate([self.kinds, new])
        for columns in (self.fleet, *(aspect.columns for aspect in self.aspects if aspect.columns)):
            columns.grow(len(self.kinds))
        speeds = np.clip(speeds, self.types["min_speed"][new], self.types["max_speed"][new])
        values = {"type": new, "position": places, "heading": headings, "speed": speeds}
        for name, column in (values | {"desired_heading": headings, "desired_speed": speeds}).items():
            self.fleet[name][first:].set(column)
        self.renderable.tick(0.0)
        if first == 0:
            self.select([0])
        return range(first, len(self))

    @property
    def selected(self) -> Entity | None:
        """The first of the selection."""
        return self[self.selection[0]] if len(self.selection) else None

    def select(self, ids: ArrayLike) -> None:
        """Make these ships, and no others, the selection."""
        self.selection = np.asarray(ids, np.int32)
        flags = np.zeros(len(self), np.uint8)
        flags[self.selection] = 1
        self.fleet["selected"].set(flags)

    def select_next(self, step: int = 1) -> None:
        """Select the ship `step` after the selected one, round and round."""
        start = int(self.selection[0]) if len(self.selection) else -1 if step > 0 else 0
        self.select([(start + step) % len(self)])

    def steer(self, faster: float = 0.0, to_starboard: float = 0.0) -> None:
        """Take the selected ships off their orders, and change what they want by m/s and degrees."""
        self.command.release_selected()
        self.physics.steer_selected(faster, math.radians(to_starboard))
