"""Follows the cards from still to still. Each is compared with its own picture, and only what changed is read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.field import BadCalibration, Calibration, FieldSizes, Points, as_pairs
from calibration.knock import after_knock
from calibration.plane import card_shape, poses
from referee.events import LyingCard, Spread
from vision.cards.readers import Found, Reader
from vision.frame import Frame, Image
from vision.layout.ground import fit_ground, hull_distance_mm
from vision.view.colours import TINT, tones
from vision.view.masks import Array
from vision.view.top import TopView, top_view

FEWEST = 3  # cards from which a plane can be had
BORDER_MM = 190  # round the box. The flat picture has one pixel a millimetre
STRAYED_MM = 170.0  # a card further than this outside the deal has been taken out of play
RING_MM = 16  # of mat round a card: the reach of a nudge, and where a hand that covered the card would show too
SAME = 0.62  # correlation of a card with its own picture
STILL_THERE = 0.85  # more is asked of one that was read, since a look-alike may have been sent to its place
NUDGED_MM = 0.8
NEW_DEAL = 10  # cards that had gone and are back. Face-up piles show one each
SURE = 0.6
THOROUGH_LOOKS = 3  # at first, unnamed paper is read again even where nothing has changed


@dataclass(frozen=True)
class Lying:
    centre: complex  # millimetres
    turn: float
    picture: Array | None = None  # with its ring, upright; None until it has been seen
    sure: float = 1.0
    seen: bool = False


class SpreadTracker:
    def __init__(self, reader: Reader, sizes: FieldSizes, in_rows: bool, calibration: Calibration) -> None:
        self._reader, self._sizes, self._in_rows, self.calibration = reader, sizes, in_rows, calibration
        self.cards: dict[int, Lying] = {}
        self.gone: set[int] = set()
        self._shape = card_shape(sizes) @ (1, 1j)
        self.extent = calibration.corners_mm[None]  # of the deal
        self._searched: Array | None = None
        self._looks = 0
        self.time_s = 0.0

    @classmethod
    def survey(cls, still: Frame, reader: Reader, sizes: FieldSizes, in_rows: bool) -> "SpreadTracker | None":
        found = reader.anywhere(still.image)
        if len(found) < FEWEST:
            return None
        try:
            ground = fit_ground(found, still.image.shape[1::-1], sizes, in_rows, still.time_s)
        except BadCalibration:
            return None
        tracker = cls(reader, sizes, in_rows, ground)
        tracker._place(replace(card, corners=ground.to_mm(card.corners)) for card in found)
        tracker.extent = np.array(list(tracker.outlines().values()))
        tracker.look(still)
        return tracker

    def restore(self, deal: Spread, latest: Spread) -> None:
        """Carries on from what was stored. The next look reads every card again."""

        def lying(spread: Spread) -> dict[int, Lying]:
            return {c.poem: Lying(complex(c.x_mm, c.y_mm), float(np.radians(c.angle_deg))) for c in spread.cards}

        self.cards = lying(deal)
        self.extent = np.array(list(self.outlines().values()))
        self.cards, self.gone = lying(latest), self.cards.keys() - lying(latest).keys()

    def copy(self) -> "SpreadTracker":
        twin = SpreadTracker(self._reader, self._sizes, self._in_rows, self.calibration)
        vars(twin).update(vars(self), cards=dict(self.cards), gone=set(self.gone))
        return twin

    def outlines(self) -> dict[int, Points]:
        return {poem: self._outline(card) for poem, card in self.cards.items()}

    @property
    def unseen(self) -> tuple[int, ...]:
        return tuple(sorted(poem for poem, card in self.cards.items() if not card.seen))

    def spread(self) -> Spread:
        cards = (
            LyingCard(
                poem,
                ("A" if card.centre.imag < 0 else "B") if self._in_rows else None,
                round(card.centre.real, 1),
                round(card.centre.imag, 1),
                round(float(np.degrees(card.turn)), 1),
                as_pairs(self.calibration.to_px(self._outline(card)).round(1)),
            )
            for poem, card in sorted(self.cards.items())
        )
        return Spread(self.time_s, tuple(cards), self.unseen)

    def look(self, still: Frame, read: Collection[int] = ()) -> bool:
        """A card that was `read` has gone unless it is seen in its place. Returns whether there is a new deal."""
        self.time_s, self._looks = still.time_s, self._looks + 1
        flat, before = self._view.of(still.image), self.cards
        self.cards = {poem: self._again(flat, card, poem in read) for poem, card in before.items()}
        if self._knocked(still, before):
            flat = self._view.of(still.image)
            self.cards = {poem: self._again(flat, card, poem in read) for poem, card in before.items()}
        found = self._search(flat)
        back = [card for card in found if card.poem in self.gone or (card.poem in read and card.poem in self.unseen)]
        if len(back) >= max(FEWEST + 1, min(NEW_DEAL, (len(self.gone) + len(self.cards)) // 2)):
            return True
        self._place(card for card in found if card.poem not in read or self._in_its_place(card))
        for poem, card in list(self.cards.items()):
            if card.picture is None and card.seen:
                self.cards[poem] = replace(card, picture=self._cut(flat, card))
            elif not card.seen and (poem in read or self._left_bare(flat, card)):
                self.gone.add(poem)
                del self.cards[poem]
        return False

    def _outline(self, card: Lying) -> Points:
        corners = card.centre + self._shape * np.exp(1j * card.turn)
        return np.column_stack([corners.real, corners.imag])

    def _in_its_place(self, card: Found) -> bool:
        was = self.cards.get(card.poem)
        return was is not None and abs(complex(*card.corners.mean(axis=0)) - was.centre) < self._sizes.card_height_mm

    def _place(self, found: Iterable[Found]) -> None:
        for card in sorted(found, key=lambda card: -card.sure):
            (centre,), (turn,), _ = poses(card.corners[None], card_shape(self._sizes))
            there = [other for other in self.cards.values() if other.seen and abs(other.centre - complex(*centre)) < 15]
            twice = card.poem in self.cards and self.cards[card.poem].seen
            if card.sure >= SURE and not there and not twice and hull_distance_mm(self.extent, centre) < STRAYED_MM:
                self.cards[card.poem] = Lying(complex(*centre), float(turn), None, card.sure, True)
                self.gone.discard(card.poem)

    @property
    def _view(self) -> TopView:
        return top_view(self.calibration, (BORDER_MM, BORDER_MM), 1.0)

    def _cut(self, flat: Image, card: Lying) -> Array:
        size = round(self._sizes.card_width_mm) + 2 * RING_MM, round(self._sizes.card_height_mm) + 2 * RING_MM
        cos, sin = np.cos(card.turn), np.sin(card.turn)
        axes = np.array([[cos, sin], [-sin, cos]])
        origin = self._view.to_view(np.array([card.centre.real, card.centre.imag])) - axes @ (np.array(size) - 1) / 2
        return cv2.warpAffine(flat, np.c_[axes, origin], size, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)

    def _again(self, flat: Image, card: Lying, read: bool) -> Lying:
        if card.picture is None:
            return card
        inset = RING_MM + 5  # the edge is the same on every card
        own = _detail(card.picture)[inset:-inset, inset:-inset]
        _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(_detail(self._cut(flat, card)), own, cv2.TM_CCOEFF_NORMED))
        shift = complex(x - inset, inset - y) * np.exp(1j * card.turn)
        if best < (STILL_THERE if read else SAME):
            return replace(card, seen=False)
        return replace(card, centre=card.centre + shift * (abs(shift) > NUDGED_MM), seen=True)

    def _knocked(self, still: Frame, before: dict[int, Lying]) -> bool:
        """Follows the camera, if most of the cards seem to have moved together."""
        shown = [poem for poem, card in before.items() if card.seen and card.picture is not None]
        stayed = [
            poem for poem in shown if self.cards[poem].seen and abs(self.cards[poem].centre - before[poem].centre) < 1.5
        ]
        if len(shown) < FEWEST + 1 or len(stayed) > len(shown) / 3:
            return False
        now = {card.poem: card.corners for card in self._reader.anywhere(still.image) if card.poem in before}
        then = np.array([self.calibration.to_px(self._outline(before[poem])) for poem in now])
        moved = after_knock(self.calibration, then, np.array(list(now.values())), still.time_s)
        self.calibration = moved or self.calibration
        return moved is not None

    def _left_bare(self, flat: Image, card: Lying) -> bool:
        """Whatever hid a card would also hide some of the mat round it."""
        if card.picture is None:
            return False
        change = cv2.blur(tones(self._cut(flat, card)) - tones(card.picture), (5, 5))
        ring = np.ones(change.shape[:2], bool)
        ring[RING_MM - 4 : 4 - RING_MM, RING_MM - 4 : 4 - RING_MM] = False
        light = np.median(change[ring][:, 0])
        same = np.asarray((np.abs(change - (light, 0, 0)) < (0.15, TINT, TINT)).all(axis=2))
        return bool(abs(light) < 0.6 and same[ring].mean() > 0.85 and same[~ring].mean() < 0.4)

    def _search(self, flat: Image) -> list[Found]:
        """Reads whatever looks like paper, has changed, and is no card that is known."""
        tone = tones(cv2.blur(flat[::2, ::2], (2, 2)))
        known = [self._view.to_view(self._outline(card)) for card in self.cards.values() if card.seen]
        taken = np.zeros(tone.shape[:2], np.uint8)
        for outline in known:
            cv2.fillConvexPoly(taken, np.round(outline / 2).astype(np.int32), 1)
        allowed = np.zeros_like(taken)
        cv2.fillConvexPoly(
            allowed, cv2.convexHull((self._view.to_view(self.extent.reshape(-1, 2)) / 2).astype(np.int32)), 1
        )
        where: Array = cv2.subtract(cv2.dilate(allowed, _square(STRAYED_MM)), cv2.dilate(taken, _square(2)))
        if known:
            faces = tone[cv2.erode(taken, _square(7)) > 0]
            paper = np.median(faces[faces[:, 0] >= np.median(faces[:, 0])], axis=0)
            light, red, blue = cv2.split(tone - paper)
            # Ink and figures are closed over.
            papery = ((cv2.magnitude(red, blue) < TINT) & (light > -0.8)).view(np.uint8)
            where &= cv2.morphologyEx(papery, cv2.MORPH_CLOSE, _square(4))
        last, self._searched = self._searched, _detail(flat[::2, ::2])
        if last is not None and self._looks > THOROUGH_LOOKS:
            change = cv2.blur(np.abs(self._searched - last), (9, 9))
            where &= cv2.dilate((change > 0.045).view(np.uint8), _square(16))
        where = cv2.morphologyEx(where, cv2.MORPH_OPEN, _square(5))
        count, patches, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(where, _square(50)))
        found = []
        for patch in range(1, count):
            left, top, width, height = boxes[patch, :4].tolist()
            own = (where * (patches == patch))[top : top + height, left : left + width]
            crop = flat[2 * top : 2 * (top + height), 2 * left : 2 * (left + width)]
            mask = np.asarray(cv2.resize(own, crop.shape[1::-1], interpolation=cv2.INTER_NEAREST), np.uint8)
            origin = np.array([2 * left, 2 * top])
            for card in self._reader.among(np.ascontiguousarray(crop), 1.0, mask, [each - origin for each in known]):
                found.append(replace(card, corners=self._view.to_mm(card.corners + origin)))
        return found


def _square(reach_mm: float) -> Array:
    """For masks of two millimetres a pixel."""
    return np.ones((round(reach_mm) | 1,) * 2, np.uint8)


def _detail(image: Image) -> Array:
    """Ink against the paper round it, whatever the light."""
    grey = np.log(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32) + 12)
    return np.asarray(cv2.GaussianBlur(grey, (5, 5), 1.0) - cv2.blur(grey, (11, 11)))
