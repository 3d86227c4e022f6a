"""How Diorama speaks to its user of mistakes and of long work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Watcher = Callable[[str, float | None], None]  # takes what is being done, and the share of it that is done
_watchers: list[Watcher] = []


class UserError(Exception):
    """A mistake the user can mend. The command line prints it as one line and exits with status 2."""


class Abandoned(UserError):
    """The user asked to quit during a long set-up."""


def tell(message: str) -> None:
    """Print one line on stderr, which leaves stdout to results."""
    print("diorama:", *message.splitlines(), file=sys.stderr)


def working(what: str, share: float | None = None) -> None:
    """Report on a long set-up, about ten times a second and from the main thread. It may raise `Abandoned`."""
    for watcher in _watchers:
        watcher(what, share)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within the block, pass what is `working` to a progress bar or a window."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)
