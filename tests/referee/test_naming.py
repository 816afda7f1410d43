from referee.competitive.match import judge
from referee.corrections.amending import amended
from referee.events import Layout, PlacedCard, Reading, Renamed, Touch

DEAL = {9: "A", 1001: "A", 1002: "A", 1003: "B", 1004: "B"}


def layout(time_s, sides, **rest):
    cards = (
        PlacedCard(card, side, 0, 55.0 * (card % 10), 50 * (1 - 2 * (side == "A"))) for card, side in sides.items()
    )
    return Layout(time_s, tuple(cards), **rest)


def without(*cards):
    return {card: side for card, side in DEAL.items() if card not in cards}


def played(*events, decided=None):
    [match] = judge(amended([layout(0, DEAL), *events], decided or {}, [Reading]))
    return match


def test_the_card_that_leaves_is_the_read_one_and_a_sent_card_keeps_its_number():
    match = played(Reading(10, 17), Touch(11, "A", 1003), layout(19, without(1003) | {1001: "B"}))
    [take] = match.rounds
    assert (take.ruling.card_side, take.ruling.taker, take.cards_sent) == ("B", "A", (1001,))
    assert (take.cards_after.A, take.cards_after.B) == (2, 2) and not take.needs_review
    assert {card.poem for card in match.layout} == {9, 17, 1001, 1002, 1004}


def test_if_none_leaves_the_poem_was_dead_and_a_touch_is_a_fault():
    [fault] = played(Reading(10, 17), Touch(11, "A", 1003), layout(19, DEAL | {1004: "A"})).rounds
    assert (fault.ruling.card_side, fault.ruling.faults.A, fault.needs_review) == (None, 1, False)


def test_until_the_mat_is_seen_again_the_struck_card_is_presumed_and_the_round_waits():
    [take] = played(Reading(10, 17), Touch(11, "B", 1003)).rounds
    assert take.ruling.taker == "B" and [doubt.params["kind"] for doubt in take.doubts] == ["waits_on_a_name"]


def test_a_card_that_comes_back_was_not_the_read_one():
    first, _ = played(Reading(10, 17), layout(19, without(1003)), Reading(20, 18), layout(29, DEAL)).rounds
    assert first.ruling.card_side is None and first.needs_review


def test_a_struck_card_whose_place_stays_covered_leaves_the_count_at_once():
    covered = {"unseen": (1003,)}
    events = Reading(10, 17), Touch(11, "B", 1003), layout(19, DEAL, **covered), Reading(20, 18)
    rounds = played(*events, layout(29, DEAL, **covered)).rounds
    assert [(each.ruling.taker, each.cards_after.B) for each in rounds] == [("B", 1), (None, 1)]


def test_a_corrected_poem_names_the_card_and_so_does_a_person_or_a_later_reading():
    events = Reading(10, 17), Touch(11, "B", 1003), Renamed(18, 1002, 60), layout(19, without(1003, 1002) | {60: "A"})
    match = played(*events, decided={10: {"poem": 18, "card": [{"at_mm": [55, -50], "is": 53}]}})
    assert {card.poem for card in match.layout} == {9, 18, 53, 60, 1004}
