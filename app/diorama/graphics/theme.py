"""The overlay's colours and measures, in sRGB and points. It needs no GL, so controls can share a view's layout."""

from typing import NamedTuple

TEXT = "#eef2f6"
DIM = "#a3b0bf"
ACCENT = "#ffc857"
PANEL = "#0b1018c4"
RULE = "#ffffff24"  # thin lines, and the empty part of a bar

TEXT_SIZE = 13.0
SMALL_SIZE = 11.0
LINE = 18.0  # from one row to the next
MARGIN = 12.0  # around and between panels
PADDING = 11.0  # inside them
RADIUS = 7.0
TOP_BAR = 38.0  # the viewer's strips, which scenes leave free
BOTTOM_BAR = 34.0


class Box(NamedTuple):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def contains(self, position: tuple[float, float]) -> bool:
        return self.x <= position[0] <= self.right and self.y <= position[1] <= self.bottom
