"""Watches one round for as long as something can still happen in it."""

import logging
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

import cv2
import numpy as np

from calibration.field import Calibration, Points
from karuta.media.footage import Footage
from karuta.pipeline.readings import Cue
from referee.events import Doubt, OverLine, Push, Touch
from referee.reheard import LEAD_S, REACHED
from vision.frame import Frame
from vision.thresholds import Thresholds
from vision.touch.handedness import Handedness
from vision.touch.measuring import Measuring
from vision.touch.observe import Seen, observe

STROKE_S = 0.3
GAP_S = 0.25  # a whole take fits between two frames this far apart
T = TypeVar("T")


@dataclass(frozen=True)
class Watched:
    events: list[Seen]
    until_s: float


class Clocked:
    """Frames, with the times of those that have been taken."""

    def __init__(self, frames: Iterable[Frame], cue: Cue) -> None:
        self._frames, self._cue = frames, cue
        self.times_s = [opens_s(cue)]

    def __iter__(self) -> Iterator[Frame]:
        for frame in self._frames:
            self.times_s.append(frame.time_s)
            yield frame

    def missing(self, until_s: float, fps: float) -> list[Doubt]:
        """A doubt, if there is a gap after the onset that begins before `until_s`."""
        onset_s, longest_s = self._cue.time_s, max(GAP_S, 1.5 / fps)
        if any(now - then > longest_s for then, now in pairwise(self.times_s) if onset_s < now and then < until_s):
            return [Doubt(onset_s, "Frames are missing from the video in this round.", code="dropped_frames")]
        return []


def opens_s(cue: Cue) -> float:
    return max(0.0, cue.time_s - LEAD_S - cue.plus_minus_s)


def or_doubted(looks: Iterator[T], cue: Cue, doubts: list[Doubt]) -> Iterator[T]:
    """One round that trips up the vision must not cost the rest of the match."""
    try:
        yield from looks
    except (ArithmeticError, LookupError, ValueError, cv2.error):
        logging.getLogger(__name__).debug("A look at a round failed", exc_info=True)
        doubts.append(Doubt(cue.time_s, "A fault in karuta kept it from seeing all of this round.", code="failed"))


def watch(
    frames: Iterable[Frame],
    cue: Cue,
    calibration: Calibration,
    outlines: Mapping[int, Points],
    handedness: Handedness,
    thresholds: Thresholds,
    footage: Footage,
    begun: Measuring | None = None,
) -> Watched:
    """Vision is never told the poem. It only decides here how long to keep looking."""
    events: list[Seen] = []
    reached_s = opens_s(cue)
    if not outlines:
        return Watched(events, reached_s)
    latest_onset_s = cue.time_s + cue.plus_minus_s
    seen: Iterator[tuple[float, list[Seen]]] = observe(
        frames, calibration, outlines, cue.time_s - cue.plus_minus_s, handedness, thresholds, begun
    )
    failures: list[Doubt] = []
    for reached_s, new in or_doubted(seen, cue, failures):
        # With no card to take, or with a stroke already made, a hand that comes this late to another has come to tidy.
        waiting = cue.poem in outlines and not any(isinstance(event, Touch) for event in events)
        # A first stroke may still be on its way when the watch ends. Hands that have been out and back have had theirs.
        came = any(isinstance(event, OverLine | Touch) and event.time_s > cue.time_s for event in events)
        late_s = math.inf if waiting else latest_onset_s + thresholds.watch_s + STROKE_S * (not came)
        for event in new:
            late = isinstance(event, Touch | Push) and event.time_s > late_s and event.poem != cue.poem
            if isinstance(event, Doubt) and event.code == "dropped_frames" and event.time_s > late_s:
                continue
            if not late:
                events.append(event if waiting else _doubted_after(latest_onset_s + thresholds.watch_s, event, cue))
            elif isinstance(event, Touch):
                events.append(replace(event, movement="tidying"))
        met = [e for e in events if isinstance(e, Push) or (isinstance(e, Touch) and e.time_s > cue.time_s - LEAD_S)]
        if cue.poem in outlines:
            over = any(event.poem == cue.poem and event.sure >= REACHED for event in met)
            over = over or reached_s > latest_onset_s + thresholds.patience_s
        else:
            over = any(e.sure >= 0.5 and getattr(e, "movement", "taking") == "taking" for e in met)
            over = over or reached_s > latest_onset_s + thresholds.watch_s
        if over and reached_s > cue.time_s:
            if any(_short_row(each.poem, outlines, calibration) for each in met):
                reason = "A touched row stops short of the field's edge, so a head may have hidden the read card there."
                events.append(Doubt(cue.time_s, reason, code="short_row"))
            return Watched(events, reached_s)
    if failures:
        events += failures
    elif footage.duration_s - reached_s < 0.2 or reached_s < cue.time_s + 1:
        events.append(Doubt(cue.time_s, "The picture ends before this round does.", code="cut_short"))
    return Watched(events, reached_s)


def _doubted_after(watched_s: float, event: Seen, cue: Cue) -> Seen:
    """So late, a last stroke cannot be told from the start of the tidying."""
    if isinstance(event, Touch | Push) and event.time_s > watched_s and event.poem != cue.poem:
        return replace(event, sure=min(event.sure, 0.45))
    return event


def _short_row(poem: int, outlines: Mapping[int, Points], calibration: Calibration) -> bool:
    """Players lay each wing from the edge inwards."""
    centres = np.array([outline.mean(axis=0) for outline in outlines.values()])
    x_mm, y_mm = outlines[poem].mean(axis=0)
    outermost_mm = (np.sign(x_mm) * centres[np.abs(centres[:, 1] - y_mm) < 25, 0]).max()
    return bool(calibration.half_width_mm - outermost_mm > 1.2 * calibration.card_width_mm)
