"""Masks of the view in which play is watched, measured in millimetres."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Box = tuple[slice, slice]
VIEW_MM = 3.0  # a finger is five of these wide


@cache
def disc(radius_mm: float) -> Array:
    side = 2 * round(radius_mm / VIEW_MM) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def grown(mask: Array, by_mm: float) -> Array:
    return np.asarray(cv2.dilate(mask.view(np.uint8), disc(by_mm))).view(bool)


def away_mm(mask: Array) -> Array:
    """How far each pixel is from the mask."""
    return np.asarray(np.minimum(cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 5), 9999) * VIEW_MM)


def bounds(mask: Array, margin: int = 0) -> Box:
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return np.s_[max(0, y - margin) : y + height + margin, max(0, x - margin) : x + width + margin]
