"""The neighbour grid against brute force."""

from pathlib import Path

import numpy as np
import pytest

from diorama.compute.grid import Grid

RADIUS = 2.0


def scattered(size, count, seed):
    """Clumps at the corners, along the edges and inside, spilling off the grid. Eighths keep the distances exact."""
    rng = np.random.default_rng(seed)
    clumps = np.array([(x, y) for x in (0, 0.37, 1) for y in (0, 0.61, 1)]) * size
    return (np.round((clumps[rng.integers(9, size=count)] + rng.normal(0, 4, (count, 2))) * 8) / 8).astype(np.float32)


@pytest.mark.parametrize("size", [(1, 1), (3, 50), (41, 37), (256, 256), (100_000, 70_000)], ids=str)
@pytest.mark.parametrize("count", [1, 1500])
def test_neighbours_agree_with_brute_force(backend, size, count):
    grid = Grid(backend, (-5, 3), size, RADIUS, count)
    items, found = backend.empty(count, np.int32), backend.empty((count, 2), np.int64)
    gather = backend.load(Path(__file__).with_name("neighbours.cu")).kernel("gather")
    for seed in range(2):  # the second sort starts from what the first left behind
        places = scattered(size, count, seed) + np.float32([-5, 3])
        on_device = backend.upload(places)
        grid.list_items(count, on_device, items)
        gather(count, grid.record, on_device, items, RADIUS, found)
        near = ((places[:, None] - places).astype(float) ** 2).sum(axis=2) < RADIUS**2
        assert np.array_equal(found.get(), np.column_stack([near.sum(axis=1), near @ np.arange(count)]))


def test_the_scan_matches_a_cumulative_sum_across_many_tiles(backend):
    grid = Grid(backend, (0, 0), (2300, 2300), 1.0, 1_500_000)
    counts, starts = grid.record.values["counts"], grid.record.values["starts"]
    values = np.random.default_rng(0).integers(0, 9, len(counts), np.int32)
    counts.set(values)
    grid.scan()
    assert np.array_equal(starts.get(), np.cumsum(values) - values)
    assert not counts.get().any()


def test_a_wide_empty_world_takes_a_small_table(cpu):
    assert Grid(cpu, (0, 0), (40_000, 40_000), RADIUS, 1000).record.values["cells"] < 200_000
