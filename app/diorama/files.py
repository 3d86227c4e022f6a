"""Reading users' files with clear errors, and writing theirs without ever leaving half of one."""

import itertools
import os
import re
import secrets
import shutil
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from diorama.errors import UserError

_INPUT = "an input"
_ledgers: list[dict[object, str]] = []  # the role that each file has in the running command


@contextmanager
def guarding_files() -> Iterator[None]:
    """Within the block, no output can also be an input or another output, in either order or under any name."""
    _ledgers.append({})
    try:
        yield
    finally:
        _ledgers.pop()


def _identity(path: Path) -> object:
    """What all the names of a file have in common. None for a device or a pipe, which can have any number of roles."""
    if not path.exists():
        return os.path.realpath(path)
    status = path.stat()
    return (status.st_dev, status.st_ino) if path.is_file() else None


def claim(path: Path, role: str = _INPUT) -> None:
    """Note a file as an input, or as the output of the argument `role`. Refuse it if it is already something else."""
    if role != _INPUT and _descriptor(path) is not None:
        role = "the output stream"  # which outputs can share, in turn
    with suppress(OSError, ValueError):  # a name that cannot be looked up is reported when it is opened
        if _ledgers and (identity := _identity(path)) and (earlier := _ledgers[-1].setdefault(identity, role)) != role:
            output, other = (earlier, role) if role == _INPUT else (role, earlier)
            raise UserError(f"{output} and {other} are the same file, {path}; give {output} another name")


@contextmanager
def reporting(verb: str, path: Path) -> Iterator[None]:
    """Turn the operating system's refusal to `verb` a file into a message that names it."""
    try:
        if verb == "read":
            claim(path)
        yield
    except OSError as error:
        raise UserError(f"cannot {verb} {path}: {error.strerror or error}") from error


def read_text(path: Path) -> str:
    """A UTF-8 file's text, without its byte-order mark and with every kind of line end as a newline."""
    try:
        with reporting("read", path):
            return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text; save it as UTF-8") from error


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's contents."""
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        hint = "; write a path with / or in 'single quotes'" * bool(re.search(r"hex value|nescaped", str(error)))
        raise UserError(f"{path}: {error}{hint}") from error


def is_stream(path: Path) -> bool:
    """Whether this is a device or a pipe, which is written to and never replaced."""
    return path.is_char_device() or path.is_fifo()


def _descriptor(path: Path) -> int | None:
    """The open file that a path such as /dev/stdout stands for. Opening it again would empty a log that it leads to."""
    number = path.name if path.parent in (Path("/dev/fd"), Path("/proc/self/fd")) else ""
    return int(number) if number.isdecimal() else {Path("/dev/stdout"): 1, Path("/dev/stderr"): 2}.get(path)


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    """A new, empty file in the folder where `path` really lies, with the same suffix. It is removed afterwards."""
    if path.is_dir():
        raise UserError(f"cannot write {path}: it is a folder")
    if path.exists() and not os.access(path, os.W_OK):
        raise UserError(f"cannot write {path}: it is read-only")
    draft = Path(os.path.realpath(path)).with_name(f".diorama-{secrets.token_hex(6)}{path.suffix}")
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path, role: str) -> None:
    """Find an unwritable output or a full disk before the long work. `role` is the argument that named the file."""
    with reporting("write", path):
        claim(path, role)
        if _descriptor(path) is None and not is_stream(path):
            with _draft_beside(path) as draft:
                draft.write_bytes(b"\0")


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a finished file to `path`. A link stays a link, and a private file stays private."""
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(os.path.realpath(path))


@contextmanager
def atomic_output(path: Path) -> Iterator[Path]:
    """Yield a file to write to. It becomes `path` if the block succeeds; otherwise `path` stays as it was."""
    with reporting("write", path):
        if (descriptor := _descriptor(path)) is not None:
            with tempfile.TemporaryDirectory() as folder, open(descriptor, "wb", closefd=False) as stream:
                yield Path(folder, "draft")
                stream.write(Path(folder, "draft").read_bytes())
        elif is_stream(path):
            yield path
        else:
            with _draft_beside(path) as draft:
                yield draft
                put_in_place(draft, path)


def unused_path(path: Path) -> Path:
    """`path` if no file has that name, or else the first free one of NAME-2.EXT, NAME-3.EXT and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def fresh_path(subject: str, suffix: str) -> Path:
    """A name in the current folder that no file has, such as diorama-ocean-20270103-101500.png."""
    return unused_path(Path(f"diorama-{subject}-{time.strftime('%Y%m%d-%H%M%S')}{suffix}"))
