"""When a hand was over the line."""

from dataclasses import dataclass, replace

import numpy as np

from referee.events import OverLine
from vision.chances import Features, features, logged
from vision.contact.measurements import Measurements
from vision.hands.owners import Stroke

LOST_S = 0.5
SWAY_MM = 60.0  # a waiting head sways less than this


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
        stayed=logged((end_s - onset_s) / LOST_S, 0.2, 2),
        reached=logged(np.ptp(stroke.tips[: early[-1] + 1], axis=0).max() / SWAY_MM, 0.2, 2),
    )
    return Crossing(replace(line, sure=grounds.chance), stroke, grounds)
