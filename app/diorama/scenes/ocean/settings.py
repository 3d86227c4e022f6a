"""The ocean's settings."""

from typing import Any

from pydantic import Field, field_validator

from diorama.scenes.ocean.sea.weather import DEFAULT_SEA, DEFAULT_TIME, SeaName, TimeName
from diorama.scenes.ocean.ship_types import SHIP_TYPES, TYPES_BY_NAME
from diorama.settings import Count, Settings, UserPath, suggestion

MOST_SHIPS = 100_000


class OceanSettings(Settings):
    ships: Count = Field(
        len(SHIP_TYPES),
        ge=len(SHIP_TYPES),
        le=MOST_SHIPS,
        description="how many ships: one of each type, and the rest as traffic; the sea widens to hold them",
    )
    model: dict[str, UserPath] = Field(
        default_factory=dict,
        description="draw a type of ship with a glTF, GLB or OBJ file; may be given once for each type",
        json_schema_extra={"metavar": "TYPE=FILE"},
    )
    sea: SeaName = Field(DEFAULT_SEA, description="the sea state")
    time: TimeName = Field(DEFAULT_TIME, description="the time of day")
    islands: float = Field(0.6, ge=0, le=1, description="the share of the sea's 2.5 km squares that hold an island")
    surface_height: float = Field(0.0, ge=-1000, le=1000, description="the height of still water, in metres")

    @field_validator("model")
    @classmethod
    def _known_types(cls, files: dict[str, Any]) -> dict[str, Any]:
        names = list(TYPES_BY_NAME)
        for name in files:
            if name.lower() not in names:
                hint = suggestion(name.lower(), names) or f"; use one of {', '.join(names)}"
                raise ValueError(f"no type of ship is called {name!r}{hint}")
        return {name.lower(): file for name, file in files.items()}
