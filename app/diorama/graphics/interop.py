"""Lends GL buffers to CUDA. pip builds PyCUDA without `pycuda.gl`, so this goes through NVIDIA's own bindings."""

import ctypes
from collections.abc import Sequence
from typing import Any

import moderngl

from diorama.errors import UserError


class InteropError(UserError):
    """The driver refused to share a buffer. At the start the bridge then copies; later, it ends the run."""

    def __init__(self, status: str) -> None:
        self.reason = f"CUDA cannot share this GL context's buffers ({status})"
        super().__init__(f"{self.reason}; --no-interop copies them instead")


class Interop:
    """Works on the current CUDA context, which is the primary one that PyCUDA retains, and the current GL context."""

    def __init__(self, gl: moderngl.Context) -> None:
        """Raises InteropError unless one real buffer can be registered and mapped."""
        from cuda.bindings import driver

        self._driver = driver
        probe = gl.buffer(reserve=256, dynamic=True)
        resource = self.register(probe)
        try:
            self.map([resource])
            self.unmap([resource])
        finally:
            self.unregister(resource)

    def _checked(self, results: tuple) -> list:
        status, *values = results
        if status != self._driver.CUresult.CUDA_SUCCESS:
            raise InteropError(status.name)
        return values

    def _handles(self, resources: Sequence[Any]) -> tuple[Any, Any]:
        """The resources as one C array, and the binding's view of its first element, by which it takes the array."""
        array = (ctypes.c_void_p * len(resources))(*map(int, resources))
        return array, self._driver.CUgraphicsResource(_ptr=ctypes.addressof(array))

    def register(self, buffer: moderngl.Buffer) -> Any:
        """Tell CUDA of a buffer. The result stands for it in the other calls."""
        return self._checked(self._driver.cuGraphicsGLRegisterBuffer(buffer.glo, 0))[0]

    def unregister(self, resource: Any) -> None:
        self._checked(self._driver.cuGraphicsUnregisterResource(resource))

    def map(self, resources: Sequence[Any]) -> list[int]:
        """Take the buffers from GL in one call, and give their device addresses, which may change from map to map."""
        _array, handles = self._handles(resources)
        self._checked(self._driver.cuGraphicsMapResources(len(resources), handles, 0))
        return [int(self._checked(self._driver.cuGraphicsResourceGetMappedPointer(each))[0]) for each in resources]

    def unmap(self, resources: Sequence[Any]) -> None:
        """Give the buffers back. GL's later commands wait for the kernels launched so far."""
        _array, handles = self._handles(resources)
        self._checked(self._driver.cuGraphicsUnmapResources(len(resources), handles, 0))
