"""Decodes a sound track, keeping its channels apart."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

Samples = NDArray[np.float32]
PIECES_PER_S = 4


def decodable(container: InputContainer) -> list[av.AudioStream]:
    # A phone may add a spatial track that nothing can decode.
    return [stream for stream in container.streams.audio if stream.codec_context]


def channels(container: InputContainer, track: av.AudioStream, rate: int) -> Iterator[tuple[Samples, float]]:
    """Pieces with a column for each channel. Their times are the stream's, which allow for an encoder's priming."""
    pieces: list[Samples] = []
    start_s, length, resampler = 0.0, 0, Resampler(rate)
    for samples, stated_s in resampler.through(_frames(container, track)):
        time_s = start_s + length / rate if stated_s is None else stated_s
        runs_on = pieces and abs(time_s - start_s - length / rate) <= 0.005 and samples.shape[1] == pieces[0].shape[1]
        if pieces and (length >= rate / PIECES_PER_S or not runs_on):
            yield np.concatenate(pieces), start_s
            pieces = []
        if not pieces:
            start_s, length = time_s, 0
        pieces.append(samples)
        length += len(samples)
    if pieces:
        yield np.concatenate(pieces), start_s


def _frames(container: InputContainer, track: av.AudioStream) -> Iterator[av.AudioFrame | None]:
    for stream in container.streams:
        stream.discard = av.stream.Discard.default if stream is track else av.stream.Discard.all
    # PyAV raises IndexError at the end of a transport stream in which another stream has turned up.
    with suppress(av.InvalidDataError, av.EOFError, IndexError):
        for packet in container.demux(track):
            with suppress(av.FFmpegError):
                yield from packet.decode()
    yield None


class Resampler:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._resampler: av.AudioResampler | None = None
        self._kind: object = None

    def through(self, frames: Iterable[av.AudioFrame | None]) -> Iterator[tuple[Samples, float | None]]:
        """None is the end."""
        for frame in frames:
            # A camcorder may change from stereo to surround in mid-stream.
            if frame and self._kind != (kind := (frame.format.name, frame.layout.name, frame.sample_rate)):
                self._resampler, self._kind = av.AudioResampler("flt", frame.layout, self._rate), kind
            for each in self._resampler.resample(frame) if self._resampler else ():
                samples = np.asarray(each.to_ndarray(), np.float32).reshape(each.samples, -1)
                yield np.where(np.isfinite(samples), samples, 0), each.time
