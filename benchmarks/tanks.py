"""The tank game's speed, from parsed input to scores on the host: `python -m benchmarks.tanks [PART ...]`.

The course cases are read from $DIORAMA_TEST_DATA/tanks, and left out without it.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import chosen_backend, report, time_frames
from diorama.compute.backend import Backend
from diorama.resources import ASSETS
from diorama.scenes.tanks.engine import Engine, Game
from diorama.scenes.tanks.field import LARGEST, Field, random_field, read_field
from diorama.scenes.tanks.simulation import Battle
from tests.scenes.tanks.layouts import LAYOUTS

# Milliseconds on an H200: case by case, the fastest correct one of ten public CUDA solutions.
BEST_PEER = {
    "public04": 6.24,
    "public06": 22.1,
    "more08": 29.1,
    "more11": 30.2,
    "extra21": 150.6,
    "extra23": 52.8,
    "more_h100000": 2727,
}


def course_cases() -> dict[str, Path]:
    folder = Path(os.environ.get("DIORAMA_TEST_DATA", ""), "tanks")
    return {name: path for name in BEST_PEER if (path := folder / f"{name}.in").exists()}


def baseline_scores(backend: Backend, field: Field) -> np.ndarray:
    """Plays every round at T² work each."""
    module = backend.load(Path(__file__).with_name("tanks_baseline.cu").resolve())
    shoot, bury = module.kernel("shoot", grain=1024), module.kernel("bury")
    places, health = backend.upload(field.places), backend.upload(np.full(field.tanks, field.health, np.int32))
    alive, living = backend.upload(np.ones(field.tanks, bool)), backend.upload([field.tanks], np.int32)
    scores, number = backend.zeros(field.tanks, np.int64), 0
    while living.get()[0] > 1:
        number += 1
        shoot(field.tanks, field.tanks, number, places, alive, health, scores)
        bury(field.tanks, health, alive, living)
    return scores.get()


def milliseconds(backend: Backend, field: Field, repeats: int = 3) -> float:
    """Times what `diorama battle` does. Each game allocates its own memory, and frees it once the scores are in."""
    engine, times = Engine(backend), []
    for _ in range(repeats):
        start = time.perf_counter()
        game = Game(engine, field)
        game.final_scores()
        times.append(time.perf_counter() - start)
        del game
    return 1000 * statistics.median(times)


def course(backend: Backend) -> None:
    on_gpu, gains = backend.name == "cuda", []
    for name, path in course_cases().items():
        field = read_field(path)
        assert (Engine(backend).scores(field) == np.loadtxt(path.with_suffix(".out"))).all(), name
        taken = milliseconds(backend, field, 21)
        gains.append(BEST_PEER[name] / taken)
        report(name, taken, "ms", at_most=1 if on_gpu and name == "public06" else None)
        report("    against the best peer", gains[-1], "times", at_least=20 if on_gpu else 1)
    if gains:
        report("geometric mean", statistics.geometric_mean(gains), "times", at_least=50 if on_gpu else None)


def baseline(backend: Backend) -> None:
    baseline_scores(backend, random_field(3, 1, 3, 3, seed=1))
    for name, path in course_cases().items():
        field, start = read_field(path), time.perf_counter()
        scores = baseline_scores(backend, field)
        report(f"{name}, T² a round", (time.perf_counter() - start) * 1000, "ms")
        assert (scores == Engine(backend).scores(field)).all(), name


def health(backend: Backend) -> None:
    times = [milliseconds(backend, random_field(1000, each, 39, 39, seed=1)) for each in (10**6, LARGEST)]
    report("1,000 tanks on 40×40 points, H = 1e6", times[0], "ms")
    report("1,000 tanks on 40×40 points, H = 1e9", times[1], "ms")
    report("    ratio", times[1] / times[0], "times", at_most=3)


def large(backend: Backend) -> None:
    field, on_gpu = random_field(100_000, 1000, 100_000, 100_000, seed=1), backend.name == "cuda"
    report("100,000 random tanks, H = 1000", milliseconds(backend, field, 1), "ms", at_most=2000 if on_gpu else None)
    report("    memory", Game(Engine(backend), field).nbytes / 1e9, "GB", at_most=2)


def layouts(backend: Backend) -> None:
    """The largest size is for GPUs only."""
    for tanks, each in [(1000, 1000), (1000, LARGEST), (10_000, 1000), (100_000, 1000)][: 3 + (backend.name == "cuda")]:
        for name, layout in LAYOUTS.items():
            field = Field(LARGEST, LARGEST, each, layout(tanks))
            report(f"{name}, T = {tanks:,}, H = {each:,}", milliseconds(backend, field, 1), "ms")


def process(_: Backend) -> None:
    with tempfile.TemporaryDirectory() as folder:
        words = ["battle", ASSETS / "tanks" / "three.txt", Path(folder, "scores"), "--backend", "cpu"]
        times = []
        for _run in range(6):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-m", "diorama", *words], check=True)
            times.append(time.perf_counter() - start)
    report("diorama battle on three tanks, whole process", statistics.median(times[1:]), "s", at_most=0.5)


def seeking(backend: Backend) -> None:
    for name, path in course_cases().items():
        battle, slowest = Battle(read_field(path), backend), 0.0
        for share in (1, 0.01, 0.99, 0.5, 0.1, 0.7, 0):
            number, start = math.floor(share * battle.rounds), time.perf_counter()
            battle.seek(number)
            battle.standings()
            slowest = max(slowest, time.perf_counter() - start)
        report(f"{name}, slowest seek", slowest * 1000, "ms", at_most=100)


CROWDED, SPARSE = (f"--tanks 100000 --health 20 --grid {grid}" for grid in ("400x400", "1e9x1e9"))
VIEWS = {  # a pause holds the busiest moment of a round, with every tracer and explosion on show
    "36 tanks": "--keys wait:12,space",
    "36 tanks, close up": "--keys wait:12,tab,c,space",
    "1,000 tanks": "--tanks 1000 --keys wait:9,space",
    "100,000 tanks": f"{CROWDED} --keys wait:17,space",
    "100,000 tanks, at 64× speed": f"{CROWDED} --keys =*6",
    "100,000 tanks, zoomed in": f"{CROWDED} --keys wait:17,wheel:12,space",
    "100,000 tanks, toward the horizon": f"{CROWDED} --keys wait:17,wheel:20,rightdrag:600:400:600:310,space",
    "100,000 tanks, following one": f"{CROWDED} --keys wait:17,tab*50,space",
    "100,000 tanks, close up": f"{CROWDED} --keys wait:17,tab*50,c,space",
    "100,000 tanks on a 1e9 grid": f"{SPARSE} --keys wait:20,space",
}


def frames(backend: Backend) -> None:
    for name, words in VIEWS.items():
        timed = time_frames(["tanks", "--backend", backend.name, *words.split()])
        report(f"frame at 1920×1080: {name}", timed.total, "ms", at_most=8 if backend.name == "cuda" else None)
        print(timed.breakdown())


PARTS = {part.__name__: part for part in (course, baseline, health, large, layouts, process, seeking, frames)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    with chosen_backend(parser) as (backend, arguments):
        for name in arguments.parts or PARTS:
            PARTS.get(name, lambda _: parser.error(f"choose parts from {', '.join(PARTS)}"))(backend)


if __name__ == "__main__":
    main()
