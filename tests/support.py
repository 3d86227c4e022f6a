"""Ways to drive the whole program from a test."""

import io
import json
import math
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from diorama.cli.main import main
from diorama.graphics.stage import Stage
from diorama.scenes.registry import scene_class
from diorama.viewer.renderer import Renderer
from diorama.viewer.script import parse_script
from diorama.viewer.session import Session

ROOT = Path(__file__).resolve().parents[1]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def diorama(*words):
    """Run a command line in this process."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([str(word) for word in words])
    return Result(status, out.getvalue(), err.getvalue())


def metrics(*words):
    """The JSON object of `diorama metrics`."""
    result = diorama("metrics", *words, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def refusal(*words):
    """The one line with which a command line is refused."""
    result = diorama(*words)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result
    return result.err


@contextmanager
def session_of(backend, scene, keys="", **settings):
    """A session of one scene, after a script of keys."""
    with closing(Session(backend, scene, lambda name: scene_class(name).settings_class(**settings))) as session:
        press(session, keys)
        yield session


def press(session, keys):
    session.play(parse_script(keys), lambda share: None)


def draw(gl, backend, scene, keys="", size=(480, 270), quality="light", hud=True, interop=True, **settings):
    """One frame of a scene, as (height, width, 3) bytes."""
    with (
        session_of(backend, scene, **settings) as session,
        closing(Renderer(Stage(gl, backend, size, quality, interop), session, hud)) as renderer,
    ):
        press(session, keys + ",wait:0")
        return renderer.still()[..., :3]


class PretendWindow:
    """Gives the main loop whatever input a test queues. It asks to be closed once it has shown a frame."""

    toggle_full_screen, shown_at = None, math.inf

    def __init__(self, gl, size=(320, 180)):
        self.gl, self.size, self.queue, self.held, self.frames = gl, size, [], [], 0

    @property
    def closing(self):
        return self.frames > 0

    def actions(self):
        queue, self.queue = self.queue, []
        return [(action, False) for action in queue]

    def held_keys(self):
        return self.held

    def show(self, picture):
        assert picture.size == self.size
        self.frames += 1

    def close(self):
        pass


def environment():
    """Variables under which another Python finds what this one does."""
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "app"), *sys.path])}


def start(*words, variables=(), **options):
    """Start `diorama WORDS` as a process of its own."""
    variables = environment() | dict(variables)
    command = [sys.executable, "-P", "-m", "diorama", *map(str, words)]
    return subprocess.Popen(
        command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def finish(process):
    out, err = process.communicate(timeout=300)
    return Result(process.returncode, out, err)


def wait_for(condition, seconds=120):
    """What `condition` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result
