"""A match that was changed on two computers, as sync tools leave it."""

import json
import shutil

import pytest

import karuta
from karuta.store.conflicts import conflicts
from karuta.store.folder import decide, open_match, rename, undo
from tests.karuta.command import karuta as command
from tests.karuta.stories import story

NAMES = [
    "decisions.sync-conflict-20260405-101010-ABCDEFG.jsonl",
    "decisions (Ren's conflicted copy 2026-04-05).jsonl",
    "decisions-LAPTOP.jsonl",
    "decisions 2.jsonl",
    "decisions.jsonl.conflict1",
]


def takers(folder):
    return [played["taker"] for played in open_match(folder)["rounds"]]


@pytest.fixture
def twice(tmp_path):
    decide(here := story(tmp_path / "library/final"), 2, "taker", "B")
    return here, shutil.copytree(here, tmp_path / "there", copy_function=shutil.copy)


@pytest.mark.parametrize("name", NAMES)
def test_a_conflict_file_is_named_until_its_decisions_are_taken_in(twice, name):
    here, there = twice
    rename(here, "p1", "葵")
    decide(there, 10, "taker", "A")
    decide(there, 6, "taker", "B")
    undo(there), undo(there, 1)
    shutil.copy(there / "decisions.jsonl", here / name)
    assert name in command("stats", here)[1] and name in karuta.open_match(here).warnings[-1]
    assert command("merge", here) == (0, f"Decisions taken into {here}: 4.\n")
    assert (takers(here), open_match(here)["players"][0]["name"]) == (["A", "A", "A"], "葵")
    assert name not in command("stats", here)[1] and (here / name).exists()
    assert command("merge", here) == (0, "There was no decision to take in.\n")


@pytest.mark.parametrize(("year", "taker"), [(2001, "B"), (2999, None)])
def test_of_two_decisions_on_one_point_the_later_holds(twice, year, taker):
    here, _ = twice
    entry = {"id": 1, "at": f"{year}-01-01T00:00:00+00:00", "what": "taker", "onset_s": 2.2, "value": None}
    (here / NAMES[0]).write_text(json.dumps(entry) + "\n")
    assert command("merge", here)[0] == 0
    assert takers(here)[0] == taker and not list(conflicts(here))


def test_a_copy_counts_once_and_gives_up_its_own_decisions(twice, tmp_path):
    here, there = twice
    copy = there.rename(here.with_name("final (conflicted copy)"))
    story(here.with_name("another with the same play"))
    rename(here, "p2", "Ren Suzuki of the second year"), decide(copy, 10, "taker", "A")
    status, said = command("stats", here.parent, "--json", tmp_path / "out.json")
    assert len(json.loads((tmp_path / "out.json").read_bytes())["matches"]) == 2
    assert status == 0 and f"{copy} is a copy of {here}" in said and "this match lacks: 1" in said
    command("merge", here.parent)
    assert takers(here)[2] == "A"


def test_a_damaged_conflict_file_and_other_observations_are_named(twice):
    here, _ = twice
    (here / NAMES[2]).write_text("not json\n{}\n")
    (here / "observations (1).jsonl").write_bytes((here / "observations.jsonl").read_bytes() + b'{"events": []}\n')
    shutil.copy(here / "observations.jsonl", here / "observations (2).jsonl")
    status, said = command("merge", here)
    assert status == 1 and f"{NAMES[2]}: line 1 is damaged" in said
    assert "observations (1).jsonl" in said and "observations (2).jsonl" not in said
