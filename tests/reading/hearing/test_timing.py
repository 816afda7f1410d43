from reading.hearing.choice import Candidate, Heard
from reading.hearing.timing import aligned
from reading.lists.listed import Entry


def align(listed, heard, score=40):
    entries = [Entry(None, 0.0, poem, line) for line, poem in enumerate(listed, 1)]
    found, unheard = aligned(entries, [Heard(20.0 * n, 0.03, (Candidate(p, score),)) for n, p in enumerate(heard)])
    readings = [one.reading(()) for one in found]
    return [(r.time_s, r.poem, r.sure >= 0.9) for r in readings], [entry.poem for entry in unheard]


def test_a_list_may_run_on_before_and_after_the_video():
    assert align([9, 1, 2, 3], [1, 2]) == ([(0, 1, True), (20, 2, True)], [9, 3])


def test_the_list_names_a_poem_that_was_hardly_heard():
    assert align([1, 2, 3], [1, 50, 3], score=6) == ([(0, 1, True), (20, 2, False), (40, 3, True)], [])


def test_a_poem_plainly_heard_stands_against_the_list_with_a_flag():
    assert align([1, 2, 3], [1, 50, 3])[0][1] == (20, 50, False)


def test_a_reading_that_the_list_lacks_is_kept_and_flagged():
    assert align([1, 3], [1, 2, 3])[0] == [(0, 1, True), (20, 2, False), (40, 3, True)]
