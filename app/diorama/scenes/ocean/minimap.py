"""Draws the minimap. Kernels paint the chart and the ships into a texture, so its cost in Python is fixed."""

import math

import numpy as np

from diorama.graphics.bridge import SharedTexture
from diorama.graphics.camera import Camera
from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import rgba
from diorama.graphics.stage import Stage
from diorama.graphics.theme import ACCENT, RADIUS, RULE, SMALL_SIZE, TEXT, Box
from diorama.scenes.ocean.manager import EntityManager
from diorama.scenes.ocean.map_window import MapWindow
from diorama.scenes.ocean.ship_types import SHIP_TYPES

_TEXELS = 320
_STEPS_BETWEEN = 12  # one painting and the next
_BACKING = "#0a1522e0"  # of the scale
_SIGHT = 26.0  # points; the length of the lines that show what the camera sees


class Minimap:
    """Call `paint` inside `Bridge.writing(picture)`, and `draw` with the overlay."""

    def __init__(self, stage: Stage, entities: EntityManager, camera: Camera) -> None:
        module = stage.backend.load("ocean/minimap.cu")
        self._entities, self._camera = entities, camera
        self._paint_chart, self._paint_ships = module.kernel("paint_chart"), module.kernel("paint_ships")
        self._window_struct = module.structs["Window"]
        self._colours = stage.backend.upload([rgba(kind.colour)[:3] for kind in SHIP_TYPES], np.float32)
        self._chart = stage.backend.empty(_TEXELS * _TEXELS, np.uint32)
        self._chart_afresh(MapWindow.of(camera, entities.chart.half_width))
        self._painted_at, self._selection = -1, entities.selection
        self.picture = SharedTexture(stage.bridge, (_TEXELS, _TEXELS, 4), np.uint8)

    def _chart_afresh(self, window: MapWindow) -> None:
        self._window = window
        self._record = self._window_struct(corner=window.corner, metres=window.span / _TEXELS, texels=_TEXELS)
        self._paint_chart(len(self._chart), self._entities.chart.record, self._record, self._chart)

    def is_stale(self, steps: int) -> bool:
        """Whether it needs painting after `steps` steps. Ships take many steps to cross a texel."""
        return (
            steps // _STEPS_BETWEEN != self._painted_at
            or self._entities.selection is not self._selection
            or MapWindow.of(self._camera, self._entities.chart.half_width) != self._window
        )

    def paint(self, steps: int) -> None:
        self._painted_at, self._selection = steps // _STEPS_BETWEEN, self._entities.selection
        fleet, window = self._entities.fleet, MapWindow.of(self._camera, self._entities.chart.half_width)
        if window != self._window:
            self._chart_afresh(window)
        texels = self.picture.array.view(np.uint32)
        texels.copy_from(self._chart)
        inks = self._colours, rgba(ACCENT)[:3]
        self._paint_ships(fleet.count, fleet.record, self._record, self._entities.spacing, *inks, texels)

    def draw(self, canvas: Canvas) -> None:
        camera, window = self._camera, self._window
        box = window.box
        canvas.image(self.picture.texture, box, RADIUS)
        canvas.rectangle(box, RULE, RADIUS, outline=1)
        canvas.filled["bottom right"] = canvas.height - box.y + 6
        scale = f"{window.span / 1000:g} km"
        canvas.rectangle(Box(box.x + 3, box.bottom - 18, canvas.text_width(scale, SMALL_SIZE) + 8, 15), _BACKING, 4)
        canvas.text(scale, box.x + 7, box.bottom - 10, TEXT, SMALL_SIZE)

        eye = window.to_screen(camera.eye[::2])
        if not box.contains(eye.tolist()):
            return
        half_angle = math.atan(camera.size[0] / 2 / camera.focal_length)
        edges = camera.yaw + np.array([-half_angle, half_angle])
        sights = np.array([[eye, eye], eye + _SIGHT * np.stack([np.cos(edges), np.sin(edges)], axis=1)])
        starts, ends = sights.clip(box[:2], (box.right, box.bottom))
        canvas.lines(starts, ends, "#ffffff90")
