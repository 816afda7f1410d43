"""The frames of one round, and what can go wrong with them."""

import logging
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

import cv2

from karuta.watch.cue import Cue
from referee.events import Doubt
from referee.messages import Message
from referee.reheard import LEAD_S
from vision.frame import Frame

GAP_S = 0.25  # a whole take fits between two frames this far apart
T = TypeVar("T")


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
            return [Doubt(onset_s, Message("Frames are missing from the video in this round."), code="dropped_frames")]
        return []


def opens_s(cue: Cue) -> float:
    return max(0.0, cue.time_s - LEAD_S - cue.plus_minus_s)


def or_doubted(looks: Iterator[T], cue: Cue, doubts: list[Doubt]) -> Iterator[T]:
    """One round that trips up the vision must not cost the rest of the match."""
    try:
        yield from looks
    except (ArithmeticError, LookupError, ValueError, cv2.error):
        logging.getLogger(__name__).debug("A look at a round failed", exc_info=True)
        doubts.append(
            Doubt(cue.time_s, Message("A fault in karuta kept it from seeing all of this round."), code="failed")
        )
