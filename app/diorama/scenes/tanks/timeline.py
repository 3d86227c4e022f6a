"""The timeline: where it lies on the screen, and which round each place along it stands for. It needs no GL."""

from typing import Any

import numpy as np

from diorama.graphics.theme import BOTTOM_BAR, MARGIN, PADDING, Box

_HEIGHT = 66.0
_EVEN_SHARE = 0.35  # of the width, which is shared out evenly among the rounds


def timeline_panel(size: tuple[float, float]) -> Box:
    """Its panel, in a picture of `size` points."""
    return Box(MARGIN, size[1] - BOTTOM_BAR - MARGIN / 2 - _HEIGHT, size[0] - 2 * MARGIN, _HEIGHT)


def timeline_track(size: tuple[float, float]) -> Box:
    """The plot inside that panel."""
    panel = timeline_panel(size)
    return Box(panel.x + 86, panel.y + 9, panel.width - 86 - 2 * PADDING, panel.height - 29)


class Timeline:
    """Most tanks may fall in a thousandth of a game, so the axis is stretched where they do."""

    def __init__(self, destructions: np.ndarray, rounds: int) -> None:
        self._rounds = np.unique([0, *np.unique(destructions), max(rounds, 1)])
        gaps = np.diff(self._rounds)
        weights = np.log1p(gaps)  # a long wait gets more room than a short one, but not much more
        widths = _EVEN_SHARE * gaps / gaps.sum() + (1 - _EVEN_SHARE) * weights / weights.sum()
        self._shares = np.concatenate([[0], widths.cumsum()[:-1], [1]])

    def share_of(self, number: float) -> float:
        """How far along a round is, from 0 to 1."""
        return float(np.interp(number, self._rounds, self._shares))

    def round_at(self, share: Any) -> Any:
        """The round at a share of the way along, or at each of an array of shares."""
        return np.rint(np.interp(share, self._shares, self._rounds)).astype(np.int64)
