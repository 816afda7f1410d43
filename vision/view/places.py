"""Where the cards lay when a round began. They are numbered from 0, and may lie at any angle."""

from collections.abc import Mapping

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.field import Points
from vision.view.masks import Array
from vision.view.top import TopView

FACE_MM = 1.25  # a stroke of a kana is about this wide
FACE_SHAPE = (62, 46)  # most of a card
_CORNERS = np.array([-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j])


class Places:
    def __init__(self, top: TopView, outlines: Mapping[int, Points]) -> None:
        """Each outline runs as the card is read: top left, top right, bottom right, bottom left."""
        self.top, self.poems = top, list(outlines)
        corners = np.array(list(outlines.values())).reshape(-1, 4, 2)
        self.centres = corners.mean(axis=1)
        across = (corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]) @ (1, 1j)
        self.turns = across / np.abs(across)
        self._half = np.array([top.calibration.card_width_mm, top.calibration.card_height_mm]) / 2

    def __len__(self) -> int:
        return len(self.poems)

    def on_cards(self, offsets: Array) -> Points:
        """For each card, where these points lie: x + iy, in millimetres from its middle, as it is read."""
        points = np.multiply.outer(self.turns, offsets).T + self.centres @ (1, 1j)
        return np.stack([points.T.real, points.T.imag], axis=-1)

    def face_mm(self) -> Points:
        """Where each pixel of each face lies on the mat."""
        down, across = ((np.arange(n) - (n - 1) / 2) * FACE_MM for n in FACE_SHAPE)
        return self.on_cards(across - 1j * down[:, None])

    def mask(self, cards: ArrayLike | slice = slice(None), grow_mm: float = 0.0) -> Array:
        mask, (wide, tall) = np.zeros(self.top.shape, np.uint8), self._half + grow_mm
        for outline in self.on_cards(_CORNERS.real * wide + 1j * _CORNERS.imag * tall)[cards]:  # type: ignore[index]
            cv2.fillConvexPoly(mask, np.round(self.top.to_view(outline) * 16).astype(np.int32), 1, shift=4)
        return mask.view(bool)

    def outside_mm(self, card: int, points: ArrayLike) -> Points:
        """How far points lie outside a card's place; negative within it."""
        beyond = self._beyond_mm(card, points, self._half)
        return np.asarray(np.linalg.norm(np.maximum(beyond, 0), axis=-1) + np.minimum(beyond.max(axis=-1), 0))

    def apart_mm(self, card: int, other: int) -> float:
        """The width of the mat between two cards, if they lie parallel."""
        return float(np.linalg.norm(np.maximum(self._beyond_mm(card, self.centres[other], 2 * self._half), 0)))

    def _beyond_mm(self, card: int, points: ArrayLike, half: Points) -> Points:
        turn = self.turns[card]
        upright = (np.asarray(points) - self.centres[card]) @ ((turn.real, -turn.imag), (turn.imag, turn.real))
        return np.asarray(np.abs(upright) - half)
