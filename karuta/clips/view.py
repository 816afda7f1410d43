"""Which part of the camera's picture a clip shows, and how large."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from calibration.field import Points
from karuta.store.formats.record import MatchRecord
from vision.frame import Image

WIDE, TALL = (1280, 720), (960, 1280)  # the most that a picture takes; larger clips are slow to send
CROP_MARGIN = 0.1  # of the field's length: room for a hand's approach
CLOSEST = 0.5  # a replay shows at least this share of the picture's width


@dataclass(frozen=True)
class View:
    box: tuple[int, int, int, int]  # left, top, right, bottom, in the camera's pixels
    size: tuple[int, int]

    @classmethod
    def of(cls, match: MatchRecord, camera: tuple[int, int], crop: bool) -> Self:
        """The same for every round, so that the clips can be joined."""
        low, high = np.zeros(2), np.array(camera, float)
        if crop and len(points := _all_play(match)):
            margin = CROP_MARGIN * np.ptp(points, axis=0).max()
            low, high = (points.min(axis=0) - margin).clip(low, high - 16), (points.max(axis=0) + margin).clip(16, high)
        extent = high - low
        size = extent * min(np.array(WIDE if extent[0] >= extent[1] else TALL) / extent)
        width, height = (max(2, 2 * round(side / 2)) for side in size)
        return cls(_box(low, high), (width, height))

    def closer(self, points: Points) -> "View":
        """Of the same shape, and within this one."""
        if not len(points):
            return self
        low, high = np.array(self.box[:2]), np.array(self.box[2:])
        share = np.clip((np.ptp(points, axis=0) / (high - low)).max() + CLOSEST / 2, CLOSEST, 1)
        extent = share * (high - low)
        corner = ((points.min(axis=0) + points.max(axis=0) - extent) / 2).clip(low, high - extent)
        return View(_box(corner, corner + extent), self.size)

    def show(self, image: Image) -> Image:
        left, top, right, bottom = self.box
        # Averaging is several times slower, and only tells once the picture shrinks to under half.
        method = cv2.INTER_AREA if right - left > 2 * self.size[0] else cv2.INTER_LINEAR
        return np.asarray(cv2.resize(image[top:bottom, left:right], self.size, interpolation=method), np.uint8)

    def place(self, px: Points) -> Points:
        low, high = np.array(self.box[:2]), np.array(self.box[2:])
        return np.asarray((px + 0.5 - low) * self.size / (high - low) - 0.5)


def _box(low: Points, high: Points) -> tuple[int, int, int, int]:
    return round(low[0]), round(low[1]), round(high[0]), round(high[1])


def _all_play(match: MatchRecord) -> Points:
    """The corners of the field, and of every card that has its own."""
    cards = [card.get("corners_px") for deal in match["deals"] for card in deal["layout"]]
    cards += [fact.get("corners_px") for played in match["rounds"] for fact in played["evidence"]]
    outlines = cards + [each["corners_px"] for each in match["calibrations"]]
    return np.array([corner for outline in outlines if outline for corner in outline], float)
