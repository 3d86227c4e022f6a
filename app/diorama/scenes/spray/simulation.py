"""A run of the cans: the particles in the air, the sheet and the counts, on either back end."""

from collections import deque
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, replace
from typing import Any

import numpy as np

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.errors import UserError
from diorama.scenes.contract import Progress, Simulation
from diorama.scenes.spray.bulk import Bulk
from diorama.scenes.spray.engine import Engine, Job, Room
from diorama.scenes.spray.pictures import psnr
from diorama.scenes.spray.pipeline import Pipeline
from diorama.scenes.spray.plan import RULES, STEP_SECONDS, Plan
from diorama.scenes.spray.rig import Hand, Place, Rig, air_record
from diorama.scenes.spray.sheet import Sheet

PARTICLE = RULES.structs["Particle"].dtype
_WHOLE_RUN = 2**64  # of progress
_MOST_PUT_ASIDE = 4
_MOST_ALOFT = 2**30  # kernels count those in 32 bits


@dataclass
class Counts:
    """Since the sheet was clean. Python's integers never overflow."""

    created: int = 0
    hit: int = 0
    missed: int = 0
    airborne: int = 0
    particle_steps: int = 0


@dataclass(frozen=True)
class SavedRun:
    """A run at one moment, on the host. Any back end can carry on from it."""

    plan: Plan
    pixels: np.ndarray
    aloft: np.ndarray
    counts: Counts
    left: int


class Bench:
    """All that a simulation holds on one back end, but for the sheet."""

    def __init__(self, backend: Backend, batch: int | None) -> None:
        self.backend = backend
        self.engine: Engine = Bulk(backend, batch) if backend.name == "cuda" else Pipeline(backend, batch)
        self.rig = Rig(backend)
        self.rooms = [Room(backend, PARTICLE), Room(backend, PARTICLE)]  # the first holds the particles in the air
        self.kept_count = backend.empty(1, np.uint32)
        self._fitted = 0

    def check_fits(self, plan: Plan) -> None:
        """Refuse a plan that would put more in the air than the memory holds, or keep it there for ever."""
        plan.check_lands()
        aloft = min(plan.particles, plan.per_step * plan.longest_flight())
        if aloft > _MOST_ALOFT:
            raise UserError(f"rate: {aloft:,} particles could be in the air at once, and the most is {_MOST_ALOFT:,}")
        if aloft > self._fitted:
            self.backend.check_fits(aloft, self.engine.bytes_per_particle, "particles in the air (see --rate)")
            self._fitted = aloft


class SpraySimulation(Simulation):
    step_seconds = STEP_SECONDS

    def __init__(self, plan: Plan, backend: Backend, batch: int | None = None) -> None:
        self.backend, self.batch, self.steps = backend, batch, 0
        self.timed_runs: dict[str, dict[str, Any]] = {}  # the figures of the last one, by back end
        self.bench = Bench(backend, batch)
        self.sheets_used = 0
        self.painted_by_hand = False  # such a sheet cannot be made again, so it is kept when the next replaces it
        self.put_aside: deque[SavedRun] = deque(maxlen=_MOST_PUT_ASIDE)  # the newest last
        self.start(plan)

    def start(self, plan: Plan) -> None:
        """Begin a run on a clean sheet."""
        self.bench.check_fits(plan)
        sheet = Sheet(self.backend, plan)
        self.keep_hand_work()
        self.sheet: Sheet = sheet
        self.sheets_used += 1
        self.plan: Plan = plan
        self.counts: Counts = Counts()
        self.aloft: Array = self.bench.rooms[0].take(0)
        self.hand: Hand | None = None
        self.left: int = plan.particles  # still to be sprayed in this coat

    def keep_hand_work(self) -> None:
        """Put the present sheet aside, if it was painted by hand."""
        if self.painted_by_hand:
            self.put_aside.append(
                SavedRun(self.plan, self.sheet.pixels.get(), self.aloft.get(), self.counts, self.left)
            )
            self.painted_by_hand = False

    def bring_back(self) -> bool:
        """Carry on with the newest sheet that was put aside, if any. The present one then waits behind the others."""
        if not self.put_aside:
            return False
        saved, rejoins = self.put_aside.pop(), self.painted_by_hand
        try:
            self.start(saved.plan)
        except (UserError, MemoryError):
            self.put_aside.append(saved)
            raise
        self.put_aside.rotate(rejoins)
        self.aloft = self.bench.rooms[0].take(len(saved.aloft))
        self.aloft.set(saved.aloft)
        self.sheet.pixels.set(saved.pixels)
        self.counts, self.left, self.painted_by_hand = saved.counts, saved.left, True
        return True

    def adjust(self, plan: Plan) -> None:
        """Go on with other cans, air or stencil."""
        self.bench.check_fits(plan)
        self.plan = plan

    def spray_again(self) -> None:
        """Start another coat on the same sheet, if the cans have run dry."""
        self.left = self.left or self.plan.particles

    def steer(self, can: int, place: Place) -> None:
        """Have one can spray at a place, while the others wait."""
        self.painted_by_hand = True
        self.hand = self.hand.toward(place) if self.hand and self.hand.held else Hand(can, place, place)

    def let_go(self) -> None:
        self.hand = self.hand and replace(self.hand, held=False).after(0)

    def move_to(self, backend: Backend) -> None:
        """Carry on from exactly here on another back end."""
        bench = Bench(backend, self.batch)
        bench.check_fits(self.plan)
        sheet, aloft = Sheet(backend, self.plan), bench.rooms[0].take(len(self.aloft))
        sheet.pixels.set(self.sheet.pixels.get())
        aloft.set(self.aloft.get())
        self.close()
        self.backend, self.bench, self.sheet, self.aloft = backend, bench, sheet, aloft

    @property
    def finished(self) -> bool:
        return not (self.left or self.counts.airborne or self.hand)

    @property
    def steps_left(self) -> int:
        """At least as many as it takes for the last particle to land."""
        return -(-self.left // self.plan.per_step) + self.plan.longest_flight(steered=self.hand is not None)

    def poses(self) -> np.ndarray:
        """Each can's `Pose`."""
        return self.bench.rig.poses(self.plan, self.hand, self._progress())

    def _progress(self) -> int:
        plan = self.plan
        return (plan.particles - self.left) // plan.per_step * (_WHOLE_RUN // plan.duration) if self.left else 0

    def advance(self, steps: int) -> None:
        self.run(steps, lambda share: None)

    def run(self, steps: int | None, progress: Progress) -> None:
        if steps is None:
            self.let_go()
        first, expected = self.steps, min(self.steps_left, steps or self.steps_left)
        while not self.finished and (steps is None or self.steps < first + steps):
            count = self.steps_left if steps is None else min(first + steps - self.steps, self.steps_left)
            count = min(count, self.bench.engine.most_steps(self.plan.per_step, len(self.plan.cans)))
            if self.hand and not self.hand.held:
                count = min(count, self.hand.glide - self.hand.glided)

            def report(share: float, count: int = count) -> None:
                progress(min((self.steps - first + share * count) / expected, 1))

            self._take(self.job(count), report)
            report(1 if self.finished else 0)

    def job(self, steps: int) -> Job:
        """The next `steps` steps, as an engine takes them."""
        plan, bench, hand = self.plan, self.bench, self.hand
        spraying = 1 if hand else len(plan.cans)
        per_step = plan.rate * spraying
        new = steps * per_step if hand else min(steps * per_step, self.left)
        room = len(self.aloft) + min(new, per_step * plan.longest_flight(steered=hand is not None))
        stretch = RULES.structs["Stretch"](
            seed=plan.seed,
            first_id=self.counts.created,
            progress=self._progress(),
            pace=0 if hand else _WHOLE_RUN // plan.duration % _WHOLE_RUN,
            steps=steps,
            spraying=spraying,
            rate=plan.rate,
        )
        bench.kept_count.clear()
        kept = RULES.structs["Kept"](particles=bench.rooms[1].take(room), count=bench.kept_count, capacity=room)
        records = bench.rig.record(plan, hand), air_record(plan), self.sheet.record(plan), stretch, kept
        return Job(*records, self.aloft, new, per_step, steps, len(plan.cans))

    def _take(self, job: Job, progress: Progress) -> None:
        bench, counts = self.bench, self.counts
        landed = bench.engine.run(job, progress)
        counts.airborne = int(bench.kept_count.get()[0])
        assert counts.airborne <= job.kept.values["capacity"], "particles outlasted the longest flight"
        bench.rooms.reverse()
        self.aloft = bench.rooms[0].take(counts.airborne)
        counts.created += job.new
        counts.hit += landed.hit
        counts.missed += landed.missed
        counts.particle_steps += landed.particle_steps
        if self.hand:
            self.hand = self.hand.after(job.steps)
        else:
            self.left -= job.new
        self.steps += landed.last_landing if self.finished else job.steps

    def psnr(self) -> float | None:
        """How like the photograph the sheet is, in decibels."""
        return psnr(self.sheet.image(self.plan), self.plan.picture) if self.plan.picture else None

    def metrics(self) -> dict[str, Any]:
        figures = asdict(self.counts) | {"cans": len(self.plan.cans), "sheet": list(self.plan.size)}
        if self.plan.picture:
            figures["psnr"] = self.psnr()
        return figures | self.bench.engine.metrics() | ({"timed_run": self.timed_runs} if self.timed_runs else {})

    def state(self) -> Iterable[np.ndarray]:
        """Particles lie in no fixed order, so each is boiled down to one number, and those are sorted."""
        words = self.aloft.get().view(np.uint64).reshape(-1, 4)
        digests = words @ np.array([pow(0x9E3779B97F4A7C15, power, 2**64) for power in range(4)], np.uint64)
        return [self.sheet.pixels.get(), np.array(astuple(self.counts), np.uint64), np.sort(digests)]

    def close(self) -> None:
        self.bench.engine.close()
