"""Paints a map's ground into two textures, and plants its trees. Places are metres east and north, as in the plan."""

import math
from typing import Any

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

from diorama.compute.backend import Backend
from diorama.scenes.city.maps.plan import Plan
from diorama.scenes.city.maps.raster import Raster, Surface
from diorama.scenes.city.maps.readers import polygons_in

_OUTLINED = (("water",), ("park", "wood"), ("street", "bridge"), ("path",))  # the roles in each channel
_MOST_TEXELS, _LONGEST_SIDE = 6e6, 4096
_LONGEST_EDGE = 8  # texels, so that each thread has about as much to do
_MOST_TREES = 36_000
_TREE_SPACING, _LAMP_SPACING = 15.0, 34.0  # m


class Terrain:
    """The textures cover the plan's bounds exactly, with row 0 in the north."""

    def __init__(self, plan: Plan, raster: Raster) -> None:
        self._plan, self._raster = plan, raster
        west, south, east, north = plan.bounds
        self._north_west, self._span = np.array([west, north]), np.array([east - west, south - north])
        area, longest = (east - west) * (north - south), max(east - west, north - south)
        self.texel = float(max(math.sqrt(area / _MOST_TEXELS), longest / _LONGEST_SIDE, raster.texel, 0.25))
        self._size = np.maximum(np.round(np.abs(self._span) / self.texel), 2).astype(int)
        self._regions = [self._region(roles) for roles in _OUTLINED]

    def _region(self, roles: tuple[str, ...]) -> Any:
        """All the ground that has one of some roles, once later layers have covered earlier ones."""
        region = shapely.Polygon()
        for shapes in self._plan.layers:
            adds = shapes.layer.role in roles
            if adds or not (region.is_empty or shapes.layer.role == "building"):
                area = shapely.union_all(shapely.make_valid(shapes.polygons))
                region = shapely.multipolygons(polygons_in(region.union(area) if adds else region.difference(area)))
                region = region or shapely.Polygon()
        return region

    def _shares(self, points: np.ndarray) -> np.ndarray:
        """How far across and down the map some points are, from 0 to 1."""
        return (points - self._north_west) / self._span

    def outlines(self, backend: Backend) -> np.ndarray:
        """(rows, columns, 4) signed distances to the edges of water, greenery, streets and paths."""
        module, (columns, rows) = backend.load("city/view/outlines.cu"), self._size.tolist()
        nearest, crossings = (backend.empty((rows, columns), kind) for kind in (np.uint32, np.int32))
        sheet = module.structs["Sheet"](columns=columns, rows=rows, nearest=nearest, crossings=crossings)
        texels = backend.empty((rows, columns, 4), np.uint8)
        for channel, region in enumerate(self._regions):
            edges = self._shares(edges_of(shapely.segmentize(polygons_in(region), _LONGEST_EDGE * self.texel))[0])
            rim = (np.abs(edges - 0.5) > 0.5 - 1e-6).all(axis=1).any(axis=1)
            in_texels = backend.upload((edges * self._size - 0.5).reshape(-1, 4), np.float32)
            nearest.clear(0xFF)
            crossings.clear()
            module.kernel("trace_edges", 256)(len(edges), in_texels, backend.upload(rim), sheet)
            module.kernel("fill_rows", 16)(rows, sheet, texels, channel)
        return texels.get()

    def moods(self, trees: np.ndarray) -> np.ndarray:
        """(rows, columns, 4) at half the fineness: shelter from the sky, lamplight, water's depth, and woodland."""
        size = tuple(np.maximum(self._size // 2, 2).tolist())
        corners = (
            self._raster.pixels([self._north_west, self._north_west + self._span]) / self._raster.surfaces.shape[::-1]
        )

        def cover(surface: Surface) -> Image.Image:
            picture = self._raster.coverage(surface)
            return picture.resize(size, Image.Resampling.BOX, tuple((corners.clip(0, 1) * picture.size).ravel()))

        def blurred(picture: Image.Image, metres: float) -> np.ndarray:
            return np.asarray(picture.filter(ImageFilter.GaussianBlur(min(metres / (2 * self.texel), 12))), np.float32)

        def dotted(points: np.ndarray) -> Image.Image:
            picture = Image.new("L", size)
            ImageDraw.Draw(picture).point((self._shares(points) * size).ravel().tolist(), 255)
            return picture

        buildings = cover(Surface.building)
        shelter = 0.6 * blurred(buildings, 2.5) + 0.5 * blurred(buildings, 9) + 2 * blurred(dotted(trees[:, :2]), 4)
        lamps = np.asarray(dotted(self._lamps()), np.float32)
        pools = 1.25  # texels, the spread of a lamp's light; a blur of that size leaves a tenth of its peak
        lamplight = (
            0.25 * lamps + 5.5 * ndimage.gaussian_filter(lamps, pools) + 3 * ndimage.gaussian_filter(lamps, 3 * pools)
        )
        channels = [shelter, lamplight, blurred(cover(Surface.water), 45), blurred(cover(Surface.wood), 10)]
        return np.stack(channels, axis=-1).clip(0, 255).astype(np.uint8)

    def _surface_at(self, points: np.ndarray) -> np.ndarray:
        columns, rows = self._raster.pixels(points).astype(int).T
        height, width = self._raster.surfaces.shape
        found = self._raster.surfaces[rows.clip(0, height - 1), columns.clip(0, width - 1)]
        return np.where((np.abs(self._shares(points) - 0.5) < 0.499).all(axis=1), found, Surface.building)

    def _lamps(self) -> np.ndarray:
        """Along streets and paths; on a map that has none, along the buildings."""
        _, _, streets, paths = self._regions
        lit = [(streets, _LAMP_SPACING), (paths, 4 * _LAMP_SPACING)]
        if streets.is_empty:
            lit += [(shapes.polygons, _LAMP_SPACING) for shapes in self._plan.buildings if shapes]
        return np.concatenate([_spaced_round(areas, spacing) for areas, spacing in lit])

    def trees(self) -> np.ndarray:
        """Rows of east, north, the crown's radius, and a random number: in woods, along avenues, and a few in parks."""
        random = np.random.default_rng(0)
        spacing = max(_TREE_SPACING, 2 * self.texel)
        across, down = (np.arange(0.5, abs(side) / spacing) * spacing / abs(side) for side in self._span)
        spots = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2) * self._span + self._north_west
        spots += random.uniform(-0.45, 0.45, spots.shape) * spacing
        surfaces, luck = self._surface_at(spots), random.random(len(spots))
        groves = (np.sin(spots @ [[0.013, -0.008, 0.021], [0.007, 0.017, -0.019]] + (1, 2, 4)).sum(axis=1) + 3) / 6
        wild = spots[
            np.where(
                surfaces == Surface.wood, luck < 0.35 + groves, (surfaces == Surface.park) & (luck < groves**6 / 3)
            )
        ]
        lined = [shapely.buffer(shapes.polygons, 2.5) for shapes in self._plan.layers if shapes.layer.trees]
        avenues = np.concatenate([np.empty((0, 2)), *(_spaced_round(areas, 1.15 * spacing) for areas in lined)])
        avenues = avenues[self._surface_at(avenues) <= Surface.wood]
        radii = np.concatenate([random.uniform(3.6, 6.6, len(wild)), random.uniform(3.2, 4.3, len(avenues))])
        trees = np.column_stack([np.concatenate([wild, avenues]), radii, random.random(len(radii))])
        return random.permutation(trees)[:_MOST_TREES]

    def shows_in_water(self, points: np.ndarray, heights: np.ndarray) -> np.ndarray:
        """Whether things of some heights stand near enough to water to be mirrored in it."""
        dry = np.asarray(self._raster.coverage(Surface.water).reduce(4)) == 0
        if dry.all():
            return np.zeros(len(points), bool)
        columns, rows = (self._shares(points).clip(0, 0.999) * dry.shape[::-1]).astype(int).T
        return ndimage.distance_transform_edt(dry, 4 * self._raster.texel)[rows, columns] < 15 + 5 * heights

    def is_water(self, points: np.ndarray) -> np.ndarray:
        return self._surface_at(points) == Surface.water


def edges_of(polygons: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every edge (n, 2, 2) of some polygons, and the index of the polygon that each belongs to."""
    rings, owners = shapely.get_rings(polygons, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    joined = ring[:-1] == ring[1:]
    return np.stack([points[:-1], points[1:]], axis=1)[joined], owners[ring[:-1][joined]]


def _spaced_round(areas: Any, spacing: float) -> np.ndarray:
    """Points `spacing` apart along the edges of some areas."""
    edges = edges_of(polygons_in(areas))[0]
    lengths = np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1)
    ends = np.cumsum(lengths)
    along = np.arange(spacing / 2, lengths.sum() - 1e-3, spacing)
    index = np.searchsorted(ends, along)
    return edges[index, 1] + (edges[index, 0] - edges[index, 1]) * ((ends[index] - along) / lengths[index])[:, None]
