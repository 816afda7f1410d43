"""How far a sound was slowed. Slowing lowers the voice, the hall's noise and the top of the sound alike."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import fft, signal

from reading.hearing.recital import FIRST_LINE
from reading.hearing.scores import CLEAR_LEAD, NAMED, Ear, Hypotheses
from reading.hearing.spotting import KANA_S, WINDOW_S
from reading.hearing.track import voiced_s
from reading.hearing.whisper import Samples

Spectra = NDArray[np.float64]  # the power in each of BANDS_HZ, with a row for each moment
MOMENT_S = 0.043
STEPS = 12  # to an octave
BANDS_HZ = 24 * 2 ** (np.arange(10 * STEPS) / STEPS)
BAND_OCTAVES = 1 / 3
BLUR_STEPS = 2  # half a band: a quiet moment seems to end this much lower than a loud one
LOUD_DB = 20.0  # below the loudest: a voice, and not the room
FLOOR_DB = 65.0  # below the loudest: a room's noise is above this, and what an encoder cuts off is below it
VOICE_DB = 45.0  # the same for a voice's overtones
DULL = 0.6  # of the highest sound in the file. Slowing halves it at the least
HIGHEST_HZ = 26_000  # that a camera records, with a band to spare
DEEPEST_HZ, SHRILLEST_HZ = 280, 1500  # between which the middle of a voice's power lies
DEEP_HZ = 400  # below this it is a man's, or a woman's slowed twice
GROWL_HZ = 150  # no voice has the middle of its power as low as this
RESOLVED_HZ = 150  # a moment is too short to tell lower bands apart
FACTORS = (2, 3, 4, 5, 6, 8, 10, 12, 16)
RAMP_DB = 0.5  # of misfit, added for a speed that is neither the ordinary nor the slow one
FILLED = 0.8  # of the usual top
PER_STEP_DB, MOST_DB = 1.0, 12.0  # of misfit, for a top that is not where the slowing would put it
LEAST_VOICE_S = 0.2
# Where the pitch was kept:
SYLLABLES_HZ = (300, 4000)
LATER_S = 0.0625  # in which a voice changes by 3 dB or more, in half of its moments
DRAWN_OUT_DB = 2.6
LEAST_DRAWN_OUT = 1.75  # a reader may well be slower than usual by less
PACE_TRIES = (4, 8)  # Whisper follows a verse at half or twice its pace


def spectra(moments: Samples, rate: int) -> Spectra:
    """Each row is a moment of sound."""
    length = moments.shape[-1]
    # This window leaks less than FLOOR_DB.
    power = np.abs(fft.rfft(moments * signal.get_window("blackmanharris", length).astype(np.float32))) ** 2
    edges_hz = (np.arange(power.shape[-1]) + 0.5) * rate / length
    lows, highs = (BANDS_HZ[:, None] * 2 ** (way * BAND_OCTAVES / 2) for way in (-1, 1))
    shares = np.clip(np.minimum(highs, edges_hz) - np.maximum(lows, edges_hz - rate / length), 0, None) * length / rate
    return np.asarray(power @ shares.T.astype(np.float32) + 1e-30, float)


def loud(looks: Spectra) -> NDArray[np.bool_]:
    return np.asarray(looks.max(1) >= _below(looks, LOUD_DB))


def dull_runs(looks: Spectra) -> Iterator[tuple[int, int, int, int]]:
    """Where the top of the sound is missing: the last look before that has it, the first and the last loud look that
    lack it, and the next that has it. The outer two may lie just beyond the ends.
    """
    tops_hz, is_loud = _tops_hz(looks, _below(looks, FLOOR_DB)), loud(looks)
    bright = np.flatnonzero(tops_hz > DULL * tops_hz.max())
    low_hz = max(_middle_hz(looks[bright].sum(0)) / np.sqrt(FACTORS[0]), GROWL_HZ)
    for before, after in pairwise([-1, *bright.tolist(), len(looks)]):
        dull = before + 1 + np.flatnonzero(is_loud[before + 1 : after])
        # A hand over the microphone takes the top off too, but leaves the voice where it was.
        if len(dull) and _middle_hz(looks[dull].sum(0)) < low_hz:
            yield before, int(dull[0]), int(dull[-1]), after


class Shifts:
    """Finds by how much a moment lies lower than any of the `ordinary` ones, from the same file."""

    def __init__(self, ordinary: Spectra) -> None:
        self._ordinary, self._floor = ordinary, _below(ordinary, FLOOR_DB)
        lowest_hz, self._top_hz = np.quantile(_tops_hz(ordinary, self._floor), (0.1, 0.5))
        # If the room's noise fills the sound to the top, a moment that ends lower is slowed, whatever else it is like.
        self._filled = lowest_hz > FILLED * self._top_hz

    def factor(self, moments: Spectra) -> int:
        """1 if they were not slowed."""
        factors = (1, *FACTORS)
        factor = factors[int(self._misfits_db(moments, list(map(_steps, factors))).sum(0).argmin())]
        return factor if factor * _middle_hz(moments.sum(0)) < SHRILLEST_HZ else 1

    def ramp(self, moments: Spectra, factor: int) -> NDArray[np.float64]:
        """The slowing at each moment, which rises from none to `factor` and never falls."""
        steps = _steps(factor)
        totals = self._misfits_db(moments, range(steps + 1))
        totals[:, 1:-1] += RAMP_DB
        totals[:, 1 : BLUR_STEPS + 1] = totals[:, -1 - BLUR_STEPS : -1] = np.inf
        for at in range(1, len(totals)):
            totals[at] += np.minimum.accumulate(totals[at - 1])
        path = [steps]
        for row in totals[::-1]:
            path.append(int(row[: path[-1] + 1].argmin()))
        return np.asarray(float(factor) ** (np.array(path[:0:-1]) / steps))

    def _misfits_db(self, moments: Spectra, shifts: Sequence[int]) -> NDArray[np.float64]:
        kept = BANDS_HZ > RESOLVED_HZ
        heard = 10 * np.log10(moments[:, kept] + self._floor)
        dropped = STEPS * np.log2(self._top_hz / _tops_hz(moments, self._floor))
        misfits = []
        for shift in shifts:
            known = 10 * np.log10(np.pad(self._ordinary[:, shift:], ((0, 0), (0, shift)))[:, kept] + self._floor)
            apart = (heard**2).sum(1)[:, None] - 2 * heard @ known.T + (known**2).sum(1)
            off = np.maximum(shift - dropped, dropped - shift - BLUR_STEPS / 2 if self._filled else 0)
            misfits.append(np.sqrt(np.maximum(apart.min(1), 0) / kept.sum()) + np.clip(PER_STEP_DB * off, 0, MOST_DB))
        return np.stack(misfits, axis=1)


def is_deep(looks: Spectra) -> bool:
    return _voice_hz(looks) <= DEEP_HZ


def is_drawn_out(looks: Spectra, later: Spectra) -> bool:
    """Whether the sound changes more slowly than any voice. Each of `later` is from LATER_S after its look."""
    both = np.stack([looks, later])[:, loud(looks)][..., (SYLLABLES_HZ[0] < BANDS_HZ) & (SYLLABLES_HZ[1] > BANDS_HZ)]
    levels_db = 10 * np.log10(both + 1e-3 * both.max(axis=(0, 2), keepdims=True))
    return bool(np.median(np.sqrt(((levels_db[0] - levels_db[1]) ** 2).mean(axis=1))) < DRAWN_OUT_DB)


def possible_factors(looks: Spectra, factors: Sequence[float]) -> list[float]:
    """Those by which the whole may have been slowed. There are none if it may be a voice as it is."""
    if not is_deep(looks):
        return []
    middle_hz = _voice_hz(looks)
    top_hz = float(
        np.median(_tops_hz(looks, _below(looks, VOICE_DB if middle_hz < DEEPEST_HZ else FLOOR_DB))[loud(looks)])
    )
    return [k for k in factors if DEEPEST_HZ < k * middle_hz < SHRILLEST_HZ and k * top_hz < HIGHEST_HZ]


def best_heard(
    ear: Callable[[], Ear],
    around: Callable[[float, float], Samples],
    factors: Sequence[float],
    moments_s: Sequence[float],
) -> float:
    """The factor at which a verse is heard, or 1. Pitch alone cannot tell a woman slowed 8 times from a man slowed 4.

    `around` gives WINDOW_S of sound about a moment of the file, sped up by a factor.
    """
    totals = dict.fromkeys([1.0, *factors], 0.0)
    for moment_s in moments_s:
        sounds = {factor: around(moment_s, factor) for factor in totals}
        if all(voiced_s(sounds[factor]) < WINDOW_S / 8 for factor in factors):
            continue
        for factor, samples in sounds.items():
            hypotheses = Hypotheses(ear(), samples, 0.0)
            totals[factor] += max(hypotheses.of(hypotheses.best([], 0)).score, 0.0)
        second, first = sorted(totals.values())[-2:]
        if first > second + NAMED + CLEAR_LEAD:
            break
    best = max(totals, key=totals.__getitem__)
    return best if totals[best] > max(NAMED, totals[1.0] + CLEAR_LEAD) else 1.0


def by_pace(
    ear: Callable[[], Ear],
    around: Callable[[float, float], Samples],
    factors: Sequence[float],
    moments_s: Sequence[float],
) -> float:
    """The same for a voice that has kept its pitch: the factor that brings its syllables nearest to a chant's."""
    slowings: list[float] = []
    for moment_s in moments_s:
        for factor in PACE_TRIES:
            if voiced_s(samples := around(moment_s, factor)) < WINDOW_S / 8:
                continue
            hypotheses = Hypotheses(ear(), samples, 0.0)
            spoken = hypotheses.of(verse := hypotheses.best([], 0))
            written = hypotheses.likeness.fit(verse).said
            times_s = spoken.times_s[written.start + 1 : written.stop]
            if spoken.score >= NAMED and len(times_s) > FIRST_LINE:
                slowings.append(factor * (times_s[-1] - times_s[0]) / (len(times_s) - 1) / KANA_S)
        if len(slowings) > len(PACE_TRIES):
            break
    if not slowings or (slowed := float(np.median(slowings))) < LEAST_DRAWN_OUT:
        return 1.0
    return min(factors, key=lambda factor: abs(np.log(factor / slowed)), default=1.0)


def _voice_hz(looks: Spectra) -> float:
    """What is always there is the room, whose rumble is deep at any speed."""
    return _middle_hz(np.maximum(looks[loud(looks)] - 4 * np.quantile(looks, 0.2, axis=0), 0).sum(0))


def _steps(factor: float) -> int:
    return round(STEPS * float(np.log2(factor)))


def _below(looks: Spectra, below_db: float) -> float:
    """The power that far below the loudest, a slap apart."""
    return float(np.quantile(looks.max(1), 0.9) * 10 ** (-below_db / 10))


def _middle_hz(power: Spectra) -> float:
    return float(np.exp(np.average(np.log(BANDS_HZ), weights=power + 1e-30)))


def _tops_hz(looks: Spectra, floor: float) -> NDArray[np.float64]:
    """Where each look's sound ends, going up from its strongest band. A crude resampler leaves islands beyond that."""
    faint = (looks < floor) & (np.arange(len(BANDS_HZ)) >= looks.argmax(1)[:, None])
    gaps = np.lib.stride_tricks.sliding_window_view(np.pad(faint, ((0, 0), (0, 4)), constant_values=True), 5, axis=1)
    ended = np.asarray(gaps.all(axis=2))
    ended[:, -1] = True
    return np.asarray(BANDS_HZ[ended.argmax(1)])
