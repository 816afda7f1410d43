"""Whose each shape over the mat is."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from calibration.field import Points
from referee.events import SIDES, Side
from vision.hands.colouring import Colouring
from vision.hands.foreground import Silhouettes
from vision.view.parallel import shotwise
from vision.view.segments import Bout
from vision.view.top import VIEW_MM, Array, Shot, TopView, bounds, grown, opened

SEAT_MM = 280.0  # from the back line to the shoulders of a kneeling player
BEHIND_MM = 40.0  # what lies this far behind a back line belongs to the player there
LUNGE_MM = 30.0  # how much further a hand may get in one frame than its last step suggests
HAND_MM_S = 3500.0
ROOTED_PX = 20
COLOUR_SHOTS = 14
TELLING = 2.0  # log odds of a colour that is one player's alone


def seat(side: Side, top: TopView) -> Points:
    return np.array([0.0, (top.calibration.half_depth_mm + SEAT_MM) * (-1 if side == "A" else 1)])


def home(side: Side, top: TopView) -> Array:
    return np.asarray(top.mm[..., 1] * (-1 if side == "A" else 1) > top.calibration.half_depth_mm + BEHIND_MM)


def owners_of(top: TopView, bout: Bout, scene: Silhouettes) -> Iterator[Array]:
    """For each shot: 1 where A covers the mat, 2 where B does, 0 elsewhere."""
    homes = [home(side, top) for side in SIDES]
    from_seats = [np.linalg.norm(top.mm - seat(side, top), axis=-1).astype(np.float32) for side in SIDES]
    owner, last = np.zeros(top.shape, np.uint8), bout.shots[0]
    reach, step = np.full(2, np.inf), np.zeros(2)
    masks = shotwise(scene.look, bout.shots)
    samples = list(zip(bout.shots, masks, strict=True))[:: 1 + len(masks) // COLOUR_SHOTS]
    colouring = cache(lambda: Colouring(scene, ((shot, _apart(mask, homes)) for shot, mask in samples)))
    for shot, mask in zip(bout.shots, masks, strict=True):
        before, (owner, joined, loose) = owner, _by_roots(mask, homes, owner)
        if joined.any():
            limits = reach + 1.3 * np.maximum(step, 0) + LUNGE_MM
            beyond = [from_seat > limit for from_seat, limit in zip(from_seats, limits, strict=True)]
            only_theirs = [beyond[1] & ~beyond[0], beyond[0] & ~beyond[1]]
            box = bounds(joined)
            odds = colouring().odds_of_a(shot, box)
            for theirs, others, sign, their_home in zip(
                only_theirs, only_theirs[::-1], (1, -1), homes[::-1], strict=True
            ):
                theirs[box] |= opened((sign * odds > TELLING) & joined[box], 6) & ~others[box] & ~their_home[box]
            _part(joined, owner, before, only_theirs, homes, shot, last)
        now = np.array(
            [cv2.minMaxLoc(far, ((owner == n) & ~loose).view(np.uint8))[1] for n, far in enumerate(from_seats, 1)]
        )
        reach, step, last = np.maximum(now, SEAT_MM), np.where(np.isfinite(reach), now - reach, 0), shot
        yield owner


def _apart(mask: Array, homes: list[Array]) -> Array:
    owner, joined, _ = _by_roots(mask, homes, np.zeros(mask.shape, np.uint8))
    return np.asarray(owner * ~joined)


def _by_roots(mask: Array, homes: list[Array], before: Array) -> tuple[Array, Array, Array]:
    """Gives each shape to the player whose place it reaches, or who had it a moment ago.

    Also returns the shapes that reach both places, and those that reach neither.
    """
    count, labels = cv2.connectedComponents(grown(mask, 6).view(np.uint8))
    shapes = labels[mask].astype(np.intp)
    rooted = np.array([np.bincount(shapes[each[mask]], minlength=count) > ROOTED_PX for each in homes])
    held = np.array([np.bincount(shapes[before[mask] == label], minlength=count) for label in (1, 2)])
    by_memory = (held.argmax(axis=0) + 1) * (held.max(axis=0) > ROOTED_PX)
    owner, joined, loose = np.zeros(mask.shape, np.uint8), np.zeros_like(mask), np.zeros_like(mask)
    owner[mask] = np.where(rooted.any(axis=0), rooted.argmax(axis=0) + 1, by_memory)[shapes]
    joined[mask] = (rooted[0] & rooted[1])[shapes]
    loose[mask] = ~(rooted[0] | rooted[1])[shapes]
    return owner, joined, loose


def _part(
    joined: Array, owner: Array, before: Array, only_theirs: list[Array], homes: list[Array], shot: Shot, last: Shot
) -> None:
    """Two players who overlap are parted along the edges of colour between what each is known to hold."""
    box = bounds(joined, margin=2)
    inside = joined[box]
    unchanged = cv2.cvtColor(cv2.absdiff(shot.view[box], last.view[box]), cv2.COLOR_BGR2GRAY) < 14
    stride_mm = 20 + HAND_MM_S * (shot.time_s - last.time_s)
    seeds = np.zeros(inside.shape, np.int32)
    for label, own_home in enumerate(homes, 1):
        kept = ~grown(~((before[box] == label) & inside & unchanged), 9)
        # A moving forearm keeps no pixel as it was, but stays near where it was.
        kept |= inside & grown(before[box] == label, 12) & (_away_mm(before[box] == 3 - label) > stride_mm)
        seeds[kept | (inside & own_home[box] & ~grown(before[box] == 3 - label, 30))] = label
    for label, theirs in enumerate(only_theirs, 1):
        seeds[inside & theirs[box]] = label
    colours = shot.view[box].copy()
    colours[~inside] = (255, 0, 255)
    owner[box][inside] = np.maximum(cv2.watershed(colours, seeds)[inside], 0)


def _away_mm(mask: Array) -> Array:
    return np.asarray(np.minimum(cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3), 9999) * VIEW_MM)
