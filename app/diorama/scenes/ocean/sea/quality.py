"""What the two levels of quality spend."""

import math
from dataclasses import dataclass, replace

from diorama.graphics.stage import Stage


@dataclass(frozen=True)
class Quality:
    """Sizes for the sea, the sky and the islands. The first four cost GL time, and the rest cost kernel time."""

    patch_cells: int  # along a patch of the sea's mesh; even
    mirror: tuple[int, int]  # texels across and down
    mirror_wind: float  # m/s; in more wind than this, reflections of ships and islands are faint, and left out
    island_cells: tuple[int, int, int]  # along the grid of a near, a middling and a far island; multiples of 4
    island_texels: tuple[int, int, int]  # and along its map
    wake_map: tuple[int, int]  # texels across and down
    sky_size: int  # texels across the whole sky
    cloud_steps: int  # along a ray through the clouds


FULL = Quality(10, (640, 360), math.inf, (128, 40, 16), (1024, 256, 64), (1120, 630), 4096, 96)
LIGHT = Quality(6, (320, 180), 8.0, (64, 24, 8), (512, 128, 32), (512, 288), 1280, 20)


def quality_for(stage: Stage) -> Quality:
    """The stage's level, less what would stall a CPU's kernels."""
    if not stage.full_quality:
        return LIGHT
    if stage.backend.name == "cpu":
        return replace(FULL, island_texels=(640, 192, 64), wake_map=(896, 504), sky_size=1792, cloud_steps=24)
    return FULL
