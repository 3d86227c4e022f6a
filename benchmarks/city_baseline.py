"""A bare neighbour step in NVIDIA Warp: build a HashGrid, push away from all within 2 m, and move."""

import math
from collections.abc import Callable

import numpy as np
import warp as wp

RADIUS = 2.0


@wp.kernel
def _separate(grid: wp.uint64, places: wp.array(dtype=wp.vec3), moved: wp.array(dtype=wp.vec3)):
    me = wp.hash_grid_point_id(grid, wp.tid())  # in cell order, as Warp's own examples do
    place = places[me]
    push = wp.vec3()
    for other in wp.hash_grid_query(grid, place, RADIUS):
        offset = place - places[other]
        if wp.length_sq(offset) < RADIUS * RADIUS:
            push += offset
    moved[me] = place + push * 0.001


def warp_step(agents: int, device: str) -> Callable[[], None]:
    """One step of `agents` at one to a m². They are stored row by row, which suits Warp's gathers best."""
    side = math.sqrt(agents)
    flat = np.random.default_rng(0).uniform(0, side, (agents, 2))
    flat = flat[np.lexsort((flat[:, 0], flat[:, 1] // RADIUS))]
    arrays = [wp.array(np.insert(flat, 2, RADIUS / 2, axis=1), dtype=wp.vec3, device=device) for _ in range(2)]
    cells = math.ceil(side / RADIUS) + 2
    grid = wp.HashGrid(cells, cells, 3, device=device)

    def step() -> None:
        grid.build(arrays[0], RADIUS)
        wp.launch(_separate, agents, [grid.id, *arrays], device=device)
        wp.synchronize_device(device)
        arrays.reverse()

    return step
