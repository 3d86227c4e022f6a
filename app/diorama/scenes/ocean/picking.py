"""Which ships are under the pointer, or inside a dragged box. Screen places are in points, as the camera has them."""

import numpy as np

from diorama.graphics.camera import Camera
from diorama.scenes.ocean.manager import EntityManager
from diorama.scenes.ocean.ship_types import SHIP_TYPES

_REACH = 12.0  # points by which a click may miss a small or far ship
_BODY = 0.6  # of a ship's height; above that are only masts, which a click should pass


def _places(entities: EntityManager) -> np.ndarray:
    return np.insert(entities.fleet["position"].get().astype(float), 1, entities.surface_height, axis=1)


def ship_at(entities: EntityManager, camera: Camera, position: tuple[float, float]) -> int | None:
    """The nearest ship whose hull the pointer is on or, failing that, the one it misses by least."""
    places = _places(entities)
    entry = _ray_entry(entities, camera.eye - places, camera.ray(position))
    if np.isfinite(entry.min()):
        return int(entry.argmin())
    miss = np.nan_to_num(np.hypot(*(camera.project(places)[:, :2] - position).T), nan=np.inf)
    return int(miss.argmin()) if miss.min() <= _REACH else None


def _ray_entry(entities: EntityManager, eyes: np.ndarray, ray: np.ndarray) -> np.ndarray:
    """How far a ray goes before it enters each ship's own box, or infinity. `eyes` is its start, seen from each."""
    heading = entities.fleet["heading"].get()
    cosine, sine = np.cos(heading), np.sin(heading)

    def in_ship_axes(v: np.ndarray) -> np.ndarray:
        x, y, z = np.broadcast_to(v, eyes.shape).T
        return np.array([x * cosine + z * sine, y, z * cosine - x * sine])

    high = np.array([(kind.length / 2, kind.height * _BODY, kind.beam * 0.6) for kind in SHIP_TYPES])[entities.kinds].T
    start, step = in_ship_axes(eyes), in_ship_axes(ray)
    with np.errstate(divide="ignore", invalid="ignore"):
        one, other = (high * [[-1], [0], [-1]] - start) / step, (high - start) / step
    enters, leaves = np.fmin(one, other).max(axis=0), np.fmax(one, other).min(axis=0)
    return np.where((enters <= leaves) & (enters > 0), enters, np.inf)


def ships_within(
    entities: EntityManager, camera: Camera, corner: tuple[float, float], opposite: tuple[float, float]
) -> np.ndarray:
    """The ids of the ships whose middles are inside a rectangle of the screen."""
    seen = camera.project(_places(entities))[:, :2]
    return np.flatnonzero(((seen >= np.minimum(corner, opposite)) & (seen <= np.maximum(corner, opposite))).all(axis=1))
