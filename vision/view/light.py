"""Brightness as a logarithm, in which light and exposure add, so that differences do not depend on them."""

from functools import cache

import cv2
import numpy as np

from vision.view.masks import Array

MID_GREY = 4.6  # as a logarithm. The finder was trained with this at zero


def logarithms(image: Array, floor: int) -> Array:
    """`floor` is added to each level first. The higher it is, the less the grain of dark parts counts."""
    return np.asarray(cv2.LUT(image, _table(floor)))


@cache
def _table(floor: int) -> Array:
    return np.log(np.arange(256, dtype=np.float32) + floor) - MID_GREY
