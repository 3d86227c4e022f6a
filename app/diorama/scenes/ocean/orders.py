"""Orders for a group of ships: each turns one wish into a place or a target for every member."""

import math

import numpy as np
from numpy.typing import ArrayLike

from diorama.scenes.ocean import formation
from diorama.scenes.ocean.command import Task
from diorama.scenes.ocean.manager import EntityManager

_SPARE = 25.0  # m from a berth to the shallows
_ASTERN = 90.0  # m from a leader's stern to its first follower's bow


def move(entities: EntityManager, ids: ArrayLike, goal: ArrayLike, queued: bool = False) -> int:
    """Send ships to lie round (x, z). Like the other orders, it returns how many ships had room for it."""
    ships, limit = np.asarray(ids, np.int32), entities.chart.half_width
    places = np.clip(goal, -limit, limit, dtype=float).reshape(1, 2)
    if len(ships) > 1:
        types, centre = entities.types[entities.kinds[ships]], places[0]
        largest = types[types["length"].argmax()]

        def afloat(offsets: np.ndarray) -> np.ndarray:
            return entities.chart.has_room(largest, centre + offsets, _SPARE)

        starts = entities.fleet["position"].get()[ships].astype(float)
        places = centre + formation.berths(len(ships), formation.spacing(types["length"]), afloat)
        places = formation.matched(starts, places, centre - starts.mean(axis=0))
    return entities.command.give(ships, Task.MOVE, places, queued=queued)


def intercept(entities: EntityManager, ids: ArrayLike, target: int, queued: bool = False) -> int:
    """Send ships to meet another. With nothing else to do, they then follow it."""
    return _give_stations(entities, ids, Task.INTERCEPT, target, queued)


def follow(entities: EntityManager, ids: ArrayLike, target: int, queued: bool = False) -> int:
    """Have ships keep station astern of another."""
    return _give_stations(entities, ids, Task.FOLLOW, target, queued)


def _give_stations(entities: EntityManager, ids: ArrayLike, task: Task, target: int, queued: bool) -> int:
    ships, leader = np.setdiff1d(ids, [target]).astype(np.int32), entities[target]
    if not len(ships):
        return 0
    lengths = entities.types["length"][entities.kinds[ships]]
    stations = formation.berths(len(ships), formation.spacing(lengths), lambda points: points[:, 0] <= 0)
    stations[:, 0] -= (leader.length + lengths.max()) / 2 + _ASTERN
    angle = math.radians(leader.heading)
    offsets = entities.fleet["position"].get()[ships] - leader.position[::2]
    starts = offsets @ np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    return entities.command.give(ships, task, formation.matched(starts, stations, np.array([1, 0])), target, queued)
