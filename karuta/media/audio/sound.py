"""The sound of a recording, on the same clock as its pictures."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from karuta.errors import KarutaError, cause
from karuta.media.audio.slowed import in_real_time, keeps_pitch, quickened
from karuta.media.audio.tracks import PIECES_PER_S, Samples, channels, decodable
from karuta.media.audio.voices import Voice, voices
from karuta.media.source import VideoSource, open_file

SEEK_EARLY_S = 2.0  # a transport stream has no index, and may seek too far


def sound(
    sources: Sequence[VideoSource], rate: int, offset_s: float = 0.0, voice: int = 0
) -> Iterator[tuple[Samples, float]]:
    """Mono pieces, each with the time of its first sample. Damaged stretches and silent files leave gaps.

    `voice` counts through the different sounds that a file may hold.
    """
    for source in sources:
        for own in voices(source)[: voice + 1][-1:]:
            for samples, time_s in _of(source, own, rate, source.offset_s):
                if time_s >= source.end_s and source is not sources[-1]:
                    break  # or it would take the place of the next file's
                yield samples, time_s + offset_s


def sound_between(sources: Sequence[VideoSource], rate: int, start_s: float, end_s: float) -> Samples:
    """A stretch of all that can be heard, found by seeking, with silence where there is none."""
    stretch = np.zeros(round((end_s - start_s) * rate), np.float32)
    for source in sources:
        for voice in voices(source) if source.offset_s < end_s and start_s < source.end_s else ():
            own, at = np.zeros_like(stretch), 0
            for samples, time_s in _of(source, voice, rate, start_s):
                stated = round((time_s - start_s) * rate)
                at = stated if abs(stated - at) > rate / 200 else at  # some formats round their timestamps
                if at >= len(own):
                    break
                kept = samples[max(-at, 0) : len(own) - at]
                own[max(at, 0) : max(at, 0) + len(kept)] = kept
                at += len(samples)
            stretch += own
    return stretch


def whole_sound(path: Path, rate: int, longest_s: float) -> Samples:
    """A short sound file, as mono."""
    pieces = []
    try:
        with open_file(path) as container:
            for track in decodable(container)[:1]:
                for samples, _ in channels(container, track, rate):
                    pieces.append(Voice(track.index).mixed(samples))
                    if len(pieces) > longest_s * PIECES_PER_S:
                        raise KarutaError(
                            "{path} is over {most} s long. Give each verse a file of its own.",
                            path=path,
                            most=f"{longest_s:g}",
                        )
    except (av.FFmpegError, OSError) as error:
        raise KarutaError(
            "{path} cannot be played ({error}). Replace it with a copy that plays.", path=path, error=cause(error)
        ) from None
    if not pieces:
        raise KarutaError("{path} holds no sound. Replace it with a copy that plays.", path=path)
    return np.concatenate(pieces)


def _of(source: VideoSource, voice: Voice, rate: int, start_s: float) -> Iterator[tuple[Samples, float]]:
    with source.open() as container:
        if start_s - SEEK_EARLY_S > source.offset_s:
            with suppress(av.FFmpegError):
                container.seek(round(source.timestamp(start_s - SEEK_EARLY_S) * av.time_base))
        for track in (track for track in decodable(container) if track.index == voice.track):
            pieces = channels(container, track, rate)
            if keeps_pitch(source):
                yield from quickened(((voice.mixed(samples), stamp_s) for samples, stamp_s in pieces), source, rate)
            else:
                yield from ((voice.mixed(samples), time_s) for samples, time_s in in_real_time(pieces, source, rate))
