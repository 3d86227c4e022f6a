"""Each scene looks as it did, on the software renderer. `--regenerate` accepts the present look."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from diorama.graphics.context import renderer_name
from diorama.scenes.registry import SCENES
from tests.support import draw

REFERENCES = Path(__file__).with_name("looks")
LOOKS = {f"{scene}-{quality}": (scene, "wait:60", quality) for scene in SCENES for quality in ("light", "full")}


@pytest.mark.parametrize("name", LOOKS)
def test_a_scene_looks_like_its_reference(name, gl, cpu, request, tmp_path):
    if "llvmpipe" not in renderer_name(gl):
        pytest.skip("the references are llvmpipe's")
    scene, keys, quality = LOOKS[name]
    picture = Image.fromarray(draw(gl, cpu, scene, keys, size=(640, 360), quality=quality, hud=False)).reduce(2)
    if request.config.getoption("--regenerate"):
        picture.save(REFERENCES / f"{name}.png", optimize=True)
    reference, seen = np.asarray(Image.open(REFERENCES / f"{name}.png"), int), np.asarray(picture, int)
    difference = np.abs(seen - reference)
    comparison = tmp_path / f"{name}.png"
    Image.fromarray(np.hstack([reference, seen, np.minimum(8 * difference, 255)]).astype(np.uint8)).save(comparison)
    # Versions of Mesa round differently everywhere, by a little. A changed model differs in one place, by a lot.
    assert difference.mean() < 1.5, comparison
    assert (difference.max(axis=2) > 40).mean() < 0.002, comparison
