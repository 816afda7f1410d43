"""Left or right, by a vote over the frames in which the hand is slow and clear. One frame alone misleads."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from calibration.field import Points
from referee.events import Hand, Side
from vision.chances import Features, chance_of, features
from vision.hands.closeup import right_by_joints
from vision.hands.detections import Detection
from vision.hands.landmarks import JointFinder, no_hands
from vision.hands.owners import Stroke
from vision.view.steady import Closeup

MOST_CLOSEUPS = 5
HABIT = 2.9  # log odds that a player uses the hand that they have used so far
INFORMATIVE = 0.7  # log odds below which a sight of a hand says nothing
AGREED, SETTLED = 2.0, 4.0  # log odds that confirm a habit, and that need none
APART_MM = (110.0, 450.0)  # a player's two waiting hands
STAYS_MM, OUT_MM = 30.0, 70.0  # from a waiting place
CROWDED_MM = 110.0
FINGERS_MM, THUMB_MM = (15.0, 55.0), (70.0, 125.0)  # how far behind the fingertips a hand's width is theirs
THUMB_OUT_MM = 10.0  # a thumb moves the middle of the hand's outline about this far to its side
SHOULDER_MM = 150.0  # from a head to either side


class Handedness:
    """Remembers each player's habit through a match, so that a poor look does not read as a change of hands."""

    def __init__(self, find_joints: JointFinder, declared: dict[Side, Hand] | None = None) -> None:
        self._find_joints = find_joints
        self._used = Counter(dict.fromkeys((declared or {}).items(), 1000))

    def of(
        self, stroke: Stroke, strokes: Sequence[Stroke], closeups: Mapping[float, Closeup]
    ) -> tuple[Hand | None, float]:
        """Which hand it was and how sure that is, or None where that was not seen."""
        if self._find_joints is no_hands:
            return None, 1.0
        habit = HABIT * float(np.sign(self._used[stroke.player, "right"] - self._used[stroke.player, "left"]))
        seen = self.measured(stroke, strokes, closeups, habit).log_odds
        if abs(seen) < INFORMATIVE:
            return None, 1.0
        if abs(seen) > 2 * INFORMATIVE:
            self._used[stroke.player, "right" if seen > 0 else "left"] += 1
        right = chance_of(seen + habit)
        return ("right", right) if right >= 0.5 else ("left", 1 - right)

    def measured(
        self, stroke: Stroke, strokes: Sequence[Stroke], closeups: Mapping[float, Closeup], habit: float = 0.0
    ) -> Features:
        """MediaPipe is slow, so it is asked only until what was seen agrees with the `habit`, or settles it."""
        # Hands that go under the head together can be taken for each other, so a track's start says nothing.
        own = [each for each in strokes if each.player == stroke.player]
        start_s = min(each.times[0] for each in strokes) + 0.02
        waiting = [each.tips[0] for each in own if each.times[0] < start_s]
        out = [hand for hand in stroke.detections if all(np.linalg.norm(hand.tip - at) > OUT_MM for at in waiting)]
        alone = _alone(stroke, out, strokes)
        clearest = iter(_clearest(stroke, [hand for hand in alone if hand.time_s in closeups]))
        thumb, shoulder = (_voted([cue(hand) for hand in alone]) for cue in (_right_by_thumb, _right_by_shoulder))
        joints, beside = 0.0, _left_behind(own, waiting, out)
        while True:
            seen = features("right_hand", joints=np.clip(joints, -3, 3), beside=beside, thumb=thumb, shoulder=shoulder)
            agrees = seen.log_odds * np.sign(habit) > AGREED
            if agrees or (joints and abs(seen.log_odds + habit) > SETTLED) or not (hand := next(clearest, None)):
                return seen
            joints += right_by_joints(hand, closeups[hand.time_s], self._find_joints)


def _left_behind(own: list[Stroke], waiting: list[Points], out: list[Detection]) -> float:
    """Towards 1 if a hand is still in the left one's waiting place while this is out, and -1 if in the right one's."""
    if len(waiting) != 2 or not APART_MM[0] < abs(waiting[0][0] - waiting[1][0]) < APART_MM[1]:
        return 0.0
    moments = {hand.time_s for hand in out}
    tips = np.array([hand.tip for each in own for hand in each.detections if hand.time_s in moments]).reshape(-1, 2)
    places = sorted(waiting, key=lambda at: at[0], reverse=own[0].player == "B")
    left, right = (int((np.linalg.norm(tips - at, axis=1) < STAYS_MM).sum()) for at in places)
    return (left - right) / (left + right + 2)


def _right_by_thumb(hand: Detection) -> float | None:
    """A right hand's outline bulges to its left."""
    offsets = (hand.hand - hand.tip) @ (1, 1j) / -complex(*hand.axis)
    fingers, palm = (offsets.imag[(near < offsets.real) & (offsets.real < far)] for near, far in (FINGERS_MM, THUMB_MM))
    if len(fingers) < 20 or len(palm) < 60:  # much of it is hidden
        return None
    return float(fingers.min() + fingers.max() - palm.min() - palm.max()) / 2 / THUMB_OUT_MM


def _right_by_shoulder(hand: Detection) -> float | None:
    """A right arm comes from the right of the line from its player's head to its hand."""
    if hand.body is None or len(hand.arm) <= 8:
        return None
    reach = complex(*hand.tip) - hand.body
    return -((complex(*hand.arm[-1]) - hand.body) * abs(reach) / reach).imag / SHOULDER_MM if reach else None


def _voted(sights: list[float | None]) -> float:
    """A few count for less than many."""
    seen = [each for each in sights if each is not None]
    return float(np.clip(np.median(seen), -1.5, 1.5)) * len(seen) / (len(seen) + 3) if seen else 0.0


def _alone(stroke: Stroke, out: list[Detection], strokes: Sequence[Stroke]) -> list[Detection]:
    """Once two hands have met, either may have taken over the other's track."""
    rivals = [other for other in strokes if other.player != stroke.player]

    def crowded(hand: Detection) -> bool:
        near = (each for each in rivals if each.unseen_s(hand.time_s) < 0.1)
        return any(np.linalg.norm(each.tip_at(hand.time_s) - hand.tip) < CROWDED_MM for each in near)

    return [hand for hand in out if not crowded(hand) and (hand.shoulder.imag < 0) == (stroke.player == "A")]


def _clearest(stroke: Stroke, hands: list[Detection]) -> list[Detection]:
    def clarity(hand: Detection) -> float:
        return len(hand.hand) / (1 + stroke.speed(hand.time_s - 0.02, hand.time_s + 0.02) / 1500)

    hands = sorted(hands, key=clarity, reverse=True)
    # Frames of a hand held still are one look many times over.
    fresh = [a for at, a in enumerate(hands) if all(np.linalg.norm(a.tip - b.tip) > 8 for b in hands[:at])]
    return fresh[:MOST_CLOSEUPS]
