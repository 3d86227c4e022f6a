"""The islands. There is no end to them, so only those in view have maps, and only the nearest have large ones."""

import math

import moderngl
import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.camera import Camera
from diorama.graphics.shader import Shader
from diorama.graphics.stage import Stage
from diorama.scenes.ocean.sea.patches import grid_triangles, in_view
from diorama.scenes.ocean.sea.quality import Quality
from diorama.scenes.ocean.sea.sky import daylight, sea_shader
from diorama.scenes.ocean.sea.weather import Weather

_SOURCE = "ocean/sea/land.cu"
_SURVEY_TILES = 40  # across the square that is searched for islands
_TALLEST = 450.0  # m

Island = tuple[float, float, float]  # its centre's x and z, and its radius


class _Shelf:
    """Maps of one size, as the layers of a texture. A new island takes the layer that has gone unused the longest."""

    def __init__(self, stage: Stage, shader: Shader, chart: Record, count: int, texels: int, cells: int) -> None:
        module, gl = stage.backend.load(_SOURCE), stage.gl
        self.count, self.texels = count, texels
        self._raise, self._paint = module.kernel("raise_island", 512), module.kernel("paint_island", 512)
        heights = stage.backend.empty((texels, texels), np.float32)
        self._map = module.structs["IslandMap"](chart=chart, centre=(0, 0), size=texels, heights=heights)
        self._painted = stage.backend.empty((texels, texels, 4), np.float16)
        self._maps = gl.texture_array((texels, texels, count), 4, dtype="f2")
        self._maps.repeat_x = self._maps.repeat_y = False
        self._layers: dict[Island, int] = {}  # in the order they were last used
        self._shown: list[Island] = []
        self._shader, self._coarseness = shader, math.log2(texels / cells) - 0.5
        corners = gl.buffer(np.ascontiguousarray(np.mgrid[: cells + 1, : cells + 1].T / cells, np.float32))
        self._instances = gl.buffer(reserve=16 * count, dynamic=True)
        self._grid = shader.vertex_array(
            (corners, "2f", "corner"), (self._instances, "4f/i", "island"), indices=gl.buffer(grid_triangles(cells))
        )

    def forget(self) -> None:
        self._layers, self._shown = {}, []

    def show(self, islands: list[Island], light: Record) -> None:
        if islands == self._shown:
            return
        self._shown = islands
        self._layers |= {island: self._layers.pop(island) for island in islands if island in self._layers}
        new = [island for island in islands if island not in self._layers]
        for island in new:
            full = len(self._layers) == self.count
            layer = self._layers[island] = self._layers.pop(next(iter(self._layers))) if full else len(self._layers)
            area = self._map.replace(centre=island[:2])
            self._raise(self.texels**2, area)
            self._paint(self.texels**2, area, light, self._painted)
            self._maps.write(self._painted.get(), (0, 0, layer, self.texels, self.texels, 1))
        if new:
            self._maps.build_mipmaps()
        if islands:
            self._instances.write(np.array([(*island, self._layers[island]) for island in islands], np.float32))

    def draw(self) -> None:
        if self._shown:
            self._shader.set(maps=self._maps, coarseness=self._coarseness)
            self._grid.render(moderngl.TRIANGLES, instances=len(self._shown))


class Land:
    """Finds the islands in view, paints those that are new to it, and draws them."""

    def __init__(self, stage: Stage, quality: Quality, chart: Record, level: float) -> None:
        module = stage.backend.load(_SOURCE)
        self._chart, self._level, self._tile_width = chart, level, module.reals["ISLAND_TILE"]
        self._survey, self._found = module.kernel("survey_islands"), stage.backend.empty((_SURVEY_TILES**2, 3), "f4")
        self._shader = sea_shader(stage, quality, "ocean/sea/land.vert", "ocean/sea/land.frag")
        self._shelves = [_Shelf(stage, self._shader, chart, *sizes) for sizes in quality.islands]
        self._first_tile: tuple[int, ...] = ()

    def paint(self, weather: Weather) -> None:
        """Light the islands by this weather from now on."""
        self._light = daylight(weather)
        for shelf in self._shelves:
            shelf.forget()

    def prepare(self, camera: Camera) -> None:
        """Give each island in view a map, the nearest first."""
        first_tile = tuple(round(at / self._tile_width) - _SURVEY_TILES // 2 for at in camera.target[::2])
        if first_tile != self._first_tile:
            self._survey(len(self._found), self._chart, first_tile, _SURVEY_TILES, self._found)
            found = self._found.get()
            self._first_tile, self._islands = first_tile, found[found[:, 2] > 0]
        islands, eye = self._islands, camera.eye
        islands = islands[in_view(camera, islands[:, :2], self._level + _TALLEST / 2, islands[:, 2], _TALLEST / 2)]
        distances = np.hypot(np.hypot(*(islands[:, :2] - eye[::2]).T), eye[1] - self._level)
        waiting = list(map(tuple, islands[np.argsort(distances)].tolist()))
        for shelf in self._shelves:
            shelf.show(waiting[: shelf.count], self._light)
            waiting = waiting[shelf.count :]

    def draw(self, sky: moderngl.Texture, foam: moderngl.Texture, reach: float) -> None:
        """Draw them, fading into the `sky` by `reach` metres."""
        self._shader.set(sky=sky, foam=foam, level=self._level, reach=reach)
        for shelf in self._shelves:
            shelf.draw()
