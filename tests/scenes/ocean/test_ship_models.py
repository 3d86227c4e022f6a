"""The ships' models, the users' own, and what is drawn of them."""

import json
import os
import re
import shutil
import sys
import textwrap
from contextlib import closing

import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from diorama.graphics.batches import INSTANCE, STROKE
from diorama.graphics.colour import packed
from diorama.graphics.stage import Stage
from diorama.graphics.theme import ACCENT
from diorama.scenes.ocean.map_window import MapWindow
from diorama.scenes.ocean.models import fitted, levels_of
from diorama.scenes.ocean.ship_types import SHIP_TYPES, Carrier, Frigate, Speedboat
from diorama.viewer.renderer import Renderer
from tests.support import ROOT, finish, press, refusal, session_of, start


@pytest.mark.parametrize("kind", SHIP_TYPES)
def test_a_model_has_its_types_size_and_ever_coarser_levels(kind):
    fine, middle, coarse = levels = levels_of(kind)
    assert fine.triangles > 2 * middle.triangles > 8 * coarse.triangles and coarse.triangles < 120
    assert fine.bounds[1, 1] == pytest.approx(kind.height, rel=0.05)
    for mesh in levels:
        assert mesh.bounds[:, 0] == pytest.approx([-kind.length / 2, kind.length / 2], rel=0.02)


@pytest.mark.parametrize("suffix", [".obj", ".glb"])
@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_a_users_model_is_fitted_bow_first_with_its_colour(tmp_path, suffix, yaw):
    wedge = np.array([(x, y, z) for x, z in ((3, 0), (-1, 0.5), (-1, -0.5)) for y in (0, 0.4)])
    shape = trimesh.convex.convex_hull(Rotation.from_euler("y", yaw, degrees=True).apply(wedge) + 50)
    shape.visual.vertex_colors = (255, 0, 0, 255)
    shape.export(path := tmp_path / f"é boat{suffix}")
    mesh = fitted(path, 100)
    x, _, z = mesh.corners["position"].T
    assert mesh.bounds == pytest.approx(np.array([[-50, -2, -12.5], [50, 8, 12.5]]), abs=0.01)
    assert np.abs(z[x > 0]).max() < 0.01
    assert (mesh.corners["colour"][:, :3] == (255, 0, 0)).all()


@pytest.mark.parametrize("name", ["watercraftPack_001.gltf", "watercraftPack_001.obj"])
def test_a_published_boat_keeps_its_engines_astern(outside_data, name):
    mesh = fitted(outside_data("models") / name, 12)
    x, _, z = mesh.corners["position"].T
    assert mesh.triangles == 756 and len(np.unique(mesh.corners["colour"], axis=0)) > 3
    assert np.abs(z[x < -5.5]).max() < np.abs(z[x > 5.5]).max()  # the engines are narrower than its blunt bow


def test_a_detailed_model_is_simplified_for_the_distance(tmp_path):
    trimesh.creation.icosphere(6).apply_scale((8, 1, 1)).export(path := tmp_path / "whale.glb")
    fine, middle, coarse = levels_of(Frigate, fitted(path, Frigate.length))
    assert fine.triangles > 3000 >= middle.triangles > 300 >= coarse.triangles > 20
    assert coarse.bounds == pytest.approx(fine.bounds, abs=0.06 * Frigate.length)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.glb", b"glTF\2\0\0\0\xff"), ("b.gltf", b"{"), ("c.obj", b""), ("d.obj", b"v 0 0 0\nf 1 2 3"), ("e.stl", b"x")],
)
def test_a_broken_model_gets_a_message_that_names_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert name in refusal("metrics", "ocean", "--model", f"frigate={tmp_path / name}")


def test_the_manuals_steps_add_a_type(tmp_path):
    page = (ROOT / "docs/adding-a-ship.md").read_text(encoding="utf-8")
    model, subclass = map(textwrap.dedent, re.findall(r"   ```(?:toml|python)\n(.*?)```", page, re.DOTALL))
    for folder in ("app", "assets", "cuda", "shaders"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "assets/ocean/tug.toml").write_text(model, encoding="utf-8")
    with (tmp_path / "app/diorama/scenes/ocean/ship_types.py").open("a", encoding="utf-8") as types:
        types.write(f"{subclass}\nSHIP_TYPES += (Tug,)\n")

    def run(command, *words):
        variables = {"PYTHONPATH": os.pathsep.join([str(tmp_path / "app"), *sys.path])}
        return finish(start(command, "ocean", "--keys", "shift+tab,c,up*9", *words, variables=variables))

    ship = json.loads(run("metrics", "--json").out)["selected"]
    assert (ship["type"], ship["speed"]) == ("Tug", 12)
    assert run("screenshot", "-o", tmp_path / "tug.png", "--size", "160x90").status == 0


@pytest.fixture
def shown(gl, backend):
    """Presses keys, draws a frame, and gives each drawn ship's type, level and `Instance`, and the strokes."""
    with (
        session_of(backend, "ocean", sea="rough") as session,
        closing(Stage(gl, backend, (160, 90), "light")) as stage,
    ):
        view = session.scene.create_view(stage)

        def rows(bins, index, dtype):
            buffer, first, count = bins.rows(index)
            return np.frombuffer(buffer.read(), dtype)[first : first + count]

        def show(keys):
            press(session, keys + ",wait:0")
            view.draw()
            crowd = view._ships.crowd
            ships = {
                SHIP_TYPES[k // 3]: (k % 3, row) for k in range(len(crowd.props)) for row in rows(crowd, k, INSTANCE)
            }
            return ships, rows(view._ships.marks, 0, STROKE)

        yield show


def test_far_ships_get_coarser_and_end_as_markers(shown):
    frames = [shown(f"camera:-345:0:-75:{distance}:-1.57:-1") for distance in (900, 4000, 12_000)]
    assert [ships[Carrier][0] for ships, _ in frames] == [0, 1, 2]
    ships, strokes = frames[-1]
    assert Speedboat not in ships
    assert np.linalg.norm(strokes["start"][:, ::2] - (52, 72), axis=1).min() < 1


def test_only_the_selected_ship_has_a_box_and_it_is_axis_aligned(shown):
    ships, strokes = shown("tab,right*8,wait:1200,camera:0:0:0:900:-1.57:-1")
    near = strokes[strokes["colour"] & 0xFFFFFF == packed(ACCENT, 0)]
    assert ((np.abs(near["end"] - near["start"]) > 1e-3).sum(axis=1) == 1).sum() == 36  # edges and corner brackets
    pose = ships[Carrier][1]
    hull = Rotation.from_quat(pose["rotation"]).apply(levels_of(Carrier)[0].corners["position"]) + pose["position"]
    corners = near["start"]
    assert (corners.min(axis=0) <= hull.min(axis=0))[::2].all() and (corners.max(axis=0) >= hull.max(axis=0)).all()
    assert np.ptp(corners, axis=0) == pytest.approx(np.ptp(hull, axis=0), abs=50)


def test_waves_throw_the_boat_about_and_hardly_stir_the_carrier(shown):
    frames = [shown("wait:47")[0] for _ in range(16)]

    def motion(kind):
        poses = np.array([frame[kind][1] for frame in frames])
        masts = Rotation.from_quat(poses["rotation"]).apply([0, 1, 0])
        return np.array([poses["position"][:, 1].std(), masts[:, 0].std(), masts[:, 2].std()])

    assert (motion(Speedboat) > (0.4, 0.03, 0.03)).all()
    assert (motion(Speedboat) > 4 * motion(Carrier)).all() and (motion(Carrier) > 0).all()


def test_every_panel_draws_at_a_tiny_size(gl, cpu):
    with (
        session_of(cpu, "ocean", ships=50) as session,
        closing(Renderer(Stage(gl, cpu, (16, 9), "light"), session, True)) as renderer,
    ):
        for keys in ("rightclick:600:600", "ctrl+a,v", "leftdown:1:1,move:9:9", "leftup:9:9"):
            press(session, keys + ",wait:20")
            assert renderer.still().std() > 0


def test_the_minimap_follows_the_selection_and_its_ship(gl, backend):
    with (
        session_of(backend, "ocean") as session,
        closing(Renderer(Stage(gl, backend, (1280, 720), "light"), session, True)) as renderer,
    ):
        for keys in ("wait:0", "tab", "wait:3000,tab,tab"):
            press(session, keys + ",wait:0")
            window = MapWindow.of(session.scene.camera, 5000)
            x, y = window.to_screen(session.scene.simulation.entities.selected.position[::2])
            assert renderer.still()[int(y), int(x), :3] == pytest.approx((255, 200, 87), abs=40)
