"""Measures the segments of a window. That needs no poem and only a rough onset, so it can begin early."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from calibration.field import Calibration, Points
from vision.contact.measurements import Measurements
from vision.frame import Frame
from vision.thresholds import Thresholds
from vision.view.segments import Segment, segments
from vision.view.steady import Steadier

GAP_S = 0.06  # a hand crosses two cards in this time
SAME_MM = 2.0


class Measuring:
    """Gives each segment's measurements, and the times at which the field was quiet. It can be gone through once."""

    def __init__(
        self,
        frames: Iterable[Frame],
        calibration: Calibration,
        outlines: Mapping[int, Points],
        onset_s: float,
        thresholds: Thresholds,
    ) -> None:
        self.calibration, self.outlines, self.thresholds = calibration, outlines, thresholds
        self.gaps: list[tuple[float, float]] = []
        steadier = Steadier(calibration, outlines)
        self._places = steadier.places
        self._done: deque[Measurements | float] = deque()
        self._coming = (
            Measurements(steadier.places, each, thresholds) if isinstance(each, Segment) else each
            for each in segments(_noting_gaps(frames, self.gaps), steadier, onset_s)
        )

    def __iter__(self) -> Iterator[Measurements | float]:
        while self._done:
            yield self._done.popleft()
        yield from self._coming

    def work_ahead(self, enough: Callable[[float], bool]) -> bool:
        """Up to the end of the first segment, or a quiet moment that is `enough`. Returns whether there was one."""
        for each in self._coming:
            self._done.append(each)
            if isinstance(each, Measurements) or enough(each):
                return isinstance(each, Measurements)
        return False

    def is_of(self, calibration: Calibration, outlines: Mapping[int, Points]) -> bool:
        """Whether these are the cards being watched, in the same places."""
        places = self._places
        if set(outlines) != set(places.poems):
            return False
        centres_px = calibration.to_px(np.array([outlines[poem].mean(axis=0) for poem in places.poems]))
        return bool(np.abs(self.calibration.to_mm(centres_px) - places.centres).max() < SAME_MM)


def _noting_gaps(frames: Iterable[Frame], gaps: list[tuple[float, float]]) -> Iterator[Frame]:
    """Not a method: the cycle would keep each round's frames in memory until the next full collection."""
    times: deque[float] = deque(maxlen=12)
    for frame in frames:
        if len(times) > 3 and (step_s := frame.time_s - times[-1]) > GAP_S and step_s > 2.5 * np.median(np.diff(times)):
            gaps.append((times[-1], frame.time_s))
        times.append(frame.time_s)
        yield frame
