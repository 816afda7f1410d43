"""Follows every hand through a run of views. It serves all the games."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.hands.detections import Detection, detect
from vision.hands.finder import HAND, PERSON, TRUNK, HandFinder, logarithms
from vision.hands.tracks import Track, link
from vision.view.colours import TINT
from vision.view.masks import Array
from vision.view.parallel import in_parallel
from vision.view.top import TopView

SHADED = 0.15  # in log brightness
SHOWS_THROUGH = 0.75  # of the weave's ups and downs, of which half agree by chance


@dataclass(frozen=True)
class People:
    """What one view shows of them. The masks are half its size."""

    person: Array
    hand: Array
    trunk: Array  # with the head and the legs
    hands: list[Detection]


@dataclass(frozen=True)
class Tracked:
    at_rest: People
    people: list[People]  # by view
    tracks: list[Track]


def track(top: TopView, background: Array, views: Sequence[tuple[float, Array]]) -> Tracked:
    """Each view comes with its time."""
    finder, visible = HandFinder(background), top.visible[::2, ::2]

    def people_in(maps: Array, time_s: float, view: Array) -> People:
        person, hand, trunk = (maps[[PERSON, HAND, TRUNK]] > 0) & visible
        hands = [each for each in detect(maps, top, time_s) if not _shadow(top, each, view, background)]
        return People(person, hand, trunk, hands)

    people = in_parallel(lambda timed: people_in(finder.maps(timed[1]), *timed), views)
    return Tracked(people_in(finder.at_rest, -np.inf, background), people, link([each.hands for each in people]))


def _shadow(top: TopView, hand: Detection, view: Array, background: Array) -> bool:
    """A hard shadow has a hand's shape, but it only darkens the mat, whose colour and weave still show."""
    columns, rows = top.to_view(hand.hand).astype(int).clip(0, np.array(view.shape[1::-1]) - 2).T
    now, then = (logarithms(each[[rows, rows + 1], [columns, columns + 1]]) for each in (view, background))
    blue, green, red = np.median(now[0] - then[0], axis=0)
    agree = np.diff(now[..., 1], axis=0) * np.diff(then[..., 1], axis=0)
    same_colour = max(abs(red - green), abs(blue - green)) < TINT
    return bool(green < -SHADED and same_colour and (agree > 0).sum() > SHOWS_THROUGH * np.count_nonzero(agree))
