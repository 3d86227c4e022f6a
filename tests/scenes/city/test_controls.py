"""The city's keys and mouse, through the window's own key table and with no picture."""

import math

import numpy as np
import pytest

from tests.support import press, session_of

SMALL = {"map": "open", "citizens": 2500, "saucers": 0, "look": "day"}


@pytest.fixture
def session(backend):
    with session_of(backend, "city", **SMALL) as session:
        yield session


def on_screen(scene, person):
    x, z = scene.simulation.by_id()[0][person]
    return "{:.3f}:{:.3f}".format(*scene.camera.project([x, 1.0, z]))


def test_a_sends_one_saucer_a_press_up_to_five_and_leaves_the_camera_alone(session):
    scene, before = session.scene, session.scene.camera.target.copy()
    for expected in (1, 2, 3, 4, 5, 5):
        press(session, "a")
        assert scene.simulation.metrics()["saucers"] == expected
    assert "five" in scene.notice
    assert (scene.camera.target == before).all()


def test_g_sends_soldiers_until_none_are_left(session):
    simulation = session.scene.simulation
    press(session, "g")
    assert simulation.metrics()["soldiers"] == simulation.army_size
    press(session, "b,wait:0")
    places, persons = simulation.by_id()
    soldiers = places[persons["role"] == simulation.constants["MARCHING"]]
    assert np.median(np.linalg.norm(soldiers - session.scene.camera.target[::2], axis=1)) < 20
    press(session, "g*20")
    assert "No soldiers" in session.scene.notice
    press(session, "wait:300")
    assert session.scene.notice == ""


def test_m_cycles_four_looks_and_the_flat_ones_look_straight_down_with_north_up(session):
    scene, seen = session.scene, []
    start = scene.camera.eye
    for _ in range(4):
        press(session, "m,wait:0")
        seen.append(scene.controls.look.name)
        if scene.controls.look.flat:
            assert scene.camera.forward == pytest.approx([0, -1, 0], abs=0.01)
            assert scene.camera.up == pytest.approx([0, 0, -1], abs=0.01)
    assert seen == ["night", "heat", "map", "day"]
    assert scene.camera.eye == pytest.approx(start)


def test_a_left_drag_keeps_the_ground_under_the_pointer(session):
    camera = session.scene.camera
    grabbed = camera.ground_point((600, 400))
    press(session, "drag:600:400:700:450")
    assert camera.ground_point((700, 450)) == pytest.approx(grabbed, abs=1e-6)


@pytest.mark.parametrize(
    ("keys", "nearer"),
    [
        ("move:700:300,wheel:3", True),
        ("move:700:300,wheel:-1", False),
        ("rightdrag:700:300:700:200", True),
        ("rightdrag:700:300:700:330", False),
    ],
)
def test_the_wheel_and_a_right_drag_zoom_about_the_pointer(session, keys, nearer):
    camera = session.scene.camera
    spot, distance = camera.ground_point((700, 300)), camera.distance
    press(session, keys)
    assert camera.distance < 0.9 * distance if nearer else camera.distance > 1.1 * distance
    assert camera.ground_point((700, 300)) == pytest.approx(spot, abs=1e-6)


def test_arrows_pan_as_the_screen_lies_and_never_off_the_map(session):
    camera = session.scene.camera
    middle = camera.target.copy()
    press(session, "right,wait:0")
    assert camera.project(middle)[0] < 630
    press(session, "up,wait:0")
    assert camera.project(middle)[1] > 370
    press(session, "left*300,wait:0,drag:100:400:1200:400*9")
    assert np.abs(camera.target).max() < 26


def test_a_click_picks_the_person_under_it_and_one_on_nobody_picks_none(session):
    press(session, "wait:20,camera:0:0:0:30:1:-0.7")
    scene = session.scene
    for person in np.linalg.norm(scene.simulation.by_id()[0], axis=1).argsort()[:40:8]:
        press(session, f"click:{on_screen(scene, person)}")
        assert scene.controls.selected == person
    press(session, "camera:0:0:0:30:1:-0.05,click:640:5")
    assert (scene.controls.selected, scene.notice) == (None, "Nobody is there")


def test_c_follows_the_person_until_the_user_pans(session):
    scene = session.scene
    press(session, "click:640:360,c,wait:40")
    assert scene.camera.target[::2] == pytest.approx(scene.simulation.by_id()[0][scene.controls.selected])
    press(session, "drag:600:400:700:400")
    left_at = scene.camera.target.copy()
    press(session, "wait:40")
    assert scene.camera.target == pytest.approx(left_at)


def test_z_goes_to_a_zombie_and_u_follows_a_saucer(backend):
    with session_of(backend, "city", "z,wait:0", **SMALL | {"zombies": 1}) as session:
        scene = session.scene
        places, persons = scene.simulation.by_id()
        zombie = places[persons["role"] == scene.simulation.constants["ZOMBIE"]][0]
        assert math.dist(scene.camera.target[::2], zombie) < 1
        press(session, "a,u,wait:8")
        saucer = scene.simulation.saucers.get()[0]
        assert scene.camera.target[::2] == pytest.approx(saucer["place"] + 0.5 * saucer["velocity"], abs=1e-3)


@pytest.mark.parametrize(("key", "word"), [("z", "no zombies"), ("u", "no saucers"), ("c", "Click")])
def test_a_key_with_nothing_to_go_to_says_so(session, key, word):
    press(session, key)
    assert word in session.scene.notice


def test_a_camera_that_a_script_places_stays_there_despite_a_glide(session):
    press(session, "m,m,tab,camera:1:0:2:30:1:-0.7,wait:0")
    camera = session.scene.camera
    assert [*camera.target, camera.distance, camera.yaw, camera.pitch] == pytest.approx([1, 0, 2, 30, 1, -0.7])


def test_watching_never_changes_the_state(backend):
    def state(keys):
        with session_of(backend, "city", keys, **SMALL | {"zombies": 3, "saucers": 1}) as session:
            return b"".join(array.tobytes() for array in session.scene.simulation.state())

    assert state("wait:9,click:640:360,c,m,z,wait:6,u,tab,h,l,q,wheel:2,wait:15") == state("wait:30")
