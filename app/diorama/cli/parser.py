"""An argument parser whose mistakes are one line, the kinds of value it reads, and `battle`, which needs no more."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, get_args

from diorama.compute.choose import MAX_THREADS, BackendName
from diorama.errors import UserError

MAX_SIZE = 8192  # pixels a side
MIN_SIZE = 16


class Parser(argparse.ArgumentParser):
    """Options must be spelt out, so that a new one never changes what an old command line means."""

    def __init__(self, prog: str, description: str, **options: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, description=description, allow_abbrev=False, formatter_class=formatter, **options)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # so that -1,0 is a value, as from Python 3.14 on

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message.removeprefix('argument ')} (see `{self.prog} --help`)")


def number(kind: type, least: float, most: float) -> Callable[[str], Any]:
    """A reader of `int`s or `float`s within limits. Whole numbers may be written as 1e6."""

    def read(text: str) -> Any:
        try:
            value = int(text) if text.isdecimal() else float(text)
        except ValueError:
            value = float("nan")
        if not (least <= value <= most and value == kind(value)):
            noun = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"should be {noun} from {least:,} to {most:,}, not {text!r}")
        return kind(value)

    return read


def picture_size(text: str) -> tuple[int, int]:
    """Reads WxH."""
    match = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text.strip())
    if not match or not all(MIN_SIZE <= int(side) <= MAX_SIZE for side in match.groups()):
        raise argparse.ArgumentTypeError(f"should be like 1920x1080, {MIN_SIZE} to {MAX_SIZE} a side, not {text!r}")
    return int(match[1]), int(match[2])


def file_ending(*suffixes: str) -> Callable[[str], Path]:
    """A reader of paths with one of these suffixes."""

    def read(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"{text} should end in {' or '.join(suffixes)}")
        return Path(text)

    return read


def battle(words: list[str]) -> None:
    """`diorama battle`. Its few options are read here, with no settings class, so that it starts at once."""
    parser = Parser("diorama battle", "Play the tank game from one file to another.")
    parser.add_argument("input", type=Path, metavar="INPUT", help="M N T H, and then T pairs x y")
    parser.add_argument("output", type=Path, metavar="OUTPUT", help="gets one score a line")
    parser.add_argument("timing", type=Path, metavar="TIMING", nargs="?", help="gets the game's microseconds")
    parser.add_argument("--backend", choices=get_args(BackendName), default="auto", help="where kernels run")
    parser.add_argument("--threads", type=number(int, 1, MAX_THREADS), metavar="N", help="CPU threads")
    options = parser.parse_intermixed_args(words)
    from diorama.cli import battle

    battle.battle(**vars(options))
