"""The ocean as its user meets it: keys, the mouse, the camera and the command line."""

import math
import weakref
from contextlib import closing

import numpy as np
import pytest

from diorama.graphics.stage import Stage
from diorama.scenes.ocean.command import Task
from diorama.scenes.ocean.map_window import MapWindow
from diorama.scenes.ocean.ship_types import SHIP_TYPES
from diorama.scenes.ocean.traffic import CRUISE_SECONDS
from diorama.viewer.renderer import Renderer
from tests.scenes.ocean.voyages import collisions, least_shore_distance, sail
from tests.support import draw, metrics, press, refusal, session_of

FROM_ABOVE = "camera:0:0:0:1500:-1.5708:-1.2"
VOYAGE = "up*3,left*4,wait:200,ctrl+a,camera:0:0:0:1500:-1.5708:-1.2,rightclick:900:200,wait:400,tab,right,wait:100"
GOLDEN = "d39290de87c168f8"


@pytest.fixture
def ocean(cpu):
    with session_of(cpu, "ocean") as session:
        yield session


def selected(keys, *words):
    return metrics("ocean", "--backend", "cpu", "--keys", keys, "--steps", 0, *words)["selected"]


def spot(session, id):
    """Where a ship is on the screen, as a script writes it."""
    x, y, _ = session.scene.camera.project(session.scene.simulation.entities[id].position + np.array([0, 1, 0]))
    return f"{x}:{y}"


def selection(session):
    return session.scene.simulation.entities.selection.tolist()


def orders_of(session, id):
    columns = session.scene.simulation.entities.command.columns
    return columns["queue"].get()[id, : columns["pending"].get()[id]]


def test_metrics_describe_the_selected_ship():
    assert selected("up,num8,down,left,num4,num6,wait:600") == {
        "id": 0,
        "type": "Destroyer",
        "speed": 12,
        "desired_speed": 12,
        "max_speed": 17,
        "heading": 355,
        "desired_heading": 355,
        "turn_rate": 5,
        "position": pytest.approx([119.3, 0, -10], abs=0.3),
    }


def test_tab_goes_round_the_five_types_and_speed_stays_within_limits():
    assert [selected("tab," * n)["type"] for n in range(6)] == [kind.__name__ for kind in (*SHIP_TYPES, SHIP_TYPES[0])]
    assert selected("shift+tab")["id"] == 4
    assert selected("tab,up*50")["desired_speed"] == 20
    assert selected("num2*50")["desired_speed"] == selected("x")["desired_speed"] == 0


def test_each_press_turns_one_step_until_the_ship_has_half_a_turn_to_make():
    assert [selected(keys)["desired_heading"] for keys in ("left*30", "right*30", "left*80")] == pytest.approx(
        [210, 150, 185], abs=1e-3
    )
    assert selected("left*40,wait:120")["heading"] == pytest.approx(350, abs=1e-3)


def test_the_arrows_say_when_nothing_is_selected(ocean):
    press(ocean, "drag:10:100:30:120,left")
    assert "Select a ship" in ocean.scene.notice


def test_ships_left_alone_join_the_traffic_before_they_reach_the_edge(ocean):
    entities = ocean.scene.simulation.entities
    press(ocean, "down*6")
    ocean.scene.simulation.advance(60 * CRUISE_SECONDS)
    for _ in range(150):
        sail(entities, 2, dt=1 / 8)
        assert collisions(entities) == []
    assert entities.command.columns["queue"].get()["task"][:, 0].tolist() == [Task.BY_HAND] + [Task.ROAM] * 4
    assert min(ship.speed for ship in entities) >= 5


def test_camera_and_weather_keys_leave_the_ships_alone():
    keys = ("", "w,a,s,d,r,f,shift+a,e,e,t,c,v,g")
    assert len({metrics("ocean", "--keys", each, "--steps", 60)["state_hash"] for each in keys}) == 1


def test_the_state_is_the_same_on_every_back_end(backend):
    for threads in (1, 4):
        words = "--ships", 3000, "--seed", 7, "--keys", VOYAGE, "--steps", 50, "--threads", threads
        assert metrics("ocean", "--backend", backend.name, *words)["state_hash"] == GOLDEN


def test_the_largest_fleet_starts_afloat_and_apart(backend):
    with session_of(backend, "ocean", ships=100_000) as session:
        entities = session.scene.simulation.entities
        assert len(entities) == 100_000 and entities.chart.half_width > 50_000
        assert np.abs(entities.fleet["position"].get()).max() < entities.chart.half_width
        assert collisions(entities) == [] and least_shore_distance(entities) > 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--ships", "100001"], "100000"),
        (["--ships", "4"], "5"),
        (["--model", "destoyer=a.obj"], "did you mean destroyer"),
        (["--model", "carrier=nowhere.glb"], "nowhere.glb"),
    ],
)
def test_mistakes_get_one_line(words, said):
    assert said in refusal("metrics", "ocean", *words)


def test_the_opening_view_has_all_five_types_under_way(ocean):
    ships = list(ocean.scene.simulation.entities)
    for _ in range(2):
        seen = ocean.scene.camera.project([ship.position for ship in ships])[:, :2]
        assert ((seen > 80) & (seen < (1200, 640))).all() and min(ship.speed for ship in ships) > 5
        press(ocean, "wait:1200")


@pytest.mark.parametrize("size", [(640, 360), (1280, 720), (2560, 1440), (1500, 500)])
def test_a_click_picks_the_ship_that_is_drawn_there_at_any_size(gl, cpu, ocean, size):
    """The alien is found by its colour in the picture, so this does not trust the camera's own projection."""
    with closing(Renderer(Stage(gl, cpu, (320, 240), "light"), ocean, False)) as renderer:
        renderer.resize(size)
        red, green, blue = renderer.still()[..., :3].astype(int).transpose(2, 0, 1)
        y, x = np.median(np.argwhere((blue > green + 50) & (red > green + 15)), axis=0) / renderer.stage.scale
    press(ocean, f"click:{x}:{y}")
    assert selection(ocean) == [4]


def test_the_largest_fleet_leaves_the_sea_and_the_selection_visible_from_above(gl, cpu):
    picture = draw(gl, cpu, "ocean", "v", size=(640, 360), quality="light", hud=False, ships=100_000)[..., :3]
    sea = picture[100:260, 220:420].astype(int)
    assert sea.mean() < 130
    assert (sea[..., 0] > sea[..., 2] + 40).any()  # the selection's box is amber


def test_clicks_and_boxes_make_a_group(ocean):
    press(ocean, FROM_ABOVE)
    press(ocean, f"click:{spot(ocean, 1)},shift+click:{spot(ocean, 2)},shift+click:{spot(ocean, 3)},click:900:100")
    assert selection(ocean) == [1, 2, 3]
    press(ocean, f"shift+click:{spot(ocean, 1)}")
    assert selection(ocean) == [2, 3]
    press(ocean, "drag:900:600:520:300")
    assert selection(ocean) == [0, 2, 4]
    press(ocean, "drag:10:100:30:120,rightclick:600:300,up,c,g")
    assert selection(ocean) == [] and ocean.scene.simulation.metrics()["selected"] is None


def test_right_clicks_give_orders_and_the_arrows_take_over(ocean):
    press(ocean, FROM_ABOVE)
    press(ocean, f"rightclick:900:200,shift+rightclick:{spot(ocean, 1)},ctrl+shift+rightclick:{spot(ocean, 3)}")
    given = orders_of(ocean, 0)
    assert given[["task", "target"]].tolist() == [(Task.MOVE, 0), (Task.INTERCEPT, 1), (Task.FOLLOW, 3)]
    assert ocean.scene.camera.project(np.insert(given["place"][0], 1, 0))[:2] == pytest.approx((900, 200), abs=0.01)
    press(ocean, "left")
    assert len(orders_of(ocean, 0)) == 0


def test_the_minimap_takes_orders_and_moves_the_camera(ocean):
    x, y = MapWindow.of(ocean.scene.camera, 5000).to_screen((2500, -100))
    press(ocean, f"rightclick:{x}:{y},click:{x}:{y},wait:60")
    assert orders_of(ocean, 0)["place"][0] == pytest.approx((2500, -100))
    assert ocean.scene.camera.target[::2] == pytest.approx((2500, -100))


def test_the_chase_camera_turns_with_its_ship_until_the_user_moves_it(ocean):
    camera, ship = ocean.scene.camera, ocean.scene.simulation.entities[2]
    press(ocean, "tab,tab,c,wait:1,right*18,wait:400")
    assert camera.target[::2] == pytest.approx(ship.position[::2])
    assert abs(math.degrees(camera.yaw) - ship.heading) < 20 and ship.heading == 90
    press(ocean, "s")
    left_at = camera.target.copy()
    press(ocean, "wait:100")
    assert (camera.target == left_at).all()


def test_frame_by_frame_the_camera_stays_on_a_turning_boat(gl, backend):
    with (
        session_of(backend, "ocean", "tab,tab,c,wait:1,up*8,right*20") as session,
        closing(Renderer(Stage(gl, backend, (64, 36), "light"), session, True)) as renderer,
    ):
        for steps in (1, 2, 1, 4, 30, 1, 3):
            session.tick(steps / 60, bounded=False)
            renderer.draw()
            boat = session.scene.simulation.entities[2]
            assert session.scene.camera.target[::2] == pytest.approx(boat.position[::2], abs=0.04)


def test_a_restart_frees_the_old_fleet_at_once(ocean):
    press(ocean, "c,rightclick:600:600,wait:20")
    old = weakref.ref(ocean.scene.simulation.entities)
    press(ocean, "backspace")
    assert old() is None
