"""Reading users' pictures, however they were saved."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from diorama.errors import UserError
from diorama.files import reporting

_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP")


def read_image(path: Path) -> Image.Image:
    """A picture the right way up, with 8 bits a channel."""
    with reporting("read", path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            image = ImageOps.exif_transpose(Image.open(file, formats=_FORMATS))
        except UnidentifiedImageError as error:
            raise UserError(f"{path} is not a PNG or JPEG picture") from error
        except Image.DecompressionBombError as error:
            raise UserError(f"{path} is too large: {error}") from error
        except Exception as error:  # Pillow's decoders raise many kinds
            raise UserError(f"{path} is damaged: {error}") from error
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        levels = np.asarray(image)
        clear = levels == image.info.get("transparency", -1)
        image = Image.fromarray(np.where(clear, 255, np.round(levels / 257)).astype(np.uint8))
    return image


def on_white(image: Image.Image) -> Image.Image:
    """A picture as RGB, with white wherever it is transparent."""
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
