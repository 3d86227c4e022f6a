"""What citizens, saucers, zombies and soldiers do."""

from pathlib import Path

import numpy as np
import pytest

from diorama.cli.metrics import state_hash
from diorama.compute.cpu import CpuBackend
from diorama.errors import UserError
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import MOST_ARMIES, CitySimulation
from tests.scenes.city.staging import field, lattice, roles, small_map, staged, where

GOLDEN = "dd536fb5c2ca9abb"
PROBES = Path(__file__).with_name("probes.cu")


def war(backend, groups, **settings):
    """Every rule at once, in a town with a narrow gate."""
    places = [{"name": "Base", "at": (60, 40), "role": "base"}, {"name": "Spire", "at": (-90, 0), "role": "spire"}]
    town = small_map((-200, -200, 200, 200), (0, 30), [(-150, 0, -2, 6), (2, 0, 150, 6)], 12, 1, places)
    city = CitySimulation(CitySettings(citizens=20_000, zombies=25, saucers=3, soldiers=60, **settings), backend, town)
    city.advance(6)
    city.send_army()
    for steps in groups:
        city.advance(steps)
    return city


@pytest.mark.parametrize("groups", [[200], [1, 2, 64, 133]])
def test_the_state_is_the_same_everywhere(backend, groups):
    city = war(backend, groups)
    assert min(city.metrics()[name] for name in ("citizens", "zombies", "soldiers", "dead", "fleeing", "arrived")) > 0
    assert state_hash(city) == GOLDEN


def test_one_thread_gives_that_state_and_another_seed_does_not():
    assert state_hash(war(CpuBackend(1), [200])) == GOLDEN != state_hash(war(CpuBackend(1), [200], seed=2))


@pytest.mark.parametrize("side", [60, 333])
@pytest.mark.parametrize(("kind", "role"), [("ZOMBIES", "ZOMBIE"), ("CITIZENS", "WANDERER")])
def test_the_nearest_agrees_with_brute_force_out_to_the_edges(backend, side, kind, role):
    rng = np.random.default_rng(side)
    places = np.round(rng.normal(0, side / 2, (1500, 2)).clip(0.5 - side / 2, side / 2 - 0.5) * 2) / 2  # many ties
    cast = rng.choice([role, "GUARD", "DEAD"], 1500, p=[0.1, 0.8, 0.1])
    city = staged(backend, field(side), places, cast)
    city.look_round()
    found = backend.zeros(1500, np.int32)
    probe = backend.load(PROBES).kernel("find_nearest")
    squared = np.where(cast == role, ((places[:, None] - places) ** 2).sum(axis=2), np.inf)
    for sight in (2, 11.25, 30):
        probe(1500, city.senses, city.grid.record, city.people, city.constants[kind], sight, found)
        assert np.array_equal(found.get(), np.where(squared.min(axis=1) < sight**2, squared.argmin(axis=1), -1))


@pytest.mark.parametrize("side", [41, 400])
def test_the_density_agrees_with_brute_force_out_to_the_edges(backend, side):
    rng = np.random.default_rng(side)
    clumps = rng.choice([-side / 2, 0, side / 2], (900, 2))
    places = clumps - np.sign(clumps) * np.abs(rng.normal(0, 6, (900, 2))) + (clumps == 0) * rng.normal(0, 6, (900, 2))
    places = places.clip(-side / 2, side / 2)
    city, found = staged(backend, field(side), places, "WANDERER"), backend.zeros(900, np.float32)
    backend.load(PROBES).kernel("find_density")(900, city.grid.record, city.people, found)
    offsets = places - places[:, None]
    weights = np.maximum(1 - (offsets**2).sum(axis=2) / 4, 0) ** 2 * (1 + 0.7 * offsets[..., 0])
    assert found.get() == pytest.approx((weights.sum(axis=1) - 0.35) / (4 * np.pi / 3), abs=1e-3)


def test_the_order_within_a_square_changes_nothing(backend):
    plain, shuffled = war(backend, [40]), war(backend, [40])
    for seed in range(10):
        order = np.random.default_rng(seed).permutation(shuffled.count)
        for array in shuffled.people.values.values():
            array[: shuffled.count].set(array.get()[order])
        shuffled.sort()
        shuffled.advance(5)
    plain.advance(50)
    assert state_hash(plain) == state_hash(shuffled)


def test_a_zombie_chases_the_nearer_citizen_and_turns_it(backend):
    city = staged(backend, field(), [(0, 0), (-9, 0), (12, 0)], ["ZOMBIE", "TRAVELLER", "TRAVELLER"])
    city.advance(16)
    zombie, near, far = where(city)[:, 0]
    assert (zombie < -4, near < -12, far > 15) == (True, True, True)
    assert roles(city) == ["ZOMBIE", "FLEEING", "FLEEING"]
    city.advance(480)
    assert roles(city) == ["ZOMBIE", "ZOMBIE", "WANDERER"]  # the one who got away has forgotten the target


def test_those_who_flee_into_a_corner_run_out_along_the_walls(backend):
    places = [(12, 12), *lattice((17, 17, 19.5, 19.5), 8)]
    city = staged(backend, field(40), places, ["ZOMBIE"] + ["WANDERER"] * 8, zombie_speed=0.01)
    city.advance(64)
    assert np.linalg.norm(where(city)[1:] - (20, 20), axis=1).min() > 6


def test_nobody_sees_through_a_wall(backend):
    divided = small_map((-30, -30, 30, 30), (25, 25), [(-1, -25, 1, 25)])
    city = staged(backend, divided, [(-4, 0), (4, 0)], ["ZOMBIE", "TRAVELLER"])
    city.advance(8)
    assert roles(city)[1] == "TRAVELLER"
    assert not city.by_id()[1]["alarm"].any()


def test_saucers_come_from_the_edge_keep_their_distance_and_make_zombies(backend):
    spire = {"name": "Spire", "at": (0, 0), "role": "spire"}
    town = small_map((-300, -300, 300, 300), (290, 290), radius=5, resolution=2, places=[spire])
    city = staged(backend, town, lattice((-250, -250, 250, 250), 3000), "WANDERER", zombie_speed=0.01)
    assert [city.send_saucer() for _ in range(6)] == [True] * 5 + [False]
    assert np.abs(city.saucers.get()["place"]).max(axis=1) == pytest.approx(302)
    city.advance(80)
    for _ in range(200):
        city.advance(4)
        places = np.vstack([city.saucers.get()["place"], (0, 0)])
        assert (np.linalg.norm(places[:, None] - places, axis=2) + 99 * np.eye(6)).min() > 50
    assert city.metrics()["zombies"] >= 10
    assert city.metrics()["fleeing"] > 100


def test_soldiers_fight_on_the_march_without_turning_aside(backend):
    cast = ["MARCHING"] * 30 + ["ZOMBIE"] * 2
    city = staged(backend, field(), [*lattice((-5, -5, 5, 5), 30), (40, 45), (-60, 60)], cast, zombie_speed=0.01)
    city.advance(160)
    assert roles(city) == ["MARCHING"] * 30 + ["DEAD", "ZOMBIE"]
    city.advance(1200)
    guards = np.array(roles(city)) == "GUARD"
    assert set(roles(city)[:30]) == {"GUARD", "PATROL"}
    assert np.linalg.norm(where(city)[guards] - (195, 195), axis=1).max() < 8
    assert roles(city)[31] == "DEAD"  # a patrol went to find it


def test_patrols_find_the_bridge_to_a_zombie_across_a_river(backend):
    river = {"role": "water", "boxes": [(-200, -30, 110, 30), (135, -30, 200, 30)]}
    banks = small_map((-200, -200, 200, 200), (0, -190), resolution=1, layers=[river])
    places = [(0, 150), *lattice((-20, -120, 20, -100), 40)]
    city = staged(backend, banks, places, ["ZOMBIE"] + ["PATROL"] * 40, zombie_speed=0.01)
    city.advance(700)
    assert roles(city)[0] == "DEAD"


def test_soldiers_bring_a_saucer_down(backend):
    city = staged(backend, field(100), lattice((-40, -40, 40, 40), 200), "PATROL", saucers=1)
    city.advance(300)
    assert city.metrics()["saucers"] == 0


def test_an_outbreak_spreads_unless_an_army_comes_in_time(backend):
    base = {"name": "Base", "at": (-140, -140), "role": "base"}
    town = small_map((-150, -150, 150, 150), (0, 0), radius=30, resolution=2, places=[base])
    alone, helped = (CitySimulation(CitySettings(citizens=3000, zombies=3, saucers=0), backend, town) for _ in range(2))
    helped.send_army()
    for city in (alone, helped):
        city.advance(2400)
    assert alone.metrics()["zombies"] > 2000
    assert helped.metrics()["zombies"] == 0
    assert helped.metrics()["citizens"] > 2500
    for census in helped.history.counts[1:]:
        assert census.citizens + census.zombies + census.soldiers + census.dead == 3003 + 120


def test_the_army_runs_out(backend):
    city = CitySimulation(CitySettings(map="open", citizens=400, soldiers=7), backend)
    assert [city.send_army() for _ in range(MOST_ARMIES + 1)] == [True] * MOST_ARMIES + [False]
    assert city.metrics()["soldiers"] == 7 * MOST_ARMIES


def test_no_army_is_sent_onto_a_full_map(backend):
    city = CitySimulation(CitySettings(map="open", citizens=100, soldiers=250), backend)
    assert [city.send_army(), city.send_army()] == [True, False]


def test_an_empty_city_runs(backend):
    city = CitySimulation(CitySettings(map="open", citizens=0), backend)
    city.advance(40)
    assert city.metrics()["citizens"] == 0


def test_a_crowd_that_cannot_fit_is_refused(cpu):
    with pytest.raises(UserError, match=r"1,601 cannot fit .* 1,600 would"):
        CitySimulation(CitySettings(citizens=1601), cpu, field(20))
