"""The ships and islands as a flat sea would mirror them. The water's shader bends this picture by its waves."""

from collections.abc import Iterator
from contextlib import contextmanager

import moderngl
import numpy as np

from diorama.graphics.camera import Camera
from diorama.graphics.stage import Stage
from diorama.graphics.uploads import clamped


class Mirror:
    """`texture` is the camera's picture of the world below the water, turned over. Its alpha is 0 where sky shows."""

    def __init__(self, stage: Stage, size: tuple[int, int], level: float) -> None:
        self._stage = stage
        self.texture = clamped(stage.gl.texture(size, 4, dtype="f2"))
        self.depths = clamped(stage.gl.depth_texture(size))
        self.depths.compare_func = ">"  # reading it gives 1 where what is mirrored is nearer than a given depth
        self.depths.filter = moderngl.NEAREST, moderngl.NEAREST
        self._target = stage.gl.framebuffer(self.texture, self.depths)
        self._flip = np.diag([1.0, -1.0, 1.0, 1.0])
        self._flip[3, 1] = 2 * level

    @contextmanager
    def reflecting(self, camera: Camera) -> Iterator[None]:
        """What is drawn in the block goes into the mirror."""
        stage, matrix = self._stage, camera.matrix()
        stage.project(self._flip @ matrix * (1, -1, 1, 1))  # flipped twice, so that front faces stay front faces
        with stage.timed("mirror"), stage.drawing_into(self._target):
            self._target.clear()
            yield
        stage.project(matrix)
