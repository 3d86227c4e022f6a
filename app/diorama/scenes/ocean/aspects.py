"""Aspects: the things that act on every ship each step. The third, `Command`, has a module of its own."""

from abc import ABC, abstractmethod

import numpy as np

from diorama.compute.backend import Backend
from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.columns import Columns


class Aspect(ABC):
    """One side of what it is to be a ship. `columns` is what it keeps for each ship, if anything."""

    columns: Columns | None = None

    @abstractmethod
    def tick(self, dt: float) -> None:
        """Act on the whole fleet for `dt` seconds."""


class Physics(Aspect):
    """Moves speed and heading towards their desired values, and ships along their headings, but never onto land."""

    def __init__(self, backend: Backend, fleet: Columns, chart: Chart) -> None:
        module = backend.load("ocean/physics.cu")
        self._fleet, self._chart = fleet, chart
        self._move, self._steer = module.kernel("move_ships", grain=2048), module.kernel("steer_selected")

    def tick(self, dt: float) -> None:
        self._move(self._fleet.count, self._fleet.record, self._chart.record, dt)

    def steer_selected(self, faster: float, to_starboard: float) -> None:
        """Add m/s to the selected ships' desired speed, and radians to their desired heading."""
        self._steer(self._fleet.count, self._fleet.record, faster, to_starboard)


class Renderable(Aspect):
    """Turns position and heading into a pose, with the heel of a turn and the lifted bow of a fast boat."""

    columns: Columns

    def __init__(self, backend: Backend, fleet: Columns, surface_height: float) -> None:
        module = backend.load("ocean/renderable.cu")
        self.columns = Columns(
            backend, module.structs["Poses"], {"rotation": "4f4", "place": "3f4", "heel": np.float32}
        )
        self._fleet, self._surface_height = fleet, surface_height
        self._pose = module.kernel("pose_ships", grain=2048)

    def tick(self, dt: float) -> None:
        self._pose(self._fleet.count, self._fleet.record, self.columns.record, self._surface_height, dt)
