"""Maps: the built-in ones, users' files, the real city, and the fields made from them."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from diorama.cli.metrics import state_hash
from diorama.errors import UserError
from diorama.resources import ASSETS
from diorama.scenes.city.maps.atlas import GATHERING, open_map, position
from diorama.scenes.city.maps.readers import read_geojson, read_mask
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import CitySimulation
from tests.scenes.city.staging import roles, small_map, staged, where

LANDMARKS = {
    "White House": (38.89761, -77.03667),
    "Lincoln Memorial": (38.88928, -77.05017),
    "Washington Monument": (38.88947, -77.03524),
    "Jefferson Memorial": (38.88141, -77.03655),
    "Smithsonian station": (38.88803, -77.02807),
    "Pentagon": (38.8719, -77.0563),
}
METRE = 1 / 111_000  # in degrees, near the equator


@pytest.fixture(scope="module")
def washington():
    return open_map("washington", 0)


def texel_at(city, east, north):
    column, row = (np.array([east, -north]).T - city.corner).T / city.texel
    return row.astype(int), column.astype(int)


def is_open(city, east, north):
    return city.clearance[texel_at(city, east, north)] > 0


def ring(west, south, east, north):
    return (np.array([(west, south), (east, south), (east, north), (west, north), (west, south)]) * METRE).tolist()


def feature(shape, coordinates, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": shape, "coordinates": coordinates}}


def point(name, east, north, **properties):
    return feature("Point", [east * METRE, north * METRE], name=name, **properties)


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def opened(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return open_map(folder / name, 0)


def test_the_landmarks_are_as_far_apart_as_on_the_globe(washington):
    places = {place.name: position(place) for place in washington.places}
    drawn = np.array([places[name] for name in LANDMARKS])
    latitude, longitude = np.radians(list(LANDMARKS.values())).T
    on_globe = 6_371_000 * np.stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], 1
    )
    apart = [np.linalg.norm(points[:, None] - points, axis=2) for points in (drawn, on_globe)]
    assert apart[0] == pytest.approx(apart[1], rel=0.004)
    assert places["White House"][1] < 0 < places["Smithsonian station"][0]  # north is -z, and east is +x


def test_washington_starts_as_the_rules_say(backend, washington):
    city = CitySimulation(CitySettings(citizens=30_000, saucers=0), backend, washington)
    zones = washington.zones[texel_at(washington, *where(city).T)]
    travellers = city.by_id()[1]["goal"][np.array(roles(city)) == "TRAVELLER"]
    assert zones.all()
    assert (zones == GATHERING).mean() == pytest.approx(0.6, abs=0.001)
    assert np.bincount(travellers) / 30_000 == pytest.approx([2 / 9] * 3, abs=0.01)
    city.send_army()
    from_pentagon = np.linalg.norm(city.by_id()[0][30_000:] - position(washington.named("base")[0]), axis=1)
    assert 0.5 < (from_pentagon < 300).mean() < 1


def test_on_washington_everybody_arrives_and_nobody_is_in_an_obstacle(backend, washington):
    city = CitySimulation(CitySettings(citizens=1000, saucers=0), backend, washington)
    travellers = city.census().travellers
    while city.census().travellers and city.steps < 60_000:
        city.advance(1000)
        assert is_open(washington, *where(city).T).all()
    assert city.metrics()["arrived"] == travellers
    assert not any(census.in_obstacle for census in city.history.counts)


def test_washington_is_the_same_on_both_back_ends(cpu, cuda, washington):
    cities = [CitySimulation(CitySettings(zombies=300, saucers=5), each, washington) for each in (cpu, cuda)]
    for city in cities:
        city.send_army()
        city.advance(120)
    assert state_hash(cities[0]) == state_hash(cities[1])


def marches(backend, city_map):
    """Whether an army gets from the base to the defended target, and keeps out of obstacles."""
    city = CitySimulation(CitySettings(citizens=0, soldiers=100, saucers=0), backend, city_map)
    city.send_army()
    city.advance(8000)
    return city.census().marching == 0 and not any(census.in_obstacle for census in city.history.counts)


def test_the_army_crosses_the_potomac(backend, washington):
    assert not is_open(washington, -1150, -900)
    assert marches(backend, washington)


def test_chicago_has_its_own_targets(cpu):
    chicago = open_map("chicago", 0)
    assert {"Cloud Gate", "Navy Pier"} <= {target.name for target in chicago.named("target")}
    assert not is_open(chicago, 2100, -400)
    assert marches(cpu, chicago)


def test_the_real_city(cpu, outside_data):
    outside_data("maps")
    district = open_map(ASSETS / "city" / "district.toml", 0)
    river, pool, memorial_bridge = (-1150, -900), (-800, -16), (-1680, -210)
    assert [is_open(district, *place) for place in (river, pool, memorial_bridge)] == [False, False, True]
    assert marches(cpu, district)


@pytest.mark.parametrize("citizens", [400, 1_000_000])
def test_the_open_square_has_a_square_metre_for_each_citizen(citizens):
    square = open_map("open", citizens)
    assert np.count_nonzero(square.zones) * square.texel**2 == pytest.approx(citizens, rel=0.05)


def test_the_way_round_a_wall_is_nearly_the_shortest(backend):
    city = staged(
        backend, small_map((-60, -60, 60, 60), (40, 0), [(-1, -50, 1, 30)], resolution=0.25), (-40, 0), "TRAVELLER"
    )
    track = []
    while not city.metrics()["arrived"] and city.steps < 2000:
        track.append(where(city)[0])
        city.advance(4)
    shortest = 2 * np.hypot(39, 30) + 2 - 1
    assert (
        shortest - 1 < np.linalg.norm(np.diff(track, axis=0), axis=1).sum() < 1.12 * shortest
    )  # walkers lean to one side


def test_nobody_arrives_from_across_a_river(backend):
    banks = small_map((-50, -50, 50, 50), (10, -40), [(-2, -50, 2, 40)], radius=25, resolution=0.5)
    city = staged(backend, banks, (-4, -40), "TRAVELLER")
    while not city.metrics()["arrived"] and city.steps < 2000:
        city.advance(4)
    assert city.metrics()["arrived"] == 1
    assert where(city)[0, 0] > 2


def test_the_distance_field_is_the_distance():
    city = small_map((0, 0, 40, 40), (2, 2), [(15, 15, 25, 25)])
    places = np.array([(20, 12), (28, 29), (39, 20)]) + 0.01
    assert city.clearance[texel_at(city, *places.T)] / 256 == pytest.approx([3, 5, 1], abs=0.15)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16"])
def test_dark_pixels_are_walkable_and_nobody_starts_where_they_are_cut_off(cpu, tmp_path, mode):
    light = np.zeros((60, 100), bool)
    light[:, 70], light[:20, :30] = True, True
    picture = Image.fromarray(light * np.uint16(60_000)) if mode == "I;16" else Image.fromarray(light).convert(mode)
    picture.save(tmp_path / "mask.png")
    city = CitySimulation(CitySettings(map=str(tmp_path / "mask.png"), citizens=500, saucers=0), cpu)
    assert np.array_equal(city.map.clearance[1:-1, 1:-1] < 0, light)
    assert sum(polygon.area for polygon in city.map.drawing.drawn[0].layers[0].polygons) == light.sum()
    city.advance(200)
    assert where(city)[:, 0].max() < 20
    assert city.metrics()["arrived"] > 50


def test_geojson_polygons_are_obstacles_and_named_points_are_places(tmp_path):
    text = collection(
        feature("Polygon", [ring(-50, -50, 50, 50), ring(-10, -10, 10, 10)]),
        feature("MultiPolygon", [[ring(70, -20, 90, 20)]], natural="water"),
        feature("LineString", ring(-80, -80, 80, 80)),
        feature("Point", [0, 60 * METRE]),
        point("Café", -100, -100),
        point("Gate", 100, 100),
        point("Fort", 100, -100, role="base"),
    )
    city = opened(tmp_path, "town.geojson", text)
    assert [(place.name, place.role) for place in city.places] == [
        ("Café", "target"),
        ("Gate", "target"),
        ("Fort", "base"),
    ]
    assert position(city.places[1]) == pytest.approx((100, -100), abs=0.5)
    assert [is_open(city, east, 0) for east in (0, 30, 60, 80)] == [True, False, True, False]
    assert not city.zones[texel_at(city, 0, 0)]  # the courtyard is cut off
    as_saved = "\ufeff" + json.dumps(json.loads(text), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert np.array_equal(opened(tmp_path, "TOWN.GeoJSON", as_saved).flows, city.flows)


def test_a_toml_map_lays_its_layers_over_each_other(tmp_path):
    river, bridge = ring(-10, -100, 10, 100), ring(-15, 30, 15, 40)
    shapes = collection(feature("Polygon", [river], kind="river"), feature("Polygon", [bridge], name="Old Bridge"))
    (tmp_path / "shapes.geojson").write_text(shapes)
    text = """
        bounds = [-50, -50, 50, 50]
        places = [{ name = "West", at = [-40, 0], role = "target" }, { name = "East", at = [40, 0], role = "target" }]
        [[layers]]
        role = "water"
        file = "shapes.geojson"
        only = ["kind=river"]
    """
    with pytest.raises(UserError, match="is unreachable: no way joins it to the other targets"):
        opened(tmp_path, "map.toml", text)
    city = opened(
        tmp_path, "map.toml", text + '[[layers]]\nrole = "bridge"\nfile = "shapes.geojson"\nonly = ["bridge"]'
    )
    assert [is_open(city, 0, north) for north in (0, 35)] == [False, True]
    (tmp_path / "shapes.geojson").write_text(shapes.replace(json.dumps(bridge), json.dumps(river)))  # past the cache
    assert is_open(open_map(tmp_path / "map.toml", 0), 0, 0)


WALLED_IN = feature("Polygon", [ring(-100, -100, 100, 100), ring(-15, -15, 15, 15)])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.toml",
            'bounds = [0, 0, 9, 9]\nlayers = [{ role = "water", boxes = [[-1, -1, 10, 10]] }]',
            "no walkable ground",
        ),
        (
            "a.toml",
            'bounds = [0, 0, 9, 9]\nplaces = [{ name = "Far", at = [30, 0], role = "target" }]',
            "'Far' is unreachable",
        ),
        ("a.toml", 'places = [{ name = "A" }]', "needs either"),
        ("a.toml", 'places = [{ name = "A", at = [0, 0], model = "obelisc" }]', "did you mean obelisk"),
        ("a.toml", 'layers = [{ role = "water", polygon = [] }]', "did you mean polygons"),
        ("a.toml", 'layers = [{ role = "water", file = "gone.geojson" }]', "cannot read .*gone.geojson"),
        ("a.toml", "bounds = [0, 0, nan, 9]", "finite"),
        ("a.toml", "bounds = [9, 9, 0, 0]", "at least 1 m"),
        ("a.toml", "bounds = [0, 0, 30000, 9]", "the most is 25 km"),
        ("a.toml", "bounds = [0, 0, 9000, 9000]\nresolution = 0.1", "2.2 m would"),
        ("a.toml", "", "no polygons"),
        ("a.geojson", collection(point("A", 0, 0, role="base"), point("B", 9, 9, role="base")), "only one base"),
        ("a.toml", 'layers = [{ role = "water", file = "map.jpg" }]', "should be a .geojson or .png file"),
        ("a.toml", 'layers = [{ role = "water", only = ["Rivr"] }]', "no feature of its file matches"),
        ("a.toml", 'folder = "$NO_SUCH_VARIABLE"', "NO_SUCH_VARIABLE, which is not set"),
        ("a.toml", "bounds = [0, 0, 99, 99]\ngathering = [[0, 0], [5, 0], [5, 5]]", "should cover 1% to 60%"),
        ("a.geojson", collection(WALLED_IN, point("Yard", 0, 0)), "'Yard' is unreachable from most"),
        ("a.geojson", collection(*(point(f"Stop {n}", n, n) for n in range(33))), "33 targets"),
        ("a.geojson", collection(feature("Point", [398_000, 136_000])), "feature 1 is not in longitude and latitude"),
        ("a.geojson", collection(point("A", 0, 0), feature("Polygon", [[1, 2]])), "feature 2 is not a GeoJSON shape"),
        ("a.geojson", '{"type": "Topology", "objects": {}}', "is not GeoJSON"),
        ("a.geojson", "{", "is not JSON"),
        ("a.png", "text", "is not a PNG"),
        ("washingtn", "", "did you mean washington"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_map_is_refused_with_its_cause(tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        opened(tmp_path, name, text)


def test_a_white_picture_has_no_walkable_ground(tmp_path):
    Image.new("L", (50, 50), 255).save(tmp_path / "white.png")
    with pytest.raises(UserError, match=r"white\.png has no walkable ground"):
        open_map(tmp_path / "white.png", 0)


def read_or_refused(reader, path, data):
    """What a reader makes of some bytes, or None if it refuses them. Anything else that it raises fails the test."""
    path.write_bytes(data)
    try:
        return reader(path)
    except UserError:
        return None


KINDS = st.sampled_from(
    ["Point", "MultiPoint", "LineString", "Polygon", "MultiPolygon", "GeometryCollection", "Feature"]
)
VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.floats(-1, 1) | KINDS, lambda inner: st.lists(inner, max_size=5)
)
SHAPES = st.fixed_dictionaries({"type": KINDS}, optional=dict.fromkeys(("coordinates", "geometries"), VALUES))


@given(
    st.lists(st.fixed_dictionaries({"geometry": SHAPES | VALUES, "properties": VALUES}) | SHAPES | VALUES, max_size=2)
)
def test_any_json_is_read_or_refused(tmp_path_factory, entries):
    features = read_or_refused(
        read_geojson, tmp_path_factory.getbasetemp() / "any.geojson", collection(*entries).encode()
    )
    assert all(each.geometry.is_valid for each in features or [])


@given(st.integers(0, 200), st.binary(max_size=4), st.booleans())
def test_a_damaged_png_is_read_or_refused(tmp_path_factory, at, damage, cut):
    path = tmp_path_factory.getbasetemp() / "damaged.png"
    Image.radial_gradient("L").resize((12, 12)).save(path)
    data = path.read_bytes()
    mask = read_or_refused(read_mask, path, data[:at] + damage + (b"" if cut else data[at + len(damage) :]))
    assert mask is None or mask.size == (12, 12)


POINTS = st.lists(st.integers(-9, 9), min_size=2, max_size=2)
OUTLINES = st.lists(st.lists(POINTS, min_size=3, max_size=5), max_size=2)
LAYERS = st.fixed_dictionaries(
    {"role": st.sampled_from(["water", "building", "blocks", "bridge"]), "width": st.sampled_from([0.01, 2])},
    optional={
        "polygons": OUTLINES,
        "lines": OUTLINES,
        "boxes": st.lists(st.builds(list.__add__, POINTS, POINTS), max_size=2),
    }
    | dict.fromkeys(("smooth", "outline", "holes"), st.booleans()),
)


@given(st.lists(LAYERS, max_size=3), POINTS)
def test_any_drawing_is_walkable_or_refused(cpu, layers, target):
    try:
        drawn = small_map((-8, -8, 8, 8), target, layers=layers, resolution=0.25)
    except UserError as error:
        assert "unreachable" in str(error) or "no walkable ground" in str(error)
        return
    city = CitySimulation(CitySettings(zombies=0), cpu, drawn)
    city.advance(96)
    assert not any(census.in_obstacle for census in city.history.counts)
