"""Gives each ship of a group a place of its own, so that the group does not pile up on one point."""

import math
from collections.abc import Callable

import numpy as np

_GAP = 90.0  # m between neighbours' bows and sterns


def spacing(lengths: np.ndarray) -> float:
    """How far apart places must be for any two of these ships to lie side by side."""
    return float(np.sort(lengths)[-2:].mean()) + _GAP


def berths(count: int, apart: float, usable: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """The `count` points of a honeycomb that are nearest the origin and `usable`, as (count, 2).

    If a sea is too crowded to have that many, some are given out twice, and latecomers stop where they can.
    """
    for rings in (math.isqrt(count) + 2) * np.array([1, 2, 4]):
        column, row = np.mgrid[-rings : rings + 1, -rings : rings + 1].reshape(2, -1)
        points = np.stack([row * math.sqrt(0.75), column + row % 2 / 2], axis=1) * apart
        points = points[np.argsort((points * points).sum(axis=1), kind="stable")]
        if len(free := points[usable(points)]) >= count:
            break
    return np.resize(free if len(free) else points, (count, 2))


def matched(ships: np.ndarray, places: np.ndarray, ahead: np.ndarray) -> np.ndarray:
    """`places` (n, 2) reordered to go with `ships` (n, 2), so that few paths cross on the way along `ahead`.

    Both are cut into ranks from back to front, and each rank is ordered from port to starboard.
    """

    def in_ranks(points: np.ndarray) -> np.ndarray:
        forward, starboard = (points * ahead).sum(axis=1), points[:, 1] * ahead[0] - points[:, 0] * ahead[1]
        rank = np.argsort(np.argsort(forward, kind="stable")) // math.isqrt(len(points))
        return np.lexsort((starboard, rank))

    result = np.empty_like(places)
    result[in_ranks(ships)] = places[in_ranks(places)]
    return result
