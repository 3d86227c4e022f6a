"""How many there are of each kind, now and over time."""

import csv
from pathlib import Path
from typing import NamedTuple

from diorama.files import atomic_output


class Census(NamedTuple):
    """One count. The roles are in the order of `Role` in people.cuh."""

    step: int
    travellers: int
    wanderers: int
    fleeing: int
    zombies: int
    marching: int
    guards: int
    patrols: int
    dead: int
    saucers: int
    arrived: int  # citizens who have ever reached their target
    in_obstacle: int

    @property
    def citizens(self) -> int:
        return self.travellers + self.wanderers + self.fleeing

    @property
    def soldiers(self) -> int:
        return self.marching + self.guards + self.patrols

    def populations(self) -> dict[str, int]:
        """The scene's metrics, which are also the CSV's columns."""
        names = ("citizens", "zombies", "soldiers", "dead", "saucers", "fleeing", "arrived", "in_obstacle")
        return {name: getattr(self, name) for name in names}


class History:
    """A census for every few steps of `step_seconds`."""

    STEPS_APART = 32

    def __init__(self, step_seconds: float) -> None:
        self._step_seconds = step_seconds
        self.counts: list[Census] = []

    def add(self, census: Census) -> None:
        """Keep a census, in place of any earlier one of the same step."""
        if self.counts and self.counts[-1].step == census.step:
            self.counts.pop()
        self.counts.append(census)

    def write_csv(self, path: Path, now: Census) -> None:
        """Write a row for each census, ending with `now`."""
        counts = [*(census for census in self.counts if census.step < now.step), now]
        with atomic_output(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow(["step", "seconds", *now.populations()])
            table.writerows([c.step, c.step * self._step_seconds, *c.populations().values()] for c in counts)
