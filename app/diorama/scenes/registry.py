"""The list of scenes. A scene is imported only when it is used."""

from pkgutil import resolve_name

from diorama.scenes.contract import Scene

SCENES = {  # in the order of the number keys
    "ocean": "diorama.scenes.ocean.scene:OceanScene",
    "spray": "diorama.scenes.spray.scene:SprayScene",
    "tanks": "diorama.scenes.tanks.scene:TanksScene",
    "city": "diorama.scenes.city.scene:CityScene",
}


def scene_class(name: str) -> type[Scene]:
    """The class of the scene called `name`."""
    return resolve_name(SCENES[name])
