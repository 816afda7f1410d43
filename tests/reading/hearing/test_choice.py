from dataclasses import replace

from reading.hearing.choice import Candidate, Heard, choose
from referee.events import Layout, PlacedCard


def heard(*candidates, **more):
    return Heard(10.0, 0.03, tuple(Candidate(*candidate) for candidate in candidates), **more)


def mat(*poems):
    return Layout(0.0, tuple(PlacedCard(poem, "A", 0, 0.0, 0.0) for poem in poems))


def test_a_clear_reading_is_sure_and_keeps_its_measurements():
    reading = choose(heard((31, 40, 40), (64, 10, -10), syllable_s=0.18), (), mat(31, 64), mat(64))
    assert (reading.poem, reading.sure, reading.runners_up) == (31, 1.0, ())
    assert (reading.time_s, reading.plus_minus_s, reading.syllable_s) == (10.0, 0.03, 0.18)


def test_the_lower_verse_settles_a_masked_upper_one():
    reading = choose(heard((64, 12, -8), (31, 11, 30)), ())
    assert (reading.poem, reading.sure) == (31, 1.0)


def test_a_poem_already_read_gives_way_to_its_look_alike():
    reading = choose(heard((31, 15), (64, 15)), {31})
    assert reading.poem == 64
    assert reading.sure > 0.9


def test_a_poem_plainly_read_again_is_flagged_unless_it_had_broken_off():
    again = heard((31, 40, 40), (64, 10))
    assert choose(again, {31}).poem == 31
    assert choose(again, {31}).sure < 0.9
    assert choose(replace(again, withdrawn=frozenset({31})), {31}).sure == 1


def test_carrying_off_a_look_alike_never_makes_it_the_poem_without_a_flag():
    for lead in range(0, 60):
        reading = choose(heard((31, 15 + lead), (64, 15)), (), mat(64, 1), mat(1))
        assert reading.sure < 0.9
        assert {reading.poem, reading.runners_up[0]} == {31, 64}
        assert reading.poem == 31 or lead < 4


def test_the_card_that_went_vouches_for_a_faint_reading():
    faint = heard((31, 7), (5, -9))
    assert choose(faint, ()).sure < 0.9 < choose(faint, (), mat(31), mat()).sure


def test_a_poem_that_fits_badly_is_unsure_even_with_no_rival():
    assert choose(heard((31, 2)), ()).sure < 0.5
