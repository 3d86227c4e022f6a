"""A game's starting position: read from a file, or drawn at random."""

import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from diorama.errors import UserError, tell
from diorama.files import reporting

MOST_TANKS = 100_000
LARGEST = 10**9  # of M, N and H

_HEADER = (("M", 0, LARGEST), ("N", 0, LARGEST), ("T", 1, MOST_TANKS), ("H", 1, LARGEST))
_WORD = re.compile(r"[^\s,]+|,")
_NUMBER = re.compile(r"[+-]?[0-9]{1,100}")


@dataclass(frozen=True)
class Field:
    """Tanks on distinct points with 0 ≤ x ≤ width and 0 ≤ y ≤ height."""

    width: int  # M
    height: int  # N
    health: int  # H
    places: np.ndarray  # (T, 2) contiguous int32: x and y

    @property
    def tanks(self) -> int:
        return len(self.places)


def random_field(tanks: int, health: int, width: int, height: int, seed: int) -> Field:
    """Tanks on points chosen evenly. It uses only PCG64's raw bits, which numpy promises never to change."""
    points = (width + 1) * (height + 1)
    if tanks > points:
        raise UserError(f"{tanks:,} tanks do not fit on a {width}x{height} grid; {points:,} would")
    bits = np.random.PCG64(seed)
    if points <= 4 * tanks:
        chosen = np.argsort(bits.random_raw(points), kind="stable")[:tanks]
    else:
        distinct: dict[int, None] = {}
        while len(distinct) < tanks:
            distinct |= dict.fromkeys(raw * points >> 64 for raw in bits.random_raw(tanks - len(distinct)).tolist())
        chosen = np.array(list(distinct))
    return Field(width, height, health, np.stack(np.divmod(chosen, height + 1), axis=1).astype(np.int32))


def read_field(path: Path) -> Field:
    """The file's `M N T H`, and then its first T pairs `x y` or `x,y`."""
    numbers = _numbers(path)
    width, height, tanks, health = (_header_number(path, numbers, *limits) for limits in _HEADER)
    owners: dict[tuple[int, int], int] = {}
    pairs = zip(numbers, numbers, strict=False)
    for tank, ((line, x), (_, y)) in enumerate(itertools.islice(pairs, tanks)):
        if not (0 <= x <= width and 0 <= y <= height):
            raise UserError(f"{path}, line {line}: tank {tank} at ({x}, {y}) is off the {width}x{height} grid")
        if (owner := owners.setdefault((x, y), tank)) != tank:
            raise UserError(f"{path}, line {line}: tanks {owner} and {tank} both stand on ({x}, {y})")
    if len(owners) < tanks:
        raise UserError(f"{path} ends before tank {len(owners)} has its x and y; T is {tanks}")
    if spare := list(numbers):
        tell(
            f"{path} lists more than T = {tanks} points; the first {tanks} count, not the rest from line {spare[0][0]}"
        )
    return Field(width, height, health, np.array(list(owners), np.int32))


def _header_number(path: Path, numbers: Iterator[tuple[int, int]], name: str, least: int, most: int) -> int:
    for line, value in numbers:
        if not least <= value <= most:
            raise UserError(f"{path}, line {line}: {name} must be from {least} to {most:,}, not {value}")
        return value
    raise UserError(f"{path} ends before {name}; it should start with M N T H")


def _numbers(path: Path) -> Iterator[tuple[int, int]]:
    """Each number with its line. A comma may stand between x and y, or within the header, and nowhere else."""
    with reporting("read", path):
        data = path.read_bytes()
    whole = data.decode(json.detect_encoding(data), errors="replace")  # by its byte-order mark, or else UTF-8
    count, padded = 0, re.search(r"(?<!\S)0[0-9]", whole)  # in a file that pads with zeros, 1,005 is a pair
    for line, text in enumerate(re.split(r"\r\n?|\n", whole), 1):
        words = _WORD.findall(text)
        for before, word, after in zip([",", *words], words, [*words[1:], ","], strict=False):
            if word == ",":
                misplaced = count >= len(_HEADER) and count % 2 == 0
                if re.fullmatch("[0-9]{3}", after) and (misplaced or (after[0] == "0" and not padded)):
                    raise UserError(f"{path}, line {line}: write {before},{after} without a thousands separator")
                if "," in (before, after) or misplaced:
                    raise UserError(f"{path}, line {line}: a comma belongs only between a tank's x and y")
            elif _NUMBER.fullmatch(word):
                count += 1
                yield line, int(word)
            else:
                raise UserError(f"{path}, line {line}: expected a whole number, not {word[:40]!r}")
