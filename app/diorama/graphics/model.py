"""Models written as lists of parts in TOML. docs/models.md describes the format. It needs no GL."""

from __future__ import annotations

import json
import math
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from diorama.compute.cache import cached
from diorama.errors import UserError
from diorama.files import read_text, read_toml
from diorama.graphics import mesh, solids
from diorama.graphics.mesh import VERTEX, Material, Mesh
from diorama.settings import Table, suggestion, validated

Pair = tuple[float, float]
Triple = tuple[float, float, float]
COARSEST = 2  # levels of detail run from 0, the finest, to this


class Part(Table):
    """One solid, or a group of them, and where it goes. Exactly one of the first eight keys gives the shape."""

    box: Triple | None = None  # its size; it stands on y = 0
    ball: Triple | None = None  # its size; centred
    rod: tuple[Triple, Triple] | None = None  # its two ends
    lathe: Annotated[list[Pair], Field(min_length=2)] | None = None  # (radius, y), turned about y
    prism: Annotated[list[Pair], Field(min_length=3)] | None = None  # (x, z), raised by `height`
    hull: Annotated[list[tuple[float, list[Pair]]], Field(min_length=2)] | None = None  # x, and one side's (z, y)
    loft: Annotated[list[list[Triple]], Field(min_length=2)] | None = None  # rings of points
    group: str | None = None

    material: str = ""
    radius: float | Pair = 0.5  # of a rod, or of its two ends
    height: float = 1.0  # of a prism
    top: Pair = (1.0, 1.0)  # scales the top of a box or prism in x and z
    lean: Pair = (0.0, 0.0)  # and moves it
    sides: int = Field(16, ge=3, le=256)  # of round shapes at the finest level
    crease: float = 40.0  # faces that meet at fewer degrees are shaded as one curve

    scale: float | Triple = 1.0
    turn: Triple = (0.0, 0.0, 0.0)  # degrees about x, then y, then z
    at: Triple = (0.0, 0.0, 0.0)
    repeat: int = Field(1, ge=1, le=1000)  # copies, each moved by `step` and then swung about y by `swing` degrees
    step: Triple = (0.0, 0.0, 0.0)
    swing: float = 0.0
    mirror: Literal["", "x", "z"] = ""  # adds a copy with that coordinate negated
    levels: tuple[int, int] = (0, COARSEST)  # the first and last level of detail that show it

    def rings(self, level: int) -> np.ndarray:
        """The rings that `solids.skin` turns into this part's shape."""
        sides = min(self.sides, max(self.sides >> level, 4))
        if self.box:
            x, y, z = self.box
            outline = np.array([(-x, -z), (x, -z), (x, z), (-x, z)]) / 2
            return solids.prism(outline, 0.0, y, self.top, self.lean)
        if self.prism:
            return solids.prism(self.prism, 0.0, self.height, self.top, self.lean)
        if self.ball:
            angles = np.linspace(0, math.pi, max(sides // 2, 2) + 1)
            profile = np.stack([np.sin(angles).round(9), -np.cos(angles)], axis=1) / 2
            return solids.lathe(profile, sides) * self.ball
        if self.rod:
            start, end = np.array(self.rod)
            across = mesh.unit(np.cross(end - start, np.eye(3)[np.abs(end - start).argmin()]))
            axes = np.array([across, end - start, mesh.unit(np.cross(across, end - start))])
            return solids.lathe(np.stack([np.broadcast_to(self.radius, 2), (0, 1)], axis=1), sides) @ axes + start
        if self.lathe:
            return solids.lathe(self.lathe, sides)
        if self.hull:
            half = np.array([[(x, y, z) for z, y in section] for x, section in self.hull])
            return np.concatenate([half, half[:, ::-1] * (1, 1, -1)], axis=1)
        if self.loft:
            return np.array(self.loft)
        raise ValueError("a part needs a shape")

    def placed(self, shape: Mesh) -> Mesh:
        """The part's shape scaled, turned, moved, repeated and mirrored, in that order."""
        x, y, z = (_turning(axis, angle) for axis, angle in enumerate(self.turn))
        first = shape.transformed(z @ y @ x @ (np.eye(3) * self.scale), self.at)
        swings = [_turning(1, self.swing * index) for index in range(1, self.repeat)]
        copies = [first.transformed(swing, swing @ self.step * index) for index, swing in enumerate(swings, 1)]
        row = Mesh.joined([first, *copies])
        if not self.mirror:
            return row
        return Mesh.joined([row, row.transformed([-1 if axis == self.mirror else 1 for axis in "xyz"])])


def _turning(axis: int, degrees: float) -> np.ndarray:
    """The right-handed rotation about one axis."""
    matrix, (i, j) = np.eye(3), ((axis + 1) % 3, (axis + 2) % 3)
    matrix[i, i] = matrix[j, j] = math.cos(math.radians(degrees))
    matrix[j, i] = math.sin(math.radians(degrees))
    matrix[i, j] = -matrix[j, i]
    return matrix


class Model(Table):
    """A model file."""

    include: list[str] = Field(default_factory=list)  # files beside it, whose materials and groups it may use
    materials: dict[str, Material] = Field(default_factory=dict)
    groups: dict[str, list[Part]] = Field(default_factory=dict)
    parts: list[Part] = Field(default_factory=list)


def _build(path: Path, files: list[Model], level: int, group: str) -> Mesh:
    """`files` are the ones that the model includes, and then its own."""
    materials = {"": Material()} | {name: value for file in files for name, value in file.materials.items()}
    groups = {name: parts for file in files for name, parts in file.groups.items()} | {"": files[-1].parts}

    @cache
    def assemble(name: str) -> Mesh:
        if name not in groups:
            raise UserError(f"{path}: no group is called {name!r}{suggestion(name, groups)}")
        shown = [(n, part) for n, part in enumerate(groups[name], 1) if part.levels[0] <= level <= part.levels[1]]
        return Mesh.joined([make(part, f"part {number} of {name or 'the model'}") for number, part in shown])

    def make(part: Part, place: str) -> Mesh:
        if part.material not in materials:
            hint = suggestion(part.material, materials)
            raise UserError(f"{path}: {place}: no material is called {part.material!r}{hint}")
        try:
            if part.group:
                return part.placed(assemble(part.group))
            return part.placed(solids.skin(part.rings(level), materials[part.material], part.crease))
        except (ValueError, RecursionError) as error:
            raise UserError(f"{path}: {place} cannot be built: {error}") from error

    return assemble(group)


@lru_cache(4)
def _checked(path: Path, text: str) -> Model:
    return validated(Model, read_toml(path), path)


def build_model(path: Path, level: int = 0, group: str = "") -> Mesh:
    """A model's mesh at one level of detail, or that of just one of its groups. It is built once and then cached."""
    text = read_text(path)
    # Parsing a file takes longer than fetching its meshes, so the list of what it includes is cached too.
    listed = cached("includes", [text], ".json", lambda: json.dumps(_checked(path, text).include).encode())
    included = [path.parent / name for name in json.loads(listed.read_bytes())]
    sources = [*((file, read_text(file)) for file in included), (path, text)]
    builders = [Path(module) for module in (__file__, solids.__file__, mesh.__file__)]
    key = [*(text for _, text in sources), *map(read_text, builders), str(level), group]

    def build() -> bytes:
        return _build(path, [_checked(*source) for source in sources], level, group).corners.tobytes()

    return Mesh(np.fromfile(cached("model", key, ".mesh", build), VERTEX))
