"""Keeps compiled kernels in the user's cache folder."""

import atexit
import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from diorama.errors import UserError
from diorama.files import atomic_output

MOST_BYTES = 10**9
_IN_USE_SECONDS = 60  # a file that was found this recently may be about to be loaded
_DIGITS = 20  # of a digest
_OURS = re.compile(".+" + f"-[0-9a-f]{{{_DIGITS}}}" * 2)
_unkept: dict[str, Path] = {}  # what the cache folder would not take


def cache_folder() -> Path:
    """Where compiled kernels are kept: $DIORAMA_CACHE, or the platform's usual place."""
    return Path(os.environ.get("DIORAMA_CACHE") or platformdirs.user_cache_path("diorama")).absolute()


@cache
def _folder_for_this_run() -> Path:
    folder = tempfile.mkdtemp(prefix="diorama-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGITS]


def _is_whole(path: Path) -> bool:
    with path.open("rb") as file:
        return path.stem.endswith(hashlib.file_digest(file, "sha256").hexdigest()[:_DIGITS])


def _store(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as draft:
        draft.write_bytes(data)
    return path


def _make_room(size: int) -> None:
    """Delete the files that were used longest ago. The folder may be the user's, so other files are never touched."""
    with suppress(OSError):  # another run may be doing the same
        files = [(path.stat(), path) for path in cache_folder().iterdir() if _OURS.fullmatch(path.stem)]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            size += status.st_size
            if size > MOST_BYTES and time.time() - status.st_mtime > _IN_USE_SECONDS:
                path.unlink()


def cached(name: str, key: Sequence[str], suffix: str, build: Callable[[], bytes]) -> Path:
    """The file that `build` makes, built only if `key` (source, flags, compiler and target) is new.

    A file's name ends in the digest of its contents, so a damaged one is noticed and never loaded.
    """
    stem = f"{name}-{_digest(repr(list(key)).encode())}"
    if stem in _unkept:
        return _unkept[stem]
    with suppress(OSError):
        for path in cache_folder().glob(f"{stem}-*{suffix}"):
            if _is_whole(path):
                with suppress(OSError):
                    path.touch()
                return path
    data = build()
    file_name = f"{stem}-{_digest(data)}{suffix}"
    try:
        _make_room(len(data))
        return _store(cache_folder() / file_name, data)
    except (OSError, UserError):  # a cache that cannot be written costs only time
        return _unkept.setdefault(stem, _store(_folder_for_this_run() / file_name, data))
