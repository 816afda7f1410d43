"""A synthetic reader: Open JTalk's speech with its vowels drawn out.

The voice is HTS Voice "Mei", by the MMDAgent Project Team, Nagoya Institute of Technology, under CC BY 3.0.
"""

import contextlib
import re

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from referee.messages import BadValue, Message

Samples = NDArray[np.float32]

SAMPLE_RATE = 48_000  # the voice's own
SPEED = 0.55  # of ordinary speech; any slower and the consonants blur too
LINE_END_WEIGHT = 3.0  # a line's last vowel takes this many times the stretch of any other
HOP = SAMPLE_RATE // 100  # the stretch is pieced together every 10 ms
AUDIBLE = 0.01  # of the peak
KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class ChantError(BadValue):
    """The verse cannot be chanted."""


def _speak(line: str, semitones: float) -> Samples:
    try:
        # On import it prints advice about a feature that kana do not need.
        with contextlib.redirect_stdout(None):
            import pyopenjtalk
    except ImportError as error:
        remedy = Message('Run pip install ".[chant]" in the project\'s folder.')
        raise ChantError("The synthetic reader is not installed. {remedy}", remedy=remedy) from error
    # In katakana, は and へ are not taken for particles.
    labels = pyopenjtalk.extract_fullcontext(
        line.translate(KATAKANA) + ("" if line[-1] in "んン" else "ー"), use_vanilla=True
    )
    # Speech whispers some i and u, and pauses where it sees fit; a chant does neither.
    labels = [re.sub(r"^[^/]*", lambda sounds: sounds[0].lower(), label) for label in labels if "-pau+" not in label]
    speech = pyopenjtalk.synthesize(labels, SPEED, semitones)[0]
    audible = np.flatnonzero(np.abs(speech) > AUDIBLE * np.abs(speech).max())
    speech = speech[audible[0] : audible[-1]]
    # A reader's voice is far more level than speech.
    loudness = np.sqrt(uniform_filter1d(speech**2, 12 * HOP) + 0.1 * np.mean(speech**2))
    return np.asarray(speech / uniform_filter1d(loudness, 4 * HOP), np.float32)


def _vowels(speech: Samples) -> Samples:
    """How much each hop is like the middle of a vowel: loud, and with the same spectrum just before and after."""
    padded = np.pad(speech, 2 * HOP)
    windows = np.lib.stride_tricks.sliding_window_view(padded, 4 * HOP)[::HOP] * np.hanning(4 * HOP)
    bands = np.abs(np.fft.rfft(windows))[:, :192].reshape(len(windows), -1, 12).sum(2)  # 300 Hz wide, up to 4.8 kHz
    loudness = bands.sum(1) + 1e-9
    change = np.abs(np.gradient(bands, axis=0)).sum(1) / loudness
    return np.asarray(np.minimum(loudness / np.median(loudness), 1) ** 3 * np.exp(-change / 0.06), np.float32)


def _stretch(speech: Samples, seconds: float, held_s: float) -> Samples:
    """Overlaps and adds pieces whose waves line up, so that the pitch stays as it was."""
    vowels = _vowels(speech)
    # The drawn-out last vowel, short of where it dies away.
    tail = vowels * (np.arange(len(vowels)) > len(vowels) - 24) + 1e-9
    weights = vowels + (LINE_END_WEIGHT - 1) * tail
    spare = (seconds - held_s) * SAMPLE_RATE / HOP - len(vowels)
    dwell = 1 + weights / weights.sum() * spare if spare > 0 else np.full(len(vowels), 1 + spare / len(vowels))
    dwell = dwell + tail / tail.sum() * held_s * SAMPLE_RATE / HOP
    length = round(seconds * SAMPLE_RATE)
    sources = np.interp(np.arange(length // HOP + 2), np.cumsum(dwell) - dwell, np.arange(len(dwell))) * HOP
    padded, window = np.pad(speech, (2 * HOP, 5 * HOP)), np.hanning(2 * HOP + 1)[:-1]
    out, follows = np.zeros((len(sources) + 1) * HOP, np.float32), HOP
    for index, source in enumerate(sources):
        nearby = int(source) + HOP // 2
        likeness = np.correlate(padded[nearby : nearby + 3 * HOP], padded[follows : follows + 2 * HOP])
        start = follows if abs(follows - nearby - HOP // 2) <= HOP // 2 else nearby + int(likeness.argmax())
        out[index * HOP : (index + 2) * HOP] += padded[start : start + 2 * HOP] * window
        follows = start + HOP
    fade = np.minimum(np.arange(length, 0, -1, dtype=np.float32) / (6 * HOP), 1)
    return out[HOP : HOP + length] * fade


def chant(kana: str, seconds: float, *, held_s: float = 0.0, semitones: float = 0.0) -> Samples:
    """`kana`, spelt as it sounds and with spaces between its lines, as exactly `seconds` of mono at SAMPLE_RATE.

    The first sound is at the first sample. `held_s` of the length goes to holding the last sound.
    """
    if not re.fullmatch(r"[ぁ-ゖァ-ヺ][ぁ-ゖァ-ヺー\s]{0,199}", kana.strip()):
        raise ChantError("Only kana can be chanted, and at most 200 of them, not {kana}.", kana=repr(kana[:40]))
    if not (held_s >= 0 and held_s + 0.5 <= seconds <= 60):
        raise ChantError("A chant lasts from 0.5 to 60 seconds, not counting its held last sound.")
    lines = [_speak(line, semitones) for line in kana.split()]
    shares = np.array([len(line) for line in lines]) / sum(map(len, lines)) * (seconds - held_s)
    holds = [0.0] * (len(lines) - 1) + [held_s]
    sung = np.concatenate([_stretch(line, s + hold, hold) for line, s, hold in zip(lines, shares, holds, strict=True)])
    length = round(seconds * SAMPLE_RATE)
    return np.asarray(np.pad(sung, (0, len(lines)))[:length] * (0.9 / np.abs(sung).max()), np.float32)
