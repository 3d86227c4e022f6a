"""Things that kernels choose and place, and GL then draws: copies of meshes, and strokes. See draw.cuh."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from diorama.compute.layout import Record
from diorama.compute.source import read_source
from diorama.graphics.bridge import SharedBuffer
from diorama.graphics.mesh import Mesh
from diorama.graphics.shader import InstancedArray, Shader
from diorama.graphics.stage import Stage
from diorama.graphics.uploads import Rows, buffer_of, rows_of

_STRUCTS = read_source("draw.cuh").structs
INSTANCE, STROKE = _STRUCTS["Instance"].dtype, _STRUCTS["Stroke"].dtype


def instances(count: int = 1, **fields: Any) -> np.ndarray:
    """Rows of `Instance` on the host: unturned, of scale 1 and untinted, but for the fields given."""
    return _rows(count, INSTANCE, {"rotation": (0, 0, 0, 1), "scale": 1, "tint": 0xFFFFFFFF} | fields)


def strokes(count: int = 1, **fields: Any) -> np.ndarray:
    """Rows of `Stroke` on the host. With no `end` they are dots, and with no `end_colour` they have one colour."""
    return _rows(count, STROKE, {"end": fields["start"], "end_colour": fields["colour"], "points": 1.5} | fields)


def _rows(count: int, dtype: np.dtype, fields: dict[str, Any]) -> np.ndarray:
    rows = np.zeros(count, dtype)
    for name, values in fields.items():
        rows[name] = values
    return rows


def facing(headings: np.ndarray) -> np.ndarray:
    """The `rotation`s that turn a model from +x to each heading, as `facing` in vector.cuh does."""
    return np.outer(np.sin(headings / 2), (0, -1, 0, 0)) + np.outer(np.cos(headings / 2), (0, 0, 0, 1))


def mesh_array(
    shader: Shader, vertices: moderngl.Buffer, indices: moderngl.Buffer, more: Sequence[tuple] = ()
) -> moderngl.VertexArray:
    """Join the two buffers of `Mesh.indexed` to a program, with any `more` attributes."""
    layout = ("3f 3f 4f1 4f1", "position", "normal", "colour", "finish")
    return shader.vertex_array((vertices, *layout), *more, indices=indices)


class Prop:
    """A mesh on the GL side, lit by mesh.frag unless another `fragment` shader is named."""

    def __init__(self, stage: Stage, mesh: Mesh, fragment: str | Path = "mesh.frag") -> None:
        self.shader = stage.shader("mesh.vert", fragment, FROM_SUN=0)
        self._gl = stage.gl
        vertices, indices = (buffer_of(stage.gl, part) for part in mesh.indexed())
        self._lit, self._shadow = (
            InstancedArray(shader, mesh_array(shader, vertices, indices), INSTANCE)
            for shader in (self.shader, stage.shader("mesh.vert", "shadow.frag", FROM_SUN=1))
        )
        self.place(instances())

    def place(self, rows: np.ndarray) -> None:
        """Put copies where host rows of `instances` say. At first there is one, at the origin."""
        self._placed = rows_of(self._gl, rows)

    def draw(self, rows: Rows | None = None, **uniforms: Any) -> None:
        """Draw the placed copies, or those in `rows`: a buffer, the first row and the count."""
        self.shader.set(**uniforms)
        self._lit.render(*(rows or self._placed), moderngl.TRIANGLES)

    def cast_shadows(self, rows: Rows | None = None) -> None:
        """The same, inside `Stage.shadows`."""
        self._shadow.render(*(rows or self._placed), moderngl.TRIANGLES)


class Bins(SharedBuffer):
    """Bins that kernels append to inside `Bridge.writing`, by way of `record`. They are emptied each time."""

    record: Record  # `Bins` in draw.cuh; valid inside `Bridge.writing`

    def __init__(self, stage: Stage, capacities: Sequence[int], dtype: np.dtype) -> None:
        starts = np.cumsum([0, *capacities])
        super().__init__(stage.bridge, int(starts[-1]), dtype)
        self._starts, self._capacities = starts.tolist(), capacities
        self._device_starts = stage.backend.upload(starts, np.int32)
        self._device_counts = stage.backend.zeros(len(capacities), np.int32)
        self.counts = [0] * len(capacities)

    def prepare(self) -> None:
        self._device_counts.clear()
        self.record = _STRUCTS["Bins"](rows=self.array, starts=self._device_starts, counts=self._device_counts)

    def finish(self) -> list[slice]:
        self.counts = np.minimum(self._device_counts.get(), self._capacities).tolist()
        return [slice(start, start + count) for start, count in zip(self._starts, self.counts, strict=False)]

    def rows(self, index: int) -> Rows:
        """One bin's buffer, first row and count."""
        return self.buffer, self._starts[index], self.counts[index]


class Crowd(Bins):
    """Copies of several meshes, such as each model at each level of detail. Bin k holds the `Instance`s of mesh k."""

    def __init__(
        self, stage: Stage, meshes: Sequence[Mesh], capacity: int | Sequence[int], fragment: str | Path = "mesh.frag"
    ) -> None:
        super().__init__(stage, np.broadcast_to(capacity, len(meshes)).tolist(), INSTANCE)
        self.props = [Prop(stage, mesh, fragment) for mesh in meshes]

    def draw(self, **uniforms: Any) -> None:
        for index, prop in enumerate(self.props):
            if self.counts[index]:
                prop.draw(self.rows(index), **uniforms)

    def cast_shadows(self, bins: Sequence[int] | None = None) -> None:
        """Inside `Stage.shadows`: draw all the bins, or just some."""
        for index in range(len(self.props)) if bins is None else bins:
            self.props[index].cast_shadows(self.rows(index))


class Pen:
    """Draws `Stroke`s: smooth lines and dots in the world, for tracers, markers, smoke and outlines."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        shader = stage.shader("stroke.vert", "stroke.frag")
        self._array = InstancedArray(shader, shader.vertex_array(), STROKE)

    def draw(self, rows: np.ndarray | Rows, depth_test: bool = True) -> None:
        """Draw host rows of `strokes`, or `Bins.rows` of them."""
        with self._stage.blending(depth_test=depth_test):
            self._array.render(*rows_of(self._stage.gl, rows), moderngl.TRIANGLE_STRIP, vertices=4)
