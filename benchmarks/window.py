"""Times one run of the window, for `benchmarks.interfaces`. It imports nothing that the program would not."""

import json
import sys
import time

from diorama.cli.main import hurry

_WINDOW_SECONDS = 1.0


def watch_window(words: list[str], tour: bool) -> dict[str, float]:
    """Open the window as `diorama WORDS` does, but with no wait for the display's refresh."""
    hurry(words)

    from diorama.cli.window import open_loop
    from diorama.scenes.registry import SCENES

    with open_loop(words, vsync=False) as loop:

        def show(name: str) -> float:
            start = time.perf_counter()
            loop.session.switch_to(name)
            loop.frame(1 / 60)
            loop.window.gl.finish()
            return time.perf_counter() - start

        show(loop.session.name)
        figures, frames = {"first frame": time.time()}, []
        while sum(frames) < _WINDOW_SECONDS:
            frames.append(show(loop.session.name))
        figures["frame"] = sum(frames) / len(frames)
        if tour:
            figures["first visit"] = max(show(name) for name in SCENES)
            figures["return"] = max(show(name) for name in SCENES)
        return figures


if __name__ == "__main__":
    print(json.dumps(watch_window([word for word in sys.argv[1:] if word != "--tour"], "--tour" in sys.argv)))
