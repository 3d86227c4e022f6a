"""Buffers and textures that the host fills."""

from typing import TypeVar

import moderngl
import numpy as np

Rows = tuple[moderngl.Buffer, int, int]  # a buffer of structs, the first row and the count
Texture = TypeVar("Texture", bound=moderngl.Texture | moderngl.TextureArray)


def buffer_of(gl: moderngl.Context, values: np.ndarray) -> moderngl.Buffer:
    """A buffer that holds an array's bytes. GL has no empty buffers, so an empty array gets a few."""
    return gl.buffer(values.tobytes() or bytes(4))


def rows_of(gl: moderngl.Context, rows: np.ndarray | Rows) -> Rows:
    """Rows that GL can draw, from rows on the host or from some that it can already."""
    return (buffer_of(gl, rows), 0, len(rows)) if isinstance(rows, np.ndarray) else rows


def clamped(texture: Texture) -> Texture:
    """The same texture, which now stops at its edges instead of repeating."""
    texture.repeat_x = texture.repeat_y = False
    return texture


def with_mipmaps(texture: Texture) -> Texture:
    """Give a texture its smaller levels while it is still empty. Later, NVIDIA's driver would move it by the host."""
    texture.build_mipmaps()
    return texture


def mipmapped(gl: moderngl.Context, texels: np.ndarray) -> moderngl.Texture:
    """A texture of bytes (rows, columns, channels), which GL reads as 0 to 1."""
    texture = with_mipmaps(gl.texture(texels.shape[1::-1], texels.shape[2]))
    texture.write(np.ascontiguousarray(texels, np.uint8))
    texture.build_mipmaps()
    return texture
