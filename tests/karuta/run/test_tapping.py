import errno
import os
import random
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from karuta import KarutaError, judge, open_match
from karuta.run.tapping import new_sheet, open_sheet
from karuta.settings import Settings, load_settings
from karuta.settings.options import Options
from karuta.store.folder import decide, rename
from referee.games import games
from tests.karuta.command import karuta


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: None)


def press(sheet, who, label, *held, poem=0):
    offered = {(tap.who, tap.label): tap for tap in sheet.score().taps}
    sheet.tap(offered[who, label], [offered[each] for each in held], poem)
    return open_match(sheet.folder)


@pytest.mark.parametrize("game", games())
def test_any_game_can_be_tapped_undone_and_read_as_a_match(game, tmp_path):
    sheet, chance, earlier = new_sheet(tmp_path / "match", game, None, Settings()), random.Random(1), []
    for _ in range(8):
        earlier.append((score := sheet.score()).match)
        held = [tap for tap in score.taps if tap.held and chance.random() < 0.2]
        sheet.tap(chance.choice([tap for tap in score.taps if not tap.held]), held)
    match = open_match(sheet.folder)
    assert match.game == game and len(match.rounds) > 2 and not any(played.needs_review for played in match.rounds)
    assert judge(sheet.folder / "observations.jsonl").rounds == match.rounds
    assert karuta("stats", sheet.folder)[0] == 0 and "without a video" in karuta("clips", sheet.folder)[1]
    while earlier:
        sheet.undo()
        assert sheet.score().match | {"derived_from": None} == earlier.pop() | {"derived_from": None}
    with pytest.raises(KarutaError, match="nothing to undo"):
        sheet.undo()
    assert open_match(sheet.folder).rounds == ()


@pytest.mark.parametrize(
    ("taps", "faults", "cards"),
    [
        (["A", "Takes at home"], (0, 0), (24, 25)),
        (["A", "Takes away"], (0, 0), (24, 25)),
        (["A", "Takes at home", ("B", "Fault")], (0, 1), (23, 26)),
        (["A", "Takes away", ("B", "Fault")], (0, 1), (23, 26)),
        (["B", "Takes away", ("B", "Fault")], (0, 1), (24, 25)),
        (["A", "Takes at home", ("B", "Faults in both")], (0, 1), (23, 26)),
        ([None, "Dead card", ("A", "Fault")], (1, 0), (26, 24)),
        ([None, "Dead card", ("A", "Fault"), ("A", "Faults in both")], (2, 0), (27, 23)),
        ([None, "Dead card", ("A", "Fault"), ("B", "Fault")], (1, 1), (25, 25)),
    ],
)
def test_the_competitive_rules_settle_a_tapped_round(taps, faults, cards):
    (played,) = press(new_sheet(None, None, None, Settings()), *taps).rounds
    assert (tuple(played.faults.values()), tuple(played.cards_after.values())) == (faults, cards)
    assert (played.poem, played.contact_s, played.record["reactions"]) == (None, None, {"A": None, "B": None})
    assert not any("touched" in reason.text for reason in played.reasons)


def test_only_named_poems_shorten_a_kimariji_and_one_can_be_named_later():
    sheet = new_sheet(None, None, None, Settings())
    press(sheet, "A", "Takes away")
    first, second = press(sheet, None, "Dead card", poem=65).rounds
    assert second.record["kimariji"] == "うら"
    named, second = decide(sheet.folder, first.onset_s, "poem", 74)["rounds"]
    assert (named["kimariji"], named["taker"], named["sends"]["A"], second["kimariji"]) == ("うか", "A", 1, "う")
    assert press(sheet, "B", "Takes at home", poem=74).rounds[-1].void


def test_a_handicap_is_won_dealt_again_and_corrected():
    sheet = new_sheet(None, None, None, Settings())
    for _ in range(24):
        press(sheet, "B", "One card fewer")
    assert "One card fewer" not in [tap.label for tap in sheet.score().taps if tap.who == "B"]
    match = press(sheet, "B", "Takes at home")
    assert match.winners == ("B",) and match.finished and [tap.label for tap in sheet.score().taps] == ["Deal again"]
    press(sheet, None, "Deal again")
    match = press(sheet, "A", "Takes at home")
    assert not match.finished and (match.rounds[-1].deal, match.rounds[-1].cards_after) == (2, {"A": 24, "B": 25})
    sheet.undo(), sheet.undo()
    decide(sheet.folder, match.rounds[0].onset_s, "taker", "A")
    assert sheet.score().match["winners"] == [] and not open_match(sheet.folder).finished


def test_taps_and_corrections_are_undone_and_redone_in_their_order_across_a_restart():
    def rulings():
        return [(played["taker"], played["cards_after"]) for played in sheet.score().match["rounds"]]

    sheet = new_sheet(None, None, None, Settings())
    stood = [rulings()]
    for who in "AB":
        onset_s = press(sheet, who, "Takes at home").rounds[-1].onset_s
        stood.append(rulings())
        decide(sheet.folder, onset_s, "taker", "B" if who == "A" else "A", only=True)
        stood.append(rulings())
    for earlier in stood[-2::-1]:
        sheet.undo()
        assert rulings() == earlier
    sheet.close()
    sheet = open_sheet(sheet.folder, Options())
    for later in stood[1:]:
        sheet.redo()
        assert rulings() == later
    assert not sheet.score().redo
    sheet.undo(), sheet.undo()
    match = press(sheet, "B", "Takes away")
    assert (match.rounds[1].taker, match.record["unmatched_decisions"], sheet.score().redo) == ("B", [], None)


def test_aokanmuris_score_outlasts_a_restart_between_its_deals(tmp_path):
    (rules := tmp_path / "rules.yaml").write_text("aokanmuri: {cards_each: 1, deals: 2}")
    asked = Options(game="aokanmuri", settings=load_settings(rules))
    with closing(open_sheet(None, asked)) as sheet:
        assert press(sheet, None, "Lady").record["score"] == {"A": 2, "B": 0, "C": 2, "D": 0}
    with closing(open_sheet(None, asked)) as again:
        assert again.folder == sheet.folder and not again.score().match["finished"]
        press(again, None, "Deal again")
        assert press(again, None, "Lady").finished


def test_the_same_command_carries_on_and_another_begins_anew(tmp_path):
    (rules := tmp_path / "rules.yaml").write_text("bozu: {cards: 2}")
    asked = Options(game="bozu", players="Aoi,Ren", settings=load_settings(rules))

    def opened(asked, out=None, **how):
        with closing(open_sheet(out, asked, **how)) as sheet:
            return sheet.folder

    assert not opened(asked).exists()
    with closing(open_sheet(None, asked)) as sheet:
        press(sheet, None, "Man")
    rename(folder := sheet.folder, "p2", "蓮")
    assert (
        opened(asked)
        == opened(Options())
        == opened(Options(players="ＡＯＩ, 蓮"))
        == opened(Options(players="2"))
        == folder
    )
    assert opened(asked, new=True) != folder
    for other in (
        Options(game="genpei"),
        Options(game="bozu", players="3"),
        Options(players="Mio,Sora"),
        Options(settings=Settings(given=True)),
    ):
        assert opened(other) != folder
        with pytest.raises(KarutaError, match="was started with another"):
            opened(other, folder)
    os.utime(folder / "observations.jsonl", (0, 0))
    assert opened(asked) != folder
    with closing(open_sheet(folder, Options())) as sheet:
        assert press(sheet, None, "Monk").finished
    assert opened(asked) != folder


def test_a_match_that_is_being_tapped_is_not_tapped_twice():
    press(sheet := open_sheet(None, Options()), "A", "Takes away")
    for out in (None, sheet.folder):
        with pytest.raises(KarutaError, match="is in use by"):
            open_sheet(out, Options())
    assert open_sheet(None, Options(players="Mio,Sora")).folder != sheet.folder


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of files")
@pytest.mark.parametrize("most_bytes", [300, 900, 1000, 1100, 6000])
def test_on_a_full_disk_what_is_refused_is_not_recorded_and_the_rest_is(most_bytes):
    import resource

    sheet, kept = new_sheet(None, None, None, Settings()), Counter()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, limits[1]))
    try:
        for turn in range(20):
            with suppress(KarutaError):
                sheet.tap(sheet.score().taps[0])
                kept["taps"] += 1
            with suppress(KarutaError):
                decide(sheet.folder, 3.1, "poem", 1 + turn)
                kept["decisions"] += 1
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    rounds = sheet.score().match["rounds"]
    assert (len(rounds), sum(len(played["decisions"]) for played in rounds)) == (kept["taps"], kept["decisions"])
    assert (kept["taps"] == 20) == (most_bytes == 6000)


def test_an_undo_that_is_refused_takes_nothing_back(monkeypatch):
    sheet = new_sheet(None, None, None, Settings())
    before = press(sheet, "A", "Takes at home").record
    monkeypatch.setattr(Path, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(KarutaError, match="No space left"):
        sheet.undo()
    assert sheet.score().match == before


def test_a_match_that_was_not_tapped_is_left_alone(tmp_path):
    judge([{"type": "take", "time_s": 1, "player": "A"}], tmp_path / "other", game="chirashi")
    before = (tmp_path / "other/observations.jsonl").read_bytes()
    code, said = karuta("tap", "--out", tmp_path / "other", "--no-browser", "--port", 0)
    assert code == 1 and "not tapped in" in said and (tmp_path / "other/observations.jsonl").read_bytes() == before


def test_a_typed_take_with_no_side_is_flagged():
    events = [{"type": "counts", "time_s": 0, "A": 5, "B": 5}, {"type": "take", "time_s": 1, "player": "A"}]
    (played,) = judge(events).rounds
    assert played.needs_review and played.cards_after == {"A": 4, "B": 5}
