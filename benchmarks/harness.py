"""What every benchmark shares: timing, frames of a real session, and the table of figures against targets."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from diorama.cli.drawing import open_picture
from diorama.cli.options import read_options
from diorama.cli.parser import Parser
from diorama.cli.running import play
from diorama.compute.backend import Backend
from diorama.compute.choose import open_backend
from diorama.graphics.capture import save_png
from diorama.graphics.context import headless_context

FRAME_SECONDS = 1 / 60


@contextmanager
def chosen_backend(parser: argparse.ArgumentParser) -> Iterator[tuple[Backend, argparse.Namespace]]:
    """Read a benchmark's command line, with `--backend` and `--threads` added, and open the back end."""
    parser.add_argument("--backend", choices=("auto", "cuda", "cpu"), default="auto")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    with closing(open_backend(arguments.backend, arguments.threads)) as backend:
        print(f"# {backend.device}")
        yield backend, arguments


def median_seconds(backend: Backend, work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of `work` and all that it launches, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        backend.synchronise()
        start = time.perf_counter()
        work()
        backend.synchronise()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def report(name: str, value: float, unit: str, at_most: float | None = None, at_least: float | None = None) -> None:
    """Print one figure, and whether it meets its target."""
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:g}"
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:g}"
    print(f"{name:<58} {value:>10.4g} {unit:<8} {verdict}".rstrip(), flush=True)


@dataclass(frozen=True)
class Frames:
    """Milliseconds a frame."""

    total: float  # the mean over a run of whole frames: a sixtieth of a second's steps, drawing and overlay
    slowest: float  # of frames that were each waited for
    kernels: dict[str, float]
    passes: dict[str, float]

    def breakdown(self) -> str:
        parts = sorted([*self.kernels.items(), *self.passes.items()], key=lambda part: -part[1])
        return "    " + ", ".join(f"{name} {milliseconds:.2f}" for name, milliseconds in parts if milliseconds >= 0.005)


def time_frames(
    words: list[str], size: tuple[int, int] = (1920, 1080), frames: int = 60, picture: Path | None = None
) -> Frames:
    """Time the frames of `diorama WORDS` as the window draws them, with no wait for a display's refresh."""
    options = read_options(Parser("benchmark", ""), words)
    with open_picture(headless_context(), options, size) as (session, renderer, _):

        def seconds_for(count: int) -> float:
            start = time.perf_counter()
            for _ in range(count):
                session.tick(FRAME_SECONDS, bounded=False)
                renderer.draw()
            renderer.stage.gl.finish()
            return time.perf_counter() - start

        play(session, options, steps=0)
        seconds_for(3)
        total = seconds_for(frames) / frames
        slowest = max(seconds_for(1) for _ in range(min(frames, 10)))
        if picture:
            save_png(picture, renderer.still(), "")
        session.toggle("timings")
        seconds_for(min(frames, 10) + 1)
        return Frames(total * 1000, slowest * 1000, *renderer.timings())
