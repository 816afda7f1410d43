import numpy as np
import pytest

from reading.hearing.slaps import Slaps
from reading.hearing.whisper import RATE


def lag_found(takes):
    """Each take is a list of cracks, as (seconds after the contact, loudness)."""
    slaps, rng, lags = Slaps(), np.random.default_rng(0), []
    crack = rng.standard_normal(800) * np.exp(-np.arange(800) / 200)
    for number, cracks in enumerate(takes):
        sound = rng.normal(0, 0.002, 10 * RATE).astype(np.float32)
        for after_s, loudness in cracks:
            sound[round((4 + after_s) * RATE) :][:800] += loudness * crack
        slaps.seen(10 * number + 4)
        for second in range(10):
            slaps.feed(sound[second * RATE :][:RATE], 10 * number + second)
        lags.append(slaps.late_s)
    return lags


def test_three_takes_measure_the_lag():
    assert lag_found([[(0.3, 0.5)]] * 3) == [None, None, pytest.approx(0.3, abs=0.01)]


def test_a_drifting_lag_is_followed():
    lags = lag_found([[(-0.2 + 0.006 * number, 0.5)] for number in range(30)])
    assert lags[-1] == pytest.approx(-0.2 + 0.006 * 29, abs=0.025)


def test_the_readers_consonants_are_not_taken_for_slaps():
    takes = [[(-0.42, 0.1), (slap_s, 0.5)] for slap_s in (-0.12, 0.79, 0.0, 0.0, 0.0)]
    assert lag_found(takes) == [None] * 4 + [pytest.approx(0, abs=0.01)]
