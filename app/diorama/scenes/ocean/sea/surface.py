"""The water as it is drawn: a mesh that kernels shape for each frame, and the textures that its shader reads."""

import moderngl
import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.bridge import SharedBuffer, SharedTexture
from diorama.graphics.camera import Camera
from diorama.graphics.stage import Stage
from diorama.scenes.ocean.sea.patches import choose_patches, grid_triangles
from diorama.scenes.ocean.sea.quality import Quality
from diorama.scenes.ocean.sea.sky import Sky, sea_shader
from diorama.scenes.ocean.sea.wakes import Wakes
from diorama.scenes.ocean.sea.waves import WIDTHS, Waves
from diorama.scenes.ocean.sea.weather import WIND_DIRECTION, Weather

_SOURCE = "ocean/sea/surface.cu"
_MOST_PATCHES = 1024
_WIND = np.array(WIND_DIRECTION)
_DEEP = np.array([(0.003, 0.022, 0.052), (0.014, 0.045, 0.056)])  # what deep water sends back, in sun and in gloom
_CREST = np.array([(0.008, 0.125, 0.115), (0.03, 0.2, 0.18)])  # and what thin or bubbly water adds


def _weave_foam(stage: Stage) -> moderngl.Texture:
    """The foam's pattern. Its values are spread evenly, so that a threshold of t leaves 1 - t of the water covered."""
    module = stage.backend.load(_SOURCE)
    size = module.constants["FOAM_SIZE"]
    woven = stage.backend.empty((size, size, 2), np.float32)
    module.kernel("weave_foam")(size, woven)
    pattern = woven.get()
    pattern[..., 0] = np.interp(pattern[..., 0], np.sort(pattern[::16, ::16, 0], axis=None), np.linspace(0, 1, 1024))
    pattern[..., 1] += 0.5
    texture = stage.gl.texture((size, size), 2, (255 * pattern.clip(0, 1)).astype(np.uint8))
    texture.build_mipmaps()
    return texture


class Surface:
    """Each frame: `aim`, then `shape` while the kernels hold `buffers`, then `draw`."""

    def __init__(self, stage: Stage, quality: Quality, seed: int, chart: Record, level: float) -> None:
        backend, module = stage.backend, stage.backend.load(_SOURCE)
        self._chart, self._level, self._cells = chart, level, quality.patch_cells
        self._waves, self._wakes = Waves(backend, seed, chart, level), Wakes(backend, quality.wake_map)
        self._shape = module.kernel("shape_patches", grain=2048)
        self._patches = backend.empty((_MOST_PATCHES, 3), np.float32)
        self._patch_type = module.structs["Patch"].dtype
        self.foam = _weave_foam(stage)

        vertex = module.structs["SeaVertex"].dtype
        self._vertices = SharedBuffer(stage.bridge, _MOST_PATCHES * (self._cells + 1) ** 2, vertex)
        self._wave_map = SharedTexture(stage.bridge, self._waves.texture_shape, np.float16, mipmaps=True)
        self._wave_map.texture.anisotropy = quality.anisotropy
        self._wake_map = SharedTexture(stage.bridge, (*quality.wake_map[::-1], 4), np.uint8)
        self._wake_map.texture.repeat_x = self._wake_map.texture.repeat_y = False
        self.buffers = (self._vertices, self._wave_map, self._wake_map)

        self._shader = sea_shader(stage, "ocean/sea/water.vert", "ocean/sea/water.frag", SHARPENING=quality.sharpening)
        self._mesh = self._shader.vertex_array(
            (self._vertices.buffer, "2f 3f 1f 1f 1f", *module.structs["SeaVertex"].fields),
            indices=stage.gl.buffer(grid_triangles(self._cells, _MOST_PATCHES)),
        )

    def aim(self, camera: Camera, weather: Weather, reach: float) -> None:
        """Lay the mesh and the wake map under the camera, out to `reach` metres."""
        patches = choose_patches(camera, self._level, reach, 1.25 * weather.crest_height)[:_MOST_PATCHES]
        self._count, self._eye, self._reach = len(patches), camera.eye, reach
        self._patches[: self._count].set(patches)
        self._vertices.used = self._count * (self._cells + 1) ** 2
        self._wake_projection = self._wakes.aim(camera, self._level, weather.crest_height)

    def shape(self, weather: Weather, fleet: Record, trails: Record, step: int) -> Record:
        """Run the kernels for the moment `step`. Returns the `Water` that ships float on."""
        state, seconds = weather.state, step * trails.values["step_seconds"]
        self._waves.update(state, seconds, self._eye, self._wave_map.array)
        water, patches, drift = self._waves.water, self._patches.view(self._patch_type), _WIND * (6 * seconds)
        self._shape(self._vertices.used, water, patches, self._cells, drift, state.clouds, self._vertices.array)
        self._wakes.paint(fleet, trails, step, self._chart, state.whitecaps, self._wake_map.array)
        return water

    def draw(self, weather: Weather, sky: Sky, mirror: moderngl.Texture) -> None:
        """Draw the water under `sky`, with ships and islands in its `mirror`."""
        state = weather.state
        shares = np.array([1 - state.gloom, state.gloom])
        self._shader.set(
            waves=self._wave_map.texture,
            wakes=self._wake_map.texture,
            foam=self.foam,
            mirror=mirror,
            streaks=0.42 * state.gloom**0.3,
            sky=sky.texture,
            sky_blur=sky.radian_level,
            tile_axes=self._waves.axes / np.array(WIDTHS)[:, None],
            wake_projection=self._wake_projection,
            wind=_WIND,
            level=self._level,
            reach=self._reach,
            crest_height=weather.crest_height + 0.8,
            ripples=min(0.1 + state.wind / 11, 1.2),
            whitecaps=min(2 * state.whitecaps, 1.0),
            deep_colour=shares @ _DEEP,
            crest_colour=shares @ _CREST,
        )
        self._mesh.render(moderngl.TRIANGLES, vertices=self._count * 6 * self._cells**2)
