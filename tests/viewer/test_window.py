"""The real window, driven by xdotool. It uses $DIORAMA_TEST_DISPLAY if set, and otherwise starts an Xvfb."""

import os
import shlex
import shutil
import signal
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.support import finish, metrics, start, wait_for


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    if name := os.environ.get("DIORAMA_TEST_DISPLAY"):
        yield name
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


class Desktop:
    def __init__(self, display, folder, process):
        self.display, self.folder, self.process = display, folder, process
        self.window = wait_for(
            lambda: self.xdotool(f"search --all --onlyvisible --pid {process.pid} --name ^Diorama$")
        ).split()[0]
        self.xdotool(f"windowmove {self.window} 0 0 mousemove 5 5 windowfocus --sync {self.window}")

    def xdotool(self, words):
        assert self.process.poll() is None, finish(self.process)
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(["xdotool", *words.split()], env=environment, capture_output=True, text=True).stdout

    def screenshot(self):
        """Press P. Gives the picture, and the metrics of replaying the command that it carries."""
        before = set(self.folder.glob("diorama-*.png"))
        self.xdotool("key p")
        (path,) = wait_for(lambda: set(self.folder.glob("diorama-*.png")) - before)
        picture = Image.open(path)
        words = shlex.split(picture.text["Command"])
        return picture, metrics(*words[2 : words.index("--size")], *words[words.index("--quality") : -2])


@pytest.fixture
def open_window(display, tmp_path):
    @contextmanager
    def opened(*words, **variables):
        process = start(*words, "--size", "480x270", cwd=tmp_path, variables={"DISPLAY": display, **variables})
        try:
            yield Desktop(display, tmp_path, process)
        finally:
            process.kill()
            process.wait()

    return opened


def test_steer_a_ship_visit_every_scene_and_quit(open_window, backend):
    with open_window("--backend", backend.name) as desktop:
        desktop.xdotool("key space Tab")
        before = desktop.screenshot()[1]["selected"]
        desktop.xdotool("key Tab shift+Tab Down KP_Down Left")
        after = desktop.screenshot()[1]["selected"]
        assert after["id"] == before["id"] != metrics("ocean", "--steps", 0)["selected"]["id"]
        assert after["desired_speed"] < before["desired_speed"]
        assert 0 < (before["desired_heading"] - after["desired_heading"]) % 360 < 90
        for key, scene in zip("234", ["spray", "tanks", "city"], strict=True):
            desktop.xdotool(f"key {key} F3 period")
            picture, figures = desktop.screenshot()
            assert (figures["scene"], figures["backend"], figures["steps"] > 0) == (scene, backend.name, True)
            assert np.asarray(picture).std() > 10
        desktop.xdotool("key Escape")
        result = finish(desktop.process)
    assert result.status == 0
    assert all("saved" in line for line in result.err.splitlines())  # so nothing had to be copied on a GPU


def test_the_screen_shows_the_picture_after_a_resize_and_in_full_screen(open_window):
    with open_window("tanks", "--tanks", 9, "--keys", "space") as desktop:
        desktop.xdotool(f"windowsize --sync {desktop.window} 700 500")
        wait_for(lambda: desktop.screenshot()[0].size == (700, 500))

        def screen_matches():  # once the camera has settled
            picture = desktop.screenshot()[0]
            seen = ImageGrab.grab((0, 0, 700, 500), xdisplay=desktop.display)
            return np.abs(np.asarray(seen, int) - np.asarray(picture, int))[60:].mean() < 2

        wait_for(screen_matches)
        desktop.xdotool("key F11")
        wait_for(lambda: desktop.screenshot()[0].width >= 1280)


def test_f9_records_and_ctrl_c_ends_it_cleanly(open_window, tmp_path):
    av = pytest.importorskip("av")
    with open_window("tanks", "--tanks", 9) as desktop:
        desktop.xdotool("key F9")
        wait_for(lambda: any(path.stat().st_size > 2000 for path in tmp_path.glob("*.mp4")))
        desktop.process.send_signal(signal.SIGINT)
        result = finish(desktop.process)
    (video,) = tmp_path.glob("*.mp4")
    assert (result.status, result.err) == (130, f"diorama: saved {video.name}\n")
    with av.open(video) as file:
        times = [frame.time for frame in file.decode(video=0)]
    assert np.diff(times) == pytest.approx([1 / 30] * (len(times) - 1))


def test_a_mistake_and_a_missing_display_are_one_line(display):
    for words, name, message in [
        (["tanks", "--input", "nowhere"], display, "nowhere"),
        ([], "", "cannot open a window"),
    ]:
        result = finish(start(*words, variables={"DISPLAY": name, "WAYLAND_DISPLAY": ""}))
        assert (result.status, result.err.count("\n"), message in result.err) == (2, 1, True)


def test_doctor_tries_every_part(display):
    result = finish(start("doctor", variables={"DISPLAY": display}))
    verdicts = dict(line.split()[:2] for line in result.out.splitlines())
    assert [result.status, *(verdicts[part] for part in ("CPU", "window", "screenshots"))] == [0, "ok", "ok", "ok"]
    assert verdicts["CUDA"] == ("ok" if metrics("tanks", "--tanks", 3)["backend"] == "cuda" else "no")


def test_a_long_set_up_shows_its_progress_and_esc_ends_it(open_window):
    with open_window("tanks", "--tanks", 100_000, "--health", "1e9", "--backend", "cpu") as desktop:
        wait_for(lambda: np.asarray(ImageGrab.grab((0, 0, 480, 270), xdisplay=desktop.display)).std() > 3)
        desktop.xdotool("key Escape")
        assert finish(desktop.process) == (0, "", "")


def test_a_first_run_switches_scenes_and_ctrl_c_saves_the_sheet_which_a_replay_leaves_alone(open_window, tmp_path):
    with open_window("spray", "--paper", tmp_path / "sheet.png", DIORAMA_CACHE=str(tmp_path / "cache")) as desktop:
        desktop.xdotool("key 3")
        assert desktop.screenshot()[1]["scene"] == "tanks"  # which replays the picture's command
        assert not (tmp_path / "sheet.png").exists()
        desktop.process.send_signal(signal.SIGINT)
        assert finish(desktop.process).status == 130
    assert min(Image.open(tmp_path / "sheet.png").size) >= 1000
