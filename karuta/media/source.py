"""One file of a recording, or one stretch of a file: what it holds, and where it lies on the recording's clock."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer

from karuta.errors import KarutaError, cause
from karuta.media.display import Display, display_of
from karuta.media.pace import ORDINARY, Pace
from karuta.media.restarts import BACK_S, WHOLE, Span, spans
from referee.messages import Message

MAX_SIDE_PX = 8192
MAX_FILES = 200
MAX_HOURS = 12
MAX_FPS = 1000
SLOWEST_FPS = 4  # anything slower is a time lapse, in which a whole take falls between frames
SLOW_MOTION_FPS = 90  # a slower camera with a still slower file has only dropped frames
CAPTURE_FPS_TAG = "com.android.capture.fps"
RATE_PACKETS = 150
JOIN_S = 1.0  # a file whose timestamps start this near the last one's end runs on from it
TAIL_S = 4.0
UNUSED = 0.1  # of a file: more than its index and a maker's notes take up
# Playlists and scripts that FFmpeg would follow to other files.
_LISTS = {"concat", "hls", "dash", "imf", "tty"}
# Camcorders write tags in Shift_JIS. PyAV 18, which Python 3.11 gets, must be told to let them pass, and 19 cannot be.
ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}


@dataclass(frozen=True)
class VideoSource:
    path: Path
    offset_s: float  # where this file starts in the recording
    zero_s: float  # the timestamp, in the file's own streams, of its start
    duration_s: float
    stream: int
    fps: float  # pictures in a real second, outside any stretch that is slowed more than the rest
    display: Display
    has_sound: bool
    pace: Pace = ORDINARY
    interlaced: bool = False
    cut_off: bool = False  # it ends sooner than it says
    has_more: bool = False  # after its last picture, that cannot be read
    blank_s: float = 0.0  # before its first picture
    span: Span = WHOLE  # a file whose clock starts again is several sources

    def open(self) -> InputContainer:
        return open_file(self.path, self.span)

    @property
    def size(self) -> tuple[int, int]:
        return self.display.size

    @property
    def slowed(self) -> float:
        return self.pace.slowed

    @property
    def end_s(self) -> float:
        return self.offset_s + self.duration_s

    def clock(self, stream_time_s: float) -> float:
        """A timestamp of any of this file's streams, on the recording's clock, which runs in real seconds."""
        return float(self.pace.real_s(stream_time_s - self.zero_s)) + self.offset_s

    def timestamp(self, time_s: float) -> float:
        """The inverse of `clock`."""
        return float(self.pace.played_s(time_s - self.offset_s)) + self.zero_s


def open_file(path: Path, span: Span = WHOLE) -> InputContainer:
    # A playlist posing as a video must not send us to the network, nor a % in a name to a series of pictures.
    options = {"protocol_whitelist": "file" if span == WHOLE else "file,subfile", "pattern_type": "none"}
    part = "" if span == WHOLE else f"subfile,,start,{span[0]},end,{span[1]},,:file:"
    container: InputContainer = av.open(f"{part}{path.absolute()}", "r", options=options, **ANY_TAGS)
    return container


def coded_size(stream: av.VideoStream) -> tuple[int, int]:
    return stream.codec_context.width, stream.codec_context.height


def packets(container: InputContainer, stream: av.VideoStream) -> "Iterator[av.Packet[av.VideoStream]]":
    """From here up to the end of the file, or to where its damage begins."""
    # PyAV raises IndexError at the end of a transport stream in which another stream has turned up.
    with suppress(av.FFmpegError, IndexError):
        yield from (packet for packet in container.demux(stream) if packet.size and not packet.is_corrupt)


def probe(
    path: Path, after: VideoSource | None = None, capture_fps: float | None = None, pace: Pace | None = None
) -> list[VideoSource]:
    """`after` is the file before this one. `capture_fps` is the camera's true rate, if the user has stated it.

    `pace` is for a file whose slowing has been worked out already.
    """
    try:
        if not path.exists():
            raise KarutaError("There is no file {path}. Check the name and the folder.", path=path)
        if not path.is_file():
            raise KarutaError("{path} is not a file. Name the video file itself.", path=path)
        if path.stat().st_size == 0:
            raise KarutaError("{path} is empty. Copy it from the camera again.", path=path)
        with open_file(path) as container:
            _film(path, container)
            stretches = spans(container)
        if len(stretches) > MAX_FILES:
            raise KarutaError(
                "The clock of {path} starts again over {most} times. Export it as MP4.", path=path, most=MAX_FILES
            )
        sources = []
        for span in stretches:
            with open_file(path, span) as container:
                sources.append(after := _describe(path, span, container, after, capture_fps, pace))
        return sources
    except PermissionError:
        raise KarutaError(
            "{path} may not be read. Check its permissions, or copy it to your own folder.", path=path
        ) from None
    except av.FFmpegError as error:
        raise _unreadable(path, cause(error)) from None
    except OSError as error:
        raise KarutaError(
            "{path} cannot be read ({error}). Check the name and the folder.", path=path, error=cause(error)
        ) from None


def _unreadable(path: Path, why: str | None) -> KarutaError:
    with suppress(OSError), path.open("rb") as file:
        if file.read(8)[4:] == b"ftyp":
            return KarutaError(
                "{path} has no index, as happens when a camera loses power or a copy stops short. Copy it again, or "
                "put the card back in the camera, which may offer to repair it. Failing that, the free tool untrunc "
                "rebuilds the index from a whole video by the same camera.",
                path=path,
            )
    return KarutaError(
        "{path} cannot be read as a video ({why}). Check that it plays, or copy it from the camera again.",
        path=path,
        why=why,
    )


def _describe(
    path: Path,
    span: Span,
    container: InputContainer,
    after: VideoSource | None,
    capture_fps: float | None,
    pace: Pace | None,
) -> VideoSource:
    stream = _film(path, container)
    first, interval_s = _opening(path, container, stream)
    tag = container.metadata.get(CAPTURE_FPS_TAG)
    pace = pace or Pace(_slowed(path, 1 / interval_s, capture_fps, tag, bool(container.streams.audio)))
    slowed = pace.slowed
    fps = slowed / interval_s * (2 if first.interlaced_frame else 1)
    if fps > MAX_FPS * 1.01:
        raise KarutaError("{path} has over {most} frames a second. Export it at 240 or fewer.", path=path, most=MAX_FPS)
    first_s = first.time or 0.0
    if after is None:
        # An encoder's priming samples lie before zero, and are no part of the recording.
        zero_s = min(max(0.0, (container.start_time or 0) / av.time_base), first_s)
    elif after.zero_s + JOIN_S < first_s and abs(first_s - after.timestamp(after.end_s)) < JOIN_S:
        zero_s = after.timestamp(after.end_s)
    else:
        zero_s = first_s  # its first picture follows the last one, wherever its sound begins
    stated_s = _stated_end_s(container, stream)
    too_long = KarutaError(
        "{path} takes the recording past {most} hours. Cut out the match and give that.", path=path, most=MAX_HOURS
    )
    offset_s = after.end_s if after else 0.0
    if offset_s + (stated_s - zero_s) / slowed > MAX_HOURS * 3600:
        raise too_long
    last_s, restart = _last_timestamp(container, stream, first_s, stated_s)
    end_s = last_s + interval_s
    if offset_s + (end_s - zero_s) / slowed > MAX_HOURS * 3600:
        raise too_long
    return VideoSource(
        path,
        offset_s,
        zero_s,
        float(pace.real_s(end_s - zero_s)),
        stream.index,
        fps,
        display_of(stream, first),
        has_sound=any(_is_heard(sound, slowed, end_s - zero_s) for sound in container.streams.audio),
        pace=pace,
        interlaced=first.interlaced_frame,
        cut_off=stated_s - end_s > JOIN_S,
        has_more=bool(restart) or _joined_on(path, container),
        span=(span[0], span[0] + restart) if restart else span,
        blank_s=float(pace.real_s(first_s - zero_s)),
    )


def _is_heard(sound: av.AudioStream, slowed: float, played_s: float) -> bool:
    """Some cameras slow the picture alone, so that the sound ends long before it."""
    lasts_s = float(sound.duration * sound.time_base) if sound.duration and sound.time_base else played_s
    return bool(sound.codec_context) and (slowed == 1 or lasts_s > played_s / math.sqrt(slowed))


def _joined_on(path: Path, container: InputContainer) -> bool:
    """Of MP4 files joined byte for byte, only the first is read."""
    if "mp4" not in container.format.name:
        return False
    lasts = (
        stream.index_entries[len(stream.index_entries) - 1] for stream in container.streams if stream.index_entries
    )
    if (used := max(((last.pos or 0) + last.size for last in lasts), default=0)) > (1 - UNUSED) * (container.size or 0):
        return False
    with path.open("rb") as file:
        file.seek(used)
        return re.search(b"\0\0\0.ftyp", file.read(2**24), re.DOTALL) is not None


def _film(path: Path, container: InputContainer) -> av.VideoStream:
    """The largest moving picture: cameras add thumbnails and depth maps."""
    if container.format.name in _LISTS:
        raise KarutaError("{path} is text, not a video. Name the video file itself.", path=path)
    films = [s for s in container.streams.video if not s.disposition & av.stream.Disposition.attached_pic]
    if not films and container.streams.audio:
        raise KarutaError("{path} holds sound but no picture. Give the video of the match.", path=path)
    if not films:
        raise _unreadable(path, Message("it holds no picture"))
    if not (films := [stream for stream in films if stream.codec_context]):
        raise KarutaError("{path} is in a video format that cannot be decoded. Export it as H.264 or HEVC.", path=path)
    stream = max(films, key=lambda film: math.prod(coded_size(film)))
    if max(coded_size(stream)) > MAX_SIDE_PX:
        raise KarutaError("{path} is over {most} pixels a side. Export it at 4K or less.", path=path, most=MAX_SIDE_PX)
    return stream


def _opening(path: Path, container: InputContainer, stream: av.VideoStream) -> tuple[av.VideoFrame, float]:
    """The first frame, and the usual time between frames. The rate that a file states is an average, or a guess."""
    frames: list[av.VideoFrame] = []
    stamps = set()
    for count, packet in enumerate(islice(packets(container, stream), 10 * RATE_PACKETS)):
        if packet.pts is not None:
            stamps.add(float(packet.pts * packet.time_base))
        if not frames:
            with suppress(av.FFmpegError):
                frames = stream.codec_context.decode(packet)
        elif count > RATE_PACKETS:
            break
    if not (frames := frames or stream.codec_context.decode(None)):
        raise KarutaError("{path} holds no frame that can be decoded. Copy it from the camera again.", path=path)
    if frames[0].pts is None:
        raise KarutaError(
            "{path} is a bare stream with no times in it. Give the MP4, MOV or MKV that it came from.", path=path
        )
    if container.format.name == "avi" and stream.codec_context.has_b_frames:
        raise KarutaError(
            "{path} is an AVI with reordered frames, whose times it does not keep. Export it as MP4.", path=path
        )
    if len(stamps) < 2:
        raise KarutaError(
            "{path} is a single picture, not a video. Give the video of the match, or this to `karuta calibrate`.",
            path=path,
        )
    if frames[0].interlaced_frame and stream.average_rate:  # its packets may be fields or frames
        return frames[0], float(1 / stream.average_rate)
    steps = np.diff(sorted(stamps))
    usual = np.quantile(steps, 0.4, method="lower")
    # Matroska rounds to the millisecond, which averaging undoes.
    return frames[0], float(steps[np.abs(steps - usual) < 0.3 * usual + 0.001].mean())


def check_not_a_time_lapse(path: Path, fps: float) -> None:
    if fps < SLOWEST_FPS:
        raise KarutaError(
            "{path} is a time lapse, at {fps} frames a second. Film at 60 or more.", path=path, fps=f"{fps:.2g}"
        )


def _slowed(path: Path, played_fps: float, stated_fps: float | None, tag: str | None, has_sound: bool) -> float:
    capture_fps = played_fps
    with suppress(ValueError):
        tagged = float(tag or 0)
        if 0 < tagged < SLOWEST_FPS or max(SLOW_MOTION_FPS, 1.9 * played_fps) <= tagged <= MAX_FPS:
            capture_fps = tagged
    if stated_fps is not None:
        if not 0.97 * played_fps <= stated_fps <= MAX_FPS:
            raise KarutaError(
                "--capture-fps must be from {least}, the rate at which {path} plays, to {most}. Give the rate at "
                "which the camera filmed, such as 120 or 240.",
                least=f"{played_fps:.0f}",
                path=path,
                most=MAX_FPS,
            )
        capture_fps = stated_fps
    if capture_fps != played_fps or stated_fps or not has_sound:  # or its sound may yet show that it was slowed
        check_not_a_time_lapse(path, capture_fps)
    ratio = capture_fps / played_fps
    # 240 on a phone's menu is 239.76, and its clock drifts, but the slowing is a whole number.
    return float(round(ratio)) if abs(ratio / round(ratio) - 1) < 0.035 else ratio


def _stated_end_s(container: InputContainer, stream: av.VideoStream) -> float:
    """0 where the file does not say."""
    if stream.duration and stream.time_base:
        return float(((stream.start_time or 0) + stream.duration) * stream.time_base)
    return (container.duration or 0) / av.time_base


def _last_timestamp(
    container: InputContainer, stream: av.VideoStream, first_s: float, stated_s: float
) -> tuple[float, int | None]:
    """Of the last picture that is really there, and the byte at which the clock starts again, if it does."""
    assert stream.time_base
    index, near_s = stream.index_entries, stated_s
    if 0 < (held := bisect_right(range(len(index)), container.size or 0, key=lambda n: index[n].pos or 0)) < len(index):
        near_s = float(index[held - 1].timestamp * stream.time_base)
    back_s = TAIL_S
    while True:
        from_s = max(near_s - back_s, first_s)
        with suppress(av.FFmpegError):
            container.seek(int(from_s / stream.time_base), stream=stream)
        stamps = [(p.pts, p.pos) for p in packets(container, stream) if p.pts is not None and not p.is_discard]
        if stamps:
            times_s = np.array([pts for pts, _ in stamps], float) * float(stream.time_base)
            end = next(iter(np.flatnonzero(np.diff(times_s) < -BACK_S) + 1), None)
            return float(times_s[:end].max()), None if end is None else stamps[end][1]
        if from_s == first_s:
            return first_s, None
        back_s *= 4
