"""The first sound of a verse, which is often a hiss or a hum well before its first vowel."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage

from reading.hearing.track import SoundTrack
from reading.hearing.whisper import RATE, Samples

HOP, WINDOW = 40, 192  # samples
STEP_S = HOP / RATE
BANDS_HZ = (120, 500, 1100, 2200, 4000, 7600)
# How far above its usual power chance takes each band: the narrower, the further.
CHANCE = np.array([4.0, 3.4, 2.8, 2.4, 2.1])
AUDIBLE_DB = 28.0  # below the verse's loudest sound. A breath is fainter, and a whispered syllable is not.
SYLLABLE_DB = 22.0  # the same, for a sound that stands apart from the rest
MURMUR_DB = 26.0  # talk fainter than this does not disturb the dating
READER_DB = 9.0  # a sound this near the loudest is surely the reader
WHISPER_DB = 6.0  # a syllable with no vowel may be fainter still
REACH_S, CLOSED_REACH_S, FURTHEST_REACH_S = 0.36, 0.5, 0.75  # how long before the steady voice a verse may begin
JOINED_S = 0.02  # a consonant runs into its vowel
CLOSURE_S = 0.17  # the silence inside あき or ひと, before the k or t
SYLLABLE_S = 0.08  # at the shortest
FINEST_S = 0.025
SOFT_S = 0.015  # a hiss has no sharp beginning
LAG_S = 0.008  # before a sound has filled enough of the window to show
VOICELESS = "かきくけこさしすせそたちつてとはひふへほ"
WHISPERED = "きくしすちつひふ"  # these lose their vowel before a voiceless sound
# Under another voice:
NEAR_S = 0.35  # how far off the speech model may be
BEFORE_S, AFTER_S = 0.3, 0.08  # new overtones are those of a vowel that the moments before it lacked
UNDER_S = 0.2  # the uncertainty, since a soft beginning is covered
CONSONANT_S = 0.06


@dataclass(frozen=True)
class Onset:
    time_s: float
    plus_minus_s: float


def first_sound(
    track: SoundTrack, voice_s: float, pause_s: float, kana: str = "", about_s: float | None = None
) -> Onset:
    """Works back from steady voice at `voice_s`, through a pause of `pause_s`. `kana` is the verse, if known.

    `about_s` is where the speech model has it begin. A hoarse or distorted first word is not found as steady voice.
    """
    closes = len(kana) < 2 or kana[1] in VOICELESS
    whispered = closes and kana[:1] in WHISPERED
    reach_s = CLOSED_REACH_S if closes else REACH_S
    if about_s is not None and voice_s - about_s > REACH_S:
        reach_s = FURTHEST_REACH_S
    lead_s = max(0.7, 1.6 * reach_s - 0.1)
    reach_s, from_s = min(reach_s, pause_s), voice_s - lead_s
    power = _band_power(track, from_s, voice_s + 2.0)
    voice = round(lead_s / STEP_S)
    earliest = voice - round(reach_s / STEP_S)
    pause = power[max(0, voice - round(max(pause_s, 0.03) / STEP_S)) : voice]
    noise = 1.35 * np.quantile(pause, 0.25, axis=0) + 1e-14
    # A slap is louder than the reader, but too brief to move a median.
    peak = 1.5 * ndimage.median_filter(power[voice:].sum(1), 48).max()
    excess = np.maximum(power - noise, 0) * (power > CHANCE * noise)
    level_db = 10 * np.log10(excess.sum(1) / (peak + 1e-14) + 1e-9)
    fainter_db = WHISPER_DB * whispered
    sounds = (
        np.flatnonzero(np.diff(level_db > -AUDIBLE_DB - fainter_db, prepend=False, append=False))
        .reshape(-1, 2)
        .tolist()
    )
    earlier = [(first, last) for first, last in sounds if first < voice + 0.06 / STEP_S and last > earliest]
    if not earlier:
        return Onset(round(voice_s, 3), 0.15)
    start, doubt_s, bridged = earlier[-1][0], 0.0, False
    for first, last in reversed(earlier[:-1]):
        gap_s, length_s = (start - last) * STEP_S, (last - first) * STEP_S
        loud = level_db[first:last].max() > -SYLLABLE_DB - 2 * fainter_db
        if gap_s <= JOINED_S or (start > voice and length_s > JOINED_S):
            start = first
        elif length_s >= 0.03 and gap_s <= CLOSURE_S and loud and not bridged:
            if first < earliest or _is_slap(level_db[first:last]):
                doubt_s = max(doubt_s, (start - max(first, earliest)) * STEP_S * closes)
                break
            bridged = True
            if closes or gap_s <= 3 * JOINED_S:
                start = first
            else:
                doubt_s = max(doubt_s, (start - first) * STEP_S)
    if start < earliest or (start < voice - 0.05 / STEP_S and _is_slap(level_db[start:voice])):
        # Some other sound runs into the verse, so only the voice itself is left to go by.
        start = max(earliest, voice - round((0.07 if kana[:1] in VOICELESS else 0.03) / STEP_S))
        doubt_s = 0.15
    if whispered and (voice - start) * STEP_S < SYLLABLE_S:
        doubt_s = max(doubt_s, 0.14)  # the whole first syllable may have gone unheard
    low = power[:, :2].sum(1)
    lull = low[max(0, start - round(min(0.45, pause_s / 2) / STEP_S) - 8) : start - 4]
    if np.quantile(lull, 0.75) > max(peak * 10 ** (-MURMUR_DB / 10), 2.5 * np.quantile(lull, 0.15)):
        # Other people are talking, so the sound that was found may be theirs.
        doubt_s = max(doubt_s, 0.25)
    if _among_talkers(track, voice_s):
        doubt_s = max(doubt_s, int(np.argmax(level_db[start:] > -READER_DB)) * STEP_S)
    # Noise may hide a soft beginning.
    hidden_db = 10 * np.log10((noise * CHANCE).sum() / (peak + 1e-14)) + AUDIBLE_DB
    masked_s = float(np.interp(hidden_db, (8, 16, 26), (0.0, 0.025, 0.1)))
    soft_s = SOFT_S if kana[:1] in VOICELESS else 0.0
    time_s = from_s + start * STEP_S - LAG_S - masked_s / 2
    return Onset(round(max(0.0, time_s), 3), round(max(FINEST_S + soft_s + masked_s, doubt_s), 3))


def onset_under_a_voice(sound: Callable[[float, float], Samples], about_s: float, kana: str) -> Onset:
    """Where there is no silence to work back to, a verse begins with overtones that were not there before."""
    window, hop = 4 * WINDOW, 4 * HOP
    before, after = round(BEFORE_S * RATE / hop), round(AFTER_S * RATE / hop)
    from_s = about_s - NEAR_S - BEFORE_S - window / RATE
    windows = np.lib.stride_tricks.sliding_window_view(sound(from_s, about_s + NEAR_S + 2 * AFTER_S), window)[::hop]
    level = np.abs(fft.rfft(windows * np.hanning(window)))[:, round(BANDS_HZ[0] * window / RATE) :]
    known = ndimage.maximum_filter1d(level, 3, axis=1)
    places = np.arange(before, len(level) - after - 2)
    # A median passes over a slap.
    fresh = np.array(
        [
            np.maximum(np.median(level[at + 2 : at + 2 + after], 0) - known[at - before : at].max(0), 0).sum()
            for at in places
        ]
    )
    times_s = from_s + (places * hop + 0.7 * window) / RATE
    vowel_s = float(times_s[np.argmax(fresh * np.exp(-(((times_s - about_s) / NEAR_S) ** 2)))])
    return Onset(round(max(vowel_s - CONSONANT_S * (kana[:1] in VOICELESS), 0.0), 3), UNDER_S)


def _among_talkers(track: SoundTrack, voice_s: float) -> bool:
    """Fainter voices have lately been heard, so a faint beginning may be one of them."""
    reader_db = track.loudness_db(voice_s, voice_s + 2)
    lately = [phrase for phrase in track.phrases() if voice_s - 30 < phrase.start_s < voice_s and phrase.hush_s > 0.05]
    below_db = [reader_db - track.loudness_db(phrase.start_s, phrase.end_s) for phrase in lately]
    return sum(READER_DB < db < AUDIBLE_DB for db in below_db) >= 3


def _band_power(track: SoundTrack, start_s: float, end_s: float) -> NDArray[np.float64]:
    # Each row ends, rather than centres, near its time, so that a loud sound does not seem to come early.
    samples = track.samples(start_s - 0.8 * WINDOW / RATE, end_s)
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP]
    spectrum = np.abs(fft.rfft(windows * np.hanning(WINDOW), 256)) ** 2
    bands = np.add.reduceat(spectrum, [round(hz * 256 / RATE) for hz in BANDS_HZ], axis=1)[:, :-1]
    return np.maximum(ndimage.uniform_filter1d(bands, 5, axis=0, origin=1), 0)


def _is_slap(level_db: NDArray[np.float64]) -> bool:
    """At its loudest at once, and then dying away. A syllable swells, or holds."""
    attack = round(0.025 / STEP_S)
    if len(level_db) < 2 * attack + 2:
        return False
    top_db = level_db[:attack].max()
    return bool(top_db > -3 and level_db[2 * attack : 3 * attack].max() < top_db - 4)
