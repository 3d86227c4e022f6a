"""`diorama metrics`: runs a scene with no window and no GL, and prints its figures."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from diorama.cli.options import read_options
from diorama.cli.parser import Parser
from diorama.cli.running import add_steps, open_session, play
from diorama.scenes.contract import Simulation


def state_hash(simulation: Simulation) -> str:
    """A digest of the state: the same on every back end, for the same seed, input and steps."""
    digest = hashlib.sha256()
    for array in simulation.state():
        digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]


def main(words: list[str]) -> None:
    parser = Parser(
        "diorama metrics",
        "Run a scene with no window, and print its figures.",
        epilog="`diorama metrics SCENE --help` adds a scene's options.",
    )
    add_steps(parser, "spray and tanks run to their end")
    parser.add_argument("--json", action="store_true", help="print one JSON object in place of a table")
    options = read_options(parser, words)
    with open_session(options) as session:
        play(session, options, options.command.steps)
        simulation = session.scene.simulation
        figures = {
            "scene": session.name,
            "backend": simulation.backend.name,
            "device": simulation.backend.device,
            "seed": options.settings(session.name).seed,
            "steps": simulation.steps,
            "seconds": session.running[session.name].seconds,
            "state_hash": state_hash(simulation),
            **simulation.metrics(),
        }
    if options.command.json:
        print(json.dumps(figures, default=lambda value: value.tolist()))
    else:
        rows = list(_rows("", figures))
        width = max(len(name) for name, _ in rows)
        print("\n".join(f"{name:<{width}}  {value}" for name, value in rows))


def _rows(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _rows(f"{name}.{key}" if name else key, inner)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        yield from _rows(name, dict(enumerate(value, 1)))
    else:
        yield name, str(value) if name == "seed" else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return "  ".join(map(_text, value))
    if isinstance(value, bool | str) or value is None:
        return "none" if value is None else str(value)
    return f"{value:,}" if isinstance(value, int | np.integer) else f"{value:.6g}"
