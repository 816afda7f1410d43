"""Left or right, by a vote over the frames in which the hand is slow and clear. One frame alone misleads."""

from collections import Counter

import numpy as np

from referee.events import Hand, Side
from vision.contact.later.resting import right_hand_left_its_place
from vision.contact.measurements import Evidence
from vision.hands.closeup import look_at
from vision.hands.landmarks import HandFinder, no_hands
from vision.hands.skins import Skins
from vision.hands.strokes import Pose, Stroke

MOST_LOOKS = 8
VOTE = 1.9  # log odds of one clear look; looks at one stroke share their errors, so it is set low
RESTING_VOTE = 3.4  # log odds from seeing which hand stayed behind
SETTLED = 4.5
HABIT = 2.9  # log odds that a player uses the hand that they have used so far


class Handedness:
    """Remembers each player's habit through a match, so that a poor look does not read as a change of hands."""

    def __init__(self, find_hands: HandFinder, declared: dict[Side, Hand] | None = None) -> None:
        self._find_hands = find_hands
        self.skins, self.sees_joints = Skins(find_hands), find_hands is not no_hands
        self._used = Counter(dict.fromkeys((declared or {}).items(), 1000))

    def of(self, seen: Evidence, side: Side, stroke: Stroke | None, time_s: float) -> tuple[Hand | None, float]:
        """The hand that was over the field at `time_s` and how sure that is, or None where it was not seen."""
        if not self.sees_joints:
            return None, 1.0
        habit = HABIT * float(np.sign(self._used[side, "right"] - self._used[side, "left"]))
        votes = 0.0
        for weight, pose in self._best_looks(stroke, seen) if stroke else ():
            votes += VOTE * weight * self._look(side, pose, seen)
            if (votes * habit > 0 and abs(votes) > 0.7 * VOTE) or abs(votes + habit) > SETTLED:
                break
        if (skin := seen.skins[side]) is not None and not (votes * habit > 0 and abs(votes) > 0.7 * VOTE):
            votes += RESTING_VOTE * right_hand_left_its_place(seen, side, skin, time_s)
        if abs(votes) < VOTE / 3:
            return None, 1.0
        right = float(1 / (1 + np.exp(-(votes + habit))))
        if abs(votes) > VOTE / 2:
            self._used[side, "right" if votes > 0 else "left"] += 1
        return ("right", right) if right >= 0.5 else ("left", 1 - right)

    def is_a_hand(self, seen: Evidence, stroke: Stroke) -> bool:
        """Whether MediaPipe finds a hand at the end of this shape, which might be a fringe or a sleeve."""
        return any(self._look(stroke.player, pose, seen) for _, pose in self._best_looks(stroke, seen)[:3])

    def _best_looks(self, stroke: Stroke, seen: Evidence) -> list[tuple[float, Pose]]:
        rivals = [other for other in seen.strokes if other.player != stroke.player]

        def clarity(pose: Pose) -> float:
            time_s = pose.time_s
            near = [np.linalg.norm(o.tip_at(time_s) - pose.tip) for o in rivals if o.unseen_s(time_s) < 0.1]
            crowded = min(near, default=np.inf) < 110
            return len(pose.hand) / (1 + stroke.speed(time_s - 0.02, time_s + 0.02) / 1500) * (0.3 if crowded else 1)

        poses = sorted((pose for pose in stroke.poses if pose.time_s in seen.bout.sharp), key=clarity, reverse=True)
        # Frames of a hand held still are one look many times over.
        fresh = [p for i, p in enumerate(poses) if all(np.linalg.norm(p.tip - q.tip) > 8 for q in poses[:i])]
        repeated = [pose for pose in poses if not any(pose is other for other in fresh)]
        return ([(1.0, pose) for pose in fresh] + [(0.4, pose) for pose in repeated])[:MOST_LOOKS]

    def _look(self, side: Side, pose: Pose, seen: Evidence) -> float:
        """1 for a clear right hand, -1 for a clear left one."""
        sighting = look_at(pose, seen.bout.sharp[pose.time_s], seen.top.calibration, self._find_hands)
        if sighting is None:
            return 0.0
        if abs(sighting.right) > 0.7:
            self.skins.sighted(side, sighting, seen.bout.shots[seen.cards.shot_at(pose.time_s)], seen.scene)
        return sighting.right
