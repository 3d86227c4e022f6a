"""Millions of points, added up by kernels in a picture of their own. GL's points are about 75 times slower."""

import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.bridge import SharedTexture
from diorama.graphics.stage import Stage


class Splats(SharedTexture):
    """Inside `Bridge.writing`, kernels call `splat(record, ...)` of splat.cuh; then `draw` lays the sum over the frame.

    The `texture` holds each cell's mean colour and its weight for each square point of screen, so that the look does
    not depend on the picture's size. Make a new one when `fits` turns false.
    """

    record: Record

    def __init__(self, stage: Stage, cell: float = 1.0, blur: bool = True) -> None:
        """`cell` is the side of one cell in points; it is never less than a pixel. A `blur` spreads each over nine."""
        self._stage, self._size = stage, stage.size
        pixels = max(cell * stage.scale, 1.0)
        width, height = (max(round(side / pixels), 1) for side in stage.size)
        super().__init__(stage.bridge, (height, width, 4), np.float16)
        module = stage.backend.load("splat.cu")
        self._develop = module.kernel("develop_splats" if blur else "develop_sharp_splats")
        self._sums = stage.backend.empty((height, width, 2), np.uint64)
        self._per_square_point = (stage.scale / pixels) ** 2
        zoom = (width / stage.size[0], height / stage.size[1])
        self.record = module.structs["Splats"](sums=self._sums, width=width, height=height, cells_per_pixel=zoom)

    @property
    def fits(self) -> bool:
        """Whether the picture is still the size that this was made for."""
        return self._size == self._stage.size

    def prepare(self) -> None:
        self._sums.clear()

    def finish(self) -> list[slice]:
        self._develop(self.shape[0] * self.shape[1], self.record, self._per_square_point, self.array)
        return super().finish()

    def draw(self, density: float) -> None:
        """Lay the points over the frame as a mist, which hides half of what is behind where density · weight is 1."""
        with self._stage.blending(depth_test=False):
            self._stage.shader("screen.vert", "splats.frag").draw(splats=self.texture, density=density)
