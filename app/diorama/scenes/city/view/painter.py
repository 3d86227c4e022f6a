"""The city's shaders, each compiled for a look when that is first shown, and the uniforms that they all share."""

from typing import Any

from diorama.graphics.shader import Shader
from diorama.graphics.stage import Stage
from diorama.scenes.city.view.looks import LOOKS, Look


class Painter:
    """`shared` holds the values of the uniforms in surroundings.glsl."""

    def __init__(self, stage: Stage, look: Look) -> None:
        self.stage, self.look = stage, look
        self.shared: dict[str, Any] = {}

    def shader(self, name: str, fragment: str = "", **uniforms: Any) -> Shader:
        """The program of `name`.vert and `fragment`.frag or `name`.frag, ready to draw."""
        looks = {look.upper(): int(look == self.look.name) for look in LOOKS}
        shader = self.stage.shader(f"city/{name}.vert", f"city/{fragment or name}.frag", **looks)
        shader.set(**self.shared, **uniforms)
        return shader
