"""The readings of a recording, in order of time."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from math import inf
from pathlib import Path
from threading import Event
from typing import Protocol

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.media.sound import sound
from karuta.media.video import Recording
from karuta.models.speech import speech_model
from karuta.pipeline.background import ahead
from karuta.pipeline.motion import timed_by_motion
from karuta.settings import Settings
from karuta.store.decisions import Decision, by_round
from reading.choice import Heard
from reading.likeness import Half
from reading.listed import Entry, ReadsError, read_listed
from reading.listener import Listener
from reading.timing import aligned, refined
from reading.whisper import RATE, Samples, Whisper
from referee.events import Layout, Reading
from referee.questions import POEM

ROUNDS_AHEAD = 8  # of the pictures
SAME_S = 2.5  # a reading this near a typed time is that line's
USE_READS = "List the poems that were read in a file, and give it with --reads."

Timing = Callable[[Sequence[int]], list[Reading | None]]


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
    reading = cue.reading(read, before, after)
    return reading if reading.poem == cue.poem else replace(reading, watched_for=cue.poem)


def cues(
    recording: Recording,
    reads: Path | None,
    settings: Settings,
    warn: Callable[[str], None] = lambda warning: None,
    verse: Half = "upper",
    calibration: Calibration | None = None,
    field_number: int = 1,
) -> Generator[Cue]:
    """Refuses a bad reads file at once, and yields at least one cue or raises. Close it to stop the hearing."""
    if reads is None:
        if not _has_sound(recording):
            raise KarutaError(f"{recording.sources[0].path} has no sound, so the reader cannot be heard. {USE_READS}")
        for source in recording.sources:
            if not source.has_sound:
                warn(f"{source.path} has no sound, so the poems read in it are left out.")
        return ahead(partial(_some_heard, recording, settings, speech_model(settings.hearing), verse), ROUNDS_AHEAD)
    try:
        entries = read_listed(reads, verse)
    except ReadsError as error:
        raise KarutaError(str(error)) from None
    by_motion = partial(timed_by_motion, recording, sizes=settings.field, given=calibration, field_number=field_number)
    return _listed(recording, entries, settings, lambda warning: warn(f"{reads}: {warning}"), verse, by_motion)


def _has_sound(recording: Recording) -> bool:
    return any(source.has_sound for source in recording.sources)


def _sound(recording: Recording, settings: Settings) -> Iterator[tuple[Samples, float]]:
    return sound(recording.sources, RATE, settings.hearing.sound_offset_s)


def _heard(recording: Recording, settings: Settings, whisper: Whisper, verse: Half, stop: Event) -> Iterator[Heard]:
    listener = Listener(whisper, verse)
    for samples, time_s in _sound(recording, settings):
        if stop.is_set():
            return
        yield from listener.feed(samples, time_s)
    yield from listener.finish()


def _some_heard(recording: Recording, settings: Settings, whisper: Whisper, verse: Half, stop: Event) -> Iterator[Cue]:
    heard = None
    for heard in _heard(recording, settings, whisper, verse, stop):
        yield heard
    if heard is None:
        raise KarutaError(f"No reader can be heard in {recording.sources[0].path}. {USE_READS}")


def _listed(
    recording: Recording,
    entries: list[Entry],
    settings: Settings,
    warn: Callable[[str], None],
    verse: Half,
    by_motion: Timing,
) -> Generator[Cue]:
    timed = refined(entries, _sound(recording, settings), verse) if _has_sound(recording) else iter(entries)
    if all(entry.time_s is not None for entry in entries):
        yield from (ListedCue(e.time_s, e.plus_minus_s, e.poem) for e in timed if e.time_s is not None)
        return
    entries = list(timed)
    heard = []
    if _has_sound(recording):
        heard = list(_heard(recording, settings, speech_model(settings.hearing), verse, Event()))
    found, lost = _by_sound(entries, heard) if heard else _by_motion(entries, by_motion)
    if not found:
        raise KarutaError(
            f"Neither a reader nor a take can be found in {recording.sources[0].path}. "
            "Add to each line of the reads file the time at which its upper verse begins."
        )
    if lost:
        lines = ", ".join(str(entry.line) for entry in lost[:8]) + (f" and {len(lost) - 8} more" * (len(lost) > 8))
        warn(f"no reading was found for line{'s' * (len(lost) > 1)} {lines}. Give a time to any that was read.")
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
