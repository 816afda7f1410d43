import json
from dataclasses import replace

import numpy as np
import pytest

from karuta.errors import KarutaError
from karuta.settings.options import Options
from karuta.store.carrying_on import Run, progress
from karuta.store.folder import decide, open_match
from karuta.store.formats.header import Header, Source, players
from karuta.store.writer import MatchWriter
from referee.competitive.rules import Rules
from referee.events import Layout, PlacedCard, Reading, Touch

HEADER = Header((Source("/films/試合.mp4", size_bytes=1000),), players({"A": "left"}, {"B": "千早"}), id="final")
DEAL = Layout(0, tuple(PlacedCard(poem, "AB"[poem > 3], 0, 52.0 * poem, 51.5) for poem in range(1, 7)))
CORNERS = [[0.0, 9.0], [9.0, 9.0], [9.0, 0.0], [0.0, 0.0]]


def take(number, player="A"):
    return [Reading(20.0 * number, number), Touch(20.0 * number + 1, player, number)]


def write(folder, *rounds, header=HEADER, finish=True, **mode):
    writer = MatchWriter(folder, header, **mode)
    for events in rounds:
        writer.commit(events)
    return writer.finish() if finish else writer


def resumed(folder, header):
    return MatchWriter(folder, header, run=Run("review", Options(resume=True), header))


def takers(match):
    return [played["taker"] for played in match["rounds"]]


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_match_json_is_complete_after_every_round(tmp_path):
    writer = MatchWriter(tmp_path / "試合", HEADER)
    assert not (tmp_path / "試合").exists()
    lens = {"size": [10, 10], "corners_px": CORNERS, "distortion": 1e-9}
    writer.add_calibration(lens, np.array(CORNERS))
    writer.add_calibration(lens, np.array(CORNERS) + 5, start_s=30)
    writer.commit([DEAL])
    writer.commit([Reading(np.float32(20), np.int64(4)), Touch(np.float64(21), "A", np.int64(4))])
    match = json.loads((tmp_path / "試合" / "match.json").read_bytes())
    assert (match["format"], match["finished"], match["hands"]) == (1, False, {"A": "left", "B": None})
    assert (match["corners_px"], match["calibrations"][0]["calibration"]) == (CORNERS, lens)
    assert match["layout"][0] == {"poem": 1, "side": "A", "row": 0, "x_mm": 52, "y_mm": 51.5}
    expected = {
        "number": 1, "poem": 4, "onset_s": 20, "card_side": "B", "taker": "A", "how": "touch", "contact_s": 21,
        "faults": {"A": 0, "B": 0}, "violations": [], "sends": {"A": 1, "B": 0}, "cards_after": {"A": 2, "B": 3},
        "needs_review": False, "kimariji": "たご",
    }  # fmt: skip
    assert expected.items() <= match["rounds"][0].items()
    assert writer.finish() == open_match(tmp_path / "試合")
    assert set(snapshot(tmp_path / "試合")) == {"match.json", "observations.jsonl"}


def test_a_match_is_not_overwritten_unasked(tmp_path):
    write(tmp_path, [DEAL], take(1))
    before = snapshot(tmp_path)
    with pytest.raises(KarutaError, match=r"already holds a match\. Add --overwrite"):
        MatchWriter(tmp_path, HEADER)
    assert snapshot(tmp_path) == before


def test_judging_again_leaves_the_old_match_whole_until_it_ends_and_keeps_decisions(tmp_path):
    write(tmp_path, [DEAL], take(1), take(2))
    decide(tmp_path, 40, "taker", "A")
    before = snapshot(tmp_path)
    moved = [replace(event, time_s=event.time_s + 0.4) for event in take(2, "B")]
    writer = write(tmp_path, [DEAL], take(1, "B"), moved, overwrite=True, finish=False)
    assert before.items() <= snapshot(tmp_path).items()
    assert takers(writer.finish()) == ["B", "A"]
    assert snapshot(tmp_path).keys() == before.keys()


@pytest.mark.parametrize("judged_before", [False, True])
def test_an_interrupted_run_resumes_to_the_same_match_wherever_it_was_cut(tmp_path, judged_before):
    rounds = [[DEAL], take(1), take(2, "B")]
    whole = write(tmp_path / "whole", *rounds)
    for lost_bytes in (1, 2, 40):
        folder = tmp_path / str(lost_bytes)
        if judged_before:
            write(folder, [DEAL], take(3))
        write(folder, *rounds, overwrite=True, finish=False)
        journal = folder / ("observations.new.jsonl" if judged_before else "observations.jsonl")
        journal.write_bytes(journal.read_bytes()[:-lost_bytes])
        with pytest.raises(KarutaError, match="--resume"):
            MatchWriter(folder, HEADER)
        moved = replace(HEADER, sources=(Source("D:\\films\\試合.mp4", size_bytes=1000),))
        writer = resumed(folder, moved)
        done = sum(isinstance(event, Reading) for event in writer.observed.events)
        assert done == (2 if lost_bytes == 1 else 1)
        for events in rounds[done + 1 :]:
            writer.commit(events)
        assert writer.finish() == whole


@pytest.mark.parametrize("other", [{"sources": (Source("試合.mp4", size_bytes=7),)}, {"rules": Rules(tie_s=0.01)}])
def test_a_run_is_not_resumed_with_other_sources_or_rules(tmp_path, other):
    write(tmp_path, [DEAL], finish=False)
    with pytest.raises(KarutaError, match="cannot be resumed"):
        resumed(tmp_path, replace(HEADER, **other))


def test_progress_gives_the_last_checkpoint_and_every_source(tmp_path):
    assert progress(tmp_path) is None
    writer = resumed(tmp_path, HEADER)
    writer.add_source(Source("second.mp4", offset_s=600))
    writer.commit([DEAL], checkpoint={"until_s": 9})
    writer.commit(take(1))
    so_far = progress(tmp_path)
    assert (so_far.checkpoint, so_far.finished, so_far.events) == ({"until_s": 9}, False, [DEAL, *take(1)])
    assert [source.offset_s for source in so_far.header.sources] == [0, 600]


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write(tmp_path, [DEAL])
    write(tmp_path, [DEAL], overwrite=True)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["match.json", "observations.jsonl", "observations.new.jsonl", "decisions.jsonl"])
def test_someone_elses_file_with_one_of_our_names_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text('{"format": 1}')
    with pytest.raises(KarutaError, match="not written by karuta"):
        MatchWriter(tmp_path, HEADER, overwrite=True)


def test_a_newer_format_is_neither_opened_nor_overwritten(tmp_path):
    write(tmp_path, [DEAL])
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes().replace(b'"format": 1', b'"format": 2'))
    for attempt in (lambda: open_match(tmp_path), lambda: MatchWriter(tmp_path, HEADER, overwrite=True)):
        with pytest.raises(KarutaError, match=r"format 2.*Update"):
            attempt()
