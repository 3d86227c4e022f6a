"""Where a field's tanks stand in the drawn world, in which a tank has a square of side 1 to itself. It needs no GL."""

import math

import numpy as np

from diorama.graphics.camera import Camera
from diorama.scenes.tanks.field import Field

PAINTS = ("#d9b36a", "#8c959e", "#5aa7b0", "#c96a4e", "#6f8fcb", "#dcd8c8", "#a97fb5", "#d98f3f")  # by number, in turn
_WIDEST = 16384  # of the board; past this, 32-bit floats could no longer place a tank's parts
_CROWDED = 12  # grid points for each tank, up to which a tank is as large as the grid's squares
_THINNEST = 6  # a field more times as long as it is wide is drawn wider
_SHRUNK = 0.4  # the share of the tanks on a sparse field that are drawn smaller, to keep clear of a neighbour
_REACH = 14.0  # points from a tank within which a click still picks it


def paint_of(tank: int) -> str:
    return PAINTS[tank % len(PAINTS)]


class Board:
    """The part of the grid around the tanks, centred on the origin. The grid's x is the world's x, and its y is -z."""

    def __init__(self, field: Field) -> None:
        low, high = field.places.min(axis=0).astype(float), field.places.max(axis=0).astype(float)
        extent, span = high - low, (high - low).max()
        if np.prod(extent + 1) <= _CROWDED * field.tanks:
            stretch, room = np.ones(2), np.ones(field.tanks)
        else:  # stretching one axis keeps straight lines straight, so every shot still looks right
            stretch = np.where(extent > 0, np.maximum(span / _THINNEST / np.maximum(extent, 1), 1), 1)
            room = _distances_to_neighbours(field.places * stretch)
        side = max(min(float(np.quantile(room, _SHRUNK)), span / 8), span / _WIDEST, 1.0)
        self.unit = side / stretch  # how many of the grid's squares go to one of the world's, each way
        margin = max(2 * side, span / 30) / stretch
        low, high = np.maximum(low - margin, 0), np.minimum(high + margin, (field.width, field.height))
        self.centre = (low + high) / 2  # on the grid
        self.half_size = (high - low) / 2 / self.unit
        self.radius = math.hypot(*self.half_size) + 1
        x, y = ((field.places - self.centre) / self.unit).T
        self.spots = np.stack([x, np.zeros_like(x), -y], axis=1)
        self.sizes = np.minimum(room / side, 1)

    def tank_at(self, camera: Camera, position: tuple[float, float]) -> int | None:
        """The tank or wreck under a place on the screen."""
        seen = camera.project(self.spots + np.outer(self.sizes, (0, 0.15, 0)))
        away = np.hypot(*(seen[:, :2] - position).T)
        near = np.flatnonzero((away - _REACH) * seen[:, 2] < 0.4 * self.sizes * camera.focal_length)
        return int(near[away[near].argmin()]) if len(near) else None


def _distances_to_neighbours(places: np.ndarray) -> np.ndarray:
    from scipy.spatial import KDTree

    return KDTree(places).query(places, k=2)[0][:, 1]
