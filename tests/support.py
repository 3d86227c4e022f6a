"""Ways to drive the whole program from a test."""

import io
import json
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple

from diorama.cli.main import main
from diorama.graphics.stage import Stage
from diorama.scenes.registry import scene_class
from diorama.viewer.renderer import Renderer
from diorama.viewer.script import parse_script
from diorama.viewer.session import Session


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
