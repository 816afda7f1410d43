"""Records a live match as Matroska, which has no index to lose: whatever reached the disk plays."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import count
from pathlib import Path
from threading import Lock
from typing import cast

import av
import numpy as np

from karuta.media.audio.tracks import Samples
from karuta.media.encoding import sound_frame
from karuta.media.live.packets import Coding, Packet
from referee.messages import Message

RESERVE_BYTES = 200_000_000  # left for the rulings, and for the system
FILE_BYTES = 1_000_000_000  # a file that was cut off must be read through to be opened, so none grows long
MILLISECOND = Fraction(1, 1000)
REORDERED_S = 0.5  # no encoder sends a frame further ahead of its turn
SHORTEST_S = 1.0  # a shorter file is no use, and may not open
PRIMING_S = 0.1  # sound that began sooner would start before the picture, by the encoder's run-up
IN_STEP_S = 0.04
# Half a second at most waits in memory to be put in order, and as much again to be written.
OPTIONS = {"cluster_time_limit": "500", "flush_packets": "1", "max_interleave_delta": "500000"}


def free_bytes(folder: Path) -> int:
    """Beyond the reserve."""
    existing = next(path for path in (folder, *folder.resolve().parents) if path.exists())
    return shutil.disk_usage(existing).free - RESERVE_BYTES


class _File:
    def __init__(self, path: Path, template: av.VideoStream, coding: Coding, start_s: float, rate: int | None) -> None:
        self.path, self.coding, self.start_s, self.length_s = path, coding, start_s, 0.0
        self._output = av.open(str(path.absolute()), "w", "matroska", container_options=OPTIONS)
        self._pictures = self._output.add_stream_from_template(template, opaque=True)
        self._sound = self._output.add_stream("aac", rate, layout="mono") if rate else None
        self._samples = self.size = 0

    def picture(self, packet: Packet) -> None:
        time_s = packet.time_s - self.start_s
        self.length_s = max(self.length_s, time_s)
        if time_s >= max(0.0, self.length_s - REORDERED_S):
            coded = cast("av.Packet[av.VideoStream]", av.Packet(packet.data))
            coded.stream, coded.time_base, coded.is_keyframe = self._pictures, MILLISECOND, packet.key
            coded.pts, coded.dts = round(time_s * 1000), round(max(0.0, self.length_s - REORDERED_S) * 1000)
            self._output.mux(coded)
            self.size += len(packet.data)

    def sound(self, samples: Samples, time_s: float) -> None:
        if not self._sound or time_s - self.start_s < PRIMING_S:
            return
        rate = self._sound.codec_context.sample_rate
        late = round((time_s - self.start_s) * rate) - self._samples
        if not self._samples or late > rate:
            self._samples += late
        elif abs(late) > IN_STEP_S * rate:
            samples = np.pad(samples, (late, 0)) if late > 0 else samples[-late:]
        if len(samples):
            frame = sound_frame(np.clip(samples, -1, 1), rate, self._samples)
            self._samples += len(samples)
            self._output.mux(self._sound.encode(frame))

    def close(self) -> None:
        with suppress(av.FFmpegError, OSError), self._output:
            self._output.mux(self._sound.encode(None) if self._sound else [])
        if self.length_s < SHORTEST_S:
            with suppress(OSError):  # a scanner may have it open, and it does no harm
                self.path.unlink()


class Recorder:
    """Pictures are copied as they came."""

    def __init__(self, folder: Path, sound_rate: int | None, warn: Callable[[str], None]) -> None:
        self.stopped = False
        self._folder, self._rate, self._warn = folder, sound_rate, warn
        self._file: _File | None = None
        self._unlisted: list[_File] = []
        self._lock = Lock()
        self._check_space()

    def picture(self, packet: Packet, coding: Coding, template: av.VideoStream) -> None:
        def write() -> None:
            if packet.key and not (self._file and self._file.coding == coding and self._file.size < FILE_BYTES):
                self._close()
                self._folder.mkdir(parents=True, exist_ok=True)
                path = next(path for n in count(1) if not (path := self._folder / f"video-{n:03}.mkv").exists())
                self._file = _File(path, template, coding, packet.time_s, self._rate)
                self._unlisted.append(self._file)
            if self._file:
                self._file.picture(packet)

        self._attempt(write)

    def sound(self, samples: Samples, time_s: float) -> None:
        self._attempt(lambda: self._file.sound(samples, time_s) if self._file else None)

    def settle(self) -> list[tuple[Path, float]]:
        """Puts what has been written beyond a power cut. Returns the new files, each with its start."""
        if file := self._file:
            with suppress(OSError), file.path.open("ab") as written:
                os.fsync(written.fileno())
            self._check_space()
        with self._lock:
            ready = [each for each in self._unlisted if each.length_s >= SHORTEST_S * (2 if each is self._file else 1)]
            self._unlisted = [each for each in self._unlisted if each is self._file and each not in ready]
        return [(each.path, each.start_s) for each in ready]

    def close(self) -> None:
        with self._lock:
            self.stopped = True
            self._close()

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()

    def _check_space(self) -> None:
        if not self.stopped and free_bytes(self._folder) < 0:
            self.close()
            self._warn(Message("The disk is full, so the video is not being recorded. Judging goes on."))

    def _attempt(self, write: Callable[[], None]) -> None:
        try:
            with self._lock:
                if not self.stopped:
                    write()
        except (av.FFmpegError, OSError, ValueError) as error:
            self.close()
            self._warn(
                Message(
                    "The video can no longer be recorded ({error}). Judging goes on.",
                    error=getattr(error, "strerror", error),
                )
            )
