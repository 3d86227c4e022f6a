"""The Command aspect: it holds each ship's orders, and steers the ships that have any."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from diorama.compute.backend import Backend
from diorama.compute.grid import Grid
from diorama.compute.source import read_source
from diorama.scenes.ocean.aspects import Aspect
from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.columns import Columns, IdList

_CONSTANTS = read_source("ocean/orders.cuh").constants
MOST_ORDERS = _CONSTANTS["MOST_ORDERS"]
_WATCH_SECONDS = 0.249  # how often pilots look round; far sooner than any ship can turn or stop
_PROGRESS_COLUMNS = {
    "pending": "u1",
    "nearest": "f4",
    "stalled": "f4",
    "veer": "f4",
    "voyages": "i4",
    "displaced": "u1",
}
_MOST_REPORTS = 16
MOST_REMEMBERED = 24  # of the ships that were last given orders


class Task(IntEnum):
    """What an order asks for. cuda/ocean/orders.cuh explains each."""

    BY_HAND = _CONSTANTS["BY_HAND"]
    HOLD = _CONSTANTS["HOLD"]
    MOVE = _CONSTANTS["MOVE"]
    INTERCEPT = _CONSTANTS["INTERCEPT"]
    FOLLOW = _CONSTANTS["FOLLOW"]
    ROAM = _CONSTANTS["ROAM"]


class Command(Aspect):
    """It only ever sets desired speed and heading, as the arrow keys do. `Physics` does the rest."""

    columns: Columns

    def __init__(self, backend: Backend, fleet: Columns, chart: Chart) -> None:
        module = backend.load("ocean/command.cu")
        self._backend, self._fleet, self._chart = backend, fleet, chart
        self._order, self._lookout = module.structs["Order"].dtype, read_source("ocean/pilot.cuh").reals["LOOKOUT"]
        queue = (self._order, MOST_ORDERS)
        self.columns = Columns(backend, module.structs["Orders"], {"queue": queue, **_PROGRESS_COLUMNS})
        self._give, self._release = module.kernel("give_orders"), module.kernel("release_selected")
        self._review, self._report = module.kernel("review_orders"), module.kernel("report_ships")
        self._steer = backend.load("ocean/steering.cu").kernel("steer_ships", grain=128)
        self._reports = backend.empty(_MOST_REPORTS, module.structs["Report"].dtype)
        self._reported = IdList(backend, _MOST_REPORTS)
        self._unwatched = 0.0  # seconds since the pilots last looked round
        self.any_given = False
        self.latest = np.empty(0, np.int32)  # the ships that the user last gave orders to
        self._make_grid()

    def _make_grid(self) -> None:
        half, count = self._chart.half_width, max(self._fleet.count, 1)
        self._grid = Grid(self._backend, (-half, -half), (2 * half, 2 * half), self._lookout, count)
        self._items = self._backend.empty(count, np.int32)

    def tick(self, dt: float) -> None:
        self._unwatched += dt
        if self._unwatched < _WATCH_SECONDS:
            return
        seconds, self._unwatched, fleet = self._unwatched, 0.0, self._fleet
        if not self.any_given:
            return
        if len(self._items) < fleet.count:
            self._make_grid()
        self._grid.list_items(fleet.count, fleet["position"], self._items)
        world = fleet.record, self.columns.record, self._chart.record
        self._review(fleet.count, *world, seconds)
        self._steer(fleet.count, *world, self._grid.record, self._items, seconds)

    def give(self, ids: np.ndarray, task: Task, places: ArrayLike, target: int = 0, queued: bool = False) -> int:
        """Give distinct ships an order each, in place of those they have or after them. Returns how many had room."""
        orders = np.zeros(len(ids), self._order)
        orders["task"], orders["target"], orders["place"] = task, target, places
        refused = self._backend.zeros(1, np.int32)
        arguments = self._backend.upload(ids, np.int32), self._backend.upload(orders), queued, refused
        self._give(len(ids), self._fleet.record, self.columns.record, self._chart.record, *arguments)
        self.any_given |= len(ids) > 0
        if task != Task.ROAM:
            self.latest = np.concatenate([ids, self.latest[~np.isin(self.latest, ids)]])[:MOST_REMEMBERED]
        return len(ids) - int(refused.get()[0])

    def release_selected(self) -> None:
        """Drop the selected ships' orders. They hold the speed and heading that they last wanted."""
        self._release(self._fleet.count, self._fleet.record, self.columns.record)

    def report(self, ids: np.ndarray) -> np.ndarray:
        """A `Report` on each of a handful of ships."""
        listed = self._reported.holding(ids.tolist())
        self._report(len(ids), self._fleet.record, self.columns.record, self._chart.record, listed, self._reports)
        return self._reports[: len(ids)].get()
