"""Opens the chosen way of knowing the poems."""

from collections.abc import Callable, Collection
from contextlib import ExitStack, closing

from karuta.media.audio.speaker import loudspeaker
from karuta.media.live.capture import Capture
from karuta.media.video import Recording
from karuta.models.speech import speech_model
from karuta.poems.aloud import voice_for
from karuta.poems.cues import cues
from karuta.run.live.hearing import SYNCS, Announcer, Overheard
from karuta.run.live.judge import Judge
from karuta.run.live.options import LiveOptions
from karuta.run.live.poems import Listed, Poems, Tapped
from karuta.run.live.reader import BuiltInReader
from karuta.run.live.threads import Threads
from reading.chant import SAMPLE_RATE
from reading.hearing.listener import Listener
from reading.likeness import Half
from referee.deck import poems
from referee.messages import Message


def open_poems(
    options: LiveOptions,
    capture: Capture,
    verse: Half | None,
    judge: Judge,
    threads: Threads,
    *,
    read: Collection[int],
    ready: Callable[[], bool],
    held: bool,
    warn: Callable[[str], None],
) -> Poems:
    """`read`, `ready` and `held` are for the built-in reader: the poems that it leaves out, and when it may go on."""
    feed, settings = capture.feed, options.settings
    way = options.way(feed, capture.has_sound)
    if verse is None:
        return Poems()
    if way == "tap":
        return Tapped(judge)
    if way == "reads" and feed.file:
        with closing(Recording([feed.file.path])) as recording:
            given = options.calibrated(recording.size)
            listed = cues(recording, options.reads, settings, warn, verse, given, options.field_number)
            return Listed(judge, list(listed))
    if way == "reader":
        voice, opening = voice_for(options.voice, sorted(poems()))
        reader = BuiltInReader(
            judge, voice, opening=opening, verse=verse, read=read, now_s=capture.now_s, ready=ready, held=held
        )
        stack = ExitStack()
        reader.begin(
            stack.enter_context(loudspeaker(SAMPLE_RATE, Message("Or choose another way with --poems."))),
            stack,
            threads,
        )
        return reader
    listener = Listener(speech_model(settings.hearing), verse)
    sync = SYNCS["microphone" if way == "microphone" else feed.kind]
    return Overheard(Announcer(judge, listener, sync, warn, judge.expect), threads)
