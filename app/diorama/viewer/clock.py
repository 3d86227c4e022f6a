"""Turns the time between frames into whole steps of a simulation."""

import math
from collections.abc import Callable

from diorama.scenes.contract import Pace

LONGEST_FRAME = 0.25  # seconds; time lost to a longer stall is not made up
_STEPPING_BUDGET = 40  # milliseconds of a frame that catching up may take
_SPEEDS = (1 / 64, 4096)


class Clock(Pace):
    """A simulation that cannot keep up runs slower. It never takes longer and longer frames to catch up."""

    def __init__(self) -> None:
        super().__init__()
        self._owed = 0.0  # steps
        self._last: tuple[int, Callable[[], float]] | None = None  # the last steps, and what reads their milliseconds

    def change_speed(self, factor: float) -> None:
        self.speed = min(max(self.speed * factor, _SPEEDS[0]), _SPEEDS[1])

    def steps_due(self, seconds: float, step_seconds: float, bounded: bool = True) -> int:
        """How many steps `seconds` more have brought. A recording is not `bounded`: it waits for every one."""
        if self.paused:
            return 0
        self._owed += (min(seconds, LONGEST_FRAME) if bounded else seconds) * self.speed / step_seconds
        due = math.floor(self._owed + 0.5)  # to the nearest, so that a frame a step does not jitter between 0 and 2
        self._owed -= due
        if not (bounded and self._last and due > 1):
            return due
        steps, milliseconds = self._last
        return min(due, max(int(steps * _STEPPING_BUDGET / max(milliseconds(), 1e-3)), 1))

    def took(self, steps: int, milliseconds: Callable[[], float]) -> None:
        """Learn what steps cost. The answer is read a frame later, when it is long since known."""
        self._last = steps, milliseconds
