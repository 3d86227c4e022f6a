"""Imports point one way, and what promises to need no GL needs none."""

import ast
import subprocess
import sys

import pytest

from diorama.scenes.registry import SCENES
from tests.support import ROOT

PACKAGE = ROOT / "app" / "diorama"
LAYERS = ["compute", "graphics", "scenes", "viewer", "cli"]  # each may import those before it
GL_LIBRARIES = {"moderngl", "moderngl_window", "glfw", "glcontext", "pyglet"}


def imports():
    """Pairs of a module and something it imports, each as a tuple of names."""
    for path in PACKAGE.rglob("*.py"):
        module = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((module, (*node.module.split("."), name.name)) for name in node.names)
            elif isinstance(node, ast.Import):
                yield from ((module, tuple(name.name.split("."))) for name in node.names)


def rank(name):
    return LAYERS.index(name) if name in LAYERS else len(LAYERS) if name == "__main__" else -1


def test_no_layer_imports_a_later_one():
    assert [(a, b) for a, b in imports() if b[0] == "diorama" and rank(b[1]) > rank(a[0])] == []


def test_no_scene_imports_another_and_only_battle_names_one():
    named = [(a, b) for a, b in imports() if b[:2] == ("diorama", "scenes") and b[2] in SCENES]
    assert [(a, b) for a, b in named if a[:2] not in (b[1:3], ("cli", "battle"))] == []


def test_libraries_stay_where_they_belong():
    homes = {"pyrr": ("graphics", "camera"), "pycuda": ("compute", "gpu"), "glfw": ("viewer", "window")}
    assert [(a, b) for a, b in imports() if homes.get(b[0], a) != a] == []


def test_the_kernel_folder_does_not_hide_nvidias_package():
    assert not (ROOT / "cuda" / "__init__.py").exists()


@pytest.mark.parametrize(
    "words",
    [*(["metrics", scene, "--steps", "1", "--keys", "w"] for scene in SCENES), ["battle", "in", "out"]],
    ids=str,
)
def test_commands_with_no_picture_load_no_gl(words, tmp_path):
    (tmp_path / "in").write_text("4 4 3 5  1 1  2 2  3 3")
    program = f"""
import sys
sys.path.insert(0, {str(ROOT / "app")!r})
from diorama.cli.main import main
assert main({words!r}) == 0
assert not {GL_LIBRARIES!r} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
