"""The ways of knowing which poem is being read, and when it began."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from threading import Lock
from typing import Protocol

from karuta.media.audio.tracks import Samples
from karuta.poems.motion import PLUS_MINUS_S, REACTION_S, SHORTEST_ROUND_S, Movement, Strokes
from karuta.store.formats.record import MatchRecord
from karuta.watch.cue import Cue, ListedCue
from vision.frame import Frame

TAPPED_WITHIN_S = 8.0  # of the take
AWAITED_S = 4.0  # how long after an early tap the take may yet come
UNSEEN_S = 2.0  # with no take to go by, the poem began about this long before its tap, and perhaps as long again
ROUND_S = 10.0  # an upper and a lower verse: no poem begins sooner after the last
SLIP_S = 5.0  # to notice a wrong tap, and tap again
DEALING_S = 120.0  # a poem comes twice running only with a new deal between, which takes longer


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
    """Someone says which poem, and the hands say when. A tap that comes too soon for a new poem corrects the last."""

    def __init__(self, judge: Announced) -> None:
        self._judge, self._motion = judge, Strokes()
        self._strokes: deque[Movement] = deque(maxlen=8)
        self._waiting: tuple[int, float] | None = None  # a tap, until the hands date it
        self._unruled: ListedCue | None = None
        self._cue: ListedCue | None = None
        self._ruled: tuple[int | None, float] = None, -math.inf  # the last round's poem, as people may have decided it
        self._now_s, self._free_s, self._correctable_s = 0.0, 0.0, -math.inf
        self._lock = Lock()

    def tap(self, poem: int) -> None:
        with self._lock:
            if self._waiting:
                self._waiting = poem, self._waiting[1]
            elif self._cue and self._now_s < max(self._correctable_s, self._cue.time_s + ROUND_S):
                if poem == self._cue.poem:
                    return
                self._cue = self._unruled = replace(self._cue, poem=poem)
                self._judge.revise(self._cue)
            elif self._is_the_last(poem):
                return
            else:
                self._waiting = poem, self._now_s
            self._correctable_s = self._now_s + SLIP_S

    def ruled(self, match: MatchRecord) -> None:
        with self._lock:
            self._ruled = next(((each["poem"], each["onset_s"]) for each in match["rounds"][-1:]), (None, -math.inf))
            if self._unruled and self._ruled[1] >= self._unruled.time_s:
                self._unruled = None

    def glimpse(self, frame: Frame) -> None:
        with self._lock:
            self._now_s = frame.time_s
            self._strokes.extend(filter(None, [self._motion.see(frame)]))
            if (tap := self._waiting) and (self._candidates(tap[1]) or frame.time_s > tap[1] + AWAITED_S):
                self._announce(*tap)

    def close(self) -> None:
        with self._lock:
            if self._waiting:
                self._announce(*self._waiting)

    def _is_the_last(self, poem: int) -> bool:
        last, onset_s = (self._unruled.poem, self._unruled.time_s) if self._unruled else self._ruled
        return poem == last and self._now_s < onset_s + DEALING_S

    def _candidates(self, tapped_s: float) -> list[Movement]:
        earliest_s = max(tapped_s - TAPPED_WITHIN_S, self._free_s)
        return [each for each in (*self._strokes, self._motion.latest) if each and each.time_s > earliest_s]

    def _announce(self, poem: int, tapped_s: float) -> None:
        stroke = max(self._candidates(tapped_s), key=lambda each: each.strength, default=None)
        if stroke:
            cue = ListedCue(round(max(stroke.time_s - REACTION_S, 0.0), 3), PLUS_MINUS_S, poem)
        else:
            cue = ListedCue(round(max(tapped_s - UNSEEN_S, self._free_s), 3), UNSEEN_S, poem)
        self._waiting, self._cue, self._unruled, self._free_s = None, cue, cue, cue.time_s + SHORTEST_ROUND_S
        self._judge.announce(cue)
