"""The mat's plane and the box round the cards, from the cards alone."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fclusterdata

from calibration.field import ROWS, Calibration, FieldSizes, Points, as_pairs
from calibration.plane import Plane, card_shape, fit_plane, poses
from vision.cards.readers import Found

NEIGHBOUR_MM = 330.0  # a card further than this from all the others is in somebody's pile, or in the next game
SIDE_ROOM_MM = 110.0  # the views are cut round the box, and players sit at its ends too


def fit_ground(
    cards: Sequence[Found], size: tuple[int, int], sizes: FieldSizes, in_rows: bool, time_s: float
) -> Calibration:
    """With `in_rows`, x runs along the rows and y is 0 between the teams. Otherwise x runs across the picture."""
    outlines = np.array([card.corners for card in cards])
    plane = fit_plane(outlines, size, sizes)
    outlines = outlines[_main_group(plane.to_mm(outlines).mean(axis=1))]
    middle_px = outlines.mean(axis=(0, 1))
    middle, above = plane.to_mm([middle_px, middle_px - (0, 1)])
    plane = plane.moved(float(np.angle(complex(*(above - middle)))) - np.pi / 2, middle)
    if in_rows:
        plane = _along_the_rows(plane, outlines, sizes)
    points = plane.to_mm(outlines).reshape(-1, 2)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2 * (1, not in_rows)
    plane, (half_width, half_depth) = plane.moved(origin=centre), np.abs(points - centre).max(axis=0)
    # A calibration gives its depth as three rows and their gaps.
    spare_mm = float(np.clip(half_depth - ROWS * sizes.card_height_mm, 0, 480))
    half_width, half_depth = min(half_width + SIDE_ROOM_MM, 2000), spare_mm + ROWS * sizes.card_height_mm
    corners = plane.to_px(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (half_width, half_depth))
    return Calibration(
        as_pairs(corners),
        size,
        plane.distortion,
        float(half_width),
        0.8 * spare_mm,
        0.3 * spare_mm,
        sizes.card_width_mm,
        sizes.card_height_mm,
        start_s=time_s,
    )


def _main_group(centres_mm: Points) -> NDArray[np.bool_]:
    """Which of the cards lie together in the largest group."""
    groups = fclusterdata(centres_mm, NEIGHBOUR_MM, "distance")
    return np.asarray(groups == np.bincount(groups).argmax())


def _along_the_rows(plane: Plane, outlines_px: Points, sizes: FieldSizes) -> Plane:
    """Team A is at the bottom of the picture, or at its left."""
    _, turns, _ = poses(plane.to_mm(outlines_px), card_shape(sizes))
    turn = float(np.angle(np.exp(2j * turns).mean())) / 2
    plane = plane.moved(turn - np.pi * (turn > np.pi / 4))
    centres, turns, _ = poses(plane.to_mm(outlines_px), card_shape(sizes))
    depths, of_a = centres[:, 1], np.cos(turns) > 0
    # Cards face their owners. Where they do not, the teams are taken to have as many rows each.
    line_mm = (depths.min() + depths.max()) / 2
    if of_a.any() and not of_a.all():
        levels = np.sort(depths)
        between = (levels[1:] + levels[:-1]) / 2
        agreement = ((depths < between[:, None]) == of_a).mean(axis=1)
        line_mm = between[agreement.argmax()] if agreement.max() > 0.85 else line_mm
    return plane.moved(origin=(0, line_mm))


def hull_distance_mm(outlines_mm: Points, point_mm: Points) -> float:
    """How far a point lies outside the cards, taken together."""
    hull = cv2.convexHull(outlines_mm.reshape(-1, 2).astype(np.float32))
    return -cv2.pointPolygonTest(hull, (float(point_mm[0]), float(point_mm[1])), True)
