"""Coloured triangles on the host. It needs no GL."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from diorama.graphics.colour import rgba
from diorama.settings import Table

Share = Annotated[float, Field(ge=0, le=1)]
VERTEX = np.dtype(
    [
        ("position", np.float32, 3),
        ("normal", np.float32, 3),
        ("colour", np.uint8, 4),  # sRGB, then how much of the instance's tint it takes
        ("finish", np.uint8, 4),  # roughness, metal, glow, unused
    ]
)


class Material(Table):
    """What a surface is made of."""

    colour: str = Field(default="#cccccc", pattern="^#[0-9a-fA-F]{6}$")
    roughness: Share = 0.6
    metal: Share = 0.0
    glow: Share = 0.0  # 1 shines with eight times its colour
    tint: Share = 0.0  # 1 multiplies the colour by the instance's tint


@dataclass(frozen=True)
class Mesh:
    """Three `corners` (VERTEX) for each triangle, anticlockwise from outside."""

    corners: np.ndarray

    @classmethod
    def of(cls, triangles: ArrayLike, material: Material, normals: ArrayLike | None = None) -> Mesh:
        """From triangles (n, 3, 3). With no `normals` of the same shape, they are flat."""
        points = np.reshape(np.asarray(triangles, float), (-1, 3, 3))
        if normals is None:
            normals = unit(np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])).repeat(3, axis=0)
        corners = np.empty(len(points) * 3, VERTEX)
        corners["position"], corners["normal"] = points.reshape(-1, 3), np.reshape(normals, (-1, 3))
        corners["colour"] = [round(255 * share) for share in rgba(material.colour, material.tint)]
        corners["finish"] = [round(255 * share) for share in (material.roughness, material.metal, material.glow, 0)]
        return cls(corners)

    @classmethod
    def joined(cls, meshes: Sequence[Mesh]) -> Mesh:
        """All the triangles of several meshes."""
        return cls(np.frombuffer(b"".join(mesh.corners.tobytes() for mesh in meshes), VERTEX))

    @property
    def triangles(self) -> int:
        return len(self.corners) // 3

    @property
    def bounds(self) -> np.ndarray:
        """The lowest and the highest x, y and z: (2, 3)."""
        return np.array([self.corners["position"].min(axis=0), self.corners["position"].max(axis=0)])

    def transformed(self, matrix: ArrayLike = 1.0, offset: ArrayLike = 0.0) -> Mesh:
        """Each point becomes `matrix @ point + offset`. One number or three in place of the matrix is a scale."""
        linear = np.asarray(matrix, float) if np.ndim(matrix) == 2 else np.eye(3) * np.asarray(matrix)
        corners = self.corners.copy()
        corners["position"] = corners["position"] @ linear.T + offset
        corners["normal"] = unit(corners["normal"] @ np.linalg.inv(linear))
        return Mesh(corners[::-1].copy() if np.linalg.det(linear) < 0 else corners)  # a mirror turns it inside out

    def indexed(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct vertices, and each corner's index among them."""
        rows = np.ascontiguousarray(self.corners).view(f"V{VERTEX.itemsize}")
        vertices, indices = np.unique(rows, return_inverse=True)
        return vertices.view(VERTEX), indices.astype(np.uint32)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors of length 1 along the last axis; zero stays zero."""
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-30)
