"""Input as text. `--keys` is read into the same actions that the window makes, and actions print back as a script."""

import math
import re
from typing import NamedTuple

from diorama.errors import UserError
from diorama.scenes.input import BUTTONS, KEY_NAMES
from diorama.settings import suggestion

MOUSE_VERBS = {"move": 2, "wheel": 1} | {f"{button}{way}": 2 for button in BUTTONS for way in ("down", "up")}
_GESTURES = {f"{button}{gesture}": count for button in ("", *BUTTONS) for gesture, count in (("click", 2), ("drag", 4))}
_NOTES = {"size": 2, "camera": 6, "moment": 2}
_NUMBERS_AFTER = dict.fromkeys(KEY_NAMES, 0) | MOUSE_VERBS | _GESTURES | _NOTES | {"wait": 1}
_SYNONYMS = {"escape": "esc", "return": "enter", "minus": "-", "equal": "=", "period": "."}
_WORD = re.compile(r"((?:ctrl\+|shift\+)*)([^:*]+)((?::[^:*]*)*)(?:\*(\d{1,4}))?")
_LARGEST = 1e18


class Action(NamedTuple):
    """A key, something the mouse did, a wait, or a note of the picture's size, the camera or the moment."""

    verb: str
    numbers: tuple[float, ...] = ()
    shift: bool = False
    ctrl: bool = False

    @property
    def chord(self) -> str:
        return "ctrl+" * self.ctrl + "shift+" * self.shift + self.verb

    def __str__(self) -> str:
        return ":".join([self.chord, *(str(number).removesuffix(".0") for number in self.numbers)])


def parse_script(script: str) -> list[Action]:
    """The actions of a script such as "tab,up*3,wait:600,shift+click:400:300"."""
    words = ("".join(word.split()) for word in script.lower().split(","))
    return [action for word in words if word for action in _parse_word(word)]


def _parse_word(word: str) -> list[Action]:
    if not (match := _WORD.fullmatch(word)):
        raise UserError(f"--keys: cannot read {word!r}; write it like tab, shift+a, up*3, wait:600 or click:640:360")
    verb = _SYNONYMS.get(match[2], match[2])
    if verb not in _NUMBERS_AFTER:
        raise UserError(f"--keys: no key is called {verb!r}{suggestion(verb, _NUMBERS_AFTER)}")
    numbers = _parse_numbers(word, verb, match[3].split(":")[1:])
    steps = [(verb, numbers)]
    if verb in _GESTURES:
        button = verb.removesuffix("click").removesuffix("drag") or "left"
        start, end = numbers[:2], numbers[-2:]
        steps = [("move", start), (f"{button}down", start), ("move", end), (f"{button}up", end)]
    return [Action(*step, shift="shift" in match[1], ctrl="ctrl" in match[1]) for step in steps] * int(match[4] or 1)


def _parse_numbers(word: str, verb: str, texts: list[str]) -> tuple[float, ...]:
    try:
        numbers = tuple(int(text) if text.isdecimal() else float(text) for text in texts)
    except ValueError:
        numbers = (math.nan,)
    valid = len(numbers) == _NUMBERS_AFTER[verb] and all(abs(number) <= _LARGEST for number in numbers)
    if verb == "wait" and not (valid and numbers[0] >= 0 and numbers[0] == int(numbers[0])):
        raise UserError(f"--keys: {word!r} needs a whole number of steps, as in wait:600")
    if not valid or (verb == "size" and min(numbers) < 1):
        raise UserError(f"--keys: {word!r} should have {_NUMBERS_AFTER[verb]} numbers after {verb}, between colons")
    return numbers


class Journal:
    """The actions so far, as the script that repeats them. It gives up, to keep memory flat, past a limit."""

    LIMIT = 5000
    _LONGEST = 120_000  # letters; Linux takes little more in one argument

    def __init__(self) -> None:
        self._actions: list[Action] = []
        self._noted: dict[str, Action] = {}
        self._full = False

    @property
    def complete(self) -> bool:
        """Whether a command line can still repeat everything."""
        return not self._full and len(str(self)) <= self._LONGEST

    def add(self, action: Action) -> None:
        last = self._actions[-1] if self._actions else None
        if last and last.verb == action.verb == "wait":
            self._actions[-1] = Action("wait", (last.numbers[0] + action.numbers[0],))
        elif last and last.verb == action.verb and action.verb in ("move", "camera", "size"):
            self._actions[-1] = action
        elif len(self._actions) < self.LIMIT:
            self._actions.append(action)
        else:
            self._full = True

    def note(self, action: Action) -> None:
        """Add a `camera` or `size` action, unless it says what the last one said."""
        if self._noted.get(action.verb) != action:
            self._noted[action.verb] = action
            self.add(action)

    def __str__(self) -> str:
        return ",".join(map(str, self._actions))
