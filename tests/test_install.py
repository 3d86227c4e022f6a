"""A wheel carries all that the program needs, and runs from anywhere."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from diorama.scenes.registry import SCENES
from tests.support import ROOT, metrics


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked in a read-only folder with an awkward name."""
    wheels = pytest.importorskip("hatchling.builders.wheel")
    folder = tmp_path_factory.mktemp("wheel") / "mes programmes é"
    (wheel,) = wheels.WheelBuilder(str(ROOT)).build(directory=str(folder.parent), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o555)
    return folder


def run_installed(folder, work, *words):
    program = f"""
from diorama import resources
from diorama.cli.main import main
assert resources.KERNELS.is_relative_to({str(folder)!r})
raise SystemExit(main())
"""
    variables = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}
    result = subprocess.run([sys.executable, "-B", "-c", program, *words], cwd=work, env=variables, capture_output=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("scene", SCENES)
def test_an_installed_scene_runs_and_draws_and_writes_nothing_beside_itself(installed, scene, tmp_path):
    before = set(installed.rglob("*"))
    figures = json.loads(run_installed(installed, tmp_path, "metrics", scene, "--steps=5", "--json"))
    run_installed(installed, tmp_path, "screenshot", scene, "--steps=5", "--size=160x90", "-o", "à voir.png")
    assert figures["state_hash"] == metrics(scene, "--steps=5")["state_hash"]
    assert len(Image.open(tmp_path / "à voir.png").getcolors(160 * 90)) > 200
    assert set(installed.rglob("*")) == before
