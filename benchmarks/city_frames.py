"""Whole frames of the city at 1920×1080: a step, the drawing and the overlay, during an outbreak."""

import argparse
from pathlib import Path

from benchmarks.harness import report, time_frames

TARGETS = {1_000_000: 8.0, 10_000_000: 16.0}  # ms a frame on an H100 or H200
CLOSE_UP = "camera:0:0:0:70:-0.6:-0.45"
VIEWS = {  # name: map, look, and the keys that place the camera
    "open": ("open", "night", ""),
    "open, 3D": ("open", "day", ""),
    "open, among the figures": ("open", "day", CLOSE_UP),
    "open, all sprites": ("open", "day", "camera:0:0:0:330:-0.6:-0.6"),
    "Washington": ("washington", "night", ""),
    "Washington, 3D": ("washington", "day", ""),
    "Washington, density": ("washington", "heat", ""),
    "Washington, street map": ("washington", "map", ""),
    "Washington, along the pool": ("washington", "day", "camera:-1000:0:0:260:-0.2:-0.25"),
    "Chicago": ("chicago", "night", ""),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=("auto", "cuda", "cpu"), default="auto")
    parser.add_argument("--citizens", type=int, nargs="+", default=list(TARGETS))
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=list(VIEWS), metavar="NAME")
    parser.add_argument("--frames", type=int, default=60)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="save a frame of each view there")
    arguments = parser.parse_args()
    for citizens in arguments.citizens:
        for name in arguments.views:
            city, look, keys = VIEWS[name]
            if city == "chicago" and citizens > 5_000_000:  # they would not fit
                continue
            words = f"city --backend {arguments.backend} --map {city} --look {look} --citizens {citizens} --saucers 5"
            words += f" --zombies {citizens // 5000 + 1} --soldiers {citizens // 2000 + 1}"  # too few to end it
            words += f" --keys g,wait:{3 * arguments.frames},{keys}"
            picture = arguments.pictures and arguments.pictures / f"{citizens} {name}.png"
            frames = time_frames(words.split(), frames=arguments.frames, picture=picture)
            report(f"{citizens:,} citizens: {name}", frames.total, "ms", at_most=TARGETS.get(citizens))
            print(frames.breakdown(), flush=True)


if __name__ == "__main__":
    main()
