"""Input files, settings, and `diorama battle`."""

import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diorama.errors import UserError
from diorama.scenes.tanks.field import random_field, read_field
from tests.support import ROOT, diorama, metrics, refusal

SAMPLE = "4 4 3 5\n1 1\n2 2\n3 3\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_text(SAMPLE)
    return tmp_path


def test_battle_writes_scores_and_microseconds(folder, backend):
    assert diorama("battle", "in", "out", "time", "--backend", backend.name) == (0, "", "")
    assert (folder / "out").read_bytes() == b"6\n3\n6\n"
    assert re.fullmatch(r"\d+\.\d{6}", (folder / "time").read_text())


@pytest.mark.parametrize(
    "text",
    [
        "4 4 3 5 1 1 2 2 3 3",
        "4\n4\n3\n5\n1\n1 2\n2 3\n3",
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        "\ufeff" + SAMPLE,
        SAMPLE.replace(" ", "\t"),
        "\n\n" + SAMPLE.replace("\n", " \n\n"),
        "4 4 3 5\n1,1\n2, 2\n3 , 3\n",
        "4,4,3,5\n1,1 2,2 3,3",
    ],
)
def test_files_as_people_save_them(folder, text):
    (folder / "in").write_bytes(text.encode())
    assert diorama("battle", "in", "out", "--backend", "cpu") == (0, "", "")
    assert (folder / "out").read_text() == "6\n3\n6\n"


@pytest.mark.parametrize("data", [SAMPLE.encode("utf-16"), b"4 4 3 5\n001,001\n002,002\n003,003\n"])
def test_wide_characters_and_padded_numbers(folder, data):
    (folder / "in").write_bytes(data)
    assert diorama("battle", "in", "out", "--backend", "cpu") == (0, "", "")
    assert (folder / "out").read_text() == "6\n3\n6\n"


def test_a_byte_that_is_not_text_is_named_by_its_line(folder):
    (folder / "in").write_bytes(b"4 4 3 5\n1 1\n2 \xe9\n")
    assert "line 3: expected a whole number" in refusal("battle", "in", "out")


def test_redirected_output_is_added_to(folder):
    (folder / "log").write_text("earlier\n")
    with (folder / "log").open("a") as log:
        command = [sys.executable, "-m", "diorama", "battle", "in", "-", "--backend", "cpu"]
        subprocess.run(
            command,
            stdout=log,
            check=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "app"), *sys.path])},
        )
    assert (folder / "log").read_text() == "earlier\n6\n3\n6\n"


def test_spare_points_are_left_out_with_a_word(folder):
    (folder / "in").write_text(SAMPLE + "1 1\n9 9\n")
    result = diorama("battle", "in", "out", "--backend", "cpu")
    assert (result.status, (folder / "out").read_text()) == (0, "6\n3\n6\n")
    assert "the first 3 count" in result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "ends before M"),
        ("4 4 3 5\n1 1\n2 2\n3", "ends before tank 2"),
        ("4 4 3 5\n1 1\n2 2\n1 1", "line 4: tanks 0 and 2 both stand on (1, 1)"),
        ("4 4 3 5\n1 1\n2 5\n3 3", "line 3: tank 1 at (2, 5) is off"),
        ("4 4 3 5\n-1 1\n2 2\n3 3", "line 2: tank 0 at (-1, 1) is off"),
        ("4 4 3 5\n1 1\n2.5 2\n3 3", "line 3: expected a whole number"),
        ("4 4 3 5\n1 1\n2;2\n3 3", "line 3: expected a whole number"),
        ("4 4 3 5\n1 1,2 2\n3 3", "line 2: a comma"),
        ("4 4 3 1,000\n1 1\n2 2\n3 3", "line 1: write 1,000 without a thousands separator"),
        ("4 4 3 1,500\n1 1\n2 2\n3 3", "line 1: write 1,500 without a thousands separator"),
        ("4 4 99999999999999 5\n1 1", "line 1: T must be from 1 to 100,000"),
        ("4 4 0 5", "line 1: T must be"),
        ("4 4 1 0 1 1", "line 1: H must be"),
        ("1000000001 4 1 5 1 1", "line 1: M must be"),
    ],
)
def test_a_bad_file_is_named_and_the_output_is_kept(folder, text, message):
    (folder / "in").write_text(text)
    (folder / "out").write_text("earlier")
    assert message in refusal("battle", "in", "out")
    assert message in refusal("metrics", "tanks", "--input", "in", "--backend", "cpu")
    assert (folder / "out").read_text() == "earlier"


@pytest.mark.parametrize("words", [["in"], ["./in"], ["out", "in"], ["out", "out"], ["link"], ["twin"]])
def test_outputs_may_not_be_the_input_or_each_other(folder, words):
    (folder / "link").symlink_to("in")
    (folder / "twin").hardlink_to("in")
    assert "the same file" in refusal("battle", "in", *words)
    assert (folder / "in").read_text() == SAMPLE


def test_an_unwritable_timing_file_is_found_before_anything_is_written(folder):
    assert "cannot write" in refusal("battle", "in", "out", "nowhere/time")
    assert not (folder / "out").exists()


words = st.sampled_from(["0", "1", "2", "3", "9", "-1", ",", " ", "\n", "\r", "\t", "e", ".", "\0", "٣", "9" * 200])


@given(st.one_of(st.binary(max_size=40), st.lists(words, max_size=30).map(lambda w: f"9 9 2 {' '.join(w)}".encode())))
def test_any_bytes_give_a_valid_field_or_one_clear_line(tmp_path, data):
    (tmp_path / "in").write_bytes(data)
    try:
        field = read_field(tmp_path / "in")
    except UserError as error:
        assert str(tmp_path) in str(error) and "\n" not in str(error)
    else:
        assert len(set(map(tuple, field.places))) == field.tanks
        assert ((field.places >= 0) & (field.places <= (field.width, field.height))).all()


@given(st.integers(1, 60), st.sampled_from([7, 20, 10**9]), st.integers(7, 9), st.integers(0, 2**64 - 1))
def test_random_fields_are_valid(tanks, width, height, seed):
    places = random_field(tanks, 1, width, height, seed).places
    assert len(set(map(tuple, places))) == tanks
    assert ((places >= 0) & (places <= (width, height))).all()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--tanks", "26", "--grid", "4x4"], "25 would"),
        (["--tanks", "100001"], "100000"),
        (["--health", "0"], "--health"),
        (["--grid", "30"], "should be MxN"),
        (["--grid", "2e9x4"], "--grid"),
        (["--input", "in", "--health", "3"], "leave out either input or health"),
        (["--input", "absent"], "cannot read absent"),
    ],
)
def test_bad_settings(folder, words, message):
    assert message in refusal("metrics", "tanks", "--backend", "cpu", *words)


def test_a_settings_file_means_what_the_flags_do(folder):
    (folder / "game.toml").write_text('[tanks]\ntanks = 9\nhealth = 4\ngrid = "5x6"\n')
    by_flags = metrics("tanks", "--tanks", "9", "--health", "4", "--grid", "5X6")
    assert metrics("tanks", "--config", "game.toml")["state_hash"] == by_flags["state_hash"]


def test_battle_imports_nothing_heavy(folder):
    program = f"""
import sys
sys.path.insert(0, {str(ROOT / "app")!r})
from diorama.cli.main import main
assert main(["battle", "in", "out", "--backend", "cpu"]) == 0
assert not {{"moderngl", "pydantic", "rich", "scipy"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
