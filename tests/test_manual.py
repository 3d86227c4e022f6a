"""The manual says what the program does: its tables, links, commands and examples."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from diorama.cli.main import COMMANDS
from diorama.graphics.model import build_model
from diorama.viewer import window
from docs.tables import filled_pages
from tests.support import ROOT, PretendWindow, diorama, environment, metrics

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def test_tables_of_keys_and_settings_are_current():
    stale = [page.name for page, text in filled_pages().items() if page.read_text(encoding="utf-8") != text]
    assert not stale, "run `python -m docs.tables`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def run_line(line):
    words = shlex.split(line, comments=True)
    if words[:2] == ["./run", "test"] or not words:
        return
    if words[:2] == ["python", "docs/example/bounce.py"] and words[2] not in COMMANDS:
        words = ["diorama", *words[2:]]
    if words[1:2] == ["record"]:
        pytest.importorskip("av")
    if words[0] in ("diorama", "./run") and not {"|", ">"} & set(words):
        result = diorama(*words[1:])
        assert result.status == 0, (line, result.err)
    else:
        line = re.sub(r"^python\b", shlex.quote(sys.executable), re.sub(r"^diorama\b", "python -P -m diorama", line))
        subprocess.run(line, shell=True, check=True, env=environment())


@pytest.mark.usefixtures("bounce")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_commands_work_as_printed(page, gl, monkeypatch):
    """Every line of every `sh` block, in order, in a folder that has the checkout's assets and docs."""
    monkeypatch.setattr(window, "Window", lambda size, vsync: PretendWindow(gl))
    for name in ("assets", "docs"):
        Path(name).symlink_to(ROOT / name)
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        run_line(line)


def test_the_example_kernel(backend, tmp_path):
    path = tmp_path / "example.cu"
    path.write_text(*blocks("docs/kernels.md", "cpp"))
    names = {"backend": backend, "path": path}
    exec(*blocks("docs/kernels.md", "python"), names)
    np.testing.assert_allclose(names["positions"], [[0.00995, 0.0199]] * 1000, rtol=1e-6)


def test_the_example_model(tmp_path):
    (tmp_path / "cart.toml").write_text(*blocks("docs/models.md", "toml"))
    np.testing.assert_allclose(build_model(tmp_path / "cart.toml").bounds, [[-3, 0, -1.7], [3, 1.5, 1.7]], atol=0.01)
    assert build_model(tmp_path / "cart.toml", level=2).triangles == 12


def test_the_example_settings_file(tmp_path):
    (tmp_path / "all.toml").write_text(*blocks("docs/commands.md", "toml"))
    figures = metrics("ocean", "--config", tmp_path / "all.toml", "--keys", "3", "--steps", 1)
    assert (figures["seed"], figures["tanks"]) == (7, 500)
