"""The keys, the mouse and the picture."""

import math

import numpy as np
import pytest

from diorama.graphics.stage import Stage
from diorama.resources import ASSETS
from diorama.scenes.tanks.board import Board
from diorama.scenes.tanks.field import LARGEST, Field, random_field
from diorama.scenes.tanks.timeline import timeline_track
from diorama.viewer.renderer import Renderer
from tests.scenes.tanks.layouts import LAYOUTS
from tests.support import draw, press, session_of

SAMPLE = ASSETS / "tanks" / "three.txt"  # tank 1 falls in round 4, and the others in round 8


@pytest.mark.parametrize(
    ("keys", "number", "paused"),
    [
        ("right*3,left", 2, True),
        ("left", 0, True),
        ("wait:5,comma,.,.", 6, True),
        ("]", 4, True),
        ("]*3", 8, True),
        ("end,[,[", 4, True),
        ("end,right,wait:9", 8, True),
        ("end,home", 0, False),
    ],
)
def test_keys_move_through_the_game(cpu, keys, number, paused):
    with session_of(cpu, "tanks", keys, input=SAMPLE) as session:
        assert (session.scene.simulation.steps, session.clock.paused) == (number, paused)


@pytest.mark.parametrize(
    ("keys", "tank"),
    [("tab", 0), ("tab*2", 1), ("tab*4", 0), ("shift+tab", 2), ("wait:5,tab*2", 2), ("c", 0), ("tab,o", None)],
)
def test_tab_follows_the_living_in_turn(cpu, keys, tank):
    with session_of(cpu, "tanks", keys, input=SAMPLE) as session:
        assert session.scene.followed == tank


def test_a_click_follows_a_tank_and_bare_ground_lets_go(cpu):
    with session_of(cpu, "tanks") as session:
        scene = session.scene
        for tank, (x, y, _) in enumerate(scene.camera.project(scene.board.spots + np.array([0, 0.1, 0]))):
            press(session, f"click:{x}:{y}")
            assert scene.followed == tank
        press(session, "click:640:20")
        assert scene.followed is None


def test_a_click_on_the_leaderboard_follows_that_tank(cpu):
    with session_of(cpu, "tanks", "wait:20,click:1150:136") as session:
        assert session.scene.followed == session.scene.simulation.leaders(3)[2]


def test_dragging_the_timeline_seeks_and_leaves_the_camera(cpu):
    with session_of(cpu, "tanks") as session:
        scene, track = session.scene, timeline_track(session.scene.camera.size)
        eye = scene.camera.eye
        press(session, f"drag:{track.x}:{track.y}:{track.x + track.width * scene.timeline.share_of(12)}:300")
        assert (scene.simulation.steps, session.clock.paused) == (12, True)
        press(session, f"drag:{track.x}:{track.y}:5000:0")
        assert scene.simulation.over
        assert (scene.camera.eye == eye).all()


def test_a_round_is_acted_out_and_a_pause_holds_it(cpu):
    with session_of(cpu, "tanks", "right") as session:
        seen = []
        for _ in range(40):
            session.tick(0.05)
            seen.append(session.scene.progress)
        assert seen == sorted(seen)
        assert seen[0] < 0.1 < seen[-2] == seen[-1] < 1
        assert session.scene.simulation.steps == 1


def test_a_glide_arrives_unless_the_camera_is_moved(cpu):
    with session_of(cpu, "tanks", "tab*2,c") as session:
        scene = session.scene
        for _ in range(100):
            session.tick(0.05)
        assert scene.camera.target[[0, 2]] == pytest.approx(scene.board.spots[1, [0, 2]])
        press(session, "o,w,wait:0")
        assert scene.camera.distance < 5


@pytest.mark.parametrize("size", [(1280, 720), (1280, 1900), (3000, 720)])
@pytest.mark.parametrize(("tanks", "grid"), [(1, "0x0"), (3, "1e9x1e9"), (25, "4x4"), (500, "2x1e9"), (900, "1e9x0")])
def test_the_first_view_shows_every_tank(cpu, size, tanks, grid):
    with session_of(cpu, "tanks", tanks=tanks, grid=grid) as session:
        session.resize(size)
        session.scene.animate(math.inf)
        seen = session.scene.camera.project(session.scene.board.spots)[:, :2]
        assert ((seen > 0) & (seen < size)).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_tanks_never_overlap(layout):
    board = Board(Field(LARGEST, LARGEST, 1, LAYOUTS[layout](200)))
    apart = np.linalg.norm(board.spots[:, None] - board.spots, axis=2) + np.eye(200) * 9
    assert (apart >= (board.sizes[:, None] + board.sizes) / 2 * (1 - 1e-6)).all()


def test_a_thin_field_is_drawn_wider():
    assert 3 < np.divide(*Board(random_field(300, 1, 10**6, 2, seed=1)).half_size) < 7


def colour_between(gl, backend, keys, share):
    """The brightest pixel near a point on the sample's line of fire, from tank 0 to tank 2."""
    with session_of(backend, "tanks", input=SAMPLE) as session:
        renderer = Renderer(Stage(gl, backend, (640, 360), "light"), session, hud=False)
        press(session, keys)
        first, _, last = session.scene.board.spots
        x, y, _ = (session.scene.camera.project(first + (last - first) * share + (0, 0.22, 0)) / 2).astype(int)
        patch = renderer.still()[y - 2 : y + 3, x - 2 : x + 3, :3].reshape(-1, 3).astype(int)
        renderer.close()
    return patch[patch.sum(axis=1).argmax()]


def test_shots_are_coloured_by_what_becomes_of_them(gl, backend):
    before, direct, null, past_wreck = (colour_between(gl, backend, f"wait:{n}", 0.27) for n in (0, 1, 3, 5))
    assert max(before.max(), null.max()) < 170
    assert direct[0] > 200 and direct[0] > direct[2] + 20
    assert past_wreck[2] > 200 and past_wreck[2] > past_wreck[0] + 20


def test_a_round_looks_the_same_however_it_was_reached(gl, backend):
    played, sought = (
        draw(gl, backend, "tanks", keys, size=(320, 180)) for keys in ("wait:9", "end,[*3,home,wait:12,left*3,space")
    )
    assert np.abs(played.astype(int) - sought).mean() < 0.05


@pytest.mark.parametrize(
    ("keys", "settings"),
    [
        ("tab,c", {"tanks": 1}),
        ("tab,end", {"tanks": 2, "health": "1e9", "grid": "1e9x1e9"}),
        ("wait:4,l", {"tanks": 5000, "health": 4}),
    ],
)
def test_extreme_battles_are_drawn(gl, backend, keys, settings):
    assert draw(gl, backend, "tanks", keys, size=(320, 180), **settings).std() > 10
