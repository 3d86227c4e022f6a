"""What the window shows while a scene is being set up."""

import time

from PIL import Image, ImageDraw

from diorama.errors import Abandoned
from diorama.graphics.camera import pixels_per_point
from diorama.graphics.glyphs import font
from diorama.graphics.theme import ACCENT, TEXT
from diorama.viewer.window import Window

_PATIENCE = 0.2  # seconds for which the last picture may stand
_BACKGROUND, _TRACK = "#0b1018", "#2a3140"


def show_splash(window: Window, what: str, share: float | None) -> None:
    """Keep the window alive, and let the user leave. It needs no `Stage`, since there may be none yet."""
    if time.monotonic() - window.shown_at < _PATIENCE:
        return
    if window.wants_to_quit():
        raise Abandoned(f"stopped {what.lower()}")
    if not min(size := window.size):
        return
    point, (x, y) = pixels_per_point(size), (size[0] / 2, size[1] / 2)
    image = Image.new("RGB", size, _BACKGROUND)
    pen = ImageDraw.Draw(image)
    pen.text((x, y - 16 * point), f"{what[:1].upper()}{what[1:]}…", TEXT, font(max(round(22 * point), 1)), anchor="ms")
    for colour, filled in ((_TRACK, 1.0), (ACCENT, share)) if share else ():
        pen.rectangle((x - 160 * point, y, x + (320 * (filled or 0) - 160) * point, y + 4 * point), colour)
    window.show(window.gl.texture(size, 3, image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()))
    window.gl.gc()
