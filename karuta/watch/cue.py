"""What a watcher is told of a reading."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from karuta.store.formats.decisions import Decision, by_round
from referee.events import Layout, Reading
from referee.questions import POEM


class Cue(Protocol):
    """The verse that opens a round began."""

    @property
    def time_s(self) -> float: ...

    @property
    def plus_minus_s(self) -> float: ...

    @property
    def poem(self) -> int:
        """The likeliest poem, before the mat has had its say."""

    def reading(self, read: Collection[int], before: Layout, after: Layout) -> Reading:
        """`read` holds the poems of this deal so far. The layouts are those at this onset and once it was settled."""


@dataclass(frozen=True)
class ListedCue:
    time_s: float
    plus_minus_s: float
    poem: int
    sure: float = 1.0

    def reading(self, read: Collection[int], before: Layout, after: Layout) -> Reading:
        return Reading(self.time_s, self.poem, self.plus_minus_s, self.sure)


@dataclass(frozen=True)
class Corrected:
    """A person has said which poem it was, so that is the one to watch for. What was heard is stored as it was."""

    heard: Cue
    poem: int

    @property
    def time_s(self) -> float:
        return self.heard.time_s

    @property
    def plus_minus_s(self) -> float:
        return self.heard.plus_minus_s

    def reading(self, read: Collection[int], before: Layout, after: Layout) -> Reading:
        return self.heard.reading(read, before, after)


def as_decided(cue: Cue, decisions: Sequence[Decision]) -> Cue:
    own = by_round(decisions, [cue.time_s], [POEM]).get(cue.time_s)
    return Corrected(cue, own[-1]["value"]) if own else cue


def reading_of(cue: Cue, read: Collection[int], before: Layout, after: Layout) -> Reading:
    reading = cue.reading(read, before.named, after.named)
    return reading if reading.poem == cue.poem else replace(reading, watched_for=cue.poem)


@dataclass(frozen=True)
class Withdrawn:
    """The cue for a sound that was taken for a reading at first, and was none."""

    time_s: float
    poem: int
    plus_minus_s: float = 0.0

    def reading(self, read: Collection[int], before: Layout, after: Layout) -> Reading:
        return Reading(self.time_s, self.poem, void=True)
