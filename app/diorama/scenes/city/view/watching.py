"""Questions that the camera and the overlay ask of the simulation. None of them changes it."""

import math

import numpy as np

from diorama.scenes.city.simulation import CitySimulation


class Watcher:
    def __init__(self, simulation: CitySimulation) -> None:
        self._simulation, backend = simulation, simulation.backend
        module = backend.load("city/view/watching.cu")
        self._pick, self._look_up, self._gather = map(module.kernel, ("pick", "look_up", "gather_zombies"))
        self._nearest = backend.empty(1, np.uint64)
        self._found = backend.zeros(1, module.structs["Whereabouts"].dtype)
        self._patches = backend.empty(module.constants["PATCHES"] ** 2, module.structs["Patch"].dtype)

    def nearest_person(self, place: np.ndarray, reach: float, role: str = "") -> int | None:
        """The id of the living person, or the one of a `role`, nearest to a place, if any is within `reach` metres."""
        constants = self._simulation.constants
        roles = 1 << constants[role] if role else (1 << constants["DEAD"]) - 1
        self._nearest.clear(0xFF)
        self._pick(self._simulation.count, self._simulation.people, place, reach, roles, self._nearest)
        person = int(self._nearest.get()[0]) & 0xFFFFFFFF
        return person if person < self._simulation.count else None

    def look_up(self, person: int) -> np.void:
        """The `person` and `place` of the one with this id."""
        self._look_up(self._simulation.count, self._simulation.people, person, self._found)
        return self._found.get()[0]

    def find_outbreak(self) -> np.ndarray | None:
        """Where a zombie stands, amid the patch of the map where most are hunting; None if there are no zombies."""
        self._patches.clear()
        self._gather(self._simulation.count, self._simulation.people, self._simulation.ground, self._patches)
        patches = self._patches.get()
        worst = patches[patches["weight"].argmax()]
        middle = np.array([worst["east"], worst["south"]]) / max(worst["weight"], 1)
        zombie = self.nearest_person(middle, math.inf, "ZOMBIE")  # the middle itself may be inside a building
        return None if zombie is None else self.look_up(zombie)["place"]


def decisions_since(simulation: CitySimulation) -> float:
    """How much of the time from the last decision to the next has passed."""
    period = simulation.constants["STEPS_PER_DECISION"]
    return ((simulation.steps - 1) % period + 1) / period


def saucers_now(simulation: CitySimulation) -> np.ndarray:
    """The `Saucer`s in the sky, each moved on from its last decision to the present step."""
    saucers = simulation.saucers.get()
    seconds = decisions_since(simulation) * simulation.constants["STEPS_PER_DECISION"] * simulation.dt
    saucers["place"] += saucers["velocity"] * np.float32(seconds)
    return saucers[saucers["mode"] != simulation.constants["ABSENT"]]
