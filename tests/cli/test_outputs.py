"""The files that a run writes: none harms an input, and none is lost to a way of ending."""

import math
import os
import signal
import threading
from pathlib import Path

import pytest
from PIL import Image

from diorama.errors import Abandoned, UserError, working
from diorama.scenes.spray.scene import SprayScene
from diorama.scenes.tanks.scene import TanksScene
from diorama.viewer import window
from diorama.viewer.script import Action
from tests.support import PretendWindow, diorama, finish, refusal, start

pytestmark = pytest.mark.usefixtures("bounce")
SMALL = "[spray]\nparticles = 3000\n"


@pytest.mark.parametrize(
    ("tables", "command"),
    [
        ('[spray]\npicture = "a.png"', "screenshot tanks -o a.png"),
        ('[spray]\npaper = "a.png"', "screenshot tanks -o a.png"),
        ('[ocean]\nmodel = {alien = "a.png"}', "screenshot tanks -o a.png"),
        ('[city]\nmap = "a.png"', "metrics spray --paper a.png"),
        ("", "metrics spray --paper a.png --stencil a.png"),
    ],
)
def test_a_file_of_any_scene_is_safe_even_if_that_scene_is_never_opened(tables, command):
    Path("a.png").write_text("kept")
    Path("a.toml").write_text(tables)
    assert "the same file" in refusal(*command.split(), "--config", "a.toml")
    assert Path("a.png").read_text() == "kept"


def test_an_output_that_will_not_be_written_need_not_be_writable():
    assert diorama("metrics", "spray", "--particles=9", "--paper=gone/a.png", "--no-save").status == 0
    assert diorama("screenshot", "spray", "--particles=9", "--paper=a.png", "--no-save", "-o", "a.png").status == 0


def test_a_later_scenes_unwritable_output_is_found_before_any_work():
    Path("a.toml").write_text('[city]\npopulations = "gone/a.csv"')
    assert "cannot write" in refusal("metrics", "spray", "--config=a.toml", "--particles=1e15")


def test_one_failed_save_does_not_cancel_another(monkeypatch):
    def fail(scene):
        raise UserError("cannot write the sheet")

    monkeypatch.setattr(SprayScene, "save", fail)
    Path("a.toml").write_text(SMALL + '[city]\ncitizens = 9\nmap = "open"\npopulations = "a.csv"')
    for first, key in (("spray", 4), ("city", 2)):
        assert "the sheet" in refusal("metrics", first, "--config=a.toml", "--keys", key, "--steps=1")
        Path("a.csv").unlink()


def give_up():
    raise Abandoned("as the splash does for Esc")


def interrupt_long_work():
    signal.raise_signal(signal.SIGINT)
    working("Something long")
    pytest.fail("the work went on after Ctrl+C")


@pytest.mark.parametrize(("leave", "status"), [(give_up, 0), (interrupt_long_work, 130)])
def test_leaving_while_another_scene_is_set_up_still_saves(gl, monkeypatch, leave, status):
    pretend = PretendWindow(gl)
    pretend.queue = [Action("3")]
    monkeypatch.setattr(window, "Window", lambda size, vsync: pretend)
    monkeypatch.setattr(TanksScene, "create_view", lambda scene, stage: leave())
    assert diorama("spray", "--particles=3000", "--paper=a.png", "--backend=cpu").status == status
    assert Image.open("a.png").size == (1024, 1024)


def test_esc_ends_a_long_script_in_the_window_and_still_saves(gl, monkeypatch):
    pretend = PretendWindow(gl)
    pretend.shown_at, pretend.wants_to_quit = -math.inf, lambda: True
    monkeypatch.setattr(window, "Window", lambda size, vsync: pretend)
    words = ("city", "--map=open", "--citizens=9", "--populations=a.csv", "--backend=cpu")
    assert diorama("metrics", *words, "--steps=0", "--no-save").status == 0  # so that nothing is left to set up
    assert diorama(*words, "--keys=wait:1e15").status == 0
    assert Path("a.csv").read_text().startswith("step,")


def test_a_recording_that_fails_at_the_end_does_not_cost_the_sheet(gl, monkeypatch):
    def fail(video):
        raise UserError("the disk is full")

    pytest.importorskip("av")
    pretend = PretendWindow(gl)
    pretend.queue = [Action("f9")]
    monkeypatch.setattr(window, "Window", lambda size, vsync: pretend)
    monkeypatch.setattr("diorama.graphics.video.Video.finish", fail)
    assert "the disk is full" in diorama("spray", "--particles=3000", "--paper=a.png").err
    assert Path("a.png").exists()


FILM = ("record", "bounce", "--size=64x36", "--seconds=0.2", "-o", "a.mp4")


def test_a_private_recording_stays_private():
    pytest.importorskip("av")
    Path("a.mp4").touch(0o600)
    assert diorama(*FILM).status == 0
    assert (Path("a.mp4").stat().st_mode & 0o777, Path("a.mp4").read_bytes()[4:8]) == (0o600, b"ftyp")


def test_a_recording_goes_down_a_pipe():
    pytest.importorskip("av")
    os.mkfifo("a.mp4")
    received = []
    reader = threading.Thread(target=lambda: received.append(Path("a.mp4").read_bytes()), daemon=True)
    reader.start()
    assert diorama(*FILM).status == 0
    reader.join(30)
    assert (Path("a.mp4").is_fifo(), received[0][4:8]) == (True, b"ftyp")


def test_the_cache_can_be_the_current_folder():
    result = finish(start("metrics", "tanks", "--backend=cpu", variables={"DIORAMA_CACHE": "."}))
    assert (result.status, result.err) == (0, "")
