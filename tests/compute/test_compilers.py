"""Every kernel file compiles for every target, and the cache survives what caches meet."""

import ctypes
import importlib.util
import os

import pytest

from diorama.compute import cache, compilers
from diorama.compute.source import Source, read_source
from diorama.errors import UserError
from diorama.resources import KERNELS
from tests.support import finish, start

FILES = sorted(path.relative_to(KERNELS).as_posix() for path in KERNELS.rglob("*.cu"))


@pytest.mark.parametrize("architecture", ["sm_75", "sm_90"])
@pytest.mark.parametrize("name", FILES)
def test_nvrtc_compiles_every_kernel(name, architecture):
    pytest.importorskip("cuda.bindings.nvrtc")
    source = read_source(name)
    cubin = compilers.compile_cubin(source, architecture)
    assert source.kernels
    assert [kernel for kernel in source.kernels if f"{kernel}_entry".encode() not in cubin] == []


@pytest.mark.parametrize(
    ("target", "magic"),
    [(("--target=aarch64-macos",), b"\xcf\xfa\xed\xfe"), (("--target=x86_64-windows-gnu", "-march=x86_64_v3"), b"MZ")],
    ids=["macos-arm", "windows"],
)
@pytest.mark.parametrize("name", FILES)
def test_zig_compiles_and_links_for_other_platforms(name, target, magic, monkeypatch):
    if not importlib.util.find_spec("ziglang"):
        pytest.skip("ziglang is not installed")
    monkeypatch.delenv("CXX", raising=False)
    assert compilers.compile_library(read_source(name), target).startswith(magic)


def test_a_compile_error_names_its_file_and_line(tmp_path):
    (tmp_path / "bad.cu").write_text('#include "math.cuh"\n\nKERNEL bad(i64 i, float* x) { x[i] = sinf(1); }\n')
    with pytest.raises(UserError, match=r"bad\.cu:3.*sinf"):
        compilers.compile_library(read_source(tmp_path / "bad.cu"))


def test_a_struct_that_python_would_misread_does_not_compile(tmp_path):
    (tmp_path / "tight.cu").write_text("#pragma pack(1)\nSHARED struct Tight {\n  u8 a;\n  i64 b;\n};\n")
    with pytest.raises(UserError, match="Python lays out Tight differently"):
        compilers.compile_library(read_source(tmp_path / "tight.cu"))


def test_a_type_that_python_cannot_pass_is_named():
    with pytest.raises(SyntaxError, match="Secret s"):
        Source("x", "KERNEL k(i64 i, Secret s) {}")


def test_a_missing_compiler_is_one_line(monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    with pytest.raises(UserError, match="no-such-compiler"):
        compilers.cpu_compiler()


def test_the_cache_builds_once_for_a_key_and_again_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("DIORAMA_CACHE", str(tmp_path))
    builds = []

    def fetch(key):
        return cache.cached("thing", [key], ".bin", lambda: builds.append(key) or key.encode() * 9)

    assert fetch("a") == fetch("a") != fetch("b")
    fetch("a").write_bytes(b"aa")
    assert fetch("a").read_bytes() == b"a" * 9
    assert builds == ["a", "b", "a"]


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DIORAMA_CACHE", str(tmp_path / "file" / "cache"))  # refused even to root
    assert ctypes.CDLL(str(compilers.cached_library(read_source("selftest.cu")))).square_entry


def test_two_first_runs_at_once_and_then_a_corrupt_cache(tmp_path):
    def run():
        return start("metrics", "tanks", "--tanks", 9, "--json", variables={"DIORAMA_CACHE": str(tmp_path)})

    results = [finish(process) for process in [run(), run()]]
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    results.append(finish(run()))
    assert [(result.status, result.err) for result in results] == [(0, "")] * 3
    assert len({result.out.partition("state_hash")[2] for result in results}) == 1


def test_a_full_cache_drops_its_oldest_files_and_nobody_elses(tmp_path, monkeypatch):
    monkeypatch.setenv("DIORAMA_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", 250)
    (thesis := tmp_path / "thesis.txt").write_bytes(bytes(999))
    old, recent = (cache.cached("thing", [key], ".bin", lambda: bytes(100)) for key in "ab")
    for age, path in enumerate([thesis, old, recent]):
        os.utime(path, (age, age))
    new = cache.cached("thing", ["c"], ".bin", lambda: bytes(100))
    assert set(tmp_path.iterdir()) == {thesis, recent, new}


def test_a_file_of_ones_own_includes_its_neighbour_and_has_any_comment(tmp_path):
    (tmp_path / "rules.cuh").write_text("constexpr float G = 10;\nSHARED struct Dot { float x; /* m; east */ };\n")
    (tmp_path / "mine.cu").write_text('#include "rules.cuh"\nKERNEL fall(int i, Dot* dots) {}\n')
    source = read_source(tmp_path / "mine.cu")
    assert (source.reals["G"], source.structs["Dot"].dtype.names) == (10, ("x",))
    with pytest.raises(KeyError, match=r"i64 i.*called fall"):
        source.kernels["fall"]
