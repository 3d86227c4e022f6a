"""The panels of a battle: the round, the followed tank, the leaderboard and the timeline."""

import numpy as np

from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import rgba
from diorama.graphics.panels import Row, bar, panel
from diorama.graphics.theme import ACCENT, DIM, MARGIN, PADDING, PANEL, RADIUS, RULE, SMALL_SIZE, TEXT, Box
from diorama.scenes.tanks.board import paint_of
from diorama.scenes.tanks.scene import TanksScene
from diorama.scenes.tanks.simulation import Battle
from diorama.scenes.tanks.timeline import LEADERBOARD_WIDTH, timeline_panel, timeline_track

OUTCOMES = (  # in the order of `Outcome` in shot.cuh
    ("hit the tank aimed at", "#ffc04d"),
    ("blocked by a nearer one", "#ff3558"),
    ("passed a wreck, then hit", "#4fd8ff"),
    ("missed", "#b9bfc9"),
)
_SURVIVORS = "#7fd68a"
_TICKS = 8


def draw_panels(canvas: Canvas, scene: TanksScene, shot: np.void | None, tracer_share: float) -> None:
    """`shot` is the followed tank's, and `tracer_share` is the share of the shots in view that are drawn."""
    battle = scene.simulation
    rows = [Row(name, f"{count:,}", colour) for (name, colour), count in zip(OUTCOMES, battle.outcomes, strict=True)]
    if tracer_share < 1:
        rows.append(Row("tracers drawn", f"{tracer_share:.{int(tracer_share < 0.1)}%}", colour=DIM))
    panel(canvas, "top left", f"Round {battle.steps:,} of {battle.rounds:,}", rows, width=190)
    if scene.followed is not None and shot is not None:
        _draw_followed(canvas, battle, scene.followed, shot)
    _draw_leaderboard(canvas, battle, scene.leaders(), scene.followed)
    _draw_timeline(canvas, scene)
    _draw_caption(canvas, *_caption(battle), large=battle.over)


def _caption(battle: Battle) -> tuple[str, str]:
    """What the rules say of this round."""
    number, tanks = battle.steps, battle.field.tanks
    if battle.over:
        result = (
            "The last tanks fell together"
            if battle.winner is None
            else f"Tank {battle.winner} is the last one standing"
        )
        return result, "The game ends when at most one tank is left. Home replays it"
    if number == 0:
        return f"{tanks:,} tanks with {battle.field.health:,} health each", "A hit takes 1 health and scores 1 point"
    if number % tanks == 0:
        return "Nobody fires", f"Round {number:,} is a multiple of {tanks:,}"
    fallen = battle.survivors(number - 1) - battle.survivors(number)
    rule = (
        f"{fallen:,} destroyed, after firing with the rest"
        if fallen
        else "A shot hits the first living tank in its way"
    )
    return f"Tank i fires toward tank (i + {number:,}) mod {tanks:,}", rule


def _draw_caption(canvas: Canvas, title: str, detail: str, large: bool) -> None:
    size, middle = 22 if large else 14, canvas.width / 2
    top = timeline_panel((canvas.width, canvas.height)).y - MARGIN / 2 - size - 34
    width = max(canvas.text_width(title, size, bold=True), canvas.text_width(detail)) + 3 * PADDING
    canvas.rectangle(Box(middle - width / 2, top, width, size + 34), PANEL, RADIUS)
    canvas.text(title, middle, top + 8 + size / 2, ACCENT if large else TEXT, size, "centre", bold=True)
    canvas.text(detail, middle, top + size + 20, DIM, align="centre")


def _draw_followed(canvas: Canvas, battle: Battle, tank: int, shot: np.void) -> None:
    (scores, health), (x, y) = battle.standings(), battle.field.places[tank]
    outcome, victim, aim = int(shot["outcome"]), int(shot["victim"]), battle.aim_of(tank)
    rows = [Row("score", "(+1)  " * (victim >= 0) + f"{scores[tank]:,}"), Row("health", f"{health[tank]:,}")]
    if outcome < len(OUTCOMES):
        name, colour = OUTCOMES[outcome]
        rows += [
            Row("aimed at", f"{'tank' if battle.last_rounds[aim] >= battle.steps else 'wreck'} {aim}"),
            Row("hit", f"tank {victim}" if victim >= 0 else "nobody", colour=colour),
            Row(name, swatch=colour),
        ]
    if health[tank] <= 0:
        rows.append(Row("destroyed in round", f"{battle.last_rounds[tank]:,}"))
    box = panel(canvas, "top left", f"Tank {tank} at ({x}, {y})", rows, width=190, extra=10)
    bar(canvas, Box(box.x, box.bottom - 4, box.width, 4), health[tank] / battle.field.health, paint_of(tank))


def _draw_leaderboard(canvas: Canvas, battle: Battle, leaders: list[int], followed: int | None) -> None:
    scores, health = battle.standings()
    rows = [Row("", ("score", "fell in round" if battle.over else "health"), colour=DIM)]
    for tank in leaders:
        if battle.over:
            fate = "survived" if health[tank] > 0 else f"{battle.last_rounds[tank]:,}"
        else:
            fate = f"{health[tank]:,}" if health[tank] > 0 else "wreck"
        colour = ACCENT if tank == followed else TEXT if health[tank] > 0 else DIM
        rows.append(Row(f"Tank {tank}", (f"{scores[tank]:,}", fate), paint_of(tank), colour))
    panel(canvas, "top right", "Final scores" if battle.over else "Leaders", rows, LEADERBOARD_WIDTH)


def _draw_timeline(canvas: Canvas, scene: TanksScene) -> None:
    battle, timeline = scene.simulation, scene.timeline
    frame, track = timeline_panel(scene.camera.size), timeline_track(scene.camera.size)
    canvas.rectangle(frame, PANEL, RADIUS)
    survivors = battle.survivors(battle.steps)
    canvas.text(f"{survivors:,}", frame.x + PADDING, frame.y + 24, _SURVIVORS, 18, bold=True)
    canvas.text("survivor" + "s" * int(survivors != 1), frame.x + PADDING, frame.y + 44, DIM, SMALL_SIZE)

    ticks = timeline.rounds_at(np.linspace(0, 1, _TICKS + 1)).round().astype(int)
    for number in np.unique(np.minimum(ticks, battle.rounds)).tolist():
        x = track.x + track.width * timeline.share_of(number)
        canvas.rectangle(Box(x, track.y, 1, track.height + 3), RULE)
        label = f"{number:,}" if number else "round 0"
        canvas.text(label, x, track.bottom + 11, DIM, SMALL_SIZE, "right" if number == ticks[-1] else "centre")

    shares, now = np.linspace(0, 1, 600), timeline.share_of(battle.steps)
    counts = battle.survivors(timeline.rounds_at(shares) + 1e-6)
    heights = np.sqrt(counts / battle.field.tanks)  # so that the last few can still be told apart
    points = np.stack([track.x + track.width * shares, track.bottom - track.height * heights], axis=1)
    canvas.columns(points, track.bottom, rgba(_SURVIVORS, 0.1))
    canvas.columns(points[shares <= now], track.bottom, rgba(_SURVIVORS, 0.3))
    canvas.path(points, _SURVIVORS, 1.5)
    x = track.x + track.width * now
    canvas.lines((x, track.y - 2), (x, track.bottom), ACCENT, 2)
    canvas.dots((x, track.bottom), 5, ACCENT)
