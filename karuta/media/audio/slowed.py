"""Brings the sound of slow motion back to its real speed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from math import ceil, log2

import av
import av.filter
import numpy as np

from karuta.media.audio.tracks import Samples, decodable
from karuta.media.pace import ORDINARY
from karuta.media.source import VideoSource
from reading.slowing import MOMENT_S, is_deep, spectra

UNINDEXED_GLIMPSES = 40  # each seek in such a file is a search
LAST_S = 0.1  # room for the frame that is thrown away, and for a sound that ends a little before its picture
PITCH_GLIMPSES = 60


def in_real_time(
    pieces: Iterable[tuple[Samples, float]], source: VideoSource, rate: int
) -> Iterator[tuple[Samples, float]]:
    """On the recording's clock. Slowed sound is sped up, which gives it back its pitch."""
    pace = source.pace
    for samples, stamp_s in pieces:
        if pace == ORDINARY:
            yield samples, source.clock(stamp_s)
            continue
        played_s = stamp_s - source.zero_s
        first, last = np.ceil(pace.real_s([played_s, played_s + len(samples) / rate]) * rate - 0.5).astype(int)
        edges = np.clip((pace.played_s(np.arange(first, last + 1) / rate) - played_s) * rate, 0, len(samples))
        # Each new sample is the mean of those that it stands for, or a hiss too high for it would fold down.
        sums = np.pad(samples.cumsum(axis=0, dtype=float), ((1, 0), (0, 0)))
        spans = np.diff([np.interp(edges, np.arange(len(sums)), channel) for channel in sums.T])
        if last > first:
            yield (spans / np.maximum(np.diff(edges), 1e-3)).T.astype(np.float32), source.offset_s + first / rate


def keeps_pitch(source: VideoSource) -> bool:
    """An editor may draw the voice out without lowering it."""
    return source.slowed != 1 and _keeps_pitch(replace(source, offset_s=0.0), source.path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _keeps_pitch(source: VideoSource, changed_ns: int) -> bool:
    _, moments, rate = glimpses(source, source.duration_s / PITCH_GLIMPSES, MOMENT_S)
    return bool(moments.any()) and not is_deep(spectra(moments, rate).sum(axis=1))


def quickened(
    pieces: Iterator[tuple[Samples, float]], source: VideoSource, rate: int
) -> Iterator[tuple[Samples, float]]:
    """In place of `in_real_time`, for mono sound whose pitch is right as it is."""
    if not (first := next(pieces, None)):
        return
    graph, stages = av.filter.Graph(), max(ceil(log2(source.slowed)), 1)  # one that more than doubles skips sound
    graph.link_nodes(
        graph.add_abuffer(sample_rate=rate, format="flt", layout="mono"),
        *(graph.add("atempo", f"{source.slowed ** (1 / stages)}") for _ in range(stages)),
        graph.add("abuffersink"),
    ).configure()
    time_s = source.clock(first[1])
    for piece in chain([first], pieces, [None]):
        frame = None
        if piece:
            frame = av.AudioFrame.from_ndarray(piece[0][None], "flt", "mono")
            frame.sample_rate = rate
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while isinstance(pulled := graph.pull(), av.AudioFrame):
                yield np.asarray(pulled.to_ndarray()[0], np.float32), time_s
                time_s += pulled.samples / rate


def glimpses(source: VideoSource, apart_s: float, length_s: float) -> tuple[list[float], Samples, int]:
    """Moments of the first track from end to end, for a small part of the cost of decoding it.

    Returns their times, their samples by moment and channel, and the rate.
    """
    found: dict[float, Samples] = {}
    with source.open() as container:
        track = decodable(container)[0]
        for stream in container.streams:
            stream.discard = av.stream.Discard.default if stream is track else av.stream.Discard.all
        rate, count = track.codec_context.sample_rate or 1, track.codec_context.layout.nb_channels
        length, looks = round(length_s * rate), round(source.duration_s / apart_s) + 1
        looks = looks if track.index_entries else min(looks, UNINDEXED_GLIMPSES)
        for time_s in np.linspace(0, max(source.duration_s - length_s - LAST_S, 0), looks).tolist():
            with suppress(av.FFmpegError, IndexError, ValueError):
                container.seek(round(source.timestamp(time_s) / (track.time_base or 1)), stream=track)
                held = np.zeros((count, 0), np.float32)
                # The first frame after a seek lacks the half that the one before it holds.
                for frame in islice(container.decode(track), 1, None):
                    samples = frame.to_ndarray().astype(np.float32)
                    held = np.hstack([held, samples if frame.format.is_planar else samples.reshape(-1, count).T])
                    if held.shape[1] >= length:
                        found[source.clock(frame.time or 0.0)] = np.nan_to_num(held[:, :length], posinf=0, neginf=0)
                        break
    times_s = sorted(found)
    return times_s, np.array([found[time_s] for time_s in times_s], np.float32), rate
