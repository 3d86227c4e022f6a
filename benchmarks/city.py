"""The city's speed: `python -m benchmarks.city [PART ...]`. The part `warp` needs the `peers` group."""

import argparse
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.harness import chosen_backend, median_seconds, report
from diorama.compute.backend import Backend
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import CitySimulation
from tests.scenes.city.staging import lattice, small_map, staged

STEPS = 32  # timed together: eight rounds of decisions and one census
STEP_TARGETS = {10**6: 0.3, 10**7: 2.5}  # ms on an H100 or H200


def sizes(backend: Backend) -> tuple[int, int]:
    return (10**6, 10**7) if backend.name == "cuda" else (10**5, 10**6)


def outbreak(backend: Backend, citizens: int, city: str = "open", infected: float = 0.001) -> CitySimulation:
    """Every rule at work: five saucers, an army, and zombies all over the map who have hunted for 4 s."""
    zombies, soldiers = round(citizens * infected), citizens // 500 + 1  # too few soldiers to end it
    settings = CitySettings(map=city, citizens=citizens, zombies=zombies, soldiers=soldiers, saucers=5)
    simulation = CitySimulation(settings, backend)
    simulation.send_army()
    simulation.advance(STEPS)
    return simulation


def step_milliseconds(simulation: CitySimulation, repeats: int = 3) -> float:
    return 1000 * median_seconds(simulation.backend, partial(simulation.advance, STEPS), repeats) / STEPS


def with_size(backend: Backend, create: Callable[[], CitySimulation]) -> tuple[CitySimulation, int]:
    """A new simulation, and the bytes that it holds on its back end."""
    outbreak(backend, 1)  # so that the kernels are loaded already
    free = backend.free_bytes()
    tracemalloc.start()
    simulation = create()
    traced, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return simulation, free - backend.free_bytes() if backend.name == "cuda" else traced


def breakdown(simulation: CitySimulation) -> None:
    """Print each kernel's share of a step, and who is there."""
    timings = simulation.backend.timings
    timings.enabled = True
    simulation.advance(STEPS)
    timings.enabled = False
    print("   ", ", ".join(f"{name} {total / STEPS:.3f}" for name, total in timings.collect().items()))
    print("   ", ", ".join(f"{name} {count:,}" for name, count in simulation.metrics().items()))


def steps(backend: Backend) -> None:
    """The open square, and how time and memory grow."""
    costs = []
    for citizens in sizes(backend):
        simulation, size = with_size(backend, partial(outbreak, backend, citizens))
        costs.append((step_milliseconds(simulation), size))
        target = STEP_TARGETS[citizens] if backend.name == "cuda" else None
        report(f"open, {citizens:,} citizens: a step", costs[-1][0], "ms", at_most=target)
        breakdown(simulation)
        report(f"open, {citizens:,} citizens: memory", size / 1e6, "MB")
        del simulation
    for name, ratio in zip(("time", "memory"), np.divide(*costs[::-1]), strict=True):
        report(f"ten times the citizens: {name}", ratio, "times", at_most=12)


def others(backend: Backend) -> None:
    """Other maps, sizes and stages of an outbreak."""
    small, large = sizes(backend)
    cases = [("washington", citizens, 0.001) for citizens in (200_000, small, large)]
    cases += [("chicago", small, 0.001), ("open", 1000, 0.001), ("open", small, 0.00001), ("open", small, 0.1)]
    for city, citizens, infected in cases:
        simulation = outbreak(backend, citizens, city, infected)
        report(
            f"{city}, {citizens:,} citizens, {simulation.settings.zombies:,} zombies",
            step_milliseconds(simulation),
            "ms",
        )
        breakdown(simulation)


def crush(backend: Backend) -> None:
    """Everybody makes for one 2 m door, starting ever more tightly packed. Cost must stay bounded."""
    people = sizes(backend)[0]
    half = people**0.5 / 2 + 20
    walls = [(-half, 0, -1, 1), (1, 0, half, 1)]
    room = small_map((-half, -2 * half, half, 30), (0, 25), walls, radius=4, resolution=0.5)
    cast = np.where(np.arange(people) % 1000, "TRAVELLER", "ZOMBIE")
    for density in (1, 4, 7, 20, 1000):
        side = (people / density) ** 0.5
        simulation = staged(backend, room, lattice((-side / 2, -side - 1, side / 2, -1), people), cast)
        report(f"crush of {people:,} at a door, from {density} to a m²", step_milliseconds(simulation, 1), "ms")


def arrivals(backend: Backend) -> None:
    """Washington in peace, until everybody with a target has reached it or three hours have passed there."""
    for citizens in (200_000, 10**6) if backend.name == "cuda" else (10_000,):
        simulation = CitySimulation(CitySettings(citizens=citizens, saucers=0), backend)
        travellers = simulation.census().travellers
        while simulation.census().travellers and simulation.steps * simulation.dt < 3 * 3600:
            simulation.advance(1024)
        name = f"washington, {citizens:,} citizens, {simulation.steps * simulation.dt / 60:.0f} min"
        report(f"{name}: arrived", 100 * simulation.census().arrived / travellers, "%", at_least=99)
        report(f"{name}: in obstacles", max(each.in_obstacle for each in simulation.history.counts), "", at_most=0)


def warp(backend: Backend) -> None:
    """A whole step against Warp's bare neighbour step, which has one thread on the CPU: compare with `--threads 1`."""
    from benchmarks.city_baseline import warp_step

    for agents in sizes(backend):
        ours = step_milliseconds(outbreak(backend, agents))
        theirs = 1000 * median_seconds(backend, warp_step(agents, backend.name))
        report(f"Warp's bare step, {agents:,} agents", theirs, "ms")
        report(f"    against our whole step of {ours:.4g} ms", theirs / ours, "times", at_least=2)


PARTS = {part.__name__: part for part in (steps, others, crush, arrivals, warp)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default the first three")
    with chosen_backend(parser) as (chosen, arguments):
        for part in arguments.parts or ("steps", "others", "crush"):
            PARTS[part](chosen)
