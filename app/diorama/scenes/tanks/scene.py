"""The tanks scene: the keys and the mouse that move through a battle, and the camera that watches it."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from diorama.compute.backend import Backend
from diorama.compute.source import read_source
from diorama.graphics.camera import Camera
from diorama.graphics.theme import TOP_BAR, Box
from diorama.scenes.contract import Pace, Scene, View
from diorama.scenes.input import Binding, Pointer
from diorama.scenes.tanks.board import Board
from diorama.scenes.tanks.settings import TanksSettings
from diorama.scenes.tanks.simulation import Battle
from diorama.scenes.tanks.timeline import Timeline, timeline_panel, timeline_track

if TYPE_CHECKING:
    from diorama.graphics.stage import Stage

_HOLD = read_source("tanks/moment.cuh").reals["HOLD"]
_AFTERMATH = 4.0  # rounds' worth of time for which the last explosions go on
_SHORTEST_SHOW = 0.15  # seconds; faster rounds are shown as stills
_GLIDE_SECONDS = 0.18
_FOLLOWING_DISTANCE = 30.0  # from farther away, a tank is too small to follow
_ORBIT_RATE = 0.006  # radians a point


class TanksScene(Scene):
    summary = "an exact shooting game, played back"
    settings_class = TanksSettings
    keys = (
        Binding(
            "one round back, forward",
            {"left comma": lambda s: s.step(-1), "right": lambda s: s.step(1)},
            repeats=True,
            hint="step",
        ),
        Binding(
            "the previous, next destruction",
            {"[ pageup": lambda s: s.jump(-1), "] pagedown": lambda s: s.jump(1)},
            repeats=True,
            hint="destruction",
        ),
        Binding("the start, the end", {"home": lambda s: s.go_to(0), "end": lambda s: s.go_to(s.simulation.rounds)}),
        Binding("follow the next living tank", {"tab": lambda s: s.follow_next(1)}, repeats=True, hint="follow"),
        Binding("follow the previous one", {"shift+tab": lambda s: s.follow_next(-1)}, repeats=True),
        Binding("follow the leader", {"l": lambda s: s.follow(s.simulation.leaders(1)[0])}),
        Binding("look closely at the followed tank", {"c": lambda s: s.look_closely()}, hint="close up"),
        Binding("see the whole field, and follow nobody", {"o": lambda s: s.see_everything()}, hint="overview"),
        Binding("follow a tank or wreck; on bare ground, let go", {}, label="Click"),
        Binding("seek, on the timeline; elsewhere, pan", {}, label="Drag"),
        Binding("orbit; zoom", {}, label="Right drag  Wheel"),
    )

    def __init__(self, settings: TanksSettings, backend: Backend) -> None:
        self._battle = Battle(settings.starting_field(), backend)
        self.board = Board(self._battle.field)
        self.pace = Pace()
        self.followed: int | None = None
        self.progress = _HOLD  # through the showing of the latest round; see moment.cuh
        self.seconds = 0.0  # for smoke and flames, which move even while the game is paused
        self._shown_round = 0
        self._goal: Camera | None = None  # where the camera is gliding to
        self._glide_left = 0.0  # roughly, in multiples of the goal's distance
        self.camera = Camera(np.zeros(3), 1.0, field_of_view=math.radians(36), floor=self._floor)
        self.see_everything()
        self._glide(1.0)
        self.camera.distances, self.camera.reach = (0.8, 2.5 * self.camera.distance), 30 * self.board.radius + 300

    @property
    def simulation(self) -> Battle:
        return self._battle

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self._battle.destructions, self._battle.rounds)

    def create_view(self, stage: Stage) -> View:
        from diorama.scenes.tanks.view import TanksView

        return TanksView(stage, self)

    def go_to(self, number: int) -> None:
        """Show a round as a still."""
        self._battle.seek(number)
        self._shown_round, self.progress = self._battle.steps, _HOLD

    def step(self, by: int) -> None:
        """Pause at a round near this one. The next one is acted out."""
        self.pace.paused = True
        (self._battle.seek if by > 0 else self.go_to)(self._battle.steps + by)

    def jump(self, way: int) -> None:
        """Act out the nearest later or earlier round in which a tank is destroyed."""
        rounds, now = self._battle.destructions, self._battle.steps
        beyond = rounds[rounds > now] if way > 0 else rounds[rounds < now][::-1]
        if not len(beyond):
            self.notice = f"No tank is destroyed {'after' if way > 0 else 'before'} round {now:,}"
            return
        self.go_to(int(beyond[0]))
        self.progress = 0.0

    def follow_next(self, way: int) -> None:
        """Follow the next or previous tank that fought in this round, round-robin."""
        living = np.flatnonzero(self._battle.last_rounds >= self._battle.steps)
        now = (-1 if way > 0 else 0) if self.followed is None else self.followed
        index = living.searchsorted(now, "right") if way > 0 else living.searchsorted(now) - 1
        self.follow(int(living[index % len(living)]))

    def follow(self, tank: int) -> None:
        """Follow a tank, and bring it into view if it is not."""
        self.followed, camera = tank, self._goal or self.camera
        x, y, depth = self.camera.project(self.board.spots[tank])
        farthest = _FOLLOWING_DISTANCE * max(self.board.sizes[tank], 0.3)
        if self._goal or not (self._frame().contains((x, y)) and depth < 1.5 * farthest):
            self._glide_to(Camera(self.board.spots[tank], min(camera.distance, farthest), camera.yaw, camera.pitch))

    def look_closely(self) -> None:
        """Look over the followed tank's shoulder, toward the middle of the field."""
        if self.followed is None:
            self.follow_next(1)
        spot, size = self.board.spots[self.followed], float(self.board.sizes[self.followed])
        yaw = math.atan2(-spot[2], -spot[0]) + 0.3
        self._glide_to(Camera(spot + np.array([0, 0.3 * size, 0]), max(3.6 * size, 0.8), yaw, -0.27))

    def see_everything(self) -> None:
        self.followed = None
        self._glide_to(self.board.overview(self.camera, self._frame()))

    def _frame(self) -> Box:
        """The part of the screen between the bars."""
        top = TOP_BAR + 70
        return Box(30, top, self.camera.size[0] - 60, timeline_panel(self.camera.size).y - top - 8)

    def _floor(self, x: float, z: float) -> float:
        """Keeps the eye above the ground, and above the hills around it."""
        return 0.15 + 0.12 * max(abs(x) - self.board.half_size[0] - 4, abs(z) - self.board.half_size[1] - 4, 0)

    def point(self, pointer: Pointer) -> None:
        if pointer.button == "left" and timeline_panel(self.camera.size).contains(pointer.start):
            track = timeline_track(self.camera.size)
            self.pace.paused = True
            self.go_to(int(self.timeline.round_at((pointer.position[0] - track.x) / track.width)))
        elif pointer.kind == "click" and pointer.button == "left":
            self.followed = self.board.tank_at(self.camera, pointer.position)
        elif pointer.kind in ("drag", "wheel"):
            self._goal = None
            self.camera.zoom(pointer.wheel)
            if pointer.button == "right":
                self.camera.orbit(pointer.motion[0] * _ORBIT_RATE, -pointer.motion[1] * _ORBIT_RATE)
                self.camera.pitch = min(self.camera.pitch, -0.05)
            elif pointer.button:
                self.camera.pan(pointer.position, pointer.motion)

    def animate(self, seconds: float) -> None:
        self._glide(-math.expm1(-seconds / _GLIDE_SECONDS))
        battle = self._battle
        if battle.steps != self._shown_round:
            self._shown_round, self.progress = battle.steps, 0.0
        lasts = battle.step_seconds / (1.0 if battle.over else self.pace.speed)
        if math.isinf(seconds) or lasts < _SHORTEST_SHOW:
            self.progress = _HOLD
        else:
            end = _HOLD if self.pace.paused else _AFTERMATH if battle.over else 1.0
            self.progress = min(self.progress + seconds / lasts, end)
            self.seconds += seconds

    def _glide(self, share: float) -> None:
        camera, goal = self.camera, self._goal
        if goal is None:
            return
        camera.target = camera.target + (goal.target - camera.target) * share
        camera.distance += (goal.distance - camera.distance) * share
        camera.orbit(math.remainder(goal.yaw - camera.yaw, math.tau) * share, (goal.pitch - camera.pitch) * share)
        self._glide_left *= 1 - share
        if self._glide_left < 1e-3:
            self._goal = None

    def _glide_to(self, goal: Camera) -> None:
        self._goal, self._glide_left = goal, max(self.camera.distance / goal.distance, 1.0)
