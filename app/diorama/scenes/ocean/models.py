"""Each type's meshes, from its own model or from a user's file. It needs no GL."""

from pathlib import Path

import numpy as np

from diorama.errors import UserError
from diorama.graphics.mesh import Mesh
from diorama.graphics.model import COARSEST, build_model
from diorama.graphics.model_files import load_model
from diorama.scenes.ocean.entity import Entity

_BOW_FROM_Z = np.array([[0, 0, 1], [0, 1, 0], [-1, 0, 0]])  # glTF's models face +z
_ABOUT_TURN = (-1, 1, -1)
_DRAUGHT = 0.04  # of the length; at most a fifth of the height
_CELLS = 160  # along the hull, in the first try at simplifying
_MOST_TRIANGLES = (3000, 300)  # at the coarser levels of detail


def levels_of(kind: type[Entity], replacement: Mesh | None = None) -> list[Mesh]:
    """A mesh for each level of detail, finest first."""
    if replacement is None and kind.mesh.suffix == ".toml":
        return [build_model(kind.mesh, level) for level in range(COARSEST + 1)]
    levels, cell = [replacement or fitted(kind.mesh, kind.length)], kind.length / _CELLS
    for most in _MOST_TRIANGLES:
        mesh = levels[-1]
        while mesh.triangles > most:
            mesh, cell = simplified(mesh, cell), 1.5 * cell
        levels.append(mesh)
    return levels


def fitted(path: Path, length: float) -> Mesh:
    """A file's model, `length` long, afloat at the origin with its bow to +x.

    A model is taken to face +z or +x, whichever way it is longer, unless its other end is clearly the pointed one.
    """
    mesh = load_model(path)
    size = np.ptp(mesh.bounds, axis=0).astype(float)
    if max(size[0], size[2]) < size[1] / 20:
        raise UserError(f"{path} is far taller than it is long; a ship's model should have y up")
    if size[2] > size[0]:
        mesh, size = mesh.transformed(_BOW_FROM_Z), size[::-1]
    scale = length / size[0]
    low, high = mesh.bounds.astype(float) * scale
    draught = min(_DRAUGHT * length, (high[1] - low[1]) / 5)
    mesh = mesh.transformed(scale, (-(low[0] + high[0]) / 2, -low[1] - draught, -(low[2] + high[2]) / 2))
    x, _, z = mesh.corners["position"].T
    fore, aft = (np.abs(z[end * x > 0.35 * length]).max() for end in (1, -1))
    return mesh.transformed(_ABOUT_TURN) if fore > 1.25 * aft else mesh


def simplified(mesh: Mesh, cell: float) -> Mesh:
    """Vertex clustering: the corners within one cube of side `cell` merge, and triangles that collapse are dropped."""
    positions = mesh.corners["position"]
    cubes = np.floor((positions - positions.min(axis=0)) / cell).astype(np.int64)
    _, cluster, members = np.unique(cubes @ [1 << 40, 1 << 20, 1], return_inverse=True, return_counts=True)
    centres = np.stack([np.bincount(cluster, axis) for axis in positions.T], axis=1) / members[:, None]
    triples = np.sort(cluster.reshape(-1, 3), axis=1)
    kept = np.unique(triples, axis=0, return_index=True)[1]
    kept = kept[(np.diff(triples[kept], axis=1) > 0).all(axis=1)]
    corners = mesh.corners.copy()
    corners["position"] = centres[cluster]
    return Mesh(corners.reshape(-1, 3)[kept].ravel()) if len(kept) else Mesh(mesh.corners[:3])
