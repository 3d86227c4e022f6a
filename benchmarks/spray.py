"""The spray scene against its targets: `python -m benchmarks.spray [--backend cuda|cpu] [PART ...]`."""

import argparse
import math
import os
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import chosen_backend, median_seconds, report, time_frames
from diorama.compute.backend import Backend
from diorama.compute.cpu import CpuBackend
from diorama.scenes.spray.plan import make_plan
from diorama.scenes.spray.rig import air_record
from diorama.scenes.spray.settings import SpraySettings
from diorama.scenes.spray.simulation import PARTICLE, SpraySimulation

FLOPS_PER_STEP = 31  # in take_step, with a fused multiply-add as two and the square root as one
PHOTOGRAPHS = ("coffee.png", "chelsea.png", "rocket.jpg", "motorcycle_left.png", "camera.png", "hubble_deep_field.jpg")


def whole_run(backend: Backend, repeats: int = 3, **settings: Any) -> tuple[float, SpraySimulation]:
    """The median particle-steps a second over runs from a clean sheet to the last landing."""
    plan, rates = make_plan(SpraySettings(**settings)), []
    with closing(SpraySimulation(plan, backend)) as simulation:
        for _ in range(repeats):
            simulation.start(plan)
            backend.synchronise()
            start = time.perf_counter()
            simulation.run(None, lambda share: None)
            backend.synchronise()
            rates.append(simulation.counts.particle_steps / (time.perf_counter() - start))
    return statistics.median(rates), simulation


def at_the_nozzle(count: int) -> np.ndarray:
    particles = np.zeros(count, PARTICLE)
    particles["position"], particles["velocity"] = (0, 0.2, 0), (1, 0, 0)
    return particles


def fp32_limit() -> float:
    """The card's floating-point operations a second."""
    from pycuda import driver

    device = driver.Device(0)
    lanes = 128 if device.compute_capability() > (8, 0) else 64
    return device.multiprocessor_count * lanes * 2 * device.clock_rate * 1e3


def gpu_speed(backend: Backend) -> None:
    rate, _ = whole_run(backend, particles=2e9)
    report("2 billion particles, created, flown and blended", rate, "steps/s", at_least=5e11)
    report("  share of the card's FP32 limit", 100 * rate * FLOPS_PER_STEP / fp32_limit(), "%")

    module, air = (
        backend.load(Path(__file__).with_name("spray_baseline.cu").resolve()),
        air_record(make_plan(SpraySettings())),
    )
    step_once, fly_bare = module.kernel("step_once"), module.kernel("fly_bare")
    fresh = backend.upload(at_the_nozzle(10**7))
    moving = backend.empty(len(fresh), PARTICLE)
    seconds = median_seconds(backend, lambda: fly_bare(len(fresh), air, fresh, moving))
    steps = int(moving[:1].get()["step"][0])
    report("the bare flight loop", steps * len(fresh) / seconds, "steps/s")

    def launch_every_step() -> None:
        moving.copy_from(fresh)
        for _ in range(steps):
            step_once(len(moving), air, moving)

    usual = steps * len(fresh) / median_seconds(backend, launch_every_step, 3)
    report("one launch a step, flight only", usual, "steps/s")
    report("  the engine against that", rate / usual, "times", at_least=8)


def numba_rate(threads: int) -> float:
    """Steps a second of a plain `prange` loop over particles, which only flies them."""
    import numba

    @numba.njit(parallel=True)
    def fly(positions, velocities):  # type: ignore[no-untyped-def]
        t, half, g, k = np.float32(1e-3), np.float32(0.5e-6), np.float32(9.8), np.float32(0.05)
        steps = 0
        for i in numba.prange(len(positions)):
            (x, y, z), (u, v, w) = positions[i], velocities[i]
            while y > 0:
                slowing = -k * math.sqrt(u * u + v * v + w * w)
                ax, ay, az = slowing * u, slowing * v - g, slowing * w
                x, y, z = x + u * t + ax * half, y + v * t + ay * half, z + w * t + az * half
                u, v, w = u + ax * t, v + ay * t, w + az * t
                steps += 1
            positions[i, 0], positions[i, 1], positions[i, 2] = x, y, z
        return steps

    numba.set_num_threads(threads)
    particles, rates = at_the_nozzle(150_000 * threads), []
    for _ in range(4):  # the first compiles it
        arrays = particles["position"].copy(), particles["velocity"].copy()
        start = time.perf_counter()
        rates.append(fly(*arrays) / (time.perf_counter() - start))
    return statistics.median(rates[1:])


def cpu_speed(backend: Backend) -> None:
    cores, particles = backend.threads, 2_000_000 * backend.threads
    rate, simulation = whole_run(backend, particles=particles)
    report(f"{particles:,} particles on {cores} cores", rate, "steps/s")
    for name, stage in simulation.metrics()["stages"].items():
        report(f"  {name}, {stage['threads']} threads", 100 * stage["busy"], "% busy")
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])  # the three stages' threads then share one core
    with closing(CpuBackend(1)) as one:
        alone, _ = whole_run(one, 1, particles=particles)
    os.sched_setaffinity(0, allowed)
    report("the same work on one core", alone, "steps/s")
    report(f"  {cores} cores against one", rate / alone, "times", at_least=8 if cores >= 16 else None)
    usual = numba_rate(cores)
    report(f"Numba prange on {cores} cores, flight only", usual, "steps/s")
    report("  the pipeline against that", rate / usual, "times", at_least=10)


def speed(backend: Backend) -> None:
    (gpu_speed if backend.name == "cuda" else cpu_speed)(backend)


def variety(backend: Backend) -> None:
    """Inputs other than the one that the targets name."""
    many = 2e8 if backend.name == "cuda" else 2e6 * backend.threads
    cases: dict[str, dict[str, Any]] = {
        "the default run": {},
        "100,000 particles": {"particles": 1e5},
        "a sheet of 8192²": {"particles": many, "sheet": 8192},
        "16 cans": {"particles": many, "cans": 16},
        "a picture": {"particles": many, "pattern": "picture"},
        "still cans with wide cones": {"particles": many, "pattern": "still"},
        "still cans with no cone, which hit six pixels": {"particles": many / 10, "pattern": "still", "cone": 0},
    }
    for name, settings in cases.items():
        report(name, whole_run(backend, **settings)[0], "steps/s")


def frames(backend: Backend) -> None:
    cases: dict[str, tuple[list[str], float | None]] = {"the default run": ([], None)}
    if backend.name == "cuda":
        cases["10 million in the air"] = (["--particles", "4e8"], 8)
        cases["10 million in the air, painting a picture"] = (["--particles", "4e8", "--pattern", "picture"], 8)
        cases["10 million in the air, a sheet of 8192²"] = (["--sheet", "8192"], None)
    for name, (words, target) in cases.items():
        timed = time_frames(["spray", "--backend", backend.name, "--keys", "wait:1000", *words])
        report(f"a frame at 1920×1080: {name}", timed.total, "ms", at_most=target)
        print(timed.breakdown())


def pictures(backend: Backend) -> None:
    import skimage.data

    for name in PHOTOGRAPHS:
        _, simulation = whole_run(backend, 1, picture=Path(skimage.data.__file__).with_name(name))
        report(f"PSNR of {name}", simulation.psnr() or 0, "dB", at_least=24)


def main() -> None:
    parts: dict[str, Callable[[Backend], None]] = {part.__name__: part for part in (speed, variety, frames, pictures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default, all")
    with chosen_backend(parser) as (backend, arguments):
        for name in arguments.parts or parts:
            parts[name](backend)


if __name__ == "__main__":
    main()
