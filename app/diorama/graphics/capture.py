"""Finished frames, read back from GL and saved as PNG."""

import zlib
from pathlib import Path

import moderngl
import numpy as np
from PIL import Image, PngImagePlugin

from diorama.files import atomic_output


def read_picture(picture: moderngl.Framebuffer) -> np.ndarray:
    """A frame as (height, width, 4) bytes, top row first. Four channels read fastest; the last means nothing."""
    pixels = np.empty((picture.height, picture.width, 4), np.uint8)
    picture.read_into(pixels, components=4)
    return pixels[::-1]


def save_png(path: Path, pixels: np.ndarray, command: str) -> None:
    """Save a frame, with the `command` that reproduces it in a text chunk."""
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", "Diorama")
    notes.add_text("Command", command.encode(errors="replace").decode())
    image = Image.frombytes("RGB", pixels.shape[1::-1], np.ascontiguousarray(pixels[::-1]).data, "raw", "RGBX", 0, -1)
    with atomic_output(path) as draft:  # run lengths pack a rendered picture about as well as a search, and sooner
        image.save(draft, "PNG", pnginfo=notes, compress_type=zlib.Z_RLE)
