"""Whose each hand and each shape is, where two players face each other."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.field import Calibration
from referee.events import SIDES, Side
from vision.hands.tracker import People, Tracked
from vision.hands.tracks import Track
from vision.view.masks import Array
from vision.view.top import TopView

BEHIND_MM = 40.0  # what lies this far behind a back line belongs to the player there
AT_HOME, SETTING_OUT = 0.7, 3  # of the way to a back line, in a hand's first sights: it has only just left its place


@dataclass(frozen=True, eq=False)
class Stroke(Track):
    """The path of one player's hand."""

    player: Side


def strokes_of(tracked: Tracked, field: Calibration | None = None) -> list[Stroke]:
    homes = (
        _came_from(track, field.half_depth_mm) if field and field.low else track.shoulder.imag
        for track in tracked.tracks
    )
    return [Stroke(track.detections, "A" if y < 0 else "B") for track, y in zip(tracked.tracks, homes, strict=True)]


def _came_from(track: Track, half_depth_mm: float) -> float:
    """Below 0 for A. From a low camera every arm runs away from the lens, so its shoulder says little."""
    first = track.detections[:SETTING_OUT]
    y, pointing = first[0].tip[1] / half_depth_mm, float(np.mean([each.axis[1] for each in first]))
    if abs(y) > AT_HOME and y * pointing < 0:
        return float(y)
    return -float(
        np.average([each.axis[1] for each in track.detections], weights=[each.confidence for each in track.detections])
    )


def owners_of(top: TopView, tracked: Tracked, strokes: list[Stroke]) -> list[Array]:
    """For each view: 1 where A covers the mat, 2 where B does, 0 elsewhere."""
    y_mm = top.mm[::2, ::2, 1]
    homes = ((np.abs(y_mm) > top.calibration.half_depth_mm + BEHIND_MM) * (1 + (y_mm > 0))).astype(np.uint8)
    whose = {id(hand): SIDES.index(stroke.player) + 1 for stroke in strokes for hand in stroke.detections}
    owners, last = [], _parted(tracked.at_rest, homes, y_mm)
    for people in tracked.people:
        # A head or a back is much where it was a moment ago, and an arm is where its hand leads back to.
        known = np.where(people.trunk & (last > 0), last, homes)
        for hand in people.hands:
            if label := whose.get(id(hand)):
                cv2.polylines(known, [(top.to_view(hand.arm) / 2).astype(np.int32)], False, label, 3)
                columns, rows = (top.to_view(hand.hand) / 2).astype(int).T
                known[rows.clip(0, len(known) - 1), columns.clip(0, known.shape[1] - 1)] = label
        last = _parted(people, known, y_mm)
        owners.append(cv2.resize(last, top.shape[::-1], interpolation=cv2.INTER_NEAREST))
    return owners


def _parted(people: People, known: Array, y_mm: Array) -> Array:
    """Each part of a shape goes to the nearest part of it whose owner is known, or else to the nearer player."""
    owners = np.zeros(known.shape, np.uint8)
    count, shapes, boxes, _ = cv2.connectedComponentsWithStats(people.person.view(np.uint8))
    for shape, (x, y, width, height, _) in zip(range(1, count), boxes[1:], strict=True):
        box = np.s_[y : y + height, x : x + width]
        own = shapes[box] == shape
        a, b = (own & (known[box] == label) for label in (1, 2))
        if a.any() and b.any():
            to_a, to_b = (cv2.distanceTransform((~each).view(np.uint8), cv2.DIST_L2, 3) for each in (a, b))
            owners[box][own] = 1 + (to_b < to_a)[own]
        else:
            owners[box][own] = 1 + (b.any() or (not a.any() and y_mm[box][own].mean() > 0))
    return owners
