"""Cuts a stream of frames into bouts: from hands entering the field until they have left it again.

The stream is only glanced at while nothing moves, so memory and time go to the strokes.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.frame import Frame
from vision.view.changes import CHANGE_LEVELS, changed, glances
from vision.view.top import VIEW_MM, Shot, TopView, grown

GLANCE_S = 0.065
IDLE_GLANCE_S = 0.13  # no stroke is over between two glances
FASTEST_FPS = 125  # frames closer together than this add memory, and no accuracy
CHANGE_MM2 = 250.0  # two fingertips
INTRUDING_MM2 = 1500.0  # four fingers
CLEAR_S = 0.12  # the field has been still, and free of arms, this long
RETURN_S = 0.65  # a hand that has swept out of the picture may be back within this, in the same movement
WITHDRAWN = 0.25  # players who cover this share of what they did at full stretch are back, if not quite where they were
HELD_S = 0.7  # a hand that presses a card may lie on it this long, and only then shows whether it moved
WITHDRAWING = 0.92  # players who cover this much less of the field at each glance need no closer look
LONGEST_S = 3.5  # players who go straight on to fetch cards never leave the field clear
SETTLED_S = 0.3  # before the onset: from here on, whatever moves is followed
REST_SHOTS = 5
SHARP_FRAMES = 24
_BLOCK_MM = 2 * VIEW_MM


@dataclass
class Bout:
    rest: list[Shot]  # from before anything moved
    shots: list[Shot] = field(default_factory=list)
    sharp: dict[float, Frame] = field(default_factory=dict)  # a few whole frames, for a close look at the hands
    cleared: bool = False  # the last shots show the field with nobody over it


class _Filming:
    """A bout under way."""

    def __init__(self, top: TopView, rest: list[Shot]) -> None:
        self._top = top
        # A finger may already be over the line in the last quiet shot.
        self.bout = Bout(rest[:-1] or rest, [rest[-1]])
        self._behind = np.abs(top.mm[::2, ::2, 1]) > top.calibration.half_depth_mm + 40
        self._behind |= grown(~top.visible, 12)[
            ::2, ::2
        ]  # seen from the side, an arm may come in at the picture's edge
        self._ahead = grown(top.inside, 45)[::2, ::2].copy()
        self._ahead &= np.abs(top.mm[::2, ::2, 1]) < top.calibration.half_depth_mm
        self._mat = np.median(rest[-1].blocks[(top.inside & ~top.card_mask(grow_mm=6))[::2, ::2]], axis=0)
        self._cards = top.card_mask()[::2, ::2]
        self._intrusion = self._peak = 0.0
        self._moving = True
        self._moved_s = self._reached_s = rest[-1].time_s
        self._lulls: list[tuple[float, int]] = []

    def add(self, passed: list[Frame], frame: Frame, shot: Shot, moving: bool) -> bool:
        """Whether the bout is over."""
        bout, earlier = self.bout, self._intrusion
        self._intrusion, on_cards = self._intruding_mm2(shot)
        if self._intrusion > 1.1 * self._peak + INTRUDING_MM2:
            self._reached_s = shot.time_s
        self._peak = max(self._peak, self._intrusion)
        age_s = shot.time_s - bout.shots[0].time_s
        withdrawing = age_s > 0.4 and self._intrusion < WITHDRAWING * earlier
        if (moving or self._moving) and not withdrawing:
            bout.shots += [self._top.take(each) for each in passed]
        bout.shots.append(shot)
        if len(bout.sharp) < SHARP_FRAMES and (moving or self._moving):
            bout.sharp[shot.time_s] = frame
        self._moving = moving
        if moving:
            self._moved_s = shot.time_s
        elif shot.time_s - self._moved_s >= CLEAR_S and (shot.time_s - self._reached_s > RETURN_S or not self._peak):
            bout.cleared = self._intrusion < INTRUDING_MM2
            self._lulls.append((self._intrusion, len(bout.shots)))
            wait_s = HELD_S if on_cards > INTRUDING_MM2 else 2 * CLEAR_S
            if self._intrusion < WITHDRAWN * self._peak and shot.time_s - self._moved_s >= wait_s:
                return True
        if age_s > LONGEST_S and not bout.cleared and self._lulls:
            # Better to stop at the clearest pause than to go on into the tidying, which puts cards back.
            least = min(self._lulls)[0]
            end = next(end for intrusion, end in self._lulls if intrusion < 1.2 * least + INTRUDING_MM2)
            if least < 0.8 * self._peak:
                del bout.shots[end:]
        return bout.cleared or age_s > LONGEST_S

    def _intruding_mm2(self, shot: Shot) -> tuple[float, float]:
        """How much of the mat, and of the cards, is covered from behind a back line. Swept cards lie apart."""
        different = changed(shot, self.bout.rest[-1], self._top)
        count, labels = cv2.connectedComponents(cv2.dilate(different.view(np.uint8), np.ones((3, 3), np.uint8)))
        shapes = labels.astype(np.intp)
        rooted = np.bincount(shapes[different & self._behind], minlength=count) > 0
        reaching = different & self._ahead
        # Where a card or a head has gone, the mat shows.
        off_mat = np.abs(shot.blocks[reaching] - self._mat).max(axis=1, initial=0) > CHANGE_LEVELS
        covered = rooted[shapes[reaching]] & off_mat
        return float(covered.sum()) * _BLOCK_MM**2, float(self._cards[reaching][covered].sum()) * _BLOCK_MM**2


def bouts(frames: Iterable[Frame], top: TopView, onset_s: float) -> Iterator[Bout | float]:
    """Yields each bout when it is over, and the time of each glance at a quiet field."""
    rest: deque[Shot] = deque(maxlen=REST_SHOTS + 1)
    filming: _Filming | None = None
    last: Shot | None = None
    watched = top.inside[::2, ::2]

    def every_s() -> float:
        return GLANCE_S if filming or len(rest) < 3 else IDLE_GLANCE_S

    for passed, frame in glances(frames, every_s, FASTEST_FPS):
        shot = top.take(frame)
        stirring = 0 if last is None else np.count_nonzero(changed(shot, last, top) & watched)
        moving, last = stirring * _BLOCK_MM**2 > CHANGE_MM2, shot
        if filming is None and not moving:
            rest.append(shot)
            yield shot.time_s
        elif filming is None and len(rest) < 2 and shot.time_s < onset_s - SETTLED_S:
            rest[0] = shot  # the players are still tidying, so this is no picture of the field at rest
        elif (filming := filming or _Filming(top, list(rest))).add(passed, frame, shot, moving):
            yield filming.bout
            rest.clear()
            rest.extend(filming.bout.shots[-3:] if filming.bout.cleared else [shot])
            filming = None
    if filming:
        yield filming.bout
