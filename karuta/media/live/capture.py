"""Takes packets from a feed as they come, puts them on the match's clock, and connects again when it drops."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from statistics import median
from threading import Event
from typing import NamedTuple, cast

import av
from av.container import InputContainer

from karuta.errors import KarutaError
from karuta.media.audio.tracks import Resampler, Samples, decodable
from karuta.media.audio.voices import Voice, voices
from karuta.media.live.cameras import Arrivals
from karuta.media.live.clock import Lag
from karuta.media.live.feeds import Feed
from karuta.media.live.packets import Coder, Coding, Packet
from karuta.media.source import MAX_SIDE_PX, coded_size

SOUND_RATE = 16_000
RETRY_S = 1.0
AHEAD_S = 5.0  # a stream may arrive in a burst as it connects, but is held to its own pace after that
JUMP_S = 5.0  # timestamps that leap further belong to a sender that has started again
LATE_S = 0.25  # a camera's driver holds frames for about this long before it drops them
UNSTAMPED = {"mpjpeg", "mjpeg", "h264", "hevc"}  # formats with no times of their own

Sound = Callable[[Samples, float], None]
Clock = Callable[[float], float]


class CodedPicture(NamedTuple):
    packet: Packet
    coding: Coding
    template: av.VideoStream  # for a recording. It lasts only until the next picture is asked for


@dataclass
class FrameCount:
    received: int = 0
    dropped: int = 0  # missing from a camera or a stream; of a file, read too late for a camera to have kept them


class Capture:
    """Opens the feed at once. `pictures` then carries it until its end, or until `stop` is set."""

    def __init__(self, feed: Feed, stop: Event) -> None:
        self.feed, self.connected, self.count = feed, True, FrameCount()
        self.lag = Lag()  # of the match's clock
        self._stop, self._latest_s = stop, 0.0
        try:
            self._container, self.asked_fps = feed.open()
        except (av.FFmpegError, OSError) as error:
            raise feed.refusal(error) from None
        self._arrivals: Arrivals | None = None
        if _film(self._container) is None:
            self.close()
            raise KarutaError(
                "{name} sends no picture that can be decoded. Set it to H.264 or Motion JPEG.", name=feed.name
            )
        self.has_sound = feed.file.has_sound if feed.file else bool(decodable(self._container))

    def close(self) -> None:
        (self._arrivals or self._container).close()

    def now_s(self, monotonic_s: float | None = None) -> float:
        """The time that a picture arriving at that moment would bear."""
        lag_s = self.lag.seconds
        return self._latest_s if lag_s is None else (monotonic_s or time.monotonic()) - lag_s

    def pictures(self, start_s: float, sound: Sound | None) -> Generator[CodedPicture]:
        """A file is played from `start_s`. Anything else is dated from it."""
        self._latest_s = start_s
        while True:
            played_out = False
            # PyAV raises IndexError when a new stream turns up in a transport stream.
            with suppress(av.FFmpegError, OSError, IndexError), closing(self):
                played_out = yield from self._carry(self._container, sound)
            self.connected = False
            if played_out or self.feed.file or not self.count.received or not self._reconnect():
                return

    def _reconnect(self) -> bool:
        while not self._stop.wait(RETRY_S):
            with suppress(av.FFmpegError, OSError):
                self._container, self.asked_fps = self.feed.open()
                self._arrivals = None
                return True
        return False

    def _carry(self, container: InputContainer, sound: Sound | None) -> Generator[CodedPicture, None, bool]:
        """Returns whether this was a whole file, however it was reached."""
        if (film := _film(container)) is None:
            return False
        file = self.feed.file
        voice = next(iter(voices(file)), None) if file else _first_voice(container)
        track = container.streams[voice.track] if voice and self.has_sound and sound else None
        length_s = (container.duration or 0) / av.time_base if (container.size or 0) > 0 else 0.0
        stamped = bool(file) or container.format.name not in UNSTAMPED
        pace = self.feed.pace(0.0 if file or length_s else AHEAD_S, self._stop)
        clock: Clock | None = file.clock if file else None
        if file and self._latest_s:
            container.seek(round(file.timestamp(self._latest_s) * av.time_base))
        resampler = Resampler(SOUND_RATE)
        coder, steps, last_s = Coder(film), deque[float](maxlen=30), None
        self._arrivals = Arrivals(container) if self.feed.kind == "camera" else None
        for packet in self._arrivals or container.demux([film, track] if track else [film]):
            if self._stop.is_set():
                return True
            if track and packet.stream_index == track.index:
                for samples, stamp_s in _heard(cast("av.Packet[av.AudioStream]", packet), resampler) if clock else ():
                    assert sound and clock and voice
                    sound(voice.mixed(samples), clock(stamp_s or 0.0))
                continue
            if not packet.size or (stamped and packet.pts is None) or not coder.ready(packet):
                continue
            shown_s = float((packet.pts or 0) * packet.time_base) if stamped else time.monotonic()
            sent_s = float(packet.dts * packet.time_base) if stamped and packet.dts is not None else shown_s
            clock = clock or self._dated_from(shown_s)
            step_s, last_s = sent_s - (sent_s if last_s is None else last_s), sent_s
            if not file and abs(step_s) > JUMP_S:
                return False
            late_s = pace.wait(clock(sent_s)) if self.count.received else 0.0  # the first waits for the judge
            self._count(step_s if stamped and not file else 0.0, steps, late_s if file else 0.0)
            time_s = clock(shown_s) if stamped else max(clock(shown_s), self._latest_s + 0.001)
            self.connected, self._latest_s = True, max(self._latest_s, time_s)
            if self.count.received > 1:
                self.lag.note(time.monotonic(), clock(sent_s))
            yield from (CodedPicture(coded, coder.coding, coder.template) for coded in coder.code(packet, time_s))
        return bool(length_s) and pace.played_s > length_s - JUMP_S

    def _count(self, step_s: float, steps: deque[float], late_s: float) -> None:
        self.count.received += 1
        self.count.dropped += late_s > LATE_S
        if step_s > 0:
            steps.append(step_s)
            self.count.dropped += max(0, math.floor(step_s / median(steps) - 0.6))

    def _dated_from(self, first_s: float) -> Clock:
        start_s = max(self.now_s(), self._latest_s + RETRY_S) if self.count.received else self._latest_s
        return lambda stamp_s: stamp_s - first_s + start_s


def _film(container: InputContainer) -> av.VideoStream | None:
    films = [s for s in container.streams.video if s.codec_context and max(coded_size(s)) <= MAX_SIDE_PX]
    films = [s for s in films if not s.disposition & av.stream.Disposition.attached_pic]
    return max(films, key=lambda stream: math.prod(coded_size(stream)), default=None)


def _first_voice(container: InputContainer) -> Voice | None:
    return next((Voice(track.index) for track in decodable(container)), None)


def _heard(packet: "av.Packet[av.AudioStream]", resampler: Resampler) -> Iterator[tuple[Samples, float | None]]:
    with suppress(av.FFmpegError, ValueError):  # a damaged piece is a gap
        yield from resampler.through(packet.decode())
