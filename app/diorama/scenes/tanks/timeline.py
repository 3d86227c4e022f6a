"""Where the timeline and the leaderboard lie on the screen, and what each place on them stands for. It needs no GL."""

import numpy as np
from numpy.typing import ArrayLike

from diorama.graphics.theme import BOTTOM_BAR, LINE, MARGIN, PADDING, TOP_BAR, Box

LEADERBOARD_WIDTH = 170.0
_HEIGHT = 66.0
_EVEN_SHARE = 0.55  # of the width goes evenly to the rounds, and the rest evenly to the destructions


def timeline_panel(size: tuple[float, float]) -> Box:
    """Its panel, in a picture of `size` points."""
    return Box(MARGIN, size[1] - BOTTOM_BAR - MARGIN / 2 - _HEIGHT, size[0] - 2 * MARGIN, _HEIGHT)


def timeline_track(size: tuple[float, float]) -> Box:
    """The plot inside that panel."""
    panel = timeline_panel(size)
    return Box(panel.x + 86, panel.y + 9, panel.width - 86 - 2 * PADDING, panel.height - 29)


def leaderboard_row(size: tuple[float, float], position: tuple[float, float]) -> int:
    """Which row of the leaderboard a place would be on; negative if it is beside or above them all."""
    top = TOP_BAR + MARGIN / 2 + PADDING + 2 * LINE  # under the title and the headings
    return int((position[1] - top) // LINE) if position[0] > size[0] - MARGIN - 2 * PADDING - LEADERBOARD_WIDTH else -1


class Timeline:
    """Most tanks may fall in a thousandth of a game, so the axis is stretched where they do."""

    def __init__(self, destructions: np.ndarray, rounds: int) -> None:
        """`destructions` has the round in which each tank falls, in order."""
        self._rounds = np.unique(np.concatenate([[0, max(rounds, 1)], destructions - 1, destructions]))
        fallen = np.diff(destructions.searchsorted(self._rounds, "right"))
        lengths = np.diff(self._rounds)
        widths = _EVEN_SHARE * lengths / lengths.sum() + (1 - _EVEN_SHARE) * fallen / max(fallen.sum(), 1)
        self._shares = np.concatenate([[0], widths.cumsum() / widths.sum()])

    def share_of(self, number: int) -> float:
        """How far along a round's end is, from 0 to 1."""
        return float(np.interp(number, self._rounds, self._shares))

    def rounds_at(self, shares: ArrayLike) -> np.ndarray:
        """The opposite, with fractions of a round."""
        return np.interp(np.asarray(shares, float), self._shares, self._rounds)
