"""Where a picture card may have just come into view: fine detail that was not there before.

Searching a whole frame takes ten times too long to keep up, and nearly all of it is mat and sleeves.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.field import Points
from vision.cards.picture import Floats, Image
from vision.view.light import logarithms

_LONG_PX = 640  # a card's writing still shows at this size
_CHANGE = 0.1  # a logarithm of brightness: more than noise and flicker
_SECOND_LOOK_S = 0.35  # what has lain still this long is looked at once more, now that it is sharp and clear
ABSORBED_S = 1.5  # and after this long it is part of the scene
_FAINTEST = 0.012  # mean new detail over a card, as a logarithm of brightness; a pale, blurred card has twice this
_OVER_NOISE = 2.0
_FLOOR = 16  # levels: the grain of a dark sleeve is no detail


class Novelty:
    def __init__(self, image: Image, time_s: float) -> None:
        self._zoom = min(_LONG_PX / max(image.shape), 1)
        self._light, self._detail = self._measured(image)
        self._scene, self._searched = self._detail.copy(), self._detail.copy()
        self._changed_s, self._time_s = np.full(self._light.shape, time_s, np.float32), time_s

    def see(self, image: Image, time_s: float) -> None:
        light, self._detail = self._measured(image)
        change = light - self._light
        changed = np.abs(change - np.median(change[::8, ::8])) > _CHANGE
        self._changed_s[cv2.dilate(changed.view(np.uint8), np.ones((5, 5), np.uint8)) > 0] = time_s
        still_s = time_s - self._changed_s
        np.copyto(self._scene, self._detail, where=still_s > ABSORBED_S)
        settled = (still_s >= _SECOND_LOOK_S) & (still_s < _SECOND_LOOK_S + time_s - self._time_s)
        np.copyto(self._searched, self._scene, where=settled)
        self._light, self._time_s = light, time_s

    def spots(self, height_px: float) -> Iterator[Points]:
        """The most promising first. Each is taken to have been searched, for about a card's length all round."""
        now = self._detail
        new = cv2.min(np.abs(now), cv2.min(cv2.absdiff(now, self._scene), cv2.absdiff(now, self._searched)))
        side = max(round(0.7 * height_px * self._zoom), 5)
        # Capped, so that the one hard edge of a sleeve counts for less than a patch of faint writing.
        density = cv2.blur(np.minimum(new, 0.06), (side, side))
        least = max(_FAINTEST, _OVER_NOISE * float(np.median(density[::8, ::8])))
        while True:
            _, peak, _, (x, y) = cv2.minMaxLoc(density)
            if peak < least:
                return
            box = np.s_[max(y - side, 0) : y + side, max(x - side, 0) : x + side]
            density[box], self._searched[box] = 0, now[box]
            yield np.array([x, y]) / self._zoom

    def _measured(self, image: Image) -> tuple[Floats, Floats]:
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, None, fx=self._zoom, fy=self._zoom, interpolation=cv2.INTER_AREA)
        level = logarithms(small, _FLOOR)
        light = np.asarray(cv2.blur(level, (5, 5)), np.float32)
        return light, np.asarray(cv2.GaussianBlur(level, (3, 3), 0.6) - light, np.float32)
