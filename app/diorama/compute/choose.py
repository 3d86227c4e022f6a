"""Opens the back end that the user asked for."""

from typing import Literal

from diorama.compute.backend import Backend
from diorama.compute.cpu import CpuBackend
from diorama.compute.gpu import CudaBackend, CudaUnavailable

BackendName = Literal["auto", "cuda", "cpu"]
MAX_THREADS = 1024


def open_backend(name: BackendName = "auto", threads: int | None = None) -> Backend:
    """`auto` takes CUDA when it works and the CPU otherwise; `cuda` never falls back. The caller closes it."""
    if name != "cpu":
        try:
            return CudaBackend(threads)
        except CudaUnavailable:
            if name == "cuda":
                raise
    return CpuBackend(threads)
