"""Notes where the picture stops or stands still, in the frames that are decoded anyway."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from karuta.media.source import VideoSource

GAP_S = 2.0
STILL_S = 1.0
SAMPLE_EVERY_S, THUMBNAIL_PX = 0.2, (160, 90)
SAME_LEVELS = 3  # of 255: each key frame codes a frozen picture a little differently

Thumbnail = NDArray[np.int16]


class Stalls:
    """Decoding threads add to these, and whoever judges takes from them."""

    def __init__(self) -> None:
        self.gaps = deque[tuple[float, float]]()
        self.stills_s = deque[float]()  # a moment from which nothing changed for STILL_S

    def noting(self, pictures: Iterable[av.VideoFrame], source: VideoSource) -> Iterator[av.VideoFrame]:
        reformatter, last_s, sampled_s, since_s = VideoReformatter(), math.inf, -math.inf, math.inf
        held: Thumbnail | None = None
        for picture in pictures:
            time_s = source.clock(picture.time or 0.0)
            if time_s - last_s > GAP_S:
                self.gaps.append((last_s, time_s))
            if time_s >= sampled_s + SAMPLE_EVERY_S:
                small = reformatter.reformat(picture, *THUMBNAIL_PX, "gray", interpolation="AREA", threads=1)
                sampled_s, thumbnail = time_s, small.to_ndarray().astype(np.int16)
                if held is None or np.abs(thumbnail - held).max() > SAME_LEVELS:
                    held, since_s = thumbnail, time_s
                elif time_s - since_s >= STILL_S:
                    self.stills_s.append(since_s)
                    since_s = math.inf
            last_s = time_s
            yield picture
