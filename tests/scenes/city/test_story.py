"""The city as a user runs it: the defaults, the metrics, the CSV file and the refusals."""

import csv

import pytest
from PIL import Image

from diorama.errors import UserError
from diorama.scenes.city.settings import CitySettings
from diorama.scenes.city.simulation import CitySimulation
from tests.support import metrics, refusal

MINUTE = 3600  # steps in the window


def test_saucers_start_an_outbreak_within_ten_seconds():
    figures = metrics("city", "--citizens", 20_000, "--steps", MINUTE // 6)
    assert min(figures["zombies"], figures["fleeing"], figures["arrived"]) > 0
    assert (figures["citizens"] + figures["zombies"], figures["saucers"], figures["in_obstacle"]) == (20_000, 2, 0)


def test_with_the_defaults_the_city_falls_in_two_minutes(cuda):
    city = CitySimulation(CitySettings(), cuda)
    city.advance(2 * MINUTE)
    assert city.census().zombies > city.census().citizens


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_with_the_defaults_an_army_sent_after_ten_seconds_saves_it(cuda, seed):
    city = CitySimulation(CitySettings(seed=seed), cuda)
    city.advance(MINUTE // 6)
    city.send_army()
    city.advance(2 * MINUTE)
    assert (city.census().zombies, city.census().saucers) == (0, 0)
    assert city.census().citizens > 170_000


def test_the_populations_are_written_as_csv(tmp_path):
    path = tmp_path / "populations.csv"
    words = "--map open --citizens 5000 --zombies 20 --soldiers 9 --keys wait:70,g --steps 30"
    figures = metrics("city", *words.split(), "--populations", path)
    rows = [
        {name: float(value) for name, value in row.items()} for row in csv.DictReader(path.read_text().splitlines())
    ]
    assert [(row["step"], row["seconds"]) for row in rows] == [
        (0, 0),
        (32, 4),
        (64, 8),
        (70, 8.75),
        (96, 12),
        (100, 12.5),
    ]
    totals = [sum(row[name] for name in ("citizens", "zombies", "soldiers", "dead")) for row in rows]
    assert totals == [5020] * 3 + [5029] * 3
    assert all(figures[name] == value for name, value in rows[-1].items() if name not in ("step", "seconds"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--saucers 6", "--saucers: should be less than or equal to 5"),
        ("--citizens -1", "--citizens"),
        ("--map chicgo", "did you mean chicago"),
        ("--map missing.png", "cannot read missing.png"),
        ("--map open --citizens 100 --soldiers 5000", "cannot fit"),
        ("--populations no/such/folder.csv", "cannot write no/such/folder.csv"),
    ],
)
def test_a_mistake_is_one_line(words, message):
    assert message in refusal("metrics", "city", *words.split())


@pytest.mark.parametrize("victim", ["map.toml", "mask.png"])
def test_the_populations_never_replace_a_file_of_the_map(tmp_path, victim):
    Image.new("L", (20, 20)).save(tmp_path / "mask.png")
    (tmp_path / "map.toml").write_text('layers = [{ role = "building", file = "mask.png" }]')
    before = (tmp_path / victim).read_bytes()
    assert victim in refusal("metrics", "city", "--map", tmp_path / "map.toml", "--populations", tmp_path / victim)
    assert (tmp_path / victim).read_bytes() == before


def test_a_crowd_past_the_memory_is_refused_with_one_that_fits(cpu, monkeypatch):
    monkeypatch.setattr(cpu, "free_bytes", lambda: 5_000_000)
    with pytest.raises(UserError, match="10,000,000 people do not fit") as refused:
        CitySimulation(CitySettings(map="open", citizens=10**7), cpu)
    most = int(str(refused.value).split()[-2].replace(",", ""))
    assert CitySimulation(CitySettings(map="open", citizens=most), cpu).count == most
