"""From a recording to a match folder: the checks, in order of their cost, and then the rounds."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from karuta.errors import KarutaError
from karuta.media.source import check_not_a_time_lapse
from karuta.media.video import Recording
from karuta.models.speech import at_hand, speech_model
from karuta.poems.cues import cues, listing
from karuta.poems.out_of_step import check_step
from karuta.poems.slow_motion import paces
from karuta.run.coverage import StallCheck, about_files, about_the_end, check_colour
from karuta.run.driver import drive
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store.calibration import CALIBRATION, read_calibration
from karuta.store.carrying_on import Run
from karuta.store.folder import DECISIONS, log_at
from karuta.store.formats.decisions import standing
from karuta.store.formats.header import Source, find_game, make_header
from karuta.store.formats.record import MatchRecord
from karuta.store.identity import video_at
from karuta.store.locks import claim
from karuta.store.writer import MatchWriter
from karuta.watch.cue import Cue, as_decided
from karuta.watch.journal import Journal
from karuta.watch.watcher import Setup, seen
from referee.messages import Message


def review_recording(
    videos: Sequence[Path],
    out: Path,
    options: Options | None = None,
    *,
    progress: Callable[[float, float], None] = lambda done_s, total_s: None,
    warn: Callable[[str], None] = lambda warning: None,
    resuming: Callable[[int], None] = lambda rounds_kept: None,
) -> MatchRecord:
    """An unfinished review of the same files carries on. `resume` also accepts one that has finished."""
    options = options or Options()
    settings, reads, calibration = options.settings, options.reads, options.calibration
    field_number, deck = options.field_number, options.deck
    if calibration and calibration.is_dir():
        calibration /= CALIBRATION
    with ExitStack() as stack:
        recording = stack.enter_context(closing(_open(videos, options)))
        given = read_calibration(calibration, recording.size) if calibration else None
        header = make_header(options.game, settings, options.hands, options.players)
        verse = seen(header.game).verse(header)
        if reads and not verse:
            raise KarutaError("Nothing is read aloud in {game}. Leave out --reads.", game=header.game)
        # A bad reads file is refused at once.
        journal: Journal
        heard = None
        if reads and verse:
            heard = cues(recording, reads, settings, lambda told: journal.warn(told), verse, given, field_number)
        header = replace(header, sources=_sources(recording, reads, calibration), field_number=field_number)
        slowing = [source.pace.knots or source.slowed for source in recording.files]
        inputs = _digest(settings, given, field_number, slowing, reads and listing(reads), deck)
        stack.enter_context(claim(out))
        writer = MatchWriter(out, header, overwrite=options.overwrite, run=Run("review", options, header, inputs))
        if writer.observed.finished:
            return writer.finish()
        journal = Journal(writer, warn)
        for warning in about_files(recording):
            journal.warn(warning)
        check_colour([recording.roughly(2.0).still(at * recording.duration_s).image for at in (0.2, 0.5, 0.8)], journal)
        watcher = seen(header.game).watcher(
            Setup(recording, journal, header, settings, given, field_number, deck, stack)
        )
        # Hearing goes on while the field is sought, but no model is fetched for a video that shows none.
        if verse and not heard and at_hand(settings.hearing) and all(each.has_sound for each in recording.files):
            heard = stack.enter_context(
                closing(cues(recording, None, settings, journal.warn, verse, given, field_number))
            )
        if journal.started:
            resuming(journal.rounds)
        else:
            watcher.find()
        if verse and not heard:
            _check_audible(recording)
            heard = cues(recording, None, settings, journal.warn, verse, given, field_number)
        readings = _within(recording, stack.enter_context(closing(heard)), journal.warn) if heard else None
        decided = standing(log_at(out / DECISIONS))
        readings = (as_decided(cue, decided) for cue in readings) if readings else None
        stalls = StallCheck(recording, journal, read_aloud=bool(verse))
        drive(watcher, recording, readings, journal.done_s, progress, stalls)
        if verse:
            _look_back(recording, journal, settings)
        return journal.finish()


def _open(videos: Sequence[Path], options: Options) -> Recording:
    """In real seconds, however it was slowed."""
    recording, hearing = Recording(videos, options.capture_fps), options.settings.hearing
    if options.capture_fps:
        return recording
    # A list of poems is the way round a speech model that cannot be fetched.
    game = find_game(options.game)
    hears = game.verse(options.settings.rules_of(game)) and (not options.reads or at_hand(hearing))
    found = paces(recording, partial(speech_model, hearing) if hears else None)
    if found != [file.pace for file in recording.files]:
        recording = Recording(videos, paces=found)
    for file in recording.files:
        check_not_a_time_lapse(file.path, file.fps)
    return recording


def _look_back(recording: Recording, journal: Journal, settings: Settings) -> None:
    match = journal.match()
    if any(source.has_sound for source in recording.sources):
        check_step(recording, match["rounds"], settings.hearing.sound_offset_s, journal)
    if not match["deals"][-1]["winners"]:
        for warning in about_the_end([played["onset_s"] for played in match["rounds"]], recording.duration_s):
            journal.warn(warning)


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode(errors="backslashreplace")).hexdigest()[:16]


def _sources(recording: Recording, reads: Path | None, calibration: Path | None) -> tuple[Source, ...]:
    videos = [
        video_at(s.path, offset_s=s.offset_s, duration_s=s.duration_s, slowed=s.slowed, pace=s.pace.knots)
        for s in recording.files
    ]
    others = [
        Source(str(path.resolve()), size_bytes=path.stat().st_size if path.is_file() else None, kind=kind)
        for kind, path in (("reads", reads), ("calibration", calibration))
        if path and path.exists()
    ]
    return (*videos, *others)


def _check_audible(recording: Recording) -> None:
    if all(source.slowed != 1 and not source.has_sound for source in recording.sources):
        raise KarutaError(
            "{path} is slow motion, in which the reader cannot be heard. List the poems that were read in a file, "
            "with their times in real seconds, and give it with --reads.",
            path=recording.name,
        )


def _within(recording: Recording, readings: Iterator[Cue], warn: Callable[[str], None]) -> Iterator[Cue]:
    """A battery may have died before the reader finished."""
    for number, cue in enumerate(readings):
        if cue.time_s < recording.duration_s:
            yield cue
            continue
        beyond = Message(
            "The video ends at {end} s, before the poem read at {time} s.",
            end=f"{recording.duration_s:.0f}",
            time=f"{cue.time_s:g}",
        )
        if not number:
            raise KarutaError("{first} Give the times in real seconds from the start of this video.", first=beyond)
        warn(Message("{first} That round and any after it are left out.", first=beyond))
        return
