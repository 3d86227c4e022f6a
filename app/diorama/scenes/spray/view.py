"""Draws the spray scene: the desk with its sheet and cans, and then the mist."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import moderngl
import numpy as np
from PIL import Image, ImageOps

from diorama.compute.array import Array
from diorama.graphics.batches import Pen, strokes
from diorama.graphics.bridge import SharedBuffer, SharedTexture
from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import packed, rgba, to_linear
from diorama.graphics.light import Light
from diorama.graphics.panels import Row, panel
from diorama.graphics.splats import Splats
from diorama.graphics.stage import Stage
from diorama.graphics.theme import ACCENT, Box
from diorama.scenes.contract import View
from diorama.scenes.spray import hud
from diorama.scenes.spray.desk import CAN_RADIUS, Desk, sharpen
from diorama.scenes.spray.engine import Room
from diorama.scenes.spray.plan import Plan
from diorama.scenes.spray.simulation import PARTICLE

if TYPE_CHECKING:
    from diorama.scenes.spray.scene import SprayScene

LIGHT = Light(
    towards_sun=(-0.62, 0.72, 0.31),
    sun=(1.0, 0.94, 0.84),
    sky=(0.30, 0.33, 0.39),
    ground=(0.26, 0.17, 0.11),
    haze=(0.035, 0.032, 0.036),
    bloom=0,
    vignette=0.3,
)
_LARGEST_TEXTURE = 2048  # of the sheet
# The side of a cell of mist in points, and the most particles to draw: an even sample looks the same as all.
_MIST_ON_GPU, _FINE_MIST, _COARSE_MIST = (0.75, math.inf), (1.0, 400_000), (2.5, 160_000)
_USUAL_FLIGHT = 200  # steps
_GLINTS, _GLINT_PAINT = 12_000, 0.03  # drops that catch the light, and the share of all the paint that they stand for
_MIST_AREA = 0.075  # square metres that all the paint in the air would hide, if none of it overlapped
_LARGEST_DROP = 0.6  # cells that one particle may hide, however near it is
_THUMBNAIL = 170  # points


class SprayView(View):
    def __init__(self, stage: Stage, scene: SprayScene) -> None:
        self._stage, self._scene = stage, scene
        on_cpu: tuple[float, float] = _FINE_MIST if stage.full_quality else _COARSE_MIST
        self._cell, self._most_drawn = _MIST_ON_GPU if stage.backend.name == "cuda" else on_cpu
        self._mist_module = stage.backend.load("spray/mist.cu")
        self._splat = self._mist_module.kernel("splat_mist")
        self._desk, self._pen, self._splats = Desk(stage), Pen(stage), Splats(stage, self._cell)
        self._visitors = Room(stage.backend, PARTICLE)  # copies, while the simulation is on the other back end
        self._sheet: SharedTexture | None = None
        self._sheet_shows: tuple[int, int, Plan] | None = None
        self._thumbnail: tuple[Image.Image, moderngl.Texture] | None = None
        self._psnr: float | None = None

    def draw(self) -> None:
        stage, scene, simulation = self._stage, self._scene, self._scene.simulation
        timing = scene.trial is not None and scene.trial.running
        misty = scene.shows_particles and simulation.counts.airborne > 0 and not timing
        self._desk.arrange(scene.plan, simulation.poses())
        density = self._update(misty)
        assert self._sheet

        surroundings = not self._desk.fills_view(scene.camera)
        stage.begin(scene.camera, LIGHT, background=surroundings)
        stencil_shown = scene.plan.stencil is not None and not simulation.finished
        self._desk.draw(scene.plan, self._sheet.texture, stencil_shown, surroundings)
        if scene.marks_selection:
            self._mark(self._desk.shoulders[scene.selected] * (1, 0, 1))
        if misty:
            with stage.timed("mist"):
                self._splats.draw(density)

    def _update(self, misty: bool) -> float:
        """Have kernels fill the textures that are out of date. Returns the mist's density."""
        simulation = self._scene.simulation
        stride = -(-max(simulation.plan.size) // _LARGEST_TEXTURE)
        columns, rows = (-(-side // stride) for side in simulation.plan.size)
        if not self._sheet or self._sheet.shape != (rows, columns, 4):
            self._sheet = SharedTexture(self._stage.bridge, (rows, columns, 4), np.uint8, self._stage.full_quality)
            sharpen(self._sheet.texture)
            self._sheet_shows = None
        if not self._splats.fits:
            self._splats = Splats(self._stage, self._cell)
        shows = (simulation.sheets_used, simulation.counts.hit, simulation.plan)
        stale = shows != self._sheet_shows
        buffers: list[SharedBuffer] = [self._sheet] * stale
        with self._stage.bridge.writing(*buffers, *[self._splats] * misty):
            if stale:
                self._develop_sheet(self._sheet.array, stride)
                self._sheet_shows, self._psnr = shows, None
            return self._splat_mist() if misty else 0.0

    def _develop_sheet(self, texels: Array, stride: int) -> None:
        simulation = self._scene.simulation
        here = simulation.backend is self._stage.backend
        developed = texels if here else simulation.backend.empty(texels.shape, texels.dtype)
        simulation.sheet.develop(simulation.plan, developed, stride)
        if not here:
            texels.set(developed.get())

    def _splat_mist(self) -> float:
        stage, camera, simulation = self._stage, self._scene.camera, self._scene.simulation
        particles, plan = simulation.aloft, simulation.plan
        if simulation.backend is not stage.backend:
            particles = self._visitors.take(len(particles))
            particles.set(simulation.aloft.get())
        # The look should not depend on the count, so weigh against how many a full stream holds.
        full = max(plan.per_step * _USUAL_FLIGHT, len(particles))
        share = min(self._most_drawn / full, 1)
        weight = self._mist_module.reals["MIST_WEIGHT"]
        glints = min(_GLINTS / full, share / 4)
        mist = self._mist_module.structs["Mist"](
            colours=to_linear([rgba(can.colour)[:3] for can in plan.cans]),
            shoulders=self._desk.shoulders,
            cans=len(plan.cans),
            can_radius=CAN_RADIUS,
            share=share,
            glint_share=glints,
            glint_weight=weight * max(_GLINT_PAINT * share / glints, 1),
        )
        self._splat(len(particles), particles, mist, self._splats.record, stage.lens(camera))
        points_per_metre = camera.focal_length / max(float(np.linalg.norm(camera.eye - (0, 0.1, 0))), 0.1)
        area = _MIST_AREA * (0.45 if plan.picture else 1)  # thinner, so that the picture shows through
        return min(area * points_per_metre**2 / (full * share), _LARGEST_DROP * self._cell**2) / weight

    def _mark(self, place: np.ndarray) -> None:
        """A ring on the desk around the selected can."""
        angles = np.linspace(0, 2 * np.pi, 41)
        ring = place + np.stack([np.cos(angles), np.full_like(angles, 0.04), np.sin(angles)], axis=1) * 0.037
        self._pen.draw(strokes(len(ring) - 1, start=ring[:-1], end=ring[1:], colour=packed(ACCENT), points=2.5))

    def annotate(self, canvas: Canvas) -> None:
        hud.draw_counts(canvas, self._scene.simulation)
        hud.draw_can(canvas, self._scene)
        if self._scene.plan.picture:
            self._draw_original(canvas, self._scene.plan.picture)
        if self._scene.trial:
            hud.draw_trial(canvas, self._scene.trial)

    def _draw_original(self, canvas: Canvas, picture: Image.Image) -> None:
        if not self._thumbnail or self._thumbnail[0] is not picture:
            small = ImageOps.pad(
                picture, (2 * _THUMBNAIL, min(max(2 * _THUMBNAIL * picture.height // picture.width, 40), 440))
            )
            self._thumbnail = picture, self._stage.gl.texture(small.size, 3, small.tobytes())
        if self._psnr is None and self._scene.simulation.finished:
            self._psnr = self._scene.simulation.psnr()
        texture = self._thumbnail[1]
        rows = [Row("PSNR of the copy", "…" if self._psnr is None else f"{self._psnr:.1f} dB", colour=ACCENT)]
        below = panel(canvas, "top right", "Original", rows, _THUMBNAIL, extra=texture.height / 2 + 8)
        canvas.image(texture, Box(below.x, below.y + 8, below.width, below.height - 8), radius=3)
