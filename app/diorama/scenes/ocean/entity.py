"""An entity: one ship, as a view of one row of the fleet's arrays."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

if TYPE_CHECKING:
    from diorama.scenes.ocean.aspects import Aspect
    from diorama.scenes.ocean.manager import EntityManager


class Entity:
    """A ship. It holds no state of its own: each property reads or writes its row where the kernels keep it.

    Each type of ship is a subclass that fills in the class's constants. Angles are in degrees.
    """

    mesh: ClassVar[Path]  # its model
    length: ClassVar[float]  # m
    beam: ClassVar[float]  # m
    height: ClassVar[float]  # m above the waterline, for picking
    min_speed: ClassVar[float] = 0.0  # m/s
    max_speed: ClassVar[float]  # m/s
    acceleration: ClassVar[float]  # m/s²
    turn_rate: ClassVar[float]  # degrees a second
    colour: ClassVar[str]  # of its markers, far away and on the minimap
    commonness: ClassVar[int]  # how many times it comes up in the draw for traffic

    def __init__(self, manager: EntityManager, id: int) -> None:
        self._manager = manager
        self.id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and (other._manager, other.id) == (self._manager, self.id)

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{self.name}>"

    @property
    def name(self) -> str:
        return f"{type(self).__name__} {self.id}"

    @property
    def aspects(self) -> tuple[Aspect, ...]:
        """What acts on it each step. They are shared: an aspect ticks the whole fleet in one launch."""
        return self._manager.aspects

    @property
    def position(self) -> np.ndarray:
        """x, y and z, amidships on still water."""
        x, z = self._read("position")
        return np.array([x, self._manager.surface_height, z], float)

    @property
    def velocity(self) -> np.ndarray:
        heading = float(self._read("heading"))
        return self.speed * np.array([math.cos(heading), 0.0, math.sin(heading)])

    @property
    def speed(self) -> float:
        return float(self._read("speed"))

    @property
    def heading(self) -> float:
        """From 0 up to 360, measured from +x towards +z."""
        return compass(self._read("heading"))

    @property
    def desired_speed(self) -> float:
        return float(self._read("desired_speed"))

    @desired_speed.setter
    def desired_speed(self, speed: float) -> None:
        self._write("desired_speed", min(max(speed, self.min_speed), self.max_speed))

    @property
    def desired_heading(self) -> float:
        return compass(self._read("desired_heading"))

    @desired_heading.setter
    def desired_heading(self, heading: float) -> None:
        self._write("desired_heading", radians(heading))

    def _read(self, column: str) -> Any:
        return self._manager.fleet[column][self.id : self.id + 1].get()[0]

    def _write(self, column: str, value: float) -> None:
        self._manager.fleet[column][self.id : self.id + 1].set(value)


def radians(heading: float) -> float:
    """A heading as the kernels keep it, from -π to π."""
    return math.radians(math.remainder(heading, 360))


def compass(angle: float) -> float:
    """A kernel's heading in degrees from 0 up to 360, without the digits that a 32-bit float makes up."""
    return round(math.degrees(angle), 4) % 360
