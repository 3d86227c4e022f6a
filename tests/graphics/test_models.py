"""Built solids against their closed-form volumes, and model files as other programs write them."""

import math

import numpy as np
import pytest
import trimesh

from diorama.errors import UserError
from diorama.graphics.model import build_model
from diorama.graphics.model_files import load_model


def volume(mesh):
    """By the divergence theorem, which needs a closed surface wound outward."""
    return np.linalg.det(mesh.corners["position"].reshape(-1, 3, 3).astype(float) + 5).sum() / 6


@pytest.fixture
def build(tmp_path):
    def from_text(text, **options):
        (tmp_path / "model.toml").write_text(text)
        return build_model(tmp_path / "model.toml", **options)

    return from_text


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("box = [2, 3, 4]", 24),
        ("box = [3, 3, 3], top = [0, 0], lean = [1, 1]", 9),
        ("ball = [2, 4, 6], sides = 128", 8 * math.pi),
        ("rod = [[1, 1, 1], [1, 4, 5]], radius = [1, 0], sides = 128", 5 * math.pi / 3),
        ("lathe = [[1, 2], [1, 0]], sides = 128", 2 * math.pi),
        ("prism = [[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]], height = 2", 14),
        ("hull = [[0, [[0, 0], [1, 1]]], [5, [[0, 0], [1, 1]]]]", 5),
        ("loft = [[[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 0, 4], [1, 0, 4], [0, 1, 4]]]", 2),
        ('box = [1, 1, 1], scale = [1, 2, -3], turn = [10, 20, 30], at = [0, 0, 9], mirror = "z", repeat = 3', 36),
    ],
)
def test_solids_are_closed_and_face_outward(build, part, expected):
    mesh = build(f"parts = [{{ {part} }}]")
    assert volume(mesh) == pytest.approx(expected, rel=2e-3)
    a, b, c = mesh.corners["position"].reshape(-1, 3, 3).transpose(1, 0, 2)
    assert ((np.cross(b - a, c - a) * mesh.corners["normal"][::3]).sum(axis=1) >= -1e-6).all()


def test_a_ball_is_smooth_and_a_box_is_not(build):
    ball = build("parts = [{ ball = [2, 2, 2], sides = 32 }]").corners
    assert (ball["position"] * ball["normal"]).sum(axis=1).min() > 0.99
    assert len(np.unique(build("parts = [{ box = [1, 2, 3] }]").corners["normal"] + 0.0, axis=0)) == 6


def test_groups_turns_and_levels(build):
    text = """
    groups.oar = [{ box = [4, 1, 1], at = [2, 0, 0] }, { ball = [1, 1, 1], levels = [0, 0] }]
    parts = [{ group = "oar", turn = [0, 90, 0] }]
    """
    assert build(text, level=1).bounds == pytest.approx(np.array([[-0.5, 0, -4], [0.5, 1, 0]]))
    assert build(text, level=0).triangles > build(text, level=1).triangles == 12


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("parts = [{ bx = [1, 1, 1] }]", "did you mean box"),
        ("parts = [{ box = [1, 1, nan] }]", "finite"),
        ("parts = [{ at = [1, 1, 1] }]", "part 1 .* needs a shape"),
        ('materials.steel = {}\nparts = [{ box = [1, 1, 1], material = "stel" }]', "did you mean steel"),
        ('groups.a = [{ group = "a" }]\nparts = [{ group = "a" }]', "cannot be built"),
    ],
)
def test_a_mistake_names_the_file(build, text, message):
    with pytest.raises(UserError, match=rf"model\.toml.*{message}"):
        build(text)


def test_one_boat_reads_the_same_from_gltf_and_obj(outside_data):
    boats = [load_model(outside_data(f"models/watercraftPack_001.{kind}")) for kind in ("gltf", "obj")]
    assert [boat.triangles for boat in boats] == [756, 756]
    assert np.ptp(boats[0].bounds, axis=0) == pytest.approx(np.ptp(boats[1].bounds, axis=0), rel=1e-3)
    assert all(len(np.unique(boat.corners["colour"], axis=0)) > 2 for boat in boats)


@pytest.mark.parametrize("suffix", [".obj", ".glb", ".gltf", ".stl"])
@pytest.mark.parametrize("content", [b"", b"glTF\x02\0\0\0 not really", b"v 0 0 nan\nv 0 1 0\nv 1 0 0\nf 1 2 3", b"{}"])
def test_a_broken_file_is_named(tmp_path, suffix, content):
    (path := tmp_path / f"wreck{suffix}").write_bytes(content)
    with pytest.raises(UserError, match="wreck"):
        load_model(path)


def test_an_obj_from_windows_keeps_its_colours_and_one_without_them_says_so(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")

    save("raft.obj", "v 0 0 0\nv 2 0 0\nv 0 0 1\nmtllib paints\\red one.mtl\nusemtl red\nf 1 2 3\n")
    with pytest.raises(UserError, match=r"raft\.obj needs paints.red one\.mtl"):
        load_model(tmp_path / "raft.obj")
    (tmp_path / "paints").mkdir()
    save("paints/red one.mtl", "newmtl red\nKd 1 0 0\n")
    (tmp_path / "raft.obj").write_bytes((tmp_path / "raft.obj").read_bytes() + "# modèle".encode("latin-1"))
    raft = load_model(tmp_path / "raft.obj")
    assert raft.corners["position"].tolist() == [[0, 0, 0], [2, 0, 0], [0, 0, 1]]
    assert raft.corners["colour"][:, :3].tolist() == [[255, 0, 0]] * 3


def test_painted_vertices_keep_their_colour_under_a_material(tmp_path):
    box = trimesh.creation.box()
    box.visual = trimesh.visual.TextureVisuals(material=trimesh.visual.material.PBRMaterial())
    box.visual.vertex_attributes["color"] = np.tile(np.uint8([255, 0, 0, 255]), (8, 1))
    box.export(tmp_path / "red.glb")
    assert np.unique(load_model(tmp_path / "red.glb").corners["colour"][:, :3], axis=0).tolist() == [[255, 0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "it is empty"), ("<html>", "line 1"), ('{"extensionsRequired": ["KHR_draco_mesh_compression"]}', "draco")],
)
def test_what_is_wrong_with_a_gltf_is_named(tmp_path, text, message):
    (tmp_path / "ship.gltf").write_text(text)
    with pytest.raises(UserError, match=message):
        load_model(tmp_path / "ship.gltf")
