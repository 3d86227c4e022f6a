"""`diorama screenshot` and `diorama record`. Neither needs a display."""

import shlex

from diorama.cli.drawing import open_picture
from diorama.cli.options import read_options
from diorama.cli.parser import Parser, file_ending, number, picture_size
from diorama.cli.progress import progress_bar
from diorama.cli.running import add_steps, play
from diorama.errors import UserError, tell
from diorama.files import check_writable
from diorama.graphics.capture import read_picture, save_png
from diorama.graphics.context import headless_context

_MAX_SECONDS = 24 * 3600
_GIF_RATES = (1, 2, 4, 5, 10, 20, 25, 50)  # a GIF's delays are whole hundredths of a second


def _parser(name: str, description: str, size: str, *suffixes: str) -> Parser:
    parser = Parser(f"diorama {name}", description, epilog=f"`diorama {name} SCENE --help` adds a scene's options.")
    file = "FILE" + "|".join(suffixes)
    parser.add_argument(
        "-o", "--output", required=True, type=file_ending(*suffixes), metavar=file, help="where it goes"
    )
    parser.add_argument("--size", type=picture_size, default=size, metavar="WxH", help=f"in pixels (default {size})")
    parser.add_argument("--no-hud", action="store_true", help="leave out the panels and labels")
    return parser


def screenshot(words: list[str]) -> None:
    parser = _parser("screenshot", "Save one frame of a scene.", "1920x1080", ".png")
    add_steps(parser, "spray and tanks run to their end")
    options = read_options(parser, words)
    command = options.command
    check_writable(command.output, "-o")
    with open_picture(headless_context(), options, command.size, not command.no_hud) as (session, renderer, _):
        play(session, options, command.steps)
        again = ["diorama", "screenshot", *words, "--no-save"]
        if options.run.quality == "auto":
            again += ["--quality", "full" if renderer.stage.full_quality else "light"]
        save_png(command.output, renderer.still(), shlex.join(again))


def record(words: list[str]) -> None:
    parser = _parser("record", "Record a scene at a fixed frame rate.", "1280x720", ".mp4", ".gif")
    parser.add_argument(
        "--seconds",
        type=number(float, 0.01, _MAX_SECONDS),
        default=10,
        metavar="S",
        help="how long it lasts (default 10)",
    )
    parser.add_argument("--fps", type=number(int, 1, 240), metavar="N", help="by default 30, or 25 for a GIF")
    add_steps(parser, "none; recording starts after them")
    options = read_options(parser, words)
    command = options.command
    is_gif = command.output.suffix.lower() == ".gif"
    rate = command.fps or (25 if is_gif else 30)
    if is_gif and rate not in _GIF_RATES:
        raise UserError(f"--fps: a GIF cannot play at {rate}; use one of {', '.join(map(str, _GIF_RATES))}")
    frames = max(round(command.seconds * rate), 1)
    check_writable(command.output, "-o")

    from diorama.graphics.video import Video  # only now, so that screenshots never load the encoder

    with open_picture(headless_context(), options, command.size, not command.no_hud) as (session, renderer, _):
        play(session, options, command.steps or 0)
        video = Video(command.output, command.size, rate)
        try:
            with progress_bar("recording") as progress:
                for frame in range(frames):
                    session.tick(1 / rate, bounded=False)
                    renderer.draw(now=frame / rate)
                    video.add(read_picture(renderer.stage.picture))
                    progress((frame + 1) / frames)
            video.finish()
        except BaseException as error:
            if (kept := video.abandon()) and isinstance(error, UserError):
                raise UserError(f"{error}; {kept}") from error
            if kept:
                tell(f"stopped after {video.frames / rate:.1f} s; {kept}")
            raise
