"""The readings of a recording, in order of time."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, takewhile
from math import inf
from pathlib import Path
from threading import Event

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.media.audio.sound import sound
from karuta.media.audio.voices import voices
from karuta.media.read_ahead import Ahead
from karuta.media.video import Recording
from karuta.models.speech import speech_model
from karuta.poems.motion import timed_by_motion
from karuta.poems.silences import Silences
from karuta.settings import Settings
from karuta.watch.cue import Cue, ListedCue
from reading.hearing.choice import Heard
from reading.hearing.listener import Listener
from reading.hearing.timing import aligned, refined
from reading.hearing.whisper import RATE, Samples, Whisper
from reading.likeness import Half
from reading.lists.listed import Entry, ReadsError, read_listed
from referee.events import Reading
from referee.messages import Message, about, join

ROUNDS_AHEAD = 8  # of the pictures
SAME_S = 2.5  # a reading this near a typed time is that line's
PROOF = 2  # readings, clearly heard
CATCHING_UP_S = 3.0
USE_READS = Message("List the poems that were read in a file, and give it with --reads.")

Timing = Callable[[Sequence[int]], list[Reading | None]]


def cues(
    recording: Recording,
    reads: Path | None,
    settings: Settings,
    warn: Callable[[str], None] = lambda warning: None,
    verse: Half = "upper",
    calibration: Calibration | None = None,
    field_number: int = 1,
) -> Generator[Cue] | Ahead[Cue]:
    """Refuses a bad reads file at once, and yields at least one cue or raises. Close it to stop the hearing."""
    if reads is None:
        if not _has_sound(recording):
            raise KarutaError(
                "{path} has no sound, so the reader cannot be heard. {remedy}",
                path=recording.sources[0].path,
                remedy=USE_READS,
            )
        for source in recording.files:
            if not source.has_sound:
                warn(Message("{path} has no sound, so the poems read in it are left out.", path=source.path))
        return Ahead(
            partial(_some_heard, recording, settings, speech_model(settings.hearing), verse, warn), ROUNDS_AHEAD
        )
    try:
        entries = read_listed(reads, verse)
    except ReadsError as error:
        raise KarutaError(str(error)) from None
    by_motion = partial(timed_by_motion, recording, sizes=settings.field, given=calibration, field_number=field_number)
    return _listed(recording, entries, settings, warn, lambda warning: warn(about(reads, warning)), verse, by_motion)


def _has_sound(recording: Recording) -> bool:
    return any(source.has_sound for source in recording.sources)


def _sounds(recording: Recording, settings: Settings) -> list[Iterator[tuple[Samples, float]]]:
    """Each of the sounds that may hold the reader. Nearly always there is one."""
    count = max(len(voices(source)) for source in recording.sources)
    return [sound(recording.sources, RATE, settings.hearing.sound_offset_s, voice) for voice in range(count)]


@dataclass
class _Audition:
    pieces: Iterator[tuple[Samples, float]]
    listener: Listener
    silences: Silences = field(default_factory=Silences)
    heard: list[Heard] = field(default_factory=list)
    reached_s: float = 0.0

    def listen_on(self) -> None:
        if piece := next(self.pieces, None):
            self.silences.note(*piece)
        self.heard += self.listener.feed(*piece) if piece else self.listener.finish()
        self.reached_s = piece[1] if piece else inf

    @property
    def merit(self) -> tuple[int, float]:
        """A microphone farther off hears the reader too, but less clearly."""
        return sum(not one.doubtful for one in self.heard), sum(one.candidates[0].upper for one in self.heard)


def _heard(
    recording: Recording, settings: Settings, whisper: Whisper, verse: Half, warn: Callable[[str], None], stop: Event
) -> Iterator[Heard]:
    """All the sounds are heard side by side, until one has shown that it holds the reader."""
    rivals = [_Audition(pieces, Listener(whisper, verse)) for pieces in _sounds(recording, settings)]
    chosen_s = inf if len(rivals) > 1 else 0.0
    while (behind := min(rivals, key=lambda each: each.reached_s)).reached_s < chosen_s and not stop.is_set():
        behind.listen_on()
        if behind.merit[0] >= PROOF:
            chosen_s = min(chosen_s, behind.reached_s + CATCHING_UP_S)
    best = max(rivals, key=lambda each: each.merit)
    while not stop.is_set():
        while best.heard:
            yield best.heard.pop(0)
        if best.reached_s == inf:
            for warning in best.silences.warnings(recording, settings.hearing.sound_offset_s):
                warn(warning)
            return
        best.listen_on()


def _some_heard(
    recording: Recording, settings: Settings, whisper: Whisper, verse: Half, warn: Callable[[str], None], stop: Event
) -> Generator[Cue]:
    heard = None
    for heard in _heard(recording, settings, whisper, verse, warn, stop):
        yield heard
    if heard is None:
        raise KarutaError(
            "No reader can be heard in {path}. {remedy}", path=recording.sources[0].path, remedy=USE_READS
        )


def _refined(recording: Recording, entries: list[Entry], settings: Settings, verse: Half) -> Iterable[Entry]:
    """By the sound whose verses begin nearest to the times that were typed."""
    typed = list(takewhile(lambda entry: (entry.time_s or 0) < recording.duration_s, entries))
    ways = [chain(refined(typed, each, verse), entries[len(typed) :]) for each in _sounds(recording, settings)]
    if len(ways) == 1:
        return ways[0]

    def misfit_s(way: list[Entry]) -> float:
        pairs = zip(entries, way, strict=True)
        return sum(abs((now.time_s or 0) - (was.time_s or 0)) + now.plus_minus_s for was, now in pairs)

    return min(map(list, ways), key=misfit_s, default=entries)


def _listed(
    recording: Recording,
    entries: list[Entry],
    settings: Settings,
    warn: Callable[[str], None],
    unfound: Callable[[str], None],
    verse: Half,
    by_motion: Timing,
) -> Generator[Cue]:
    timed = _refined(recording, entries, settings, verse)
    if all(entry.time_s is not None for entry in entries):
        yield from (ListedCue(e.time_s, e.plus_minus_s, e.poem) for e in timed if e.time_s is not None)
        return
    entries = list(timed)
    heard = []
    if _has_sound(recording):
        heard = list(_heard(recording, settings, speech_model(settings.hearing), verse, warn, Event()))
    found, lost = _by_sound(entries, heard) if heard else _by_motion(entries, by_motion)
    if not found:
        raise KarutaError(
            "Neither a reader nor a take can be found in {path}. Add to each line of the reads file the time at which "
            "its upper verse begins.",
            path=recording.sources[0].path,
        )
    if lost:
        lines = ", ".join(str(entry.line) for entry in lost[:8])
        if len(lost) > 8:
            lines = join([lines, Message("and {count} more", count=len(lost) - 8)])
        one = Message("no reading was found for line {lines}. Give a time to any that was read.")
        several = Message("no reading was found for lines {lines}. Give a time to any that was read.")
        unfound(Message(several if len(lost) > 1 else one, lines=lines))
    yield from found


def _by_sound(entries: Sequence[Entry], heard: Sequence[Heard]) -> tuple[list[Cue], list[Entry]]:
    """Lines that have a time keep it, and bound the search for those that have none."""
    found: list[Cue] = []
    lost: list[Entry] = []
    for after_s, run, before_s in _runs(entries):
        if run[0].time_s is None:
            readings, unheard = aligned(run, [one for one in heard if after_s < one.time_s < before_s])
            found, lost = [*found, *readings], lost + unheard
        else:
            found += [ListedCue(e.time_s, e.plus_minus_s, e.poem) for e in run if e.time_s is not None]
    return found, lost


def _by_motion(entries: Sequence[Entry], timing: Timing) -> tuple[list[Cue], list[Entry]]:
    placed = iter(timing([entry.poem for entry in entries]))
    found: list[Cue] = []
    lost: list[Entry] = []
    for after_s, run, before_s in _runs(entries):
        for entry, seen in zip(run, placed, strict=False):
            if entry.time_s is not None:
                found.append(ListedCue(entry.time_s, entry.plus_minus_s, entry.poem))
            elif seen and after_s < seen.time_s < before_s:
                found.append(ListedCue(seen.time_s, seen.plus_minus_s, seen.poem, seen.sure))
            else:
                lost.append(entry)
    return found, lost


def _runs(entries: Sequence[Entry]) -> Iterator[tuple[float, list[Entry], float]]:
    """The lines in runs with a time and runs without, each between the times that its neighbours leave free."""
    runs = [list(run) for _, run in groupby(entries, lambda entry: entry.time_s is None)]
    for at, run in enumerate(runs):
        earlier_s = runs[at - 1][-1].time_s if at else None
        later_s = runs[at + 1][0].time_s if at + 1 < len(runs) else None
        yield (-inf if earlier_s is None else earlier_s + SAME_S), run, (inf if later_s is None else later_s - SAME_S)
