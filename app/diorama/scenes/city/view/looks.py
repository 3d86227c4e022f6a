"""The four looks that M cycles through, and the colour of each role."""

from dataclasses import dataclass, replace

from diorama.graphics.light import Light

TOWARDS_SUN = (0.16, 0.43, 0.89)  # a low autumn sun, and the moon too: the shadows are drawn only once

BLUE, PINK, WHITE, RED, GREEN, GREY, YELLOW = (
    "#3d9bff",
    "#ff7ac8",
    "#ffffff",
    "#ff2a1c",
    "#3cf05a",
    "#70646a",
    "#ffd52e",
)
ROLE_COLOURS = (BLUE, PINK, WHITE, RED, GREEN, GREEN, GREEN, GREY)  # in the order of `Role` in people.cuh

HEAT_COLOURS = ("#12143a", "#4a1a86", "#a52c8c", "#f2573f", "#ffb12e", "#fffbd0")
HEAT_DENSITIES = (0.001, 6.0)  # people/m² at the two ends of that scale, which is logarithmic


@dataclass(frozen=True)
class Look:
    """`name` is also a macro that is 1 in the shaders, in capitals."""

    name: str
    title: str
    light: Light
    flat: bool = False  # seen from above, with nothing raised


_DAY = Light(
    towards_sun=TOWARDS_SUN,
    sun=(1.62, 1.28, 0.9),
    sky=(0.25, 0.32, 0.47),
    ground=(0.2, 0.17, 0.15),
    haze=(0.62, 0.66, 0.74),
    haze_distance=22_000,
    contrast=1.08,
    bloom=0.35,
    vignette=0.3,
)
_NIGHT = replace(
    _DAY,
    sun=(0.035, 0.055, 0.11),
    sky=(0.018, 0.028, 0.062),
    ground=(0.02, 0.016, 0.02),
    haze=(0.012, 0.018, 0.045),
    haze_distance=12_000,
    contrast=1.0,
    bloom=0.9,
)
_PLAIN = Light(towards_sun=TOWARDS_SUN, sun=(0.6, 0.6, 0.6), sky=(0.7, 0.7, 0.7), ground=(0.5, 0.5, 0.5), vignette=0.08)

LOOKS = {
    look.name: look
    for look in (
        Look("day", "3D", _DAY),
        Look("night", "night", _NIGHT),
        Look("heat", "density", replace(_PLAIN, haze=(0.003, 0.004, 0.008), bloom=0.5), flat=True),
        Look("map", "street map", replace(_PLAIN, haze=(0.02, 0.026, 0.036)), flat=True),
    )
}
