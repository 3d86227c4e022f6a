"""`diorama [SCENE]`: the window."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from diorama import __version__
from diorama.cli.main import COMMANDS, INTERRUPTED
from diorama.cli.options import Options, read_options
from diorama.cli.parser import Parser, picture_size
from diorama.compute.choose import wake_cuda
from diorama.compute.source import kernel_files, read_source
from diorama.errors import Abandoned, watching
from diorama.scenes.registry import SCENES

if TYPE_CHECKING:
    from diorama.viewer.loop import Loop

_OTHER_COMMANDS = """\
other commands, each with its own --help:
  diorama metrics SCENE            figures, with no window
  diorama screenshot SCENE -o FILE one frame, with no display
  diorama record SCENE -o FILE     an MP4 or a GIF, with no display
  diorama battle INPUT OUTPUT      the tank game, from file to file
  diorama doctor                   what works here, and how to mend the rest

`diorama SCENE --help` lists another scene's options."""


def _read(words: list[str]) -> Options:
    parser = Parser("diorama", "Four GPU simulations in one window. F1 there lists the keys.", epilog=_OTHER_COMMANDS)
    parser.add_argument(
        "--size", type=picture_size, default="1280x720", metavar="WxH", help="in pixels (default 1280x720)"
    )
    parser.add_argument("--version", action="version", version=f"Diorama {__version__}")
    parser.set_defaults(commands=COMMANDS)
    return read_options(parser, ["--help"] if words == ["help"] else words, default_scene=next(iter(SCENES)))


def _prepare(scene: str) -> None:
    """Work that needs neither GL nor CUDA, to be done while the main thread waits for the display."""
    import_module("diorama.cli.drawing")
    for name in kernel_files(scene):
        read_source(name)


@contextmanager
def open_loop(words: list[str], vsync: bool = True) -> Iterator[Loop]:
    """The window of a command line, ready for its first frame."""
    options = _read(words)
    if options.run.backend != "cpu":
        wake_cuda()
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(_prepare, options.scene)  # whatever fails there does so again below
        from diorama.viewer.window import Window

        window = Window(options.command.size, vsync)

    from diorama.cli.drawing import open_picture
    from diorama.viewer.loop import Loop
    from diorama.viewer.splash import show_splash

    with (
        closing(window),
        watching(partial(show_splash, window)),
        open_picture(window.gl, options, window.size) as (session, renderer, keepsakes),
    ):
        session.services = {
            **session.services,
            "recording": keepsakes.toggle_recording,
            "full screen": window.toggle_full_screen,
        }
        yield Loop(window, session, renderer, keepsakes, options.script)


def main(words: list[str]) -> int:
    with suppress(Abandoned), open_loop(words) as loop:
        loop.run()
        return INTERRUPTED * loop.interrupted
    return 0
