"""C++ types as Python sees them: their numpy type, their place in a struct, and how a value becomes bytes."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from diorama.compute.array import Array


@dataclass(frozen=True)
class CType:
    """One C++ type."""

    dtype: np.dtype
    alignment: int
    code: str  # its format for `struct.pack`
    convert: Callable[[Any], Any]  # from a Python value to what that format takes


def scalar(code: str) -> CType:
    """The number type with this `struct` format code."""
    dtype = np.dtype(code)
    return CType(dtype, dtype.itemsize, code, float if dtype.kind == "f" else int)


def repeated(element: CType, count: int, alignment: int = 0) -> CType:
    """`element[count]`, which is also what a vector is. Missing rows at the end are zero."""
    dtype = np.dtype((element.dtype.base, (count, *element.dtype.shape)))

    def convert(values: Any) -> bytes:
        data = np.asarray(values, dtype.base).tobytes()
        if len(data) > dtype.itemsize:
            raise ValueError(f"more than {count} values")
        return data

    return CType(dtype, alignment or element.alignment, f"{dtype.itemsize}s", convert)


def pointer_to(element: CType | None) -> CType:
    """A pointer, which takes an `Array` of its element type (any type for `void`), or None."""
    wanted = element and element.dtype.base

    def convert(array: Array | None) -> int:
        if array is None:
            return 0
        if wanted is not None and array.dtype is not wanted and array.dtype != wanted:
            raise TypeError(f"expected an array of {wanted}, not of {array.dtype}")
        return array.pointer

    return CType(np.dtype(np.uint64), 8, "Q", convert)


class Struct:
    """A C++ struct. `dtype` makes arrays of it; calling it with every field by name makes one to pass to a kernel."""

    def __init__(self, name: str, fields: Sequence[tuple[str, CType]], alignment: int = 1) -> None:
        self.name = name
        self.fields = dict(fields)
        self.offsets: dict[str, int] = {}
        codes, end = "=", 0
        for field, kind in fields:
            padding = -end % kind.alignment
            self.offsets[field] = end + padding
            codes += f"{padding}x{kind.code}"
            end += padding + kind.dtype.itemsize
            alignment = max(alignment, kind.alignment)
        self._packer = struct.Struct(f"{codes}{-end % alignment}x")
        self.dtype = np.dtype(
            {
                "names": list(self.fields),
                "formats": [kind.dtype for _, kind in fields],
                "offsets": list(self.offsets.values()),
                "itemsize": self._packer.size,
            }
        )
        self.ctype = CType(self.dtype, alignment, f"{self.dtype.itemsize}s", self._bytes_of)
        self._converters = [kind.convert for _, kind in fields]

    def __call__(self, **values: Any) -> Record:
        if values.keys() != self.fields.keys():
            raise TypeError(f"{self.name}: missing or unknown fields {sorted(values.keys() ^ self.fields.keys())}")
        return Record(self, values, self.pack([values[field] for field in self.fields]))

    def pack(self, values: Sequence[Any]) -> bytes:
        """The struct's bytes, from one value for each field in order."""
        if len(values) != len(self.fields):
            raise TypeError(f"{self.name}({', '.join(self.fields)}) takes {len(self.fields)} values, not {len(values)}")
        try:
            return self._packer.pack(*[convert(v) for convert, v in zip(self._converters, values, strict=True)])
        except (TypeError, ValueError, AttributeError, struct.error) as error:
            raise TypeError(f"{self.name}({', '.join(self.fields)}): {error}") from error

    def _bytes_of(self, value: Record | np.void) -> bytes:
        if value.dtype is not self.dtype and value.dtype != self.dtype:
            raise TypeError(f"expected a {self.name}")
        return value.tobytes()


@dataclass(frozen=True, eq=False)
class Record:
    """One packed struct. It keeps alive the arrays that its pointers refer to."""

    struct: Struct
    values: dict[str, Any]
    data: bytes

    @property
    def dtype(self) -> np.dtype:
        return self.struct.dtype

    def tobytes(self) -> bytes:
        return self.data

    def replace(self, **changes: Any) -> Record:
        """A copy with some fields changed."""
        return self.struct(**self.values | changes)


_FLOAT = scalar("f")
_NUMBERS = {"i8": "b", "u8": "B", "i16": "h", "u16": "H", "i32": "i", "int": "i", "u32": "I", "i64": "q", "u64": "Q"}
BUILT_IN = {name: scalar(code) for name, code in _NUMBERS.items()} | {
    "bool": scalar("?"),
    "float": _FLOAT,
    "double": scalar("d"),
    "half": scalar("e"),
    "vec2": repeated(_FLOAT, 2, alignment=8),
    "vec3": repeated(_FLOAT, 3),
    "vec4": repeated(_FLOAT, 4, alignment=16),
}
