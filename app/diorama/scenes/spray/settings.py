"""What a user can set. Lengths are in metres, speeds in m/s and angles in degrees."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from diorama.settings import Count, Settings, Table, UserPath

Pattern = Literal["spirograph", "flower", "rainbow", "still", "picture"]

# The least and the most of each, for settings and keys alike.
CANS = (3, 16)
HEIGHT = (0.2, 1.0)
AIM = (-90.0, 90.0)
SPEED = (0.0, 10.0)
CONE = (0.0, 80.0)
DRAG = (0.0, 50.0)  # with more, a step of 1 ms would turn a fast particle round
WIND = (-3.0, 3.0)


def _above_the_desk(height: float) -> float:
    if height < HEIGHT[0]:
        where = "under the desk" if height < 0 else "too low"
        raise ValueError(f"a nozzle at {height:g} m is {where}; it must be at least {HEIGHT[0]} m above it")
    return height


def _pulls_down(gravity: float) -> float:
    if gravity <= 0:
        raise ValueError(f"at {gravity:g} m/s², particles would never land; it must be above 0")
    return gravity


def _is_a_colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(f'should be like "#ff0000", not {text!r}')
    return text.lower()


Height = Annotated[float, Field(le=HEIGHT[1]), AfterValidator(_above_the_desk)]
Speed = Annotated[float, Field(ge=SPEED[0], le=SPEED[1])]
Cone = Annotated[float, Field(ge=CONE[0], le=CONE[1])]
Breeze = Annotated[float, Field(ge=WIND[0], le=WIND[1])]


class CanSettings(Table):
    """One `[[can]]` table. What it leaves out stays as the pattern has it."""

    colour: Annotated[str, AfterValidator(_is_a_colour)] | None = None
    height: Height | None = None
    aim: float | None = Field(None, ge=AIM[0], le=AIM[1])
    speed: Speed | None = None
    cone: Cone | None = None
    sweep: float | None = Field(None, ge=AIM[0], le=AIM[1])
    sweeps: Count | None = Field(None, ge=0, le=1000)


class SpraySettings(Settings):
    particles: Count | None = Field(
        None, ge=1, le=10**15, description="how many in the whole run; by default, enough to cover the sheet"
    )
    rate: Count | None = Field(
        None,
        ge=1,
        le=10**6,
        description="particles from each can in a step; by default a run lasts 8 s, or more if it is very large",
    )
    paper: UserPath | None = Field(
        None, description="save the sheet here at the end", json_schema_extra={"metavar": "FILE.bmp|.png"}
    )
    picture: UserPath | None = Field(None, description="a PNG or JPEG for the cans to paint")
    pattern: Pattern | None = Field(
        None,
        description="how the cans move; by default, spirograph",
        json_schema_extra={"metavar": "|".join(get_args(Pattern))},
    )
    stencil: UserPath | None = Field(None, description="a PNG or JPEG whose dark parts let the paint through")
    text: str | None = Field(None, max_length=200, description="words to cut a stencil from")
    sheet: Count = Field(1024, ge=1000, le=8192, description="pixels along the sheet's shorter side")
    cans: Count | None = Field(None, ge=CANS[0], le=CANS[1], description="how many cans, from 3 to 16; by default 6")
    can: list[CanSettings] = Field(
        default_factory=list, max_length=CANS[1], description="a table for each can that differs from the pattern"
    )
    orbits: Count | None = Field(
        None, ge=-100, le=100, description="turns of the ring of cans in a run; by default, the pattern's"
    )
    height: Height = Field(HEIGHT[0], description="of the nozzles above the desk, in metres")
    speed: Speed = Field(1.0, description="at the nozzle, in m/s")
    cone: Cone | None = Field(None, description="degrees from the spray's axis to its edge; by default, the pattern's")
    drag: float = Field(0.05, ge=DRAG[0], le=DRAG[1], description="k in a = g − k·|v|·v, per metre")
    gravity: Annotated[float, AfterValidator(_pulls_down)] = Field(9.8, le=100, description="in m/s²")
    wind: tuple[Breeze, Breeze] = Field(
        (0.0, 0.0),
        description="m/s to the right and toward the viewer, as in --wind=-0.5,0",
        json_schema_extra={"metavar": "X,Z"},
    )
    batch: Count | None = Field(
        None, ge=1, le=2**26, description="particles worked on at once; small ones are slow, but give the same result"
    )

    def outputs(self) -> dict[str, Path]:
        return {"--paper": self.paper} if self.paper else {}

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.paper and self.paper.suffix.lower() not in (".bmp", ".png"):
            raise ValueError(f"paper: {self.paper} should end in .bmp or .png")
        if self.stencil and self.text is not None:
            raise ValueError("stencil and text each make a stencil; give only one")
        if self.picture and self.pattern not in (None, "picture"):
            raise ValueError(f"a picture moves the cans itself, so pattern cannot be {self.pattern}")
        given = self.model_fields_set.union(*(can.model_fields_set for can in self.can))
        if (self.picture or self.pattern == "picture") and (moot := given & {"aim", "speed", "sweep", "sweeps"}):
            raise ValueError(f"{min(moot)}: cans that paint a picture choose their own aim and speed")
        if self.cans and len(self.can) > self.cans:
            raise ValueError(f"there are {len(self.can)} [[can]] tables, but cans is {self.cans}")
        return self
