"""Says where a recording has no sound, so that its poems could not be heard."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from karuta.media.audio.tracks import Samples
from karuta.media.stalls import GAP_S
from karuta.media.video import Recording
from reading.hearing.whisper import RATE
from referee.messages import Message

SILENT_S = 8.0  # a hall is never silent for so long, unless the microphone has failed
SILENT = 1e-3  # of the loudest sound
MOST_STRETCHES = 8


class Silences:
    """Listens along with the hearing."""

    def __init__(self) -> None:
        self._pieces: list[tuple[float, float, float]] = []  # each one's start, end and loudness

    def note(self, samples: Samples, time_s: float) -> None:
        self._pieces.append((time_s, time_s + len(samples) / RATE, float(samples.std())))

    def warnings(self, recording: Recording, offset_s: float) -> Iterator[str]:
        """Files with no sound at all have had their own warning."""
        floor = SILENT * max((loudness for *_, loudness in self._pieces), default=0.0)
        lost = []
        for has_sound, run in groupby(recording.sources, lambda source: source.has_sound):
            sources = list(run)
            first_s, last_s = sources[0].offset_s + offset_s, sources[-1].end_s + offset_s
            within = [piece for piece in self._pieces if first_s < piece[1] and piece[0] < last_s]
            lost += _lost(within, first_s, last_s, floor) if has_sound else []
        for start_s, end_s in sorted(sorted(lost, key=lambda each: each[0] - each[1])[:MOST_STRETCHES]):
            yield Message(
                "There is no sound from {start} s to {end} s, so any poem read then is not heard or judged. List "
                "the poems with their times in a file, and give it with --reads.",
                start=f"{max(start_s, 0):.0f}",
                end=f"{end_s:.0f}",
            )
        if len(lost) > MOST_STRETCHES:
            yield Message("The sound also fails in {count} shorter stretches.", count=len(lost) - MOST_STRETCHES)


def _lost(
    pieces: list[tuple[float, float, float]], first_s: float, last_s: float, floor: float
) -> list[tuple[float, float]]:
    lost, heard_s, reached_s, missing = [], first_s, first_s, False
    for start_s, end_s, loudness in [*pieces, (last_s, last_s, np.inf)]:
        missing, reached_s = missing or start_s - reached_s > GAP_S, max(reached_s, end_s)
        if loudness > floor:
            if missing or start_s - heard_s > SILENT_S:
                lost.append((heard_s, start_s))
            heard_s, missing = reached_s, False
    return lost
