"""Files that any browser or phone plays: H.264 and AAC, 8 bits. They are made afresh, with no camera's tags."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import chain, count
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import OutputContainer

from karuta.errors import KarutaError, cause
from karuta.media.audio.tracks import Samples
from karuta.media.encoding import BT709, Encoder, sound_frame
from karuta.media.source import open_file
from karuta.store.files import replacing
from karuta.store.formats.observations import MARK
from referee.messages import Message
from vision.frame import Image

FPS, RATE = 30, 48000
WHOLE = 16  # this many frames last a whole number of AAC packets, so that a reel's sound does not drift
FADE = RATE // 20  # samples; a sound that starts or stops at once clicks
# Looking a few frames ahead halves the size of a clip, since most of its pictures are held.
X264 = {"preset": "superfast", "crf": "23", "profile": "main", "bf": "0", "x264-params": "mbtree=1:rc-lookahead=6"}


def write_clip(path: Path, pictures: Iterator[tuple[Image, int]], sound: Samples) -> None:
    """Each picture stays for its number of frames. Silence follows the sound."""
    first = next(pictures)
    with writing_mp4(path) as container:
        height, width = first[0].shape[:2]
        video = Encoder(container, (width, height), FPS, X264)
        codec = video.stream.codec_context
        codec.color_primaries = codec.color_trc = BT709
        codec.gop_size, codec.thread_type = 2 * FPS, "FRAME"
        audio = container.add_stream("aac", RATE, layout="mono", bit_rate=96000)
        numbers = count()
        video.write((next(numbers), frame) for frame in _frames(chain([first], pictures)))
        samples = np.zeros(next(numbers) * RATE // FPS, np.float32)
        samples[: len(sound)] = faded(sound[: samples.size])
        container.mux(audio.encode(sound_frame(samples, RATE, 0)) + audio.encode())


def faded(sound: Samples) -> Samples:
    from_an_end = np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1])
    return np.asarray(np.nan_to_num(sound).clip(-1, 1) * np.minimum(from_an_end / FADE, 1), np.float32)


def _frames(pictures: Iterable[tuple[Image, int]]) -> Iterator[av.VideoFrame]:
    total = 0
    for picture, held in pictures:
        # OpenCV is ten times as fast at this as FFmpeg.
        frame = av.VideoFrame.from_ndarray(
            np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420), np.uint8), "yuv420p"
        )
        total += held
        yield from [frame] * held
    yield from [frame] * (-total % WHOLE)


def join_clips(path: Path, clips: Sequence[Path]) -> None:
    """Their packets are copied, so a reel costs next to nothing."""
    with writing_mp4(path) as reel:
        with open_file(clips[0]) as first:
            streams = [reel.add_stream_from_template(stream) for stream in first.streams]
        start_s = Fraction(0)
        for clip in clips:
            with open_file(clip) as container:
                length_s = Fraction(container.streams.video[0].frames, FPS)
                for packet in container.demux():
                    # The sound's first packet only primes the decoder.
                    if packet.pts is not None and 0 <= packet.pts * packet.time_base < length_s:
                        packet.pts = packet.dts = packet.pts + round(start_s / packet.time_base)
                        packet.stream = streams[packet.stream_index]
                        reel.mux(packet)
                start_s += length_s


def is_ours(path: Path) -> bool:
    with suppress(av.FFmpegError, OSError), open_file(path) as container:
        return container.metadata.get("comment") == MARK
    return False


def check_replaceable(path: Path) -> None:
    if os.path.lexists(path) and not is_ours(path):
        raise KarutaError("{path} was not written by karuta, so it will not be replaced. Move it.", path=path)


@contextmanager
def writing_mp4(path: Path) -> Iterator[OutputContainer]:
    """The file appears whole or not at all."""
    try:
        check_replaceable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        options = {"movflags": "+faststart"}
        with replacing(path) as scratch, av.open(str(scratch.absolute()), "w", "mp4", options) as container:
            container.metadata["comment"] = MARK
            yield container
    except OSError as error:
        advice = Message("Check the folder's permissions and the free space.")
        raise KarutaError(
            "{path} cannot be written: {error}. {advice}", path=path, error=cause(error), advice=advice
        ) from None
