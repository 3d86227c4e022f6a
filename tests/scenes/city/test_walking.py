"""Believable walking: tests 1, 6 and 9 of the RiMEA guideline, Weidmann's speeds, and walls that hold."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image

from diorama.scenes.city.maps.survey import flow_fields
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import CitySimulation
from tests.scenes.city.staging import EAST, WEST, field, lattice, small_map, staged, where


@pytest.mark.parametrize("walker", range(4))
def test_one_person_covers_a_40_m_corridor_in_26_to_34_s(backend, walker):
    places = [(0, 1) if index == walker else (-9, 1) for index in range(4)]  # the id sets the pace
    cast = ["TRAVELLER" if index == walker else "DEAD" for index in range(4)]
    city = staged(backend, small_map((-10, 0, 46, 2), (45, 1)), places, cast)
    while where(city)[walker, 0] < 40 and city.steps < 400:
        city.advance(1)
    assert 26 <= city.steps * city.dt <= 34


def test_20_people_round_a_corner_and_none_enters_a_wall(backend):
    wall = (0, 2, 10, 20)
    city = staged(backend, small_map((0, 0, 12, 20), (11, 19), [wall], 3), lattice((0.3, 0.1, 6, 1.9), 20), "TRAVELLER")
    floor = shapely.box(0, 0, 12, 20).difference(shapely.box(*wall))
    for _ in range(400):
        city.advance(1)
        assert shapely.contains_xy(floor.buffer(-0.1), where(city)).all()
    assert city.metrics()["arrived"] == 20


def seconds_to_leave(backend, doors):
    """1,000 people in a 30 × 20 m room with 1 m doors. All round it is the target, from 6 m out."""
    gaps = [shapely.box(x - 0.5, y - 1, x + 0.5, y + 1) for x, y in doors]
    walls = shapely.box(-15.3, -10.3, 15.3, 10.3) - shapely.box(-15, -10, 15, 10) - shapely.union_all(gaps)
    layer = {"role": "building", "polygons": [list(piece.exterior.coords) for piece in shapely.get_parts(walls)]}
    room = small_map((-40, -40, 40, 40), (0, 39), layers=[layer])
    city = staged(backend, with_exits_all_round(room), lattice((-14.6, -9.6, 14.6, 9.6), 1000), "TRAVELLER")
    left = np.zeros(1000, bool)
    while not left.all() and city.steps < 8000:
        city.advance(8)
        left |= (np.abs(where(city)) > (15.3, 10.3)).any(axis=1)
    assert city.metrics()["in_obstacle"] == 0
    return city.steps * city.dt


def with_exits_all_round(room):
    y, x = (np.indices(room.zones.shape) + 0.5) * room.texel - 40.1
    goals = (np.abs(y) > 22) & (room.zones > 0) & (np.abs(x) < 39)
    return replace(room, flows=flow_fields(room.clearance, room.texel, goals[None]))


def test_two_doors_take_about_twice_as_long_as_four(backend):
    four = seconds_to_leave(backend, [(-7.5, -10), (7.5, -10), (-7.5, 10), (7.5, 10)])
    two = seconds_to_leave(backend, [(-7.5, -10), (7.5, -10)])
    print(f"four doors {four} s, two doors {two} s")
    assert 1.6 <= two / four <= 2.4
    assert 0.9 <= 1000 / four / 4 <= 1.9  # people a second through a metre, as measured in real doorways


@pytest.mark.parametrize("width", [3, 10])
@pytest.mark.parametrize(("density", "weidmann"), [(0.5, 1.30), (1, 1.06), (2, 0.61), (3, 0.33)])
def test_corridor_speed_follows_weidmann(backend, width, density, weidmann):
    places = lattice((0.3, 0.1, 300.3, width - 0.1), round(density * 300 * width))
    city = staged(backend, small_map((0, 0, 400, width), (399, width / 2), radius=width), places, "TRAVELLER")
    city.advance(160)
    before = where(city)[:, 0]
    city.advance(160)
    speed = (where(city)[:, 0] - before)[(before > 100) & (before < 200)].mean() / (160 * city.dt)
    print(f"{density}/m² in {width} m: {speed:.2f} m/s")
    assert speed == pytest.approx(weidmann, abs=0.15)


def test_a_thin_wall_holds_at_any_speed(backend):
    slanted = {"role": "building", "lines": [[(-30, -11), (30, 11)]], "width": 0.1}
    halves = small_map((-20, -20, 20, 20), (0, 15), layers=[slanted])
    aims = np.arange(300) % 252
    city = staged(backend, halves, lattice((-18, 9, 18, 18), 300), "WANDERER", aims, walk_speed=50)
    for _ in range(40):
        city.advance(10)
        x, y = where(city).T
        assert (y > x * 11 / 30).all()
        assert (np.abs(where(city)) < 20).all()


def test_wanderers_are_never_stuck_in_a_dead_end(backend):
    walls = [(0, 0, 6, 4.5), (0, 5.5, 6, 10)]
    city = staged(backend, small_map((0, 0, 12, 10), (10, 5), walls), lattice((1, 4.8, 5, 5.2), 4), "WANDERER", WEST)
    for _ in range(20):
        track = []
        for _ in range(20):
            city.advance(8)
            track.append(where(city))
        assert np.ptp(track, axis=0).max(axis=1).min() > 1


def test_two_streams_pass_through_each_other(backend):
    places = np.vstack([lattice((30, 0.2, 50, 5.8), 60), lattice((70, 0.2, 90, 5.8), 60)])
    home = {"name": "Home", "at": (1, 3), "role": "target", "radius": 12}
    city = staged(backend, small_map((0, 0, 120, 6), (119, 3), radius=12, places=[home]), places, "TRAVELLER")
    persons = city.people.values["persons"][:120].get()
    persons["goal"] = persons["id"] >= 60
    city.people.values["persons"][:120].set(persons)
    city.advance(1200)
    assert city.metrics()["arrived"] == 120


def test_a_heap_of_people_on_one_spot_spreads_out(backend):
    city = staged(backend, small_map((-40, -40, 40, 40), (35, 35), resolution=0.5), np.zeros((2000, 2)), "WANDERER")
    city.advance(600)
    assert np.histogram2d(*where(city).T, 40, [(-40, 40)] * 2)[0].max() / 4 < 6


def test_nobody_freezes_in_a_maze_of_single_pixels(backend, tmp_path):
    walls, rng = np.ones((21, 21), bool), np.random.default_rng(0)
    walls[1::2, 1::2] = walls[1, 1:-1] = False
    for row, column in np.mgrid[3:21:2, 1:21:2].reshape(2, -1).T:  # each room opens to the north or the west
        west = column > 1 and rng.random() < 0.5
        walls[row - (not west), column - west] = False
    Image.fromarray(walls).save(tmp_path / "maze.png")
    city = CitySimulation(CitySettings(map=str(tmp_path / "maze.png"), citizens=100, saucers=0), backend)
    city.advance(6000)
    track = []
    for _ in range(50):
        city.advance(40)
        track.append(where(city))
    assert city.census().travellers == 0
    assert np.ptp(track, axis=0).max(axis=1).min() > 0.2
    assert not any(census.in_obstacle for census in city.history.counts)


def test_fleeing_citizens_mind_a_crowd_less(backend):
    def speed_through_crowd(role):
        city = staged(backend, field(60), lattice((-15, -15, 15, 15), 1800), role, flee_speed=1.34)
        city.advance(16)
        return city.by_id()[1]["velocity"][:, 0].mean()

    assert speed_through_crowd("FLEEING") > 1.25 * speed_through_crowd("WANDERER")


def test_wanderers_do_not_flock(backend):
    aims = np.where(np.arange(900) % 10, EAST, WEST)
    city = staged(backend, field(), lattice((-30, -30, 30, 30), 900), "WANDERER", aims)
    city.advance(80)
    assert city.by_id()[1]["velocity"][::10, 0].mean() < -0.9  # the few keep their way against the many
