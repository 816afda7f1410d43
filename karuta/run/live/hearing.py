"""Hears the reader as review does, but names each poem from its first line, and corrects that once it is heard out."""

from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Full, Queue
from typing import Literal

from karuta.media.audio.tracks import Samples
from karuta.run.live.poems import Announced, Poems
from karuta.run.live.threads import Threads
from karuta.store.formats.record import MatchRecord
from karuta.watch.competitive.head_start import SAME_ONSET_S
from karuta.watch.cue import Cue, ListedCue, Withdrawn
from reading.hearing.choice import Heard
from reading.hearing.listener import Listener
from reading.hearing.slaps import Slaps
from referee.events import UNNAMED
from referee.messages import Message

PEEKS_S = (2.7, 3.3, 3.9, 5.4)  # after a voice begins. The longest kimariji is out by the first
HASTY_PEEKS = 2
WORTH_WATCHING_S, WORTH_NAMING_S = 0.25, 0.75  # of voice
VERSE_S = 7.0  # no round begins sooner than this after the last, while its verse is still being chanted
SAME_S = 2.5  # two hearings of one reading lie no further apart
SURE = 0.9
BACKLOG = 6000  # pieces of sound: two minutes
BEHIND = 100  # with this many waiting, catching up comes before peeking
IN_STEP_S = 0.06  # a track that the slaps put this near the picture is left as it is


@dataclass(frozen=True)
class Sync:
    """What is assumed of the sound's lag until the slaps have measured it."""

    late_s: float
    plus_minus_s: float


SYNCS: dict[Literal["file", "stream", "camera", "microphone"], Sync] = {
    "file": Sync(0.0, 0.0),
    "stream": Sync(0.0, 0.1),
    "camera": Sync(0.0, 0.1),
    "microphone": Sync(-0.2, 0.3),  # a picture takes up to half a second longer to arrive than a sound
}


class Announcer:
    def __init__(
        self,
        judge: Announced,
        listener: Listener,
        assumed: Sync,
        warn: Callable[[str], None],
        expect: Callable[[Cue], None] = lambda cue: None,
    ) -> None:
        """`expect` is told of each voice that begins when a poem could."""
        self.slaps, self._expect = Slaps(), expect
        self._judge, self._listener, self._assumed, self._warn = judge, listener, assumed, warn
        self._peeks: Counter[float] = Counter()
        self._expected_s = -1.0
        self._announced: deque[Heard] = deque(maxlen=4)  # on the sound's clock
        self._confirmed, self._sync, self._measured_s = True, assumed, 0.0

    @property
    def sync(self) -> Sync:
        if (late_s := self.slaps.late_s) is None:
            return self._assumed
        if abs(late_s - self._assumed.late_s) < IN_STEP_S and not self._assumed.late_s:
            return Sync(0.0, 0.0)
        return Sync(round(late_s, 3), IN_STEP_S / 2)

    def feed(self, samples: Samples, time_s: float, *, peek: bool = True) -> None:
        self.slaps.feed(samples, time_s)
        for heard in self._listener.feed(samples, time_s):
            self._offer(heard, confirmed=True)
        if (now_s := self._listener.measured_s) == self._measured_s:
            return
        self._measured_s = now_s
        if heard_out := self._listener.unconfirmed():
            self._offer(heard_out, confirmed=True)
        for start_s in self._starts(WORTH_WATCHING_S)[-1:]:
            if peek and abs(start_s - self._expected_s) > SAME_ONSET_S / 2:
                self._expected_s = start_s
                self._expect(ListedCue(start_s - self.sync.late_s, self.sync.plus_minus_s, UNNAMED))
        if peek and (tries := self._due(now_s)):
            settled, begun = self._listener.peek(hasty=tries <= HASTY_PEEKS)
            ready = begun and (tries == len(PEEKS_S) or (not begun.doubtful and begun.reading(()).sure >= SURE))
            if begun and ready and not self._is_latest(begun):
                for heard in settled:
                    self._offer(heard, confirmed=True)
                self._offer(replace(begun, broke_off_after=None), confirmed=False)

    def finish(self) -> None:
        for heard in self._listener.finish():
            self._offer(heard, confirmed=True)
        self._withdraw_if_unconfirmed()

    def _starts(self, least_s: float) -> list[float]:
        free_s = self._announced[-1].time_s + VERSE_S if self._announced else -1.0
        return [start_s for start_s in self._listener.starts(least_s) if start_s > free_s]

    def _due(self, now_s: float) -> int:
        """Which try this would be at a verse that is under way, or 0 if it is not time for one."""
        starts = self._starts(WORTH_NAMING_S)
        owed = {start_s: sum(now_s - start_s >= after_s for after_s in PEEKS_S) for start_s in starts}
        due = [tries for start_s, tries in owed.items() if tries > self._peeks[start_s]]
        self._peeks = Counter(owed)
        return min(due, default=0)

    def _is_latest(self, heard: Heard) -> bool:
        return bool(self._announced) and abs(heard.time_s - self._announced[-1].time_s) < SAME_S

    def _offer(self, heard: Heard, *, confirmed: bool) -> None:
        if self._is_latest(heard):
            if heard != self._announced[-1]:
                self._announced[-1] = heard
                self._judge.revise(self._on_the_picture(heard))
            self._confirmed |= confirmed
        elif not self._announced or heard.time_s > self._announced[-1].time_s:
            self._withdraw_if_unconfirmed()
            self._announced.append(heard)
            self._confirmed, self._sync = confirmed, self.sync
            self._judge.announce(self._on_the_picture(heard))
        elif all(abs(heard.time_s - each.time_s) >= SAME_S or heard.poem != each.poem for each in self._announced):
            self._warn(
                Message(
                    "Poem {poem}, at {time} s, was heard too late to judge. Check that round.",
                    poem=heard.poem,
                    time=f"{heard.time_s:.0f}",
                )
            )

    def _withdraw_if_unconfirmed(self) -> None:
        if not self._confirmed:
            mistaken = self._on_the_picture(self._announced[-1])
            self._judge.revise(Withdrawn(mistaken.time_s, mistaken.poem))

    def _on_the_picture(self, heard: Heard) -> Heard:
        time_s = round(max(heard.time_s - self._sync.late_s, 0.0), 3)
        return replace(heard, time_s=time_s, plus_minus_s=round(heard.plus_minus_s + self._sync.plus_minus_s, 3))


class Overheard(Poems):
    """An announcer on a thread of its own."""

    def __init__(self, announcer: Announcer, threads: Threads) -> None:
        self._announcer, self._contact_s = announcer, 0.0
        self._pieces: Queue[tuple[Samples, float] | None] = Queue(BACKLOG)
        self._thread = threads.start(self._listen)

    @property
    def late_s(self) -> float | None:
        return None if self._announcer.slaps.late_s is None else self._announcer.sync.late_s

    def ruled(self, match: MatchRecord) -> None:
        for played in match["rounds"][-1:]:
            if played["contact_s"] and played["onset_s"] > self._contact_s:
                self._contact_s = played["contact_s"]
                self._announcer.slaps.seen(self._contact_s)

    def sound(self, samples: Samples, time_s: float) -> None:
        with suppress(Full):  # it will be heard as silence
            self._pieces.put_nowait((samples, time_s))

    def close(self) -> None:
        if self._thread.is_alive():
            self._pieces.put(None)
            self._thread.join()

    def _listen(self) -> None:
        while piece := self._pieces.get():
            self._announcer.feed(*piece, peek=self._pieces.qsize() < BEHIND)
        self._announcer.finish()
