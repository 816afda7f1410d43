"""Our own reader at work: it plays, listens to the players' keys, and lists what it has read."""

import random
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal

import numpy as np

from karuta.errors import KarutaError, cause
from karuta.media.audio.recordings import Recordings
from karuta.media.audio.speaker import Play, loudspeaker, wav_file
from reading.aloud import Voice, Wish, recite, synthetic
from reading.chant import SAMPLE_RATE, ChantError
from reading.likeness import OPENING, Verse
from referee.deck import poems
from referee.messages import Message

Key = Literal["pause", "repeat", "stop"]
TICK_S = 0.1


class Players:
    """What the players want after each poem. Keys may be pressed at any time, from any thread."""

    def __init__(self, gap_s: float, wait: bool, tell: Callable[[str], None]) -> None:
        self.keys: SimpleQueue[Key] = SimpleQueue()
        self._gap_s, self._wait, self._tell = gap_s, wait, tell

    def wish(self, play: Play) -> Wish:
        """Silence is played, not slept, so that the loudspeaker stays awake and keeps the time."""
        left_s, paused, told = self._gap_s, self._wait, False
        while True:
            try:
                key = self.keys.get_nowait()
            except Empty:
                if not paused and left_s < TICK_S / 2:
                    return "next"
                if paused and not told:
                    self._tell(Message("Waiting. Press Enter to go on."))
                play(np.zeros(round(TICK_S * SAMPLE_RATE), np.float32))
                left_s, told = left_s - TICK_S, paused
                continue
            if key != "pause":
                return key
            paused = not paused
            left_s = 0.0 if told else left_s


def read_aloud(
    out: Path,
    players: Players,
    *,
    folder: Path | None = None,
    count: int = 100,
    seed: int | None = None,
    wav: Path | None = None,
    overwrite: bool = False,
    done: Callable[[int, int], None] = lambda number, poem: None,
) -> None:
    """The list has no times: only the camera knows when it started, so a review finds them in its own sound."""
    if wav and wav.resolve() == out.resolve():
        raise KarutaError("{path} cannot be both the reads file and the sound. Give them different names.", path=out)
    for path in (out, wav):
        if path and path.exists() and not overwrite:
            raise KarutaError("{path} already exists. Choose another name, or pass --overwrite.", path=path)
    deck = random.Random(seed).sample(sorted(poems()), count)
    voice, opening = voice_for(folder, deck)
    try:
        with (
            wav_file(wav, SAMPLE_RATE) if wav else loudspeaker(SAMPLE_RATE) as play,
            out.open("w", encoding="utf-8") as listed,
        ):
            print("poem", file=listed, flush=True)
            for passage in recite(deck, voice, lambda: players.wish(play), opening=opening):
                if passage.poem:
                    print(passage.poem, file=listed, flush=True)
                play(passage.samples)
                if passage.poem:  # only now, or a glance at the screen would give the card away
                    done(deck.index(passage.poem) + 1, passage.poem)
    except OSError as error:
        raise KarutaError(
            "{path} cannot be written ({error}). Choose another place.", path=error.filename or out, error=cause(error)
        ) from None


def voice_for(folder: Path | None, deck: list[int]) -> tuple[Voice, bool]:
    if folder:
        recordings = Recordings(folder)
        recordings.check(deck)
        return recordings, recordings.has_opening
    try:
        synthetic(Verse(OPENING, "upper"))
    except ChantError as error:
        raise KarutaError("{error} Or name a folder of recordings with --voice.", error=error) from None
    return synthetic, True
