"""Makes the README's pictures with the program itself: `python -m docs.gallery [FOLDER]`."""

import shlex
import sys
import tempfile
from pathlib import Path

from PIL import Image

from diorama.cli.main import main

SHOTS = {
    "ocean": "--steps 600",
    "spray": "--steps 7300 --particles 4e7",
    "tanks": "--steps 0 --keys wait:9,camera:0.3:0.3:0.6:6.6:-1.15:-0.25",
    "city": "--steps 0 --saucers 5 --zombies 40 --keys wait:1500,g,wait:500",
}


def make(scene: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shot = Path(scratch, "shot.png")
        options = [*shlex.split(SHOTS[scene]), "--size", "2560x1440", "--quality", "full", "-o", str(shot)]
        if status := main(["screenshot", scene, *options]):
            raise SystemExit(status)
        Image.open(shot).reduce(2).save(folder / f"{scene}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    for name in SHOTS:
        make(name, Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("pictures"))
