"""The cans, the air, and the patterns that arrange cans on their ring."""

import math
from dataclasses import dataclass
from typing import Any

from diorama.scenes.spray.settings import Pattern

RING_RADIUS = 0.21  # metres from the centre to each nozzle: about as far as 1 m/s carries from 0.2 m up

# In order round the colour wheel. A ring of n cans takes n of them, evenly spaced.
PAINTS = (
    *("#ffd400", "#ffa600", "#ff7300", "#f5391d", "#eb1446", "#f01882", "#d81bb4", "#a326d9"),
    *("#6a2ce0", "#3537d9", "#1463f0", "#0896f5", "#00c2e8", "#00c9a7", "#19bf55", "#8fd914"),
)
# The corners of the colour cube and its middle, as picture.cuh numbers them.
PICTURE_PAINTS = ("#000000", "#ff0000", "#00ff00", "#ffff00", "#0000ff", "#ff00ff", "#00ffff", "#ffffff", "#808080")
ORBITS: dict[Pattern, int] = {"spirograph": 1, "flower": 1, "rainbow": 1, "still": 0, "picture": 1}


@dataclass(frozen=True)
class Can:
    colour: str  # "#rrggbb"
    height: float  # of the nozzle, in metres
    speed: float  # m/s
    cone: float  # degrees from the axis to the edge
    aim: float = 0.0  # degrees to the right of the centre
    sweep: float = 0.0  # degrees that it swings to either side
    sweeps: int = 0  # swings there and back in a run


@dataclass(frozen=True)
class Air:
    gravity: float  # m/s²
    drag: float  # per metre
    wind: tuple[float, float]  # m/s along x and z

    def longest_flight(self, height: float, speed: float, cone: float) -> float:
        """Seconds by which every particle from a nozzle has landed."""
        upward = speed * math.sin(math.radians(cone))
        top = height + upward**2 / (2 * self.gravity)
        fall = math.sqrt(2 * top / self.gravity) + top * math.sqrt(self.drag / self.gravity)
        # Moving sideways through the air adds drag to the fall as well, but at worst that halves its speed.
        sideways = speed + math.hypot(*self.wind)
        return upward / self.gravity + fall * min(1 + self.drag * sideways * fall, 2)


def arrange(pattern: Pattern, count: int) -> list[dict[str, Any]]:
    """What a pattern decides of each `Can`, in order round the ring."""
    if pattern == "picture":
        return [{"colour": colour, "cone": 0.5} for colour in PICTURE_PAINTS]
    return [{"colour": PAINTS[index * len(PAINTS) // count]} | _moves(pattern, index, count) for index in range(count)]


def _moves(pattern: Pattern, index: int, count: int) -> dict[str, float]:
    """Paint lands about 3.6 mm from the centre for each degree that a can is turned."""
    outward = index / (count - 1)
    petals = count * round(12 / count)  # a multiple of the cans, so that their curves fall into step
    if pattern == "spirograph":  # each can draws its own ring of loops
        return {"cone": 8, "aim": 7 + 31 * outward, "sweep": (5.5 + 3.5 * outward) * (-1) ** index, "sweeps": petals}
    if pattern == "flower":  # petals within petals
        return {"cone": 9, "sweep": (14 + 26 * outward) * (-1) ** index, "sweeps": 6}
    if pattern == "rainbow":  # bands of about the same area, which cover the sheet evenly
        inner, outer = (48 * (edge / count) ** 0.62 for edge in (index, index + 1))
        return {"cone": 16, "aim": (inner + outer) / 2, "sweep": 0.42 * (outer - inner), "sweeps": 60}
    return {"cone": 60}
