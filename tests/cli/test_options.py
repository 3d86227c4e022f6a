"""Flags and settings files: what they give, and how they are refused."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from diorama.cli.main import hurry
from diorama.cli.options import read_options
from diorama.cli.parser import Parser
from diorama.compute.gpu import CudaBackend, CudaUnavailable
from diorama.errors import UserError
from diorama.scenes.registry import SCENES
from tests.support import diorama, metrics, refusal

pytestmark = pytest.mark.usefixtures("bounce")


def read(*words, file=None):
    if file is not None:
        Path("a.toml").write_bytes(file.encode())
        words = (*words, "--config", "a.toml")
    return read_options(Parser("diorama", ""), list(words), "ocean")


def test_a_flag_beats_the_file_which_beats_the_default():
    options = read("--balls", "1e3", "bounce", file="seed = 9\nthreads = 3\nballs = 5\n[bounce]\nbounciness = 0.5")
    assert dict(options.settings("bounce")) == {"seed": 9, "balls": 1000, "bounciness": 0.5}
    assert (options.run.threads, options.settings("ocean").seed) == (3, 9)


def test_a_file_from_windows_reads_the_same():
    text = "seed = 4\n[bounce]\nballs = 7\n"
    windows = "\ufeff" + text.replace("\n", "\r\n").rstrip()
    assert read("bounce", file=windows).settings("bounce") == read("bounce", file=text).settings("bounce")


def test_paths_in_a_file_are_beside_that_file():
    Path("sub").mkdir()
    Path("sub/field.txt").write_text("4 4 3 5  1 1  2 2  3 3")
    Path("sub/a.toml").write_text('[tanks]\ninput = "field.txt"')
    assert metrics("tanks", "--config", "sub/a.toml")["hits"] == 15


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("bals = 3", "a.toml: unknown key 'bals' for bounce; did you mean balls?"),
        ("[bounce]\nbouncyness = 1", "did you mean bounciness?"),
        ("[ocean]\nship = 9", "did you mean ships?"),
        ("[ocaen]\nships = 9", "did you mean ocean?"),
        ("bounciness = nan", "a.toml: bounciness: should be a finite number"),
        ("bounciness = true", "a.toml: bounciness: should not be true or false"),
        ("balls = inf", "a.toml: balls: should be a finite number"),
        ("balls = 2.5", "a.toml: balls"),
        ("balls = true", "a.toml: balls"),
        ("balls = ", "line 1"),
        ("ships = 9", "put it under [ocean]"),
        ('[bounce]\nbackend = "cpu"', "belongs at the top"),
        ('[tanks]\ninput = "C:\\Users\\a.txt"', "single quotes"),
        ("ocean = 3", "should be a table"),
    ],
)
def test_a_mistake_in_a_file_is_named(file, message):
    Path("a.toml").write_text(file + "\n")
    assert message in refusal("metrics", "bounce", "--config", "a.toml")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("metrics", "SCENE"),
        ("metrics ocaen", "did you mean ocean?"),
        ("metrcs ocean", "did you mean metrics?"),
        ("--seed 3 metrics ocean", "must be the first word"),
        ("metrics spray --picture ~nobody-here.png", "cannot read ~nobody-here.png"),
        ("metrics city --map ~nobody-here.png", "cannot read ~nobody-here.png"),
        ("metrics bounce --config a.toml --config b.toml", "given twice"),
        ("metrics bounce --bals 3", "did you mean --balls?"),
        ("metrics bounce --ships 9", "--ships is an option of ocean"),
        ("metrics bounce --balls 0", "--balls: should be greater than or equal to 1"),
        ("metrics bounce --balls 1e999999999", "--balls"),
        ("metrics bounce --bounciness inf", "--bounciness: should be a finite number"),
        ("metrics bounce --steps -1", "--steps: should be a whole number"),
        ("metrics bounce --threads 0", "--threads"),
        ("metrics bounce --backend metal", "--backend"),
        ("metrics bounce --config nowhere.toml", "cannot read nowhere.toml"),
        ("metrics ocean --model carrier", "--model should be TYPE=FILE"),
        ("screenshot bounce", "-o"),
        ("screenshot bounce -o a.jpg", "should end in .png"),
        ("screenshot bounce -o a.png --size 99999x5", "8192"),
        ("screenshot bounce -o no/a.png --steps 1e15", "cannot write no/a.png"),
        ("record bounce -o a.gif --fps 30", "a GIF cannot play at 30"),
        ("record bounce -o a.mp4 --seconds nan", "--seconds"),
    ],
)
def test_a_mistake_on_the_command_line_is_one_line(words, message):
    assert message in refusal(*words.split())


def test_asking_for_cuda_never_falls_back(monkeypatch):
    def absent(*_):
        raise CudaUnavailable("no device")

    monkeypatch.setattr(CudaBackend, "__init__", absent)
    assert "no device" in refusal("metrics", "bounce", "--backend", "cuda")
    assert metrics("bounce")["backend"] == "cpu"


VALUES = [
    "1",
    "-1",
    "0.5",
    "1e400",
    "nan",
    "true",
    '"x"',
    '""',
    "[]",
    "[1, 2]",
    "{}",
    "[{}]",
    "{ a = 1 }",
    "1979-05-27",
]


@pytest.mark.parametrize("scene", SCENES)
@settings(max_examples=150)
@given(data=st.data())
def test_any_settings_file_is_read_or_refused_by_name(scene, data):
    keys = [*type(read(scene).settings(scene)).model_fields, "backend", "threads", "quality", "interop", *SCENES]
    table = data.draw(st.dictionaries(st.sampled_from(keys), st.sampled_from(VALUES), max_size=3))
    try:
        assert read(scene, file="\n".join(f"{key} = {value}" for key, value in table.items())).scene == scene
    except UserError as error:
        assert str(error).startswith("a.toml")


@pytest.mark.parametrize("scene", SCENES)
def test_help_lists_a_scenes_options(scene, capsys):
    with pytest.raises(SystemExit, match="0"):
        read(scene, "--help")
    assert "--seed N" in capsys.readouterr().out


@pytest.mark.parametrize("scene", SCENES)
def test_metrics_have_the_common_keys_as_json_and_as_a_table(scene):
    figures = metrics(scene, "--steps", 3, "--seed", 5, "--backend", "cpu")
    assert [figures[key] for key in ("scene", "backend", "seed", "steps")] == [scene, "cpu", 5, 3]
    assert figures["seconds"] > 0
    assert "CPU" in figures["device"]
    assert figures["state_hash"] in diorama("metrics", scene, "--steps", 3, "--seed", 5).out
    assert figures["state_hash"] != metrics(scene, "--steps", 4, "--seed", 5)["state_hash"]


@pytest.mark.parametrize(
    "words",
    [
        "screenshot spray --picture mine.png -o mine.png",
        "screenshot spray --stencil mine.png -o link.png",
        "screenshot spray --paper mine.png -o mine.png",
        "screenshot city --map mine.png -o link.png",
        "metrics spray --picture mine.png --paper link.png",
    ],
)
def test_no_output_replaces_an_input_or_another_output(words):
    Image.new("L", (200, 200)).save("mine.png")
    Path("link.png").symlink_to("mine.png")
    before = Path("mine.png").read_bytes()
    assert ".png" in refusal(*words.split(), "--steps", 1)
    assert Path("mine.png").read_bytes() == before


def test_a_value_may_start_with_a_minus():
    assert read("spray", "--wind", "-1,0").settings("spray").wind == (-1, 0)


@pytest.mark.parametrize(
    ("words", "woken"),
    [("", True), ("--backend cuda", True), ("--backend cpu", False), ("--backend=cpu", False), ("--config=a", False)],
)
def test_cuda_is_woken_early_only_if_the_cpu_cannot_be_meant(words, woken, monkeypatch):
    calls = []
    monkeypatch.setattr("diorama.cli.main.wake_cuda", lambda: calls.append(1))
    hurry(["metrics", "ocean", *words.split()])
    assert bool(calls) == woken
