"""The camera over a battlefield, and the places that it glides to. It needs no GL."""

import math

import numpy as np

from diorama.graphics.camera import LEAST_POINTS, Camera
from diorama.graphics.theme import TOP_BAR, Box
from diorama.scenes.input import Pointer
from diorama.scenes.tanks.board import Board
from diorama.scenes.tanks.timeline import timeline_panel

_FIELD_OF_VIEW = math.radians(36)
_GLIDE_SECONDS = 0.18
_TOO_FAR = 70.0  # to follow a tank from
_FOLLOWING_DISTANCE = 22.0  # in tank sizes
_NEAREST = 0.8


class Watcher:
    """Anything else that moves the camera ends a glide."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.camera = Camera(np.zeros(3), 1.0, field_of_view=_FIELD_OF_VIEW, floor=self._floor)
        self.camera.reach = 30 * board.radius + 300
        self._goal: Camera | None = None
        self._overview = self._frame_the_board()
        self.see_everything()
        self.animate(math.inf)

    def _floor(self, x: float, z: float) -> float:
        """Keeps the eye above the ground, and above the hills around it."""
        width, depth = self._board.half_size
        return 0.15 + 0.12 * max(abs(x) - width - 4, abs(z) - depth - 4, 0)

    def _frame(self) -> Box:
        """The part of the screen between the top bar and the caption."""
        width, height = np.maximum(self.camera.size, LEAST_POINTS)
        top = TOP_BAR + 70
        return Box(30, top, width - 60, timeline_panel((width, height)).y - top - 46)

    def _frame_the_board(self) -> Camera:
        corners = np.array([(x, 0, z) for x in (-1, 1) for z in (-1, 1)]) * np.insert(self._board.half_size + 0.6, 1, 0)
        frame, size = self._frame(), tuple(np.maximum(self.camera.size, LEAST_POINTS))
        width, depth = self._board.half_size
        yaw = math.pi if depth > 1.3 * width else -math.pi / 2  # a long field lies across the screen
        view = Camera(np.zeros(3), 3 * self._board.radius, yaw, -0.72, _FIELD_OF_VIEW, size=size)
        for _ in range(12):  # perspective makes it no plain ratio, so close in on it
            seen = view.project(corners)[:, :2]
            low, high = seen.min(axis=0), seen.max(axis=0)
            view.distance *= ((high - low) / (frame.width, frame.height)).max() ** 0.5
            view.move(ahead=(frame.y + frame.height / 2 - (low[1] + high[1]) / 2) / view.focal_length)
        view.size, self.camera.distances = self.camera.size, (_NEAREST, 2.5 * view.distance)
        return view

    def _glide_to(self, goal: Camera) -> None:
        self._goal, self._left_at = goal, self.camera.pose

    def see_everything(self) -> None:
        self._glide_to(self._overview)

    def bring_into_view(self, tank: int) -> None:
        """Stay put if the tank can be seen well enough."""
        camera, spot = self._goal or self.camera, self._board.spots[tank]
        x, y, depth = self.camera.project(spot)
        farthest = _FOLLOWING_DISTANCE * max(self._board.sizes[tank], 0.3)
        if self._goal or not (self._frame().contains((x, y)) and depth < _TOO_FAR):
            self._glide_to(Camera(spot, min(camera.distance, farthest), camera.yaw, camera.pitch))

    def look_closely(self, tank: int) -> None:
        """Look past the tank, toward the middle of the field."""
        spot, size = self._board.spots[tank], float(self._board.sizes[tank])
        yaw = math.atan2(-spot[2], -spot[0]) + 0.3
        self._glide_to(Camera(spot + np.array([0, 0.3 * size, 0]), max(4.4 * size, _NEAREST), yaw, -0.4))

    def point(self, pointer: Pointer) -> None:
        self.camera.zoom(pointer.wheel)
        if pointer.kind == "drag" and pointer.button == "right":
            self.camera.swing(pointer.motion)
            self.camera.pitch = min(self.camera.pitch, -0.05)
        elif pointer.kind == "drag":
            self.camera.pan(pointer.position, pointer.motion)

    def animate(self, seconds: float) -> None:
        camera = self.camera
        if camera.size != self._overview.size:  # an overview stays one when the window changes shape
            before, self._overview = self._overview, self._frame_the_board()
            if self._goal is before or (not self._goal and np.allclose(camera.eye, before.eye)):
                self.see_everything()
        goal, self._goal = self._goal, None
        if goal is None or (camera.pose != self._left_at).any():
            return
        arrived = np.linalg.norm(goal.eye - camera.eye) < 2e-3 * goal.distance
        if camera.glide(camera.way_to(goal.pose), math.inf if arrived else seconds, _GLIDE_SECONDS).any():
            self._glide_to(goal)
