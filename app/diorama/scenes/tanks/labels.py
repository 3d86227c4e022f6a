"""Words over the battlefield: tanks' numbers, the health each lost in the round, and the followed tank's targets."""

import numpy as np

from diorama.graphics.canvas import Canvas
from diorama.graphics.theme import DIM, PANEL, SMALL_SIZE, TEXT, TOP_BAR, Box
from diorama.scenes.tanks.hud import OUTCOMES
from diorama.scenes.tanks.scene import TanksScene
from diorama.scenes.tanks.timeline import timeline_panel

_ALL, _SOME = 60, 20  # if there are more labels than the first, only the second many in the middle are shown
_PANEL_WIDTH, _CAPTION_HEIGHT = 240, 60
_LOST = "#b3261ee0"


def draw_numbers(canvas: Canvas, scene: TanksScene, labels: np.ndarray, landed: bool) -> None:
    """`labels` are the `Label`s of moment.cuh, and `landed` says whether the round's shots have arrived."""
    health = scene.simulation.standings()[1]
    off_centre = np.hypot(*(labels["seen"] - (canvas.width / 2, canvas.height / 2)).T)
    chosen = labels[np.lexsort((labels["tank"], off_centre))[: _ALL if len(labels) <= _ALL else _SOME]]
    for (x, y), tank, hits_taken in chosen.tolist():
        number, y = f"#{tank}", float(y) - 14
        x = float(x) - canvas.text_width(number, SMALL_SIZE, bold=True) / 2 - 4
        x += _draw_chip(canvas, number, x, y, TEXT if health[tank] + hits_taken > 0 else DIM, PANEL)
        if landed and hits_taken:
            _draw_chip(canvas, f"−{hits_taken}", x + 2, y, TEXT, _LOST)


def _draw_chip(canvas: Canvas, text: str, left: float, y: float, colour: str, ground: str) -> float:
    """Returns its width."""
    width = canvas.text_width(text, SMALL_SIZE, bold=True) + 8
    canvas.rectangle(Box(left, y - 7, width, 14), ground, 4)
    canvas.text(text, left + 4, y, colour, SMALL_SIZE, bold=True)
    return width


def draw_flags(canvas: Canvas, scene: TanksScene, shot: np.void | None) -> None:
    """Mark the followed tank and the targets of its `shot`. Call it after the panels, which it keeps clear of."""
    if scene.followed is None or shot is None:
        return
    outcome, victim, aim = int(shot["outcome"]), int(shot["victim"]), scene.simulation.aim_of(scene.followed)
    flags = {scene.followed: (f"Tank {scene.followed}", TEXT)}
    if outcome < len(OUTCOMES):
        flags[aim] = (f"aimed at {aim}", TEXT)
    if victim >= 0:
        flags[victim] = (f"{'aimed at and ' * (victim == aim)}hit {victim}", OUTCOMES[outcome][1])
    for row, (tank, (text, colour)) in enumerate(flags.items()):
        _draw_flag(canvas, scene, tank, text, colour, row)


def _draw_flag(canvas: Canvas, scene: TanksScene, tank: int, text: str, colour: str, row: int) -> None:
    """A flag on a pole over a tank, or at the edge nearest to it. Each `row` has its own height."""
    x, y, _ = scene.camera.project(scene.board.spots[tank] + (0, 0.54 * scene.board.sizes[tank], 0))
    if np.isnan(x):
        return
    lowest = timeline_panel(scene.camera.size).y - _CAPTION_HEIGHT - 22
    text += " ←" * int(x < 0) + " →" * int(x > canvas.width) + " ↑" * int(y < 0) + " ↓" * int(y > lowest)
    half = canvas.text_width(text, bold=True) / 2 + 7
    top = np.clip(y - 48 - 22 * row, TOP_BAR + 4 + 22 * row, lowest - 22 * row)
    left, right = (
        half + (_PANEL_WIDTH if top < canvas.filled.get(side, 0) else 4) for side in ("top left", "top right")
    )
    middle = np.clip(x, left, canvas.width - right)
    if middle == x and top + 42 < y < lowest:
        canvas.lines((x, top + 20), (x, y - 22), colour)
    canvas.rectangle(Box(middle - half, top, 2 * half, 20), PANEL, 5)
    canvas.text(text, middle, top + 10, colour, align="centre", bold=True)
