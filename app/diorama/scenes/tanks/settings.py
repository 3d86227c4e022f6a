"""What a user can choose about a battle."""

import math
import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from diorama.scenes.tanks import field
from diorama.scenes.tanks.field import LARGEST, MOST_TANKS
from diorama.settings import Count, Settings, UserPath

_POINTS_PER_TANK = 3  # of a grid that nobody chose: crowded enough for many tanks to stand in line
_ASPECT = 1.6

Side = Annotated[Count, Field(ge=0, le=LARGEST)]


def _two_sides(grid: Any) -> Any:
    sides = re.split(r"\s*[xX×]\s*", grid.strip()) if isinstance(grid, str) else grid
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise ValueError(f"should be MxN, as in 30x20, not {grid!r:.60}")
    return sides


class TanksSettings(Settings):
    """A file's battle, or a random one."""

    input: UserPath | None = Field(default=None, description="the battle to play: M N T H, then T pairs x y")
    tanks: Count = Field(default=36, ge=1, le=MOST_TANKS, description="how many tanks stand on a random field")
    health: Count = Field(
        default=12, ge=1, le=LARGEST, description="the health they start with", json_schema_extra={"metavar": "H"}
    )
    grid: Annotated[tuple[Side, Side], BeforeValidator(_two_sides)] | None = Field(
        default=None,
        description="their largest x and y; by default there are three points for each tank",
        json_schema_extra={"metavar": "MxN"},
    )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.input and (others := sorted(self.model_fields_set & {"tanks", "health", "grid"})):
            raise ValueError(
                f"an input file gives the whole field, so leave out either input or {' and '.join(others)}"
            )
        return self

    def starting_field(self) -> field.Field:
        """The field that these settings describe."""
        if self.input:
            return field.read_field(self.input)
        rows = math.sqrt(self.tanks * _POINTS_PER_TANK / _ASPECT)
        width, height = self.grid or (int(rows * _ASPECT), int(rows))
        return field.random_field(self.tanks, self.health, width, height, self.seed)
