"""The last minutes of a live sound, for clips."""

from collections import deque

import numpy as np
from scipy.signal import resample_poly

from karuta.media.audio.tracks import Samples

KEPT_S = 300.0  # a run of ten dead cards may follow the last take


class RecentSound:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._pieces: deque[tuple[Samples, float]] = deque()

    def add(self, samples: Samples, time_s: float) -> None:
        self._pieces.append((samples.copy(), time_s))
        while self._pieces[0][1] < time_s - KEPT_S:
            self._pieces.popleft()

    def between(self, rate: int, start_s: float, end_s: float) -> Samples:
        sound = np.zeros(round((end_s - start_s) * self._rate), np.float32)
        end = None
        for samples, time_s in self._pieces.copy():
            first = round((time_s - start_s) * self._rate)
            # Pieces that follow each other are joined, since a gap of one sample clicks.
            first = end if end is not None and abs(first - end) < self._rate // 50 else first
            if first < len(sound) and first + len(samples) > 0:
                sound[max(first, 0) : first + len(samples)] = samples[max(-first, 0) : len(sound) - first]
                end = first + len(samples)
        return np.asarray(resample_poly(sound, rate, self._rate), np.float32)
