import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.events import DeckClass, Doubt, NewDeal, Turned
from referee.game import Table
from referee.games.bozu import GAME, Rules

MAN, MAN2, MAN3, LADY, MONK, SEMIMARU, EMPEROR, JITO = 3, 4, 5, 9, 8, 10, 13, 2
SEEN = ((0.0, 0.0),) * 4


def play(*cards, seats="ABC", decided=None, extra=(), **rules):
    """Each card is a poem, or a poem and the rest of its event's fields. Turn n is at n seconds."""
    pairs = [card if isinstance(card, tuple) else (card, {}) for card in cards]
    events = [Turned(float(n), poem, **fields) for n, (poem, fields) in enumerate(pairs, 1)]
    return GAME.judge([*extra, *events], Table(Rules(**rules), tuple(seats), decided=decided or {}))


def last(*cards, **options):
    return play(*cards, **options).deals[-1].rounds[-1]


def state(turn):
    return "".join(map(str, turn.after.cards.values())), len(turn.details["pot"]), "".join(turn.after.turn)


def by(poem, player, **fields):
    return poem, {"player": player, **fields}


def codes(reasons):
    return [reason.code for reason in reasons]


@pytest.mark.parametrize(
    ("cards", "rules", "piles", "pot", "due"),
    [
        ((MAN,), {}, "100", 0, "B"),
        ((76, 96), {}, "110", 0, "C"),
        ((MAN, MAN2, MAN3, MONK), {}, "011", 2, "B"),
        ((MAN, MAN2, MAN3, MONK), {"keep_monk": True}, "111", 1, "B"),
        ((MAN, MAN2, MAN3, MONK, LADY), {}, "041", 0, "C"),
        ((LADY,), {}, "100", 0, "B"),
        ((LADY,), {"lady_draws_again": True}, "100", 0, "A"),
        ((MONK, LADY), {"lady_draws_again": True}, "020", 0, "C"),
        ((SEMIMARU, MAN, MAN2), {}, "111", 0, "B"),
        ((SEMIMARU, MAN, MAN2, MAN3, 6), {}, "122", 0, "A"),
        ((SEMIMARU,), {"keep_semimaru": False}, "000", 1, "B"),
        ((MAN, MAN2, SEMIMARU), {"semimaru": "all_to_pot"}, "001", 2, "A"),
        ((MAN, MAN2, SEMIMARU), {"semimaru": "all_to_pot", "keep_semimaru": False}, "000", 3, "A"),
        ((MAN, MAN2, MAN3, SEMIMARU), {"semimaru": "monk"}, "011", 2, "B"),
        ((SEMIMARU, MAN, MAN2), {"semimaru": "man"}, "111", 0, "A"),
        ((EMPEROR,), {}, "100", 0, "B"),
        ((EMPEROR, MAN), {"emperor": "draws"}, "200", 0, "A"),
        ((EMPEROR, MAN, MONK), {"emperor": "draws"}, "000", 3, "B"),
        ((1, MAN), {"emperor": "draws", "emperor_draws": 1}, "200", 0, "B"),
        ((MAN, MONK, EMPEROR), {"emperor": "takes_all"}, "002", 1, "A"),
        ((MAN, MONK, JITO), {}, "102", 0, "A"),
        ((MAN, MONK, JITO), {"emperor": "takes_all"}, "003", 0, "A"),
        ((MAN, MONK, JITO), {"emperor": "takes_all", "jito": "lady"}, "102", 0, "A"),
        ((MAN, MONK, JITO), {"emperor": "takes_all", "jito": "emperor"}, "002", 1, "A"),
        ((EMPEROR,), {"dais_draws_again": True}, "100", 0, "A"),
        ((89,), {"dais_draws_again": True}, "100", 0, "B"),
        ((MAN,), {"direction": "left"}, "100", 0, "C"),
    ],
)
def test_each_picture_and_house_rule(cards, rules, piles, pot, due):
    turn = last(*cards, **rules)
    assert state(turn) == (piles, pot, due)
    assert not turn.needs_review


def test_the_deck_says_who_sits_on_a_dais():
    deck = [DeckClass(0, "台座", (89,))]
    assert last(89, extra=deck, dais_draws_again=True).after.turn == ("A",)
    assert last(EMPEROR, extra=deck, dais_draws_again=True).after.turn == ("B",)


def test_most_cards_win_when_the_stack_ends():
    assert last(MAN, MAN2, cards=3).after.winners == ()
    assert last(MAN, MONK, LADY, cards=3).after.winner == "C"
    shared = last(MAN, MAN2, MONK, cards=3).after
    assert (shared.winners, shared.winner, shared.turn) == (("A", "B"), None, ())


def test_the_players_are_told_who_misses_a_turn():
    assert [call.text for call in last(SEMIMARU, MAN, MAN2).after.calls] == ["A misses this turn."]


def test_play_goes_the_way_that_the_players_take_it():
    turns = [by(MAN, "B"), by(MAN2, "A"), by(MAN3, "C")]
    assert not any(turn.needs_review for turn in play(*turns).deals[0].rounds)
    assert last(*turns).after.turn == ("B",)
    assert last(*turns, direction="right").needs_review


def test_a_clear_arm_outweighs_the_order_and_a_faint_one_does_not():
    opening = by(MAN, "A"), by(MAN2, "B")
    clear, faint = (last(*opening, by(MAN3, "D", player_sure=sure), seats="ABCD") for sure in (0.95, 0.6))
    assert (clear.player, codes(clear.doubts), clear.after.turn) == ("D", ["out_of_turn"], ("A",))
    assert (faint.player, codes(faint.doubts)) == ("C", ["unsure_seat"])
    assert not last(*opening, by(MAN3, "C", player_sure=0.6)).needs_review


@pytest.mark.parametrize(
    ("card", "doubt"),
    [
        ((MAN2, {"sure": 0.6}), "unsure_card"),
        ((MAN2, {"sure": 0.6, "runners_up": (MONK,)}), "unsure_card_or"),
        ((0, {}), "unnamed_card"),
        ((0, {"picture_class": "dragon"}), "unnamed_card"),
        ((MAN, {}), "seen_twice"),
        ((MAN2, {"player_sure": 0}), "unseen_seat"),
    ],
)
def test_doubts(card, doubt):
    turn = last(MAN, card)
    assert codes(turn.doubts) == [doubt] and turn.needs_review
    assert not last(MAN, card, decided={2.0: {"confirm": None}}).needs_review


def test_trouble_with_the_picture_flags_its_turn():
    assert [t.needs_review for t in play(MAN, MAN2, extra=[Doubt(1.5, "Dark.")]).deals[0].rounds] == [True, False]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"poem": MONK}, ("101", 1, "A")),
        ({"picture_class": "monk"}, ("101", 1, "A")),
        ({"void": True}, ("110", 0, "C")),
        ({"missed": MONK}, ("201", 1, "B")),
        ({"player": "C", "confirm": None}, ("201", 0, "B")),
    ],
)
def test_a_correction_carries_through_the_later_turns(answers, expected):
    rounds = play(MAN, (MAN2, {"sure": 0.5}), MAN3, direction="right", decided={2.0: answers}).deals[0].rounds
    assert state(rounds[-1]) == expected
    assert rounds[1].needs_review == ("missed" in answers)


def test_deals():
    cut_short, second = play(MAN, MAN, extra=[NewDeal(1.5, "C")]).deals
    assert codes(cut_short.notes) == ["unfinished"] and cut_short.standing.winners == ()
    assert state(second.rounds[0]) == ("001", 0, "A") and not second.rounds[0].needs_review
    overrun = play(MAN, MAN2, (MAN3, {"corners_px": SEEN}), cards=2).deals
    assert codes(overrun[1].rounds[0].doubts) == ["after_the_stack"]
    assert play(*range(1, 100)).deals[0].notes[0].params == {"poems": (100,)}


def test_a_deal_is_scored_by_tapping():
    table, events = Table(Rules(cards=3), ("A", "B")), []
    for n, (label, who) in enumerate([("Goes first", "B"), ("Man", None), ("Monk", None), ("Lady", None)]):
        [tap] = [tap for tap in GAME.taps(table, GAME.judge(events, table)) if (tap.label, tap.who) == (label, who)]
        events += GAME.tapped(tap, (), 0, float(n))
    result = GAME.judge(events, table)
    assert result.deals[0].standing.cards == {"A": 0, "B": 3}
    assert [tap.label for tap in GAME.taps(table, result)] == ["Deal again"]


def test_a_house_rule_out_of_range_is_refused():
    with pytest.raises(ValueError, match="cards is 101"):
        Rules(cards=101)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.permutations(range(1, 101)),
    st.builds(Rules, **{name: ... for name in vars(Rules()) if name not in ("cards", "emperor_draws")}),
    st.integers(2, 8),
    st.randoms(use_true_random=False),
)
def test_every_card_is_always_in_one_place(stack, rules, players, chance):
    seats = GAME.seating.of(players)
    events = [Turned(float(n), poem, chance.choice([None, *seats])) for n, poem in enumerate(stack)]
    [deal] = GAME.judge(events, Table(rules, seats)).deals
    for n, turn in enumerate(deal.rounds, 1):
        held = [card for pile in turn.details["piles"].values() for card in pile]
        assert sorted([*held, *turn.details["pot"]]) == sorted(stack[:n])
        assert sum(turn.after.cards.values()) + len(turn.details["pot"]) + turn.details["stack"] == 100
        assert all(reason.text for reason in (turn.headline, *turn.reasons, *turn.doubts, *turn.after.calls))
    assert deal.standing.winners
