"""Follows a reading in which the lower verse opens the round.

In Hokkaido each lower verse is chanted again to announce the next. Elsewhere it is read once or twice, and some
readers add the upper verse. So a round is a lower verse that is not the last one over again.
"""

from collections import deque

from reading.hearing.choice import Candidate, Heard
from reading.hearing.recital import CANDIDATES, FIRST_LINE, KEPT, SILENCE_S
from reading.hearing.scores import CLEAR_LEAD, EXPECTED, NAMED, POSSIBLE
from reading.hearing.utterances import TIMING_S, Utterance
from reading.likeness import OPENING, Verse

LATE_KANA = 4  # a verse first heard from here on began before the sound that was found


class LowerRecital:
    def __init__(self) -> None:
        self._open: Utterance | None = None  # awaiting a second hearing of its poem
        self._last: int | None = None  # the poem of the latest round
        self._others: deque[Utterance] = deque(maxlen=KEPT)

    @property
    def expected(self) -> list[Verse]:
        return [Verse(self._last or OPENING, "lower")]

    @property
    def unconfirmed(self) -> Heard | None:
        return _heard(self._open, None) if self._open else None

    def alone(self, said: Utterance) -> Heard | None:
        return self.unconfirmed if said.verse.poem in (self._last, OPENING) else _heard(said, None)

    def hear(self, said: Utterance) -> list[Heard]:
        """The readings that this utterance settles."""
        poem, lower = said.verse.poem, Verse(said.verse.poem, "lower")
        score = said.spoken.score + EXPECTED * (poem == self._last)
        if score < NAMED - POSSIBLE or len(said.spoken.times_s) < FIRST_LINE:
            self._others.append(said)
            return []
        others, self._others = self._others, deque(maxlen=KEPT)
        if poem == self._last or self._mends(said):
            self._last = poem
            return self._close(said)
        settled = self._close(None)
        # Slaps may have drowned the first reading, and left only its repeat to be named.
        drowned = next((other for other in others if other.hypotheses.of(lower).score > POSSIBLE), None)
        if poem != OPENING and drowned:
            self._last = poem
            settled.append(_heard(drowned, said))
        elif poem != OPENING and said.verse == lower:
            self._open, self._last = said, poem
        return settled

    def finish(self) -> list[Heard]:
        return self._close(None)

    def _mends(self, said: Utterance) -> bool:
        """It is a clearer hearing of a verse that was taken for one like it."""
        first = self._open
        if not first or first.spoken.score >= NAMED + CLEAR_LEAD:
            return False
        return first.hypotheses.of(Verse(said.verse.poem, "lower")).score > first.spoken.score - POSSIBLE

    def _close(self, again: Utterance | None) -> list[Heard]:
        first, self._open = self._open, None
        return [_heard(first, again)] if first else []


def _heard(first: Utterance, again: Utterance | None) -> Heard:
    """A candidate's `upper` is the fit of the verse that opened the round, whichever that is."""
    alike = {v.poem: score for v, score in first.hypotheses.likeness.scores.items() if v.half == "lower"}
    named = {said.verse.poem for said in (first, again) if said}
    candidates = [
        Candidate(
            poem,
            round(first.hypotheses.of(Verse(poem, "lower")).score, 1),
            round(again.hypotheses.of(Verse(poem, again.verse.half)).score, 1) if again else 0.0,
        )
        for poem in sorted({*sorted(alike, key=alike.__getitem__)[-CANDIDATES:], *named} - {OPENING})
    ]
    candidates.sort(key=lambda candidate: -candidate.upper - candidate.lower)
    verse, onset = Verse(candidates[0].poem, "lower"), first.onset
    spoken = first.hypotheses.of(verse)
    adrift = spoken.opening < 0 and first.hypotheses.likeness.fit(verse).said.start >= LATE_KANA
    late_s = (spoken.began_s or 0.0) - onset.time_s if spoken.score > POSSIBLE else 0.0
    plus_minus_s = max(onset.plus_minus_s, SILENCE_S * adrift, round(late_s, 3) * (late_s > 3 * TIMING_S))
    return Heard(onset.time_s, plus_minus_s, tuple(candidates[:CANDIDATES]), doubtful=adrift)
