"""One stage of a pipeline: threads that do a single kind of job, behind a buffer of bounded size."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Stage(Generic[T]):
    """One thread feeds it with `put` and empties it with `take`. Results come out in the order that jobs went in."""

    def __init__(self, name: str, job: Callable[..., T], threads: int, capacity: int) -> None:
        self.name, self.threads, self.capacity = name, threads, capacity
        self.busy_seconds = 0.0  # of all its threads together
        self._job = job
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=f"spray {name}")
        self._buffer: deque[Future[tuple[T, float]]] = deque()

    def __len__(self) -> int:
        return len(self._buffer)

    @property
    def full(self) -> bool:
        return len(self._buffer) >= self.capacity

    @property
    def next(self) -> Future[tuple[T, float]]:
        """The job whose result `take` will give."""
        return self._buffer[0]

    def put(self, *arguments: Any) -> None:
        assert not self.full
        self._buffer.append(self._pool.submit(self._work, arguments))

    def take(self) -> T:
        """Wait for the oldest job. If it failed, its error is raised here."""
        result, seconds = self.next.result()
        self._buffer.popleft()
        self.busy_seconds += seconds
        return result

    def _work(self, arguments: tuple) -> tuple[T, float]:
        start = time.perf_counter()
        return self._job(*arguments), time.perf_counter() - start

    def abandon(self) -> None:
        """Drop the jobs that have not started, and wait for the few that have."""
        wait([job for job in self._buffer if not job.cancel()])
        self._buffer.clear()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
