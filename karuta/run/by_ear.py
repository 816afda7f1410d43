"""A recording in which no cards can be made out. Its readings and slaps are stored, and a person enters the play."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

from karuta.media.audio.sound import sound_between
from karuta.media.video import Recording
from karuta.run.driver import HEARD_AGAIN_S
from karuta.watch.cue import Cue, reading_of
from karuta.watch.journal import Journal
from reading.hearing.takes import slap_in
from reading.hearing.whisper import RATE
from referee.events import UNSEEN, Doubt, Event, Layout, Slap
from referee.messages import Message, join

MEMO = {"by_ear": True}
BRISK_S, SEARCHING_S = 3.0, 8.0  # from an onset, by when a card is taken: in the competitive game, and in the others
NO_CARDS = Layout(0, ())


def with_slaps(
    recording: Recording, readings: Iterable[Cue], within_s: float, offset_s: float
) -> Iterator[tuple[Cue, Slap | None]]:
    """`offset_s` is what the settings add to the sound."""
    for cue, following in pairwise(chain(readings, [None])):
        assert cue is not None
        start_s = max(cue.time_s - cue.plus_minus_s, 0.0)
        end_s = min(cue.time_s + cue.plus_minus_s + within_s, following.time_s if following else recording.duration_s)
        sound = sound_between(recording.sources, RATE, start_s - offset_s, max(end_s, start_s) - offset_s)
        yield cue, slap_in(sound, start_s)


def listen(
    heard: Iterable[tuple[Cue, Slap | None]],
    journal: Journal,
    why: str | None,
    dealt: Layout | None,
    progress: Callable[[float], None],
) -> None:
    """`why` says what could not be seen, unless an earlier run has said so. `dealt` is what a photo shows."""
    for cue, slap in heard:
        if why:
            only = Message(
                "Only the poems and their times are known, so each round waits for you to enter it on its page."
            )
            advice = Message("Next time, film from above or from a high tripod, with the field filling the picture.")
            journal.warn(join([why, only, advice]))
        if cue.time_s > journal.done_s + HEARD_AGAIN_S * journal.started:
            unseen = Doubt(cue.time_s, Message("The cards could not be seen in this video."), code=UNSEEN)
            events: list[Event] = [dealt] if dealt and not journal.started else []
            events += [reading_of(cue, journal.read, NO_CARDS, NO_CARDS), unseen, *([slap] if slap else [])]
            journal.commit(events, None, cue.time_s, MEMO)
            progress(cue.time_s)
