"""How far the sound is out of step with the picture. Every take is a clapperboard: it is both seen and heard."""

from collections import deque
from statistics import median

import numpy as np
from scipy.ndimage import maximum_filter1d

from reading.hearing.whisper import RATE, Samples

FRAME = RATE // 200  # 5 ms
KEPT_S = 30.0
FURTHEST_S = 0.8  # that a slap is sought from its contact
BEFORE_FRAMES = 6
RISE_DB = 9.0  # over the 30 ms before. A voice swells more slowly
TAKES = 8  # the latest, which are near enough in time to share an offset however the clocks drift
AGREEING, AGREE_S = 3, 0.025


def loudest(sound: Samples) -> list[float]:
    """The seconds into `sound` at which something is struck, the loudest first."""
    # Differences keep the crack of a slap, and lose most of a voice.
    power = (np.diff(sound, prepend=sound[0]).reshape(-1, FRAME) ** 2).mean(axis=1) + 1e-12
    before = np.lib.stride_tricks.sliding_window_view(power[:-2], BEFORE_FRAMES).mean(axis=1)
    after = np.maximum(power[BEFORE_FRAMES:-1], power[BEFORE_FRAMES + 1 :])
    rise_db = 10 * np.log10(after / before)
    peaks = np.flatnonzero((rise_db >= RISE_DB) & (rise_db == maximum_filter1d(rise_db, 4 * BEFORE_FRAMES - 1)))
    return [(peak + BEFORE_FRAMES + 1) * FRAME / RATE for peak in sorted(peaks.tolist(), key=lambda at: -after[at])]


class Slaps:
    def __init__(self) -> None:
        self.late_s: float | None = None  # the sound's lag behind the picture, once it has been measured
        self._pieces: deque[tuple[Samples, float]] = deque()
        self._waiting: deque[float] = deque(maxlen=TAKES)
        self._lags: deque[float] = deque(maxlen=TAKES)

    def seen(self, contact_s: float) -> None:
        """A hand met a card, by the picture's clock. Any thread may say so."""
        self._waiting.append(contact_s)

    def feed(self, samples: Samples, time_s: float) -> None:
        self._pieces.append((samples, time_s))
        while self._pieces[0][1] < time_s - KEPT_S:
            self._pieces.popleft()
        while self._waiting and self._waiting[0] + (self.late_s or 0.0) + FURTHEST_S < time_s:
            self._lags.extend(self._loudest(self._waiting.popleft()))
            self._vote()

    def _loudest(self, contact_s: float) -> list[float]:
        """Its lag, if there was one. Quieter ones are often the reader's consonants, which agree by chance."""
        start_s, length = contact_s + (self.late_s or 0.0) - FURTHEST_S, round(2 * FURTHEST_S * RATE)
        sound = np.zeros(length, np.float32)
        for samples, time_s in self._pieces:
            first = round((time_s - start_s) * RATE)
            if first < length and first + len(samples) > 0:
                sound[max(first, 0) : first + len(samples)] = samples[max(-first, 0) : length - first]
        return [start_s + after_s - contact_s for after_s in loudest(sound)[:1]]

    def _vote(self) -> None:
        agreeing = ([each for each in self._lags if abs(each - lag_s) < AGREE_S] for lag_s in self._lags)
        best = max(agreeing, key=len, default=[])
        if len(best) >= max(AGREEING, len(self._lags) / 2):
            self.late_s = median(best[-2 * AGREEING + 1 :])
