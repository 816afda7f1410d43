"""Where the field lies in the picture: pixels <-> millimetres.

Millimetres start in the middle of the gap, with x towards A's right and y towards B. A pixel's centre has whole
coordinates, as in OpenCV.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.messages import BadValue, check_ranges

Points = NDArray[np.float64]
ROWS = 3
LOW_DEG = 42.0  # from here down, a raised hand is displaced by more than its height


class BadCalibration(BadValue):
    """The figures describe no field that a camera could see."""


@dataclass(frozen=True)
class FieldSizes:
    """The nominal sizes. The card sets the scale; the real gaps are measured wherever the cards show them."""

    width_mm: float = 870.0
    gap_mm: float = 30.0
    row_gap_mm: float = 10.0
    card_width_mm: float = 52.0
    card_height_mm: float = 73.0

    def __post_init__(self) -> None:
        check_ranges(self, BadCalibration, width_mm=(200, 3000), gap_mm=(0, 300), row_gap_mm=(0, 100), **_CARD_RANGES)


_CARD_RANGES = {"card_width_mm": (30, 120), "card_height_mm": (40, 170)}


def straighten(px: ArrayLike, distortion: float, size: tuple[int, int]) -> Points:
    """Where an ideal lens would have put these pixels, by the division model about the picture's centre."""
    centre = (np.array(size) - 1) / 2
    offset = np.asarray(px, dtype=np.float64) - centre
    reach = (offset**2).sum(axis=-1, keepdims=True) / (centre @ centre)
    return np.asarray(centre + offset / (1 + distortion * reach))


def bend(px: ArrayLike, distortion: float, size: tuple[int, int]) -> Points:
    """The inverse of `straighten`."""
    centre = (np.array(size) - 1) / 2
    offset = np.asarray(px, dtype=np.float64) - centre
    reach = (offset**2).sum(axis=-1, keepdims=True) / (centre @ centre)
    return np.asarray(centre + offset * 2 / (1 + np.sqrt(np.maximum(1 - 4 * distortion * reach, 0))))


def project(homography: Points, points: ArrayLike) -> Points:
    mapped = np.asarray(points, dtype=np.float64) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def homography_between(source: ArrayLike, target: ArrayLike) -> Points:
    """The homography that takes four points to four others."""
    return np.asarray(
        cv2.getPerspectiveTransform(np.asarray(source, np.float32), np.asarray(target, np.float32)), np.float64
    )


def turns(corners: ArrayLike) -> Points:
    """The cross product at each corner of a polygon: all of one sign when it is convex."""
    points = np.asarray(corners, dtype=np.float64)
    sides = np.roll(points, -1, axis=0) - points
    following = np.roll(sides, -1, axis=0)
    return np.asarray(sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0])


@dataclass(frozen=True)
class Calibration:
    corners_px: tuple[tuple[float, float], ...]  # A's left, A's right, the far right, the far left
    size: tuple[int, int]  # the picture's width and height
    distortion: float = 0.0  # negative is barrel; about the share by which the picture's corners are displaced
    half_width_mm: float = 435.0
    gap_mm: float = 30.0
    row_gap_mm: float = 10.0
    card_width_mm: float = 52.0
    card_height_mm: float = 73.0
    error_mm: float = 0.0  # how far the worst corner may be off
    start_s: float = 0.0

    def __post_init__(self) -> None:
        if np.shape(self.corners_px) != (4, 2) or not np.isfinite(self.corners_px).all():
            raise BadCalibration("the field needs four corners, each an x and a y")
        if not 0 < min(self.size) <= max(self.size) < 10**5 or np.abs(self.corners_px).max() > 10**6:
            raise BadCalibration("size and corners_px must be in pixels of the picture")
        check_ranges(
            self, BadCalibration, distortion=(-0.6, 0.6), half_width_mm=(50, 2000), error_mm=(0, np.inf), **_CARD_RANGES
        )
        check_ranges(
            self, BadCalibration, gap_mm=(-20, 400), row_gap_mm=(-10, 150)
        )  # measured, so crowded rows can come out below 0
        bends = turns(self.corners_px)
        if not ((bends > 1).all() or (bends < -1).all()):
            raise BadCalibration("the corners must go round the field: A's left, A's right, far right, far left")

    @classmethod
    def from_corners(
        cls, corners_px: ArrayLike, size: tuple[int, int], sizes: FieldSizes | None = None, start_s: float = 0.0
    ) -> Self:
        """A field of the nominal sizes, seen through an ideal lens."""
        sizes = sizes or FieldSizes()
        return cls(
            as_pairs(corners_px),
            size,
            half_width_mm=sizes.width_mm / 2,
            gap_mm=sizes.gap_mm,
            row_gap_mm=sizes.row_gap_mm,
            card_width_mm=sizes.card_width_mm,
            card_height_mm=sizes.card_height_mm,
            start_s=start_s,
        )

    @property
    def half_depth_mm(self) -> float:
        return self.gap_mm / 2 + ROWS * self.card_height_mm + (ROWS - 1) * self.row_gap_mm

    @property
    def corners_mm(self) -> Points:
        x, y = self.half_width_mm, self.half_depth_mm
        return np.array([[-x, -y], [x, -y], [x, y], [-x, y]])

    @property
    def mirrored(self) -> bool:
        """Whether the picture is a mirror image. Millimetres describe the real mat either way."""
        return bool(turns(self.corners_px)[0] > 0)

    @cached_property
    def low(self) -> bool:
        """Whether the camera looks at the field so flatly that what is above the mat seems to lie far behind itself."""
        slopes = self.to_px(np.eye(2)) - self.to_px((0, 0))
        return bool(np.linalg.cond(slopes) > 1 / np.sin(np.radians(LOW_DEG)))

    @cached_property
    def homography(self) -> Points:
        """From millimetres to the pixels of an ideal lens."""
        return homography_between(self.corners_mm, straighten(self.corners_px, self.distortion, self.size))

    @cached_property
    def _inverse(self) -> Points:
        return np.asarray(np.linalg.inv(self.homography), np.float64)

    def to_px(self, mm: ArrayLike) -> Points:
        """Takes any array whose last axis is (x, y)."""
        return bend(project(self.homography, mm), self.distortion, self.size)

    def to_mm(self, px: ArrayLike) -> Points:
        return project(self._inverse, straighten(px, self.distortion, self.size))

    def row_y_mm(self, row: int) -> float:
        """The distance from the middle of the gap to the middle of a row."""
        return (self.gap_mm + self.card_height_mm) / 2 + row * (self.card_height_mm + self.row_gap_mm)

    def row_at(self, y_mm: float) -> int:
        return min(range(ROWS), key=lambda row: abs(abs(y_mm) - self.row_y_mm(row)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "corners_px": [[round(x, 2), round(y, 2)] for x, y in self.corners_px],
            "size": list(self.size),
            "distortion": round(float(self.distortion), 5),
            **{name: round(float(getattr(self, name)), 3) for name in _MEASURES},
        }

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        width, height = values["size"]
        figures = {name: float(values[name]) for name in ("distortion", *_MEASURES) if name in values}
        return cls(as_pairs(values["corners_px"]), (int(width), int(height)), **figures)


_MEASURES = ("half_width_mm", "gap_mm", "row_gap_mm", "card_width_mm", "card_height_mm", "error_mm", "start_s")


def as_pairs(points: ArrayLike) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), float(y)) for x, y in np.asarray(points, dtype=np.float64))
