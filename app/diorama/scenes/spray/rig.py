"""A plan's cans as the kernels see them: `Rig` in cans.cuh."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PIL import Image

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.scenes.spray.cans import RING_RADIUS
from diorama.scenes.spray.plan import RULES, Plan

_GLIDE = (24, 250)  # the fewest and the most steps
_LARGEST_PICTURE = 4096  # pixels a side; the spray is not fine enough to show more
_MOST_PAPER = 0.35  # with so little paint that more would show, making up for it would only lose the dark tones

Place = tuple[float, float]  # x and z on the desk


@dataclass(frozen=True)
class Hand:
    """A can that the mouse is steering. Its aim glides from `start` to `end`."""

    can: int
    start: Place
    end: Place
    glide: int = _GLIDE[0]  # the steps that it takes
    glided: int = 0  # steps since it set off
    held: bool = True  # once it is let go, it sprays to the end of the glide

    def toward(self, place: Place) -> "Hand":
        """The same hand, setting off for `place` from where it points now.

        The next move will probably come as long after this as this did after the last. Taking that long to arrive
        spreads the paint evenly at any frame rate.
        """
        (x, z), share = self.start, min(self.glided / self.glide, 1)
        start = (x + (self.end[0] - x) * share, z + (self.end[1] - z) * share)
        return Hand(self.can, start, place, max(self.glided or self.glide, _GLIDE[0]))

    def after(self, steps: int) -> "Hand | None":
        glided = min(self.glided + steps, _GLIDE[1])
        return replace(self, glided=glided) if self.held or glided < self.glide else None


def air_record(plan: Plan) -> Record:
    return RULES.structs["Air"](gravity=plan.air.gravity, drag=plan.air.drag, wind=plan.air.wind)


class Rig:
    """Keeps the arrays that aimed cans need, and makes them again only when what they depend on has changed."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        module = backend.load("spray/tools.cu")
        self._take_shots, self._pose = module.kernel("take_test_shots", grain=32), module.kernel("pose_cans")
        most = RULES.constants["MAX_CANS"]
        self._shots = backend.zeros((most, RULES.constants["SHOTS"]), RULES.structs["Shot"].dtype)
        self._poses = backend.empty(most, RULES.structs["Pose"].dtype)
        self._shots_for: Any = None
        self._photograph: Image.Image | None = None
        self._pixels: Array | None = None

    def record(self, plan: Plan, hand: Hand | None) -> Record:
        if hand or plan.picture:
            self._calibrate(plan)
        turn, radians = math.tau / len(plan.cans), math.radians
        first = math.pi / 2 + turn / 2  # which leaves a gap toward the viewer
        cans = [
            (
                first + turn * index,
                can.height,
                radians(can.aim),
                can.speed,
                radians(can.cone),
                radians(can.sweep),
                can.sweeps,
            )
            for index, can in enumerate(plan.cans)
        ]
        hand = hand or Hand(-1, (0, 0), (0, 0))
        return RULES.structs["Rig"](
            cans=cans,
            radius=RING_RADIUS,
            orbits=plan.orbits,
            steered=hand.can,
            start=hand.start,
            end=hand.end,
            glide=hand.glide,
            glided=hand.glided,
            shots=self._shots,
            picture=self._picture(plan),
        )

    def poses(self, plan: Plan, hand: Hand | None, progress: int) -> np.ndarray:
        """Each can's `Pose`, on the host."""
        self._pose(len(plan.cans), self.record(plan, hand), air_record(plan), progress, self._poses)
        return self._poses.get()[: len(plan.cans)]

    def _calibrate(self, plan: Plan) -> None:
        heights = [can.height for can in plan.cans]
        if self._shots_for != (wanted := (heights, plan.air.gravity, plan.air.drag)):
            count = len(heights) * self._shots.shape[1]
            self._take_shots(count, self._backend.upload(heights, np.float32), air_record(plan), self._shots)
            self._shots_for = wanted

    def _picture(self, plan: Plan) -> Record:
        if plan.picture is not self._photograph:
            self._photograph, self._pixels = plan.picture, None
            if plan.picture:
                size = min(plan.size[0], _LARGEST_PICTURE), min(plan.size[1], _LARGEST_PICTURE)
                fitted = plan.picture.resize(size, Image.Resampling.LANCZOS).convert("RGBX")
                self._pixels = self._backend.upload(np.asarray(fitted).view(np.uint32))
        rows, columns = self._pixels.shape[:2] if self._pixels else (0, 0)
        # Hits on a pixel follow Poisson's law, under which the mean of (1 − b)ⁿ is exp(−b · the mean of n).
        paper = math.exp(-plan.particles / (plan.size[0] * plan.size[1] * RULES.constants["BLEND_PARTS"]))
        return RULES.structs["Picture"](
            pixels=self._pixels,
            columns=columns,
            rows=rows,
            size=plan.metres,
            paper_share=round(min(paper, _MOST_PAPER), 4),
        )
