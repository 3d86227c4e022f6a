"""The engine against the plain oracle, closed forms and the course's answers."""

import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diorama.compute.cpu import CpuBackend
from diorama.scenes.tanks.engine import Engine, Game
from diorama.scenes.tanks.field import LARGEST, random_field, read_field
from tests.scenes.tanks import oracle
from tests.scenes.tanks.layouts import LAYOUTS
from tests.scenes.tanks.oracle import field_of


@pytest.fixture(scope="module", params=["chart", "tree"])
def engine(backend, request):
    """Small games are charted; with the limit at 0 they take the large games' path too."""
    engine = Engine(backend)
    if request.param == "tree":
        engine.chart_tanks = 0
    return engine


def check(engine, field):
    game, end = Game(engine, field), oracle.final(field)
    assert game.rounds == end.number
    assert game.final_scores().tolist() == end.scores.tolist()
    assert (game.last_round.get() > game.rounds).tolist() == (end.health > 0).tolist()


def points(x, y, most=30):
    return st.lists(st.tuples(x, y), min_size=1, max_size=most, unique=True)


@pytest.mark.parametrize(
    ("places", "health", "scores", "rounds"),
    [
        ([(1, 1), (2, 2), (3, 3)], 5, [6, 3, 6], 8),
        ([(7, 7)], 9, [0], 0),
        ([(0, 0), (0, 1)], 1, [1, 1], 1),  # they destroy each other in one round
        ([(0, 0), (LARGEST, LARGEST)], LARGEST, [LARGEST, LARGEST], 2 * LARGEST - 1),
    ],
)
def test_games_with_known_answers(engine, places, health, scores, rounds):
    game = Game(engine, field_of(places, health))
    assert (game.final_scores().tolist(), game.rounds) == (scores, rounds)


def test_with_no_three_in_line_everybody_falls_together(engine):
    game = Game(engine, field_of([(x, x * x) for x in range(300)], LARGEST))
    assert set(game.final_scores().tolist()) == {LARGEST}
    assert game.rounds == LARGEST + (LARGEST - 1) // 299


@given(points(st.integers(0, 5), st.integers(0, 5)), st.integers(1, 60))
def test_crowded_fields(engine, places, health):
    check(engine, field_of(places, health))


@given(points(st.integers(0, 400), st.integers(0, 2)), st.integers(1, 40), st.integers(0, 3), st.integers(1, 10**5))
def test_collinear_fields(engine, places, health, slope, stretch):
    check(engine, field_of([(x * stretch, (x * slope + y) * stretch) for x, y in places], health))


@given(points(st.integers(0, 3), st.integers(0, 2), most=12), st.integers(1, 20), st.sampled_from([1, 2**16, 2**27]))
def test_points_that_are_nearly_in_line_across_the_largest_grid(engine, places, health, step):
    """Cross products here are tiny beside their terms, or are multiples of 2³²."""
    diagonal = [(far * (LARGEST // 3 - 1) + nudge, far * (LARGEST // 3 - 2) + nudge) for far, nudge in places]
    check(engine, field_of(diagonal, health))
    check(engine, field_of([(LARGEST - x * step, LARGEST - y * step) for x, y in places], health))


def test_a_cross_product_of_one_is_not_a_hit(engine):
    places = [(0, 0), (LARGEST, LARGEST - 1), (LARGEST - 1, LARGEST - 2)]
    assert float(places[1][0]) * places[2][1] == float(places[1][1]) * places[2][0]
    assert engine.scores(field_of(places, 4)).tolist() == [4, 4, 4]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("health", [3, 700])
def test_layouts(engine, layout, health):
    check(engine, field_of(LAYOUTS[layout](70), health))


@pytest.mark.parametrize("seed", range(3))
def test_destructions_many_periods_apart(engine, seed):
    check(engine, random_field(17, 1500, 4, 4, seed))


def play_by_periods(field):
    """A second oracle, for health too large to play out: it repeats a period for as long as nobody can die."""
    health, scores, number = np.full(field.tanks, field.health), np.zeros(field.tanks, np.int64), 0
    while (alive := health > 0).sum() > 1:
        period = np.array([oracle.victims_in(field, number + ahead + 1, alive) for ahead in range(field.tanks)])
        damage = np.bincount(period[period >= 0], minlength=field.tanks)
        repeats = ((health[alive] - 1) // damage[alive]).min()
        health, scores = health - repeats * damage, scores + repeats * (period >= 0).sum(axis=0)
        number += repeats * field.tanks
        for victims in period:
            health, scores = health - np.bincount(victims[victims >= 0], minlength=field.tanks), scores + (victims >= 0)
            number += 1
            if (health[alive] <= 0).any():
                break
    return scores, number


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_largest_health(engine, layout):
    field = field_of(LAYOUTS[layout](40), LARGEST)
    game, (scores, rounds) = Game(engine, field), play_by_periods(field)
    assert (game.final_scores().tolist(), game.rounds) == (scores.tolist(), rounds)


def test_scores_are_kept_in_64_bits(engine):
    """The ends of a line outlast its middle, and score nearly twice their health. The game is added up three times."""
    field = field_of([(x, 0) for x in range(60)], LARGEST)
    game, scores = Game(engine, field), engine.backend.zeros(field.tanks, np.int64)
    for _ in range(3):
        game.tally(1, game.rounds, scores, None)
    assert scores.get().tolist() == (3 * play_by_periods(field)[0]).tolist()
    assert scores.get().max() > 2**32


def test_a_game_too_large_for_the_chart(backend):
    field = random_field(2100, 3, 60, 60, seed=2)
    game, health, number = Game(Engine(backend), field), np.full(field.tanks, field.health), 0
    assert game.final_scores().tolist() == game.final_scores().tolist()
    last_round = game.last_round.get()
    while (health > 0).sum() > 20:
        number += 1
        victims = oracle.victims_in(field, number, health > 0)
        health -= np.bincount(victims[victims >= 0], minlength=field.tanks)
        assert ((last_round > number) == (health > 0)).all()


def test_course_cases(engine, outside_data):
    cases = sorted(outside_data("tanks").glob("*.in"))
    assert cases
    for case in cases:
        expected = [int(word) for word in case.with_suffix(".out").read_text().split()]
        assert engine.scores(read_field(case)).tolist() == expected, case.name


def test_a_crowded_game_gives_the_same_bits_everywhere(engine):
    field = random_field(600, LARGEST, 29, 29, seed=1)
    scores = engine.scores(field)
    assert hashlib.sha256(scores).hexdigest()[:16] == "790448ca84ecd340"
    assert Engine(CpuBackend(threads=1)).scores(field).tolist() == scores.tolist()
