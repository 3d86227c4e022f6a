"""A decided game, with a place in it that can move either way. One step is one round."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from diorama.compute.backend import Backend
from diorama.errors import Abandoned
from diorama.scenes.contract import Progress, Simulation
from diorama.scenes.tanks.engine import Engine, Game
from diorama.scenes.tanks.field import Field

ROUND_SECONDS = 1.3
_QUIET_SECONDS = 0.4  # of a round in which every shot misses


class Battle(Simulation):
    """Nothing is recorded. Any round's state is added up from the rounds in which the tanks fall."""

    def __init__(self, field: Field, backend: Backend) -> None:
        module = backend.load("tanks/replay.cu")
        self.field, self.backend, self.steps, self.step_seconds = field, backend, 0, ROUND_SECONDS
        self._engine, self._replay_round = Engine(backend), module.kernel("replay_round", grain=4096)
        self._standings: tuple[np.ndarray, np.ndarray] | None = None
        self.scores, self.health = backend.empty(field.tanks, np.int64), backend.empty(field.tanks, np.int32)
        self._go_to_start()

        # The latest round: each tank's shot, the hits it took, and how many shots had each `Outcome` of shot.cuh.
        self.shots = backend.upload([(module.constants["HELD"], -1, -1)] * field.tanks, module.structs["Shot"].dtype)
        self.struck = backend.zeros(field.tanks, np.int32)
        self._outcomes = backend.zeros(module.constants["HELD"], np.int32)
        self.outcomes: list[int] = [0] * len(self._outcomes)

    @cached_property
    def game(self) -> Game:
        """It is decided when that is first needed."""
        return Game(self._engine, self.field)

    @property
    def rounds(self) -> int:
        """Of the whole game."""
        return self.game.rounds

    @property
    def over(self) -> bool:
        return self.steps == self.rounds

    @property
    def winner(self) -> int | None:
        """The last tank standing, once the game is over and if there is one."""
        return int(self.last_rounds.argmax()) if self.over and self.survivors(self.steps) else None

    @cached_property
    def last_rounds(self) -> np.ndarray:
        """The round in which each tank is destroyed; far past the end for the winner."""
        return self.game.last_round.get()

    @cached_property
    def destructions(self) -> np.ndarray:
        """The same in order, without the winner."""
        return np.sort(self.last_rounds[self.last_rounds <= self.rounds])

    def survivors(self, number: Any) -> Any:
        """How many tanks are left after a round, or after each of an array of rounds."""
        return self.field.tanks - self.destructions.searchsorted(number, "right")

    def aim_of(self, tank: int) -> int:
        """Whom a tank aimed at in the latest round."""
        return (tank + self.steps) % self.field.tanks

    def standings(self) -> tuple[np.ndarray, np.ndarray]:
        """Every tank's score and health."""
        self._standings = self._standings or (self.scores.get(), self.health.get())
        return self._standings

    def leaders(self, count: int) -> list[int]:
        """The tanks with the highest scores; of equals, the healthiest, and then the lowest numbers."""
        (scores, health), count = self.standings(), min(count, self.field.tanks)
        least = np.partition(scores, -count)[-count]
        level = np.flatnonzero(scores == least)  # often nearly everybody, so they are not sorted
        level = level[np.argpartition(level - health[level].astype(np.int64) * len(scores), min(count, len(level)) - 1)]
        best = np.concatenate([np.flatnonzero(scores > least), level[:count]])
        return best[np.lexsort((best, -health[best], -scores[best]))][:count].tolist()

    def seek(self, number: int) -> None:
        """Go to the end of a round, by playing the rounds between or by taking them back."""
        number = min(max(number, 0), self.rounds)
        if number == self.steps:
            return
        if number < self.steps and self._rays_between(0, number) <= self._rays_between(number, self.steps):
            self._go_to_start()
        low, high = sorted((self.steps, number))
        try:
            self.game.tally(low + 1, high, self.scores, self.health, 1 if number > self.steps else -1)
            self.steps = number
        except Abandoned:  # half a sum is no round's state
            self._go_to_start()
            raise
        finally:
            self._standings = None
            self._replay()

    def _go_to_start(self) -> None:
        self.steps = 0
        self.scores.clear()
        self.health.set(self.field.health)

    def _rays_between(self, low: int, high: int) -> int:
        """What adding up those rounds costs: a tank has only T different shots, however long it lives."""
        return int((np.minimum(self.last_rounds, high) - low).clip(0, self.field.tanks).sum())

    def _replay(self) -> None:
        self.struck.clear()
        self._outcomes.clear()
        self._replay_round(self.field.tanks, self.game.record, self.steps, self.shots, self.struck, self._outcomes)
        *hits, misses = self.outcomes = self._outcomes.get().tolist()
        still_burning = self.survivors(self.steps - 2) > self.survivors(self.steps)
        self.step_seconds = _QUIET_SECONDS if misses and not any(hits) and not still_burning else ROUND_SECONDS

    def advance(self, steps: int) -> None:
        self.seek(self.steps + steps)

    def run(self, steps: int | None, progress: Progress) -> None:
        self.advance(self.rounds if steps is None else steps)

    def metrics(self) -> dict[str, Any]:
        (scores, health), leader = self.standings(), self.leaders(1)[0]
        return {
            "tanks": self.field.tanks,
            "rounds": self.steps,
            "survivors": int((health > 0).sum()),
            "hits": int(scores.sum()),
            "leader": {"tank": leader, "score": int(scores[leader])},
        }

    def state(self) -> Iterable[np.ndarray]:
        return [np.array([self.steps], np.int64), self.field.places, *self.standings()]
