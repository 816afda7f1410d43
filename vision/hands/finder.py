"""Finds people, hands and fingertips in the view from above, with a small network that `training.hands` makes."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.view.light import logarithms
from vision.view.masks import Array, Box
from vision.view.top import halved

WEIGHTS = Path(__file__).with_suffix(".onnx")
# The maps: three shapes, the way along an arm to its body, and a fingertip for each way of pointing.
PERSON, HAND, TRUNK, WAY, TIPS = 0, 1, 2, slice(3, 5), slice(5, 9)
POINTINGS = np.array([1, 1j, -1, -1j])
FLOOR = 12  # levels, as in training
TILE = 32  # pixels: the network halves its picture five times
CHANGE = 0.13  # a logarithm: more than noise, and less than a hand on a mat of its own colour
AROUND = 16  # pixels round a change that the network needs too

_idle: list[cv2.dnn.Net] = []


def inputs(view: Array, background: Array) -> Array:
    """The view, and how it differs from the background, as planes of logarithms."""
    planes = np.stack([*cv2.split(view), *cv2.split(background)])
    seen = logarithms(planes.reshape(-1, planes.shape[2]), FLOOR).reshape(planes.shape)
    np.subtract(seen[:3], seen[3:], out=seen[3:])
    seen[3:] *= 2
    return seen


class HandFinder:
    """For the views of one scene."""

    def __init__(self, background: Array) -> None:
        self._background, self._coarse = _padded(background, TILE), _coarse(background)
        self._lit = halved(halved(self._background))[::3, ::3, 1] > 0
        self._shape = background.shape[0] // 2, background.shape[1] // 2
        self._at_rest = _maps(inputs(self._background, self._background))

    @property
    def at_rest(self) -> Array:
        """The maps of the background itself, in which people may be waiting."""
        return self._at_rest[:, : self._shape[0], : self._shape[1]]

    def maps(self, view: Array) -> Array:
        """At half the view's size. The network is slow, so it is given only the part that has changed."""
        maps = self._at_rest.copy()
        for box in self._changed(view):
            half = tuple(slice(each.start // 2, each.stop // 2) for each in box)
            maps[:, *half] = _maps(inputs(_padded(view[box], TILE), self._background[box]))
        return maps[:, : self._shape[0], : self._shape[1]]

    def _changed(self, view: Array) -> Iterator[Box]:
        change = _coarse(view) - self._coarse
        usual = np.median(change[::3, ::3][self._lit], axis=0).astype(float)
        strong = cv2.inRange(change, usual - CHANGE, usual + CHANGE) == 0
        # In tiles: those with a change in them, and then those that give them their surroundings.
        near = cv2.dilate(
            cv2.erode(strong.view(np.uint8), np.ones((2, 2), np.uint8)), np.ones((AROUND // 2 + 1,) * 2, np.uint8)
        )
        tiles = (cv2.resize(near * 255, None, fx=4 / TILE, fy=4 / TILE, interpolation=cv2.INTER_AREA) > 40).view(
            np.uint8
        )
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(tiles, connectivity=4)[2][1:] * TILE:
            yield np.s_[y : y + height, x : x + width]


def _coarse(view: Array) -> Array:
    """A quarter of the size, in whole tiles."""
    return logarithms(halved(_padded(halved(view), TILE // 2)), FLOOR)


def _padded(view: Array, tile: int) -> Array:
    down, across = -view.shape[0] % tile, -view.shape[1] % tile
    return np.asarray(cv2.copyMakeBorder(view, 0, down, 0, across, cv2.BORDER_CONSTANT)) if down or across else view


def _maps(seen: Array) -> Array:
    """A network serves one thread at a time."""
    try:
        network = _idle.pop()
    except IndexError:
        # From bytes, since OpenCV on Windows cannot open a path with Japanese in it.
        network = cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))
    network.setInput(seen[None])
    maps = np.asarray(network.forward()[0])
    _idle.append(network)
    return maps
