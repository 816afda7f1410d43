"""Notices a second reader in the hall, and follows the one whose poems this match answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from math import inf, nextafter
from statistics import median
from threading import Event
from typing import TypeVar

from karuta.poems.audition import Audition
from karuta.poems.motion import PLUS_MINUS_S, REACTION_S, SHORTEST_ROUND_S, Movement
from reading.hearing.choice import Candidate, Heard
from reading.hearing.onset import UNDER_S
from reading.hearing.spotting import LEAD_S, SAME_S, Overheard, Spotter
from reading.likeness import Half
from referee.messages import Message

ROUGH_S = 0.25  # an onset is so uncertain only if some other sound filled the silence before it
ROUGH_SEARCHES = (1, 4)  # that is usually talk, so a reader is sought only at these few such onsets
BEFORE_S, AFTER_S = 10.0, 25.0  # of a suspect reading: time for each reader to give both verses of a poem
AHEAD_S = 60.0  # a suspect reading waits until this much more has been heard
MANY_SIGNS = 3  # verses out of turn. One that is missed in a noisy hall leaves the next out of turn
EARLIEST_S, LATEST_S = -0.6, 1.7  # from an onset to its stroke
ANNOUNCES_S = (3.5, 12.5)  # from the start of a lower verse to the same reader's next poem
SHORTEST_TURN_S = 10.0  # from one of a reader's poems to the next
FORGOTTEN_S = 120.0  # an earlier poem says nothing of a reader's next
# Natural logarithms of the odds that a reading is this match's.
CARD_WENT, CARD_STAYED = 7.0, -4.0
STROKE, STROKE_AT_ANOTHER, NO_STROKE = 2.0, 0.5, -1.5  # by chance, one onset in eight has a stroke after it
PER_DB_LOUDER = 0.1  # the camera is usually nearer to its own reader
# The same, that two readings are one reader's, one after the other.
IN_TURN, OUT_OF_TURN, HASTY, AFTER_A_GAP = 1.5, -5.0, -2.0, -0.5
PER_DB_APART, MOST_FOR_LOUDNESS = 0.25, 1.5  # where the two overlap, both seem as loud as the louder
TOLD_APART = 2.5
MOST_NAMED = 8

T = TypeVar("T")
_State = tuple[bool, int | None]  # whether a reading is this match's, and the other reader's latest before it


class TwoReaders:
    def __init__(self, spotter: Spotter, duration_s: float, stop: Event, verse: Half = "upper") -> None:
        self._verse = verse  # where the lower verse opens a round, readers keep no one order to tell them apart by
        self._spotter, self._duration_s, self._stop = spotter, duration_s, stop
        self._passed: list[Heard] = []
        self._rough, self._next_search = 0, 1
        self._out_of_turn_s: list[float] = []

    def readings(
        self, sound: Audition, watch: Callable[[], list[Movement]], warn: Callable[[str], None]
    ) -> Iterator[Heard]:
        """As they are heard, until a second reader is noticed. The rest come once the picture has been watched."""

        def listen_until(time_s: float) -> None:
            while sound.reached_s < time_s and not self._stop.is_set():
                sound.listen_on()
                for one in sound.listener.collect_named():
                    self._spotter.note(one)
                    self._out_of_turn_s += [one.time_s] * one.out_of_turn

        while not self._stop.is_set() and (sound.heard or sound.reached_s < inf):
            if not sound.heard:
                listen_until(nextafter(sound.reached_s, inf))
            elif self._verse == "upper" and self.noticed(sound.heard[0], listen_until):
                listen_until(inf)
                yield from self.followed(sound.heard, watch, warn)
                return
            else:
                yield sound.heard.pop(0)

    def noticed(self, heard: Heard, listen_until: Callable[[float], None]) -> bool:
        """Call it with each reading in order.

        It costs nothing unless there is a sign of another voice, and is ever slower to heed signs that came to nothing.
        """
        time_s, rough, signs_s = heard.time_s, heard.plus_minus_s >= ROUGH_S, self._out_of_turn_s
        self._rough += rough
        if rough and self._rough in ROUGH_SEARCHES and self._searched(time_s, time_s):
            return True
        # While the signs go on, no reading is passed.
        reached_s = -inf if rough or max(signs_s, default=-inf) > time_s - BEFORE_S else inf
        while reached_s < max([time_s, *signs_s]) + AHEAD_S:
            listen_until(reached_s := max([time_s, *signs_s]) + AHEAD_S)
            if self._proved(time_s):
                return True
            while len(signs_s) >= self._next_search:
                about_s, self._next_search = signs_s[self._next_search - 1], 2 * self._next_search
                if self._searched(about_s, time_s):
                    return True
        self._passed.append(heard)
        return False

    def _searched(self, about_s: float, since_s: float) -> bool:
        """It goes on for longer if it finds anything amiss."""
        for after_s in (AFTER_S, AHEAD_S):
            windows = self._spotter.listen(about_s - BEFORE_S, min(about_s + after_s, self._duration_s))
            if any(self._proved(since_s) for _ in self._until_stopped(windows)):
                return True
            if not self._spotter.intrusions(about_s - BEFORE_S, inf):
                break
        return False

    def _proved(self, since_s: float) -> bool:
        """Players quote a line now and then, so one verse that has no place is enough only beside other signs."""
        signs = sum(time_s > since_s - AHEAD_S for time_s in self._out_of_turn_s)
        wanted = 1 if signs >= MANY_SIGNS or self._duration_s < AHEAD_S else 2
        return self._spotter.intrusions(since_s - AHEAD_S, inf) >= wanted

    def followed(
        self, listened: Sequence[Heard], watch: Callable[[], list[Movement]], warn: Callable[[str], None]
    ) -> list[Heard]:
        """This match's readings, after those that were passed. `listened` are the rest, as one reader's."""
        spotter, after_s = self._spotter, self._passed[-1].time_s if self._passed else -inf
        for _ in self._until_stopped(chain(spotter.listen(after_s, self._duration_s), spotter.look_back(after_s))):
            pass
        strokes = [] if self._stop.is_set() else watch()
        found = [spotter.overheard(heard) for heard in self._passed]
        found += self._until_stopped(spotter.readings(after_s + SHORTEST_ROUND_S))
        for stroke in strokes:
            poems = {one.heard.poem for one in found if _answers(stroke, one.heard)}
            explained = poems & stroke.taken if stroke.taken else poems
            if stroke.time_s > after_s + SAME_S and not explained and not self._stop.is_set():
                one = spotter.sought(stroke.time_s - REACTION_S - LEAD_S, stroke.taken)
                if one and not any(_same(one.heard, other.heard) for other in found):
                    found.append(one)
        found.sort(key=lambda one: one.heard.time_s)
        odds = list(zip((one.heard for one in found), ours(found, strokes), strict=True))
        own = [
            replace(_dated(heard, listened, strokes), doubtful=heard.doubtful or own_odds < TOLD_APART)
            for heard, own_odds in odds
            if own_odds > 0 and heard not in self._passed
        ]
        for stroke in strokes:
            if stroke.taken and stroke.time_s > after_s + SAME_S and not any(_answers(stroke, one) for one in own):
                guesses = tuple(Candidate(poem, 0.0) for poem in sorted(stroke.taken))
                own.append(Heard(round(max(stroke.time_s - REACTION_S, 0), 3), PLUS_MINUS_S, guesses, doubtful=True))
        for warning in self._warnings(odds):
            warn(warning)
        return sorted(own, key=lambda heard: heard.time_s)

    def _warnings(self, odds: list[tuple[Heard, float]]) -> Iterator[str]:
        yield Message(
            "Two readers can be heard. The one whose poems the players answer is followed, and onsets are less exact "
            "than usual. A camera nearer to the reader can lend its poems: give its match folder with --reads."
        )
        if left := [heard for heard, own in odds if -TOLD_APART < own <= 0 and heard not in self._passed]:
            yield Message(
                "The readings at {times} s are left out as the other reader's, but may be this match's. Add any that "
                "is on the match page.",
                times=_times(left),
            )
        if kept := [heard for heard, own in odds if own < -TOLD_APART and heard in self._passed]:
            yield Message(
                "The rounds at {times} s may be the other reader's. Strike out any that is on the match page.",
                times=_times(kept),
            )

    def _until_stopped(self, items: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: not self._stop.is_set(), items)


def _dated(heard: Heard, listened: Sequence[Heard], strokes: Sequence[Movement]) -> Heard:
    for one in (one for one in listened if _same(one, heard)):
        apart_s = abs(one.time_s - heard.time_s)
        # Where the other reader happened to be silent, the onset was found as usual.
        if one.plus_minus_s < UNDER_S / 2 and apart_s < heard.plus_minus_s + UNDER_S / 2:
            plus_minus_s = round(max(2 * one.plus_minus_s, apart_s), 3)
            return replace(heard, time_s=one.time_s, plus_minus_s=plus_minus_s, syllable_s=one.syllable_s)
        if heard.plus_minus_s < apart_s < LEAD_S:
            time_s, plus_minus_s = (one.time_s + heard.time_s) / 2, heard.plus_minus_s + apart_s / 2
            heard = replace(heard, time_s=time_s, plus_minus_s=round(plus_minus_s, 3))
    # A verse whose first words were drowned seems to begin late.
    onsets_s = [s.time_s - REACTION_S for s in strokes if _answers(s, heard) and heard.plus_minus_s >= LEAD_S]
    return replace(heard, time_s=round(max(min([heard.time_s, *onsets_s]), 0), 3))


def _times(readings: Sequence[Heard]) -> str:
    return ", ".join(f"{heard.time_s:.0f}" for heard in readings[:MOST_NAMED]) + "…" * (len(readings) > MOST_NAMED)


def _same(one: Heard, other: Heard) -> bool:
    return one.poem == other.poem and abs(one.time_s - other.time_s) < SAME_S


def _answers(stroke: Movement, heard: Heard) -> bool:
    return EARLIEST_S < stroke.time_s - heard.time_s < LATEST_S + heard.plus_minus_s


def ours(found: Sequence[Overheard], strokes: Sequence[Movement]) -> list[float]:
    """The log odds that each is this match's, by the best way of sharing them all out between two readers."""
    usual_db = median([one.loudness_db for one in found if one.loudness_db is not None] or [0.0])
    alone = [
        _answered(one.heard, strokes) + PER_DB_LOUDER * (0 if one.loudness_db is None else one.loudness_db - usual_db)
        for one in found
    ]

    def steps(at: int, state: _State) -> Iterator[tuple[_State, float]]:
        """From the reading before `at`."""
        was, other = state
        for now, own, rival in ((was, at - 1, other), (not was, other, at - 1)):
            recent = rival is not None and found[at].heard.time_s - found[rival].heard.time_s < FORGOTTEN_S
            link = 0.0 if own is None else _in_turn(found[own], found[at])
            yield (now, rival if recent else None), link + now * alone[at]

    best: list[dict[_State, float]] = [{(True, None): alone[0], (False, None): 0.0}] if found else []
    for at in range(1, len(found)):
        best.append({})
        for state, so_far in best[at - 1].items():
            for following, worth in steps(at, state):
                best[at][following] = max(best[at].get(following, -inf), so_far + worth)
    odds: list[float] = []
    to_come: dict[_State, float] = {}
    for at in reversed(range(len(found))):
        to_come = {s: max(w + to_come[then] for then, w in steps(at + 1, s)) if odds else 0.0 for s in best[at]}
        yes, no = (max(best[at][s] + to_come[s] for s in best[at] if s[0] == own) for own in (True, False))
        odds.append(yes - no)
    return odds[::-1]


def _answered(heard: Heard, strokes: Sequence[Movement]) -> float:
    near = [stroke for stroke in strokes if _answers(stroke, heard)]
    if any(heard.poem in stroke.gone for stroke in near):
        return CARD_WENT
    later = next((stroke for stroke in strokes if stroke.time_s > heard.time_s + LATEST_S and stroke not in near), None)
    stayed = CARD_STAYED * bool(later and heard.poem in later.lying)
    if not near:
        return stayed + NO_STROKE * bool(strokes)
    return stayed + (STROKE_AT_ANOTHER if near[0].taken else STROKE)


def _in_turn(earlier: Overheard, later: Overheard) -> float:
    gap_s = later.heard.time_s - earlier.heard.time_s
    if gap_s < SHORTEST_ROUND_S:
        return 2 * OUT_OF_TURN
    if earlier.lower_s is None:
        link = HASTY * (gap_s < SHORTEST_TURN_S)
    else:
        since_s = later.heard.time_s - earlier.lower_s
        link = OUT_OF_TURN if since_s < ANNOUNCES_S[0] else IN_TURN if since_s < ANNOUNCES_S[1] else AFTER_A_GAP
    if earlier.loudness_db is None or later.loudness_db is None:
        return link
    return link - min(PER_DB_APART * abs(later.loudness_db - earlier.loudness_db), MOST_FOR_LOUDNESS)
