"""Solves a tank game on a back end. The host only allocates and launches; cuda/tanks/ has all the logic."""

import time

import numpy as np

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.errors import working
from diorama.scenes.tanks.field import Field

_REPORT_SECONDS = 0.1
_FEW_LAUNCHES = 8  # a task of no more is too short to report on
_ALIGNMENT = 128
_I16, _I32, _I64 = np.dtype(np.int16), np.dtype(np.int32), np.dtype(np.int64)
_UNUSED = dict.fromkeys(("nearest", "beyond", "squares", "pitch", "sightings", "boxes", "box_round", "box_guards"))

Layout = dict[str, tuple[int, np.dtype]]  # the length and type of each array


class Engine:
    """The compiled kernels. It keeps nothing of any game."""

    def __init__(self, backend: Backend) -> None:
        module = backend.load("tanks/engine.cu")
        self.backend, self.structs, self.constants = backend, module.structs, module.constants
        self.chart_tanks = module.constants["CHART_TANKS"]  # larger games trace their rays through a tree
        # Longer work is cut up, so that the window, Ctrl+C and a display's watchdog get their turn.
        self.jobs_per_launch = 1 << 21 if backend.name == "cuda" else backend.threads << 15
        self.enlist = module.kernel("enlist", grain=2048)
        self.chart_rays = module.kernel("chart_rays", grain=128)
        self.hash_places = module.kernel("hash_places")
        self.sort_along_curve = module.kernel("sort_along_curve", grain=512)
        self.grow_tree = module.kernel("grow_tree", grain=1 << 16)
        self.run_referee = module.kernel("run_referee")
        self.help_referee = module.kernel("help_referee", grain=8)
        self.tally = module.kernel("tally", grain=128)
        self.tally_if_over = module.kernel("tally_if_over", grain=512)

    def scores(self, field: Field) -> np.ndarray:
        """Every tank's final score."""
        return Game(self, field).final_scores()


class Game:
    """One game, decided as it is created: `last_round` then says when each tank is destroyed."""

    def __init__(self, engine: Engine, field: Field) -> None:
        self._engine, self._reported = engine, time.monotonic()
        self.tanks = field.tanks
        sizes, layout = _plan_memory(engine, field.tanks)
        arrays, self.nbytes = _allocate_together(engine.backend, layout)
        self._report = arrays.pop("report")  # the referee and then the scores, so that one copy fetches both
        report, referee = self._report, engine.structs["Referee"].dtype
        self._referee = Array(engine.backend, report.pointer, 1, referee, report)
        self._scores = Array(engine.backend, report.pointer + referee.itemsize, self.tanks, _I64, report)
        self._charted = "nearest" in arrays
        self.last_round = arrays["last_round"]
        self.record = engine.structs["Game"](**sizes, **_UNUSED | arrays)  # `Game` in game.cuh

        engine.backend.write(arrays["places"].pointer, np.ascontiguousarray(field.places, _I32))
        engine.enlist(self.tanks, self.record, self._referee, self._scores, field.health)
        if self._charted:
            engine.chart_rays(self.tanks, self.record)
        else:
            self._plant_tree(arrays, sizes["leaves"])
        self.rounds = self._decide()  # null rounds included

    def final_scores(self) -> np.ndarray:
        """Every tank's score at the end."""
        if self._charted:
            return self._fetched[-self.tanks :]
        self._scores.clear()
        self.tally(1, self.rounds, self._scores, None)
        return self._scores.get()

    def tally(self, first: int, last: int, scores: Array, health: Array | None, sign: int = 1) -> None:
        """Add the hits of rounds `first` to `last` to scores and take them from health; a sign of -1 undoes that."""
        shooters = self._engine.jobs_per_launch * 16 // max(min(last - first + 1, self.tanks), 1)
        for start in range(0, self.tanks, shooters):
            if start:
                self._show_work("adding up the hits", start / self.tanks)
            self._engine.tally(min(shooters, self.tanks - start), self.record, start, first, last, scores, health, sign)

    def _plant_tree(self, arrays: dict[str, Array], leaves: int) -> None:
        engine, keys = self._engine, self._engine.backend.empty(self.tanks, np.int64)
        for name, byte in (("squares", 0xFF), ("sightings", 0xFF), ("pitch", 0)):
            arrays[name].clear(byte)
        engine.hash_places(self.tanks, self.record, keys)
        engine.sort_along_curve(self.tanks, self.record, keys)
        for level in range(leaves.bit_length()):
            engine.grow_tree(leaves >> level, self.record, leaves >> level)

    def _decide(self) -> int:
        engine = self._engine
        while True:
            engine.run_referee(1, self.record, self._referee)
            if self._charted:
                engine.tally_if_over(self.tanks, self.record, self._referee, self._scores)
            self._fetched = (self._report if self._charted else self._referee).get()
            referee = np.frombuffer(self._fetched, self._referee.dtype, 1)[0]
            orders = referee["orders"]
            if orders["task"] == engine.constants["OVER"]:
                return max(int(orders["round"]) - 1, 0)
            self._show_work("deciding the game", 1 - int(orders["living"]) / self.tanks)
            jobs = int(orders["jobs"]) if referee["needs_help"] else 0
            for first in range(0, jobs, engine.jobs_per_launch):
                if first > _FEW_LAUNCHES * engine.jobs_per_launch:
                    self._show_work("deciding the game: tracing every shot", first / jobs)
                teams = -(-min(jobs - first, engine.jobs_per_launch) // engine.constants["HELPER_JOBS"])
                engine.help_referee(teams, self.record, self._referee, first)

    def _show_work(self, what: str, share: float) -> None:
        self._engine.backend.synchronise()
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            working(what, share)
            self._reported = time.monotonic()


def _plan_memory(engine: Engine, tanks: int) -> tuple[dict[str, int], Layout]:
    """The numbers and the arrays of `Game` in cuda/tanks/game.cuh."""
    bucket_shift = max(tanks.bit_length() // 2 - 1, 0)  # about half of √T rounds, which balances window and ledger
    buckets = -(-tanks >> bucket_shift)
    window_rows = min(max(1 << bucket_shift, 32), tanks)
    leaves = 1 << (tanks - 1).bit_length()
    layout: Layout = {
        "report": (engine.structs["Referee"].dtype.itemsize // _I64.itemsize + tanks, _I64),
        "places": (tanks, engine.structs["Place"].dtype),
        "last_round": (tanks, _I64),
        **dict.fromkeys(("health", "roll", "order", "rank"), (tanks, _I32)),
        "window": (window_rows * tanks, _I32),
        "ledger": (buckets * tanks, _I32),
    }
    if tanks <= engine.chart_tanks:
        layout |= dict.fromkeys(("nearest", "beyond"), (tanks * tanks, _I16))
    else:
        layout |= {
            "squares": (4 * leaves, _I32),
            "pitch": (1, _I32),
            "sightings": (engine.constants["OCTANTS"] * tanks, np.dtype(np.uint64)),
            "boxes": (2 * leaves, engine.structs["Box"].dtype),
            "box_round": (2 * leaves, _I64),
            "box_guards": (leaves, _I32),
        }
        engine.backend.check_fits(tanks, 4 * (window_rows + buckets) + 264, "tanks")
    sizes = {"tanks": tanks, "bucket_shift": bucket_shift, "buckets": buckets, "window_rows": window_rows}
    return sizes | {"leaves": leaves}, layout


def _allocate_together(backend: Backend, layout: Layout) -> tuple[dict[str, Array], int]:
    """Cut the arrays from one block: on a GPU, a dozen allocations would take longer than a small game."""
    size = sum([length * dtype.itemsize + _ALIGNMENT for length, dtype in layout.values()])
    (pointer, block), arrays = backend.allocate(size), {}
    for name, (length, dtype) in layout.items():
        array = arrays[name] = Array(backend, pointer, length, dtype, block)
        pointer += array.nbytes + -array.nbytes % _ALIGNMENT
    return arrays, size
