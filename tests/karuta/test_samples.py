"""The sample videos, judged from their own sound."""

import json
from pathlib import Path

import pytest

from benchmarks.tally import Tally
from karuta.run.review import review_recording

SAMPLES = Path(__file__).parents[2] / "sample_videos"


@pytest.mark.parametrize("name", [pytest.param("demo", marks=pytest.mark.slow), "endgame"])
def test_a_sample_is_ruled_rightly_with_no_reads_file(name, tmp_path):
    truth = json.loads((SAMPLES / f"{name}.truth.json").read_text(encoding="utf-8"))
    match = review_recording([SAMPLES / f"{name}.mp4"], tmp_path)
    tally = Tally()
    tally.add(name, truth, match)
    assert tally.right == tally.counted_right == len(match["rounds"]) == len(truth["rounds"]), tally.misses
    assert tally.flagged <= 1, tally.misses
    assert (match["winner"], match["hands"]) == (truth["winner"], truth["hands"])
