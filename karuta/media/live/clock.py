"""Cameras, microphones and this computer each keep their own time, and no two agree for long."""

import time
from collections import deque
from threading import Event

KEPT_S = 10  # long enough to hold one prompt arrival, and too short for a clock to drift in


class Lag:
    """How far this computer's clock is ahead of a device's. Arrivals are only ever late, so the least lag is true."""

    def __init__(self) -> None:
        self._least: deque[tuple[int, float]] = deque(maxlen=KEPT_S)
        self.seconds: float | None = None

    def note(self, arrived_s: float, stamped_s: float) -> float:
        second, lag_s = int(arrived_s), arrived_s - stamped_s
        if self._least and self._least[-1][0] == second:
            lag_s = min(lag_s, self._least.pop()[1])
        self._least.append((second, lag_s))
        self.seconds = min(lag_s for _, lag_s in self._least)
        return self.seconds


class Pace:
    """Holds pictures back to real time, less `ahead_s`."""

    def __init__(self, ahead_s: float, stop: Event) -> None:
        self._ahead_s, self.stop = ahead_s, stop
        self._began: tuple[float, float] | None = None
        self.played_s = 0.0

    def wait(self, time_s: float) -> float:
        """Until this picture is due. Returns how late it is."""
        began_s, first_s = self._began = self._began or (time.monotonic(), time_s)
        self.played_s = time_s - first_s
        early_s = self.played_s - (time.monotonic() - began_s)
        if early_s > self._ahead_s:
            self.stop.wait(early_s - self._ahead_s)
        return -early_s
