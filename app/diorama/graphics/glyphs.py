"""A texture of letters, each drawn when first needed at the very size it is shown, so that text stays crisp."""

from functools import lru_cache

import font_source_sans_pro
import moderngl
import numpy as np
from PIL import ImageFont

_SIDE = 2048
_PHASES = 3  # places within a pixel at which a letter is drawn, so that small text is evenly spaced


@lru_cache(32)
def font(pixels: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """The overlay's typeface. Its digits all have one width, so changing numbers stay still."""
    file = font_source_sans_pro.font_files_ttf["SourceSansProSemibold" if bold else "SourceSansPro"]
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def _advance(letter: str, bold: bool) -> float:
    """How far a letter moves the pen, as a share of the font's size. A large size keeps hinting out of it."""
    return font(1000, bold).getlength(letter) / 1000 + 0.07 * (letter == " ")  # the face's own space is tight


class Glyphs:
    """Packs letters in rows. When the texture is nearly full, `make_room` starts it afresh."""

    def __init__(self, gl: moderngl.Context) -> None:
        self.texture = gl.texture((_SIDE, _SIDE), 1)
        self.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        self._glyphs: dict[tuple[str, int, bool, int], tuple[int, ...]] = {}
        self._x = self._y = self._row_height = 0
        self.layout = lru_cache(2048)(self._layout)

    def make_room(self) -> bool:
        """Call between frames. If it returns true, earlier layouts no longer hold."""
        if full := self._y > _SIDE * 3 // 4:
            self._glyphs.clear()
            self.layout.cache_clear()
            self._x = self._y = self._row_height = 0
        return full

    def _glyph(self, letter: str, pixels: int, bold: bool, phase: int) -> tuple[int, ...]:
        """Its left, top, width and height about the pen on the baseline, and its corner in the texture."""
        if (key := (letter, pixels, bold, phase)) not in self._glyphs:
            mask, (left, top) = font(pixels, bold).getmask2(letter, "L", anchor="ls", start=(phase / _PHASES, 0))
            width, height = mask.size
            if self._x + width > _SIDE:
                self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
            if width and height and self._y + height <= _SIDE:
                self.texture.write(bytes(mask), viewport=(self._x, self._y, width, height))
            self._glyphs[key] = (left, top, width, height, self._x, self._y)
            self._x, self._row_height = self._x + width, max(self._row_height, height)
        return self._glyphs[key]

    def _layout(self, text: str, pixels: int, bold: bool) -> tuple[np.ndarray, float]:
        """The canvas's marks for a line of text, with only their boxes and texture corners, and its width in pixels."""
        rows, pen = [], 0.0
        for letter in text:
            whole, phase = divmod(round(pen * _PHASES), _PHASES)
            left, top, width, height, *corner = self._glyph(letter, pixels, bold, phase)
            rows.append((whole + left + width / 2, top + height / 2, width / 2, height / 2, *corner))
            pen += _advance(letter, bold) * pixels
        marks = np.zeros((len(rows), 16), np.float32)
        marks[:, [0, 1, 2, 3, 8, 9]] = np.reshape(rows, (-1, 6))
        return marks, pen
