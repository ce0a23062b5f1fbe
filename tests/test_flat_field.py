from dataclasses import replace

import cv2
import numpy as np
import pytest

from inspector.detection.flat_field import residual
from inspector.detection.flat_field_fit import fit_flat_field
from inspector.detection.tones import Allowance, find_tones, fit_tones
from inspector.domain.geometry import Box, Geometry, Pose
from inspector.domain.layout import Layout
from inspector.imaging.canvas import Canvas

FRAME = Box(x=0, y=0, width=240, height=160)
ROWS, COLUMNS = np.indices((160, 240), np.float32)


def wave(amplitude, down, across):
    return amplitude * np.sin(2 * np.pi * (down * ROWS + across * COLUMNS) + 1)


def tones_in(plane, allowed):
    return np.matmul(*fit_tones(plane, find_tones(plane), allowed))


@pytest.mark.parametrize(
    "waves",
    [
        [(0.02, 0.031, -0.047)],
        [(0.03, 0.18, 0), (0.03, 0, 0.17)],
        [(0.03, 0.18, 0.0004), (0.006, 0.18, -0.016), (0.006, 0.18, 0.017)],
    ],
    ids=["moiré", "grid", "close together"],
)
def test_tones_are_removed_out_to_the_edges(waves):
    plane = sum(wave(*one) for one in waves)
    assert abs(plane - tones_in(plane, Allowance.unlimited())).max() < 0.006


def test_only_as_much_of_a_tone_as_good_shots_have_is_removed():
    allowed = Allowance.learn([find_tones(wave(0.01, 0.05, 0.03))] * 3)
    bold = wave(0.05, 0.05, 0.03)
    assert abs(bold - tones_in(bold, allowed)).max() > 0.03
    assert not tones_in(bold, replace(allowed, count=0)).any()


def test_a_bold_defect_in_one_taught_shot_does_not_hide_itself():
    scenes = np.full((12, 160, 240), 20.0)
    scenes[3, :, 100:102] = 230
    noise = np.random.default_rng(0).normal(0, 1, scenes.shape)
    frames = (np.array([cv2.GaussianBlur(s, (0, 0), 0.7) for s in scenes]) + noise).astype(np.uint8)
    canvas = Canvas.of(Geometry(active=FRAME, outline=FRAME), Layout())
    flat = fit_flat_field(lambda work: (work(f, 8, Pose()) for f in frames), canvas, (240, 160))
    left = residual(frames[3], 8, canvas, Pose(), flat)
    assert left.seen[canvas.window(FRAME)][10:-10, 90:110].all()
    assert left.contrast.max() > 1
