"""Cheap looks at a stream of frames, which say only whether anything has changed."""

from collections.abc import Callable, Iterable, Iterator

import cv2
import numpy as np

from vision.frame import Frame
from vision.view.top import Array, Shot, TopView, commonest

CHANGE_LEVELS = 20  # of 255: above noise and soft shadow


def glances(
    frames: Iterable[Frame], every_s: Callable[[], float], fastest_fps: float
) -> Iterator[tuple[list[Frame], Frame]]:
    """A frame every so often, with those passed over since the last one."""
    passed: list[Frame] = []
    glanced_s = kept_s = -np.inf
    for frame in frames:
        if frame.time_s - kept_s < 1 / fastest_fps:
            continue
        kept_s = frame.time_s
        if frame.time_s - glanced_s < every_s():
            passed.append(frame)
            continue
        yield passed, frame
        passed, glanced_s = [], frame.time_s
    if passed:
        yield passed[:-1], passed[-1]


def changed(shot: Shot, other: Shot, top: TopView) -> Array:
    """In blocks of two pixels by two, whatever the exposure."""
    now, then = shot.blocks, other.blocks
    sample = top.inside[::8, ::8]
    gains = (then[::4, ::4, 1][sample] + 4.0) / (now[::4, ::4, 1][sample] + 4.0)
    gain = float(gains[commonest(np.log(gains))].mean())
    blue, green, red = cv2.split(cv2.absdiff(cv2.convertScaleAbs(now, alpha=gain), then))
    strong = (cv2.max(blue, cv2.max(green, red)) > CHANGE_LEVELS).view(np.uint8)
    return np.asarray(cv2.morphologyEx(strong, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0)
