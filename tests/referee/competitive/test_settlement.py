"""Rules that the worked rounds do not reach."""

import pytest

from referee.competitive.rules import Rules
from referee.competitive.situation import Overrule
from referee.events import AlreadyRead, Breach, CardHitHand, Misplaced, Missing, NoSend, Reading, Send
from referee.players import ByPlayer
from tests.referee.story import (
    A1,
    A2,
    B1,
    B2,
    IT,
    ONSET,
    afterwards,
    codes,
    dead,
    goes_out,
    layout,
    on_a,
    on_b,
    pushes,
    round_of,
    starts_early,
    step,
    told,
    touches,
    violations,
)


@pytest.mark.parametrize(
    ("steps", "how", "contact", "article"),
    [
        ([touches("A", at=0.7)], "touch", 0.7, "17.1"),
        ([pushes("A", B2, at=0.7), pushes("A", B1, at=0.71), goes_out(at=0.8)], "push", 0.7, "17.2"),
        ([touches("A", at=0.7), touches("B", at=0.7)], "tie", 0.7, "18"),
        ([touches("A", at=0.7, hand="left")], "awarded", 0.7, "21"),
    ],
)
def test_a_take_says_how_when_and_by_which_article(steps, how, contact, article):
    played = round_of("B", *steps)
    assert (played.ruling.how, played.ruling.contact.time_s, played.reasons[0].article) == (
        how,
        ONSET + contact,
        article,
    )


def test_a_touch_after_the_card_is_out_is_too_late():
    played = round_of("B", pushes("A", B1), goes_out(), touches("B"))
    assert played.ruling.taker == "A"
    assert "too_late" in codes(played.reasons)


def test_of_pushes_in_different_directions_the_one_that_sent_it_out_takes_it():
    along, across = pushes("A", B1, direction_deg=0), pushes("B", B2, direction_deg=90)
    assert round_of("B", along, across, goes_out()).ruling.taker == "B"
    assert round_of("B", along, across, goes_out(direction_deg=350)).ruling.taker == "A"


def test_a_push_that_falls_short_leaves_the_round_open():
    assert told(on_b(pushes("A", B1))) == "25-25, flagged"


def test_the_tie_tolerance_is_a_setting():
    steps = touches("A", at=0.8), touches("B", at=0.81)
    assert told(on_b(*steps)) == "A takes, A sends 1, 24-25"
    assert told(on_b(*steps, rules=Rules(tie_s=0.01))) == "B takes, 25-24"


def test_driving_the_card_out_with_the_other_hand_forfeits_it():
    played = round_of("A", pushes("A", A1, hand="left"), goes_out())
    assert (played.ruling.taker, played.ruling.how, violations(played)) == ("B", "awarded", [("A", "wrong_hand")])


def test_the_other_hand_is_reported_once_even_where_it_costs_nothing():
    played = round_of("B", touches("B"), touches("A", B1, hand="left"), touches("A", B2, hand="left"))
    assert (played.ruling.taker, violations(played)) == ("B", [("A", "wrong_hand")])


def test_tidying_with_the_other_hand_is_not_reported():
    assert violations(round_of("B", touches("B"), touches("A", A1, hand="left", movement="tidying"))) == []


def test_the_other_hand_reaching_a_card_just_taken_is_left_to_a_person():
    assert told(on_a(touches("A"), touches("A", hand="left"))) == "B takes, B sends 1, 25-24, flagged"


def test_the_other_hand_over_the_line_is_a_caution():
    played = round_of("A", starts_early("A", hand="left"), touches("A"))
    assert (played.ruling.taker, violations(played)) == ("A", [("A", "caution")])


def test_a_card_that_hits_a_moving_hand_while_inside_is_a_fault():
    assert told(dead(touches("B", A1), step(CardHitHand, "A", A1), goes_out(A1))) == "faults 1/1, 25-25"


def test_a_sleeve_that_moves_the_read_card_out_is_interference():
    steps = touches("A", part="arm"), goes_out()
    assert told(on_a(*steps)) == "B takes, B sends 1, 25-24, flagged"
    assert told(on_a(*steps, rules=Rules(flag_open_points=False))) == "B takes, B sends 1, 25-24"
    assert told(on_a(*steps, rules=Rules(arm_on_read_card_is_interference=False))) == "25-25, flagged"


def test_a_house_rule_voids_faults_when_the_card_is_knocked_out():
    rules = Rules(outside_force_voids_faults=True, flag_open_points=False)
    assert told(on_b(goes_out(outside_force=True), touches("A", A1), rules=rules)) == "B takes, 25-24"


def test_faults_are_void_when_the_read_card_is_missing():
    assert told(on_a(Missing(1, IT, "A"), touches("B", B1))) == "B takes, B sends 1, 25-24"


def test_a_card_laid_on_the_wrong_side_goes_to_its_owners_opponent():
    # It is A's, though the layout shows it among B's.
    assert told(on_b(Misplaced(1, IT, "A"), touches("A"), before=(24, 26))) == "B takes, B sends 1, 25-24"


def test_a_misplaced_card_counts_where_it_lies_when_another_is_read():
    match = on_b(Misplaced(1, B1, "A"), touches("A", B1), touches("A"), before=(24, 26))
    assert told(match) == "A takes, A sends 1, 24-25, flagged"


def test_a_missing_card_stays_in_its_owners_count_and_holds_up_the_win():
    match = on_a(Missing(1, A1, "A"), touches("A"), afterwards("A", gone=(IT, A1), before=(2, 5)), before=(2, 5))
    assert told(match) == "A takes, 1-5, flagged"
    assert codes(match.rounds[0].doubts) == ["only_card_missing"]


def test_a_final_send_that_is_not_made_holds_the_result():
    assert told(on_b(touches("A"), step(NoSend), before=(1, 1))) == "A takes, A sends 1, 1-0, flagged"


def test_a_repeat_that_covers_an_unread_kimariji_counts_as_that_poem_with_faults_void():
    # With あきの read, あき decides あきかぜに.
    match = dead(layout(5, [A1, A2], [79, B1]), AlreadyRead(1, (1,)), touches("B", A1), touches("A", 79), poem=1)
    assert (match.rounds[0].poem, told(match)) == (79, "A takes, A sends 1, 1-2")


def test_a_reading_that_reaches_its_kimariji_counts_though_it_breaks_off():
    assert told(on_a(touches("A"), broke_off_after=2)) == "A takes, 24-25"


def test_a_void_poem_is_read_again_later():
    match = on_a(touches("B"), Reading(30, IT), touches("A", at=21), void=True)
    assert [played.void for played in match.rounds] == [True, False]
    assert told(match) == "A takes, 24-25"


def test_a_named_send_changes_the_cards_side():
    match = on_b(touches("A"), step(Send, "A", A1), Reading(30, A1), touches("A", A1, at=21))
    assert match.rounds[1].ruling.card_side == "B"


def test_expulsion_loses_the_match():
    assert told(dead(step(Breach, "A", "conduct", "expulsion"))) == "25-25, B wins"


@pytest.mark.parametrize(
    ("decided", "ruled"),
    [
        ({"taker": "B"}, "B takes, 25-24"),
        ({"taker": "nobody"}, "25-25"),
        ({"faults": ByPlayer(0, 1)}, "A takes, faults 0/1, A sends 2, 23-26"),
        ({"sends": ByPlayer(0, 0)}, "A takes, 25-24"),
        ({"settles": True}, "A takes, A sends 1, 24-25"),
        ({"poem": 100}, "faults 1/1, 25-25"),
    ],
)
def test_what_depends_on_a_decision_follows_it(decided, ruled):
    close = touches("A", at=0.8, plus_minus_s=0.01), touches("B", at=0.801)
    assert told(on_b(*close)) == "A takes, A sends 1, 24-25, flagged"
    assert told(on_b(*close, overrules=[Overrule(ONSET, **{"settles": "poem" not in decided, **decided})])) == ruled


@pytest.mark.parametrize("unmade", [step(NoSend), afterwards("B", before=(1, 1))], ids=["told", "seen"])
@pytest.mark.parametrize(
    ("decided", "winner"),
    [
        ({}, None),
        ({"settles": True}, "A"),
        ({"taker": "A"}, "A"),
        ({"taker": "B"}, "B"),
        ({"sends": ByPlayer(0, 0)}, "B"),
    ],
)
def test_the_result_of_an_unmade_last_send_waits_for_a_person(unmade, decided, winner):
    later = Reading(ONSET + 30, 99)
    how = {
        "overrules": [Overrule(ONSET, **{"settles": bool(decided), **decided})],
        "rules": Rules(flag_open_points=False),
    }
    match = on_b(touches("A"), unmade, later, before=(1, 1), **how)
    (played,) = match.rounds
    assert (match.winner, codes(played.doubts)) == (winner, [] if decided else ["final_send"])


def test_a_side_that_is_empty_for_want_of_a_send_has_not_won_by_the_rulings():
    story = touches("A"), afterwards("B", before=(5, 1))
    assert told(on_b(*story, before=(5, 1))) == "A takes, A sends 1, 5-0, flagged"
    assert told(on_b(*story, before=(5, 1), overrules=[Overrule(ONSET, settles=True)])) == "A takes, A sends 1, 5-0"


def test_a_winning_send_that_is_not_made_is_asked_about_unless_play_goes_on():
    story, confirmed = (touches("A"), afterwards("B", before=(1, 5))), [Overrule(ONSET, settles=True)]
    assert told(on_b(*story, before=(1, 5))) == "A takes, A sends 1, 1-4, flagged"
    assert told(on_b(*story, before=(1, 5), overrules=confirmed)) == "A takes, A sends 1, 1-4, A wins"
    for overrules in ((), confirmed):
        match = on_b(*story, Reading(ONSET + 30, B1), touches("B", B1, at=31), before=(1, 5), overrules=overrules)
        assert (told(match), match.rounds[0].needs_review) == ("B takes, 1-3", False)


@pytest.mark.parametrize("astray", [Missing, Misplaced])
@pytest.mark.parametrize("later", [0, 30], ids=["that round", "the next"])
@pytest.mark.parametrize(
    "send", [(step(Send, "A", A1, at=4),), (step(Send, "A", at=4),), ()], ids=["named", "unnamed", "owed"]
)
def test_a_card_that_is_sent_and_then_astray_is_sent_once(astray, later, send):
    match = on_b(touches("A"), *send, step(astray, A1, "B", at=10 + later), Reading(ONSET + 30, 99), before=(2, 4))
    assert [played.cards_after for played in match.rounds] == [ByPlayer(1, 4)] * 2
    assert not match.winner and not any(played.needs_review for played in match.rounds)


@pytest.mark.parametrize("at", [5, 12], ids=["before the layout", "after it"])
@pytest.mark.parametrize(
    ("astray", "seen"), [(Missing, {"gone": (IT, A1)}), (Misplaced, {}), (Missing, {"a_sent": (A1,)})]
)
def test_a_layout_does_not_make_it_two_sends_or_none(astray, seen, at):
    match = on_b(touches("A"), afterwards("B", before=(2, 4), **seen), step(astray, A1, "B", at=at), before=(2, 4))
    assert (told(match), match.rounds[0].sent) == ("A takes, A sends 1, 1-4", ByPlayer(1, 0))
