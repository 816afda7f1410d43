"""Compressed pictures, apart from the connection that brought them."""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, cast

import av

from karuta.media.display import Display, display_of
from karuta.media.encoding import Encoder

TICK = Fraction(1, 10**8)


class Packet(NamedTuple):
    data: bytes
    time_s: float  # on the match's clock
    key: bool


@dataclass(frozen=True)
class Coding:
    codec: str
    extradata: bytes | None = field(repr=False)
    size: tuple[int, int]  # as coded
    display: Display
    interlaced: bool
    intra_only: bool


class Coder:
    """Passes compressed pictures through. Raw ones, which would fill the memory in seconds, become H.264."""

    coding: Coding

    def __init__(self, film: av.VideoStream) -> None:
        self._film = self.template = film
        self._raw, self._ready = film.codec_context.name == "rawvideo", False

    def ready(self, packet: "av.Packet[av.stream.Stream]") -> bool:
        """Nothing can be made of what comes before the first key frame."""
        if not self._ready and packet.is_keyframe:
            codec = self._film.codec_context
            with suppress(av.FFmpegError):
                for frame in (codec.decode(packet) or codec.decode(None))[:1]:
                    self._begin(frame)
            codec.flush_buffers()
        return self._ready

    def code(self, packet: "av.Packet[av.stream.Stream]", time_s: float) -> Iterator[Packet]:
        if not self._raw:
            yield Packet(bytes(packet), time_s, packet.is_keyframe)
            return
        for frame in self._film.codec_context.decode(packet):
            for coded in self._encoder.encode(frame, round(time_s / TICK)):
                yield Packet(bytes(coded), time_s, coded.is_keyframe)

    def _begin(self, frame: av.VideoFrame) -> None:
        if self._raw:
            options = {"preset": "ultrafast", "tune": "zerolatency", "crf": "20", "g": "30"}
            self._nowhere = av.open(io.BytesIO(), "w", "matroska")
            self._encoder = Encoder(self._nowhere, (frame.width, frame.height), 60, options, TICK)
            self.template = self._encoder.stream
            self._nowhere.start_encoding()
        codec = self.template.codec_context
        self.coding = Coding(
            "h264" if self._raw else codec.name,
            codec.extradata,
            (frame.width, frame.height),
            display_of(self._film, frame),
            frame.interlaced_frame,
            codec.codec.intra_only,
        )
        self._ready = True


class Decoder:
    def __init__(self, coding: Coding, *, hurried: bool) -> None:
        """A hurried decoder uses every core, and holds a few frames back to do so."""
        self.coding = coding
        self._codec = cast(av.VideoCodecContext, av.CodecContext.create(coding.codec, "r"))
        self._codec.width, self._codec.height = coding.size
        self._codec.extradata = coding.extradata
        self._codec.thread_type, self._codec.thread_count = "AUTO", 0 if hurried else 1

    def decode(self, packet: Packet, *, needed: bool = True) -> Iterator[av.VideoFrame]:
        """A frame that is not needed is decoded only if others are made from it."""
        coded = cast("av.Packet[av.VideoStream]", av.Packet(packet.data))
        coded.pts, coded.is_keyframe = round(packet.time_s / TICK), packet.key
        self._codec.skip_frame = "DEFAULT" if needed else "NONREF"
        return self._frames(coded)

    def flush(self) -> Iterator[av.VideoFrame]:
        return self._frames(None)

    def _frames(self, coded: "av.Packet[av.VideoStream] | None") -> Iterator[av.VideoFrame]:
        with suppress(av.FFmpegError):
            for frame in self._codec.decode(coded):
                if frame.pts is not None:
                    frame.time_base = TICK
                    yield frame
