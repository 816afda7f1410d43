"""What each kind of decision does to a match that a camera saw."""

import pytest

from karuta.clips.choice import choose
from karuta.errors import KarutaError
from karuta.stats.layouts import layouts
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheet
from karuta.store.folder import DECISIONS, decide, log_at, open_match, rename, undo
from karuta.store.formats.header import make_header
from karuta.store.localised import departures_of, names_of, told
from karuta.store.writer import MatchWriter
from referee import events as e

A, B = (21, 22, 23, 24), (51, 52, 53)


def mat(time_s, a, b, **more):
    cards = [e.PlacedCard(poem, "A", 0, 60.0 * poem - 1400, -50.0) for poem in a]
    return e.Layout(time_s, (*cards, *(e.PlacedCard(poem, "B", 0, 60.0 * poem - 3100, 50.0) for poem in b)), **more)


def take(onset_s, player, poem, **more):
    return e.Reading(onset_s, poem), e.Touch(onset_s + 0.8, player, poem, **more)


# A takes away and sends 21, B takes at home, and A takes at home: 4-3, 3-3, 3-2, 2-2.
FIRST = (mat(0, A, B), *take(20, "A", 51), mat(38, A[1:], (21, 52, 53)))
MATCH = (*FIRST, *take(40, "B", 52), mat(58, A[1:], (21, 53)), *take(60, "A", 22), mat(78, A[2:], (21, 53)))


@pytest.fixture
def store(tmp_path):
    def store(*events, game=None, players=None, provisional=()):
        writer = MatchWriter(tmp_path, make_header(game, players=players), overwrite=True)
        writer.commit(events)
        return writer.propose(provisional) if provisional else writer.finish()

    return store


@pytest.fixture
def say(tmp_path):
    return lambda onset_s, what, value=None, **how: decide(tmp_path, onset_s, what, value, **{"only": True, **how})


def counts(match):
    return ["-".join(map(str, played["cards_after"].values())) for played in match["rounds"]]


def texts(reasons):
    return [reason["text"] for reason in reasons]


def press(say, played, label, ask=None):
    (reply,) = (each for each in (ask or played["doubts"][0])["replies"] if each["says"]["text"] == label)
    return say(reply["onset_s"] or played["onset_s"], reply["what"], reply["value"])


def test_a_correction_that_contradicts_the_cards_asks_which_was_wrong(store, say, tmp_path):
    store(*MATCH, *take(80, "A", 23), mat(98, (24,), (21, 53)))
    played = (match := say(20, "taker", "B"))["rounds"][0]
    assert counts(match)[0] == "3-3" and "settled" not in " ".join(texts(played["reasons"]))
    assert counts(press(say, played, "The camera saw it wrongly", played["contradiction"])) == [
        "4-2",
        "4-1",
        "3-1",
        "2-1",
    ]
    undo(tmp_path)
    played = (match := press(say, played, "The players settled it so", played["contradiction"]))["rounds"][0]
    assert (counts(match)[0], played["contradiction"], played["headline"]["text"]) == ("3-3", None, "B takes it.")
    assert texts(departures_of(played)) == [
        "The players settled it as A's take, and play goes on from there.",
        "A sent 1.",
    ]


def test_cards_that_the_players_move_later_are_not_counted_twice(store, say):
    store(*FIRST, *take(40, "B", 52), mat(58, A, (53,)))
    assert counts(say(20, "kept_by", "B")) == ["4-2", "4-1"]


def test_live_the_count_changes_once_and_an_overrule_holds_until_the_cards_are_moved(store, say, tmp_path):
    stages = [take(20, "A", 51), (*take(20, "A", 51), mat(25, A, B[1:])), FIRST[1:]]
    writer = MatchWriter(tmp_path, make_header())
    writer.commit(FIRST[:1])
    assert [counts(writer.propose(stage)) for stage in stages] == [["3-3"]] * 3
    assert texts(writer.propose(stages[1])["rounds"][0]["to_move"]) == ["A has yet to send 1."]
    say(20, "taker", "B", holds=True)
    assert [counts(writer.propose(stage)) for stage in stages] == [["4-2"]] * 3
    writer.commit(FIRST[1:])
    match = writer.propose(take(40, "B", 52))
    assert (counts(match), texts(match["rounds"][-1]["to_move"])) == (["4-2", "4-1"], ["いまこ goes back to A."])
    match = writer.propose((*take(40, "B", 52), mat(50, A, (53,))))
    assert (counts(match), match["rounds"][-1]["to_move"]) == (["4-2", "4-1"], [])


def test_a_correction_that_ends_the_match_earlier_keeps_the_later_rounds_in_sight(store, say):
    store(*MATCH)
    match = say(20, "count", {"A": 5, "B": 1})
    assert (counts(match), match["winner"]) == (["5-1", "5-0"], "B")
    assert texts(match["notes"]) == ["A correction ends the match with round 2. Rounds that no longer count: 1."]
    assert [(each["poem"], each["was"]["text"]) for each in match["uncounted"]] == [(22, "A takes it.")]
    match = say(60, "deal", {"A": 3, "B": 2})
    assert (counts(match)[2], match["rounds"][2]["deal"], match["uncounted"]) == ("2-2", 2, [])


def test_a_deal_is_set_and_a_winner_named(store, say, tmp_path):
    store(*MATCH)
    match = say(20, "deal", {"A": 6, "B": 4})
    assert counts(match) == ["5-4", "5-3", "4-3"]
    assert texts(match["notes"]) == ["A correction has changed the deal from 4-3 to 6-4."]
    assert counts(say(10, "round", 99)) == ["6-4", "5-4", "5-3", "4-3"]
    undo(tmp_path)
    assert say(40, "winner")["winners"] == ["B"]
    match = say(40, "winner", "A")
    assert (match["winner"], len(match["rounds"]), len(match["uncounted"])) == ("A", 2, 1)


def test_a_misread_card_is_renamed_throughout(store, say, tmp_path):
    touch = e.Touch(40.8, "B", 52)
    played = store(*FIRST, e.Reading(40, 35), touch, mat(58, A[1:], (21, 53)))["rounds"][1]
    assert (played["taker"], played["doubts"][0]["question"]["text"]) == (None, "What became of あけ?")
    match = press(say, played, "あけ was the read card, misnamed")
    assert [(p["taker"], p["faults"]["B"], p["needs_review"]) for p in match["rounds"]] == [
        ("A", 0, False),
        ("B", 0, False),
    ]
    assert counts(match) == ["3-3", "3-2"] and 35 in next(layouts(tmp_path, match)).before


def test_a_card_is_no_card_or_is_named_by_its_place(store, say):
    store(*MATCH, e.Reading(80, 99), e.Touch(80.8, "B", side="B"), mat(98, A[2:], (21, 53)))
    assert counts(say(20, "card", {"was": 24, "is": None}))[:3] == ["2-3", "2-2", "1-2"]
    match = say(80, "card", {"at_mm": [409, 52], "is": 99})
    assert (match["deals"][0]["cards"], match["rounds"][3]["card_side"]) == ({"A": 3, "B": 4}, "B")


def test_a_card_that_is_renamed_in_mid_match_casts_no_doubt(store):
    renamed = e.Renamed(41, 53, 35), mat(58, A[1:], (21, 35)), *take(60, "B", 35), mat(78, A[1:], (21,))
    match = store(*FIRST, *take(40, "B", 52), *renamed)
    assert counts(match) == ["3-3", "3-2", "3-1"] and not any(played["doubts"] for played in match["rounds"])


def test_a_take_of_a_card_that_was_ruled_dead_asks_where_it_lay(store, say):
    store(*FIRST, e.Reading(40, 99), mat(58, A[1:], (21, 52, 53)))
    played = say(40, "taker", "A")["rounds"][1]
    assert (played["cards_after"], played["needs_review"]) == ({"A": 2, "B": 3}, True)
    played = press(say, played, "On B's side")["rounds"][1]
    assert (played["headline"]["text"], played["cards_after"]) == ("A takes it and sends 1.", {"A": 2, "B": 3})
    assert not played["needs_review"]


def test_a_missed_reading_is_added_and_a_round_is_struck_out(store, say):
    played = store(*FIRST[:3], mat(58, A[1:], (21, 53)), *MATCH[-3:])["rounds"][0]
    match = press(say, played, "あけ was read, and that round was missed")
    assert counts(match) == ["3-3", "3-2", "2-2"] and not match["rounds"][0]["needs_review"]
    assert not press(say, match["rounds"][1], "B")["rounds"][1]["needs_review"]
    match = say(60, "void", True)
    assert (counts(match)[2], match["rounds"][2]["taker"], match["rounds"][2]["doubts"]) == ("3-2", None, [])


@pytest.mark.parametrize("game", ["competitive", "genpei"])
def test_after_an_outage_the_round_before_stands_and_those_that_were_missed_are_added(store, say, game):
    events = (mat(0, A, B), e.Reading(20, 99), e.Doubt(25, "Lost.", code=e.OUTAGE), mat(58, A, (51, 53)), *MATCH[-3:-1])
    if game == "genpei":
        spreads = {e.Layout: lambda v: e.Spread(v.time_s, tuple(e.LyingCard(c.poem, c.side) for c in v.cards))}
        spreads[e.Touch] = lambda touch: e.HandOn(touch.time_s, touch.player, touch.poem)
        events = [spreads.get(type(event), lambda same: same)(event) for event in events]
    before, after = (match := store(*events, game=game))["rounds"]
    assert (before["taker"], before["doubts"], counts(match)) == (None, [], ["4-3", "3-2"])
    assert [note["code"] for note in match["notes"]] == ["outage"]
    match = press(say, press(say, after, "あけ")["rounds"][1], "B")
    assert counts(match) == ["4-3", "4-2", "3-2"] and not any(p["doubts"] or p["recounted"] for p in match["rounds"])


DOUBTFUL = (
    mat(0, A, B),
    *take(20, "A", 51, plus_minus_s=0.01),
    e.Touch(20.805, "B", 51, plus_minus_s=0.01),
    *(e.Touch(20.5, "B", card, sure=0.8) for card in A[:3]),
)


def test_each_doubt_is_one_question_and_its_answer_leaves_the_others_open(store, say):
    race, touch = (played := store(*DOUBTFUL)["rounds"][0])["doubts"]
    assert texts((touch["question"], *touch["stakes"])) == [
        "Did B touch any of いまこ, ふ, つき?",
        "If so, it is a fault by B.",
    ]
    played = press(say, played, "No", touch)["rounds"][0]
    assert (played["faults"]["B"], played["doubts"], played["needs_review"]) == (0, [race], True)
    played = press(say, played, "Both together")["rounds"][0]
    assert (played["taker"], played["how"], played["needs_review"]) == ("B", "tie", False)


def test_a_program_that_decides_the_taker_still_clears_every_doubt_and_the_page_does_not(store, say, tmp_path):
    store(*DOUBTFUL)
    played = say(20, "taker", "B")["rounds"][0]
    assert ([doubt["code"] for doubt in played["doubts"]], played["needs_review"]) == (["unsure_touch"], True)
    assert not decide(tmp_path, 20, "taker", "B")["rounds"][0]["needs_review"]


def test_what_changes_nothing_is_not_stored(store, say, tmp_path):
    store(*MATCH)
    say(20, "taker", "A"), say(20, "faults", {"A": 0, "B": 0}), say(20, "count", {"A": 3, "B": 3})
    assert not log_at(tmp_path / DECISIONS)
    for _ in range(2):
        decide(tmp_path, 20, "taker", "B"), rename(tmp_path, "p1", "Aoi")
    undo(tmp_path, 2), undo(tmp_path, 2)
    assert [entry["what"] for entry in log_at(tmp_path / DECISIONS)] == ["taker", "name", "undo"]
    with pytest.raises(KarutaError, match="No round begins"):
        say(30, "taker", "B")


def test_each_match_of_a_recording_has_its_own_names(store, tmp_path):
    store(*FIRST, mat(100, A, B, deal=True), *take(120, "B", 51), players="Aoi,Ren")
    match = told(rename(tmp_path, "p2", "Mio", 120), "en")
    assert [names_of(open_match(tmp_path), deal)["B"] for deal in (1, 2)] == ["Ren", "Mio"]
    assert texts(played["headline"] for played in match["rounds"]) == ["Aoi takes it and sends 1.", "Mio takes it."]
    assert [choose(open_match(tmp_path), player=name) for name in ("Ren", "Mio", "B")] == [[], [2], [2]]
    players = make_report([open_sheet(tmp_path)]).players
    assert {each["name"]: (each["rounds"], each["takes"]) for each in players} == {
        "Aoi": (2, 1),
        "Ren": (1, 0),
        "Mio": (1, 1),
    }


def test_five_children_stop_early_and_have_a_winner(store, say):
    store(*(e.Take(4.0 * n, seat) for n, seat in enumerate("CEC", 1)), game="chirashi", players=5)
    assert say(12, "winner")["winners"] == ["C"]


def test_a_class_of_forty_plays_in_two_named_teams(store, tmp_path):
    names = "/".join(",".join(f"{team}{n}さん" for n in range(20)) for team in "甲乙")
    match = store(e.Take(4, "A20", side="B"), game="genpei", players=names)
    assert told(match, "en")["rounds"][0]["headline"]["text"] == "甲19さん takes it, and A sends 1."
    assert told(rename(tmp_path, "A", "源氏"), "en")["rounds"][0]["headline"]["text"].endswith("and 源氏 sends 1.")
