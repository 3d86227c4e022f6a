"""The wake map: ships' foam, waves and reflections, and the surf, painted over what the camera sees. It needs no GL."""

import math

import numpy as np

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.graphics.camera import Camera

_CAPACITY = 1 << 18  # stretches of wake, and jobs, in one frame
_TEAMS = 2048
_FARTHEST = 15e3  # m; or ten times the eye's height
_SURF_PERIOD = 8000.0  # s, a whole number of breakers


class Wakes:
    """`aim` lays the map under a camera, and `paint` fills it."""

    def __init__(self, backend: Backend, size: tuple[int, int]) -> None:
        """`size` is in texels across, a multiple of 16, and down."""
        module = backend.load("ocean/sea/wakes.cu")
        self._plan, self._paint = module.kernel("plan_wakes", grain=1024), module.kernel("paint_wakes", grain=32)
        self._surf, self._finish = module.kernel("paint_surf", grain=2048), module.kernel("finish_wakes", grain=256)
        self._map_struct, self._runs = module.structs["WakeMap"], size[0] // module.constants["JOB_SIDE"] * size[1]
        self._size = size
        self._sums = backend.zeros(size[::-1], np.int64)
        self._counts = backend.zeros(2, np.int32)
        self._work = module.structs["WakeWork"](
            stretches=backend.empty(_CAPACITY, module.structs["Stretch"].dtype),
            jobs=backend.empty(_CAPACITY, module.structs["Job"].dtype),
            counts=self._counts,
            capacity=_CAPACITY,
        )

    def aim(self, camera: Camera, level: float, crest_height: float) -> None:
        """Cover the water in view."""
        eye, half = camera.eye.tolist(), camera.field_of_view / 2
        height, down = max(eye[1] - level, 0.5), max(-camera.pitch, 0.0)
        margin = 3 + crest_height + 0.02 * height  # crests rise into view from below the picture
        first = min((height + side * crest_height) / math.tan(down + half) for side in (-1, 1)) - margin
        last = height / math.tan(max(down - half, 1e-6)) * 1.02 + 10 * margin
        last = min(last, max(_FARTHEST, 10 * height))
        tilt = math.cos(down)
        lift = max(height * math.sin(down) + margin, margin - tilt * first)
        spread, rise = 0.98 * camera.focal_length / camera.size[0], (tilt * last + lift) / (last - first)
        self._map = self._map_struct(
            eye=eye[::2],
            forward=(math.cos(camera.yaw), math.sin(camera.yaw)),
            tilt=tilt,
            lift=lift,
            spread=spread,
            rise=rise,
            first=first,
            last=last,
            width=self._size[0],
            height=self._size[1],
        )

    def projection(self) -> np.ndarray:
        """The matrix from (x, z, 1), measured from the eye, to the map, for GL."""
        names = "forward", "tilt", "lift", "spread", "rise", "first"
        (x, z), tilt, lift, spread, rise, first = (self._map.values[name] for name in names)
        return np.array(
            [
                (tilt * x / 2 - spread * z, rise * x, tilt * x),
                (tilt * z / 2 + spread * x, rise * z, tilt * z),
                (lift / 2, -rise * first, lift),
            ]
        )

    def paint(self, fleet: Record, trails: Record, step: int, chart: Record, surf: float, texels: Array) -> None:
        """Fill `texels`, four bytes each, with the wakes at `step` and with surf of a strength from 0 to 1."""
        seconds = step * trails.values["step_seconds"] % _SURF_PERIOD
        self._counts.clear()
        self._plan(fleet.values["count"], self._map, fleet, trails, step, self._work)
        self._paint(_TEAMS, _TEAMS, self._map, self._work, self._sums)
        self._surf(self._runs, self._map, chart, seconds, surf, self._sums)
        self._finish(self._size[1], self._map, self._sums, texels.view(np.uint32))
