"""The water as it is drawn: a mesh that kernels shape for each frame, and the textures that its shader reads."""

import moderngl
import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.bridge import SharedBuffer, SharedTexture
from diorama.graphics.camera import Camera
from diorama.graphics.stage import Stage
from diorama.graphics.uploads import mipmapped
from diorama.scenes.ocean.sea.mirror import Mirror
from diorama.scenes.ocean.sea.patches import Patches, grid_triangles
from diorama.scenes.ocean.sea.quality import Quality
from diorama.scenes.ocean.sea.sky import Sky, sea_shader
from diorama.scenes.ocean.sea.wakes import Wakes
from diorama.scenes.ocean.sea.waves import WIDTHS, Waves
from diorama.scenes.ocean.sea.weather import WIND_DIRECTION, Weather

_DEEP = np.array([(0.002, 0.026, 0.058), (0.007, 0.042, 0.058)])  # what deep water sends back, in sun and in gloom
_CREST = np.array([(0.008, 0.125, 0.115), (0.025, 0.29, 0.25)])  # and what thin or bubbly water adds


def _weave_foam(stage: Stage) -> moderngl.Texture:
    """The foam's pattern. Its values are spread evenly, so that a threshold of t leaves 1 - t of the water covered."""
    module = stage.backend.load("ocean/sea/foam.cu")
    size = module.constants["FOAM_SIZE"]
    woven = stage.backend.empty((size, size, 2), np.float32)
    module.kernel("weave_foam")(size, woven)
    pattern = woven.get()
    pattern[..., 0] = np.interp(pattern[..., 0], np.sort(pattern[::16, ::16, 0], axis=None), np.linspace(0, 1, 1024))
    pattern[..., 1] += 0.5
    return mipmapped(stage.gl, (255 * pattern.clip(0, 1)).astype(np.uint8))


class Surface:
    """Each frame: `shape` and then `count` while the kernels hold `buffers`, and then `draw`."""

    def __init__(self, stage: Stage, quality: Quality, seed: int, chart: Record, level: float) -> None:
        self._stage, self._quality, self._chart, self._level = stage, quality, chart, level
        self._waves, self._wakes = Waves(stage.backend, seed, chart, level), Wakes(stage.backend, quality.wake_map)
        self._patches = patches = Patches(stage.backend, quality.patch_cells)
        self.foam = _weave_foam(stage)

        self._vertices = SharedBuffer(stage.bridge, patches.capacity, patches.vertex.dtype)
        self._wave_map = SharedTexture(stage.bridge, self._waves.texture_shape, np.float16, mipmaps=True, repeats=True)
        self._wake_map = SharedTexture(stage.bridge, (*quality.wake_map[::-1], 4), np.uint8)
        self.buffers = (self._vertices, self._wave_map, self._wake_map)
        self._indices = [stage.gl.buffer(grid_triangles(patches.cells, patches.most, stride)) for stride in (1, 2)]

    def paint(self, weather: Weather, sky: Sky, mirror: Mirror) -> None:
        """Draw in this weather from now on: under `sky`, and with the ships and islands that are in `mirror`."""
        self._weather, self._sky, state = weather, sky.texture, weather.state
        self.mirrors = state.wind < self._quality.mirror_wind
        self._shader = sea_shader(self._stage, "ocean/sea/water.vert", "ocean/sea/water.frag", MIRROR=int(self.mirrors))
        content = (self._vertices.buffer, "2f 3f 1f 1f 1f", *self._patches.vertex.fields)
        self._fine, self._coarse = (self._shader.vertex_array(content, indices=each) for each in self._indices)
        shares = np.array([1 - state.gloom, state.gloom])
        self._shader.set(
            waves=self._wave_map.texture,
            wakes=self._wake_map.texture,
            foam=self.foam,
            mirror=mirror.texture,
            mirror_depths=mirror.depths,
            sky=sky.texture,
            sky_blur=sky.radian_level,
            tile_axes=self._waves.axes / np.array(WIDTHS)[:, None],
            wind=WIND_DIRECTION,
            level=self._level,
            crest_height=weather.crest_height + 0.8,
            ripples=min(0.12 + state.wind / 15, 1.0),
            whitecaps=min(2 * state.whitecaps, 1.0),
            streaks=0.4 * state.gloom**0.3,
            deep_colour=shares @ _DEEP,
            crest_colour=shares @ _CREST,
        )

    def shape(self, camera: Camera, lens: Record, reach: float, fleet: Record, trails: Record, step: int) -> Record:
        """Run the kernels for the moment `step`, out to `reach` metres. Returns the `Water` that ships float on."""
        weather, seconds = self._weather, step * trails.values["step_seconds"]
        self._waves.update(weather.state, seconds, lens.values["eye"], self._wave_map.array)
        self._patches.shape(lens, self._waves.water, weather, seconds, reach, self._vertices.array)
        self._wakes.aim(camera, self._level, weather.crest_height)
        self._wakes.paint(fleet, trails, step, self._chart, weather.state.whitecaps, self._wake_map.array)
        return self._waves.water

    def count(self) -> None:
        """Find out how many patches there are. It waits for the kernels, so it comes after the frame's last launch."""
        self._counts = self._patches.counts.get().tolist()
        self._vertices.used = self._counts[1] * (self._patches.cells + 1) ** 2

    def draw(self, reach: float) -> None:
        """Draw the water, fading into the sky by `reach` metres."""
        if not self._stage.full_quality:  # one mipmap at a time is cheaper, and building them resets the filter
            for texture in (self._wave_map.texture, self.foam, self._sky):
                texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        self._shader.set(wake_projection=self._wakes.projection(), reach=reach)
        (fine, total), indices = self._counts, 6 * self._patches.cells**2
        self._fine.render(moderngl.TRIANGLES, fine * indices)
        self._coarse.render(moderngl.TRIANGLES, (total - fine) * indices // 4, first=fine * indices // 4)
