"""The islands. There is no end to them, so only those in view have maps, and only the nearest have large ones."""

import math

import moderngl
import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.camera import Camera
from diorama.graphics.shader import Shader
from diorama.graphics.stage import Stage
from diorama.graphics.uploads import clamped, with_mipmaps
from diorama.scenes.ocean.sea.patches import grid_triangles
from diorama.scenes.ocean.sea.quality import Quality
from diorama.scenes.ocean.sea.sky import daylight, sea_shader
from diorama.scenes.ocean.sea.weather import Weather

_SOURCE = "ocean/sea/land.cu"
_SURVEY_TILES = 64  # across the square that is searched for islands
_SHELVES = ((3, 3000.0), (24, 11_000.0), (1024, math.inf))  # from near to far: the most islands, and within how many m
_STEP, _TURN = 40.0, 0.02  # m and rad that the camera may move by before the islands are chosen again
_TREE_SPACING, _TREE_RANGE = 7.0, 1300.0  # m
_SMALL_MAP = 64  # texels; maps this small go without mipmaps, which GL would rebuild for all their many layers

Island = tuple[float, float, float]  # its centre's x and z, and its radius


def _in_view(camera: Camera, islands: np.ndarray, level: float) -> np.ndarray:
    """Whether each island, or its reflection, may be in the picture now or after a small move."""
    offsets = np.insert(islands[:, :2], 1, level, axis=1) - camera.eye
    ahead, aside, above = np.array([camera.forward, camera.right, camera.up]) @ offsets.T
    wide, tall = (points / 2 / camera.focal_length for points in camera.size)
    margin = (islands[:, 2] + 2 * _STEP + 2 * _TURN * np.abs(ahead)) * math.hypot(1, max(wide, tall))
    return (np.abs(aside) < wide * ahead + margin) & (np.abs(above) < tall * ahead + margin)


class _Shelf:
    """Maps of one size, as the layers of a texture. A new island takes the layer that has gone unused the longest."""

    def __init__(self, stage: Stage, shaders: list[Shader], chart: Record, count: int, texels: int, cells: int) -> None:
        module, gl = stage.backend.load(_SOURCE), stage.gl
        self._count, self._texels = count, texels
        self._raise, self._paint = module.kernel("raise_island", 512), module.kernel("paint_island", 512)
        heights = stage.backend.empty((texels, texels), np.float32)
        self._map = module.structs["IslandMap"](chart=chart, centre=(0, 0), size=texels, heights=heights)
        self._painted = stage.backend.empty((texels, texels, 4), np.float16)
        self._maps = clamped(gl.texture_array((texels, texels, count), 4, dtype="f2"))
        if texels > _SMALL_MAP:
            with_mipmaps(self._maps)
        self._layers: dict[Island, int] = {}  # in the order they were last used
        self._shown: list[Island] = []
        self._instances = gl.buffer(reserve=16 * count, dynamic=True)
        coarse = max(cells // 4, 8)  # enough for a reflection
        self._grids = {shader: self._grid(gl, shader, n) for shader, n in zip(shaders, (cells, coarse), strict=True)}

    def _grid(self, gl: moderngl.Context, shader: Shader, cells: int) -> tuple[moderngl.VertexArray, float]:
        """A grid without its corners, where there is never land, and the mipmap level that suits it."""
        corners = np.ascontiguousarray(np.mgrid[: cells + 1, : cells + 1].T / cells, np.float32).reshape(-1, 2)
        triangles = grid_triangles(cells).reshape(-1, 3)
        kept = triangles[(np.hypot(*(corners.T - 0.5))[triangles] < 0.5).any(axis=1)]
        content = (gl.buffer(corners), "2f", "corner"), (self._instances, "4f/i", "island")
        return shader.vertex_array(*content, indices=gl.buffer(kept)), math.log2(self._texels / cells) - 1

    def forget(self) -> None:
        self._layers, self._shown = {}, []

    def show(self, islands: list[Island], light: Record) -> None:
        if islands == self._shown:
            return
        self._shown = islands
        self._layers |= {island: self._layers.pop(island) for island in islands if island in self._layers}
        new = [island for island in islands if island not in self._layers]
        for island in new:
            full = len(self._layers) == self._count
            layer = self._layers[island] = self._layers.pop(next(iter(self._layers))) if full else len(self._layers)
            area = self._map.replace(centre=island[:2])
            self._raise(self._texels**2, area)
            self._paint(self._texels**2, area, light, self._painted)
            self._maps.write(self._painted.get(), (0, 0, layer, self._texels, self._texels, 1))
        if new and self._texels > _SMALL_MAP:
            self._maps.build_mipmaps()
        if islands:
            self._instances.write(np.array([(*island, self._layers[island]) for island in islands], np.float32))

    def draw(self, shader: Shader) -> None:
        if self._shown:
            grid, coarseness = self._grids[shader]
            shader.set(maps=self._maps, coarseness=coarseness)
            grid.render(moderngl.TRIANGLES, instances=len(self._shown))

    def draw_trees(self, shader: Shader, eye: np.ndarray) -> None:
        for island in self._shown:
            if math.dist(eye, (island[0], 0.0, island[1])) < island[2] + _TREE_RANGE:
                across, (_, coarseness) = int(2 * island[2] / _TREE_SPACING), next(iter(self._grids.values()))
                row = (*island, self._layers[island])
                shader.draw(3 * across**2, maps=self._maps, coarseness=coarseness, island=row, across=across)


class Land:
    """Finds the islands in view, paints those that are new to it, and draws them."""

    def __init__(self, stage: Stage, quality: Quality, chart: Record, level: float) -> None:
        module = stage.backend.load(_SOURCE)
        self._chart, self._level, self._tile_width = chart, level, module.reals["ISLAND_TILE"]
        self._survey, self._found = module.kernel("survey_islands"), stage.backend.empty((_SURVEY_TILES**2, 3), "f4")
        self._shaders = [sea_shader(stage, "ocean/sea/land.vert", "ocean/sea/land.frag", MIRRORED=n) for n in (0, 1)]
        self._trees = sea_shader(stage, "ocean/sea/trees.vert", "ocean/sea/trees.frag", TREE_RANGE=_TREE_RANGE)
        self._wooded = stage.full_quality
        self._shelves = [
            _Shelf(stage, self._shaders, chart, count, texels, cells)
            for (count, _), texels, cells in zip(_SHELVES, quality.island_texels, quality.island_cells, strict=True)
        ]
        self._first_tile: tuple[int, ...] = ()

    def paint(self, weather: Weather, sky: moderngl.Texture, foam: moderngl.Texture) -> None:
        """Light the islands by this weather from now on."""
        self._light, self._outlook = daylight(weather), [0.0]
        for shader in (*self._shaders, self._trees):
            shader.set(sky=sky, foam=foam, level=self._level)
        for shelf in self._shelves:
            shelf.forget()

    def prepare(self, camera: Camera) -> None:
        """Give each island in view a map, the nearest first."""
        outlook = [*(camera.eye // _STEP).tolist(), camera.yaw // _TURN, camera.pitch // _TURN, *camera.size]
        self._horizon = 14_000 + 30 * abs(camera.eye[1] - self._level)
        if outlook == self._outlook:
            return
        self._outlook = outlook
        first_tile = tuple(round(at / self._tile_width) - _SURVEY_TILES // 2 for at in camera.target[::2])
        if first_tile != self._first_tile:
            self._survey(len(self._found), self._chart, first_tile, _SURVEY_TILES, self._found)
            found = self._found.get()
            self._first_tile, self._islands = first_tile, found[found[:, 2] > 0]
        self._eye = eye = camera.eye - (0.0, self._level, 0.0)
        distances = np.hypot(self._islands[:, 0] - eye[0], self._islands[:, 1] - eye[2])
        near = np.flatnonzero(distances < self._horizon)
        near = near[_in_view(camera, self._islands[near], self._level)]
        near = near[np.argsort(distances[near])]
        for shelf, (count, within) in zip(self._shelves, _SHELVES, strict=True):
            taken = int(np.searchsorted(np.hypot(distances[near[:count]], eye[1]), within))
            shelf.show(list(map(tuple, self._islands[near[:taken]].tolist())), self._light)
            near = near[taken:]

    def draw(self, reach: float, mirrored: bool = False) -> None:
        """Draw them, fading into the sky by `reach` metres."""
        shader = self._shaders[mirrored]
        shader.set(reach=reach, horizon=self._horizon)
        for shelf in self._shelves:
            shelf.draw(shader)
        if self._wooded and not mirrored:
            self._trees.set(reach=reach)
            self._shelves[0].draw_trees(self._trees, self._eye)
