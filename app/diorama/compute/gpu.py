"""The CUDA back end: NVRTC compiles the kernel source, and PyCUDA loads it, owns the memory and launches it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from diorama.compute.backend import Backend, Launcher
from diorama.compute.compilers import cached_cubin
from diorama.compute.cpu import usable_cores
from diorama.compute.source import THREADS_PER_BLOCK, Signature, Source
from diorama.errors import UserError


class CudaUnavailable(UserError):
    """There is no working CUDA here. `reason` says what is missing."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"CUDA is not available: {reason} (`diorama doctor` says how to mend it)")
        self.reason = reason


def _start_driver() -> Any:
    """PyCUDA's driver module, initialised, once NVRTC is known to load too."""
    if sys.platform == "win32" and (toolkit := os.environ.get("CUDA_PATH")):
        for folder in filter(Path.is_dir, (Path(toolkit, "bin"), Path(toolkit, "bin", "x64"))):
            os.add_dll_directory(str(folder))
    try:
        from pycuda import driver

        driver.init()
        driver.Device(0)
        from cuda.bindings import nvrtc

        nvrtc.nvrtcVersion()
    except ModuleNotFoundError as error:
        raise CudaUnavailable(f"{error.name} is not installed") from error
    except Exception as error:  # PyCUDA's own error types cannot be named unless its import succeeds
        raise CudaUnavailable(str(error).partition("\n")[0]) from error
    return driver


class CudaBackend(Backend):
    """Uses the first GPU's primary context, which GL interop shares, from the thread that created it."""

    name = "cuda"

    def __init__(self, threads: int | None = None) -> None:
        super().__init__()
        self.threads = threads or usable_cores()
        self._driver = _start_driver()
        device = self._driver.Device(0)
        self.device = device.name()
        self.architecture = "sm_{}{}".format(*device.compute_capability())
        try:
            self._context = device.retain_primary_context()
            self._context.push()
        except self._driver.Error as error:
            raise CudaUnavailable(str(error)) from error

    def free_bytes(self) -> int:
        return self._driver.mem_get_info()[0]

    def synchronise(self) -> None:
        self._context.synchronize()

    def close(self) -> None:
        self._modules.clear()
        self._context.pop()  # a context left on PyCUDA's stack aborts the process at exit

    def allocate(self, size: int) -> tuple[int, object]:
        try:
            block = self._driver.mem_alloc(size)
        except self._driver.MemoryError as error:
            raise MemoryError(f"{self.device} has no room for {size:,} more bytes") from error
        return int(block), block

    def read(self, pointer: int, host: np.ndarray) -> None:
        self._driver.memcpy_dtoh(host.reshape(-1).view(np.uint8), pointer)

    def write(self, pointer: int, host: np.ndarray) -> None:
        self._driver.memcpy_htod(pointer, host.reshape(-1).view(np.uint8))

    def copy(self, target: int, source: int, size: int) -> None:
        self._driver.memcpy_dtod(target, source, size)

    def fill(self, pointer: int, byte: int, size: int) -> None:
        self._driver.memset_d8(pointer, byte, size)

    def compile(self, source: Source) -> Path:
        return cached_cubin(source, self.architecture)

    def load_binary(self, path: Path) -> Any:
        return self._driver.module_from_buffer(path.read_bytes())

    def launcher(self, binary: Any, signature: Signature, grain: int) -> Launcher:
        function = binary.get_function(f"{signature.name}_entry")
        function.prepare(f"{signature.arguments.dtype.itemsize}s")
        block = (signature.team or THREADS_PER_BLOCK, 1, 1)
        indices_per_block = 1 if signature.team else THREADS_PER_BLOCK

        def launch(count: int, arguments: bytes) -> None:
            function.prepared_call((-(-count // indices_per_block), 1), block, arguments)

        return launch

    def stopwatch(self) -> Callable[[], Callable[[], float]]:
        start = self._driver.Event().record()

        def stop() -> Callable[[], float]:
            end = self._driver.Event().record()
            return lambda: end.synchronize().time_since(start)

        return stop
