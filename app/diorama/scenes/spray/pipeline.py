"""The CPU's schedule: parcels of particles pass through three stages, each with threads of its own.

    create ──▶ move ──▶ colour

The calling thread does none of the three jobs: it only passes parcels from each stage's buffer to the next. Movers
finish in any order, but parcels leave their buffer in the order that they were sprayed. So when a painter is handed
one, it knows that nothing still to come can land before the next was sprayed, and blends every hit up to that step.
"""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.scenes.contract import Progress
from diorama.scenes.spray.engine import Engine, Job, Landed, Room
from diorama.scenes.spray.stages import Stage

_PARCEL = (2**13, 2**17)  # particles; the largest takes about 10 ms to move, next to 0.2 ms of Python
_MOST_PARTICLES, _MOST_STEPS = 2**31, 2**20  # in a stretch, whose kernels count both in 32 bits
_BYTES_IN_A_PARCEL = 60  # for each particle: itself, its hit before and after sorting, and room to grow
_EVERY_TURN = 2**32 - 1


@dataclass
class Parcel:
    """Particles on their way to be moved."""

    particles: Array
    hits: Array  # scratch for the mover
    first: int | None  # the first one's number among the stretch's new particles; None if they are old
    until: int  # no later parcel has a hit before this turn


@dataclass
class Heap:
    """A moved parcel: its hits, sorted into a pile for each painter."""

    hits: Array
    piles: np.ndarray
    moved: dict[str, int]  # `Moved` in pipeline.cu
    until: int


class Painter:
    """Blends the hits on its own share of the pixels, in order."""

    def __init__(self, backend: Backend, number: int) -> None:
        module = backend.load("spray/pipeline.cu")
        self._backend, self._number, self._blend = backend, number, module.kernel("colour_piles")
        self._heaps: deque[Heap] = deque()  # those that still have hits to come
        self._piles = np.empty(0, module.structs["Pile"].dtype)  # what is left of each

    def colour(self, job: Job, heap: Heap) -> None:
        self._heaps.append(heap)
        self._piles = piles = np.frombuffer(
            bytearray(self._piles.tobytes() + heap.piles[self._number].tobytes()), self._piles.dtype
        )
        self._blend(
            1,
            Array(self._backend, piles.ctypes.data, len(piles), piles.dtype, piles),
            len(piles),
            heap.until,
            job.sheet,
        )
        while self._heaps and self._heaps[0].moved["last_turn"] < heap.until:
            self._heaps.popleft()
        self._piles = piles[len(piles) - len(self._heaps) :]


class Pipeline(Engine):
    bytes_per_particle = 80

    def __init__(self, backend: Backend, batch: int | None) -> None:
        module = backend.load("spray/pipeline.cu")
        self._backend, self._batch, self._structs = backend, batch, module.structs
        self._create_parcel, self._move_parcel, self._sort_parcel = map(
            module.kernel, ("create_parcel", "move_parcel", "sort_parcel")
        )
        cores = backend.threads
        # Creating takes from a twentieth of the work to a fifth, for a picture, and colouring about a tenth.
        creators, movers, painters = -(-cores // 5), cores - cores // 8, -(-cores // 6)
        self._creating = Stage("create", self._create, creators, capacity=2 * creators + 1)
        self._moving = Stage("move", self._move, movers, capacity=2 * movers)
        self._colouring = [
            Stage("colour", Painter(backend, number).colour, 1, movers + 1) for number in range(painters)
        ]
        self._stages: list[Stage[Any]] = [self._creating, self._moving, *self._colouring]
        slots = self._creating.capacity + self._moving.capacity + 1  # as many as can hold a parcel at once
        self._slots = [
            [Room(backend, module.structs[name].dtype) for name in ("Particle", "Hit")] for _ in range(slots)
        ]
        if batch:
            backend.check_fits(batch, slots * _BYTES_IN_A_PARCEL, "particles in a batch")
        self._seconds = 0.0

    def most_steps(self, per_step: int, cans: int) -> int:
        return min(_MOST_PARTICLES // per_step, _MOST_STEPS)

    def run(self, job: Job, progress: Progress) -> Landed:
        start = time.perf_counter()
        hit = missed = particle_steps = last_landing = 0
        try:
            for heap in self._flow(job):
                hit, missed = hit + heap.moved["hit"], missed + heap.moved["missed"]
                particle_steps += heap.moved["particle_steps"]
                last_landing = max(last_landing, heap.moved["last_landing"])
                progress(min(heap.until / (job.steps * job.cans), 1))
        finally:  # after an error or Ctrl+C, no thread may go on working
            for stage in self._stages:
                stage.abandon()
            self._seconds += time.perf_counter() - start
        return Landed(hit, missed, particle_steps, last_landing)

    def _flow(self, job: Job) -> Iterator[Heap]:
        """Pass parcels along until the last is coloured, yielding each as it leaves the movers."""
        creating, moving = self._creating, self._moving
        parcels = self._parcels(job)
        while True:
            while not creating.full and (parcel := next(parcels, None)):
                creating.put(job, parcel)
            sources: list[Stage[Any]] = [stage for stage in (moving, creating) if len(stage)][: 1 if moving.full else 2]
            if not sources:
                break
            wait([stage.next for stage in sources], return_when=FIRST_COMPLETED)
            while len(creating) and creating.next.done() and not moving.full:
                moving.put(job, creating.take())
            if len(moving) and moving.next.done():
                heap = moving.take()
                for painter in self._colouring:
                    while painter.full or (len(painter) and painter.next.done()):
                        painter.take()
                    painter.put(job, heap)
                yield heap
        for painter in self._colouring:
            while len(painter):
                painter.take()

    def _parcels(self, job: Job) -> Iterator[Parcel]:
        """The particles that were in the air, and then the new ones in the order that they leave the nozzles."""
        old, slots = len(job.old), cycle(self._slots)
        size = self._batch or min(max((old + job.new) // self._moving.capacity + 1, _PARCEL[0]), _PARCEL[1])
        for first in range(0, old, size):
            particles, last = job.old[first : first + size], first + size >= old and not job.new
            yield Parcel(particles, next(slots)[1].take(len(particles)), None, _EVERY_TURN if last else 0)
        for first in range(0, job.new, size):
            end = min(first + size, job.new)
            particles, hits = (room.take(end - first) for room in next(slots))
            yield Parcel(particles, hits, first, _EVERY_TURN if end == job.new else end // job.per_step * job.cans)

    def _create(self, job: Job, parcel: Parcel) -> Parcel:
        if parcel.first is not None:
            self._create_parcel(1, job.rig, job.air, job.stretch, parcel.first, len(parcel.particles), parcel.particles)
        return parcel

    def _move(self, job: Job, parcel: Parcel) -> Heap:
        backend, particles, painters = self._backend, parcel.particles, len(self._colouring)
        result = backend.empty(1, self._structs["Moved"].dtype)
        self._move_parcel(1, particles, len(particles), job.air, job.steps, job.sheet, job.kept, parcel.hits, result)
        moved = dict(zip(self._structs["Moved"].fields, result.get().item(), strict=True))
        turns = max(moved["last_turn"] - moved["first_turn"] + 1, 0)
        hits, piles = (
            backend.empty(moved["hit"], parcel.hits.dtype),
            backend.empty(painters, self._structs["Pile"].dtype),
        )
        bins = backend.zeros(painters * turns, np.uint32)
        self._sort_parcel(1, parcel.hits, len(hits), moved["first_turn"], turns, painters, bins, hits, piles)
        return Heap(hits, piles.get(), moved, parcel.until)

    def metrics(self) -> dict[str, Any]:
        """Each stage's threads, and the share of the pipeline's running time for which they had a job in hand."""
        figures = {}
        for stages in ([self._creating], [self._moving], self._colouring):
            threads, busy = sum(stage.threads for stage in stages), sum(stage.busy_seconds for stage in stages)
            figures[stages[0].name] = {"threads": threads, "busy": round(busy / (threads * self._seconds or 1), 3)}
        return {"stages": figures}

    def close(self) -> None:
        for stage in self._stages:
            stage.close()
