"""When a hand was over the line."""

import numpy as np

from referee.events import SIDES, OverLine, Side
from vision.contact.later.handedness import Handedness
from vision.contact.measurements import Evidence
from vision.hands.foreground import WHOLE
from vision.hands.limbs import SKIN_TINT, lengths
from vision.hands.strokes import Stroke
from vision.view.top import VIEW_MM, opened

HAND_PX = 3000 / VIEW_MM**2  # all the fingers
LOST_S = 0.5
SWAY_MM = 60.0  # a waiting head sways less than this


def over_line(stroke: Stroke, seen: Evidence, onset_s: float, handedness: Handedness) -> OverLine | None:
    field, margin_mm = seen.top.calibration, seen.thresholds.over_line_mm
    depth_mm = (np.array([field.half_width_mm, field.half_depth_mm]) - np.abs(stroke.tips)).min(axis=1)
    inside = np.flatnonzero(depth_mm > margin_mm)
    if len(inside) < 2:
        return None
    start_s, end_s = float(stroke.times[inside[0]]), float(stroke.times[inside[-1]])
    if start_s <= seen.bout.shots[0].time_s:
        start_s = seen.bout.rest[0].time_s  # it was there already
    speed = max(float(np.linalg.norm(stroke.velocity_near(start_s))), 500.0)
    earlier_s = min(float(depth_mm[inside[0]]) / speed, 0.06) / 2
    at_the_onset = start_s - 2 * earlier_s < onset_s + 0.05 and onset_s - 0.02 < end_s
    sure = _early_hand(stroke, seen, onset_s, handedness) if at_the_onset else 0.98
    if inside[-1] == len(depth_mm) - 1 and start_s < onset_s and onset_s - LOST_S < end_s < onset_s + 0.05:
        # It was never seen to go back. If its player is still leaning in, it has probably gone under the head.
        most = 0.8 if at_the_onset else 0.6 if half_hidden(seen, stroke.player, onset_s) else 0.4
        end_s, sure = onset_s + LOST_S, min(most, _early_hand(stroke, seen, onset_s, handedness))
    return OverLine(start_s - earlier_s, stroke.player, end_s, plus_minus_s=earlier_s + 0.01, sure=sure)


def _early_hand(stroke: Stroke, seen: Evidence, onset_s: float, handedness: Handedness) -> float:
    """A false start costs a card, and a fringe or a sleeve can look like fingers. So look closer."""
    early = Stroke(stroke.player, [pose for pose in stroke.poses if pose.time_s < onset_s + 0.1] or stroke.poses[:1])
    if handedness.is_a_hand(seen, early):
        return 0.98
    reached = np.ptp(early.tips, axis=0).max() > SWAY_MM
    whole = max(len(pose.hand) for pose in early.poses) > HAND_PX
    if reached and handedness.is_a_hand(seen, stroke):
        return 0.93 if whole else 0.7
    return 0.35 if reached or (whole and (not handedness.sees_joints or handedness.is_a_hand(seen, stroke))) else 0.05


def half_hidden(seen: Evidence, side: Side, onset_s: float) -> OverLine | None:
    """A hand that crept over the line beneath its player's head shows only as a strip of skin, or as a lean."""
    top, index = seen.top, seen.cards.shot_at(onset_s - 0.02)
    shot = seen.bout.shots[index]
    if not seen.bout.shots[0].time_s < onset_s - 0.1 < seen.bout.shots[-1].time_s - 0.1:
        return None
    depth_mm = top.calibration.half_depth_mm - np.abs(top.mm[..., 1])
    over = top.inside & (depth_mm > seen.thresholds.over_line_mm)
    now, first = ((seen.owners[each] == SIDES.index(side) + 1) & over for each in (index, 0))
    come = opened(now & ~first & ~seen.scene.covered_at_rest, 6)
    if not come.any():
        return None
    skin_px = 0
    if (skin := seen.skins[side]) is not None:
        skin_px = int((lengths((seen.scene.tones_of(shot, WHOLE)[come] - skin) * (0.3, 1, 1)) < SKIN_TINT).sum())
    leaned = np.ptp(depth_mm[come]) > SWAY_MM and come.sum() > 2 * HAND_PX
    if skin_px < HAND_PX / 3 and not leaned:
        return None
    sure = 0.7 if skin_px >= HAND_PX / 3 else 0.2
    return OverLine(seen.bout.shots[0].time_s, side, seen.bout.shots[-1].time_s, plus_minus_s=0.05, sure=sure)
