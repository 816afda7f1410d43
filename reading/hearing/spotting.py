"""Finds verses in sound that has no pauses to cut it by, as when two readers overlap.

Windows are heard one after another, whatever is in them. That costs several times what `Listener` does.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import chain, combinations, pairwise
from math import inf

import numpy as np

from reading.hearing.choice import Candidate, Heard
from reading.hearing.onset import onset_under_a_voice
from reading.hearing.recital import CANDIDATES, Named
from reading.hearing.scores import CLEAR_LEAD, NAMED, POSSIBLE, Ear, Hypotheses
from reading.hearing.whisper import RATE, Samples
from reading.likeness import OPENING, Likeness, Verse, sounds, verses

Sound = Callable[[float, float], Samples]  # from one time to another
WINDOW_S = 5.6  # with its silence, the shortest that Whisper is given
HOP_S = 2.8  # so that some window holds a verse's first two lines
SAME_S = 7.5  # two hearings of a verse this close are of one reading
LEAD_S = 0.7  # kept before a verse, whose start is known only roughly
KANA_S = 0.3  # in a chant, with its drawn-out ends of lines
EARLY_S = 0.1  # Whisper's count back from the third kana overshoots by this
LOWER_WITHIN_S = 45.0  # of its upper verse, unless the tidying is long
LOOK_BACK_S = 22.0  # and usually within this
SAME_DEAL_S = 600.0  # a poem is not read again within this
HINTED = 6.0  # a score that is enough for a verse which there is other reason to expect
SHORTEST_VERSE_S, TWO_VERSES_S = 3.0, 7.5
LOUDNESS_S = 1.5


@dataclass(frozen=True)
class Spotted:
    verse: Verse
    time_s: float  # at which it began, roughly
    score: float
    merit: float  # of this hearing, as against others of the same reading


@dataclass(frozen=True)
class Overheard:
    """A reading by one reader or the other."""

    heard: Heard
    loudness_db: float | None = None
    lower_s: float | None = None  # when its lower verse began


class Spotter:
    def __init__(self, ear: Ear, sound: Sound) -> None:
        self._ear, self._sound = ear, sound
        self._hearings: list[Spotted] = []
        self._heard: set[int] = set()

    def listen(self, start_s: float, end_s: float) -> Iterator[None]:
        """Yields after each window. None is heard twice."""
        for number in range(int(max(start_s, 0) / HOP_S), int(np.ceil((end_s - SHORTEST_VERSE_S / 2) / HOP_S))):
            if number not in self._heard:
                self._heard.add(number)
                self._window(number * HOP_S)
                yield

    def spotted(self, start_s: float = -inf, end_s: float = inf) -> list[Spotted]:
        """The best hearing of each."""
        kept: dict[Verse, list[Spotted]] = {}
        for one in sorted((one for one in self._hearings if start_s < one.time_s < end_s), key=lambda one: -one.merit):
            if all(abs(each.time_s - one.time_s) > SAME_S for each in kept.setdefault(one.verse, [])):
                kept[one.verse].append(one)
        return sorted(chain(*kept.values()), key=lambda one: one.time_s)

    def note(self, named: Named) -> None:
        """`Listener` cuts the sound at other places, and so catches some verses that the windows miss."""
        self._hearings.append(Spotted(named.verse, named.time_s, named.score, named.score))

    def intrusions(self, start_s: float, end_s: float) -> int:
        """How many clear verses come where one reader could not have put them."""
        clear = [one for one in self.spotted(start_s, end_s) if one.score >= NAMED + POSSIBLE]
        found: set[Spotted] = set()
        for first, last in combinations(clear, 2):
            if first.verse.half == "upper" and last.verse == Verse(first.verse.poem, "lower"):
                between = [one for one in clear if first.time_s < one.time_s < last.time_s]
                # A reader who has stumbled goes back to the lower verse before, and then to this poem again.
                if all(one.verse != first.verse for one in between) and last.time_s - first.time_s < LOWER_WITHIN_S:
                    found.update(one for one in between if one.verse.poem != first.verse.poem)
        gives_lowers = any(one.verse.half == "lower" for one in clear)
        for first, last in pairwise(clear):
            # Unless a lower verse announces an upper one, some verse that was missed must fit between two poems.
            follows = not gives_lowers or (first.verse.half, last.verse.half) == ("lower", "upper")
            hasty = 2 * KANA_S < last.time_s - first.time_s < (SHORTEST_VERSE_S if follows else TWO_VERSES_S)
            # Verses that begin alike may both fit one sound.
            if hasty and first.verse.poem != last.verse.poem and _opening(first.verse) != _opening(last.verse):
                found |= set() if first in found else {last}
        return len(found)

    def look_back(self, after_s: float) -> Iterator[None]:
        """Seeks the upper verse of each lower one that has none. Yields after each."""
        spotted = self.spotted()
        for lower in (one for one in spotted if one.verse.half == "lower" and one.verse.poem != OPENING):
            upper = Verse(lower.verse.poem, "upper")
            if all(one.verse != upper or not 0 < lower.time_s - one.time_s < SAME_DEAL_S for one in spotted):
                for start_s in np.arange(
                    lower.time_s - WINDOW_S - HOP_S / 2, lower.time_s - LOOK_BACK_S, -HOP_S
                ).tolist():
                    if start_s > max(after_s, -HOP_S):
                        one = _placed(self._hypotheses(start_s), upper, start_s)
                        self._hearings += [one] * (one.score >= HINTED)
                yield

    def readings(self, after_s: float) -> Iterator[Overheard]:
        for one in self.spotted():
            if one.verse.half == "upper" and one.verse.poem != OPENING and one.time_s > after_s:
                yield self._reading(one.verse.poem, one.time_s)

    def sought(self, start_s: float, poems: Collection[int]) -> Overheard | None:
        """A reading that the windows missed, soon after `start_s`: one of `poems`, or one known by its lower verse."""
        spotted = self.spotted(start_s - SAME_DEAL_S, start_s + LOOK_BACK_S)
        known = {OPENING, *(one.verse.poem for one in spotted if one.verse.half == "upper")}
        lowers = [one for one in spotted if one.time_s > start_s + SHORTEST_VERSE_S and one.verse.poem not in known]
        hinted = [Verse(poem, "upper") for poem in sorted({*poems, *(one.verse.poem for one in lowers)})]
        hypotheses = self._hypotheses(start_s)
        verse = max(
            [*hinted, hypotheses.best(hinted, 0)], key=lambda v: hypotheses.of(v).score + CLEAR_LEAD * (v in hinted)
        )
        if (
            verse.half == "upper"
            and verse.poem
            and hypotheses.of(verse).score >= (HINTED if verse in hinted else NAMED)
        ):
            return self._reading(verse.poem, _placed(hypotheses, verse, start_s).time_s)
        if lower := next((one for one in lowers if not poems or one.verse.poem in poems), None):
            candidates = (Candidate(lower.verse.poem, 0.0, round(lower.score, 1)),)
            heard = Heard(round(max(start_s + LEAD_S, 0), 3), LEAD_S, candidates, doubtful=True)
            return Overheard(heard, None, lower.time_s)
        return None

    def overheard(self, heard: Heard) -> Overheard:
        lower = self._lower_verse(heard.poem, heard.time_s)
        pieces = self._sound(heard.time_s, heard.time_s + LOUDNESS_S).reshape(-1, RATE // 10)
        loudness_db = 10 * float(np.log10(np.median(pieces.var(axis=1)) + 1e-12))  # a median passes over a slap
        return Overheard(heard, loudness_db, lower.time_s if lower else None)

    def _lower_verse(self, poem: int, after_s: float) -> Spotted | None:
        later = self.spotted(after_s, after_s + 2 * LOWER_WITHIN_S)
        return next((one for one in later if one.verse == Verse(poem, "lower")), None)

    def _hypotheses(self, start_s: float) -> Hypotheses:
        return Hypotheses(self._ear, self._sound(start_s, start_s + WINDOW_S), start_s)

    def _window(self, start_s: float) -> None:
        hypotheses = self._hypotheses(start_s)
        if max(hypotheses.likeness.scores.values()) < POSSIBLE:
            return
        found = [hypotheses.best([], 0)]
        fit = hypotheses.likeness.fit(found[0])
        # One voice may take over from the other.
        for rest in (hypotheses.written[: fit.written.start], hypotheses.written[fit.written.stop :]):
            scores = Likeness(rest).scores
            found += [verse for verse in [max(scores, key=scores.__getitem__)] if scores[verse] > HINTED]
        for verse in found:
            if (one := _placed(hypotheses, verse, start_s)).score >= NAMED:
                self._hearings.append(one)

    def _reading(self, poem: int, about_s: float) -> Overheard:
        verse, start_s = Verse(poem, "upper"), about_s - LEAD_S
        hypotheses = self._hypotheses(start_s)
        known = (one for one in self._hearings if one.verse == verse and abs(one.time_s - about_s) < SAME_S)
        spoken, lower = hypotheses.of(verse), self._lower_verse(poem, about_s)
        score = max([spoken.score, *(one.score for one in known)])
        candidates = [Candidate(poem, round(score, 1), round(lower.score, 1) if lower else 0.0)]
        if not lower:
            # The other reader's verse is no rival, but one that begins in the same way is.
            alike = [v for v in verses() if v.half == "upper" and v.poem and v != verse]
            alike = [v for v in alike if _opening(v) == _opening(verse)][: CANDIDATES - 1]
            candidates += [Candidate(v.poem, round(hypotheses.of(v).score, 1)) for v in alike]
            candidates.sort(key=lambda each: -each.upper)
        placed = spoken.began_s is not None and spoken.opening > 0 and spoken.score > POSSIBLE
        began_s = spoken.began_s + EARLY_S if spoken.began_s is not None and placed else about_s
        onset = onset_under_a_voice(self._sound, began_s, sounds(verses()[verse]))
        plus_minus_s = onset.plus_minus_s if placed and abs(began_s - about_s) < LEAD_S else LEAD_S
        return self.overheard(Heard(onset.time_s, plus_minus_s, tuple(candidates), doubtful=score < NAMED))


def _opening(verse: Verse) -> str:
    return sounds(verses()[verse])[:2]


def _placed(hypotheses: Hypotheses, verse: Verse, start_s: float) -> Spotted:
    """A verse that began before the window is dated by the first of its kana that was written."""
    spoken, fit = hypotheses.of(verse), hypotheses.likeness.fit(verse)
    first = min(fit.said.start, len(spoken.times_s) - 1)
    if spoken.began_s is not None and (spoken.opening > 0 or first < 3):
        time_s = spoken.began_s + EARLY_S
    else:
        time_s = max(spoken.times_s[first], start_s) - first * KANA_S
    return Spotted(verse, time_s, spoken.score, spoken.score + 2 * spoken.opening)
