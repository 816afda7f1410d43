"""H.264 and AAC, which any browser or phone plays."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

import av
from av.container import OutputContainer

from karuta.media.audio.tracks import Samples

BT709, BT601 = 1, 6  # as H.273 numbers them


class Encoder:
    """A video stream of 8 bits in `container`. Its pictures are timed in `tick`s, which by default are its frames."""

    def __init__(
        self,
        container: OutputContainer,
        size: tuple[int, int],
        fps: Fraction | int,
        x264: Mapping[str, str],
        tick: Fraction | None = None,
    ) -> None:
        self._container, self._size, self._tick = container, size, tick or 1 / Fraction(fps)
        self.stream = container.add_stream("libx264", fps, dict(x264), width=size[0], height=size[1], pix_fmt="yuv420p")
        self.stream.codec_context.time_base = self._tick

    def encode(self, picture: av.VideoFrame, ticks: int) -> "list[av.Packet[av.VideoStream]]":
        picture = picture.reformat(*self._size, "yuv420p")
        picture.pts, picture.time_base, picture.pict_type = ticks, self._tick, 0
        return self.stream.encode(picture)

    def write(self, pictures: Iterable[tuple[int, av.VideoFrame]]) -> None:
        """The whole stream, from pictures that were converted from RGB or are about to be."""
        self.stream.codec_context.colorspace = BT601  # the matrix by which both FFmpeg and OpenCV convert them
        for ticks, picture in pictures:
            self._container.mux(self.encode(picture, ticks))
        self._container.mux(self.stream.encode())


def fitted(size: tuple[int, int], longest_px: int) -> tuple[int, int]:
    """No larger than that, and even, as H.264 needs."""
    scale = min(1, longest_px / max(size))
    width, height = (max(2, round(side * scale / 2) * 2) for side in size)
    return width, height


def sound_frame(samples: Samples, rate: int, first_sample: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
    frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), first_sample
    return frame
