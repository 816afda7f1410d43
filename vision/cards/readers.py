"""Naming the cards of either kind of deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from calibration.field import Points
from vision.cards import find_cards, proposals
from vision.cards.edges import edge_width_mm
from vision.cards.picture import CARD_MM, FACE_MM, USUAL_EDGE_MM, Image, Picture, outline
from vision.cards.pictures.finder import PictureFinder
from vision.cards.search import Search

TURNS_DEG = 15  # lettering still reads when it is turned by half of this
_CORNERS = (FACE_MM - FACE_MM.mean(axis=0)) @ (1, 1j)


@dataclass(frozen=True)
class Found:
    poem: int
    corners: Points  # as it is read: top left, top right, bottom right, bottom left
    sure: float


class Reader(Protocol):
    def anywhere(self, image: Image) -> list[Found]:
        """In a picture of unknown scale and slant."""

    def among(self, flat: Image, px_per_mm: float, where: Image, known: Sequence[Points]) -> list[Found]:
        """In a picture from straight above: those at the mask `where`, beside the cards that are known."""


class Lettered:
    """The taking cards, which need no enrolment."""

    def anywhere(self, image: Image) -> list[Found]:
        return [Found(card.poem, np.array(card.corners_px), card.sure) for card in find_cards(image)]

    def among(self, flat: Image, px_per_mm: float, where: Image, known: Sequence[Points]) -> list[Found]:
        search = Search(Picture(flat), known)
        face_px2 = float(np.prod(np.array(CARD_MM) - 2 * USUAL_EDGE_MM)) * px_per_mm**2
        for quads in proposals.by_paper(search.picture):
            sized = [quad for quad in quads if 0.6 < cv2.contourArea(quad.astype(np.float32)) / face_px2 < 1.5]
            search.try_each(quad for quad in sized if _at(where, quad.mean(axis=0)))
        _turn_about(search, px_per_mm, where)
        if not search.found:
            return []
        edge_mm = edge_width_mm(search.picture, [card.face for card in search.found])
        return [Found(card.poem, outline(card.face, edge_mm), card.sure) for card in search.found]


def _at(mask: Image, point: Points) -> bool:
    x, y = np.clip(point, 0, np.array(mask.shape[::-1]) - 1).astype(int)
    return bool(mask[y, x])


def _turn_about(search: Search, px_per_mm: float, where: Image, most: int = 12) -> None:
    """A card whose outline is broken, by a shadow or a neighbour, is tried in the middle of the paper that is left."""
    left = where.copy()
    for card in search.found:
        cv2.fillConvexPoly(left, outline(card.face, USUAL_EDGE_MM).astype(np.int32), 0)
    for _ in range(most):
        depth = cv2.distanceTransform(np.pad(left, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        _, deepest, _, (x, y) = cv2.minMaxLoc(cv2.blur(depth, (9, 9)))
        if deepest < 11 * px_per_mm:
            return
        near = np.argwhere(left)[:, ::-1] @ (1, 1j)
        near = near[np.abs(near - complex(x, y)) < 42 * px_per_mm]
        # The paper's long axis is the card's, unless something covers it.
        lengthways = np.angle(((near - near.mean()) ** 2).mean()) / 2 - np.pi / 2
        for turn in np.radians([0, TURNS_DEG, -TURNS_DEG, 90]):
            corners = near.mean() + _CORNERS * px_per_mm * np.exp(1j * (lengthways + turn))
            if search.try_quad(np.column_stack([corners.real, corners.imag]), likely_upright=True) is not False:
                break
        cv2.circle(left, (x, y), round(36 * px_per_mm), 0, -1)


class Enrolled:
    """The cards of a deck that was photographed beforehand."""

    def __init__(self, finder: PictureFinder) -> None:
        self._finder = finder

    def anywhere(self, image: Image) -> list[Found]:
        return [Found(card.poem, card.corners, card.sure) for card in self._finder.find(image)]

    def among(self, flat: Image, px_per_mm: float, where: Image, known: Sequence[Points]) -> list[Found]:
        wider = np.asarray(cv2.dilate(where, np.ones((round(30 * px_per_mm),) * 2, np.uint8)), np.uint8)
        found = self._finder.find(flat, CARD_MM[1] * px_per_mm, where=wider)
        return [Found(card.poem, card.corners, card.sure) for card in found]
