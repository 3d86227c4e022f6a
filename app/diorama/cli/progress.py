"""A progress bar on stderr, which appears only on a terminal and only once the work has proved long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from diorama.errors import watching
from diorama.scenes.contract import Progress

_PATIENCE = 0.7  # seconds


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Yields the function that takes the share done. It also shows any set-up that is `working` meanwhile."""
    start, bar = time.monotonic(), None
    task: Any = None
    with ExitStack() as stack:

        def show(what: str, share: float | None) -> None:
            nonlocal bar, task
            if bar is None and time.monotonic() - start > _PATIENCE and sys.stderr.isatty():
                from rich import console, progress

                bar = progress.Progress(console=console.Console(stderr=True), transient=True, redirect_stdout=False)
                task = stack.enter_context(bar).add_task(title, total=1.0)
            if bar is not None:
                bar.update(task, description=what, completed=share)

        stack.enter_context(watching(show))
        yield lambda share: show(title, share)
