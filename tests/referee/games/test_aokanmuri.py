import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.events import DeckClass, NewDeal, Passed, Played
from referee.game import Table
from referee.games.aokanmuri import GAME, Rules
from referee.pictures import HATS, customary_hat, figure_of

CARDS = {"tenji": 1, "jito": 2, "lady": 9, "lady2": 19, "lady3": 38, "monk": 8, "monk2": 12, "semimaru": 10}
CARDS |= {"crown": 3, "crown2": 4, "archer": 5, "tall": 6, "folded": 7, "unlisted": 17, "unlisted2": 18}
DECK = [DeckClass(0, hat, poems) for hat, poems in zip(HATS, [(3, 4), (5,), (6,), (7,)], strict=True)]


def play(story, decided=None, changes=None, **rules):
    """As in `A:lady B:pass`. Step n is at n seconds, and `changes` are more fields for the last card."""
    events = []
    for n, step in enumerate(steps := story.split(), 1):
        player, _, what = step.rpartition(":")
        if what in ("pass", "deal"):
            events.append((Passed if what == "pass" else NewDeal)(float(n), player or None))
        else:
            events.append(Played(float(n), CARDS[what], player or None, **(n == len(steps) and changes) or {}))
    return GAME.judge([*DECK, *events], Table(Rules(**rules), tuple("ABCD"), decided=decided or {}))


def last(story, **options):
    return play(story, **options).deals[-1].rounds[-1]


def state(turn):
    return tuple(25 - count for count in turn.after.cards.values()), turn.after.turn[0]


def codes(reasons):
    return [reason.code for reason in reasons]


@pytest.mark.parametrize(
    ("led", "card", "answers"),
    [
        ("lady", "lady2", True),
        ("monk", "semimaru", True),
        ("crown", "crown2", True),
        ("lady", "monk", False),
        ("crown", "archer", False),
        ("tall", "folded", False),
        ("monk", "tenji", True),
        ("monk", "jito", True),
        ("jito", "tenji", True),
        ("jito", "lady", False),
        ("tenji", "jito", False),
        ("tenji", "crown", False),
    ],
)
def test_what_answers_what(led, card, answers):
    turn = last(f"A:{led} B:{card}")
    assert (turn.details["role"], turn.details["answers"], turn.needs_review) == ("answer", answers, False)


def test_the_classes_are_of_the_sizes_that_the_rules_give():
    figures = [figure_of(poem) for poem in range(1, 101)]
    assert (figures.count("lady"), figures.count("monk") + figures.count("semimaru")) == (20, 13)
    assert sum(customary_hat(poem) in HATS for poem in range(1, 101)) == 65


def test_whoever_answers_leads_to_their_own_right():
    assert state(last("lady")) == ((1, 0, 0, 0), "B")
    assert state(last("lady lady2")) == ((1, 1, 0, 0), "B")
    assert last("lady lady2 monk").headline.text == "B leads at C."


@pytest.mark.parametrize("story", ["A:lady C:lady2", "lady pass lady2", "A:lady B:pass B:pass C:lady2"])
def test_with_no_answer_the_lead_passes_to_the_partner(story):
    turn = last(story)
    assert (state(turn), turn.details["role"], turn.needs_review) == (((1, 0, 1, 0), "D"), "lead", False)


@pytest.mark.parametrize(
    ("story", "rule", "expected"),
    [
        ("A:lady B:monk", "as_played", ((1, 0, 0, 0), "B")),
        ("A:lady B:monk B:lady2", "as_played", ((1, 1, 0, 0), "B")),
        ("A:lady B:monk B:lady2 B:monk", "as_played", ((1, 2, 0, 0), "C")),
        ("A:lady B:monk C:crown", "as_played", ((1, 0, 1, 0), "D")),
        ("A:lady B:monk B:crown", "as_played", ((1, 2, 0, 0), "C")),
        ("A:lady B:monk B:lady2 C:lady3", "as_played", ((1, 2, 1, 0), "C")),
        ("A:lady B:monk B:crown", "taken_back", ((1, 0, 0, 0), "B")),
        ("A:lady B:monk", "stands", ((1, 1, 0, 0), "B")),
    ],
)
def test_what_follows_a_wrong_answer(story, rule, expected):
    rounds = play(story, wrong_answer=rule).deals[0].rounds
    assert state(rounds[-1]) == expected
    assert rounds[1].details["answers"] is False and not rounds[-1].needs_review


def test_semimaru_may_be_given_a_hat():
    assert last("crown semimaru", semimaru="crown").details["answers"]
    assert not last("monk semimaru", semimaru="crown").details["answers"]


def test_a_guessed_hat_never_makes_an_answer_wrong():
    result = play("crown unlisted")
    turn = result.deals[0].rounds[-1]
    assert (turn.details["answers"], codes(turn.doubts)) == (True, ["unchecked_hats"])
    assert codes(result.deals[0].notes) == ["unchecked_deck"]
    assert last("lady unlisted").details["answers"] is False


def test_the_first_out_wins_the_other_pairs_cards():
    after = last("lady lady2 monk", cards_each=2).after
    assert (after.winner, after.winners, after.turn) == ("B", ("B", "D"), ())
    assert after.tallies[1].values == {"A": 0, "B": 3, "C": 0, "D": 3}
    assert last("lady lady2 monk", cards_each=2, score="deals_won").details["score"]["D"] == 1


def test_a_match_is_four_deals():
    three = "A:lady deal B:lady deal A:lady deal "
    assert play(three, cards_each=1).details["match_over"] is False
    match = play(three + "C:lady", cards_each=1)
    assert (match.details["score"], match.details["winners"]) == ({"A": 6, "B": 2, "C": 6, "D": 2}, ("A", "C"))
    assert codes(match.deals[-1].standing.calls) == ["out", "match_won"]
    assert codes(last(three + "D:lady", cards_each=1).after.calls) == ["out", "match_drawn"]
    assert play(three + "C:lady deal D:lady", cards_each=1).details["score"] == {"A": 0, "B": 2, "C": 0, "D": 2}
    assert play("A:lady", cards_each=1, deals=1).details["match_over"]


def test_doubts():
    assert codes(last("A:lady D:lady2").doubts) == ["out_of_turn"]
    assert codes(last("A:lady B:monk", changes={"corners_px": ((0, 0),) * 4}).doubts) == ["check_the_call"]
    assert codes(last("A:lady B:lady").doubts) == ["seen_twice"]
    assert codes(last("lady lady2 lady lady3").doubts) == ["unknown_lead"]
    faint = last("A:lady B:monk", changes={"player_sure": 0.6})
    assert (faint.player, faint.details["role"], codes(faint.doubts)) == ("C", "lead", ["unsure_seat"])


def test_corrections():
    assert last("A:lady B:monk", decided={2.0: {"poem": 19}}).details["answers"]
    assert last("A:crown B:archer", decided={1.0: {"picture_class": "archer"}}).details["answers"]
    assert state(last("A:lady B:monk", decided={2.0: {"player": "C"}})) == ((1, 0, 1, 0), "D")
    assert state(last("A:lady B:lady2", decided={2.0: {"void": True}})) == ((1, 0, 0, 0), "B")
    assert state(last("A:lady B:monk", decided={2.0: {"missed": 19}})) == ((1, 2, 0, 0), "C")


def test_a_deal_is_scored_by_tapping():
    table, events = Table(Rules(cards_each=2), tuple("ABCD")), []
    for n, label in enumerate(["Lady", "No answer", "Archer", "Monk", "Archer", "Monk"]):
        taps = {tap.label: tap for tap in GAME.taps(table, GAME.judge(events, table))}
        assert ("No answer" in taps) == (n in (1, 3, 4))
        events += GAME.tapped(taps[label], (), 0, float(n))
    assert GAME.judge(events, table).deals[0].standing.winner == "D"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.permutations(range(1, 101)),
    st.builds(Rules, cards_each=st.integers(1, 25), score=..., semimaru=..., wrong_answer=...),
    st.randoms(use_true_random=False),
)
def test_every_card_is_in_a_hand_or_on_the_mat(order, rules, chance):
    events = [Played(float(n), poem, chance.choice([None, *"ABCD"])) for n, poem in enumerate(order)]
    for deal in GAME.judge(events, Table(rules, tuple("ABCD"))).deals:
        laid = dict.fromkeys("ABCD", 0)
        for turn in deal.rounds:
            laid[turn.player] += "taken_back" not in codes(turn.reasons)
            assert {seat: laid[seat] + held for seat, held in turn.after.cards.items()} == deal.start.cards
            assert min(turn.after.cards.values()) >= (not turn.after.winners)
            assert all(reason.text for reason in (turn.headline, *turn.reasons, *turn.doubts, *turn.after.calls))
