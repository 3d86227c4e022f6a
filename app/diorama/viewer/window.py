"""The window: moderngl-window's glfw back end, with its input turned into actions."""

import time
import warnings
from collections.abc import Iterator
from typing import Any

import glfw
import moderngl
from moderngl_window.context.glfw.window import Window as GlfwWindow

from diorama.errors import UserError
from diorama.graphics.camera import pixels_per_point
from diorama.graphics.context import GL_VERSION
from diorama.graphics.shader import Shader
from diorama.scenes.input import BUTTONS, KEY_NAMES
from diorama.viewer.script import Action

_GLFW_SPELLING = {
    "esc": "ESCAPE",
    "pageup": "PAGE_UP",
    "pagedown": "PAGE_DOWN",
    ".": "PERIOD",
    "-": "MINUS",
    "=": "EQUAL",
    "[": "LEFT_BRACKET",
    "]": "RIGHT_BRACKET",
    ";": "SEMICOLON",
    "'": "APOSTROPHE",
    "/": "SLASH",
    "\\": "BACKSLASH",
    "`": "GRAVE_ACCENT",
}
_KEYS = {
    getattr(glfw, "KEY_" + _GLFW_SPELLING.get(name, name.upper().replace("NUM", "KP_"))): name for name in KEY_NAMES
}
_KEYS |= {glfw.KEY_KP_ADD: "=", glfw.KEY_KP_SUBTRACT: "-", glfw.KEY_KP_ENTER: "enter"}
_SHIFTS, _CONTROLS = (glfw.KEY_LEFT_SHIFT, glfw.KEY_RIGHT_SHIFT), (glfw.KEY_LEFT_CONTROL, glfw.KEY_RIGHT_CONTROL)


class _Window(GlfwWindow):
    """Queues input as it comes, in place of the library's own handling, which owns Esc and F11 and rounds the mouse."""

    def __init__(self, **options: Any) -> None:
        self.actions: list[tuple[Action, bool]] = []  # each with whether it is the repeat of a held key
        self.down: dict[int, str] = {}  # the keys that are down now, and their names
        self._place: tuple[float, float] | None = None  # by the last event, where glfw would give where it is now
        super().__init__(**options)

    def modified(self, verb: str, *numbers: float) -> Action:
        """An action with the modifiers that are down. glfw's own flags are wrong on the modifier's own events."""
        shift, ctrl = (any(key in self.down for key in keys) for keys in (_SHIFTS, _CONTROLS))
        return Action(verb, numbers, shift, ctrl)

    def _in_points(self, x: float, y: float) -> tuple[float, float]:
        """Whether glfw's coordinates are pixels depends on the platform, so the scale comes from the real sizes."""
        pixels, units = glfw.get_framebuffer_size(self._window), glfw.get_window_size(self._window)
        scale = pixels[0] / units[0] / pixels_per_point(pixels) if min(*pixels, *units) else 0.0
        return round(x * scale, 2), round(y * scale, 2)

    def glfw_key_event_callback(self, window: Any, key: Any, scancode: int, action: Any, mods: Any) -> None:
        if action == glfw.RELEASE:
            self.down.pop(key, None)
            return
        printed = str(key in _KEYS and glfw.get_key_name(key, scancode))  # letters go by what is on the key
        name = self.down[key] = printed if printed in KEY_NAMES and printed.isalpha() else _KEYS.get(key, "")
        if name and not mods & (glfw.MOD_ALT | glfw.MOD_SUPER):  # those chords belong to the desktop
            self.actions.append((self.modified(name), action == glfw.REPEAT))

    def glfw_mouse_event_callback(self, window: Any, xpos: float, ypos: float) -> None:
        if self.actions and self.actions[-1][0].verb == "move":
            self.actions.pop()
        self._place = xpos, ypos
        self.actions.append((self.modified("move", *self._in_points(xpos, ypos)), False))

    def glfw_mouse_button_callback(self, window: Any, button: Any, action: Any, mods: Any) -> None:
        if button < len(BUTTONS):
            verb = BUTTONS[button] + ("down" if action == glfw.PRESS else "up")
            place = self._place or glfw.get_cursor_pos(window)
            self.actions.append((self.modified(verb, *self._in_points(*place)), False))

    def glfw_mouse_scroll_callback(self, window: Any, x_offset: float, y_offset: float) -> None:
        self.actions.append((self.modified("wheel", y_offset), False))

    def glfw_window_resize_callback(self, window: Any, width: int, height: int) -> None:
        self._width, self._height = width, height


class Window:
    """Opens on creation. The caller owns the loop, and closes it after CUDA."""

    def __init__(self, size: tuple[int, int], vsync: bool = True, visible: bool = True) -> None:
        with warnings.catch_warnings(record=True) as complaints:
            warnings.simplefilter("always")  # glfw gives its reasons as warnings
            try:
                self._window = _Window(
                    title="Diorama", gl_version=GL_VERSION, size=size, vsync=vsync, visible=visible, samples=0
                )
            except ValueError as error:
                reason = str(complaints[0].message if complaints else error).partition(" b'")[2].rstrip("'") or error
                raise UserError(f"cannot open a window: {reason} (`diorama screenshot` needs no display)") from error
        warnings.filterwarnings("ignore", category=glfw.GLFWError)  # such as Wayland's refusal to place a window
        self.gl: moderngl.Context = self._window.ctx
        self.gl.gc_mode = "context_gc"
        self._copy = Shader(self.gl, "screen.vert", "copy.frag", {})
        self.shown_at = time.monotonic()

    @property
    def size(self) -> tuple[int, int]:
        """In pixels. A minimised window has none."""
        return glfw.get_framebuffer_size(self._window._window)

    @property
    def closing(self) -> bool:
        return self._window.is_closing

    def actions(self) -> Iterator[tuple[Action, bool]]:
        """What the user has done since the last call, each with whether it is the repeat of a held key."""
        glfw.poll_events()
        while self._window.actions:
            yield self._window.actions.pop(0)

    def wants_to_quit(self) -> bool:
        """Look for Esc or the close button, and leave the input for `actions`."""
        glfw.poll_events()
        return self.closing or any(action.verb == "esc" for action, _ in self._window.actions)

    def held_keys(self) -> list[Action]:
        return [self._window.modified(name) for name in self._window.down.values() if name]

    def show(self, picture: Any) -> None:
        """Put the texture of a finished frame on the screen."""
        screen = self.gl.screen
        screen.viewport = screen.scissor = 0, 0, picture.width, picture.height  # moderngl keeps the first size
        screen.use()
        self.gl.enable_only(moderngl.NOTHING)
        self._copy.draw(picture=picture)
        glfw.swap_buffers(self._window._window)
        self.shown_at = time.monotonic()

    def toggle_full_screen(self) -> None:
        self._window.fullscreen = not self._window.fullscreen

    def close(self) -> None:
        self._window.destroy()
