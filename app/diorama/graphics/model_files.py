"""Models from glTF, GLB and OBJ files, read by trimesh. It needs no GL."""

import io
import json
import logging
import re
from pathlib import Path
from typing import Any

import numpy as np

from diorama.errors import UserError
from diorama.files import reporting
from diorama.graphics.colour import to_linear, to_srgb
from diorama.graphics.mesh import Material, Mesh, unit

SUFFIXES = (".gltf", ".glb", ".obj")
MAX_TRIANGLES = 500_000
_COMPRESSION = re.compile(rb'"extensionsRequired"\s*:\s*\[[^]]*"(\w+_compression)"')
_TEXTURE_OPTIONS = re.compile(r"^(-[a-z]+(\s+(-?[\d.]+|on|off))+\s+)+")  # as in "map_Kd -s 1 1 1 hull.png"


def load_model(path: Path) -> Mesh:
    """Every triangle of a file, in its own units and with its colours. A texture is sampled at each corner."""
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"{path} is not a model that Diorama reads: use .gltf, .glb or .obj")
    import trimesh  # only now, since it takes longer to import than all the rest

    with reporting("read", path):
        data = path.read_bytes()
    try:
        scene = _read_scene(path, data)
        nodes = [scene.graph[node] for node in scene.graph.nodes_geometry]
        shapes = [(scene.geometry[name], matrix) for matrix, name in nodes]
        shapes = [
            (shape, matrix) for shape, matrix in shapes if isinstance(shape, trimesh.Trimesh) and len(shape.faces)
        ]
        if (count := sum(len(shape.faces) for shape, _ in shapes)) > MAX_TRIANGLES:
            raise UserError(f"{path} has {count:,} triangles; the most is {MAX_TRIANGLES:,}")
        model = Mesh.joined([_coloured(shape).transformed(matrix[:3, :3], matrix[:3, 3]) for shape, matrix in shapes])
    except UserError:
        raise
    except Exception as error:  # trimesh lets its parsers' own errors through
        raise UserError(f"{path} is not a readable model: {error!s:.120}") from error
    if not model.triangles or not np.isfinite(model.bounds).all() or not np.ptp(model.bounds, axis=0).any():
        raise UserError(f"{path} is not a readable model: it has no triangles of a real size")
    return model


def _as_utf8(data: bytes) -> bytes:
    """Numbers and keywords are ASCII, so a name or comment in another encoding does no harm."""
    return data.decode("utf-8-sig", errors="replace").encode()


def _read_scene(path: Path, data: bytes) -> Any:
    """Left alone, trimesh drops the line after a byte-order mark, and paints grey what a missing file would colour."""
    import trimesh

    logging.getLogger("trimesh").setLevel(logging.CRITICAL)
    kind, missing = path.suffix.lower()[1:], []
    if not data.strip():
        raise ValueError("it is empty")
    if compression := _COMPRESSION.search(data):
        raise ValueError(f"it uses {compression[1].decode()}; export it without compression")
    data = data if kind == "glb" else _as_utf8(data)
    if kind == "gltf":
        json.loads(data)  # or trimesh would look for another file

    class Neighbours(trimesh.resolvers.FilePathResolver):
        def get(self, name: str) -> bytes:
            name = _TEXTURE_OPTIONS.sub("", name)
            try:
                found = super().get(name.replace("\\", "/"))
            except (OSError, ValueError):
                missing.append(name)
                raise
            return _as_utf8(found) if name.lower().endswith(".mtl") else found

    try:
        return trimesh.load_scene(io.BytesIO(data), kind, Neighbours(str(path)), process=False)
    finally:
        if missing:
            raise UserError(f"{path} needs {missing[0]}, which is not in its folder")


def _coloured(shape: Any) -> Mesh:
    """Edges sharper than about 40 degrees stay sharp, whatever vertices the file shares."""
    flat = shape.face_normals[:, None]
    smooth = unit(np.asarray(shape.vertex_normals))[shape.faces]
    mesh = Mesh.of(shape.triangles, Material(), np.where((smooth * flat).sum(-1, keepdims=True) > 0.93, smooth, flat))
    mesh.corners["colour"][:, :3] = np.round(255 * _vertex_colours(shape)[shape.faces.ravel()])
    return mesh


def _vertex_colours(shape: Any) -> np.ndarray:
    """sRGB from 0 to 1. glTF's colour factors are linear; its textures, and OBJ's colours, are not."""
    import trimesh

    visual, count = shape.visual, len(shape.vertices)
    if visual.kind != "texture":
        return visual.vertex_colors[:, :3] / 255 if visual.defined else np.full((count, 3), 0.7)
    if isinstance(visual.material, trimesh.visual.material.PBRMaterial):
        image, factor = visual.material.baseColorTexture, visual.material.baseColorFactor
        light = np.ones(3) if factor is None else factor[:3] / 255
    else:
        image = visual.material.image
        light = np.ones(3) if image else to_linear(visual.material.diffuse[:3] / 255)
    if (painted := visual.vertex_attributes.get("color")) is not None:
        light = light * painted[:, :3] / (np.iinfo(painted.dtype).max if painted.dtype.kind == "u" else 1)
    if image and visual.uv is not None:
        light = light * to_linear(trimesh.visual.uv_to_color(visual.uv, image)[:, :3] / 255)
    return np.broadcast_to(to_srgb(light), (count, 3))
