"""What the finished pictures show."""

from contextlib import closing, contextmanager

import numpy as np
import pytest

from diorama.graphics.stage import Stage
from diorama.scenes.ocean.sea.weather import SEA_STATES, TIMES_OF_DAY
from diorama.viewer.renderer import Renderer
from tests.support import press, session_of

SIZE = (320, 180)


@contextmanager
def viewing(gl, backend, quality="light", **settings):
    """The scene, and a function from keys to the next picture."""
    with (
        session_of(backend, "ocean", **settings) as session,
        closing(Renderer(Stage(gl, backend, SIZE, quality), session, hud=False)) as renderer,
    ):
        yield session.scene, lambda keys="wait:0": (press(session, keys), renderer.still()[..., :3].astype(float))[1]


def colour_at(scene, picture, place):
    x, y, _ = scene.camera.project(place) * SIZE[0] / scene.camera.size[0]
    return picture[round(y) - 1 : round(y) + 2, round(x) - 1 : round(x) + 2].mean(axis=(0, 1))


def test_each_time_of_day_has_its_own_light(gl, backend):
    skies = {}
    with viewing(gl, backend, islands=0) as (scene, picture):
        for scene.weather.time in TIMES_OF_DAY:
            skies[scene.weather.time] = picture()[25:50].mean(axis=(0, 1))
    assert skies["noon"][2] > skies["noon"][0] + 15
    assert skies["sunset"][0] > skies["sunset"][2] + 15
    assert 10 < skies["night"].mean() < 0.5 * skies["noon"].mean()


def test_the_sea_grows_rougher_from_calm_to_storm(gl, backend):
    with viewing(gl, backend, islands=0) as (scene, picture):
        picture("camera:0:0:3000:200:1.6:-0.5")
        white = [np.mean(picture()[90:, :, 0] > 85) for scene.weather.sea in SEA_STATES]
    assert white[0] < 0.005 < white[2] < white[3]


@pytest.mark.parametrize("quality", ["light", "full"])
def test_no_view_has_holes_or_burnt_out_patches(gl, backend, quality):
    views = [
        "0:0:3000:12:5:-0.05",
        "0:0:3000:60:5:-1.57",
        "0:0:0:16000:5:-0.02",
        "0:0:0:16000:5:-1",
        "9e4:0:9e4:300:5:-0.3",
    ]
    with viewing(gl, backend, quality, time="noon", sea="rough", islands=0) as (_, picture):
        for view in views:
            pixels = picture(f"camera:{view},wait:1")
            assert pixels.max(axis=2).min() > 25, view
            assert np.mean(pixels.min(axis=2) > 250) < 0.002, view


def test_far_water_does_not_shimmer(gl, backend):
    with viewing(gl, backend, islands=0) as (_, picture):
        first, second = picture("camera:0:30:3000:100:5:0"), picture("wait:1")
    assert np.abs(first - second)[90:98].mean() < 1.0  # from the horizon to 800 m


def test_a_ship_casts_a_shadow_on_the_water(gl, backend):
    with viewing(gl, backend, sea="calm", islands=0) as (scene, picture):
        carrier = scene.simulation.entities[1]
        x, _, z = carrier.position
        pixels = picture(f"camera:{x}:0:{z}:420:0:-1.57")
        shaded, sunny = (colour_at(scene, pixels, (x + 60, 0, z + side)) for side in (-58, 58))
    assert shaded.sum() < 0.9 * sunny.sum()


def test_calm_water_mirrors_an_island(gl, backend):
    with viewing(gl, backend, sea="calm", time="noon") as (scene, picture):
        places = np.mgrid[-4000:4000:50, -4000:4000:50].reshape(2, -1).T
        x, z = places[scene.simulation.chart.shore_distance(places).argmin()]
        pixels = picture(f"camera:{x}:15:{z}:1900:5:0")
    under, beside = pixels[95:99, 155:165].mean(axis=(0, 1)), pixels[95:99, :10].mean(axis=(0, 1))
    assert under[2] < 0.8 * beside[2]


@pytest.mark.parametrize("distance", [15_000, 40_000])
def test_from_high_up_open_water_shows_no_sand(gl, backend, distance):
    with viewing(gl, backend, ships=2000, sea="calm") as (scene, picture):
        pixels = picture(f"camera:0:0:0:{distance}:0:-1.57")
        cells = np.mgrid[4 : SIZE[0] : 4, 4 : SIZE[1] : 4].reshape(2, -1).T
        places = [scene.camera.ground_point(cell * scene.camera.size[0] / SIZE[0])[::2] for cell in cells]
        columns, rows = cells[scene.simulation.chart.shore_distance(places) >= 400].T
    green, blue = pixels[rows, columns, 1:].T
    assert np.mean(green > 0.9 * blue) < 0.02  # a few are ships' markers
