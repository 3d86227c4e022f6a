"""Three cascades of spectral waves, and the foam that they leave. It needs no GL."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Record
from diorama.scenes.ocean.sea.weather import WIND_HEADING, SeaState

WIDTHS = (743.0, 127.0, 19.3)  # m across each cascade's tile; no one is a multiple of another
ANGLES = (0.2, 0.83, 2.1)  # rad that each tile is turned by
BANDS = (math.inf, 16.0, 2.6, 0.3)  # m: each cascade has the wavelengths between two neighbours here
_REACHES = (1500.0, 260.0, 40.0)  # m from the eye, within which each moves the mesh
_FOAM_SECONDS = (3.4, 1.3, 1.0)  # in which each one's foam fades to 37%
_REPLAY = np.arange(-6.0, 0.0, 0.4)  # s: the moments that are run through to make foam, after a jump in time


class Waves:
    """The water at one moment. `water` gives kernels its shape; `update` also fills a texture for the shader."""

    def __init__(self, backend: Backend, seed: int, chart: Record, level: float) -> None:
        module = backend.load("ocean/sea/waves.cu")
        self._structs, self._seed, self._period = module.structs, seed, module.reals["WAVE_PERIOD"]
        self._draw, self._advance = module.kernel("draw_waves"), module.kernel("advance_waves", grain=128)
        self._transform, self._shape = module.kernel("transform_columns", 16), module.kernel("shape_waves", 128)
        size, cascades = module.constants["FOURIER_SIZE"], len(WIDTHS)
        self.texture_shape = (cascades, size, size, 4)
        self._amplitudes = backend.zeros((cascades, 4, size, size), np.float32)
        self._grids = backend.empty((cascades * module.constants["WAVE_GRIDS"], 2, size, size), np.float32)
        self._halfway = backend.empty(self._grids.shape, np.float32)
        self._teams = len(self._grids) * size // module.constants["FOURIER_LANES"]
        self._turns = backend.upload(np.exp(1j * math.tau * np.arange(size) / size).view(float), np.float32)
        self.shifts = backend.zeros(self.texture_shape, np.float32)
        self.axes = np.array([(math.cos(angle), math.sin(angle)) for angle in ANGLES])
        self._tiles = np.array(list(zip(self.axes, WIDTHS, _REACHES, strict=True)), self._structs["Tile"].dtype)
        self.water = self._structs["Water"](
            chart=chart, tiles=self._tiles, shifts=self.shifts, size=size, level=level, eye=(0, 0, 0)
        )
        self._state: SeaState | None = None
        self._seconds = -math.inf

    def update(self, state: SeaState, seconds: float, eye: ArrayLike, texels: Array) -> None:
        """Move the waves to `seconds`. With no recent frame to go on from, the last few seconds are replayed."""
        self.water = self.water.replace(eye=eye)
        if state != self._state:
            self._raise_wind(state)
        if not 0 <= seconds - self._seconds <= -_REPLAY[0]:
            self._seconds = -math.inf
            for before in _REPLAY:
                self._move(state, seconds + before, texels)
        self._move(state, seconds, texels)

    def _raise_wind(self, state: SeaState) -> None:
        self._state, self._seconds = state, -math.inf
        wind = self._structs["Wind"](speed=state.wind, fetch=state.fetch, heading=WIND_HEADING, swell=state.swell)
        count = math.prod(self._amplitudes.shape[2:])
        for cascade, (longest, shortest) in enumerate(pairwise(BANDS)):
            amplitudes = self._amplitudes[cascade : cascade + 1]
            self._draw(count, wind, self._tiles[cascade], shortest, longest, self._seed, cascade, amplitudes)

    def _move(self, state: SeaState, seconds: float, texels: Array) -> None:
        rows = math.prod(self.texture_shape[:2])
        self._advance(rows, self.water, self._amplitudes, seconds % self._period, self._grids)
        self._transform(self._teams, self._grids, self._halfway, self._turns)
        self._transform(self._teams, self._halfway, self._grids, self._turns)
        breaking = self._structs["Breaking"](
            choppiness=1.45,
            onset=(0.2 - 0.08 * state.whitecaps, 0.205 - 0.075 * state.whitecaps, 1.0),
            lingering=[math.exp((self._seconds - seconds) / life) for life in _FOAM_SECONDS],
        )
        self._shape(rows, self.water, self._grids, breaking, self.shifts, texels)
        self._seconds = seconds
