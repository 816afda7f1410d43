"""Crops of the examples, turned and tinted at random, with the maps that the network should give for them."""

import cv2
import numpy as np

from simulator.scene import Array, Rng
from training.hands.examples import ARM, BODY, FINGERS, Example
from vision.hands.finder import HAND, PERSON, POINTINGS, TIPS, TRUNK, WAY, inputs

SIDE = 160
TIP_PX = 1.5  # the spread of a fingertip's mark, in the maps


def crop(rng: Rng, example: Example) -> tuple[Array, Array]:
    view, rest, parts, ways = example.opened()
    corner = np.array(view.shape[1::-1]) - SIDE
    if len(example.tips) and rng.random() < 0.8:
        # Most hands are waiting at the picture's edge, and those that play are nearer its middle.
        apart = np.abs(example.tips[:, :2] - np.array(view.shape[1::-1]) / 2) @ (0.3, 1)
        aim = example.tips[(apart + rng.normal(0, 25, len(apart))).argmin(), :2] - rng.uniform(0.1, 0.9, 2) * SIDE
    else:
        aim = rng.uniform(0, corner)
    left, top = np.clip(aim, 0, corner).astype(int)
    layers = [each[top : top + SIDE, left : left + SIDE] for each in (view, rest, parts, ways)]
    tips = example.tips[:, :2] @ (1, 1j) - complex(left, top) - (middle := complex(SIDE - 1, SIDE - 1) / 2)
    axes, turns, mirrored = np.exp(1j * example.tips[:, 2]), int(rng.integers(4)), rng.random() < 0.5
    view, rest, parts, ways = (np.rot90(each[::-1] if mirrored else each, turns).copy() for each in layers)

    def moved(points: Array) -> Array:
        return np.asarray((points.conj() if mirrored else points) * (-1j) ** turns)

    way = moved(np.exp(2j * np.pi * np.arange(256) / 256)).astype(np.complex64)[ways[::2, ::2]]
    truth = np.zeros((TIPS.stop, SIDE // 2, SIDE // 2), np.float32)
    for at, mask in ((PERSON, parts > 0), (HAND, parts >= FINGERS), (TRUNK, parts == BODY)):
        truth[at] = cv2.resize(mask.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    truth[WAY] = np.stack([way.real, way.imag]) * (parts[::2, ::2] >= ARM)
    steps = np.arange(SIDE // 2) + 0.25
    for tip, axis in zip((moved(tips) + middle) / 2, moved(axes), strict=True):
        across, down = (np.exp(-0.5 * ((steps - each) / TIP_PX) ** 2) for each in (tip.real, tip.imag))
        shares = np.maximum((axis / POINTINGS).real, 0)
        truth[TIPS] = np.maximum(truth[TIPS], shares[:, None, None] * np.outer(down, across))
    return _spoilt(rng, view, rest), truth


def _spoilt(rng: Rng, view: Array, rest: Array) -> Array:
    """Other lamps and other cameras, and a picture that ends."""
    mixing = np.eye(3) + (np.eye(3) - 1 / 3) * rng.normal(0, 0.25) + rng.normal(0, 0.025, (3, 3))
    mixing *= np.exp(rng.normal(-0.1, 0.25) + rng.normal(0, 0.06, (3, 1)))
    if rng.random() < 0.03:
        mixing = np.full((3, 3), 1 / 3)
    view, rest = (cv2.transform(each, mixing) for each in (view, rest))
    return inputs(view, rest)
