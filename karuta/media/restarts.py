"""Where a transport stream's clock starts again, as it does wherever a camcorder's clips have been joined."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import av
from av.container import InputContainer

FORMATS = ("mpegts", "mpeg")
LOOKS, LEAST_STEP = 200, 2**16  # a file of gigabytes is not read through
BACK_S = 1.0  # more than an encoder reorders
WRAPPED_S = 6 * 3600  # FFmpeg takes a long step back for the clock running over, and adds 26 hours

Span = tuple[int, int]  # of bytes
WHOLE: Span = (0, 0)


def spans(container: InputContainer) -> list[Span]:
    """The stretches of the file in each of which time only runs on."""
    if container.format.name not in FORMATS or not (size := container.size):
        return [WHOLE]
    offsets = range(0, size, max(size // LOOKS, LEAST_STEP))
    looks = sorted({look for offset in offsets if (look := next(_stamps(container, offset), None))})
    starts = [start for before, after in pairwise(looks) for start in _restarts(container, before, after)]
    return list(pairwise([0, *starts, size])) if starts else [WHOLE]


def _breaks(before_s: float, after_s: float) -> bool:
    return not before_s - BACK_S < after_s < before_s + WRAPPED_S


def _restarts(container: InputContainer, before: tuple[int, float], after: tuple[int, float]) -> Iterator[int]:
    if _breaks(before[1], after[1]):
        for (_, earlier_s), (at, later_s) in pairwise(_stamps(container, before[0])):
            if at > after[0]:
                return
            if _breaks(earlier_s, later_s):
                yield at


def _stamps(container: InputContainer, offset: int) -> Iterator[tuple[int, float]]:
    """Where each picture lies from here on, and its time."""
    with suppress(av.FFmpegError, IndexError):
        container.seek(offset, unsupported_byte_offset=True)
        for packet in container.demux(video=0):
            stamp = packet.pts if packet.dts is None else packet.dts
            if stamp is not None and packet.pos is not None and not packet.is_corrupt:
                yield packet.pos, float(stamp * packet.time_base)
