"""Cuts a stream of frames into segments of play: from hands entering the field until they have left it again.

While nothing moves, only a few frames a second are looked at, so memory and time go to the strokes.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.frame import Frame
from vision.view.colours import commonest
from vision.view.masks import VIEW_MM, Array, grown
from vision.view.steady import Closeup, Steadier, TopFrame
from vision.view.top import TopView

STEP_S = 0.065  # between the frames that are compared
IDLE_STEP_S = 0.13  # no stroke is over between two of these
FASTEST_FPS = 125  # frames closer together than this add memory, and no accuracy
CHANGE_LEVELS = 20  # of 255: above noise and soft shadow
CHANGE_MM2 = 250.0  # two fingertips
INTRUDING_MM2 = 1500.0  # four fingers
CLEAR_S = 0.12  # the field has been still, and free of arms, this long
RETURN_S = 0.65  # a hand that has swept out of the picture may be back within this, in the same movement
WITHDRAWN = 0.25  # players who cover this share of what they did at full stretch are back, if not quite where they were
HELD_S = 0.7  # a hand that presses a card may lie on it this long, and only then shows whether it moved
WITHDRAWING = 0.92  # players who cover this much less of the field at each step need no closer look
LONGEST_S = 3.5  # players who go straight on to fetch cards never leave the field clear
SETTLED_S = 0.3  # before the onset: from here on, whatever moves is followed
REST_FRAMES = 5
CLOSEUPS = 24
_BLOCK_MM = 2 * VIEW_MM


@dataclass
class Segment:
    rest: list[TopFrame]  # from before anything moved
    frames: list[TopFrame] = field(default_factory=list)
    closeups: dict[float, Closeup] = field(default_factory=dict)  # by time
    cleared: bool = False  # the last frames show the field with nobody over it


class _Growing:
    """A segment under way."""

    def __init__(self, steadier: Steadier, rest: list[TopFrame], all_round: bool) -> None:
        self._steadier, top, places = steadier, steadier.top, steadier.places
        # A finger may already be over the line in the last quiet frame.
        self.segment = Segment(rest[:-1] or rest, [rest[-1]])
        beyond_mm = np.abs(top.mm[::2, ::2]) - top.calibration.corners_mm[2]
        self._behind = (beyond_mm[..., 0 if all_round else 1 :] > 40).any(axis=-1)
        self._behind |= grown(~top.visible, 12)[::2, ::2]  # seen from the side, an arm comes in at the picture's edge
        self._ahead = grown(top.inside, 45)[::2, ::2] & (beyond_mm[..., 1] < 0)
        self._mat = np.median(rest[-1].blocks[(top.inside & ~places.mask(grow_mm=6))[::2, ::2]], axis=0)
        self._cards = places.mask()[::2, ::2]
        self._intrusion = self._peak = 0.0
        self._moving = True
        self._moved_s = self._reached_s = rest[-1].time_s
        self._lulls: list[tuple[float, int]] = []

    def add(self, passed: list[Frame], whole: Frame, frame: TopFrame, moving: bool) -> bool:
        """Whether the segment is over."""
        segment, earlier, time_s = self.segment, self._intrusion, frame.time_s
        self._intrusion, on_cards = self._intruding_mm2(frame)
        if self._intrusion > 1.1 * self._peak + INTRUDING_MM2:
            self._reached_s = time_s
        self._peak = max(self._peak, self._intrusion)
        age_s = time_s - segment.frames[0].time_s
        withdrawing = age_s > 0.4 and self._intrusion < WITHDRAWING * earlier
        if (moving or self._moving) and not withdrawing:
            while passed:  # each is let go at once, since it is large when it has been looked at
                segment.frames.append(self._steadier.of(passed.pop(0)))
        segment.frames.append(frame)
        if len(segment.closeups) < CLOSEUPS and (moving or self._moving):
            segment.closeups[time_s] = self._steadier.closeup(whole)
        self._moving = moving
        if moving:
            self._moved_s = time_s
        elif time_s - self._moved_s >= CLEAR_S and (time_s - self._reached_s > RETURN_S or not self._peak):
            segment.cleared = self._intrusion < INTRUDING_MM2
            self._lulls.append((self._intrusion, len(segment.frames)))
            wait_s = HELD_S if on_cards > INTRUDING_MM2 else 2 * CLEAR_S
            if self._intrusion < WITHDRAWN * self._peak and time_s - self._moved_s >= wait_s:
                return True
        if age_s > LONGEST_S and not segment.cleared and self._lulls:
            # Better to stop at the clearest pause than to go on into the tidying, which puts cards back.
            least = min(self._lulls)[0]
            end = next(end for intrusion, end in self._lulls if intrusion < 1.2 * least + INTRUDING_MM2)
            if least < 0.8 * self._peak:
                del segment.frames[end:]
        return segment.cleared or age_s > LONGEST_S

    def _intruding_mm2(self, frame: TopFrame) -> tuple[float, float]:
        """How much of the mat, and of the cards, is covered from where the players sit. Swept cards lie apart."""
        different = changed(frame, self.segment.rest[-1], self._steadier.top)
        count, labels = cv2.connectedComponents(cv2.dilate(different.view(np.uint8), np.ones((3, 3), np.uint8)))
        shapes = labels.astype(np.intp)
        rooted = np.bincount(shapes[different & self._behind], minlength=count) > 0
        reaching = different & self._ahead
        # Where a card or a head has gone, the mat shows.
        off_mat = np.abs(frame.blocks[reaching] - self._mat).max(axis=1, initial=0) > CHANGE_LEVELS
        covered = rooted[shapes[reaching]] & off_mat
        return float(covered.sum()) * _BLOCK_MM**2, float(self._cards[reaching][covered].sum()) * _BLOCK_MM**2


def segments(
    frames: Iterable[Frame], steadier: Steadier, onset_s: float, *, all_round: bool = False
) -> Iterator[Segment | float]:
    """Yields each segment when it is over, and now and then the time at which the field is quiet.

    With `all_round`, players sit at the field's ends too.
    """
    rest: deque[TopFrame] = deque(maxlen=REST_FRAMES + 1)
    growing: _Growing | None = None
    last: TopFrame | None = None
    watched = steadier.top.inside[::2, ::2]

    def every_s() -> float:
        return STEP_S if growing or len(rest) < 3 else IDLE_STEP_S

    for passed, whole in _subsampled(frames, every_s):
        frame = steadier.of(whole)
        blocks = 0 if last is None else np.count_nonzero(changed(frame, last, steadier.top) & watched)
        moving, last = blocks * _BLOCK_MM**2 > CHANGE_MM2, frame
        if growing is None and not moving:
            rest.append(frame)
            yield frame.time_s
        elif growing is None and len(rest) < 2 and frame.time_s < onset_s - SETTLED_S:
            rest[0] = frame  # the players are still tidying, so this is no picture of the field at rest
        elif (growing := growing or _Growing(steadier, list(rest), all_round)).add(passed, whole, frame, moving):
            yield growing.segment
            rest.clear()
            rest.extend(growing.segment.frames[-3:] if growing.segment.cleared else [frame])
            growing = None
    if growing:
        yield growing.segment


def changed(frame: TopFrame, other: TopFrame, top: TopView) -> Array:
    """In blocks of two pixels by two, whatever the exposure."""
    now, then = frame.blocks, other.blocks
    sample = top.inside[::8, ::8]
    gains = (then[::4, ::4, 1][sample] + 4.0) / (now[::4, ::4, 1][sample] + 4.0)
    gain = float(gains[commonest(np.log(gains))].mean())
    blue, green, red = cv2.split(cv2.absdiff(cv2.convertScaleAbs(now, alpha=gain), then))
    strong = (cv2.max(blue, cv2.max(green, red)) > CHANGE_LEVELS).view(np.uint8)
    return np.asarray(cv2.morphologyEx(strong, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0)


def _subsampled(frames: Iterable[Frame], every_s: Callable[[], float]) -> Iterator[tuple[list[Frame], Frame]]:
    """A frame every so often, with those passed over since the last one."""
    passed: list[Frame] = []
    given_s = kept_s = -np.inf
    for frame in frames:
        if frame.time_s - kept_s < 1 / FASTEST_FPS:
            continue
        kept_s = frame.time_s
        if frame.time_s - given_s < every_s():
            passed.append(frame)
            continue
        yield passed, frame
        passed, given_s = [], frame.time_s
    if passed:
        yield passed[:-1], passed[-1]
