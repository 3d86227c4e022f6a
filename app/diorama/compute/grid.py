"""The neighbour grid's arrays and launches. cuda/grid.cuh says how it works and how kernels search it."""

import math

import numpy as np

from diorama.compute.array import Array
from diorama.compute.backend import Backend

_CELLS_PER_ITEM = 4  # in a folded table: enough that few far items share a cell


class Grid:
    """Squares `width` across over the rectangle of `size` from `corner`, for up to `capacity` items.

    `spare` more cells follow those of the squares, for items that no search should find.
    """

    def __init__(
        self,
        backend: Backend,
        corner: tuple[float, float],
        size: tuple[float, float],
        width: float,
        capacity: int,
        spare: int = 0,
    ) -> None:
        module = backend.load("grid.cu")
        self._total, self._scan = module.kernel("total_tiles", 32), module.kernel("scan_tiles", 32)
        self._enrol, self._list = module.kernel("enrol_items"), module.kernel("list_items")
        self.columns, self.rows = (max(math.ceil(side / width), 1) for side in size)
        # With room for four rows, the three rows of a search never fold onto each other.
        fold = (1 << max(_CELLS_PER_ITEM * capacity, 4 * self.columns).bit_length()) - 1
        cells = min(self.columns * self.rows, fold + self.columns)
        tile = module.constants["SCAN_TILE"]
        self._totals = backend.empty((cells + spare) // tile + 1, np.int32)
        self.record = module.structs["Grid"](
            corner=corner,
            squares_per_unit=1 / width,
            columns=self.columns,
            rows=self.rows,
            fold=fold,
            cells=cells,
            counts=backend.zeros(len(self._totals) * tile, np.int32),
            starts=backend.zeros(len(self._totals) * tile, np.int32),
            ranks=backend.empty(capacity, np.int32),
        )

    def scan(self) -> None:
        """Give slots to the items that a kernel has just enrolled."""
        self._total(len(self._totals), self.record, self._totals)
        self._scan(len(self._totals), self.record, self._totals)

    def list_items(self, count: int, places: Array, items: Array) -> None:
        """Sort the first `count` `places` without moving them: `items[slot]` becomes the index of the one there."""
        self._enrol(count, self.record, places)
        self.scan()
        self._list(count, self.record, places, items)
