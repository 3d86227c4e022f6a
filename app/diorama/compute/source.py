"""Reads a kernel file's declarations, so that Python never repeats them.

It understands four things, each starting a line: `constexpr` numbers, `enum`s, `SHARED struct`s and kernels.
From those it writes each kernel's entry point, and assertions that the compiler lays the structs out as Python does.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from diorama.compute.layout import BUILT_IN, CType, Struct, pointer_to, repeated
from diorama.resources import KERNELS, expand_includes

THREADS_PER_BLOCK = 256

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_CONSTANT = re.compile(r"^constexpr (\w+) (\w+) = (-?[\d.]+(?:e-?\d+)?)f?;", re.MULTILINE)
_ENUM = re.compile(r"^enum (\w+)(?: : (\w+))? \{(.*?)\};", re.MULTILINE | re.DOTALL)
_STRUCT = re.compile(r"^SHARED struct (?:alignas\((\d+)\) )?(\w+) \{(.*?)\};", re.MULTILINE | re.DOTALL)
_KERNEL = re.compile(r"^(?:KERNEL|TEAM_KERNEL\((\w+)\))\s+(\w+)\(\s*i64 \w+,(.*?)\)\s*\{", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(r"(?:const )?(\w+)(\*|&)?(?: RESTRICT)? (.+)")
_DECLARATOR = re.compile(r"(\w+)(?:\[(\w+)\])?")


@dataclass(frozen=True)
class Signature:
    """What a launch needs to know of one kernel."""

    name: str
    arguments: Struct  # the count, then the kernel's parameters after its index
    team: int  # the threads that share one index on the GPU; 0 for a plain parallel-for


class _Declared(dict):
    """Says what was looked for, since a declaration in another form is simply not seen."""

    def __init__(self, form: str) -> None:
        self._form = form

    def __missing__(self, name: str) -> None:
        raise KeyError(f"no line starts with {self._form} called {name}; see docs/kernels.md")


class Source:
    """One kernel file with its includes: `text` for a compiler, and its declarations for Python."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.constants: dict[str, int] = _Declared("a whole `constexpr` number written out")  # or an enumerator
        self.reals: dict[str, float] = _Declared("a `constexpr float` written as one number")
        self.structs: dict[str, Struct] = _Declared("a `SHARED struct`")
        self.kernels: dict[str, Signature] = _Declared("a `KERNEL name(i64 i, ...)`")
        self._types = dict(BUILT_IN)
        code = _COMMENT.sub("", text)
        for kind, constant, literal in _CONSTANT.findall(code):
            if literal.lstrip("-").isdigit():
                self.constants[constant] = int(literal)
            if kind in ("float", "double"):
                self.reals[constant] = float(literal)
        for enum in _ENUM.findall(code):
            self._read_enum(*enum)
        checks = [self._read_struct(*struct) for struct in _STRUCT.findall(code)]
        entries = [self._read_kernel(*kernel) for kernel in _KERNEL.findall(code)]
        self.text = "\n".join([text, '#line 1 "generated entry points"', *checks, *entries, ""])

    def _number(self, text: str) -> int:
        return self.constants[text] if text in self.constants else int(text, 0)

    def _read_enum(self, name: str, underlying: str, body: str) -> None:
        self._types[name] = BUILT_IN[underlying or "int"]
        value = -1
        for item in filter(str.strip, body.split(",")):
            enumerator, _, given = map(str.strip, item.partition("="))
            value = self.constants[enumerator] = self._number(given) if given else value + 1

    def _fields(self, declarations: list[str]) -> list[tuple[str, CType]]:
        fields = []
        for text in filter(None, (" ".join(declaration.split()) for declaration in declarations)):
            match = _DECLARATION.fullmatch(text)
            if not match or "=" in text or (match[1] not in self._types and match[1] != "void"):
                raise SyntaxError(f"{self.name}: Python cannot pass `{text}`; see docs/kernels.md")
            kind = pointer_to(self._types.get(match[1])) if match[2] == "*" else self._types[match[1]]
            for field, count in _DECLARATOR.findall(match[3]):
                fields.append((field, repeated(kind, self._number(count)) if count else kind))
        return fields

    def _read_struct(self, alignment: str, name: str, body: str) -> str:
        struct = self.structs[name] = Struct(name, self._fields(body.split(";")), int(alignment or 1))
        self._types[name] = struct.ctype
        return _layout_checks(name, struct)

    def _read_kernel(self, team: str, name: str, parameters: str) -> str:
        fields = self._fields(parameters.split(","))
        arguments = Struct(name, [("launch_count", BUILT_IN["i64"]), *fields])
        self.kernels[name] = Signature(name, arguments, self._number(team) if team else 0)
        members = " ".join(parameters.replace("&", "").replace(",", ";").split())
        values = ", ".join(f"arguments.{field}" for field, _ in fields)
        entry = f"TEAM_ENTRY({name}, {team}, {values})" if team else f"ENTRY({name}, {THREADS_PER_BLOCK}, {values})"
        declaration = f"struct {name}_arguments {{ i64 launch_count; {members}; }};"
        return "\n".join([declaration, _layout_checks(f"{name}_arguments", arguments), entry])


def _layout_checks(name: str, struct: Struct) -> str:
    offsets = " ".join(f"CHECK_OFFSET({name}, {field}, {offset})" for field, offset in struct.offsets.items())
    return f"CHECK_SIZE({name}, {struct.dtype.itemsize}) {offsets}"


def kernel_files(folder: str) -> list[str]:
    """The names of those in a folder under cuda/."""
    return [path.relative_to(KERNELS).as_posix() for path in (KERNELS / folder).rglob("*.cu")]


@cache
def read_source(name: str | Path) -> Source:
    """The kernel file `name` under cuda/, or at an absolute path. Every file starts with the prelude."""
    path = Path(name).as_posix()
    return Source(Path(name).stem, expand_includes(KERNELS, "prelude.cuh", path, line_marker='#line {line} "{name}"'))
