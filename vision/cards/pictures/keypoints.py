"""Guesses at where each card of a deck lies, from small features that match."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from calibration.field import Points
from vision.cards.picture import Floats, Image

_TALL_PX = 72  # cards are learnt at about the size at which they are filmed
_SQUASHES = ((1.0, 1.0), (0.7, 1.0), (1.0, 0.7))  # as seen from above, and from either side
_MOST_POINTS = 12_000  # in a frame: a hundred cards have about 6,000
_AGREED = 0.22  # card heights: two features that put a card this near the same place back each other
_OTHERS = 0.3  # the weight of such backing from another card's feature
_PLAIN_VOTES, _PLAIN_LEAD = 5.0, 2.0
_SIZE_SLACK = 0.6  # a logarithm: a slant or a raised hand makes a card up to 1.8 times as large, or as small
_SMALLEST_PX = 24  # no card can be named below this height

Complex = NDArray[np.complex64]


@dataclass(frozen=True)
class Guess:
    card: int  # its index
    corners: Points
    plain: bool  # so many of this card's own features agree, and so few of any other's, that it can hardly be wrong


def _features(image: Image, where: Image | None = None) -> tuple[Complex, Complex, Floats]:
    """Each feature's place, its size and direction, and its description."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    # A card in shadow has the same contrast once brightness is a logarithm.
    grey = cv2.LUT(grey, (np.log1p(np.arange(256) / 40) * 127).astype(np.uint8))
    points, described = cv2.SIFT.create(_MOST_POINTS, 3, 0.02, 12, 1.5).detectAndCompute(grey, where)
    if not points:
        return np.zeros(0, np.complex64), np.zeros(0, np.complex64), np.zeros((0, 128), np.float32)
    places = np.array([complex(*point.pt) for point in points], np.complex64)
    arrows = np.array([point.size * np.exp(1j * np.radians(point.angle)) for point in points], np.complex64)
    return places, arrows, np.sqrt(described / (described.sum(axis=1, keepdims=True) + 1e-6)).astype(np.float32)


class Keypoints:
    def __init__(self, faces: Sequence[Image]) -> None:
        parts = []
        for card, face in enumerate(faces):
            for across, down in _SQUASHES:
                size = round(_TALL_PX * across * face.shape[1] / face.shape[0]), round(_TALL_PX * down)
                small = cv2.GaussianBlur(cv2.resize(face, size, interpolation=cv2.INTER_AREA), (0, 0), 0.6)
                places, arrows, described = _features(np.asarray(small, np.uint8))
                corners = np.array([0, size[0], complex(*size), size[1] * 1j], np.complex64) - (0.5 + 0.5j)
                parts.append((np.full(len(places), card), (corners - places[:, None]) / arrows[:, None], described))
        self._cards, self._corners, self._described = (np.concatenate(part) for part in zip(*parts, strict=True))

    def guesses(self, image: Image, height_px: float | None, where: Image | None = None) -> Iterator[Guess]:
        """The likeliest first. Features of any card vote for a place, since the cards of a deck are laid out alike."""
        places, arrows, described = _features(image, where)
        if not len(places) or not len(self._cards):
            return
        ours, theirs, likeness = self._matches(described)
        corners = places[ours, None] + self._corners[theirs] * arrows[ours, None]
        centres, ups = corners.mean(axis=1), corners[:, 0] - corners[:, 3]
        heights = np.abs(ups) + 1e-3
        fits = heights > _SMALLEST_PX if height_px is None else np.abs(np.log(heights / height_px)) < _SIZE_SLACK
        if not fits.any():
            return
        corners, cards, heights = corners[fits], self._cards[theirs[fits]], heights[fits]
        weights = np.clip((likeness[fits] - 0.8) / 0.15, 0.05, None)
        poses = np.column_stack([centres.real, centres.imag, ups.real * 0.6, ups.imag * 0.6])[fits]
        near = [np.array(each) for each in KDTree(poses).query_ball_point(poses, _AGREED * heights)]
        backing = [weights[each] * np.where(cards[each] == cards[own], 1, _OTHERS) for own, each in enumerate(near)]
        votes = np.array([each.sum() for each in backing])
        spent = np.zeros(len(votes), bool)
        for best in np.argsort(-votes):
            if not spent[best]:
                spent[near[best]] = True
                mean = np.average(corners[near[best]], axis=0, weights=backing[best])
                *_, rival, most = np.sort(np.bincount(cards[near[best]], weights[near[best]], 2))
                own = weights[near[best]][cards[near[best]] == cards[best]].sum()
                plain = bool(np.isclose(own, most) and own >= max(_PLAIN_VOTES, _PLAIN_LEAD * rival))
                yield Guess(int(cards[best]), np.column_stack([mean.real, mean.imag]).astype(float), plain)

    def _matches(self, described: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """The two nearest learnt features to each one, since figures are drawn alike."""
        found = []
        for start in range(0, len(described), 512):
            likeness = described[start : start + 512] @ self._described.T
            rows = np.arange(len(likeness))
            for _ in range(2):
                best = likeness.argmax(axis=1)
                found.append((rows + start, best, likeness[rows, best]))
                likeness[rows, best] = 0
        ours, theirs, alike = (np.concatenate(part) for part in zip(*found, strict=True))
        return ours, theirs, alike
