"""Ties the city's simulation to its camera, controls and view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from diorama.compute.backend import Backend
from diorama.scenes.city.controls import KEYS, Controls
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.contract import Scene, View
from diorama.scenes.input import Pointer

if TYPE_CHECKING:
    from diorama.graphics.stage import Stage

_NOTICE_STEPS = 240


class CityScene(Scene):
    summary = "a city's crowd, with saucers, zombies and an army"
    settings_class = CitySettings
    keys = KEYS

    def __init__(self, settings: CitySettings, backend: Backend) -> None:
        self._simulation = CitySimulation(settings, backend)
        self.controls = Controls(self._simulation)
        self.camera = self.controls.guide.camera
        self._notice_expires: int | None = None

    @property
    def simulation(self) -> CitySimulation:
        return self._simulation

    def create_view(self, stage: Stage) -> View:
        from diorama.scenes.city.view.city_view import CityView

        return CityView(stage, self._simulation, self.controls)

    def point(self, pointer: Pointer) -> None:
        if notice := self.controls.point(pointer):
            self.tell(notice)

    def animate(self, seconds: float) -> None:
        self.controls.animate(seconds)
        if self._notice_expires is not None and self._simulation.steps > self._notice_expires:
            self.notice, self._notice_expires = "", None

    def tell(self, notice: str) -> None:
        """Show a notice, unless a script runs on so far that it is old news by the next picture."""
        self.notice, self._notice_expires = notice, self._simulation.steps + _NOTICE_STEPS

    def save(self) -> None:
        if path := self._simulation.settings.populations:
            self._simulation.history.write_csv(path, self._simulation.census())
