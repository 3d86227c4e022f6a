"""How a frame is lit and developed. It needs no GL."""

from dataclasses import dataclass

from diorama.graphics.colour import Rgb


@dataclass(frozen=True)
class Light:
    """Colours are linear. A white surface that faces a sun of 1, or lies under a sky of 1, is shown as white."""

    towards_sun: tuple[float, float, float] = (0.45, 0.75, 0.48)
    sun: Rgb = (1.25, 1.15, 1.0)
    sky: Rgb = (0.30, 0.38, 0.52)  # the light from above
    ground: Rgb = (0.14, 0.12, 0.10)  # and from below
    haze: Rgb = (0.55, 0.65, 0.78)  # what far things fade to, and the background
    haze_distance: float = 1e30  # where 63% of a thing has faded
    softness: float = 1.5  # of shadows' edges, in texels of the shadow map
    glow: float = 1.0  # how brightly glowing materials shine
    exposure: float = 1.0
    contrast: float = 1.0
    saturation: float = 1.0
    bloom: float = 0.25  # how much of the light above white spills around; 0 skips the pass
    vignette: float = 0.15
