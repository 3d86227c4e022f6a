"""The ocean scene: its simulation, camera and weather, and what the keys ask of them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from diorama.compute.backend import Backend
from diorama.graphics.camera import Camera
from diorama.graphics.theme import Box
from diorama.scenes.contract import Scene, View
from diorama.scenes.input import Pointer
from diorama.scenes.ocean import controls
from diorama.scenes.ocean.escort import Escort
from diorama.scenes.ocean.models import fitted
from diorama.scenes.ocean.sea.weather import Weather
from diorama.scenes.ocean.settings import OceanSettings
from diorama.scenes.ocean.ship_types import TYPES_BY_NAME
from diorama.scenes.ocean.simulation import OceanSimulation

if TYPE_CHECKING:
    from diorama.graphics.stage import Stage

_STEEPEST_LAND = 1.15  # the most that an island and its trees rise for each metre from its shore


class OceanScene(Scene):
    summary = "a fleet to command on a sea of spectral waves"
    settings_class = OceanSettings
    keys = controls.KEYS

    def __init__(self, settings: OceanSettings, backend: Backend) -> None:
        self.settings = settings
        files = {TYPES_BY_NAME[name]: file for name, file in settings.model.items()}
        self.replacements = {kind: fitted(file, kind.length) for kind, file in files.items()}
        self._simulation = OceanSimulation(settings, backend)
        self.weather = Weather(settings.sea, settings.time)
        self.dragged: tuple[tuple[float, float], tuple[float, float]] | None = None  # corners of the mouse's box
        self._sounding = (math.inf, math.inf), 0.0  # where the eye last measured its distance from the shore, and that
        self.camera = Camera(
            target=np.array([2.0, settings.surface_height + 13, 8.0]),
            distance=172.0,
            yaw=math.radians(220),
            pitch=-0.135,
            distances=(12.0, 3.2 * self._simulation.chart.half_width),
            reach=60_000.0,
        )
        self.escort = Escort(self.camera, self._simulation)

    @property
    def simulation(self) -> OceanSimulation:
        return self._simulation

    def create_view(self, stage: Stage) -> View:
        from diorama.scenes.ocean.view import OceanView

        return OceanView(self, stage)

    def point(self, pointer: Pointer) -> None:
        controls.point(self, pointer)

    def animate(self, seconds: float) -> None:
        self.escort.update(seconds)
        # Asking the chart waits for the device, so it is asked again only once the eye may have come near land.
        eye, (sounded_at, shore) = tuple(self.camera.eye[::2]), self._sounding
        if math.dist(eye, sounded_at) > max(shore - 30, 0) / 2:
            shore = float(self._simulation.chart.shore_distance(eye)[0])
            self._sounding = eye, shore
        lowest = self.settings.surface_height + max(self.weather.crest_height + 1, _STEEPEST_LAND * (15 - shore))
        self.camera.floor = lambda x, z: lowest

    def keep_selection_in_view(self) -> None:
        """After the selection changes: a camera that was going along with a ship goes along with the new one."""
        ship, escort = self._simulation.entities.selected, self.escort
        escort.update(0.0)
        if ship is None or ship == escort.ship or escort.mode == "free":
            return
        x, y, _ = self.camera.project(ship.position)
        if escort.mode == "abreast" and Box(0, 0, *self.camera.size).contains((x, y)):
            escort.attach(ship)
        else:
            escort.glide_to(ship, escort.mode)

    def toggle_chase(self) -> None:
        if self.escort.mode == "chase":
            self.escort.mode = "free"
            self.say("Free camera")
        else:
            self.escort.glide_to(self._simulation.entities.selected or self.escort.ship, "chase")
            self.say(f"Chasing {self.escort.ship.name}")

    def go_to_selection(self) -> None:
        self.escort.glide_to(self._simulation.entities.selected or self.escort.ship, "abreast")

    def view_whole_sea(self) -> None:
        """Look down on all of it, lying as the minimap does."""
        camera, half_width = self.camera, self._simulation.chart.half_width
        self.escort.mode = "free"
        camera.target = np.array([0.0, self.settings.surface_height, 0.15 * half_width])
        camera.distance, camera.yaw, camera.pitch = 2.75 * half_width, -math.pi / 2, -1.05
