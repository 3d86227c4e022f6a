"""Screenshots and recordings, as files that other programs read."""

import resource
import shlex
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from diorama.cli.drawing import open_picture
from diorama.cli.options import read_options
from diorama.cli.parser import Parser
from tests.support import diorama, finish, start, wait_for

pytestmark = pytest.mark.usefixtures("bounce")


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), int)


def frames_of(path):
    with pytest.importorskip("av").open(f"file:{path}") as file:
        return [(frame.time, frame.to_ndarray(format="rgb24").astype(int)) for frame in file.decode(video=0)]


def replay(path):
    """Run the command that a PNG carries. Returns the file that it writes."""
    words = shlex.split(Image.open(path).text["Command"])
    assert words[0] == "diorama"
    assert diorama(*words[1:]).status == 0
    return words[words.index("-o") + 1]


def test_a_png_carries_the_command_that_makes_it_again():
    name = "it's $(é) here.png"
    assert (
        diorama("screenshot", "bounce", "--size", "333x217", "--keys", "w,wait:9", "--seed", 3, "-o", name).status == 0
    )
    Path(name).rename("first.png")
    assert replay("first.png") == name
    assert pixels(name).shape == (217, 333, 3)
    assert np.abs(pixels(name) - pixels("first.png")).mean() < 0.01


def test_the_screenshot_key_makes_new_files_that_replay_the_run():
    keys = "wait:20,enter,shift+a,wheel:2,wait:30,p,wait:10,f12"
    assert diorama("screenshot", "bounce", "--balls=50", "--size=320x180", "--keys", keys, "-o", "end.png").status == 0
    shots = sorted(Path().glob("diorama-bounce-*.png"))
    assert len(shots) == 2
    for shot in shots:
        assert np.abs(pixels(replay(shot)) - pixels(shot))[20:].mean() < 0.01  # below the notice of the first


def test_no_hud_leaves_only_the_world():
    for name, extra in (("with.png", []), ("without.png", ["--no-hud"])):
        diorama("screenshot", "bounce", "--size", "320x180", "-o", name, *extra)
    changed = np.abs(pixels("with.png") - pixels("without.png")).max(axis=2) > 8
    assert changed[:20].any()
    assert not changed[40:160].any()


def test_a_screenshot_in_8k():
    assert diorama("screenshot", "bounce", "--balls=9", "--size", "7680x4320", "-o", "big.png").status == 0
    diorama("screenshot", "bounce", "--balls=9", "--size", "480x270", "-o", "small.png")
    assert np.abs(np.asarray(Image.open("big.png").reduce(16), int) - pixels("small.png")).mean() < 2


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "pipe:1 é.MP4"])
def test_a_recording_has_the_frames_of_its_times(name):
    pytest.importorskip("av")
    common = ["bounce", "--size", "320x180", "--balls", 30]
    assert diorama("record", *common, "--seconds", 1, "--fps", 10, "-o", name) == (0, "", "")
    diorama("screenshot", *common, "--steps", 50, "-o", "half.png")
    times, frames = zip(*frames_of(name), strict=True)
    differences = [np.abs(frame - pixels("half.png")).mean() for frame in frames]
    assert np.diff(times) == pytest.approx([0.1] * 9)
    assert np.argmin(differences) == 4
    assert min(differences) < 3
    assert sorted(path.name for path in Path().iterdir()) == sorted([name, "half.png"])


@pytest.mark.parametrize("suffix", [".mp4", ".gif"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_recording_plays_and_harms_no_older_file(suffix, how):
    pytest.importorskip("av")
    Path(f"a{suffix}").write_text("older")
    partial = Path(f"a.partial{suffix}")
    process = start(
        "record", "tanks", "--tanks", 9, "--size", "160x90", "--seconds", 9999, "--fps", 5, "-o", f"a{suffix}"
    )
    wait_for(lambda: partial.exists() and partial.stat().st_size > 30_000)
    process.send_signal(how)
    result = finish(process)
    assert len(frames_of(partial)) >= 2
    assert Path(f"a{suffix}").read_text() == "older"
    if how == signal.SIGINT:
        assert (result.status, partial.name in result.err, result.err.count("\n")) == (130, True, 1)


@pytest.mark.parametrize("room", [0, 3000])
@pytest.mark.parametrize("words", [["screenshot", "-o", "a.png"], ["record", "-o", "a.mp4", "--seconds", "2"]], ids=str)
def test_a_full_disk_is_one_line_and_harms_no_file(words, room):
    """A limit on the size of files stands in for the disk."""
    if words[0] == "record":
        pytest.importorskip("av")
    words = [*words, "tanks", "--tanks", "9", "--size", "160x90"]
    assert diorama(*words).status == 0
    before = Path(words[2]).read_bytes()
    result = finish(start(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))))
    assert (result.status, result.err.count("\n"), f"cannot write {words[2]}" in result.err) == (2, 1, True)
    assert Path(words[2]).read_bytes() == before


def test_a_frame_of_another_shape_is_fitted_in_and_not_stretched():
    pytest.importorskip("av")
    from diorama.graphics.video import Video

    video = Video(Path("a.mp4"), (160, 80), 10)
    for shape in [(80, 160, 4), (40, 40, 4)]:
        video.add(np.full(shape, (255, 255, 255, 0), np.uint8))
    video.finish()
    lit_columns = [np.flatnonzero(frame[40, :, 1] > 128).tolist() for _, frame in frames_of("a.mp4")]
    assert lit_columns == [list(range(160)), list(range(40, 120))]


def test_a_screenshot_in_the_midst_of_a_round_is_made_again_by_its_command(gl):
    options = read_options(Parser("diorama", ""), ["tanks", "--backend=cpu"])
    with open_picture(gl, options, (320, 180)) as (session, _, keepsakes):
        for _ in range(41):
            session.tick(0.1)
        assert session.scene.moment()[0] < 0.7  # not where a still would stop by itself
        keepsakes.screenshot()
    (first,) = Path().glob("*.png")
    words = shlex.split(Image.open(first).text["Command"])
    assert diorama(*words[1:]).status == 0
    assert np.abs(pixels(first) - pixels(words[-1])).mean() < 0.05
