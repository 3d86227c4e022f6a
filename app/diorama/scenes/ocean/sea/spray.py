"""Spray from the ships' bows and from breaking crests."""

import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.batches import STROKE, Bins, Pen
from diorama.graphics.camera import Camera
from diorama.graphics.stage import Stage
from diorama.scenes.ocean.sea.weather import WIND_DIRECTION, Weather

_MOST_DROPS = 16_384
_GALE = 14.0  # m/s, the wind that starts to tear spray from crests


class Spray:
    """Call `throw` while the kernels hold `drops`, and `draw` after everything solid."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._module = stage, stage.backend.load("ocean/sea/spray.cu")
        self._bows, self._crests = self._module.kernel("spray_bows", 4096), self._module.kernel("spray_crests")
        self.drops, self._pen = Bins(stage, [_MOST_DROPS], STROKE), Pen(stage)

    def throw(self, camera: Camera, weather: Weather, water: Record, fleet: Record, seconds: float) -> None:
        """Place the drops that the camera sees at `seconds`."""
        colours, wind = weather.colours, weather.state.wind
        spray = self._module.structs["Spray"](
            lens=self._stage.lens(camera),
            water=water,
            strokes=self.drops.record,
            colour=(0.3 * np.array(colours.sun) + 0.6 * np.array(colours.horizon)) ** (1 / 2.2),
            wind=np.multiply(WIND_DIRECTION, wind),
            seconds=seconds % 4096,  # kept small enough for a float
        )
        self._bows(fleet.values["count"], fleet, spray)
        if wind > _GALE:
            self._crests(self._module.constants["CREST_CELLS"] ** 2, spray)

    def draw(self) -> None:
        self._pen.draw(self.drops.rows(0))
