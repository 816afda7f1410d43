"""Times a list of poems with no sound: players keep still for a reading, and then they strike."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from threading import Event

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.field import Calibration, FieldSizes
from karuta.errors import KarutaError
from karuta.media.video import Recording
from karuta.watch.competitive.mat import MatKeeper
from referee.deck import poems as deck
from referee.events import Reading
from vision.frame import Frame

SAMPLE_EVERY_S = 0.09
THUMBNAIL_PX = (160, 90)
CHANGE_LEVELS = 20  # of 255: above noise and soft shadow
MOVING = 0.006  # of the picture: a hand
STILL_S = 1.2  # longer than any halt while cards are fetched
STROKE_S = 0.6
REACTION_S, PLUS_MINUS_S = 0.6, 0.6  # from the onset until a hand moves: anything up to a six-syllable kimariji
SHORTEST_ROUND_S = 3.0
MOST_TAKEN = 3  # the read card, and any that were swept with it and not put back
GUESSED = 0.6  # how sure a poem is when another stroke would fit it as well


@dataclass(frozen=True)
class Movement:
    time_s: float
    strength: float  # the share of the picture that moved
    lying: frozenset[int] = frozenset()  # the cards in play before it
    gone: frozenset[int] = frozenset()  # those of them that were gone by the next stroke

    @property
    def taken(self) -> frozenset[int]:
        """Those that can be named, unless so many went that they were gathered up or hidden."""
        return frozenset(poem for poem in self.gone if poem in deck()) if len(self.gone) <= MOST_TAKEN else frozenset()


def movements(
    recording: Recording, sizes: FieldSizes, given: Calibration | None, field_number: int, stop: Event
) -> list[Movement]:
    """Every stroke. It is slow, since every frame is decoded."""
    keeper = MatKeeper(recording, sizes, given, field_number, lambda warning: None)
    strokes = list(_strokes(recording, stop))
    with suppress(KarutaError):  # the review itself says why there is no field
        strokes = _with_cards(recording, strokes, keeper) if strokes and not stop.is_set() else []
    return strokes


def place(poems: Sequence[int], strokes: Sequence[Movement]) -> list[Reading | None]:
    """A dead card may draw no stroke, and tidying may look like one, so the cards that went hold the two in step."""
    pairs = _pair(poems, strokes)
    anchors = [(-1, -1), *((p, s) for p, s in pairs if poems[p] in strokes[s].gone), (len(poems), len(strokes))]
    readings: list[Reading | None] = [None] * len(poems)
    for p, s in pairs:
        certain = any((p, s) == a or (a[0] < p < b[0] and b[0] - a[0] == b[1] - a[1]) for a, b in pairwise(anchors))
        onset_s = round(max(0.0, strokes[s].time_s - REACTION_S), 3)
        readings[p] = Reading(onset_s, poems[p], PLUS_MINUS_S, 1.0 if certain else GUESSED)
    for (first, before), (last, after) in pairwise(pairs):
        step_s = (strokes[after].time_s - strokes[before].time_s) / (last - first)
        for p in range(first + 1, last) if step_s >= SHORTEST_ROUND_S else ():
            # Nobody moved, so the poem is put midway. That matters only if its card was in play.
            onset_s = round(strokes[before].time_s - REACTION_S + (p - first) * step_s, 3)
            dead = strokes[before].lying and poems[p] not in strokes[before].lying
            readings[p] = Reading(onset_s, poems[p], min(step_s / 4, 2.0), 1.0 if dead else GUESSED)
    return readings


def _pair(poems: Sequence[int], strokes: Sequence[Movement]) -> list[tuple[int, int]]:
    """The pairs of poem and stroke, in order, that are worth most together."""
    total = np.zeros((len(poems) + 1, len(strokes) + 1))
    for p, poem in enumerate(poems):
        paired = total[p, :-1] + [_worth(poem, stroke) for stroke in strokes]
        total[p + 1, 1:] = np.maximum.accumulate(np.maximum(paired, total[p, 1:]))
    pairs, p, s = [], len(poems), len(strokes)
    while p and s:
        if total[p, s] == total[p - 1, s]:
            p -= 1
        elif total[p, s] == total[p, s - 1]:
            s -= 1
        else:
            p, s = p - 1, s - 1
            pairs.append((p, s))
    return pairs[::-1]


def _worth(poem: int, stroke: Movement) -> float:
    if poem in stroke.gone:
        return 5.0
    return (0.3 if poem in stroke.lying or stroke.gone else 1.0) + stroke.strength


class Strokes:
    """Finds strokes in frames as they come."""

    def __init__(self) -> None:
        self.latest: Movement | None = None
        self._last: NDArray[np.int16] | None = None
        self._sampled_s, self._moved_s = -1.0, -STILL_S

    def see(self, frame: Frame) -> Movement | None:
        """Returns the stroke before, when a new one begins."""
        if frame.time_s < self._sampled_s + SAMPLE_EVERY_S:
            return None
        thumbnail = cv2.resize(frame.image[::4, ::4], THUMBNAIL_PX, interpolation=cv2.INTER_AREA).astype(np.int16)
        change = thumbnail - (thumbnail if self._last is None else self._last)
        # Lamps flicker and exposure drifts, all over the picture at once.
        moving = float((np.abs(change - np.median(change)).max(2) > CHANGE_LEVELS).mean())
        stroke, over = self.latest, None
        if moving > MOVING:
            rested = frame.time_s - self._moved_s > STILL_S
            if rested and (not stroke or self._sampled_s > stroke.time_s + SHORTEST_ROUND_S):
                over, self.latest = stroke, Movement(self._sampled_s, moving)
            elif stroke and frame.time_s < stroke.time_s + STROKE_S:
                self.latest = replace(stroke, strength=max(stroke.strength, moving))
            self._moved_s = frame.time_s
        self._last, self._sampled_s = thumbnail, frame.time_s
        return over


def _strokes(recording: Recording, stop: Event) -> Iterator[Movement]:
    strokes = Strokes()
    with closing(recording.frames()) as frames:
        yield from filter(None, map(strokes.see, takewhile(lambda _: not stop.is_set(), frames)))
    yield from filter(None, [strokes.latest])


def _with_cards(recording: Recording, strokes: list[Movement], keeper: MatKeeper) -> list[Movement]:
    keeper.find()
    layouts = [keeper.start(recording.still(strokes[0].time_s - REACTION_S))]
    for stroke, following in pairwise(strokes):
        keeper.between(stroke.time_s, recording.still(following.time_s - REACTION_S))
        layouts.append(keeper.tracker.layout())
    layouts.append(keeper.closing(strokes[-1].time_s))
    lying = [frozenset(card.poem for card in layout.named.cards) for layout in layouts]
    return [replace(s, lying=now, gone=now - then) for s, (now, then) in zip(strokes, pairwise(lying), strict=True)]
