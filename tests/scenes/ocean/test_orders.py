"""Ships under orders arrive, and hit nothing on the way."""

import math

import numpy as np
import pytest

from diorama.scenes.ocean import orders
from diorama.scenes.ocean.command import MOST_ORDERS, Task
from diorama.scenes.ocean.hud import doing
from diorama.scenes.ocean.manager import EntityManager
from diorama.scenes.ocean.settings import OceanSettings
from diorama.scenes.ocean.ship_types import SHIP_TYPES, Alien, Carrier, Destroyer, Frigate, Speedboat
from diorama.scenes.ocean.simulation import OceanSimulation
from diorama.scenes.ocean.traffic import launch_traffic, plan_traffic
from tests.scenes.ocean.voyages import all_done, collisions, least_shore_distance, open_sea, sail, sail_until


def distance(ship, place):
    return math.dist(ship.position[::2], place)


def sail_safely(entities, limit):
    """Until every order is done or `limit` seconds have passed. Grounding shows as a stop that no brake could make."""
    most_slower = entities.types["acceleration"][entities.kinds] * 1.01
    for _ in range(limit):
        before = entities.fleet["speed"].get()
        sail(entities, 1, dt=1 / 20)
        assert collisions(entities) == []
        assert (before - entities.fleet["speed"].get() <= most_slower).all()
        assert least_shore_distance(entities) > 0
        if all_done(entities):
            return


def squadron(backend, **settings):
    return OceanSimulation(OceanSettings(**settings), backend).entities


def scattered(backend, count, seed=1):
    chart, sites = plan_traffic(backend, seed=seed, ships=count, island_share=0.6)
    entities = EntityManager(backend, chart)
    entities.create_many(sites["type"], sites["place"], sites["heading"], 0)
    return entities, sites["place"]


@pytest.mark.parametrize("kind", SHIP_TYPES)
def test_a_ship_reaches_a_goal_close_astern_and_stops(backend, kind):
    entities = open_sea(backend)
    ship = entities.create(kind, (0, 0), speed=kind.max_speed)
    orders.move(entities, [0], (-200, 100))
    sail_until(entities, lambda: all_done(entities) and ship.speed == 0, 400)
    assert distance(ship, (-200, 100)) < 5 + 0.15 * kind.length


def test_queued_orders_are_carried_out_in_turn_up_to_a_limit(backend):
    entities = open_sea(backend)
    ship = entities.create(Speedboat, (0, 0))
    goals = [(300 * (n % 2), 200 * n + 200) for n in range(MOST_ORDERS + 1)]
    assert [orders.move(entities, [0], goal, queued=True) for goal in goals] == [1] * MOST_ORDERS + [0]
    for goal in goals[:-1]:
        sail_until(entities, lambda goal=goal: distance(ship, goal) < 45, 40)


def test_steering_by_hand_ends_the_orders(backend):
    entities = open_sea(backend)
    ship = entities.create(Alien, (0, 0), speed=10)
    orders.move(entities, [0], (0, 3000))
    entities.steer(to_starboard=-5)
    sail(entities, 10)
    assert (ship.heading, ship.speed) == (355, 10)


def test_intercepting_is_sooner_than_pursuit_and_near_the_closed_form(backend):
    def seconds_to_meet(lead):
        entities = open_sea(backend)
        hunter, target = entities.create(Speedboat, (0, 0), speed=19), entities.create(Frigate, (2000, 0), 90, speed=13)
        if lead:
            orders.intercept(entities, [hunter.id], target.id)

        def met():
            x, _, z = target.position - hunter.position
            if not lead:
                hunter.desired_heading = math.degrees(math.atan2(z, x))
            return math.hypot(x, z) < 200

        return sail_until(entities, met, 400)

    straight_line = 2000 / math.sqrt(19**2 - 13**2)
    assert 0.85 * straight_line < seconds_to_meet(lead=True) < straight_line < 0.9 * seconds_to_meet(lead=False)


def test_a_follower_takes_station_astern_through_a_turn(backend):
    entities = open_sea(backend)
    leader, follower = entities.create(Destroyer, (-2000, -2000), speed=10), entities.create(Alien, (-1500, -1500))
    orders.follow(entities, [follower.id], leader.id)
    leader.desired_heading = 90
    sail(entities, 200, dt=1 / 20)
    x, _, z = follower.position - leader.position
    assert abs(x) < 20 and -260 < z < -150
    assert follower.velocity == pytest.approx(leader.velocity, abs=0.5)


@pytest.mark.parametrize("kind", [Speedboat, Destroyer])
def test_a_ship_goes_round_an_island_and_stops_off_a_goal_on_land(backend, kind):
    entities = open_sea(backend, island_share=1)
    tile = np.mgrid[0:2500:20, 0:2500:20].reshape(2, -1).T
    summit = tile[entities.chart.shore_distance(tile).argmin()]
    ship = entities.create(kind, (0, summit[1]))
    orders.move(entities, [0], (2500, summit[1]))
    sail_safely(entities, 400)
    assert distance(ship, (2500, summit[1])) < 30
    orders.move(entities, [0], summit)
    sail_safely(entities, 400)
    assert all_done(entities) and entities.chart.shore_distance(ship.position[::2])[0] < 60 + kind.length


@pytest.mark.parametrize("order", [orders.intercept, orders.follow])
@pytest.mark.parametrize("ids", [[0], [2], [3], [4], [0, 2, 3, 4]])
def test_ships_ahead_of_the_opening_carrier_get_astern_of_it_unharmed(backend, order, ids):
    entities = squadron(backend)
    order(entities, ids, 1)
    sail_safely(entities, 240)
    assert entities.command.report(np.array(ids))["to_go"].max() < 30


def test_a_boat_gets_round_the_squadron_to_its_target(backend):
    entities = squadron(backend)
    orders.intercept(entities, [2], 3)
    sail_safely(entities, 90)
    assert distance(entities[2], entities[3].position[::2]) < 200


@pytest.mark.parametrize("kind", SHIP_TYPES)
@pytest.mark.parametrize("heading", [0, 90, 180])
def test_a_ship_at_its_place_dodges_one_steered_by_hand_and_goes_back(backend, kind, heading):
    entities = open_sea(backend)
    ship, _ = entities.create(kind, (0, 0), heading), entities.create(Frigate, (-800, 0), speed=15)
    orders.move(entities, [0], (0, 0))
    for _ in range(300):
        sail(entities, 1, dt=1 / 8)
        assert collisions(entities) == []
    assert distance(ship, (0, 0)) < 50


def test_traffic_keeps_out_of_the_squadrons_way(backend):
    sail_safely(squadron(backend, ships=200), 300)


def test_a_group_sent_to_an_island_ends_at_its_berths(backend):
    entities, ids = squadron(backend), np.arange(5)
    orders.move(entities, ids, (-1300, 1100))
    sail_safely(entities, 600)
    for report in entities.command.report(ids):
        assert report["to_go"] < 100 or "making way" in doing(entities, report)
    sail(entities, 150, dt=1 / 20)
    assert [doing(entities, report) for report in entities.command.report(ids)] == ["holding its place"] * 5


def test_a_ship_that_cannot_reach_its_place_says_so(backend):
    entities = open_sea(backend)
    entities.create(Frigate, (-800, 0)), entities.create(Carrier, (0, 0))
    orders.move(entities, [0], (0, 0))
    sail_safely(entities, 600)
    assert "short of its place" in doing(entities, entities.command.report(np.array([0]))[0])


@pytest.mark.parametrize("kind", SHIP_TYPES)
def test_a_ship_sent_into_a_corner_of_the_sea_does_not_hit_the_edge(backend, kind):
    entities = open_sea(backend)
    ship = entities.create(kind, (4400, 4000), speed=kind.max_speed)
    orders.move(entities, [0], (9000, 9000))
    sail_safely(entities, 400)
    assert distance(ship, (5000 - kind.length / 2,) * 2) < 50


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_200_ships_crossing_each_others_paths_neither_collide_nor_ground(backend, seed):
    entities, places = scattered(backend, 200, seed)
    goals, random = places.copy(), np.random.default_rng(seed)
    for kind in range(len(SHIP_TYPES)):  # ships of a type swap places, so that every goal has room
        goals[entities.kinds == kind] = random.permutation(places[entities.kinds == kind])
    entities.command.give(np.arange(200), Task.MOVE, goals)
    sail_safely(entities, 1500)
    there = np.linalg.norm(entities.fleet["position"].get() - goals, axis=1) < 100
    assert there.sum() >= 198


def test_a_group_arrives_without_piling_up(backend):
    entities, _ = scattered(backend, 30)
    orders.move(entities, np.arange(30), (1000, -1000))
    sail_safely(entities, 900)
    assert all_done(entities)
    assert max(distance(ship, (1000, -1000)) for ship in entities) < 1400


def test_traffic_keeps_moving_and_keeps_clear(backend):
    chart, sites = plan_traffic(backend, seed=2, ships=200, island_share=0.6)
    entities = EntityManager(backend, chart)
    launch_traffic(entities, sites)
    sail_safely(entities, 300)
    assert np.median(entities.fleet["speed"].get()) > 7
