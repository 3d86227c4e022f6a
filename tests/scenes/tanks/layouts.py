"""Fields with structure, for the tests and the benchmark. Each gives `tanks` distinct places in shuffled order."""

import math

import numpy as np

from diorama.scenes.tanks.field import LARGEST


def _some_of(places, tanks):
    chosen = np.random.default_rng(tanks).permutation(np.unique(places, axis=0))[:tanks]
    assert len(chosen) == tanks
    return chosen.astype(np.int32)


def _draw(high, size):
    return np.random.default_rng(5).integers(0, high, size)


def lattice(tanks):
    return _some_of(np.stack(np.divmod(np.arange(tanks), math.isqrt(tanks)), axis=1), tanks)


def one_line(tanks):
    return _some_of(_draw(LARGEST // 3, (2 * tanks, 1)) * (3, 2), tanks)


def five_lines(tanks):
    along, line = _draw((LARGEST // 5, 5), (2 * tanks, 2)).T
    return _some_of(np.stack([5 * along, line * along + (4 - line) * (LARGEST // 9)], axis=1), tanks)


def star(tanks):
    arms = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1])
    steps = np.arange(tanks // len(arms) + 2)
    return _some_of((arms * steps[:, None, None] * 1000).reshape(-1, 2) + LARGEST // 2, tanks)


def clusters(tanks):
    side = math.isqrt(tanks // 4) + 2
    centres = _draw(LARGEST - side, (12, 1, 2))
    return _some_of((centres + _draw(side, (12, tanks // 4 + 4, 2))).reshape(-1, 2), tanks)


def ragged_star(tanks):
    """Its arms are unevenly filled, so its tanks share no coarser grid."""
    arms, arm = _draw(41, (16, 2)) - 20, np.arange(2 * tanks) % 16
    return _some_of(arms[arm] * _draw(LARGEST // 41, (2 * tanks, 1)) + LARGEST // 2, tanks)


LAYOUTS = {
    "lattice": lattice,
    "one line": one_line,
    "five lines": five_lines,
    "star": star,
    "ragged star": ragged_star,
    "clusters": clusters,
}
