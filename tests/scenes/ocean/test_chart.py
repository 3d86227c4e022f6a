"""Islands lie whole on the sea, and in no rows."""

import numpy as np
import pytest

from diorama.scenes.ocean.chart import TILE, Chart


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_island_is_cut_by_its_tile_or_by_the_edge_of_the_sea(backend, seed):
    chart, along = Chart(backend, seed, 12_500, island_share=1), np.arange(-12_500, 12_501, 10)
    lines = np.stack(np.meshgrid(np.arange(-12_000, 12_001, 250), along, indexing="ij"), axis=-1)
    shore = chart.shore_distance(lines).reshape(lines.shape[:2])
    assert (shore < 0).any() and (shore[:, [0, -1]] > 399).all()
    assert np.abs(np.diff(shore)).max() < 80  # a cut would be a jump of up to 400 m


def test_islands_do_not_lie_in_rows(backend):
    places = np.mgrid[10_000:210_000:100, 10_000 : 10_000 + TILE : 100].transpose(1, 2, 0)
    land = Chart(backend, island_share=1).shore_distance(places).reshape(places.shape[:2]) < 0
    assert land.mean(axis=0).min() > 0.4 * land.mean()
