"""Keys and the mouse as scenes see them, free of any window library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import ascii_lowercase, digits
from typing import Generic, Literal, TypeVar

T = TypeVar("T")

KEY_NAMES = frozenset(
    [
        *ascii_lowercase,
        *digits,
        *(f"f{number}" for number in range(1, 13)),
        *(f"num{digit}" for digit in digits),
        *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "insert", "delete"),
        *("tab", "space", "enter", "backspace", "esc"),
        *("comma", ".", "-", "=", "[", "]", ";", "'", "/", "\\", "`"),
    ]
)


@dataclass(frozen=True)
class Binding(Generic[T]):
    """One row of a key table, which drives the handling, the help overlay and the docs.

    `actions` maps a chord, such as "tab" or "ctrl+shift+a", to what it does; "up num8" gives two chords one action.
    A row with no actions describes the mouse, and needs a `label`.
    """

    help: str
    actions: Mapping[str, Callable[[T], object]]
    repeats: bool = False  # whether holding the key does it again and again
    replayed: bool = True  # false for a key that acts outside the picture, which a screenshot's command leaves out
    label: str = ""  # what the help shows in place of the chords
    hint: str = ""  # a word or two; rows that have one are also shown along the bottom of the window


Button = Literal["left", "right", "middle"]
BUTTONS: tuple[Button, ...] = ("left", "right", "middle")
PointerKind = Literal["move", "press", "drag", "click", "drop", "wheel"]


@dataclass(frozen=True)
class Pointer:
    """One mouse event. Places are in points from the top left, as the canvas and the camera use them.

    A button sends `press`, then `drag`s once it has moved a few points, then `click` if it never did, or else `drop`.
    """

    kind: PointerKind
    position: tuple[float, float]
    button: Button | None = None
    start: tuple[float, float] = (0.0, 0.0)  # where the button went down
    motion: tuple[float, float] = (0.0, 0.0)  # since the last event
    wheel: float = 0.0  # notches away from the user
    shift: bool = False
    ctrl: bool = False
