"""Times every scene through every interface, small and large: `python -m benchmarks.interfaces`.

`metrics`, `screenshot` and `record` are timed as whole processes, as a user waits for them. The window needs a display.
"""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.harness import report

SIZES = {  # small, large on the CPU, and large on CUDA
    "ocean": ("", "--ships 3000", "--ships 30000"),
    "spray": ("--particles 2e6", "--particles 5e7", "--particles 5e9"),
    "tanks": ("", "--tanks 3000", "--tanks 30000"),
    "city": ("", "--map open --citizens 2e5", "--map open --citizens 3e6"),
}
_RECORDED_SECONDS = 2


def run(words: list[str], module: str = "diorama", **variables: str) -> tuple[float, str]:
    """How long a process takes, and what it prints."""
    start = time.perf_counter()
    command = [sys.executable, "-m", module, *words]
    result = subprocess.run(command, env=os.environ | variables, stdout=subprocess.PIPE, text=True, check=True)
    return time.perf_counter() - start, result.stdout


def time_window(words: list[str], **variables: str) -> dict[str, float]:
    start = time.time()
    figures = json.loads(run(words, "benchmarks.window", **variables)[1])
    return figures | {"first frame": figures["first frame"] - start}


def time_scene(name: str, words: list[str], size: str, folder: Path, on_gpu: bool) -> None:
    """Every interface, for one command line."""
    run(["screenshot", *words, "--steps=0", "--size=64x64", "-o", str(folder / "a.png")])  # so that its map is cached
    if has_display():
        figures = time_window([*words, "--size", size])
        report(f"{name}: window, first frame", figures["first frame"], "s", at_most=1.5 if on_gpu else None)
        report(f"{name}: window, a frame", figures["frame"] * 1000, "ms")
    seconds, output = run(["metrics", *words, "--json"])
    report(f"{name}: metrics, of which {json.loads(output)['seconds']:.2f} s steps", seconds, "s")
    report(f"{name}: screenshot", run(["screenshot", *words, "--size", size, "-o", str(folder / "a.png")])[0], "s")
    if importlib.util.find_spec("av"):
        film = ["--size", size, "--seconds", str(_RECORDED_SECONDS), "-o", str(folder / "a.mp4")]
        report(f"{name}: record {_RECORDED_SECONDS} s", run(["record", *words, *film])[0], "s")


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def working_backends() -> Iterator[str]:
    from diorama.compute.choose import open_backend

    with closing(open_backend()) as best:
        yield from dict.fromkeys([best.name, "cpu"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=("cuda", "cpu"), help="by default, each that works")
    parser.add_argument("--scene", choices=SIZES, help="by default, all")
    parser.add_argument("--size", default="1280x720")
    arguments = parser.parse_args()
    for backend in [arguments.backend] if arguments.backend else list(working_backends()):
        on_gpu, common = backend == "cuda", ["--backend", backend]
        print(f"# {backend}, {arguments.size}")
        with tempfile.TemporaryDirectory() as folder:
            if has_display():
                tour = [*common, "ocean", "--size", arguments.size, "--tour"]
                cold = time_window(tour, DIORAMA_CACHE=folder)
                report("cold start, with an empty cache", cold["first frame"], "s")
                report("slowest first visit to a scene, cold", cold["first visit"], "s")
                time_window(tour)  # fills the real cache
                warm = time_window(tour)
                report("slowest first visit to a scene, warm", warm["first visit"], "s")
                report("slowest return to a scene", warm["return"] * 1000, "ms", at_most=100 if on_gpu else None)
            for scene in [arguments.scene] if arguments.scene else SIZES:
                for options in (SIZES[scene][0], SIZES[scene][1 + on_gpu]):
                    words = [scene, *options.split()]
                    time_scene(" ".join(words), [*words, *common], arguments.size, Path(folder), on_gpu)


if __name__ == "__main__":
    main()
