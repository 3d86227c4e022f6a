"""One run of the program: its scenes, their clocks and the handling of input. It needs no window and no GL."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from diorama.compute.backend import Backend
from diorama.errors import UserError, tell
from diorama.graphics.camera import LEAST_POINTS
from diorama.scenes.contract import Progress, Scene
from diorama.scenes.registry import scene_class
from diorama.settings import Settings
from diorama.viewer.clock import Clock
from diorama.viewer.keys import CAMERA_KEYS, GLOBAL_KEYS, actions_by_chord
from diorama.viewer.mouse import Mouse
from diorama.viewer.script import MOUSE_VERBS, Action, Journal

_GLOBAL_ACTIONS, _CAMERA_ACTIONS = actions_by_chord(GLOBAL_KEYS), actions_by_chord(CAMERA_KEYS)
_SCRIPTED_HOLD = 0.1  # seconds for which a script holds a camera key


@dataclass(eq=False)
class Running:
    """A scene that has been started."""

    scene: Scene
    clock: Clock
    seconds: float = 0.0  # spent in `Session.run`


class Session:
    """The window, a screenshot and a metrics run all drive one of these, through the same actions."""

    def __init__(self, backend: Backend, start: str, settings: Callable[[str], Settings]) -> None:
        """`settings` gives the settings of the scene with a name."""
        self.backend, self.name = backend, start
        self.shown: set[str] = set()  # of "help", "timings" and "no overlay"
        self.finished = False
        self.interactive = False  # whether a mistake is only a notice, where otherwise it ends the run
        self.services: Mapping[str, Callable[[], None]] = {}  # what only a picture or a window can do; see `ask`
        self.journal = Journal()
        self.held_for = _SCRIPTED_HOLD
        self._settings, self._mouse = settings, Mouse()
        self._hover: Action | None = None
        self._size: tuple[float, float] = LEAST_POINTS
        self.running = {start: self._start(start)}

    @property
    def scene(self) -> Scene:
        return self.running[self.name].scene

    @property
    def clock(self) -> Clock:
        return self.running[self.name].clock

    def _start(self, name: str) -> Running:
        self.backend.compile_ahead(name)
        scene = scene_class(name)(self._settings(name), self.backend)
        scene.camera.size = self._size
        scene.pace = clock = Clock()
        return Running(scene, clock)

    def switch_to(self, name: str) -> None:
        if name not in self.running:
            self.running[name] = self._start(name)
        for pointer in self._mouse.let_go():
            self.scene.point(pointer)
        self.name = name

    def restart(self) -> None:
        old, self.running[self.name] = self.scene, self._start(self.name)
        self._mouse = Mouse()
        self.scene.take_over(old)
        old.close()

    def resize(self, size: tuple[float, float]) -> None:
        """Tell every camera the picture's size in points."""
        self._size = size
        for running in self.running.values():
            running.scene.camera.size = size

    def toggle_pause(self) -> None:
        self.clock.paused = not self.clock.paused

    def step_once(self) -> None:
        self.clock.paused = True
        self.scene.simulation.advance(1)

    def toggle(self, overlay: str) -> None:
        self.shown ^= {overlay}

    def ask(self, service: str) -> None:
        """Have a "screenshot", "recording" or "full screen" done, if this run can."""
        self.services.get(service, lambda: tell(f"this run has no window, so there is no {service}"))()

    def quit(self) -> None:
        self.finished = True

    def act(self, action: Action, repeat: bool = False) -> bool:
        """Carry out a key or mouse action; `repeat` marks a held key. Returns whether it means anything here."""
        try:
            if action.verb not in MOUSE_VERBS:
                return self._press(action, repeat)
            if action.verb == "move" and not self._mouse.is_down:
                self._hover = action  # only the last one before anything else is worth a place in the journal
            else:
                self.note_view()
                self.journal.add(action)
            for pointer in self._mouse.events(*action):
                self.scene.point(pointer)
        except (UserError, MemoryError) as error:
            if not self.interactive:
                raise
            self.scene.notice = str(error)
            tell(str(error))
        return True

    def _press(self, key: Action, repeat: bool) -> bool:
        scene_actions = actions_by_chord(self.scene.keys)
        for chord in (key.chord, key._replace(shift=False).chord):  # on some keyboards, = takes Shift
            for actions, target in ((scene_actions, self.scene), (_GLOBAL_ACTIONS, self)):
                if chord not in actions:
                    continue
                row, action = actions[chord]
                if (repeat and not row.repeats) or (self.interactive and row in CAMERA_KEYS):  # `hold` does those
                    return True
                self.note_view()
                action(target)
                if row.replayed:
                    self.journal.add(key)
                return True
        return False

    def hold(self, keys: Iterable[Action], seconds: float) -> None:
        """Move the camera by the keys that are down."""
        self.held_for = seconds
        for key in keys:
            if key.chord in _CAMERA_ACTIONS and key.chord not in actions_by_chord(self.scene.keys):
                _CAMERA_ACTIONS[key.chord][1](self)

    def note_view(self) -> None:
        """Write the picture's size and the camera's and pointer's places in the journal: actions may depend on them."""
        camera = self.scene.camera
        self.journal.note(Action("size", self._size))
        self.journal.note(
            Action("camera", tuple(map(float, (*camera.target, camera.distance, camera.yaw, camera.pitch))))
        )
        if self._hover:
            self.journal.add(self._hover)
            self._hover = None

    def play(self, script: Iterable[Action], progress: Progress) -> None:
        """Carry out a script, up to any Esc in it."""
        size = self._size
        for action in script:
            if self.finished:
                break
            if action.verb == "wait":
                self.run(int(action.numbers[0]), progress)
            elif action.verb == "size":
                self.resize((action.numbers[0], action.numbers[1]))
            elif action.verb == "camera":
                camera = self.scene.camera
                camera.target, (camera.distance, camera.yaw, camera.pitch) = (
                    np.array(action.numbers[:3], float),
                    action.numbers[3:],
                )
                camera.zoom(0)
            elif action.verb == "moment":
                self.scene.show_moment(action.numbers)
            elif not self.act(action):
                tell(f"--keys: {action.chord} does nothing in {self.name}")
        self.resize(size)

    def run(self, steps: int | None, progress: Progress) -> None:
        """Take `steps` steps with nobody watching, paused or not. None leaves the number to the scene."""
        simulation = self.scene.simulation
        simulation.backend.synchronise()
        before, start = simulation.steps, time.perf_counter()
        simulation.run(steps, progress)
        simulation.backend.synchronise()
        self.running[self.name].seconds += time.perf_counter() - start
        self.journal.add(Action("wait", (simulation.steps - before if steps is None else steps,)))
        self.scene.animate(math.inf)

    def tick(self, seconds: float, bounded: bool = True) -> None:
        """Let the time of one frame pass. It never waits for the GPU, which may still be drawing the last one."""
        simulation = self.scene.simulation
        if steps := self.clock.steps_due(seconds, simulation.step_seconds, bounded):
            stop = simulation.backend.stopwatch()
            simulation.advance(steps)
            self.clock.took(steps, stop())
            self.journal.add(Action("wait", (steps,)))
        self.scene.animate(seconds)

    def save(self) -> None:
        """Have every scene write the files that its settings ask for. One that fails does not stop the others."""
        with ExitStack() as saves:
            for running in self.running.values():
                saves.callback(running.scene.save)

    def close(self) -> None:
        for running in self.running.values():
            running.scene.close()
        self.running.clear()
