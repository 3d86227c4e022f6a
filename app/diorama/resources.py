"""Finds the kernels, shaders and assets, in a checkout or inside an installed wheel."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

KERNELS = _ROOT / "cuda"
SHADERS = _ROOT / "shaders"
ASSETS = _ROOT / "assets"

_INCLUDE = re.compile(r'\s*#include "(.+?)"')


def expand_includes(folder: Path, *names: str, line_marker: str) -> str:
    """Join source files, replacing each `#include "path"` by that file of `folder` the first time it is named.

    A file from outside `folder` may also include those beside it.
    `line_marker` is a format with `line` and `name`. It is inserted so that compilers report the original place.
    """
    seen: set[str] = set()
    lines: list[str] = []

    def add(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        lines.append(line_marker.format(line=1, name=name))
        for number, line in enumerate((folder / name).read_text(encoding="utf-8").splitlines(), 1):
            if "#include" in line and (include := _INCLUDE.match(line)):
                beside = Path(name).parent / include[1]
                add(beside.as_posix() if beside.is_absolute() and beside.exists() else include[1])
                line = line_marker.format(line=number + 1, name=name)
            lines.append(line)

    for name in names:
        add(name)
    return "\n".join(lines) + "\n"
