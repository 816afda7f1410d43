import codecs
import csv
import json
from html import escape

import pytest
from typer.testing import CliRunner

from karuta.cli import app
from karuta.errors import KarutaError
from tests.karuta.stories import AWKWARD, story


def stats(*arguments):
    return CliRunner().invoke(app, ["stats", *map(str, arguments)], catch_exceptions=False).output


def words(printed):
    return [line.split() for line in printed.splitlines()]


@pytest.fixture
def match(tmp_path):
    return story(tmp_path / "club" / "2026-04-05 決勝", (AWKWARD, "[red]蓮"))


def test_the_summary_keeps_names_as_text_and_doubts_apart(match):
    printed = stats(match)
    assert [AWKWARD, "No", "2/2", "1/1", "1/1", "0", "0%", "0.90"] in words(printed)
    assert ["[red]蓮", "No", "0/2", "0/1", "0/1", "1", "33%", "-"] in words(printed)
    assert ["3", "9", "はなの", "[red]蓮", "takes", "it."] in words(printed.split("Rounds in doubt")[1])


@pytest.mark.parametrize(
    ("name", "cell"),
    [(AWKWARD, AWKWARD), ("=1+1", "'=1+1"), ("＝１", "'＝１"), ("\t@x", "' @x"), ("髙橋,\n𠮷", "髙橋, 𠮷")],
)
def test_the_csv_is_utf8_with_a_mark_and_holds_no_formula(tmp_path, name, cell):
    stats(story(tmp_path / "match", (name, "Ren")), "--csv", tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    rows = list(csv.DictReader(data.decode("utf-8-sig").split("\r\n")))
    assert data.startswith(codecs.BOM_UTF8)
    assert len(rows) == 8
    assert [rows[0][key] for key in ("player", "kimariji", "took", "reaction_s")] == [cell, "ちは", "1", "0.8"]


def test_the_record_is_one_file_that_lists_every_round(match, tmp_path):
    stats(match, "--record", tmp_path / "out" / "record.html", "--json", tmp_path / "out" / "figures.json")
    record = (tmp_path / "out" / "record.html").read_text("utf-8")
    assert escape(AWKWARD, quote=False) in record
    assert not any(markup in record for markup in ("<b>", "src=", "href=", "<script"))
    assert record.split("Round by round")[1].count("<tr>") == 2 + 4  # after the headings and the deal
    assert json.loads((tmp_path / "out" / "figures.json").read_bytes())["players"][0]["name"] == AWKWARD


def test_an_export_replaces_only_an_earlier_one(match, tmp_path):
    for _ in range(2):
        stats(match, "--csv", tmp_path / "a.csv", "--json", tmp_path / "a.json", "--record", tmp_path / "a.html")
    (own := tmp_path / "members.csv").write_text("name,grade\n")
    for path in (own, match / "match.json", match / "decisions.jsonl"):
        with pytest.raises(KarutaError, match="will not be replaced"):
            stats(match, "--csv", path)
    assert own.read_text() == "name,grade\n"


def test_a_folder_of_matches_is_counted_without_the_damaged_one(match):
    story(match.parent / "2026" / "2026-05-01", ("Mio", AWKWARD))
    (match.parent / "zz").mkdir()
    (match.parent / "zz" / "observations.jsonl").write_text("{")
    printed = stats(match.parent, "--player", AWKWARD)
    assert "Left out:" in printed
    assert [AWKWARD, "2", "0", "0", "2", "2/4"] in [line[:6] for line in words(printed)]
    assert "Match by match" in printed


def test_a_wrong_folder_is_refused(tmp_path):
    with pytest.raises(KarutaError, match="There is no folder"):
        stats(tmp_path / "none")
    with pytest.raises(KarutaError, match="holds no match"):
        stats(tmp_path)
