"""Reads the poet's name down the right of a picture card. The verse is often in a running hand, and the name seldom.

Each kanji is known by its stroke directions, which `scripts/learn_poets.py` learns from fonts alone.
"""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.deck import poems
from vision.cards.kana import DIRECTIONS, strokes
from vision.cards.picture import CARD_MM, Floats, Image

PX_PER_MM = 4
CELLS = 6
# A kanji's box and its place, in steps.
_WIDTHS = (9, 12, 15, 19)
_HEIGHTS = (7, 8, 10, 12, 14, 17, 20)
_MIDDLES = range(78, 96, 2)
_LATEST_START, _LOWEST = 44, 104
_WIDEST_GAP = 12
_CHANCE = 0.3  # the likeness that some box has to any kanji
_FAINTEST = 0.25


@cache
def letters() -> str:
    return "".join(sorted({letter for poem in poems().values() for letter in poem.poet}))


def described(patch: Image, boxes: NDArray[np.float64]) -> Floats:
    """Each box is left, top, width and height, in steps."""
    sums = cv2.integral(strokes(patch), sdepth=cv2.CV_32F)
    cuts = np.linspace(0, 1, CELLS + 1)
    x = np.rint(boxes[:, :1] + boxes[:, 2:3] * cuts).astype(int).clip(0, sums.shape[1] - 1)
    y = np.rint(boxes[:, 1:2] + boxes[:, 3:] * cuts).astype(int).clip(0, sums.shape[0] - 1)
    areas = (np.diff(y)[:, :, None] * np.diff(x)[:, None]).clip(1).astype(np.float32)
    cells = np.diff(np.diff(sums[y[:, :, None], x[:, None]], axis=1), axis=2) / areas[..., None]
    rows = cells.reshape(len(boxes), CELLS * CELLS * DIRECTIONS)
    return np.asarray(rows / np.sqrt((rows**2).sum(axis=1, keepdims=True) + _FAINTEST), np.float32)


@cache
def _weights() -> tuple[Floats, ...]:
    with files("vision.cards.pictures").joinpath("poets.npz").open("rb") as file, np.load(file) as stored:
        return tuple(stored[name].astype(np.float32) for name in ("mean", "axes", "kanji"))


def poet_scores(face: Image) -> Floats:
    """How well each poem's poet fits an upright card, by poem number less one. Only differences mean anything."""
    size = [round(side * PX_PER_MM) for side in CARD_MM]
    patch = np.asarray(cv2.resize(face, size, interpolation=cv2.INTER_AREA), np.uint8)
    middle, width, height, top = np.meshgrid(_MIDDLES, _WIDTHS, _HEIGHTS, range(_LOWEST), indexing="ij")
    boxes = np.stack([middle - width / 2, top, width, height], axis=-1).reshape(-1, 4)
    mean, axes, kanji = _weights()
    seen = (described(patch, boxes) - mean) @ axes
    seen /= np.linalg.norm(seen, axis=1, keepdims=True) + 1e-6
    # By kanji, place across the card, height and top.
    likeness = (kanji @ seen.T).reshape(len(letters()), *middle.shape).max(axis=2)
    nearby = np.maximum(likeness[:, 1:], likeness[:, :-1]) - _CHANCE  # a brush wanders
    return np.array([_column(poem.poet, nearby.astype(np.float32)) for poem in poems().values()], np.float32)


def _column(name: str, likeness: Floats) -> float:
    """The best way to set the name's kanji one beneath the other."""
    ends = np.full((likeness.shape[1], _LOWEST + max(_HEIGHTS) + 1), -99, np.float32)
    ends[:, :_LATEST_START] = 0
    for letter in name:
        starts = cv2.dilate(ends, np.ones((1, _WIDEST_GAP + 2), np.uint8), anchor=(_WIDEST_GAP, 0))[:, :_LOWEST]
        ends.fill(-99)
        for height, fits in zip(_HEIGHTS, likeness[letters().index(letter)].swapaxes(0, 1), strict=True):
            np.maximum(ends[:, height : height + _LOWEST], starts + fits, out=ends[:, height : height + _LOWEST])
    return float(ends.max())
