"""Draws the saucers and their beams. The rules know only where a saucer is on the map; its height is for show."""

import math

import numpy as np

from diorama.graphics.camera import Camera
from diorama.graphics.colour import packed
from diorama.graphics.model import build_model
from diorama.graphics.theme import Box
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.city.view.model_city import ModelCity
from diorama.scenes.city.view.painter import Painter
from diorama.scenes.city.view.pieces import MODELS, PIECE, Pieces
from diorama.scenes.city.view.roles import YELLOW
from diorama.scenes.city.view.watching import decisions_since, saucers_now

_RADIUS = 19.0  # m, on a map of a whole city
_LEAST_POINTS = 21.0  # from afar a saucer is drawn larger than life, with this radius
_HOVER = 3.6  # radii above the roofs


class Saucers:
    """`rows` holds a `Piece` for each saucer. Its `reach` is how strong the beam is, and `stride` the spin."""

    def __init__(self, painter: Painter, simulation: CitySimulation, model: ModelCity) -> None:
        self._painter, self._simulation, self._model = painter, simulation, model
        self._hulls = Pieces(painter, "saucer", build=lambda: build_model(MODELS / "saucer.toml"))
        self._beams = Pieces(painter, "beam", build=lambda: build_model(MODELS / "saucer.toml", group="beam"))
        self._pools = Pieces(painter, "pool")
        self.rows = np.zeros(0, PIECE)

    def update(self, camera: Camera, flat: bool) -> None:
        simulation, constants, eye = self._simulation, self._simulation.constants, camera.eye
        seconds, since = simulation.steps * simulation.step_seconds, decisions_since(simulation)
        rows, least_points = [], _LEAST_POINTS * (0.55 if flat else 1.0)
        for saucer in saucers_now(simulation):
            (x, z), (east, south), mode = saucer["place"].tolist(), saucer["velocity"].tolist(), saucer["mode"]
            life_size = min(_RADIUS, max(self._model.width / 40, 1.5))
            radius = max(life_size, least_points * math.dist(eye, (x, 0, z)) / camera.focal_length)
            height = self._roofs_at(x, z) + radius * (_HOVER + 0.1 * math.sin(2 * seconds + saucer["serial"]))
            height = 0.6 * radius if flat else height  # on a map it must mark its place
            lean, beam, left = 0.006 * math.hypot(east, south), 0.3, saucer["timer"] - since
            if mode == constants["BEAMING"]:
                beam += min(left / 2, constants["BEAM_TIME"] - left, 1.0)
            elif mode == constants["FALLING"]:
                fallen = 1 - left / constants["FALL_TIME"]
                height, lean, beam = height * (1 - fallen**2), 0.9 * fallen, 0.0
            heading = math.atan2(south, east) if beam else 6 * seconds
            rows.append(((x, height, z), packed(YELLOW), heading, radius, lean, 2.5 * seconds % math.tau, beam, 0.0))
        self.rows = np.array(rows, PIECE)

    def _roofs_at(self, x: float, z: float) -> float:
        skyline, box = self._model.skyline, self._model.box
        across, down = (((x, z) - box[0]) / (box[1] - box[0])).clip(0, 0.9999) * (len(skyline) - 1)
        column, row = int(across), int(down)
        square = skyline[row : row + 2, column : column + 2]
        return float(square @ (1 - across % 1, across % 1) @ (1 - down % 1, down % 1))

    def boxes(self, camera: Camera) -> list[Box]:
        """Where the saucers are on the screen."""
        seen = camera.project(self.rows["position"]).tolist()
        radii = [
            size * camera.focal_length / max(depth, 1)
            for (_, _, depth), size in zip(seen, self.rows["size"], strict=True)
        ]
        return [
            Box(x - radius, y - radius / 3, 2 * radius, radius / 2)
            for (x, y, _), radius in zip(seen, radii, strict=True)
        ]

    def draw(self) -> None:
        self._hulls.draw(self.rows)

    def draw_beams(self) -> None:
        with self._painter.stage.blending():
            self._pools.draw(self.rows)
            self._beams.draw(self.rows)
