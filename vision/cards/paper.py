"""Cards found by their paper and their size, where the lettering is too small to read.

From a low camera, the edges between the cards of a row blur away long before their tops and bottoms do. So a card is
known by those and by its colour, and a row is divided by how many cards fit into it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.field import FieldSizes, Points
from vision.cards.picture import Floats, Picture, whiteness
from vision.view.masks import Array

PIXEL_MM = 2.0  # about the width of a card's edge
_COARSE = 8  # pixels between the points that are projected: a lens bends smoothly
_FAINTEST_EDGE = 0.07  # of the face's whiteness: the weave's own ridges come near this
_OF_USUAL = 0.4  # of the usual edge and colour: what blur leaves of them at the far end of a field
_TINT = 0.06  # in log colour ratio: what shade and the codec do to a colour
_OFF_COLOUR = 0.17  # paper in another light stays this near, and skin and cloth do not
_CLOSEST = 0.94  # of a card's width, between middles: cards do not overlap, but the scale may be out
_OFF_ROW_MM = 12.0


@dataclass(frozen=True)
class Look:
    """How this deck stands out from this mat."""

    edge: float  # how much darker than its face a card's top and bottom are
    paper: Floats  # red and blue over green, as logarithms
    mat: Floats


class PaperMap:
    """How like the middle of a card each point of the floor is. Rows must run along x."""

    def __init__(
        self, picture: Picture, to_px: Callable[[Points], Points], reach_mm: ArrayLike, sizes: FieldSizes
    ) -> None:
        self._size = np.array([sizes.card_width_mm, sizes.card_height_mm])
        self._half_px = np.ceil(np.asarray(reach_mm) / PIXEL_MM / _COARSE).astype(int) * _COARSE
        view, self._shown = _from_above(picture, to_px, self._half_px)
        white = whiteness(view).astype(np.float32) + 8
        wide, tall = (self._size / PIXEL_MM).round().astype(int)
        face = _box(white, wide - 7, tall - 9)
        # A corner at a time, so that a card must fill the place, and a shadow may cross it.
        level, inside = cv2.erode(_box(white, wide // 2 - 4, 1), np.ones((3, 1))), _box(white, wide // 2 - 4, 7)
        ends = np.maximum(*np.divide(_either_side(level, tall // 2, 0), _either_side(inside, tall // 2 - 6, 0)))
        self._edge = np.minimum(*_either_side(1 - ends, wide // 4, 1))
        left, right = (1 - side / face for side in _either_side(_box(white, 1, tall - 7), wide // 2, 1))
        self._sides = np.minimum(left, 0.3) + np.minimum(right, 0.3)
        self._centred = 2 - sum(_either_side(_box(white, wide - 7, 3), tall // 2, 0)) / face
        blue, green, red = cv2.split(cv2.log(_box(view.astype(np.float32), wide // 2 - 4, tall - 11) + 6))
        self._colour = np.dstack([red - green, blue - green])
        self._quarter = wide // 4

    def _at(self, mm: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        px = (np.asarray(mm) / PIXEL_MM + self._half_px - 0.5).round().astype(np.intp)
        x, y = px.clip(0, 2 * self._half_px - 1).T
        return y, x

    def _mm(self, x: ArrayLike, y: ArrayLike) -> Points:
        return np.asarray((np.column_stack([x, y]) + 0.5 - self._half_px) * PIXEL_MM)

    def look_of(self, cards_mm: Points) -> Look:
        """From cards that are known to lie at these places."""
        around = (cards_mm[:, None] + np.mgrid[-160:161:80, -120:121:60].reshape(2, -1).T).reshape(-1, 2)
        paper, colours = np.median(self._colour[self._at(cards_mm)], axis=0), self._colour[self._at(around)]
        # Much of what lies round a card is other cards.
        unlike = np.linalg.norm(colours - paper, axis=1)
        edge = cv2.dilate(self._edge, np.ones((3, 3)))[self._at(cards_mm)]
        return Look(float(np.median(edge)), paper, np.median(colours[unlike >= np.median(unlike)], axis=0))

    def merit(self, look: Look) -> Floats:
        """Above 0 where a card could be centred, and highest where it is."""
        towards = look.paper - look.mat
        apart, offset = float(np.linalg.norm(towards)), self._colour - look.paper
        share = np.minimum(*_either_side(1 + offset @ towards / (apart**2 + _TINT**2), self._quarter, 1))
        strange = cv2.magnitude(offset[..., 0], offset[..., 1]) > max(_OFF_COLOUR, (1 - _OF_USUAL) * apart)
        likely = (self._edge > max(_FAINTEST_EDGE, _OF_USUAL * min(look.edge, 0.4))) & (share > _OF_USUAL)
        merit = np.minimum(self._edge, 0.25) + 0.2 * np.minimum(share, 1) + self._sides + 0.5 * self._centred
        return np.asarray(np.maximum(merit, 0) * (likely & ~strange & self._shown & (self._sides > 0)), np.float32)

    def anywhere(self, look: Look) -> Points:
        """The middles of the cards, the clearest first."""
        merit = self.merit(look)
        y, x = np.nonzero((merit > 0) & (merit == cv2.dilate(merit, np.ones((9, 9)))))
        order = np.argsort(-merit[y, x])
        centres = self._mm(x, y)[order]
        free = np.ones(len(centres), bool)
        for index, centre in enumerate(centres):
            if free[index]:
                free[index + 1 :] &= (np.abs(centres[index + 1 :] - centre) > 0.8 * self._size).any(axis=1)
        return centres[free]

    def in_rows(self, look: Look, rows_mm: Points, outermost_mm: float) -> Points:
        """The middles of the cards that lie in these rows."""
        merit, reach = self.merit(look), round(_OFF_ROW_MM / PIXEL_MM)
        merit[:, np.abs(self._mm(np.arange(merit.shape[1]), np.zeros(merit.shape[1]))[:, 0]) > outermost_mm] = 0
        found = [np.empty((0, 2))]
        for row in self._at(rows_mm[:, None] * (0, 1))[0]:
            band = merit[row - reach : row + reach + 1]
            x = _packed(band.max(axis=0), round(_CLOSEST * self._size[0] / PIXEL_MM))
            found.append(self._mm(x, row - reach + band.argmax(axis=0)[x]))
        return np.concatenate(found)


def _packed(merit: Floats, apart: int) -> NDArray[np.intp]:
    """The places with the most merit in all, no two of them closer than `apart`."""
    best = [0.0] * (len(merit) + apart)
    for x, value in enumerate(merit.tolist()):
        best[x + apart] = max(best[x + apart - 1], best[x] + value)
    chosen, x = [], len(merit) - 1
    while x >= 0:
        taken = best[x + apart] > best[x + apart - 1]
        chosen += [x] * taken
        x -= apart if taken else 1
    return np.array(chosen[::-1], np.intp)


def _from_above(
    picture: Picture, to_px: Callable[[Points], Points], half_px: NDArray[np.int_]
) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The floor, and where a whole card would be inside the picture."""
    steps = (((np.arange(-1, 2 * half // _COARSE + 1) + 0.5) * _COARSE - half) * PIXEL_MM for half in half_px)
    coarse = to_px(np.dstack(np.meshgrid(*steps))).clip(-9999, 9999).astype(np.float32)
    source = cv2.resize(coarse, None, fx=_COARSE, fy=_COARSE)[_COARSE:-_COARSE, _COARSE:-_COARSE]
    unit = to_px(np.array([(0, 0), (PIXEL_MM, 0), (0, PIXEL_MM)]))
    times = int(np.log2(max(np.linalg.norm(unit[1:] - unit[0], axis=1).min(), 1)))
    view = cv2.remap(picture.halved(times), source / 2**times, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    shown = cv2.erode(cv2.inRange(source, np.zeros(2), np.array(picture.size) - 1.0), np.ones((33, 23), np.uint8))
    return np.asarray(view, np.uint8), shown > 0


def _box(values: Floats, wide: int, tall: int) -> Floats:
    return np.asarray(cv2.blur(values, (wide | 1, tall | 1)), np.float32)


def _either_side(values: Array, by: int, axis: int) -> tuple[Array, Array]:
    return np.roll(values, by, axis), np.roll(values, -by, axis)
