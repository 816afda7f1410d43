"""The cards that a player should work on, from her matches and from her own drills."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from statistics import fmean, median
from typing import Literal

from karuta.drills.history import Run
from karuta.stats.player.career import Practice

MOST = 10
RECENT = 10  # runs
SLOW = 1.6  # times her usual card
MISSED = 100.0  # ranks above any slowness

Why = Literal["slow", "never_taken", "drill"]


def weak_cards(practice: Practice, runs: Sequence[Run]) -> dict[int, Why]:
    """The worst first. Each source gives one in turn, so that none crowds the others out."""
    sources: dict[Why, list[int]] = {
        "slow": practice.slow,
        "drill": _slow_when_flipped(runs),
        "never_taken": practice.never_taken,
    }
    weak: dict[int, Why] = {}
    for found in chain(*zip_longest(*([(poem, why) for poem in poems] for why, poems in sources.items()))):
        if found and len(weak) < MOST:
            weak.setdefault(*found)
    return weak


def _slow_when_flipped(runs: Sequence[Run]) -> list[int]:
    """Each card is judged by the last run that had it, so one that she has learned drops out."""
    slowness: dict[int, float] = {}
    usual_s = 0.0
    for run in [run for run in runs if run.drill == "flip" and run.times_s][-RECENT:]:
        if not usual_s or len(set(run.poems)) > MOST:  # a run of weak cards alone does not show her usual pace
            usual_s = median(run.times_s) or 1.0
        times_s = defaultdict(list)
        for poem, time_s in zip(run.poems, run.times_s, strict=True):
            times_s[poem].append(time_s)
        slowness |= {poem: fmean(each) / usual_s + MISSED * (poem in run.missed) for poem, each in times_s.items()}
    return sorted((poem for poem in slowness if slowness[poem] > SLOW), key=lambda poem: -slowness[poem])


def missed_in_quizzes(runs: Sequence[Run]) -> list[int]:
    """Those that were wrong when last asked."""
    wrong: dict[int, bool] = {}
    for run in [run for run in runs if run.drill == "quiz"][-RECENT:]:
        wrong |= {poem: poem in run.missed for poem in run.poems}
    return [poem for poem in wrong if wrong[poem]]
