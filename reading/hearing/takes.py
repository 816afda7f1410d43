"""The slap of a take, found under the reader's voice with no picture to say when."""

from math import exp

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import stft

from reading.hearing.whisper import RATE, Samples
from referee.events import Slap

WINDOW, HOP = 320, 80  # samples: long enough to part a voice's harmonics, and a step of 5 ms
BANDS_HZ = ((50, 700), (700, 1800), (1800, 4000), (4000, 7000))
BETWEEN_HARMONICS = 0.3  # the quantile of a band that a vowel leaves empty, and that a slap fills
AROUND, APART = 8, 12  # steps: 40 ms of sound is looked at, from 60 ms either side
SOONEST_S = 0.2  # nobody reaches a card sooner after the onset
ABOVE_THE_REST_DB, UNDER_THE_VOICE_DB = 3.0, 10.0  # allowed for in a slap that is quiet
EVEN_DB, SPREAD_DB = 7.0, 1.5  # the prominence at which it is as likely a slap as a consonant
LATE_S, LATE_DB = (1.3, 2.5), 2.5  # most takes are over by the first of these, and consonants go on
LEAST_CHANCE = 0.1
PLUS_MINUS_S = 0.09  # a hand may land a little after it meets the card, or be another's fault


def slap_in(sound: Samples, onset_s: float) -> Slap | None:
    """The likeliest, in sound that begins at a reading's onset. A slap is sudden, brief, and loud at every pitch."""
    first = round(SOONEST_S * RATE / HOP)
    if len(sound) < (first + 2 * (APART + AROUND)) * HOP:
        return None
    hertz, times_s, spectra = stft(sound, RATE, nperseg=WINDOW, noverlap=WINDOW - HOP)
    power = np.abs(spectra) ** 2 + 1e-14
    bands = [np.quantile(power[(low <= hertz) & (hertz < high)], BETWEEN_HARMONICS, axis=0) for low, high in BANDS_HZ]
    floors = sliding_window_view(10 * np.log10(bands), 3, axis=1).mean(axis=2)
    usual, at = (
        np.median(sliding_window_view(floors, AROUND, axis=1), axis=2),
        np.arange(first, floors.shape[1] - APART - AROUND),
    )
    rest = np.quantile(floors, 0.75, axis=1, keepdims=True) - ABOVE_THE_REST_DB
    standing_out = floors[:, at] - np.maximum(np.maximum(usual[:, at - APART], usual[:, at + APART]), rest)
    level = 10 * np.log10(power.sum(axis=0))
    # A stop in the voice bursts out of silence too, and is far quieter than its vowel.
    loudness = level[at + 1] - np.quantile(level, 0.75) + UNDER_THE_VOICE_DB
    prominence = np.minimum((standing_out.mean(axis=0) + standing_out.min(axis=0)) / 2, loudness)
    prominence -= np.interp(times_s[at], LATE_S, (0, LATE_DB))
    best = int(prominence.argmax())
    chance = 1 / (1 + exp(min((EVEN_DB - float(prominence[best])) / SPREAD_DB, 50)))
    time_s = round(onset_s + float(times_s[at[best] + 1]), 3)
    return Slap(time_s, PLUS_MINUS_S, round(chance, 2)) if chance >= LEAST_CHANCE else None
