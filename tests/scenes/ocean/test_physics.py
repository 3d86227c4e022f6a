"""Ships move as the rules say, and never leave the water."""

import math

import numpy as np
import pytest

from diorama.scenes.ocean.ship_types import SHIP_TYPES, Carrier, Destroyer, Frigate, Speedboat
from tests.scenes.ocean.voyages import DT, least_shore_distance, open_sea, sail


class ReferenceShip:
    """The rules in float64 and degrees."""

    def __init__(self, kind, place, heading):
        self.kind, self.place, self.heading, self.speed = kind, np.array(place, float), heading, 0.0

    def step(self, desired_speed, desired_heading):
        most_faster, most_turn = self.kind.acceleration * DT, self.kind.turn_rate * DT
        self.speed += max(-most_faster, min(most_faster, min(max(desired_speed, 0), self.kind.max_speed) - self.speed))
        self.heading += max(-most_turn, min(most_turn, (desired_heading - self.heading + 180) % 360 - 180))
        angle = math.radians(self.heading)
        self.place += self.speed * DT * np.array([math.cos(angle), math.sin(angle)])


def test_motion_agrees_with_a_float64_reference(backend):
    random, entities = np.random.default_rng(3), open_sea(backend)
    starts = [(kind, random.uniform(-2000, 2000, 2), random.uniform(0, 360)) for kind in SHIP_TYPES * 2]
    pairs = [(entities.create(*start), ReferenceShip(*start)) for start in starts]
    for _ in range(6):
        for ship, reference in pairs:
            ship.desired_speed, ship.desired_heading = wish = random.uniform(-4, 25), random.uniform(-720, 720)
            for _ in range(900):
                reference.step(*wish)
        sail(entities, 900 * DT)
        for ship, reference in pairs:
            assert ship.speed == pytest.approx(reference.speed, abs=2e-3)
            assert math.remainder(ship.heading - reference.heading, 360) == pytest.approx(0, abs=0.03)
            assert ship.position[::2] == pytest.approx(reference.place, abs=0.2)


@pytest.mark.parametrize(("start", "wanted", "after_a_second"), [(2, 340, 357), (358, 20, 3), (178, 200, 183)])
def test_a_turn_goes_the_short_way_and_does_not_overshoot(backend, start, wanted, after_a_second):
    entities = open_sea(backend)
    ship = entities.create(Destroyer, (0, 0), start)
    ship.desired_heading, ship.desired_speed = wanted, 4
    sail(entities, 1)
    assert (ship.heading, ship.speed) == pytest.approx((after_a_second, 1.5), abs=1e-3)
    sail(entities, 5)
    assert (ship.heading, ship.speed) == (wanted, 4)


def test_larger_ships_turn_more_slowly_and_the_carrier_is_fastest():
    rates = [kind.turn_rate for kind in sorted(SHIP_TYPES, key=lambda kind: kind.length)]
    assert rates == sorted(set(rates), reverse=True)
    assert all(kind.max_speed < Carrier.max_speed for kind in SHIP_TYPES if kind is not Carrier)
    assert [kind.length for kind in (Destroyer, Carrier, Frigate, Speedboat)] == [156, 333, 136, 12]


def test_a_slow_ship_far_from_the_origin_still_moves(backend):
    entities = open_sea(backend, half_width=90_000)
    ship = entities.create(Frigate, (80_000, 0), speed=0.1)
    sail(entities, 20)
    assert ship.position[0] == pytest.approx(80_002, abs=0.01)


@pytest.mark.parametrize("step", [-5, 5])
def test_a_held_arrow_keeps_a_ship_turning_that_way(backend, step):
    entities = open_sea(backend)
    ship, turned = entities.create(Speedboat, (0, 0)), []
    for _ in range(450):  # a key repeats 30 times a second
        before = ship.heading
        entities.steer(to_starboard=step)
        sail(entities, 1 / 30)
        turned.append(math.remainder(ship.heading - before, 360))
    assert turned == pytest.approx([math.copysign(1, step)] * 450, abs=1e-3)


def test_ships_stop_at_the_edge_of_the_sea_and_can_leave_it(backend):
    entities = open_sea(backend)
    ship = entities.create(Carrier, (4700, -4700), -45, speed=20)
    sail(entities, 30)
    assert ship.position[::2] == pytest.approx([5000 - 333 / 2, 333 / 2 - 5000], abs=0.1)
    assert ship.speed == 0
    ship.desired_heading = 140
    sail(entities, 100)
    assert np.abs(ship.position).max() < 4500


def test_ships_steered_at_an_island_ground_short_of_it_and_can_turn_away(backend):
    entities = open_sea(backend, island_share=1)
    tile = np.mgrid[0:2500:20, 0:2500:20].reshape(2, -1).T
    summit = tile[entities.chart.shore_distance(tile).argmin()]
    for index, bearing in enumerate(range(0, 360, 9)):
        place = summit - 1080 * np.array([math.cos(math.radians(bearing)), math.sin(math.radians(bearing))])
        entities.create(SHIP_TYPES[index % len(SHIP_TYPES)], place, bearing, speed=99)
    for _ in range(40):
        sail(entities, 2)
        assert least_shore_distance(entities) > 0
    assert not entities.fleet["speed"].get().any()

    aground_at = entities.fleet["position"].get()
    for ship in entities:
        ship.desired_heading += 180
    sail(entities, 90)
    moved = np.linalg.norm(entities.fleet["position"].get() - aground_at, axis=1)
    assert moved.min() > 10 and np.median(moved) > 500  # one that swings into the next headland grounds again
