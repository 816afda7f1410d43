"""When a hand was over the line."""

from dataclasses import dataclass, replace

import numpy as np

from referee.events import SIDES, OverLine
from vision.chances import Features, features, logged
from vision.contact.measurements import LUNGE_CARDS, Measurements
from vision.hands.owners import Stroke
from vision.view.masks import VIEW_MM

LOST_S = 0.5
SWAY_MM = 60.0  # a waiting head sways less than this
STILL_OUT = 0.7  # a player who keeps this much of a lunge has not drawn the hand back


@dataclass(frozen=True)
class Crossing:
    line: OverLine
    stroke: Stroke
    grounds: Features | None = None  # for one that would be a false start


def crossings(seen: Measurements, onset_s: float) -> list[Crossing]:
    return [crossing for stroke in seen.hands if (crossing := _seen(stroke, seen, onset_s))]


def _seen(stroke: Stroke, seen: Measurements, onset_s: float) -> Crossing | None:
    depth_mm = (seen.top.calibration.corners_mm[2] - np.abs(stroke.tips)).min(axis=1)
    inside = np.flatnonzero(depth_mm > seen.thresholds.over_line_mm)
    if len(inside) < 2:
        return None
    start_s, end_s = float(stroke.times[inside[0]]), float(stroke.times[inside[-1]])
    if start_s <= seen.cards.times[0]:
        start_s = seen.rest_s  # it was there already
    speed = max(float(np.linalg.norm(stroke.velocity_near(start_s))), 500.0)
    earlier_s = min(float(depth_mm[inside[0]]) / speed, 0.06) / 2
    # One that was never seen to go back may have gone under its player's head.
    lost = inside[-1] == len(depth_mm) - 1 and start_s < onset_s and onset_s - LOST_S < end_s < onset_s + 0.05
    line = OverLine(
        start_s - earlier_s, stroke.player, onset_s + LOST_S if lost else end_s, plus_minus_s=earlier_s + 0.01
    )
    if not (start_s - 2 * earlier_s < onset_s + 0.05 and onset_s - 0.02 < line.until_s):
        return Crossing(line, stroke) if stroke.moved else None
    # A false start costs a card, and a fringe or a sleeve can look like fingers.
    early = [at for at in inside.tolist() if stroke.times[at] < onset_s + 0.1] or inside[:1].tolist()
    grounds = features(
        "early_hand",
        confidence=logged(float(np.median([stroke.detections[at].confidence for at in early])) / 0.5, 0.4, 1.6),
        stayed=logged(((_leant_until_s(seen, stroke, end_s) if lost else end_s) - onset_s) / LOST_S, 0.2, 2),
        reached=logged(np.ptp(stroke.tips[: early[-1] + 1], axis=0).max() / SWAY_MM, 0.2, 2),
    )
    return Crossing(replace(line, sure=grounds.chance), stroke, grounds)


def _leant_until_s(seen: Measurements, stroke: Stroke, lost_s: float) -> float:
    """How long the player stayed as far over the field as when the hand was lost to sight, if that was a lunge."""
    label, field, lost = SIDES.index(stroke.player) + 1, seen.top.calibration, seen.cards.frame_at(lost_s)
    over_mm2 = np.array([np.count_nonzero((each == label) & seen.top.inside) for each in seen.owners]) * VIEW_MM**2
    over_mm2 -= over_mm2[0]
    if over_mm2[lost] < LUNGE_CARDS * field.card_width_mm * field.card_height_mm:
        return lost_s
    back = np.flatnonzero(over_mm2[lost:] < STILL_OUT * over_mm2[lost])
    return float(seen.cards.times[lost + back[0] - 1 if len(back) else -1])
