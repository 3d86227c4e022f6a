"""Opens the back end that the user asked for. It imports nothing slow, so that CUDA can be woken first of all."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from diorama.compute.backend import Backend

BackendName = Literal["auto", "cuda", "cpu"]
MAX_THREADS = 1024


@cache
def wake_cuda() -> None:
    """Start the driver on another thread. It takes a quarter of a second, which imports and GL's start can share."""

    def wake() -> None:
        with suppress(ImportError, RuntimeError):  # `open_backend` reports what is missing
            from cuda.bindings import driver

            driver.cuInit(0)
            driver.cuDevicePrimaryCtxRetain(0)

    threading.Thread(target=wake, name="waking CUDA").start()


def open_backend(name: BackendName = "auto", threads: int | None = None) -> Backend:
    """`auto` takes CUDA when it works and the CPU otherwise; `cuda` never falls back. The caller closes it."""
    from diorama.compute.cpu import CpuBackend
    from diorama.compute.gpu import CudaBackend, CudaUnavailable

    if name != "cpu":
        try:
            return CudaBackend(threads)
        except CudaUnavailable:
            if name == "cuda":
                raise
    return CpuBackend(threads)
