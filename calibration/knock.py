"""Following a camera that was knocked, or that drifts."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.field import BadCalibration, Calibration, Points, as_pairs, bend, project, straighten

KNOCK_MM = 0.5  # a slap on the mat shifts a few cards as far, but not all of them alike
_AGREE_MM = 1.5
_ENOUGH = 8  # cards: a homography can be bent to fit a few by chance


def after_knock(calibration: Calibration, before_px: Points, now_px: Points, time_s: float) -> Calibration | None:
    """The new calibration, if these outlines moved together as only the camera could move them."""
    if len(before_px) < 2:
        return None
    before, now = (straighten(px, calibration.distortion, calibration.size) for px in (before_px, now_px))
    centres = calibration.to_mm(before_px).mean(axis=1)
    px_per_mm = np.linalg.norm(before[:, 0] - before[:, 3], axis=1).mean() / calibration.card_height_mm
    tolerance = float(_AGREE_MM * px_per_mm)
    source, target = before.reshape(-1, 2), now.reshape(-1, 2)
    # Perspective can be measured only between cards that span the field.
    if len(before) >= 6 and (np.ptp(centres, axis=0) > calibration.corners_mm[2]).all():
        change = cv2.findHomography(source, target, cv2.RANSAC, tolerance)[0]
    else:
        affine = cv2.estimateAffinePartial2D(source, target, ransacReprojThreshold=2 * tolerance)[0]
        change = None if affine is None else np.vstack([affine, (0, 0, 1)])
    if change is None:
        return None
    homography = np.asarray(change, np.float64)
    agree = np.linalg.norm((project(homography, before) - now).mean(axis=1), axis=1) < 2 * tolerance
    # A hand slides one row at a time. After a big sweep most cards lie elsewhere, but no hand shifts all four quarters.
    all_over = agree.sum() >= _ENOUGH and len(np.unique(centres[agree] > 0, axis=0)) == 4
    if (agree.mean() <= 0.6 and not all_over) or np.ptp(centres[agree, 1]) < calibration.card_height_mm:
        return None
    if np.quantile(np.linalg.norm((now - before).mean(axis=1), axis=1)[agree], 0.6) < KNOCK_MM * px_per_mm:
        return None
    corners = project(homography, straighten(calibration.corners_px, calibration.distortion, calibration.size))
    try:
        return replace(
            calibration, corners_px=as_pairs(bend(corners, calibration.distortion, calibration.size)), start_s=time_s
        )
    except BadCalibration:
        return None
