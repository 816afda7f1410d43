"""Follows every hand through a run of views. It serves all the games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import cv2
import numpy as np

from vision.hands.detections import Detection, detect
from vision.hands.finder import FLOOR, PERSON, TRUNK, HandFinder
from vision.hands.tracks import Track, link
from vision.view.colours import TINT
from vision.view.light import logarithms
from vision.view.masks import Array
from vision.view.parallel import in_parallel
from vision.view.top import TopView

BODY_PX = 40  # of the finder's maps: a sliver of a head
BESIDE_MM = 150.0  # from an upper arm to its own head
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

    def people_in(maps: Array, time_s: float, view: Array, waiting: Sequence[Detection] = ()) -> People:
        person, hand, trunk = (maps[PERSON : TRUNK + 1] > 0) & visible
        hands = [each for each in detect(maps, top, time_s, waiting) if not _shadow(top, each, view, background)]
        bodies = _bodies(top, trunk)
        return People(person, hand, trunk, [replace(each, body=_body_of(each, bodies)) for each in hands])

    at_rest = people_in(finder.at_rest, -np.inf, background)
    people = in_parallel(lambda timed: people_in(finder.maps(timed[1]), *timed, at_rest.hands), views)
    return Tracked(at_rest, people, link([each.hands for each in people]))


def _shadow(top: TopView, hand: Detection, view: Array, background: Array) -> bool:
    """A hard shadow has a hand's shape, but it only darkens the mat, whose colour and weave still show."""
    columns, rows = top.to_view(hand.hand).astype(int).clip(0, np.array(view.shape[1::-1]) - 2).T
    pairs = rows * view.shape[1] + columns + np.array([[0], [view.shape[1] + 1]])
    now, then = (logarithms(each.reshape(-1, 3).take(pairs, axis=0), FLOOR) for each in (view, background))
    blue, green, red = np.sort(now[0] - then[0], axis=0)[len(rows) // 2]
    if green > -SHADED or max(abs(red - green), abs(blue - green)) > TINT:
        return False
    agree = np.diff(now[..., 1], axis=0) * np.diff(then[..., 1], axis=0)
    return bool((agree > 0).sum() > SHOWS_THROUGH * np.count_nonzero(agree))


def _bodies(top: TopView, trunk: Array) -> list[Array]:
    """Some of the places, as x + iy, that each head or trunk covers."""
    outlines = cv2.findContours(trunk.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return [top.to_mm(2 * each[::3, 0]) @ (1, 1j) for each in outlines if cv2.contourArea(each) > BODY_PX]


def back_of(body: Array) -> complex:
    """Of some places that a person covers, as x + iy, those furthest from the middle of the cards."""
    weights = np.abs(body) ** 4
    return complex(body @ weights / weights.sum())


def _body_of(hand: Detection, bodies: list[Array]) -> complex | None:
    arm = hand.arm @ (1, 1j)
    upper_arm = np.linspace(arm[2 * len(arm) // 3], hand.shoulder, 5)[:, None]
    away_mm, body = min(
        ((np.abs(each - upper_arm).min(), each) for each in bodies), key=itemgetter(0), default=(0, None)
    )
    return None if body is None or away_mm > BESIDE_MM else back_of(body)
