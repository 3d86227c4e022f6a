"""Where the ships have been. The simulation keeps this, so that the very first picture already has wakes. No GL."""

from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.compute.source import read_source

_SOURCE = "ocean/sea/trails.cu"
TRAIL_STEPS = read_source(_SOURCE).constants["TRAIL_STEPS"]


class Trails:
    """A ring of marks for each ship. `rings` is the `Trails` struct that kernels take."""

    def __init__(self, backend: Backend, step_seconds: float = 1 / 60) -> None:
        module = backend.load(_SOURCE)
        self._backend, self._mark = backend, module.kernel("mark_trails")
        marks = backend.empty((0, module.constants["TRAIL_MARKS"]), module.structs["Mark"].dtype)
        self.rings = module.structs["Trails"](marks=marks, count=0, step_seconds=step_seconds)

    def record(self, fleet: Record, step: int) -> None:
        """Note where the ships are. Call it at step 0 and at every multiple of TRAIL_STEPS."""
        old, count = self.rings.values["marks"], fleet.values["count"]
        if count > len(old):
            marks = self._backend.empty((count, old.shape[1]), old.dtype)
            marks[: len(old)].copy_from(old)
            self.rings = self.rings.replace(marks=marks, count=count)
        self._mark(count, self.rings, fleet, step, len(old))
