"""Everything that views draw with: the target, the camera and light of the frame, shadows, shaders and the bridge."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Literal

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.compute.source import read_source
from diorama.errors import UserError
from diorama.graphics.bridge import Bridge
from diorama.graphics.camera import Camera, pixels_per_point, sun_matrix
from diorama.graphics.context import flusher, is_software
from diorama.graphics.darkroom import Darkroom
from diorama.graphics.light import Light
from diorama.graphics.shader import FRAME_BINDING, SHADOW_UNIT, Shader
from diorama.graphics.uploads import clamped
from diorama.timings import Timings

_NO_SHADOWS = np.array([*[0] * 12, 9, 0, 0, 1, *[0] * 4], np.float32).tobytes()  # puts every point off the shadow map


class Stage:
    """Between `begin` and `finish`, depth is tested and written, and nothing is blended or culled."""

    def __init__(
        self, gl: moderngl.Context, backend: Backend, size: tuple[int, int], quality: str = "auto", interop: bool = True
    ) -> None:
        gl.gc_mode = "context_gc"  # dropped objects wait for `tidy`, whichever thread dropped them
        self.gl, self.backend = gl, backend
        self.full_quality = quality == "full" or (quality == "auto" and not is_software(gl))
        self.bridge = Bridge(gl, backend, interop)
        self.timings = Timings()
        self.holds_kernels = False  # a view may set this for a frame: see `Bridge.hold_kernels`
        self.size = (0, 0)  # in pixels
        self._darkroom = Darkroom(gl, samples=min(4, gl.max_samples) if self.full_quality else 0)
        self._shaders: dict[tuple, Shader] = {}
        self._frame = gl.buffer(reserve=4 * (2 * 16 + 10 * 4), dynamic=True)
        self._light = Light()
        self.flush = flusher(gl)  # sets the GPU to work on what is drawn so far, while Python prepares the rest
        self._queries: dict[str, moderngl.Query] = {}
        self._timed_now: set[str] = set()
        self._timing = False
        self._shadow_map = clamped(gl.depth_texture((2048, 2048) if self.full_quality else (1024, 1024)))
        self._shadow_target = gl.framebuffer(depth_attachment=self._shadow_map)
        self.resize(size)

    @property
    def scale(self) -> float:
        """Pixels to a point."""
        return pixels_per_point(self.size)

    @property
    def picture(self) -> moderngl.Framebuffer:
        """The finished frame."""
        return self._darkroom.picture

    def resize(self, size: tuple[int, int]) -> None:
        """Draw pictures of `size` pixels from now on."""
        if max(size) > (most := self.gl.info["GL_MAX_RENDERBUFFER_SIZE"]):
            raise UserError(f"this OpenGL driver draws pictures of at most {most} pixels a side")
        if size != self.size:
            self.size = size
            while not self._darkroom.resize(self.size) and min(self.size) > 1:
                self.size = self.size[0] // 2, self.size[1] // 2
            if self.size != size:
                raise UserError(
                    "OpenGL has no memory for a picture of {}x{}; {}x{} would fit".format(*size, *self.size)
                )

    def shader(self, vertex: str | Path, fragment: str | Path, **defines: float) -> Shader:
        """The program of two files under shaders/, compiled once. FULL_QUALITY is always defined, as 0 or 1."""
        key = (vertex, fragment, *defines.items())
        if key not in self._shaders:
            self._shaders[key] = Shader(self.gl, vertex, fragment, {"FULL_QUALITY": int(self.full_quality), **defines})
        return self._shaders[key]

    def lens(self, camera: Camera) -> Record:
        """The camera as kernels see it: `Lens` in draw.cuh."""
        return read_source("draw.cuh").structs["Lens"](
            eye=camera.eye,
            right=camera.right,
            up=camera.up,
            forward=camera.forward,
            size=self.size,
            focal_length=camera.focal_length * self.scale,
            scale=self.scale,
            nearest=camera.near,
        )

    def begin(self, camera: Camera, light: Light, seconds: float = 0.0, background: bool = True) -> None:
        """Start a frame: fill the block in frame.glsl, and clear the target.

        The `background` has the haze's colour. A view that covers every pixel saves time by leaving it out.
        """
        self._light = light
        (right, up, forward), length = camera.axes.tolist(), math.hypot(*light.towards_sun)
        rows = [
            *camera.matrix().tolist(),
            (*camera.eye.tolist(), seconds),
            (*right, camera.focal_length * self.scale),
            (*up, self.scale),
            (*forward, camera.near),
            (*(part / length for part in light.towards_sun), light.softness / self._shadow_map.width),
            (*light.sun, light.glow),
            (*light.sky, self.size[0]),
            (*light.ground, self.size[1]),
            (*light.haze, 1 / light.haze_distance),
        ]
        self._frame.write(_NO_SHADOWS + np.array(rows, np.float32).tobytes())
        self._frame.bind_to_uniform_block(FRAME_BINDING)
        self._shadow_map.use(SHADOW_UNIT)
        with self.timed("clear"):
            (self._darkroom.target if background else self._darkroom.depth_only).clear(*light.haze, 1.0)
        self._darkroom.target.use()
        self.gl.enable_only(moderngl.DEPTH_TEST)
        self.gl.depth_func = "<="

    def project(self, matrix: np.ndarray) -> None:
        """Draw with another projection from now on, such as a mirror's. `begin` sets the camera's."""
        self._frame.write(matrix.astype(np.float32), offset=4 * (16 + 4))

    @contextmanager
    def shadows(self, centre: ArrayLike, radius: float, height: float = math.inf) -> Iterator[None]:
        """What is drawn in the block casts the sun's shadows, within a sphere. Use it right after `begin`.

        If nothing stands more than `height` over its centre, a low sun needs only a band of the map, which is quicker.
        """
        texels = self._shadow_map.width
        matrix = sun_matrix(self._light.towards_sun, centre, radius, texels)
        self._frame.write(np.array([*matrix.flat, 2 * radius / texels], np.float32))
        up = abs(self._light.towards_sun[1]) / math.hypot(*self._light.towards_sun)
        first, end = (round(texels / 2 * (1 + side)) for side in (-up, min(up + height / radius, 1.0)))
        band = (0, 0, texels, texels) if height == math.inf else (0, first, texels, end - first)
        with self.timed("shadows"), self.drawing_into(self._shadow_target):
            self._shadow_target.clear(viewport=band if band == self._shadow_target.scissor else (0, 0, texels, texels))
            self._shadow_target.scissor = band
            self.gl.polygon_offset = (1.5, 2.0)
            yield
            self.gl.polygon_offset = (0.0, 0.0)
        self.flush()

    @contextmanager
    def drawing_into(self, framebuffer: moderngl.Framebuffer) -> Iterator[None]:
        """Draw somewhere other than the target, such as a texture to be used later."""
        framebuffer.use()
        yield
        self._darkroom.target.use()

    @contextmanager
    def blending(self, mode: Literal["over", "add"] = "over", depth_test: bool = True) -> Iterator[None]:
        """Draw see-through things, whose colours are already multiplied by their alpha. They write no depth."""
        target = self._darkroom.target
        self.gl.enable_only(moderngl.BLEND | (moderngl.DEPTH_TEST if depth_test else 0))
        self.gl.blend_func = moderngl.ONE, moderngl.ONE if mode == "add" else moderngl.ONE_MINUS_SRC_ALPHA
        target.depth_mask = False
        yield
        target.depth_mask = True
        self.gl.enable_only(moderngl.DEPTH_TEST)

    def timed(self, name: str) -> AbstractContextManager[None]:
        """Report the block's GL time as the render pass `name`. GL has one timer: inner passes count as the outer."""
        wanted = self.timings.enabled and not self._timing and name not in self._timed_now
        return self._query(name) if wanted else nullcontext()

    @contextmanager
    def _query(self, name: str) -> Iterator[None]:
        query = self._queries[name] = self._queries.get(name) or self.gl.query(time=True)
        self._timed_now.add(name)
        self._timing = True
        with query:
            yield
        self._timing = False
        self.timings.add(name, lambda: query.elapsed / 1e6)

    def finish(self) -> None:
        """Develop the frame into `picture`, which stays bound for the overlay."""
        self.gl.enable_only(moderngl.NOTHING)
        with self.timed("resolve"):
            self._darkroom.resolve()
        if self._light.bloom:
            with self.timed("bloom"):
                self._darkroom.bloom(self._light)
        with self.timed("tone map"):
            self._darkroom.develop(self._light)
        self.flush()

    def tidy(self) -> None:
        """End a frame: free the GL objects that were dropped during it."""
        self.flush()
        self._timed_now.clear()
        self.bridge.release()
        self.gl.gc()
        if self.holds_kernels:
            self.holds_kernels = False
            self.bridge.hold_kernels()

    def close(self) -> None:
        """Take every buffer back from CUDA. Call it before the back end closes, and close GL last."""
        self.bridge.release(everything=True)
