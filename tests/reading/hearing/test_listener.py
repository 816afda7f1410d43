"""A synthetic reader in a simulated hall, through the real speech model."""

from functools import cache

import numpy as np
import pytest
from scipy import signal

from benchmarks.halls import Hall, Room, applause, silence, slap, trimmed
from karuta.models.speech import speech_model
from reading.chant import KATAKANA, chant
from reading.hearing.listener import Listener
from reading.hearing.whisper import RATE
from reading.likeness import Verse, verses
from reading.settings import Hearing

pyopenjtalk = pytest.importorskip("pyopenjtalk")


@pytest.fixture(scope="module")
def whisper():
    return speech_model(Hearing())


@cache
def spoken(text):
    return trimmed(signal.resample_poly(pyopenjtalk.tts(text, speed=0.9, half_tone=-3, use_vanilla=True)[0], 1, 3))


def lines(poem, half, pause_s=0.15):
    said = [spoken(line.translate(KATAKANA)) for line in verses()[Verse(poem, half)].split()]
    return np.concatenate([part for line in said for part in (line, silence(pause_s))][:-1])


def upper(poem, pause_s=0.15):
    return lines(poem, "upper", pause_s), poem


def lower(poem, pause_s=0.15):
    return lines(poem, "lower", pause_s)


def stage(*script):
    """Numbers are seconds of silence. A sound paired with a poem is a round, and draws a slap."""
    rng, parts, truth = np.random.default_rng(1), [silence(1.5)], []
    for part in script:
        if isinstance(part, tuple):
            truth.append((sum(map(len, parts)) / RATE, part[1]))
            part = np.pad(part[0], (0, max(0, RATE - len(part[0]))))
            part[RATE // 2 :][: RATE // 4] += slap(rng)
        parts.append(silence(part) if np.isscalar(part) else part)
    return Room(Hall(0.4, 0.3, 25), rng)(np.concatenate([*parts, silence(1)])), truth


def hear(whisper, sound, piece=RATE, verse="upper"):
    listener = Listener(whisper, verse)
    heard = [one for at in range(0, len(sound), piece) for one in listener.feed(sound[at : at + piece], at / RATE)]
    return [one.reading(()) for one in heard + listener.finish()]


def assert_all_heard(whisper, *script):
    sound, truth = stage(*script)
    readings = hear(whisper, sound)
    assert [reading.poem for reading in readings] == [poem for _, poem in truth]
    for reading, (onset_s, _) in zip(readings, truth, strict=True):
        assert abs(reading.time_s - onset_s) <= min(reading.plus_minus_s, 0.06)
        assert reading.sure >= 0.9
        assert reading.broke_off_after is None
    return readings


def test_a_chant_at_the_traditional_pace(whisper):
    def sung(poem, half):
        seconds, held_s = (6, 0) if half == "upper" else (8, 3)
        return trimmed(signal.resample_poly(chant(verses()[Verse(poem, half)], seconds, held_s=held_s), 1, 3))

    script = sung(0, "lower"), 1, (sung(33, "upper"), 33), 4, sung(33, "lower"), 1, (sung(18, "upper"), 18)
    assert all(0.1 < reading.syllable_s < 0.4 for reading in assert_all_heard(whisper, *script))


def test_the_opening_poem_is_no_round_though_two_poems_start_like_it(whisper):
    opening = upper(0)[0], 1, lower(0), 1, lower(0)
    assert_all_heard(whisper, *opening, 1, upper(88), 3, lower(88), 1, upper(19), 3, lower(19))


def test_look_alikes_from_a_fast_reader_who_skips_the_lower_verses(whisper):
    assert_all_heard(whisper, *(part for poem in (31, 64, 15, 50, 11, 76, 83, 93) for part in (upper(poem), 1.2)))


def test_an_amateur_who_hesitates_inside_verses_and_hurries_between_them(whisper):
    assert_all_heard(whisper, upper(15, 1.3), 2, lower(15, 1.0), 0.3, upper(31, 0.7), 1, lower(31), 0.3, upper(50))


def test_talk_applause_and_a_long_pause_are_no_rounds(whisper):
    talk = spoken("今のは私が先だったと思います。"), 1, spoken("ヨノナカワ"), 1, applause(np.random.default_rng(0), 3)
    thanks = spoken("ありがとうございました。")
    assert_all_heard(whisper, lower(0), 1, upper(31), 2, *talk, 70, lower(31), 1, upper(15), 2, lower(15), 1, thanks)


def test_an_upper_verse_read_twice_over_is_one_round(whisper):
    assert_all_heard(whisper, lower(0), 1, upper(31), 2, upper(31)[0], 2, lower(31))


def test_a_reading_that_breaks_off_is_reported_so_and_may_come_again(whisper):
    sound, truth = stage(lower(15), 1, spoken("アサボラケ"), 4, lower(15), 1, upper(64), 2, lower(64))
    broken, whole = hear(whisper, sound)
    assert broken.poem in (31, 64)
    assert broken.broke_off_after == 5
    assert broken.sure < 0.9
    assert (whole.poem, whole.time_s) == (64, pytest.approx(truth[0][0], abs=0.06))


def test_a_stumble_and_a_fresh_start_are_one_round(whisper):
    sound, truth = stage(lower(15), 1, spoken("アサ"), 1, upper(64), 2, lower(64))
    [reading] = hear(whisper, sound)
    assert (reading.poem, reading.time_s) == (64, pytest.approx(truth[0][0], abs=0.06))


def test_a_drowned_upper_verse_is_named_by_its_lower_one_and_flagged(whisper):
    sound, _ = stage(lower(15), 1, applause(np.random.default_rng(0), 3), 2, lower(31))
    [reading] = hear(whisper, sound)
    assert reading.poem == 31
    assert reading.sure < 0.9
    assert abs(reading.time_s - (2.5 + len(lower(15)) / RATE)) < reading.plus_minus_s


def test_verses_that_disagree_are_flagged(whisper):
    [reading] = hear(whisper, stage(lower(0), 1, upper(31), 2, lower(64))[0])
    assert {reading.poem, reading.runners_up[0]} == {31, 64}
    assert reading.sure < 0.9


def test_the_size_of_the_pieces_makes_no_difference(whisper):
    sound, _ = stage(upper(15))
    assert hear(whisper, sound, 333) == hear(whisper, sound, len(sound)) != []


@pytest.mark.parametrize("hasty", [False, True])
def test_a_poem_can_be_named_while_it_is_still_being_read(whisper, hasty):
    sound, [(onset_s, _)] = stage(lower(0), 1, upper(15))
    listener = Listener(whisper)
    assert listener.feed(sound[: round((onset_s + 2.8) * RATE)], 0.0) == []
    _, heard = listener.peek(hasty=hasty)
    assert (heard.poem, heard.time_s) == (15, pytest.approx(onset_s, abs=0.06))


def test_a_gap_in_the_sound_does_not_shift_what_follows(whisper):
    sound, [(onset_s, _)] = stage(upper(15))
    listener = Listener(whisper)
    heard = listener.feed(silence(1), 0.0) + listener.feed(silence(1), 3.0) + listener.feed(sound, 5000.0)
    assert [one.time_s for one in heard + listener.finish()] == [pytest.approx(5000 + onset_s, abs=0.06)]


def test_in_hokkaido_each_lower_verse_is_chanted_again_to_announce_the_next(whisper):
    sound, truth = stage(lower(0), 1, (lower(17), 17), 4, lower(17), 1, (lower(33), 33), 4, lower(33))
    readings = hear(whisper, sound, verse="lower")
    assert [(reading.time_s, reading.poem) for reading in readings] == [
        (pytest.approx(t, abs=0.1), n) for t, n in truth
    ]
