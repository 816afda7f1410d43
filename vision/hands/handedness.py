"""Left or right, by a vote over the frames in which the hand is slow and clear. One frame alone misleads."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from calibration.field import Calibration
from referee.events import Hand, Side
from vision.chances import Features, chance_of, features
from vision.frame import Frame
from vision.hands.closeup import right_by_joints
from vision.hands.detections import Detection
from vision.hands.landmarks import JointFinder, no_hands
from vision.hands.owners import Stroke

MOST_LOOKS = 5
HABIT = 2.9  # log odds that a player uses the hand that they have used so far
TELLING = 0.7  # log odds below which a sight of a hand says nothing
SETTLED = 4.0
APART_MM = (110.0, 450.0)  # a player's two waiting hands
CROWDED_MM = 110.0


class Handedness:
    """Remembers each player's habit through a match, so that a poor look does not read as a change of hands."""

    def __init__(self, find_joints: JointFinder, declared: dict[Side, Hand] | None = None) -> None:
        self._find_joints = find_joints
        self._used = Counter(dict.fromkeys((declared or {}).items(), 1000))

    def of(
        self, stroke: Stroke, strokes: Sequence[Stroke], sharp: Mapping[float, Frame], calibration: Calibration
    ) -> tuple[Hand | None, float]:
        """Which hand it was and how sure that is, or None where that was not seen."""
        if self._find_joints is no_hands:
            return None, 1.0
        habit = HABIT * float(np.sign(self._used[stroke.player, "right"] - self._used[stroke.player, "left"]))
        seen = self.looked_at(stroke, strokes, sharp, calibration, habit).log_odds
        if abs(seen) < TELLING:
            return None, 1.0
        if abs(seen) > 2 * TELLING:
            self._used[stroke.player, "right" if seen > 0 else "left"] += 1
        right = chance_of(seen + habit)
        return ("right", right) if right >= 0.5 else ("left", 1 - right)

    def looked_at(
        self,
        stroke: Stroke,
        strokes: Sequence[Stroke],
        sharp: Mapping[float, Frame],
        calibration: Calibration,
        habit: float = 0.0,
    ) -> Features:
        """MediaPipe is slow, so it is asked only until what was seen agrees with the `habit`, or settles it."""
        rights, sizes = np.array([(each.right, len(each.hand) * each.confidence) for each in stroke.detections]).T
        shape = float(np.average(np.tanh(rights / 3), weights=sizes)) * min(sizes.sum() / 1500, 1)
        looks = iter(_clearest(stroke, strokes, sharp))
        joints, beside = 0.0, _beside_the_other(stroke, strokes)
        while True:
            seen = features("right_hand", shape=shape, joints=np.clip(joints, -3, 3), beside=beside)
            agrees = seen.log_odds * np.sign(habit) > TELLING
            if agrees or (joints and abs(seen.log_odds + habit) > SETTLED) or not (hand := next(looks, None)):
                return seen
            joints += right_by_joints(hand, sharp[hand.time_s], calibration, self._find_joints)


def _beside_the_other(stroke: Stroke, strokes: Sequence[Stroke]) -> float:
    """1 if it set out from the right of its player's other hand, -1 if from the left, and 0 if that was not seen."""
    start_s, start = stroke.times[0], stroke.tips[0]
    for other in strokes:
        if other.player == stroke.player and other is not stroke and other.unseen_s(start_s) < 0.05:
            across_mm, ahead_mm = (start - other.tip_at(start_s)) * (1 if stroke.player == "A" else -1)
            if APART_MM[0] < abs(across_mm) < APART_MM[1] and abs(ahead_mm) < abs(across_mm):
                return float(np.sign(across_mm))
    return 0.0


def _clearest(stroke: Stroke, strokes: Sequence[Stroke], sharp: Mapping[float, Frame]) -> list[Detection]:
    rivals = [other for other in strokes if other.player != stroke.player]

    def clarity(hand: Detection) -> float:
        time_s = hand.time_s
        near = [np.linalg.norm(o.tip_at(time_s) - hand.tip) for o in rivals if o.unseen_s(time_s) < 0.1]
        crowded = min(near, default=np.inf) < CROWDED_MM
        return len(hand.hand) / (1 + stroke.speed(time_s - 0.02, time_s + 0.02) / 1500) * (0.3 if crowded else 1)

    hands = sorted((hand for hand in stroke.detections if hand.time_s in sharp), key=clarity, reverse=True)
    # Frames of a hand held still are one look many times over.
    fresh = [a for at, a in enumerate(hands) if all(np.linalg.norm(a.tip - b.tip) > 8 for b in hands[:at])]
    return fresh[:MOST_LOOKS]
