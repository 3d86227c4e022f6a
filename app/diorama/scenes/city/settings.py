"""What a user can choose about the city."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from diorama.scenes.city.maps.atlas import BUILT_IN
from diorama.settings import Count, Settings, UserPath, beside_its_file

Look = Literal["day", "night", "heat", "map"]
Speed = Annotated[float, Field(gt=0, le=50)]


def _name_or_path(choice: str, info: ValidationInfo) -> str:
    if choice.lower() in BUILT_IN:
        return choice.lower()
    return str(beside_its_file(Path(choice), info))


class CitySettings(Settings):
    """The city's settings."""

    map: Annotated[str, AfterValidator(_name_or_path)] = Field(
        default="washington",
        description="washington, chicago, open, or a PNG, GeoJSON or TOML file",
        json_schema_extra={"metavar": "NAME|FILE"},
    )
    citizens: Count | None = Field(
        default=None,
        ge=0,
        le=100_000_000,
        description="how many citizens; 200,000 unless the map is too small for them",
    )
    saucers: Count = Field(default=2, ge=0, le=5, description="saucers sent in at the start")
    zombies: Count = Field(default=0, ge=0, le=100_000_000, description="zombies among the crowd at the start")
    soldiers: Count | None = Field(
        default=None,
        ge=1,
        le=1_000_000,
        description="soldiers sent by each press of G; otherwise one for every 25 citizens",
    )
    walk_speed: Speed = Field(default=1.34, description="a citizen's mean walking speed, in m/s")
    flee_speed: Speed = Field(default=2.4, description="a citizen's mean running speed, in m/s")
    zombie_speed: Speed = Field(default=3.0, description="a chasing zombie's mean speed, in m/s")
    army_speed: Speed = Field(default=10.0, description="the mean speed of soldiers on the move, in m/s")
    sight: float = Field(
        default=20.0, ge=2, le=30, description="how far people see, zombies sense and soldiers shoot, in m"
    )
    look: Look = Field(
        default="night", description="the view to start in: day (3D), night, heat (density) or map (streets)"
    )
    populations: UserPath | None = Field(
        default=None,
        description="write the populations over time to this CSV file",
        json_schema_extra={"metavar": "FILE.csv"},
    )

    def outputs(self) -> dict[str, Path]:
        return {"--populations": self.populations} if self.populations else {}

    def inputs(self) -> list[Path]:
        return [] if self.map in BUILT_IN else [Path(self.map)]
