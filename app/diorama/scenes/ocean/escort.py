"""Moves the camera with a ship."""

import math
from typing import Literal

import numpy as np

from diorama.graphics.camera import Camera
from diorama.scenes.ocean.entity import Entity, compass
from diorama.scenes.ocean.simulation import OceanSimulation

Mode = Literal["free", "abreast", "chase"]
_GLIDE_SECONDS = 0.35  # in which 63% of the way to a new view is covered
_CHASE_PITCH = -0.24
_FIX_STEPS = 4  # for which a fix is good; even the speedboat strays only 2 cm from a straight line in that time


class Escort:
    """Abreast, the camera keeps pace with `ship`. In a chase it also turns with it.

    It only ever adds to the camera, so the user can still orbit and zoom. Moving the camera away sets it free.
    """

    def __init__(self, camera: Camera, simulation: OceanSimulation) -> None:
        self.mode: Mode = "abreast"
        self._camera, self._simulation = camera, simulation
        self._owed = np.zeros(6)  # what a glide has yet to add to the camera's pose
        self.attach(simulation.entities[0])

    def attach(self, ship: Entity) -> None:
        """Keep pace with another ship, from where the camera is."""
        self.ship, self._place, self._heading = ship, ship.position, ship.heading
        self._owed[:] = 0
        self._fix: tuple[int, np.void] | None = None
        self._left = self._ground_plan()

    def glide_to(self, ship: Entity, mode: Mode) -> None:
        """Bring a ship to the middle of the picture: from astern for a chase, and otherwise from the present side."""
        self.attach(ship)
        self.mode, camera = mode, self._camera
        self._owed[:3] = self._place + np.array([0, 0.4 * ship.height, 0]) - camera.target
        self._owed[3] = math.log((1.5 * ship.length + 15) / camera.distance)
        if mode == "chase":
            self._owed[4] = math.remainder(math.radians(ship.heading + 14) - camera.yaw, math.tau)
        if mode == "chase" or camera.pitch < 2 * _CHASE_PITCH:
            self._owed[5] = _CHASE_PITCH - camera.pitch

    def take_fix(self, report: np.void) -> None:
        """Note a `Report` on the ship that was read at a cheap moment."""
        self._fix = self._simulation.steps, report

    def _whereabouts(self, hurried: bool) -> tuple[np.ndarray, float]:
        """The ship's place and heading. Reading them waits for the last frame, so in a hurry they are reckoned."""
        if hurried and self._fix and (age := self._simulation.steps - self._fix[0]) <= _FIX_STEPS:
            (x, z), angle = self._fix[1]["position"].tolist(), float(self._fix[1]["heading"])
            run = float(self._fix[1]["speed"]) * age * self._simulation.step_seconds
            return np.array([x + run * math.cos(angle), self._place[1], z + run * math.sin(angle)]), compass(angle)
        return self.ship.position, self.ship.heading

    def update(self, seconds: float) -> None:
        """Catch up with the ship, `seconds` after the last time."""
        if self.mode != "free" and min(map(math.dist, self._ground_plan(), self._left)) > 1e-6:
            self.mode = "free"
        if self.mode == "free":
            return
        camera, (place, heading) = self._camera, self._whereabouts(hurried=0 < seconds < math.inf)
        camera.target = camera.target + (place - self._place)
        if self.mode == "chase":
            self._owed[4] += math.radians(math.remainder(heading - self._heading, 360))
            self._heading = heading
        if self._owed.any():
            self._owed = camera.glide(self._owed, seconds, _GLIDE_SECONDS)
            camera.zoom(0)  # keeps it within its limits
        self._place, self._left = place, self._ground_plan()

    def _ground_plan(self) -> tuple[list[float], list[float]]:
        """x and z of the target and the eye. Orbiting changes one and looking round the other; only moving, both."""
        return self._camera.target.tolist()[::2], self._camera.eye.tolist()[::2]
