"""The tanks scene: the keys and the mouse that move through a battle."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from diorama.compute.backend import Backend
from diorama.compute.source import read_source
from diorama.scenes.contract import Pace, Scene, View
from diorama.scenes.input import Binding, Pointer
from diorama.scenes.tanks.board import Board
from diorama.scenes.tanks.settings import TanksSettings
from diorama.scenes.tanks.simulation import Battle
from diorama.scenes.tanks.timeline import Timeline, leaderboard_row, timeline_panel, timeline_track
from diorama.scenes.tanks.watcher import Watcher

if TYPE_CHECKING:
    from diorama.graphics.stage import Stage

_HOLD = read_source("tanks/moment.cuh").reals["HOLD"]
_LIVE_LEADERS, _FINAL_LEADERS = 5, 10
_AFTERMATH = 4.0  # rounds' worth of time for which the last explosions go on
_SHORTEST_SHOW = 0.15  # seconds; faster rounds are shown as stills


class TanksScene(Scene):
    summary = "an exact shooting game, played back"
    settings_class = TanksSettings
    keys = (
        Binding("play or pause; slower, faster", {}, label="Space  -  =", hint="play, speed"),
        Binding(
            "one round back, forward",
            {"left comma": lambda s: s.step(-1), "right": lambda s: s.step(1)},
            repeats=True,
            label="←  →",
            hint="step",
        ),
        Binding(
            "the previous, next destruction",
            {"[ pageup": lambda s: s.jump(-1), "] pagedown": lambda s: s.jump(1)},
            repeats=True,
            label="[  ]",
            hint="destruction",
        ),
        Binding("the start, the end", {"home": lambda s: s.go_to(0), "end": lambda s: s.go_to(s.simulation.rounds)}),
        Binding("follow the next living tank", {"tab": lambda s: s.follow_next(1)}, repeats=True, hint="follow"),
        Binding("follow the previous one", {"shift+tab": lambda s: s.follow_next(-1)}, repeats=True),
        Binding("follow the leader", {"l": lambda s: s.follow(s.simulation.leaders(1)[0])}),
        Binding("look closely at the followed tank", {"c": lambda s: s.look_closely()}, hint="close up"),
        Binding("see the whole field, and follow nobody", {"v o": lambda s: s.see_everything()}, hint="overview"),
        Binding("follow a tank, a wreck or a leader; on bare ground, let go", {}, label="Click"),
        Binding("seek, on the timeline; elsewhere, pan", {}, label="Drag"),
        Binding("orbit; zoom", {}, label="Right-drag  Wheel"),
    )

    def __init__(self, settings: TanksSettings, backend: Backend) -> None:
        self._battle = Battle(settings.starting_field(), backend)
        self.board = Board(self._battle.field)
        self.pace = Pace()
        self.followed: int | None = None
        self.progress = _HOLD  # through the showing of the latest round; see moment.cuh
        self.seconds = 0.0  # for smoke and flames, which move even while the game is paused
        self._shown_round = 0
        self._still = (0, _HOLD)  # a round, and how far through it a still picture is taken
        self._watcher = Watcher(self.board)
        self.camera = self._watcher.camera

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
        """Pause at and act out the nearest later or earlier round in which a tank is destroyed."""
        rounds, now = self._battle.destructions, self._battle.steps
        beyond = rounds[rounds > now] if way > 0 else rounds[rounds < now][::-1]
        if not len(beyond):
            self.notice = f"No tank is destroyed {'after' if way > 0 else 'before'} round {now:,}"
            return
        self.go_to(int(beyond[0]))
        self.progress, self.pace.paused = 0.0, True

    def follow_next(self, way: int) -> None:
        """Follow the next or previous tank that fought in this round, round-robin."""
        living = np.flatnonzero(self._battle.last_rounds >= self._battle.steps)
        now = (-1 if way > 0 else 0) if self.followed is None else self.followed
        index = living.searchsorted(now, "right") if way > 0 else living.searchsorted(now) - 1
        self.follow(int(living[index % len(living)]))

    def follow(self, tank: int) -> None:
        self.followed = tank
        self._watcher.bring_into_view(tank)

    def look_closely(self) -> None:
        if self.followed is None:
            self.follow_next(1)
        self._watcher.look_closely(self.followed or 0)

    def see_everything(self) -> None:
        self.followed = None
        self._watcher.see_everything()

    def leaders(self) -> list[int]:
        """The tanks on the leaderboard."""
        return self._battle.leaders(_FINAL_LEADERS if self._battle.over else _LIVE_LEADERS)

    def _scrub(self, x: float) -> None:
        track, self.pace.paused = timeline_track(self.camera.size), True
        self.go_to(round(float(self.timeline.rounds_at((x - track.x) / track.width))))

    def point(self, pointer: Pointer) -> None:
        if pointer.button == "left" and timeline_panel(self.camera.size).contains(pointer.start):
            self._scrub(pointer.position[0])
        elif pointer.kind == "click" and pointer.button == "left":
            row, leaders = leaderboard_row(self.camera.size, pointer.position), self.leaders()
            if 0 <= row < len(leaders):
                self.follow(leaders[row])
            else:
                self.followed = self.board.tank_at(self.camera, pointer.position)
        else:
            self._watcher.point(pointer)

    def moment(self) -> tuple[float, ...]:
        return self.progress, self.seconds

    def show_moment(self, moment: tuple[float, ...]) -> None:
        self.progress, self.seconds = min(max(moment[0], 0.0), _AFTERMATH), moment[1]
        self._still = self._battle.steps, self.progress

    def animate(self, seconds: float) -> None:
        self._watcher.animate(seconds)
        battle = self._battle
        if battle.steps != self._shown_round:
            self._shown_round, self.progress = battle.steps, 0.0
        lasts = battle.step_seconds / (1.0 if battle.over else self.pace.speed)
        if math.isinf(seconds) or lasts < _SHORTEST_SHOW:
            self.progress = self._still[1] if self._still[0] == battle.steps else _HOLD
        else:
            end = _HOLD if self.pace.paused else _AFTERMATH if battle.over else 1.0
            self.progress = min(self.progress + seconds / lasts, end)
            self.seconds += seconds
