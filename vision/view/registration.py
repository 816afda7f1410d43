"""How the camera has moved, from points of the mat that have not: one homography for a shake, a drift or a knock."""

import cv2
import numpy as np

from calibration.field import Points
from vision.frame import Image
from vision.view.masks import Array, bounds
from vision.view.top import TopView

MARKS = 72
FEWEST = 6
REACH_MM = 400.0  # the scale on which the terms of a homography are alike in size
# Between two frames, a camera turns, zooms and tilts by about this much at that reach. It matters where marks are few.
USUAL_MM = np.array([1e3, 1e3, 1, 1, 0.3, 0.3, 0.3, 0.3])
FINEST_MM = 0.03
STEADY_MM = 0.2  # a shift this small is left in, and taken out of the cards' shifts later


def _terms(points_mm: Points) -> Points:
    """How each point moves with each of a small homography's terms: shifts, zoom, roll, squeezes and tilts."""
    x, y = (points_mm / REACH_MM).T
    one, none = np.ones_like(x), np.zeros_like(x)
    rows = [[one, none, x, -y, x, y, -x * x, -x * y], [none, one, y, x, -y, x, -x * y, -y * y]]
    return np.ascontiguousarray(np.array(rows).transpose(2, 0, 1))


def shared_motion(points_mm: Points, shifts_mm: Points, usual_mm: Points = USUAL_MM) -> tuple[Points, Array, float]:
    """The homography that most of the shifts agree on; which they are; and how well it is known, in millimetres.

    The rest are cards that were struck, and arms.
    """
    terms, misfit = _terms(points_mm), shifts_mm - np.sort(shifts_mm, axis=0)[len(shifts_mm) // 2]
    expected = np.diag(usual_mm**-2.0)
    for _ in range(4):
        off_mm = np.hypot(*misfit.T)
        noise_mm = max(float(np.sort(off_mm)[round(0.4 * (len(off_mm) - 1))]), FINEST_MM)
        weights = np.maximum(1 - (off_mm / (4 * noise_mm)) ** 2, 0) / noise_mm
        weighed = (terms * weights[:, None, None]).reshape(-1, 8)
        fitted = np.linalg.solve(weighed.T @ weighed + expected, weighed.T @ (shifts_mm * weights[:, None]).ravel())
        misfit = shifts_mm - (terms.reshape(-1, 8) @ fitted).reshape(-1, 2)
    across, down, zoom, roll, squeeze, shear, *tilts = fitted / REACH_MM
    change = [[zoom + squeeze, shear - roll, across * REACH_MM], [shear + roll, zoom - squeeze, down * REACH_MM]]
    homography = np.eye(3) + np.array([*change, [*np.divide(tilts, REACH_MM), 0]])
    return homography, weights > 0, noise_mm * float(np.sqrt(8 / np.count_nonzero(weights)))


class Anchor:
    """The view that the others are registered to, with the sharpest marks on its cards and mat."""

    def __init__(self, top: TopView, view: Image) -> None:
        self._top, self._box = top, bounds(top.inside, margin=12)
        self._detail = self._detail_of(view)
        marks = cv2.goodFeaturesToTrack(self._detail, MARKS, 0.02, 14, mask=top.inside[self._box].astype(np.uint8))
        self._marks = np.zeros((0, 1, 2), np.float32) if marks is None else marks
        self._marks_mm = top.to_mm(self._marks[:, 0] + (self._box[1].start, self._box[0].start))

    def motion_in(self, view: Image) -> Points | None:
        """From where the mat lay in the anchor to where it lies in this view, unless it is as good as the same."""
        if len(self._marks) < FEWEST:
            return None
        moved, found, error = cv2.calcOpticalFlowPyrLK(
            self._detail, self._detail_of(view), self._marks, self._marks.copy(), winSize=(13, 13), maxLevel=2
        )
        error = np.where(found > 0, error, np.inf).ravel()
        # A mark that an arm has come over matches badly.
        clear = error < 2.5 * np.sort(error)[int(0.3 * (len(error) - 1))] + 1
        if clear.sum() < FEWEST:
            return None
        points_mm, shifts_mm = self._marks_mm[clear], (moved - self._marks)[clear, 0] * (1, -1) * self._top.pixel_mm
        motion, agreed, error_mm = shared_motion(points_mm, shifts_mm)
        fitted = cv2.perspectiveTransform(points_mm[agreed][None], motion)[0] - points_mm[agreed]
        bent = np.linalg.norm(fitted.std(axis=0)) > 2.5 * error_mm + FINEST_MM
        return motion if bent or np.linalg.norm(fitted.mean(axis=0)) > STEADY_MM else None

    def _detail_of(self, view: Image) -> Array:
        """Without its slow shading, so that shadows and flicker are not taken for movement."""
        grey = cv2.cvtColor(view[self._box], cv2.COLOR_BGR2GRAY)
        return cv2.addWeighted(grey, 1.5, cv2.blur(grey, (7, 7)), -1.5, 128)
