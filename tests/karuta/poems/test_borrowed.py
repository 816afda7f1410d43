"""The poems of another match of the same reading."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import karuta
from karuta.errors import KarutaError
from karuta.poems.borrowed import Lent, in_the_same_order, lender, lent_by, lined_up, uncovered
from karuta.poems.motion import Movement
from karuta.store.folder import decide
from reading.hearing.choice import Candidate, Heard
from tests.karuta.command import karuta as command
from tests.karuta.slowed import recut

DEMO = Path(__file__).parents[3] / "sample_videos" / "demo.mp4"
ONSETS_S = np.cumsum(np.random.default_rng(0).uniform(15, 40, 20)).round(2).tolist()
LENT = [Lent(time_s, poem) for poem, time_s in enumerate(ONSETS_S, 1)]


def takes(poems, lag_s, named=True):
    waits_s = np.random.default_rng(1).uniform(0.3, 1.0, len(poems))
    return [
        Movement(ONSETS_S[poem - 1] + lag_s + wait_s, 0.1, gone=frozenset([poem] * named))
        for poem, wait_s in zip(poems, waits_s, strict=True)
    ]


def heard(time_s, poem):
    return Heard(time_s, 0.03, (Candidate(poem, 30, 30),))


def assert_placed(found, poems, lag_s):
    assert [cue.poem for cue in found] == list(poems)
    assert all(abs(cue.time_s - ONSETS_S[cue.poem - 1] - lag_s) <= cue.plus_minus_s for cue in found)


def judged(folder, readings):
    """B holds one card, and takes it at the reading that has a third field."""
    events = [{"type": "counts", "time_s": 0, "A": 5, "B": 1}]
    for time_s, poem, *live in readings:
        events.append({"type": "reading", "time_s": time_s, "poem": poem} | ({"card_side": "B"} if live else {}))
        events += [{"type": "touch", "time_s": time_s + 1, "player": "B", "poem": poem}] * len(live)
    karuta.judge(events, folder)
    return folder


@pytest.mark.parametrize("named", [True, False], ids=["by the cards", "by the rhythm"])
def test_a_silent_video_of_the_middle_gets_its_own_part_with_the_dead_poems(named):
    lag_s = 5 - ONSETS_S[4]
    found = lined_up(LENT, [], lambda: takes([5, 7, 8, 11, 12, 14], lag_s, named), ONSETS_S[14] + lag_s + 5)
    assert_placed(found, range(5, 16), lag_s)
    assert {cue.sure for cue in found} == {1}


def test_a_second_camera_on_the_same_mat_is_placed_by_the_very_takes():
    lent = [replace(each, contact_s=each.time_s + 0.7 + each.poem % 3) for each in LENT]
    strokes = [Movement(each.contact_s + 7 - 0.28, 0.1, gone=frozenset([each.poem])) for each in lent[::2]]
    assert_placed(found := lined_up(lent, [], lambda: strokes, 1000), range(1, 21), 7)
    assert max(cue.plus_minus_s for cue in found) < 0.25


def test_a_camera_that_was_stopped_flags_the_poems_that_may_lie_on_either_side():
    found = lined_up(LENT, [], lambda: takes([1, 2, 4], 30) + takes([7, 8, 10], 22), ONSETS_S[9] + 25)
    assert [cue.poem for cue in found if cue.sure < 1] == [5, 6]
    assert_placed(found[-4:], range(7, 11), 22)


def test_poor_sound_dates_the_rest_and_goes_on_past_the_other_match():
    own = [heard(ONSETS_S[poem - 1] + 9, said) for poem, said in [(2, 2), (4, 77), (5, 5), (8, 8)]]
    found = lined_up(LENT[:6], own, lambda: pytest.fail("the sound is enough"), 1000)
    assert_placed(found, [1, 2, 3, 4, 5, 6, 8], 9)
    assert [cue.poem for cue in found[:6] if cue.sure < 1] == [4]


def test_a_reading_that_the_other_match_lacks_is_flagged_unless_it_was_struck_out():
    lent = [LENT[0], replace(LENT[1], struck=True), LENT[3]]
    found = lined_up(lent, [heard(each.time_s, each.poem) for each in LENT[:4]], list, 1000)
    assert [(cue.poem, cue.reading((), None, None).sure > 0.9) for cue in found] == [(1, True), (3, False), (4, True)]


def test_play_that_the_other_camera_missed_is_named():
    strokes = takes([1, 2, 5, 6, 7], 0)
    [warning] = uncovered(lined_up(LENT[4:], [], lambda: strokes, ONSETS_S[7]), strokes)
    assert f"from {strokes[0].time_s:.0f} s" in warning


def test_another_reading_does_not_line_up():
    strokes = [
        replace(s, gone=frozenset([p])) for s, p in zip(takes(range(1, 7), 0), [9, 3, 17, 1, 12, 6], strict=True)
    ]
    assert lined_up(LENT, [], lambda: strokes, 1000) is None
    assert not in_the_same_order(LENT, [], lambda: strokes)


def test_one_take_alone_is_flagged():
    [cue] = lined_up(LENT, [], lambda: takes([3], 4 - ONSETS_S[2]), 10)
    assert cue.poem == 3 and cue.sure < 0.9


def test_corrections_and_the_readings_after_the_end_are_lent(tmp_path):
    folder = judged(tmp_path / "other", [(10, 1), (30, 2), (50, 3), (90, 5, "live"), (110, 6), (130, 7)])
    for decision in [(10, "poem", 11), (30, "void", True), (70, "round", 4)]:
        decide(folder, *decision)
    lent = [each for each in lent_by(lender(folder / "match.json")) if not each.struck]
    assert [(each.time_s, each.poem) for each in lent] == [(10, 11), (50, 3), (70, 4), (90, 5), (110, 6), (130, 7)]


def test_a_folder_that_holds_no_match_is_refused(tmp_path):
    with pytest.raises(KarutaError, match="not a match folder"):
        karuta.review(DEMO, tmp_path / "match", reads=tmp_path)
    assert "not a match folder" in command("batch", DEMO.parent, "--reads", tmp_path, "--out", tmp_path / "out")[1]


@pytest.mark.slow
def test_a_silent_video_is_ruled_by_another_match_s_poems(tmp_path):
    other = judged(tmp_path / "other", [(80, 1), (121.546, 70), (138.718, 74), (155.89, 79), (173.786, 41)])
    recut(tmp_path / "a.mp4", DEMO.with_stem("endgame"), 19, 52, alter=lambda samples: None)
    rounds = karuta.review(tmp_path / "a.mp4", tmp_path / "match", reads=other).record["rounds"]
    assert [(each["poem"], each["taker"], each["needs_review"]) for each in rounds] == [
        (70, "B", False),
        (74, "A", False),
    ]
