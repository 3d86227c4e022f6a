"""An array in the memory that a back end's kernels work on."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

if TYPE_CHECKING:
    from diorama.compute.backend import Backend

Shape = int | tuple[int, ...]


def normalise(shape: Shape, dtype: DTypeLike) -> tuple[tuple[int, ...], np.dtype]:
    """A shape and a type as numpy would store them: n values of `vec2` are (n, 2) floats."""
    element = np.dtype(dtype)
    sizes = shape if isinstance(shape, tuple) else (shape,)
    return (*map(int, sizes), *element.shape), element.base


class Array:
    """A contiguous array at `pointer`. It holds on to `owner`, whose life keeps the memory allocated."""

    shape: tuple[int, ...]
    dtype: np.dtype

    def __init__(self, backend: Backend, pointer: int, shape: Shape, dtype: DTypeLike, owner: object) -> None:
        self.backend = backend
        self.pointer = pointer
        if type(shape) is int and isinstance(dtype, np.dtype) and not dtype.ndim:  # small games feel this path
            self.shape, self.dtype, self.nbytes = (shape,), dtype, shape * dtype.itemsize
        else:
            self.shape, self.dtype = normalise(shape, dtype)
            self.nbytes = math.prod(self.shape) * self.dtype.itemsize
        self._owner = owner

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice) -> Array:
        """A run of rows that shares this array's memory."""
        start, stop, stride = rows.indices(len(self))
        if stride != 1:
            raise ValueError("an array's rows can only be sliced in one run")
        offset = start * math.prod(self.shape[1:]) * self.dtype.itemsize
        shape = (max(stop - start, 0), *self.shape[1:])
        return Array(self.backend, self.pointer + offset, shape, self.dtype, self._owner)

    def view(self, dtype: DTypeLike) -> Array:
        """The same memory as a flat run of another type."""
        return Array(self.backend, self.pointer, self.nbytes // np.dtype(dtype).itemsize, dtype, self._owner)

    def get(self) -> np.ndarray:
        """A copy on the host, once the kernels launched so far have finished."""
        host = np.empty(self.shape, self.dtype)
        if self.nbytes:
            self.backend.read(self.pointer, host)
        return host

    def set(self, values: ArrayLike) -> None:
        """Overwrite the array with host values, which are broadcast to its shape."""
        host = np.asarray(values, self.dtype)
        if host.shape != self.shape:
            host = np.broadcast_to(host, self.shape)
        if self.nbytes:
            self.backend.write(self.pointer, np.ascontiguousarray(host))

    def clear(self, byte: int = 0) -> None:
        """Set every byte. 0xFF gives -1 in signed arrays and the largest value in unsigned ones."""
        if self.nbytes:
            self.backend.fill(self.pointer, byte, self.nbytes)

    def copy_from(self, source: Array) -> None:
        """Overwrite the array with another of the same size on the same back end."""
        if source.nbytes != self.nbytes:
            raise ValueError(f"cannot copy {source.nbytes} bytes over {self.nbytes}")
        if self.nbytes:
            self.backend.copy(self.pointer, source.pointer, self.nbytes)
