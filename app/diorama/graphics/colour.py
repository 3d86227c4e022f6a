"""Colours. People write them in sRGB, as "#rrggbb" or as numbers from 0 to 1; light is computed in linear values."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

Colour = str | Sequence[float]
Rgb = tuple[float, float, float]


@lru_cache(1024)
def _from_hex(colour: str) -> tuple[float, ...]:
    return tuple(byte / 255 for byte in bytes.fromhex(colour[1:]))


def rgba(colour: Colour | np.ndarray, opacity: float = 1.0) -> tuple[float, float, float, float]:
    """Four sRGB numbers from "#rrggbb", "#rrggbbaa", or three or four numbers."""
    r, g, b, *rest = _from_hex(colour) if isinstance(colour, str) else colour
    return r, g, b, opacity * (rest[0] if rest else 1.0)


def packed(colour: Colour, opacity: float = 1.0) -> int:
    """The colour in 32 bits, red lowest, as `pack_colour` in draw.cuh makes it."""
    return int.from_bytes(bytes(round(255 * value) for value in rgba(colour, opacity)), "little")


def to_linear(srgb: ArrayLike) -> np.ndarray:
    """Amounts of light, from sRGB values."""
    values = np.asarray(srgb, float)
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: ArrayLike) -> np.ndarray:
    """sRGB values, from amounts of light."""
    values = np.clip(linear, 0.0, 1.0)
    return np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)
