"""What the two levels of quality spend."""

from dataclasses import dataclass, replace

from diorama.graphics.context import is_software
from diorama.graphics.stage import Stage


@dataclass(frozen=True)
class Quality:
    """Sizes for the sea, the sky and the islands."""

    patch_cells: int  # along a patch of the sea's mesh; even
    anisotropy: float  # the most samples that a texture read takes at a low angle
    sharpening: float  # mipmap levels added to the waves'; below 0 it makes up for the samples not taken
    wake_map: tuple[int, int]  # texels across and down
    sky_size: int  # texels across the whole sky
    cloud_steps: int  # along a ray through the clouds
    islands: tuple[tuple[int, int, int], ...]  # from near to far: how many, their maps' texels and their grids' cells


FULL = Quality(16, 4.0, -0.5, (1280, 720), 3072, 96, ((3, 1024, 160), (21, 256, 56), (256, 64, 16)))
LIGHT = Quality(8, 1.0, -1.5, (640, 360), 1280, 20, ((3, 512, 72), (13, 128, 28), (128, 32, 10)))


def quality_for(stage: Stage) -> Quality:
    """The stage's level. Mesa's software renderer takes minutes over one anisotropic frame, so it never filters so."""
    if not stage.full_quality:
        return LIGHT
    return replace(FULL, anisotropy=1.0, sharpening=LIGHT.sharpening) if is_software(stage.gl) else FULL
