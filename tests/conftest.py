"""Fixtures for the whole suite: back ends, outside data and a GL context."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from diorama.compute.cpu import CpuBackend
from diorama.compute.gpu import CudaBackend, CudaUnavailable
from diorama.graphics.context import headless_context
from diorama.graphics.stage import Stage
from diorama.scenes.registry import SCENES

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--regenerate", action="store_true", help="rewrite the reference images in tests/looks")


@pytest.fixture(scope="session")
def cpu():
    backend = CpuBackend(threads=3)
    yield backend
    backend.close()


@pytest.fixture(scope="session")
def cuda():
    try:
        backend = CudaBackend()
    except CudaUnavailable as error:
        pytest.skip(error.reason)
    yield backend
    backend.close()


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def backend(request):
    """Runs a test once on each back end that this machine has."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def outside_data():
    """Gives the path of a file or folder under $DIORAMA_TEST_DATA, or skips the test."""

    def find(name):
        folder = os.environ.get("DIORAMA_TEST_DATA")
        if not folder or not Path(folder, name).exists():
            pytest.skip(f"no {name} under $DIORAMA_TEST_DATA")
        return Path(folder, name).resolve()

    return find


@pytest.fixture(scope="session")
def gl():
    return headless_context()


@pytest.fixture
def stage(gl, backend):
    """A small stage at the light quality, on each back end."""
    stage = Stage(gl, backend, (320, 180), "light")
    yield stage
    stage.close()


@pytest.fixture
def bounce(monkeypatch, tmp_path):
    """Adds the manual's example scene to the registry, and works in an empty folder."""
    monkeypatch.setitem(SCENES, "bounce", "docs.example.bounce:BounceScene")
    monkeypatch.chdir(tmp_path)
