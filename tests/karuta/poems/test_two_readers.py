"""Which of two readers a match answers."""

import json
from pathlib import Path
from threading import Event
from unittest.mock import Mock

import numpy as np
import pytest

from karuta.media.audio.sound import sound_between
from karuta.media.video import Recording
from karuta.poems.cues import cues
from karuta.poems.motion import Movement
from karuta.poems.two_readers import TOLD_APART, TwoReaders, ours
from karuta.settings import Settings
from reading.hearing.choice import Candidate, Heard
from reading.hearing.spotting import Overheard
from tests.karuta.slowed import RATE, recut

SAMPLES = Path(__file__).parents[3] / "sample_videos"


def heard(time_s, poem, plus_minus_s=0.03):
    return Heard(time_s, plus_minus_s, (Candidate(poem, 30, 30),))


def reader(first_s, poems, loudness_db):
    """A poem every 20 s, and its lower verse 8 s before the next."""
    times_s = first_s + 20.0 * np.arange(len(poems))
    return [Overheard(heard(t, poem), loudness_db, t + 12) for t, poem in zip(times_s, poems, strict=True)]


def odds_of(strokes, own_db=0.0):
    found = sorted(reader(10, [1, 2, 3, 4], own_db) + reader(17, [11, 12, 13, 14], 0), key=lambda o: o.heard.time_s)
    return dict(zip((one.heard.poem for one in found), ours(found, strokes), strict=True))


def spotter(readings):
    answers = {"listen": [], "look_back": [], "intrusions": 0, "readings": readings, "sought": None}
    return Mock(**{f"{name}.return_value": answer for name, answer in answers.items()})


@pytest.mark.parametrize("own_db", [6, 0, -6])
def test_the_cards_that_leave_tell_the_reader_and_the_order_tells_the_dead_poems(own_db):
    odds = odds_of([Movement(10.6, 0.1, frozenset({1, 4}), frozenset({1})), Movement(70.6, 0.1, gone={4})], own_db)
    assert [poem for poem in odds if odds[poem] > TOLD_APART] == [1, 2, 3, 4]
    assert [poem for poem in odds if odds[poem] < -TOLD_APART] == [11, 12, 13, 14]


def test_strokes_tell_the_reader_where_no_card_can_be_read():
    odds = odds_of([Movement(time_s, 0.1) for time_s in (10.6, 30.9, 70.5)], -6)
    assert [poem for poem in odds if odds[poem] > 0] == [1, 2, 3, 4]


def test_with_nothing_to_go_by_no_reading_is_sure():
    assert max(map(abs, odds_of([]).values())) < TOLD_APART


def test_a_card_that_leaves_under_the_other_voice_is_a_flagged_round():
    strokes, warnings = [Movement(10.6, 0.1, gone={1}), Movement(50.6, 0.1, gone={3})], []
    found = TwoReaders(spotter(reader(10, [1], 0)), 60, Event()).followed([], lambda: strokes, warnings.append)
    assert [(one.poem, one.reading(()).sure > 0.9) for one in found] == [(1, True), (3, False)]
    assert "Two readers" in warnings[0]


def test_one_reader_costs_nothing_and_talk_costs_two_searches():
    hall = TwoReaders(searches := spotter([]), 3000, Event())
    assert not any(hall.noticed(heard(20 * n, n), pytest.fail) for n in range(1, 51))
    assert searches.listen.call_count == 0
    assert not any(hall.noticed(heard(20 * n, n, 0.3), Mock()) for n in range(51, 101))
    assert searches.listen.call_count == 2


@pytest.mark.slow
def test_the_demo_s_reader_is_followed_through_another(tmp_path):
    other = sound_between(Recording([SAMPLES / "endgame.mp4"]).sources, RATE, -5, 65)
    recut(tmp_path / "a.mp4", SAMPLES / "demo.mp4", 0, 70, alter=lambda own: own + other * own.std() / other.std() / 2)
    rounds = json.loads((SAMPLES / "demo.truth.json").read_text(encoding="utf-8"))["rounds"][:3]
    found = list(cues(Recording([tmp_path / "a.mp4"]), None, Settings()))
    assert [cue.poem for cue in found] == [each["poem"] for each in rounds]
    assert [cue.time_s for cue in found] == pytest.approx([each["onset_s"] for each in rounds], abs=0.2)
