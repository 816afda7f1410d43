"""Which hand brought a picture card into view, where there is no field to measure from."""

from collections import deque

import cv2
import numpy as np

from calibration.field import Calibration, FieldSizes, Points
from vision.frame import Image
from vision.hands.tracker import track
from vision.hands.tracks import Track
from vision.view.masks import VIEW_MM
from vision.view.top import TopView

KEPT_PX, KEPT_S = 640, 5.0  # the pictures' longer side, and how long they are kept
BEFORE_S, AFTER_S = 0.8, 0.2  # round a card's first sighting, in which the hand that brought it is on it
HOLDING_MM = 70.0  # from the fingertips to the middle of a card that they hold


def flat_field(size: tuple[int, int], card_px: float) -> Calibration:
    """The picture, taken for a view from straight above in which a card is this tall."""
    nominal = Calibration.from_corners([(0, 9), (9, 9), (9, 0), (0, 0)], size)
    corners = nominal.corners_mm * (1, -1) * card_px / FieldSizes().card_height_mm + (np.array(size) - 1) / 2
    return Calibration.from_corners(corners, size)


class Bringers:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Image]] = deque()
        self._zoom = 1.0

    def see(self, image: Image, time_s: float) -> None:
        self._zoom = min(KEPT_PX / max(image.shape), 1)
        small = cv2.resize(image, None, fx=self._zoom, fy=self._zoom, interpolation=cv2.INTER_AREA)
        self._recent.append((time_s, np.asarray(small, np.uint8)))
        while self._recent[0][0] < time_s - KEPT_S:
            self._recent.popleft()

    def of(self, card_px: Points, height_px: float, time_s: float) -> Track | None:
        """The hand that was on a card first seen there and then. Its path is on the `flat_field` of that height."""
        size = self._recent[0][1].shape[1], self._recent[0][1].shape[0]
        field = flat_field(size, height_px * self._zoom)
        wide_mm, tall_mm = np.abs(field.to_mm((0, 0))) - field.corners_mm[2]
        top, card_mm = TopView(field, (wide_mm, tall_mm), VIEW_MM), field.to_mm(card_px * self._zoom)
        spread = list(self._recent)[:: 1 + len(self._recent) // 7]
        background = top.of(np.median([image for _, image in spread], axis=0).astype(np.uint8))
        views = [(at_s, top.of(image)) for at_s, image in self._recent if -BEFORE_S <= at_s - time_s <= AFTER_S]

        def held(hand: Track) -> float:
            away = np.linalg.norm(hand.tips - card_mm, axis=1) / HOLDING_MM
            return float((np.exp(-0.5 * away**2 - np.abs(hand.times - time_s) / 0.3)).sum())

        best = max(track(top, background, views).tracks, key=held, default=None)
        return best if best and held(best) > 0.02 else None
