"""The entity manager, its entities and their aspects."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from diorama.errors import UserError
from diorama.scenes.ocean.aspects import Physics, Renderable
from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.entity import Entity
from diorama.scenes.ocean.manager import EntityManager
from diorama.scenes.ocean.ship_types import SHIP_TYPES, Alien, Carrier, Frigate
from tests.scenes.ocean.voyages import open_sea, sail


def test_a_new_entity_has_what_it_was_given(backend):
    entities = EntityManager(backend, Chart(backend, island_share=0), surface_height=7)
    ship = entities.create(Frigate, (30, 0, -40), heading=90, speed=5)
    assert isinstance(ship, Frigate) and isinstance(ship, Entity)
    assert (ship.id, ship.name, ship.mesh.name) == (0, "Frigate 0", "frigate.toml")
    assert (ship.speed, ship.desired_speed, ship.heading, ship.desired_heading) == (5, 5, 90, 90)
    assert ship.position.tolist() == [30, 7, -40]
    assert ship.velocity == pytest.approx([0, 0, 5], abs=1e-6)
    assert {Physics, Renderable} <= {type(aspect) for aspect in ship.aspects}


def test_ids_are_unique_and_entities_survive_the_fleets_growth(backend):
    entities = open_sea(backend)
    ships = [entities.create(SHIP_TYPES[n % 5], (100 * n - 2000, n)) for n in range(40)]
    assert [ship.id for ship in ships] == list(range(40))
    assert list(entities) == ships
    assert [ship.position[2] for ship in ships] == list(range(40))


def test_an_entity_is_a_view_of_its_row(backend):
    entities = open_sea(backend)
    first, second = entities.create(Alien, (0, 0)), entities.create(Carrier, (0, 900))
    second.desired_speed = 99
    entities.fleet["speed"][:1].set(3)
    assert entities.fleet["desired_speed"].get().tolist() == [0, Carrier.max_speed]
    assert first.speed == 3


def test_the_selection_starts_with_the_first_ship_and_goes_round(backend):
    entities = open_sea(backend)
    for index in range(3):
        entities.create(Alien, (200 * index, 0))
    seen = [entities.selected.id]
    for step in (1, 1, 1, -1, -1):
        entities.select_next(step)
        seen.append(entities.selected.id)
    assert seen == [0, 1, 2, 0, 2, 1]
    assert entities.fleet["selected"].get().tolist() == [0, 1, 0]


def test_renderable_points_the_bow_along_the_heading(backend):
    entities = open_sea(backend)
    ship = entities.create(Carrier, (10, 20), heading=120, speed=8)
    sail(entities, 1)
    poses = entities.renderable.columns
    assert poses["place"].get()[0] == pytest.approx(ship.position)
    assert Rotation.from_quat(poses["rotation"].get()[0]).apply([8, 0, 0]) == pytest.approx(ship.velocity, abs=1e-4)


def test_no_ship_is_created_on_land_or_off_the_sea(backend):
    entities = open_sea(backend, island_share=1)
    tile = np.mgrid[0:2500:50, 0:2500:50].reshape(2, -1).T
    for place in (tile[entities.chart.shore_distance(tile).argmin()], (6000, 0), (np.nan, 0)):
        with pytest.raises(UserError, match="does not float"):
            entities.create(Frigate, place)
    assert len(entities) == 0
