"""A perspective camera, and the way from the screen to the world and back. It needs no GL.

The world is right-handed with y up. Screen places are in points from the top left.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

with warnings.catch_warnings(action="ignore"):  # Python complains of a backslash in one of pyrr's docstrings
    from pyrr import matrix44

LEAST_POINTS = (1280, 720)  # points are scaled so that any window is at least this many across and down
UP = np.array([0.0, 1.0, 0.0])
_STEEPEST = math.radians(89.9)
_ZOOM_PER_NOTCH = 0.85
_RADIANS_PER_POINT = 0.005  # of a drag
_IDENTITY = matrix44.create_identity()
_SUN_LENS = matrix44.create_orthogonal_projection(-1.0, 1.0, -1.0, 1.0, -3.0, 3.0)  # in radii of the shadowed sphere
_perspective = lru_cache(16)(matrix44.create_perspective_projection)


def pixels_per_point(size: tuple[int, int]) -> float:
    """How large a point is in a picture of `size` pixels."""
    return min(size[0] / LEAST_POINTS[0], size[1] / LEAST_POINTS[1])


@dataclass
class Camera:
    """Looks at `target` from `distance` away. Moving is in proportion to the distance, so it suits any scale."""

    target: np.ndarray
    distance: float
    yaw: float = -math.pi / 2  # it looks along (cos yaw, 0, sin yaw); by default +x is to the right
    pitch: float = -0.5  # negative looks down
    field_of_view: float = math.radians(45)  # from top to bottom
    distances: tuple[float, float] = (1e-3, 1e9)  # the nearest and farthest zoom
    reach: float = 0.0  # the far plane is at least this far away
    floor: Callable[[float, float], float] = lambda x, z: -math.inf  # the lowest the eye may be over a place
    size: tuple[float, float] = LEAST_POINTS  # of the picture, in points; the viewer keeps it current

    def __post_init__(self) -> None:
        self.target = np.array(self.target, np.float64)

    @property
    def axes(self) -> np.ndarray:
        """The rows `right`, `up` and `forward`."""
        return _axes(float(self.yaw), min(max(float(self.pitch), -_STEEPEST), _STEEPEST))

    @property
    def right(self) -> np.ndarray:
        return self.axes[0]

    @property
    def up(self) -> np.ndarray:
        return self.axes[1]

    @property
    def forward(self) -> np.ndarray:
        return self.axes[2]

    @property
    def eye(self) -> np.ndarray:
        eye = self.target - self.forward * self.distance
        eye[1] = max(eye[1], self.floor(eye[0], eye[2]))
        return eye

    @property
    def near(self) -> float:
        return self.distance / 50

    @property
    def far(self) -> float:
        return max(self.reach, self.distance * 50)

    @property
    def focal_length(self) -> float:
        """How many points high a thing of size 1 looks at distance 1."""
        return self.size[1] / 2 / math.tan(self.field_of_view / 2)

    def matrix(self) -> np.ndarray:
        """From world to clip space, for row vectors: `[x, y, z, 1] @ matrix`. Its bytes are what GL expects."""
        aspect = self.size[0] / self.size[1]
        return _view(self.eye, self.axes) @ _perspective(math.degrees(self.field_of_view), aspect, self.near, self.far)

    def move(self, right: float = 0.0, up: float = 0.0, ahead: float = 0.0) -> None:
        """Move level with the ground, or straight up, by multiples of the distance."""
        level = np.array([math.cos(self.yaw), 0.0, math.sin(self.yaw)])
        self.target = self.target + (self.right * right + UP * up + level * ahead) * self.distance
        self.target = self.eye + self.forward * self.distance  # what the floor stopped is not owed later

    def turn(self, yaw: float = 0.0, pitch: float = 0.0) -> None:
        """Look to the right and up by these angles, from where the eye is."""
        eye = self.eye
        self.orbit(yaw, pitch)
        self.target = eye + self.forward * self.distance

    def orbit(self, yaw: float = 0.0, pitch: float = 0.0) -> None:
        """Swing around the target."""
        self.yaw = (self.yaw + yaw) % math.tau
        self.pitch = min(max(self.pitch + pitch, -_STEEPEST), _STEEPEST)

    def swing(self, motion: tuple[float, float]) -> None:
        """Orbit as a pointer is dragged by `motion`."""
        self.orbit(motion[0] * _RADIANS_PER_POINT, -motion[1] * _RADIANS_PER_POINT)

    @property
    def pose(self) -> np.ndarray:
        """The target's x, y and z, the distance's logarithm (so that a glide zooms evenly), the yaw and the pitch."""
        return np.array([*self.target.tolist(), math.log(self.distance), self.yaw, self.pitch])

    def way_to(self, pose: ArrayLike) -> np.ndarray:
        """What must be added to this camera's pose to reach another, turning the short way round."""
        way = np.subtract(pose, self.pose)
        way[4] = math.remainder(way[4], math.tau)
        return way

    def glide(self, way: np.ndarray, seconds: float, lag: float) -> np.ndarray:
        """Go part of a `way`, at a pace that covers 63% in `lag` seconds, and return what is left."""
        gone = way * -math.expm1(-seconds / lag)
        self.target = self.target + gone[:3]
        self.distance *= math.exp(gone[3])
        self.orbit(float(gone[4]), float(gone[5]))
        return way - gone

    def zoom(self, notches: float) -> None:
        """Go closer to the target by notches of the mouse wheel."""
        wanted = self.distance * _ZOOM_PER_NOTCH ** min(max(notches, -200), 200)
        self.distance = min(max(wanted, self.distances[0]), self.distances[1])

    def pan(self, position: tuple[float, float], motion: tuple[float, float], height: float = 0.0) -> None:
        """Move so that the ground follows a pointer that has come to `position` by `motion`."""
        before = self.ground_point((position[0] - motion[0], position[1] - motion[1]), height)
        after = self.ground_point(position, height)
        if before is not None and after is not None and np.linalg.norm(before - after) < self.distance * 4:
            self.target = self.target + before - after

    def ray(self, position: tuple[float, float]) -> np.ndarray:
        """The unit direction from the eye through a place on the screen."""
        direction = (position[0] - self.size[0] / 2, self.size[1] / 2 - position[1], self.focal_length) @ self.axes
        return direction / np.linalg.norm(direction)

    def ground_point(self, position: tuple[float, float], height: float = 0.0) -> np.ndarray | None:
        """Where a place on the screen meets the level plane at `height`; None if it looks at the sky."""
        eye, direction = self.eye, self.ray(position)
        drop = height - eye[1]
        return eye + direction * (drop / direction[1]) if drop * direction[1] > 0 else None

    def project(self, points: ArrayLike) -> np.ndarray:
        """Screen x, y and the depth along the view for points (..., 3). Behind the eye, x and y are NaN."""
        seen = (np.asarray(points) - self.eye) @ self.axes.T * (1, -1, 1)
        depth = seen[..., 2:]
        seen[..., :2] = seen[..., :2] * self.focal_length / np.where(depth > 0, depth, np.nan) + np.divide(self.size, 2)
        return seen


def sun_matrix(towards_sun: ArrayLike, centre: ArrayLike, radius: float, texels: int) -> np.ndarray:
    """From world to the clip space of a shadow map over a sphere. It moves by whole texels, so nothing crawls."""
    x, y, z = np.negative(towards_sun).tolist()
    view = _view(np.asarray(centre, np.float64), _axes(math.atan2(z, x), math.atan2(y, math.hypot(x, z))))
    view[:, :3] /= radius
    view[3, :2] = np.rint(view[3, :2] * (texels / 2)) / (texels / 2)
    return view @ _SUN_LENS


@lru_cache(16)
def _axes(yaw: float, pitch: float) -> np.ndarray:
    x, z, level, rise = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    axes = np.array([[-z, 0.0, x], [-x * rise, level, -z * rise], [x * level, rise, z * level]])
    axes.flags.writeable = False
    return axes


def _view(eye: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """From the world to GL's eye space, which looks along -z."""
    view = _IDENTITY.copy()
    view[:3, :3] = axes.T * (1, 1, -1)
    view[3, :3] = -eye @ view[:3, :3]
    return view
