"""A folder that was written before there were other games: the endgame sample, with one correction."""

import json
import shutil
from pathlib import Path

import pytest

import karuta
from karuta.stats.sheets import open_sheet
from karuta.store.folder import undo


@pytest.mark.parametrize("derived_again", [False, True])
def test_it_opens_with_the_same_rulings(tmp_path, derived_again):
    folder = shutil.copytree(Path(__file__).parent / "earlier", tmp_path / "match", copy_function=shutil.copy)
    stored = json.loads((folder / "match.json").read_text("utf-8"))
    if derived_again:
        (folder / "match.json").unlink()
    match = karuta.open_match(folder)
    for name in ("poem", "taker", "faults", "sends", "cards_after", "needs_review"):
        assert [played.record[name] for played in match.rounds] == [played[name] for played in stored["rounds"]]
    assert (match.game, match.winners, match.rounds[2].taker) == ("competitive", ("B",), "A")
    assert open_sheet(folder)
    assert undo(folder, None)["rounds"][2]["taker"] == "B"
