"""How the seconds that a file plays are related to real ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

Times = NDArray[np.float64]
NOTICED = 1.05  # less than this is the rounding of the knots


@dataclass(frozen=True)
class Pace:
    slowed: float = 1.0  # seconds of playing for each real second, before the first knot and after the last
    knots: tuple[tuple[float, float], ...] = ()  # seconds played, and real seconds: the speed changes at each

    def real_s(self, played_s: ArrayLike) -> Times:
        return _along(played_s, self.knots, 1 / self.slowed)

    def played_s(self, real_s: ArrayLike) -> Times:
        return _along(real_s, tuple(knot[::-1] for knot in self.knots), self.slowed)

    def stretches(self) -> Iterator[tuple[float, float, float]]:
        """Those that are slower than the rest: the real seconds at which each starts and ends, and its slowing."""
        found: list[tuple[float, float, float]] = []
        for (played_s, real_s), (next_played_s, next_real_s) in pairwise(self.knots):
            if (slowed := (next_played_s - played_s) / (next_real_s - real_s)) > NOTICED * self.slowed:
                start_s, _, most = found.pop() if found and found[-1][1] == real_s else (real_s, 0, 0.0)
                found.append((start_s, next_real_s, max(most, slowed)))
        return iter(found)


ORDINARY = Pace()


def _along(times_s: ArrayLike, knots: tuple[tuple[float, ...], ...], slope: float) -> Times:
    straight = np.multiply(times_s, slope, dtype=float)
    if not knots:
        return straight
    given, wanted = np.array(knots).T
    return np.asarray(straight + np.interp(np.asarray(times_s, float), given, wanted - given * slope))
