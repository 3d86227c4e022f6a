"""The ocean's overlay: the selection's speeds and headings, the minimap, and the box that the mouse drags."""

from __future__ import annotations

import cmath
import math
from typing import TYPE_CHECKING

import numpy as np

from diorama.graphics.bridge import SharedBuffer
from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import rgba
from diorama.graphics.panels import Row, bar, panel
from diorama.graphics.stage import Stage
from diorama.graphics.theme import ACCENT, DIM, RULE, SMALL_SIZE, TEXT, Box
from diorama.scenes.ocean.command import Task
from diorama.scenes.ocean.entity import Entity, compass
from diorama.scenes.ocean.manager import EntityManager
from diorama.scenes.ocean.minimap import Minimap

if TYPE_CHECKING:
    from diorama.scenes.ocean.scene import OceanScene

_MOST_LISTED = 6
_WIDTH = 232.0
_DIAL = 30.0  # its radius
_NEAR_ENOUGH = 100.0  # m from its place, for a ship to count as there
_KNOTS = 3600 / 1852  # in one m/s

# The dial's lines, as complex numbers, which turn by multiplying: twelve ticks, and the needle's outline.
_TICKS = np.exp(1j * np.arange(12) * math.tau / 12) * np.array([[_DIAL - 5], [_DIAL - 2]])
_NEEDLE = np.array([[21, -16 + 5j, -12, -16 - 5j], [-16 + 5j, -12, -16 - 5j, 21]])
_DIAL_INKS = np.array([rgba(TEXT, 0.4)] * 12 + [rgba(TEXT)] * 4)


class Hud:
    """Call `prepare` inside `Bridge.writing(*buffers)`, and `annotate` over the finished picture."""

    def __init__(self, scene: OceanScene, stage: Stage) -> None:
        self._scene, self._entities = scene, scene.simulation.entities
        self._minimap = Minimap(stage, self._entities, scene.camera)
        self._listed = self._entities.selection[:0]
        self._reports = self._entities.command.report(self._listed)

    @property
    def buffers(self) -> tuple[SharedBuffer, ...]:
        """What `prepare` will write in this frame."""
        return (self._minimap.picture,) if self._minimap.is_stale(self._scene.simulation.steps) else ()

    def prepare(self) -> None:
        if self.buffers:
            self._minimap.paint(self._scene.simulation.steps)
        # Read back here, while GL is idle. Once it is drawing, CUDA has to wait its turn on the device.
        self._listed = self._entities.selection[:_MOST_LISTED]
        escort = self._scene.escort
        reports = self._entities.command.report(np.append(self._listed, escort.ship.id))
        self._reports = reports[:-1]
        escort.take_fix(reports[-1])

    def annotate(self, canvas: Canvas) -> None:
        self._minimap.draw(canvas)
        listed, reports = self._listed, self._reports
        if len(listed) == 1:
            self._one_ship(canvas, self._entities[listed[0]], reports[0])
        elif len(listed):
            self._group(canvas, listed, reports)
        if dragged := self._scene.dragged:
            corner, size = np.minimum(*dragged), np.abs(np.subtract(*dragged))
            canvas.rectangle(Box(*corner, *size), rgba(ACCENT, 0.12))
            canvas.rectangle(Box(*corner, *size), ACCENT, outline=1)

    def _one_ship(self, canvas: Canvas, ship: Entity, report: np.void) -> None:
        box = panel(canvas, "bottom left", ship.name, [Row(doing(self._entities, report))], _WIDTH, extra=2 * _DIAL + 8)
        _dial(canvas, Box(box.right - 2 * _DIAL, box.bottom - 2 * _DIAL, 2 * _DIAL, 2 * _DIAL), report)
        speeds, headings = _speeds(report), _headings(report)
        actual, desired = box.x + 100, box.x + 156
        canvas.text("actual", actual, box.y + 10, DIM, SMALL_SIZE, "right")
        canvas.text("desired", desired, box.y + 10, ACCENT, SMALL_SIZE, "right")
        for y, label, values in ((box.y + 27, "heading", headings), (box.y + 45, "speed, m/s", speeds)):
            canvas.text(label, box.x, y, DIM)
            canvas.text(values[0], actual, y, TEXT, align="right")
            canvas.text(values[1], desired, y, ACCENT, align="right")
        track = Box(box.x, box.bottom - 7, desired - box.x, 4)
        bar(canvas, track, float(report["speed"]) / ship.max_speed, TEXT)
        wanted = track.x + track.width * float(report["desired_speed"]) / ship.max_speed
        canvas.rectangle(Box(wanted - 1, track.y - 3, 2, 10), ACCENT)
        canvas.text(f"{report['speed'] * _KNOTS:.0f} knots", box.right, box.y - 27, DIM, align="right")

    def _group(self, canvas: Canvas, listed: np.ndarray, reports: np.ndarray) -> None:
        rows = [Row("actual → desired", ("speed, m/s", "heading"), colour=DIM)]
        for id, report in zip(listed, reports, strict=True):
            ship = self._entities[id]
            rows.append(Row(ship.name, (" → ".join(_speeds(report)), " → ".join(_headings(report))), ship.colour))
        count = len(self._entities.selection)
        if count > len(listed):
            rows.append(Row(f"and {count - len(listed):,} more"))
        panel(canvas, "bottom left", f"{count:,} ships", rows, 290)


def doing(entities: EntityManager, report: np.void) -> str:
    """One line on what a ship is about."""
    task, to_go = Task(report["order"]["task"]), f"{report['to_go'] / 1000:.1f} km"
    later = f", then {report['pending'] - 1} more" if report["pending"] > 1 else ""
    if task in (Task.INTERCEPT, Task.FOLLOW):
        target = entities[report["order"]["target"]].name
        return f"intercepting {target}, {to_go}{later}" if task == Task.INTERCEPT else f"following {target}{later}"
    if task == Task.BY_HAND and report["at_edge"] and report["speed"] < 1:
        return "at the edge of the sea: turn back"
    if task == Task.BY_HAND:
        return "aground: turn away from the shore" if report["room"] < 1 and report["speed"] < 1 else "steered by hand"
    if task == Task.HOLD and report["displaced"]:
        return "making way; it will go back"
    if task == Task.HOLD:
        return f"blocked, {to_go} short of its place" if report["to_go"] > _NEAR_ENOUGH else "holding its place"
    return f"{to_go} to go{later}" if task == Task.MOVE else "on its own way"


def _speeds(report: np.void) -> tuple[str, str]:
    return f"{report['speed']:.1f}", f"{report['desired_speed']:.1f}"


def _headings(report: np.void) -> tuple[str, ...]:
    return tuple(f"{round(compass(report[name])) % 360:03}°" for name in ("heading", "desired_heading"))


def _dial(canvas: Canvas, box: Box, report: np.void) -> None:
    """A compass that lies as the minimap does: a needle for the heading, and a bead for the desired one."""
    centre = complex(box.x + _DIAL, box.y + _DIAL)
    canvas.rectangle(box, RULE, _DIAL, outline=1)
    starts, ends = (centre + np.hstack([_TICKS, _NEEDLE * cmath.rect(1, report["heading"])]))[..., None].view(float)
    canvas.lines(starts, ends, _DIAL_INKS, 1.3)
    bead = centre + cmath.rect(_DIAL - 1, report["desired_heading"])
    canvas.rectangle(Box(bead.real - 3.5, bead.imag - 3.5, 7, 7), ACCENT, 3.5)
