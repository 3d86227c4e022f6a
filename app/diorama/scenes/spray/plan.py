"""Everything that decides what a run paints. It is the same on every machine and back end."""

import math
from dataclasses import dataclass

from PIL import Image

from diorama.compute.source import read_source
from diorama.errors import UserError
from diorama.scenes.spray.cans import ORBITS, PICTURE_PAINTS, Air, Can, arrange
from diorama.scenes.spray.pictures import EXAMPLE, lettering, read_picture, read_stencil
from diorama.scenes.spray.settings import Pattern, SpraySettings

RULES = read_source("spray/tools.cu")
STEP_SECONDS = RULES.reals["STEP_SECONDS"]
SHEET_DIAGONAL = 0.38  # metres; any shape of sheet then fits inside the ring of cans

_LONGEST_SIDE = 8192  # pixels
_DEFAULT_CANS = 6
_DEFAULT_STEPS = 8000
_MOST_IN_A_STEP = 50_000  # unless a rate is given; it puts ten million particles in the air
_PER_PIXEL, _PER_PICTURE_PIXEL = 24, 40  # particles in a run; forty hits leave 2% of the paper showing


@dataclass(frozen=True, eq=False)
class Plan:
    seed: int
    pattern: Pattern
    cans: tuple[Can, ...]
    orbits: int
    air: Air
    size: tuple[int, int]  # of the sheet: columns and rows
    particles: int
    rate: int  # particles from each can in a step
    picture: Image.Image | None
    stencil: Image.Image | None  # its dark parts are cut out

    def check_lands(self) -> None:
        most = RULES.constants["LONGEST_FLIGHT"] * STEP_SECONDS
        if not self._longest_seconds(self.picture is not None) <= most:
            raise UserError(
                f"with gravity {self.air.gravity:g} and drag {self.air.drag:g}, particles might not land within "
                f"{most:g} s; raise gravity, or lower drag, height, speed or cone"
            )

    @property
    def per_step(self) -> int:
        return self.rate * len(self.cans)

    @property
    def duration(self) -> int:
        """The steps for which the cans spray."""
        return -(-self.particles // self.per_step)

    @property
    def pixels_per_metre(self) -> float:
        return math.sqrt(self.size[0] ** 2 + self.size[1] ** 2) / SHEET_DIAGONAL

    @property
    def metres(self) -> tuple[float, float]:
        """The sheet's size along x and z."""
        return self.size[0] / self.pixels_per_metre, self.size[1] / self.pixels_per_metre

    def longest_flight(self, steered: bool = False) -> int:
        """Steps by which any particle has landed."""
        return math.ceil(self._longest_seconds(steered or self.picture is not None) / STEP_SECONDS) + 2

    def _longest_seconds(self, aimed: bool) -> float:
        top_speed = RULES.reals["TOP_SPEED"] + math.hypot(*self.air.wind)
        return max(
            self.air.longest_flight(can.height, top_speed if aimed else can.speed, can.cone) for can in self.cans
        )


def stencil_of(settings: SpraySettings) -> Image.Image | None:
    if settings.stencil:
        return read_stencil(settings.stencil)
    return None if settings.text is None else lettering(settings.text)


def make_plan(settings: SpraySettings) -> Plan:
    """Fill in what the settings leave open, and read the files that they name."""
    stencil = stencil_of(settings)
    pattern = settings.pattern or ("picture" if settings.picture else "rainbow" if stencil else "spirograph")
    picture = read_picture(settings.picture or EXAMPLE) if pattern == "picture" else None
    count = settings.cans or max(len(settings.can), len(PICTURE_PAINTS) if picture else _DEFAULT_CANS)
    if picture and count != len(PICTURE_PAINTS):
        raise UserError(f"cans: a picture is painted by its own {len(PICTURE_PAINTS)} cans, not by {count}")
    common = settings.model_dump(include={"height", "speed", "cone"}, exclude_none=True)
    own = [can.model_dump(exclude_none=True) for can in settings.can] + [{}] * count
    cans = [Can(**(moves | common | own[index])) for index, moves in enumerate(arrange(pattern, count))]

    shape = picture.size if picture else (1, 1)
    scale = min(settings.sheet / min(shape), _LONGEST_SIDE / max(shape))
    columns, rows = (max(round(side * scale), 1) for side in shape)
    particles = settings.particles or columns * rows * (_PER_PICTURE_PIXEL if picture else _PER_PIXEL)
    return Plan(
        seed=settings.seed,
        pattern=pattern,
        cans=tuple(cans),
        orbits=ORBITS[pattern] if settings.orbits is None else settings.orbits,
        air=Air(settings.gravity, settings.drag, settings.wind),
        size=(columns, rows),
        particles=particles,
        rate=settings.rate or min(-(-particles // (count * _DEFAULT_STEPS)), _MOST_IN_A_STEP // count),
        picture=picture,
        stencil=stencil,
    )
