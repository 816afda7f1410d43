"""Which tracks and channels of a file hold a voice. The others may be silent, noisy, or wired the wrong way round."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

import av
import numpy as np
from av.container import InputContainer

from karuta.media.audio.slowed import in_real_time
from karuta.media.audio.tracks import PIECES_PER_S, Samples, channels, decodable
from karuta.media.source import VideoSource
from reading.hearing.track import voiced_s
from reading.hearing.whisper import RATE

LOOKS, LOOK_S = 8, 8
MOST_CHANNELS = 32
SILENT = 1e-3  # of the loudest channel
ALIKE = 0.8  # how well the loudness of two microphones in one room goes together, at the least
OPPOSED = -0.2
LITTLE_VOICE = 0.25  # of the most that any sound holds


@dataclass(frozen=True)
class Voice:
    """One sound: the channels of a track that carry the same thing."""

    track: int
    signs: tuple[int, ...] = ()  # for each channel, 1, -1 or 0. With none, all are mixed as they are

    def mixed(self, samples: Samples) -> Samples:
        signs = np.array(self.signs if len(self.signs) == samples.shape[1] else [1] * samples.shape[1], np.float32)
        return np.asarray((samples * signs).sum(axis=1) / np.sqrt(np.count_nonzero(signs)), np.float32)


def voices(source: VideoSource) -> tuple[Voice, ...]:
    """In the file's order. There are several only where the sounds differ, as a commentary does from the hall."""
    return _voices(replace(source, offset_s=0.0), source.path.stat().st_mtime_ns) if source.has_sound else ()


@lru_cache(maxsize=256)
def _voices(source: VideoSource, changed_ns: int) -> tuple[Voice, ...]:
    with source.open() as container:
        tracks = decodable(container)[:MOST_CHANNELS]
        if len(tracks) == 1 and tracks[0].codec_context.layout.nb_channels == 1:
            return (Voice(tracks[0].index),)
        heard = {track.index: _excerpts(container, track, source) for track in tracks}
    floor = SILENT * max(float(samples.std(axis=0).max()) for samples in heard.values())
    sounds: dict[Voice, Samples] = {}
    for voice in (voice for track, samples in heard.items() for voice in _sounds_of(track, samples, floor)):
        mixed = voice.mixed(heard[voice.track])
        if not any(_alike(mixed, other) for other in sounds.values()):
            sounds[voice] = mixed
    if len(sounds) < 2:
        return tuple(sounds) or tuple(Voice(track) for track in heard)
    voiced = {voice: sum(map(voiced_s, samples.reshape(LOOKS, -1))) for voice, samples in sounds.items()}
    return tuple(voice for voice in sounds if voiced[voice] >= LITTLE_VOICE * max(voiced.values()))


def _excerpts(container: InputContainer, track: av.AudioStream, source: VideoSource) -> Samples:
    """From all through the file, end to end, and from the same moments in every track."""
    count = min(max(track.codec_context.layout.nb_channels, 1), MOST_CHANNELS)
    looks = np.zeros((LOOKS, LOOK_S * RATE, count), np.float32)
    for look, start_s in zip(looks, np.arange(LOOKS) * max(source.duration_s / LOOKS, LOOK_S), strict=True):
        with suppress(av.FFmpegError):
            container.seek(round(source.timestamp(start_s) * av.time_base))
            pieces = in_real_time(channels(container, track, RATE), source, RATE)
            for samples, time_s in islice(pieces, round(60 * PIECES_PER_S * source.slowed)):
                if (at := round((time_s - start_s) * RATE)) >= len(look):
                    break
                if at >= 0 and samples.shape[1] == count:
                    look[at : at + len(samples)] = samples[: len(look) - at]
    return looks.reshape(-1, count)


def _sounds_of(track: int, samples: Samples, floor: float) -> Iterator[Voice]:
    levels = samples.std(axis=0)
    left = [channel for channel in range(samples.shape[1]) if levels[channel] > floor]
    while left:
        first, signs = samples[:, left[0]], [0] * samples.shape[1]
        for channel in (channel for channel in left if channel == left[0] or _alike(first, samples[:, channel])):
            signs[channel] = -1 if _correlation(first, samples[:, channel]) < OPPOSED else 1
        left = [channel for channel in left if not signs[channel]]
        yield Voice(track, () if set(signs) == {1} else tuple(signs))


def _alike(one: Samples, other: Samples) -> bool:
    loudness = (each.reshape(-1, RATE // 10).std(axis=1) for each in (one, other))
    heard = np.stack(list(loudness))
    heard = heard[:, heard.any(axis=0)]  # past the end of a short file, all are silent together
    return _correlation(heard[0], heard[1]) > ALIKE


def _correlation(one: Samples, other: Samples) -> float:
    one, other = one - one.mean(), other - other.mean()
    return float((one * other).sum() / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-20))
