"""Ways to set ships sailing in the ocean's tests, and independent checks on their hulls."""

import numpy as np
import shapely

from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.manager import EntityManager

DT = 1 / 60


def open_sea(backend, **chart):
    return EntityManager(backend, Chart(backend, **{"island_share": 0} | chart))


def sail(entities, seconds, dt=DT):
    for _ in range(round(seconds / dt)):
        entities.tick(dt)


def sail_until(entities, condition, limit):
    """The seconds that pass before `condition` holds, checked twice a second."""
    for count in range(2 * limit):
        if condition():
            return count / 2
        sail(entities, 0.5)
    raise AssertionError(f"not within {limit} s")


def all_done(entities):
    return not entities.command.columns["pending"].get().any()


def hull_points(entities, along, across):
    """Points (ships, n, 2) on each hull, from shares of its length and beam."""
    types, heading = entities.types[entities.kinds], entities.fleet["heading"].get().astype(float)
    ahead = np.stack([np.cos(heading), np.sin(heading)], axis=1) * types["length"][:, None]
    aside = np.stack([-np.sin(heading), np.cos(heading)], axis=1) * types["beam"][:, None]
    middle = entities.fleet["position"].get()[:, None]
    return middle + ahead[:, None] * np.reshape(along, (-1, 1)) + aside[:, None] * np.reshape(across, (-1, 1))


def collisions(entities):
    """The pairs of ships whose rectangles overlap."""
    hulls = shapely.polygons(hull_points(entities, [-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]))
    first, second = shapely.STRtree(hulls).query(hulls, "intersects")
    return [(int(a), int(b)) for a, b in zip(first, second, strict=True) if a < b]


def least_shore_distance(entities):
    """Over points all along both sides of every hull."""
    points = hull_points(entities, np.tile(np.linspace(-0.5, 0.5, 12), 2), np.repeat([-0.5, 0.5], 12))
    return entities.chart.shore_distance(points).min()
