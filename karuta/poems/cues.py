"""The readings of a recording, in order of time."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, groupby, takewhile
from math import inf
from pathlib import Path
from threading import Event

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.media.audio.sound import sound, sound_between
from karuta.media.audio.voices import voices
from karuta.media.read_ahead import Ahead
from karuta.media.video import Recording
from karuta.models.speech import speech_model
from karuta.poems.audition import Audition
from karuta.poems.borrowed import Lent, in_the_same_order, lender, lent_by, lined_up, uncovered
from karuta.poems.motion import Movement, movements, place
from karuta.poems.two_readers import TwoReaders
from karuta.settings import Settings
from karuta.store import files
from karuta.watch.cue import Cue, ListedCue
from reading.hearing.choice import Heard
from reading.hearing.listener import Listener
from reading.hearing.spotting import Spotter
from reading.hearing.timing import aligned, refined
from reading.hearing.whisper import RATE, Samples, Whisper
from reading.likeness import Half
from reading.lists.listed import Entry, ReadsError, read_listed
from referee.messages import Message, about, join

ROUNDS_AHEAD = 8  # of the pictures
SAME_S = 2.5  # a reading this near a typed time is that line's
PROOF = 2  # readings, clearly heard
CATCHING_UP_S = 3.0
USE_READS = Message("List the poems that were read in a file, and give it with --reads.")


@dataclass(frozen=True)
class _Inquiry:
    """What every way of finding the cues needs."""

    recording: Recording
    settings: Settings
    verse: Half
    warn: Callable[[str], None]
    watch: Callable[[Event], list[Movement]]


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
    watch = cache(partial(movements, recording, settings.field, calibration, field_number))
    inquiry = _Inquiry(recording, settings, verse, warn, watch)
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
        return Ahead(partial(_some_heard, inquiry, speech_model(settings.hearing)), ROUNDS_AHEAD)
    if folder := lender(reads):
        return _borrowed(inquiry, folder, lent_by(folder, verse))
    try:
        entries = read_listed(reads, verse)
    except ReadsError as error:
        raise KarutaError(str(error)) from None
    return _listed(inquiry, entries, lambda warning: warn(about(reads, warning)))


def listing(reads: Path) -> object:
    """What the cues depend on. A match folder changes in many ways that leave its poems as they were."""
    return lent_by(folder) if (folder := lender(reads)) else files.contents(reads)


def _has_sound(recording: Recording) -> bool:
    return any(source.has_sound for source in recording.sources)


def _sounds(recording: Recording, settings: Settings) -> list[Iterator[tuple[Samples, float]]]:
    """Each of the sounds that may hold the reader. Nearly always there is one."""
    count = max(len(voices(source)) for source in recording.sources)
    return [sound(recording.sources, RATE, settings.hearing.sound_offset_s, voice) for voice in range(count)]


def _heard(inquiry: _Inquiry, whisper: Whisper, stop: Event) -> Iterator[Heard]:
    """All the sounds are heard side by side, until one has shown that it holds the reader."""
    recording, offset_s = inquiry.recording, inquiry.settings.hearing.sound_offset_s
    rivals = [Audition(pieces, Listener(whisper, inquiry.verse)) for pieces in _sounds(recording, inquiry.settings)]
    chosen_s = inf if len(rivals) > 1 else 0.0
    while (behind := min(rivals, key=lambda each: each.reached_s)).reached_s < chosen_s and not stop.is_set():
        behind.listen_on()
        if behind.merit[0] >= PROOF:
            chosen_s = min(chosen_s, behind.reached_s + CATCHING_UP_S)
    best = max(rivals, key=lambda each: each.merit)

    def between(start_s: float, end_s: float) -> Samples:
        return sound_between(recording.sources, RATE, start_s - offset_s, end_s - offset_s)

    hall = TwoReaders(Spotter(best.listener.ear, between), recording.duration_s, stop, inquiry.verse)
    yield from hall.readings(best, partial(inquiry.watch, stop), inquiry.warn)
    for warning in () if stop.is_set() else best.silences.warnings(recording, offset_s):
        inquiry.warn(warning)


def _all_heard(inquiry: _Inquiry, stop: Event) -> list[Heard]:
    if not _has_sound(inquiry.recording):
        return []
    return list(_heard(inquiry, speech_model(inquiry.settings.hearing), stop))


def _some_heard(inquiry: _Inquiry, whisper: Whisper, stop: Event) -> Generator[Cue]:
    heard = None
    for heard in _heard(inquiry, whisper, stop):
        yield heard
    if heard is None:
        raise KarutaError(
            "No reader can be heard in {path}. {remedy}", path=inquiry.recording.sources[0].path, remedy=USE_READS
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


def _borrowed(inquiry: _Inquiry, folder: Path, lent: list[Lent]) -> Generator[Cue]:
    recording, never = inquiry.recording, Event()
    heard, watch = [], partial(inquiry.watch, never)
    # The other match makes up for whatever is wrong with this one's sound, or with the speech model.
    with suppress(KarutaError):
        heard = _all_heard(replace(inquiry, warn=lambda warning: None), never)
    found = lined_up(lent, heard, watch, recording.duration_s)
    if not found and in_the_same_order(lent, heard, watch):
        entries = [Entry(None, 0.0, each.poem, line) for line, each in enumerate(lent, 1) if not each.struck]
        found, _ = _by_sound(entries, heard) if heard else _by_motion(entries, watch())
    if not found:
        raise KarutaError(
            "The poems of {folder} fit neither the sound nor the takes in {path}. Give a match that was played to the "
            "same reading, or a reads file.",
            folder=folder.name,
            path=recording.sources[0].path,
        )
    for warning in uncovered(found, watch()) if len(heard) < PROOF else ():
        inquiry.warn(warning)
    yield from found


def _listed(inquiry: _Inquiry, entries: list[Entry], unfound: Callable[[str], None]) -> Generator[Cue]:
    recording, never = inquiry.recording, Event()
    timed = _refined(recording, entries, inquiry.settings, inquiry.verse)
    if all(entry.time_s is not None for entry in entries):
        yield from (ListedCue(e.time_s, e.plus_minus_s, e.poem) for e in timed if e.time_s is not None)
        return
    entries, heard = list(timed), _all_heard(inquiry, never)
    found, lost = _by_sound(entries, heard) if heard else _by_motion(entries, inquiry.watch(never))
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


def _by_motion(entries: Sequence[Entry], strokes: Sequence[Movement]) -> tuple[list[Cue], list[Entry]]:
    placed = iter(place([entry.poem for entry in entries], strokes))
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
