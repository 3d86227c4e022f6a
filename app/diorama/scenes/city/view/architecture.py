"""Raises a map's buildings and places its landmarks, as one mesh. Nothing stands outside the obstacles."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from diorama.graphics.colour import rgba
from diorama.graphics.mesh import Material, Mesh
from diorama.graphics.model import build_model
from diorama.scenes.city.maps.atlas import position
from diorama.scenes.city.maps.plan import LANDMARKS, Plan, Shapes
from diorama.scenes.city.maps.readers import polygons_in
from diorama.scenes.city.view.terrain import edges_of

_LOT_WIDTH = 40.0  # m, unless that would make too many
_MOST_LOTS = 7000
_TOWER = 60.0  # m, above which a building is clad in glass or steel and steps back
_LOWEST_WITH_WINDOWS = 4.0  # m; lower walls are marked as wholly rough, which leaves them blank
_OFFICE_STYLE = 133  # of the windows of landmarks whose material asks for them
_MASONRY = ("#e6dcc8", "#d9cbb0", "#efe8da", "#c9b79c", "#cfcac2", "#a67c68", "#dcc4a4", "#a9a9a8", "#e3d5bd")
_CLADDING = ("#7f9db4", "#5b7488", "#c9c6bd", "#3f4a57", "#a8b8c2", "#d8ccb6", "#8a7868")
_ROOFING = ("#b9b4ab", "#9c9995", "#cfc9bd", "#85868a", "#ada497", "#c4bfb8", "#9d7663", "#8d9a94", "#b3aea6")


def raise_buildings(plan: Plan) -> tuple[Mesh, np.ndarray]:
    """The mesh, and for each corner its building's x, z, radius and height.

    A corner's last byte of `finish` is a number from 1 to 255 that picks its building's windows and lights.
    """
    layers = [shapes for shapes in plan.buildings if shapes and len(shapes.polygons)]
    if not layers:
        return Mesh.joined([]), np.empty((0, 4))
    random = np.random.default_rng(0)
    west, south, east, north = plan.bounds
    built_up = sum(shapely.area(shapes.polygons).sum() for shapes in layers)
    lot_width, map_width = max(_LOT_WIDTH, math.sqrt(built_up / _MOST_LOTS)), max(east - west, north - south)
    parts = [_lots_of(shapes, lot_width, map_width, random) for shapes in layers]
    lots, heights = (np.concatenate(column) for column in zip(*parts, strict=True))

    # A tower is a shaft on a podium, and some of the other roofs carry a penthouse.
    towers, widths = heights > _TOWER, _thickness(lots)
    topped = (widths > 9) & (heights > 8) & (towers | (widths > 30) | (random.random(len(lots)) < 0.45))
    bases = np.where(towers & topped, heights * random.uniform(0.25, 0.85, len(lots)), heights - 3.4 * topped)
    insets = widths * np.where(towers, 0.22, random.uniform(0.45, 0.8, len(lots)))
    crowns = shapely.simplify(shapely.buffer(lots[topped], -insets[topped], join_style="mitre"), 1.0)
    crowns, below = shapely.get_parts(crowns, return_index=True)
    below = np.flatnonzero(topped)[below]

    walls = np.where(towers[:, None], _pick(_CLADDING, len(lots), random), _pick(_MASONRY, len(lots), random))
    roofs, styles = _pick(_ROOFING, len(lots), random), random.integers(1, 128, len(lots)) + 128 * towers
    owners = np.concatenate([np.arange(len(lots)), below])
    feet = np.concatenate([np.zeros(len(lots)), bases[below]])
    tops = np.concatenate([bases, heights[below]])
    mesh, solids = _extruded(np.concatenate([lots, crowns]), feet, tops)
    corners, owners = mesh.corners, owners[solids]
    corners["colour"][:, :3] = np.where(corners["normal"][:, 1:2] > 0.5, roofs[owners], walls[owners])
    corners["finish"][:, 3] = styles[owners]
    corners["finish"][(tops - feet)[solids] < _LOWEST_WITH_WINDOWS, 0] = 255
    centres = shapely.get_coordinates(shapely.centroid(lots)) * (1, -1)
    return mesh, np.column_stack([centres, shapely.minimum_bounding_radius(lots), heights])[owners]


def place_landmarks(plan: Plan) -> tuple[Mesh, list[float]]:
    """The models of the plan's places, and the height of each place."""
    models = [build_model(LANDMARKS, group=place.model) if place.model else None for place in plan.places]
    placed = [
        model.transformed(offset=np.insert(position(place), 1, 0.0))
        for place, model in zip(plan.places, models, strict=True)
        if model
    ]
    for mesh in placed:
        mesh.corners["finish"][:, 3] = np.where(mesh.corners["colour"][:, 3], _OFFICE_STYLE, 0)
    return Mesh.joined(placed), [float(model.bounds[1, 1]) if model else 0.0 for model in models]


def _thickness(polygons: np.ndarray) -> np.ndarray:
    """The width of a long strip, or half that of a square."""
    return 2 * shapely.area(polygons) / np.maximum(shapely.length(polygons), 1e-9)


def _pick(colours: tuple[str, ...], count: int, random: np.random.Generator) -> np.ndarray:
    chosen = random.choice(np.array([rgba(colour)[:3] for colour in colours]), count)
    return np.round(255 * chosen * random.uniform(0.9, 1.0, (count, 1)))


def _lots_of(
    shapes: Shapes, lot_width: float, map_width: float, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A layer's buildings and their heights. Blocks, and the solid parts of a picture, are cut into lots."""
    polygons, given = shapely.simplify(shapes.polygons, min(0.4, map_width / 2000)), shapes.heights
    if shapes.layer.role == "blocks" or shapes.mask:
        pieces = [_cut(block, lot_width, random) for block in polygons]
        polygons, given = np.concatenate(pieces), given.repeat([len(some) for some in pieces])
    low, high = sorted(shapes.layer.height)
    heights = low + (high - low) * random.random(len(polygons)) ** (1 + high / low / 2)  # few are among the highest
    if "height" not in shapes.layer.model_fields_set:  # then it may be a room or a maze, which high walls would hide
        heights = np.minimum(
            heights, np.maximum(np.minimum(2.5 * _thickness(polygons), heights * map_width / 1500), 2.4)
        )
    elif shapes.layer.role == "building":  # a statue's footprint should not become a tower
        heights = np.minimum(heights, np.maximum(2 * _thickness(polygons), 2.4))
    return polygons, np.where(np.isnan(given), heights, given)


def _cut(block: Any, lot_width: float, random: np.random.Generator) -> np.ndarray:
    """A block in lots, which are square with its longest side."""
    corners = shapely.get_coordinates(block.exterior)
    sides = np.diff(corners, axis=0)
    if not len(sides) or block.area < lot_width**2:
        return polygons_in(block)
    along = max(sides, key=lambda side: side @ side)
    axes = np.array([along, (-along[1], along[0])]) / np.linalg.norm(along)
    turned = corners @ axes.T

    def cuts(axis: int) -> np.ndarray:
        low, high = turned[:, axis].min() - 0.01, turned[:, axis].max() + 0.01
        places = np.linspace(low, high, max(round((high - low) / lot_width), 1) + 1)
        places[1:-1] += random.uniform(-0.25, 0.25, len(places) - 2) * lot_width
        return places

    rows, boxes = cuts(1), []
    for near, far in pairwise(rows):
        columns = cuts(0)
        boxes.append(shapely.box(columns[:-1], near, columns[1:], far))
    plots = shapely.transform(np.concatenate(boxes), lambda points: points @ axes)
    return polygons_in(shapely.intersection(plots, block))


def _extruded(polygons: np.ndarray, feet: np.ndarray, tops: np.ndarray) -> tuple[Mesh, np.ndarray]:
    """Walls and a flat roof for each polygon, and the index of the polygon that each corner belongs to."""
    polygons = shapely.orient_polygons(polygons)
    edges, wall_owners = edges_of(polygons)
    ends, is_top = [0, 1, 1, 0, 1, 0], [False, False, True, False, True, True]
    sides = _in_world(edges[:, ends], np.where(is_top, tops[wall_owners, None], feet[wall_owners, None]))
    pieces, roof_owners = shapely.get_parts(shapely.constrained_delaunay_triangles(polygons), return_index=True)
    triangles = shapely.get_coordinates(shapely.orient_polygons(pieces)).reshape(-1, 4, 2)[:, :3]
    lids = _in_world(triangles, tops[roof_owners, None].repeat(3, axis=1))
    mesh = Mesh.of(np.concatenate([sides.reshape(-1, 3), lids.reshape(-1, 3)]), Material(roughness=0.8))
    return mesh, np.concatenate([wall_owners.repeat(6), roof_owners.repeat(3)])


def _in_world(points: np.ndarray, heights: np.ndarray) -> np.ndarray:
    return np.stack([points[..., 0], heights, -points[..., 1]], axis=-1)
