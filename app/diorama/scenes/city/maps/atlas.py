"""Opens a map by name or from a file. What takes long to work out is kept in the cache."""

from __future__ import annotations

import hashlib
import io
import json
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

import numpy as np

from diorama.compute.cache import cached
from diorama.compute.source import read_source
from diorama.errors import UserError
from diorama.files import read_toml, reporting
from diorama.resources import ASSETS
from diorama.scenes.city.maps.schema import Layer, MapFile, Place
from diorama.settings import suggestion, validated

if TYPE_CHECKING:
    from diorama.scenes.city.maps.plan import Plan
    from diorama.scenes.city.maps.raster import Raster

BUILT_IN = ("washington", "chicago", "open")
ELSEWHERE, GATHERING = 1, 2  # in `CityMap.zones`


class Drawing:
    """A map as its author gave it. The geometry libraries are loaded only if something has to be built from it."""

    def __init__(self, file: MapFile, folder: Path, name: str) -> None:
        self.file, self._name = file, name
        try:
            self._folder = folder / Template(file.folder).substitute(os.environ)
        except KeyError as error:
            raise UserError(f"{name}: `folder` needs the variable {error.args[0]}, which is not set") from error
        except ValueError as error:
            raise UserError(f"{name}: in `folder`, write a $ that starts no variable as $$") from error

    @cached_property
    def _key(self) -> list[str]:
        inputs = [self._folder / layer.file for layer in self.file.layers if layer.file]
        builders = [*sorted(Path(__file__).parent.glob("*.py")), ASSETS / "city" / "landmarks.toml"]
        digest = hashlib.sha256(read_source("city/routes.cu").text.encode())
        for path in [*inputs, *builders]:
            if "\0" in str(path):
                raise UserError(f"{self._name}: {str(path)!r} is not a file name")
            with reporting("read", path):
                digest.update(path.read_bytes())
        return [self._name, self.file.model_dump_json(), digest.hexdigest()]

    @cached_property
    def drawn(self) -> tuple[Plan, Raster]:
        from diorama.scenes.city.maps.plan import Plan
        from diorama.scenes.city.maps.raster import Raster

        plan = Plan(self.file, self._folder, self._name)
        return plan, Raster(plan)

    def arrays(self, kind: str, build: Callable[[], dict[str, Any]]) -> dict[str, np.ndarray]:
        """What `build` makes of this map, built only once."""

        def packed() -> bytes:
            arrays, file = build(), io.BytesIO()
            for array in (list(arrays), *arrays.values()):  # one after another, since a zip takes twice as long to read
                np.save(file, array)
            return file.getvalue()

        with cached(f"city-{kind}", self._key, ".npy", packed).open("rb") as file:
            return {name: np.load(file) for name in np.load(file).tolist()}


@dataclass(frozen=True)
class CityMap:
    """A map as the simulation needs it. In the world, x is east and z is south; row 0 is the northern rim."""

    drawing: Drawing
    title: str
    corner: tuple[float, float]  # the north-west one, as x and z
    texel: float  # m
    places: list[Place]
    clearance: np.ndarray  # (rows, columns) int16: see Ground in ground.cuh
    flows: np.ndarray  # (targets, rows, columns) uint8: the same
    zones: np.ndarray  # (rows, columns) uint8: ELSEWHERE, GATHERING, or 0 where nobody may start
    muster: np.ndarray  # int32 texels where soldiers start, the nearest to their base first

    @property
    def size(self) -> tuple[float, float]:
        return self.zones.shape[1] * self.texel, self.zones.shape[0] * self.texel

    def named(self, role: str) -> list[Place]:
        return [place for place in self.places if place.role == role]


def position(place: Place) -> tuple[float, float]:
    """A surveyed place's x and z in the world."""
    assert place.at
    return place.at[0], -place.at[1]


def surveyed(drawing: Drawing) -> CityMap:
    """The fields of a drawing."""

    def build() -> dict[str, Any]:
        from diorama.scenes.city.maps.survey import survey

        return survey(*drawing.drawn)

    arrays = drawing.arrays("fields", build)
    facts = json.loads(str(arrays.pop("facts")))
    places = [Place.model_construct(**place) for place in facts["places"]]
    return CityMap(drawing, facts["title"], tuple(facts["corner"]), facts["texel"], places, **arrays)


def open_map(choice: str | Path, citizens: int) -> CityMap:
    """A built-in map or a user's file. `citizens` sizes the `open` one."""
    if choice == "open":
        return surveyed(Drawing(_open_square(citizens), Path(), "the open square"))
    path = ASSETS / "city" / f"{choice}.toml" if choice in BUILT_IN else Path(choice)
    match path.suffix.lower():
        case ".toml":
            file = validated(MapFile, read_toml(path), path)
        case ".png":
            file = MapFile(layers=[Layer(role="building", file=path.name)])
        case ".geojson" | ".json":
            water = Layer(role="water", file=path.name, only=["natural=water"], optional=True)  # OpenStreetMap's tag
            file = MapFile(layers=[water, Layer(role="building", file=path.name, skip=water.only)])
        case _:
            hint = suggestion(path.name, BUILT_IN)
            raise UserError(f"the map {choice} is not {', '.join(BUILT_IN)} or a .toml, .geojson or .png file{hint}")
    return surveyed(Drawing(file, path.parent, path.name))


def _open_square(citizens: int) -> MapFile:
    half = max(math.sqrt(citizens), 10.0) / 2
    shares = {"North": (0.0, 0.6), "South-west": (-0.55, -0.4), "South-east": (0.55, -0.4)}
    places = [
        Place(name=name, at=(x * half, y * half), role="target", radius=half / 4) for name, (x, y) in shares.items()
    ]
    return MapFile(
        title="Open square", bounds=(-half, -half, half, half), resolution=max(half / 200, 0.1), places=places
    )
