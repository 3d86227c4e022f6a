"""How each role is drawn and described."""

from typing import NamedTuple

from diorama.compute.source import read_source
from diorama.graphics.colour import rgba, to_linear

BLUE, PINK, WHITE, RED = "#3d9bff", "#ff7ac8", "#ffffff", "#ff2a1c"
GREEN, GREY, YELLOW = "#3cf05a", "#8a8088", "#ffd52e"


class Role(NamedTuple):
    who: str
    calm: str  # what they do
    alarmed: str  # and what they do then
    goal: str  # if they make for no target
    colour: str
    kind: str  # the count in the census by which they are rare or common
    dot_size: float  # against the others, were all kinds as many
    glow: float  # how brightly one of them lights the ground


_BY_NAME = {
    "TRAVELLER": Role("Citizen", "heading for a target", "heading for a target", "", BLUE, "citizens", 1.0, 1.0),
    "WANDERER": Role("Citizen", "wandering", "wandering", "none", PINK, "citizens", 1.0, 1.0),
    "FLEEING": Role("Citizen", "fleeing", "fleeing", "to get away", WHITE, "fleeing", 0.5, 1.6),
    "ZOMBIE": Role("Zombie", "roaming", "chasing", "the nearest citizen", RED, "zombies", 2.0, 22.0),
    "MARCHING": Role("Soldier", "marching", "firing on the march", "", GREEN, "soldiers", 1.0, 8.0),
    "GUARD": Role("Soldier", "on guard", "firing", "", GREEN, "soldiers", 1.0, 8.0),
    "PATROL": Role("Soldier", "on patrol", "firing", "to protect citizens", GREEN, "soldiers", 1.0, 8.0),
    "DEAD": Role("Body", "dead", "dead", "none", GREY, "dead", 0.2, 0.0),
}
_NUMBERS = read_source("city/view/watching.cu").constants
ROLES = [_BY_NAME[name] for name in sorted(_BY_NAME, key=_NUMBERS.__getitem__)]  # indexed by `Role` of people.cuh
LINEAR_COLOURS = to_linear([rgba(role.colour)[:3] for role in ROLES])
