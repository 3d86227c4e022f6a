"""Launches, shared structs and the shared headers, on every back end, against numpy."""

import hashlib
from pathlib import Path

import numpy as np
import psutil
import pytest

from diorama.errors import UserError

PROBES = Path(__file__).with_name("probes.cu")


@pytest.fixture
def probes(backend):
    return backend.load(PROBES)


def test_constants_and_enumerators_are_read_from_the_source(probes):
    assert [probes.constants[name] for name in ("SLOTS", "CALM", "CROSS", "WILD")] == [3, 0, 4, 5]
    assert probes.reals["HALF_WAY"] == 0.5


def test_a_padded_struct_goes_in_and_comes_back(backend, probes):
    odd = probes.structs["Odd"]
    out = backend.zeros(4, odd.dtype)
    value = odd(flag=7, wide=(1, 2, 3, 4), mood=5, big=2**40, bigger=-9, pairs=[(5, 6), (7, 8)])
    probes.kernel("echo")(4, 100, value, out)
    last = out.get()[3]
    assert (last["flag"], last["mood"], last["big"], last["bigger"]) == (7, 5, 2**40 + 103, -9)
    assert last["wide"].tolist() == [1, 2, 3, 4]
    assert last["pairs"].tolist() == [[5, 6], [7, 8], [0, 0]]


@pytest.mark.parametrize("count", [1, 255, 257, 100_003])
def test_every_index_runs_once_and_nothing_is_fused(backend, probes, count):
    source = np.random.default_rng(count).random(count + 1, np.float32)
    target = backend.zeros(count + 1, np.float32)
    probes.kernel("amplify")(count, probes.structs["Bundle"](source=backend.upload(source), target=target, gain=0.3))
    assert np.array_equal(target.get(), [*(source * np.float32(0.3) + source)[:count], 0])


def test_a_wrong_argument_names_the_kernel(backend, probes):
    with pytest.raises(TypeError, match=r"tally.*int64"):
        probes.kernel("tally")(1, backend.zeros(1, np.int32), backend.zeros(3, np.int64))
    with pytest.raises(TypeError, match="gain"):
        probes.structs["Bundle"](source=None, target=None)


def test_functions_match_float64_and_give_the_same_bits_everywhere(backend, probes):
    x, y = (np.random.default_rng(0).integers(-80 * 2**16, 80 * 2**16, (2, 50_000)) / 2**16).astype(np.float32)
    out = backend.empty((len(x), 5), np.float32)
    probes.kernel("functions")(len(x), backend.upload(x), backend.upload(y), out)
    sine, cosine, angle, power, logarithm = out.get().T
    x, y = x.astype(float), y.astype(float)
    assert np.abs(sine - np.sin(x)).max() < 2e-7
    assert np.abs(cosine - np.cos(x)).max() < 2e-7
    assert np.abs(angle - np.arctan2(y, x)).max() < 4e-7
    assert np.abs(power / np.exp(x) - 1).max() < 2e-7
    assert np.abs(logarithm - np.log(np.abs(y))).max() < 1e-6
    assert hashlib.sha256(out.get()).hexdigest()[:16] == "a7eee170cbff42d6"


def test_halves_are_within_half_a_step_of_the_value(backend, probes):
    x = (np.random.default_rng(0).normal(size=10_000) * np.logspace(-8, 4, 10_000)).astype(np.float32)
    narrow = backend.empty(len(x), np.float16)
    probes.kernel("halve")(len(x), backend.upload(x), narrow)
    assert np.all(np.abs(narrow.get() - x) <= np.abs(np.spacing(narrow.get()).astype(float)) * 1.001)
    assert np.mean(narrow.get() == x.astype(np.float16)) > 0.999


def test_random_numbers_are_uniform_and_unrelated_across_seed_step_and_high_ids(backend, probes):
    streams = []
    for seed, first, step in [(1, 0, 0), (2, 0, 0), (1, 0, 1), (1, 2**32, 0)]:
        out = backend.empty(100_000, np.float32)
        probes.kernel("draw")(len(out), seed, first, step, out)
        streams.append(out.get())
        assert np.abs(np.sort(streams[-1]) - np.linspace(0, 1, len(out))).max() < 0.007
    assert np.abs(np.corrcoef(streams) - np.eye(4)).max() < 0.015


def test_a_model_rolls_and_then_faces_its_heading(backend, probes):
    points = backend.upload(np.eye(3), np.float32)
    probes.kernel("turn")(3, np.pi / 2, np.pi / 2, points)
    assert np.allclose(points.get(), [[0, 0, 1], [-1, 0, 0], [0, -1, 0]], atol=1e-6)


def test_atomics_lose_nothing(backend, probes):
    values = np.random.default_rng(0).integers(-(2**40), 2**40, 200_000)
    totals = backend.zeros(3, np.int64)
    probes.kernel("tally")(len(values), backend.upload(values), totals)
    assert totals.get().tolist() == [values.sum(), values.min(), values.max()]


def test_a_team_shares_a_row(backend, probes):
    values = np.random.default_rng(0).integers(0, 1000, (37, 1001), np.int32)
    sums = backend.empty(37, np.int32)
    probes.kernel("row_sums")(37, backend.upload(values), 1001, sums)
    assert np.array_equal(sums.get(), values.sum(axis=1))


def test_slices_share_memory(backend):
    array = backend.upload(np.arange(12).reshape(6, 2), np.int32)
    array[1:3].set([-1, -2])
    array[4:5].copy_from(array[0:1])
    array[5:].clear(0xFF)
    assert array.get().tolist() == [[0, 1], [-1, -2], [-1, -2], [6, 7], [0, 1], [-1, -1]]
    assert array[3:3].get().shape == (0, 2)


def test_timings_name_the_kernel(backend, probes):
    backend.timings.enabled = True
    probes.kernel("draw")(1000, 1, 0, 0, backend.empty(1000, np.float32))
    backend.timings.enabled = False
    timings = backend.timings.collect()
    assert list(timings) == ["draw"]
    assert timings["draw"] > 0


def test_too_much_is_refused_with_the_figure_that_fits(backend):
    with pytest.raises(UserError, match=r"1,000,000,000 whales do not fit .*; [\d,]+ would"):
        backend.check_fits(10**9, 10**6, "whales")


def test_a_containers_limit_counts_as_the_memory(cpu, tmp_path, monkeypatch):
    files = [tmp_path / name for name in ("absent", "unlimited", "limited")]
    files[1].write_text("max\n")
    files[2].write_text(f"{psutil.Process().memory_info().rss + 100_000_000}\n")
    monkeypatch.setattr("diorama.compute.cpu.CONTAINER_LIMITS", files)
    assert cpu.free_bytes() == pytest.approx(100_000_000, rel=0.1)
