"""The ships that a run starts with: a squadron with one of each type, and traffic around it."""

import math

import numpy as np

from diorama.compute.backend import Backend
from diorama.scenes.ocean.chart import LEAST_HALF_WIDTH, TILE, Chart
from diorama.scenes.ocean.command import Task
from diorama.scenes.ocean.manager import EntityManager, type_table
from diorama.scenes.ocean.ship_types import SHIP_TYPES, Alien, Carrier, Destroyer, Frigate, Speedboat

SQUADRON_SPEED = 11.0  # m/s, along +x, where the line z = 0 is a clear channel through home waters
CRUISE_SECONDS = 330  # by then the squadron is nearing the edge of the smallest sea
_STATIONS = {Destroyer: (0, 0), Carrier: (-345, -75), Speedboat: (52, 72), Frigate: (-55, -300), Alien: (-128, 64)}
_KEPT_CLEAR = 750.0  # m round the origin, for the squadron
_ROOM = 250_000.0  # m² of sea for each ship


def launch_squadron(entities: EntityManager) -> None:
    """One ship of each type, under way. A type with no station of its own joins the line astern."""
    for index, kind in enumerate(SHIP_TYPES):
        entities.create(kind, _STATIONS.get(kind, (-400 * (index - 3), 0)), 0.0, SQUADRON_SPEED)


def dismiss_squadron(entities: EntityManager) -> None:
    """Those of its ships that nobody has steered or ordered join the traffic, and so do not fetch up on the edge."""
    reports = entities.command.report(np.arange(len(SHIP_TYPES)))
    as_launched = (reports["desired_heading"] == 0) & (reports["desired_speed"] == SQUADRON_SPEED)
    idle = np.flatnonzero(as_launched & (reports["order"]["task"] == Task.BY_HAND))
    entities.command.give(idle, Task.ROAM, reports["position"][idle])


def plan_traffic(backend: Backend, seed: int, ships: int, island_share: float) -> tuple[Chart, np.ndarray]:
    """The narrowest sea of whole tiles with room for `ships` ships of traffic, and a `Site` for each of them."""
    half_width = max(math.ceil(math.sqrt(ships * _ROOM) / 2 / TILE) * TILE, LEAST_HALF_WIDTH)
    while True:
        chart = Chart(backend, seed, half_width, island_share)
        sites = _usable_sites(backend, chart)
        if len(sites) >= ships:
            return chart, sites[np.argsort(sites["rank"], kind="stable")[:ships]]
        half_width += TILE


def _usable_sites(backend: Backend, chart: Chart) -> np.ndarray:
    module = backend.load("ocean/chart.cu")
    side = int(2 * chart.half_width / module.reals["SITE_SPACING"])
    lottery = backend.upload(np.arange(len(SHIP_TYPES)).repeat([kind.commonness for kind in SHIP_TYPES]), np.uint8)
    sites = backend.empty(side * side, module.structs["Site"].dtype)
    types = backend.upload(type_table())
    module.kernel("propose_sites")(len(sites), chart.record, types, lottery, len(lottery), side, _KEPT_CLEAR, sites)
    found = sites.get()
    return found[found["rank"] >= 0]


def launch_traffic(entities: EntityManager, sites: np.ndarray) -> None:
    """A roaming ship at each site. Its first port is where it stands, so it at once thinks of another."""
    speeds = entities.types["max_speed"][sites["type"]] / 2
    ids = entities.create_many(sites["type"], sites["place"], sites["heading"], speeds)
    entities.command.give(np.asarray(ids), Task.ROAM, sites["place"])
