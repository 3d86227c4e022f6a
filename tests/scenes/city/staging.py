"""Small cities with each person put in place by the test."""

from pathlib import Path

import numpy as np

from diorama.scenes.city.maps.atlas import Drawing, surveyed
from diorama.scenes.city.maps.schema import MapFile
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import CitySimulation

EAST, SOUTH, WEST, NORTH = 0, 63, 126, 189  # bearings


def small_map(bounds, target, walls=(), radius=1.0, resolution=0.1, places=(), layers=()):
    """A map with one target. Like the map's own, these coordinates are east and north."""
    places = [{"name": "Goal", "at": target, "role": "target", "radius": radius}, *places]
    layers = [{"role": "building", "boxes": walls}, *layers]
    return surveyed(
        Drawing(MapFile(bounds=bounds, resolution=resolution, layers=layers, places=places), Path(), "test")
    )


def field(side=400):
    """Open ground, with its target in a far corner."""
    return small_map((-side / 2, -side / 2, side / 2, side / 2), (side / 2 - 5, side / 2 - 5), radius=4, resolution=1)


def staged(backend, city, places, roles, aims=EAST, **settings):
    """A simulation with one person at each of `places` (east and north), whose ids are their indices."""
    places = np.reshape(places, (-1, 2))
    simulation = CitySimulation(CitySettings(**{"citizens": len(places), "saucers": 0} | settings), backend, city)
    persons = np.zeros(len(places), simulation.module.structs["Person"].dtype)
    persons["id"], persons["aim"] = np.arange(len(places)), aims
    persons["role"] = [simulation.constants[role] for role in np.broadcast_to(roles, len(places))]
    simulation.people.values["persons"][: len(places)].set(persons)
    simulation.people.values["places"][: len(places)].set(places * (1, -1))
    simulation.sort()
    return simulation


def where(simulation):
    """Everybody's place, east and north."""
    return simulation.by_id()[0].astype(float) * (1, -1)


def roles(simulation):
    names = ("TRAVELLER", "WANDERER", "FLEEING", "ZOMBIE", "MARCHING", "GUARD", "PATROL", "DEAD")
    by_number = {simulation.constants[name]: name for name in names}
    return [by_number[role] for role in simulation.by_id()[1]["role"]]


def lattice(box, count, seed=0):
    """`count` places spread evenly over a box (west, south, east, north), a little out of line."""
    size = np.subtract(box[2:], box[:2])
    rows = max(round((count * size[1] / size[0]) ** 0.5), 1)
    index = np.arange(count)
    shares = np.stack([(index + 0.5) / count, (index % rows + 0.5) / rows], axis=1)
    return box[:2] + shares * size + np.random.default_rng(seed).uniform(-0.05, 0.05, (count, 2))
