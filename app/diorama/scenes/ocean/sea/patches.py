"""Chooses the squares that the sea's mesh is made of: small ones near the eye, and ever larger ones to the horizon."""

import numpy as np

from diorama.compute.source import read_source
from diorama.graphics.camera import Camera

PATCH_RANGE = read_source("ocean/sea/surface.cu").reals["PATCH_RANGE"]
_WIDTHS = 2.0 ** np.arange(2, 20)  # m, of the patches of each level
_AROUND = np.arange(-2 * PATCH_RANGE - 2, 2 * PATCH_RANGE + 4)  # the columns or rows of a level that may be needed


def _gaps(index: np.ndarray, eye: np.ndarray) -> np.ndarray:
    """The squared distance from the eye to each square of a level, in widths: (levels, columns, rows)."""
    apart = np.maximum(np.abs(index + 0.5 - eye[:, ::2, None]) - 0.5, 0.0) ** 2
    return apart[:, 0, :, None] + apart[:, 1, None, :] + eye[:, 1, None, None] ** 2


def choose_patches(camera: Camera, level: float, reach: float, margin: float) -> np.ndarray:
    """Column, row and width of each patch in view within `reach`, nearest level first. Waves move it by `margin`.

    They are the leaves of a quadtree. All levels are found at once: a leaf is not split, though its parent is.
    """
    eye = camera.eye - (0.0, level, 0.0)
    widths = _WIDTHS[(abs(eye[1]) < _WIDTHS * 2 * PATCH_RANGE) & (reach > _WIDTHS * PATCH_RANGE)]
    scaled = eye / widths[:, None]
    index = 2 * np.floor(scaled[:, ::2, None] / 2) + _AROUND
    whole = _gaps(index, scaled) >= PATCH_RANGE**2
    whole[:1] = True
    levels, columns, rows = np.nonzero(whole & (_gaps(np.floor(index / 2), scaled / 2) < PATCH_RANGE**2))
    patches = np.stack([index[levels, 0, columns], index[levels, 1, rows], widths[levels]], axis=1)
    centres = (patches[:, :2] + 0.5) * patches[:, 2:]
    return patches[in_view(camera, centres, level, patches[:, 2] / 2 + margin, margin)]


def in_view(
    camera: Camera, centres: np.ndarray, height: float, half_widths: np.ndarray, half_height: float
) -> np.ndarray:
    """Whether any of each upright box may be in the picture. `centres` are (x, z)."""
    eye, forward, right, up = camera.eye, camera.forward, camera.right, camera.up
    wide, tall = (forward * (points / 2 / camera.focal_length) for points in camera.size)
    inward = np.array([wide + right, wide - right, tall + up, tall - up])  # the normals of the view's four sides
    depth = inward[:, ::2] @ (centres - eye[::2]).T + np.abs(inward[:, ::2]).sum(axis=1, keepdims=True) * half_widths
    return (depth > inward[:, 1:2] * (eye[1] - height) - np.abs(inward[:, 1:2]) * half_height).all(axis=0)


def grid_triangles(cells: int, grids: int = 1) -> np.ndarray:
    """The indices of the triangles of `grids` grids of (cells + 1)² vertices. They face up."""
    side = cells + 1
    corners = np.arange(grids * side * side, dtype=np.uint32).reshape(grids, side, side)[:, :-1, :-1, None]
    return corners + np.array([0, side, side + 1, 0, side + 1, 1], np.uint32)
