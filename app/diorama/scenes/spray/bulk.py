"""The GPU's schedule: five launches for millions of particles and hundreds of steps. See cuda/spray/bulk.cu."""

import numpy as np

from diorama.compute.backend import Backend
from diorama.scenes.contract import Progress
from diorama.scenes.spray.engine import Engine, Job, Landed, Room

_BATCH = 2**24  # new particles in a stretch: enough to hide the launches and the wait for the counts
_MOST_TURNS = 8192  # each has a bin for every painter


class Bulk(Engine):
    bytes_per_particle = 200

    def __init__(self, backend: Backend, batch: int | None) -> None:
        module = backend.load("spray/bulk.cu")
        self._batch = batch or _BATCH
        self._fly, self._add_up_bins, self._add_up_parts, self._sort, self._paint = map(
            module.kernel, ("fly_particles", "add_up_bins", "add_up_parts", "sort_hits", "paint_hits")
        )
        self._bins_struct = module.structs["Bins"]
        self._painters, self._part_count = module.constants["PAINTERS"], module.constants["PARTS"]
        self._hits, self._sorted = (Room(backend, module.structs["Hit"].dtype) for _ in range(2))
        self._counts = Room(backend, np.uint32)
        self._parts = backend.empty((self._part_count, self._painters), np.uint32)
        self._lists = backend.empty((self._painters, 2), np.uint32)
        self._tallies = backend.empty(1, module.structs["Tallies"].dtype)

    def most_steps(self, per_step: int, cans: int) -> int:
        return max(min(self._batch // per_step, _MOST_TURNS // cans), 1)

    def run(self, job: Job, progress: Progress) -> Landed:
        count, turns = len(job.old) + job.new, job.steps * job.cans
        hits, in_order, counts = (
            self._hits.take(count),
            self._sorted.take(count),
            self._counts.take(turns * self._painters),
        )
        bins = self._bins_struct(
            counts=counts,
            parts=self._parts,
            lists=self._lists,
            turns=turns,
            turns_per_part=-(-turns // self._part_count),
        )
        counts.clear()
        self._tallies.clear()
        self._fly(
            count, job.old, len(job.old), job.rig, job.air, job.stretch, job.sheet, job.kept, hits, bins, self._tallies
        )
        self._add_up_bins(self._part_count * self._painters, bins)
        self._add_up_parts(self._painters, bins, self._tallies)
        self._sort(count, hits, bins, in_order)
        self._paint(self._painters, in_order, bins, job.sheet)
        tallies = self._tallies.get()[0]
        hit, missed, particle_steps = (int(tallies[name].sum()) for name in ("hit", "missed", "particle_steps"))
        return Landed(hit, missed, particle_steps, int(tallies["last_landing"].max()))
