"""Takes the poems of another match that had the same reader, and puts them on this recording's clock."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from karuta.errors import KarutaError
from karuta.poems.motion import GUESSED, PLUS_MINUS_S, REACTION_S, SHORTEST_ROUND_S, Movement
from karuta.store.folder import MATCH, OBSERVATIONS, open_match
from karuta.watch.cue import Cue, ListedCue
from reading.hearing.choice import DISPUTED, Heard
from reading.likeness import Half
from referee.messages import Message

AGREE_S = 1.0  # two lags are one: players are quick or slow by less than this
DRIFT = 1e-4  # between two cameras' clocks, at the most
NEARBY = 9  # the anchors whose middle lag a reading takes
STROKE_LEAD_S = 0.28  # a hand is seen to move this long before it meets a card
SAME_TAKES_S, SAME_TAKES_PLUS_MINUS_S = 0.12, 0.2  # strokes that follow the other match's takes so closely are those
ENOUGH = 5  # anchors, however many readings match nothing: the rest may be of another deal
LEAST_BEATS, CLEAR_BY = 4, 2  # strokes, where only their rhythm is left to go by


@dataclass(frozen=True)
class Lent:
    """A reading, on the other match's clock."""

    time_s: float
    poem: int
    plus_minus_s: float = 0.0
    sure: float = 1.0
    contact_s: float | None = None
    struck: bool = False


@dataclass(frozen=True)
class Anchor:
    """A reading that was found in this recording too."""

    lent: Lent
    time_s: float
    plus_minus_s: float

    @property
    def lag_s(self) -> float:
        return self.time_s - self.lent.time_s


def lender(reads: Path) -> Path | None:
    """The match folder, if that is what was given in place of a reads file."""
    return reads.parent if reads.name in (MATCH, OBSERVATIONS) else reads if reads.is_dir() else None


def lent_by(folder: Path, verse: Half | None = None) -> list[Lent]:
    """As people have corrected them, with those read after its end."""
    match = open_match(folder)
    if verse and match["verse"] not in (None, verse):
        raise KarutaError(
            "The rounds of {folder} open with the other verse. Give a match of the same reading.", folder=folder.name
        )
    rounds: list[Mapping[str, Any]] = [*match["rounds"], *match.get("uncounted", ())]
    lent = [
        Lent(
            each["onset_s"],
            each["poem"],
            each.get("onset_plus_minus_s") or 0.0,
            DISPUTED if any(doubt["code"].startswith("unsure_poem") for doubt in each.get("doubts", ())) else 1.0,
            each.get("contact_s"),
            _struck(each),
        )
        for each in sorted(rounds, key=lambda each: each["onset_s"])
        if each["poem"]
    ]
    if all(each.struck for each in lent) or not match["verse"]:
        raise KarutaError(
            "{folder} has no poems to lend. Give a match whose reader was heard, or a reads file.", folder=folder.name
        )
    return lent


def _struck(played: Mapping[str, Any]) -> bool:
    said = [each.get("value") for each in played.get("decisions", ()) if each.get("what") == "void"]
    return bool(played.get("void", said and said[-1]))


def lined_up(
    lent: Sequence[Lent], heard: Sequence[Heard], watch: Callable[[], list[Movement]], duration_s: float
) -> list[Cue] | None:
    """By the sound if it will do, and otherwise by the strokes. None if the two keep no common clock."""
    struck = {each.poem for each in lent if each.struck}
    lent = [each for each in lent if not each.struck]
    if anchors := _agreeing(_by_sound(lent, heard), len(heard)):
        return _with_heard(_placed(lent, anchors, duration_s), heard, struck)
    strokes = watch()
    taken = _by_cards(lent, strokes)
    anchors = _agreeing(taken, sum(bool(stroke.taken) for stroke in strokes)) or _by_rhythm(lent, strokes)
    if anchors:
        return _with_heard(_placed(lent, _same_takes(anchors) or anchors, duration_s), heard, struck)
    if len(taken) == 1 and len(strokes) < LEAST_BEATS and not heard:
        # A clip of one take. Any match's list has that card somewhere, so nothing shows that it was the one read.
        return [replace(cue, sure=GUESSED) for cue in _placed(lent, taken, duration_s)]
    return None


def in_the_same_order(lent: Sequence[Lent], heard: Sequence[Heard], watch: Callable[[], list[Movement]]) -> bool:
    """A match that was typed or tapped in has the right poems, at times that fit no other clock."""
    anchors = _by_sound(lent, heard) if heard else _by_cards(lent, watch())
    found = len(heard) or sum(bool(stroke.taken) for stroke in watch())
    rising = all(first.lent.time_s < then.lent.time_s for first, then in pairwise(anchors))
    return rising and len(anchors) > max(found / 2, not heard)


def uncovered(cues: Sequence[Cue], strokes: Sequence[Movement]) -> Iterator[str]:
    """Play from before the other camera began, or after it stopped."""
    before = [s.time_s for s in strokes if s.gone and s.time_s < cues[0].time_s - SHORTEST_ROUND_S]
    after = [s.time_s for s in strokes if s.gone and s.time_s > cues[-1].time_s + 2 * SHORTEST_ROUND_S]
    for times_s in filter(None, (before, after)):
        yield Message(
            "Cards are taken from {start} s to {end} s, for which the other match has no poems. That play is not "
            "judged. Add its rounds on the match page.",
            start=f"{times_s[0]:.0f}",
            end=f"{times_s[-1] + 1:.0f}",
        )


def _by_sound(lent: Sequence[Lent], heard: Sequence[Heard]) -> list[Anchor]:
    return [Anchor(each, one.time_s, one.plus_minus_s) for one in heard for each in lent if each.poem == one.poem]


def _by_cards(lent: Sequence[Lent], strokes: Sequence[Movement]) -> list[Anchor]:
    return [_at(each, stroke) for stroke in strokes for each in lent if each.poem in stroke.taken]


def _at(lent: Lent, stroke: Movement) -> Anchor:
    return Anchor(lent, stroke.time_s - REACTION_S, PLUS_MINUS_S)


def _agreeing(anchors: Sequence[Anchor], found: int) -> list[Anchor]:
    """Those whose lag a neighbour shares. It may change, as where one camera was stopped and started again."""
    times_s = sorted({anchor.time_s for anchor in anchors})
    places = [bisect_left(times_s, anchor.time_s) for anchor in anchors]
    kept = [
        anchor
        for anchor, place in zip(anchors, places, strict=True)
        if any(
            0 < abs(place - other_place) <= 2 and abs(other.lag_s - anchor.lag_s) < AGREE_S
            for other, other_place in zip(anchors, places, strict=True)
        )
    ]
    # With little in common, every poem that both have must agree.
    return kept if len(kept) >= min(ENOUGH, max(found / 2, 2), len(times_s)) else []


def _by_rhythm(lent: Sequence[Lent], strokes: Sequence[Movement]) -> list[Anchor]:
    """Where no card can be read: the lag at which clearly the most strokes follow a poem."""
    pairs = sorted((_at(each, stroke) for stroke in strokes for each in lent), key=lambda anchor: anchor.lag_s)
    lags_s = np.array([anchor.lag_s for anchor in pairs])
    counts = np.searchsorted(lags_s, lags_s + AGREE_S) - np.arange(len(pairs))
    if not pairs or counts[at := int(counts.argmax())] < max(LEAST_BEATS, len(strokes) / 2):
        return []
    best = pairs[at : at + counts[at]]
    took = {stroke.time_s - REACTION_S: stroke.taken for stroke in strokes}
    contradicted = sum(bool(took[each.time_s]) and each.lent.poem not in took[each.time_s] for each in best)
    rival = counts[np.abs(lags_s - lags_s[at]) > 2 * AGREE_S].max(initial=0)
    return best if counts[at] - contradicted >= max(rival + CLEAR_BY, LEAST_BEATS) else []


def _same_takes(anchors: Sequence[Anchor]) -> list[Anchor]:
    """A second camera on the same mat saw the very contacts, which date the strokes far better than the onsets do."""
    finer = [
        Anchor(each.lent, each.time_s + REACTION_S + STROKE_LEAD_S - wait_s, SAME_TAKES_PLUS_MINUS_S)
        for each in anchors
        if each.lent.contact_s is not None and (wait_s := each.lent.contact_s - each.lent.time_s)
    ]
    steps_s = [abs(then.lag_s - first.lag_s) for first, then in pairwise(finer)]
    return finer if len(steps_s) >= 2 and np.quantile(steps_s, 0.7) < SAME_TAKES_S else []


def _placed(lent: Sequence[Lent], anchors: Sequence[Anchor], duration_s: float) -> list[ListedCue]:
    cues: list[ListedCue] = []
    for each in lent:
        nearest = sorted(anchors, key=lambda anchor: abs(anchor.lent.time_s - each.time_s))
        own = [anchor for anchor in nearest if abs(anchor.lag_s - nearest[0].lag_s) < 2 * AGREE_S][:NEARBY]
        time_s = each.time_s + median(anchor.lag_s for anchor in own)
        plus_minus_s = median(anchor.plus_minus_s for anchor in own) + DRIFT * abs(own[0].lent.time_s - each.time_s)
        # Between two anchors that disagree, a camera was stopped, and it is not known on which side of this poem.
        beyond = (a for a in nearest if (a.lent.time_s - each.time_s) * (own[0].lent.time_s - each.time_s) < 0)
        adrift = abs(next(beyond, own[0]).lag_s - own[0].lag_s) >= 2 * AGREE_S
        if 0 <= time_s < duration_s:
            sure = min(each.sure, GUESSED) if adrift else each.sure
            cues.append(ListedCue(round(time_s, 3), round(plus_minus_s + each.plus_minus_s, 3), each.poem, sure))
    kept: list[ListedCue] = []
    for cue in sorted(cues, key=lambda cue: -cue.sure):
        if all(abs(cue.time_s - other.time_s) > SHORTEST_ROUND_S / 2 for other in kept):
            kept.append(cue)
    return sorted(kept, key=lambda cue: cue.time_s)


def _with_heard(placed: Sequence[ListedCue], heard: Sequence[Heard], struck: Collection[int]) -> list[Cue]:
    """This recording's own sound dates what it can, and goes on where the other match does not reach."""
    cues: list[Cue] = []
    for cue in placed:
        one = next((one for one in heard if abs(one.time_s - cue.time_s) < AGREE_S + cue.plus_minus_s), None)
        if one and one.poem == cue.poem:
            finer: Cue = one if one.plus_minus_s < cue.plus_minus_s else cue
            cues.append(ListedCue(finer.time_s, finer.plus_minus_s, cue.poem, cue.sure if one.doubtful else 1.0))
        else:
            cues.append(replace(cue, sure=min(cue.sure, DISPUTED)) if one and not one.doubtful else cue)
    for one in heard:
        if one.poem not in struck and all(abs(one.time_s - cue.time_s) > SHORTEST_ROUND_S for cue in placed):
            if not placed or not placed[0].time_s < one.time_s < placed[-1].time_s:
                cues.append(one)
            elif not one.doubtful:  # the other camera may have missed it
                cues.append(replace(one, doubtful=True))
    return sorted(cues, key=lambda cue: cue.time_s)
