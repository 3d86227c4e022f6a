"""The waves, against numpy's transform and the textbook's spectrum."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.integrate import quad

from diorama.scenes.ocean.sea.waves import ANGLES, WIDTHS
from diorama.scenes.ocean.sea.weather import SEA_STATES, WIND_HEADING, Weather
from tests.scenes.ocean.sea.seas import Sea

G = 9.81


def jonswap(frequency, wind, fetch):
    """Hasselmann's fetch-limited spectrum."""
    peak = 22 * (G**2 / (wind * fetch)) ** (1 / 3)
    width = 0.07 if frequency <= peak else 0.09
    bump = 3.3 ** math.exp(-((frequency - peak) ** 2) / (2 * width**2 * peak**2))
    level = 0.076 * (wind**2 / (fetch * G)) ** 0.22
    return level * G**2 / frequency**5 * math.exp(-1.25 * (peak / frequency) ** 4) * bump


def wave_vectors(cascade):
    """The x and z of the wave vector for each element of a cascade's 2D transform."""
    along, across = np.meshgrid(*[math.tau * np.fft.fftfreq(256, WIDTHS[cascade] / 256)] * 2)
    turned = (along + 1j * across) * np.exp(1j * ANGLES[cascade])
    return turned.real, turned.imag


def test_the_transform_matches_numpy(backend):
    module = backend.load("ocean/sea/waves.cu")
    size, transform = module.constants["FOURIER_SIZE"], module.kernel("transform_columns")
    values = np.random.default_rng(1).normal(size=(3, 2, size, size)).astype(np.float32)
    grids, halfway = backend.upload(values), backend.empty(values.shape, np.float32)
    turns = backend.upload(np.exp(1j * math.tau * np.arange(size) / size).view(float), np.float32)
    teams = len(values) * size // module.constants["FOURIER_LANES"]
    transform(teams, grids, halfway, turns)
    transform(teams, halfway, grids, turns)
    expected = np.fft.ifft2(values[:, 0].astype(float) + 1j * values[:, 1], norm="forward")
    result = grids.get()
    assert np.abs(result[:, 0] + 1j * result[:, 1] - expected).max() < 1e-6 * np.abs(expected).max()


@pytest.mark.parametrize("name", SEA_STATES)
@pytest.mark.parametrize("with_swell", [False, True])
def test_the_significant_wave_height_is_the_spectrums(backend, name, with_swell):
    state = replace(SEA_STATES[name], swell=SEA_STATES[name].swell * with_swell)
    variance = quad(jonswap, 0.1, 30, (state.wind, state.fetch), points=(0.5, 1, 2, 4), limit=200)[0]
    expected = math.hypot(4 * math.sqrt(variance), state.swell)
    variances = [Sea(backend, state, seed).at(0.0)[..., 1].var(axis=(1, 2)).sum() for seed in range(5)]
    assert 4 * math.sqrt(np.mean(variances)) == pytest.approx(expected, rel=0.07)


def test_waves_run_downwind_at_the_speed_of_deep_water(backend):
    sea, seconds = Sea(backend, replace(SEA_STATES["moderate"], swell=0)), 0.25
    before, after = (np.fft.fft2(sea.at(time)[0, ..., 1]) for time in (10.0, 10.0 + seconds))
    x, z = wave_vectors(0)
    strong = np.abs(before) > 0.3 * np.abs(before).max()
    frequencies = -np.angle(after[strong] / before[strong]) / seconds
    downwind = np.sign(x[strong] * math.cos(WIND_HEADING) + z[strong] * math.sin(WIND_HEADING))
    assert np.median(frequencies * downwind / np.sqrt(G * np.hypot(x, z)[strong])) == pytest.approx(1, abs=0.01)
    heading = np.angle(np.sum((x + 1j * z)[strong] * frequencies))
    assert heading == pytest.approx(WIND_HEADING, abs=0.15)


@pytest.mark.parametrize("cascade", range(3))
def test_water_gathers_at_the_crests_and_the_texture_holds_its_slopes(backend, cascade):
    sea = Sea(backend, SEA_STATES["slight"])
    shift_x, height, shift_z, _ = np.moveaxis(sea.at(3.0)[cascade], -1, 0)
    x, z = wave_vectors(cascade)

    def derivative(field, along):
        return np.fft.ifft2(1j * along * np.fft.fft2(field)).real

    spreading = derivative(shift_x, x) + derivative(shift_z, z)
    assert np.corrcoef(spreading.ravel(), height.ravel())[0, 1] < -0.7
    slopes = np.stack([derivative(height, x), derivative(height, z)], axis=-1)
    expected = slopes / np.maximum(1 + spreading, 0.4)[..., None]  # gathering makes them steeper
    np.testing.assert_allclose(sea.texels.get()[cascade, ..., :2], expected, atol=2e-3)


def test_more_wind_makes_more_whitecaps(backend):
    shares = [Sea(backend, state).at(0.0)[:2, ..., 3].mean() for state in SEA_STATES.values()]
    assert shares == sorted(shares)
    assert shares[0] < 1e-3
    assert 0.05 < shares[-1] < 0.5


def test_whitecaps_linger_and_then_fade(backend):
    sea = Sea(backend, SEA_STATES["rough"])
    white = sea.at(0.0)[0, ..., 3] > 0.9
    left = [np.median(sea.at(step / 2)[0, ..., 3][white]) for step in range(1, 25)]
    assert left[3] > 0.4  # two seconds on, when the crest has long passed
    assert left[-1] < 0.1


def test_foam_does_not_depend_on_how_a_moment_was_reached(backend):
    watched, jumped = Sea(backend, SEA_STATES["rough"]), Sea(backend, SEA_STATES["rough"])
    for step in range(100):
        watched.at(step / 10)
    smooth, sudden = watched.at(10.0), jumped.at(10.0)
    np.testing.assert_array_equal(smooth[..., :3], sudden[..., :3])
    assert np.corrcoef(smooth[0, ..., 3].ravel(), sudden[0, ..., 3].ravel())[0, 1] > 0.97


def test_waves_are_as_smooth_after_a_month_as_at_first(backend):
    sea = Sea(backend, SEA_STATES["moderate"])
    first, later = (np.std(sea.at(start)[..., 1] - sea.at(start + 1 / 60)[..., 1]) for start in (0.0, 2.6e6))
    assert later == pytest.approx(first, rel=0.05)


def test_both_back_ends_make_the_same_sea(cpu, cuda):
    np.testing.assert_allclose(*(Sea(each, SEA_STATES["storm"]).at(7.0) for each in (cpu, cuda)), atol=1e-5)


def test_the_keys_step_from_calm_to_storm_and_through_the_day():
    weather = Weather("calm", "dawn")
    heights = [(weather.crest_height, weather.next_sea())[0] for _ in SEA_STATES]
    assert heights == sorted(heights)
    assert weather.sea == "calm"
    assert weather.next_time(-1) == "Time of day: night"
