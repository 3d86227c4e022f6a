"""The bridge and everything drawn through it, judged by where the camera says things should appear."""

from pathlib import Path

import numpy as np
import pytest

from diorama.graphics.batches import Crowd, Pen, Prop, instances, strokes
from diorama.graphics.bridge import Bridge, SharedBuffer, SharedTexture
from diorama.graphics.camera import Camera
from diorama.graphics.canvas import Canvas
from diorama.graphics.capture import read_picture
from diorama.graphics.colour import packed
from diorama.graphics.light import Light
from diorama.graphics.mesh import Material
from diorama.graphics.model import Part
from diorama.graphics.solids import skin
from diorama.graphics.splats import Splats
from diorama.graphics.stage import Stage
from diorama.graphics.theme import Box

PROBES = Path(__file__).with_name("probes.cu")
CAMERA = Camera(np.zeros(3), distance=10, pitch=-0.9)
PLAIN = Light(towards_sun=(1, 1, 0), sun=(0.6,) * 3, sky=(0.1,) * 3, haze=(0, 0, 0), bloom=0, vignette=0)


def box(size, **material):
    return skin(Part(box=size).rings(0), Material(**material))


def developed(stage):
    """Finishes the frame, and gives the colour that is seen at a place in the world."""
    stage.finish()
    pixels = read_picture(stage.picture)[..., :3].astype(int)

    def colour_at(*place):
        x, y = (CAMERA.project(place)[:2] * stage.scale).astype(int)
        return pixels[y, x]

    return colour_at


def test_a_gpu_shares_its_buffers_with_gl(gl, cuda):
    if "NVIDIA" not in gl.info["GL_VENDOR"]:
        pytest.skip("GL does not draw on the NVIDIA card")
    assert Bridge(gl, cuda).copying == ""


@pytest.mark.parametrize("interop", [True, False])
def test_kernels_fill_several_buffers_and_textures_at_once(gl, backend, interop):
    bridge, count_up = Bridge(gl, backend, interop), backend.load(PROBES).kernel("count_up")
    buffer = SharedBuffer(bridge, 1000, np.float32)
    textures = [SharedTexture(bridge, shape, np.float32) for shape in [(3, 5, 2), (2, 3, 5, 1)]]
    for start in (1, 7):
        with bridge.writing(buffer, *textures):
            count_up(900, start, buffer.array)
            for shared in textures:
                count_up(30, -start, shared.array)
        assert np.frombuffer(buffer.buffer.read(), np.float32).tolist() == [*range(start, start + 900), *[0] * 100]
        for shared in textures:
            assert np.frombuffer(shared.texture.read(), np.float32).tolist() == list(range(-start, 30 - start))
    bridge.release(everything=True)


@pytest.mark.parametrize("quality", ["light", "full"])
def test_a_box_casts_its_shadow_away_from_the_sun(gl, cpu, quality):
    stage = Stage(gl, cpu, (320, 180), quality)
    floor, tower = Prop(stage, box((12, 0.01, 12), colour="#ffffff", roughness=1)), Prop(stage, box((1, 3, 1)))
    tower.place(instances(position=(1, 0, 0)))
    stage.begin(CAMERA, PLAIN)
    with stage.shadows((0, 0, 0), 8):
        tower.cast_shadows()
    floor.draw()
    tower.draw()
    colour_at = developed(stage)
    assert colour_at(-1.5, 0, 0) == pytest.approx(255 * 0.1 ** (1 / 2.2), abs=5)
    for lit in [(-3.2, 0, 0), (-1.5, 0, 1.2), (3, 0, 0)]:
        assert colour_at(*lit) == pytest.approx(255 * (0.1 + 0.6 * 0.5**0.5) ** (1 / 2.2), abs=5)


def test_a_kernel_culls_and_sorts_copies_into_bins(stage):
    points = [(-3, 0, 0), (2, 0, 0), (4, 0, 1), (4, 0, -2), (99, 0, 0), (0, 50, 50)]
    crowd = Crowd(stage, [box((1, 0.1, 1), tint=1)] * 2, capacity=[5, 3])
    with stage.bridge.writing(crowd):
        sort = stage.backend.load(PROBES).kernel("sort_into_bins")
        sort(len(points), stage.backend.upload(points, np.float32), stage.lens(CAMERA), crowd.record)
    stage.begin(CAMERA, PLAIN)
    crowd.draw()
    colour_at = developed(stage)
    assert crowd.counts == [1, 3]
    assert [colour_at(*point).argmax() for point in points[:4]] == [0, 1, 1, 1]
    assert colour_at(0, 0, 0).max() <= 1


def test_strokes_run_between_their_ends_even_from_behind_the_eye(stage):
    stage.begin(CAMERA, PLAIN)
    rows = strokes(2, start=[(-4, 0, 0), (2, 0, 40)], end=[(0, 0, 0), (2, 0, -1)], colour=packed("#c00000"), points=16)
    Pen(stage).draw(rows)
    colour_at = developed(stage)
    assert colour_at(-2, 0, 0) == pytest.approx([192, 0, 0], abs=3)
    assert colour_at(2, 0, 1) == pytest.approx([192, 0, 0], abs=3)
    assert max(colour_at(1, 0, 0).max(), colour_at(2, 0, -2).max(), colour_at(-2, 0, 1).max()) <= 1


def test_splats_keep_every_point_and_its_colour(stage):
    points = np.random.default_rng(0).uniform((1, 0, -1), (3, 0, 1), (50_000, 3))
    splats = Splats(stage)
    for _ in range(2):
        with stage.bridge.writing(splats):
            kernel = stage.backend.load(PROBES).kernel("splat_points")
            kernel(
                len(points), stage.backend.upload(points, np.float32), (0, 0.5, 0), stage.lens(CAMERA), splats.record
            )
    weights = np.frombuffer(splats.texture.read(), np.float16)[3::4].astype(float)
    assert weights.sum() / stage.scale**2 == pytest.approx(len(points), rel=1e-3)
    stage.begin(CAMERA, PLAIN)
    splats.draw(density=1e4)
    colour_at = developed(stage)
    assert colour_at(2, 0, 0) == pytest.approx([0, 188, 0], abs=2)
    assert colour_at(-2, 0, 0).max() <= 1


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440), (700, 900)])
def test_the_overlay_lands_on_its_points_at_any_size(gl, cpu, size):
    stage = Stage(gl, cpu, size, "light")
    stage.begin(CAMERA, PLAIN)
    stage.finish()
    canvas = Canvas(stage)
    canvas.rectangle(Box(100, 50, 200, 100), "#ff0000")
    width = canvas.text("HÉH", 600, 400, "#00ff00", size=60, align="right")
    canvas.dots([(800, 200), (np.nan, 0)], 30, "#0000ff")
    canvas.flush()
    pixels = read_picture(stage.picture)

    def extent(channel):
        rows, columns = np.nonzero(pixels[..., channel] > 128)
        return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / stage.scale

    assert extent(0) == pytest.approx([100, 50, 300, 150], abs=1)
    assert extent(1)[[0, 2, 3]] == pytest.approx([600 - width, 600, 420], abs=8)
    assert extent(2) == pytest.approx([770, 170, 830, 230], abs=2)
