"""The sea's mesh covers the view without holes or cracks, and is the water that ships float on."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from diorama.graphics.camera import Camera
from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.sea.patches import Patches
from diorama.scenes.ocean.sea.weather import Weather
from tests.scenes.ocean.sea.seas import Sea, probe

REACH, CELLS, LEVEL = 45e3, 12, 7.0
CAMERAS = [
    Camera((0, LEVEL + 14, 0), 190, 3.8, -0.1),
    Camera((300, LEVEL + 1, -77), 12, 1.0, -0.2),
    Camera((-4000, LEVEL, 4000), 900, 5.5, -1.57),
    Camera((70_000, LEVEL, -90_000), 15_000, 0.3, -0.9),
]


def mesh_under(stage, camera, weather):
    """The sea, its patches, how many of those are fine, and their vertices' positions."""
    sea, patches = Sea(stage.backend, weather.state, level=LEVEL, eye=camera.eye), Patches(stage.backend, CELLS)
    sea.at(5.0)
    vertices = stage.backend.zeros(patches.capacity, patches.vertex.dtype)
    patches.shape(stage.lens(camera), sea.waves.water, weather, 5.0, REACH, vertices)
    fine, count = patches.counts.get()
    assert count < patches.most
    return sea, patches.list.get()[:count], fine, vertices.get()["position"].reshape(-1, CELLS + 1, CELLS + 1, 3)


@pytest.mark.parametrize("camera", CAMERAS)
def test_each_place_in_view_is_in_exactly_one_patch(stage, camera):
    _, patches, _, _ = mesh_under(stage, camera, Weather("storm"))
    pixels = np.random.default_rng(1).uniform((0, 0), camera.size, (1500, 2))
    places = [place for pixel in pixels if (place := camera.ground_point(pixel, LEVEL)) is not None]
    places = np.array([place for place in places if np.linalg.norm(place - camera.eye) < REACH])
    columns, rows = (np.floor(places[:, axis, None] / patches["width"]) for axis in (0, 2))
    assert len(places) > 700
    assert (((columns == patches["column"]) & (rows == patches["row"])).sum(axis=1) == 1).all()


@pytest.mark.parametrize("camera", CAMERAS[:3])
def test_patches_of_different_sizes_meet_at_the_same_vertices(stage, camera):
    _, patches, fine, positions = mesh_under(stage, camera, Weather("storm"))
    found = {patch: number for number, patch in enumerate(patches[:fine].tolist())}
    seams = 0
    for (column, row, width), number in found.items():
        grid = positions[number]
        for right, down, edge in ((-1, 0, grid[:, 0]), (1, 0, grid[:, -1]), (0, -1, grid[0]), (0, 1, grid[-1])):
            if (larger := found.get(((column + right) // 2, (row + down) // 2, 2 * width))) is not None:
                seams += 1
                assert KDTree(positions[larger].reshape(-1, 3)).query(edge)[0].max() < 5e-3
    assert seams > 0 or camera.pitch < -1


def test_ships_are_given_the_height_of_the_water_that_is_drawn(stage):
    sea, _, fine, positions = mesh_under(stage, CAMERAS[0], Weather("rough"))
    points = positions[:fine].reshape(-1, 3)
    points = points[np.linalg.norm(points - CAMERAS[0].eye, axis=1) < 500]
    errors = probe(stage.backend, "water_heights", sea.waves.water, points[:, ::2]) - points[:, 1]
    assert points[:, 1].std() > 0.5
    assert np.percentile(np.abs(errors), 99) < 0.1


def test_land_is_drawn_just_where_ships_cannot_go(backend):
    chart = Chart(backend, island_share=1)
    places = np.random.default_rng(2).uniform(-5000, 5000, (40_000, 2))
    heights, shore = probe(backend, "land_heights", chart.record, places), chart.shore_distance(places)
    np.testing.assert_array_equal(heights > 0, shore < 0)
    assert heights.max() > 100
    assert np.median(heights[(shore < 0) & (shore > -15)]) < 1.5  # beaches
    assert (heights < 15 - shore)[shore < 0].all()  # the camera keeps above this slope
