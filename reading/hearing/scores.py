"""What a stretch of voice says for and against each verse.

Whisper's own transcript draws up a short list. Each verse on it is then spelt out to the model, which says how well it
fits the sound: in a hall, that tells verses apart far better than the transcript does.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reading.hearing.whisper import RATE, Samples, Whisper
from reading.likeness import Half, Likeness, Scores, Verse, sounds, verses

# A score is a natural logarithm of odds. A wrong verse is seldom above 5, and a right one seldom below 10.
POSSIBLE, NAMED, BEYOND_DOUBT = 3.0, 12.0, 30.0
CLEAR_LEAD = 8.0
# Some verses are likelier Japanese than others, whatever the sound. Half of that is taken off, and a flat rate besides.
WORDING_SHARE, PER_KANA = 0.5, 1.7
UNFINISHED = -6.0
SHORTEST_KANA_S = 0.1  # with the margins of an excerpt, nobody is faster
EXPECTED = 5.0  # for the lower verse of the poem just read
SHORT_LIST, LONG_LIST = 4, 20


@dataclass(frozen=True)
class Spoken:
    """One verse, laid against the sound."""

    score: float
    times_s: tuple[float, ...]  # of each kana that was reached; the first is unreliable
    whole: bool
    opening: float  # the part of the score that its first three kana earned
    closing: float  # and its last three

    @property
    def cut_short(self) -> bool:
        return not self.whole or self.closing < -POSSIBLE

    @property
    def began_s(self) -> float | None:
        """Roughly, by counting back from the third kana."""
        if len(self.times_s) < 5:
            return None
        return self.times_s[2] - 2 * min(max((self.times_s[4] - self.times_s[2]) / 2, 0.1), 0.2)


class Ear:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper
        self._wordings: dict[Verse, tuple[list[int], list[int], Scores]] = {}
        self._hiss = whisper.hear(np.random.default_rng(0).standard_normal(RATE, np.float32))

    def wording(self, verse: Verse) -> tuple[list[int], list[int], Scores]:
        """Its tokens; the token of each kana; and what each token scores when there is nothing to hear."""
        if verse not in self._wordings:
            tokens = self.whisper.vocabulary.encode(verses()[verse].replace(" ", ""))
            owners = [position for _, position in self.whisper.vocabulary.decode(tokens)]
            unheard = _log(self._hiss.follow(tokens)[1])
            chance = WORDING_SHARE * unheard - PER_KANA * np.bincount(owners, minlength=len(tokens))
            self._wordings[verse] = tokens, owners, chance
        return self._wordings[verse]


class Hypotheses:
    def __init__(self, ear: Ear, samples: Samples, start_s: float) -> None:
        self._ear, self._start_s = ear, start_s
        self._excerpt = ear.whisper.hear(samples)
        self._most_kana = int(len(samples) / RATE / SHORTEST_KANA_S)
        self.tried: dict[Verse, Spoken] = {}

    def __deepcopy__(self, memo: object) -> "Hypotheses":
        return self  # it only ever learns more about the same sound

    @cached_property
    def written(self) -> str:
        return self._spell(self._excerpt.transcript())

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.written)

    def of(self, verse: Verse) -> Spoken:
        if verse not in self.tried:
            tokens, owners, chance = self._ear.wording(verse)
            times_s, chances = self._excerpt.follow(tokens)
            running = np.cumsum(_log(chances) - chance)
            # Given its first words, the model will go along with the rest of a verse that there was no time for.
            room = owners[self._most_kana] + 1 if self._most_kana < len(owners) - 1 else len(tokens)
            whole = room == len(tokens) and running[-1] >= running.max() + UNFINISHED
            last = len(tokens) - 1 if whole else max(owners[0], int(running[:room].argmax()))
            reached = tuple(self._start_s + times_s[owner] for owner in owners if owner <= last)
            score = float(running[last]) + (0 if whole else UNFINISHED)
            opening, closing = float(running[owners[2]]), float(running[-1] - running[owners[-4]])
            self.tried[verse] = Spoken(score, reached, bool(whole), opening, closing)
        return self.tried[verse]

    def among(self, verse: Verse) -> tuple[Spoken, float | None]:
        """The verse timed among the words around it, and when the next of those began.

        Laid against the sound on its own, a verse is stretched over whatever else was said.
        """
        fit, spoken = self.likeness.fit(verse), self.of(verse)
        before, after = self.written[: max(0, fit.written.start - fit.said.start)], self.written[fit.written.stop :]
        encode = self._ear.whisper.vocabulary.encode
        lead, trail = (encode(more) if len(more.strip("あいうえおん")) >= 2 else [] for more in (before, after))
        if fit.score < NAMED or not spoken.whole or not lead + trail:
            return spoken, None
        tokens, owners, _ = self._ear.wording(verse)
        times_s = [self._start_s + time_s for time_s in self._excerpt.follow(lead + tokens + trail)[0][len(lead) :]]
        timed = replace(spoken, times_s=tuple(times_s[owner] for owner in owners))
        return timed, times_s[len(tokens)] if trail and fit.said.stop >= len(owners) - 1 else None

    def best(self, expected: Iterable[Verse], effort: int, due: Half = "upper") -> Verse:
        """Tries as few verses as will settle it. `effort` is how many more to try, if those do not."""
        expected = list(expected)
        if expected and self.of(expected[0]).score > BEYOND_DOUBT and self.of(expected[0]).opening > 0:
            return expected[0]
        alike = {v: score + EXPECTED * (v in expected) for v, score in self.likeness.scores.items()}
        ranked = sorted(alike, key=alike.__getitem__, reverse=True)

        def worth(verse: Verse) -> float:
            return self.of(verse).score + EXPECTED * (verse in expected)

        best = max((v for v in ranked[:SHORT_LIST] if alike[v] > alike[ranked[0]] - CLEAR_LEAD), key=worth)
        if worth(best) < NAMED + CLEAR_LEAD:
            best = max([best, *expected], key=worth)
        for verse in [v for v in ranked if v.half == due or effort < LONG_LIST][:effort]:
            if worth(best) >= NAMED + POSSIBLE:
                break
            best = max(best, verse, key=worth)
        return best

    def _spell(self, tokens: list[int]) -> str:
        return sounds("".join(letter for letter, _ in self._ear.whisper.vocabulary.decode(tokens)))


def _log(chances: list[float]) -> Scores:
    return np.log(np.maximum(chances, 1e-9))
