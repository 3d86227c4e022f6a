"""What every back end offers: memory, and kernels to run on it."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from diorama.compute.array import Array, Shape, normalise
from diorama.compute.source import Signature, Source, kernel_files, read_source
from diorama.errors import UserError, working
from diorama.timings import Timings

Launcher = Callable[[int, bytes], None]  # takes the count and the packed arguments
_USABLE_SHARE = 0.85  # of free memory; the rest is left to GL and to everything that is not counted


@dataclass(frozen=True)
class Kernel:
    """A named parallel-for: `kernel(count, *arguments)` runs its body for each index below `count`."""

    backend: Backend
    signature: Signature
    launcher: Launcher

    def __call__(self, count: int, *arguments: Any) -> None:
        if count <= 0:
            return
        packed = self.signature.arguments.pack((count, *arguments))
        if self.backend.timings.enabled:
            stop = self.backend.stopwatch()
            self.launcher(int(count), packed)
            self.backend.timings.add(self.signature.name, stop())
        else:
            self.launcher(int(count), packed)


class Module:
    """A compiled kernel file, with the structs and constants that it declares."""

    def __init__(self, backend: Backend, source: Source) -> None:
        self.structs, self.constants, self.reals = source.structs, source.constants, source.reals
        self._backend, self._source = backend, source
        self._binary = backend.load_binary(backend.compile(source))

    def kernel(self, name: str, grain: int = 0) -> Kernel:
        """The kernel `name`. `grain` is how many indices are worth a CPU thread; lower it for heavy bodies."""
        signature = self._source.kernels[name]
        grain = grain or (1 if signature.team else 8192)
        return Kernel(self._backend, signature, self._backend.launcher(self._binary, signature, grain))


class Backend(ABC):
    """Runs kernels in the order they are launched. A launch may return before its kernel has finished."""

    name: str  # "cuda" or "cpu"
    device: str  # the hardware, in words
    threads: int  # how many CPU threads the user allows

    def __init__(self) -> None:
        self.timings = Timings()
        self._modules: dict[str | Path, Module] = {}

    def load(self, name: str | Path) -> Module:
        """The kernel file `name` under cuda/, or at an absolute path; compiled once and then cached."""
        if name not in self._modules:
            self._modules[name] = Module(self, read_source(name))
        return self._modules[name]

    def compile_ahead(self, folder: str) -> None:
        """Fill the cache with the kernel files of a folder under cuda/, on all cores, where `load` would use one."""
        names = [name for name in kernel_files(folder) if name not in self._modules]
        with ThreadPoolExecutor() as pool:
            jobs = [pool.submit(self.compile, read_source(name)) for name in names]
            try:
                while left := wait(jobs, timeout=0.2).not_done:  # a file that fails does so again in `load`
                    working("Compiling kernels, for the first run only", 1 - len(left) / len(jobs))
            finally:
                pool.shutdown(cancel_futures=True)

    def empty(self, shape: Shape, dtype: DTypeLike) -> Array:
        """A new array with undefined contents. It is freed with its last reference."""
        shape, dtype = normalise(shape, dtype)
        pointer, owner = self.allocate(max(math.prod(shape) * dtype.itemsize, 1))
        return Array(self, pointer, shape, dtype, owner)

    def zeros(self, shape: Shape, dtype: DTypeLike) -> Array:
        """A new array of zeros."""
        array = self.empty(shape, dtype)
        array.clear()
        return array

    def upload(self, values: ArrayLike, dtype: DTypeLike | None = None) -> Array:
        """A new array that holds a copy of host values."""
        host = np.asarray(values, dtype)
        array = self.empty(host.shape, host.dtype)
        array.set(host)
        return array

    def check_fits(self, count: int, bytes_each: float, things: str) -> None:
        """Refuse `count` `things` that the free memory cannot hold, and say how many it can."""
        most = int(self.free_bytes() * _USABLE_SHARE / bytes_each)
        if count > most:
            raise UserError(f"{count:,} {things} do not fit in the free memory of {self.device}; {most:,} would")

    @abstractmethod
    def free_bytes(self) -> int:
        """How much memory can still be allocated."""

    @abstractmethod
    def synchronise(self) -> None:
        """Wait for everything launched so far."""

    @abstractmethod
    def close(self) -> None:
        """Give up the device or the threads."""

    # The rest is for Array, Kernel and Module.

    @abstractmethod
    def allocate(self, size: int) -> tuple[int, object]:
        """The address of `size` new bytes, and the object whose life keeps them."""

    @abstractmethod
    def read(self, pointer: int, host: np.ndarray) -> None:
        """Fill `host` from `pointer`."""

    @abstractmethod
    def write(self, pointer: int, host: np.ndarray) -> None:
        """Copy `host` to `pointer`."""

    @abstractmethod
    def copy(self, target: int, source: int, size: int) -> None:
        """Copy bytes within the back end's memory."""

    @abstractmethod
    def fill(self, pointer: int, byte: int, size: int) -> None:
        """Set bytes to one value."""

    @abstractmethod
    def compile(self, source: Source) -> Path:
        """The file that a source compiles to, which may be in the cache already. Any thread may call this."""

    @abstractmethod
    def load_binary(self, path: Path) -> Any:
        """Load a compiled file."""

    @abstractmethod
    def launcher(self, binary: Any, signature: Signature, grain: int) -> Launcher:
        """The function that starts one kernel of a loaded binary."""

    @abstractmethod
    def stopwatch(self) -> Callable[[], Callable[[], float]]:
        """Start timing. Calling the result stops it, and calling that result reads the milliseconds."""
