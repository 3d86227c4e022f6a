"""How many people stand on each square metre round what the camera sees, and the light that they cast there."""

import math

import numpy as np

from diorama.graphics.bridge import SharedTexture
from diorama.graphics.camera import Camera
from diorama.graphics.stage import Stage
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.city.view.looks import Look
from diorama.scenes.city.view.roles import LINEAR_COLOURS, ROLES

_FINEST = 0.7  # m to a cell; any finer, and a density means nothing


class Density(SharedTexture):
    """Its `texture` holds light and people for each m² in a window of the ground, which grows with the view."""

    def __init__(self, stage: Stage, simulation: CitySimulation) -> None:
        self._simulation, self._cells = simulation, 512 if stage.full_quality else 256
        side, backend = (self._cells, self._cells), stage.backend
        super().__init__(stage.bridge, (*side, 4), np.float16)
        module = backend.load("city/view/density.cu")
        self._window = module.structs["Window"]
        self._count, self._light, self._across, self._down = (
            module.kernel(name) for name in ("count_people", "light_cells", "blur_across", "blur_down")
        )
        self._counts = backend.empty((*side, len(ROLES)), np.uint32)
        self._lit, self._half_blurred = (backend.empty((*side, 4), np.float32) for _ in range(2))
        usual = max(simulation.count / math.prod(simulation.map.size), 0.004)  # people/m²
        hottest = min(100 * usual, 5.0)
        self.heat_scale = (min(usual, hottest / 25), hottest)  # people/m² at the two ends of the colours
        self._finest_heat = max(0.4 / math.sqrt(usual), _FINEST)  # or each of a sparse crowd would be a blob
        self.full_glow = 3.5 * usual**0.6  # the eye adapts to a greater crowd, though not wholly
        self._glows = module.structs["Glows"](colours=LINEAR_COLOURS * [[role.glow] for role in ROLES])

    def measure(self, camera: Camera, look: Look) -> tuple[float, float, float]:
        """Inside `Bridge.writing`. Returns the window's least x and z, and its side."""
        simulation, cells = self._simulation, self._cells
        seen = camera.distance * max(camera.size) / camera.focal_length * (1.25 if look.flat else 2.4)
        whole = 1.1 * max(simulation.map.size)
        finest = self._finest_heat if look.name == "heat" else _FINEST
        # Cells keep their size and place while the camera moves a little, or the picture would shimmer.
        cell = max(min(2 ** (math.ceil(2 * math.log2(seen / cells)) / 2), whole / cells), finest)
        side, least = cell * cells, np.array(simulation.map.corner)
        slack = np.maximum(np.subtract(simulation.map.size, side / 1.1), 0) / 2
        centre = least + np.divide(simulation.map.size, 2)
        corner = np.floor(np.clip(camera.target[::2], centre - slack, centre + slack) / cell) * cell - side / 2
        window = self._window(corner=corner, cells_per_metre=1 / cell, cells=cells, counts=self._counts)
        self._counts.clear()
        self._count(simulation.count, simulation.people, window)
        self._light(cells**2, window, self._glows, self._lit)
        self._across(cells**2, cells, self._lit, self._half_blurred)
        self._down(cells**2, cells, self._half_blurred, self.array)
        return corner[0], corner[1], side
