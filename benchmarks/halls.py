"""A reader in a hall: verses put together as one match, with echo, noise, slaps and applause."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import signal

from reading.hearing.whisper import RATE, Samples
from reading.likeness import OPENING, Verse

Rng = np.random.Generator
Voice = Callable[[Verse], Samples]
AUDIBLE = 0.035  # of a verse's loudest 10 ms: its first sound, as the reference footage dates it
LEVEL = 0.05  # of the reader's voice, root mean square


@dataclass(frozen=True)
class Hall:
    echo_s: float = 0.8  # to die away by 60 dB
    echo: float = 0.7  # its strength beside the direct voice
    noise_db: float = 10.0  # below the voice
    slaps: int = 3  # in each round


@dataclass(frozen=True)
class Habits:
    silence_s: tuple[float, float] = (0.8, 1.3)  # between a lower verse and the next upper one
    tidying_s: tuple[float, float] = (1.5, 8.0)
    opening: bool = True
    lower_verses: bool = True


def trimmed(verse: Samples) -> Samples:
    level = np.sqrt(np.convolve(verse**2, np.ones(RATE // 100), "same"))
    audible = np.flatnonzero(level > AUDIBLE * level.max())
    kept = verse[audible[0] : audible[-1]]
    return np.asarray(kept * LEVEL / kept.std(), np.float32)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def slap(rng: Rng) -> Samples:
    time_s = np.arange(RATE // 4) / RATE
    smack = rng.standard_normal(len(time_s)) * np.exp(-time_s / rng.uniform(0.01, 0.03))
    thud = np.sin(2 * np.pi * rng.uniform(70, 160) * time_s) * np.exp(-time_s / 0.04)
    return np.asarray((smack + thud) * LEVEL * rng.uniform(2, 8), np.float32)


def applause(rng: Rng, seconds: float) -> Samples:
    claps = (rng.random(round(seconds * RATE)) < 40 / RATE) * rng.uniform(0.3, 1, round(seconds * RATE))
    clap = rng.standard_normal(400) * np.exp(-np.arange(400) / 80)
    return np.asarray(signal.oaconvolve(claps, clap) * LEVEL * 4, np.float32)


def recital(
    voice: Voice, poems: Sequence[int], rng: Rng, habits: Habits, slaps: int, between: Sequence[Samples] = ()
) -> Iterator[tuple[Samples, int | None]]:
    """The dry sound in pieces, each with the poem whose upper verse opens it, if one does."""
    yield silence(2), None
    if habits.opening:
        for half in ("upper", "lower"):
            yield np.concatenate([trimmed(voice(Verse(OPENING, half))), silence(1.2)]), None
    last = OPENING if habits.opening else None
    for poem in poems:
        if last is not None and habits.lower_verses:
            yield np.concatenate([trimmed(voice(Verse(last, "lower"))), silence(rng.uniform(*habits.silence_s))]), None
        upper = np.concatenate([trimmed(voice(Verse(poem, "upper"))), silence(rng.uniform(*habits.tidying_s))])
        for _ in range(slaps):
            start, struck = round(rng.uniform(0.3, 1.6) * RATE), slap(rng)
            upper[start : start + len(struck)] += struck
        yield upper, poem
        if between:
            yield np.concatenate([between[int(rng.integers(len(between)))], silence(rng.uniform(0.3, 2))]), None
        last = poem
    if last is not None and habits.lower_verses:
        yield trimmed(voice(Verse(last, "lower"))), None
    yield silence(2), None


class Room:
    """Adds a hall's echo and noise to sound, a piece at a time."""

    def __init__(self, hall: Hall, rng: Rng) -> None:
        time_s = np.arange(round(hall.echo_s * RATE)) / RATE
        self._echo = rng.standard_normal(len(time_s)) * 1000 ** (-time_s / hall.echo_s) * (time_s > 0.01)
        self._echo *= hall.echo / np.linalg.norm(self._echo)
        self._echo[0] = 1
        self._noise = LEVEL * np.linalg.norm(self._echo) * 10 ** (-hall.noise_db / 20)
        self._rng, self._ringing = rng, np.zeros(0)

    def __call__(self, dry: Samples) -> Samples:
        wet = signal.oaconvolve(dry, self._echo)
        wet[: len(self._ringing)] += self._ringing
        self._ringing = wet[len(dry) :]
        # Strongest below 600 Hz, like ventilation and a crowd, so that it covers the voice.
        noise = signal.lfilter([0.6], [1, -0.8], self._rng.standard_normal(len(dry)))
        return np.asarray(wet[: len(dry)] + self._noise * noise, np.float32)


def two_groups(
    voice: Voice, rng: Rng, hall: Hall, other_db: float, rounds: int
) -> tuple[Samples, list[tuple[float, int]]]:
    """The sound of two matches at once, and the onsets and poems of the first. The other is in mid-match."""
    own = list(recital(voice, (rng.permutation(100) + 1)[:rounds].tolist(), rng, Habits(), hall.slaps))
    starts_s = np.cumsum([0, *(len(dry) / RATE for dry, _ in own)]).tolist()
    mixed = np.concatenate([dry for dry, _ in own])
    others = recital(voice, (rng.permutation(100) + 1)[: rounds + 8].tolist(), rng, Habits(), hall.slaps)
    other = np.concatenate([dry for dry, _ in others])[round(rng.uniform(30, 50) * RATE) :][: len(mixed)]
    mixed[: len(other)] += other * 10 ** (other_db / 20)
    return Room(hall, rng)(mixed), [(start_s, poem) for start_s, (_, poem) in zip(starts_s, own, strict=False) if poem]
