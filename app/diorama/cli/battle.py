"""`diorama battle`: the tank game from file to file. It starts quickly, so it imports nothing that draws."""

import time
from contextlib import ExitStack, closing
from pathlib import Path

from diorama.cli.progress import progress_bar
from diorama.compute.choose import BackendName, open_backend
from diorama.files import atomic_output, check_writable
from diorama.scenes.tanks.engine import Engine, Game
from diorama.scenes.tanks.field import read_field

_DASH = Path("-")


def battle(input: Path, output: Path, timing: Path | None, backend: BackendName, threads: int | None) -> None:
    """Write one score a line to `output`, and the game's microseconds to `timing`."""
    input = Path("/dev/stdin") if input == _DASH else input
    outputs = {"OUTPUT": output} | ({"TIMING": timing} if timing else {})
    outputs = {role: Path("/dev/stdout") if path == _DASH else path for role, path in outputs.items()}
    field = read_field(input)
    for role, path in outputs.items():
        check_writable(path, role)

    with closing(open_backend(backend, threads)) as device, progress_bar("deciding the game"):
        engine = Engine(device)
        start = time.perf_counter()
        game = Game(engine, field)
        scores = game.final_scores()
        microseconds = (time.perf_counter() - start) * 1e6
        del game  # its memory goes back while the device is still open

    texts = ("".join(f"{score}\n" for score in scores.tolist()), f"{microseconds:f}")
    with ExitStack() as drafts:  # neither file is replaced until both are written; then the last entered goes first
        for path, text in reversed(list(zip(outputs.values(), texts, strict=False))):
            drafts.enter_context(atomic_output(path)).write_text(text, encoding="ascii", newline="\n")
