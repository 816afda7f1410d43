"""Whether the players have finished with the cards: nothing moves over the field, and no hand rests on it."""

import cv2
import numpy as np

from calibration.field import Calibration
from vision.frame import Image
from vision.hands.landmarks import FINGERTIPS, JointFinder
from vision.view.top import top_view

CELL_MM = 8.0
CHANGE_LEVELS = 25  # of 255: above noise and soft shadow
MOVING = 0.02  # of the field: a hand. A swaying head changes less
REACH_MM = 30.0  # a waiting hand's fingertips may seem to be this far in, given their height


class Stillness:
    """Give it stills about a second apart."""

    def __init__(self) -> None:
        self._last: Image | None = None

    def at_rest(self, image: Image, calibration: Calibration) -> bool:
        now = np.asarray(cv2.blur(top_view(calibration, (0, 0), CELL_MM).of(image), (3, 3)), np.uint8)
        last, self._last = self._last, now
        if last is None or last.shape != now.shape:
            return False
        change = now.astype(np.int16) - last
        # Lamps flicker and exposure drifts, all over the picture at once.
        return bool((np.abs(change - np.median(change)).max(2) > CHANGE_LEVELS).mean() < MOVING)


def hands_are_back(image: Image, calibration: Calibration, find_hands: JointFinder) -> bool:
    corners = np.array(calibration.corners_px)
    (left, top), (right, bottom) = np.clip([corners.min(axis=0), corners.max(axis=0)], 0, calibration.size).astype(int)
    if right - left < 2 or bottom - top < 2:
        return True
    hands = find_hands(np.ascontiguousarray(image[top:bottom, left:right]))
    tips = [calibration.to_mm(hand.points[FINGERTIPS] + (left, top)) for hand in hands]
    return not any((np.abs(each) < calibration.corners_mm[2] - REACH_MM).all(axis=1).any() for each in tips)
