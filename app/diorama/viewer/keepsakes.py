"""The screenshots and recordings that keys ask for. Each goes to a new file in the current folder."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from diorama.errors import UserError, tell
from diorama.files import check_writable, fresh_path
from diorama.graphics.capture import read_picture, save_png
from diorama.viewer.clock import LONGEST_FRAME
from diorama.viewer.renderer import Renderer
from diorama.viewer.script import Action
from diorama.viewer.session import Session

if TYPE_CHECKING:
    from diorama.graphics.video import Video

_RATE = 30  # frames a second


class Keepsakes:
    """`options` are the words of the command line that chose the scene and its settings."""

    def __init__(self, renderer: Renderer, session: Session, options: Sequence[str]) -> None:
        self._renderer, self._session, self._options = renderer, session, options
        self._video: Video | None = None
        self._recorded = 0.0  # seconds

    @property
    def recording(self) -> bool:
        return self._video is not None

    def screenshot(self) -> None:
        """Save the present frame, with a command that replays everything done so far."""
        session, stage = self._session, self._renderer.stage
        session.note_view()
        path, size = fresh_path(session.name, ".png"), "{}x{}".format(*stage.size)
        quality = "full" if stage.full_quality else "light"
        moment = session.scene.moment()
        script = f"{session.journal},{Action('moment', moment)}" if moment else session.journal
        words = [*self._options, f"--keys={script}", "--steps", "0", "--size", size, "--quality", quality]
        words.append("--no-save")  # or a replay would write an earlier state over such files as --paper
        command = shlex.join(["diorama", "screenshot", *words, "-o", str(path.with_stem(path.stem + "-again"))])
        replays = session.journal.complete
        save_png(path, self._renderer.still(), command if replays else "# too much input to replay")
        self._announce(f"{path}" if replays else f"{path}, with no command: there has been too much input to replay")

    def toggle_recording(self) -> None:
        if self._video:
            self.close()
        else:
            from diorama.graphics.video import Video

            check_writable(path := fresh_path(self._session.name, ".mp4"), "the recording")
            self._video = Video(path, self._renderer.stage.size, _RATE)
            self._recorded = 0.0

    def film(self, seconds: float) -> None:
        """Record the frame just drawn as often as the fixed rate needs, `seconds` after the one before."""
        if not self._video:
            return
        self._recorded += min(seconds, LONGEST_FRAME)
        if self._video.frames < self._recorded * _RATE:
            pixels = read_picture(self._renderer.stage.picture)
            try:
                while self._video.frames < self._recorded * _RATE:
                    self._video.add(pixels)
            except UserError as error:  # a full disk ends the recording, not the run
                self._give_up(self._video, error)

    def close(self) -> None:
        """Finish any recording."""
        video, self._video = self._video, None
        if not video:
            return
        try:
            video.finish()
        except UserError as error:  # the scenes may still have their own files to save
            self._give_up(video, error)
        else:
            if video.frames:
                self._announce(video.path)

    def _give_up(self, video: Video, error: UserError) -> None:
        news = "; ".join(filter(None, [str(error), video.abandon()]))
        self._video, self._session.scene.notice = None, news
        tell(news)

    def _announce(self, path: Path | str) -> None:
        self._session.scene.notice = f"Saved {path}"
        tell(f"saved {path}")
