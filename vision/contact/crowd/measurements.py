"""What a flurry shows: who covered what and when, and which cards were left in another place."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.contact.crowd.flurries import Face
from vision.contact.crowd.overhead import Overhead
from vision.contact.crowd.owners import owners_in
from vision.contact.faces import Faces
from vision.hands.foreground import Silhouettes
from vision.view.segments import Bout
from vision.view.top import FACE_SHAPE, VIEW_MM, Array, grown

LAST_LOOKS = 6
APART_S = 0.1
LOOSE_MM2 = 12_000.0  # a few cards that have shifted, and far less than an arm
WELL_SEEN = 0.5  # of a card


@dataclass(frozen=True)
class Evidence:
    times: Array
    owners: list[Array]  # by shot, in blocks
    places: Array  # of the blocks, in millimetres as x + iy
    beyond_mm: Array  # how far each block lies outside the cards, taken together
    visible: Array
    shown: Array  # of the read card, by shot
    shifts_mm: Array  # by card. Infinite for one that has gone, and NaN for one that was not seen again
    hidden: Array  # by card: covered before the hands set out

    @classmethod
    def of(cls, top: Overhead, bout: Bout, card: int | None, round_the_cards: Array) -> "Evidence":
        silhouettes, times = Silhouettes(top, bout), [shot.time_s for shot in bout.shots]
        masks = [silhouettes.look(shot) for shot in bout.shots]
        beyond_mm = _beyond_mm(top, round_the_cards)
        face = None if card is None else Face(bout.rest, card)
        return cls(
            np.array(times),
            owners_in([np.ascontiguousarray(mask[::2, ::2]) for mask in masks], times, beyond_mm < 40),
            top.mm[::2, ::2] @ (1, 1j),
            beyond_mm,
            top.visible[::2, ::2],
            np.array([face.shown(shot) if face else 1.0 for shot in bout.shots]),
            _shifts_mm(top, bout, masks),
            _covered(top, silhouettes.covered_at_rest) > 0.5,
        )


def _beyond_mm(top: Overhead, round_the_cards: Array) -> Array:
    outside = np.ones(top.shape, np.uint8)
    cv2.fillConvexPoly(outside, cv2.convexHull(top.to_view(round_the_cards).astype(np.int32)), 0)
    return np.asarray(cv2.distanceTransform(outside, cv2.DIST_L2, 5)[::2, ::2] * VIEW_MM)


def _covered(top: Overhead, mask: Array) -> Array:
    """The share of each card."""
    points = np.rint(top.to_view(top.face_mm()[:, 6 : FACE_SHAPE[0] : 10, 3 : FACE_SHAPE[1] : 10])).astype(int)
    columns, rows = np.moveaxis(points.clip(0, np.array(top.shape[::-1]) - 1), -1, 0)
    return np.asarray(mask[rows, columns].mean(axis=(1, 2)))


def _shifts_mm(top: Overhead, bout: Bout, masks: list[Array]) -> Array:
    looks: list[Array] = []
    faces, bare, last_s = Faces(bout.rest), np.zeros(len(top.poems), int), np.inf
    for shot, mask in zip(bout.shots[::-1], masks[::-1], strict=True):
        if len(looks) == LAST_LOOKS:
            break
        if shot.time_s < last_s - APART_S:
            last_s, clear = shot.time_s, _covered(top, grown(_without_loose_cards(mask), 3)) < 0.1
            shift = faces.shift([shot], faces.inked)
            seen = shift.seen >= WELL_SEEN
            moved = np.where(seen, shift.mm @ (1, 1j) * top.turns, np.nan)
            looks.append(moved - _shaking(top.places, moved))
            bare += clear & ~seen
    counts = np.isfinite(looks).sum(axis=0)
    sizes = np.abs(np.nansum(looks, axis=0) / counts.clip(1))
    return np.where(counts > 0, sizes, np.where(bare > 0, np.inf, np.nan))


def _without_loose_cards(mask: Array) -> Array:
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return np.asarray(mask & (boxes[:, cv2.CC_STAT_AREA] * VIEW_MM**2 > LOOSE_MM2)[parts.astype(int)])


def _shaking(places: Array, moved: Array) -> Array:
    """What all the cards share, which is the camera's doing."""
    usable = np.isfinite(moved)
    if usable.sum() < 4:
        return np.zeros_like(moved)
    fitted = np.full_like(moved, np.median(moved[usable].real) + 1j * np.median(moved[usable].imag))
    if usable.sum() >= 15:
        terms, off = np.column_stack([np.ones(len(places)), places.real, places.imag]), np.abs(moved - fitted)
        usual = off <= np.percentile(off[usable], 80)
        fitted = terms @ np.linalg.lstsq(terms[usual], moved[usual])[0]
    return np.asarray(fitted)
