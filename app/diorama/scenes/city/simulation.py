"""The city's state, and the launches that step it. The rules are in cuda/city/."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from diorama.compute.backend import Backend
from diorama.compute.grid import Grid
from diorama.compute.layout import Record
from diorama.errors import UserError
from diorama.scenes.city.census import Census, History
from diorama.scenes.city.maps.atlas import ELSEWHERE, GATHERING, CityMap, open_map, position
from diorama.scenes.city.maps.schema import GATHERED
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.contract import Simulation

USUAL_CITIZENS = 200_000
MOST_ARMIES = 8  # how many times soldiers can be sent; their slots are set aside at the start
_CITIZENS_PER_SOLDIER = 25
_FROM_BASE = 0.8  # the share of soldiers who start at the base; the others are already in town
_FULLEST = 4.0  # people/m² that may start anywhere
_ROOMY = 0.25  # people/m² on a small map, unless the user says how many
_GRAINS = {"walk": 16, "decide": 2048}  # batches and people that are worth a CPU thread
_BYTES_EACH = 2 * (8 + 16) + 4 + 1 + 8 * 8  # two copies, a rank, a blow, and up to eight cells of the grid


class CitySimulation(Simulation):
    """`people` holds `count` people in cell order."""

    step_seconds = 1 / 60  # a step is an eighth of a second in the city, so the window shows a time-lapse

    def __init__(self, settings: CitySettings, backend: Backend, city: CityMap | None = None) -> None:
        self.settings, self.backend = settings, backend
        wanted = USUAL_CITIZENS if settings.citizens is None else settings.citizens
        backend.check_fits(wanted + settings.zombies, _BYTES_EACH * (1 + MOST_ARMIES / _CITIZENS_PER_SOLDIER), "people")
        self.map = city or open_map(settings.map, max(wanted, settings.zombies))
        self.module = backend.load("city/city.cu")
        self.constants, self.dt = self.module.constants, self.module.reals["STEP_SECONDS"]
        names = ("walk", "settle", "stand_still", "mark", "fly", "decide", "enlist", "send_saucer", "census")
        self._kernels = {name: self.module.kernel(name, _GRAINS.get(name, 0)) for name in names}
        self.steps = self.count = self.armies_sent = self._saucers_sent = 0
        haunts, elsewhere = (self._spots(np.flatnonzero(self.map.zones == zone)) for zone in (GATHERING, ELSEWHERE))
        gathered = GATHERED
        if not haunts.values["count"]:  # the map has no gathering, so the crowd is everywhere
            haunts, gathered = elsewhere, 1.0
        self._room = int(haunts.values["count"] * self.map.texel**2 * _FULLEST / gathered)
        citizens = self._that_fit()
        self.army_size = settings.soldiers or min(max(citizens // _CITIZENS_PER_SOLDIER, 1), 250_000)
        self._allocate(citizens + settings.zombies + MOST_ARMIES * self.army_size, haunts)
        for role, total in (("TRAVELLER", citizens), ("ZOMBIE", settings.zombies)):
            self._enlist(haunts, round(total * gathered), role)
            self._enlist(elsewhere, total - round(total * gathered), role)
        self.sort()
        for _ in range(settings.saucers):
            self.send_saucer()
        self.history = History(self.dt)
        self.history.add(self.census())

    def _spots(self, texels: np.ndarray) -> Record:
        return self.module.structs["Spots"](texels=self.backend.upload(texels, np.int32), count=len(texels))

    def _that_fit(self) -> int:
        """How many citizens to start with."""
        citizens, most = self.settings.citizens, self._room
        if citizens is None:
            roomy = math.ceil(most * _ROOMY / _FULLEST)
            citizens = USUAL_CITIZENS if self.settings.map == "open" else min(USUAL_CITIZENS, roomy)
        if (crowd := citizens + self.settings.zombies + (self.settings.soldiers or 0)) > most:
            raise UserError(
                f"a crowd of {crowd:,} cannot fit on {self.map.title}; at {_FULLEST:g} to a m², {most:,} would"
            )
        return citizens

    def _allocate(self, capacity: int, haunts: Record) -> None:
        backend, structs, constants, city = self.backend, self.module.structs, self.constants, self.map
        backend.check_fits(capacity, _BYTES_EACH, "people")
        self.capacity = capacity
        self.people, self._moved = (
            structs["People"](
                places=backend.zeros((capacity + constants["PADDING"], 2), np.float32),
                persons=backend.zeros(capacity, structs["Person"].dtype),
            )
            for _ in range(2)
        )
        self._blows, self._arrivals = backend.zeros(capacity, np.uint8), backend.zeros(1, np.uint32)
        self._totals = backend.zeros(constants["ROLES"] + 1, np.int32)
        self.grid = Grid(backend, city.corner, city.size, self.module.reals["SQUARE"], capacity, constants["GRAVES"])
        words = self.grid.columns // 32 + 3
        self.senses = structs["Senses"](
            marks=backend.zeros((constants["KINDS"], self.grid.rows, words), np.uint32),
            words=words,
            sightings=backend.zeros(constants["DISTRICTS"] ** 2, np.uint64),
        )
        self.ground = structs["Ground"](
            corner=city.corner,
            texels_per_metre=1 / city.texel,
            columns=city.zones.shape[1],
            rows=city.zones.shape[0],
            clearance=backend.upload(city.clearance),
            flows=backend.upload(city.flows),
        )
        self.saucers = backend.zeros(constants["MOST_SAUCERS"], structs["Saucer"].dtype)
        spires = [position(place) for place in city.named("spire")]
        self.sky = structs["Sky"](
            saucers=self.saucers, haunts=haunts, spire=spires[0] if spires else (0, 0), has_spire=bool(spires)
        )
        self.rules = self._rules()

    def _rules(self) -> Record:
        settings = self.settings
        walk, army, zombie = settings.walk_speed, settings.army_speed, settings.zombie_speed
        calm_and_alarmed = {
            "TRAVELLER": (walk, walk),
            "WANDERER": (walk, walk),
            "FLEEING": (settings.flee_speed, settings.flee_speed),
            "ZOMBIE": (zombie / 2, zombie),
            "MARCHING": (army, army),
            "GUARD": (walk, 0),  # stands still to fire
            "PATROL": (army, army / 3),
            "DEAD": (0, 0),
        }
        return self.module.structs["Rules"](
            seed=settings.seed,
            speeds=np.transpose(
                [calm_and_alarmed[role] for role in sorted(calm_and_alarmed, key=self.constants.__getitem__)]
            ),
            sight=settings.sight,
            army_goal=np.argmax([target.defended for target in self.map.named("target")]),
        )

    def _enlist(self, spots: Record, count: int, role: str) -> None:
        newcomers = (self.count, count, self.constants[role], len(self.map.flows))
        self._kernels["enlist"](count, self.rules, self.ground, spots, self.people, *newcomers)
        self.count += count

    def sort(self) -> None:
        """Put `people` back in cell order, after some have been added or changed."""
        self._kernels["stand_still"](self.count, self.grid.record, self.people, self._moved)
        self._settle()

    def _settle(self) -> None:
        self.grid.scan()
        self._kernels["settle"](self.count, self.grid.record, self._moved, self.people)

    def send_saucer(self) -> bool:
        """Send a saucer in from the edge, unless the sky is full."""
        free = np.flatnonzero(self.saucers.get()["mode"] == self.constants["ABSENT"])
        if len(free):
            self._kernels["send_saucer"](1, self.rules, self.ground, self.sky, free[0], self._saucers_sent)
            self._saucers_sent += 1
        return bool(len(free))

    def send_army(self) -> bool:
        """Send `army_size` soldiers in, unless none are left or the map has no room for them."""
        if self.armies_sent == MOST_ARMIES or (self.armies_sent and self.count + self.army_size > self._room):
            return False
        self.armies_sent += 1
        marching = round(self.army_size * _FROM_BASE)
        self._enlist(self._spots(self.map.muster[: int(4 * marching / self.map.texel**2) + 1]), marching, "MARCHING")
        self._enlist(self.sky.values["haunts"], self.army_size - marching, "MARCHING")
        self.sort()
        self.history.add(self.census())
        return True

    def advance(self, steps: int) -> None:
        walk, world = self._kernels["walk"], (self.rules, self.ground, self.grid.record)
        for _ in range(steps):
            persons, blows = self.people.values["persons"], None
            if self.steps % self.constants["STEPS_PER_DECISION"] == 0:
                persons, blows = self._moved.values["persons"], self._blows
                self.look_round()
                self._kernels["fly"](1, *world, self.senses, self.sky, self.people, blows, self.steps)
                outcome = (persons, blows, self._arrivals, self.steps)
                self._kernels["decide"](self.count, *world, self.senses, self.sky, self.people, *outcome)
            batches = -(-self.count // self.constants["BATCH"])
            walk(batches, self.count, *world, self.people.values["places"], persons, blows, self._moved)
            self._settle()
            self.steps += 1
            if self.steps % History.STEPS_APART == 0:
                self.history.add(self.census())

    def look_round(self) -> None:
        """Bring `senses` up to date."""
        self.senses.values["marks"].clear()
        self.senses.values["sightings"].clear()
        self._kernels["mark"](self.count, self.senses, self.grid.record, self.people)

    def census(self) -> Census:
        """Count everybody now."""
        self._totals.clear()
        shares = -(-self.count // self.constants["CENSUS_SHARE"])
        self._kernels["census"](shares, self.ground, self.people, self.count, self._totals)
        *roles, in_obstacle = self._totals.get().tolist()
        flying = int((self.saucers.get()["mode"] >= self.constants["CRUISING"]).sum())
        return Census._make((self.steps, *roles, flying, int(self._arrivals.get()[0]), in_obstacle))

    def metrics(self) -> dict[str, Any]:
        return self.census().populations()

    def by_id(self) -> tuple[np.ndarray, np.ndarray]:
        """Everybody's place and `Person`, in the order of their ids."""
        places, persons = (self.people.values[name][: self.count].get() for name in ("places", "persons"))
        slots = np.empty(self.count, np.int32)
        slots[persons["id"]] = np.arange(self.count, dtype=np.int32)
        return places.take(slots, axis=0), persons.take(slots)

    def state(self) -> Iterable[np.ndarray]:
        return *self.by_id(), self.saucers.get(), self._arrivals.get()
