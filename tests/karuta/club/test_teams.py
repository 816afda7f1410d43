from dataclasses import replace

import pytest

from karuta.club.bouts import add_bouts, open_bouts
from karuta.club.teams import Orders, enter, remove, team_matches, team_winner
from karuta.errors import KarutaError
from karuta.web.mats.board import team_standing


def orders(home="abc", away="xyz", **more):
    return Orders(id="t1", teams=("East", "West"), players=([*home], [*away]), **more)


def test_orders_that_are_sent_twice_are_one_match_on_consecutive_mats(tmp_path):
    assert enter(tmp_path, orders(first_mat=6)) == enter(tmp_path, orders(first_mat=6)) == team_matches(tmp_path)[0]
    assert [(b.mat, b.a, b.b) for b in open_bouts(tmp_path)] == [(6, "a", "x"), (7, "b", "y"), (8, "c", "z")]


@pytest.mark.parametrize(
    ("home", "away", "why"),
    [
        ("abcd", "wxyz", "five pairs"),
        ("abc", "vwxyz", "five pairs"),
        ("a  ", "xyz", "at least 2"),
        ("abc", "xyＡ", "twice"),
    ],
)
def test_orders_that_will_not_do_store_nothing(tmp_path, home, away, why):
    with pytest.raises(KarutaError, match=why):
        enter(tmp_path, orders(home, away))
    assert not team_matches(tmp_path) and not open_bouts(tmp_path)


def test_an_empty_place_is_a_walkover_and_no_bout(tmp_path):
    shown = team_standing(tmp_path, enter(tmp_path, orders("abc  ", "vwx z")))
    assert (shown["score"], shown["winner"], len(open_bouts(tmp_path))) == ([0, 1], None, 3)


def test_a_pair_that_has_begun_is_neither_changed_nor_deleted(tmp_path):
    enter(tmp_path, orders())
    first, second, _ = open_bouts(tmp_path)
    add_bouts(tmp_path, [replace(first, winner="B", margin=4)])
    with pytest.raises(KarutaError, match="have begun"):
        enter(tmp_path, orders("bac"))
    assert team_standing(tmp_path, enter(tmp_path, orders("acb")))["score"] == [0, 1]
    assert second.id not in {bout.id for bout in open_bouts(tmp_path)}
    remove(tmp_path, "t1")
    assert [(bout.a, bout.margin, bout.team) for bout in open_bouts(tmp_path)] == [("a", 4, None)]
    assert not team_matches(tmp_path)


@pytest.mark.parametrize(
    ("winners", "to_play", "winner"),
    [("AA", 3, None), ("AAA", 2, "A"), ("ABBA", 1, None), ("ABBAB", 0, "B"), ("AB", 0, None), ("BB", 1, "B")],
)
def test_a_team_has_won_once_it_cannot_be_caught(winners, to_play, winner):
    assert team_winner([*winners], to_play) == winner


def test_format_1_opens_and_a_damaged_file_is_not_written_over(tmp_path):
    (path := tmp_path / "club/teams.json").parent.mkdir()
    path.write_text(
        '{"format": 1, "team_matches": [{"id": "k3", "day": "2026-04-12", "teams": ["東", "西"], "pairs": ['
        '{"mat": 1, "names": ["葵", "海"], "bout": "b20260412-0a"}, {"mat": 2, "names": ["蓮", ""], "bout": null}]}]}',
        "utf-8",
    )
    (match,) = team_matches(tmp_path)
    assert (match.teams, [pair.walkover for pair in match.pairs]) == (("東", "西"), [None, "A"])
    path.write_text("{")
    with pytest.raises(KarutaError, match="damaged"):
        enter(tmp_path, orders())
    assert path.read_text() == "{"
