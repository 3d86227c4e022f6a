"""The ocean's simulation: a chart, and an entity manager that is ticked at a fixed step."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from diorama.compute.backend import Backend
from diorama.scenes.contract import Simulation
from diorama.scenes.ocean.manager import FLEET_COLUMNS, EntityManager
from diorama.scenes.ocean.sea.trails import TRAIL_STEPS, Trails
from diorama.scenes.ocean.settings import OceanSettings
from diorama.scenes.ocean.ship_types import SHIP_TYPES
from diorama.scenes.ocean.traffic import CRUISE_SECONDS, dismiss_squadron, launch_squadron, launch_traffic, plan_traffic

_BYTES_PER_SHIP = 1200  # its rows, its orders, its trail and its share of the neighbour grid
_STEP_RATE = 60  # a second
_DISMISSAL_STEP = CRUISE_SECONDS * _STEP_RATE


class OceanSimulation(Simulation):
    step_seconds = 1 / _STEP_RATE

    def __init__(self, settings: OceanSettings, backend: Backend) -> None:
        backend.check_fits(settings.ships, _BYTES_PER_SHIP, "ships")
        self.backend, self.steps = backend, 0
        self.chart, sites = plan_traffic(backend, settings.seed, settings.ships - len(SHIP_TYPES), settings.islands)
        self.entities = EntityManager(backend, self.chart, settings.surface_height)
        self.fleet = self.entities.fleet
        launch_squadron(self.entities)
        launch_traffic(self.entities, sites)
        self.trails = Trails(backend, self.step_seconds)
        self.trails.record(self.fleet.record, 0)

    @property
    def seconds(self) -> float:
        return self.steps * self.step_seconds

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            self.entities.tick(self.step_seconds)
            self.steps += 1
            if self.steps == _DISMISSAL_STEP:
                dismiss_squadron(self.entities)
            if self.steps % TRAIL_STEPS == 0:
                self.trails.record(self.fleet.record, self.steps)

    def metrics(self) -> dict[str, Any]:
        ship = self.entities.selected
        selected = ship and {
            "id": ship.id,
            "type": type(ship).__name__,
            "speed": ship.speed,
            "desired_speed": ship.desired_speed,
            "max_speed": ship.max_speed,
            "heading": ship.heading,
            "desired_heading": ship.desired_heading,
            "turn_rate": ship.turn_rate,
            "position": ship.position.tolist(),
        }
        return {"ships": len(self.entities), "selected": selected}

    def state(self) -> Iterable[np.ndarray]:
        yield from (self.fleet[name].get() for name in FLEET_COLUMNS)
        yield from (self.entities.command.columns[name].get() for name in ("queue", "pending"))
