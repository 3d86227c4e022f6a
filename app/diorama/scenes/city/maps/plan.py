"""A map's layers as polygons, in metres east and north."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

import numpy as np
import shapely
from PIL import Image

from diorama.errors import UserError, working
from diorama.files import read_toml
from diorama.graphics.model import build_model
from diorama.resources import ASSETS
from diorama.scenes.city.maps.readers import Feature, polygons_in, read_geojson, read_mask, to_metres, trace
from diorama.scenes.city.maps.schema import MOST_TARGETS, WIDEST, Layer, MapFile, Place, PlaceRole, Rectangle
from diorama.settings import suggestion

LANDMARKS = ASSETS / "city" / "landmarks.toml"
_PAVEMENT_WIDTH = 3.5  # between a street and the buildings of a block
_SMALLEST_BLOCK = 6.0  # half the width below which a block is left as pavement


@dataclass(frozen=True)
class Shapes:
    """One layer's polygons."""

    layer: Layer
    polygons: np.ndarray
    heights: np.ndarray  # of each; NaN where the map does not say
    mask: Image.Image | None = None  # the exact form of a PNG, which the polygons only approach


class Plan:
    """Reads a map's files, and works out its `bounds`, `layers` and `places`. `name` stands for it in messages."""

    def __init__(self, file: MapFile, folder: Path, name: str) -> None:
        self.file, self.name, self._folder = file, name, folder
        paths = {layer.file for layer in file.layers if layer.file and not layer.file.lower().endswith(".png")}
        self._features = {path: read_geojson(folder / path) for path in sorted(paths)}
        self._check_names()
        self._origin = file.origin or self._middle_of_files()
        self.places = self._placed()
        self.layers = [self._shapes(layer) for layer in file.layers]
        self.bounds = self._checked(file.bounds or self._extent())
        self.layers = [self._within_bounds(shapes) for shapes in self.layers]

    def _check_names(self) -> None:
        for number, layer in enumerate(self.file.layers, 1):
            found = any(feature.mentions(layer.only) for feature in self._features.get(layer.file, []))
            if layer.only and not found and not layer.optional:
                raise UserError(f"{self.name}: layers.{number}.only: no feature of its file matches {layer.only}")
        models = read_toml(LANDMARKS)["groups"]
        for model in (place.model for place in self.file.places):
            if model and model not in models:
                hint = suggestion(model, models) or f"; there are {', '.join(models)}"
                raise UserError(f"{self.name}: no model is called {model!r}{hint}")

    def _middle_of_files(self) -> tuple[float, float]:
        shapes = [feature.geometry for features in self._features.values() for feature in features]
        shapes += [shapely.Point(place.location[::-1]) for place in self.file.places if place.location]
        west, south, east, north = shapely.total_bounds(shapes) if shapes else (0, 0, 0, 0)
        return (south + north) / 2, (west + east) / 2

    def _projected(self, geometries: Any) -> Any:
        return shapely.transform(geometries, lambda degrees: to_metres(degrees, self._origin))

    def _chosen(self, layer: Layer, dimensions: int) -> list[Feature]:
        features = [f for f in self._features.get(layer.file, []) if shapely.get_dimensions(f.geometry) == dimensions]
        return [f for f in features if (not layer.only or f.mentions(layer.only)) and not f.mentions(layer.skip)]

    def _placed(self) -> list[Place]:
        """The map's places and its files' named points, each with `at` filled in."""
        named = [f for layer in self.file.layers for f in self._chosen(layer, 0) if f.name]
        if self.file.bounds:
            named = [f for f in named if shapely.box(*self.file.bounds).covers(self._projected(f.geometry))]
        points = {(f.name, f.geometry): _place_at(f) for f in named}  # two layers may take the same point
        places = [*self.file.places, *points.values()]
        if (targets := sum(place.role == "target" for place in places)) > MOST_TARGETS:
            raise UserError(
                f"{self.name} has {targets} targets, and the most is {MOST_TARGETS}; a TOML map can choose among them"
            )
        for role in ("base", "spire"):
            if len(names := [place.name for place in places if place.role == role]) > 1:
                raise UserError(f"{self.name} may have only one {role}, but both {names[0]!r} and {names[1]!r} are")
        return [
            place.model_copy(update={"at": tuple(to_metres(np.flip(place.location), self._origin)), "location": None})
            if place.location
            else place
            for place in places
        ]

    def _shapes(self, layer: Layer) -> Shapes:
        if layer.file.lower().endswith(".png"):
            mask = read_mask(self._folder / layer.file)
            polygons = trace(mask, layer.scale)
            return Shapes(layer, polygons, np.full(len(polygons), np.nan), mask)
        areas = [(self._projected(feature.geometry), feature.height) for feature in self._chosen(layer, 2)]
        if layer.holes:
            areas = [(shapely.Polygon(ring), np.nan) for area, _ in areas for ring in area.interiors]
        areas += [(area, np.nan) for area in _drawn_areas(layer)]
        lines = [shapely.LineString(_smoothed(line, closed=False) if layer.smooth else line) for line in layer.lines]
        lines += [shapely.LineString([(x, -1e6), (x, 1e6)]) for x in layer.eastings]
        lines += [shapely.LineString([(-1e6, y), (1e6, y)]) for y in layer.northings]
        if layer.role in ("path", "street", "bridge"):
            lines += [self._projected(feature.geometry) for feature in self._chosen(layer, 1)]
        if layer.outline:
            areas, lines = [], [*lines, *(area.boundary for area, _ in areas)]
        areas += [(line.buffer(layer.width / 2, quad_segs=4, cap_style="flat"), np.nan) for line in lines]
        return Shapes(layer, np.array([area for area, _ in areas], object), np.array([height for _, height in areas]))

    def _extent(self) -> Rectangle:
        """A picture's own edges, or else a margin round everything."""
        for shapes in self.layers:
            if shapes.mask:
                across, down = np.multiply(shapes.mask.size, shapes.layer.scale / 2)
                return -across, -down, across, down
        finite = [s for s in self.layers if not (s.layer.eastings or s.layer.northings)]
        everything = [*(area for s in finite for area in s.polygons), *(shapely.Point(p.at) for p in self.places)]
        if not everything:
            raise UserError(f"{self.name} has no polygons or named points, and no bounds")
        west, south, east, north = shapely.total_bounds(everything)
        margin = max(0.04 * max(east - west, north - south), 10.0)
        return west - margin, south - margin, east + margin, north + margin

    def _checked(self, bounds: Rectangle) -> Rectangle:
        west, south, east, north = bounds
        if min(east - west, north - south) < 1:
            raise UserError(f"{self.name}: the bounds (west, south, east, north) should be at least 1 m each way")
        if (side := max(east - west, north - south)) > WIDEST:
            raise UserError(
                f"{self.name} is {side / 1000:,.1f} km across, and the most is {WIDEST / 1000:.0f} km; "
                "a TOML map's `bounds` can take a part of it"
            )
        return bounds

    def _within_bounds(self, shapes: Shapes) -> Shapes:
        west, south, east, north = self.bounds
        return _piecewise(shapes, shapely.intersection(shapes.polygons, shapely.box(west, south, east, north)))

    @cached_property
    def landmarks(self) -> np.ndarray:
        """The ground that the places' models stand on, as polygons."""
        footprints = []
        for place in filter(lambda place: place.model, self.places):
            corners = build_model(LANDMARKS, group=place.model).corners["position"].reshape(-1, 3, 3)
            triangles = shapely.polygons(corners[:, :, ::2] * (1, -1) + place.at)
            footprints.append(shapely.union_all(triangles[shapely.area(triangles) > 1e-3], grid_size=0.01))
        return polygons_in(np.array(footprints, object))

    @cached_property
    def buildings(self) -> list[Shapes | None]:
        """For each layer of buildings or blocks, what the later layers leave standing."""
        standing: list[Shapes | None] = []
        later = list(self.landmarks)
        for shapes in reversed(self.layers):
            working("Laying out the map", len(standing) / len(self.layers))
            standing.append(_left_by(shapes, later) if shapes.layer.role in ("building", "blocks") else None)
            later += list(shapes.polygons)
        return standing[::-1]


def _place_at(point: Feature) -> Place:
    role = point.properties.get("role")
    role = role if role in get_args(PlaceRole) else "target"
    return Place.model_construct(name=point.name, location=(point.geometry.y, point.geometry.x), role=role)


def _left_by(shapes: Shapes, later: list[Any]) -> Shapes:
    tree = shapely.STRtree(later)
    covers = [shapely.union_all(tree.geometries[tree.query(area, "intersects")]) for area in shapes.polygons]
    left = shapely.difference(shapes.polygons, np.array(covers, object))
    if shapes.layer.role == "blocks":
        cores = shapely.buffer(left, -_PAVEMENT_WIDTH - _SMALLEST_BLOCK, join_style="mitre")
        left = shapely.simplify(shapely.buffer(cores, _SMALLEST_BLOCK, join_style="mitre", mitre_limit=1.5), 0.8)
    return _piecewise(shapes, left)


def _piecewise(shapes: Shapes, changed: np.ndarray) -> Shapes:
    """The shapes after each has been cut, which may leave none of it or several pieces."""
    pieces = [polygons_in(geometry) for geometry in changed]
    heights = shapes.heights.repeat([len(some) for some in pieces])
    return replace(shapes, polygons=np.concatenate([np.empty(0, object), *pieces]), heights=heights)


def _drawn_areas(layer: Layer) -> list[Any]:
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    rings = [_smoothed(ring, closed=True) if layer.smooth else ring for ring in layer.polygons]
    rings += [circle * ellipse[2:] + ellipse[:2] for ellipse in layer.ellipses]
    areas = [*(shapely.Polygon(ring) for ring in rings), *(shapely.box(*box) for box in layer.boxes)]
    return list(polygons_in(shapely.make_valid(np.array(areas, object))))


def _smoothed(corners: Any, closed: bool) -> np.ndarray:
    """Chaikin's curve: every corner is cut off, three times over."""
    points = np.array(corners)
    for _ in range(3):
        starts, ends = (points, np.roll(points, -1, axis=0)) if closed else (points[:-1], points[1:])
        cut = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1).reshape(-1, 2)
        points = cut if closed else np.vstack([points[0], cut, points[-1]])
    return points
