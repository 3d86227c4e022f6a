"""Solids made by stretching a skin over rings of points: boxes, tubes, prisms and hulls are all that."""

import math

import numpy as np
from numpy.typing import ArrayLike

from diorama.graphics.mesh import Material, Mesh, unit

_QUAD_CORNERS = ((0, 0), (0, 1), (1, 1), (1, 0))  # steps along the rings and around them


def skin(rings: ArrayLike, material: Material, crease: float = 40.0) -> Mesh:
    """A closed solid through `rings` (m, n, 3), which may run either way round.

    Faces that meet at less than `crease` degrees are shaded as one curved surface.
    """
    points = np.asarray(rings, float)
    if _volume(points) < 0:
        points = points[:, ::-1]
    around = np.roll(points, -1, axis=1)
    quads = np.stack([points[:-1], around[:-1], around[1:], points[1:]], axis=2)
    faces = unit(np.cross(quads[:, :, 2] - quads[:, :, 0], quads[:, :, 3] - quads[:, :, 1]))
    normals = _corner_normals(faces, math.cos(math.radians(crease)))
    halves = [0, 1, 2, 0, 2, 3]
    triangles, normals = quads[:, :, halves].reshape(-1, 3, 3), normals[:, :, halves].reshape(-1, 3, 3)
    real = (triangles != np.roll(triangles, 1, axis=1)).any(axis=2).all(axis=1)
    caps = np.concatenate([fill(points[0])[:, ::-1], fill(points[-1])])
    return Mesh.joined([Mesh.of(triangles[real], material, normals[real]), Mesh.of(caps, material)])


def _volume(rings: np.ndarray) -> float:
    """Positive if the rings run anticlockwise about the way from each to the next."""
    centres = rings.mean(axis=1)
    spokes = rings - centres[:, None]
    areas = np.cross(spokes, np.roll(spokes, -1, axis=1)).sum(axis=1)
    return float(((areas[1:] + areas[:-1]) * np.diff(centres, axis=0)).sum())


def _corner_normals(faces: np.ndarray, least_cosine: float) -> np.ndarray:
    """For each corner of each quad, the mean normal of the quads there that are nearly level with it."""
    rows, columns = faces.shape[:2]
    padded = np.zeros((rows + 2, columns + 2, 3))
    padded[1:-1] = faces[:, np.arange(-1, columns + 1) % columns]
    meeting = np.array(
        [
            [padded[i + di : i + di + rows, j + dj : j + dj + columns] for di, dj in _QUAD_CORNERS]
            for i, j in _QUAD_CORNERS
        ]
    )
    level = (meeting * faces).sum(axis=-1, keepdims=True) >= least_cosine - 1e-9
    return unit((meeting * level).sum(axis=1)).transpose(1, 2, 0, 3)


def fill(ring: np.ndarray) -> np.ndarray:
    """The triangles (k, 3, 3) that cover a flat ring (n, 3), and run the same way round."""
    ring = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
    if len(ring) < 3:
        return np.empty((0, 3, 3))
    fan = np.stack([ring[[0]].repeat(len(ring) - 2, axis=0), ring[1:-1], ring[2:]], axis=1)
    areas = np.cross(fan[:, 1] - fan[:, 0], fan[:, 2] - fan[:, 0])
    normal = areas.sum(axis=0)
    if (areas @ normal >= -1e-9 * (normal @ normal)).all():
        return fan
    import shapely  # only a hollow outline needs it

    plane = np.delete(ring, np.abs(normal).argmax(), axis=1)
    pieces = shapely.constrained_delaunay_triangles(shapely.make_valid(shapely.Polygon(plane)))
    flat = shapely.get_coordinates(pieces).reshape(-1, 4, 2)[:, :3]
    triangles = ring[np.abs(flat[:, :, None] - plane).sum(axis=-1).argmin(axis=-1)]
    backward = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) @ normal < 0
    return np.where(backward[:, None, None], triangles[:, ::-1], triangles)


def lathe(profile: ArrayLike, sides: int) -> np.ndarray:
    """The rings of a `profile` of (radius, y) pairs, turned about the y axis."""
    radii, heights = np.asarray(profile, float).T[:, :, None]
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    return np.stack(np.broadcast_arrays(radii * np.cos(angles), heights, radii * np.sin(angles)), axis=-1)


def prism(outline: ArrayLike, low: float, high: float, top: ArrayLike = 1.0, lean: ArrayLike = 0.0) -> np.ndarray:
    """The two rings of an `outline` of (x, z) pairs. The upper is scaled by `top` about its middle, and moved."""
    bottom = np.asarray(outline, float)
    middle = (bottom.min(axis=0) + bottom.max(axis=0)) / 2
    upper = (bottom - middle) * top + middle + lean
    return np.array([np.insert(bottom, 1, low, axis=1), np.insert(upper, 1, high, axis=1)])
