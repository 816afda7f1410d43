"""Whose is each part of the silhouettes. What is newly covered belongs to whatever it has grown out of."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.view.top import VIEW_MM, Array

BLOCK_MM = 2 * VIEW_MM
SMALLEST_MM2 = 900.0  # three fingertips
LEAP_MM = 130.0  # a blurred hand may show apart from its arm
MEMORY_S = 0.12  # and may not show at all for a frame or two
_MOST_STEPS = 60
_MOST_OWNERS = 255


def owners_in(masks: Sequence[Array], times: Sequence[float], among_cards: Array) -> list[Array]:
    """A number for each block that is covered, in each shot. One player's head and hands may have several."""
    owners: list[Array] = []
    lately, seen_s, count = np.zeros(among_cards.shape, np.uint8), np.full(among_cards.shape, -np.inf), 0
    for mask, time_s, last_s in zip(masks, times, [times[0], *times], strict=False):
        lately[seen_s < min(last_s, time_s - MEMORY_S)] = 0
        now = _grown_through(mask, owners[-1] * mask if owners else lately)
        total, parts, boxes, _ = cv2.connectedComponentsWithStats((mask & (now == 0)).view(np.uint8))
        for part in range(1, total):
            if boxes[part, cv2.CC_STAT_AREA] * BLOCK_MM**2 >= SMALLEST_MM2:
                own = parts == part
                nearest = _nearest(own, np.where(now > 0, now, lately), LEAP_MM * (0.3 + among_cards[own].mean()))
                count = min(count + (not nearest), _MOST_OWNERS)
                now[own] = nearest or count
        lately[now > 0], seen_s[now > 0] = now[now > 0], time_s
        owners.append(now)
    return owners


def _grown_through(mask: Array, seeds: Array) -> Array:
    owners = seeds.astype(np.uint8)
    for step in range(_MOST_STEPS):
        # Squares and crosses in turn grow nearly as a circle does.
        wider = cv2.dilate(owners, cv2.getStructuringElement(cv2.MORPH_CROSS if step % 2 else cv2.MORPH_RECT, (3, 3)))
        fresh = mask & (owners == 0) & (wider > 0)
        if not fresh.any() and not step % 2:
            break
        owners[fresh] = wider[fresh]
    return owners


def _nearest(part: Array, owners: Array, within_mm: float) -> int:
    away = np.where(owners > 0, cv2.distanceTransform((~part).view(np.uint8), cv2.DIST_L2, 3) * BLOCK_MM, np.inf)
    return int(owners.flat[away.argmin()]) if away.min() < within_mm else 0
