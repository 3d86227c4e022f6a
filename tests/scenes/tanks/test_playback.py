"""Seeking, the round's shots and the metrics, against the plain oracle."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diorama.cli.metrics import state_hash
from diorama.compute.cpu import CpuBackend
from diorama.errors import Abandoned, watching
from diorama.resources import ASSETS
from diorama.scenes.tanks.field import LARGEST, random_field, read_field
from diorama.scenes.tanks.simulation import Battle
from diorama.scenes.tanks.timeline import Timeline
from tests.scenes.tanks import oracle
from tests.scenes.tanks.oracle import field_of
from tests.support import metrics, session_of

DIRECT, BLOCKED, PAST_WRECK, MISSED, HELD = range(5)
crowds = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3)), min_size=1, max_size=14, unique=True)


@given(crowds, st.integers(1, 30), st.lists(st.floats(0, 1.1), min_size=1, max_size=8))
def test_seeking_gives_the_state_that_playing_would(backend, places, health, shares):
    field = field_of(places, health)
    battle, rounds = Battle(field, backend), list(oracle.play(field))
    for share in shares:
        battle.seek(int(share * len(rounds)))
        expected = rounds[min(int(share * len(rounds)), len(rounds) - 1)]
        assert battle.steps == expected.number
        assert [each.tolist() for each in battle.standings()] == [expected.scores.tolist(), expected.health.tolist()]
        assert battle.shots.get()["victim"].tolist() == expected.victims.tolist()
        assert battle.survivors(battle.steps) == (expected.health > 0).sum()
        assert sum(battle.outcomes[:MISSED]) == battle.struck.get().sum() == (expected.victims >= 0).sum()
        ranking = sorted(range(field.tanks), key=lambda tank: (-expected.scores[tank], -expected.health[tank]))
        assert battle.leaders(3) == ranking[:3]


def test_seeking_back_and_forth_in_a_large_game(backend):
    field = random_field(2500, 6, 70, 70, seed=4)
    battle, played = Battle(field, backend), Battle(field, backend)
    for _ in range(9):
        played.advance(1)
    for number in (battle.rounds, 12, 3, 40, 9):
        battle.seek(number)
    assert state_hash(battle) == state_hash(played)
    assert battle.shots.get().tolist() == played.shots.get().tolist()


def test_long_work_is_reported_and_giving_up_leaves_a_true_state(backend, monkeypatch):
    monkeypatch.setattr("diorama.scenes.tanks.engine._REPORT_SECONDS", -1)
    battle, shares = Battle(random_field(2100, 300, 10**6, 10**6, seed=1), backend), []
    battle._engine.jobs_per_launch = 1024
    with watching(lambda what, share: shares.append(share)):
        battle.seek(2)
    assert shares and all(0 <= share <= 1 for share in shares)

    def give_up(what, share):
        raise Abandoned

    with watching(give_up), pytest.raises(Abandoned):
        battle.seek(200)
    assert (battle.steps, battle.metrics()["hits"]) == (0, 0)
    battle.seek(200)
    assert battle.metrics()["hits"] == 200 * 2100


def test_seeking_in_a_game_of_billions_of_rounds(backend):
    battle = Battle(field_of([(0, 0), (5, 5)], LARGEST), backend)
    for number in (1_500_000_001, 1_499_999_000, 7):
        battle.seek(number)
        hits = (number + 1) // 2
        assert [each.tolist() for each in battle.standings()] == [[hits] * 2, [LARGEST - hits] * 2]


@pytest.mark.parametrize(
    ("number", "outcomes", "wrecks"),
    [
        (1, [DIRECT, DIRECT, BLOCKED], [-1, -1, -1]),
        (3, [HELD, HELD, HELD], [-1, -1, -1]),
        (5, [PAST_WRECK, HELD, PAST_WRECK], [1, -1, 1]),
    ],
)
def test_what_becomes_of_each_shot_in_the_sample(backend, number, outcomes, wrecks):
    battle = Battle(field_of([(1, 1), (2, 2), (3, 3)], 5), backend)
    battle.seek(number)
    shots = battle.shots.get()
    assert (shots["outcome"].tolist(), shots["wreck"].tolist()) == (outcomes, wrecks)


def test_a_miss_is_a_shot_at_a_wreck_with_nobody_behind_it(backend):
    battle = Battle(random_field(40, 10, 13, 8, seed=1), backend)
    battle.seek(12)
    missed = [(tank, shot) for tank, shot in enumerate(battle.shots.get()) if shot["outcome"] == MISSED]
    assert len(missed) == battle.outcomes[MISSED] == battle.survivors(11) - battle.struck.get().sum() > 0
    for tank, shot in missed:
        assert max(battle.last_rounds[[battle.aim_of(tank), shot["wreck"]]]) < 12


@given(st.lists(st.integers(1, 10**13), min_size=1, max_size=20), st.floats(0, 1))
def test_the_timeline_maps_rounds_to_places_and_back(destructions, share):
    timeline = Timeline(np.sort(destructions), max(destructions))
    assert (timeline.share_of(0), timeline.share_of(max(destructions))) == (0, pytest.approx(1))
    for number in (*destructions, int(share * max(destructions))):
        assert round(float(timeline.rounds_at(timeline.share_of(number)))) == number


def test_metrics_of_the_sample(backend):
    words = ["tanks", "--input", ASSETS / "tanks" / "three.txt", "--backend", backend.name]
    expected = {"tanks": 3, "rounds": 8, "steps": 8, "survivors": 1, "hits": 15, "leader": {"tank": 0, "score": 6}}
    assert metrics(*words).items() >= expected.items()
    assert metrics(*words, "--steps", "3").items() >= {"rounds": 3, "survivors": 3, "hits": 6}.items()


def test_hits_are_counted_past_32_bits(backend):
    figures = metrics("tanks", "--tanks", "50", "--health", "1e9", "--grid", "1e9x1e9", "--backend", backend.name)
    assert (figures["hits"], figures["survivors"]) == (50 * LARGEST, 0)  # no three stand in line, so no shot is wasted


@pytest.mark.parametrize(
    ("settings", "steps", "golden"),
    [
        ({"tanks": 40, "health": 10}, 9, "d1e183859e622ef5"),
        ({"tanks": 3000, "health": 40, "seed": 7}, 10**9, "787d7fdb66ddff91"),
    ],
)
def test_golden_states(backend, settings, steps, golden):
    for each in (backend, CpuBackend(threads=1)):
        with session_of(each, "tanks", f"wait:{steps}", **settings) as session:
            assert state_hash(session.scene.simulation) == golden


def test_a_course_case_plays_back_to_its_scores(backend, outside_data):
    case = outside_data("tanks/public04.in")
    battle = Battle(read_field(case), backend)
    while not battle.over:
        battle.advance(1)
    assert battle.standings()[0].tolist() == np.loadtxt(case.with_suffix(".out")).tolist()
