"""The built-in reader at a live match. It waits for the players, as a human reader does."""

import random
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Literal

import numpy as np

from karuta.media.audio.speaker import Play
from karuta.media.audio.tracks import Samples
from karuta.poems.aloud import TICK_S
from karuta.run.live.hearing import SYNCS
from karuta.run.live.poems import Announced, Poems
from karuta.run.live.threads import Threads
from karuta.watch.cue import ListedCue
from reading.aloud import SILENCE_S, Voice, Wish, recite
from reading.chant import SAMPLE_RATE
from reading.likeness import Half, Verse
from referee.deck import poems

SETTLED_S = 1.5  # the mat must stay tidy this long: a player pauses between two cards


class _Stopped(Exception):
    pass


class BuiltInReader(Poems):
    def __init__(
        self,
        judge: Announced,
        voice: Voice,
        *,
        opening: bool,
        verse: Half,
        read: Collection[int],
        now_s: Callable[[], float],
        ready: Callable[[], bool],
        held: bool = False,
    ) -> None:
        """`ready` says whether the players are."""
        self.state: Literal["waiting", "held", "reading", "done"] = "waiting"
        self._judge, self._voice, self._opening, self._verse = judge, voice, opening and not read, verse
        self._now_s, self._ready = now_s, ready
        self._deck = random.sample(unread := sorted(poems().keys() - set(read)), len(unread))
        self._held, self._released, self._stopped = held, False, False
        self._thread: Thread | None = None

    @property
    def held(self) -> bool:
        return self._held

    def hold(self, held: bool) -> None:
        """A hold takes effect after this poem. A release reads the next one, however the mat looks."""
        self._held, self._released = held, not held and self.state != "reading"

    def begin(self, play: Play, stack: ExitStack, threads: Threads) -> None:
        def read() -> None:
            with stack, suppress(_Stopped):
                self._read(play)
            self.state = "done"

        self._thread = threads.start(read)

    def close(self) -> None:
        self._stopped = True
        if self._thread:
            self._thread.join()

    def _read(self, play: Play) -> None:
        self._wait(play)
        for passage in recite(self._deck, self._spoken, lambda: self._wait(play), opening=self._opening):
            if passage.poem:
                # The picture of this moment has yet to arrive, as with a microphone.
                sync = SYNCS["microphone"]
                self._judge.announce(ListedCue(round(self._now_s() - sync.late_s, 3), sync.plus_minus_s, passage.poem))
            self._play(play, passage.samples)

    def _spoken(self, verse: Verse) -> Samples:
        """Where the lower verse is taken on, it is read in place of the upper."""
        return self._voice(Verse(verse.poem, "lower") if self._verse == "lower" and verse.poem else verse)

    def _wait(self, play: Play) -> Wish:
        """Silence is played, not slept, so that the loudspeaker stays awake."""
        since_s = time.monotonic() + SILENCE_S
        while not self._released:
            self.state = "held" if self._held else "waiting"
            if self._held or not self._ready():
                since_s = time.monotonic()
            elif time.monotonic() >= since_s + SETTLED_S:
                break
            self._play(play, np.zeros(round(TICK_S * SAMPLE_RATE), np.float32))
        self.state, self._released = "reading", False
        return "next"

    def _play(self, play: Play, samples: Samples) -> None:
        for first in range(0, len(samples), SAMPLE_RATE // 2):
            if self._stopped:
                raise _Stopped
            play(samples[first : first + SAMPLE_RATE // 2])
