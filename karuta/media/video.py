"""The pictures of a recording, by time. Several files are one recording, in order."""

import math
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import cast

import av
import av.filter
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from karuta.errors import KarutaError, cause
from karuta.media.display import Display
from karuta.media.pace import Pace
from karuta.media.read_ahead import ReadAhead
from karuta.media.source import MAX_FILES, VideoSource, packets, probe
from karuta.media.stalls import Stalls
from vision.frame import Image

# Frames that nothing refers to are not decoded until the wanted time is this near; it covers an encoder's reordering.
SKIP_UNTIL_FRAMES = 2
KEPT_OPEN = 3  # two windows and the key frames
AHEAD_PIXELS = 25_000_000  # twelve frames of 1080p, or three of 4K
AHEAD_FRAMES = 12


class Frame:
    def __init__(self, time_s: float, decoded: av.VideoFrame, display: Display, reformatter: VideoReformatter) -> None:
        self.time_s = time_s
        self._picture: av.VideoFrame | Image = decoded
        self._display, self._reformatter = display, reformatter

    @property
    def image(self) -> Image:
        if isinstance(self._picture, av.VideoFrame):
            self._picture = self._display.show(self._picture, self._reformatter)
        return self._picture


Prefetch = ReadAhead[Frame]


def prefetched(frames: Generator[Frame], size: tuple[int, int], times: int = 1) -> Prefetch:
    """`times` as far ahead as usual."""
    return ReadAhead(frames, times * min(max(AHEAD_PIXELS // math.prod(size), 2), AHEAD_FRAMES))


class Recording:
    def __init__(
        self,
        paths: Sequence[Path],
        capture_fps: float | None = None,
        offsets_s: Sequence[float] = (),
        paces: Sequence[Pace] = (),
    ) -> None:
        """Each file follows on from the last, unless `offsets_s` says where it starts. `paces` has one for each."""
        if not 1 <= len(paths) <= MAX_FILES:
            raise KarutaError("A recording has from 1 to {most} files. Give the files of one match.", most=MAX_FILES)
        self.sources: list[VideoSource] = []
        self.files: list[VideoSource] = []  # each as a whole
        for path in map(Path, paths):
            pace = paces[len(self.files)] if paces else None
            own = probe(path, self.sources[-1] if self.sources else None, capture_fps, pace)
            if any(path.samefile(earlier.path) for earlier in self.files):
                raise KarutaError("{path} is given twice. Name each file of the recording once, in order.", path=path)
            moved_s = offsets_s[len(self.files)] - own[0].offset_s if offsets_s else 0.0
            own = [replace(source, offset_s=source.offset_s + moved_s) for source in own]
            self.sources += own
            self.files.append(replace(own[0], duration_s=sum(source.duration_s for source in own)))
            if any(source.size != self.sources[0].size for source in own):
                raise KarutaError(
                    "{path} and {other} differ in picture size, so they are not one recording. Review them one at a "
                    "time.",
                    path=path,
                    other=self.sources[0].path,
                )
        self.stalls = Stalls()
        self.name = str(self.sources[0].path)
        self.size = self.sources[0].size
        self.fps = self.sources[0].fps
        self.duration_s = self.sources[-1].end_s
        self._slack_s = 0.0
        self._open = _OpenFiles()

    def close(self) -> None:
        self._open.close()

    def highest_fps(self, start_s: float = 0.0, end_s: float = math.inf) -> float:
        """A stretch of slow motion has more frames in each real second than the rest."""
        rates = (
            source.fps * slowed / source.slowed
            for source in self.sources
            for first_s, last_s, slowed in source.pace.stretches()
            if start_s < source.offset_s + last_s and source.offset_s + first_s < end_s
        )
        return max([self.fps, *rates])

    def frames(self, start_s: float = 0.0, end_s: float = math.inf) -> Generator[Frame]:
        """Every frame from `start_s` to `end_s`. Damaged stretches are left out."""
        return self._frames(start_s, end_s, keys_only=False)

    def window(self, start_s: float, end_s: float) -> Prefetch:
        """The same frames, decoded while the reader works on earlier ones. Close it."""
        return prefetched(self.frames(start_s, end_s), self.size)

    def key_stills(self, start_s: float, end_s: float) -> Generator[Frame]:
        """The key frames in a stretch: stills that cost one decoded frame each."""
        return self._frames(start_s, end_s, keys_only=True)

    def roughly(self, slack_s: float) -> "Recording":
        """The same recording, whose `still` may give a key frame that is up to `slack_s` early or late."""
        rough = copy(self)
        rough._slack_s = slack_s
        return rough

    def still(self, time_s: float) -> Frame:
        """The first frame at or after `time_s`, or the last one that there is."""
        time_s = min(max(time_s, 0.0), self.duration_s - 1.5 / self.fps)
        if self._slack_s and (key := _first(self.key_stills(time_s - self._slack_s, time_s + self._slack_s))):
            return key
        if frame := _first(self.frames(time_s)):
            return frame
        back_s = 1.0
        while not (last := deque(self.frames(time_s - back_s), 1)):  # the end of a file that was cut off
            if back_s > time_s:
                raise KarutaError(
                    "{path} holds no frame that can be decoded. Copy it again.", path=self.sources[0].path
                )
            back_s *= 4
        return last[0]

    def _frames(self, start_s: float, end_s: float, keys_only: bool) -> Generator[Frame]:
        reformatter, latest_s = VideoReformatter(), -math.inf
        for source in self.sources:
            if source.offset_s > end_s or start_s >= source.end_s:
                continue
            with self._open.lend(source, keys_only) as container:
                decoded = _decode(container, source, start_s, end_s, keys_only)
                with closing(decoded):
                    pictures = decoded if keys_only else self.stalls.noting(decoded, source)
                    for picture in fields(pictures) if source.interlaced and not keys_only else pictures:
                        time_s = source.clock(picture.time or 0.0)
                        if time_s > end_s + 1e-6:
                            return
                        if time_s >= start_s - 1e-6 and time_s > latest_s:
                            latest_s = time_s
                            yield Frame(time_s, picture, source.display, reformatter)


def _first(frames: Generator[Frame]) -> Frame | None:
    with closing(frames):
        return next(frames, None)


class _OpenFiles:
    """Opening a long file means reading its index, or rebuilding it at the first seek, so a few are kept open."""

    def __init__(self) -> None:
        self._idle: list[tuple[tuple[VideoSource, bool], InputContainer]] = []
        self._lock = Lock()

    @contextmanager
    def lend(self, source: VideoSource, keys_only: bool) -> Iterator[InputContainer]:
        use = source, keys_only
        with self._lock:
            at = next((at for at, (was, _) in enumerate(self._idle) if was == use), None)
            container = None if at is None else self._idle.pop(at)[1]
            # Each holds a decoder's frames, and a recording seldom goes back to the file before.
            for entry in [entry for entry in self._idle if entry[0][0] != source]:
                self._idle.remove(entry)
                entry[1].close()
        if container is None:
            container = _open(source, keys_only)
        try:
            yield container
        finally:
            self._idle.append((use, container))
            self.close(keeping=KEPT_OPEN)

    def close(self, keeping: int = 0) -> None:
        with self._lock:
            while len(self._idle) > keeping:
                self._idle.pop(0)[1].close()


def _open(source: VideoSource, keys_only: bool) -> InputContainer:
    try:
        container = source.open()
    except (av.FFmpegError, OSError) as error:
        raise KarutaError(
            "{path} can no longer be read ({error}). Put it back, and run the same command again.",
            path=source.path,
            error=cause(error),
        ) from None
    for stream in container.streams:
        if stream.index == source.stream:
            cast(av.VideoStream, stream).codec_context.thread_type = "SLICE" if keys_only else "AUTO"
        else:
            stream.discard = av.stream.Discard.all
    return container


def _decode(
    container: InputContainer, source: VideoSource, start_s: float, end_s: float, keys_only: bool
) -> Generator[av.VideoFrame]:
    stream = cast(av.VideoStream, container.streams[source.stream])
    codec = stream.codec_context

    def pictures(packet: "av.Packet[av.VideoStream] | None") -> Iterator[av.VideoFrame]:
        with suppress(av.FFmpegError):
            for frame in codec.decode(packet):
                if frame.pts is not None and stream.time_base:
                    frame.time_base = stream.time_base
                    yield frame

    within_key = False
    for packet in _packets_from(container, stream, source, start_s):
        time_s = start_s if packet.pts is None else source.clock(float(packet.pts * packet.time_base))
        if not keys_only:
            early = time_s < start_s - (SKIP_UNTIL_FRAMES + 2 * source.interlaced) / source.fps
            codec.skip_frame = "NONREF" if early else "DEFAULT"
            yield from pictures(packet)
        elif within_key or (packet.is_keyframe and start_s - 1e-6 <= time_s <= end_s + 1e-6):
            # A camcorder may put a key frame's second field in the next packet.
            within_key = source.interlaced and not within_key
            held = list(pictures(packet))
            if not within_key:
                held += pictures(None)  # or the decoder would keep it back, waiting for frames to reorder
                codec.flush_buffers()
            yield from (frame for frame in held if frame.key_frame)
        elif time_s > end_s:
            return
    yield from pictures(None)


def fields(frames: Iterable[av.VideoFrame]) -> Iterator[av.VideoFrame]:
    """An interlaced frame is two pictures, taken half a frame apart. Whatever lies still keeps all its lines."""
    graph, shape = None, None

    def filtered(frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
        if graph:
            graph.vpush(frame)
            with suppress(av.BlockingIOError, av.EOFError):
                while True:
                    yield graph.vpull()

    for frame in frames:
        if shape != (frame.width, frame.height, frame.format.name):
            yield from filtered(None)
            graph, shape = av.filter.Graph(), (frame.width, frame.height, frame.format.name)
            source = graph.add_buffer(None, frame.width, frame.height, frame.format, time_base=frame.time_base)
            graph.link_nodes(source, graph.add("bwdif", "send_field"), graph.add("buffersink")).configure()
        yield from filtered(frame)
    yield from filtered(None)


def _packets_from(
    container: InputContainer, stream: av.VideoStream, source: VideoSource, start_s: float
) -> "Iterator[av.Packet[av.VideoStream]]":
    """Packets from a key frame at or before `start_s`. A transport stream has no index, and may seek too far."""
    assert stream.time_base
    wanted_s, back_s = source.timestamp(start_s), 0.0
    while True:
        from_the_top = wanted_s - back_s <= source.zero_s
        # Some formats reach their first frame only from before it, and others refuse to seek there.
        for target_s in (source.zero_s - 1, source.zero_s) if from_the_top else (wanted_s - back_s,):
            with suppress(av.FFmpegError):
                container.seek(round(target_s / stream.time_base), stream=stream)
                break
        stream.codec_context.flush_buffers()
        following = packets(container, stream)
        key = next((p for p in following if p.is_keyframe and p.pts is not None), None)
        if key is not None and (from_the_top or cast(int, key.pts) * stream.time_base <= wanted_s + 1e-6):
            yield key
            yield from following
            return
        if from_the_top:
            return
        back_s = 2 * back_s + 1
