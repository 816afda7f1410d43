"""Follows the face-up cards from frame to frame, and says when one is shown that had not been."""

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from calibration.field import Calibration, Points, as_pairs
from vision.cards.picture import Image, overlap
from vision.cards.pictures.finder import PictureCard, PictureFinder
from vision.hands.bringing import Bringers, flat_field
from vision.hands.tracks import Track
from vision.layout.novelty import Novelty

SURE = 0.9
_SEARCHES = 2  # places searched in one frame; the rest wait for the next
_USUAL_HEIGHT = 1 / 12  # of the picture's longer side, until a card has been measured
_AT_REST, _REST_S = 0.04, 0.15  # a card that moves less than this share of its height, in this time, is lying
_SAME_PLACE = 0.15  # card heights
_WAIT_S = 0.2  # for the arm to be seen
_LOST_S = 0.8  # without a better look, a doubtful card is reported as it is
_LONGEST_WAIT_S = 2.5
_MISTAKEN_S = 0.7  # a faint card this soon before or after a clear one, at its place, was that one
_UNRESTED = 0.7  # the most that a played card is believed if it was never seen lying
_ROLL_CALL_S, _GONE_S = 1.0, 2.0
_CLEARED_S = 3.5  # with the latest cards out of sight for this long, they may have been gathered up to be dealt again
_LATEST = 4


@dataclass(frozen=True)
class Showing:
    time_s: float
    card: PictureCard  # at its clearest
    sure: float
    hand: Track | None
    field: Calibration  # in which the hand's path is measured
    runners_up: tuple[int, ...] = ()
    cleared_s: float | None = None  # when the mat was last cleared, after which any card counts again


@dataclass
class _Sightings:
    sights: list[tuple[float, PictureCard]] = field(default_factory=list)
    rivals: list[int] = field(default_factory=list)

    @property
    def best(self) -> PictureCard:
        return max((card for _, card in self.sights), key=lambda card: card.likeness)

    @property
    def rested(self) -> bool:
        last_s, last = self.sights[-1]
        return any(last_s - at_s >= _REST_S and _apart(card, last) < _AT_REST for at_s, card in self.sights)

    def is_mistaken_for(self, other: "_Sightings") -> bool:
        fainter = self.best.sure < SURE and other.best.likeness > self.best.likeness
        return fainter and all(other._was_at(card, at_s) for at_s, card in self.sights)

    def _was_at(self, card: PictureCard, time_s: float) -> bool:
        return any(
            abs(at_s - time_s) < _MISTAKEN_S and overlap(card.corners, own.corners) > 0.5 for at_s, own in self.sights
        )


def _apart(one: PictureCard, other: PictureCard) -> float:
    return float(np.linalg.norm(one.corners - other.corners, axis=1).mean() / one.height_px)


class Showings:
    def __init__(self, finder: PictureFinder, image: Image, time_s: float, *, laid: bool) -> None:
        """With `laid`, a card counts once it lies on the mat, and not while it is only held."""
        self._finder, self._laid = finder, laid
        self._novelty, self._bringers, self._size = Novelty(image, time_s), Bringers(), (image.shape[1], image.shape[0])
        self.lying = {card.poem: (time_s, card) for card in finder.find(image)}  # each with when it was last seen
        self.shown: set[int] = set()
        self._left = {poem: card for poem, (_, card) in self.lying.items()}  # no news, for as long as they stay put
        self._leaving: set[int] = set()
        self._heights = deque((card.height_px for card in self._left.values()), 15)
        self._spots: deque[Points] = deque(maxlen=12)  # where cards were laid
        self._latest: deque[int] = deque(maxlen=_LATEST)
        self._latest_s = time_s  # when one of those was last in sight
        self._cleared_s: float | None = None
        self._gathered: set[int] = set()  # what had been shown until then
        self._last_seen: dict[int, PictureCard] = {}
        self._tracks: dict[int, _Sightings] = {}
        self._called_s, self._usual_px = time_s, _USUAL_HEIGHT * max(image.shape)

    @property
    def height_px(self) -> float | None:
        return float(np.median(self._heights)) if self._heights else None

    @property
    def undecided_s(self) -> float | None:
        """When the earliest card was sighted that has not been reported yet."""
        return min((track.sights[0][0] for track in self._tracks.values()), default=None)

    def expect_again(self, poem: int) -> None:
        """The card is going back to a hand, so it is news once it has gone and come again."""
        self._leaving.add(poem)

    def see(self, image: Image, time_s: float) -> list[Showing]:
        self._novelty.see(image, time_s)
        height_px = self.height_px or self._usual_px
        self._bringers.see(image, time_s)
        followed = [track.sights[-1][1] for track in self._tracks.values() if time_s - track.sights[-1][0] < _LOST_S]
        cards = {card.poem: card for card in self._finder.confirm(image, followed)}
        spots = (spot for spot in self._novelty.spots(height_px) if not self._explained(spot, image, time_s, cards))
        for spot in islice(spots, _SEARCHES):
            cards = {card.poem: card for card in self._search(image, spot, height_px)} | cards
        if time_s - self._called_s >= _ROLL_CALL_S:
            self._called_s = time_s
            absent = [card for poem, (_, card) in self.lying.items() if poem not in cards]
            cards |= {card.poem: card for card in self._finder.confirm(image, absent)}
        for card in cards.values():
            self._sighted(card, time_s)
        for poem, (seen_s, card) in list(self.lying.items()):
            if time_s - seen_s > _GONE_S:
                del self.lying[poem]
                if poem in self._leaving:
                    self._leaving.remove(poem)
                    self.shown.discard(poem)
                    self._left[poem] = card
        if self._latest and time_s - self._latest_s > _CLEARED_S and not self._tracks:
            self._clear(time_s)
        return self.decided(time_s)

    def _clear(self, time_s: float) -> None:
        self._cleared_s, self._gathered, self.shown = time_s - _CLEARED_S / 2, self.shown, set()
        self._left |= self._last_seen
        self._latest.clear()

    def decided(self, time_s: float) -> list[Showing]:
        """In order of time. At the end of the footage, ask with a time far beyond it."""
        showings = []
        for poem, track in list(self._tracks.items()):
            first_s, last_s = track.sights[0][0], track.sights[-1][0]
            settled = track.rested or not self._laid
            clear = settled and track.best.sure >= SURE and time_s - first_s >= _WAIT_S
            if not clear and time_s - last_s < _LOST_S and time_s - first_s < _LONGEST_WAIT_S:
                break
            del self._tracks[poem]
            if rival := next((other for other in self._tracks.values() if track.is_mistaken_for(other)), None):
                rival.rivals.append(poem)
            elif not self._under_a_clearer_card(track) and (settled or self._where_cards_are_laid(track)):
                showings.append(self._showing(track, 1.0 if settled else _UNRESTED))
        return showings

    def _showing(self, track: _Sightings, most_sure: float) -> Showing:
        (time_s, first), best = track.sights[0], track.best
        self.shown.add(best.poem)
        self._latest.append(best.poem)
        self._latest_s = max(self._latest_s, track.sights[-1][0])
        self._spots.append(track.sights[-1][1].centre)
        height_px = self.height_px or best.height_px
        hand, field = self._bringers.of(first.centre, height_px, time_s), flat_field(self._size, height_px)
        return Showing(time_s, best, min(best.sure, most_sure), hand, field, tuple(track.rivals), self._cleared_s)

    def _under_a_clearer_card(self, track: _Sightings) -> bool:
        others = (_Sightings([look]) for poem, look in self.lying.items() if poem != track.best.poem)
        return any(map(track.is_mistaken_for, others))

    def _where_cards_are_laid(self, track: _Sightings) -> bool:
        last = track.sights[-1][1]
        return any(np.linalg.norm(last.centre - spot) < last.height_px for spot in self._spots)

    def _explained(self, spot: Points, image: Image, time_s: float, cards: dict[int, PictureCard]) -> bool:
        """By a whole card that is known to lie there, which is far cheaper to check than to find."""
        near = [card for _, card in self.lying.values() if np.linalg.norm(card.centre - spot) < 0.4 * card.height_px]
        for card in sorted(near, key=lambda card: -self.lying[card.poem][0])[:1]:
            for now in [cards[card.poem]] if card.poem in cards else self._finder.confirm(image, [card]):
                cards[now.poem] = now
                return now.sure >= SURE and now.shown > 0.8
        return False

    def _search(self, image: Image, spot: Points, height_px: float) -> list[PictureCard]:
        reach = height_px * (1.0 if self._heights else 1.8)
        (left, top), (right, bottom) = np.maximum(spot - reach, 0).astype(int), (spot + reach).astype(int)
        cards = self._finder.find(image[top:bottom, left:right], self.height_px)
        return [replace(card, corners_px=as_pairs(card.corners + np.array([left, top]))) for card in cards]

    def _sighted(self, card: PictureCard, time_s: float) -> None:
        self.lying[card.poem] = time_s, card
        if card.sure >= SURE or not self._heights:
            self._heights.append(card.height_px)
        self._last_seen[card.poem] = card
        if card.poem in self._latest:
            self._latest_s = time_s
        left = self._left.get(card.poem)
        stayed = left is not None and _apart(left, card) < _SAME_PLACE
        if stayed and card.poem in self._gathered and not self.shown:  # they were only hidden
            self.shown, self._gathered, self._cleared_s = self._gathered, set(), None
            self._latest.append(card.poem)
            self._latest_s = time_s
        if card.poem not in self.shown and not stayed:
            self._tracks.setdefault(card.poem, _Sightings()).sights.append((time_s, card))
