"""The camera's three ways of saying where something is agree with each other."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diorama.graphics.camera import Camera


@given(st.floats(0, math.tau), st.floats(-math.pi / 2, -0.5), st.floats(0, 1), st.floats(0, 1))
def test_a_picked_point_projects_back_by_formula_and_by_matrix(yaw, pitch, across, down):
    camera = Camera(np.array([5, 2, -7]), distance=30, yaw=yaw, pitch=pitch, size=(1500, 720))
    place = (across * 1500, down * 720)
    point = camera.ground_point(place, height=2)
    clip = np.append(point, 1) @ camera.matrix()
    assert point[1] == pytest.approx(2)
    assert camera.project(point)[:2] == pytest.approx(place, abs=1e-6)
    assert clip[:2] / clip[3] == pytest.approx([2 * across - 1, 1 - 2 * down], abs=1e-6)


def test_right_is_right_and_the_sky_has_no_ground():
    camera = Camera(np.zeros(3), distance=10, pitch=-0.1)
    assert camera.project([1, 0, 0])[0] > 640
    assert np.isnan(camera.project([0, 0, 99])[:2]).all()
    assert camera.ground_point((640, 0)) is None


def test_turning_keeps_the_eye_and_panning_keeps_the_ground_under_the_pointer():
    camera = Camera(np.zeros(3), distance=10)
    eye = camera.eye
    camera.turn(yaw=0.3, pitch=-0.2)
    assert camera.eye == pytest.approx(eye)
    held = camera.ground_point((600, 400))
    camera.pan((700, 450), (100, 50))
    assert camera.ground_point((700, 450)) == pytest.approx(held)


def test_the_floor_stops_the_eye_and_is_left_at_once():
    camera = Camera(np.zeros(3), distance=10, floor=lambda x, z: 1.0)
    camera.move(up=-50)
    camera.move(up=0.1)
    assert camera.eye[1] == pytest.approx(2)
