"""Reading cards once the field is known."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from scipy.optimize import linear_sum_assignment

from calibration.arrange import CROOKED, OFF_ROW_MM
from calibration.field import ROWS, Calibration, Points
from calibration.plane import off_square, poses
from referee.events import PlacedCard
from vision.cards.naming import Named, name
from vision.cards.picture import CARD_MM, OUTWARDS, Picture, area
from vision.cards.search import settle

_SLOT_MM = 11.0  # a card is read from up to 6 mm to either side
_OVERHANG_MM = 5.0  # of a card's centre past the edge; further out lie the taken cards
_CROOKED = np.radians(35)
_MISSHAPEN_MM = 2.0  # more than a bowed card's corner strays
_LIFTED = 0.09  # a card that looks this much too large is in someone's hand


def face_at(calibration: Calibration, x_mm: float, y_mm: float, edge_mm: float, turn: float | None = None) -> Points:
    """The face, in pixels, of a card at this place. Unless turned, it lies square and is readable by its owner."""
    size = np.array([calibration.card_width_mm, calibration.card_height_mm]) * (1 - 2 * edge_mm / np.array(CARD_MM))
    turn = (0 if y_mm < 0 else np.pi) if turn is None else turn
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    return calibration.to_px((OUTWARDS * size * (0.5, -0.5)) @ rotation + (x_mm, y_mm))


def trued(picture: Picture, card: Named, calibration: Calibration, edge_mm: float) -> Named:
    """A card whose sides were misplaced, by a shadow or by lettering, read again at the size that it must be."""
    shape = calibration.to_mm(face_at(calibration, 0, 0, edge_mm, 0))
    (centre,), (turn,), misfit = poses(calibration.to_mm(card.face[None]), shape)
    if np.abs(misfit).max() < _MISSHAPEN_MM or (np.abs(centre) > calibration.corners_mm[2] + 40).any():
        return card
    square = turn - off_square(turn) if abs(off_square(turn)) < CROOKED else turn
    again = settle(picture, name(picture, face_at(calibration, centre[0], centre[1], edge_mm, square)), true_size=True)
    if again is None or again.score < 0.7 * card.score:
        return card
    lifted = card.outlined and not again.outlined and area(card.face) > area(again.face) * (1 + _LIFTED) ** 2
    return card if lifted else again


def slots(calibration: Calibration, beyond_mm: float = 0.0) -> Iterator[tuple[float, float]]:
    """Places along all six rows, from the edges inwards, close enough that no card lies between two."""
    outermost = calibration.half_width_mm - calibration.card_width_mm / 2 + beyond_mm
    for x in np.arange(outermost, -_SLOT_MM / 2, -_SLOT_MM):
        for y in (sign * calibration.row_y_mm(row) for row in range(ROWS) for sign in (-1, 1)):
            yield from ((float(x), y), (-float(x), y))


def free_places(calibration: Calibration, cards: Sequence[PlacedCard]) -> Iterator[tuple[float, float]]:
    """Where another card could lie. Each row of a wing is laid from the edge inwards."""
    width = calibration.card_width_mm
    outermost = calibration.half_width_mm - width / 2
    for row, wing, side in product(range(ROWS), (-1, 1), (-1, 1)):
        taken = [wing * c.x_mm for c in cards if c.row == row and c.y_mm * side > 0 and c.x_mm * wing > 0]
        for x in np.arange(outermost, min(taken, default=outermost + width) - 1.5 * width, -width - 1).tolist():
            if all(abs(x - each) > width / 2 for each in taken):
                yield wing * x, side * calibration.row_y_mm(row)


def in_play(calibration: Calibration, outline_mm: Points) -> bool:
    """Whether a card lies flat in a territory, about as a player would lay it."""
    x, y = np.abs(outline_mm.mean(axis=0))
    up = (outline_mm[0] + outline_mm[1] - outline_mm[2] - outline_mm[3]) / 2
    return bool(
        x < calibration.half_width_mm + _OVERHANG_MM
        and y < calibration.half_depth_mm
        and np.arctan2(abs(up[0]), abs(up[1])) < _CROOKED
        and abs(np.sqrt(area(outline_mm) / (calibration.card_width_mm * calibration.card_height_mm)) - 1) < _LIFTED
    )


def in_row(calibration: Calibration, outline_mm: Points) -> bool:
    """Whether a card is square and in a row, as one that was laid is, and one that flew there seldom is."""
    y = abs(outline_mm[:, 1].mean())
    up = np.abs(outline_mm[0] + outline_mm[1] - outline_mm[2] - outline_mm[3])
    return bool(abs(y - calibration.row_y_mm(calibration.row_at(y))) < OFF_ROW_MM and np.arctan2(*up) < CROOKED)


def placed(calibration: Calibration, poem: int, outline_mm: Points) -> PlacedCard:
    x, y = (round(float(value), 1) for value in outline_mm.mean(axis=0))
    return PlacedCard(poem, "A" if y < 0 else "B", calibration.row_at(y), x, y)


def one_of_each(cards: Sequence[Named], least_score: float) -> dict[int, Named]:
    """Gives each card a poem of its own, as one deck must, and drops a card that reads as none of those left."""
    if not cards:
        return {}
    merit = np.maximum(np.array([card.scores for card in cards]) - least_score, 0)
    chosen = zip(*linear_sum_assignment(merit, maximize=True), strict=True)
    return {int(poem) + 1: cards[int(index)] for index, poem in chosen if merit[index, poem] > 0}
