"""One frame of the city: kernels fill the shared buffers, and GL draws them with the scenery."""

from dataclasses import replace

import moderngl
import numpy as np

from diorama.graphics.canvas import Canvas
from diorama.graphics.stage import Stage
from diorama.scenes.city.controls import Controls
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.city.view import hud
from diorama.scenes.city.view.density import Density
from diorama.scenes.city.view.labels import Labels
from diorama.scenes.city.view.model_city import model_of
from diorama.scenes.city.view.painter import Painter
from diorama.scenes.city.view.people import People
from diorama.scenes.city.view.saucers import Saucers
from diorama.scenes.city.view.scenery import Scenery
from diorama.scenes.contract import View

_ROUTE_SPACING = 11.0  # points between the dots of a route


class CityView(View):
    def __init__(self, stage: Stage, simulation: CitySimulation, controls: Controls) -> None:
        self._stage, self._simulation, self._controls = stage, simulation, controls
        self._camera, model = controls.guide.camera, model_of(simulation.map, stage.backend)
        self._painter = Painter(stage, controls.look)
        self._scenery, self._density = Scenery(self._painter, model), Density(stage, simulation)
        self.people, self._saucers = People(self._painter, simulation, model), Saucers(self._painter, simulation, model)
        self._painter.shared |= {
            "density": self._density.texture,
            "full_glow": self._density.full_glow,
            "heat_scale": self._density.heat_scale,
        }
        self._labels = Labels(simulation.map, model)
        self._census = simulation.history.counts[-1]
        self._inspected: np.void | None = None

    def draw(self) -> None:
        self._painter.look = self._controls.look
        self._run_kernels()
        stage, camera, light = self._stage, self._camera, self._controls.look.light
        light = replace(light, haze_distance=max(light.haze_distance, 11 * camera.distance))
        stage.begin(camera, light, self._simulation.steps * self._simulation.step_seconds % 3600, background=False)
        stage.flush()
        if not self._controls.look.flat:
            self._scenery.cast_shadows(camera)
            self._scenery.reflect()
        stage.gl.enable(moderngl.CULL_FACE)
        self._scenery.draw_standing(self.people.trees_modelled_within)
        stage.flush()
        self._saucers.draw()
        self.people.draw()
        stage.gl.disable(moderngl.CULL_FACE)
        self._scenery.draw_ground(self.people.dots.texture)
        with stage.timed("beams and shadows"):
            self.people.draw_over_ground()
            self._saucers.draw_beams()

    def _run_kernels(self) -> None:
        """Launches come first, while GL still draws the last frame. Reading anything back has to wait for that."""
        simulation, camera, selected = self._simulation, self._camera, self._controls.selected
        with self._stage.bridge.writing(self._density, *self.people.buffers()):
            self.people.place(self._stage.lens(camera))
            window = self._density.measure(camera, self._controls.look)
            self._census = simulation.census()
            self._saucers.update(camera, self._controls.look.flat)
            self._inspected = None if selected is None else self._controls.watcher.look_up(selected)
            if self._inspected is not None and self._inspected["has_target"]:
                spacing = _ROUTE_SPACING * camera.distance / camera.focal_length
                self.people.trace_route(self._inspected["place"], self._inspected["person"]["goal"], max(spacing, 1.0))
        self._painter.shared |= {"density_window": window, "focus_distance": camera.distance}

    def annotate(self, canvas: Canvas) -> None:
        simulation, look = self._simulation, self._controls.look
        panels = [
            hud.draw_populations(
                canvas, simulation, self._census, self._controls, charted=not self._stage.timings.enabled
            )
        ]
        if look.name == "heat":
            panels.append(hud.draw_heat_scale(canvas, *self._density.heat_scale))
        if look.flat:
            panels.append(hud.draw_ruler(canvas, self._camera))
        if self._inspected is not None:
            panels.append(hud.draw_person(canvas, simulation, self._inspected, self._camera))
        if self._controls.labels:
            self._labels.draw(canvas, self._camera, look, panels + self._saucers.boxes(self._camera))
