"""Reads GeoJSON and PNG files into shapes."""

import json
import math
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from PIL import Image
from shapely.geometry import shape

from diorama.errors import UserError
from diorama.files import read_text
from diorama.images import on_white, read_image

_LARGEST_IMAGE = 8192  # pixels a side
_MOST_RUNS = 20_000  # of light pixels, when a mask is traced for drawing
_MOST_EXACT_CORNERS = 8000


@dataclass(frozen=True)
class Feature:
    """One simple shape of a GeoJSON file, in longitude and latitude."""

    geometry: Any
    properties: dict[str, Any]  # with the keys in lower case

    def mentions(self, words: list[str]) -> bool:
        """Whether any of these is part of a property's text or, as KEY=VALUE, is a whole property."""
        text = "\n".join(value for value in self.properties.values() if isinstance(value, str)).casefold()
        tags = {f"{key}={value}".casefold() for key, value in self.properties.items()}
        return any(word.casefold() in (tags if "=" in word else text) for word in words)

    @property
    def name(self) -> str:
        name = self.properties.get("name", self.properties.get("title"))
        return "" if name is None else " ".join(str(name).split())[:200]

    @property
    def height(self) -> float:
        """In metres, or NaN if the file gives none that a building could have."""
        try:
            height = float(str(self.properties.get("height")).removesuffix("m"))
        except ValueError:
            return math.nan
        return height if 0 < height < 2000 else math.nan


def simple_parts(geometries: Any) -> np.ndarray:
    """The points, lines and polygons in any nest of collections."""
    parts = shapely.get_parts(geometries)
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts = shapely.get_parts(parts)
    return parts[~shapely.is_empty(parts)]


def polygons_in(geometries: Any) -> np.ndarray:
    """Just the polygons."""
    parts = simple_parts(geometries)
    return parts[shapely.get_type_id(parts) == shapely.GeometryType.POLYGON]


def read_geojson(path: Path) -> list[Feature]:
    """The shapes of a feature collection, a feature or a bare geometry."""
    try:
        document = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not JSON: {error}") from error
    entries = document.get("features", [document]) if isinstance(document, dict) else None
    if not isinstance(entries, list) or not document.keys() & {"features", "geometry", "coordinates", "geometries"}:
        raise UserError(f"{path} is not GeoJSON: it should hold a FeatureCollection")
    return [part for number, entry in enumerate(entries, 1) for part in _features(entry, f"{path}: feature {number}")]


def _features(entry: Any, where: str) -> list[Feature]:
    try:
        if (given := entry.get("geometry", entry)) is None:
            return []
        with warnings.catch_warnings(action="ignore"):  # of NaN, which is refused below
            geometry = shapely.force_2d(shape(given))
        properties = {key.lower(): value for key, value in (entry.get("properties") or {}).items()}
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, shapely.errors.ShapelyError) as error:
        raise UserError(f"{where} is not a GeoJSON shape ({error})") from error
    if not (np.abs(shapely.get_coordinates(geometry)) <= (180, 90)).all():
        raise UserError(f"{where} is not in longitude and latitude; export the file as WGS 84 (EPSG:4326)")
    return [Feature(part, properties) for part in simple_parts(shapely.make_valid(geometry))]


def to_metres(degrees: np.ndarray, origin: tuple[float, float]) -> np.ndarray:
    """Metres east and north of `origin` (latitude, longitude) for rows of longitude and latitude, on WGS 84."""
    latitude = math.radians(origin[0])
    squash = 1 - 0.00669438 * math.sin(latitude) ** 2
    radii = 6378137 * np.array([math.cos(latitude) / squash**0.5, (1 - 0.00669438) / squash**1.5])
    return np.radians(degrees - origin[::-1]) * radii


def read_mask(path: Path) -> Image.Image:
    """A picture as 255 where it is light or transparent, and 0 where it is dark."""
    image = read_image(path)
    if max(image.size) > _LARGEST_IMAGE:
        raise UserError(f"{path} is over {_LARGEST_IMAGE} pixels a side")
    return on_white(image).convert("L").point(lambda grey: 255 * (grey >= 128))


def trace(mask: Image.Image, scale: float) -> np.ndarray:
    """The light parts of a mask that is centred on the origin, as polygons. A busy one is traced more coarsely."""
    for shrink in (1 << power for power in range(16)):
        steps = np.diff(np.pad(np.asarray(mask.reduce(shrink)) > 127, ((0, 0), (1, 1))), axis=1)
        if np.count_nonzero(steps) <= 2 * _MOST_RUNS:
            break
    rows, columns = (indices * shrink for indices in np.nonzero(steps))
    runs = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + shrink)
    outlines = shapely.simplify(polygons_in(shapely.union_all(runs)), 0)
    if shapely.get_num_coordinates(outlines).sum() > _MOST_EXACT_CORNERS:
        outlines = polygons_in(shapely.simplify(outlines, 0.75 * shrink))  # enough to straighten a staircase
    return shapely.transform(outlines, lambda pixels: (pixels - np.divide(mask.size, 2)) * (scale, -scale))
