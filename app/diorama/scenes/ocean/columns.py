"""A table with a row for each ship, kept as one array for each column, and short lists of its rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from diorama.compute.array import Array
from diorama.compute.backend import Backend
from diorama.compute.layout import Struct


class Columns:
    """The arrays of a struct such as `Fleet`. Kernels take `record`, which is replaced when the table grows."""

    def __init__(self, backend: Backend, struct: Struct, columns: Mapping[str, DTypeLike], **others: Any) -> None:
        """`columns` gives the type of one row of each array, and `others` the struct's remaining fields."""
        self.count = 0
        self._backend, self._types = backend, columns
        self._arrays = {name: backend.empty(0, dtype) for name, dtype in columns.items()}
        self.record = struct(count=0, **self._arrays, **others)

    def __getitem__(self, name: str) -> Array:
        return self._arrays[name][: self.count]

    def grow(self, count: int) -> None:
        """Add rows of zeros until there are `count`. Room doubles, so adding ships one by one stays cheap."""
        for name, old in self._arrays.items():
            if count > len(old):
                self._arrays[name] = self._backend.zeros(max(count, 2 * len(old)), self._types[name])
                self._arrays[name][: len(old)].copy_from(old)
        self.count = count
        self.record = self.record.replace(count=count, **self._arrays)


class IdList:
    """A few ships' ids for a kernel. They are usually the same frame after frame, and then nothing is uploaded."""

    def __init__(self, backend: Backend, most: int) -> None:
        self._array = backend.empty(most, np.int32)
        self._ids: list[int] = []

    def holding(self, ids: list[int]) -> Array:
        """An array that starts with `ids`."""
        if ids != self._ids:
            self._ids = ids
            self._array[: len(ids)].set(ids)
        return self._array
