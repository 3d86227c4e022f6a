"""The things that stand or fly on the model: copies of small meshes, each placed by a `Piece` of pieces.cuh."""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np

from diorama.compute.source import read_source
from diorama.graphics.batches import mesh_array
from diorama.graphics.mesh import Mesh
from diorama.graphics.model import build_model
from diorama.graphics.shader import InstancedArray, Shader
from diorama.graphics.uploads import Rows, buffer_of, rows_of
from diorama.resources import ASSETS
from diorama.scenes.city.view.painter import Painter

PIECE = read_source("city/view/people.cu").structs["Piece"].dtype
MODELS = ASSETS / "city" / "models"
_LIMBS = ("body", "legs", "arms", "rifle")  # a figure's groups, as piece.vert numbers them


def figure(level: int) -> Mesh:
    """A person, with the number of each vertex's limb in its last byte."""
    limbs = [build_model(MODELS / "figure.toml", level, limb) for limb in _LIMBS]
    for number, limb in enumerate(limbs):
        limb.corners["finish"][:, 3] = number
    return Mesh.joined(limbs)


class Pieces:
    """Draws copies of a mesh, which is built when first seen. With no mesh, the vertex shader lays out a quad."""

    def __init__(
        self, painter: Painter, vertex: str, fragment: str = "", build: Callable[[], Mesh] | None = None
    ) -> None:
        self._painter, self._program, self._build = painter, (vertex, fragment), build
        self._mesh: list[moderngl.Buffer] = []
        self._arrays: dict[Shader, InstancedArray] = {}  # one for each look

    def draw(self, rows: Rows | np.ndarray, **uniforms: Any) -> None:
        rows = rows_of(self._painter.stage.gl, rows)
        if not rows[2]:
            return
        shader = self._painter.shader(*self._program, **uniforms)
        if self._build and not self._mesh:
            self._mesh = [buffer_of(self._painter.stage.gl, part) for part in self._build().indexed()]
        if shader not in self._arrays:
            array = mesh_array(shader, self._mesh[0], self._mesh[1]) if self._mesh else shader.vertex_array()
            self._arrays[shader] = InstancedArray(shader, array, PIECE)
        self._arrays[shader].render(*rows, *((moderngl.TRIANGLES, -1) if self._mesh else (moderngl.TRIANGLE_STRIP, 4)))
