"""GLSL programs from the files under shaders/."""

import weakref
from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from diorama.resources import SHADERS, expand_includes

FRAME_BINDING = 0  # of the uniform block in frame.glsl
SHADOW_UNIT = 0  # the texture unit of the sun's shadow map
_TEXTURES = (moderngl.Texture, moderngl.TextureArray, moderngl.Texture3D, moderngl.TextureCube)


def _source(name: str | Path, defines: dict[str, float]) -> str:
    head = ["#version 330 core", *(f"#define {key} {value!r}" for key, value in defines.items()), ""]
    return "\n".join(head) + expand_includes(SHADERS, Path(name).as_posix(), line_marker="#line {line} // {name}")


class Shader:
    """A vertex and a fragment shader, linked."""

    def __init__(
        self, gl: moderngl.Context, vertex: str | Path, fragment: str | Path, defines: dict[str, float]
    ) -> None:
        sources = _source(vertex, defines), _source(fragment, defines)
        self._gl, self._text = gl, "".join(sources)
        self._units: dict[str, int] = {}  # each sampler's texture unit
        self._textures: dict[int, weakref.ref] = {}  # a shader outlives the views whose textures it reads
        self._values: dict[str, Any] = {}  # what each uniform holds; a call to GL costs more than a comparison
        self._bare: moderngl.VertexArray | None = None
        self.program = gl.program(vertex_shader=sources[0], fragment_shader=sources[1])
        self._members: dict[str, Any] = {name: self.program[name] for name in self.program}
        if "Frame" in self._members:
            self._members["Frame"].binding = FRAME_BINDING
        if "shadow_map" in self._members:
            self._members["shadow_map"].value = SHADOW_UNIT

    def set(self, **uniforms: Any) -> None:
        """Set numbers, vectors, arrays and textures by name, and bind every texture set so far. Call before drawing."""
        for name, value in uniforms.items():
            if (uniform := self._members.get(name)) is None:
                if name not in self._text:  # otherwise the compiler has dropped it as unused
                    raise KeyError(f"no uniform is called {name}")
            elif isinstance(value, _TEXTURES):
                if name not in self._units:
                    uniform.value = self._units[name] = SHADOW_UNIT + 1 + len(self._units)
                self._textures[self._units[name]] = weakref.ref(value)
            elif isinstance(value, np.ndarray):
                uniform.write(value.astype(np.float32 if value.dtype.kind == "f" else np.int32).tobytes())
                self._values.pop(name, None)
            elif isinstance(value, list) or self._values.get(name) != value:
                uniform.value = self._values[name] = value
        for unit, reference in self._textures.items():
            if (texture := reference()) is not None:
                texture.use(unit)

    def vertex_array(self, *content: tuple, indices: moderngl.Buffer | None = None) -> moderngl.VertexArray:
        """Join buffers to this program: each of `content` is (buffer, format, *attribute names). Indices are u32."""
        return self._gl.vertex_array(self.program, list(content), index_buffer=indices, skip_errors=True)

    def draw(self, vertices: int = 3, instances: int = 1, **uniforms: Any) -> None:
        """Draw triangles whose corners come from gl_VertexID. With screen.vert, the default covers the target."""
        self._bare = self._bare or self.vertex_array()
        self.set(**uniforms)
        self._bare.render(moderngl.TRIANGLES, vertices=vertices, instances=instances)


class InstancedArray:
    """A vertex array that reads one struct for each instance, from any row of any buffer.

    The struct's field `x` is the shader's attribute `instance_x`. Fields are floats, vectors or u32.
    """

    def __init__(self, shader: Shader, array: moderngl.VertexArray, struct: np.dtype) -> None:
        self._array, self._stride = array, struct.itemsize
        self._bound: tuple[moderngl.Buffer, int] | None = None
        self._attributes = []
        for name, (dtype, offset, *_) in (struct.fields or {}).items():
            if isinstance(attribute := shader.program.get(f"instance_{name}", None), moderngl.Attribute):
                kind = ("i", "1u") if dtype == np.uint32 else ("f", f"{dtype.itemsize // 4}f")
                self._attributes.append((attribute.location, *kind, offset))

    def render(self, buffer: moderngl.Buffer, first: int, count: int, mode: int, vertices: int = -1) -> None:
        """Draw `count` instances from row `first`. GL 3.3 has no base instance, so the attributes move instead."""
        if count <= 0:
            return
        if self._bound is None or self._bound[0] is not buffer or self._bound[1] != first:
            self._bound = buffer, first
            for location, kind, layout, offset in self._attributes:
                start = first * self._stride + offset
                self._array.bind(location, kind, buffer, layout, offset=start, stride=self._stride, divisor=1)
        self._array.render(mode, vertices=vertices, instances=count)
