import io
import shutil
from dataclasses import replace
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

from karuta.club.bouts import Bout, Ref, add_bouts, join, keep_apart, open_book, open_bouts
from karuta.club.importing.past import import_results
from karuta.club.results import join_stored, joinable, on_mat, results
from karuta.club.roster import merge, open_roster
from karuta.club.standings import standings
from karuta.club.workbook import as_workbook
from karuta.errors import KarutaError
from karuta.store.folder import open_match, rename
from tests.karuta.club.played import stored
from tests.karuta.club.test_roster import workbook

DAY = date(2025, 4, 12)
CLEAN = "日付,勝者,敗者,枚差\n2025/4/12,山田,佐藤,5\n2025/4/12,鈴木,山田,1\n2025/4/19,佐藤,山田,12\n"
PLAYED = [("2025-04-12", "山田", "佐藤", 5), ("2025-04-12", "鈴木", "山田", 1), ("2025-04-19", "佐藤", "山田", 12)]
FORMAT_1 = (
    '\ufeff"date","round","mat","player_a","player_b","winner","margin","faults_a","faults_b","matches","not_matches",'
    '"upheld","team","id","karuta format 1"\r\n'
    '"2025-04-12","1","3","山田","佐藤","佐藤","5","2","0","m1234e567/2","m0042/1","yes","t7","b20250412-0a1b2c3d"\r\n'
    '"2025-04-12","","","鈴木","山田","unfinished","","","","","","","","b20250412-1"\r\n'
)


def counted(root):
    order = {"A": 1, "B": -1}
    return [(str(each.day), *each.names[:: order[each.winner]], each.margin) for each in results(root) if each.counts]


def table(root, *period):
    return {row.name: row for row in standings(results(root), open_roster(root), *period)}


SAVED = {
    "clean": CLEAN.encode(),
    "Japanese Excel": CLEAN.replace("2025/4/12", "令和7年4月12日(土)").replace("2025/4/19", "R7.4.19").encode("cp932"),
    "American Excel": CLEAN.replace("2025/4/12", "4/12/2025").replace("2025/4/19", "4/19/2025 0:00").encode(),
    "merged cells": "2025年度 練習記録\n\n月日\t回戦\t勝ち\t負け\t枚差\n4/12\t1回戦\t山田\t佐藤\t５枚\n"
    "\t二回戦\t鈴木\t山田\t運命戦\n"
    "\t\t佐藤\t読手\t\n4月19日\t1\t佐藤\t山田\t12枚差\n".encode("utf-16"),
    "by side": b"Date,Player 1,Player 2,Winner,Margin\n"
    + "12 Apr 2025,佐藤,山田,山田,5\n20250412,鈴木,山田,1,1\n45766,山田,佐藤,B,12\n45766,山田,鈴木,,\n".encode(),
    "by player": "日付,名前,相手,結果\n2025-04-12,山田,佐藤,○5\n2025-04-12,山田,鈴木,×1\n"
    "2025-04-19,山田,佐藤,12枚差で負け\n"
    "2025-04-12,佐藤,山田,-5\n2025-04-19,佐藤,山田,〇12\n".encode(),
    "a sheet a day": workbook(
        ("2025.4.12", [["勝者", "枚差", "敗者"], ["山田", 5, "佐藤"], ["鈴木", 1, "山田"]]),
        ("次の週", [["日付", "勝者", "敗者", "枚差"], [datetime(2025, 4, 19), "佐藤", "山田", 12.0]]),
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_past_results_are_read_as_people_save_them_and_only_once(tmp_path, way):
    import_results(tmp_path, SAVED[way], "a.csv")
    assert counted(tmp_path) == PLAYED
    assert [import_results(tmp_path, data, "b.csv").same for data in (SAVED[way], CLEAN.encode())] == [3, 3]
    assert counted(tmp_path) == PLAYED


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("date,winner,loser\n1/2/2024,a,b\n", "could be 2024-01-02 or 2024-02-01"),
        (CLEAN.replace("4/19", "2/30"), "line 4: '2025/2/30' is not a date"),
        (CLEAN.replace("2025/4/19", "2125/4/19"), "is yet to come"),
        (CLEAN.replace(",12", ",120"), "line 4: '120' is not a number from 0 to 50"),
        (CLEAN.replace("鈴木", "山 田"), "line 3: 山 田 is on both sides"),
        ("日付,選手1,選手2,勝者\n2025/4/12,山田,佐藤,鈴木\n", "neither 山田 nor 佐藤"),
        ("日付,名前,相手,結果\n2025/4/12,山田,佐藤,佐藤の勝ち\n", "does not say who won"),
        ("勝者,敗者\n山田,佐藤\n", "date is missing"),
        ("名前,級\n山田,A\n", "has no results"),
    ],
)
def test_a_slip_is_named_and_nothing_is_imported(tmp_path, text, said):
    with pytest.raises(KarutaError, match=said):
        import_results(tmp_path, text.encode(), "a.csv")
    assert not open_bouts(tmp_path)


def test_an_import_fills_pairs_keeps_corrections_and_knows_stored_matches(tmp_path):
    add_bouts(tmp_path, [Bout(DAY, "佐藤", "山田", 1, 1), Bout(DAY, "鈴木", "山田", winner="A", margin=2)])
    stored(tmp_path, "2025-04-19 video", ("山田", "佐藤"), "B", 12)
    twice = CLEAN + "2025/4/20,山田,佐藤,3\n" * 2
    outcome = import_results(tmp_path, twice.encode(), "a.csv")
    assert (len(outcome.added), len(outcome.changed), outcome.same) == (2, 1, 1)
    assert "another result is there already" in outcome.remarks[0]
    assert not import_results(tmp_path, twice.encode(), "a.csv").added
    assert [each[3] for each in counted(tmp_path)] == [5, 2, 12, 3, 3]


def test_format_1_opens_and_is_what_is_written(tmp_path):
    (path := tmp_path / "club/results.csv").parent.mkdir()
    path.write_bytes(FORMAT_1.encode())
    first = Bout(DAY, "山田", "佐藤", 1, 3, "7", "B", 5, (2, 0), id="b20250412-0a1b2c3d", upheld=True)
    first = replace(first, matches=(Ref("1234e567", 2),), not_matches=(Ref("0042"),))
    assert open_bouts(tmp_path) == [first, Bout(DAY, "鈴木", "山田", unfinished=True, id="b20250412-1")]
    add_bouts(tmp_path, [replace(first, margin=6)])
    assert path.read_bytes() == FORMAT_1.replace('"5"', '"6"').encode()


@pytest.mark.parametrize("day", ["2025/4/12", "4/12/2025", "12/04/2025", "12.04.25"])
def test_the_file_outlasts_excel_and_a_coachs_own_rows(tmp_path, day):
    (path := tmp_path / "club/results.csv").parent.mkdir()
    text = FORMAT_1[1:].replace('"', "").replace("2025-04-12", day)
    path.write_bytes(f"{text}{day},,,山田,鈴木,山田,7,,,,,,,,,大会\r\n{day},,,山田,鈴木,だれか\r\n".encode("cp932"))
    typed = open_bouts(tmp_path)[2]
    add_bouts(tmp_path, [replace(typed, margin=8)])
    assert counted(tmp_path) == [("2025-04-12", "佐藤", "山田", 5), ("2025-04-12", "山田", "鈴木", 8)]
    assert "line 5: The winner 'だれか'" in open_book(tmp_path).problems[0] and "大会" in path.read_text("utf-8")


def test_taps_and_a_video_join_their_bout_and_count_once(tmp_path):
    add_bouts(tmp_path, [Bout(DAY, "山田", "佐藤", 1, winner="A", margin=5)])
    merge(tmp_path, "さとう", "佐藤")
    stored(tmp_path, f"{DAY} 1000 taps", ("山田", "佐藤"))
    video, _ = stored(tmp_path, f"{DAY} 1001 video", ("さとう", "山田"), "B", filmed=True)
    shutil.copytree(video, tmp_path / f"{DAY} 1001 video (copy)")
    (result,) = results(tmp_path)
    assert (result.folder, result.stored[0].swapped, len(result.stored), result.disagrees) == (video, True, 2, False)
    assert counted(tmp_path) == PLAYED[:1]
    (tmp_path / "club/results.csv").unlink()
    assert counted(tmp_path) == PLAYED[:1]


def test_a_typed_result_outranks_a_judged_one_and_says_so(tmp_path):
    (bout,) = add_bouts(tmp_path, [Bout(DAY, "山田", "佐藤", winner="A", margin=5)])
    _, match_id = stored(tmp_path, f"{DAY} video", ("山田", "佐藤"), "B", 1, filmed=True)
    assert results(tmp_path)[0].disagrees and counted(tmp_path) == PLAYED[:1]
    add_bouts(tmp_path, [replace(bout, upheld=True)])
    assert not results(tmp_path)[0].disagrees
    add_bouts(tmp_path, [replace(bout, winner=None, margin=None)])
    assert counted(tmp_path) == [("2025-04-12", "佐藤", "山田", 1)]
    add_bouts(tmp_path, [bout])
    keep_apart(tmp_path, bout.id, Ref(match_id))
    assert len(counted(tmp_path)) == 2


@pytest.mark.parametrize(
    ("name", "names", "margin", "choices"),
    [
        (f"{DAY} which", ("山田", "佐藤"), 6, 2),
        ("2025-04-14 late", ("山田", "佐藤"), 5, 1),
        (f"{DAY} half", ("山田", None), 5, 1),
    ],
)
def test_where_it_is_not_plain_a_person_is_asked_and_nothing_counts_twice(tmp_path, name, names, margin, choices):
    first, _ = add_bouts(tmp_path, [Bout(DAY, "山田", "佐藤", n, winner="A", margin=m) for n, m in ((1, 5), (4, 9))])
    folder, _ = stored(tmp_path, name, names, "A", margin, filmed=True)
    *_, loose = results(tmp_path)
    assert len(loose.may_be) == choices and len(counted(tmp_path)) == 2
    join_stored(tmp_path, first.id, loose.stored[0])
    folder = folder.rename(tmp_path / "renamed")
    assert [each.folder for each in results(tmp_path)] == [folder, None]


def test_each_match_of_a_recording_has_its_names_in_the_standings(tmp_path):
    folder, _ = stored(tmp_path, f"{DAY} all day", ("山田", "佐藤"), filmed=True, more=[("B", 1), ("B", 3), (None, 4)])
    onsets = [played["onset_s"] for played in open_match(folder)["rounds"]]
    rename(folder, "p2", "鈴木", onsets[3])
    (bout,) = add_bouts(tmp_path, [Bout(DAY, "田中", "伊藤")])
    (third,) = (each for each in joinable(bout, results(tmp_path), open_roster(tmp_path)) if each.deal == 3)
    join_stored(tmp_path, bout.id, replace(third, swapped=True))
    assert sorted(counted(tmp_path)) == sorted([*PLAYED[:2], ("2025-04-12", "田中", "伊藤", 3)])
    assert [(table(tmp_path)[name].wins, table(tmp_path)[name].losses) for name in ("山田", "佐藤")] == [(1, 1), (0, 1)]


def test_a_mat_goes_on_to_its_next_bout(tmp_path):
    bouts = add_bouts(tmp_path, [Bout(date.today(), "a", other, n, 2) for n, other in enumerate("bcd", 1)])
    assert (on_mat(tmp_path, 2), on_mat(tmp_path, 1)) == (bouts[0], None)
    join(tmp_path, bouts[1].id, stored(tmp_path, "taps", ("a", "c"), None)[1])
    assert on_mat(tmp_path, 2).id == bouts[1].id
    join(tmp_path, bouts[1].id, stored(tmp_path, "more taps", ("a", "c"))[1])
    assert on_mat(tmp_path, 2) == bouts[2]


def test_the_standings_of_a_period(tmp_path):
    import_results(tmp_path, (CLEAN + "2025/4/19,山田,鈴木,\n2025/4/19,山田,佐藤,途中終了\n").encode(), "a.csv")
    whole = table(tmp_path)["山田"]
    assert (whole.wins, whole.losses, whole.mean_margin) == (2, 2, round((5 - 1 - 12) / 3, 2))
    assert whole.against == {"佐藤": [1, 1], "鈴木": [1, 1]}
    # 16 for an even match, and then 32 / (1 + 10 ** (-16 / 400)) for beating 1516.
    first = table(tmp_path, None, DAY)
    assert [(row.rank, row.name, row.rating) for row in first.values()] == [
        (1, "鈴木", 1517),
        (2, "山田", 1499),
        (3, "佐藤", 1484),
    ]
    later = table(tmp_path, date(2025, 4, 19), None)["佐藤"]
    assert (later.wins, later.losses, later.rating, later.rating_change) == (1, 0, 1501, 17)


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_the_workbook_keeps_names_as_text_and_can_be_imported(tmp_path, language):
    add_bouts(tmp_path, [Bout(DAY, "=1+1", "佐藤", 2, winner="B", margin=5, faults=(3, 0))])
    data = as_workbook(list(table(tmp_path).values()), results(tmp_path), language)
    ranked, crossed, _ = load_workbook(io.BytesIO(data))
    assert [cell.value for cell in ranked[3]] == [2, "=1+1", None, 0, 1, 0, -5, None, 5, 3, 1484, -16]
    assert {ranked["B3"].data_type, crossed["C1"].data_type, crossed["A3"].data_type} == {"s"}
    import_results(other := tmp_path / ".other", data, "a.xlsx")
    assert replace(open_bouts(other)[0], id="x") == Bout(
        DAY, "佐藤", "=1+1", 2, winner="A", margin=5, faults=(0, 3), id="x"
    )
