"""The city's panels: the legend with its chart, the heat map's scale, a ruler, and the person inspected.

Each returns the box that it covers, which labels keep out of.
"""

import math

import numpy as np

from diorama.graphics.camera import Camera
from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import rgba, to_linear, to_srgb
from diorama.graphics.panels import Corner, Row, chart, panel, slot
from diorama.graphics.theme import ACCENT, DIM, PADDING, RULE, TEXT, Box
from diorama.scenes.city.census import Census
from diorama.scenes.city.controls import Controls
from diorama.scenes.city.maps.atlas import position
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.city.view import looks, roles
from diorama.scenes.city.view.labels import shortened

_SERIES = (  # a field of the census, its name in the legend, and its colour
    ("travellers", "heading for a target", roles.BLUE),
    ("wanderers", "wandering", roles.PINK),
    ("fleeing", "fleeing", roles.WHITE),
    ("zombies", "zombies", roles.RED),
    ("soldiers", "soldiers", roles.GREEN),
    ("dead", "dead", roles.GREY),
)
_WIDTH, _CHART_HEIGHT, _CHART_SAMPLES, _TINY = 200.0, 124.0, 90, 10.5


def _covered(canvas: Canvas, corner: Corner, inside: Box) -> Box:
    """From the picture's top or bottom to the last panel in a corner."""
    reach = canvas.filled[corner]
    return Box(inside.x - PADDING, 0 if "top" in corner else canvas.height - reach, inside.width + 2 * PADDING, reach)


def draw_populations(canvas: Canvas, simulation: CitySimulation, now: Census, controls: Controls, charted: bool) -> Box:
    """The legend with its counts, and the chart below it if there is room."""
    rows = [Row(label, f"{getattr(now, field):,}", colour) for field, label, colour in _SERIES]
    rows.append(Row("saucers", str(now.saucers), roles.YELLOW))
    title = f"{shortened(simulation.map.title)}  ·  {controls.look.title}"
    below = panel(canvas, "top left", title, rows, _WIDTH, extra=(_CHART_HEIGHT + 26) * charted)
    if charted:
        _draw_chart(
            canvas,
            Box(below.x + 26, below.y + 12, below.width - 26, _CHART_HEIGHT),
            simulation,
            [*controls.musters, now],
        )
    return _covered(canvas, "top left", below)


def _draw_chart(canvas: Canvas, box: Box, simulation: CitySimulation, extras: list[Census]) -> None:
    """The scale is logarithmic, so that an outbreak shows from its first zombie. `extras` end with the present."""
    canvas.rectangle(box.inset(-3), "#05080dd0", 4)  # the city shows through the panel, and would confuse the lines
    top = math.log10(max(simulation.count, 10) + 1)
    for power in range(int(top), 0, -1 - (top > 6)):
        y = box.bottom - box.height * math.log10(10**power + 1) / top
        canvas.rectangle(Box(box.x, y, box.width, 0.7), RULE)
        canvas.text(f"{10 ** (power % 3)}{('', 'k', 'M')[power // 3]}", box.x - 5, y, DIM, _TINY, "right")
    canvas.rectangle(Box(box.x, box.bottom, box.width, 0.7), DIM)
    counts, now = simulation.history.counts, extras[-1]
    samples = sorted([*counts[:: len(counts) // _CHART_SAMPLES + 1], *extras], key=lambda census: census.step)
    steps = [census.step for census in samples]
    evenly = np.linspace(0, now.step, _CHART_SAMPLES)
    for field, _, colour in _SERIES:
        if any(values := [getattr(census, field) for census in samples]):
            heights = np.interp(evenly, steps, np.log10(np.add(values, 1)))
            chart(canvas, box, heights, top, colour, fill=0.16 * (field == "zombies"))
    minutes, seconds = divmod(int(now.step * simulation.dt), 60)
    canvas.text("city time", box.x, box.bottom + 10, DIM, _TINY)
    canvas.text(f"{minutes}:{seconds:02}", box.right, box.bottom + 10, DIM, _TINY, "right")


def draw_heat_scale(canvas: Canvas, least: float, most: float) -> Box:
    """The heat map's colours, against people to the square metre."""
    box = panel(canvas, "bottom right", "People to the m²", [], _WIDTH, extra=30)
    shares = np.linspace(0, 1, 64)
    stops = to_linear([rgba(colour) for colour in looks.HEAT_COLOURS])
    colours = np.column_stack([np.interp(shares, np.linspace(0, 1, len(stops)), channel) for channel in stops.T])
    spots = np.column_stack([box.x + 4 + shares * (box.width - 8), np.full(len(shares), box.y + 8)])
    canvas.dots(spots, 4.5, to_srgb(colours))
    for density in filter(lambda density: least <= density <= most, (0.01, 0.03, 0.1, 0.3, 1, 3)):
        x = box.x + 4 + (box.width - 8) * math.log(density / least) / math.log(most / least)
        canvas.text(f"{density:g}", x, box.y + 23, DIM, _TINY + 1, "centre")
    return _covered(canvas, "bottom right", box)


def draw_ruler(canvas: Canvas, camera: Camera) -> Box:
    """A round distance, as long as it looks in the middle of the picture."""
    points_per_metre = camera.focal_length / camera.distance
    most = 120 / points_per_metre
    unit = 10 ** math.floor(math.log10(most))
    metres = max(unit * count for count in (1, 2, 5) if unit * count <= most * 1.001)
    box = slot(canvas, "bottom right", metres * points_per_metre, 16, padding=8)
    canvas.rectangle(Box(box.x, box.bottom - 2, box.width, 2), TEXT)
    name = f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:g} m"
    canvas.text(name, box.x + box.width / 2, box.y + 4, TEXT, _TINY + 1, "centre")
    return _covered(canvas, "bottom right", box)


def describe(simulation: CitySimulation, found: np.void) -> tuple[str, list[Row]]:
    """The title and the rows that tell of one person."""
    person = found["person"]
    role = roles.ROLES[person["role"]]
    rows = [Row("state", role.alarmed if person["alarm"] else role.calm, role.colour)]
    if found["has_target"]:
        target = simulation.map.named("target")[person["goal"]]
        rows.append(Row("goal", shortened(target.name), colour=ACCENT))
        rows.append(Row("in a straight line", f"{math.dist(position(target), found['place']):,.0f} m"))
    else:
        rows.append(Row("goal", role.goal))
    if role.kind != "dead":
        rows.append(Row("speed", f"{math.hypot(*person['velocity']):.1f} m/s"))
    return f"{role.who} {int(person['id']):,}", rows


def draw_person(canvas: Canvas, simulation: CitySimulation, found: np.void, camera: Camera) -> Box:
    """A ring round the person inspected, and a panel of their state and goal."""
    x, y, depth = camera.project([found["place"][0], 0.9, found["place"][1]])
    if depth > camera.near:
        radius = max(1.25 * camera.focal_length / depth, 8.0)
        canvas.dots((x, y), radius + 1, "#000000a0", outline=4)
        canvas.dots((x, y), radius, ACCENT, outline=2)
    title, rows = describe(simulation, found)
    return _covered(canvas, "top right", panel(canvas, "top right", title, [*rows, Row("C follows")], _WIDTH))
