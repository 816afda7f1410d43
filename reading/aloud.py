"""Reads a shuffled deck aloud, at the traditional pace."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reading.chant import SAMPLE_RATE, Samples, chant
from reading.likeness import OPENING, Verse, verses

# The customary 5-3-1-6.
LOWER_S, HELD_S, SILENCE_S, UPPER_S = 5.0, 3.0, 1.0, 6.0
AUDIBLE = 0.02  # of a recording's peak

Voice = Callable[[Verse], Samples]  # mono at SAMPLE_RATE, from the first sound to the last
Wish = Literal["next", "repeat", "stop"]


@dataclass(frozen=True)
class Passage:
    samples: Samples
    poem: int | None = None  # the upper verse of a new round starts at the first sample


def synthetic(verse: Verse) -> Samples:
    if verse.half == "upper":
        return chant(verses()[verse], UPPER_S)
    return chant(verses()[verse], LOWER_S + HELD_S, held_s=HELD_S)


def trimmed(recorded: Samples) -> Samples:
    """Without the silence at its ends, which would upset the one second that players count on."""
    audible = np.flatnonzero(np.abs(recorded) >= AUDIBLE * np.abs(recorded).max())
    return recorded[max(0, audible[0] - SAMPLE_RATE // 100) : audible[-1] + 1]


def opening_verses(voice: Voice) -> list[Samples]:
    """The opening poem once through. Its lower verse is then read again, before the first round."""
    upper, lower = voice(Verse(OPENING, "upper")), voice(Verse(OPENING, "lower"))
    return [upper, lower] if len(upper) < 1.6 * len(lower) else [upper]  # some sets record both verses as the first


def recite(poems: Sequence[int], voice: Voice, wish: Callable[[], Wish], *, opening: bool = True) -> Iterator[Passage]:
    """`wish` is asked after each upper verse, and returns when the players are ready.

    It is asked nowhere else, because nobody may stop the reader once the lower verse has begun.
    """
    last = None
    if opening:
        yield from map(_then_silence, opening_verses(voice))
        last = OPENING
    for poem in poems:
        # Made ready first, so that nothing can lengthen the silence.
        upper = voice(Verse(poem, "upper"))
        if last is not None:
            yield _then_silence(voice(Verse(last, "lower")))
        yield Passage(upper, poem)
        last = poem
        while (wanted := wish()) == "repeat":
            yield Passage(np.pad(upper, (round(SILENCE_S * SAMPLE_RATE), 0)))
        if wanted == "stop":
            break
    if last:
        yield Passage(voice(Verse(last, "lower")))


def _then_silence(samples: Samples) -> Passage:
    return Passage(np.pad(samples, (0, round(SILENCE_S * SAMPLE_RATE))))
