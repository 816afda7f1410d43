"""A round is flagged when a doubt could change its ruling, and only then."""

import pytest

from referee.competitive.rules import Rules
from referee.events import Doubt, OverLine, Push
from tests.referee.story import (
    A1,
    A2,
    B1,
    B2,
    IT,
    ONSET,
    afterwards,
    codes,
    goes_out,
    pushes,
    round_of,
    starts_early,
    step,
    touches,
    violations,
)


def chased(at, poem=B2):
    timed = {"at": 0.6, "plus_minus_s": 0.01}
    return pushes("A", B1, **timed), step(Push, "A", B2, B1, **timed), touches("B", poem, at=at), goes_out(at=0.7)


def contest(gap_s, plus_minus_s, **fields):
    return touches("A", at=0.8, plus_minus_s=plus_minus_s), touches(
        "B", at=0.8 + gap_s, plus_minus_s=plus_minus_s, **fields
    )


def blocked(*poems, **fields):
    return step(Doubt, "A head hid the cards.", poems, **fields)


def gone(**fields):
    return afterwards("B", **fields)


# The read card is B's throughout, so A's cards are the wrong territory.
ROUNDS = {
    "a doubtful touch of a harmless card": ([touches("A"), touches("B", B1, sure=0.5)], "A", []),
    "a doubtful touch backed by a sure push": ([pushes("A", B1), touches("A", sure=0.6), goes_out()], "A", []),
    "a doubtful fault beside a sure one": ([touches("A"), touches("B", A1), touches("B", A2, sure=0.4)], "A", []),
    "a doubtful touch after the take": ([touches("A"), touches("B", sure=0.4)], "A", []),
    "a likely fault": ([touches("A"), touches("B", A1, sure=0.7)], "A", ["unsure_touch"]),
    "an unlikely fault": ([touches("A"), touches("B", A1, sure=0.3)], "A", ["unsure_touch"]),
    "a remote fault": ([touches("A"), touches("B", A1, sure=0.1)], "A", []),
    "two doubtful touches of one stroke": (
        [touches("A"), touches("B", A1, sure=0.6), touches("B", A2, sure=0.6)], "A", ["unsure_touch"]),
    "an unlikely touch before the take": ([touches("B", sure=0.3), touches("A")], "A", ["unsure_touch"]),
    "an unlikely touch that would also be close": (contest(0.004, 0.01, sure=0.3), "A", ["unsure_touch"]),
    "whose hand took it": ([touches("A", player_sure=0.7)], "A", ["unsure_player"]),
    "more likely the other's hand": ([touches("A", player_sure=0.05)], "B", []),
    "whose hand touched a harmless card": ([touches("A"), touches("A", B1, player_sure=0.6)], "A", []),
    "which hand took it": ([touches("A", hand="right", hand_sure=0.7)], "A", ["unsure_hand"]),
    "times inside the root sum of squares": (contest(0.014, 0.01), "A", ["too_close"]),
    "times outside it": (contest(0.015, 0.01), "A", []),
    "a touch as the card crosses the line": (
        [pushes("A", B1), goes_out(at=0.7, plus_minus_s=0.01), touches("B", at=0.705)], "A", ["too_close_to_out"]),
    "a card out just before the touch that sent it": (
        [goes_out(at=0.7, plus_minus_s=0.02), touches("A", at=0.71)], "A", []),
    "a push whose exit was not seen": ([pushes("A", B1), gone(a_sent=[A1])], "A", []),
    "a hand among the pushed cards": (chased(at=0.65), "A", ["push_overtaken"]),
    "a hand among them once the read card is out": (chased(at=0.8), "A", []),
    "a hand beside them": (chased(at=0.65, poem=B2 + 1), "A", []),
    "two measured pushes alike": (
        [pushes("A", B1, plus_minus_s=0.01), pushes("B", B1, plus_minus_s=0.01), goes_out()], "B", ["pushes_unclear"]),
    "harmless cards hidden": ([touches("A"), blocked(B1, B2)], "A", []),
    "the wrong territory hidden": ([touches("A"), blocked(A1)], "A", ["observed"]),
    "the read card hidden": ([touches("A"), blocked(IT)], "A", ["observed"]),
    "the read card hidden from its taker alone": ([touches("A"), blocked(IT, player="A")], "A", []),
    "trouble of no card in particular": ([touches("A"), blocked()], "A", ["observed"]),
    "a touch of a card that is not in play": ([touches("A"), touches("B", 100)], "A", ["unknown_card"]),
    "no take seen, and A sent": ([gone(a_sent=[A1])], "A", ["no_taker"]),
    "no take seen, and nobody sent": ([gone()], "B", ["no_taker"]),
    "the read card stays": ([touches("A"), gone(gone=())], "A", ["still_there"]),
    "the read card's place is covered": ([touches("B"), gone(gone=(), unseen=(IT,))], "B", []),
    "another card goes too": ([touches("B"), gone(gone=(IT, B1))], "B", ["vanished"]),
    "the players give it to the loser": ([touches("B"), gone(a_sent=[A1])], "B", []),
    "a player who was nowhere near sends": ([touches("B", alone=True), gone(a_sent=[A1])], "B", ["unexplained_send"]),
    "a player who was seen to touch nothing sends": (
        [touches("B", plus_minus_s=0.01), gone(a_sent=[A1])], "B", ["unexplained_send"]),
    "the loser of a measured contest sends": ([*contest(-0.05, 0.01), gone(a_sent=[A1])], "B", []),
    "a lone taker forgets a send": ([touches("A", alone=True), gone()], "A", []),
    "the players deny whose hand it seemed": ([touches("A", player_sure=0.95), gone()], "A", ["players_disagree"]),
    "the players agree whose hand it seemed": ([touches("A", player_sure=0.95), gone(a_sent=[A1])], "A", []),
    "the players forget a send": ([touches("A"), gone()], "A", []),
    "the players overlook a clear fault": ([touches("B"), touches("A", A1), gone()], "B", []),
    "the players deny a faint fault": ([touches("B"), touches("A", A1, sure=0.93), gone()], "B", ["players_disagree"]),
    "the players act on a faint touch": (
        [touches("A", sure=0.07), touches("B"), gone(a_sent=[A1])], "B", ["players_disagree"]),
    "a nearly sure take given to the loser": ([touches("B", sure=0.95), touches("A"), gone(a_sent=[A1])], "B", []),
    "a send that no taker explains": ([touches("B"), gone(b_sent=[B1])], "B", ["unexplained_send"]),
}  # fmt: skip


@pytest.mark.parametrize(("steps", "taker", "doubts"), ROUNDS.values(), ids=ROUNDS)
def test_only_doubts_that_matter_flag_a_round(steps, taker, doubts):
    played = round_of("B", *steps)
    assert (played.ruling.taker, codes(played.doubts), played.needs_review) == (taker, doubts, bool(doubts))
    assert all(doubt.text for doubt in played.doubts)


def test_a_send_after_a_quiet_dead_card_suggests_a_missed_touch():
    played = round_of(None, afterwards(None, a_sent=[A1]))
    assert (codes(played.doubts), played.ruling.sends.A, played.sent.A) == (["unexplained_send"], 0, 1)


def test_a_fault_is_not_turned_into_a_take_by_the_card_that_left():
    played = round_of(None, touches("A", A1), afterwards(None, gone=[A1]))
    assert (played.poem, played.ruling.faults.A, codes(played.doubts)) == (IT, 1, ["vanished"])


def test_an_unsure_poem_names_its_runners_up():
    (doubt,) = round_of(None, sure=0.6, runners_up=(42, 75)).doubts
    assert doubt.text == "The poem is uncertain (60%). It may have been ちぎりき, ちぎりお."


def test_the_bounds_of_doubt_are_settings():
    steps = touches("A"), touches("B", A1, sure=0.95)
    assert not round_of("B", *steps).needs_review
    assert round_of("B", *steps, rules=Rules(doubtful_below=0.99)).needs_review


@pytest.mark.parametrize(
    ("onset_plus_minus_s", "enters", "leaves", "false_start", "flagged"),
    [
        (0.04, -0.06, 1, True, False),  # 30 ms and 40 ms combine to 50
        (0.04, -0.04, 1, False, True),
        (0.04, 0.04, 1, False, True),
        (0.04, 0.06, 1, False, False),
        (0.04, -5, 1, True, False),
        (0.04, -5, -0.3, False, False),  # tidying, and back in time
        (0.04, -5, 0.02, False, True),
        (1.0, -3, 3, False, True),  # typed to the second
        (1.0, -0.1, 1, False, True),
        (1.0, 0.1, 1, False, False),
        (1.0, -5, -2, False, False),
    ],
)
def test_a_false_start_must_be_early_by_more_than_the_uncertainty(
    onset_plus_minus_s, enters, leaves, false_start, flagged
):
    line = OverLine(ONSET + enters, "A", ONSET + leaves, plus_minus_s=0.03)
    played = round_of("A", line, touches("A", at=0.8), plus_minus_s=onset_plus_minus_s)
    assert violations(played) == [("A", "false_start")] * false_start
    assert (played.ruling.taker, codes(played.doubts)) == ("B" if false_start else "A", ["maybe_early"] * flagged)


def test_a_touch_inside_a_vague_onset_is_that_rounds_take():
    played = round_of("A", touches("A", at=-0.4), plus_minus_s=1.0)
    assert (played.ruling.taker, violations(played), codes(played.doubts)) == ("A", [], ["maybe_early"])


def test_a_stroke_before_the_onset_is_a_false_start_unless_the_hand_went_back():
    assert violations(round_of("A", touches("A", at=-0.2))) == [("A", "false_start")]
    played = round_of("B", starts_early("A", by=2, until=-0.3), touches("A", A1, at=-0.5), touches("B"))
    assert (violations(played), played.ruling.faults.A) == ([], 0)


def test_a_strike_that_moved_no_card_takes_the_read_one_but_is_never_a_sure_fault():
    take = round_of("B", touches("A", sure=0.93, unmoved=True))
    fault = round_of(None, touches("A", B1, sure=0.93, unmoved=True))
    assert (take.ruling.taker, take.needs_review) == ("A", False)
    assert (fault.ruling.faults.A, fault.needs_review) == (1, True)
