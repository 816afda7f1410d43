"""The mat from straight above, where cards lie at any angle."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.field import Calibration, Points
from vision.view.top import FACE_MM, FACE_SHAPE, Array, Shot, TopView


class Overhead(TopView):
    def __init__(self, calibration: Calibration, outlines: Mapping[int, Points]) -> None:
        """Each outline runs as the card is read: top left, top right, bottom right, bottom left."""
        corners = np.array(list(outlines.values())).reshape(-1, 4, 2) @ (1, 1j)
        across = corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]
        self.turns = across / np.abs(across)
        self._half = np.array([calibration.card_width_mm, calibration.card_height_mm]) / 2
        super().__init__(calibration, outlines)

    @cached_property
    def places(self) -> Array:
        return np.asarray(self.centres @ (1, 1j))

    def face_mm(self) -> Points:
        down, across = ((np.arange(n) - (n - 1) / 2) * FACE_MM for n in FACE_SHAPE)
        places = self.places[:, None, None] + (across - 1j * down[:, None]) * self.turns[:, None, None]
        return np.stack([places.real, places.imag], -1)

    def card_mask(self, cards: ArrayLike | slice = slice(None), grow_mm: float = 0.0) -> Array:
        mask = np.zeros(self.shape, np.uint8)
        shape = (np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * (self._half + grow_mm)) @ (1, 1j)
        for corners in (self.places[:, None] + shape * self.turns[:, None])[cards]:
            outline = self.to_view(np.column_stack([corners.real, corners.imag]))
            cv2.fillConvexPoly(mask, np.round(outline * 16).astype(np.int32), 1, shift=4)
        return mask.astype(bool)


def only(shot: Shot, cards: ArrayLike) -> Shot:
    """With the faces of these cards alone."""
    return replace(shot, faces=shot.faces.reshape(-1, *FACE_SHAPE)[np.asarray(cards)].reshape(-1, FACE_SHAPE[1]))
