"""Particles against closed forms and a float64 reference."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from diorama.scenes.spray.cans import RING_RADIUS, Air
from tests.scenes.spray.runs import finished, flights_of, fly_in_float64, probes, simulation_of


@pytest.mark.parametrize(
    "air",
    [{}, {"drag": 3, "speed": 4, "cone": 70}, {"drag": 8, "wind": (1.5, -2), "gravity": 1.6, "height": 0.5}],
    ids=str,
)
def test_flights_agree_with_float64(backend, air):
    with simulation_of(backend, particles=1200, **air) as simulation:
        flights = flights_of(simulation)
    steps, places = fly_in_float64(flights["born"], simulation.plan.air)
    off_by = np.abs(flights["landed"]["step"] - flights["born"]["step"] - steps)
    assert off_by.max() <= 1 and off_by.mean() < 0.02
    assert np.abs(flights["place"] - places).max() < 5e-5  # a fifth of a pixel


def test_with_no_drag_the_path_is_a_parabola(backend):
    with simulation_of(backend, particles=6, pattern="still", drag=0, cone=0, height=0.45, speed=0.8) as simulation:
        flights = flights_of(simulation)
    carried = 0.8 * math.sqrt(2 * 0.45 / 9.8)
    assert flights["place"] == pytest.approx(
        flights["born"]["position"][:, ::2] * (1 - carried / RING_RADIUS), abs=5e-6
    )


def test_a_drop_through_thick_air_takes_the_time_of_the_closed_form(backend):
    simulation = finished(backend, particles=1, speed=0, drag=5, height=1)
    assert simulation.steps == pytest.approx(1000 * math.acosh(math.exp(5)) / math.sqrt(9.8 * 5), abs=1.5)


def test_particles_leave_level_nozzles_at_full_speed_and_fill_the_cone(backend):
    with simulation_of(backend, particles=30_000, pattern="still", cone=25, speed=2) as simulation:
        born = flights_of(simulation)["born"]
    inward = born["position"] * (-1, 0, -1) / RING_RADIUS
    angles = np.degrees(np.arccos(((born["velocity"] * inward).sum(axis=1) / 2).clip(max=1)))
    assert np.linalg.norm(born["velocity"], axis=1) == pytest.approx(2, rel=1e-5)
    assert 24.5 < angles.max() < 25.01
    assert abs(born["velocity"][:, 1].mean()) < 0.005
    assert (born["position"][:, 1] == np.float32(0.2)).all()


@given(
    gravity=st.floats(0.3, 100),
    drag=st.sampled_from([0, 0.05, 1, 10, 50]),
    speed=st.floats(0, 10),
    cone=st.floats(0, 80),
    height=st.floats(0.2, 1),
    wind=st.tuples(st.floats(-3, 3), st.floats(-3, 3)),
)
def test_no_particle_outlasts_the_longest_flight(cpu, **values):
    air = Air(values["gravity"], values["drag"], values["wind"])
    assume(air.longest_flight(values["height"], values["speed"], values["cone"]) < 20)
    with simulation_of(cpu, particles=60, rate=10, **values) as simulation:
        flights = flights_of(simulation)
    assert flights["landed"]["step"].max() <= simulation.plan.longest_flight()
    assert np.isfinite(flights["place"]).all()


@pytest.mark.parametrize("air", [{}, {"drag": 1, "wind": (0.8, -0.5), "height": 0.35}], ids=str)
def test_a_steered_can_hits_what_it_is_aimed_at(backend, air):
    with simulation_of(backend, particles=6, cone=0, **air) as simulation:
        simulation.steer(2, (0.09, -0.11))
        assert flights_of(simulation)["place"][0] == pytest.approx((0.09, -0.11), abs=3e-4)


def test_counts_and_the_random_stream_go_on_past_32_bits(backend):
    def velocities(before):
        with simulation_of(backend, particles=600, pattern="still") as simulation:
            simulation.counts.created = simulation.counts.hit = before
            born = flights_of(simulation)["born"]["velocity"]
            simulation.run(None, lambda share: None)
        assert simulation.counts.hit + simulation.counts.missed == simulation.counts.created == before + 600
        return set(map(bytes, born))

    assert len(velocities(0) | velocities(2**32 - 300) | velocities(2**33)) == 1800


def test_the_gpus_short_square_root_is_exact_for_every_float_it_may_meet(cuda):
    first, last = np.array([1e-30, 1e30], np.float32).view(np.uint32).tolist()
    wrong = cuda.zeros(1, np.uint32)
    probes(cuda).kernel("count_wrong_roots")(last - first, first, wrong)
    assert wrong.get()[0] == 0


def test_five_billion_particles_are_all_counted(cuda):
    counts = finished(cuda, particles=5e9).counts
    assert counts.created == counts.hit + counts.missed == 5 * 10**9
    assert counts.hit > 2**32
    assert counts.particle_steps / counts.created == pytest.approx(203, abs=1)
