"""The CPU back end: the kernel source as a shared library, called through ctypes from a pool of threads."""

import ctypes
import os
import platform
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import numpy as np

from diorama.compute.backend import Backend, Launcher
from diorama.compute.compilers import cached_library
from diorama.compute.source import Signature, Source

CONTAINER_LIMITS = [Path("/sys/fs/cgroup", name) for name in ("memory.max", "memory/memory.limit_in_bytes")]
_ALIGNMENT = 64  # a cache line, and the widest SIMD register
_CHUNKS_PER_THREAD = 8  # so that threads which finish early take work from the others


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class CpuBackend(Backend):
    """Launches return when the kernel has finished. With one thread, a kernel runs on whichever thread calls it."""

    name = "cpu"

    def __init__(self, threads: int | None = None) -> None:
        super().__init__()
        self.threads = threads or usable_cores()
        self.device = f"{platform.machine()} CPU, {self.threads} thread{'s' * (self.threads > 1)}"
        self._pool = ThreadPoolExecutor(self.threads, thread_name_prefix="kernel")

    def free_bytes(self) -> int:
        import psutil

        free = psutil.virtual_memory().available  # which is the whole machine's, even in a container
        for file in CONTAINER_LIMITS:
            with suppress(OSError, ValueError):  # there is no such file, or it says "max"
                free = min(free, max(int(file.read_text()) - psutil.Process().memory_info().rss, 0))
        return free

    def synchronise(self) -> None:
        """Nothing is ever left running."""

    def close(self) -> None:
        self._pool.shutdown()

    def allocate(self, size: int) -> tuple[int, object]:
        block = np.empty(size + _ALIGNMENT, np.uint8)
        address = block.ctypes.data
        return address + -address % _ALIGNMENT, block

    def read(self, pointer: int, host: np.ndarray) -> None:
        ctypes.memmove(host.ctypes.data, pointer, host.nbytes)

    def write(self, pointer: int, host: np.ndarray) -> None:
        ctypes.memmove(pointer, host.ctypes.data, host.nbytes)

    def copy(self, target: int, source: int, size: int) -> None:
        ctypes.memmove(target, source, size)

    def fill(self, pointer: int, byte: int, size: int) -> None:
        ctypes.memset(pointer, byte, size)

    def compile(self, source: Source) -> Path:
        return cached_library(source)

    def load_binary(self, path: Path) -> ctypes.CDLL:
        return ctypes.CDLL(str(path))

    def launcher(self, binary: ctypes.CDLL, signature: Signature, grain: int) -> Launcher:
        entry = binary[f"{signature.name}_entry"]
        entry.argtypes = (ctypes.c_char_p, ctypes.POINTER(ctypes.c_int64), ctypes.c_int64)
        entry.restype = None

        def launch(count: int, arguments: bytes) -> None:
            cursor = ctypes.c_int64()  # the next index that nobody has taken
            workers = min(self.threads, count // grain)
            if workers <= 1:
                entry(arguments, cursor, count)
                return
            chunk = max(grain, count // (workers * _CHUNKS_PER_THREAD))
            helpers = [self._pool.submit(entry, arguments, cursor, chunk) for _ in range(workers - 1)]
            try:
                entry(arguments, cursor, chunk)  # ctypes lets go of the interpreter lock meanwhile
            finally:  # even after Ctrl+C, no thread may outlast the arrays that it writes to
                wait([helper for helper in helpers if not helper.cancel()])

        return launch

    def stopwatch(self) -> Callable[[], Callable[[], float]]:
        start = time.perf_counter()

        def stop() -> Callable[[], float]:
            elapsed = time.perf_counter() - start
            return lambda: elapsed * 1000

        return stop
