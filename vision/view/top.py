"""The mat seen from straight above, whatever the camera's slant and lens, with A at the bottom."""

from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.field import Calibration, Points, project
from vision.frame import Image
from vision.view.masks import Array

SHAKE_PX = 48  # of the picture, kept round whatever is wanted of it
COARSE = 16  # pixels of the view between the points at which a camera's movement is worked out


class TopView:
    def __init__(self, calibration: Calibration, margin_mm: tuple[float, float], pixel_mm: float) -> None:
        """It reaches `margin_mm` beyond the field's sides and back lines."""
        self.calibration, self.pixel_mm = calibration, pixel_mm
        self._reach = np.round(calibration.corners_mm[2] + margin_mm)
        width, height = (int(n) // 2 * 2 for n in 2 * self._reach / pixel_mm)
        self.shape = height, width

    def __deepcopy__(self, memo: object) -> "TopView":
        return self  # it never changes, and its maps are large

    def to_mm(self, view_px: ArrayLike) -> Points:
        return np.asarray((np.asarray(view_px) * self.pixel_mm - self._reach) * (1, -1), np.float64)

    def to_view(self, mm: ArrayLike) -> Points:
        return np.asarray((np.asarray(mm) * (1, -1) + self._reach) / self.pixel_mm, np.float64)

    @cached_property
    def mm(self) -> Points:
        """Where each pixel lies on the mat."""
        return self.to_mm(np.dstack(np.meshgrid(np.arange(self.shape[1]), np.arange(self.shape[0]))))

    @cached_property
    def visible(self) -> Array:
        """The pixels that the camera sees."""
        px = self.calibration.to_px(self.mm)
        # Far outside the picture a lens model folds back on itself.
        real = np.abs(self.calibration.to_mm(px) - self.mm).max(axis=-1) < 1
        return np.asarray(real & ((px > 4) & (px < np.array(self.calibration.size) - 5)).all(axis=-1))

    @cached_property
    def inside(self) -> Array:
        """Those of them that are in the field."""
        return np.asarray((np.abs(self.mm) < self.calibration.corners_mm[2]).all(axis=-1) & self.visible)

    @cached_property
    def warp(self) -> "Warp":
        def source_px(coarse_mm: Points) -> Points:
            return self.calibration.to_px(coarse_mm).clip(-9999, 9999)

        # A fine view has a million pixels, and the lens bends it smoothly.
        fine = self.pixel_mm < 2
        px = self._spread(source_px(self._coarse_mm)) if fine else source_px(self.mm)
        return Warp(px if fine else np.where(self.visible[..., None], px, -9999), self.calibration, self.pixel_mm)

    def of(self, image: Image) -> Image:
        # Lettering is read from the finest view, and needs all its sharpness.
        return self.warp.of(self.warp.cut(image), sharp=self.pixel_mm < 2)

    def strayed_px(self, motion: Points) -> Array:
        """How far each pixel's source has moved in the picture, when the camera's `motion` is this homography."""
        to_px = self.calibration.to_px
        return self._spread((to_px(project(motion, self._coarse_mm)) - to_px(self._coarse_mm)).clip(-999, 999))

    @cached_property
    def _coarse_mm(self) -> Points:
        rows, columns = ((np.arange(-1, side // COARSE + 2) + 0.5) * COARSE - 0.5 for side in self.shape)
        return self.to_mm(np.dstack(np.meshgrid(columns, rows)))

    def _spread(self, coarse: Points) -> Array:
        fine = cv2.resize(coarse.astype(np.float32), None, fx=COARSE, fy=COARSE)
        return fine[COARSE : COARSE + self.shape[0], COARSE : COARSE + self.shape[1]]


class Cut:
    """As much of a picture as holds some places, and no finer than is needed to sample it `pixel_mm` apart."""

    def __init__(self, source_px: Array, calibration: Calibration, pixel_mm: float) -> None:
        around = calibration.to_px([[0, 0], [1, 0], [0, 1]])
        px_per_mm = np.sqrt(abs(np.linalg.det(around[1:] - around[0])))
        self._halvings = max(0, int(np.log2(px_per_mm * pixel_mm / 1.12)))
        x, y = source_px.reshape(-1, 2).T
        seen = (x >= 0) & (x < calibration.size[0]) & (y >= 0) & (y < calibration.size[1])
        low = [max(int(each[seen].min(initial=min(calibration.size))) - SHAKE_PX, 0) for each in (x, y)]
        high = np.maximum([each[seen].max(initial=0) for each in (x, y)], low).astype(int) + SHAKE_PX
        self._low, self._crop = np.array(low), np.s_[low[1] : high[1], low[0] : high[0]]

    def cut(self, image: Image, *, grey: bool = False) -> Image:
        part = cv2.cvtColor(image[self._crop], cv2.COLOR_BGR2GRAY) if grey else image[self._crop]
        for _ in range(self._halvings):
            part = halved(part)
        return np.asarray(part, np.uint8)

    def within(self, source_px: Array) -> Array:
        """Where points of the whole picture lie in the cut."""
        return np.asarray((source_px - self._low + 0.5) / 2**self._halvings - 0.5, np.float32)


class Warp(Cut):
    """Resamples pictures at those places."""

    def __init__(self, source_px: Array, calibration: Calibration, pixel_mm: float) -> None:
        super().__init__(source_px, calibration, pixel_mm)
        self._map = self.within(source_px)

    def of(self, cut: Image, strayed_px: Array | None = None, *, sharp: bool = False) -> Image:
        places = self._map if strayed_px is None else cv2.scaleAdd(strayed_px, 0.5**self._halvings, self._map)
        return np.asarray(cv2.remap(cut, places, None, cv2.INTER_CUBIC if sharp else cv2.INTER_LINEAR), np.uint8)


def halved(image: Array) -> Array:
    height, width = (n // 2 for n in image.shape[:2])
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


# A match keeps to one calibration for many rounds, and looks at it on a few scales.
top_view = lru_cache(maxsize=4)(TopView)
