"""GL contexts with no window, and what kind of renderer a context has."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache

import moderngl

from diorama.errors import UserError

GL_VERSION = (3, 3)
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


@cache
def headless_context() -> moderngl.Context:
    """The one context that needs no display. On Linux that takes EGL; moderngl's default there is X11."""
    options: dict = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **options)
    except Exception as error:  # glcontext raises nothing narrower
        raise UserError(f"cannot start OpenGL 3.3: {error} (`diorama doctor` says how to mend it)") from error


def flusher(gl: moderngl.Context) -> Callable[[], None]:
    """glFlush, which moderngl leaves out. It starts the drawing queued so far, so that Python works alongside it."""
    return ctypes.CFUNCTYPE(None)(gl.mglo._context.load_opengl_function("glFlush"))


def renderer_name(gl: moderngl.Context) -> str:
    """What draws, in the driver's words."""
    return gl.info["GL_RENDERER"]


def is_software(gl: moderngl.Context) -> bool:
    """Whether the CPU does the drawing."""
    return any(name in renderer_name(gl).lower() for name in _SOFTWARE_RENDERERS)
