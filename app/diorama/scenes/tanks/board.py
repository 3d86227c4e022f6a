"""Where a field's tanks stand in the drawn world, in which a tank has a square of side 1 to itself. It needs no GL."""

import math

import numpy as np

from diorama.graphics.camera import Camera
from diorama.graphics.theme import Box
from diorama.scenes.tanks.field import Field

PAINTS = ("#d9b36a", "#7fa35a", "#5aa7b0", "#c96a4e", "#6f8fcb", "#dcd8c8", "#a97fb5", "#d98f3f")  # by number, in turn
_WIDEST = 16384  # of the board; past this, 32-bit floats could no longer place a tank's parts
_CROWDED = 12  # grid points for each tank, up to which a tank is as large as the grid's squares
_SHRUNK = 0.25  # the share of the tanks on a sparse field that are drawn smaller, to keep clear of a neighbour
_REACH = 14.0  # points from a tank within which a click still picks it


def paint_of(tank: int) -> str:
    return PAINTS[tank % len(PAINTS)]


class Board:
    """The part of the grid around the tanks, centred on the origin. The grid's x is the world's x, and its y is -z."""

    def __init__(self, field: Field) -> None:
        low, high = field.places.min(axis=0).astype(float), field.places.max(axis=0).astype(float)
        span, room = (high - low).max(), _room_of_each(field.places, high - low)
        self.unit = max(min(float(np.quantile(room, _SHRUNK)), span / 10), span / _WIDEST, 1.0)  # in grid squares
        margin = max(2 * self.unit, span / 30)
        low, high = np.maximum(low - margin, 0), np.minimum(high + margin, (field.width, field.height))
        self.centre = (low + high) / 2  # on the grid
        self.half_size = (high - low) / 2 / self.unit
        self.radius = math.hypot(*self.half_size) + 1
        x, y = ((field.places - self.centre) / self.unit).T
        self.spots = np.stack([x, np.zeros_like(x), -y], axis=1)
        self.sizes = np.minimum(room / self.unit, 1)

    def overview(self, camera: Camera, frame: Box) -> Camera:
        """A camera like this one that has the whole board within a `frame` of the screen."""
        corners = np.array([(x, 0, z) for x in (-1, 1) for z in (-1, 1)]) * np.insert(self.half_size + 0.6, 1, 0)
        view = Camera(np.zeros(3), 3 * self.radius, pitch=-0.72, field_of_view=camera.field_of_view, size=camera.size)
        for _ in range(12):  # perspective makes it no plain ratio, so close in on it
            seen = view.project(corners)[:, :2]
            low, high = seen.min(axis=0), seen.max(axis=0)
            view.distance *= ((high - low) / (frame.width, frame.height)).max() ** 0.5
            view.move(ahead=(frame.y + frame.height / 2 - (low[1] + high[1]) / 2) / view.focal_length)
        return view

    def tank_at(self, camera: Camera, position: tuple[float, float]) -> int | None:
        """The tank or wreck under a place on the screen."""
        seen = camera.project(self.spots + np.outer(self.sizes, (0, 0.15, 0)))
        away = np.hypot(*(seen[:, :2] - position).T)
        near = np.flatnonzero((away - _REACH) * seen[:, 2] < 0.4 * self.sizes * camera.focal_length)
        return int(near[away[near].argmin()]) if len(near) else None


def _room_of_each(places: np.ndarray, extent: np.ndarray) -> np.ndarray:
    """How many grid squares wide each tank may be drawn without touching another."""
    if np.prod(extent + 1) <= _CROWDED * len(places):
        return np.ones(len(places))
    from scipy.spatial import KDTree

    return KDTree(places).query(places, k=2)[0][:, 1]
