"""What the city's pictures show, checked against the simulation's own state and against plain geometry."""

from contextlib import closing, contextmanager

import numpy as np
import pytest
import shapely
from PIL import Image

from diorama.graphics.stage import Stage
from diorama.scenes.city.maps.atlas import open_map
from diorama.scenes.city.view import hud
from diorama.scenes.city.view.city_view import CityView
from diorama.scenes.city.view.density import Density
from diorama.scenes.city.view.looks import LOOKS
from diorama.scenes.city.view.model_city import model_of
from diorama.viewer.renderer import Renderer
from tests.support import draw, press, session_of

TOWN = """
bounds = [-150, -100, 150, 100]
resolution = 1
places = [
  { name = "Gate", at = [120, 60], role = "target", radius = 8 },
  { name = "Needle", at = [0, 70], model = "obelisk" },
]
layers = [
  { role = "blocks", boxes = [[-150, -100, -20, 0]] },
  { role = "wood", boxes = [[-140, 20, -60, 90]] },
  { role = "water", ellipses = [[70, -40, 45, 45]] },
  { role = "bridge", lines = [[[20, -40], [120, -40]]], width = 10 },
]
"""
SIZE = (480, 270)


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    path = tmp_path_factory.mktemp("maps") / "town.toml"
    path.write_text(TOWN)
    return str(path)


@contextmanager
def watched(gl, backend, keys="", quality="light", **settings):
    with (
        session_of(backend, "city", **{"saucers": 0} | settings) as session,
        closing(Renderer(Stage(gl, backend, SIZE, quality), session, hud=False)) as renderer,
    ):
        press(session, keys + ",wait:0")
        yield session.scene, renderer


def colour_at(picture, camera, place):
    x, y, _ = camera.project(place) * SIZE[0] / camera.size[0]
    return picture[int(y), int(x), :3].astype(int)


def test_the_outlines_are_the_distance_to_the_shore(backend, town):
    texels = model_of(open_map(town, 0), backend).outlines[..., 0]
    east, north = np.meshgrid(np.arange(300) - 149.5, 99.5 - np.arange(200))
    exact = np.minimum(45 - np.hypot(east - 70, north + 40), np.abs(north + 40) - 5)  # a disc, less the bridge
    smooth = np.abs(east - 70) < 38  # away from the corners that the bridge cuts
    assert np.abs((texels - 127.5) / 127.5 * 3 - exact.clip(-3, 3))[smooth].max() < 0.15


def test_buildings_stand_only_on_obstacles_and_trees_only_on_land(backend, town):
    city = open_map(town, 0)
    model, plan = model_of(city, backend), city.drawing.drawn[0]
    obstacles = shapely.union_all([*plan.buildings[0].polygons, *plan.landmarks])
    footprint = shapely.polygons(model.vertices["position"][model.indices].reshape(-1, 3, 3)[..., ::2] * (1, -1))
    footprint = shapely.union_all(footprint[shapely.area(footprint) > 1e-3], grid_size=0.01)
    assert footprint.symmetric_difference(obstacles).area < 0.01 * obstacles.area
    assert len(model.trees) > 10
    assert shapely.contains_xy(shapely.box(-141, 19, -59, 91), model.trees[:, 0], -model.trees[:, 1]).all()


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("quality", ["light", "full"])
def test_water_is_blue_where_the_map_has_it(gl, backend, town, look, quality):
    with watched(gl, backend, "camera:0:0:0:420:-1.57:-1.3", quality, map=town, citizens=0, look=look) as (
        scene,
        renderer,
    ):
        picture = renderer.still()
        water, bridge = (colour_at(picture, scene.camera, (70, 0, z)) for z in (65, 40))
    assert water[2] > water[0] + 15
    assert water[2] / (water[0] + 1) > 1.25 * bridge[2] / (bridge[0] + 1)


@pytest.mark.parametrize("distance", [12, 60, 200, 800])  # a fine figure, a plain one, a sprite and a dot
def test_a_lone_zombie_shows_red_at_every_distance(gl, backend, distance, tmp_path):
    Image.new("L", (400, 400)).save(tmp_path / "bare.png")
    with watched(gl, backend, map=str(tmp_path / "bare.png"), citizens=0, zombies=1, look="day") as (scene, renderer):
        (x, z), camera = scene.simulation.by_id()[0][0], scene.camera
        camera.target, camera.distance = np.array([x, 1.0, z]), distance
        picture = renderer.still().astype(int)
    rows, columns = np.nonzero(picture[..., 0] > picture[..., 1] + 70)
    assert np.hypot(columns.mean() - SIZE[0] / 2, rows.mean() - SIZE[1] / 2) < 8


def test_a_building_sinks_rather_than_hide_the_person_watched(gl, backend, town):
    with watched(gl, backend, "camera:-80:1:-6:30:-1.5708:-0.3", map=town, citizens=0, zombies=1, look="day") as (
        scene,
        renderer,
    ):
        scene.simulation.people.values["places"][:1].set([-80, -6])  # just north of the blocks, seen from among them
        picture = renderer.still().astype(int)[125:145, 230:250]
    assert (picture[..., 0] > 2 * picture[..., 1] + 30).sum() > 8


def test_in_a_throng_each_level_of_detail_takes_about_its_budget_and_drops_nobody(stage, backend):
    with session_of(backend, "city", "camera:0:0:0:60:1:-0.35", map="open", citizens=90_000, look="day") as session:
        view = CityView(stage, session.scene.simulation, session.scene.controls)
        view.draw()
        stage.finish()
    assert view.people.counts == pytest.approx(view.people.budgets, rel=0.3)  # the bins hold over twice that


def test_the_density_texture_adds_up_to_the_crowd(stage, backend):
    with session_of(backend, "city", map="open", citizens=10_000, saucers=0, look="heat") as session:
        density = Density(stage, session.scene.simulation)
        with stage.bridge.writing(density):
            *_, side = density.measure(session.scene.camera, LOOKS["heat"])
    people = np.frombuffer(density.texture.read(), np.float16).reshape(density.shape)[..., 3].astype(float)
    assert people.mean() * side**2 == pytest.approx(10_000, rel=0.005)
    assert np.median(people[people > 0.5]) == pytest.approx(1.0, abs=0.1)


def test_a_saucer_is_yellow_and_its_beam_lights_the_ground(gl, backend):
    with watched(gl, backend, "a,wait:8,u", map="open", citizens=10_000, look="night") as (scene, renderer):
        with_saucer = renderer.still().astype(int)
        scene.simulation.saucers.clear()
        added = with_saucer - renderer.still()
    assert ((with_saucer[..., 0] > 180) & (with_saucer[..., 1] > 150) & (with_saucer[..., 2] < 110)).sum() > 15
    assert added[130:140, 235:245, 1].mean() > 8


def test_a_clicked_traveller_is_described_and_a_route_leads_to_the_target(gl, backend, town):
    with watched(gl, backend, map=town, citizens=60, look="map") as (scene, renderer):
        simulation, plain = scene.simulation, renderer.still().astype(int)
        places, persons = simulation.by_id()
        person = np.where(persons["role"] == simulation.constants["TRAVELLER"], places[:, 0], np.inf).argmin()
        scene.controls.selected = int(person)
        rows, columns = np.nonzero(np.abs(renderer.still() - plain).max(axis=-1) > 15)
        title, table = hud.describe(simulation, scene.controls.watcher.look_up(person))
        ends = scene.camera.project([np.insert(places[person], 1, 0), (120, 0, -60)])[:, :2] * SIZE[0] / 1280
    assert title == f"Citizen {person}"
    assert [row.values for row in table[:2]] == ["heading for a target", "Gate"]
    assert all(np.hypot(columns - x, rows - y).min() < 16 for x, y in ends)


@pytest.mark.parametrize("size", [(1, 1), (40, 300), (640, 360)])
def test_every_panel_is_drawn_at_any_size(gl, backend, town, size):
    keys = "g,a,wait:70,click:640:360,f3"
    with_panels, bare = (
        draw(gl, backend, "city", keys, size, hud=hud, map=town, citizens=900, look="heat") for hud in (1, 0)
    )
    assert with_panels.shape == (size[1], size[0], 3)
    assert size[0] == 1 or (with_panels != bare).any()
