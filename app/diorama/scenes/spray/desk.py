"""The desk, with the sheet, the cans and the things that lie around."""

import moderngl
import numpy as np
from PIL import Image, ImageDraw

from diorama.graphics.batches import Prop, facing, instances
from diorama.graphics.camera import Camera
from diorama.graphics.colour import packed
from diorama.graphics.context import is_software
from diorama.graphics.glyphs import font
from diorama.graphics.model import build_model
from diorama.graphics.stage import Stage
from diorama.graphics.uploads import mipmapped, with_mipmaps
from diorama.resources import ASSETS
from diorama.scenes.spray.plan import Plan

_MODELS = ASSETS / "spray" / "desk.toml"
_DESK = (2.0, 1.43)  # metres along x and z, as in desk.toml
CAN_RADIUS, _CAN_HEIGHT = 0.029, 0.2
_SPOUT, _SHOULDER = 0.011, 0.037  # how far the nozzle's mouth is in front of the can's axis, and above its body
_CAP_HEIGHT = 0.042
_CAPS = ((-0.34, -0.02), (-0.41, -0.06), (0.36, -0.14), (0.43, -0.115), (0.33, -0.33), (-0.33, -0.35))
_PENCILS = ((0.275, 0.12, -1.1), (0.305, 0.125, -0.92))  # x and z of the blunt end, and the heading
_PENCIL_COLOURS = ("#f2b705", "#1f6f8b")
_PENCIL_LENGTH, _PENCIL_RADIUS = 0.165, 0.0038  # the length leaves out the point
_MOST_CASTERS = 24


def _label(gl: moderngl.Context) -> moderngl.Texture:
    """The words on a can, which read upward. Rows go round it."""
    image = Image.new("L", (512, 256))
    draw = ImageDraw.Draw(image)
    draw.text((256, 112), "DIORAMA", 255, font(104, bold=True), anchor="mm")
    draw.text((256, 182), "GLOSS ACRYLIC  ·  400 ml", 255, font(34, bold=True), anchor="mm")
    texture = mipmapped(gl, np.asarray(image)[..., None])
    texture.repeat_x = False
    return texture


def sharpen(texture: moderngl.Texture) -> None:
    """Keep a texture crisp at low angles, except on software renderers, which take minutes over it."""
    if not is_software(texture.ctx):
        texture.anisotropy = 4


class Desk:
    def __init__(self, stage: Stage) -> None:
        self._stage, gl = stage, stage.gl
        self._top = Prop(stage, build_model(_MODELS, group="top"), "spray/desk.frag")
        self._can = Prop(stage, build_model(_MODELS, group="can"), "spray/can.frag")
        self._frame, self._stand, self._cap, self._pencil = (
            Prop(stage, build_model(_MODELS, group=name)) for name in ("frame", "stand", "cap", "pencil")
        )
        self._label = _label(gl)
        self._wood = with_mipmaps(gl.texture((2048, 2560) if stage.full_quality else (640, 1280), 4))
        with stage.drawing_into(gl.framebuffer(self._wood)):
            gl.enable_only(moderngl.NOTHING)
            stage.shader("screen.vert", "spray/wood.frag").draw(desk=_DESK)
        self._wood.build_mipmaps()
        sharpen(self._wood)
        self._wood.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        self._shade = gl.texture((1000, 715) if stage.full_quality else (400, 286), 2)
        self._shade_target = gl.framebuffer(self._shade)
        self._shadowed: list[tuple] = []  # the cans as `_shade` shows them

        self._clutter = [
            *self._lay_pencils(),
            *((x, 0, z, CAN_RADIUS, x, _CAP_HEIGHT - 0.012, z, 0) for x, z in _CAPS),
        ]
        self._caps = instances(len(_CAPS), position=[(x, 0, z) for x, z in _CAPS])
        self.shoulders = np.empty((0, 3))  # the middle of the top of each can's body

    def _lay_pencils(self) -> list[tuple[float, ...]]:
        """Returns the rods that cast their shadows."""
        x, z, headings = np.transpose(_PENCILS)
        y, tints = np.full_like(x, _PENCIL_RADIUS), [packed(colour) for colour in _PENCIL_COLOURS]
        self._pencil.place(
            instances(len(x), position=np.stack([x, y, z], axis=1), rotation=facing(headings), tint=tints)
        )
        tips = x + np.cos(headings) * _PENCIL_LENGTH, y, z + np.sin(headings) * _PENCIL_LENGTH
        return list(zip(x, y, z, y, *tips, 0 * x, strict=True))

    def arrange(self, plan: Plan, poses: np.ndarray) -> None:
        """Stand the cans where their `Pose`s say."""
        x, z = poses["heading"].T
        places = poses["nozzle"] - np.stack([x, 0 * x, z], axis=1) * _SPOUT
        tints = [packed(can.colour) for can in plan.cans]
        self._can.place(instances(len(poses), position=places, rotation=facing(np.arctan2(z, x)), tint=tints))
        self.shoulders = places - (0, _SHOULDER, 0)
        self._caps["tint"] = np.resize(tints, len(self._caps))
        self._cap.place(self._caps)
        raised = places[places[:, 1] > _CAN_HEIGHT + 1e-4]
        heights = (raised - (0, _CAN_HEIGHT, 0)) * (0, 1, 0) + (1, 0, 1)
        self._stand.place(instances(len(raised), position=raised * (1, 0, 1), scale=heights))

    def fills_view(self, camera: Camera) -> bool:
        """Whether the desk's top reaches all four corners of the picture."""
        corners = (camera.ground_point((x, y)) for x in (0, camera.size[0]) for y in (0, camera.size[1]))
        on_desk = (at is not None and abs(at[0]) < _DESK[0] / 2 and abs(at[2]) < _DESK[1] / 2 for at in corners)
        return camera.eye[1] > 2 * camera.near and all(on_desk)

    def _cast_shadows(self) -> None:
        """Each caster is a rod with round ends, whose shadow blurs with distance. Their shadows multiply."""
        cans = [(x, 0, z, CAN_RADIUS, x, y, z, 0) for x, y, z in self.shoulders.tolist()]
        if cans == self._shadowed:
            return
        stage, self._shadowed = self._stage, cans
        rods = np.array(cans + self._clutter, np.float32)
        shader = stage.shader("spray/shade.vert", "spray/shade.frag", MOST_RODS=_MOST_CASTERS)
        with stage.timed("shadows"), stage.blending(depth_test=False), stage.drawing_into(self._shade_target):
            self._shade_target.clear(1.0, 1.0, 1.0, 1.0)
            stage.gl.blend_func = moderngl.DST_COLOR, moderngl.ZERO
            shader.draw(6, len(rods), rods=np.resize(rods, (_MOST_CASTERS, 8)), desk=_DESK)

    def draw(self, plan: Plan, sheet: moderngl.Texture, stencil_shown: bool, legs: bool) -> None:
        """The sheet is painted on the desk's top, as is any stencil that lies on it."""
        stage = self._stage
        self._cast_shadows()
        with stage.timed("cans"):
            self._can.draw(label=self._label)
            for prop in (self._stand, self._cap, self._pencil, *[self._frame] * legs):
                prop.draw()
        # The top covers most of the picture and hides nothing that is drawn later, so it need not write its depth.
        with stage.timed("desk"), stage.blending():
            stage.gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            self._top.draw(
                wood=self._wood,
                shadows=self._shade,
                desk=_DESK,
                sheet=sheet,
                sheet_size=plan.metres,
                stencil=float(stencil_shown),
            )
