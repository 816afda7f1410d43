"""Which parts of the field are bare mat, in a still.

No colour is assumed. The mat is whatever shows between the rows, and it is told from skin of the same colour by its
weave.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.field import Calibration, FieldSizes, Points
from vision.cards.picture import CARD_MM, FACE_H, FACE_W, Floats, Image
from vision.cards.proposals import paper_masks, papers_in
from vision.view.top import TopView, top_view

_MARGIN_MM = 40
_CELL_MM = 2

# A descriptor is four logarithms: brightness, red over green, blue over green, and fine contrast.
_SAME = np.array([0.8, 0.075, 0.11, 0.6])  # a player's shadow halves the brightness, but leaves the rest
_SAME_IN_OTHER_LIGHT = np.array([1.5, 0.22, 0.35, 0.7])  # sun against shade
_BARE_SHARE = 0.8


def view_of(calibration: Calibration) -> TopView:
    return top_view(calibration, (_MARGIN_MM, _MARGIN_MM), 1.0)


class MatStill:
    """One still, from above, at a millimetre a pixel."""

    def __init__(self, view: TopView, still: Image) -> None:
        self.view, self.image = view, view.of(still)
        image = self.image
        self.grey = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
        size = (image.shape[1] // _CELL_MM, image.shape[0] // _CELL_MM)
        fine = cv2.convertScaleAbs(cv2.Laplacian(self.grey, cv2.CV_16S, ksize=3))
        # Capped, so that the outline of a finger does not pass for weave.
        fine = cv2.min(fine, cv2.convertScaleAbs(self.grey, alpha=0.6))
        cells = [cv2.resize(layer, size, interpolation=cv2.INTER_AREA) for layer in (image, fine)]
        self._cells = np.dstack(cells)

    def descriptors(self, centres_mm: Points, size_mm: tuple[float, float]) -> Points:
        """The descriptor of a rectangle at each centre."""
        half = np.array(size_mm) / 2
        found = []
        for centre in self.view.to_view(centres_mm):
            left, top = (
                np.clip((centre - half) / _CELL_MM, 0, np.array(self._cells.shape[1::-1]) - 1).round().astype(int)
            )
            width, height = (np.array(size_mm) / _CELL_MM).round().astype(int)
            found.append(cv2.mean(self._cells[top : top + height, left : left + width]))
        return _as_descriptors(np.array(found))

    def ink(self, centre_px: NDArray[np.int_], half_px: NDArray[np.int_]) -> Floats | None:
        """A patch with its shadows divided out, or None if it runs off the view."""
        (left, top), (right, bottom) = centre_px - half_px, centre_px + half_px + 1
        if min(left, top) < 0 or right > self.grey.shape[1] or bottom > self.grey.shape[0]:
            return None
        grey = cv2.GaussianBlur(self.grey[top:bottom, left:right].astype(np.float32), (3, 3), 0.7)
        return np.asarray(grey / (cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)) + 4), np.float32)

    def beside(self, centre_mm: Points, card_height_mm: float) -> Points:
        """The descriptors of the strips just beyond a card's top and bottom, in thirds: 2 x 3 x 4."""
        offsets = np.array([(x, y * (card_height_mm / 2 + 5)) for y in (-1, 1) for x in (-16, 0, 16)])
        return self.descriptors(centre_mm + offsets, (16, 4)).reshape(2, 3, 4)

    def is_bare(self, centre_mm: Points, known_mat: Points, others_mm: Points) -> bool:
        """Whether the place where a card lay shows only mat and the faces in `others_mm`."""
        blocks = centre_mm + np.array([(x, y) for x in (-14, 0, 14) for y in (-24, -8, 8, 24)])
        bare = (np.abs(self.descriptors(blocks, (14, 16))[:, None] - known_mat) / _SAME).max(axis=2).min(axis=1) < 1
        low, high = others_mm.min(axis=1)[:, None] - 9, others_mm.max(axis=1)[:, None] + 9  # the edge, and half a block
        bare |= ((blocks > low) & (blocks < high)).all(axis=2).any(axis=0)
        return bool(bare.mean() >= _BARE_SHARE)

    def open_mat(self, cards_mm: Points, reach_mm: Points) -> Points:
        """The descriptors of the mat away from the cards: the usual one, and then that of each stretch along x."""
        places = np.mgrid[-1:1:17j, -1:1:9j].transpose(1, 2, 0) * (reach_mm - 20)
        free = np.asarray((np.abs(places[:, :, None] - cards_mm) / (52, 60)).max(axis=3).min(axis=2) > 1)
        free = free if free.any() else ~free
        seen = self.descriptors(places.reshape(-1, 2), (14, 16)).reshape(*free.shape, -1)
        usual = np.median(seen[free], axis=0)
        free &= (np.abs(seen - usual) < _SAME)[..., :3].all(axis=2)
        stretches = (np.s_[x : x + 4] for x in range(0, len(free) - 3, 3))
        return np.array([usual, *(np.median(seen[each][free[each]], axis=0) for each in stretches if free[each].any())])

    def papers(self, box: tuple[int, ...], sizes: FieldSizes, known: Image) -> Iterator[Points]:
        """The corners, in millimetres, of each card-sized patch of paper in a box of the view, apart from `known`."""
        left, top = max(box[0], 0), max(box[1], 0)
        side = np.sqrt(FACE_W * FACE_H) * sizes.card_height_mm / CARD_MM[1]
        part = np.s_[top : box[1] + box[3], left : box[0] + box[2]]
        for mask in paper_masks(self.image[part]):
            mask[known[part] > 0] = 0
            for quad in papers_in(mask, 0.8 * side, 1.2 * side):
                yield self.view.to_mm(quad + np.array([left, top]))

    def like_cards(self, card_descriptor: Points, mat_descriptor: Points) -> Image:
        """A mask, at the view's size, of where a card could be centred."""
        descriptors = _as_descriptors(np.asarray(cv2.blur(self._cells, (16, 24))[::2, ::2], np.float32))
        is_mat = (
            np.abs(descriptors - mat_descriptor.astype(np.float32))
            < np.minimum(_SAME, np.abs(card_descriptor - mat_descriptor) / 2 + _SAME / 3)
        ).all(axis=2)
        is_paper = (np.abs(descriptors - card_descriptor.astype(np.float32)) < _SAME_IN_OTHER_LIGHT).all(axis=2)
        mask = (is_paper & ~is_mat).astype(np.uint8)
        return np.asarray(cv2.resize(mask, self.grey.shape[::-1], interpolation=cv2.INTER_NEAREST), np.uint8)


def _as_descriptors(means: NDArray[np.floating]) -> Points:
    blue, green, red, fine = np.moveaxis(np.log(means + np.array([3, 3, 3, 1], means.dtype)), -1, 0)
    return np.asarray(np.stack([green, red - green, blue - green, fine - green], axis=-1))


def mat_among(beside: Points | None, usual: Points) -> Points:
    """Those of a card's strips that show mat, not a head or hand, along with the usual descriptor."""
    if beside is None:
        return usual[None]
    like_usual = (np.abs(beside - usual) < _SAME_IN_OTHER_LIGHT).all(axis=2)
    runs_under = (np.abs(beside[0] - beside[1]) < _SAME / 2).all(axis=1)  # such as the cloth border of a tatami
    return np.vstack([beside[like_usual | runs_under], usual])
