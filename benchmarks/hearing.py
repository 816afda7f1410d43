"""Names all hundred poems, read as one match in a noisy hall.

    python -m benchmarks.hearing VOICE_FOLDER [--minutes 90] [--live] [--second-reader DB]

VOICE_FOLDER holds a reader's recordings, named as `karuta read --voice` takes them.
"""

import argparse
import resource
import time
from collections.abc import Iterator
from pathlib import Path
from threading import Event

import numpy as np
from scipy import signal

from benchmarks.halls import Habits, Hall, Room, Voice, recital, two_groups
from karuta.media.audio.recordings import Recordings
from karuta.models.speech import speech_model
from karuta.poems.audition import Audition
from karuta.poems.motion import Movement
from karuta.poems.two_readers import TwoReaders
from karuta.run.live.hearing import SYNCS, Announcer
from karuta.watch.cue import Cue
from reading.chant import SAMPLE_RATE
from reading.hearing.choice import Heard
from reading.hearing.listener import Listener
from reading.hearing.spotting import Spotter
from reading.hearing.whisper import RATE, Samples
from reading.likeness import Verse
from reading.settings import Hearing
from referee.competitive.rules import Rules
from referee.events import Reading

SAME_ROUND_S = 1.5


def matches(voice: Voice, hall: Hall, seed: int, minutes: float) -> Iterator[tuple[Samples, float, int | None]]:
    """Whole matches of a hundred poems, one after another until `minutes` have passed."""
    rng = np.random.default_rng(seed)
    room, time_s = Room(hall, rng), 0.0
    while True:
        for dry, poem in recital(voice, rng.permutation(np.arange(1, 101)).tolist(), rng, Habits(), hall.slaps):
            yield room(dry), time_s, poem
            time_s += len(dry) / RATE
        if time_s >= 60 * minutes:
            return


def report(truth: list[tuple[float, int]], heard: list[Heard]) -> None:
    readings: list[Reading] = []
    for one in heard:
        dealt_s = truth[max(0, sum(time_s < one.time_s + SAME_ROUND_S for time_s, _ in truth) - 1) // 100 * 100][0]
        readings.append(one.reading({r.poem for r in readings if r.time_s > dealt_s - SAME_ROUND_S}))
    pairs = [(r, time_s, poem) for time_s, poem in truth for r in readings if abs(r.time_s - time_s) < SAME_ROUND_S]
    right = {r for r, _, poem in pairs if r.poem == poem}
    unflagged = {r for r in readings if r.sure >= Rules().doubtful_below}
    errors_s = np.array([abs(r.time_s - time_s) for r, time_s, _ in pairs])
    within = np.mean(errors_s <= [r.plus_minus_s for r, _, _ in pairs])
    print(f"named {len(right)} of {len(truth)}; missed {len(truth) - len(pairs)}; extra {len(readings) - len(pairs)}")
    print(f"flagged {len(readings) - len(unflagged)}; wrong without a flag {len(unflagged - right)}")
    print("onset error: median {:.0f} ms, 95th percentile {:.0f} ms".format(*np.percentile(errors_s, (50, 95)) * 1000))
    print(f"true onset within the stated uncertainty: {within:.0%}")


class Announcements:
    """Stands in for a live judge, and notes when it is first told of each poem."""

    def __init__(self) -> None:
        self.now_s = 0.0
        self.told: list[tuple[float, Cue]] = []

    def announce(self, cue: Cue) -> None:
        self.told.append((self.now_s, cue))

    def revise(self, cue: Cue) -> None:
        pass


def report_live(listener: Listener, sound: Iterator[tuple[Samples, float, int | None]]) -> None:
    judge, truth = Announcements(), []
    announcer = Announcer(judge, listener, SYNCS["file"], print)
    for samples, time_s, poem in sound:
        truth += [(time_s, poem)] if poem else []
        for start in range(0, len(samples), RATE // 10):
            judge.now_s = time_s + start / RATE + 0.1
            announcer.feed(samples[start : start + RATE // 10], time_s + start / RATE)
    firsts = [
        (told_s - time_s, cue.poem == poem)
        for time_s, poem in truth
        for told_s, cue in judge.told
        if abs(cue.time_s - time_s) < SAME_ROUND_S
    ]
    delays_s, right = zip(*firsts, strict=True)
    print(f"first named rightly: {sum(right)} of {len(truth)}; extra {len(judge.told) - len(firsts)}")
    print(
        "named after: median {:.1f} s, 80th percentile {:.1f}, 95th {:.1f}".format(
            *np.percentile(delays_s, (50, 80, 95))
        )
    )


def report_two_readers(listener: Listener, voice: Voice, hall: Hall, seed: int, other_db: float, rounds: int) -> None:
    """Both have one voice. The strokes are made up: half the cards are live, and half the dead ones draw a hand."""
    rng = np.random.default_rng(seed)
    sound, truth = two_groups(voice, rng, hall, other_db, rounds)
    live, strokes = frozenset(poem for _, poem in truth if rng.random() < 0.5), []
    for time_s, poem in truth:
        if poem in live or rng.random() < 0.5:
            strokes.append(Movement(time_s + rng.uniform(0.3, 1.0), 0.1, live, live & {poem}))
        live -= {poem}
    margin = 20 * RATE
    padded = np.pad(sound, margin)

    def between(start_s: float, end_s: float) -> Samples:
        return padded[margin + round(start_s * RATE) :][: round((end_s - start_s) * RATE)]

    began_s = time.process_time()
    pieces = ((sound[at : at + RATE], at / RATE) for at in range(0, len(sound), RATE))
    readers = TwoReaders(Spotter(listener.ear, between), len(sound) / RATE, Event())
    report(truth, list(readers.readings(Audition(pieces, listener), lambda: strokes, print)))
    print(f"{(time.process_time() - began_s) / len(truth):.2f} CPU seconds a round")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("voice", type=Path)
    parser.add_argument("--minutes", type=float, default=0, help="go on for at least this much sound")
    parser.add_argument("--noise-db", type=float, default=Hall().noise_db, help="how far the noise is below the voice")
    parser.add_argument("--model", choices=("base", "small"), default="base")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--live", action="store_true", help="how soon live judging names each poem, and how well")
    parser.add_argument("--second-reader", type=float, metavar="DB", help="another group's, so much louder: -6 or 6")
    parser.add_argument("--rounds", type=int, default=20, help="with a second reader")
    arguments = parser.parse_args()
    recordings = Recordings(arguments.voice)

    def voice(verse: Verse) -> Samples:
        return np.asarray(signal.resample_poly(recordings(verse), RATE, SAMPLE_RATE), np.float32)

    listener = Listener(speech_model(Hearing(arguments.model)))
    hall = Hall(noise_db=arguments.noise_db)
    if arguments.second_reader is not None:
        report_two_readers(listener, voice, hall, arguments.seed, arguments.second_reader, arguments.rounds)
        return
    sound = matches(voice, hall, arguments.seed, arguments.minutes)
    if arguments.live:
        report_live(listener, sound)
        return
    truth: list[tuple[float, int]] = []
    heard: list[Heard] = []
    cpu_s, next_s = 0.0, 600
    for samples, time_s, poem in sound:
        truth += [(time_s, poem)] if poem else []
        began_s = time.process_time()
        heard += listener.feed(samples, time_s)
        cpu_s += time.process_time() - began_s
        if time_s >= next_s:
            # Kilobytes on Linux.
            peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"after {next_s // 60} minutes: peak memory {peak_mb:.0f} MB", flush=True)
            next_s += 600
    report(truth, heard + listener.finish())
    print(f"{cpu_s / len(truth):.2f} CPU seconds a round")


if __name__ == "__main__":
    main()
