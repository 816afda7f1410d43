"""Measures the bouts of a window. That needs no poem and only a rough onset, so it can begin before either is known."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from calibration.field import Calibration, Points
from vision.contact.measurements import Evidence
from vision.frame import Frame
from vision.hands.skins import Skins
from vision.thresholds import Thresholds
from vision.view.segments import Bout, bouts
from vision.view.top import TopView

GAP_S = 0.06  # a hand crosses two cards in this time
SAME_MM = 2.0


class Measuring:
    """Gives each bout's evidence, and the time of each glance at a quiet field. It can be gone through once."""

    def __init__(
        self,
        frames: Iterable[Frame],
        calibration: Calibration,
        outlines: Mapping[int, Points],
        onset_s: float,
        skins: Skins,
        thresholds: Thresholds,
    ) -> None:
        self.gaps: list[tuple[float, float]] = []
        self._top = top = TopView(calibration, outlines)
        self._done: deque[Evidence | float] = deque()
        self._coming = (
            Evidence(top, each, thresholds, skins) if isinstance(each, Bout) else each
            for each in bouts(_noting_gaps(frames, self.gaps), top, onset_s)
        )

    def __iter__(self) -> Iterator[Evidence | float]:
        while self._done:
            yield self._done.popleft()
        yield from self._coming

    def work_ahead(self, enough: Callable[[float], bool]) -> bool:
        """Up to the end of the first bout, or a quiet moment that is `enough`. Returns whether there was a bout."""
        for each in self._coming:
            self._done.append(each)
            if isinstance(each, Evidence) or enough(each):
                return isinstance(each, Evidence)
        return False

    def is_of(self, calibration: Calibration, outlines: Mapping[int, Points]) -> bool:
        """Whether these are the cards being watched, in the same places."""
        top = self._top
        if set(outlines) != set(top.poems):
            return False
        centres_px = calibration.to_px(np.array([outlines[poem].mean(axis=0) for poem in top.poems]))
        return bool(np.abs(top.calibration.to_mm(centres_px) - top.centres).max() < SAME_MM)


def _noting_gaps(frames: Iterable[Frame], gaps: list[tuple[float, float]]) -> Iterator[Frame]:
    """Not a method: the cycle would keep each round's frames in memory until the next full collection."""
    times: deque[float] = deque(maxlen=12)
    for frame in frames:
        if len(times) > 3 and (step_s := frame.time_s - times[-1]) > GAP_S and step_s > 2.5 * np.median(np.diff(times)):
            gaps.append((times[-1], frame.time_s))
        times.append(frame.time_s)
        yield frame
