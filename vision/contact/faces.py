"""Compares each card with its own picture at rest. A card weighs 3 g, and almost any touch moves it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.view.masks import Array
from vision.view.places import FACE_MM, FACE_SHAPE
from vision.view.steady import TopFrame

CELLS = (4, 4)  # a card is judged in parts, since fingers cover some of it
_RIM = 3  # pixels of a face that lie on the mat or on a neighbour
_INNER = (FACE_SHAPE[0] - 2 * _RIM, FACE_SHAPE[1] - 2 * _RIM)
SAME = 0.8  # correlation of a part that has not moved by more than about a millimetre
DARKEST = 0.3  # of the usual brightness of a card: even a shadow in sunlight leaves more
HAIRY = 0.1  # of a part: the edge of this much hair outweighs its lettering
STILL_PARTS = 2  # one part can match by chance: every card has the same border


@dataclass(frozen=True)
class Shift:
    mm: Array  # (cards,): x + iy, as the card is read
    seen: Array  # (cards,): the share of the card that could be compared


class Faces:
    def __init__(self, rest: Sequence[TopFrame]) -> None:
        self.rest = _lettering(np.median([frame.faces for frame in rest], axis=0))
        self._darkest = DARKEST * float(np.median(_parts(rest[-1].faces.astype(np.float32))))
        self._energy = _parts(self.rest * self.rest)
        # A part with no ink in it matches anything, or nothing.
        self.inked = self._energy > 0.12 * np.median(self._energy)
        self._gradients = [cv2.Sobel(self.rest, cv2.CV_32F, dx, 1 - dx, ksize=1, scale=0.5) for dx in (1, 0)]
        self._spread = np.stack([np.stack([_parts(a * b) for b in self._gradients], -1) for a in self._gradients], -1)
        self._own_pull = np.stack([_parts(self.rest * g) for g in self._gradients], -1)

    def under_hair(self, frame: TopFrame) -> Array:
        """The parts with something too dark for paper. The finder can miss the edge of a head that keeps still."""
        dark = cv2.blur(frame.faces, (5, 5)) < self._darkest  # the blur takes out the lettering
        return np.asarray(_parts(dark.astype(np.float32)) > HAIRY)

    def compare(self, frame: TopFrame) -> tuple[Array, Array]:
        """Each part's correlation with itself at rest, (cards, parts), and each card's shift in millimetres.

        The shift holds up to about a millimetre, and is NaN where too little of the card is clear to see.
        """
        now = _lettering(frame.faces)
        likeness = self._likeness(now)
        weight = np.clip((likeness - SAME) / (1 - SAME), 0, 1) ** 2
        shift = self._step(now, weight) @ (FACE_MM, -1j * FACE_MM)
        shift[(likeness > SAME).sum(axis=1) <= STILL_PARTS] = np.nan
        return likeness, shift

    def _step(self, now: Array, weight: Array) -> Array:
        gain = np.sqrt(self._energy / (_parts(now * now) + 1e-12))
        pull = self._own_pull - gain[..., None] * np.stack([_parts(now * g) for g in self._gradients], -1)
        normal = (self._spread * weight[..., None, None]).sum(axis=1) + 1e-7 * np.eye(2)
        return np.asarray(0.8 * np.linalg.solve(normal, (pull * weight[..., None]).sum(axis=1)[..., None])[..., 0])

    def _likeness(self, now: Array) -> Array:
        return np.asarray(_parts(now * self.rest) / np.sqrt(_parts(now * now) * self._energy + 1e-12) * self.inked)

    def shift(self, frames: Sequence[TopFrame], in_view: Array) -> Shift:
        """How far each card lies from its place, up to about 2 mm, to a small fraction of a pixel."""
        now = _lettering(np.mean([frame.faces for frame in frames], axis=0))
        grid = np.dstack(np.meshgrid(np.arange(now.shape[1]), np.arange(now.shape[0]))).astype(np.float32)
        shift = np.zeros((len(self._energy), 2), np.float32)
        for least in (0.3, 0.5, 0.7, SAME, SAME):
            places = grid + np.repeat(shift, FACE_SHAPE[0], axis=0)[:, None]
            back = cv2.remap(now, places, None, cv2.INTER_CUBIC)
            weight = (self._likeness(back) > least) & in_view
            shift += np.clip(self._step(back, weight), -1, 1).astype(np.float32)
        return Shift(shift @ (FACE_MM, -1j * FACE_MM), weight.sum(axis=1) / np.maximum(self.inked.sum(axis=1), 1))


def _lettering(faces: Array) -> Array:
    """Ink against the paper round it, whatever the light."""
    faces = faces.astype(np.float32)
    paper = cv2.blur(faces, (7, 7))
    return np.asarray((cv2.GaussianBlur(faces, (3, 3), 0.7) - paper) / (paper + 8))


def _parts(values: Array) -> Array:
    inner = values.reshape(-1, *FACE_SHAPE)[:, _RIM:-_RIM, _RIM:-_RIM].reshape(-1, _INNER[1])
    means = cv2.resize(inner, (CELLS[1], len(inner) // _INNER[0] * CELLS[0]), interpolation=cv2.INTER_AREA)
    return means.reshape(-1, CELLS[0] * CELLS[1])
