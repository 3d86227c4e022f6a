"""Every scene under random input, endless restarts, and a bridge that cannot share."""

import gc
import os
import random
import subprocess
from contextlib import closing, contextmanager

import moderngl
import numpy as np
import psutil
import pytest

from diorama.compute.array import Array
from diorama.graphics import bridge
from diorama.graphics.interop import InteropError
from diorama.graphics.stage import Stage
from diorama.scenes.input import BUTTONS, KEY_NAMES
from diorama.scenes.registry import SCENES, scene_class
from diorama.viewer.keepsakes import Keepsakes
from diorama.viewer.loop import Loop
from diorama.viewer.renderer import Renderer
from diorama.viewer.script import Action
from diorama.viewer.session import Session
from tests.support import PretendWindow, draw

SMALL = {"spray": {"particles": 200_000}, "tanks": {"tanks": 30}, "city": {"citizens": 500}}


@contextmanager
def running(gl, backend):
    window = PretendWindow(gl, (96, 54))
    with (
        closing(
            Session(backend, "ocean", lambda name: scene_class(name).settings_class(**SMALL.get(name, {})))
        ) as session,
        closing(Renderer(Stage(gl, backend, window.size, "light"), session)) as renderer,
    ):
        session.services = dict.fromkeys(["screenshot", "recording", "full screen"], lambda: None)
        yield window, session, Loop(window, session, renderer, Keepsakes(renderer, session, []))


def random_action(dice, keys):
    held = {"shift": dice.random() < 0.2, "ctrl": dice.random() < 0.1}
    place = (dice.uniform(-100, 1400), dice.uniform(-100, 800))
    mouse = dice.choice(["move", *(button + way for button in BUTTONS for way in ("down", "up"))])
    choices = [Action(dice.choice(keys), **held), Action(mouse, place, **held), Action("wheel", (dice.gauss(0, 6),))]
    return dice.choices(choices, weights=[10, 10, 1])[0]


@pytest.mark.parametrize("seed", [1, 2])
def test_thousands_of_random_events(gl, backend, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice, keys, visited = random.Random(seed), sorted(KEY_NAMES - {"esc"}), set()
    with running(gl, backend) as (window, session, loop):
        for _ in range(150):
            window.queue = [random_action(dice, keys) for _ in range(20)]
            window.held = [Action(dice.choice("wasdrf"), shift=dice.random() < 0.5)]
            if dice.random() < 0.15:
                window.size = dice.choice([(0, 0), (1, 1), (200, 0), (3, 150), (200, 2), (96, 54), (161, 91)])
            loop.frame(dice.choice([0, 0.001, 0.016, 0.1]))
            visited.add(session.name)
            assert np.isfinite(session.scene.camera.matrix()).all()
            assert gl.error == "GL_NO_ERROR"
    assert visited == set(SCENES)
    assert window.frames > 75


def device_bytes():
    """What the driver has given this process on the GPU, for CUDA and GL alike. The card's free memory is shared."""
    query = ["nvidia-smi", "--query-compute-apps=pid,used_memory", "--format=csv,noheader,nounits"]
    rows = (line.split(", ") for line in subprocess.check_output(query, text=True).splitlines())
    mine = [int(mebibytes) << 20 for pid, mebibytes in rows if pid == str(os.getpid()) and mebibytes.isdecimal()]
    return sum(mine) if mine else pytest.skip("nvidia-smi does not list this process, as in some containers")


def test_the_measure_of_device_memory_sees_cuda_and_shared_buffers(gl, cuda):
    shared = bridge.Bridge(gl, cuda)
    marks = [device_bytes()]
    held = [cuda.zeros(64 << 20, np.uint8)]
    marks.append(device_bytes())
    held.append(bridge.SharedBuffer(shared, 64 << 20, np.uint8))
    marks.append(device_bytes())
    shared.release(everything=True)
    assert (np.diff(marks) >= 60 << 20).all(), marks


def test_memory_is_flat_over_200_restarts_and_switches(gl, backend):
    def footprint():
        gc.collect()
        gl.gc()
        kinds = (moderngl.Buffer, moderngl.Texture, moderngl.TextureArray, moderngl.Framebuffer, moderngl.VertexArray)
        objects = sum(type(each) in kinds for each in gc.get_objects())
        array_bytes = sum(each.nbytes for each in gc.get_objects() if type(each) is Array)
        process, on_device = psutil.Process(), device_bytes() if backend.name == "cuda" else 0
        return np.array([objects, process.num_threads(), process.memory_info().rss, array_bytes, on_device])

    with running(gl, backend) as (window, _, loop):
        marks = []
        for turn in range(1, 101):
            window.queue = [Action(str(turn % len(SCENES) + 1)), Action("backspace")]
            loop.frame(0.01)
            if turn in (20, 100):
                marks.append(footprint())
    print("GL objects, threads, and bytes on the host, in arrays and on the device:", *marks)
    assert (marks[1] - marks[0] <= [0, 2, 64e6, 1e6, 16e6]).all(), marks


@pytest.mark.parametrize("scene", SCENES)
def test_interop_that_fails_draws_the_same_picture(gl, cuda, scene, monkeypatch):
    def refuse(gl):
        raise InteropError("CUDA_ERROR_UNKNOWN")

    shared = draw(gl, cuda, scene, "wait:200", hud=False).astype(int)
    monkeypatch.setattr(bridge, "Interop", refuse)
    assert "CUDA_ERROR_UNKNOWN" in bridge.Bridge(gl, cuda).copying
    assert np.abs(draw(gl, cuda, scene, "wait:200", hud=False) - shared).mean() < 0.1
