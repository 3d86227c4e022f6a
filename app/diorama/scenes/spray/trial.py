"""The timed run: a whole plan from a clean sheet, with nothing drawn, on each back end in turn."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from diorama.compute.backend import Backend
from diorama.scenes.spray.plan import Plan
from diorama.scenes.spray.simulation import SpraySimulation

_SLICE_SECONDS = 0.25  # the window takes input between slices, and that time is not counted


class Trial:
    """`figures` has the counts and seconds so far, by back end."""

    def __init__(self, plan: Plan, backends: Sequence[Backend], batch: int | None) -> None:
        self.plan, self._waiting, self._batch = plan, list(backends), batch
        self.figures: dict[str, dict[str, Any]] = {}
        self._run: SpraySimulation | None = None
        self._steps, self._seconds = 0, 0.0

    @property
    def running(self) -> bool:
        return bool(self._run or self._waiting)

    def proceed(self) -> None:
        """Do one slice of the work."""
        if not self._run:
            backend = self._waiting.pop(0)
            self._run, self._seconds = SpraySimulation(self.plan, backend, self._batch), 0.0
            self._run.poses()  # so that loading a picture and taking test shots are not timed
            self._steps = max(2**20 // self.plan.per_step, 1)
        run = self._run
        run.backend.synchronise()
        start = time.perf_counter()
        run.advance(self._steps)
        run.backend.synchronise()
        seconds = time.perf_counter() - start
        self._seconds += seconds
        self._steps = max(round(self._steps * min(_SLICE_SECONDS / seconds, 8)), 1)
        self.figures[run.backend.name] = {"seconds": self._seconds, **asdict(run.counts)}
        if run.finished:
            self._run = None
            run.close()

    def stop(self) -> None:
        if self._run:
            self._run.close()
        self._run, self._waiting = None, []
