"""The mat seen from straight above, whatever the camera's slant, with the camera's shaking taken out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.field import Calibration, Points
from vision.frame import Frame

Array = NDArray[Any]

VIEW_MM = 3.0  # a finger is five of these wide
SIDE_MARGIN_MM = 200.0  # room for a hand's follow-through
BACK_MARGIN_MM = 270.0  # room for the resting hands
FACE_MM = 1.25  # a stroke of a kana is about this wide
FACE_SHAPE = (62, 46)  # a card and a little of the mat round it
SHAKE_PX = 24
STEADY_MM = 0.25  # shaking smaller than this is left in, and taken out of the cards' shifts later


@dataclass(frozen=True)
class Shot:
    time_s: float
    view: Array  # colour, VIEW_MM a pixel, A at the bottom
    faces: Array  # grey, FACE_MM a pixel: each card's place, stacked
    shake_mm: Points  # how far the camera had strayed

    @cached_property
    def blocks(self) -> Array:
        return _halved(self.view, 1)


class TopView:
    def __init__(self, calibration: Calibration, outlines: Mapping[int, Points]) -> None:
        self.calibration = calibration
        self.poems = list(outlines)
        self.outlines = np.array([_upright(outlines[poem]) for poem in self.poems]).reshape(-1, 4, 2)
        self.centres = self.outlines.mean(axis=1)
        self._reach, self.mm, self.visible, self._view_crop, self._view_px = _grid(calibration)
        self.shape = self.mm.shape[0], self.mm.shape[1]
        self.inside = (np.abs(self.mm[0, :, 0]) < calibration.half_width_mm) & self.visible
        self.inside &= np.abs(self.mm[:, :1, 1]) < calibration.half_depth_mm
        around = calibration.to_px([[0, 0], [1, 0], [0, 1]])
        self._px_per_mm = (around[1:] - around[0]).T
        scale = float(np.sqrt(abs(np.linalg.det(self._px_per_mm))))
        self._face_halvings = max(0, int(np.log2(scale * FACE_MM / 1.1)))
        self._view_halvings = max(self._face_halvings, round(np.log2(scale * VIEW_MM / 1.6)))
        face_px = calibration.to_px(self.face_mm()).reshape(-1, FACE_SHAPE[1], 2)
        self._face_crop, self._face_px = _cropped(face_px, calibration.size)
        self._still_maps = self._maps(np.zeros(2))
        self._field_box = bounds(self.inside, margin=12)
        self._anchor: tuple[Array, Array] | None = None

    def to_mm(self, view_px: ArrayLike) -> Points:
        return np.asarray((np.asarray(view_px) * VIEW_MM - self._reach) * (1, -1))

    def to_view(self, mm: ArrayLike) -> Points:
        return np.asarray((np.asarray(mm) * (1, -1) + self._reach) / VIEW_MM)

    def face_mm(self) -> Points:
        """Where each pixel of each face lies on the mat."""
        down, across = ((np.arange(n) - (n - 1) / 2) * FACE_MM for n in FACE_SHAPE)
        return np.asarray(self.centres[:, None, None] + np.dstack(np.meshgrid(across, -down)))

    def card_mask(self, cards: ArrayLike | slice = slice(None), grow_mm: float = 0.0) -> Array:
        mask = np.zeros(self.shape, np.uint8)
        for outline in self.outlines[cards]:  # type: ignore[index]
            grown = outline + grow_mm * np.sign(outline - outline.mean(axis=0))
            cv2.fillConvexPoly(mask, np.round(self.to_view(grown) * 16).astype(np.int32), 1, shift=4)
        return mask.astype(bool)

    def outside_mm(self, card: int, points: ArrayLike) -> Points:
        """How far points lie outside a card's place; negative within it."""
        half = np.abs(self.outlines[card] - self.centres[card]).mean(axis=0)
        beyond = np.abs(np.asarray(points) - self.centres[card]) - half
        return np.asarray(np.linalg.norm(np.maximum(beyond, 0), axis=-1) + np.minimum(beyond.max(axis=-1), 0))

    def apart_mm(self, card: int, other: int) -> float:
        """The width of the mat between two cards."""
        size = np.ptp(self.outlines[card], axis=0)
        return float(np.linalg.norm(np.maximum(np.abs(self.centres[card] - self.centres[other]) - size, 0)))

    def take(self, frame: Frame) -> Shot:
        """The first shot taken is the one that the others are steadied against."""
        coarse = _halved(frame.image[self._view_crop], self._view_halvings)
        view_map, face_map = self._still_maps
        view = cv2.remap(coarse, view_map, None, cv2.INTER_LINEAR)
        shift_mm = self._shake(view)
        if np.hypot(*shift_mm) > STEADY_MM:
            view_map, face_map = self._maps(self._px_per_mm @ shift_mm)
            view = cv2.remap(coarse, view_map, None, cv2.INTER_LINEAR)
        fine = _halved(cv2.cvtColor(frame.image[self._face_crop], cv2.COLOR_BGR2GRAY), self._face_halvings)
        faces = cv2.remap(fine, face_map, None, cv2.INTER_LINEAR)
        return Shot(frame.time_s, view, faces, shift_mm)

    def _maps(self, shift_px: Points) -> tuple[Array, Array]:
        offset = (shift_px + 0.5).astype(np.float32)
        return (
            (self._view_px + offset) / 2**self._view_halvings - 0.5,
            (self._face_px + offset) / 2**self._face_halvings - 0.5,
        )

    def _shake(self, view: Array) -> Points:
        grey = cv2.cvtColor(view[self._field_box], cv2.COLOR_BGR2GRAY)
        # Without its slow shading, so that shadows and flicker are not taken for movement.
        detail = cv2.addWeighted(grey, 1.5, cv2.blur(grey, (7, 7)), -1.5, 128)
        if self._anchor is None:
            marks = cv2.goodFeaturesToTrack(detail, 36, 0.02, 20, mask=self.inside[self._field_box].astype(np.uint8))
            self._anchor = detail, np.zeros((0, 1, 2), np.float32) if marks is None else marks
            return np.zeros(2)
        anchor, marks = self._anchor
        if not len(marks):
            return np.zeros(2)
        moved, found, error = cv2.calcOpticalFlowPyrLK(
            anchor, detail, marks, marks.copy(), winSize=(15, 15), maxLevel=1
        )
        shifts, error = (moved - marks)[found.ravel() > 0, 0], error[found > 0]
        if len(shifts) < 6:
            return np.zeros(2)
        clearest = shifts[error <= np.median(error)]
        return np.asarray(np.median(clearest, axis=0) * (VIEW_MM, -VIEW_MM))


@lru_cache(maxsize=1)
def _grid(calibration: Calibration) -> tuple[Points, Points, Array, tuple[slice, slice], Array]:
    """How far the view reaches; where its pixels lie on the mat; which the camera sees; and where in the picture."""
    reach = np.array([calibration.half_width_mm + SIDE_MARGIN_MM, calibration.half_depth_mm + BACK_MARGIN_MM])
    width, height = (int(n) // 2 * 2 for n in 2 * reach / VIEW_MM)
    mm = (np.dstack(np.meshgrid(np.arange(width), np.arange(height))) * VIEW_MM - reach) * (1, -1)
    px = calibration.to_px(mm)
    # Far outside the picture a lens model folds back on itself.
    real = np.abs(calibration.to_mm(px) - mm).max(axis=-1) < 1
    visible = real & ((px > 4) & (px < np.array(calibration.size) - 5)).all(axis=-1)
    return reach, mm, visible, *_cropped(np.where(visible[..., None], px, np.nan), calibration.size)


def _cropped(px: Points, size: tuple[int, int]) -> tuple[tuple[slice, slice], Array]:
    """The part of the picture that holds these places, with room to shake, and the places within it."""
    least, most = np.array([(np.nanmin(px[..., axis]), np.nanmax(px[..., axis])) for axis in (0, 1)]).T
    low = np.clip(least - SHAKE_PX, 0, np.array(size) - SHAKE_PX).astype(int)
    high = np.maximum(most, low).astype(int) + SHAKE_PX
    return np.s_[low[1] : high[1], low[0] : high[0]], np.nan_to_num(px - low, nan=-999).astype(np.float32)


def _halved(image: Array, times: int) -> Array:
    for _ in range(times):
        height, width = (n // 2 for n in image.shape[:2])
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return image


def _upright(outline: Points) -> Points:
    """Corners in one order, whichever way the card faces."""
    offsets = outline - outline.mean(axis=0)
    return np.asarray(outline[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))])


@cache
def disc(radius_mm: float) -> Array:
    side = 2 * round(radius_mm / VIEW_MM) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def grown(mask: Array, by_mm: float) -> Array:
    return np.asarray(cv2.dilate(mask.view(np.uint8), disc(by_mm))).view(bool)


def opened(mask: Array, radius_mm: float) -> Array:
    """Without the parts in which a disc of this radius does not fit."""
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, disc(radius_mm))).view(bool)


def commonest(values: Array) -> Array:
    """The indices of the quarter of the values that lie closest together: what nothing has covered or shaded."""
    order = np.argsort(values)
    count = max(1, len(order) // 4)
    start = int((values[order[count - 1 :]] - values[order[: len(order) - count + 1]]).argmin())
    return np.asarray(order[start : start + count])


def bounds(mask: Array, margin: int = 0) -> tuple[slice, slice]:
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return np.s_[max(0, y - margin) : y + height + margin, max(0, x - margin) : x + width + margin]
