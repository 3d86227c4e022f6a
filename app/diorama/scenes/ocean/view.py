"""Draws the ocean: ships, islands, water and sky, in the order that leaves the fewest pixels to shade."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from diorama.graphics.canvas import Canvas
from diorama.graphics.stage import Stage
from diorama.scenes.contract import View
from diorama.scenes.ocean.hud import Hud
from diorama.scenes.ocean.sea.land import Land
from diorama.scenes.ocean.sea.mirror import Mirror
from diorama.scenes.ocean.sea.quality import quality_for
from diorama.scenes.ocean.sea.sky import Sky
from diorama.scenes.ocean.sea.spray import Spray
from diorama.scenes.ocean.sea.surface import Surface
from diorama.scenes.ocean.sea.weather import Weather
from diorama.scenes.ocean.ships_view import ShipsView

if TYPE_CHECKING:
    from diorama.scenes.ocean.scene import OceanScene

_TALLEST_SHIP = 80.0  # m


class OceanView(View):
    """Everything that moves is made by kernels in one go; the sky and the islands are painted once for each weather."""

    def __init__(self, scene: OceanScene, stage: Stage) -> None:
        self._scene, self._stage = scene, stage
        quality = quality_for(stage)
        chart, level = scene.simulation.chart.record, scene.settings.surface_height
        self._surface = Surface(stage, quality, scene.settings.seed, chart, level)
        self._sky, self._land = Sky(stage, quality), Land(stage, quality, chart, level)
        self._mirror, self._spray = Mirror(stage, quality.mirror, level), Spray(stage)
        self._ships, self._hud = ShipsView(scene, stage), Hud(scene, stage)
        self._painted: Weather | None = None

    def draw(self) -> None:
        scene, stage = self._scene, self._stage
        camera, weather = scene.camera, scene.weather
        if weather != self._painted:
            self._painted, self._light = replace(weather), weather.light()
            if not stage.full_quality:
                self._light = replace(self._light, bloom=0.0)
            self._sky.paint(weather)
            self._land.paint(weather, self._sky.texture, self._surface.foam)
            self._surface.paint(weather, self._sky, self._mirror)
        reach = min(0.75 * camera.far, 45e3 + 2 * abs(camera.eye[1] - scene.settings.surface_height))
        self._land.prepare(camera)
        self._run_kernels(reach)
        stage.holds_kernels = True  # so the next steps join the next frame's kernels

        with stage.shadows(*self._shadowed_sphere(), _TALLEST_SHIP):
            self._ships.cast_shadows()
        if self._surface.mirrors:
            with self._mirror.reflecting(camera):
                self._ships.draw_reflections()
                self._land.draw(reach, mirrored=True)
        with stage.timed("ships"):
            self._ships.draw()
        stage.flush()
        with stage.timed("land"):
            self._land.draw(reach)
        with stage.timed("water"):
            self._surface.draw(reach)
        stage.flush()
        with stage.timed("sky"):
            self._sky.draw()
        with stage.timed("spray"):
            self._spray.draw()
        with stage.timed("marks"):
            self._ships.draw_marks()

    def _run_kernels(self, reach: float) -> None:
        """All of a frame's kernels and read-backs come together, because the GPU is slow to turn from GL to CUDA."""
        scene, simulation = self._scene, self._scene.simulation
        lens, fleet = self._stage.lens(scene.camera), simulation.fleet.record
        buffers = *self._surface.buffers, self._spray.drops, *self._ships.buffers, *self._hud.buffers
        with self._stage.timed("kernels, clear, textures"), self._stage.bridge.writing(*buffers, then=self._begin):
            water = self._surface.shape(scene.camera, lens, reach, fleet, simulation.trails.rings, simulation.steps)
            self._spray.throw(lens, scene.weather, water, fleet, simulation.seconds)
            self._ships.prepare(water)
            self._hud.prepare()
            self._surface.count()

    def _begin(self) -> None:
        self._stage.begin(self._scene.camera, self._light, self._scene.simulation.seconds, background=False)
        self._stage.flush()

    def annotate(self, canvas: Canvas) -> None:
        self._hud.annotate(canvas)

    def _shadowed_sphere(self) -> tuple[np.ndarray, float]:
        """The water round what the camera looks at. It grows in steps, so that zooming makes no shadow crawl."""
        camera = self._scene.camera
        radius = 1.25 ** math.ceil(math.log(40 + 1.5 * camera.distance, 1.25))
        centre = camera.target + camera.forward * (0.3 * radius)
        centre[1] = self._scene.settings.surface_height
        return centre, radius
