"""Develops a frame of linear light into the finished picture: antialiasing, bloom and tone mapping."""

from typing import Any

import moderngl

from diorama.graphics.light import Light
from diorama.graphics.shader import Shader
from diorama.graphics.uploads import clamped

_R11F_G11F_B10F = 0x8C3A  # high dynamic range in 32 bits a pixel
_BLOOM_HEIGHTS = (8, 400)  # of the smallest and the largest image that is blurred in, whatever the picture's size


class Darkroom:
    """Scenes draw into `target`. With no multisampling, edges are smoothed while developing instead."""

    def __init__(self, gl: moderngl.Context, samples: int) -> None:
        self._gl, self._samples = gl, samples
        self._shrink = Shader(gl, "screen.vert", "bloom_shrink.frag", {})
        self._spread = Shader(gl, "screen.vert", "bloom_spread.frag", {})
        self._develop = Shader(gl, "screen.vert", "develop.frag", {"SMOOTH_EDGES": int(not samples)})

    def _image(self, size: tuple[int, int]) -> moderngl.Texture:
        return clamped(self._gl.texture(size, 3, dtype="f2", internal_format=_R11F_G11F_B10F))

    def resize(self, size: tuple[int, int]) -> bool:
        """Make the images for pictures of `size` pixels. Returns whether there was memory for them."""
        self._gl.gc()
        try:
            self._make_images(size)
        except moderngl.Error:
            return False
        return True

    def _make_images(self, size: tuple[int, int]) -> None:
        gl = self._gl
        depth = gl.depth_renderbuffer(size, samples=self._samples)
        self.depth_only = gl.framebuffer(depth_attachment=depth)
        self._light = self._image(size)
        if self._samples:
            samples = gl.texture(size, 3, dtype="f2", samples=self._samples, internal_format=_R11F_G11F_B10F)
            self.target, self._resolved = gl.framebuffer(samples, depth), gl.framebuffer(self._light)
        else:
            self.target = self._resolved = gl.framebuffer(self._light, depth)
        self.picture = gl.framebuffer(gl.texture(size, 4))
        self._blurs: list[moderngl.Framebuffer] = []
        width, height = size[0] // 2, size[1] // 2
        while not self._blurs or height >= 2 * _BLOOM_HEIGHTS[0]:
            width, height = max(width // 2, 1), max(height // 2, 1)
            self._blurs.append(gl.framebuffer(self._image((width, height))))

    def resolve(self) -> None:
        """Average each pixel's samples."""
        if self._samples:
            self._gl.copy_framebuffer(self._resolved, self.target)

    def bloom(self, light: Light) -> None:
        """Halve the brightest light again and again, then add each small image to the next larger."""
        source: Any = self._light
        for blur in self._blurs:
            blur.use()
            self._shrink.draw(source=source, threshold=1 / light.exposure if source is self._light else 0.0)
            source = blur.color_attachments[0]
        self._gl.enable(moderngl.BLEND)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE
        for blur in reversed(self._blurred_in[:-1]):
            blur.use()
            self._spread.draw(source=source)
            source = blur.color_attachments[0]
        self._gl.disable(moderngl.BLEND)

    @property
    def _blurred_in(self) -> list[moderngl.Framebuffer]:
        return [blur for blur in self._blurs if blur.height <= _BLOOM_HEIGHTS[1]]

    def develop(self, light: Light) -> None:
        """Fill `picture`, and leave it bound."""
        self.picture.use()
        self._develop.draw(
            light=self._light,
            blurred=self._blurred_in[0].color_attachments[0],
            bloom=light.bloom / len(self._blurred_in),
            exposure=light.exposure,
            contrast=light.contrast,
            saturation=light.saturation,
            vignette=light.vignette,
        )
