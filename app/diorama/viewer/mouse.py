"""Turns raw buttons and movements into the clicks and drags that scenes see."""

import math
from collections.abc import Iterator

from diorama.scenes.input import BUTTONS, Button, Pointer, PointerKind

_DRAG_DISTANCE = 4.0  # points; a button that moves less makes a click


class Mouse:
    """Follows one button at a time."""

    def __init__(self) -> None:
        self._position = self._start = (0.0, 0.0)
        self._button: Button | None = None
        self._dragging = False

    @property
    def is_down(self) -> bool:
        return self._button is not None

    def events(self, verb: str, numbers: tuple[float, ...], shift: bool, ctrl: bool) -> Iterator[Pointer]:
        """What comes of one script action: `move`, `wheel`, `BUTTONdown` or `BUTTONup`."""
        last = self._position
        if verb == "wheel":
            yield Pointer("wheel", last, wheel=numbers[0], shift=shift, ctrl=ctrl)
            return
        self._position = (numbers[0], numbers[1])
        button = next((each for each in BUTTONS if verb.startswith(each)), None)
        if button is None and self._button is None:
            yield self._event("move", last, shift, ctrl)
        elif button is None:
            if self._dragging or math.dist(self._position, self._start) >= _DRAG_DISTANCE:
                last, self._dragging = last if self._dragging else self._start, True
                yield self._event("drag", last, shift, ctrl)
        elif verb.endswith("down") and self._button is None:
            self._button, self._start, self._dragging = button, self._position, False
            yield self._event("press", self._position, shift, ctrl)
        elif verb.endswith("up") and button == self._button:
            event = self._event("drop" if self._dragging else "click", last, shift, ctrl)
            self._button = None
            yield event

    def let_go(self) -> list[Pointer]:
        """End any drag where it is, and forget the button."""
        events = [self._event("drop", self._position, False, False)] if self._button and self._dragging else []
        self._button = None
        return events

    def _event(self, kind: PointerKind, last: tuple[float, float], shift: bool, ctrl: bool) -> Pointer:
        motion = (self._position[0] - last[0], self._position[1] - last[1])
        return Pointer(kind, self._position, self._button, self._start, motion, shift=shift, ctrl=ctrl)
