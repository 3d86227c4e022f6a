"""The viewer's own part of the overlay: the bars at the top and bottom, notices, help and timings."""

from collections.abc import Mapping, Sequence

from diorama.graphics.canvas import Canvas
from diorama.graphics.panels import Corner, Row, panel
from diorama.graphics.theme import ACCENT, BOTTOM_BAR, DIM, LINE, MARGIN, PANEL, RADIUS, TEXT, TOP_BAR, Box
from diorama.scenes.registry import SCENES
from diorama.viewer.keys import GLOBAL_KEYS, actions_by_chord, label
from diorama.viewer.session import Session

_CHIP_HEIGHT = 26.0
_RECORDING = "#ff5a52"
Piece = tuple[str, str, float]  # text, colour, and the space after it


def _chip(canvas: Canvas, pieces: Sequence[Piece], x: float, y: float, anchor: float = 0.0) -> None:
    """A line of text on a rounded panel. `anchor` is the share of its width that lies left of `x`."""
    width = sum(canvas.text_width(text, bold=colour == ACCENT) + gap for text, colour, gap in pieces) - pieces[-1][2]
    x -= (width + 2 * MARGIN) * anchor
    canvas.rectangle(Box(x, y, width + 2 * MARGIN, _CHIP_HEIGHT), PANEL, RADIUS)
    x += MARGIN
    for text, colour, gap in pieces:
        x += canvas.text(text, x, y + _CHIP_HEIGHT / 2, colour, bold=colour == ACCENT) + gap


def draw_bars(canvas: Canvas, session: Session, status: str, recording: bool) -> None:
    """The scenes and what they run on along the top, and the commonest keys along the bottom."""
    tabs = []
    for number, name in enumerate(SCENES, 1):
        tabs += [(str(number), DIM, 5.0), (name.capitalize(), ACCENT if name == session.name else TEXT, 16.0)]
    _chip(canvas, tabs, MARGIN, TOP_BAR - _CHIP_HEIGHT)

    backend, clock = session.scene.simulation.backend, session.clock
    pace = (
        "paused"
        if clock.paused
        else f"{clock.speed:g}×" * (clock.speed > 1) or f"1/{1 / clock.speed:g}×" * (clock.speed < 1)
    )
    facts = [
        ("recording" * recording, _RECORDING),
        (pace, ACCENT),
        (backend.name.upper(), TEXT),
        (backend.device, DIM),
        (status, DIM),
    ]
    _chip(canvas, [(*fact, 10.0) for fact in facts if fact[0]], canvas.width - MARGIN, TOP_BAR - _CHIP_HEIGHT, 1.0)

    hints = []
    for row in (*session.scene.keys, *GLOBAL_KEYS):
        hints += [(label(row, brief=True), TEXT, 6.0), (row.hint, DIM, 18.0)] if row.hint else []
    _chip(canvas, hints, canvas.width / 2, canvas.height - BOTTOM_BAR, 0.5)


def draw_notice(canvas: Canvas, notice: str) -> None:
    """A passing message, under the top bar."""
    _chip(canvas, [(notice[:190], TEXT, 0.0)], canvas.width / 2, TOP_BAR + MARGIN / 2, 0.5)


def draw_help(canvas: Canvas, session: Session) -> None:
    """The scene's key table beside the global one."""
    taken = list(actions_by_chord(session.scene.keys))
    tables = {
        session.name.capitalize(): [(label(row), row.help) for row in session.scene.keys],
        "Everywhere": [(keys, row.help) for row in GLOBAL_KEYS if (keys := label(row, taken))],
    }
    padding, line = 2 * MARGIN, LINE + 3
    widths = [
        [
            max((canvas.text_width(row[column], bold=not column) for row in rows), default=0) + padding
            for column in (0, 1)
        ]
        for rows in tables.values()
    ]
    width = sum(map(sum, widths)) + 2 * padding
    height = (max(map(len, tables.values())) + 1) * line + 2 * padding
    box = Box((canvas.width - width) / 2, (canvas.height - height) / 2, width, height)
    canvas.rectangle(box, "#0b1018f0", 2 * RADIUS)
    x = box.x + padding
    for (title, rows), (keys_width, help_width) in zip(tables.items(), widths, strict=True):
        canvas.text(title, x, box.y + padding + 4, ACCENT, 16, bold=True)
        for number, (keys, meaning) in enumerate(rows, 1):
            y = box.y + padding + number * line + 10
            canvas.text(keys, x, y, bold=True)
            canvas.text(meaning, x + keys_width, y, DIM)
        x += keys_width + help_width + padding


def draw_timings(canvas: Canvas, kernels: Mapping[str, float], passes: Mapping[str, float], buffers: str) -> None:
    """Milliseconds a frame for each kernel and each render pass."""
    corners: tuple[Corner, Corner] = ("top left", "top right")
    for corner, title, timings in zip(corners, ("Kernels", "Render passes"), (kernels, passes), strict=True):
        rows = [Row(name, f"{milliseconds:.3f}") for name, milliseconds in timings.items()]
        rows.append(Row("total, ms a frame", f"{sum(timings.values()):.3f}", colour=ACCENT))
        if timings is passes:
            rows.append(Row("buffers", buffers))
        panel(canvas, corner, title, rows, width=200)
