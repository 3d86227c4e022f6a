"""The city's camera: where it starts, and how it glides to a place or follows somebody."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from diorama.graphics.camera import LEAST_POINTS, Camera
from diorama.scenes.city.maps.atlas import CityMap, position

_FIELD_OF_VIEW = math.radians(34)  # narrow, as in a photograph of a model
_NORTH, _DOWN = -math.pi / 2, -math.pi / 2
_GLIDE_SECONDS = 0.16  # in which 63% of the way is covered
_INTO_STREETS = -0.8  # a pitch
_LARGE_MAP = 2000.0  # m
_CLEAR_OF_PANELS = 0.07  # how far right of the middle the whole map is shown, in camera distances
_NUDGE, _SWING = 0.06, math.radians(7.5)  # for one press of a key: in camera distances, and in radians


@dataclass(frozen=True)
class Pose:
    """The parts of `Camera.pose`, by name."""

    x: float
    y: float
    z: float
    log_distance: float
    yaw: float
    pitch: float


_OPENINGS = {
    "washington": Pose(-460, 0, 10, math.log(2150), -0.52, -0.37),
    "chicago": Pose(330, 0, -60, math.log(2500), -2.5, -0.38),
}


def _opening_of(city: CityMap) -> Pose:
    """All of a small map, or the targets of a large one."""
    (x, z), distance = np.add(city.corner, np.multiply(city.size, (0.44, 0.55))), 1.18 * math.hypot(*city.size)
    targets = np.array([position(place) for place in city.named("target")])
    if max(city.size) > _LARGE_MAP and len(targets) > 1:
        (x, z), distance = targets.mean(axis=0), min(max(1.6 * np.ptp(targets, axis=0).max(), _LARGE_MAP), distance)
    return Pose(x, 0, z, math.log(max(distance, 16.0)), _NORTH + 0.45, -0.62)


class Guide:
    """Moves `camera` toward a goal, part by part. A part that anything else has moved meanwhile is left alone."""

    def __init__(self, city: CityMap, name: str, flat: bool) -> None:
        self._corners = np.array([city.corner, np.add(city.corner, city.size)])
        (x, z), (width, depth) = self._corners.mean(axis=0), city.size
        fitting = max(depth, width * LEAST_POINTS[1] / LEAST_POINTS[0]) / 2 / math.tan(_FIELD_OF_VIEW / 2)
        self._opening = _OPENINGS.get(name) or _opening_of(city)
        self._overview = Pose(x - _CLEAR_OF_PANELS * fitting, 0, z, math.log(max(1.14 * fitting, 6.0)), _NORTH, _DOWN)
        self._whole_map = max(width, depth)
        self.camera = Camera(
            target=np.zeros(3),
            distance=1.0,
            field_of_view=_FIELD_OF_VIEW,
            distances=(6.0, max(3 * fitting, 60.0)),
            reach=3 * self._whole_map,
            floor=lambda x, z: 1.6,
        )
        self._flat = flat
        self._tilt = {"yaw": self._opening.yaw, "pitch": self._opening.pitch}  # to return to after a flat look
        self._goal: dict[str, float] = {}
        self._left_at: dict[str, float] = {}
        self._followed: Callable[[], np.ndarray | None] | None = None
        self.go_home()
        self.animate(math.inf)

    def _pose(self) -> dict[str, float]:
        return vars(Pose(*self.camera.pose.tolist()))

    def _yield_to_others(self) -> dict[str, float]:
        """Give up the parts of the goal that were moved from outside, and return the pose."""
        pose = self._pose()
        self._goal = {part: value for part, value in self._goal.items() if pose[part] == self._left_at[part]}
        if self._followed and any(pose[part] != self._left_at[part] for part in "xz"):
            self._followed = None
        self._left_at = pose
        return dict(pose)

    def _glide(self, **goal: float) -> None:
        self._yield_to_others()
        self._goal |= goal
        if "x" in goal:
            self._followed = None

    @property
    def _home(self) -> Pose:
        return self._overview if self._flat else self._opening

    def go_home(self) -> None:
        self._glide(**vars(self._home))

    def visit(self, place: ArrayLike, distance: float, steep: bool = False) -> None:
        """Glide to look at a place on the ground; if `steep`, from high enough to see into a street."""
        if steep and not self._flat:
            self._glide(pitch=_INTO_STREETS)
        x, z = np.asarray(place).tolist()
        self._glide(x=x, y=0.0, z=z, log_distance=math.log(max(min(distance, self._whole_map), 6.0)))

    def follow(self, locate: Callable[[], np.ndarray | None], distance: float) -> None:
        """Keep what `locate` finds in the middle, until it is gone or the user pans."""
        self.visit(np.asarray(locate()), distance)
        self._followed = locate

    def set_flat(self, flat: bool) -> None:
        """Look straight down with north at the top, or tilt back. The opening view turns into the whole map."""
        heading_for = self._yield_to_others() | self._goal
        at_home = all(abs(heading_for[part] - vars(self._home)[part]) < 1e-2 for part in ("x", "z", "log_distance"))
        if flat and not self._flat:
            self._tilt = {part: heading_for[part] for part in self._tilt}
            self._glide(yaw=_NORTH, pitch=_DOWN)
        elif self._flat and not flat:
            self._glide(**self._tilt)
        changed, self._flat = flat != self._flat, flat
        if changed and at_home:
            self._glide(**{part: vars(self._home)[part] for part in ("x", "z", "log_distance")})

    def nudge(self, right: float, ahead: float, yaw: float) -> None:
        """Pan or swing round by steps of a key."""
        goal = self._yield_to_others() | self._goal
        if yaw:
            self._glide(yaw=goal["yaw"] + yaw * _SWING)
        else:
            east, _, south = self.camera.right * _NUDGE * self.camera.distance
            x, z = self._on_map([goal["x"] + east * right + south * ahead, goal["z"] + south * right - east * ahead])
            self._glide(x=x, z=z)

    def pan(self, position: tuple[float, float], motion: tuple[float, float]) -> None:
        self.camera.pan(position, motion)
        self.camera.target[::2] = self._on_map(self.camera.target[::2])

    def zoom(self, notches: float, towards: tuple[float, float]) -> None:
        """Zoom so that the ground under the pointer stays there. Whoever is followed stays in the middle instead."""
        camera = self.camera
        spot, before = camera.ground_point(towards), camera.distance
        camera.zoom(notches)
        if spot is not None and not self._followed and towards != (0, 0):  # (0, 0): the pointer has yet to move
            camera.target = spot + (camera.target - spot) * camera.distance / before
            camera.target[::2] = self._on_map(camera.target[::2])

    def _on_map(self, place: ArrayLike) -> np.ndarray:
        return np.clip(np.asarray(place), *self._corners)

    def animate(self, seconds: float) -> None:
        pose = self._yield_to_others()
        if self._followed and (place := self._followed()) is not None:
            self._goal |= {"x": float(place[0]), "z": float(place[1])}
        if not self._goal:
            return
        way = self.camera.way_to(list((pose | self._goal).values()))
        left = vars(Pose(*self.camera.glide(way, seconds, _GLIDE_SECONDS)))
        self._goal = {part: wanted for part, wanted in self._goal.items() if abs(left[part]) >= 1e-4}
        self._left_at = self._pose()
