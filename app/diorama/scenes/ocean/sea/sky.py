"""The sky: painted by a kernel whenever the weather changes, and drawn behind everything else."""

import math

import numpy as np

from diorama.compute.layout import Record
from diorama.compute.source import read_source
from diorama.graphics.bridge import SharedTexture
from diorama.graphics.shader import Shader
from diorama.graphics.stage import Stage
from diorama.scenes.ocean.sea.quality import Quality
from diorama.scenes.ocean.sea.weather import Weather

_SOURCE = "ocean/sea/sky.cu"
_RIM = read_source(_SOURCE).reals["SKY_RIM"]
_CLOUD_KEY = 2  # the same clouds for every seed: these frame the opening view


def sea_shader(stage: Stage, vertex: str, fragment: str, **defines: float) -> Shader:
    """A program with the definitions that the shaders of the sea, sky and land share."""
    return stage.shader(vertex, fragment, SKY_RIM=_RIM, **defines)


def daylight(weather: Weather) -> Record:
    """The weather's light as kernels see it."""
    colours = weather.colours
    return read_source(_SOURCE).structs["Daylight"](
        towards_sun=weather.light().towards_sun,
        sun=colours.sun,
        zenith=colours.zenith,
        horizon=colours.horizon,
        glow=colours.glow,
        clouds=weather.state.clouds,
    )


class Sky:
    """`texture` is the whole sky, which the water mirrors and far things fade into."""

    def __init__(self, stage: Stage, quality: Quality) -> None:
        backend, module = stage.backend, stage.backend.load(_SOURCE)
        self._stage, self._paint = stage, module.kernel("paint_sky", grain=1024)
        self._effort = quality
        cover, billows = module.constants["COVER_SIZE"] ** 2, module.constants["BILLOW_SIZE"] ** 3
        self._noise = module.structs["CloudNoise"](
            cover=backend.empty(cover, np.float32), billows=backend.empty(billows, np.float32)
        )
        module.kernel("fill_cloud_noise")(cover, self._noise, _CLOUD_KEY)
        size = self._effort.sky_size
        self._picture = SharedTexture(stage.bridge, (size, size, 4), np.float16, mipmaps=True)
        self.texture = self._picture.texture
        self.radian_level = math.log2(size * _RIM)  # the mipmap level whose texels are a radian wide at the horizon

    def paint(self, weather: Weather) -> None:
        """Paint the sky of this weather."""
        stars = int(weather.time == "night")
        self._shader = sea_shader(self._stage, "screen.vert", "ocean/sea/sky.frag", STARS=stars)
        size, steps = self._effort.sky_size, self._effort.cloud_steps
        with self._stage.bridge.writing(self._picture):
            self._paint(size * size, size, steps, daylight(weather), self._noise, self._picture.array)

    def draw(self) -> None:
        """Fill what nothing else has covered."""
        self._shader.draw(sky=self.texture)
