"""The keys that work in every scene, and how a key table reads in help."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from diorama.scenes.input import Binding
from diorama.scenes.registry import SCENES

if TYPE_CHECKING:
    from diorama.viewer.session import Session

_MOVE_RATE = 0.9  # camera distances a second
_TURN_RATE = 1.1  # radians a second
_SPELLING = {"pageup": "PgUp", "pagedown": "PgDn", "comma": ",", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def _switch(name: str) -> Callable[[Session], None]:
    return lambda session: session.switch_to(name)


def _move(**way: float) -> Callable[[Session], None]:
    return lambda s: s.scene.camera.move(**{axis: sign * _MOVE_RATE * s.held_for for axis, sign in way.items()})


def _turn(**way: float) -> Callable[[Session], None]:
    return lambda s: s.scene.camera.turn(**{axis: sign * _TURN_RATE * s.held_for for axis, sign in way.items()})


CAMERA_KEYS: Sequence[Binding[Session]] = (  # these act for as long as they are held
    Binding("move the camera", {"w": _move(ahead=1), "a": _move(right=-1), "s": _move(ahead=-1), "d": _move(right=1)}),
    Binding("raise and lower it", {"r": _move(up=0.6), "f": _move(up=-0.6)}),
    Binding("look left and right", {"shift+a": _turn(yaw=-1), "shift+d": _turn(yaw=1)}),
    Binding("look up and down", {"shift+w": _turn(pitch=0.6), "shift+s": _turn(pitch=-0.6)}),
)

GLOBAL_KEYS: Sequence[Binding[Session]] = (
    Binding(", ".join(SCENES), {str(number): _switch(name) for number, name in enumerate(SCENES, 1)}),
    *CAMERA_KEYS,
    Binding("pause", {"space": lambda s: s.toggle_pause()}),
    Binding("one step", {".": lambda s: s.step_once()}, repeats=True),
    Binding("slower, faster", {"-": lambda s: s.clock.change_speed(0.5), "=": lambda s: s.clock.change_speed(2)}),
    Binding("restart the scene", {"backspace": lambda s: s.restart()}),
    Binding("help", {"f1": lambda s: s.toggle("help")}, hint="all keys"),
    Binding("hide or show the overlay", {"f2": lambda s: s.toggle("no overlay")}),
    Binding("timings", {"f3": lambda s: s.toggle("timings")}),
    Binding("screenshot, to a new file", {"f12 p": lambda s: s.ask("screenshot")}, replayed=False),
    Binding("start or stop recording, to a new file", {"f9": lambda s: s.ask("recording")}, replayed=False),
    Binding("full screen", {"f11": lambda s: s.ask("full screen")}, replayed=False),
    Binding("quit", {"esc": lambda s: s.quit()}, replayed=False),
)


def actions_by_chord(table: Sequence[Binding[Any]]) -> dict[str, tuple[Binding[Any], Callable[[Any], object]]]:
    """Each chord of a table, with its row and what it does."""
    return {chord: (row, action) for row in table for chords, action in row.actions.items() for chord in chords.split()}


def _spell(chord: str) -> str:
    return "+".join(_SPELLING.get(word, word.capitalize()) for word in chord.split("+"))


def label(row: Binding[Any], taken: Sequence[str] = (), brief: bool = False) -> str:
    """A row's keys as help shows them, without those `taken` by the scene. `brief` gives only the plainest."""
    choices = [[_spell(chord) for chord in chords.split() if chord not in taken] for chords in row.actions]
    if brief:
        choices = [chords for chords in choices if chords and not chords[0].startswith("Shift+")] or choices
    return row.label or "  ".join("/".join(chords[:1] if brief else chords) for chords in choices if chords)
