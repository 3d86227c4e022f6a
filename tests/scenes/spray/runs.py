"""Runs of the spray simulation, and plain references to hold them against."""

from contextlib import closing
from pathlib import Path

import numpy as np

from diorama.scenes.spray.plan import make_plan
from diorama.scenes.spray.settings import SpraySettings
from diorama.scenes.spray.simulation import SpraySimulation


def simulation_of(backend, **values):
    settings = SpraySettings(**values)
    return closing(SpraySimulation(make_plan(settings), backend, settings.batch))


def finished(backend, **settings):
    with simulation_of(backend, **settings) as simulation:
        simulation.run(None, lambda share: None)
    return simulation


def probes(backend):
    return backend.load(Path(__file__).with_name("probes.cu"))


def flights_of(simulation):
    """Every particle that a fresh simulation is about to spray, each flown on its own."""
    module = probes(simulation.backend)
    job = simulation.job(simulation.plan.duration)
    flights = simulation.backend.zeros(job.new, module.structs["Flight"].dtype)
    module.kernel("fly_alone")(job.new, job.rig, job.air, job.stretch, job.sheet, flights)
    return flights.get()


def fly_in_float64(born, air):
    """The steps that each particle takes, and where its path crosses the desk."""
    position, velocity, t = born["position"].astype(float), born["velocity"].astype(float), 0.001
    steps, places = np.zeros(len(born), int), np.zeros((len(born), 2))
    while (aloft := position[:, 1] > 0).any():
        relative = velocity - (air.wind[0], 0, air.wind[1])
        a = (0, -air.gravity, 0) - air.drag * np.linalg.norm(relative, axis=1, keepdims=True) * relative
        after = position + velocity * t + a * t * t / 2
        ends = aloft & (after[:, 1] <= 0)
        share = position[ends, 1:2] / (position - after)[ends, 1:2]
        places[ends] = (position[ends] + share * (after - position)[ends])[:, ::2]
        position, velocity, steps = after, velocity + a * t, steps + aloft
    return steps, places


def blend_serially(flights, plan, key):
    """The sheet (pixels, 3), from one hit after another in the order of `key(landing step, can)`."""
    paints = [[257 * byte for byte in bytes.fromhex(can.colour[1:])] for can in plan.cans]
    hits = zip(
        *(each.tolist() for each in (flights["landed"]["step"], flights["landed"]["can"], flights["pixel"])),
        strict=True,
    )
    painted = {}
    for _, can, pixel in sorted(hits, key=lambda hit: key(*hit[:2])):
        if pixel >= 0:
            old = painted.get(pixel, [65535] * 3)
            painted[pixel] = [paint + int(9 * (was - paint) / 10) for was, paint in zip(old, paints[can], strict=True)]
    sheet = np.full((plan.size[0] * plan.size[1], 3), 65535)
    sheet[list(painted)] = list(painted.values())
    return sheet


def colours(simulation):
    return simulation.sheet.pixels.get().view(np.uint16).reshape(-1, 4)[:, :3]
