"""Paints a plan's polygons into pictures, with north at the top."""

import math
from enum import IntEnum
from typing import Any

import numpy as np
import shapely
from PIL import Image, ImageDraw

from diorama.errors import UserError
from diorama.scenes.city.maps.plan import Plan

FINENESS = 2  # pixels to a texel each way, which lets edges fall between texels
_USUAL_TEXELS = 6e6
_MOST_TEXELS = 17e6

Surface = IntEnum("Surface", "pavement park wood path street bridge water building", start=0)


class Raster:
    """A plan's `surfaces`, and the texels that its fields are measured on: its bounds, and a rim of one all round."""

    def __init__(self, plan: Plan) -> None:
        west, south, east, north = plan.bounds
        self.texel = plan.file.resolution or _texel_for(plan, (east - west) * (north - south))
        self.columns, self.rows = (math.ceil(side / self.texel - 1e-6) + 2 for side in (east - west, north - south))
        if self.columns * self.rows > _MOST_TEXELS:
            finest = math.ceil(100.5 * self.texel * math.sqrt(self.columns * self.rows / _MOST_TEXELS)) / 100
            raise UserError(
                f"{plan.name}: a resolution of {self.texel:g} m is too fine for its size; {finest} m would do"
            )
        self.north_west = np.array([west - self.texel, north + self.texel])
        picture = self.blank()
        for shapes, buildings in zip(plan.layers, plan.buildings, strict=True):
            role = shapes.layer.role
            if shapes.mask:
                self._paste(picture, shapes.mask, shapes.layer.scale, Surface["building" if buildings else role])
            elif buildings:
                self.paint(picture, shapes.polygons, Surface.pavement)
                self.paint(picture, buildings.polygons, Surface.building)
            else:
                self.paint(picture, shapes.polygons, Surface[role])
        self.paint(picture, plan.landmarks, Surface.building)
        self.surfaces = np.asarray(picture)

    def blank(self) -> Image.Image:
        return Image.new("L", (self.columns * FINENESS, self.rows * FINENESS))

    def pixels(self, points: Any) -> np.ndarray:
        """Where points (..., 2) of the plan are in the pictures, as column and row."""
        return (np.asarray(points) - self.north_west) * (1, -1) * (FINENESS / self.texel)

    def paint(self, picture: Image.Image, polygons: Any, value: int) -> None:
        for polygon in polygons:
            rings = [self.pixels(shapely.get_coordinates(ring)) - 1e-6 for ring in shapely.get_rings(polygon)]
            if len(rings) == 1:
                ImageDraw.Draw(picture).polygon(rings[0].ravel().tolist(), value)
                continue
            corner = np.floor(rings[0].min(axis=0))
            stencil = Image.new("1", tuple((rings[0].max(axis=0) - corner + 2).astype(int)))
            for index, ring in enumerate(rings):
                ImageDraw.Draw(stencil).polygon((ring - corner).ravel().tolist(), int(index == 0))
            picture.paste(value, tuple(corner.astype(int)), stencil)

    def _paste(self, picture: Image.Image, mask: Image.Image, scale: float, value: int) -> None:
        """Paint through a mask that is centred on the origin. Thin light lines survive its shrinking."""
        half = np.multiply(mask.size, scale / 2) * (1, -1)
        corners = self.pixels([-half, half])
        shown = corners.clip(0, picture.size)
        start, end = np.round(shown).astype(int)
        if (end > start).all():
            part = ((shown - corners[0]) / (corners[1] - corners[0]) * mask.size).clip(0, mask.size)
            stencil = mask.resize(tuple(end - start), Image.Resampling.BOX, tuple(part.ravel()))
            picture.paste(value, tuple(start), stencil.point(lambda share: 255 * (share > 0)))

    def coverage(self, *surfaces: int) -> Image.Image:
        """How much of each texel is one of some surfaces, from 0 to 255."""
        return Image.fromarray(self.surfaces).point(lambda surface: 255 * (surface in surfaces)).reduce(FINENESS)


def _texel_for(plan: Plan, area: float) -> float:
    """Fine enough for doors on a small map and for streets on a large one, or else a picture's own pixel."""
    scales = [shapes.layer.scale for shapes in plan.layers if shapes.mask]
    return max(min(scales, default=min(math.sqrt(area / 1e6), 2.0)), math.sqrt(area / _USUAL_TEXELS), 0.1)
