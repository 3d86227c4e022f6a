"""Where the time goes: milliseconds by name, gathered over a frame. Kernels and render passes both report here."""

from collections import defaultdict
from collections.abc import Callable


class Timings:
    """Collects durations while `enabled`. They are read late, so that measuring does not stall the device."""

    def __init__(self) -> None:
        self.enabled = False
        self._pending: list[tuple[str, Callable[[], float]]] = []

    def add(self, name: str, milliseconds: Callable[[], float]) -> None:
        """Note one run of `name`, whose duration can be asked for once it has finished."""
        self._pending.append((name, milliseconds))

    def collect(self) -> dict[str, float]:
        """Total milliseconds by name since the last call. Waits for the work to finish."""
        totals: dict[str, float] = defaultdict(float)
        pending, self._pending = self._pending, []
        for name, milliseconds in pending:
            totals[name] += milliseconds()
        return dict(totals)
