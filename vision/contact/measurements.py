"""Everything that is measured in one segment, and what is concluded from it."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from referee.events import Side
from vision.chances import Features
from vision.contact.card_motion import MOVED_MM, CardMotion
from vision.contact.departures import departures
from vision.hands.owners import Stroke, owners_of, strokes_of
from vision.hands.stops import Stop, stops_of
from vision.hands.tracker import track
from vision.hands.tracks import Track
from vision.thresholds import Thresholds
from vision.view.colours import Colours, mean_view
from vision.view.masks import VIEW_MM, Array, disc
from vision.view.places import Places
from vision.view.segments import Segment

LUNGE_CARDS = 2.0


class Scene:
    """The people and the cards of a segment, in any game."""

    def __init__(self, places: Places, segment: Segment) -> None:
        self.top, self.places, background = places.top, places, mean_view(segment.rest)
        self.tracked = track(self.top, background, [(frame.time_s, frame.view) for frame in segment.frames])
        self.covered_at_rest = self.enlarged(self.tracked.at_rest.person)
        self.colours = Colours(self.top, places, background, self.covered_at_rest)
        people = [self.enlarged(each.person) for each in self.tracked.people]
        self.cards = CardMotion(places, segment, self.colours, self.covered_at_rest, people)
        self.departures = departures(places, segment, self.cards, self.colours, people)
        moved = (track for track in self.tracked.tracks if track.moved)
        self.stops = [(track, stop) for track in moved for stop in stops_of(track)]

    def enlarged(self, mask: Array) -> Array:
        return cv2.resize(mask.view(np.uint8), self.top.shape[::-1], interpolation=cv2.INTER_NEAREST).view(bool)


class Measurements(Scene):
    """Of the competitive game, in which everything that covers the mat is one of two players'."""

    def __init__(self, places: Places, segment: Segment, thresholds: Thresholds) -> None:
        super().__init__(places, segment)
        self.thresholds, self.closeups, self.rest_s = thresholds, segment.closeups, segment.rest[0].time_s
        self.hands = strokes_of(self.tracked)
        self.strokes = [stroke for stroke in self.hands if stroke.moved]
        self.owners = owners_of(self.top, self.tracked, self.hands)
        #: (frames, cards, parts): 1 under A, 2 under B
        self.cover = np.array([cv2.dilate(owner, disc(7))[self.cards.parts] for owner in self.owners])
        self.cards_lost = {sign: self._cards_lost(segment, sign) for sign in (-1, 1) if self.departures}

    @property
    def lunged(self) -> bool:
        """Whether somebody came over the cards, though their head may have hidden the hand."""
        return bool(((self.cover > 0) & (self.cover[0] == 0)).mean(axis=2).sum(axis=1).max() > LUNGE_CARDS)

    def stroke_of(self, track: Track) -> Stroke:
        return self.hands[self.tracked.tracks.index(track)]

    def stops_of(self, stroke: Stroke) -> list[Stop]:
        return [stop for track, stop in self.stops if track.detections is stroke.detections]

    def _cards_lost(self, segment: Segment, sign: int) -> float:
        """How many cards' worth of paper a territory has lost."""
        top, places, field = self.top, self.places, self.top.calibration
        territory = top.inside & (sign * top.mm[..., 1] > field.gap_mm / 2) & (self.owners[-1] == 0)
        before, after = (
            cv2.morphologyEx((self.colours.card_share(frame) > 0.5).view(np.uint8), cv2.MORPH_CLOSE, np.ones((2, 2)))
            for frame in (segment.rest[-1], segment.frames[-1])
        )
        in_view = places.mask() & ~self.covered_at_rest
        one_card = before[in_view].sum() / max(in_view.sum(), 1) * field.card_width_mm * field.card_height_mm
        counted = territory & ~places.mask(np.flatnonzero(self.cards.final_mm < MOVED_MM), grow_mm=2)
        return float((int(before[counted].sum()) - int(after[counted].sum())) * VIEW_MM**2 / max(one_card, 1))


@dataclass(frozen=True)
class Contact:
    """A hand met a card, or drove it through another."""

    card: int
    player: Side
    stroke: Stroke | None  # None where the player's own head or body hid the hand
    time_s: float
    sigma_s: float
    sure: float = 1.0
    player_sure: float = 1.0
    part: Literal["hand", "arm"] = "hand"
    through: int | None = None
    heading_deg: float = 0.0
    grounds: tuple[Features, ...] = ()  # for `sure`, and then for `player_sure`
