"""The seats round the cards, from the ways that arms came."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vision.hands.picture_arms import Arm

_SAME_SEAT_DEG = 30.0  # one arm, on its way to different places
_OTHER_ARM_DEG = 50.0
_SPREAD_DEG = 11.0  # of one player's arms about their seat
_STRAY = 0.01  # the chance that what was taken for an arm was somebody else's, or none
_FIRST_DEG = -10.0  # seat A is nearest the bottom of the picture; of two that are as near, it is the left one
_CLEAR = 0.6


def _apart(one: NDArray[np.float64] | float, other: NDArray[np.float64] | float) -> NDArray[np.float64]:
    return np.asarray(np.abs((np.subtract(one, other) + 180) % 360 - 180))


def _mean(bearings: Sequence[float]) -> float:
    return float(np.degrees(np.angle(np.exp(1j * np.radians(bearings)).sum())) % 360)


@dataclass(frozen=True)
class Ring:
    bearings_deg: tuple[float, ...]  # from seat A, towards the right
    visits: int = 0  # the fewest cards that any seat has been seen to bring

    @classmethod
    def of(cls, arms: Sequence[Arm], count: int | None, most: int) -> Self:
        """If fewer than `count` seats have been seen, the rest are taken to be in the widest gaps."""
        groups = sorted(
            _grouped([arm.bearing_deg for arm in arms if arm.clear >= _CLEAR], count), key=len, reverse=True
        )
        # Everybody plays about as often, so a way that few arms came from is a stray arm's.
        groups = [group for group in groups if count or 3 * len(group) > len(groups[0])][: count or most]
        bearings = sorted(map(_mean, groups))
        if count and bearings:
            bearings = filled(bearings, count)
        visits = len(groups[-1]) if groups and len(groups) == len(bearings) else 0
        return cls(from_the_first(bearings), visits)

    def seat_of(self, arm: Arm | None) -> tuple[int | None, float]:
        """The likeliest seat, and the chance that it is right."""
        if arm is None or not self.bearings_deg:
            return None, 0.0
        spread = _SPREAD_DEG / max(arm.clear, 0.1) ** 2
        fits = np.exp(-0.5 * (_apart(np.array(self.bearings_deg), arm.bearing_deg) / spread) ** 2)
        stray = _STRAY + max(_CLEAR - arm.clear, 0)
        return int(fits.argmax()), float(fits.max() / (fits.sum() + stray))


def _grouped(bearings: Sequence[float], count: int | None) -> list[list[float]]:
    """The bearings are in order of play."""
    turns = [[turn] for turn in range(len(bearings))]
    while len(turns) > 1:
        means = np.array([_mean([bearings[turn] for turn in group]) for group in turns])
        gaps = _apart(means[:, None], means) + 360 * np.tri(len(means))
        # Neighbours play one after the other, and one player's two arms seldom do.
        follow = np.array(
            [[np.sum(np.abs(np.subtract.outer(a, b)) == 1) / min(len(a), len(b)) for b in turns] for a in turns]
        )
        gaps[gaps > np.where(follow < 0.4, _OTHER_ARM_DEG, _SAME_SEAT_DEG).clip(None, 200 / (count or 1))] = np.inf
        one, other = np.unravel_index(gaps.argmin(), gaps.shape)
        if np.isinf(gaps[one, other]):
            break
        turns[one] += turns.pop(other)
    return [[bearings[turn] for turn in group] for group in turns]


def from_the_first(bearings: Sequence[float]) -> tuple[float, ...]:
    first = int(_apart(np.array(bearings), _FIRST_DEG).argmin()) if bearings else 0
    return (*bearings[first:], *bearings[:first])


def filled(bearings: list[float], count: int) -> list[float]:
    gaps = np.diff([*bearings, bearings[0] + 360])
    parts = np.ones(len(gaps), int)
    for _ in range(count - len(bearings)):
        parts[(gaps / (parts + 0.5)).argmax()] += 1
    spans = zip(bearings, gaps.tolist(), parts.tolist(), strict=True)
    return sorted((start + gap * step / steps) % 360 for start, gap, steps in spans for step in range(steps))
