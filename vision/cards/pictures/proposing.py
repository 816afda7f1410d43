"""Gives each card of a deck a poem of its own, from the poets' names and the order in which the cards lay."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from calibration.field import Points
from vision.cards.picture import Floats

_SPREAD = 0.04  # a score that is this much higher makes a poem e times as likely
_IN_ORDER = 0.3  # of the cards: if so many read as their place in a run, they were laid in order
_ORDER_COUNTS = 1.0  # more than a misreading, and less than a clear reading of a card that is out of place
_FEWEST_IN_ORDER = 4
_FEWEST_TO_LEVEL = 10
_RUNNERS_UP = 5


@dataclass(frozen=True)
class Proposal:
    poem: int | None  # None for a card that is left over
    sure: float
    runners_up: tuple[int, ...]


def levelled(scores: Floats) -> Floats:
    """Some names fit any writing well, and some cards fit every name."""
    if len(scores) >= _FEWEST_TO_LEVEL:
        scores = np.asarray(scores - np.median(scores, axis=0), np.float32)
    return np.asarray(scores - np.median(scores, axis=1, keepdims=True), np.float32)


def order_bonus(scores: Floats, quads: Sequence[Points]) -> Floats:
    """What to add to the levelled scores of one photo's cards, if they lie in the order of their poems."""
    bonus, most = np.zeros_like(scores), max(_FEWEST_IN_ORDER, _IN_ORDER * len(quads))
    for places in _orders(quads):
        firsts = np.bincount((scores.argmax(axis=1) - places) % 100, minlength=100)
        if firsts.max() >= most:
            most = int(firsts.max())
            bonus = _ORDER_COUNTS * np.eye(100, dtype=np.float32)[(places + firsts.argmax()) % 100]
    return bonus


def _orders(quads: Sequence[Points]) -> Iterator[NDArray[np.intp]]:
    """Each card's place in rows from the left, in rows from the right, and in columns from the right."""
    corners = np.array(quads) @ (1, 1j)
    centres = corners.mean(axis=1) / np.mean(corners[:, 3] - corners[:, 0]) * 1j  # in card heights, upright
    for across, along in ((centres.imag, centres.real), (centres.imag, -centres.real), (-centres.real, centres.imag)):
        by_line, lines = np.argsort(across), np.zeros(len(across))
        lines[by_line[1:]] = np.cumsum(np.diff(across[by_line]) > 0.35)
        yield np.argsort(np.lexsort((along, lines)))


def propose(scores: Floats, taken: Collection[int]) -> list[Proposal]:
    """`scores` are levelled. The poems that are `taken` belong to other cards."""
    free = np.array([poem for poem in range(1, 101) if poem not in taken], int)
    scores = scores[:, free - 1]
    cards, chosen = linear_sum_assignment(scores, maximize=True)
    # Scaling rows and columns in turn gives the chance of each pairing, given that no poem has two cards.
    chances = np.ones((max(scores.shape),) * 2)
    chances[: len(scores), : len(free)] = np.exp(scores.astype(float) / _SPREAD)
    for _ in range(500):
        chances /= chances.sum(axis=0)
        chances /= chances.sum(axis=1, keepdims=True)
    proposals = [Proposal(None, 0.0, ())] * len(scores)
    for card, index in zip(cards, chosen, strict=True):
        others = [int(free[each]) for each in np.argsort(-scores[card]) if each != index][:_RUNNERS_UP]
        proposals[card] = Proposal(int(free[index]), min(round(float(chances[card, index]), 3), 0.99), tuple(others))
    return proposals
