"""From a recording to a match folder: the checks, in order of their cost, and then the rounds."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import tee
from pathlib import Path

from karuta.errors import KarutaError
from karuta.media.video import Recording
from karuta.models.speech import at_hand
from karuta.poems.cues import cues, listing
from karuta.poems.out_of_step import check_step
from karuta.poems.slow_motion import in_real_seconds
from karuta.prepare.layout_photo import photographed
from karuta.run.by_ear import BRISK_S, MEMO, SEARCHING_S, listen, with_slaps
from karuta.run.coverage import StallCheck, about_files, about_the_end, check_colour
from karuta.run.driver import drive
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store.calibration import CALIBRATION, read_calibration
from karuta.store.carrying_on import Run
from karuta.store.folder import DECISIONS, log_at, open_match
from karuta.store.formats.decisions import standing
from karuta.store.formats.header import Source, find_game, make_header
from karuta.store.formats.record import MatchRecord
from karuta.store.identity import video_at
from karuta.store.locks import claim
from karuta.store.writer import MatchWriter
from karuta.watch.cue import Cue, as_decided
from karuta.watch.journal import Journal
from karuta.watch.watcher import NothingSeen, Setup, Watcher, seen
from referee.messages import Message, join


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
        recording = stack.enter_context(closing(in_real_seconds(videos, options)))
        given = read_calibration(calibration, recording.size) if calibration else None
        header = make_header(options.game, settings, options.hands, options.players)
        verse = seen(header.game).verse(header)
        if reads and not verse:
            raise KarutaError("Nothing is read aloud in {game}. Leave out --reads.", game=header.game)
        laid = photographed(options, header.game)
        # A bad reads file is refused at once.
        journal: Journal
        heard = None
        if reads and verse:
            heard = cues(recording, reads, settings, lambda told: journal.warn(told), verse, given, field_number)
        header = replace(
            header, sources=_sources(recording, reads, calibration, options.layout), field_number=field_number
        )
        slowing = [source.pace.knots or source.slowed for source in recording.files]
        inputs = _digest(settings, given, field_number, slowing, reads and listing(reads), deck, *filter(None, [laid]))
        stack.enter_context(claim(out))
        writer = MatchWriter(out, header, overwrite=options.overwrite, run=Run("review", options, header, inputs))
        if writer.observed.finished:
            return writer.finish()
        journal = Journal(writer, warn)
        for warning in about_files(recording):
            journal.warn(warning)
        watcher = seen(header.game).watcher(
            Setup(recording, journal, header, settings, given, field_number, deck, stack, photographed=laid)
        )
        # Where a field was pointed out, or has been seen before, its absence is the user's to put right.
        may_go_unseen, unseen = bool(verse) and not given and field_number == 1 and not _was_seen(out), None
        # Hearing goes on while the field is sought, unless its model has yet to be fetched.
        if verse and not heard and at_hand(settings.hearing) and all(each.has_sound for each in recording.files):
            heard = stack.enter_context(
                closing(cues(recording, None, settings, journal.warn, verse, given, field_number))
            )
        if journal.started:
            resuming(journal.rounds)
        else:
            unseen = _lack_of_a_field(watcher, may_go_unseen)
        with _refused_for_both(unseen):
            if verse and not heard:
                _check_audible(recording)
                heard = cues(recording, None, settings, journal.warn, verse, given, field_number)
            within = _within(recording, stack.enter_context(closing(heard)), journal.warn) if heard else ()
            decided = standing(log_at(out / DECISIONS))
            readings, again = tee(as_decided(cue, decided) for cue in within)
            if not unseen and journal.memo != MEMO:
                try:
                    _watch(watcher, recording, readings if verse else None, journal, settings, progress)
                    return journal.finish()
                except NothingSeen as error:
                    if not may_go_unseen:
                        raise
                    unseen = str(error)
            within_s = BRISK_S if find_game(header.game).playing_hands else SEARCHING_S
            slaps = with_slaps(recording, again, within_s, settings.hearing.sound_offset_s)
            listen(slaps, journal, unseen, laid, lambda time_s: progress(time_s, recording.duration_s))
        progress(recording.duration_s, recording.duration_s)
        return journal.finish()


def _was_seen(folder: Path) -> bool:
    with suppress(KarutaError):
        return bool(open_match(folder)["calibrations"])
    return False


def _lack_of_a_field(watcher: Watcher, bearable: bool) -> str | None:
    try:
        watcher.find()
    except KarutaError as error:
        if not bearable:
            raise
        return str(error)
    return None


@contextmanager
def _refused_for_both(unseen: str | None) -> Iterator[None]:
    """A video with neither a field nor a reader."""
    try:
        yield
    except KarutaError as error:
        if not unseen:
            raise
        raise KarutaError(join([unseen, str(error)])) from None


def _watch(
    watcher: Watcher,
    recording: Recording,
    readings: Iterator[Cue] | None,
    journal: Journal,
    settings: Settings,
    progress: Callable[[float, float], None],
) -> None:
    check_colour([recording.roughly(2.0).still(at * recording.duration_s).image for at in (0.2, 0.5, 0.8)], journal)
    stalls = StallCheck(recording, journal, read_aloud=readings is not None)
    drive(watcher, recording, readings, journal.done_s, progress, stalls)
    if readings is not None:
        _look_back(recording, journal, settings)


def _look_back(recording: Recording, journal: Journal, settings: Settings) -> None:
    match = journal.match()
    if any(source.has_sound for source in recording.sources):
        check_step(recording, match["rounds"], settings.hearing.sound_offset_s, journal)
    if not match["deals"][-1]["winners"]:
        for warning in about_the_end([played["onset_s"] for played in match["rounds"]], recording.duration_s):
            journal.warn(warning)


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode(errors="backslashreplace")).hexdigest()[:16]


def _sources(
    recording: Recording, reads: Path | None, calibration: Path | None, layout: Path | None
) -> tuple[Source, ...]:
    videos = [
        video_at(s.path, offset_s=s.offset_s, duration_s=s.duration_s, slowed=s.slowed, pace=s.pace.knots)
        for s in recording.files
    ]
    others = [
        Source(str(path.resolve()), size_bytes=path.stat().st_size if path.is_file() else None, kind=kind)
        for kind, path in (("reads", reads), ("calibration", calibration), ("layout", layout))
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
