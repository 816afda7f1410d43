"""The colours of the mat and of the cards' paper. None is assumed: old tatami is the colour of skin."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.view.light import logarithms
from vision.view.masks import Array, Box, grown
from vision.view.places import Places
from vision.view.steady import TopFrame
from vision.view.top import TopView

DEEPEST_SHADOW = 1.05  # in log brightness: even a shadow in sunlight keeps about a third of it
SHADE = 0.3  # and a mat in even light varies by less than this
TINT = 0.075  # in log colour ratio: more than a shadow or the codec changes a colour
SHADE_WEIGHT = np.array([0.4, 1, 1], np.float32)  # brightness counts for less than colour, since shadows change it

WHOLE: Box = np.s_[:, :]
_FLOOR = 6  # levels: low, since a shadow must leave the ratios of colours as they were
_TO_TONES = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [0.6, -0.3, -0.3]], np.float32)


def tones(view: Array, cast: Array | None = None) -> Array:
    """Log brightness and two log colour ratios. A shadow moves the first alone."""
    return np.asarray(cv2.transform(logarithms(view, _FLOOR), _TO_TONES if cast is None else np.c_[_TO_TONES, -cast]))


def commonest(values: Array) -> Array:
    """The indices of the quarter of the values that lie closest together: what nothing has covered or shaded."""
    order = np.argsort(values)
    count = max(1, len(order) // 4)
    start = int((values[order[count - 1 :]] - values[order[: len(order) - count + 1]]).argmin())
    return np.asarray(order[start : start + count])


def mean_view(frames: Sequence[TopFrame]) -> Array:
    return np.asarray((np.mean([frame.view for frame in frames], axis=0, dtype=np.float32) + 0.5).astype(np.uint8))


class Colours:
    def __init__(self, top: TopView, places: Places, background: Array, covered: Array) -> None:
        """`covered` is where people are in the background."""
        self._sample = np.flatnonzero(grown(top.inside, 45) & top.visible)[::101]
        tone = tones(background)
        self._reference = tone.reshape(-1, 3)[self._sample]
        self._mat = _mat_colour(tone, top.inside & ~covered, places.mask(grow_mm=4))
        faces = places.mask(grow_mm=-7)
        self._card = np.median(tone[faces & ~covered if (faces & ~covered).any() else faces], axis=0)

    def bare(self, frame: TopFrame, at: tuple[Array, Array]) -> tuple[Array, Array]:
        """Which of these rows and columns are the colour of the mat, in light or in shade; and which are in shade."""
        tone = tones(cv2.blur(frame.view, (3, 3))[at], self._cast(frame))
        light, red, blue = cv2.split(tone - self._mat[at])
        paper_light, paper_red, paper_blue = cv2.split(self._card - self._mat[at])
        # On a grey mat, only its brightness tells paper.
        no_paper = (np.abs(light) < paper_light / 2) | (np.hypot(paper_red, paper_blue) > 2 * TINT)
        return (np.hypot(red, blue) < 1.3 * TINT) & (light > -DEEPEST_SHADOW) & no_paper, light < -SHADE

    def card_share(self, frame: TopFrame, box: Box = WHOLE) -> Array:
        """How much of each pixel is card rather than mat, 0 to 1. A card in flight is a blend of the two."""
        offset = (cv2.blur(tones(frame.view[box], self._cast(frame)), (2, 2)) - self._mat[box]) * SHADE_WEIGHT
        towards = (self._card - self._mat[box]) * SHADE_WEIGHT
        total = np.ones(3, np.float32)
        span = (towards * towards) @ total + 1e-6
        share = (offset * towards) @ total / span
        return np.asarray(np.clip(share, 0, 1) * ((offset * offset) @ total / span - share**2 < 0.3))

    def _cast(self, frame: TopFrame) -> Array:
        """What flicker, exposure and white balance have added."""
        sample = frame.view.reshape(-1, 3).take(self._sample, axis=0)
        change = logarithms(sample, _FLOOR) @ _TO_TONES.T - self._reference
        usual = np.sort(change[commonest(change[:, 0])], axis=0)
        return np.asarray(usual[len(usual) // 2])


def _mat_colour(tone: Array, field: Array, cards: Array) -> Array:
    """Taken from each quarter of the field, since it may lie across two mats."""
    near = field & ~cards & (cv2.dilate(cards.view(np.uint8), np.ones((21, 21), np.uint8)) > 0)
    overall = np.median(tone[near] if near.any() else tone.reshape(-1, 3), axis=0)
    quarters = np.empty((2, 2, 3), np.float32)
    height, width = (n // 2 for n in field.shape)
    for row, column in np.ndindex(2, 2):
        part = np.s_[row * height : (row + 1) * height, column * width : (column + 1) * width]
        samples = tone[part][near[part]]
        quarters[row, column] = np.median(samples, axis=0) if len(samples) > 300 else overall
    return cv2.resize(quarters, field.shape[::-1], interpolation=cv2.INTER_LINEAR)
