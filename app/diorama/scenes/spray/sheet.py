"""The sheet of paper in a back end's memory, and as a bitmap."""

from pathlib import Path

import numpy as np
from PIL import Image

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.files import atomic_output
from diorama.scenes.spray.pictures import cut_stencil
from diorama.scenes.spray.plan import RULES, Plan

COLOUR = RULES.structs["Colour"].dtype
BYTES_PER_PIXEL = 2 * COLOUR.itemsize  # with the stencil, and the bitmaps that saving makes


class Sheet:
    """It starts white. `pixels` is (rows, columns) of `Colour`, with row 0 farthest from the viewer."""

    def __init__(self, backend: Backend, plan: Plan) -> None:
        self.size = plan.size
        backend.check_fits(self.size[0] * self.size[1], BYTES_PER_PIXEL, "pixels of sheet")
        self._backend = backend
        self._develop = backend.load("spray/tools.cu").kernel("develop_sheet", grain=128)
        self.pixels = backend.empty(self.size[::-1], COLOUR)
        self.pixels.clear(0xFF)
        self._design: Image.Image | None = None
        self._stencil: Array | None = None

    def record(self, plan: Plan) -> Record:
        """`Sheet` in sheet.cuh, with the plan's paints and stencil."""
        if plan.stencil is not self._design:
            self._stencil = self._backend.upload(cut_stencil(plan.stencil, self.size)) if plan.stencil else None
            self._design = plan.stencil
        return RULES.structs["Sheet"](
            pixels=self.pixels,
            stencil=self._stencil,
            columns=self.size[0],
            rows=self.size[1],
            pixels_per_metre=plan.pixels_per_metre,
            cans=len(plan.cans),
            paints=[(*(257 * byte for byte in bytes.fromhex(can.colour[1:])), 0) for can in plan.cans],
        )

    def develop(self, plan: Plan, texels: Array, stride: int = 1) -> None:
        """Fill bytes (rows, columns, 4) from every `stride`th pixel each way."""
        self._develop(texels.shape[0], self.record(plan), stride, texels.shape[1], texels.view(np.uint32))

    def image(self, plan: Plan) -> Image.Image:
        texels = self._backend.empty((*self.size[::-1], 4), np.uint8)
        self.develop(plan, texels)
        return Image.frombytes("RGB", self.size, texels.get().data, "raw", "RGBX")

    def save(self, plan: Plan, path: Path) -> None:
        """Write a BMP or a PNG, as the name says."""
        with atomic_output(path) as draft:
            self.image(plan).save(draft, path.suffix[1:], compress_level=1)  # grain hardly packs any tighter
