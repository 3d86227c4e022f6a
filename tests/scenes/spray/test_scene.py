"""Settings, keys and the picture on the screen."""

import math

import numpy as np
import pytest
from PIL import Image

from diorama.compute.cpu import CpuBackend
from diorama.resources import ASSETS
from diorama.scenes.spray.cans import Air
from tests.scenes.spray.runs import colours
from tests.support import draw, metrics, press, refusal, session_of

SMALL = {"particles": 30_000, "rate": 10}


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("--height=-0.1", ["--height", "under the desk"]),
        ("--height=0.1", ["--height", "at least 0.2"]),
        ("--drag=-1", ["--drag"]),
        ("--drag=nan", ["--drag"]),
        ("--gravity=0", ["--gravity", "never land"]),
        ("--gravity=1e-300", ["gravity", "not land"]),
        ("--gravity=0.01 --drag=40", ["gravity", "drag", "not land"]),
        ("--cans=2", ["--cans", "3"]),
        ("--cans=17", ["--cans", "16"]),
        ("--sheet=8193", ["--sheet", "8192"]),
        ("--particles=0", ["--particles"]),
        ("--wind=9,0", ["--wind"]),
        ("--paper=sheet.jpg", ["sheet.jpg", ".bmp"]),
        ("--paper=no/such/folder.png --particles=1e15", ["cannot write"]),
        ("--pattern=picture --cans=3", ["cans", "9"]),
        ("--pattern=picture --speed=3", ["speed", "picture"]),
        ("--text=猫", ["text", "猫"]),
        ("--rate=1e6 --particles=1e12", ["rate", "in the air"]),
    ],
)
def test_impossible_settings_are_refused_by_name(words, named):
    message = refusal("metrics", "spray", *words.split())
    assert all(name in message for name in named), message


def test_more_than_the_memory_holds_is_refused_with_what_would_fit(monkeypatch):
    monkeypatch.setattr(CpuBackend, "free_bytes", lambda self: 80_000_000)
    assert "850,000 would" in refusal("metrics", "spray", "--backend=cpu", "--particles=1e9")
    assert "pixels of sheet" in refusal("metrics", "spray", "--backend=cpu", "--particles=9", "--sheet=8192")


def test_cans_from_a_file(tmp_path):
    assert metrics("spray", "--config", ASSETS / "spray" / "three-cans.toml", "--particles", 3000)["cans"] == 3
    (tmp_path / "low.toml").write_text("[[can]]\n[[can]]\nheight = -1\n")
    assert "can.2.height: a nozzle at -1 m is under the desk" in refusal(
        "metrics", "spray", "--config", tmp_path / "low.toml"
    )


def test_keys_change_the_selected_can_and_the_air(cpu):
    keys = "tab*3,shift+tab,left*4,up*5,pageup*3,pagedown,shift+left*10,c,x*2,z,l*5,i"
    with session_of(cpu, "spray", pattern="still", **SMALL) as session:
        before = session.scene.plan.cans
        press(session, keys)
        plan, can = session.scene.plan, session.scene.plan.cans[2]
    assert (can.aim, can.speed, can.height, can.cone) == (-4, 1.1, 0.22, 50)
    assert [can != was for can, was in zip(plan.cans, before, strict=True)] == [False, False, True, False, False, False]
    assert can.colour != before[2].colour
    assert plan.air == Air(9.8, 0.1, (0.1, -0.02))


def test_keys_stop_at_the_limits(cpu):
    with session_of(cpu, "spray", "]*20,shift+tab", **SMALL) as session:
        assert (len(session.scene.plan.cans), session.scene.selected) == (16, 15)
        press(session, "[*20,pagedown*5,down*99,z*5,wait:9999")
        scene = session.scene
        assert (len(scene.plan.cans), scene.can.height, scene.can.speed, scene.plan.air.drag) == (3, 0.2, 0, 0)
        assert scene.simulation.counts.created == 30_000


def test_every_pattern_lands_most_of_its_paint(cpu):
    with session_of(cpu, "spray", **SMALL) as session:
        seen = set()
        for _ in range(5):
            press(session, "m,wait:9999")
            seen.add(session.scene.plan.pattern)
            assert session.scene.simulation.counts.hit > 0.75 * 30_000
    assert len(seen) == 5


def test_another_coat_and_a_stroke_by_hand(backend):
    with session_of(backend, "spray", "wait:9999,enter,wait:9999", **SMALL) as session:
        simulation = session.scene.simulation
        assert simulation.counts.created == 60_000
        press(session, "e,t,leftdown:540:260,wait:300,leftup:540:260,wait:9999")
        aimed = session.scene.camera.ground_point((540, 260))[::-2] * simulation.plan.pixels_per_metre + 512
        painted = np.argwhere((colours(simulation) != 65535).any(axis=1).reshape(1024, 1024))
        assert np.median(painted, axis=0) == pytest.approx(aimed, abs=3)
        assert simulation.finished


def test_changing_a_can_never_sprays_over_finished_work(cpu):
    with session_of(cpu, "spray", "wait:9999,tab,c,left,x,l,n,wait:9999", **SMALL) as session:
        assert session.scene.simulation.counts.created == 30_000


@pytest.mark.parametrize("frame", [17, 125])
def test_a_steady_stroke_is_even_at_any_frame_rate(backend, frame):
    with session_of(backend, "spray", "e", cone=0, rate=1) as session:
        simulation = session.scene.simulation
        for step in range(0, 1000, frame):
            simulation.steer(0, (step * 2e-4 - 0.1, 0))
            simulation.advance(frame)
        simulation.run(None, lambda share: None)
        darkness = (65535 - colours(simulation)[:, 2]).reshape(1024, 1024).sum(axis=0)
    along = darkness[300:700].reshape(20, -1).sum(axis=1)
    assert along.max() < 1.3 * along.min()


@pytest.mark.parametrize("height", [0.2, 0.32, 1])
def test_the_opening_view_takes_in_the_sheet_and_the_far_nozzles(cpu, height):
    with session_of(cpu, "spray", height=height, **SMALL) as session:
        camera = session.scene.camera
    seen = camera.project([(0, height, -0.21), (0.21, height, 0), (0.135, 0, 0.135), (-0.135, 0, -0.135)])[:, :2]
    assert ((seen > 0) & (seen < camera.size)).all()


def test_a_run_ends_though_the_button_is_never_let_go():
    assert metrics("spray", "--particles", 3000, "--keys", "leftdown:640:400,wait:50")["airborne"] == 0


def test_the_timed_run_repeats_the_plan_and_leaves_the_sheet_alone(backend):
    plain = metrics("spray", "--backend", backend.name, "--particles", 50_000)
    timed = metrics("spray", "--backend", backend.name, "--particles", 50_000, "--keys", "wait:500,b")
    assert timed["state_hash"] == plain["state_hash"]
    assert {"cpu", backend.name} <= timed["timed_run"].keys()
    for run in timed["timed_run"].values():
        assert run["seconds"] > 0
        assert all(run[name] == plain[name] for name in ("created", "hit", "missed", "particle_steps"))


def test_saving_never_overwrites(cpu, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with session_of(cpu, "spray", "v,wait:400,v", **SMALL):
        assert sorted(np.asarray(Image.open(file)).min() == 255 for file in tmp_path.iterdir()) == [False, True]


def test_the_top_view_goes_there_and_back(cpu):
    with session_of(cpu, "spray", **SMALL) as session:
        camera = session.scene.camera
        before = camera.eye
        press(session, "t")
        assert camera.pitch == -math.pi / 2
        press(session, "t")
        assert camera.eye == pytest.approx(before)


def test_the_screen_shows_the_sheet_the_right_way_round(gl, backend, tmp_path):
    quarters = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]], np.uint8)
    Image.fromarray(quarters.repeat(50, 0).repeat(50, 1)).save(tmp_path / "quarters.png")
    frame = draw(
        gl, backend, "spray", "t,wait:99999", (320, 180), hud=False, picture=tmp_path / "quarters.png", particles=1e7
    )
    assert np.abs(frame[50:131:80, 120:201:80].astype(int) - quarters).max() < 130


def test_mist_is_drawn_until_it_is_hidden(gl, backend):
    def frame(keys):
        return draw(gl, backend, "spray", keys, (320, 180), hud=False, particles=3e6).astype(int)

    assert (np.abs(frame("wait:190") - frame("wait:190,h")).max(axis=2) > 25).mean() > 0.01


def test_the_gpu_draws_a_run_that_is_on_the_cpu(gl, cuda):
    stays, moves = (draw(gl, cuda, "spray", keys, hud=False).astype(int) for keys in ("wait:600", "g,wait:600"))
    assert np.abs(stays - moves).max() <= 1


@pytest.mark.parametrize(
    "slip", ["e", "m,wait:50,m", "]*3,shift+tab", "o,wait:20", "g,m", "backspace", "e,click:600:400,e,ctrl+z"]
)
def test_a_sheet_painted_by_hand_comes_back_and_goes_on_as_if_never_wiped(backend, slip):
    def outcome(keys):
        with session_of(backend, "spray", f"drag:600:400:700:450,wait:150,{keys},wait:9999", **SMALL) as session:
            return [array.tobytes() for array in session.scene.simulation.state()]

    assert outcome(f"{slip},ctrl+z") == outcome("") != outcome("e")


def test_bringing_a_sheet_back_puts_the_present_one_aside(cpu):
    with session_of(cpu, "spray", "e,drag:600:400:700:450,wait:400", **SMALL) as session:
        simulation = session.scene.simulation
        first = simulation.sheet.pixels.get()
        press(session, "e,drag:700:400:600:450,wait:400")
        second = simulation.sheet.pixels.get()
        assert (first != second).any()
        for expected in (first, second, first):
            press(session, "ctrl+z")
            assert (simulation.sheet.pixels.get() == expected).all()
