"""The sea state and the time of day, and the light that they make together. It needs no GL."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeVar

from diorama.graphics.colour import Rgb
from diorama.graphics.light import Light

SeaName = Literal["calm", "slight", "moderate", "rough", "storm"]
TimeName = Literal["dawn", "noon", "afternoon", "sunset", "night"]
DEFAULT_SEA: SeaName = "moderate"
DEFAULT_TIME: TimeName = "afternoon"
WIND_HEADING = 0.75  # rad from +x toward +z, the way it blows
WIND_DIRECTION = (math.cos(WIND_HEADING), math.sin(WIND_HEADING))
_LEAST_SKYLIGHT = (0.11, 0.16, 0.28)  # brighter than any real night, so that ships can still be seen
Name = TypeVar("Name")


@dataclass(frozen=True)
class SeaState:
    """A wind, and the sea and sky that come with it."""

    wind: float  # m/s, 10 m above the water
    fetch: float  # m of open water that it has blown over
    swell: float  # m, the significant height of the long waves that distant weather sends
    whitecaps: float  # how readily crests break, 0 to 1
    clouds: float  # how much of the sky they cover, 0 to 1
    gloom: float  # how much of the sun's light and colour they take, 0 to 1
    visibility: float  # m


@dataclass(frozen=True)
class TimeOfDay:
    """Where the sun (or the moon) stands, and the colours of a clear sky. Colours are linear."""

    elevation: float  # degrees
    bearing: float  # degrees from +x toward +z
    sun: Rgb
    zenith: Rgb
    horizon: Rgb
    glow: Rgb  # added around the sun, and along the horizon under it
    lamps: float = 1.0  # how brightly the ships' lights shine


SEA_STATES: dict[SeaName, SeaState] = {
    "calm": SeaState(3.0, 20e3, 0.35, 0.0, 0.22, 0.0, 30e3),
    "slight": SeaState(6.5, 60e3, 0.6, 0.25, 0.3, 0.0, 27e3),
    "moderate": SeaState(11.0, 110e3, 0.9, 0.55, 0.38, 0.0, 24e3),
    "rough": SeaState(16.0, 160e3, 1.3, 0.8, 0.66, 0.35, 14e3),
    "storm": SeaState(25.0, 330e3, 3.5, 1.0, 0.8, 0.88, 7e3),
}

TIMES_OF_DAY: dict[TimeName, TimeOfDay] = {
    "dawn": TimeOfDay(8, 55, (1.9, 1.15, 0.66), (0.06, 0.17, 0.4), (0.68, 0.5, 0.48), (0.9, 0.45, 0.2), 2.0),
    "noon": TimeOfDay(58, 110, (1.75, 1.68, 1.55), (0.06, 0.2, 0.62), (0.5, 0.67, 0.88), (0.25, 0.25, 0.22)),
    "afternoon": TimeOfDay(20, 145, (2.3, 1.9, 1.4), (0.04, 0.17, 0.54), (0.48, 0.64, 0.84), (0.55, 0.38, 0.16)),
    "sunset": TimeOfDay(4, 201, (2.4, 1.0, 0.3), (0.045, 0.12, 0.3), (0.42, 0.33, 0.36), (1.5, 0.56, 0.07), 2.5),
    "night": TimeOfDay(
        11, 240, (0.26, 0.33, 0.46), (0.006, 0.014, 0.045), (0.04, 0.068, 0.13), (0.02, 0.03, 0.045), 4.0
    ),
}


def _blend(start: Rgb, end: Rgb, share: float) -> Rgb:
    red, green, blue = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue


def _dulled(colour: Rgb, gloom: float, brightness: float) -> Rgb:
    """A colour as it comes through cloud: a cold grey of `brightness` times its own."""
    grey = brightness * (0.25 * colour[0] + 0.6 * colour[1] + 0.15 * colour[2])
    return _blend(colour, (0.8 * grey, grey, 1.2 * grey), gloom)


def _after(name: Name, names: Iterable[Name], step: int) -> Name:
    order = list(names)
    return order[(order.index(name) + step) % len(order)]


@cache
def _colours(sea: SeaName, time: TimeName) -> TimeOfDay:
    clear, gloom = TIMES_OF_DAY[time], SEA_STATES[sea].gloom
    return replace(
        clear,
        sun=_dulled(clear.sun, gloom, 0.2),
        zenith=_dulled(clear.zenith, gloom, 0.4),
        horizon=_dulled(clear.horizon, gloom, 0.52),
        glow=_dulled(clear.glow, gloom, 0.3),
    )


@dataclass
class Weather:
    """What the user has chosen. It changes only what is drawn."""

    sea: SeaName = DEFAULT_SEA
    time: TimeName = DEFAULT_TIME

    def next_sea(self, step: int = 1) -> str:
        """Step toward the storm, and from there round to the calm. Returns a line for the user."""
        self.sea = _after(self.sea, SEA_STATES, step)
        return f"Sea: {self.sea}, wind {self.state.wind:g} m/s"

    def next_time(self, step: int = 1) -> str:
        """Step through the day. Returns a line for the user."""
        self.time = _after(self.time, TIMES_OF_DAY, step)
        return f"Time of day: {self.time}"

    @property
    def state(self) -> SeaState:
        return SEA_STATES[self.sea]

    @property
    def colours(self) -> TimeOfDay:
        """The time of day under this sea state's clouds."""
        return _colours(self.sea, self.time)

    @property
    def crest_height(self) -> float:
        """Metres above still water that hardly any crest reaches."""
        state = self.state
        return 1.25 * math.hypot(0.0016 * state.wind * math.sqrt(state.fetch / 9.81), state.swell)

    def light(self) -> Light:
        """The light of a frame."""
        colours = self.colours
        up, around = math.radians(colours.elevation), math.radians(colours.bearing)
        sky = max(_blend(colours.zenith, colours.horizon, 0.65), _LEAST_SKYLIGHT, key=sum)
        return Light(
            towards_sun=(math.cos(up) * math.cos(around), math.sin(up), math.cos(up) * math.sin(around)),
            sun=colours.sun,
            sky=sky,
            ground=_blend(sky, (0.0, 0.0, 0.0), 0.6),
            haze=colours.horizon,
            haze_distance=self.state.visibility,
            glow=colours.lamps,
            exposure=1.0 + self.state.gloom * min(0.025 / colours.horizon[1] ** 2, 1.0),  # eyes adapt to the gloom
            contrast=1.08 + 0.1 * self.state.gloom,
            saturation=1.05,
            vignette=0.22,
        )
