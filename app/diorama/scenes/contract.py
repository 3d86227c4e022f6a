"""What a scene is. The viewer knows scenes only through these three protocols."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

if TYPE_CHECKING:
    import numpy as np

    from diorama.compute.backend import Backend
    from diorama.graphics.camera import Camera
    from diorama.graphics.canvas import Canvas
    from diorama.graphics.stage import Stage
    from diorama.scenes.input import Binding, Pointer
    from diorama.settings import Settings

Progress = Callable[[float], None]  # takes the share of a long run that is done
_REPORT_SECONDS = 0.1


@dataclass
class Pace:
    """How the viewer lets time pass in a scene."""

    paused: bool = False
    speed: float = 1.0


class Simulation(Protocol):
    """The state and its rules. It never imports GL, and compiles its kernels when it is created."""

    backend: Backend  # where it runs now
    step_seconds: float  # how long a step lasts in the window at normal speed
    steps: int  # taken so far
    default_steps: int = 600  # what `run` takes when no number is given

    def advance(self, steps: int) -> None:
        """Take `steps` steps, or as many as are left. How steps are grouped into calls never changes the state."""

    def metrics(self) -> dict[str, Any]:
        """The scene's own JSON keys."""

    def state(self) -> Iterable[np.ndarray]:
        """The arrays that make `state_hash`: the same bits on every back end, with no undefined padding."""

    def run(self, steps: int | None, progress: Progress) -> None:
        """Advance with nobody watching, as fast as possible. A scene that has an end runs to it if `steps` is None."""
        total = self.default_steps if steps is None else steps
        done, chunk = 0, 1
        while done < total:
            chunk, start = min(chunk, total - done), time.perf_counter()
            self.advance(chunk)
            done += chunk
            progress(done / total)
            if time.perf_counter() - start < _REPORT_SECONDS:
                chunk *= 2


class View(Protocol):
    """Draws a simulation and never changes it. GL objects are freed with the view's last reference."""

    def draw(self) -> None:
        """Draw the world: call `stage.begin`, and then render into its target in linear light."""

    def annotate(self, canvas: Canvas) -> None:
        """Draw the scene's own panels and labels over the finished picture."""


class Scene(Protocol):
    """Ties a simulation to its camera, controls and view. Everything but `create_view` works without GL."""

    summary: ClassVar[str]  # one line, for help
    settings_class: ClassVar[type[Settings]]
    keys: ClassVar[Sequence[Binding[Any]]]  # each action is called with the scene

    camera: Camera
    pace: Pace  # the viewer sets it once the scene is created; the scene may read it, and pause
    notice: str = ""  # set this, and the viewer shows it for a moment

    def __init__(self, settings: Any, backend: Backend) -> None: ...

    @property
    def simulation(self) -> Simulation: ...

    def create_view(self, stage: Stage) -> View:
        """Build the view. Import its module here, so that runs with no picture never load GL."""

    def say(self, notice: str) -> None:
        """Set `notice`, for a key's action that is a lambda."""
        self.notice = notice

    def point(self, pointer: Pointer) -> None:
        """React to the mouse."""
        self.camera.zoom(pointer.wheel)

    def animate(self, seconds: float) -> None:
        """Called before each frame, paused or not, for things like a chase camera. Never changes the simulation.

        `seconds` is the time since the last frame. It is infinite for a still picture: settle at once.
        """

    def moment(self) -> tuple[float, ...]:
        """Two numbers that say how far `animate` has come between steps, if that shows. A screenshot keeps them."""
        return ()

    def show_moment(self, moment: tuple[float, ...]) -> None:
        """Go back to a `moment`, and stay there for a still picture."""

    def take_over(self, before: Any) -> None:
        """Called after a restart, with the scene that this one replaces: keep whatever the user would miss."""

    def save(self) -> None:
        """Write the files that the settings ask for. Called once, when a run ends well."""

    def close(self) -> None:
        """Stop any threads. Called once, however the run ends."""
