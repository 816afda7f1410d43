"""Accuracy on a fixed set of simulated rounds may not fall. Raise the figures when it rises."""

import pytest

from benchmarks.simulated import filmed, judge_into
from benchmarks.tally import Tally
from tests.footage import film

RIGHT_AT_LEAST = 17
FLAGGED_AT_MOST = 3
SCENES = [
    (501, "above", 60, ["rolling"], ["sweep", "dead-hover", "contest:30", "wrong-hand", "dead-graze", "push"]),
    (
        502,
        "above",
        30,
        ["noisy", "long-sleeves"],
        ["double", "press", "dead-slap", "false-start", "dead-both", "cover"],
    ),
    (503, "side", 50, ["endgame"], ["sweep", "dead-fault", "semi-double", "dead", "wrong-card", "dead-double"]),
]


@pytest.mark.slow
def test_the_judge_is_no_worse_than_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.simulated.film", film)
    tally = Tally()
    for seed, camera, fps, hard, kinds in SCENES:
        judge_into(tally, filmed(tmp_path, seed, len(kinds), kinds, fps, hard, camera))
    report = "\n".join([*tally.misses, str(tally)])
    print(report)
    assert tally.rounds == 18, report
    assert tally.right >= RIGHT_AT_LEAST, report
    assert tally.confidently_wrong == 0, report
    assert tally.flagged <= FLAGGED_AT_MOST, report
    assert sum(tally.within) >= 0.8 * len(tally.within) > 0, report
