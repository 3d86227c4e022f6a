"""What the two schedules, the GPU's and the CPU's, have in common: the job they are given and what they report."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from numpy.typing import DTypeLike

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.scenes.contract import Progress


@dataclass(frozen=True)
class Job:
    """One stretch of steps. The records are the structs of the same names under cuda/spray/."""

    rig: Record
    air: Record
    sheet: Record
    stretch: Record
    kept: Record
    old: Array  # the particles that are already in the air
    new: int  # how many to create
    per_step: int  # of those
    steps: int
    cans: int


class Landed(NamedTuple):
    hit: int
    missed: int
    particle_steps: int
    last_landing: int  # the steps of the stretch that had passed by then


class Engine(Protocol):
    bytes_per_particle: int  # of memory, for each one in the air

    def most_steps(self, per_step: int, cans: int) -> int:
        """The longest stretch that it takes at once."""

    def run(self, job: Job, progress: Progress) -> Landed:
        """Create, fly and blend. Particles that have not landed by the end go to `job.kept`."""

    def metrics(self) -> dict[str, Any]:
        return {}

    def close(self) -> None:
        """Stop any threads."""
        return


class Room:
    """Scratch memory that grows when it must, and is otherwise used again."""

    def __init__(self, backend: Backend, dtype: DTypeLike) -> None:
        self._array = backend.empty(0, dtype)

    def take(self, count: int) -> Array:
        """`count` rows with undefined contents."""
        if count > len(self._array):
            backend, dtype = self._array.backend, self._array.dtype
            self._array = backend.empty(0, dtype)  # so that the old and the new are never both held
            self._array = backend.empty(count + count // 4, dtype)
        return self._array[:count]
