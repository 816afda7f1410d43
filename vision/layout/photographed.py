"""Which card of a video is which card of a photo of the same deal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from calibration.field import Points
from referee.events import PlacedCard, is_nameless, opponent

_SAME_PLACE_MM = 24.0  # under half a card
_MISREAD = 0.03  # the odds left to a card that reads as another: it may have been moved since the photo
_MOST_AGREE = 0.7  # of the video's cards: players move a few while they memorise
_CLEARLY = 4.0  # log odds by which one way round must beat the other


@dataclass(frozen=True)
class Paired:
    names: dict[int, int]  # from each nameless card to its poem
    hidden: tuple[PlacedCard, ...]  # the photo's cards that lie where the video shows none


def paired(
    filmed: Sequence[PlacedCard], chances_of: Callable[[int], Points], photo: Sequence[PlacedCard]
) -> Paired | None:
    """None if the photo is of another deal, or nothing tells which way round it goes."""
    if not (filmed and photo):
        return None
    chances = np.array([chances_of(card.poem) for card in filmed])
    turned = [replace(card, side=opponent(card.side), x_mm=-card.x_mm, y_mm=-card.y_mm) for card in photo]
    ways = sorted((_laid_over(filmed, chances, way) for way in (photo, turned)), key=lambda way: way[0])
    (other, _, _), (odds, pairs, cards) = ways
    if odds - other < _CLEARLY or len(pairs) < _MOST_AGREE * len(filmed):
        return None
    lying = {card.poem for card in filmed}
    names = {card: poem for card, poem in pairs.items() if is_nameless(card) and poem not in lying}
    unseen = (card for card in cards if card.poem not in lying | set(pairs.values()))
    return Paired(names, tuple(card for card in unseen if not _near([card], filmed).any()))


def _laid_over(
    filmed: Sequence[PlacedCard], chances: Points, photo: Sequence[PlacedCard]
) -> tuple[float, dict[int, int], Sequence[PlacedCard]]:
    reads_so = 100 * chances[:, [card.poem - 1 for card in photo]]
    odds = np.log1p(reads_so / _MISREAD) * _near(filmed, photo)
    agree = [
        (int(i), int(j)) for i, j in zip(*linear_sum_assignment(odds, maximize=True), strict=True) if odds[i, j] > 1
    ]
    return float(sum(odds[pair] for pair in agree)), {filmed[i].poem: photo[j].poem for i, j in agree}, photo


def _near(some: Sequence[PlacedCard], others: Sequence[PlacedCard]) -> Points:
    return np.array(
        [[(a.side, a.row) == (b.side, b.row) and abs(a.x_mm - b.x_mm) < _SAME_PLACE_MM for b in others] for a in some]
    )
