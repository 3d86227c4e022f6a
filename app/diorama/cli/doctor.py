"""`diorama doctor`: tries each part for real, and says how to mend what does not work."""

import shutil
import sys
from contextlib import ExitStack, closing

import moderngl
import numpy as np

from diorama import __version__
from diorama.cli.parser import Parser
from diorama.compute.backend import Backend
from diorama.compute.cache import cache_folder
from diorama.compute.compilers import cpu_compiler
from diorama.compute.cpu import CpuBackend
from diorama.compute.gpu import CudaBackend, CudaUnavailable
from diorama.errors import UserError
from diorama.graphics.bridge import Bridge
from diorama.graphics.context import headless_context, is_software, renderer_name
from diorama.viewer.window import Window

_GET_GL = "install a graphics driver; on Debian or Ubuntu, `sudo apt install libegl1 libgl1 libgl1-mesa-dri`"
_GET_CUDA = "install the CUDA 12 or 13 toolkit and run ./run again, or `pip install '.[cuda13]'` (or cuda12)"
_SHARE = (
    "frames are copied, which is only slower. GL must draw on the NVIDIA card: on a Linux laptop try "
    "`__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia diorama`. WSL2 cannot share"
)


def _report(part: str, works: bool, finding: object, remedy: str = "") -> bool:
    print(f"{part:<12} {'ok' if works else 'no':<3} {finding}")
    if remedy and not works:
        print(f"{'':<16} {remedy}")
    return works


def _check_kernels(part: str, backend: Backend, remedy: str) -> bool:
    """Compile and run one small kernel."""
    try:
        squares = backend.empty(1000, np.int32)
        backend.load("selftest.cu").kernel("square")(len(squares), squares)
        right = np.array_equal(squares.get(), np.arange(1000) ** 2)
    except UserError as error:
        return _report(part, False, error, remedy)
    compiler = "NVRTC" if backend.name == "cuda" else cpu_compiler()[0]
    return _report(part, right, f"{backend.device}; compiled by {compiler}", "a test kernel gave wrong answers")


def _open_cuda(stack: ExitStack) -> Backend | None:
    try:
        backend = stack.enter_context(closing(CudaBackend()))
    except CudaUnavailable as error:
        no_driver = "no NVIDIA driver was found; everything runs on the CPU instead"
        _report("CUDA", False, error.reason, _GET_CUDA if shutil.which("nvidia-smi") else no_driver)
        return None
    return backend if _check_kernels("CUDA", backend, "use the NVRTC that matches the driver") else None


def _check_gl(part: str, gl: moderngl.Context, cuda: Backend | None) -> None:
    software = " (software, so the light quality is used)" * is_software(gl)
    _report(part, True, f"{renderer_name(gl)}, OpenGL {gl.version_code / 100:.1f}{software}")
    if cuda:
        bridge = Bridge(gl, cuda)
        _report("  interop", not bridge.copying, bridge.copying or "kernels write straight into GL's buffers", _SHARE)


def main(words: list[str]) -> int:
    """Exits with status 1 only if no back end can run kernels."""
    Parser("diorama doctor", "Check the back ends, OpenGL and interop.").parse_args(words)
    _report(
        "Diorama",
        True,
        f"{__version__}, in Python {sys.version.split()[0]} on {sys.platform}; kernels are cached in {cache_folder()}",
    )
    with ExitStack() as stack:
        cpu_works = _check_kernels("CPU", stack.enter_context(closing(CpuBackend())), "`pip install ziglang`")
        cuda = cuda_untried = _open_cuda(stack)
        try:
            with closing(Window((64, 64), visible=False)) as window:
                _check_gl("window", window.gl, cuda)
                cuda_untried = None  # CUDA shares only with the first GL context that it meets
        except UserError as error:
            _report("window", False, error, f"run on a desktop, and {_GET_GL}")
        try:
            _check_gl("screenshots", headless_context(), cuda_untried)
        except UserError as error:
            _report("screenshots", False, error.__cause__, _GET_GL)
    return int(not (cpu_works or cuda))
