"""Fits the field to card outlines: rows are straight and parallel, and the outer cards mark the edges."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from calibration.arrange import Arrangement, arrangements, marks_both_edges, row_middles
from calibration.field import Calibration, FieldSizes, Points
from calibration.plane import (
    USUAL_DISTORTION,
    Plane,
    card_shape,
    corner_noise_mm,
    fit_plane,
    off_square,
    poses,
    softened,
)

# How closely players lay their cards, and how far real fields stray from the nominal one: standard deviations.
_LAID_MM = 1.0
_LAID_TURN = np.radians(0.8)
_GAP_MM, _ROW_GAP_MM, _WIDTH_MM = 12.0, 3.0, 2.0
_EDGE_BIAS_MM = 0.6  # blur makes every outline too large, or too small, by about the same
# Cards give the scale no better than this share plus this much blur, so a width as near is taken to be nominal.
_SCALE_DOUBT, _BLUR_PX = 0.012, 1.1
_BLURRED_PX, _BLURRED_OFF_PX = 24.0, 0.7  # cards this narrow are all misplaced alike by blur, which no fit can show
_AT_EDGE_MM = 14.0  # a row that starts further in than this does not mark the edge


@dataclass(frozen=True)
class FittedField:
    calibration: Calibration
    members: NDArray[np.intp]  # which of the outlines lie in its rows
    rows_guessed: bool
    edges_marked: int  # 1 when a wing is empty, and the nominal width stands in


def fit_fields(
    outlines_px: Points, size: tuple[int, int], sizes: FieldSizes, facing: Points | None = None
) -> list[FittedField]:
    """Every field that two or more of the cards make, the clearest first.

    `facing` is -1 for an outline that is upside down, and 0 for one that may be either way up.
    """
    if len(outlines_px) < 2:
        return []
    fields = []
    for arrangement in arrangements(fit_plane(outlines_px, size, sizes), outlines_px, sizes, facing):
        try:
            fields.append(fit_field(arrangement, outlines_px, sizes))
        except ValueError:  # cards on different planes put a corner beyond the horizon
            continue
    return fields


def refit(calibration: Calibration, outlines_px: Points, sizes: FieldSizes) -> Calibration:
    """A known field fitted again, to outlines that lie in its rows."""
    plane = plane_of(calibration)
    y = plane.to_mm(outlines_px).mean(axis=1)[:, 1]
    rows = np.array([calibration.row_at(value) for value in y])
    arrangement = Arrangement(plane, np.arange(len(y)), rows, np.sign(y), rows_guessed=False)
    return replace(fit_field(arrangement, outlines_px, sizes).calibration, start_s=calibration.start_s)


def plane_of(calibration: Calibration) -> Plane:
    return Plane(
        np.asarray(np.linalg.inv(calibration.homography), np.float64), calibration.distortion, calibration.size
    )


def fit_field(arrangement: Arrangement, outlines_px: Points, sizes: FieldSizes) -> FittedField:
    outlines_px = outlines_px[arrangement.members]
    start, shape, noise = arrangement.plane, card_shape(sizes), corner_noise_mm(outlines_px, sizes)
    turn_noise = np.hypot(_LAID_TURN, noise.mean(axis=(1, 2)) / sizes.card_height_mm)

    shortest_px = np.median(np.linalg.norm(outlines_px - np.roll(outlines_px, 1, axis=1), axis=2).min(axis=1))

    def unpack(free: Points) -> tuple[Plane, float, float, float]:
        wider, gap, row_gap = map(float, free[9:12])
        return start.nudged(free), sizes.width_mm / 2 + wider, sizes.gap_mm + gap, sizes.row_gap_mm + row_gap

    def off_row_mm(free: Points, centres: Points) -> Points:
        return np.asarray(centres[:, 1] - arrangement.signs * row_middles(*unpack(free)[2:], sizes)[arrangement.rows])

    def residuals(free: Points, at_edge: Points, slack: float, nominal_width: bool) -> Points:
        plane, half_width, _, _ = unpack(free)
        centres, turn, misfit = poses(plane.to_mm(outlines_px), shape + np.sign(shape) * free[12])
        off_edge = (centres[:, 0] - at_edge * (half_width - sizes.card_width_mm / 2))[at_edge != 0]
        laid = np.concatenate(
            [off_row_mm(free, centres) / _LAID_MM, off_edge / _LAID_MM, off_square(turn) / turn_noise]
        )
        usual = [
            plane.distortion / USUAL_DISTORTION,
            (free[10] - 2 * free[11] - 3) / _GAP_MM,  # the two gaps widen together
            (free[11] - 1) / _ROW_GAP_MM,
            # The scale comes either from the field's width or from the cards' size.
            free[9] / (_WIDTH_MM / 2 if nominal_width else 200),
            free[12] / (_EDGE_BIAS_MM if nominal_width and at_edge.min() < 0 < at_edge.max() else 0.02),
            *(free[:9] / 300),
        ]
        return np.concatenate([softened((misfit / noise).ravel()) / 2, softened(laid / slack), usual])

    free, at_edge, slack, nominal_width = np.zeros(13), np.zeros(len(outlines_px)), 6.0, False
    for stage in range(3):
        given = at_edge, slack, nominal_width
        result = least_squares(residuals, free, args=given, max_nfev=20, ftol=1e-3, x_scale=10.0)
        free = result.x
        centres = unpack(free)[0].to_mm(outlines_px).mean(axis=1)
        if stage == 0:
            at_edge = _edge_cards(centres[:, 0], sizes)
            nominal_width = not at_edge.min() < 0 < at_edge.max()
        else:
            slack = max(1.0, 1.5 * float(np.median(np.abs(off_row_mm(free, centres)))) / _LAID_MM)
            nominal_width |= abs(2 * free[9]) < (_SCALE_DOUBT + _BLUR_PX / shortest_px) * sizes.width_mm

    def calibration_for(free: Points) -> Calibration:
        plane, half_width, gap, row_gap = unpack(free)
        half_depth = row_middles(gap, row_gap, sizes)[-1] + sizes.card_height_mm / 2
        corners = plane.to_px(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (half_width, half_depth))
        nominal = Calibration.from_corners(corners, plane.size, sizes)
        return replace(nominal, half_width_mm=half_width, gap_mm=gap, row_gap_mm=row_gap, distortion=plane.distortion)

    best = calibration_for(free)
    slopes = (
        np.array([best.to_mm(calibration_for(free + step).corners_px) - best.corners_mm for step in np.eye(13) / 10])
        * 10
    )
    spread = np.linalg.pinv(np.asarray(result.jac).T @ np.asarray(result.jac))
    error = 2 * np.sqrt(np.einsum("icx,ij,jcx->c", slopes, spread, slopes).max())
    if shortest_px < _BLURRED_PX:
        sides_px = np.linalg.norm(outlines_px[:, 1] - outlines_px[:, 0], axis=1)
        error = np.hypot(error, _BLURRED_OFF_PX * sizes.card_width_mm / sides_px.min())
    edges = len(set(at_edge[at_edge != 0]))
    return FittedField(replace(best, error_mm=float(error)), arrangement.members, arrangement.rows_guessed, edges)


def _edge_cards(x: Points, sizes: FieldSizes) -> Points:
    """-1 or 1 for each card at the left or right edge, else 0."""
    at_edge = np.zeros(len(x))
    for sign in (-1, 1) if marks_both_edges(x, sizes) else (1 if x.max() > -x.min() else -1,):
        outer = sign * x > (sign * x).max() - 2 * _AT_EDGE_MM
        at_edge[outer & (np.abs(x - np.quantile(x[outer], 0.5, method="nearest")) < _AT_EDGE_MM)] = sign
    return at_edge
