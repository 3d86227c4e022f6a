"""Spray from the ships' bows and from breaking crests."""

from diorama.compute.layout import Record
from diorama.graphics.batches import STROKE, Bins, Pen
from diorama.graphics.stage import Stage
from diorama.scenes.ocean.sea.weather import WIND_DIRECTION, Weather

_MOST_DROPS = 16_384
_GALE = 14.0  # m/s, the wind that starts to tear spray from crests


class Spray:
    """Call `throw` while the kernels hold `drops`, and `draw` after everything solid."""

    def __init__(self, stage: Stage) -> None:
        self._module = stage.backend.load("ocean/sea/spray.cu")
        self._bows, self._crests = self._module.kernel("spray_bows", 4096), self._module.kernel("spray_crests")
        self.drops, self._pen = Bins(stage, [_MOST_DROPS], STROKE), Pen(stage)

    def throw(self, lens: Record, weather: Weather, water: Record, fleet: Record, seconds: float) -> None:
        """Place the drops that `lens` sees at `seconds`."""
        colours, wind = weather.colours, weather.state.wind
        spray = self._module.structs["Spray"](
            lens=lens,
            water=water,
            strokes=self.drops.record,
            colour=[
                (0.25 * sun + 1.0 * sky) ** (1 / 2.2) for sun, sky in zip(colours.sun, colours.horizon, strict=True)
            ],
            wind=[part * wind for part in WIND_DIRECTION],
            seconds=seconds % 4096,  # kept small enough for a float
        )
        self._bows(fleet.values["count"], fleet, spray)
        if wind > _GALE:
            self._crests(self._module.constants["CREST_CELLS"] ** 2, spray)

    def draw(self) -> None:
        self._pen.draw(self.drops.rows(0))
