import numpy as np
import pytest

from benchmarks.halls import LEVEL, silence, slap
from reading.hearing.onset import first_sound
from reading.hearing.track import BLOCK, KEPT_S, SoundTrack
from reading.hearing.whisper import RATE


def vowel(seconds, hz=180):
    time_s = np.arange(round(seconds * RATE)) / RATE
    return LEVEL * sum(np.sin(2 * np.pi * hz * n * time_s) / n for n in range(1, 12))


def hiss(seconds, level):
    return LEVEL * level * np.diff(np.random.default_rng(1).standard_normal(round(seconds * RATE) + 1))


def track_of(*parts, noise=0.01):
    sound = np.concatenate(parts)
    track = SoundTrack(0.0)
    for piece in track.in_step(sound + LEVEL * noise * np.random.default_rng(0).standard_normal(len(sound)), 0.0):
        track.add(piece)
    return track


def onset(kana, *parts, noise=0.01):
    track = track_of(*parts, vowel(2), silence(1), noise=noise)
    phrase = track.phrases()[0]
    return first_sound(track, phrase.start_s, phrase.pause_s, kana)


@pytest.mark.parametrize(
    ("kana", "parts"),
    [
        ("あま", [silence(2)]),
        ("すみ", [silence(2), hiss(0.12, 0.1)]),
        ("ひと", [silence(2), hiss(0.09, 0.08), silence(0.1)]),
        ("あま", [silence(1.6), hiss(0.25, 0.1), silence(0.15)]),
        ("あま", [silence(1.6), slap(np.random.default_rng(0)), silence(0.15)]),
    ],
    ids=["a vowel", "a hiss", "a whispered syllable", "after a breath", "after a slap"],
)
def test_the_first_sound_is_dated(kana, parts):
    assert onset(kana, *parts).time_s == pytest.approx(2.0, abs=0.015)


def test_noise_that_hides_a_soft_start_widens_the_uncertainty():
    clear, masked = (onset("すみ", silence(2), hiss(0.08, 0.05), noise=noise) for noise in (0.01, 0.5))
    assert clear.plus_minus_s < 0.05 < masked.plus_minus_s
    assert abs(masked.time_s - 2) <= masked.plus_minus_s


def test_hum_hiss_and_slaps_are_no_voice():
    assert (
        track_of(vowel(8, 100) + np.r_[silence(3), slap(np.random.default_rng(0)), hiss(2, 1), silence(2.75)]).phrases()
        == []
    )


def test_only_the_last_minute_is_kept():
    track = track_of(silence(1), vowel(1), silence(KEPT_S + 10), vowel(1), silence(1))
    assert [round(phrase.start_s) for phrase in track.phrases()] == [KEPT_S + 12]
    assert track.measured_s - track.start_s <= KEPT_S + BLOCK / RATE
