"""One live match: it starts the capture, the hearing and the judge, and sees that they end in good order."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Self

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.media.audio.tracks import Samples
from karuta.media.live.buffer import Buffer
from karuta.media.live.capture import SOUND_RATE, Capture, CodedPicture
from karuta.media.live.feeds import OPENING_S, Feed
from karuta.media.live.microphone import microphone
from karuta.media.live.recorder import Recorder
from karuta.media.live.track import RecentSound
from karuta.media.source import probe
from karuta.media.video import Frame
from karuta.prepare.layout_photo import photographed
from karuta.run.live.folder import LiveWriter, last_seen_at, live_run
from karuta.run.live.frame_rate import FrameRate
from karuta.run.live.hearing import Overheard
from karuta.run.live.judge import Judge
from karuta.run.live.memorising import LENGTH_S, Memorising
from karuta.run.live.options import LiveOptions
from karuta.run.live.poems import Poems
from karuta.run.live.replay import keep_for_replay
from karuta.run.live.setting_up import SettingUp
from karuta.run.live.threads import Threads
from karuta.run.live.ways import open_poems
from karuta.store.decks import deck_names
from karuta.store.formats.header import Header, Source, make_header
from karuta.store.formats.observations import Choices
from karuta.store.formats.record import MatchRecord, RoundRecord, is_over
from karuta.store.library import is_match
from karuta.store.localised import carried_on
from karuta.store.locks import claim
from karuta.watch.journal import OUTAGE_S, Journal
from karuta.watch.watcher import Setup, seen
from reading.likeness import Half
from referee.events import Hand, Side
from referee.messages import Message

TICK_S = 0.1
SETTLE_EVERY_S = 1.0
SHOWN_S = 2.0  # a page that shows the picture asks again within this
RUN_UP_S = 2.0  # a file is played again from this long before the last onset, so that hearing starts in a silence
GAP_S = 5.0  # stands on the match's clock for however long the judge was stopped


class LiveMatch:
    """Entering it refuses what will not do, and starts judging. `run` returns when the feed ends, or on `stop`.

    The caller holds the folder's claim.
    """

    def __init__(
        self, feed: Feed, folder: Path, options: LiveOptions, tell: Callable[[str], None] = lambda warning: None
    ) -> None:
        self.feed, self.folder, self.options, self.threads = feed, folder, options, Threads()
        self.buffer, self.track, self.poems = Buffer(feed.name), RecentSound(SOUND_RATE), Poems()
        self.given_up = False  # for another match, which whoever runs this one is to begin
        self.back_to: Path | None = None  # that match, unless it is a new one
        self.played_out, self._rate = False, FrameRate()
        self.warnings: list[str] = []
        self._tell, self._seating = tell, Lock()
        self._running, self._open = ExitStack(), ExitStack()
        self._version, self._shown_s = "", -math.inf

    def __enter__(self) -> Self:
        try:
            self._begin()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with self._open:
            self._wind_down()

    @property
    def header(self) -> Header:
        return self.writer.observed.header

    @property
    def official(self) -> bool:
        return self.writer.choices.official

    @official.setter
    def official(self, on: bool) -> None:
        self.writer.choose(official=on)

    @property
    def left(self) -> Path | None:
        """The match that was left for this one, while there is a way back to it."""
        name = None if self.options.out else self.writer.choices.left
        return folder if name and is_match(folder := self.folder.parent / Path(name).name) else None

    @property
    def advice(self) -> list[str]:
        """What is wrong with the view just now."""
        return [*filter(None, [self._rate.advice]), *self.judge.sight.advice]

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
            self._tell(warning)

    def picture(self) -> Frame:
        """The latest, for a page to show."""
        self._shown_s = time.monotonic()
        assert self.judge.still
        return self.judge.still

    def stop(self) -> None:
        self.threads.stop.set()

    def leave(self, *, back: bool = False) -> None:
        """For a new match, or for the one that was left."""
        if self.options.out:
            raise KarutaError(
                "{folder} holds a match already. Start karuta with another folder for --out.", folder=self.folder
            )
        if back:
            if not (folder := self.left):
                raise KarutaError("No match was left for this one, or its folder is gone. Reload the page.")
            with claim(folder):  # it is refused now, while this match can still go on
                live_run(self.feed, replace(self.options, new=False, resume=True)).earlier(folder)
            self.back_to = folder
        self.given_up = True
        self.stop()

    def run(self, changed: Callable[[MatchRecord], None] = lambda match: None) -> None:
        settled_s = time.monotonic()
        while not self.threads.stop.wait(TICK_S) and not self.buffer.ended:
            if (version := self.writer.version) != self._version:
                self._version, self.match = version, self.writer.match()
                keep_for_replay(self.buffer, self.match)
                self.poems.ruled(self.match)
                self.judge.heed([each for played in self.match["rounds"][-1:] for each in played["decisions"]])
                changed(self.match)
            if time.monotonic() > settled_s + SETTLE_EVERY_S:
                settled_s = time.monotonic()
                self._settle()
                self._check_the_rate()
        self.played_out = not self.threads.stop.is_set()
        self._wind_down()
        if self.threads.failure:
            raise self.threads.failure

    def finish(self) -> MatchRecord | None:
        """Commits the last round. A match in which nothing was judged is left open, and gives None."""
        if not self.journal.started:
            return None
        self.judge.watcher.close()
        match = self.journal.finish()
        if self.writer.behind:
            raise KarutaError(
                "The disk is full, so the last rounds could not be saved in {folder}.", folder=self.folder
            )
        return match

    def seat(self, game: str, players: str | None, hands: Mapping[Side, Hand], deck: str | None) -> None:
        with self._seating:
            verse = self._verse
            self.setting_up.seat(game, players, hands, deck)
            self.writer.keep_deck(deck)
            if self._verse != verse:
                earlier, self.poems = self.poems, self._open_poems()
                earlier.close()

    @property
    def _verse(self) -> Half | None:
        return seen(self.header.game).verse(self.header)

    def _begin(self) -> None:
        feed, options, running = self.feed, self.options, self._running
        seen_at = last_seen_at(self.folder)
        self._open_folder()
        self.capture = Capture(feed, self.threads.stop)
        self._open.callback(self.capture.close)
        self.way = options.way(feed, self.capture.has_sound)
        self.judge, listens = Judge(self.buffer, self.journal), self.way == "microphone" and bool(self._verse)
        self.recorder = Recorder(self.folder, SOUND_RATE if listens or self.capture.has_sound else None, self.warn)
        self._open.callback(self.recorder.close)
        self._open.callback(lambda: self.poems.close())
        self.poems = self._open_poems()
        # The feed waits at its first picture until all is ready, so that a file loses nothing.
        start_s = self._start_s()
        pictures = self.capture.pictures(start_s, None if listens else self._hear)
        first = self._first(pictures)
        self.setting_up = self._open.enter_context(closing(SettingUp(self._setup(), self.judge, self.writer)))
        with ExitStack() as listening:
            if listens:
                listening.enter_context(microphone(SOUND_RATE, self._overhear))
            self.writer.begin()
            # A file is played again from where it was cut off, but a table does not wait.
            if seen_at and not feed.file and time.time() - seen_at > OUTAGE_S and not is_over(self.writer.match()):
                self.journal.note_outage(start_s - GAP_S)
            self.match = self.writer.match()
            # These are undone from the last: nothing stops until what feeds it has.
            running.callback(self._settle)
            running.callback(self.recorder.close)
            running.callback(self.threads.start(self.judge.run).join)
            running.callback(self.judge.end)
            running.callback(lambda: self.poems.close())
            running.callback(self.threads.start(self._glimpse).join)
            running.callback(self.buffer.end)
            running.callback(self.threads.start(lambda: self._carry(first, pictures)).join, OPENING_S)
            running.push(listening.pop_all())

    def _wind_down(self) -> None:
        self.stop()
        self._running.close()

    def _open_folder(self) -> None:
        options, run = self.options, live_run(self.feed, self.options)
        header = make_header(options.game, options.settings, options.hands, options.players)
        header = replace(header, sources=run.header.sources, field_number=options.field_number)
        earlier = run.earlier(self.folder)
        self.writer = LiveWriter(self.folder, earlier.header if earlier else header, run, self.warn)
        self.journal = Journal(self.writer, self.warn, live=True)
        self.journal.keep_proposal()
        self.memorising = Memorising(self.writer)
        self.carried_on = carried_on(self.writer.match()) if earlier else None
        if earlier and not self.carried_on and _set_on_the_page(earlier.choices):
            self.carried_on = Message("This is an earlier match, carried on from its set-up.")

    def _open_poems(self) -> Poems:
        read, warn, held = self.journal.read, self.journal.warn, self.writer.choices.held
        return open_poems(
            self.options,
            self.capture,
            self._verse,
            self.judge,
            self.threads,
            read=read,
            ready=self._ready,
            held=held,
            warn=warn,
        )

    def _first(self, pictures: Iterator[CodedPicture]) -> CodedPicture:
        if first := next(pictures, None):
            self.buffer.add(first.packet, first.coding)
            self.judge.still = next(self.buffer.key_stills(0, math.inf), None)
        if not first or not self.judge.still:
            raise KarutaError(
                "{name} sends no picture that can be decoded. Set it to H.264 or Motion JPEG.", name=self.feed.name
            )
        return first

    def _setup(self) -> Setup:
        options, size = self.options, self.buffer.size
        self._heed_the_command(given := options.calibrated(size))
        if not (marked := self.writer.choices.calibration):
            given = None
        with suppress(KeyError, TypeError, ValueError):  # corners that will not do are only found again
            if marked and (calibration := Calibration.from_dict(marked)).size == size:
                given = calibration
        if "calibration" in self.writer.observed.checkpoint and self.journal.calibration.size != size:
            raise KarutaError(
                "{folder} was begun with a picture of another size. Use the same camera again.", folder=self.folder
            )
        deck = kept if (kept := self.writer.observed.deck) in deck_names() else options.deck
        setup = Setup(self.buffer, self.journal, self.header, options.settings, given, options.field_number, deck)
        return replace(setup, photographed=photographed(options, self.header.game))

    def _heed_the_command(self, given: Calibration | None) -> None:
        """What was set on the page outranks the same command, and gives way to an option that is new."""
        options, earlier = self.options, self.writer.choices.command
        asked = {"official": options.official, "calibration": given and given.to_dict()}
        new = {name: value for name, value in asked.items() if value and value != earlier.get(name)}
        left = {"left": options.left.name} if options.left else {}
        self.writer.choose(command=live_run(self.feed, options).asked | asked, **new, **left)

    def _start_s(self) -> float:
        if self.feed.file:
            return max(0.0, self.journal.done_s - RUN_UP_S)
        ends_s = [event.time_s for event in self.journal.events]
        for source in self.header.sources[1:][-1:]:
            ends_s.append(source.offset_s)
            with suppress(KarutaError):
                ends_s.append(source.offset_s + probe(self.folder / source.path)[-1].end_s)
        return max(ends_s) + GAP_S if ends_s else 0.0

    def _carry(self, first: CodedPicture, pictures: Iterator[CodedPicture]) -> None:
        try:
            for picture in chain([first], pictures):
                if picture is not first:
                    self._mind_the_gap(self.buffer.duration_s, picture.packet.time_s)
                    self.buffer.add(picture.packet, picture.coding)
                self.recorder.picture(*picture)
        finally:
            self.buffer.end()

    def _mind_the_gap(self, lost_s: float, back_s: float) -> None:
        if back_s - lost_s > OUTAGE_S and not self.feed.file and not is_over(self.match):
            self.judge.interrupt(lost_s, back_s, self.setting_up.afresh)

    def _overhear(self, samples: Samples, monotonic_s: float) -> None:
        if self.capture.lag.seconds is not None:
            self._hear(samples, self.capture.now_s(monotonic_s))

    def _hear(self, samples: Samples, time_s: float) -> None:
        time_s += self.options.settings.hearing.sound_offset_s
        self.poems.sound(samples, time_s)
        time_s -= self.poems.late_s or 0.0
        self.track.add(samples, time_s)
        self.recorder.sound(samples, time_s)

    def _glimpse(self) -> None:
        def wanted() -> bool:
            # They cost a quarter of a slow core, and a round that is being heard and watched at once needs it.
            hurried = self.judge.watching and isinstance(self.poems, Overheard)
            return not hurried or time.monotonic() < self._shown_s + SHOWN_S

        for frame in self.buffer.glimpses(wanted):
            self.judge.still = frame
            self.poems.glimpse(frame)

    def _ready(self) -> bool:
        """Whether the built-in reader may go on."""
        if not (self.judge.sight.tidy and self.capture.connected and self._version):
            return False
        if self.memorising.left_s is None and self.options.memorise and not self.journal.started:
            self.memorising.set(LENGTH_S)
        over = self.match["winners"] or any(map(_result_is_held, self.match["rounds"][-1:]))
        return not self.memorising.left_s and not over

    def _check_the_rate(self) -> None:
        if not self.feed.file and self.capture.connected:
            earlier = self._rate.advice
            self._rate.note(self.buffer.fps, self.capture.asked_fps)
            if self._rate.advice and not earlier:
                self._tell(self._rate.advice)

    def _settle(self) -> None:
        for path, start_s in self.recorder.settle():
            self.writer.add_source(Source(path.name, start_s))
        self.writer.catch_up()


def _set_on_the_page(choices: Choices) -> bool:
    own = (choices.official, choices.calibration) != tuple(map(choices.command.get, ("official", "calibration")))
    return bool(choices.command) and (own or bool(choices.cards) or choices.memorised_at is not None)


def _result_is_held(played: RoundRecord) -> bool:
    return 0 in played["cards_after"].values() and any(doubt["code"] == "final_send" for doubt in played["doubts"])
