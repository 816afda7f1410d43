"""Any recording as short pieces of H.264 and AAC, made as they are asked for, which a browser plays end to end."""

import io
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction

import av

from karuta.media.audio.sound import sound_between
from karuta.media.encoding import Encoder, fitted, sound_frame
from karuta.media.video import Frame, Recording

RATE = 48_000
AAC_SAMPLES = 1024
# A whole number of AAC frames, or the sound would click at every join.
PIECE_SAMPLES = 96 * AAC_SAMPLES
PIECE = Fraction(PIECE_SAMPLES, RATE)
LEAD_SAMPLES = 2 * AAC_SAMPLES  # each AAC frame overlaps its neighbours
LONGEST_SIDE_PX = 1280  # for moving pictures. A paused frame has every pixel
SCREEN_FPS, SLOW_FPS = 60, 240


def piece(recording: Recording, number: int, *, slow: bool = False) -> bytes:
    """A fragmented MP4 file whose clock starts at nought. With `slow`, it keeps frames that full speed would skip."""
    start_s = float(number * PIECE)
    count = round(min(recording.highest_fps(start_s, start_s + float(PIECE)), SLOW_FPS if slow else SCREEN_FPS) * PIECE)
    file = io.BytesIO()
    with av.open(file, "w", "mp4", options={"movflags": "empty_moov+default_base_moof+frag_keyframe"}) as container:
        options = {"preset": "ultrafast", "crf": "23", "profile": "baseline", "g": str(count)}
        video = Encoder(container, fitted(recording.size, LONGEST_SIDE_PX), count / PIECE, options)
        audio = container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
        frames = _steady(recording, start_s, count)
        video.write(enumerate(av.VideoFrame.from_ndarray(frame.image, "bgr24") for frame in frames))
        lead_s = LEAD_SAMPLES / RATE
        samples = sound_between(recording.sources, RATE, start_s - lead_s, start_s + float(PIECE) + lead_s)
        packets = (*audio.encode(sound_frame(samples, RATE, -LEAD_SAMPLES)), *audio.encode())
        container.mux([packet for packet in packets if 0 <= (packet.pts or 0) < PIECE_SAMPLES])
    return file.getvalue()


def _steady(recording: Recording, start_s: float, count: int) -> Iterator[Frame]:
    """The frame on the screen at each of `count` even steps. A browser would stall at a gap."""
    step_s = float(PIECE / count)
    with closing(recording.frames(start_s - 1 / recording.fps, start_s + float(PIECE))) as frames:
        shown = next(frames, None) or recording.still(start_s)
        coming = next(frames, None)
        for n in range(count):
            while coming and coming.time_s <= start_s + (n + 0.5) * step_s:
                shown, coming = coming, next(frames, None)
            yield shown
