import pytest

from karuta.errors import KarutaError
from karuta.store import folder as store
from karuta.store.folder import decide, open_match, rename, undo
from karuta.store.formats.header import Header
from karuta.store.library import named_after
from karuta.store.writer import MatchWriter
from referee.events import Counts, Reading, Touch

# As the first release wrote it. It must open for ever.
FORMAT_1 = """\
{"format": 1, "made_by": "karuta-referee", "sources": [], "game": "competitive", "rules": {"tie_s": 0.01}, \
"players": [{"id": "p1", "side": "A", "name": null, "hand": "right"}, {"id": "p2", "side": "B"}]}
{"events": [{"type": "counts", "time_s": 0, "A": 25, "B": 25}]}
{"events": [{"type": "reading", "time_s": 10, "poem": 17, "card_side": "B"}, \
{"type": "touch", "time_s": 11, "player": "A", "poem": 17}, \
{"type": "touch", "time_s": 11.005, "player": "B", "poem": 17}]}
{"finished": true}
"""


@pytest.fixture
def folder(tmp_path):
    writer = MatchWriter(tmp_path, Header())
    close = [Touch(11, "A", 42, plus_minus_s=0.01), Touch(11.002, "B", 42)]
    writer.commit([Counts(0, 25, 25), Reading(10, 42, card_side="B"), *close, Reading(30, 75), Reading(50, 87)])
    writer.finish()
    return tmp_path


def first(match):
    played = match["rounds"][0]
    return played["taker"], played["sends"]["A"], played["cards_as_ruled"], played["needs_review"]


def test_a_decision_is_applied_kept_and_undone(folder):
    original, overruled = ("A", 1, {"A": 24, "B": 25}, True), ("B", 0, {"A": 25, "B": 24}, False)
    assert first(open_match(folder)) == original
    assert first(decide(folder, 10, "taker", "B")) == first(open_match(folder)) == overruled
    log = (folder / "decisions.jsonl").read_bytes()
    assert first(undo(folder)) == original
    assert first(undo(folder, 2)) == overruled
    assert (folder / "decisions.jsonl").read_bytes().startswith(log)


def test_the_later_of_two_decisions_holds(folder):
    decide(folder, 10, "faults", {"A": 1, "B": 0})
    assert first(decide(folder, 10, "faults", {"A": 0, "B": 1}))[1] == 2
    assert first(undo(folder))[1] == 0


def test_correcting_a_poem_changes_later_kimariji(folder):
    assert open_match(folder)["rounds"][1]["kimariji"] == "ちぎ"
    assert decide(folder, 10, "poem", 1)["rounds"][1]["kimariji"] == "ちぎりお"


def test_a_decision_that_fits_no_round_is_shown(folder):
    with (folder / "decisions.jsonl").open("a") as file:
        file.write('{"id": 1, "what": "from a later version"}\n{"id": 2, "what": "tak')
    match = decide(folder, 20, "taker", "B")
    assert [decision["what"] for decision in match["unmatched_decisions"]] == ["from a later version", "taker"]
    assert first(match)[0] == "A"


@pytest.mark.parametrize(
    ("what", "value"),
    [("taker", "C"), ("poem", 0), ("faults", {"A": 3, "B": 0}), ("sends", {"A": 1, "B": 1}), ("loser", "A")],
)
def test_an_impossible_decision_is_refused(folder, what, value):
    with pytest.raises(KarutaError, match="not a decision"):
        decide(folder, 10, what, value)
    with pytest.raises(KarutaError, match="no such decision"):
        undo(folder)


def test_a_player_is_renamed_by_id(folder):
    assert [player["name"] for player in rename(folder, "p2", "太一")["players"]] == [None, "太一"]


def test_reopening_gives_the_stored_rulings_even_if_the_rules_have_since_changed(folder, monkeypatch):
    before = open_match(folder)
    monkeypatch.setattr(store, "derive", lambda *_: {"rounds": "ruled otherwise"})
    assert open_match(folder) == before


def test_a_match_json_that_is_lost_or_behind_is_derived_again(folder):
    stale = (folder / "match.json").read_bytes()
    current = decide(folder, 10, "confirm")
    for damage in (stale, stale[:100], b""):
        (folder / "match.json").write_bytes(damage)
        assert open_match(folder) == current


def test_the_first_format_opens_under_its_own_rules(tmp_path):
    (tmp_path / "observations.jsonl").write_text(FORMAT_1)
    (played,) = open_match(tmp_path)["rounds"]
    assert (played["taker"], played["how"]) == ("B", "tie")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a match folder"),
        (FORMAT_1.replace('"B": 25}]}', ""), "line 2 is damaged"),
        (FORMAT_1.replace("counts", "hologram"), "line 2 cannot be understood"),
        (FORMAT_1.replace("competitive", "hanafuda"), "the game 'hanafuda'"),
    ],
    ids=["empty", "damaged", "unknown event", "unknown game"],
)
def test_a_folder_that_cannot_be_opened_says_why(tmp_path, text, message):
    (tmp_path / "observations.jsonl").write_text(text)
    with pytest.raises(KarutaError, match=message):
        open_match(tmp_path)


def test_the_default_folder_is_in_the_library(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    assert named_after(tmp_path / "決勝 1?.mp4") == tmp_path / "Karuta/決勝 1_"
