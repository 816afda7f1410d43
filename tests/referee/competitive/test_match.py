"""What carries over from round to round."""

from dataclasses import replace

import pytest

from referee.competitive.hindsight.uncovered import HIDDEN_DEAL, UNDER_HEADS
from referee.competitive.match import judge
from referee.events import Counts, Doubt, HandDeclared, OverLine, Reading, Touch
from referee.players import ByPlayer
from tests.referee.story import A1, B1, IT, afterwards, codes, layout, on_b, round_of, told, touches, violations

DEAL = layout(0, range(1, 11), range(11, 21))


def takes(*sightings):
    """A takes their own cards one after another, each with a hand and how sure that is."""
    events = [DEAL]
    for poem, (hand, sure) in enumerate(sightings, 1):
        events += [Reading(20.0 * poem, poem), Touch(20.0 * poem + 1, "A", poem, hand, hand_sure=sure)]
    return events


def wrong_hand_rounds(match):
    return [number for number, played in enumerate(match.rounds, 1) if violations(played)]


@pytest.mark.parametrize(
    ("sightings", "hand", "wrong"),
    [
        ([], None, []),
        ([(None, 1)], None, []),
        ([("left", 1), ("right", 1), ("right", 1), ("right", 1)], "left", [2, 3, 4]),
        ([("left", 0.6), ("right", 0.99), ("right", 0.99)], "right", []),
        ([("left", 0.95), ("right", 0.99), ("right", 0.99), ("left", 0.99), ("right", 0.99)], "right", [4]),
        ([(None, 1), ("left", 0.99), ("left", 0.99)], "left", []),
    ],
)
def test_the_first_take_fixes_the_hand_as_surely_as_it_was_seen(sightings, hand, wrong):
    (match,) = judge(takes(*sightings))
    assert (match.hands, wrong_hand_rounds(match)) == (ByPlayer(hand, None), wrong)
    assert not any(played.needs_review for played in match.rounds)


def test_a_hand_switch_is_flagged_while_the_playing_hand_is_unclear():
    (match,) = judge(takes(("left", 0.97), ("right", 0.99)))
    assert codes(match.rounds[1].doubts) == ["unsure_playing_hand"]


@pytest.mark.parametrize(
    ("used", "plus_minus_s", "flagged"),
    [("LLL", 0.01, [1, 2, 3]), ("L", 0.01, [1]), ("RLRR", 0.01, []), ("LLL", 0, [])],
)
def test_a_given_hand_holds_but_is_doubted_if_a_camera_hardly_sees_it_used(used, plus_minus_s, flagged):
    events = takes(*(("left" if each == "L" else "right", 0.99) for each in used))
    events = [replace(each, plus_minus_s=plus_minus_s) if isinstance(each, Touch) else each for each in events]
    (match,) = judge(events, hands=ByPlayer("right", None))
    assert wrong_hand_rounds(match) == [number for number, each in enumerate(used, 1) if each == "L"]
    doubts = {number: codes(played.doubts) for number, played in enumerate(match.rounds, 1) if played.needs_review}
    assert doubts == {number: ["unsure_given_hand"] for number in flagged}


def test_between_sightings_that_balance_the_earliest_decides():
    (match,) = judge(takes((None, 1), ("right", 0.992), ("left", 0.996)))
    assert (match.hands.A, codes(match.rounds[2].doubts)) == ("right", ["unsure_playing_hand"])


def test_the_first_fault_fixes_the_hand_but_a_harmless_touch_does_not():
    harmless = [Reading(10, 11), Touch(11, "B", 11), Touch(11.1, "A", 12, "right")]
    (match,) = judge([DEAL, *harmless, Reading(30, 99), Touch(31, "A", 1, "left")])
    assert (match.hands.A, wrong_hand_rounds(match), match.rounds[1].ruling.faults.A) == ("left", [], 1)


def test_a_hand_cannot_be_changed_by_declaring_it_later():
    (match,) = judge([*takes(("left", 1), ("right", 1)), HandDeclared(42, "A", "right")])
    assert (match.hands.A, wrong_hand_rounds(match)) == ("left", [2])


def test_the_mat_and_the_rulings_are_counted_apart():
    match = on_b(touches("B"), afterwards("B", a_sent=[A1]), Reading(30, A1), touches("B", A1, at=21))
    first, second = match.rounds
    assert (first.ruling.taker, first.given_to, first.sent, first.cards_sent) == ("B", "A", ByPlayer(1, 0), (A1,))
    assert (first.cards_after, first.cards_as_ruled) == (ByPlayer(24, 25), ByPlayer(25, 24))
    assert (second.ruling.card_side, second.cards_after, second.cards_as_ruled) == (
        "B",
        ByPlayer(24, 24),
        ByPlayer(25, 23),
    )


def test_the_winner_is_whose_side_really_emptied():
    match = on_b(touches("B"), afterwards("B", a_sent=[A1], before=(1, 1)), before=(1, 1))
    assert (told(match), match.winner_as_ruled) == ("B takes, 0-1, A wins", "B")


def test_putting_the_cards_away_does_not_undo_a_win_and_later_poems_are_not_rounds():
    match = on_b(touches("B"), layout(15, [], []), Reading(30, 1), Reading(50, 2), before=(4, 1))
    assert (told(match), len(match.rounds), match.notes[0].params) == ("B takes, 4-0, B wins", 1, {"count": 2})


def test_a_side_that_only_looked_empty_does_not_end_the_match():
    glitch = [Reading(10, 99), layout(15, [], range(11, 21))]
    (match,) = judge([DEAL, *glitch, Reading(30, 98), layout(35, range(1, 11), range(11, 21)), Reading(50, 97)])
    assert (len(match.rounds), match.winner, codes(match.rounds[0].doubts)) == (3, None, ["vanished"])


@pytest.mark.parametrize(("kept", "doubts"), [([], ["vanished"]), ([2], [])])
def test_a_vanished_card_is_questioned_again_when_it_would_have_been_sent(kept, doubts):
    glitch = [layout(0, [1, *kept], [11, 12, 13]), Reading(10, 99), layout(15, kept, [11, 12, 13])]
    (match,) = judge([*glitch, Reading(30, 11), Touch(31, "A", 11), layout(35, [1, *kept], [12, 13])])
    assert [codes(played.doubts) for played in match.rounds] == [["vanished"], doubts]


def test_practising_alone_is_never_a_win():
    events = [layout(0, [1, 2], []), Reading(10, 1), Touch(11, "A", 1), Reading(30, 2), Touch(31, "A", 2)]
    (match,) = judge([*events, layout(35, [], [])])
    assert (len(match.rounds), told(match), match.winner_as_ruled) == (2, "A takes, 0-0", None)


def test_counts_and_sides_are_enough():
    (match,) = judge(
        [
            Counts(0, 3, 2),
            *(Reading(10, 5, card_side="B"), Touch(11, "A", 5), Touch(11.1, "B", side="A")),
            *(Reading(30, 6), Touch(31, "A", side="B"), Counts(35, 1, 3)),
            *(Reading(50, 7, card_side="A"), Touch(51, "A", 7)),
        ]
    )
    assert [played.cards_after for played in match.rounds] == [ByPlayer(1, 3), ByPlayer(1, 3), ByPlayer(0, 3)]
    assert ("send_lapsed" in codes(match.rounds[1].reasons), match.winner) == (True, "A")


def test_a_send_seen_a_round_late_is_not_a_missed_touch():
    late = layout(35, range(2, 11), [1, *range(12, 21)])
    take = [Reading(10, 11), Touch(11, "A", 11)]
    for between in ([], [layout(15, range(1, 11), range(12, 21))]):
        (match,) = judge([DEAL, *take, *between, Reading(30, 99), late])
        assert told(match) == "9-10"


def test_a_new_deal_starts_a_new_match_in_which_poems_come_again():
    again = layout(100, [1, *range(31, 40)], range(41, 51))
    first, second = judge([DEAL, Reading(10, 1), Touch(11, "A", 1), again, Reading(110, 1), Touch(111, "B", 1)])
    assert (told(first), told(second)) == ("A takes, 9-10", "B takes, B sends 1, 10-9")


def test_cards_that_come_out_of_hiding_are_no_new_deal_and_question_an_earlier_dead_card():
    (match,) = judge([DEAL, Reading(10, 25), Reading(30, 99), layout(35, range(1, 11), range(11, 30))])
    assert [codes(played.doubts) for played in match.rounds] == [["turned_up"], ["appeared"]]


def test_a_card_that_vanished_flags_its_own_reading_too():
    (match,) = judge([DEAL, Reading(10, 99), layout(15, range(2, 11), range(11, 21)), Reading(30, 1)])
    assert [codes(played.doubts) for played in match.rounds] == [["vanished"], ["read_after_vanishing"]]


def test_a_misheard_poem_is_still_live_when_it_is_really_read():
    misheard = [Reading(10, 1), layout(15, range(1, 11), range(11, 21))]
    (match,) = judge([DEAL, *misheard, Reading(30, 1), Touch(31, "A", 1)])
    assert told(match) == "A takes, 9-10"


def test_a_round_before_the_field_was_seen_is_flagged():
    (match,) = judge([Doubt(0, "Dark."), Reading(10, 99), layout(15, [1, 2], [3]), Reading(30, 1), Touch(31, "A", 1)])
    assert (codes(match.rounds[0].doubts), match.notes[0].text) == (["field_unseen"], "Dark.")
    assert (told(match), match.rounds[1].cards_as_ruled) == ("A takes, 1-1", ByPlayer(1, 1))


def test_a_hand_that_stays_over_the_line_belongs_to_the_coming_round():
    (match,) = judge([DEAL, Reading(10, 99), OverLine(11, "A", 12), OverLine(25, "B", 31), Reading(30, 98)])
    assert [violations(played) for played in match.rounds] == [[], [("B", "false_start")]]


def test_a_doubt_in_the_silence_belongs_to_the_coming_round_unless_it_comes_with_a_layout():
    still = layout(29.5, range(1, 11), range(11, 21))
    (match,) = judge([DEAL, Reading(10, 99), Doubt(29.2, "Dropped."), still, Doubt(29.5, "Dark."), Reading(30, 98)])
    assert [[doubt.text for doubt in played.doubts] for played in match.rounds] == [["Dark."], ["Dropped."]]


def test_the_kimariji_shrinks_as_poems_are_read():
    (match,) = judge([DEAL, *(Reading(20.0 * n, poem) for n, poem in enumerate([42, 75, IT], 1))])
    assert [played.kimariji for played in match.rounds] == ["ちぎりき", "ちぎ", "ち"]


def test_reactions_run_from_the_onset_and_from_the_deciding_syllable():
    reactions = round_of("B", touches("A", B1, at=0.7), touches("A", at=0.75), syllable_s=0.3).reactions
    assert (reactions.A.from_onset_s, reactions.A.from_kimariji_s) == pytest.approx((0.7, 0.4))
    assert reactions.B is None


def test_a_measured_first_take_that_later_ones_outweigh_is_flagged():
    events = [DEAL, Reading(5, 99), *takes(("left", 1), *[("right", 0.99)] * 4)[1:]]
    (match,) = judge([replace(event, plus_minus_s=0.01) if isinstance(event, Touch) else event for event in events])
    assert (match.hands.A, [played.needs_review for played in match.rounds]) == ("right", [False, True, *[False] * 4])


def test_a_card_that_was_hidden_at_a_full_deal_counts_from_the_start():
    a, b = range(1, 26), range(26, 50)
    events = [layout(0, a, b), Reading(10, 99), layout(15, a, b), Reading(30, 98), layout(35, a, [*b, 50])]
    (match,) = judge(events)
    assert [match.cards, *(played.cards_after for played in match.rounds)] == [ByPlayer(25, 25)] * 3
    assert (codes(match.notes), [played.doubts for played in match.rounds]) == (["uncovered"], [(), ()])


@pytest.mark.parametrize(("read", "strangers"), [(50, [50]), (99, [50, 51])], ids=["already read", "one too many"])
def test_cards_that_a_short_deal_does_not_explain_are_still_flagged(read, strangers):
    a, b = range(1, 26), range(26, 50)
    (match,) = judge([layout(0, a, b), Reading(10, read), Reading(30, 98), layout(35, a, [*b, *strangers])])
    assert (match.cards, codes(match.rounds[1].doubts)) == (ByPlayer(25, 24), ["appeared"])


def test_cards_under_both_heads_at_the_deal_count_from_the_start():
    a, b = range(1, 23), range(26, 47)
    whole = layout(15, range(1, 26), range(26, 51))
    (match,) = judge([layout(0, a, b, covered=("A", "B")), Reading(10, 99), whole])
    assert (match.cards, match.rounds[0].doubts) == (ByPlayer(25, 25), ())


@pytest.mark.parametrize(
    ("dealt", "seen", "cards", "kinds"),
    [
        (20, 22, 22, [UNDER_HEADS]),
        (20, 23, 25, [HIDDEN_DEAL]),
        (20, 25, 25, []),
        (14, 22, 25, [HIDDEN_DEAL]),
        (14, 25, 25, []),
    ],
    ids=str,
)
def test_once_heads_are_known_to_have_hidden_cards_the_deal_is_taken_to_be_full(dealt, seen, cards, kinds):
    deal, later = (
        layout(time_s, range(1, n + 1), range(26, 51), covered=("A",)) for time_s, n in ((0, dealt), (15, seen))
    )
    (match,) = judge([deal, Doubt(0, "Hidden.", code=UNDER_HEADS), Reading(10, 99), later])
    assert (match.cards, match.rounds[0].cards_after) == (ByPlayer(cards, 25),) * 2
    assert [note.params["kind"] for note in match.notes if note.code == "observed"] == kinds


def test_a_stranger_in_an_endgame_under_heads_is_flagged_and_makes_no_full_deal_of_it():
    deal, later = (
        layout(time_s, range(1, n + 1), range(26, 34), covered=("A", "B")) for time_s, n in ((0, 9), (15, 10))
    )
    (match,) = judge([deal, Doubt(0, "Hidden.", code=UNDER_HEADS), Reading(10, 99), later])
    assert (match.cards, codes(match.rounds[0].doubts)) == (ByPlayer(9, 8), ["appeared"])


@pytest.mark.parametrize(("raced", "counts"), [(False, ByPlayer(9, 10)), (True, ByPlayer(10, 9))])
def test_no_hidden_send_is_presumed_where_the_other_player_may_have_got_the_card(raced, counts):
    stale = layout(15, range(1, 11), range(12, 21), unseen=(1,), covered=("A", "B"))
    take = Touch(11, "A", 11, plus_minus_s=0.01, raced=raced, alone=not raced)
    (match,) = judge([DEAL, Reading(10, 11), take, stale])
    assert (match.rounds[0].ruling.taker, match.rounds[0].cards_after) == ("A", counts)


def taken_away(after, *later):
    """A takes card 11 from B, and so owes one."""
    (match,) = judge([DEAL, Reading(10, 11), Touch(11, "A", 11), after, *later])
    return [((played.cards_after.A, played.cards_after.B), codes(played.doubts)) for played in match.rounds]


def test_a_card_sent_under_a_head_counts_there_and_is_doubted_only_when_it_is_read():
    hidden = layout(15, range(2, 11), range(12, 21), covered=("B",))
    rounds = taken_away(hidden, Reading(30, 99), replace(hidden, time_s=35), Reading(50, 1), Touch(51, "B", 1))
    assert rounds == [((9, 10), []), ((9, 10), []), ((9, 9), ["read_while_hidden"])]


def test_a_card_that_vanishes_with_no_head_in_the_way_is_doubted():
    assert taken_away(layout(15, range(2, 11), range(12, 21))) == [((9, 9), ["vanished"])]


@pytest.mark.parametrize(("a", "b", "counts"), [([], [1], (9, 10)), ([1], [], (10, 9))], ids=["sent", "forgotten"])
def test_a_send_from_under_one_head_to_under_the_other_is_settled_by_where_the_card_shows(a, b, counts):
    stale = layout(15, range(1, 11), range(12, 21), unseen=(1,), covered=("A", "B"))
    shown = layout(55, [*a, *range(2, 11)], [*b, *range(12, 21)])
    assert taken_away(stale) == [((9, 10), [])]
    assert taken_away(stale, Reading(30, 99), replace(stale, time_s=35), Reading(50, 98), shown) == [(counts, [])] * 3
