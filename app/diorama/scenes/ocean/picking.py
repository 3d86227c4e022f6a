"""Which ships are under the pointer, or inside a dragged box. Screen places are in points, as the camera has them."""

from collections.abc import Mapping

import numpy as np

from diorama.graphics.camera import Camera
from diorama.graphics.mesh import Mesh
from diorama.scenes.ocean.entity import Entity
from diorama.scenes.ocean.manager import EntityManager
from diorama.scenes.ocean.ship_types import SHIP_TYPES

_REACH = 10.0  # points by which a click may miss a small or far ship
_BODY = 0.6  # of a ship's height; above that are only masts, which a click should pass


def _places(entities: EntityManager) -> np.ndarray:
    return np.insert(entities.fleet["position"].get().astype(float), 1, entities.surface_height, axis=1)


def sight(entities: EntityManager, camera: Camera) -> float:
    """Metres within which small ships are marked and can be picked. From low down, the rest pile up on the horizon."""
    return 3500 + 8 * abs(float(camera.eye[1]) - entities.surface_height)


def _on_screen(entities: EntityManager, camera: Camera, places: np.ndarray) -> np.ndarray:
    """Each ship's middle on the screen, or NaN if it is out of sight."""
    in_sight = np.linalg.norm(places - camera.eye, axis=1, keepdims=True) < sight(entities, camera)
    return np.where(in_sight, camera.project(places)[:, :2], np.nan)


def ship_at(
    entities: EntityManager, camera: Camera, position: tuple[float, float], replacements: Mapping[type[Entity], Mesh]
) -> int | None:
    """The nearest ship whose hull the pointer is on or, failing that, the one it misses by least.

    `replacements` are the users' models that some types are drawn with.
    """
    places = _places(entities)
    corners = [
        replacements[kind].bounds[1]
        if kind in replacements
        else (kind.length / 2, kind.height * _BODY, kind.beam * 0.6)
        for kind in SHIP_TYPES
    ]
    entry = _ray_entry(entities, np.array(corners), camera.eye - places, camera.ray(position))
    if np.isfinite(entry.min()):
        return int(entry.argmin())
    miss = np.nan_to_num(np.hypot(*(_on_screen(entities, camera, places) - position).T), nan=np.inf)
    return int(miss.argmin()) if miss.min() <= _REACH else None


def _ray_entry(entities: EntityManager, corners: np.ndarray, eyes: np.ndarray, ray: np.ndarray) -> np.ndarray:
    """How far a ray goes before it enters each ship's own box, or infinity.

    `corners` is the top corner of each type's box, and `eyes` the ray's start as seen from each ship.
    """
    heading = entities.fleet["heading"].get()
    cosine, sine = np.cos(heading), np.sin(heading)

    def in_ship_axes(v: np.ndarray) -> np.ndarray:
        x, y, z = np.broadcast_to(v, eyes.shape).T
        return np.array([x * cosine + z * sine, y, z * cosine - x * sine])

    high = corners[entities.kinds].T
    start, step = in_ship_axes(eyes), in_ship_axes(ray)
    with np.errstate(divide="ignore", invalid="ignore"):
        one, other = (high * [[-1], [0], [-1]] - start) / step, (high - start) / step
    enters, leaves = np.fmin(one, other).max(axis=0), np.fmax(one, other).min(axis=0)
    return np.where((enters <= leaves) & (enters > 0), enters, np.inf)


def ships_within(
    entities: EntityManager, camera: Camera, corner: tuple[float, float], opposite: tuple[float, float]
) -> np.ndarray:
    """The ids of the ships whose middles are inside a rectangle of the screen."""
    seen = _on_screen(entities, camera, _places(entities))
    return np.flatnonzero(((seen >= np.minimum(corner, opposite)) & (seen <= np.maximum(corner, opposite))).all(axis=1))
