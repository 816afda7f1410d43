"""How long a round is watched, given what vision reports."""

from types import SimpleNamespace

import numpy as np
import pytest

from calibration.field import Calibration
from karuta.watch.competitive import window
from referee.events import Doubt, Touch
from vision.thresholds import Thresholds

FIELD = Calibration.from_corners([[0, 508], [870, 508], [870, 0], [0, 0]], (870, 508))
CORNERS = np.array([[-26, -36.5], [26, -36.5], [26, 36.5], [-26, 36.5]])
OUTLINES = {poem: CORNERS + place for poem, place in {1: (409, 51), 2: (409, -51), 3: (-300, -134)}.items()}
DEAD = 99
MEASURING = SimpleNamespace(calibration=FIELD, outlines=OUTLINES, thresholds=Thresholds())


@pytest.fixture
def watching(monkeypatch):
    def watch(poem, *touches, ends_s=100, second_visit=False):
        moments = np.arange(9.5, ends_s, 0.5)
        seen = ((now, [touch for touch in touches if now - 0.5 < touch.time_s <= now], second_visit) for now in moments)
        monkeypatch.setattr(window, "observe", lambda *_: seen)
        cue = SimpleNamespace(time_s=10.0, plus_minus_s=0.0, poem=poem)
        return window.watch(MEASURING, cue, None, ends_s)

    return watch


def doubts(watched):
    return [event.code for event in watched.events if isinstance(event, Doubt)]


def test_a_fault_does_not_end_the_round_while_the_read_card_lies_there(watching):
    watched = watching(1, Touch(10.7, "A", 2), Touch(16.2, "B", 1), Touch(18, "A", 2))
    assert ([event.poem for event in watched.events], watched.until_s) == ([2, 1], 16.5)


def test_a_dead_card_is_given_up_sooner_than_a_live_one(watching):
    assert (watching(DEAD).until_s, watching(1).until_s) == (13.0, 25.5)


def test_a_late_touch_on_a_dead_card_is_tidying(watching):
    assert [watching(DEAD, Touch(time_s, "A", 2)).events[0].movement for time_s in (11, 12.9)] == ["taking", "tidying"]


def test_a_row_short_of_the_edge_may_hide_the_read_card(watching):
    assert [doubts(watching(DEAD, Touch(10.7, "A", poem))) for poem in (2, 3)] == [[], ["short_row"]]


def test_a_recording_that_ends_in_mid_round_is_a_doubt(watching):
    assert doubts(watching(1, ends_s=11)) == ["cut_short"]


def test_a_second_visit_to_a_dead_card_is_tidying_as_soon_as_the_watch_has_ended(watching):
    late = Touch(12.7, "A", 2)
    first, second = watching(DEAD, late), watching(DEAD, late, second_visit=True)
    assert (first.events[-1].movement, second.events[-1].movement) == ("taking", "tidying")


def test_a_failure_of_the_vision_is_a_doubt_and_keeps_what_was_seen(monkeypatch):
    def observe(*_):
        yield 11.0, [Touch(10.7, "A", 2)], False
        raise IndexError

    monkeypatch.setattr(window, "observe", observe)
    cue = SimpleNamespace(time_s=10.0, plus_minus_s=0.0, poem=1)
    watched = window.watch(MEASURING, cue, None, 100)
    assert (watched.events[0].poem, doubts(watched)) == (2, ["failed"])


def test_late_touches_are_doubted_if_the_take_that_was_waited_for_is_never_seen(watching):
    late = Touch(14.2, "A", 2)
    missed, taken = watching(1, late), watching(1, late, Touch(16.2, "B", 1))
    assert missed.events[0].sure < 0.5 < taken.events[0].sure
