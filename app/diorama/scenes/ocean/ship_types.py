"""The types of ship. docs/adding-a-ship.md shows how to add one."""

from diorama.resources import ASSETS
from diorama.scenes.ocean.entity import Entity

_MODELS = ASSETS / "ocean"


class Destroyer(Entity):
    mesh = _MODELS / "destroyer.toml"
    length, beam, height = 156.0, 20.0, 44.0
    max_speed, acceleration, turn_rate = 17.0, 1.5, 5.0
    colour, commonness = "#ff9d6b", 4


class Carrier(Entity):
    mesh = _MODELS / "carrier.toml"
    length, beam, height = 333.0, 41.0, 64.0
    max_speed, acceleration, turn_rate = 20.0, 0.8, 2.5
    colour, commonness = "#ff6b8b", 1


class Speedboat(Entity):
    mesh = _MODELS / "speedboat.toml"
    length, beam, height = 12.0, 3.4, 3.0
    max_speed, acceleration, turn_rate = 19.0, 5.0, 30.0
    colour, commonness = "#f4f7fa", 7


class Frigate(Entity):
    mesh = _MODELS / "frigate.toml"
    length, beam, height = 136.0, 14.5, 34.0
    max_speed, acceleration, turn_rate = 15.0, 1.6, 6.0
    colour, commonness = "#8fd0ff", 5


class Alien(Entity):
    mesh = _MODELS / "alien.toml"
    length, beam, height = 70.0, 30.0, 18.0
    max_speed, acceleration, turn_rate = 18.0, 4.0, 12.0
    colour, commonness = "#7dffc4", 1


SHIP_TYPES: tuple[type[Entity], ...] = (Destroyer, Carrier, Speedboat, Frigate, Alien)
TYPES_BY_NAME = {kind.__name__.lower(): kind for kind in SHIP_TYPES}  # as options spell them
