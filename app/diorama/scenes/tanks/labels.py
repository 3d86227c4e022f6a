"""Words over the battlefield: tanks' numbers, what each won and lost in the round, and the followed tank's targets."""

import numpy as np

from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import rgba
from diorama.graphics.theme import DIM, PANEL, SMALL_SIZE, TEXT, TOP_BAR, Box
from diorama.scenes.tanks.hud import OUTCOMES
from diorama.scenes.tanks.scene import TanksScene
from diorama.scenes.tanks.timeline import timeline_panel

_ALL, _SOME = 60, 20  # if there are more labels than the first, only the second many in the middle are shown
_LOST, _WON = "#ff8a7a", "#9be8a0"


def draw_labels(canvas: Canvas, scene: TanksScene, labels: np.ndarray, shot: np.void | None, landed: bool) -> None:
    """`labels` are the `Label`s of moment.cuh, `shot` is the followed tank's, and `landed` says if it has arrived."""
    health = scene.simulation.standings()[1]
    off_centre = np.hypot(*(labels["seen"] - (canvas.width / 2, canvas.height / 2)).T)
    chosen = labels[np.lexsort((labels["tank"], off_centre))[: _ALL if len(labels) <= _ALL else _SOME]]
    for (x, y), tank, hits_taken, scored in chosen.tolist():
        x, y, fighting = float(x), float(y) - 10, health[tank] + hits_taken > 0
        half = canvas.text(str(tank), x, y, TEXT if fighting else rgba(DIM, 0.6), SMALL_SIZE, "centre", True, True) / 2
        if landed and hits_taken:
            canvas.text(f"−{hits_taken}", x + half + 4, y, _LOST, SMALL_SIZE, shadow=True)
        if landed and scored:
            canvas.text("+1", x - half - 4, y, _WON, SMALL_SIZE, "right", shadow=True)

    if scene.followed is None or shot is None:
        return
    outcome, victim, aim = int(shot["outcome"]), int(shot["victim"]), scene.simulation.aim_of(scene.followed)
    tags = {scene.followed: (f"Tank {scene.followed}", TEXT)}
    if outcome < len(OUTCOMES):
        tags[aim] = (f"aimed at {aim}", TEXT)
    if victim >= 0:
        tags[victim] = (f"{'aimed at and ' * (victim == aim)}hit {victim}", OUTCOMES[outcome][1])
    for row, (tank, (text, colour)) in enumerate(tags.items()):
        _draw_tag(canvas, scene, tank, text, colour, row)


def _draw_tag(canvas: Canvas, scene: TanksScene, tank: int, text: str, colour: str, row: int) -> None:
    """A flag on a pole over a tank, or at the edge nearest to it. Each `row` has its own height."""
    x, y, _ = scene.camera.project(scene.board.spots[tank] + (0, 0.62 * scene.board.sizes[tank], 0))
    if np.isnan(x):
        return
    half, lowest = canvas.text_width(text, bold=True) / 2 + 7, timeline_panel(scene.camera.size).y - 26
    middle, top = np.clip((x, y - 44 - 14 * row), (half + 4, TOP_BAR + 4), (canvas.width - half - 4, lowest))
    if middle == x and top + 38 < y < lowest:
        canvas.lines((x, top + 20), (x, y - 18), colour)
    canvas.rectangle(Box(middle - half, top, 2 * half, 20), PANEL, 5)
    canvas.text(text, middle, top + 10, colour, align="centre", bold=True)
