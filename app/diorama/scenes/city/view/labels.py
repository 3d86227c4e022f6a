"""The names of a map's places. One that would cover a greater one, a panel or a saucer is left out."""

from collections.abc import Sequence

import numpy as np

from diorama.graphics.camera import Camera
from diorama.graphics.canvas import Canvas
from diorama.graphics.theme import BOTTOM_BAR, SMALL_SIZE, TEXT, TOP_BAR, Box
from diorama.scenes.city.maps.atlas import CityMap, position
from diorama.scenes.city.view.looks import Look
from diorama.scenes.city.view.model_city import ModelCity
from diorama.scenes.city.view.roles import BLUE, GREEN

_RANKS = ("target", "spire", "base", "label")
_BADGES = {"target": BLUE, "base": GREEN}  # the colour of those who make for a place, or set off from it
_CHIP, _STEM, _WATER = "#0b1018b4", "#ffffffa0", "#a8d8ff"
_HEIGHT, _STEM_LENGTH = 18.0, 13.0  # points
_MOST_LABELS, _MOST_LETTERS = 40, 40


class Labels:
    def __init__(self, city: CityMap, model: ModelCity) -> None:
        order = sorted(range(len(city.places)), key=lambda index: _RANKS.index(city.places[index].role))
        self._places, self._is_water = [city.places[index] for index in order], model.place_is_water[order]
        self._anchors = np.insert([position(place) for place in self._places], 1, model.place_heights[order], axis=1)

    def draw(self, canvas: Canvas, camera: Camera, look: Look, panels: Sequence[Box]) -> None:
        taken, stems = list(panels), []
        screen = Box(0, TOP_BAR + _HEIGHT + _STEM_LENGTH, canvas.width, 0)
        screen = screen._replace(height=canvas.height - BOTTOM_BAR - screen.y)
        seen = camera.project(self._anchors * (1, not look.flat, 1)).tolist()
        for place, is_water, (x, y, _) in zip(self._places, self._is_water, seen, strict=True):
            if not screen.contains((x, y)) or len(taken) > _MOST_LABELS:
                continue
            name, badge = shortened(place.name), _BADGES.get(place.role)
            is_area = place.role == "label" and not place.model
            width = canvas.text_width(name, SMALL_SIZE + 1, not is_area) + (24 if badge else 14)
            box = Box(x - width / 2, y - (_HEIGHT / 2 if is_area else _HEIGHT + _STEM_LENGTH), width, _HEIGHT)
            if box.x < 0 or box.right > canvas.width or any(_overlap(box, other) for other in taken):
                continue
            taken.append(box)
            middle = box.y + _HEIGHT / 2
            canvas.rectangle(box, _CHIP, _HEIGHT / 2)
            canvas.text(name, box.right - 7, middle, _WATER if is_water else TEXT, SMALL_SIZE + 1, "right", not is_area)
            if badge:
                canvas.rectangle(Box(box.x + 7, middle - 3, 6, 6), badge, 3)
            if not is_area:
                stems.append((x, y - 2, x, box.bottom))
        if stems:
            canvas.lines(np.array(stems)[:, :2], np.array(stems)[:, 2:], _STEM)


def shortened(name: str) -> str:
    """A name from a user's map, cut to fit in a label or a panel."""
    return name if len(name) <= _MOST_LETTERS else name[: _MOST_LETTERS - 1] + "…"


def _overlap(a: Box, b: Box) -> bool:
    return a.x < b.right + 2 and b.x < a.right + 2 and a.y < b.bottom + 2 and b.y < a.bottom + 2
