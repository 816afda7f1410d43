"""The ways of knowing which poem is being read, and when it began."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from karuta.media.audio.tracks import Samples
from karuta.poems.motion import PLUS_MINUS_S, REACTION_S, SHORTEST_ROUND_S, Movement, Strokes
from karuta.store.formats.record import MatchRecord
from karuta.watch.cue import Cue, ListedCue
from vision.frame import Frame

TAPPED_WITHIN_S = 8.0  # of the take
AWAITED_S = 4.0  # how long after an early tap the take may yet come
UNSEEN_S = 2.0  # with no take to go by, the poem began about this long before its tap, and perhaps as long again


class Announced(Protocol):
    def announce(self, cue: Cue) -> None: ...

    def revise(self, cue: Cue) -> None: ...


class Poems:
    """By itself, that of a game with no reader."""

    @property
    def late_s(self) -> float | None:
        """The sound's lag behind the picture, where that has been measured."""
        return None

    def ruled(self, match: MatchRecord) -> None:
        """The match has changed."""

    def sound(self, samples: Samples, time_s: float) -> None:
        """It must not keep the caller waiting."""

    def glimpse(self, frame: Frame) -> None:
        """About ten times a second."""

    def close(self) -> None:
        """Announces whatever is left."""


class Listed(Poems):
    """A reads file, for a video that is played at its own pace."""

    def __init__(self, judge: Announced, cues: Iterable[Cue]) -> None:
        self._judge, self._coming = judge, deque(cues)

    def glimpse(self, frame: Frame) -> None:
        while self._coming and self._coming[0].time_s <= frame.time_s:
            self._judge.announce(self._coming.popleft())


class Tapped(Poems):
    """Someone says which poem, and the hands say when."""

    def __init__(self, judge: Announced) -> None:
        self._judge, self._motion = judge, Strokes()
        self._strokes: deque[Movement] = deque(maxlen=8)
        self._taps: deque[tuple[int, float]] = deque(maxlen=8)
        self._now_s, self._free_s = 0.0, 0.0

    def tap(self, poem: int) -> None:
        self._taps.append((poem, self._now_s))

    def glimpse(self, frame: Frame) -> None:
        self._now_s = frame.time_s
        self._strokes.extend(filter(None, [self._motion.see(frame)]))
        if self._taps and (self._candidates() or frame.time_s > self._taps[0][1] + AWAITED_S):
            self._announce()

    def close(self) -> None:
        if self._taps:
            self._announce()

    def _candidates(self) -> list[Movement]:
        earliest_s = max(self._taps[0][1] - TAPPED_WITHIN_S, self._free_s)
        return [each for each in (*self._strokes, self._motion.latest) if each and each.time_s > earliest_s]

    def _announce(self) -> None:
        stroke = max(self._candidates(), key=lambda each: each.strength, default=None)
        poem, tapped_s = self._taps.popleft()
        if stroke:
            cue = ListedCue(round(max(stroke.time_s - REACTION_S, 0.0), 3), PLUS_MINUS_S, poem)
        else:
            cue = ListedCue(round(max(tapped_s - UNSEEN_S, self._free_s), 3), UNSEEN_S, poem)
        self._free_s = cue.time_s + SHORTEST_ROUND_S
        self._judge.announce(cue)
