"""The colours of each player's skin, hair and clothes, learned while the two are apart."""

from collections.abc import Iterable

import cv2
import numpy as np
from scipy import ndimage

from vision.hands.foreground import Box, Silhouettes
from vision.view.top import Array, Shot, bounds, grown

LOWEST = np.array([1.8, -0.7, -0.9], np.float32)  # of the three tones
STEP = np.array([0.16, 0.05, 0.05], np.float32)
BINS = (26, 34, 34)
UNSEEN = 3e-4  # the share of a player that may have a colour which they have not shown yet


class Colouring:
    def __init__(self, scene: Silhouettes, apart: Iterable[tuple[Shot, Array]]) -> None:
        """With each shot comes 1 where A surely covers the mat, and 2 where B does."""
        self._scene = scene
        counts = np.zeros((2, np.prod(BINS)))
        for shot, owner in (each for each in apart if each[1].any()):
            box = bounds(owner > 0)
            bins = self._bins(shot, box)[::2, ::2]
            for label, count in enumerate(counts, 1):
                count += np.bincount(bins[~grown(owner[box] != label, 6)[::2, ::2]], minlength=len(count))
        a, b = (ndimage.gaussian_filter((each / (each.sum() + 1)).reshape(BINS), (0.9, 0.6, 0.6)) for each in counts)
        self._odds = (np.log((a + UNSEEN) / (b + UNSEEN)) * counts.any(axis=1).all()).ravel().astype(np.float32)

    def odds_of_a(self, shot: Shot, box: Box) -> Array:
        """In logs. They are even where both players have that colour, or neither."""
        return np.asarray(cv2.blur(self._odds[self._bins(shot, box)], (3, 3)))

    def _bins(self, shot: Shot, box: Box) -> Array:
        steps = ((cv2.blur(self._scene.tones_of(shot, box), (3, 3)) - LOWEST) / STEP).astype(np.intp)
        return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(steps, -1, 0)), BINS, mode="clip"))
