"""The last minute of a live picture, kept compressed. To a watcher it is footage like any other."""

import math
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, groupby
from threading import Condition

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from karuta.errors import KarutaError
from karuta.media.live.packets import Coding, Decoder, Packet
from karuta.media.video import SKIP_UNTIL_FRAMES, Frame, fields

WHOLE_S = 60.0  # a badly heard poem is known only once its lower verse has been read
KEYS_S = 90.0  # key frames outlast the rest, for the sight of how a round was tidied up
MOST_BYTES = 500_000_000  # forty seconds from a webcam, which compresses each frame alone
GROUP_S = 0.1  # of such frames, kept and dropped together
KEY_EVERY_S = 1.0
STALL_S = 2.0  # nobody waits longer for a camera that has stopped
BEHIND_S = 1.5
USUAL_FPS = 60.0  # until there is something to measure


@dataclass
class _Group:
    """A key frame, and the frames that are made from it."""

    start_s: float
    end_s: float
    coding: Coding
    packets: list[Packet] = field(default_factory=list)
    size: int = 0
    whole: bool = True


class Buffer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.duration_s = 0.0
        self.ended = False
        self._groups: list[_Group] = []
        self._times: deque[float] = deque(maxlen=150)
        self._whole: Sequence[tuple[float, float]] = ()
        self._keys: Sequence[tuple[float, float]] = ()
        self._arrival = Condition()

    @property
    def size(self) -> tuple[int, int]:
        return self._groups[-1].coding.display.size

    @property
    def fps(self) -> float:
        """As it arrives now."""
        with self._arrival:
            steps, interlaced = np.diff(sorted(self._times)), self._groups[-1].coding.interlaced
        steps = steps[steps < STALL_S / 4]
        return (1 + interlaced) / max(float(steps.mean()), 1e-3) if len(steps) > 5 else USUAL_FPS

    def add(self, packet: Packet, coding: Coding) -> None:
        with self._arrival:
            last = self._groups[-1] if self._groups else None
            if last is None or (packet.key and (packet.time_s >= last.start_s + GROUP_S or coding != last.coding)):
                self._groups.append(last := _Group(packet.time_s, packet.time_s, coding))
            if last.whole:
                last.packets.append(packet)
                last.size += len(packet.data)
            last.end_s, self.duration_s = max(last.end_s, packet.time_s), max(self.duration_s, packet.time_s)
            self._times.append(packet.time_s)
            if len(last.packets) % 100 == 1:
                self._trim()
            self._arrival.notify_all()

    def end(self) -> None:
        with self._arrival:
            self.ended = True
            self._arrival.notify_all()

    def keep(self, whole: Sequence[tuple[float, float]], keys: Sequence[tuple[float, float]]) -> None:
        """The stretches that are still wanted, however old they grow."""
        self._whole, self._keys = whole, keys

    def holds(self, start_s: float, end_s: float) -> bool:
        """Whether every frame that arrived in this stretch is still here."""
        with self._arrival:
            groups = self._groups[self._after(start_s) - 1 : self._after(end_s)] if self._after(start_s) else []
            return bool(groups) and all(group.whole for group in groups) and groups[0].end_s > start_s - STALL_S

    def frames(self, start_s: float = 0.0, end_s: float = math.inf) -> Generator[Frame]:
        reformatter, latest_s = VideoReformatter(), -math.inf
        for coding, run in groupby(self._packets(start_s), lambda each: each[0].coding):
            early_s = start_s - (SKIP_UNTIL_FRAMES + 2 * coding.interlaced) / self.fps
            decoded = _decoded(Decoder(coding, hurried=True), (packet for _, packet in run), early_s)
            for picture in fields(decoded) if coding.interlaced else decoded:
                if (time_s := picture.time or 0.0) > end_s + 1e-6:
                    return
                if time_s >= start_s - 1e-6 and time_s > latest_s:
                    latest_s = time_s
                    yield Frame(latest_s, picture, coding.display, reformatter)

    def key_stills(self, start_s: float, end_s: float) -> Generator[Frame]:
        with self._arrival:
            keys = [(g.coding, g.packets[0]) for g in self._groups if start_s - 1e-6 <= g.start_s <= end_s + 1e-6]
        for coding, key in keys:
            for picture in _decoded(Decoder(coding, hurried=False), iter([key]), -math.inf):
                yield Frame(picture.time or 0.0, picture, coding.display, VideoReformatter())

    def still(self, time_s: float) -> Frame:
        with closing(self.frames(min(time_s, self.duration_s - 1.5 / self.fps))) as frames:
            frame = next(frames, None) or next(self.key_stills(self._groups[-1].start_s, math.inf), None)
        if frame is None:
            raise KarutaError(
                "{name} sends no picture that can be decoded. Set it to H.264 or Motion JPEG.", name=self.name
            )
        return frame

    def roughly(self, slack_s: float) -> "_Rough":
        return _Rough(self, slack_s)

    def glimpses(self, wanted: Callable[[], bool] = lambda: True) -> Iterator[Frame]:
        """About ten frames a second while they are wanted, until the end. It skips ahead sooner than fall behind."""
        shown_s = -math.inf
        while not self.ended:
            if not wanted():
                time.sleep(GROUP_S)
                shown_s = self.duration_s
                continue
            decoder = None
            for group, packet in self._packets(math.inf):
                if packet.time_s < self._groups[-1].start_s - BEHIND_S or not wanted():
                    break
                if not decoder or decoder.coding != group.coding:
                    decoder = Decoder(group.coding, hurried=False)
                if group.coding.intra_only and packet.time_s > group.start_s:
                    continue
                for picture in decoder.decode(packet, needed=False):
                    if (time_s := picture.time or 0.0) > shown_s + 0.9 * GROUP_S:
                        shown_s = time_s
                        yield Frame(shown_s, picture, group.coding.display, VideoReformatter())

    def _packets(self, start_s: float) -> Iterator[tuple[_Group, Packet]]:
        """From the key frame before `start_s`, waiting for those that are yet to come."""
        with self._arrival:
            group, at = self._groups[max(0, self._after(start_s + 1e-6) - 1)], 0
        while True:
            with self._arrival:
                while at >= len(group.packets):
                    if (following := self._after(group.start_s)) < len(self._groups):
                        group, at = self._groups[following], 0
                    elif self.ended or not self._arrival.wait(STALL_S):
                        return
                packet, at = group.packets[at], at + 1
            yield group, packet

    def _after(self, time_s: float) -> int:
        return bisect_right(self._groups, time_s, key=lambda group: group.start_s)

    def _trim(self) -> None:
        now_s, excess = self.duration_s, sum(group.size for group in self._groups) - MOST_BYTES
        for group in sorted(self._groups, key=lambda group: _within(group, self._whole)):
            if group.whole and (excess > 0 or (group.end_s < now_s - WHOLE_S and not _within(group, self._whole))):
                excess -= group.size - len(group.packets[0].data)
                group.packets, group.size, group.whole = group.packets[:1], len(group.packets[0].data), False
        kept: list[_Group] = []
        for group in self._groups:
            wanted = group.end_s > now_s - KEYS_S or _within(group, self._keys)
            crowded = kept and group.start_s < kept[-1].start_s + 0.99 * KEY_EVERY_S
            if group.whole or group is self._groups[-1] or (wanted and not crowded):
                kept.append(group)
        self._groups = kept


class _Rough:
    def __init__(self, exact: Buffer, slack_s: float) -> None:
        self._exact, self._slack_s = exact, slack_s
        self.name, self.frames, self.key_stills = exact.name, exact.frames, exact.key_stills

    @property
    def size(self) -> tuple[int, int]:
        return self._exact.size

    @property
    def fps(self) -> float:
        return self._exact.fps

    @property
    def duration_s(self) -> float:
        return self._exact.duration_s

    def roughly(self, slack_s: float) -> "_Rough":
        return _Rough(self._exact, slack_s)

    def still(self, time_s: float) -> Frame:
        return next(self.key_stills(time_s - self._slack_s, time_s + self._slack_s), None) or self._exact.still(time_s)


def _decoded(decoder: Decoder, packets: Iterator[Packet], early_s: float) -> Iterator[av.VideoFrame]:
    yield from chain.from_iterable(decoder.decode(packet, needed=packet.time_s >= early_s) for packet in packets)
    yield from decoder.flush()


def _within(group: _Group, stretches: Sequence[tuple[float, float]]) -> bool:
    return any(group.start_s <= end_s and group.end_s >= start_s for start_s, end_s in stretches)
