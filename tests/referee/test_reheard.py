"""A round that was watched for the wrong poem, once a person has corrected the poem."""

from referee.events import Doubt, Layout, PlacedCard, Reading, Touch
from referee.reheard import reheard

CARDS = tuple(PlacedCard(poem, "AB"[poem > 2], 0, 60.0 * poem, 50) for poem in (1, 2, 3, 4))
TAKE, TIDYING = Touch(11, "A", 3), Touch(15, "B", 2, sure=0.6)
SEEN = [Layout(0, CARDS, deal=True), Reading(10, 1), Doubt(10, "", code="cut_short"), TAKE, TIDYING]


def test_the_watch_ends_where_the_right_poem_would_have_ended_it():
    assert reheard(SEEN, {10: {"poem": 3}})[2:] == [TAKE]


def test_a_dead_card_is_watched_for_its_first_stroke_only():
    assert reheard(SEEN, {10: {"poem": 99}})[2:] == [TAKE]


def test_a_round_that_nobody_corrected_is_as_it_was_seen():
    assert reheard(SEEN, {}) == SEEN


def test_the_card_that_was_wrongly_taken_for_read_still_lies_under_a_head():
    after = reheard([*SEEN, Layout(19, CARDS[1:], unseen=(3,))], {10: {"poem": 3}})[-1]
    assert ({card.poem for card in after.cards}, after.unseen) == ({1, 2, 4}, (1,))
