"""Tells a waiting head from a bag, a pattern or the floor beyond the mat: only the head moves."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.view.segments import Bout
from vision.view.top import VIEW_MM, Array, Shot, bounds, grown, opened

HEAD_LENGTH_MM = 240.0
SAME_LEVELS = 22  # of 255: the shading of one head of hair


def that_move(things: Array, rest: Array, bout: Bout, bare: Callable[[Shot], Array]) -> Array:
    """A thing that moves shows the mat at its trailing edge, and its own colour at its leading one."""
    moving = np.zeros_like(things)
    if not things.any():
        return moving
    shots = bout.shots[:: 1 + len(bout.shots) // 7]
    lifted = opened(things & np.any([bare(shot) for shot in shots], axis=0), 6)
    count, labels = cv2.connectedComponents(grown(lifted, 15).view(np.uint8))
    for label in range(1, count):
        edge = lifted & (labels == label)
        box = bounds(edge, margin=round(HEAD_LENGTH_MM / VIEW_MM))
        colour = np.median(rest[edge], axis=0)
        was, *now = (
            cv2.inRange(view[box], colour - SAME_LEVELS, colour + SAME_LEVELS) > 0
            for view in (rest, *(shot.view for shot in shots))
        )
        elsewhere = ~grown(was, 6)
        if max(np.count_nonzero(opened(each & elsewhere, 3)) for each in now) > 0.2 * edge.sum():
            moving[box] |= things[box] & grown(opened(was, 6), 15)
    return moving
