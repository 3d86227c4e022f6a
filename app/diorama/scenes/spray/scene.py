"""The spray scene: what its keys and the mouse do to the simulation and the camera."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from diorama.compute.backend import Backend
from diorama.compute.choose import open_backend
from diorama.compute.gpu import CudaUnavailable
from diorama.errors import tell
from diorama.files import fresh_path
from diorama.graphics.camera import Camera
from diorama.scenes.contract import Scene, View
from diorama.scenes.input import Pointer
from diorama.scenes.spray.cans import RING_RADIUS, Can
from diorama.scenes.spray.controls import KEYS
from diorama.scenes.spray.pictures import lettering
from diorama.scenes.spray.plan import Plan, make_plan
from diorama.scenes.spray.settings import CANS, Pattern, SpraySettings
from diorama.scenes.spray.simulation import SpraySimulation
from diorama.scenes.spray.trial import Trial

if TYPE_CHECKING:
    from diorama.graphics.stage import Stage

_PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
_KEPT = "Ctrl+Z brings back the sheet that you painted"
_TOP_MARGIN = 1.16  # the view's size over the sheet's


def _opening_camera(tallest: float) -> Camera:
    """It leans in over the nearest cans, and just takes in the sheet's near edge and the farthest nozzle."""
    height, back = 2.25 * tallest, 1.3 * RING_RADIUS
    highest, lowest = math.atan2(tallest - height, back + RING_RADIUS), math.atan2(-height, back / 2)
    pitch = (highest + lowest) / 2 - 0.008
    target = np.array([0, 0, back + height / math.tan(pitch)])
    lens = 1.14 * (highest - lowest)
    return Camera(target, -height / math.sin(pitch), -math.pi / 2, pitch, lens, (0.03, 4.0), floor=lambda x, z: 0.01)


class SprayScene(Scene):
    summary = "cans of paint that spray patterns and pictures"
    settings_class = SpraySettings
    keys = KEYS

    def __init__(self, settings: SpraySettings, backend: Backend) -> None:
        self._settings, self._given = settings, backend
        self._other: Backend | None = None  # opened when a key first asks for it
        self._simulation = SpraySimulation(make_plan(settings), backend, settings.batch)
        self._stencil = self.plan.stencil
        self._count = settings.cans if self.plan.picture is None else None  # of cans, in patterns that have a choice
        self.camera = camera = _opening_camera(max(can.height for can in self.plan.cans))
        self._view_before: tuple[Any, ...] = camera.target, camera.distance, camera.yaw, camera.pitch
        self._told_of_end = False
        self.selected = 0
        self.marks_selection = False  # once the user has shown an interest in it
        self.shows_particles = True
        self.trial: Trial | None = None

    @property
    def simulation(self) -> SpraySimulation:
        return self._simulation

    @property
    def plan(self) -> Plan:
        return self._simulation.plan

    @property
    def can(self) -> Can:
        return self.plan.cans[self.selected]

    def create_view(self, stage: Stage) -> View:
        from diorama.scenes.spray.view import SprayView

        return SprayView(stage, self)

    # ---- The cans and the air

    def change(self, **changes: Any) -> None:
        self._simulation.adjust(replace(self.plan, **changes))
        if self._simulation.finished:
            self.notice = "Enter sprays another coat, or drag on the sheet to paint by hand"

    def change_can(self, **changes: Any) -> None:
        cans = list(self.plan.cans)
        cans[self.selected] = replace(self.can, **changes)
        self.marks_selection = True
        self.change(cans=tuple(cans))

    def select(self, way: int) -> None:
        self.selected, self.marks_selection = (self.selected + way) % len(self.plan.cans), True

    def _rearrange(self, pattern: Pattern, count: int | None) -> None:
        """Start again on a clean sheet, in the same air. A picture starts with the stencil lifted."""
        changes: dict[str, Any] = {"pattern": pattern, "cans": count, "stencil": None, "text": None}
        if pattern == "picture":  # which only its own cans can paint
            changes |= {"cans": None, "can": [], "cone": None}
        plan = make_plan(self._settings.model_copy(update=changes))
        self._start(replace(plan, air=self.plan.air, stencil=None if plan.picture else self.plan.stencil))
        self._count = count

    def _start(self, plan: Plan) -> None:
        by_hand = self._simulation.painted_by_hand
        self._simulation.start(plan)
        self.selected = min(self.selected, len(plan.cans) - 1)
        if by_hand:
            self.notice = _KEPT

    def bring_back(self) -> None:
        back = self._simulation.bring_back()
        self.notice = "the sheet that you painted is back" if back else "no sheet painted by hand has been put aside"
        self.selected = min(self.selected, len(self.plan.cans) - 1)
        self._count = self._count if self.plan.picture else len(self.plan.cans)

    def take_over(self, before: SprayScene) -> None:
        if before.simulation.painted_by_hand:
            self.notice = _KEPT
        before.simulation.keep_hand_work()
        self._simulation.put_aside = before.simulation.put_aside

    def next_pattern(self, way: int) -> None:
        self._rearrange(_PATTERNS[(_PATTERNS.index(self.plan.pattern) + way) % len(_PATTERNS)], self._count)

    def paint_picture(self) -> None:
        if not self._settings.picture:
            self.notice = "--picture FILE paints a photograph of your own"
        self._rearrange("picture", self._count)

    def add_cans(self, more: int) -> None:
        count = len(self.plan.cans) + more
        if self.plan.picture:
            self.notice = "a picture needs its own nine cans; M chooses another pattern"
        elif CANS[0] <= count <= CANS[1]:
            self._rearrange(self.plan.pattern, count)
        else:
            self.notice = f"there can be {CANS[0]} to {CANS[1]} cans"

    def erase(self) -> None:
        self.notice = "drag on the sheet to paint by hand, or press Enter for the pattern"
        self._start(self.plan)
        self._simulation.left = 0

    def toggle_stencil(self) -> None:
        self._stencil = self._stencil or lettering("DIO\nRAMA")
        self.change(stencil=None if self.plan.stencil else self._stencil)

    # ---- Back ends

    def _backends(self) -> list[Backend]:
        """Those that work here. If CUDA does not, the notice says why."""
        try:
            name = self._given.name
            self._other = self._other or open_backend("cpu" if name == "cuda" else "cuda", self._given.threads)
        except CudaUnavailable as error:
            self.notice = str(error)
            tell(self.notice)
        return [self._given, self._other] if self._other else [self._given]

    def switch_backend(self) -> None:
        if others := [backend for backend in self._backends() if backend is not self._simulation.backend]:
            self._simulation.backend.timings.enabled = False
            self._simulation.move_to(others[0])
            self.notice = f"now on {others[0].device}"

    def toggle_trial(self) -> None:
        if self.trial and self.trial.running:
            self.trial.stop()
            self.trial, self._simulation.timed_runs = None, {}
        else:
            self.trial = Trial(self.plan, self._backends(), self._settings.batch)
            self._simulation.timed_runs = self.trial.figures

    def animate(self, seconds: float) -> None:
        simulation = self._simulation
        if simulation.finished and not self._told_of_end and math.isfinite(seconds):
            self.notice = "finished: V saves the sheet, M sprays the next pattern and O paints a picture"
        self._told_of_end |= simulation.finished
        while self.trial and self.trial.running:
            self.trial.proceed()
            if math.isfinite(seconds):
                break

    # ---- Looking

    def toggle_particles(self) -> None:
        self.shows_particles = not self.shows_particles

    @property
    def looks_down(self) -> bool:
        return self.camera.pitch < -1.56

    def toggle_top_view(self) -> None:
        camera, (width, depth) = self.camera, self.plan.metres
        if self.looks_down:
            view = self._view_before
        else:
            self._view_before = camera.target, camera.distance, camera.yaw, camera.pitch
            distance = _TOP_MARGIN * camera.focal_length * max(width / camera.size[0], depth / camera.size[1])
            view = (0, 0, 0), distance, -math.pi / 2, -math.pi / 2
        camera.target, (camera.distance, camera.yaw, camera.pitch) = np.array(view[0], float), view[1:]

    def point(self, pointer: Pointer) -> None:
        self.camera.zoom(pointer.wheel)
        if pointer.button == "left" and pointer.kind in ("click", "drop"):
            self._simulation.let_go()
        elif pointer.button == "left" and (place := self.camera.ground_point(pointer.position)) is not None:
            reach = math.hypot(place[0], place[2]) / RING_RADIUS
            if reach < 1 or self._simulation.hand:  # a stroke starts inside the ring, and stays there
                self._simulation.steer(self.selected, (place[0] / max(reach, 1), place[2] / max(reach, 1)))
                self.marks_selection = True
        elif pointer.button == "right" and pointer.kind == "drag":
            self.camera.swing(pointer.motion)
        elif pointer.button == "middle" and pointer.kind == "drag":
            self.camera.pan(pointer.position, pointer.motion)

    # ---- Endings

    def save_copy(self) -> None:
        path = fresh_path(
            "sheet", ".bmp" if self._settings.paper and self._settings.paper.suffix.lower() == ".bmp" else ".png"
        )
        self._simulation.sheet.save(self.plan, path)
        self.notice = f"saved the sheet as {path}"

    def save(self) -> None:
        if self._settings.paper:
            self._simulation.sheet.save(self.plan, self._settings.paper)

    def close(self) -> None:
        if self.trial:
            self.trial.stop()
        self._simulation.close()
        if self._other:
            self._other.close()
