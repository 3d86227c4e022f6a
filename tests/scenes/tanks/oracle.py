"""The rules played out plainly, round by round, with none of the engine's short cuts."""

from dataclasses import dataclass

import numpy as np

from diorama.scenes.tanks.field import Field


def field_of(places, health):
    places = np.array(places, np.int32).reshape(-1, 2)
    return Field(int(places[:, 0].max()), int(places[:, 1].max()), health, places)


@dataclass
class Round:
    number: int
    victims: np.ndarray
    health: np.ndarray
    scores: np.ndarray


def victims_in(field, number, alive):
    places, victims = field.places.astype(np.int64), np.full(field.tanks, -1)
    living = np.flatnonzero(alive)
    if number % field.tanks:
        aim = (places[(living + number) % field.tanks] - places[living])[:, None]
        x, y = (places[living, axis][None] - places[living, axis][:, None] for axis in (0, 1))
        along = aim[..., 0] * x + aim[..., 1] * y
        on_ray = (aim[..., 0] * y == aim[..., 1] * x) & (along > 0)
        nearest = np.where(on_ray, along, np.iinfo(np.int64).max).argmin(axis=1)
        victims[living] = np.where(on_ray.any(axis=1), living[nearest], -1)
    return victims


def play(field):
    """Yields the state after each round, starting with round 0."""
    health, scores, number = np.full(field.tanks, field.health), np.zeros(field.tanks, np.int64), 0
    yield Round(0, np.full(field.tanks, -1), health, scores)
    while (health > 0).sum() > 1:
        number += 1
        victims = victims_in(field, number, health > 0)
        health = health - np.bincount(victims[victims >= 0], minlength=field.tanks)
        scores = scores + (victims >= 0)
        yield Round(number, victims, health, scores)


def final(field):
    *_, last = play(field)
    return last
