"""The four looks that M cycles through."""

from dataclasses import dataclass, replace

from diorama.graphics.light import Light

TOWARDS_SUN = (0.16, 0.43, 0.89)  # a low autumn sun, and the moon too: the shadows are drawn only once

HEAT_COLOURS = ("#141a3c", "#3d1c7c", "#9c2a8a", "#f0523c", "#ffb12e", "#fffbd0")  # evenly, on a log scale


@dataclass(frozen=True)
class Look:
    """`name` is also a macro that is 1 in the shaders, in capitals."""

    name: str
    title: str
    light: Light
    dot_size: float = 1.0  # far people need more area to show on a bright ground
    flat: bool = False  # seen from above, with nothing raised


_DAY = Light(
    towards_sun=TOWARDS_SUN,
    sun=(1.95, 1.5, 1.0),
    sky=(0.2, 0.28, 0.45),
    ground=(0.2, 0.17, 0.15),
    haze=(0.56, 0.68, 0.86),
    haze_distance=34_000,
    contrast=1.1,
    saturation=1.08,
    bloom=0.35,
    vignette=0.3,
)
_NIGHT = replace(
    _DAY,
    sun=(0.04, 0.07, 0.16),
    sky=(0.016, 0.028, 0.07),
    ground=(0.02, 0.016, 0.02),
    haze=(0.014, 0.022, 0.058),
    haze_distance=12_000,
    contrast=1.0,
    saturation=1.0,
    bloom=1.3,
)
_PLAIN = Light(towards_sun=TOWARDS_SUN, sun=(0.6, 0.6, 0.6), sky=(0.7, 0.7, 0.7), ground=(0.5, 0.5, 0.5), vignette=0.08)

LOOKS = {
    look.name: look
    for look in (
        Look("day", "3D", _DAY, dot_size=1.7),
        Look("night", "night", _NIGHT, dot_size=0.75),
        Look("heat", "density", replace(_PLAIN, haze=(0.003, 0.004, 0.008), bloom=0.5), flat=True),
        Look("map", "street map", replace(_PLAIN, haze=(0.008, 0.011, 0.016)), dot_size=1.4, flat=True),
    )
}
