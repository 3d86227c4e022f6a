"""Measures a plan: its distance field, its flow fields, and where people may start."""

import json
from contextlib import closing
from typing import Any

import numpy as np
import shapely
from PIL import ImageFilter
from scipy import ndimage

from diorama.compute.cpu import CpuBackend
from diorama.compute.source import read_source
from diorama.errors import UserError, working
from diorama.scenes.city.maps.plan import Plan
from diorama.scenes.city.maps.raster import FINENESS, Raster, Surface
from diorama.scenes.city.maps.schema import GATHERED, Place

_KERNELS = read_source("city/routes.cu")
_DEEPEST_TARGET = 150.0  # m into a building or a lake, past which a target cannot be reached from its edge
_LEAST_SHARE = 0.25  # of the largest stretch of ground, below which the targets' own counts as cut off
_AT_ONCE = 4  # flow fields; each takes 12 bytes a texel while it is built
_MUSTER_AREA = 300_000.0  # m² round the base, where soldiers may start


def survey(plan: Plan, raster: Raster) -> dict[str, Any]:
    """The arrays of `CityMap`, and its other fields as JSON under "facts"."""
    working("Measuring the map")
    is_open = np.pad(np.asarray(raster.coverage(Surface.water, Surface.building))[1:-1, 1:-1] == 0, 1)
    metres = _distance_field(is_open) * raster.texel
    clearance = np.round(metres / _KERNELS.reals["CLEARANCE_UNIT"]).clip(-32767, 32767).astype(np.int16)
    regions, count = ndimage.label(clearance * _KERNELS.reals["CLEARANCE_UNIT"] >= _KERNELS.reals["BODY_RADIUS"])
    if not count:
        hint = "; in a PNG, only dark, opaque pixels are walkable" * any(shapes.mask for shapes in plan.layers)
        raise UserError(f"{plan.name} has no walkable ground{hint}")
    sizes = np.bincount(regions.ravel())
    places = list(plan.places)
    if not any(place.role == "target" for place in places):
        places.append(_most_open_place(plan, raster, metres * (regions == sizes[1:].argmax() + 1)))
    targets = [place for place in places if place.role == "target"]
    reachable = regions == _shared_region(plan, raster, regions, sizes, targets)
    base = next((place.at for place in places if place.role == "base"), plan.bounds[:2])
    facts = {
        "title": plan.file.title or plan.name,
        "corner": (raster.north_west * (1, -1)).tolist(),
        "texel": raster.texel,
        "places": [place.model_dump() for place in places],
    }
    return {
        "facts": json.dumps(facts),
        "clearance": clearance,
        "flows": flow_fields(clearance, raster.texel, np.array([_goal(raster, reachable, t) for t in targets])),
        "zones": reachable.astype(np.uint8) + _gathering(plan, raster, reachable),
        "muster": _nearest_texels(raster, reachable, base),
    }


def _distance_field(is_open: np.ndarray) -> np.ndarray:
    """Texels from each centre to the nearest obstacle. Read between centres, it is never positive in an obstacle."""
    field = ndimage.distance_transform_edt(is_open) - 0.5
    # Interpolation would round off a jutting corner, so its texel is made to outweigh the three open ones round it.
    blocked = (~is_open).astype(np.uint8)
    juts = np.pad(blocked[:-1, :-1] + blocked[:-1, 1:] + blocked[1:, :-1] + blocked[1:, 1:] == 1, 1)
    field[~is_open & (juts[:-1, :-1] | juts[:-1, 1:] | juts[1:, :-1] | juts[1:, 1:])] = -(0.5 + 2**0.5)
    return field


def _distances(raster: Raster, point: Any) -> np.ndarray:
    """Metres from a point to the centre of each texel."""
    column, row = (raster.pixels(point) / FINENESS - 0.5).astype(np.float32)
    across, down = np.arange(raster.columns, dtype=np.float32) - column, np.arange(raster.rows, dtype=np.float32) - row
    return np.sqrt(across**2 + down[:, None] ** 2) * np.float32(raster.texel)


def _most_open_place(plan: Plan, raster: Raster, metres: np.ndarray) -> Place:
    row, column = np.unravel_index(metres.argmax(), metres.shape)
    at = raster.north_west + np.array([column + 0.5, -row - 0.5]) * raster.texel
    at = at.clip(plan.bounds[:2], plan.bounds[2:])
    return Place(name="Square", at=tuple(at), role="target", radius=max(metres.max(), raster.texel))


def _shared_region(plan: Plan, raster: Raster, regions: np.ndarray, sizes: np.ndarray, targets: list[Place]) -> int:
    """The largest connected region from which every target can be reached."""
    touched = []
    for target in targets:
        if not shapely.box(*plan.bounds).covers(shapely.Point(target.at)):
            raise UserError(f"{plan.name}: the target {target.name!r} is unreachable: it is outside the bounds")
        distances = _distances(raster, target.at)
        own = regions.flat[distances.argmin()]
        reach = 0 if own and distances.min() <= raster.texel else max(_DEEPEST_TARGET, target.radius)
        touched.append(set(regions[distances <= reach].tolist() if reach else [int(own)]) - {0})
    votes = {region: (sum(region in some for some in touched), sizes[region]) for some in touched for region in some}
    best = max(votes, key=votes.__getitem__, default=0)
    for target, some in zip(targets, touched, strict=True):
        if best not in some:
            reason = "no way joins it to the other targets" if some else "no walkable ground is near it"
            raise UserError(f"{plan.name}: the target {target.name!r} is unreachable: {reason}")
    if sizes[best] < _LEAST_SHARE * sizes[1:].max():
        raise UserError(f"{plan.name}: the target {targets[0].name!r} is unreachable from most of the walkable ground")
    return best


def _goal(raster: Raster, reachable: np.ndarray, target: Place) -> np.ndarray:
    """The texels where a target counts as reached: those within its radius that no wall or water parts from it.

    For one deep in an obstacle, the radius counts from the edge.
    """
    distances = np.where(reachable, _distances(raster, target.at), np.inf)
    nearest = distances.min()
    edge = nearest if nearest > target.radius / 2 else 0
    parts, _ = ndimage.label(distances <= edge + target.radius)
    return parts == parts.flat[distances.argmin()]


def flow_fields(clearance: np.ndarray, texel: float, goals: np.ndarray) -> np.ndarray:
    """The way to each of `goals`, which are masks (n, rows, columns) of walkable texels."""
    flows = np.where(goals, np.uint8(_KERNELS.constants["THERE"]), np.uint8(_KERNELS.constants["NO_WAY"]))
    with closing(CpuBackend()) as cpu:
        module, routes = cpu.load("city/routes.cu"), cpu.upload(flows)
        ground = module.structs["Ground"](
            corner=(0, 0),
            texels_per_metre=1 / texel,
            columns=clearance.shape[1],
            rows=clearance.shape[0],
            clearance=cpu.upload(clearance),
            flows=None,
        )
        scratch = [cpu.empty(flows[:_AT_ONCE].shape, dtype) for dtype in (np.float32, np.uint64)]
        for first in range(0, len(flows), _AT_ONCE):
            working("Finding the ways across the map", first / len(flows))
            some = routes[first : first + _AT_ONCE]
            module.kernel("find_routes", grain=1)(len(some), ground, some, *scratch)
        return routes.get()


def _gathering(plan: Plan, raster: Raster, reachable: np.ndarray) -> np.ndarray:
    """The texels where the crowd gathers. They thin out at random toward the edge, so that it shows no line."""
    if not plan.file.gathering:
        return np.zeros_like(reachable)
    area, picture = shapely.Polygon(plan.file.gathering), raster.blank()
    raster.paint(picture, [area], 255)
    inside = picture.reduce(FINENESS).filter(ImageFilter.GaussianBlur(0.05 * area.area**0.5 / raster.texel))
    chosen = reachable & (np.asarray(inside) > np.random.default_rng(0).integers(128, 255, reachable.shape, np.uint8))
    if not 0.01 <= (share := chosen.sum() / reachable.sum()) <= GATHERED:
        raise UserError(f"{plan.name}: `gathering` should cover 1% to {GATHERED:.0%} of the ground, not {share:.2%}")
    return chosen


def _nearest_texels(raster: Raster, reachable: np.ndarray, point: Any) -> np.ndarray:
    texels = np.flatnonzero(reachable)
    order = np.argsort(_distances(raster, point).ravel()[texels], kind="stable")
    return texels[order[: max(int(_MUSTER_AREA / raster.texel**2), 1)]].astype(np.int32)
