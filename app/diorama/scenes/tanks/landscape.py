"""The land around a battle: a level board among wooded hills, under an evening sky."""

import math

import moderngl
import numpy as np

from diorama.graphics.batches import Prop, facing, instances
from diorama.graphics.camera import Camera
from diorama.graphics.light import Light
from diorama.graphics.mesh import Material, Mesh, unit
from diorama.graphics.model import build_model
from diorama.graphics.stage import Stage
from diorama.graphics.uploads import mipmapped
from diorama.resources import ASSETS
from diorama.scenes.tanks.board import Board

_TEXELS = 512
_LAND_SQUARES = 56  # each way
_SCENERY_DISTANCE = 160.0  # from farther away, trees are too small to see
_TUFT_DISTANCE = 30.0


def evening(camera: Camera) -> Light:
    """Low and dim, so that tracers and fires stand out. The haze keeps its distance at any zoom."""
    return Light(
        towards_sun=(-0.72, 0.42, 0.36),
        sun=(1.75, 1.25, 0.8),
        sky=(0.2, 0.27, 0.42),
        ground=(0.08, 0.07, 0.04),
        haze=(0.3, 0.27, 0.3),
        haze_distance=60 + 16 * camera.distance,
        contrast=1.08,
        saturation=1.08,
        bloom=0.45,
        vignette=0.3,
    )


def grain_texture(gl: moderngl.Context) -> moderngl.Texture:
    """Noise that tiles, made by filtering white noise: broad, fine, and the slope of a bumpy surface each way."""
    waves = np.hypot(np.fft.fftfreq(_TEXELS, 1 / _TEXELS)[:, None], np.fft.rfftfreq(_TEXELS, 1 / _TEXELS))
    white = np.fft.rfft2(np.random.default_rng(3).standard_normal((_TEXELS, _TEXELS), np.float32))
    broad, fine, bumps = (np.fft.irfft2(white / (waves + least) ** fall) for least, fall in ((4, 1.9), (40, 1), (9, 2)))
    layers = [broad, fine.T, *(np.roll(bumps, -1, axis) - bumps for axis in (1, 0))]
    texels = np.stack([128 + 32 * (layer - layer.mean()) / layer.std() for layer in layers], axis=-1)
    return mipmapped(gl, texels.clip(0, 255).astype(np.uint8))


class Landscape:
    """Nothing that could be taken for cover stands on the board itself."""

    def __init__(self, stage: Stage, board: Board, grain: moderngl.Texture) -> None:
        self._board, self._grain = board, grain
        self._radius = 9 * board.radius + 40
        self._sky = stage.shader("screen.vert", "tanks/sky.frag")
        self._ground = Prop(stage, self._terrain(), "tanks/ground.frag")
        random, rim = np.random.default_rng(1), int(min(150 + 22 * board.half_size.sum(), 1500))
        tufts = random.uniform(-1, 1, (int(min(5 * board.radius**2, 1500)), 2)) * (board.half_size + 3)
        self._pines = self._scatter(stage, "pine", self._around(random, rim, 2.2), (0.6, 1.3))
        self._rocks = self._scatter(stage, "rock", self._around(random, rim // 3, 1.2), (0.2, 0.9))
        self._tufts = self._scatter(stage, "tuft", tufts[: len(tufts) * stage.full_quality], (0.6, 1.3))

    def _height(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        scale, (width, depth) = self._board.radius + 6, self._board.half_size
        beyond = np.maximum(np.maximum(abs(x) - width, abs(z) - depth) - 0.45 * scale, 0) / scale
        u, v = x / scale, z / scale
        hills = np.sin(1.7 * u + 2 * np.sin(0.9 * v)) * np.cos(1.3 * v + 1) + 0.5 * np.sin(3.1 * u - 2.3 * v)
        return scale * 0.07 * beyond**2 / (1 + beyond) * (1.6 + hills) / 3.1 * 1.7

    def _terrain(self) -> Mesh:
        even = np.linspace(-1, 1, _LAND_SQUARES + 1)
        ticks = self._radius * even * (0.3 + 0.7 * even**2)  # closer together near the board
        x, z = np.meshgrid(ticks, ticks, indexing="ij")
        y = self._height(x, z)
        slope_x, slope_z = np.gradient(y, ticks, ticks)
        points = np.stack([x, y, z, -slope_x, np.ones_like(y), -slope_z], axis=-1)
        a, b, c, d = points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]
        corners = np.stack([a, b, c, a, c, d], axis=2)
        return Mesh.of(corners[..., :3], Material(), unit(corners[..., 3:]))

    def _around(self, random: np.random.Generator, count: int, clearance: float) -> np.ndarray:
        """Places in clumps outside the board."""
        half = self._board.half_size + clearance
        outward = unit(random.standard_normal((count // 6, 2)) * half)
        edge = outward / np.abs(outward / half).max(axis=1, keepdims=True)
        clumps = edge + outward * random.exponential(5, (len(edge), 1))
        places = clumps.repeat(6, axis=0) + random.normal(0, 0.9, (6 * len(edge), 2))
        return places[(np.abs(places) > half).any(axis=1)]

    def _scatter(self, stage: Stage, name: str, places: np.ndarray, sizes: tuple[float, float]) -> Prop:
        random, (x, z), count = np.random.default_rng(2), places.T, len(places)
        turn, shades = random.uniform(0, math.tau, count), random.integers((190, 200, 170, 255), 256, (count, 4))
        rows = instances(
            count,
            position=np.stack([x, self._height(x, z), z], axis=1),
            rotation=facing(-turn),
            scale=random.uniform(*sizes, (count, 1)),
            tint=shades.astype(np.uint8).view(np.uint32)[:, 0],
        )
        prop = Prop(stage, build_model(ASSETS / "tanks" / "scenery.toml", group=name))
        prop.place(rows)
        return prop

    def cast_shadows(self, camera: Camera) -> None:
        if camera.distance < _SCENERY_DISTANCE:
            self._pines.cast_shadows()
            self._rocks.cast_shadows()

    def draw(self, camera: Camera) -> None:
        """Cover every pixel. The grid's lines are a power of ten apart, and farther apart from farther away."""
        if camera.distance < _SCENERY_DISTANCE:
            self._pines.draw()
            self._rocks.draw()
        if camera.distance < _TUFT_DISTANCE:
            self._tufts.draw()
        board = self._board
        squares = 10 ** np.ceil(np.log10(board.unit * max(camera.distance / 70, 0.4))).clip(0)
        self._ground.draw(
            grain=self._grain,
            half_board=tuple(board.half_size),
            land_radius=self._radius,
            grid_pitch=tuple(squares / board.unit),
            grid_offset=tuple(board.centre % squares / board.unit * (1, -1)),
        )
        self._sky.draw(grain=self._grain)
