"""The sea's mesh, which kernels lay out under the camera and move by the waves. It needs no GL."""

import numpy as np

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.scenes.ocean.sea.weather import WIND_DIRECTION, Weather

_DRIFT = 6.0  # m/s, of gusts and of the clouds' shadows


class Patches:
    """Square grids of `cells`² cells. `capacity` vertices of type `vertex` hold the `most` that there can be."""

    def __init__(self, backend: Backend, cells: int) -> None:
        module = backend.load("ocean/sea/patches.cu")
        self._choose, self._shape = module.kernel("choose_patches"), module.kernel("shape_patches", grain=2048)
        self.cells, self.most, self.vertex = cells, module.constants["MOST_PATCHES"], module.structs["SeaVertex"]
        self.capacity = self.most * (cells + 1) ** 2
        self.counts = backend.zeros(2, np.int32)  # of the fine patches, which come first, and of all
        self.list = backend.empty(self.most, module.structs["Patch"].dtype)
        self._record = module.structs["Patches"](list=self.list, counts=self.counts, cells=cells)

    def shape(self, lens: Record, water: Record, weather: Weather, seconds: float, reach: float, out: Array) -> None:
        """Fill `out` with the vertices of the water that `lens` sees within `reach` metres."""
        self._choose(1, lens, water, reach, 1.5 * weather.crest_height, self._record)
        drift = [part * _DRIFT * seconds for part in WIND_DIRECTION]
        self._shape(self.capacity, water, self._record, drift, weather.state.clouds, out)


def grid_triangles(cells: int, grids: int = 1, stride: int = 1) -> np.ndarray:
    """The indices of triangles that face up, on every `stride`th vertex of `grids` grids of (cells + 1)² vertices."""
    side = cells + 1
    corners = np.arange(grids * side * side, dtype=np.uint32).reshape(grids, side, side)[:, :-1:stride, :-1:stride]
    return corners[..., None] + stride * np.array([0, side, side + 1, 0, side + 1, 1], np.uint32)
