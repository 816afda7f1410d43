"""Which way an arm comes from. An arm is whatever has lately come over the scene, of any colour."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.picture import Floats, Image
from vision.cards.pictures.finder import PictureCard
from vision.layout.novelty import ABSORBED_S, logarithm

_LONG_PX = 160
_BRIGHTER, _COLOURED = 0.14, 0.06  # logarithms: changes of brightness and of hue that noise does not make
_DARKEST_SHADOW = -0.8
_SHADOW_WEIGHT = 0.1  # skin on old tatami can pass for a shadow, so a shadow counts for a little
_LEAST_CARDS = 1.5  # the area of the smallest hand
_BEFORE_S, _AFTER_S = 1.0, 0.15  # round a card's first sighting, in which the hand that brought it is on it
_KEPT_S = 6.0


@dataclass(frozen=True)
class Arm:
    bearing_deg: float  # from the middle of the picture: 0 is its bottom, and 90 its right
    clear: float  # 0 to 1: how far all that was seen of it agrees on that
    tips: tuple[tuple[float, tuple[float, float]], ...] = ()  # times, and where its fingertips were


class _Shape(NamedTuple):
    way: complex  # down is real, and right is imaginary
    size: float
    tip_px: tuple[float, float]


class Arms:
    def __init__(self, image: Image, time_s: float) -> None:
        self._zoom = _LONG_PX / max(image.shape)
        self._last = self._small(image)
        self._scene = self._last.copy()
        self._stirred_s = np.full(self._last.shape[:2], time_s)
        down, right = (index - index.mean() for index in np.indices(self._stirred_s.shape))
        self._offsets = down + 1j * right
        self._radii = np.abs(self._offsets)
        # Equal in all directions at the picture's edge, although it is wider than it is tall.
        self._outwardness = np.hypot(down / down.max(), right / right.max()) ** 3
        self._seen: deque[tuple[float, NDArray[np.int32], dict[int, _Shape]]] = deque()

    def see(self, image: Image, time_s: float, height_px: float) -> None:
        now = self._small(image)
        self._stirred_s[self._changed(now, self._last) > 0] = time_s
        # The scene follows the exposure, even where it is covered.
        still = time_s - self._stirred_s > ABSORBED_S
        self._scene += np.median((now - self._scene)[::4, ::4], axis=(0, 1))
        self._scene[still], self._last = now[still], now
        weights = self._changed(now, self._scene)
        covered = cv2.morphologyEx((weights > 0).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(covered, np.ones((3, 3), np.uint8)))
        shapes = {}
        for label in range(1, count):
            if stats[label, cv2.CC_STAT_AREA] > _LEAST_CARDS * 0.7 * (height_px * self._zoom + 2) ** 2:
                own = labels == label
                pull = weights[own] * self._outwardness[own]
                way = complex((pull * self._offsets[own] / self._radii[own].clip(1)).sum() / (pull.sum() + 1e-9))
                inwards = (self._offsets[own] * np.conj(way)).real + 1e3 * (weights[own] < 1)
                y, x = (np.argwhere(own)[inwards.argmin()] + 0.5) / self._zoom
                shapes[label] = _Shape(way, float(weights[own].sum()), (float(x), float(y)))
        self._seen.append((time_s, np.asarray(labels, np.int32), shapes))
        while self._seen[0][0] < time_s - _KEPT_S:
            self._seen.popleft()

    def that_brought(self, card: PictureCard, time_s: float) -> Arm | None:
        place = np.zeros(self._stirred_s.shape, np.uint8)
        cv2.circle(
            place,
            np.rint(card.centre * self._zoom).astype(int).tolist(),
            round(0.6 * card.height_px * self._zoom),
            1,
            -1,
        )
        ways, weights = [], []
        tips: dict[float, tuple[float, float]] = {}
        for at_s, labels, shapes in self._seen:
            if -_BEFORE_S <= at_s - time_s <= _AFTER_S:
                there = labels[place > 0]
                for label, (way, size, tip_px) in shapes.items():
                    ways.append(way)
                    weights.append(np.mean(there == label) * np.sqrt(size) * np.exp(-abs(at_s - time_s) / 0.3))
                    tips |= {at_s: tip_px} if weights[-1] else {}
        if not sum(weights):
            return None
        way = complex(np.average(ways, weights=weights))
        return Arm(float(np.degrees(np.angle(way)) % 360), abs(way), tuple(tips.items()))

    def _small(self, image: Image) -> Floats:
        rough = cv2.resize(image, None, fx=3 * self._zoom, fy=3 * self._zoom, interpolation=cv2.INTER_NEAREST)
        small = cv2.resize(rough, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
        return logarithm(np.asarray(cv2.blur(small, (2, 2)), np.uint8))

    @staticmethod
    def _changed(now: Floats, before: Floats) -> Floats:
        """1 where something else is in view, and less where it may be only a shadow."""
        change = now - before
        blue, green, red = cv2.split(change - np.median(change[::4, ::4], axis=(0, 1)))
        light, hue = (blue + green + red) / 3, np.maximum(np.abs(red - green), np.abs(blue - green) * 0.7)
        solid = (light > _BRIGHTER) | (light < _DARKEST_SHADOW) | (hue > _COLOURED + 0.1 * np.abs(light))
        return np.asarray(np.where(solid, 1, _SHADOW_WEIGHT * (light < -_BRIGHTER)), np.float32)
