"""Opens the back end that the user asked for."""

import threading
from contextlib import suppress
from typing import Literal

from diorama.compute.backend import Backend
from diorama.compute.cpu import CpuBackend
from diorama.compute.gpu import CudaBackend, CudaUnavailable

BackendName = Literal["auto", "cuda", "cpu"]
MAX_THREADS = 1024


def wake_cuda(name: BackendName) -> None:
    """Start the driver on another thread, since that takes a quarter of a second that opening a window can share."""

    def wake() -> None:
        with suppress(ImportError, RuntimeError):  # `open_backend` reports what is missing
            from cuda.bindings import driver

            driver.cuInit(0)
            driver.cuDevicePrimaryCtxRetain(0)

    if name != "cpu":
        threading.Thread(target=wake, name="waking CUDA").start()


def open_backend(name: BackendName = "auto", threads: int | None = None) -> Backend:
    """`auto` takes CUDA when it works and the CPU otherwise; `cuda` never falls back. The caller closes it."""
    if name != "cpu":
        try:
            return CudaBackend(threads)
        except CudaUnavailable:
            if name == "cuda":
                raise
    return CpuBackend(threads)
