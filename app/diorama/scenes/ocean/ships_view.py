"""Draws the fleet. Kernels choose and place everything, so Python does the same work for any number of ships."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.batches import STROKE, Bins, Crowd, Pen, Prop
from diorama.graphics.colour import rgba
from diorama.graphics.stage import Stage
from diorama.graphics.theme import ACCENT
from diorama.graphics.uploads import Rows
from diorama.scenes.ocean.columns import IdList
from diorama.scenes.ocean.command import MOST_REMEMBERED
from diorama.scenes.ocean.models import levels_of
from diorama.scenes.ocean.picking import sight
from diorama.scenes.ocean.ship_types import SHIP_TYPES

if TYPE_CHECKING:
    from diorama.scenes.ocean.scene import OceanScene

_MOST_AT_LEVEL = (256, 2048, 16_384)  # of one type; the levels' sizes on the screen keep the numbers below these
_ACCENT = rgba(ACCENT)[:3]
_FEW = 100  # selected ships; with more, those too small to see are marked and not boxed
_SPARE_STROKES = 80_000  # for boxes and orders, beyond a marker for each ship


class ShipsView:
    """Call `prepare` inside `Bridge.writing(*buffers)`, and then the ways of drawing."""

    def __init__(self, scene: OceanScene, stage: Stage) -> None:
        self._scene, self._stage = scene, stage
        module = stage.backend.load("ocean/show.cu")
        self._picture = module.structs["Picture"]
        self._show_ships, self._show_orders = module.kernel("show_ships", 2048), module.kernel("show_orders")
        self._show_edge, self._edge_dashes = module.kernel("show_edge"), module.constants["EDGE_DASHES"]
        self._ordered = IdList(stage.backend, 2 * MOST_REMEMBERED)  # ships whose orders are drawn
        self._strokes_per_ship = module.constants["MOST_ORDERS"] * module.constants["ORDER_STROKES"]

        models = [levels_of(kind, scene.replacements.get(kind)) for kind in SHIP_TYPES]
        looks = [(*levels[0].bounds, rgba(kind.colour)[:3]) for kind, levels in zip(SHIP_TYPES, models, strict=True)]
        self._looks = stage.backend.upload(np.array(looks, module.structs["Look"].dtype))
        meshes = [mesh for levels in models for mesh in levels]
        self.crowd = Crowd(stage, meshes, _MOST_AT_LEVEL * len(models), "ocean/ship.frag")
        self.marks = Bins(stage, [scene.simulation.fleet.count + _SPARE_STROKES], STROKE)
        self.buffers = (self.crowd, self.marks)
        self._pen = Pen(stage)

    def prepare(self, water: Record) -> None:
        """Choose, pose and mark the ships for this frame's camera and `Water`."""
        simulation = self._scene.simulation
        fleet, entities = simulation.fleet, simulation.entities
        camera = self._scene.camera
        in_sight = sight(entities, camera)
        picture = self._picture(
            lens=self._stage.lens(camera),
            water=water,
            looks=self._looks,
            meshes=self.crowd.record,
            strokes=self.marks.record,
            accent=_ACCENT,
            detail=1.0 if self._stage.full_quality else 0.7,
            seconds=simulation.seconds % 1000,
            sight=in_sight,
            spacing=entities.spacing,
            few_selected=len(entities.selection) <= _FEW,
        )
        if entities.command.any_given:
            self._mark_orders(picture)
        if max(abs(camera.eye[0]), abs(camera.eye[2])) + in_sight > simulation.chart.half_width:
            self._show_edge(self._edge_dashes, simulation.chart.half_width, picture)
        self._show_ships(fleet.count, fleet.record, entities.renderable.columns.record, picture)

    def _mark_orders(self, picture: Record) -> None:
        entities = self._scene.simulation.entities
        ids = sorted({*entities.selection[:MOST_REMEMBERED].tolist(), *entities.command.latest.tolist()})
        orders, listed = entities.command.columns.record, self._ordered.holding(ids)
        self._show_orders(len(ids) * self._strokes_per_ship, entities.fleet.record, orders, listed, picture)

    def cast_shadows(self) -> None:
        """At the light quality, the nearest ships cast the shadows of their middle level of detail."""
        for prop, rows in self._copies(levels=(0 if self._stage.full_quality else 1, 1, 2)):
            prop.cast_shadows(rows)

    def draw_reflections(self) -> None:
        """The mirror's picture is small, so each ship is one level of detail coarser in it."""
        for prop, rows in self._copies(levels=(1, 2, 2)):
            prop.draw(rows, surface_height=self._scene.settings.surface_height, mirrored=True)

    def _copies(self, levels: tuple[int, ...]) -> Iterator[tuple[Prop, Rows]]:
        """The rows of each bin that has any, with the mesh of the level that `levels` gives in place of its own."""
        for index, count in enumerate(self.crowd.counts):
            if count:
                level = index % len(levels)
                yield self.crowd.props[index - level + levels[level]], self.crowd.rows(index)

    def draw(self) -> None:
        self.crowd.draw(surface_height=self._scene.settings.surface_height, mirrored=False)

    def draw_marks(self) -> None:
        """Selection boxes, orders and far markers. They are see-through, so they come after the water."""
        self._pen.draw(self.marks.rows(0))
