"""Every schedule paints the sheet that one thread would, hit by hit."""

from contextlib import closing

import numpy as np
import pytest

from diorama.cli.metrics import state_hash
from diorama.compute.cpu import CpuBackend
from diorama.scenes.spray.bulk import Bulk
from tests.scenes.spray.runs import blend_serially, colours, finished, flights_of, simulation_of
from tests.support import press, session_of

# All six colours land on the same few pixels, and the higher cans' paint lands later than it was sprayed.
CROWDED = {
    "particles": 30_001,
    "rate": 25,
    "pattern": "still",
    "cone": 3,
    "drag": 0,
    "can": [
        {"height": height, "speed": 0.21 / (2 * height / 9.8) ** 0.5} for height in (0.2, 0.3, 0.2, 0.25, 0.2, 0.21)
    ],
}
GOLDEN = [
    ({"particles": 300_000}, "acd07741f0898c52"),
    (
        {"particles": 200_000, "pattern": "still", "cans": 16, "wind": (0.5, 0.2), "drag": 2, "seed": 7},
        "9ca8753921e2db33",
    ),
    ({"particles": 100_000, "pattern": "flower", "cans": 3, "rate": 900, "sheet": 1501}, "c61b9a7f3cc51414"),
]


@pytest.mark.parametrize("bulk", [False, True], ids=["own schedule", "the GPU's schedule"])
@pytest.mark.parametrize("batch", [None, 997])
def test_hits_blend_by_landing_step_and_then_by_can(backend, batch, bulk):
    with simulation_of(backend, batch=batch, **CROWDED) as simulation:
        if bulk:
            simulation.bench.engine = Bulk(backend, batch and 20 * batch)
        flights = flights_of(simulation)
        simulation.run(None, lambda share: None)
    sheet, plan, counts = colours(simulation), simulation.plan, simulation.counts
    assert np.array_equal(sheet, blend_serially(flights, plan, lambda step, can: (step, can)))
    assert not np.array_equal(sheet, blend_serially(flights, plan, lambda step, can: (step, -can)))
    assert (counts.created, counts.hit, counts.airborne) == (30_001, (flights["pixel"] >= 0).sum(), 0)
    assert counts.particle_steps == (flights["landed"]["step"] - flights["born"]["step"]).sum()
    assert simulation.steps == flights["landed"]["step"].max()


def test_each_hit_moves_a_pixel_a_tenth_of_the_way_until_it_is_the_paint(backend):
    def painted(hits):
        sheet = colours(finished(backend, particles=3 * hits, rate=1, cans=3, pattern="still", cone=0, can=cans))
        (pixel,) = sheet[(sheet != 65535).any(axis=1)]
        return pixel / 257

    cans, paint = [{"colour": "#20c080"}, {"speed": 0}, {"speed": 0}], np.array([0x20, 0xC0, 0x80])
    for hits in (1, 2, 17):
        assert painted(hits) == pytest.approx(paint + (255 - paint) * 0.9**hits, abs=0.04)
    assert painted(150).tolist() == paint.tolist()


@pytest.mark.parametrize(("settings", "golden"), GOLDEN, ids=["default", "windy", "odd sizes"])
def test_golden_hashes(backend, settings, golden):
    assert state_hash(finished(backend, **settings)) == golden


@pytest.mark.parametrize(("threads", "batch"), [(1, None), (2, 5000), (16, 3001), (40, 700)])
def test_threads_and_batches_change_nothing(threads, batch):
    settings, golden = GOLDEN[1]
    with closing(CpuBackend(threads)) as backend:
        assert state_hash(finished(backend, batch=batch, **settings)) == golden


@pytest.mark.parametrize("settings", [{}, {"pattern": "picture"}, {"text": "Hi"}], ids=str)
def test_frames_of_any_length_give_the_state_of_one_call(backend, cpu, settings):
    settings = {"particles": 50_000, "rate": 20} | settings
    with simulation_of(backend, **settings) as frames, simulation_of(cpu, **settings) as whole:
        for steps in ([1, 16, 17, 0, 200, 3], [33] * 20):
            for count in steps:
                frames.advance(count)
                counts = frames.counts
                assert counts.created == counts.hit + counts.missed + counts.airborne
            whole.advance(sum(steps))
            assert (state_hash(frames), frames.steps) == (state_hash(whole), whole.steps)
        assert frames.finished


def test_keys_and_the_mouse_give_the_same_state_on_any_back_end(backend):
    script = (
        "wait:150,tab,left*5,up,pageup,shift+right,c,x*4,l*9,wait:99,camera:0:0:0:1:0:-1,drag:600:400:700:350,wait:130"
    )
    with session_of(backend, "spray", script, particles=60_000, rate=20) as session:
        assert session.scene.simulation.counts.airborne > 0
        assert state_hash(session.scene.simulation) == "465b28688d5007c0"


def test_a_run_moves_to_another_back_end_in_mid_air(backend, cpu):
    settings, golden = GOLDEN[0]
    with simulation_of(backend, **settings) as simulation:
        simulation.advance(3000)
        simulation.move_to(cpu)
        simulation.run(None, lambda share: None)
        assert state_hash(simulation) == golden


def test_the_key_switches_between_gpu_and_cpu(cuda):
    settings, golden = GOLDEN[0]
    with session_of(cuda, "spray", "wait:900,g,wait:900", **settings) as session:
        assert session.scene.simulation.backend.name == "cpu"
        press(session, "g,wait:99999")
        assert (session.scene.simulation.backend, state_hash(session.scene.simulation)) == (cuda, golden)


def test_a_session_on_the_cpu_can_move_to_the_gpu(cuda, cpu):
    settings, golden = GOLDEN[0]
    with session_of(cpu, "spray", "g,wait:50,backspace,wait:900,g,wait:99999", **settings) as session:
        assert (session.scene.simulation.backend.name, state_hash(session.scene.simulation)) == ("cuda", golden)
