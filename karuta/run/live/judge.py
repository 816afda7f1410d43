"""Takes a watcher through a live match. The watcher is only ever called on this one thread."""

import logging
import math
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import closing
from queue import Empty, SimpleQueue
from threading import RLock
from typing import Any

from karuta.errors import KarutaError
from karuta.media.live.buffer import Buffer
from karuta.media.video import Frame, prefetched
from karuta.run.coverage import check_colour
from karuta.run.driver import HEARD_AGAIN_S
from karuta.store.formats.decisions import Decision
from karuta.watch.cue import Cue, Withdrawn, as_decided
from karuta.watch.journal import OUTAGE_S, Journal
from karuta.watch.watcher import Expectant, Sight, Watcher
from karuta.watch.window import opens_s
from referee.events import UNNAMED
from referee.messages import Message

PREVIEW_EVERY_S = 0.7  # of rest between two previews, which leaves the cores free for hearing
AHEAD_S = 2.7  # after a voice begins, how long a stroke is waited for unless it is named as a poem
SAME_WINDOW_S = 0.5
UNDER_WAY_S = 1.0  # after the onset, by when a watcher has opened its round
FURTHER = 2  # a head start decodes this much further ahead, so that no core idles while it looks at the mat


class Judge:
    watcher: Watcher

    def __init__(self, buffer: Buffer, journal: Journal) -> None:
        self.sight = Sight(0.0)
        self.still: Frame | None = None  # the latest, which another thread supplies
        self.watching = False  # a round, or what may be one
        self.amend: Callable[[Watcher, Frame, Sight], Sight] = lambda watcher, still, sight: sight  # each preview
        self._reads = True
        self._back_s = -math.inf  # when the picture came back from its latest outage
        self._in_sight = True  # the latest reading was
        self._buffer, self._journal = buffer, journal
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._revisions: deque[Cue] = deque()  # those among the jobs
        self._resumed_s = journal.done_s + HEARD_AGAIN_S
        self._latest_opens_s = -math.inf
        self._heard: Cue | None = None  # the latest reading
        self._watched = UNNAMED  # the poem that it was watched for
        self._decisions: Sequence[Decision] = ()
        self._cueing = RLock()  # readings come on one thread, and decisions on another
        self._previewed: Frame | None = None
        self._tidied = False  # since the last round. The latest preview may have met the next stroke

    def take_up(self, watcher: Watcher, sight: Sight, *, reads: bool) -> None:
        """`reads` is False in a game with no reader."""
        self.watcher, self.sight, self._reads = watcher, sight, reads

    def announce(self, cue: Cue) -> None:
        """A poem has begun."""
        if cue.time_s > self._resumed_s:
            with self._cueing:
                self._latest_opens_s, self._heard, self._watched = opens_s(cue), cue, cue.poem
                self._jobs.put(lambda: self._watch(cue))

    def expect(self, cue: Cue) -> None:
        """A voice has begun, which may turn out to be a poem."""
        if cue.time_s > self._resumed_s:
            self._jobs.put(lambda: self._get_ahead(cue))

    def revise(self, cue: Cue) -> None:
        if cue.time_s > self._resumed_s:
            with self._cueing:
                self._heard = None if isinstance(cue, Withdrawn) else cue
                self._revisions.append(watched := as_decided(cue, self._decisions) if self._heard else cue)
                self._watched = watched.poem
                self._jobs.put(self._revise)

    def heed(self, decisions: Sequence[Decision]) -> None:
        """The round under way is watched again if a person has changed its poem, while its frames are still here."""
        with self._cueing:
            self._decisions, cue = decisions, self._heard
            changed = cue and as_decided(cue, decisions).poem != self._watched
            if cue and changed and self._buffer.holds(cue.time_s, cue.time_s + AHEAD_S):
                self.revise(cue)

    def interrupt(self, lost_s: float, back_s: float, afresh: Callable[[], None]) -> None:
        """There was no picture in between. It carries on as after a restart, with the watcher that `afresh` gives."""

        def carry_on() -> None:
            self._back_s, self._in_sight = back_s, False
            self.watcher.advance(lost_s)
            self._journal.keep_proposal()
            if self._journal.rounds:
                self._journal.note_outage(lost_s)
                afresh()

        self._jobs.put(carry_on)

    def ask(self, job: Callable[[], Any]) -> "Future[Any]":
        """Has it done between rounds."""
        answer: Future[Any] = Future()

        def answered() -> None:
            try:
                if answer.set_running_or_notify_cancel():
                    answer.set_result(job())
            except Exception as error:
                answer.set_exception(error)

        self._jobs.put(answered)
        return answer

    def end(self) -> None:
        """`run` returns once what has been asked for is done."""
        self._jobs.put(None)

    def run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=PREVIEW_EVERY_S)
            except Empty:
                job = self.preview
            if job is None:
                self._attempt(lambda: self.watcher.advance(self._buffer.duration_s))
                return
            self._attempt(job)

    def preview(self) -> None:
        still = self.still
        if still and still is not self._previewed and still.time_s >= self._back_s and self._jobs.empty():
            if not self._previewed:
                check_colour([still.image], self._journal)
            self._previewed = still
            if not self._reads:
                self.watcher.advance(still.time_s)
            self.sight = self.amend(self.watcher, still, self.watcher.preview(still))
            self._tidied |= self.sight.tidy

    def _attempt(self, job: Callable[[], object]) -> None:
        try:
            job()
        except KarutaError:
            raise
        except Exception:
            # A match cannot be played again, so one bad frame must not end its judging.
            logging.getLogger(__name__).debug("A look at the mat failed", exc_info=True)
            self._journal.warn(
                Message("A fault in karuta kept it from seeing part of this match. Check the rounds afterwards.")
            )
        finally:
            self.watching = False

    def _sees(self, cue: Cue) -> bool:
        """A microphone goes on hearing while the camera is away."""
        return self._back_s <= cue.time_s < self._buffer.duration_s + OUTAGE_S

    def _revise(self) -> None:
        cue = self._revisions.popleft()
        if self._in_sight:
            self.watcher.revise(cue)

    def _watch(self, cue: Cue) -> None:
        self._in_sight = self._sees(cue)
        if not self._in_sight:
            missed = Message(
                "Poem {poem}, at {time} s, was read while there was no picture. Add that round.",
                poem=cue.poem,
                time=f"{cue.time_s:.0f}",
            )
            return self._journal.warn(missed)
        self.watching = True
        self.sight, self._tidied = Sight(cue.time_s, self.sight.cards_px, self.sight.corners_px), False
        with closing(self._on_demand(cue)) as frames:
            self.watcher.reading(cue, frames)

    def _get_ahead(self, cue: Cue) -> None:
        def pressed() -> bool:
            # The last poem is confirmed just as the next begins, and that can wait.
            return self._jobs.qsize() > len(self._revisions)

        def enough(time_s: float) -> bool:
            return time_s > cue.time_s + AHEAD_S or pressed()

        if isinstance(self.watcher, Expectant) and self._tidied and self._sees(cue) and not pressed():
            self.watching = True
            self.watcher.expect(cue, prefetched(self._window(opens_s(cue)), self._buffer.size, FURTHER), enough)

    def _on_demand(self, cue: Cue) -> Generator[Frame]:
        """A watcher that has had a head start asks for none of these, so none is decoded until it does."""
        with closing(prefetched(self._window(opens_s(cue)), self._buffer.size)) as frames:
            for frame in frames:
                # A watcher would wait long for the take of a poem that was not read after all.
                if frame.time_s > cue.time_s + UNDER_WAY_S and self._is_renamed(cue):
                    return
                yield frame

    def _is_renamed(self, cue: Cue) -> bool:
        return any(each.time_s == cue.time_s and each.poem != cue.poem for each in self._revisions.copy())

    def _window(self, start_s: float) -> Generator[Frame]:
        """It runs at most until the next one opens."""
        with closing(self._buffer.frames(start_s)) as frames:
            for frame in frames:
                if start_s + SAME_WINDOW_S < self._latest_opens_s < frame.time_s:
                    return
                yield frame
