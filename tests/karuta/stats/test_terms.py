"""The statistics and the record, in players' words."""

import re
from html import unescape

import pytest

from karuta.stats.layouts import as_dealt
from karuta.stats.record import printable
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheet, packed, sheet_of, unpacked
from karuta.stats.tables import Tables
from karuta.store.folder import decide, open_match
from tests.karuta.stats.matches import eventful, played, tapped, whole
from tests.karuta.stories import EVENTS, story


def report(*folders):
    return make_report(map(open_sheet, folders))


def rows(html):
    cells = (re.findall(r"<td[^>]*>(.*?)</td>", row) for row in html.decode().split("<tr>"))
    return [list(map(unescape, row)) for row in cells]


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return eventful(tmp_path_factory.mktemp("terms") / "final")


def test_the_record_names_takes_places_faults_and_the_result(match):
    record = printable(report(match), "ja")
    assert [row[4:6] for row in rows(record) if len(row) == 9 and row[0].isdigit()] == [
        ["抜き 敵陣右中段", "B ダブ"],
        ["", "A A 空ダブ"],
        ["守り 自陣左上段", "A セミダブ"],
        ["守り 自陣左中段", ""],
        ["守り 自陣右上段", ""],
        ["守り 自陣右中段", ""],
        ["守り 自陣右上段", ""],
        ["運命戦", ""],
        ["抜き 敵陣右下段 運命戦", ""],
    ]
    assert [row[:2] for row in rows(record)[2:4]] == [
        ["Aoi", "1枚差で負け（運命戦）"],
        ["Ren", "1枚差で勝ち（運命戦）"],
    ]
    opening = record.decode().split('class="opening"')[1].split("</figure>")[0]
    # As A sees it: from B's far right to A's own.
    assert re.findall(r'data-poem="(\d+)"', opening) == ["79", "57", "87", "42", "18", "22", "1", "17"]


@pytest.mark.parametrize(
    ("touches", "sends", "kinds"),
    [
        ([("A", 79, 0.7), ("B", 1, 0.8)], [("A", 18), ("A", 22)], [None, "dabu"]),
        ([("B", 79, 0.7), ("A", 1, 0.8)], [("B", 57)], ["semi_dabu", None]),
        ([("A", 79, 0.7), ("A", 1, 0.8)], [], ["torizon", None]),
        ([("A", 79, 0.7), ("A", 1, 0.8), ("B", 1, 0.9)], [("A", 18)], ["tomo_ote", "tomo_ote"]),
    ],
)
def test_a_fault_is_named_by_where_the_card_lay_and_who_took_it(tmp_path, touches, sends, kinds):
    folder = played(tmp_path / "one", [1, 17, 18, 22], [79, 42, 57, 87], (79, touches, sends))
    assert [play.fault_kind for play in open_sheet(folder).plays] == kinds


def test_each_card_sent_is_followed_to_its_taker(match):
    counted = report(match)
    aoi, ren = (Tables(counted, "en").sends(each).rows for each in counted.players)
    assert aoi == [["1", "18 す", "The opponent took it in round 3"], ["1", "22 ふ", "Sent back. Took it in round 4"]]
    assert [row[1:] for row in ren[-2:]] == [
        ["87 む", "The opponent took it in round 7"],
        ["42 ちぎりき", "Not read before the end"],
    ]


def test_slow_cards_are_judged_from_the_kimariji_and_listed_with_those_never_taken(match):
    counted = report(match)
    aoi = counted.players[0]
    assert [row[:2] for row in Tables(counted, "en").by_card(aoi).rows[:4]] == [
        ["17 ちは", "Never taken"],
        ["18 す", "Never taken"],
        ["22 ふ", "Slow"],
        ["87 む", "Slow"],
    ]
    assert {each["poem"]: each["reaction_s"] for each in aoi["by_card"]}.items() >= {22: 1.4, 17: None}.items()
    assert (aoi["home"]["lost"], aoi["away"]["lost"]) == (1, 1)


def test_many_cards_never_taken_leave_room_for_the_slow(tmp_path):
    counted = report(whole(tmp_path / "long", 1))
    listed = Tables(counted, "en").by_card(counted.players[0]).rows
    assert [row[1] for row in listed[:12]] == ["Never taken"] * 6 + ["Slow"] * 6
    assert len({row[0] for row in listed}) == len(listed) == len(counted.players[0]["by_card"])


def test_faults_are_grouped_by_look_alikes(match):
    counted = report(match)
    assert Tables(counted, "en").fault_causes(counted.players[1]).rows == [["あき", "あきか→あきの", "1"]]


def test_a_card_that_was_sent_and_not_seen_again_has_no_position(tmp_path):
    events = f"{EVENTS}- {{type: reading, time_s: 18, poem: 18}}\n- {{type: touch, time_s: 19, player: A, poem: 18}}"
    last = open_sheet(story(tmp_path / "sent", events=events), "Aoi").plays[-1]
    assert (last.territory, last.position) == ("away", None)


def test_an_unfinished_match_is_neither_won_nor_lost(match, tmp_path):
    counted = report(match, story(tmp_path / "broken off"))
    assert [(each["wins"], each["losses"], each["unfinished"]) for each in counted.players] == [(0, 1, 1), (1, 0, 1)]
    assert {row[2] for row in Tables(counted, "ja").progress(counted.players[1]).rows} == {
        "勝敗なし",
        "1枚差で勝ち（運命戦）",
    }


def test_a_tapped_match_has_its_words_and_no_places(tmp_path):
    record = printable(report(tapped(tmp_path / "taps")), "ja").decode()
    assert all(word in record for word in ("3枚差で勝ち", "抜き", "B セミダブ", "どの札か分からない送り札：2枚"))
    assert "初形" not in record and "位置別" not in record


def test_a_row_that_is_packed_from_the_edge_stays_on_its_side():
    places = [409 - 53 * n for n in range(8)] + [-60, -409]
    cards = [{"poem": n + 1, "side": "B", "row": 2, "x_mm": -x_mm, "y_mm": 220} for n, x_mm in enumerate(places)]
    dealt = sorted(as_dealt(cards))
    assert [(each.side, each.rank) for each in dealt] == [*(("right", n) for n in range(8)), ("middle", 0), ("left", 0)]


def test_a_sheet_comes_out_of_the_index_as_it_went_in(tmp_path):
    folder = eventful(tmp_path / "2026-04-05 1030 final")
    decide(folder, 14, "taker", "B")
    match = open_match(folder)
    assert unpacked(folder, packed(folder, match)) == sheet_of(folder, match)
