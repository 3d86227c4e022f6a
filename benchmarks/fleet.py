"""The fleet with no picture: the time of a step, and of creating and ordering every ship, against the fleet's size."""

import argparse
from functools import partial

import numpy as np

from benchmarks.harness import chosen_backend, median_seconds, report
from diorama.scenes.ocean import orders
from diorama.scenes.ocean.settings import OceanSettings
from diorama.scenes.ocean.simulation import OceanSimulation

STEPS = 120  # a whole number of the pilots' watches and of the trails' marks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ships", type=int, nargs="+", default=[5, 1000, 10_000, 100_000])
    with chosen_backend(parser) as (backend, arguments):
        for ships in arguments.ships:
            create = partial(OceanSimulation, OceanSettings(ships=ships), backend)
            report(f"{ships:,} ships: create", 1e3 * median_seconds(backend, create, 3), "ms")
            simulation = create()
            seconds = median_seconds(backend, partial(simulation.advance, STEPS), 3)
            report(f"{ships:,} ships: one step", 1e6 * seconds / STEPS, "µs")
            order = partial(orders.move, simulation.entities, np.arange(ships), (0, 0))
            report(f"{ships:,} ships: order them all to one place", 1e3 * median_seconds(backend, order, 1), "ms")


if __name__ == "__main__":
    main()
