"""Live: watching that began with a voice, two seconds before it could be named as a poem."""

from collections import deque
from dataclasses import dataclass

from karuta.media.video import Prefetch
from karuta.watch.cue import Cue
from karuta.watch.window import Clocked
from vision.contact.measuring import Measuring
from vision.frame import Frame
from vision.layout.tracker import LayoutTracker

SAME_ONSET_S = 0.2
NAMED_BY_S = 6.0  # a voice that is a poem has been announced by then


@dataclass
class HeadStart:
    onset_s: float
    still: Frame  # the window's first frame
    known: LayoutTracker  # the mat as it was known until then
    mat: LayoutTracker  # as the still shows it
    frames: Prefetch
    clocked: Clocked
    measuring: Measuring
    hands_came: bool = False


class HeadStarts:
    """The latest two, since a pause in a verse passes for the start of another."""

    def __init__(self) -> None:
        self._kept: deque[HeadStart] = deque()

    def under_way(self, time_s: float) -> bool:
        """Whether hands have answered a voice that may yet be named."""
        return any(each.hands_came and time_s - each.onset_s < NAMED_BY_S for each in self._kept)

    def add(self, begun: HeadStart) -> None:
        self.drop(keeping=1)
        self._kept.append(begun)

    def of(self, cue: Cue, known: LayoutTracker) -> HeadStart | None:
        """None will do that began before the field was surveyed again."""
        timely = (each for each in self._kept if abs(each.onset_s - cue.time_s) < SAME_ONSET_S)
        return next((each for each in timely if each.known is known), None)

    def drop(self, keeping: int = 0) -> None:
        while len(self._kept) > keeping:
            self._kept.popleft().frames.close()
