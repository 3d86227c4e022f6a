"""Everything that is drawn of a map and never moves, built once and then kept in the cache."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from diorama.compute.backend import Backend
from diorama.compute.source import read_source
from diorama.errors import working
from diorama.graphics.mesh import Mesh
from diorama.scenes.city.maps.atlas import CityMap

_BUILDERS = ("model_city.py", "terrain.py", "architecture.py")
_SKYLINE_SQUARES = 96  # each way across the map


@dataclass(frozen=True)
class ModelCity:
    """Places are in the world: x is east and z is south."""

    box: np.ndarray  # (2, 2) the least and the greatest x and z
    outlines: np.ndarray  # see `Terrain.outlines`
    moods: np.ndarray  # see `Terrain.moods`
    vertices: np.ndarray  # of the buildings and landmarks
    lots: np.ndarray  # (vertices, 4) the x, z, radius and height of each one's building; 0 for a landmark
    indices: np.ndarray  # in four runs: landmarks, those that show in the water, the buildings that do, and the rest
    runs: np.ndarray  # (5) where each starts, and the end
    trees: np.ndarray  # (n, 4) x, z, the crown's radius, and a random number
    waterside_trees: np.ndarray  # how many of the trees show in the water; they come first
    skyline: np.ndarray  # (rows, columns) a smooth height that clears the roofs
    place_heights: np.ndarray  # for each of the map's places: how tall its model is
    place_is_water: np.ndarray  # and whether it names a river or a lake

    @property
    def width(self) -> float:
        """The longer side, in metres."""
        return float((self.box[1] - self.box[0]).max())


def model_of(city: CityMap, backend: Backend) -> ModelCity:
    """The model of a map. The geometry libraries are loaded only if it is not in the cache."""
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in _BUILDERS)
    version = hashlib.sha256(sources + read_source("city/view/outlines.cu").text.encode()).hexdigest()[:12]
    return ModelCity(**city.drawing.arrays(f"model-{version}", lambda: _build(city, backend)))


def _build(city: CityMap, backend: Backend) -> dict[str, Any]:
    from diorama.scenes.city.view.architecture import place_landmarks, raise_buildings
    from diorama.scenes.city.view.terrain import Terrain

    plan, raster = city.drawing.drawn
    west, south, east, north = plan.bounds
    box = np.array([(west, -north), (east, -south)])
    working("raising the buildings")
    terrain, (buildings, lots), (landmarks, heights) = (
        Terrain(plan, raster),
        raise_buildings(plan),
        place_landmarks(plan),
    )
    vertices, indices = Mesh.joined([landmarks, buildings]).indexed()
    lot_of_vertex = np.zeros((len(vertices), 4), np.float32)
    lot_of_vertex[indices[len(landmarks.corners) :]] = lots
    trees, triangles = terrain.trees(), indices.reshape(-1, 3)
    corners = vertices["position"][triangles]
    mirrored = terrain.shows_in_water(corners[:, 0, ::2] * (1, -1), corners[:, :, 1].max(axis=1))
    run = np.where(vertices["finish"][triangles[:, 0], 3] == 0, mirrored, 3 - mirrored)
    by_water = terrain.shows_in_water(trees[:, :2], 2 * trees[:, 2])
    triangles, trees = triangles[np.argsort(run, kind="stable")], trees[np.argsort(~by_water, kind="stable")]
    working("painting the ground")
    return {
        "box": box,
        "outlines": terrain.outlines(backend),
        "moods": terrain.moods(trees),
        "vertices": vertices,
        "lots": lot_of_vertex,
        "indices": triangles.ravel(),
        "runs": 3 * np.cumsum([0, *np.bincount(run, minlength=4)]),
        "waterside_trees": by_water.sum(),
        "trees": (trees * (1, -1, 1, 1)).astype(np.float32),
        "skyline": _skyline(buildings.corners["position"], box),
        "place_heights": np.pad(heights, (0, len(city.places) - len(heights))),
        "place_is_water": terrain.is_water(np.array([place.at for place in city.places])),
    }


def _skyline(corners: np.ndarray, box: np.ndarray) -> np.ndarray:
    from scipy import ndimage

    heights = np.zeros((_SKYLINE_SQUARES, _SKYLINE_SQUARES), np.float32)
    squares = ((corners[:, ::2] - box[0]) / (box[1] - box[0]) * (_SKYLINE_SQUARES - 1)).round().astype(int)
    np.maximum.at(heights, tuple(squares.clip(0, _SKYLINE_SQUARES - 1).T[::-1]), corners[:, 1])
    return ndimage.gaussian_filter(ndimage.maximum_filter(heights, 5), 1.2)
