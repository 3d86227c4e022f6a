"""`diorama [SCENE]`: the window."""

from contextlib import closing, suppress
from functools import partial

from diorama import __version__
from diorama.cli.main import COMMANDS, INTERRUPTED
from diorama.cli.options import read_options
from diorama.cli.parser import Parser, picture_size
from diorama.cli.running import play
from diorama.compute.choose import wake_cuda
from diorama.errors import Abandoned, watching
from diorama.scenes.registry import SCENES

_OTHER_COMMANDS = """\
other commands, each with its own --help:
  diorama metrics SCENE            figures, with no window
  diorama screenshot SCENE -o FILE one frame, with no display
  diorama record SCENE -o FILE     an MP4 or a GIF, with no display
  diorama battle INPUT OUTPUT      the tank game, from file to file
  diorama doctor                   what works here, and how to mend the rest

`diorama SCENE --help` lists another scene's options."""


def main(words: list[str]) -> int:
    parser = Parser("diorama", "Four GPU simulations in one window. F1 there lists the keys.", epilog=_OTHER_COMMANDS)
    parser.add_argument(
        "--size", type=picture_size, default="1280x720", metavar="WxH", help="in pixels (default 1280x720)"
    )
    parser.add_argument("--version", action="version", version=f"Diorama {__version__}")
    parser.set_defaults(commands=COMMANDS)
    words = ["--help"] if words == ["help"] else words
    options = read_options(parser, words, default_scene=next(iter(SCENES)))
    wake_cuda(options.run.backend)

    from diorama.cli.drawing import open_picture
    from diorama.viewer.loop import Loop
    from diorama.viewer.splash import show_splash
    from diorama.viewer.window import Window

    with (
        closing(Window(options.command.size)) as window,
        suppress(Abandoned),
        watching(partial(show_splash, window)),
        open_picture(window.gl, options, window.size) as (session, renderer, keepsakes),
    ):
        session.services = {
            **session.services,
            "record": keepsakes.toggle_recording,
            "full screen": window.toggle_full_screen,
        }
        play(session, options, steps=0)
        loop = Loop(window, session, renderer, keepsakes)
        loop.run()
        return INTERRUPTED * loop.interrupted
    return 0
