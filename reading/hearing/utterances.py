"""Cuts the voice on a track into utterances: a verse each, or something that is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import sqrt

from reading.hearing.onset import Onset, first_sound
from reading.hearing.scores import LONG_LIST, NAMED, POSSIBLE, Ear, Hypotheses, Spoken
from reading.hearing.track import Phrase, SoundTrack
from reading.likeness import Half, Verse, sounds, verses

LONGEST_S = 8.5  # by now the slowest reader has reached a verse's last syllable
SHORTEST_VERSE_S = 1.5
BREATH_S = 0.55  # a longer pause probably ends a verse
HESITATION_S = 2.5  # a longer one certainly does
CLOSURE_S = 0.2  # a shorter one may lie inside a word
SHORTEST_S = 0.18  # of voice: one syllable
LEAD_S, TRAIL_S = 0.45, 0.3  # sound kept either side of the voice, for its consonants
HELD_S = 4.0  # a verse's last sound is held no longer
ANNOUNCED_S = 4.5  # an upper verse follows the fading end of a lower one within this
TOLERANCE = 3.0  # scores of one verse in overlapping excerpts differ by this much for no reason
TIMING_S = 0.15  # how far off Whisper's timing of a syllable usually is
CHANTED_S = 3.5  # a verse that takes longer is chanted, and its last sound may be held
RUN_ON_S = 0.3  # the uncertainty of an onset with no pause before it


@dataclass(frozen=True)
class Utterance:
    onset: Onset
    end_s: float
    loudness_db: float
    hush_s: float  # the quiet before it
    hypotheses: Hypotheses
    verse: Verse  # the likeliest, however unlikely

    @property
    def spoken(self) -> Spoken:
        return self.hypotheses.of(self.verse)

    @property
    def length_s(self) -> float:
        return self.end_s - self.onset.time_s


class Cutter:
    def __init__(self, ear: Ear, track: SoundTrack, opens: Half = "upper") -> None:
        self._ear, self._track, self._opens = ear, track, opens
        self._done_s = self._floor_s = track.start_s - 1  # no verse starts before the floor
        self._run_on: Phrase | None = None  # the rest of a phrase whose verse is over
        self._last: Utterance | None = None
        self.hasty = False  # more of the verse is about to come, which is cheaper than a long search

    def cut(self, expected: Sequence[Verse], *, ended: bool = False) -> list[Utterance] | None:
        """The next utterances, or None until more has been heard."""
        phrases = self._track.phrases()
        ahead = self._ahead(phrases)
        if not ahead:
            return None
        now_s = self._track.measured_s
        stretch = _stretch(ahead, HESITATION_S)
        if not ended and now_s < min(ahead[0].start_s + LONGEST_S + HELD_S, stretch[-1].end_s + HESITATION_S + 0.5):
            return None
        self._run_on, done_s = None, self._done_s
        if sum(phrase.end_s - phrase.start_s for phrase in stretch) < SHORTEST_S:
            self._done_s = stretch[-1].start_s
            return []
        utterances = list(self._explain(phrases, ahead, expected))
        # Whatever the model's timings say, the next cut starts later than this one.
        self._done_s = max(self._done_s, done_s, ahead[0].start_s)
        if self._run_on and self._run_on.start_s < ahead[0].start_s + CLOSURE_S:
            self._run_on = None
        return utterances

    def starts(self, least_s: float) -> list[float]:
        """Of the voice that `cut` is still waiting on, after each real pause with this much voice since."""
        ahead = [phrase for phrase in self._track.phrases() if phrase.start_s > self._done_s]
        return [
            phrase.start_s
            for at, phrase in enumerate(ahead)
            if (phrase.hush_s >= 2 * CLOSURE_S or not at)
            and sum(later.end_s - later.start_s for later in ahead[at:]) >= least_s
        ]

    def _ahead(self, phrases: list[Phrase]) -> list[Phrase]:
        return [*filter(None, [self._run_on]), *(phrase for phrase in phrases if phrase.start_s > self._done_s)]

    def _explain(self, phrases: list[Phrase], ahead: list[Phrase], expected: Sequence[Verse]) -> Iterator[Utterance]:
        first = ahead[0]
        said = self._hear_out(ahead, expected)
        if said.spoken.score < POSSIBLE:
            # A verse may yet begin after any real pause in it.
            span = _stretch(ahead, BREATH_S)
            self._done_s = next((a for a, b in pairwise(span) if b.hush_s >= BREATH_S), span[-1]).start_s
            if span[-1].start_s == self._done_s and span[-1].end_s > said.end_s + SHORTEST_VERSE_S:
                self._run_on = Phrase(said.end_s - SHORTEST_VERSE_S, span[-1].end_s, 0.0, 0.0)
            if first.pause_s:
                yield said
            return
        start = self._locate(said, first, phrases)
        if start != first:
            before = [replace(p, end_s=min(p.end_s, start.start_s)) for p in ahead if p.start_s < start.start_s]
            start = replace(start, end_s=max([start.end_s, *(p.end_s for p in phrases if p.start_s <= start.start_s)]))
            ahead = [start, *(phrase for phrase in phrases if phrase.start_s > start.start_s)]
            again = self._hear_out(ahead, [*expected, said.verse])
            better = again.spoken.score > said.spoken.score / 2
            said = again if better else replace(said, onset=self._onset(start, said.verse))
            # With no pause ahead of it, a little voice is only the end of the verse before.
            if sum(p.end_s - p.start_s for p in before) >= (
                SHORTEST_S if first.hush_s >= CLOSURE_S else SHORTEST_VERSE_S
            ):
                yield self._hear(before, expected, until_s=said.onset.time_s)
        self._last = self._finish(said, ahead)
        yield self._last

    def _hear_out(self, ahead: Sequence[Phrase], expected: Sequence[Verse]) -> Utterance:
        """Hears up to the first long pause, and past it if the verse turns out to be unfinished."""
        span, longer = _stretch(ahead, BREATH_S), _stretch(ahead, HESITATION_S)
        said = self._hear(span, expected)
        score = said.spoken.score
        unfinished = said.spoken.cut_short or score < NAMED
        if len(longer) == len(span) or not unfinished or (score < POSSIBLE and said.length_s > 2 * SHORTEST_VERSE_S):
            return said
        again = self._hear(longer, [*expected, said.verse] if score >= POSSIBLE else expected)
        gained = again.spoken.score > max(score + TOLERANCE, POSSIBLE)
        return again if gained and (score < NAMED or _same_opening(again.verse, said.verse)) else said

    def _hear(self, span: Sequence[Phrase], expected: Sequence[Verse], until_s: float | None = None) -> Utterance:
        first, last = span[0], self._last
        end_s = min(span[-1].end_s, first.start_s + LONGEST_S)
        hypotheses = self._hypotheses(first, min(end_s + TRAIL_S, until_s or float("inf")))
        loudness_db = self._track.loudness_db(first.start_s, end_s)
        like_reader = end_s - first.start_s > SHORTEST_VERSE_S and (not last or loudness_db > last.loudness_db - 6)
        due = not self.hasty and last and last.verse.half == "lower" and first.start_s - last.end_s < ANNOUNCED_S
        effort = 0 if not like_reader or first.hush_s < CLOSURE_S else LONG_LIST if due else LONG_LIST // 4
        verse = hypotheses.best(expected, effort, self._opens)
        return Utterance(
            self._onset(first, verse, hypotheses.of(verse).began_s), end_s, loudness_db, first.hush_s, hypotheses, verse
        )

    def _hypotheses(self, first: Phrase, end_s: float) -> Hypotheses:
        start_s = first.start_s - min(LEAD_S, first.pause_s)
        return Hypotheses(self._ear, self._track.samples(start_s, max(end_s, start_s + SHORTEST_S)), start_s)

    def _onset(self, first: Phrase, verse: Verse, about_s: float | None = None) -> Onset:
        if not first.pause_s:
            return Onset(round(first.start_s, 3), RUN_ON_S)
        onset = first_sound(self._track, first.start_s, first.pause_s, sounds(verses()[verse]), about_s)
        # So short a pause may be the one between two syllables.
        return onset if first.pause_s >= CLOSURE_S else replace(onset, plus_minus_s=RUN_ON_S)

    def _locate(self, said: Utterance, first: Phrase, phrases: list[Phrase]) -> Phrase:
        """Whisper passes over a cough or a word before a verse, and makes up for a first word that was cut off."""
        hypotheses, spoken = said.hypotheses, said.spoken
        headless = spoken.opening < POSSIBLE
        earliest_s = max(self._floor_s, first.start_s - (HELD_S if headless else SHORTEST_VERSE_S))
        earlier = [phrase for phrase in phrases if earliest_s < phrase.start_s < first.start_s]
        if earlier and (first.hush_s < BREATH_S or headless):
            wider = self._hypotheses(earlier[0], min(said.end_s + TRAIL_S, spoken.times_s[-1] + 1.0))
            hypotheses = wider if wider.of(said.verse).score > spoken.score - 2 * TOLERANCE else hypotheses
        # When the other verse began matters little, and its transcript can be spared.
        spoken = hypotheses.among(said.verse)[0] if said.verse.half == self._opens else hypotheses.of(said.verse)
        # Nobody rests inside the first line, so what came before such a rest is probably not part of the verse.
        doubted = headless or first.hush_s < BREATH_S
        until_s = spoken.times_s[: 10 if doubted else 5][-1]
        rests = [p for p in phrases if first.start_s < p.start_s < until_s and p.hush_s >= BREATH_S]
        for rest in reversed(rests[:2] if said.verse.half == self._opens else []):
            afresh = self._hypotheses(rest, said.end_s + TRAIL_S).of(said.verse)
            if afresh.opening > spoken.opening - TOLERANCE and afresh.score > spoken.score - TOLERANCE:
                return rest
        about_s = spoken.began_s
        if about_s is None:
            return first

        def worth(start: Phrase) -> float:
            return 4 * sqrt(min(start.hush_s, BREATH_S) / BREATH_S) - abs(start.start_s - about_s) / TIMING_S

        starts = [p for p in (first, *phrases) if earliest_s < p.start_s < spoken.times_s[3] or p == first]
        best = max(starts, key=worth)
        if worth(best) > 1:
            return best
        # The reader may have run one verse into the next.
        dips = self._track.dips(max(about_s - TIMING_S, earliest_s, phrases[0].start_s), about_s + 1.5 * TIMING_S)
        if not dips or abs(dips[0] - best.start_s) < TIMING_S or (best.hush_s >= BREATH_S and worth(best) > -2):
            return best
        return Phrase(dips[0], dips[0], 0.0, 0.0)

    def _finish(self, said: Utterance, ahead: list[Phrase]) -> Utterance:
        """Moves on past a verse."""
        start_s, times_s = ahead[0].start_s, said.spoken.times_s
        line_s = times_s[min(7, len(times_s) - 1)] - start_s
        chanted = line_s > CHANTED_S / 2 and times_s[-1] - start_s > CHANTED_S
        spoken, next_s = (said.spoken, None) if chanted else said.hypotheses.among(said.verse)
        times_s = spoken.times_s
        # The last kana or two may be laid against the next verse, so they are not followed across a pause.
        sure_s, last_s = max(times_s[max(0, len(times_s) - 3)], start_s), max(times_s[-1], start_s) + 0.15
        last_s = min(last_s, next_s - TIMING_S) if next_s else last_s
        own = [phrase for phrase in ahead if phrase.start_s <= sure_s]
        for phrase in ahead[len(own) :]:
            within_s = HELD_S if phrase.hush_s < CLOSURE_S else 1.0 if phrase.hush_s < BREATH_S else 0.0
            held = chanted and within_s and phrase.start_s < last_s + within_s
            if not held and not (phrase.start_s < last_s and phrase.hush_s < BREATH_S / 2):
                break
            own.append(phrase)
        self._done_s, self._floor_s = own[-1].start_s, times_s[len(times_s) // 2]
        end_s = own[-1].end_s
        rest_s = end_s - last_s
        following = next((phrase for phrase in ahead if phrase.start_s > self._done_s), None)
        alone = said.verse.half == "lower" and (not following or following.start_s - end_s > HESITATION_S)
        if rest_s > HELD_S or (rest_s > 1.2 and alone) or (rest_s > 0.5 and next_s):
            self._run_on = Phrase(max(last_s, start_s + 0.5), end_s, 0.0, 0.0)
            end_s = min(end_s, last_s + HELD_S)
        return replace(said, end_s=end_s)


def _same_opening(verse: Verse, other: Verse) -> bool:
    return verses()[verse][:3] == verses()[other][:3]


def _stretch(phrases: Sequence[Phrase], pause_s: float) -> list[Phrase]:
    """The first phrases, up to a pause that may end a verse."""
    for count, (last, following) in enumerate(pairwise(phrases), 1):
        enough = last.end_s - phrases[0].start_s >= SHORTEST_VERSE_S
        if (
            following.start_s - last.end_s >= HESITATION_S
            or (enough and following.hush_s >= pause_s)
            or following.start_s - phrases[0].start_s > LONGEST_S - 0.3
        ):
            return list(phrases[:count])
    return list(phrases)
