"""Where the minimap is on the screen, and what part of the sea it shows. The overlay and the mouse both ask."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from diorama.graphics.camera import Camera
from diorama.graphics.theme import BOTTOM_BAR, MARGIN, Box

SIDE = 160.0  # points
_LEAST_SPAN = 10_000.0  # m


@dataclass(frozen=True)
class MapWindow:
    """A square of sea `span` metres across from `corner` (x, z), shown in `box`."""

    box: Box
    corner: tuple[float, float]
    span: float

    @classmethod
    def of(cls, camera: Camera, half_width: float) -> "MapWindow":
        """The whole of a small sea. On a wide one it follows the camera and its zoom, in steps."""
        span = _LEAST_SPAN
        while span < 2 * camera.distance:
            span *= 2
        span = min(span, 2 * half_width)
        x, z = (
            min(max(round(8 * middle / span) * span / 8 - span / 2, -half_width), half_width - span)
            for middle in camera.target[::2].tolist()
        )
        width, height = camera.size
        return cls(Box(width - MARGIN - SIDE, height - BOTTOM_BAR - MARGIN / 2 - SIDE, SIDE, SIDE), (x, z), span)

    def to_screen(self, places: ArrayLike) -> np.ndarray:
        return np.subtract(places, self.corner) * (SIDE / self.span) + self.box[:2]

    def to_sea(self, position: tuple[float, float]) -> np.ndarray:
        return np.subtract(position, self.box[:2]) * (self.span / SIDE) + self.corner
