"""Names a sound track that is out of step with its picture: players keep still until the poem, and then they strike."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from math import inf
from statistics import median

from karuta.media.audio.sound import sound_between
from karuta.media.video import Recording
from karuta.poems.motion import REACTION_S, STILL_S, Strokes
from karuta.store.formats.record import RoundRecord
from karuta.watch.journal import Distrust, Journal
from reading.hearing.slaps import FURTHEST_S, loudest
from reading.hearing.whisper import RATE
from reading.settings import LONGEST_OFFSET_S
from referee.messages import Message

ROUNDS = 6  # at a time, since two clocks can drift apart
MOST_WATCHED = 2  # such runs of rounds are watched again, which is slow
SOONEST_S, LATEST_S = 0.1, 2.2  # from the onset to the card, in the competitive game
AGREE_S, AGREEING = 0.5, 0.65
LEAST_LAG_S = 0.8
SAME_S = 0.05


def check_step(recording: Recording, rounds: Sequence[RoundRecord], offset_s: float, journal: Journal) -> None:
    """`offset_s` is what the settings add to the sound already."""
    late: list[tuple[float, float, float]] = []
    watched, lag_s = 0, 0.0
    for run in (rounds[at : at + ROUNDS] for at in range(0, len(rounds), ROUNDS)):
        if _timely(run) or _slaps_fit(recording, run, offset_s):
            lag_s = 0.0
        elif len(run) > 1 and (watched := watched + 1) <= MOST_WATCHED:
            lag_s = _lag_s([list(_lags(recording, played["onset_s"])) for played in run])
        if lag_s > 0 or (lag_s and _brisk(run)):
            late.append((run[0]["onset_s"], run[-1]["onset_s"], lag_s))
    if late:
        start_s, end_s, lag_s = late[0][0], late[-1][1], median(each[2] for each in late)
        journal.warn(
            Message(
                "The sound is about {lag} s out of step with the picture, in the rounds from {start} s to {end} s. "
                "Set hearing.sound_offset_s to {offset}, and judge it again.",
                lag=f"{abs(lag_s):.1f}",
                start=f"{start_s:.0f}",
                end=f"{end_s:.0f}",
                offset=f"{offset_s - lag_s:.1f}",
            )
        )
        reason = Message("The sound is out of step with the picture, so the wrong moment may have been watched.")
        journal.distrust(Distrust("out_of_step", reason, start_s, end_s))


def _brisk(run: Sequence[RoundRecord]) -> bool:
    """In the other games, players may search for as long as they like."""
    return "card_side" in run[0]


def _timely(run: Sequence[RoundRecord]) -> bool:
    played = [each for each in run if each["contact_s"] is not None or each["needs_review"]]
    waits_s = [each["contact_s"] - each["onset_s"] for each in played if each["contact_s"] is not None]
    return 3 * sum(SOONEST_S < wait_s < (LATEST_S if _brisk(run) else inf) for wait_s in waits_s) >= len(played)


def _slaps_fit(recording: Recording, run: Sequence[RoundRecord], offset_s: float) -> bool:
    """Beginners are slow, but their takes are still heard when they are seen."""
    starts_s = [each["contact_s"] - offset_s - FURTHEST_S for each in run if each["contact_s"] is not None]
    sounds = (sound_between(recording.sources, RATE, start_s, start_s + 2 * FURTHEST_S) for start_s in starts_s)
    fitting = sum(abs(after_s - FURTHEST_S) < SAME_S for sound in sounds for after_s in loudest(sound)[:1])
    return fitting > len(starts_s) / 3


def _lags(recording: Recording, onset_s: float) -> Iterator[float]:
    """How late the sound would be, for each stroke nearby that may be this poem's."""
    strokes, start_s = Strokes(), max(onset_s - LONGEST_OFFSET_S - STILL_S, 0)
    with closing(recording.window(start_s, onset_s + LONGEST_OFFSET_S + REACTION_S)) as frames:
        found = [*filter(None, map(strokes.see, frames)), *filter(None, [strokes.latest])]
    yield from (onset_s + REACTION_S - stroke.time_s for stroke in found if stroke.time_s > start_s + STILL_S)


def _lag_s(lags: Sequence[Sequence[float]]) -> float:
    """The least that most rounds agree on, or 0."""
    for lag_s in sorted((lag_s for own in lags for lag_s in own), key=abs):
        nearest = (min(own, key=lambda each: abs(each - lag_s)) for own in lags if own)
        agreeing = [each for each in nearest if abs(each - lag_s) < 2 * AGREE_S]
        agreeing = [each for each in agreeing if abs(each - median(agreeing)) < AGREE_S]
        if len(agreeing) >= max(2, AGREEING * len(lags)):
            return median(agreeing) if LEAST_LAG_S < abs(median(agreeing)) <= LONGEST_OFFSET_S else 0.0
    return 0.0
