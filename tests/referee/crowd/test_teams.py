import pytest

from referee.events import Counts, NoSend, Send
from referee.game import Table
from referee.games import games
from tests.referee.crowd.table import codes, last, on, play, read, scored, spread

TEAMS = pytest.mark.parametrize("game", ["genpei", "relay"])
SIX = ("A1", "A2", "A3", "B1", "B2", "B3")


def cards(ruled):
    return ruled.after.cards["A"], ruled.after.cards["B"]


@TEAMS
@pytest.mark.parametrize(
    ("story", "sends", "left"),
    [
        (read(1, on("A1", 1)), (0, 0), (3, 4)),
        (read(5, on("A1", 5)), (1, 0), (3, 4)),
        (read(1, on("A1", 1), on("B1", 5)), (1, 0), (2, 5)),
        (read(5, on("A1", 5), on("B1", 1)), (2, 0), (2, 5)),
        (read(5, on("A1", 1, 0.8), on("A1", 5)), (0, 0), (4, 3)),
        (read(1, on("A1", 1), on("B1", 2)), (0, 0), (3, 4)),
        (read(50, on("B1", 2)), (1, 0), (3, 5)),
    ],
    ids=["home", "away", "home and a fault", "away and a fault", "cancelled", "same side", "dead card"],
)
def test_sends(game, story, sends, left):
    ruled = last(game, story)
    assert (tuple(ruled.details["sends"].values()), cards(ruled), ruled.needs_review) == (sends, left, False)


@TEAMS
def test_fifty_each_unless_the_house_or_a_count_says_otherwise(game):
    assert play(game, laid=None).standing.cards == {"A": 50, "B": 50}
    assert play(game, laid=None, cards_each=20).standing.cards == {"A": 20, "B": 20}
    assert cards(last(game, [Counts(-1, 3, 9), *scored("B", side="B")], laid=None)) == (3, 8)


@TEAMS
def test_hokkaidos_way_reads_the_lower_verse(game):
    rules = games()[game].Rules
    assert [games()[game].verse(each) for each in (rules(), rules(verse="lower"))] == ["upper", "lower"]


def test_the_first_team_emptied_wins_but_only_after_the_sends():
    laid = {1: "A", 5: "B", 6: "B"}
    assert play("genpei", read(5, on("A1", 5)), laid=laid).standing.winner == "A"
    assert play("genpei", read(1, on("B1", 1)), laid=laid).standing.winner is None
    short = last("genpei", read(5, on("A1", 5), on("B1", 1)), laid=laid)
    assert (cards(short), "sends_short" in codes(short.reasons)) == ((0, 2), True)


@pytest.mark.parametrize(
    ("laid", "doubt"), [({1: "A", 5: "B"}, "final_send"), ({1: "A", 2: "A", 5: "B"}, "winning_send")]
)
def test_a_last_send_that_is_not_made_holds_the_result(laid, doubt):
    story = read(1, on("B1", 1), NoSend(5))
    held = last("genpei", story, laid=laid)
    assert (held.after.winner, held.needs_review, codes(held.doubts)) == (None, True, [doubt])
    assert play("genpei", story, laid=laid, decided={1: {"confirm": None}}).standing.winner == "B"


def test_house_rules_on_faults():
    beside = read(1, on("A1", 1), on("B1", 2))
    assert last("genpei", beside, fault="any_card").details["faults"] == {"A": 0, "B": 1}
    two = read(1, on("A1", 1), on("B1", 5), on("B1", 6), on("B2", 7))
    assert last("genpei", two).details["sends"]["A"] == 1
    assert last("genpei", two, faults_count="per_player").details["sends"]["A"] == 2
    assert [last("genpei", two, cards_per_fault=n).details["sends"]["A"] for n in (0, 3)] == [0, 3]


def test_a_tie_goes_to_the_side_on_which_the_card_lay():
    assert last("genpei", read(5, on("A1", 5), on("B2", 5))).player == "B2"


def test_a_close_call_within_a_team_is_no_doubt_and_names_nobody():
    ruled = last("genpei", read(1, on("A1", 1, plus_minus_s=0.05), on("A2", 1, 1.01)))
    assert (ruled.taker, ruled.player, ruled.needs_review) == ("A", "A", False)


def test_a_sent_card_is_then_the_other_teams():
    for sent in (Send(5, "A", 2), spread(without=[5], moved={2: "B"})):
        first, second = play("genpei", read(5, on("A1", 5), sent), read(2, on("A1", 2))).rounds
        assert first.details["players_did"]["cards_sent"] == [2]
        assert (second.details["card_side"], second.details["sends"]["A"]) == ("B", 1)


def test_the_mat_says_what_was_sent_and_a_send_too_many_is_a_doubt():
    lapsed = last("genpei", read(5, on("A1", 5), spread(without=[5])))
    assert (cards(lapsed), lapsed.details["cards_as_ruled"], lapsed.needs_review) == ((4, 3), {"A": 3, "B": 4}, False)
    extra = last("genpei", read(1, on("A1", 1), spread(without=[1], moved={2: "B"})))
    assert (cards(extra), codes(extra.doubts)) == ((2, 5), ["unexplained_send"])


def test_people_may_decide_the_side_and_the_sends():
    assert codes(last("genpei", read(1, on("A1", 1)), laid=None).doubts) == ["side_unknown"]
    ruled = last("genpei", read(1, on("A1", 1)), laid=None, decided={1: {"card_side": "B"}})
    assert (ruled.details["sends"]["A"], ruled.needs_review) == (1, False)
    assert cards(last("genpei", read(1, on("A1", 1)), decided={1: {"sends": {"A": 0, "B": 2}}})) == (5, 2)


def test_tapping_a_take_away_and_a_fault():
    game = games()["genpei"]
    table = Table(game.Rules(), SIX)
    taps = {(tap.label, tap.who): tap for tap in game.taps(table, game.judge([], table))}
    events = game.tapped(taps["Takes away", "A"], [taps["Fault", "B"]], 0, 1.0)
    assert game.judge(events, table).deals[0].standing.cards == {"A": 48, "B": 51}


def turns(*rounds, **rules):
    deal = play("relay", *rounds, seats=SIX, laid=None, **rules)
    return [" ".join(ruled.after.turn) for ruled in deal.rounds]


def test_a_relay_team_changes_when_it_loses_a_card_from_its_own_side():
    lost, kept = scored("B", side="A"), scored("B", side="B")
    assert turns(lost, kept, lost, lost) == ["A2 B1", "A2 B1", "A3 B1", "A1 B1"]
    assert turns(lost, change_on_loss=False) == ["A1 B1"]
    (call,) = last("relay", lost, seats=SIX).after.calls
    assert call.text == "Change of taker: A2 comes in for A1."
    assert codes(last("relay", lost).after.calls) == ["change_team"]


def test_a_relay_may_change_by_the_count_or_on_a_fault():
    kept = scored("A", side="A")
    assert turns(*[kept] * 20, change_every=10)[8:] == ["A1 B1", *["A2 B2"] * 10, "A3 B3"]
    faulted = scored("A", side="A", faults=("B",))
    assert (turns(faulted), turns(faulted, change_on_fault=True)) == (["A1 B1"], ["A1 B2"])


def test_a_teams_hand_is_that_of_whoever_is_in():
    deal = play("relay", read(1, on("B", 1)), read(5, on("A", 5)), read(6, on("B", 6)), seats=SIX)
    assert [ruled.player for ruled in deal.rounds] == ["B1", "A2", "B2"]


@pytest.mark.parametrize(("counts", "player"), [(False, "B1"), (True, "A2")])
def test_a_hand_out_of_turn(counts, player):
    assert last("relay", read(1, on("A2", 1), on("B1", 1, 1.5)), seats=SIX, out_of_turn_counts=counts).player == player
