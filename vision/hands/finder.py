"""Finds people, hands and fingertips in the view from above, with a small network that `training.hands` makes."""

from pathlib import Path

import cv2
import numpy as np

from vision.view.top import Array

WEIGHTS = Path(__file__).with_suffix(".onnx")
FINDER_MM = 3.0
INPUTS = 6
# The maps: three shapes, the way along an arm to its body, a fingertip for each way of pointing, and left or right.
PERSON, HAND, TRUNK, WAY, TIPS, RIGHT, MAPS = 0, 1, 2, slice(3, 5), slice(5, 9), 9, 10
POINTINGS = np.array([1, 1j, -1, -1j])
_LOGS = np.log(np.arange(256, dtype=np.float32) + 12) - 4.6


def logarithms(view: Array) -> Array:
    """Light and exposure then add."""
    return np.asarray(cv2.LUT(view, _LOGS))


def inputs(view: Array, background: Array) -> Array:
    """The view, and how it differs from the background, which is in logarithms."""
    now = logarithms(view)
    return np.stack([*cv2.split(now), *cv2.split(cv2.addWeighted(now, 2, background, -2, 0))])
