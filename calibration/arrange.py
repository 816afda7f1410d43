"""Which cards make up one field, and in which rows they lie."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from calibration.field import ROWS, FieldSizes, Points
from calibration.plane import Plane, card_shape, off_square, poses

CROOKED = np.radians(14)  # a card turned further than this was not laid in a row
OFF_ROW_MM = 16.0  # nor was one this far from a row's middle
WIDEST = 1.25  # times the nominal width: players who measure by forearm are seldom a tenth out
# What players add to the nominal gap and row gap. Aligning to the weave adds about 12 and 3.
_USUAL_EXTRA_MM = ((0, 0), (6, 1.5), (12, 3), (19, 5))
_ODD_EXTRA_MM = ((-15, -7), (15, -5), (40, 0), (10, 13), (45, 12))


@dataclass(frozen=True)
class Arrangement:
    plane: Plane  # origin about in the middle of the field, A's cards upright
    members: NDArray[np.intp]
    rows: NDArray[np.intp]
    signs: Points  # -1 in A's territory, 1 in B's
    rows_guessed: bool  # the cards would fit other rows as well


def row_middles(gap_mm: float, row_gap_mm: float, sizes: FieldSizes) -> Points:
    return (gap_mm + sizes.card_height_mm) / 2 + np.arange(ROWS) * (sizes.card_height_mm + row_gap_mm)


def arrangements(
    plane: Plane, outlines_px: Points, sizes: FieldSizes, facing: Points | None = None
) -> list[Arrangement]:
    """Every field in the picture, the clearest first."""
    left = np.arange(len(outlines_px))
    found = []
    while len(left) >= 2:
        squared = _squared_up(plane, outlines_px[left], sizes)
        centres, turn, _ = poses(squared.to_mm(outlines_px[left]), card_shape(sizes))
        square = np.abs(off_square(turn)) < CROOKED
        owners = -np.sign(np.cos(turn)) * (1 if facing is None else facing[left])
        field = _fullest(squared, left[square], centres[square], owners[square], sizes)
        if len(field.members) >= 2:
            found.append(field)
        left = np.setdiff1d(left, field.members)
    return found


def _squared_up(plane: Plane, outlines_px: Points, sizes: FieldSizes) -> Plane:
    """The plane turned so that most cards lie square, with y pointing away from A."""
    centres, turn, _ = poses(plane.to_mm(outlines_px), card_shape(sizes))
    apart = off_square(turn[:, None] - turn)
    commonest = np.exp(-((apart / (CROOKED / 2)) ** 2)).sum(axis=0).argmax()
    alike = np.abs(apart[:, commonest]) < CROOKED
    plane = plane.moved(turn[commonest] + np.median(apart[alike, commonest]), centres[alike].mean(axis=0))
    return plane if a_is_in_place(plane) else plane.moved(np.pi)


def a_is_in_place(plane: Plane) -> bool:
    """A sits at the bottom of the picture, or at its left when the players sit left and right."""
    right, down = np.diff(plane.to_px([(0, 0), (0, 50)]), axis=0)[0]
    return bool(right > 0 if abs(right) > abs(down) else down < 0)


def _fullest(plane: Plane, cards: NDArray[np.intp], centres: Points, facing: Points, sizes: FieldSizes) -> Arrangement:
    x, y = centres.T
    view = plane.to_mm(np.array(plane.size) / 2)
    row_of, sign_of = np.tile(np.arange(ROWS), 2), np.repeat([-1.0, 1.0], ROWS)
    # Every way to lay six rows so that some card is in the middle of one.
    extras = _USUAL_EXTRA_MM + _ODD_EXTRA_MM
    middles = np.array(
        [
            sign_of * row_middles(sizes.gap_mm + gap, sizes.row_gap_mm + row_gap, sizes)[row_of]
            for gap, row_gap in extras
        ]
    )
    levels = np.unique((y / 4).round() * 4)
    lines = (levels[:, None, None] + (middles[:, None] - middles[..., None])[:, None]).reshape(-1, 2 * ROWS)
    odd = np.repeat(np.arange(len(extras)) >= len(_USUAL_EXTRA_MM), len(levels) * 2 * ROWS)
    apart = np.abs(y[:, None] - lines[:, None])
    slots, off = apart.argmin(axis=2), apart.min(axis=2)
    worth = np.where(off < OFF_ROW_MM, 1 - 0.4 * (off / OFF_ROW_MM) ** 2, 0) * np.where(
        sign_of[slots] != -facing, 1, 0.2
    )
    spans = _spans(x, sizes)
    likeness = _likeness(x, y, spans, sizes)
    merit = worth @ spans.T * likeness / likeness.max() - 0.3 * odd[:, None]
    # Where that leaves a choice: the last cards are kept in the back row, and cameras are aimed at the field.
    habit = 0.02 * ((worth > 0) * (row_of[slots] == ROWS - 1)) @ spans.T / spans.sum(axis=1)
    aim = 0.1 * np.minimum(np.abs(lines.mean(axis=1) - view[1]) / 250, 1)
    laid, span = np.unravel_index((merit + habit - aim[:, None]).argmax(), merit.shape)
    inside = spans[span] & (worth[laid] > 0)
    rivals = (slots[:, inside] != slots[laid, inside]).mean(axis=1) > 0.5
    guessed = bool((merit[rivals, span] > merit[laid, span] - 0.15).any())
    middle_x = _middle_x(x[inside], y[inside], float(view[0]), sizes)
    chosen = slots[laid, inside]
    centred = plane.moved(origin=(middle_x, lines[laid].mean()))
    return Arrangement(centred, cards[inside], row_of[chosen], sign_of[chosen], guessed)


def _spans(x: Points, sizes: FieldSizes) -> NDArray[np.bool_]:
    """The cards in each stretch of one field's width."""
    along = x - x[:, None]
    widths = np.array([1.03, 1.12, WIDEST]) * sizes.width_mm - sizes.card_width_mm
    return np.unique(np.concatenate([(along >= 0) & (along <= width) for width in widths]), axis=0)


def _likeness(x: Points, y: Points, spans: NDArray[np.bool_], sizes: FieldSizes) -> Points:
    """What a card in each stretch is worth, up to 1.

    Two matches side by side have four wings. A field is the pair whose outer ends are flush and 87 cm apart; the
    inner ends are ragged.
    """
    same_row = np.abs(y - y[:, None]) < sizes.card_height_mm / 2
    beside = same_row & (np.abs(x - x[:, None]) < 1.3 * sizes.card_width_mm)
    worth = []
    for span in spans:
        inside, rows = x[span], same_row[span][:, span]
        ends = [_flush(sign * inside, rows, marks_both_edges(inside, sizes)) for sign in (-1, 1)]
        flush = np.concatenate(ends).mean() if marks_both_edges(inside, sizes) else max(end.mean() for end in ends)
        width = (np.ptp(inside) + sizes.card_width_mm) / sizes.width_mm
        parts_neighbours = beside[span][:, ~span].any()
        nominal = 0 if parts_neighbours else np.exp(-(((width - 1) / 0.045) ** 2))
        worth.append((0.5 + 0.5 * flush + 2 * flush**2 * nominal) / 3 * (0.85 if parts_neighbours else 1))
    return np.array(worth)


def _flush(outwards: Points, same_row: NDArray[np.bool_], own_half: bool) -> Points:
    """For the outermost card of each row, from 1 if it is level with the outermost of all, down to 0."""
    outermost = ~(same_row & (outwards > outwards[:, None])).any(axis=1)
    short = outwards.max() - outwards[outermost]
    return np.asarray(np.exp(-((short[short <= np.ptp(outwards) / (2 if own_half else 1)] / 25) ** 2)))


def marks_both_edges(x: Points, sizes: FieldSizes) -> bool:
    return bool(np.ptp(x) + sizes.card_width_mm > 0.85 * sizes.width_mm)


def _middle_x(x: Points, y: Points, view_x: float, sizes: FieldSizes) -> float:
    if marks_both_edges(x, sizes):
        return float(x.min() + x.max()) / 2
    # One wing is empty. The other's flush end is the edge or, failing that, the end further from the camera's aim.
    reach = (sizes.width_mm - sizes.card_width_mm) / 2
    same_row = np.abs(y - y[:, None]) < sizes.card_height_mm / 2
    left, right = (_flush(sign * x, same_row, own_half=False).sum() for sign in (-1, 1))
    if abs(left - right) > 1.5:
        return float(x.min() + reach if left > right else x.max() - reach)
    return float(min(x.min() + reach, x.max() - reach, key=lambda middle: abs(middle - view_x)))
