"""The sea's extent and its islands. The rule for where land lies is in cuda/ocean/islands.cuh."""

import numpy as np
from numpy.typing import ArrayLike

from diorama.compute.backend import Backend, Kernel
from diorama.compute.source import read_source

_REALS = read_source("ocean/islands.cuh").reals
LEAST_HALF_WIDTH, TILE = _REALS["HOME_WATERS"], _REALS["ISLAND_TILE"]  # m


class Chart:
    """A square sea about the origin. Kernels take `record`."""

    def __init__(
        self, backend: Backend, seed: int = 1, half_width: float = LEAST_HALF_WIDTH, island_share: float = 0.6
    ) -> None:
        module = backend.load("ocean/chart.cu")
        self.half_width = half_width
        self.record = module.structs["Chart"](seed=seed, half_width=half_width, island_share=island_share)
        self._backend = backend
        self._one_place = backend.empty(1, "2f4"), backend.empty(1, np.float32)  # the camera asks every frame
        self._shore, self._clearance = module.kernel("measure_shore"), module.kernel("measure_clearance")

    def shore_distance(self, places: ArrayLike) -> np.ndarray:
        """About how many metres each of `places` (n, 2) is from the shore, up to 400; negative on land."""
        return self._measure(self._shore, places)

    def has_room(self, ship_type: np.void, places: ArrayLike, spare: float = 0.0) -> np.ndarray:
        """Whether a `ShipType` would float at each of `places` (n, 2), with `spare` metres to the shallows."""
        return self._measure(self._clearance, places, ship_type) >= spare

    def _measure(self, kernel: Kernel, places: ArrayLike, *arguments: object) -> np.ndarray:
        rows = np.reshape(places, (-1, 2))
        empty = self._backend.empty
        points, metres = self._one_place if len(rows) == 1 else (empty(len(rows), "2f4"), empty(len(rows), np.float32))
        points.set(rows)
        kernel(len(points), self.record, *arguments, points, metres)
        return metres.get()
