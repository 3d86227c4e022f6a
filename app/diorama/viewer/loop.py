"""The window's main loop."""

import signal
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from diorama.errors import Abandoned, watching, working
from diorama.viewer.clock import LONGEST_FRAME
from diorama.viewer.keepsakes import Keepsakes
from diorama.viewer.renderer import Renderer
from diorama.viewer.script import Action
from diorama.viewer.session import Session
from diorama.viewer.window import Window

_IDLE_SECONDS = 0.05  # between looks at a minimised window


class Loop:
    """Each frame takes input, lets time pass, draws, and shows."""

    def __init__(
        self, window: Window, session: Session, renderer: Renderer, keepsakes: Keepsakes, script: Sequence[Action] = ()
    ) -> None:
        """`script` is played before the first frame."""
        self._script = script
        self.window, self.session, self._renderer, self._keepsakes = window, session, renderer, keepsakes
        self._starts = deque([time.perf_counter()], maxlen=30)  # of the recent frames
        self.interrupted = False
        session.interactive = True

    def run(self) -> None:
        """Until the user quits. Ctrl+C waits for the frame's end, so that scenes can save; a second one does not."""

        def interrupt(*_: object) -> None:
            if self.interrupted:
                raise KeyboardInterrupt
            self.interrupted = True

        def give_up(what: str, share: float | None) -> None:
            if self.interrupted:
                raise Abandoned(f"stopped {what.lower()}")

        before = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            with suppress(Abandoned), watching(give_up):  # quitting in the midst of long work is quitting all the same
                self._play_script()
                while not (self.session.finished or self.window.closing or self.interrupted):
                    self.frame()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _play_script(self) -> None:
        self.session.interactive = False
        self.session.play([*self._script, Action("wait", (0,))], lambda share: working("pressing the keys", share))
        self.session.interactive = True
        self._starts[-1] = time.perf_counter()

    def frame(self, seconds: float | None = None) -> None:
        """One frame, in which `seconds` pass; by default, as many as really have."""
        window, session = self.window, self.session
        self._starts.append(time.perf_counter())
        seconds = min(self._starts[-1] - self._starts[-2], LONGEST_FRAME) if seconds is None else seconds
        tapped = set()  # a key may come and go within one slow frame
        for action, repeat in window.actions():
            session.act(action, repeat)
            tapped.add(action)
        session.hold(tapped.union(window.held_keys()), seconds)
        if session.finished or not min(size := window.size):
            time.sleep(_IDLE_SECONDS * (not session.finished))
            return
        self._renderer.resize(size)
        session.tick(seconds)
        rate = (len(self._starts) - 1) / (self._starts[-1] - self._starts[0])
        self._renderer.draw(f"{rate:.0f} fps" * (len(self._starts) > 2), self._keepsakes.recording)
        self._keepsakes.film(seconds)
        window.show(self._renderer.stage.picture.color_attachments[0])
