"""What the players' sends say of touches that the camera was unsure of."""

from dataclasses import replace

import pytest

from referee.competitive.match import judge
from referee.competitive.situation import Overrule
from referee.events import Doubt, Reading, Touch
from referee.players import ByPlayer
from tests.referee.story import A1, B1, B2, IT, ONSET, afterwards, codes, dead, layout, on_b, told, touches

SENT = afterwards(None, b_sent=[B2], settled=True)
NOT_SENT = afterwards(None, settled=True)
HIDDEN = Doubt(ONSET + 1, "A hand came to a hidden card.", (B1,), "A", "hidden")
NEVER_SEEN = Doubt(ONSET, "The read card may be one of them.", code="never_seen")


@pytest.mark.parametrize(
    ("sure", "after", "ruled"),
    [
        (0.05, SENT, "faults 1/0, B sends 1, 26-24, flagged"),
        (0.7, SENT, "faults 1/0, B sends 1, 26-24"),
        (0.7, NOT_SENT, "faults 1/0, B sends 1, 25-25, flagged"),
        (0.4, NOT_SENT, "25-25, flagged"),
        (0.2, NOT_SENT, "25-25"),
        (0.05, replace(SENT, settled=False), "26-24, flagged"),
        (0.2, replace(NOT_SENT, settled=False), "25-25, flagged"),
    ],
)
def test_a_send_speaks_for_a_touch_and_silence_undoes_none(sure, after, ruled):
    assert told(dead(touches("A", B1, sure=sure), after)) == ruled


@pytest.mark.parametrize("seen", [HIDDEN, touches("A", B1, sure=0.05)], ids=["hidden", "faint"])
def test_a_touch_that_only_the_send_shows_says_so_and_a_person_outranks_it(seen):
    (played,) = dead(seen, SENT).rounds
    assert played.ruling.faults == ByPlayer(1, 0) and "send_suggests" in codes(played.reasons)
    denied = Overrule(ONSET, answered=((played.doubts[0].ask.id, False),))
    for said in (denied, Overrule(ONSET, faults=ByPlayer(0, 0))):
        assert dead(seen, SENT, overrules=[said]).rounds[0].ruling.faults == ByPlayer(0, 0)


def test_a_send_makes_no_touch_where_no_hand_came():
    assert told(dead(SENT)) == "26-24, flagged"


def test_a_contest_that_the_players_gave_to_the_loser_is_not_made_a_fault():
    race = touches("B", plus_minus_s=0.01, raced=True), touches("A"), touches("B", A1, sure=0.2)
    (played,) = on_b(*race, afterwards("B", a_sent=[A1], settled=True)).rounds
    assert (played.ruling.taker, played.ruling.faults, played.given_to) == ("B", ByPlayer(0, 0), "A")


@pytest.mark.parametrize(("raced", "flagged"), [(False, ""), (True, ", flagged")])
def test_a_card_that_has_gone_was_taken_by_the_only_hand_that_reached_it(raced, flagged):
    after = afterwards("B", a_sent=[A1], settled=True)
    assert told(on_b(touches("A", sure=0.05, raced=raced), after)) == "A takes, A sends 1, 24-25" + flagged


def test_a_dead_card_is_not_doubted_once_the_players_have_sent_for_the_fault():
    short = {"before": (25, 22)}
    sent, unsent = (afterwards(None, b_sent=cards, settled=True, **short) for cards in ([B2], []))
    assert [dead(touches("A", B1), NEVER_SEEN, each, **short).rounds[0].needs_review for each in (sent, unsent)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("last", "flagged"), [(75, False), (74, True)])
def test_nor_once_every_card_of_the_deal_has_shown(last, flagged):
    a, b = range(21, 46), range(51, last + 1)
    events = [layout(0, a, b[:22], covered=("B",)), Reading(ONSET, IT), NEVER_SEEN, Touch(11, "A", B1)]
    assert judge([*events, layout(20, a, b)])[0].rounds[0].needs_review == flagged


def test_a_send_that_was_seen_is_not_cancelled_by_one_presumed_under_the_heads():
    after = replace(SENT, unseen=(A1,), covered=("A", "B"))
    assert told(dead(after)) == "26-24, flagged"
