"""What a TOML map may say. docs/maps.md describes it. Places in it are metres east and north of the map's origin."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from diorama.settings import Table

MOST_TARGETS = 32
GATHERED = 0.6  # the share of citizens who start in the map's `gathering`
WIDEST = 25_000.0  # metres

Metres = Annotated[float, Field(ge=-1e6, le=1e6)]
Length = Annotated[float, Field(ge=0.01, le=WIDEST)]
Point = tuple[Metres, Metres]
Rectangle = tuple[Metres, Metres, Metres, Metres]  # west, south, east, north
Outline = Annotated[list[Point], Field(min_length=3)]
Location = tuple[Annotated[float, Field(ge=-85, le=85)], Annotated[float, Field(ge=-180, le=180)]]  # latitude first
Role = Literal["pavement", "park", "wood", "path", "street", "bridge", "water", "building", "blocks"]
PlaceRole = Literal["label", "target", "base", "spire"]


class Layer(Table):
    """Shapes of one role, which cover those of earlier layers."""

    role: Role
    polygons: list[Outline] = Field(default_factory=list)
    boxes: list[Rectangle] = Field(default_factory=list)
    ellipses: list[tuple[Metres, Metres, Length, Length]] = Field(default_factory=list)  # centre, then two radii
    lines: list[Annotated[list[Point], Field(min_length=2)]] = Field(default_factory=list)
    eastings: list[Metres] = Field(default_factory=list)  # lines right across the map, from south to north
    northings: list[Metres] = Field(default_factory=list)  # and from west to east
    width: Length = 20.0  # of lines
    outline: bool = False  # take the edges of the shapes as lines
    smooth: bool = False  # round the corners of polygons and lines
    trees: bool = False  # plant a row along the edge
    height: tuple[Length, Length] = (14.0, 32.0)  # of the lowest and the highest building

    file: str = ""  # GeoJSON or PNG
    only: list[str] = Field(default_factory=list)  # keep just the features that match one of these: WORDS or KEY=VALUE
    skip: list[str] = Field(default_factory=list)  # leave those out
    optional: bool = False  # it is no mistake if `only` matches nothing
    holes: bool = False  # take the holes of the file's polygons instead
    scale: Length = 1.0  # metres to a PNG's pixel

    @model_validator(mode="after")
    def _has_a_known_format(self) -> Self:
        if self.file and not self.file.lower().endswith((".png", ".geojson", ".json")):
            raise ValueError(f"{self.file} should be a .geojson or .png file")
        return self


class Place(Table):
    """A named point."""

    name: str = Field(min_length=1, max_length=200)
    at: Point | None = None
    location: Location | None = None
    role: PlaceRole = "label"
    radius: Length = 25.0  # within which a target is reached
    defended: bool = False  # soldiers march to this target rather than the first
    model: str = ""  # a group of assets/city/landmarks.toml, which stands here as an obstacle

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if (self.at is None) == (self.location is None):
            raise ValueError("needs either `at` (metres) or `location` (latitude, longitude)")
        return self


class MapFile(Table):
    """A whole map."""

    title: str = Field(default="", max_length=200)
    origin: Location | None = None
    bounds: Rectangle | None = None
    resolution: Length | None = None  # metres to a texel of the fields
    folder: str = ""  # where the layers' files are, if not beside the map
    gathering: Outline | None = None  # where most citizens start
    layers: list[Layer] = Field(default_factory=list, max_length=500)
    places: list[Place] = Field(default_factory=list, max_length=500)
