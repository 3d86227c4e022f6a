"""Gives a session a picture. GL is created before the back end, and outlives it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import moderngl

from diorama.cli.options import Options
from diorama.cli.running import open_session
from diorama.errors import tell
from diorama.graphics.stage import Stage
from diorama.viewer.keepsakes import Keepsakes
from diorama.viewer.renderer import Renderer
from diorama.viewer.session import Session


@contextmanager
def open_picture(
    gl: moderngl.Context, options: Options, size: tuple[int, int], hud: bool = True
) -> Iterator[tuple[Session, Renderer, Keepsakes]]:
    """A session, what draws it, and what saves the pictures that its keys ask for."""
    with open_session(options) as session:
        stage = Stage(gl, session.backend, size, options.run.quality, options.run.interop)
        if stage.bridge.copying and session.backend.name == "cuda":
            tell(f"copying each frame's buffers to GL, because {stage.bridge.copying}")
        with (
            closing(Renderer(stage, session, hud)) as renderer,
            closing(Keepsakes(renderer, session, options.words)) as keepsakes,
        ):
            session.services = {"screenshot": keepsakes.screenshot}
            yield session, renderer, keepsakes
