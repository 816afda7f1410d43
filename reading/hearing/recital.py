"""Follows the order of a reading: a lower verse announces an upper one, whose own lower verse then confirms it."""

import re
from collections import deque
from dataclasses import dataclass, replace

from reading.hearing.choice import Candidate, Heard
from reading.hearing.onset import Onset
from reading.hearing.scores import CLEAR_LEAD, EXPECTED, NAMED, POSSIBLE
from reading.hearing.utterances import ANNOUNCED_S, CHANTED_S, CLOSURE_S, SHORTEST_VERSE_S, TIMING_S, Utterance
from reading.likeness import OPENING, Likeness, Verse, sounds, verses
from referee.kimariji import kimariji

KEPT = 6  # utterances that were no verse, in case a lower verse shows that one of them was
CANDIDATES = 4
MOST_NAMED = 8  # until they are collected
QUIETER_DB = 8.0  # than the lower verse before it: someone else's voice
REPEAT_S = 30.0  # the same upper verse again within this, with no lower verse between, is the same round
RESTART_S = 5.0  # a reader who stumbles starts again within this
SILENCE_S = 1.0  # between a lower verse and the next upper one, by custom
SLOWEST_LINE_S = 2.2  # to the fifth kana; any longer, and the onset belongs to some other sound
FIRST_LINE, LONGEST_VERSE = 6, 21  # kana


@dataclass(frozen=True)
class Named:
    """A verse that was clearly heard, whatever was made of it."""

    verse: Verse
    time_s: float
    score: float
    out_of_turn: bool  # it had no place in the order, as another reader's has not


@dataclass(frozen=True)
class _OpenReading:
    upper: Utterance
    announced: bool
    doubtful: bool = False

    @property
    def named(self) -> bool:
        return self.upper.verse.half == "upper" and self.upper.spoken.score >= NAMED


class Recital:
    def __init__(self) -> None:
        self._open: _OpenReading | None = None  # awaiting its lower verse
        self._lower: Utterance | None = None  # the last one, until a round follows it
        self._others: deque[Utterance] = deque(maxlen=KEPT)
        self._last_lower: Verse | None = None
        self._withdrawn: frozenset[int] = frozenset()
        self.named: deque[Named] = deque(maxlen=MOST_NAMED)

    @property
    def expected(self) -> list[Verse]:
        if self._open:
            likely = [self._open.upper.verse] if self._open.named else _uppers(self._open.upper)[:CANDIDATES]
            return [Verse(verse.poem, "lower") for verse in likely]
        return [self._lower.verse] if self._lower else [Verse(OPENING, "lower")]

    @property
    def unconfirmed(self) -> Heard | None:
        return self._heard(_OpenReading(self._open.upper, True), None) if self._open and self._open.named else None

    def hear(self, said: Utterance) -> list[Heard]:
        """The readings that this utterance settles."""
        score = said.spoken.score + EXPECTED * (said.verse in self.expected)
        if self._continues(said):
            return []
        if said.spoken.score >= NAMED:
            self.named.append(Named(said.verse, said.onset.time_s, said.spoken.score, self._has_no_place(said.verse)))
        if said.verse.half == "lower" and score >= NAMED - POSSIBLE and len(said.spoken.times_s) >= FIRST_LINE:
            return self._lower_verse(said)
        if said.verse.half == "upper" and score >= NAMED and self._is_reading(said):
            return self._upper_verse(said)
        if not self._open and self._announced(said) and self._may_be_upper(said):
            self._open = _OpenReading(said, True)
        else:
            self._others.append(said)
        return []

    def finish(self) -> list[Heard]:
        if self._open and not self._open.named and _broken(self._open.upper):
            self._open = None  # a reader who breaks off begins again, so this was someone's remark
        return self._close(None)

    def _has_no_place(self, verse: Verse) -> bool:
        if self._open and self._open.named:
            # Some readers give no lower verses.
            expects = verse.half == "lower" or self._last_lower is not None
            return expects and verse.poem != self._open.upper.verse.poem and verse != self._last_lower
        return verse.half == "lower" and not self._open and self._last_lower not in (None, verse)

    def _continues(self, said: Utterance) -> bool:
        """The rest of the verse before, after a long hesitation."""
        last = self._open.upper if self._open else self._lower
        if not last or said.spoken.score >= NAMED:
            return False
        if said.onset.time_s - last.end_s > (2 * RESTART_S if last.spoken.cut_short else SILENCE_S):
            return False
        fit = said.hypotheses.likeness.fit(last.verse)
        if fit.score < POSSIBLE or fit.said.start < 3:
            return False
        if self._open:
            self._open = replace(self._open, upper=replace(last, end_s=said.end_s))
        else:
            self._lower = replace(last, end_s=said.end_s)
        return True

    def _announced(self, said: Utterance) -> bool:
        lower = self._lower
        if not lower:
            return False
        return said.onset.time_s - lower.end_s < ANNOUNCED_S and said.loudness_db > lower.loudness_db - QUIETER_DB

    def _is_reading(self, said: Utterance) -> bool:
        """Players quote a poem's first line to each other."""
        return len(said.spoken.times_s) > FIRST_LINE + 2 or self._announced(said) or not self._last_lower

    def _may_be_upper(self, said: Utterance) -> bool:
        """As against the thanks that follow the last lower verse of a match, which Whisper hears clearly."""
        if said.hush_s < CLOSURE_S:
            return False
        if _broken(said):
            return True
        return (said.length_s > CHANTED_S and len(said.hypotheses.written) <= LONGEST_VERSE) or (
            said.length_s > SHORTEST_VERSE_S and any(said.hypotheses.of(v).score > POSSIBLE for v in _uppers(said))
        )

    def _upper_verse(self, said: Utterance) -> list[Heard]:
        earlier, announced, settled = self._open, self._announced(said), []
        if earlier:
            gap_s = said.onset.time_s - earlier.upper.end_s
            again = earlier.upper.verse == said.verse and earlier.named and earlier.upper.spoken.whole
            if again and gap_s < REPEAT_S:
                return []
            stopped = _broken(earlier.upper)
            if gap_s < RESTART_S and stopped and said.hypotheses.likeness.fit(said.verse).pairs:
                opening = sounds(verses()[stopped[0]])[: stopped[1]]
                if said.verse.poem and sounds(verses()[said.verse]).startswith(opening[:2]):
                    # The players go at the first attempt if it told them the card.
                    told = stopped[1] >= len(kimariji(said.verse.poem))
                    self._open = _OpenReading(replace(said, onset=earlier.upper.onset) if told else said, True, True)
                    return []
            if earlier.named or gap_s > RESTART_S:
                settled = self._close(None)
        self._open, self._lower = _OpenReading(said, announced or bool(earlier)), None
        self._others.clear()
        return settled

    def _lower_verse(self, said: Utterance) -> list[Heard]:
        poem, last, settled = said.verse.poem, self._lower, []
        upper = Verse(poem, "upper")
        if said.verse == self._last_lower and not (self._open and self._open.upper.verse == upper):
            # The reader went back, so anything begun in between went wrong.
            if self._open and (self._open.named or _broken(self._open.upper)):
                self._open = replace(self._open, doubtful=True)
                settled = self._close(None)
        elif self._open and self._open.upper.hypotheses.of(upper).score > self._open.upper.spoken.score - CLEAR_LEAD:
            settled = self._close(said)
        else:
            missed = max(self._others, key=lambda other: other.hypotheses.of(upper).score, default=None)
            if missed and missed.hypotheses.of(upper).score > POSSIBLE:
                settled = self._close(None) if self._open and self._open.named else []
                self._open = _OpenReading(missed, False)
            elif not self._open and last and said.spoken.score >= NAMED and poem != OPENING:
                settled = [self._unheard(last, said)]
            settled += self._close(said)
        self._open, self._lower, self._last_lower = None, said, said.verse
        self._others.clear()
        return settled

    def _unheard(self, last: Utterance, lower: Utterance) -> Heard:
        """Two different lower verses with no upper verse between: it was drowned, and must have followed the first."""
        near = [other.onset for other in self._others if other.onset.time_s - last.end_s < ANNOUNCED_S]
        onset = near[0] if near else Onset(round(min(last.end_s + SILENCE_S, lower.onset.time_s), 3), 0.0)
        candidates = (Candidate(lower.verse.poem, 0.0, lower.spoken.score),)
        return Heard(onset.time_s, SILENCE_S, candidates, doubtful=True, withdrawn=self._withdrawn)

    def _close(self, lower: Utterance | None) -> list[Heard]:
        played, self._open = self._open, None
        heard = self._heard(played, lower) if played else None
        if heard and heard.broke_off_after is not None:
            self._withdrawn |= {heard.poem}
        return [heard] if heard else []

    def _heard(self, played: _OpenReading, lower: Utterance | None) -> Heard | None:
        upper = played.upper
        stopped = None if lower else _broken(upper)
        poems = {verse.poem for verse in _uppers(upper)} | {said.verse.poem for said in (upper, lower) if said}
        poems |= {stopped[0].poem} if stopped else set()
        fits = {poem: upper.hypotheses.of(Verse(poem, "upper")).score for poem in poems}
        if stopped and not played.named:
            alike = Likeness(_unstuttered(upper)).scores
            fits = {poem: alike[Verse(poem, "upper")] for poem in poems}
        candidates = [
            Candidate(poem, round(fit, 1), round(lower.hypotheses.of(Verse(poem, "lower")).score, 1) if lower else 0.0)
            for poem, fit in sorted(fits.items())
        ]
        candidates.sort(key=lambda candidate: -candidate.upper - candidate.lower)
        if candidates[0].poem == OPENING:
            return None
        likeliest = Verse(candidates[0].poem, "upper")
        spoken = upper.hypotheses.of(likeliest)
        # With its first words unheard, a verse may have begun well before the sound that was found.
        headless = spoken.opening < 0 and upper.hypotheses.likeness.fit(likeliest).said.start >= 4
        if headless and upper.onset.time_s < CLOSURE_S:
            return None  # it began before the recording did
        onset = upper.onset
        late_s = (spoken.began_s or 0.0) - onset.time_s if spoken.score > POSSIBLE else 0.0
        if late_s > SILENCE_S:
            onset = Onset(round(onset.time_s + late_s, 3), SILENCE_S / 2)  # other sound came first
        elif late_s > 3 * TIMING_S:
            onset = replace(onset, plus_minus_s=round(late_s, 3))
        adrift = headless or (spoken.score > POSSIBLE and spoken.times_s[:5][-1] - onset.time_s > SLOWEST_LINE_S)
        return Heard(
            onset.time_s,
            max(onset.plus_minus_s, SILENCE_S if adrift else 0.0),
            tuple(candidate for candidate in candidates if candidate.poem != OPENING)[:CANDIDATES],
            syllable_s=_pace(onset, spoken.times_s) if spoken.score >= NAMED else None,
            broke_off_after=stopped[1] if stopped else None,
            doubtful=played.doubtful or adrift or bool(stopped),
            withdrawn=self._withdrawn,
        )


def _uppers(said: Utterance) -> list[Verse]:
    """The upper verses worth weighing."""
    tried = {verse: spoken.score for verse, spoken in said.hypotheses.tried.items() if verse.half == "upper"}
    alike = {verse: score for verse, score in said.hypotheses.likeness.scores.items() if verse.half == "upper"}
    best = sorted(tried, key=tried.__getitem__, reverse=True)[:CANDIDATES]
    close = [verse for verse in best if tried[verse] > tried[best[0]] - 2 * CLEAR_LEAD]
    wanted = 1 if best and tried[best[0]] >= NAMED + CLEAR_LEAD else CANDIDATES
    return list(dict.fromkeys([*close, *sorted(alike, key=alike.__getitem__, reverse=True)[:wanted]]))


def _unstuttered(said: Utterance) -> str:
    """With only a syllable or two to go on, Whisper repeats them."""
    written = re.sub(r"(.+?)\1+$", r"\1", said.hypotheses.written)
    return written.rstrip("あいうえおん") or written


def _broken(said: Utterance) -> tuple[Verse, int] | None:
    """The upper verse that this began, and the kana that it got through, if it stopped within the first line or so."""
    written = _unstuttered(said)
    if not written or said.length_s > 2.5 or (said.spoken.score >= POSSIBLE and not said.spoken.cut_short):
        return None
    alike = Likeness(written)
    fit = alike.fit(max((v for v in alike.scores if v.half == "upper" and v.poem), key=alike.scores.__getitem__))
    begins = fit.said.start == 0 and fit.written.start <= 1 and fit.written.stop >= len(written) - 1
    return (fit.verse, fit.said.stop) if begins and fit.score > 0.5 and fit.said.stop <= FIRST_LINE + 2 else None


def _pace(onset: Onset, times_s: tuple[float, ...]) -> float | None:
    """Over the first four kana: the fifth ends the line, and is drawn out."""
    pace_s = (times_s[4] - onset.time_s) / 4 if len(times_s) > 4 else 0.0
    return round(pace_s, 3) if 0.08 <= pace_s <= 0.5 else None
