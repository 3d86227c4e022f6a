"""Wakes and surf, read back from the wake map at places on the water."""

import math

import numpy as np
import pytest

from diorama.graphics.camera import Camera
from diorama.scenes.ocean.sea.trails import TRAIL_STEPS, Trails
from diorama.scenes.ocean.sea.wakes import Wakes
from diorama.scenes.ocean.ship_types import Destroyer
from tests.scenes.ocean.voyages import DT, open_sea

SIZE = (512, 288)
ABOVE = Camera((-200, 0, 0), 900, pitch=-1.3)


class Voyage:
    """One destroyer that starts from the origin along +x."""

    def __init__(self, backend, speed=14.0, **chart):
        self.backend, self.entities, self.trails, self.steps = backend, open_sea(backend, **chart), Trails(backend), 0
        self.ship = self.entities.create(Destroyer, (0, 0, 0), 0.0)
        self.ship.desired_speed = speed
        self.entities.fleet["speed"].set(speed)
        self.trails.record(self.entities.fleet.record, 0)

    def sail(self, seconds):
        for _ in range(round(seconds / DT)):
            self.entities.tick(DT)
            self.steps += 1
            if self.steps % TRAIL_STEPS == 0:
                self.trails.record(self.entities.fleet.record, self.steps)

    def froth(self, places, camera=ABOVE):
        """From 0 to 1 at each of `places` (n, 2), looked up as the shader does."""
        wakes, texels = Wakes(self.backend, SIZE), self.backend.empty((*SIZE[::-1], 4), np.uint8)
        wakes.aim(camera, 0.0, 2.0)
        for _ in range(2):  # the second must not add to the first
            wakes.paint(
                self.entities.fleet.record, self.trails.rings, self.steps, self.entities.chart.record, 1, texels
            )
        mapped = np.insert(np.subtract(places, camera.eye[::2]), 2, 1, axis=1) @ wakes.projection()
        columns, rows = (mapped[:, :2] / mapped[:, 2:] * SIZE).astype(int).T
        assert min(columns.min(), rows.min()) >= 0
        return texels.get()[rows, columns, 0] / 255


def along(start, end, aside=0.0):
    return np.linspace((start, aside), (end, aside), 40)


@pytest.mark.parametrize("camera", [ABOVE, Camera((-150, 0, 0), 900, 2.0, -0.25), Camera((0, 0, 0), 1000, 0.1, -0.3)])
def test_a_wake_lies_astern_and_fades_from_any_side(backend, camera):
    voyage = Voyage(backend)
    close, middling, far = (voyage.froth(along(-x, -x - 60), camera).mean() for x in (85, 250, 520))
    assert close > 0.5
    assert close > middling > far > 0
    assert voyage.froth(along(95, 200), camera).max() == voyage.froth(along(-300, 0, 120), camera).max() == 0


def test_the_bow_throws_foam_to_both_sides(backend):
    voyage = Voyage(backend)
    port, starboard = (voyage.froth(along(20, 45, side)).mean() for side in (-10, 10))
    assert min(port, starboard) > 0.3


def test_a_wake_stays_where_the_ship_has_been(backend):
    voyage = Voyage(backend)
    voyage.ship.desired_heading = 120.0
    track = [(voyage.sail(1), voyage.ship.position[::2])[1] for _ in range(32)]
    heading, place = math.radians(voyage.ship.heading), voyage.ship.position[::2]
    camera = Camera((100, 0, 150), 900, pitch=-1.3)
    assert voyage.froth(track[:22], camera).min() > 0.01
    assert voyage.froth([place - 400 * np.array([math.cos(heading), math.sin(heading)])], camera) == 0


def test_a_stopped_ships_wake_dies_away(backend):
    voyage = Voyage(backend)
    voyage.ship.desired_speed = 0.0
    voyage.sail(15)
    assert voyage.froth(along(-200, -100)).mean() > 0.1
    voyage.sail(85)
    assert voyage.froth(along(-500, 200)).max() == 0


def test_surf_breaks_along_the_shore_and_nowhere_else(backend):
    voyage = Voyage(backend, speed=0.0, island_share=1)
    places = np.random.default_rng(1).uniform(400, 2100, (20_000, 2))
    froth = voyage.froth(places, Camera((1250, 0, 1250), 2600, pitch=-1.5))
    shore = voyage.entities.chart.shore_distance(places)
    assert froth[np.abs(shore) < 4].mean() > 0.4
    assert froth[shore > 100].max() == 0
