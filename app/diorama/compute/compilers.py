"""Turns one kernel source into a cubin or a shared library, with flags that make both compute the same bits."""

import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from diorama.compute.cache import cached
from diorama.compute.source import Source
from diorama.errors import UserError

# No fused multiply-add unless the source says `fmaf`; IEEE division, square root and denormals.
NVRTC_FLAGS = (
    *("--std=c++17", "--fmad=false", "--prec-div=true", "--prec-sqrt=true", "--ftz=false", "-lineinfo"),
    "--device-as-default-execution-space",  # so that what needs no annotation on the CPU needs none here
)
CPU_FLAGS = (
    *("-std=c++17", "-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-fopenmp-simd"),
    *("-fno-strict-aliasing", "-fno-exceptions", "-fno-rtti", "-fno-stack-protector", "-fvisibility=hidden"),
    *("-shared", "-fPIC", "-nostdlib"),
)
_NATIVE = (
    ("-march=native", "-mprefer-vector-width=512") if platform.machine() in ("x86_64", "AMD64") else ("-mcpu=native",)
)
_LIBRARY_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")


class CompileError(UserError):
    """A compiler refused a kernel file. The message is its first error, and the note is all that it said."""

    def __init__(self, source: Source, log: str) -> None:
        first = next((line for line in log.splitlines() if "error" in line), log.strip())
        super().__init__(f"cannot compile the {source.name} kernels: {first}")
        self.add_note(log)


def compile_cubin(source: Source, architecture: str) -> bytes:
    """Compile with NVRTC for an architecture such as sm_90. This needs no GPU."""
    from cuda.bindings import nvrtc

    flags = [flag.encode() for flag in (*NVRTC_FLAGS, f"--gpu-architecture={architecture}")]
    _, program = nvrtc.nvrtcCreateProgram(source.text.encode(), source.name.encode(), 0, [], [])
    try:
        (status,) = nvrtc.nvrtcCompileProgram(program, len(flags), flags)
        if status != nvrtc.nvrtcResult.NVRTC_SUCCESS:
            log = bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1])
            nvrtc.nvrtcGetProgramLog(program, log)
            raise CompileError(source, log.decode(errors="replace").rstrip("\0"))
        cubin = bytearray(nvrtc.nvrtcGetCUBINSize(program)[1])
        nvrtc.nvrtcGetCUBIN(program, cubin)
        return bytes(cubin)
    finally:
        nvrtc.nvrtcDestroyProgram(program)


def cached_cubin(source: Source, architecture: str) -> Path:
    """The cubin's file, compiled if need be."""
    from cuda.bindings import nvrtc

    key = [source.text, *NVRTC_FLAGS, str(nvrtc.nvrtcVersion()[1:]), architecture]
    return cached(source.name, key, ".cubin", lambda: compile_cubin(source, architecture))


def cpu_compiler() -> list[str]:
    """The command that compiles C++: $CXX when set, or else the `ziglang` package's."""
    if words := shlex.split(os.environ.get("CXX", ""), posix=os.name == "posix"):
        if not (program := shutil.which(words[0])):
            raise UserError(f"$CXX names {words[0]}, which is not a program; unset it to use the bundled compiler")
        return [program, *words[1:]]
    package = importlib.util.find_spec("ziglang")
    if not (package and package.origin and (zig := shutil.which("zig", path=Path(package.origin).parent))):
        raise UserError("no C++ compiler for the CPU back end: `pip install ziglang`, or set $CXX")
    return [zig, "c++"]


def compile_library(source: Source, target: tuple[str, ...] = _NATIVE) -> bytes:
    """Compile to a shared library for this processor, or for the `target` that other flags name."""
    with tempfile.TemporaryDirectory(prefix="diorama-") as folder:
        Path(folder, "kernels.cpp").write_text(source.text, encoding="utf-8")
        command = [*cpu_compiler(), *CPU_FLAGS, *target, "kernels.cpp", "-o", "kernels.out"]
        environment = os.environ | {"ZIG_GLOBAL_CACHE_DIR": folder, "ZIG_LOCAL_CACHE_DIR": folder}
        result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, errors="replace")
        if result.returncode:
            raise CompileError(source, result.stderr or f"{command[0]} failed, and said nothing")
        return Path(folder, "kernels.out").read_bytes()


def cached_library(source: Source) -> Path:
    """The shared library's file, compiled if need be."""
    compiler = cpu_compiler()
    build = Path(compiler[0]).stat()
    processor = [platform.node(), platform.machine(), str(np.show_config(mode="dicts")["SIMD Extensions"])]
    key = [source.text, *CPU_FLAGS, *_NATIVE, *compiler, str(build.st_size), str(build.st_mtime), *processor]
    return cached(source.name, key, _LIBRARY_SUFFIX, lambda: compile_library(source))
