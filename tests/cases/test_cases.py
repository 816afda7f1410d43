"""Every zip file here is a round as the match page exports it. To add a test, add a file."""

import json
import zipfile
from pathlib import Path

import pytest

from karuta.clips.cases import export_case
from karuta.store.folder import decide
from tests.cases.judging import run_case
from tests.karuta.stories import numbered, story

CASES = sorted(Path(__file__).parent.glob("*.zip"))
assert CASES


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_round_is_ruled_as_expected(path, tmp_path):
    ruled, expected = run_case(path, tmp_path)
    assert ruled == expected


def test_a_correction_makes_a_case_that_fails_until_the_referee_agrees(tmp_path):
    folder, path = story(tmp_path / "match"), tmp_path / "case.zip"
    decide(folder, 10, "taker", "A")
    path.write_bytes(export_case(folder, 10))
    ruled, expected = run_case(path, tmp_path / "corrected")
    assert (ruled["taker"], expected["taker"]) == ("B", "A")
    path.write_bytes(export_case(folder, 6))
    ruled, expected = run_case(path, tmp_path / "agreed")
    assert ruled == expected
    assert expected["faults"] == {"A": 0, "B": 1}


def test_a_case_holds_a_few_seconds_of_video_and_no_name_or_path(tmp_path):
    videos, _ = numbered(tmp_path, times=[n / 10 for n in range(160)])
    (path := tmp_path / "case.zip").write_bytes(export_case(story(tmp_path / "match", videos=videos), 6))
    with zipfile.ZipFile(path) as case:
        header = json.loads(case.read("observations.jsonl").splitlines()[0])
        everything = b"".join(map(case.read, case.namelist()))
    assert [(source["path"], source["offset_s"]) for source in header["sources"]] == [("round.mp4", 4)]
    assert not any(private in everything for private in (b"Aoi", b"plain.mp4", bytes(tmp_path)))
