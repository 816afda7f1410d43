"""The seats round scattered cards, from the places that arms came from."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage

from calibration.field import Calibration
from vision.hands.ring import filled, from_the_first

SAME_SEAT_MM = 400.0  # one player's two arms start nearer than this, and neighbours' mostly further apart
OTHER_HAND_MM = 560.0
SPREAD_MM = 120.0  # of one player's arms about their seat
_ELSEWHERE = 0.004  # the chance of an arm from a seat that has not been found


def seats_of(roots: Sequence[complex], count: int | None, most: int) -> list[complex]:
    """In millimetres, and in no order. With `count` known, there may still be fewer: some have yet to reach."""
    if len(roots) < 2:
        return list(roots)
    places = np.array(roots)
    tree = linkage(np.column_stack([places.real, places.imag]), "average")
    apart_mm = SAME_SEAT_MM * min(1, 7 / (count or 1))
    groups = cut_tree(tree, [min(1 + int((tree[:, 2] > apart_mm).sum()), count or most)]).ravel()
    seats, visits = np.array([places[groups == group].mean() for group in np.unique(groups)]), np.bincount(groups)
    # Near a busy seat, a place that few arms came from is that player's other hand.
    overshadowed = (np.abs(seats - seats[:, None]) < OTHER_HAND_MM) & (visits >= 3 * visits[:, None])
    return list(map(complex, seats if count else seats[~overshadowed.any(axis=1)]))


def in_order(seats: Sequence[complex], count: int | None, field: Calibration) -> list[complex]:
    """From seat A, towards the right. Those of `count` that are missing are put in the widest gaps."""
    known = {bearing_deg(seat, field): seat for seat in seats}
    bearings = filled(sorted(known), count) if count and known else sorted(known)
    ring = (
        [seat / abs(seat) * np.abs(seats).mean() for seat in np.exp(2j * np.pi * np.arange(72) / 72)] if seats else []
    )
    everywhere = {bearing_deg(seat, field): complex(seat) for seat in ring} | known
    return [everywhere[min(everywhere, key=lambda other: abs(other - each))] for each in from_the_first(bearings)]


def bearing_deg(seat: complex, field: Calibration) -> float:
    """As the picture shows it: 0 is its bottom, and 90 its right."""
    way = 200 * seat / max(abs(seat), 1)
    right, down = np.diff(field.to_px([(0, 0), (way.real, way.imag)]), axis=0)[0]
    return float(np.degrees(np.arctan2(right, down)) % 360)


def chances(root: complex, seats: Sequence[complex]) -> list[float]:
    """That an arm from there is each seat's."""
    fits = np.exp(-0.5 * (np.abs(np.array(seats) - root) / SPREAD_MM) ** 2) + 1e-12
    return list(map(float, fits / (fits.sum() + _ELSEWHERE)))
