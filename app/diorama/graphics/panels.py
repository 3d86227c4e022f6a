"""What every scene's overlay is made of: panels that stack in the corners, with rows, bars and charts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import Colour, rgba
from diorama.graphics.theme import (
    ACCENT,
    BOTTOM_BAR,
    DIM,
    LINE,
    MARGIN,
    PADDING,
    PANEL,
    RADIUS,
    RULE,
    TEXT,
    TOP_BAR,
    Box,
)

Corner = Literal["top left", "top right", "bottom left", "bottom right"]
_COLUMN_GAP = 14.0
_SWATCH = 14.0


class Row(NamedTuple):
    """A label and its values, which line up on the right."""

    label: str
    values: str | Sequence[str] = ()
    swatch: Colour | None = None  # a dot before the label, as in a legend
    colour: Colour = TEXT  # of the values


def slot(canvas: Canvas, corner: Corner, width: float, height: float, padding: float = PADDING) -> Box:
    """Draw an empty panel beyond those already in `corner`, and return its inside, which is `width` by `height`."""
    width, height = width + 2 * padding, height + 2 * padding
    reach = canvas.filled.get(corner, TOP_BAR + MARGIN / 2 if "top" in corner else BOTTOM_BAR + MARGIN / 2)
    canvas.filled[corner] = reach + height + MARGIN / 2
    x = MARGIN if "left" in corner else canvas.width - MARGIN - width
    box = Box(x, reach if "top" in corner else canvas.height - reach - height, width, height)
    canvas.rectangle(box, PANEL, RADIUS)
    return box.inset(padding)


def panel(
    canvas: Canvas, corner: Corner, title: str, rows: Sequence[Row], width: float = 170.0, extra: float = 0.0
) -> Box:
    """A titled table, at least `width` wide. Returns `extra` points of height below it, for a chart or a bar."""
    cells = [[row.values] if isinstance(row.values, str) else row.values for row in rows]
    columns = [
        max(canvas.text_width(values[-back]) for values in cells if len(values) >= back) + _COLUMN_GAP
        for back in range(1, max(map(len, cells), default=0) + 1)
    ]
    needs = [
        canvas.text_width(row.label) + _SWATCH * (row.swatch is not None) + sum(columns[: len(values)])
        for row, values in zip(rows, cells, strict=True)
    ]
    heading = (LINE + 2) * bool(title)
    width = max(width, canvas.text_width(title, 14, bold=True), *needs)
    box = slot(canvas, corner, width, heading + LINE * len(rows) + extra - 4)
    y = box.y + LINE / 2 - 2
    canvas.text(title, box.x, y, size=14, bold=True)
    y += heading
    for row, values in zip(rows, cells, strict=True):
        if row.swatch is not None:
            canvas.rectangle(Box(box.x, y - 4, 8, 8), row.swatch, radius=4)
        canvas.text(row.label, box.x + _SWATCH * (row.swatch is not None), y, DIM)
        for back, value in enumerate(reversed(values)):
            canvas.text(value, box.right - sum(columns[:back]), y, row.colour, align="right")
        y += LINE
    return Box(box.x, box.bottom - extra, box.width, extra)


def bar(canvas: Canvas, box: Box, share: float, colour: Colour = ACCENT) -> None:
    """A track, filled from the left by `share`."""
    canvas.rectangle(box, RULE, radius=box.height / 2)
    canvas.rectangle(box._replace(width=box.width * min(max(share, 0.0), 1.0)), colour, radius=box.height / 2)


def chart(canvas: Canvas, box: Box, values: ArrayLike, top: float, colour: Colour, fill: float = 0.0) -> None:
    """Plot evenly spaced `values` across a box, from 0 at its foot to `top`. `fill` shades the area below."""
    samples = np.asarray(values, float)
    if len(samples) < 2:
        return
    across = np.linspace(0, 1, max(int(box.width / 2), 2))
    shares = np.interp(across, np.linspace(0, 1, len(samples)), samples) / (top or 1)
    points = np.stack([box.x + across * box.width, box.bottom - shares.clip(0, 1) * box.height], axis=1)
    if fill:
        canvas.columns(points, box.bottom, rgba(colour, fill))
    canvas.path(points, colour, 1.5)
