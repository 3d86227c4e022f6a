"""Draws a session's frames: the scene's view, then the overlay."""

import gc
import time
import weakref
from collections import deque

import numpy as np

from diorama.graphics.canvas import Canvas
from diorama.graphics.capture import read_picture
from diorama.graphics.stage import Stage
from diorama.scenes.contract import Scene, View
from diorama.viewer import overlay
from diorama.viewer.session import Session

_NOTICE_SECONDS = 4.0
_FRAMES_AVERAGED = 30


class Renderer:
    """Each scene's view is built when first shown, and kept until the scene restarts."""

    def __init__(self, stage: Stage, session: Session, hud: bool = True) -> None:
        self.stage, self._session, self._hud = stage, session, hud
        self._canvas = Canvas(stage)
        self._views: dict[str, tuple[weakref.ref[Scene], View]] = {}
        self._notice, self._notice_ends = "", 0.0
        self._timings: deque[tuple[dict[str, float], dict[str, float]]] = deque(maxlen=_FRAMES_AVERAGED)
        self.resize(stage.size)

    def resize(self, size: tuple[int, int]) -> None:
        """Draw pictures of `size` pixels from now on."""
        self.stage.resize(size)
        self._session.resize((size[0] / self.stage.scale, size[1] / self.stage.scale))

    def _view(self) -> View:
        name, scene = self._session.name, self._session.scene
        if name in self._views and self._views[name][0]() is not scene:
            del self._views[name]
            gc.collect()
            self.stage.tidy()
        if name not in self._views:
            self._views[name] = weakref.ref(scene), scene.create_view(self.stage)
        return self._views[name][1]

    def draw(self, status: str = "", recording: bool = False, now: float | None = None) -> None:
        """Fill `stage.picture`. Notices fade by the wall clock, unless a recording says what time it is `now`."""
        session, stage, view = self._session, self.stage, self._view()
        view.draw()
        stage.finish()
        if self._hud and ("no overlay" not in session.shown or "help" in session.shown):
            with stage.timed("overlay"):
                self._draw_overlay(view, status, recording, time.monotonic() if now is None else now)
        if stage.timings.enabled:
            self._timings.append((session.scene.simulation.backend.timings.collect(), stage.timings.collect()))
        else:
            self._timings.clear()
        stage.timings.enabled = session.scene.simulation.backend.timings.enabled = "timings" in session.shown
        stage.tidy()

    def _draw_overlay(self, view: View, status: str, recording: bool, now: float) -> None:
        canvas, session = self._canvas, self._session
        canvas.begin()
        view.annotate(canvas)
        overlay.draw_bars(canvas, session, status, recording)
        if session.scene.notice:
            self._notice, self._notice_ends, session.scene.notice = session.scene.notice, now + _NOTICE_SECONDS, ""
        if now < self._notice_ends:
            overlay.draw_notice(canvas, self._notice)
        if self._timings:
            overlay.draw_timings(canvas, *self.timings(), "copied" if self.stage.bridge.copying else "shared")
        if "help" in session.shown:
            overlay.draw_help(canvas, session)
        canvas.flush()

    def timings(self) -> tuple[dict[str, float], dict[str, float]]:
        """The recent frames' mean milliseconds for each kernel, and for each render pass."""
        means: tuple[dict[str, float], dict[str, float]] = ({}, {})
        for frame in self._timings:
            for mean, timings in zip(means, frame, strict=True):
                for name, milliseconds in timings.items():
                    mean[name] = mean.get(name, 0.0) + milliseconds / len(self._timings)
        return means

    def still(self) -> np.ndarray:
        """Draw a frame and read it back."""
        while "timings" in self._session.shown and self._hud and not self._timings:
            self.draw()
        self.draw()
        return read_picture(self.stage.picture)

    def close(self) -> None:
        self._views.clear()
        self.stage.backend.timings.enabled = False
        self.stage.backend.timings.collect()
        self.stage.close()
