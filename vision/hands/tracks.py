"""One hand's path over the mat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import linear_sum_assignment

from calibration.field import Points
from vision.hands.detections import Detection

FASTEST_MM_S = 7000.0  # above the quickest sweep
FURTHEST_MM = 420.0  # between two sights of one hand
LOST_S = 0.2  # a hand may be under a head this long and still be the same hand
ABOUT_TURN_MM = 260.0  # what it costs for a hand to point the other way, against a step
CLEAR, USUALLY = 0.45, 0.35  # a hand is detected this surely, at least once and half the time; a striped sleeve is not
LEANING_DEG = 55.0  # a head further round than this is a neighbour's, or is right over the cards
CARRIED_S = 0.05  # a hand that is out of sight keeps its course for about this long
STILL_MM = 22.0  # a hand that never moves this far is only waiting


@dataclass(frozen=True, eq=False)
class Track:
    detections: list[Detection]

    @cached_property
    def shoulder(self) -> complex:
        """A detection counts for more, the more of the arm it shows."""
        weights = [each.confidence * (1 + len(each.arm)) ** 2 for each in self.detections]
        return complex(np.average([each.shoulder for each in self.detections], weights=weights))

    @cached_property
    def root(self) -> complex:
        """Where its player sits. A player's two shoulders are as far apart as two neighbours'."""
        bodies = np.array([each.body for each in self.detections if each.body is not None])
        if len(bodies) < len(self.detections) / 4:
            return self.shoulder
        body = complex(np.median(bodies.real), np.median(bodies.imag))
        # The head sways away from the arm that reaches, so the seat lies between them.
        turn = np.angle(body / self.shoulder)
        return self.shoulder * complex(np.exp(2j / 3 * turn)) if abs(np.degrees(turn)) < LEANING_DEG else self.shoulder

    @property
    def moved(self) -> bool:
        return bool(np.ptp(self.tips, axis=0).max() > STILL_MM)

    @cached_property
    def times(self) -> Points:
        return np.array([each.time_s for each in self.detections])

    @cached_property
    def tips(self) -> Points:
        return np.array([each.tip for each in self.detections])

    def nearest(self, time_s: float) -> Detection:
        return self.detections[int(np.abs(self.times - time_s).argmin())]

    def unseen_s(self, time_s: float) -> float:
        """How far this moment is from the nearest sight of the hand."""
        return float(np.abs(self.times - time_s).min())

    def tip_at(self, time_s: float) -> Points:
        after = min(max(int(self.times.searchsorted(time_s)), 1), len(self.detections) - 1)
        earlier, later = self.detections[after - 1], self.detections[after]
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
        return self.tip_at(time_s) + self.velocity_near(time_s) * float(np.clip(beyond_s, -CARRIED_S, CARRIED_S))

    def fingers_at(self, time_s: float) -> Points:
        nearest = self.nearest(time_s)
        return nearest.fingers - nearest.tip + self.tip_near(time_s)

    def fastest(self, start_s: float, end_s: float) -> float:
        """The highest speed held over 50 ms."""
        moments = self.times[(self.times >= start_s) & (self.times <= end_s)]
        return max((self.speed(moment - 0.025, moment + 0.025) for moment in moments), default=0.0)

    def speed(self, start_s: float, end_s: float) -> float:
        return float(np.linalg.norm(self.velocity(start_s, end_s)))


def link(views: Sequence[Sequence[Detection]]) -> list[Track]:
    """Joins the hands of each view, in order of time, into paths."""
    paths: list[list[Detection]] = []
    for hands in filter(None, views):
        near = [path for path in paths if hands[0].time_s - path[-1].time_s < LOST_S]
        costs = np.array([[_cost(path, hand) for path in near] for hand in hands]).reshape(len(hands), -1)
        pairs = {int(at): int(path) for at, path in zip(*linear_sum_assignment(costs), strict=True)}
        for at, hand in enumerate(hands):
            if at in pairs and costs[at, pairs[at]] < FURTHEST_MM:
                near[pairs[at]].append(hand)
            else:
                paths.append([hand])
    scored = ((path, [each.confidence for each in path]) for path in paths if len(path) > 1)
    return [Track(path) for path, scores in scored if max(scores) > CLEAR and np.median(scores) > USUALLY]


def _cost(path: list[Detection], hand: Detection) -> float:
    """In millimetres, and FURTHEST_MM if it cannot be the same hand."""
    last, before, since_s = path[-1], path[max(len(path) - 2, 0)], hand.time_s - path[-1].time_s
    if np.hypot(*(hand.tip - last.tip)) > 40 + FASTEST_MM_S * since_s:
        return FURTHEST_MM
    onward = (last.tip - before.tip) * min(since_s / (last.time_s - before.time_s + 1e-9), 1.5)
    off_mm = min(np.hypot(*(hand.tip - last.tip - share * onward)) for share in (0.3, 1))
    turned_mm = ABOUT_TURN_MM * (1 - hand.axis @ last.axis)
    faint_mm = 40 * (2 - hand.confidence - last.confidence) - 8 * min(len(path), 5)
    return float(min(off_mm + turned_mm + faint_mm + 500 * since_s, FURTHEST_MM))
