"""Slow motion that only its sound gives away. The samples have a synthetic reader."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy import signal

from karuta.clips.videos import open_recording
from karuta.media.pace import ORDINARY, Pace
from karuta.media.video import Recording
from karuta.models.speech import speech_model
from karuta.poems.slow_motion import paces
from karuta.run.review import review_recording
from karuta.store.folder import open_match, stored_header
from karuta.web.frames import Frames
from reading.settings import Hearing
from tests.karuta.slowed import RATE, clock, recut

SAMPLES = Path(__file__).parents[3] / "sample_videos"
DEMO = SAMPLES / "demo.mp4"
ONSET_S, CONTACT_S = 54.827, 55.667  # of poem 9
model = cache(lambda: speech_model(Hearing()))


def no_model():
    raise AssertionError("an ordinary video must not pay for the speech model")


def test_the_two_clocks_of_a_file_are_each_other_s_inverse():
    pace = Pace(knots=((2, 2), (3, 2.5), (11, 3.5)))
    assert pace.real_s([1, 7, 12]) == pytest.approx([1, 3, 4.5])
    assert pace.played_s([1, 3, 4.5]) == pytest.approx([1, 7, 12])
    assert list(pace.stretches()) == [(2, 3.5, 8)]


@pytest.mark.parametrize("name", ["demo", "endgame"])
def test_an_ordinary_video_is_left_alone(name):
    assert paces(Recording([SAMPLES / f"{name}.mp4"]), no_model) == [ORDINARY]


@pytest.mark.parametrize(
    ("factor", "stretch", "ramp_s"),
    [(4, (22.3, 23.6), 0.15), (8, (21.5, 23.2), 0), (2, (22, 24), 0.3), (4, (22, 30), 0.1), (4, (10, 23), 0.1)],
)
def test_a_slowed_stretch_is_found_with_its_ramps(tmp_path, factor, stretch, ramp_s):
    start_s = recut(tmp_path / "a.mp4", DEMO, 19, 25, factor, stretch, ramp_s)
    [pace] = paces(Recording([tmp_path / "a.mp4"]), no_model)
    real_s, played_s = (each[:-1000] for each in clock(25 - start_s, factor, np.subtract(stretch, start_s), ramp_s))
    assert np.abs(pace.real_s(played_s) - real_s).max() < 0.08


@pytest.mark.parametrize("fault", ["muffled", "wind", "dropout"])
def test_other_things_that_dull_the_sound_are_not_slow_motion(tmp_path, fault):
    def spoil(samples):
        part = slice(5 * RATE, 8 * RATE)
        gust = np.random.default_rng(0).normal(0, 5, len(samples))
        sound, top_hz = {"muffled": (samples, 1500), "wind": (gust, 120), "dropout": (0 * samples, 120)}[fault]
        samples[part] = signal.sosfilt(signal.butter(8, top_hz, fs=RATE, output="sos"), sound)[part]
        return samples

    recut(tmp_path / "a.mp4", DEMO, 19, 27, alter=spoil)
    assert paces(Recording([tmp_path / "a.mp4"]), model) == [ORDINARY]


@pytest.mark.parametrize(
    ("factor", "kept"),
    [
        (4, False),
        *(pytest.param(*each, marks=pytest.mark.slow) for each in [(2, False), (8, False), (4, True), (8, True)]),
    ],
)
def test_the_reader_gives_the_factor_of_a_file_slowed_throughout(tmp_path, factor, kept):
    recut(tmp_path / "a.mp4", DEMO, 19, 27, factor, kept=kept)
    assert paces(Recording([tmp_path / "a.mp4"]), model) == [Pace(factor)]


@pytest.mark.slow
@pytest.mark.parametrize(("factor", "stretch"), [(8, None), (4, (55.0, 56.6))])
def test_a_slowed_take_is_ruled_and_shown_in_real_seconds(tmp_path, factor, stretch):
    start_s = recut(tmp_path / "a.mp4", DEMO, 52, 60, factor, stretch)
    review_recording([tmp_path / "a.mp4"], tmp_path / "match")
    match = open_match(tmp_path / "match")
    [played] = match["rounds"]
    assert (played["poem"], played["taker"], played["needs_review"]) == (9, "B", False)
    assert played["onset_s"] + start_s == pytest.approx(ONSET_S, abs=0.05)
    assert played["contact_s"] + start_s == pytest.approx(CONTACT_S, abs=0.05)
    shown = Frames(open_recording(tmp_path / "match", match)).at(played["contact_s"])
    original = Frames(Recording([DEMO]))
    assert shown.jpeg in [original.at(CONTACT_S, step).jpeg for step in (-1, 0, 1)]
    assert stored_header(tmp_path / "match").sources[0].pace == tuple(map(tuple, match["sources"][0]["pace"]))
