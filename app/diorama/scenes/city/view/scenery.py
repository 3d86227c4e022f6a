"""Draws what never moves: buildings, far trees, the ground on its slab and the backdrop, and their shadows."""

import math

import moderngl
import numpy as np

from diorama.graphics.batches import mesh_array
from diorama.graphics.camera import Camera, sun_matrix
from diorama.graphics.colour import rgba, to_linear
from diorama.graphics.shader import Shader
from diorama.graphics.uploads import buffer_of, clamped, mipmapped
from diorama.scenes.city.view.looks import HEAT_COLOURS, TOWARDS_SUN
from diorama.scenes.city.view.model_city import ModelCity
from diorama.scenes.city.view.painter import Painter

_SLAB_CORNERS = 4 * 6


class ShadowMap:
    """The scenery's shadows within a sphere. Neither it nor the sun moves, so they are kept between frames."""

    def __init__(self, gl: moderngl.Context, texels: int) -> None:
        self.texture = clamped(gl.depth_texture((texels, texels)))
        self.target = gl.framebuffer(depth_attachment=self.texture)
        self.sphere = (0.0, 0.0, 0.0)  # x, z and radius
        self.matrix = np.eye(4)


class Scenery:
    def __init__(self, painter: Painter, model: ModelCity) -> None:
        self._painter, self._stage, self._model = painter, painter.stage, model
        gl, full = self._stage.gl, self._stage.full_quality
        self._outlines, moods = (clamped(mipmapped(gl, texels)) for texels in (model.outlines, model.moods))
        self._vertices, self._indices, self._lots, self._trees = (
            buffer_of(gl, part) for part in (model.vertices, model.indices, model.lots, model.trees.repeat(3, axis=0))
        )
        self._wide, self._close = ShadowMap(gl, 4096 if full else 2048), ShadowMap(gl, 2048)
        self._mirror = self._new_mirror((1, 1))
        self._arrays: dict[Shader, moderngl.VertexArray] = {}
        painter.shared |= {
            "map_box": tuple(model.box.ravel()),
            "moods": moods,
            "wide_shadows": self._wide.texture,
            "close_shadows": self._close.texture,
            "heat_colours": to_linear([rgba(colour)[:3] for colour in HEAT_COLOURS]),
        }

    def cast_shadows(self, camera: Camera) -> None:
        """Keep one shadow map over the whole city, and a finer one round what the camera looks at."""
        (x, z), whole = self._model.box.mean(axis=0), 0.53 * math.dist(*self._model.box)
        self._cover(self._wide, (x, z, whole))
        radius = 2 ** (math.ceil(2 * math.log2(0.7 * max(camera.distance, 80))) / 2)
        if is_close := radius < whole / 3:
            x, z = np.round(camera.target[::2] / (radius / 4)) * (radius / 4)
            self._cover(self._close, (x, z, radius))
        self._painter.shared |= {
            "to_wide": self._wide.matrix,
            "to_close": self._close.matrix,
            "shadow_texels": (2 * whole / self._wide.texture.width, is_close * 2 * radius / self._close.texture.width),
        }

    def _cover(self, shadows: ShadowMap, sphere: tuple[float, float, float]) -> None:
        if sphere == shadows.sphere:
            return
        (x, z, radius), stage = sphere, self._stage
        shadows.sphere, shadows.matrix = sphere, sun_matrix(TOWARDS_SUN, (x, 0, z), radius, shadows.texture.width)
        with stage.timed("shadows"), stage.drawing_into(shadows.target):
            shadows.target.clear()
            stage.gl.polygon_offset = (1.5, 2.0)
            buildings = stage.shader("city/caster.vert", "shadow.frag")
            trees = stage.shader("city/tree_caster.vert", "city/tree_caster.frag")
            for shader in (buildings, trees):
                shader.set(to_sun=shadows.matrix)
            self._draw_runs(buildings, 0, 4)
            self._draw_trees(trees)
            stage.gl.polygon_offset = (0.0, 0.0)

    def reflect(self) -> None:
        """Draw what stands by the water upside down, into a small picture that the ground shader reads."""
        stage, painter = self._stage, self._painter
        corners, trees = self._model.runs[3] - self._model.runs[1], int(self._model.waterside_trees)
        if not (stage.full_quality and corners + trees):
            return
        if self._mirror.size != (size := (stage.size[0] // 2 + 1, stage.size[1] // 2 + 1)):
            self._mirror = self._new_mirror(size)
        with stage.timed("reflections"), stage.drawing_into(self._mirror):
            self._mirror.clear()
            self._draw_runs(painter.shader("building", "landmark", upright=-1.0), 1, 2)
            self._draw_runs(painter.shader("building", upright=-1.0), 2, 3)
            self._draw_trees(painter.shader("tree", upright=-1.0, modelled_within=0.0), trees)

    def _new_mirror(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        gl = self._stage.gl
        mirror = gl.framebuffer(clamped(gl.texture(size, 4, dtype="f2")), gl.depth_renderbuffer(size))
        mirror.clear()
        return mirror

    def _draw_runs(self, shader: Shader, first: int, end: int) -> None:
        """Some of the four runs of `ModelCity.indices`."""
        if shader not in self._arrays:
            self._arrays[shader] = mesh_array(shader, self._vertices, self._indices, [(self._lots, "4f", "lot")])
        start, stop = self._model.runs[[first, end]].tolist()
        if stop > start:
            self._arrays[shader].render(moderngl.TRIANGLES, vertices=stop - start, first=start)

    def _draw_trees(self, shader: Shader, first: int | None = None) -> None:
        if shader not in self._arrays:
            self._arrays[shader] = shader.vertex_array((self._trees, "4f", "tree"))
        if count := 3 * len(self._model.trees[:first]):
            self._arrays[shader].render(moderngl.TRIANGLES, vertices=count)

    def draw_standing(self, modelled_within: float) -> None:
        """The buildings, and the trees that are farther off than those drawn as models."""
        stage, painter = self._stage, self._painter
        with stage.timed("buildings"):
            self._draw_runs(painter.shader("building", "landmark", upright=1.0), 0, 2)
            self._draw_runs(painter.shader("building", upright=1.0), 2, 4)
        if not painter.look.flat:
            with stage.timed("far trees"):
                self._draw_trees(painter.shader("tree", upright=1.0, modelled_within=modelled_within))

    def draw_ground(self, dots: moderngl.Texture) -> None:
        """Drawn after all that stands on it, so that hidden pixels are never shaded. Far people are part of it."""
        with self._stage.timed("ground"):
            reflections = self._mirror.color_attachments[0]
            self._painter.shader("ground").draw(6, outlines=self._outlines, dots=dots, reflections=reflections)
            self._painter.shader("slab").draw(_SLAB_CORNERS, outlines=self._outlines)
            self._painter.shader("../screen", "backdrop").draw()
