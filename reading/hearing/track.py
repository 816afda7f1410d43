"""The last minute of a sound track, and where in it someone is speaking or chanting."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage

from reading.hearing.whisper import RATE, Samples

FRAME_S = 0.01
HOP, WINDOW, FFT = 160, 640, 1024  # samples: the window holds three periods of the deepest voice
BLOCK = 50 * HOP  # sound is measured half a second at a time, however it arrives
KEPT_S = 60
JITTER_S = 0.012  # timestamps are rounded, and a microphone's clock drifts; past this the sound is put back in step
BAND = slice(round(140 * FFT / RATE), round(3400 * FFT / RATE))
THUD_BINS = round(220 * FFT / RATE)  # a struck mat rings below this, and a voice has overtones above
PERIODS = slice(RATE // 520, RATE // 75)  # from a child's voice to a deep man's
NOISE_S, NOISE_SHARE = 20, 0.1  # even a reader who never rests leaves each pitch silent for this share of the time
PERIODIC = 0.33  # noise and slaps repeat themselves less than this
ABOVE_NOISE_DB = 4.0
BELOW_NEIGHBOURS_DB = 17.0  # quieter than this beside a voice is its echo, or talk further off
NEIGHBOURS_S = 0.8
SHORTEST_PAUSE_S = 0.1
SHORTEST_PHRASE_S = 0.05


@dataclass(frozen=True)
class Phrase:
    """Voice with no break in it."""

    start_s: float
    end_s: float
    pause_s: float  # since the voice before
    hush_s: float  # how much of that pause was quiet, and not covered by a slap or a hiss


class SoundTrack:
    def __init__(self, start_s: float) -> None:
        self.start_s = start_s
        self._samples = self._waiting = self._level_db = np.zeros(0, np.float32)
        self._voiced = np.zeros(0, bool)
        self._spectra: deque[Samples] = deque(maxlen=NOISE_S * 10)

    @property
    def measured_s(self) -> float:
        return self.start_s + len(self._voiced) * FRAME_S

    @property
    def end_s(self) -> float:
        return self.start_s + (len(self._samples) + len(self._waiting)) / RATE

    def in_step(self, samples: Samples, time_s: float) -> Iterator[Samples]:
        """Pieces for `add`, with a gap filled by silence and an overlap left out."""
        late = round((time_s - self.end_s) * RATE)
        if late > JITTER_S * RATE:
            yield from (np.zeros(min(BLOCK, late - done), np.float32) for done in range(0, late, BLOCK))
        skipped = -late if late < -JITTER_S * RATE else 0
        yield from (samples[first : first + BLOCK] for first in range(skipped, len(samples), BLOCK))

    def add(self, samples: Samples) -> bool:
        """Takes at most BLOCK samples, and says whether more of the track has been measured."""
        self._waiting = np.concatenate([self._waiting, np.nan_to_num(samples, posinf=0, neginf=0)], dtype=np.float32)
        if len(self._waiting) < BLOCK + WINDOW // 2:
            return False
        before = np.pad(self._samples[-WINDOW // 2 :], (0 if len(self._samples) else WINDOW // 2, 0))
        level_db, voiced = self._measure(np.concatenate([before, self._waiting[: BLOCK + WINDOW // 2 - 1]]))
        stale = max(0, len(self._voiced) - round(KEPT_S / FRAME_S))
        self.start_s += stale * FRAME_S
        self._samples = np.concatenate([self._samples[stale * HOP :], self._waiting[:BLOCK]])
        self._level_db = np.concatenate([self._level_db[stale:], level_db])
        self._voiced = np.concatenate([self._voiced[stale:], voiced])
        self._waiting = self._waiting[BLOCK:]
        return True

    def samples(self, start_s: float, end_s: float) -> Samples:
        """Silence stands for what the track does not hold."""
        first, last = (round((time_s - self.start_s) * RATE) for time_s in (start_s, end_s))
        held = self._samples[max(first, 0) : max(last, 0)]
        before = min(max(-first, 0), last - first)
        return np.pad(held, (before, last - first - before - len(held)))

    def loudness_db(self, start_s: float, end_s: float) -> float:
        levels = self._level_db[self._frames(start_s, end_s)]
        return float(np.quantile(levels, 0.8)) if len(levels) else -200.0

    def dips(self, start_s: float, end_s: float) -> list[float]:
        """Where the voice comes back after sinking without stopping, the deepest first."""
        frames = self._frames(start_s, end_s)
        level = self._level_db
        rise = ndimage.maximum_filter1d(level, 15, origin=-7) - level
        lowest = np.flatnonzero((level == ndimage.minimum_filter1d(level, 11))[frames]) + frames.start
        return [self.start_s + (at + 1) * FRAME_S for at in sorted(lowest.tolist(), key=lambda at: -rise[at])]

    def phrases(self) -> list[Phrase]:
        """Those within NEIGHBOURS_S of the end may yet change."""
        if not self._voiced.any():
            return []
        steady = ndimage.binary_opening(self._voiced, np.ones(4, bool))
        voice_db = ndimage.minimum_filter1d(np.where(steady, self._level_db, -200), 5)
        loud = (
            self._level_db > ndimage.maximum_filter1d(voice_db, round(2 * NEIGHBOURS_S / FRAME_S)) - BELOW_NEIGHBOURS_DB
        )
        runs = np.flatnonzero(np.diff(steady & loud, prepend=False, append=False)).reshape(-1, 2).tolist()
        joined: list[list[int]] = []
        for first, last in runs:
            if joined and (first - joined[-1][1]) * FRAME_S < SHORTEST_PAUSE_S:
                joined[-1][1] = last
            else:
                joined.append([first, last])
        found, ended = [], -KEPT_S * 100
        for first, last in joined:
            if (last - first) * FRAME_S >= SHORTEST_PHRASE_S:
                hushed = self._level_db[max(ended, 0) : first] < self._level_db[first : first + 30].max() - 6
                hush_s = (int(hushed.sum()) - min(ended, 0)) * FRAME_S
                start_s, end_s = (round(self.start_s + at * FRAME_S, 4) for at in (first, last))
                found.append(Phrase(start_s, end_s, (first - ended) * FRAME_S, hush_s))
                ended = last
        return found

    def _frames(self, start_s: float, end_s: float) -> slice:
        return slice(*(max(0, round((time_s - self.start_s) / FRAME_S)) for time_s in (start_s, end_s)))

    def _measure(self, samples: Samples) -> tuple[Samples, NDArray[np.bool_]]:
        windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP]
        power = np.abs(fft.rfft(windows * np.hanning(WINDOW).astype(np.float32), FFT)[:, BAND]) ** 2
        self._spectra.extend(power.reshape(-1, 10, power.shape[1]).mean(1))
        spectra = np.array(self._spectra)
        quietest = int(NOISE_SHARE * len(spectra))
        # The quietest tenth of a noise lies at about half its mean. A noise gate leaves none at all.
        noise = 2 * np.partition(spectra, quietest, axis=0)[quietest] + 1e-6 * spectra.mean() + 1e-12
        above = power / noise
        # Dividing by the noise takes out a hum. The root keeps one ringing overtone from passing for a voice.
        spectrum = np.zeros((len(power), FFT // 2 + 1), np.float32)
        spectrum[:, BAND] = np.maximum(above - 1, 0) ** 0.6
        likeness = fft.irfft(spectrum)
        periodic = ndimage.median_filter(likeness[:, PERIODS].max(1) / (likeness[:, 0] + 1e-9), 5) > PERIODIC
        thud = spectrum[:, :THUD_BINS].sum(1) > 0.5 * spectrum.sum(1)
        voiced = periodic & ~thud & (10 * np.log10(above.mean(1) + 1e-9) > ABOVE_NOISE_DB)
        return np.asarray(10 * np.log10(power.sum(1) + 1e-12), np.float32), voiced


def voiced_s(samples: Samples, after_s: float = 0.0) -> float:
    """How much voice a short sound holds."""
    track = SoundTrack(0.0)
    for piece in track.in_step(np.pad(samples, (0, BLOCK + WINDOW)), 0.0):
        track.add(piece)
    return sum(max(phrase.end_s - max(phrase.start_s, after_s), 0.0) for phrase in track.phrases())
