"""The overlay: text and smooth shapes, gathered during a frame and drawn in one call.

Places are in points from the top left, and colours are sRGB.
"""

import struct
from functools import lru_cache
from typing import Literal

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from diorama.graphics.colour import Colour, rgba
from diorama.graphics.glyphs import Glyphs
from diorama.graphics.stage import Stage
from diorama.graphics.theme import TEXT, TEXT_SIZE, Box

# One mark is 16 floats: centre, half size; x axis, corner radius, outline; texture corner, kind, unused; colour.
_MARK = struct.Struct("16f")
_SHAPE, _LETTER, _IMAGE, _LINE = 0, 1, 2, 3  # canvas.vert says what a line has in place of those
_CAPITAL_HEIGHT = 0.66  # of the font's size
Align = Literal["left", "centre", "right"]


class Canvas:
    """`width` and `height` are in points: at least 1280 by 720, whatever the picture's size in pixels."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._glyphs = Glyphs(stage.gl)
        self._shader = stage.shader("canvas.vert", "canvas.frag")
        self._buffer = stage.gl.buffer(reserve=_MARK.size, dynamic=True)
        self._array = self._shader.vertex_array((self._buffer, "4f 4f 4f 4f/i", "box", "form", "source", "colour"))
        self._marks: list[bytes] = []
        self._text = lru_cache(1024)(self._set_text)  # most lines are the same from frame to frame
        self._scale = 0.0
        self.begin()

    def begin(self) -> None:
        """Start a frame's overlay."""
        rescaled, self._scale = self._scale != self._stage.scale, self._stage.scale
        self.width, self.height = (side / self._scale for side in self._stage.size)
        self.filled: dict[str, float] = {}  # how far panels reach from each corner; see panels.py
        if self._glyphs.make_room() or rescaled:
            self._text.cache_clear()

    def rectangle(self, box: Box, colour: Colour, radius: float = 0.0, outline: float = 0.0) -> None:
        """A box with round corners: filled, or just an `outline` of that width."""
        left, top, right, bottom = (round(edge * self._scale) for edge in (box.x, box.y, box.right, box.bottom))
        shape = ((left + right) / 2, (top + bottom) / 2, abs(right - left) / 2, abs(bottom - top) / 2)
        form = (1, 0, min(radius * self._scale, *shape[2:]), outline * self._scale)
        self._marks.append(_MARK.pack(*shape, *form, 0, 0, _SHAPE, 0, *rgba(colour)))

    def dots(self, centres: ArrayLike, radius: ArrayLike, colour: Colour | np.ndarray, outline: float = 0.0) -> None:
        """Discs, or rings, at one place or at many (n, 2). Radius and colour may be arrays too."""
        self.lines(centres, centres, colour, np.multiply(radius, 2), outline)

    def lines(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colour: Colour | np.ndarray,
        width: ArrayLike = 1.0,
        outline: float = 0,
    ) -> None:
        """Round-ended lines from `starts` to `ends`: one of each, or (n, 2). Those with a NaN are left out."""
        start = np.asarray(starts).reshape(-1, 2)
        marks = np.empty((len(start), 16), np.float32)
        marks[:, :2], marks[:, 2:4], marks[:, 6] = start, ends, width
        marks[:, 7:12] = outline, 0, 0, _LINE, self._scale
        marks[:, 12:] = colour if isinstance(colour, np.ndarray) and colour.ndim == 2 else rgba(colour)
        self._marks.append(marks.tobytes())

    def path(self, points: ArrayLike, colour: Colour, width: float = 1.0) -> None:
        """A line through `points` (n, 2)."""
        corners = np.asarray(points)
        self.lines(corners[:-1], corners[1:], colour, width)

    def columns(self, tops: np.ndarray, foot: float, colour: Colour) -> None:
        """Shade from a line through `tops` (n, 2), which runs from left to right, down to `foot`."""
        edges, heights = np.round(tops[:, 0] * self._scale), (foot - (tops[1:, 1] + tops[:-1, 1]) / 2) * self._scale
        marks = np.tile(np.array([0, 0, 0, 0, 1, 0, 0, 0, 0, 0, _SHAPE, 0, *rgba(colour)], "f4"), (len(heights), 1))
        marks[:, 2], marks[:, 3] = np.diff(edges) / 2, heights / 2
        marks[:, 0], marks[:, 1] = edges[:-1] + marks[:, 2], foot * self._scale - heights / 2
        self._marks.append(marks.tobytes())

    def text_width(self, text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
        """How many points wide `text` would be."""
        return self._glyphs.layout(text, self._pixels(size), bold)[1] / self._scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = TEXT,
        size: float = TEXT_SIZE,
        align: Align = "left",
        bold: bool = False,
        shadow: bool = False,
    ) -> float:
        """One line, with the middle of its capitals at `y`. A `shadow` makes it legible anywhere. Returns its width."""
        marks, width = self._text(
            text, x, y, colour if isinstance(colour, str) else rgba(colour), size, align, bold, shadow
        )
        self._marks.append(marks)
        return width

    def _set_text(
        self, text: str, x: float, y: float, colour: Colour, size: float, align: Align, bold: bool, shadow: bool
    ) -> tuple[bytes, float]:
        letters, width = self._glyphs.layout(text, self._pixels(size), bold)
        left = x * self._scale - {"left": 0, "centre": width / 2, "right": width}[align]
        baseline = (y + size * _CAPITAL_HEIGHT / 2) * self._scale
        if not abs(left) + abs(baseline) < 1e6:  # NaN too
            return b"", width / self._scale
        ink = rgba(colour)
        layers = [(max(round(self._scale), 1), (0, 0, 0, ink[3] * 0.8))] * shadow + [(0, ink)]
        offsets = [
            (round(left) + drop, round(baseline) + drop, 0, 0, 1, 0, 0, 0, 0, 0, _LETTER, 0, *ink)
            for drop, ink in layers
        ]
        return (letters + np.array(offsets, np.float32)[:, None]).tobytes(), width / self._scale

    def _pixels(self, size: float) -> int:
        return max(round(size * self._scale), 1)

    def image(self, texture: moderngl.Texture, box: Box, radius: float = 0.0, opacity: float = 1.0) -> None:
        """A texture of sRGB values, with its row 0 at the top."""
        self.rectangle(box, (1, 1, 1, opacity), radius)
        mark = list(_MARK.unpack(self._marks.pop()))
        mark[10] = _IMAGE
        self._marks.append(_MARK.pack(*mark))
        self.flush(texture)

    def flush(self, image: moderngl.Texture | None = None) -> None:
        """Draw what has been gathered over the finished picture."""
        marks, self._marks = b"".join(self._marks), []
        if not marks:
            return
        self._buffer.orphan(len(marks))
        self._buffer.write(marks)
        self._stage.picture.use()
        self._stage.gl.enable_only(moderngl.BLEND)
        self._stage.gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._shader.set(size=self._stage.size, glyphs=self._glyphs.texture, image=image or self._glyphs.texture)
        self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(marks) // _MARK.size)
