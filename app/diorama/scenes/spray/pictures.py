"""Photographs and stencils: reading them, fitting them to the sheet, and judging the copy."""

import math
import textwrap
import unicodedata
from pathlib import Path

import font_source_sans_pro
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from diorama.errors import UserError
from diorama.images import on_white, read_image
from diorama.resources import ASSETS

EXAMPLE = ASSETS / "spray" / "example.jpg"
JUDGED_WIDTH = 250  # pixels
_MARGIN = 0.07  # of the sheet, on each side of a stencil's cut
_MID_GREY = 128
_LETTER_PIXELS = 400


def read_picture(path: Path) -> Image.Image:
    """A picture as RGB, with whatever is transparent shown as white paper."""
    return on_white(read_image(path))


def read_stencil(path: Path) -> Image.Image:
    """A design that is dark where it is to be cut. A pale logo on a clear ground is cut where it is opaque."""
    image = read_image(path)
    design = on_white(image).convert("L")
    if np.asarray(design).min() < _MID_GREY:
        return design
    clearness = ImageOps.invert(image.convert("RGBA").getchannel("A"))
    if np.asarray(clearness).min() < _MID_GREY <= np.asarray(clearness).max():
        return clearness
    raise UserError(f"stencil: nothing in {path} is darker than mid-grey, so there is nothing to cut")


def psnr(sheet: Image.Image, photograph: Image.Image) -> float:
    """The peak signal-to-noise ratio in decibels, with both reduced to 250 pixels wide. At most 100."""
    size = (JUDGED_WIDTH, min(max(round(JUDGED_WIDTH * photograph.height / photograph.width), 1), sheet.height))
    copy, original = (np.asarray(each.resize(size, Image.Resampling.LANCZOS), float) for each in (sheet, photograph))
    return -10 * math.log10(max(np.mean((copy - original) ** 2) / 255**2, 1e-10))


def _font() -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.font_files_ttf["SourceSansProBlack"]
    return ImageFont.truetype(path, _LETTER_PIXELS, layout_engine=ImageFont.Layout.BASIC)


def lettering(text: str) -> Image.Image:
    """Black words on white, cropped close, with the lines broken so that they fill a square."""
    font, text = _font(), unicodedata.normalize("NFC", text)
    if not text.split():
        raise UserError("text: there are no letters to cut")
    no_glyph = bytes(font.getmask("\uffff"))
    for letter in "".join(text.split()):
        if bytes(font.getmask(letter)) == no_glyph:
            raise UserError(f"text: the font has no {letter!r}; draw the words in a picture and use --stencil")
    width = max(*map(len, text.split()), math.isqrt(3 * len(text)))
    lines = "\n".join(textwrap.fill(line, width) for line in text.strip().splitlines())
    left, top, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), lines, font, align="center")
    image = Image.new("L", (max(math.ceil(right - left), 1), max(math.ceil(bottom - top), 1)), "white")
    ImageDraw.Draw(image).text((-left, -top), lines, "black", font, align="center")
    return image


def cut_stencil(design: Image.Image, size: tuple[int, int]) -> np.ndarray:
    """Bytes (rows, columns) for a sheet of `size`: 255 where the design, fitted in the middle, is dark, and else 0."""
    scale = (1 - 2 * _MARGIN) * min(size[0] / design.width, size[1] / design.height)
    width, height = (max(round(side * scale), 1) for side in design.size)
    card = Image.new("L", size, "white")
    card.paste(design.convert("L").resize((width, height)), ((size[0] - width) // 2, (size[1] - height) // 2))
    return np.asarray(card.point(lambda level: 255 * (level < _MID_GREY)))
