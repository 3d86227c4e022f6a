"""The bridge from compute arrays to GL: kernels write straight into GL's buffers, or, failing that, into copies."""

import ctypes
import math
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np
from numpy.typing import DTypeLike

from diorama.compute.array import Array, Shape, normalise
from diorama.compute.backend import Backend
from diorama.graphics.interop import Interop, InteropError
from diorama.graphics.uploads import with_mipmaps


class Bridge:
    """Joins one back end to one GL context. `copying` says why buffers are copied, and is empty when they are not."""

    def __init__(self, gl: moderngl.Context, backend: Backend, interop: bool = True) -> None:
        self.gl, self.backend = gl, backend
        self.copying = ""
        self._interop: Interop | None = None
        self._registered: list[tuple[weakref.ref, moderngl.Buffer, Any]] = []
        self._gate: SharedBuffer | None = None
        self._held: list[Any] = []  # the gate's resource, while it is mapped
        if backend.name != "cuda":
            self.copying = "the kernels run on the CPU"
        elif not interop:
            self.copying = "interop is switched off"
        else:
            try:
                self._interop = Interop(gl)
            except InteropError as error:
                self.copying = error.reason

    def adopt(self, shared: "SharedBuffer") -> None:
        """Give a new shared buffer its other half: a CUDA registration, or an array to copy from."""
        if self._interop:
            shared.resource = self._interop.register(shared.buffer)
            self._registered.append((weakref.ref(shared), shared.buffer, shared.resource))
            with self._mapped([shared]):  # far quicker than sending zeros from the host
                shared.array.clear()
        else:
            shared.array = self.backend.zeros(shared.shape, shared.dtype)

    @contextmanager
    def writing(self, *buffers: "SharedBuffer", then: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Within the block, kernels may use each buffer's `array` and GL may not. It is costly: once a frame.

        `then` is called as soon as GL may draw again, so that the GPU has work while textures are being handed over.
        """
        with self._mapped(buffers):
            for shared in buffers:
                shared.prepare()
            yield
            written = [shared.finish() for shared in buffers]
        then()
        for shared, runs in zip(buffers, written, strict=True):
            if not self._interop:
                self._copy(shared, runs)
            shared.publish()

    @contextmanager
    def _mapped(self, buffers: Sequence["SharedBuffer"]) -> Iterator[None]:
        if not (self._interop and buffers):
            yield
            return
        resources = [shared.resource for shared in buffers]
        for shared, pointer in zip(buffers, self._interop.map(resources), strict=True):
            shared.array = Array(self.backend, pointer, shared.shape, shared.dtype, shared.buffer)
        try:
            yield
        finally:
            self._interop.unmap(resources + self._held)
            self._held = []

    def hold_kernels(self) -> None:
        """Make the kernels launched from now on wait for the drawing queued so far, as mapping any buffer does.

        Otherwise the GPU breaks off its drawing to run them, and each turn between GL and CUDA costs it time.
        """
        if self._interop and not self._held:
            self._gate = self._gate or SharedBuffer(self, 1, np.uint32)
            self._held = [self._gate.resource]
            self._interop.map(self._held)

    def _copy(self, shared: "SharedBuffer", runs: list[slice]) -> None:
        for rows in runs:
            if (run := shared.array[rows]).nbytes:
                on_host = self.backend.name == "cpu"
                data = (ctypes.c_char * run.nbytes).from_address(run.pointer) if on_host else run.view(np.uint8).get()
                shared.buffer.write(data, offset=run.pointer - shared.array.pointer)

    def release(self, everything: bool = False) -> None:
        """Unregister the buffers that nobody uses any more. Only after that may GL delete them."""
        if everything and self._interop and self._held:
            self._interop.unmap(self._held)
            self._held = []
        for entry in [entry for entry in self._registered if everything or entry[0]() is None]:
            assert self._interop
            self._interop.unregister(entry[2])
            self._registered = [other for other in self._registered if other is not entry]


class SharedBuffer:
    """A GL `buffer` that kernels see as `array` inside `Bridge.writing`. They find zeros, or what they last wrote."""

    array: Array
    resource: Any

    def __init__(self, bridge: Bridge, shape: Shape, dtype: DTypeLike) -> None:
        self.shape, self.dtype = normalise(shape, dtype)
        self.used = self.shape[0]  # the rows that matter; fewer make copying cheaper
        size = max(math.prod(self.shape) * self.dtype.itemsize, 4)
        self.buffer = bridge.gl.buffer(reserve=size, dynamic=True)
        bridge.adopt(self)

    def prepare(self) -> None:
        """Called before the caller's kernels."""

    def finish(self) -> list[slice]:
        """Called after the caller's kernels. Returns the rows that GL needs."""
        return [slice(self.used)]

    def publish(self) -> None:
        """Called once GL has the buffer again."""


class SharedTexture(SharedBuffer):
    """A `texture` that kernels fill as an `array` of (height, width, channels), with layers first if it has any.

    The array is the texture's pixel buffer, so GL moves it into the texture without leaving the device.
    The texture is undefined until the end of the first `Bridge.writing`.
    """

    def __init__(
        self, bridge: Bridge, shape: tuple[int, ...], dtype: DTypeLike, mipmaps: bool = False, repeats: bool = False
    ) -> None:
        """`dtype` is uint8 (read as 0 to 1), float16 or float32. Row 0 is at texture coordinate 0."""
        super().__init__(bridge, shape, dtype)
        *size, channels = shape
        kind = f"f{self.dtype.itemsize}"
        create: Any = bridge.gl.texture_array if len(size) == 3 else bridge.gl.texture
        texture = create(tuple(reversed(size)), channels, dtype=kind)
        texture.repeat_x = texture.repeat_y = repeats
        self.texture, self._mipmaps = with_mipmaps(texture) if mipmaps else texture, mipmaps

    def publish(self) -> None:
        self.texture.write(self.buffer)
        if self._mipmaps:
            self.texture.build_mipmaps()
