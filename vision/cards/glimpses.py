"""What can be told of a face that is too small to read for certain."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from calibration.field import Points
from vision.cards.naming import name
from vision.cards.picture import Floats, Picture

_PX_PER_MM = 0.5
_TEMPER = 2.0  # kana err together. Scores divided by this were the truest chances, on rendered stills
_ENOUGH = 4  # readings: more of the same blur only repeat its errors
_MOST_GAIN = 1.4  # and so all of them together count this much more than one
_SURE, _LEAST_SCORE = 0.99, 8.0
# Once what all cards share is taken out, two cards' pictures correlate by under this, and one card's by more.
_ALIKE, _ODDS_PER_LIKENESS = 0.38, 14.0
_LOG_ODDS = (-4.0, 7.0)  # of a picture or of a reading: a shadow or a finger may spoil either
_MISREAD_PLAINLY = -15.0  # a face that plainly reads as another poem is another card, even in this one's place


@dataclass(frozen=True)
class Glimpse:
    ink: Floats  # its picture, less the columns and lines that all cards share
    scores: Floats = field(default_factory=lambda: np.zeros(100, np.float32))  # the mean of its readings, by poem
    readings: int = 0
    lettered: bool = True  # a patch of white cloth is not

    @classmethod
    def of(cls, picture: Picture, face: Points) -> "Glimpse":
        grey = cv2.cvtColor(picture.cut(face, 2 * _PX_PER_MM, -1), cv2.COLOR_BGR2GRAY).astype(np.float32)
        ink = np.log(cv2.pyrDown(grey) + 8)
        ink -= cv2.GaussianBlur(ink, (0, 0), 3)
        ink -= ink.mean(axis=0)
        return cls(np.asarray(ink - ink.mean(axis=1, keepdims=True), np.float32))

    def read(self, picture: Picture, face: Points) -> "Glimpse":
        return replace(self, scores=name(picture, face).scores, readings=1)

    def after(self, earlier: "Glimpse | None") -> "Glimpse":
        """With the earlier readings of the same card added in."""
        if earlier is None or not earlier.readings:
            return self
        weight = self.readings / (self.readings + min(earlier.readings, _ENOUGH))
        scores = earlier.scores + np.float32(weight) * (self.scores - earlier.scores)
        return replace(self, scores=scores, readings=self.readings + earlier.readings)

    @property
    def read_enough(self) -> bool:
        return self.readings >= _ENOUGH or self.plain

    @property
    def plain(self) -> bool:
        return bool(self.chances.max() > _SURE and self.scores.max() > _LEAST_SCORE)

    @cached_property
    def chances(self) -> Points:
        gain = np.interp(self.readings, [1, _ENOUGH], [1, _MOST_GAIN])
        odds = np.exp((self.scores - self.scores.max()).astype(np.float64) * gain / _TEMPER)
        return np.asarray(odds / odds.sum())

    @staticmethod
    def log_odds(last: "Glimpse | None", poem: int | None, others: Sequence["Glimpse"]) -> Points:
        """That each of the others is the card that last looked so, and has this name, against its being another."""
        if not others:
            return np.zeros(0)
        believed = np.eye(100)[poem - 1] if poem else last.chances if last else np.full(100, 0.01)
        least = np.exp([_MISREAD_PLAINLY if poem and each.plain else _LOG_ODDS[0] for each in others])
        by_reading = np.log(100 * np.array([each.chances for each in others]) @ believed + least)
        by_picture = _ODDS_PER_LIKENESS * (likeness([last], others)[0] - _ALIKE) if last else 0
        return np.asarray(by_reading + np.clip(by_picture, *_LOG_ODDS))


def likeness(some: Sequence[Glimpse], others: Sequence[Glimpse]) -> Floats:
    """The correlation of each with each, where they line up best."""
    inks, height, width = np.array([each.ink for each in some]), *some[0].ink.shape
    shifted = [inks[:, y : y + height - 2, x : x + width - 2] for y in range(3) for x in range(3)]
    middles = _unit(np.array([each.ink[1:-1, 1:-1] for each in others]))
    return np.asarray((_unit(np.array(shifted)) @ middles.T).max(axis=0), np.float32)


def _unit(inks: Floats) -> Floats:
    flat = inks.reshape(*inks.shape[:-2], -1)
    return np.asarray(flat / (np.linalg.norm(flat, axis=-1, keepdims=True) + 1e-6), np.float32)


def sure_names(cards: Mapping[int, Glimpse], taken: Collection[int]) -> dict[int, int]:
    """The poems of those that read plainly, as one deck must have them. None is among the `taken`."""
    names: dict[int, int] = {}
    for card, glimpse in sorted(cards.items(), key=lambda each: -each[1].scores.max()):
        poem = int(glimpse.scores.argmax()) + 1
        if glimpse.plain and poem not in taken and poem not in names.values():
            names[card] = poem
    return names
