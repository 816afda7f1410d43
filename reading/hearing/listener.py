"""Sound in, readings out. Review and live judging both push their sound through this."""

from collections import deque
from copy import deepcopy
from dataclasses import replace

import numpy as np

from reading.hearing.choice import Heard
from reading.hearing.lower_recital import LowerRecital
from reading.hearing.recital import Named, Recital
from reading.hearing.scores import Ear
from reading.hearing.track import BLOCK, SoundTrack
from reading.hearing.utterances import Cutter
from reading.hearing.whisper import Samples, Whisper
from reading.likeness import Half

SHORTEST_ROUND_S = 1.5
LONGEST_GAP_S = 10.0  # a shorter gap in the sound is heard as silence


class Listener:
    """Holds one minute of sound at most, however long the match."""

    def __init__(self, whisper: Whisper, verse: Half = "upper") -> None:
        """`verse` is the one that opens a round."""
        self.ear, self._verse = Ear(whisper), verse
        self._recital = Recital() if verse == "upper" else LowerRecital()
        self._earliest_s = 0.0
        self._hearing: tuple[SoundTrack, Cutter] | None = None

    def feed(self, samples: Samples, time_s: float) -> list[Heard]:
        """Takes mono at 16 kHz, whose first sample came at `time_s`. Returns the readings that are now settled.

        A reading is settled by its lower verse, or failing that by the next upper verse.
        """
        settled = []
        if self._hearing and time_s - self._hearing[0].end_s > LONGEST_GAP_S:
            settled += self._drain()
        if not self._hearing:
            track = SoundTrack(time_s)
            self._hearing = track, Cutter(self.ear, track, self._verse)
        track, cutter = self._hearing
        for piece in track.in_step(samples, time_s):
            if track.add(piece):
                settled += self._cut(cutter, ended=False)
        return settled

    @property
    def measured_s(self) -> float:
        """It moves on half a second at a time."""
        return self._hearing[0].measured_s if self._hearing else 0.0

    def collect_named(self) -> list[Named]:
        """The last few verses since this was called before, by which a second reader can be noticed."""
        named = self._recital.named if isinstance(self._recital, Recital) else deque()
        return [named.popleft() for _ in range(len(named))]

    def unconfirmed(self) -> Heard | None:
        """The reading that has been heard out, and awaits the verse that will settle it."""
        return self._recital.unconfirmed

    def starts(self, least_s: float) -> list[float]:
        """Where a verse may have begun in the sound that has yet to be heard out, given this much voice."""
        return self._hearing[1].starts(least_s) if self._hearing else []

    def peek(self, *, hasty: bool = False) -> tuple[list[Heard], Heard | None]:
        """What would be settled, and what unconfirmed, if the sound ended here. Nothing changes for later."""
        if not self._hearing:
            return [], self.unconfirmed()
        ahead = deepcopy(self, {id(self.ear): self.ear})
        assert ahead._hearing
        ahead._hearing[1].hasty = hasty
        return ahead._drain(), ahead.unconfirmed()

    def finish(self) -> list[Heard]:
        return self._drain() + self._in_order(self._recital.finish())

    def _in_order(self, readings: list[Heard]) -> list[Heard]:
        """The times of two badly heard readings can cross, and the rounds must not."""
        ordered = []
        for heard in readings:
            if heard.time_s < self._earliest_s:
                heard = replace(heard, time_s=self._earliest_s, plus_minus_s=SHORTEST_ROUND_S, doubtful=True)
            self._earliest_s = heard.time_s + SHORTEST_ROUND_S
            ordered.append(heard)
        return ordered

    def _drain(self) -> list[Heard]:
        if not self._hearing:
            return []
        (track, cutter), self._hearing = self._hearing, None
        for _ in range(2):
            track.add(np.zeros(BLOCK, np.float32))
        return self._cut(cutter, ended=True)

    def _cut(self, cutter: Cutter, *, ended: bool) -> list[Heard]:
        settled = []
        while (utterances := cutter.cut(self._recital.expected, ended=ended)) is not None:
            for said in utterances:
                settled += self._in_order(self._recital.hear(said))
        return settled
