"""The seats round the cards, from the places that arms came from. Places are x + iy, in millimetres."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage

from calibration.field import Calibration
from vision.view.masks import Array

SAME_SEAT_DEG = 28.0  # one player's arms start nearer than this, and neighbours' mostly further apart
ROOMY_DEG, OTHER_HAND_DEG = 38.0, 42.0
SPREAD_DEG = 9.0  # of one player's arms about their seat
FIRST_DEG = -10.0  # seat A is nearest the bottom of the picture; of two that are as near, it is the left one
_ELSEWHERE = 0.004  # the chance of an arm from a seat that has not been found


def apart_deg(seats: Sequence[complex], place: complex) -> Array:
    """As seen from the middle of the cards. How far back an arm starts is seldom seen, so only that counts."""
    return np.asarray(np.abs(np.angle(np.array(seats) * np.conj(place), deg=True)))


def seats_of(roots: Sequence[complex], count: int | None, most: int) -> list[complex]:
    """In no order. With `count` known, there may still be fewer: some have yet to reach."""
    if len(roots) < 2:
        return list(roots)
    apart = np.array([apart_deg(roots, root) for root in roots])
    tree = linkage(apart[np.triu_indices(len(roots), 1)], "average")
    widest_deg = SAME_SEAT_DEG * min(1, 7 / (count or 1))
    # A few players spread out round the cards, so arms that start near each other are then one player's.
    if not count and (tree[:, 2] > ROOMY_DEG).sum() < 4:
        widest_deg = ROOMY_DEG
    groups = cut_tree(tree, [1 + int((tree[:, 2] > widest_deg).sum())]).ravel()
    visits = np.bincount(groups)
    seats = [complex(np.array(roots)[groups == group].mean()) for group in range(len(visits))]
    # Near a busy seat, a place that few arms came from is that player's other hand.
    stray = [
        ((apart_deg(seats, seat) < OTHER_HAND_DEG) & (visits >= 3 * own)).any()
        for seat, own in zip(seats, visits, strict=True)
    ]
    likeliest = sorted(range(len(seats)), key=lambda at: (stray[at], -visits[at]))
    return [seats[at] for at in likeliest if count or not stray[at]][: count or most]


def in_order(seats: Sequence[complex], count: int | None, field: Calibration) -> list[complex]:
    """From seat A, towards the right. Those of `count` that are missing are put in the widest gaps."""
    if not seats:
        return []
    ring = sorted(seats, key=lambda seat: float(np.angle(seat)))
    gaps = np.diff(np.angle(ring), append=np.angle(ring[0]) + 2 * np.pi)
    parts = np.ones(len(gaps), int)
    for _ in range((count or 0) - len(ring)):
        parts[(gaps / (parts + 0.5)).argmax()] += 1
    spans = zip(ring, gaps.tolist(), parts.tolist(), strict=True)
    ring = [complex(seat * np.exp(1j * gap * step / steps)) for seat, gap, steps in spans for step in range(steps)]
    first = min(ring, key=lambda seat: abs((bearing_deg(seat, field) - FIRST_DEG + 180) % 360 - 180))
    return sorted(ring, key=lambda seat: (bearing_deg(seat, field) - bearing_deg(first, field)) % 360)


def bearing_deg(seat: complex, field: Calibration) -> float:
    """As the picture shows it: 0 is its bottom, and 90 its right."""
    way = 200 * seat / max(abs(seat), 1)
    right, down = np.diff(field.to_px([(0, 0), (way.real, way.imag)]), axis=0)[0]
    return float(np.degrees(np.arctan2(right, down)) % 360)


def chances(root: complex, seats: Sequence[complex]) -> list[float]:
    """That an arm from there is each seat's."""
    fits = np.exp(-0.5 * (apart_deg(seats, root) / SPREAD_DEG) ** 2) + 1e-12
    return list(map(float, fits / (fits.sum() + _ELSEWHERE)))
