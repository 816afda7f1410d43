"""One hand's path over the field."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.field import Points
from referee.events import Side

FASTEST_MM_S = 7000.0  # above the quickest sweep
GHOST_MM = 22.0  # a shape that never moves this far is the place where a hand had rested
LOST_S = 0.2  # a hand may be under a head this long and still be the same hand


@dataclass(frozen=True)
class Pose:
    time_s: float
    tip: Points  # the middle of the fingertips
    axis: Points  # from the wrist to the fingertips, of length one
    fingers: Points  # the places that the finger pads cover
    hand: Points  # the places that the whole hand covers
    clear_mm: float = np.inf  # from the fingertips to the player's head or trunk


@dataclass(frozen=True, eq=False)
class Stroke:
    player: Side
    poses: list[Pose]

    @cached_property
    def times(self) -> Points:
        return np.array([pose.time_s for pose in self.poses])

    @cached_property
    def tips(self) -> Points:
        return np.array([pose.tip for pose in self.poses])

    def nearest(self, time_s: float) -> Pose:
        return self.poses[int(np.abs(self.times - time_s).argmin())]

    def unseen_s(self, time_s: float) -> float:
        """How far this moment is from the nearest sight of the hand."""
        return float(np.abs(self.times - time_s).min())

    def tip_at(self, time_s: float) -> Points:
        after = min(max(int(self.times.searchsorted(time_s)), 1), len(self.poses) - 1)
        earlier, later = self.poses[after - 1], self.poses[after]
        share = min(max((time_s - earlier.time_s) / (later.time_s - earlier.time_s), 0.0), 1.0)
        return earlier.tip + share * (later.tip - earlier.tip)

    def velocity(self, start_s: float, end_s: float) -> Points:
        start_s, end_s = max(start_s, self.times[0]), min(end_s, self.times[-1])
        return (self.tip_at(end_s) - self.tip_at(start_s)) / (end_s - start_s) if end_s > start_s else np.zeros(2)

    def velocity_near(self, time_s: float) -> Points:
        """At this moment, or at the nearest one at which the hand was seen."""
        middle_s = float(np.clip(time_s, self.times[0] + 0.017, self.times[-1] - 0.017))
        return self.velocity(middle_s - 0.017, middle_s + 0.017)

    def tip_near(self, time_s: float) -> Points:
        """As `tip_at`, but carried on a little way before the hand appeared and after it vanished."""
        beyond_s = time_s - float(np.clip(time_s, self.times[0], self.times[-1]))
        return self.tip_at(time_s) + self.velocity_near(time_s) * float(np.clip(beyond_s, -0.05, 0.05))

    def fingers_at(self, time_s: float) -> Points:
        pose = self.nearest(time_s)
        return pose.fingers - pose.tip + self.tip_near(time_s)

    def fastest(self, start_s: float, end_s: float) -> float:
        """The highest speed held over 50 ms."""
        moments = self.times[(self.times >= start_s) & (self.times <= end_s)]
        return max((self.speed(moment - 0.025, moment + 0.025) for moment in moments), default=0.0)

    def speed(self, start_s: float, end_s: float) -> float:
        return float(np.linalg.norm(self.velocity(start_s, end_s)))


def link(player: Side, poses: list[Pose]) -> list[Stroke]:
    """Joins one player's poses, which come in order of time, into the paths of hands."""
    paths: list[list[Pose]] = []
    for pose in poses:
        reachable = [
            (gap + 500 * since - 10 * min(len(path), 5), index)
            for index, path in enumerate(paths)
            if 0 < (since := pose.time_s - path[-1].time_s) < LOST_S
            and (gap := float(np.linalg.norm(pose.tip - path[-1].tip))) < min(40 + FASTEST_MM_S * since, 420)
        ]
        if reachable:
            paths[min(reachable)[1]].append(pose)
        else:
            paths.append([pose])
    strokes = [Stroke(player, path) for path in paths if len(path) > 1]
    return [stroke for stroke in strokes if np.ptp(stroke.tips, axis=0).max() > GHOST_MM]
