"""Single frames, by their own timestamps. A browser's video element cannot say which frame it shows."""

from dataclasses import dataclass
from functools import lru_cache
from math import floor
from threading import Lock

import cv2

from karuta.errors import KarutaError
from karuta.media.video import Recording

# Reaching a frame means decoding from the key frame before it, so its neighbours are kept for the next steps.
BLOCK_FRAMES = 12
KEPT_BLOCKS = 32
JPEG_QUALITY = 90
SAME_S = 2e-6  # match folders round times to the microsecond


@dataclass(frozen=True)
class Still:
    time_s: float
    jpeg: bytes


class Frames:
    def __init__(self, recording: Recording) -> None:
        self._recording, self._block_s = recording, BLOCK_FRAMES / recording.highest_fps()
        self._block = lru_cache(KEPT_BLOCKS)(self._decode)
        self._lock = Lock()

    def at(self, time_s: float, step: int = 0) -> Still:
        """The frame that is on the screen at `time_s`, or `step` frames from it. The ends stop the count."""
        time_s = min(max(time_s, 0), self._recording.duration_s) + SAME_S
        with self._lock:
            found = self._run(time_s, step, 1) if step > 0 else self._run(time_s, 1 - step, -1)
            found = found or self._run(time_s, 1, -1 if step > 0 else 1)
        if not found:
            raise KarutaError("{path} holds no frame that can be decoded. Copy it again.", path=self._recording.name)
        return found[-1]

    def _run(self, time_s: float, count: int, way: int) -> list[Still]:
        """Up to `count` frames, going away from `time_s`."""
        found: list[Still] = []
        number = floor(time_s / self._block_s)
        while len(found) < count and 0 <= number * self._block_s <= self._recording.duration_s + SAME_S:
            found += [still for still in self._block(number)[::way] if (still.time_s > time_s) == (way > 0)]
            number += way
        return found[:count]

    def _decode(self, number: int) -> list[Still]:
        frames = self._recording.frames(number * self._block_s, (number + 1) * self._block_s)
        return [
            Still(
                frame.time_s, cv2.imencode(".jpg", frame.image, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1].tobytes()
            )
            for frame in frames
            if floor(max(frame.time_s, 0) / self._block_s) == number
        ]
