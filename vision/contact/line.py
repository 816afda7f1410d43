"""When a hand was over the line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from referee.events import SIDES, OverLine, Side
from vision.chances import Features, features, logged
from vision.contact.measurements import LUNGE_CARDS, Measurements
from vision.hands.owners import Stroke
from vision.view.masks import VIEW_MM, Array

LOST_S = 0.5
SWAY_MM = 60.0  # a waiting head sways less than this
STILL_OUT = 0.7  # a player who keeps this much of a lunge has not drawn the hand back
UNDER_THE_HEAD = 0.4  # that a lunge hides a hand over the line. A head alone never costs a card
IN_SIGHT_S = 0.1


@dataclass(frozen=True)
class Crossing:
    line: OverLine
    stroke: Stroke | None  # None where the hand was never seen
    grounds: Features | None = None  # for one that would be a false start


def crossings(seen: Measurements, onset_s: float) -> list[Crossing]:
    found = [crossing for stroke in seen.hands if (crossing := _seen(stroke, seen, onset_s))]
    # One who is seen to start early covers the other, who would then seem to lunge too.
    return found if any(each.grounds and each.line.sure >= 0.5 for each in found) else [*found, *_hidden(seen, onset_s)]


def _seen(stroke: Stroke, seen: Measurements, onset_s: float) -> Crossing | None:
    depth_mm = _depth_mm(seen, stroke.tips)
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
        stayed=logged(((_leant_until_s(seen, stroke.player, end_s) if lost else end_s) - onset_s) / LOST_S, 0.2, 2),
        reached=logged(np.ptp(stroke.tips[: early[-1] + 1], axis=0).max() / SWAY_MM, 0.2, 2),
    )
    return Crossing(replace(line, sure=grounds.chance), stroke, grounds)


def _hidden(seen: Measurements, onset_s: float) -> Iterator[Crossing]:
    """A player who had lunged by the onset, with a hand that could not be seen behind the line."""
    times = seen.cards.times
    if not times[0] < onset_s < times[-1]:
        return
    before = int(times.searchsorted(onset_s)) - 1
    for player in SIDES:
        own = (each for each in seen.hands if each.player == player and each.unseen_s(onset_s) < IN_SIGHT_S)
        waiting = sum(_depth_mm(seen, each.tip_at(onset_s)) <= seen.thresholds.over_line_mm for each in own)
        if waiting < 2 and (lunge := _lunge(seen, player))[before] >= LUNGE_CARDS:
            start_s = float(times[np.argmax(lunge >= LUNGE_CARDS / 2)])
            until_s = _leant_until_s(seen, player, float(times[before]))
            yield Crossing(OverLine(start_s, player, until_s, sure=UNDER_THE_HEAD), None)


def _depth_mm(seen: Measurements, tips: Array) -> Array:
    return np.asarray((seen.top.calibration.corners_mm[2] - np.abs(tips)).min(axis=-1))


def _lunge(seen: Measurements, player: Side) -> Array:
    """For each frame: how many cards' worth more of the field the player covers than at first."""
    label, field = SIDES.index(player) + 1, seen.top.calibration
    over = np.array([np.count_nonzero((each == label) & seen.top.inside) for each in seen.owners])
    return np.asarray((over - over[0]) * VIEW_MM**2 / (field.card_width_mm * field.card_height_mm))


def _leant_until_s(seen: Measurements, player: Side, lost_s: float) -> float:
    """How long the player stayed as far over the field as when the hand was lost to sight, if that was a lunge."""
    lunge, lost = _lunge(seen, player), seen.cards.frame_at(lost_s)
    if lunge[lost] < LUNGE_CARDS:
        return lost_s
    back = np.flatnonzero(lunge[lost:] < STILL_OUT * lunge[lost])
    return float(seen.cards.times[lost + back[0] - 1 if len(back) else -1])
