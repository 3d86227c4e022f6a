"""The global keys, through the table that the window uses."""

import numpy as np
import pytest

from diorama.cli.metrics import state_hash
from diorama.errors import UserError
from diorama.scenes.registry import SCENES
from diorama.viewer.script import Action
from tests.support import draw, metrics, press, session_of


def test_pause_step_speed_and_restart(cpu, bounce):
    with session_of(cpu, "bounce") as session:
        fresh = state_hash(session.scene.simulation)
        for keys, steps in [("", 10), ("=", 30), ("-,-", 35), ("space", 35), (".,.", 37), ("space", 42)]:
            press(session, keys)
            session.tick(0.1)
            assert session.scene.simulation.steps == steps
        press(session, "backspace")
        assert state_hash(session.scene.simulation) == fresh


def test_camera_keys_go_the_way_they_say(cpu, bounce):
    with session_of(cpu, "bounce") as session:
        camera = session.scene.camera
        for key, way in {"w": (0, 0, -1), "s": (0, 0, 1), "a": (-1, 0, 0), "d": (1, 0, 0), "r": (0, 1, 0)}.items():
            before = camera.eye
            press(session, key)
            assert (camera.eye - before) / np.linalg.norm(camera.eye - before) == pytest.approx(way)
        ahead = camera.target
        press(session, "shift+a,shift+w")
        assert (camera.project(ahead)[:2] > (640, 360)).all()


def test_each_scene_keeps_its_state():
    assert metrics("ocean", "--keys", "wait:40,3,wait:5,1", "--steps", 2)["steps"] == 42


def test_a_scenes_key_wins_and_a_held_key_does_not_toggle(cpu):
    with session_of(cpu, "city", citizens=100) as session:
        eye = session.scene.camera.eye
        session.act(Action("a"))
        session.hold([Action("a")], 1.0)
        session.act(Action("space"), repeat=True)
        assert session.scene.camera.eye == pytest.approx(eye)
        assert not session.clock.paused


def test_in_the_window_a_scene_that_cannot_start_is_only_a_notice(cpu, tmp_path):
    (field := tmp_path / "field.txt").write_text("4 4 3 5  1 1  2 2  3 3")
    with session_of(cpu, "tanks", input=field) as session:
        field.unlink()
        with pytest.raises(UserError):
            press(session, "backspace")
        session.interactive = True
        press(session, "backspace,wait:1")
        assert "field.txt" in session.scene.notice


@pytest.mark.parametrize("scene", SCENES)
def test_the_frame_rate_does_not_change_the_state(cpu, scene):
    hashes = set()
    for rate in (5, 60):
        with session_of(cpu, scene) as session:
            for _ in range(rate * 2 // 5):
                session.tick(1 / rate, bounded=False)
            hashes.add(state_hash(session.scene.simulation))
    assert len(hashes) == 1


def test_hovering_takes_one_place_in_the_journal(cpu, bounce):
    with session_of(cpu, "bounce") as session:
        for x in range(300):
            session.act(Action("move", (x, 9)))
            session.tick(0.01)
        press(session, "wheel:1")
        assert [word for word in str(session.journal).split(",") if not word.startswith(("size", "camera"))] == [
            "wait:300",
            "move:299:9",
            "wheel:1",
        ]


def test_f2_leaves_out_the_overlay(gl, cpu, bounce):
    bare = draw(gl, cpu, "bounce", hud=False)
    assert (draw(gl, cpu, "bounce", "f2") == bare).all()
    assert (draw(gl, cpu, "bounce", "f2,f2") != bare).any()


def test_keys_that_write_files_stay_out_of_the_journal(cpu, bounce):
    with session_of(cpu, "spray", "v,h,f12", particles=9) as session:
        assert [word for word in str(session.journal).split(",") if ":" not in word] == ["h"]
