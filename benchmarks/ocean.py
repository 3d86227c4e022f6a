"""The ocean's frames against their targets: `python -m benchmarks.ocean`."""

import argparse
import statistics
import sys
import time

from benchmarks.harness import FRAME_SECONDS, report, time_frames
from diorama.cli.drawing import open_picture
from diorama.cli.options import read_options
from diorama.cli.parser import Parser
from diorama.graphics.context import headless_context, is_software, renderer_name

_FROM_ABOVE = "camera:0:0:0:1500:3.8:-0.5"
_WHOLE_SEA = "camera:0:0:0:20000:-1.57:-1.05"
_CASES: tuple[tuple[str, list[str], float | None], ...] = (  # what is shown, its options, and its target in ms
    ("5 ships", [], 5.0),
    ("10,000 ships", ["--ships", "10000"], 8.0),
    ("10,000 ships from above", ["--ships", "10000", "--keys", _FROM_ABOVE], 8.0),
    ("10,000 ships from 17 km up", ["--ships", "10000", "--keys", _WHOLE_SEA], 8.0),
    ("5 ships in a storm", ["--sea", "storm"], None),
    ("100,000 ships", ["--ships", "100000"], None),
)


def python_cost(words: list[str], frames: int = 30) -> tuple[float, float]:
    """The calls that Python makes in a frame, and a frame's median ms in a picture too small to keep the GPU busy."""
    options = read_options(Parser("benchmark", ""), words)
    with open_picture(headless_context(), options, (160, 90)) as (session, renderer, _):
        events: list[str] = []

        def frame() -> float:
            renderer.stage.gl.finish()
            start = time.perf_counter()
            session.tick(FRAME_SECONDS, bounded=False)
            renderer.draw()
            return time.perf_counter() - start

        seconds = statistics.median(frame() for _ in range(frames))
        sys.setprofile(lambda _frame, event, _argument: events.append(event))
        for _ in range(frames):
            frame()
        sys.setprofile(None)
    return (events.count("call") + events.count("c_call")) / frames, seconds * 1000


def on_a_gpu(words: list[str]) -> None:
    for name, options, target in _CASES:
        frames = time_frames([*words, *options], frames=100)
        report(f"1920x1080, {name}", frames.total, "ms", at_most=target)
        print(frames.breakdown())
    calls = {}
    for ships in (5, 1000, 10_000, 100_000):
        calls[ships], milliseconds = python_cost([*words, "--ships", str(ships)])
        report(f"Python calls a frame, {ships:,} ships", calls[ships], "calls")
        report(f"160x90, {ships:,} ships", milliseconds, "ms")
    report("Python calls, 100,000 ships against 1,000", calls[100_000] / calls[1000], "times", at_most=1.1)


def in_software(words: list[str]) -> None:
    """The qualities take turns, and the best of three runs counts, since other programs share the CPU."""
    qualities = ("full", "light")
    rounds = [[time_frames([*words, "--quality", each], (1280, 720), 12) for each in qualities] for _ in range(3)]
    full, light = (min(runs, key=lambda frames: frames.total) for runs in zip(*rounds, strict=True))
    for quality, frames in zip(qualities, (full, light), strict=True):
        report(f"1280x720, {quality} quality", frames.total, "ms")
        print(frames.breakdown())
    report("light quality against full", full.total / light.total, "times", at_least=3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --backend, go to the scene.")
    words = ["ocean", *parser.parse_known_args()[1]]
    gl = headless_context()
    print(f"# {renderer_name(gl)}")
    (in_software if is_software(gl) else on_a_gpu)(words)


if __name__ == "__main__":
    main()
