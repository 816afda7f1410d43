"""Follows the cards from still to still: takes, sends, closed gaps, covered cards and a knocked camera."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.field import Calibration, FieldSizes, Points
from calibration.fit import refit
from calibration.knock import KNOCK_MM, after_knock
from calibration.plane import card_shape, poses
from referee.events import Layout, PlacedCard, Side
from referee.messages import BadValue
from vision.cards import proposals
from vision.cards.edges import edge_width_mm, snap
from vision.cards.naming import CLEAR
from vision.cards.picture import USUAL_EDGE_MM, Floats, Image, Picture
from vision.cards.picture import outline as outline_of
from vision.cards.search import Search
from vision.layout import rows
from vision.layout.mat import MatStill, mat_among, view_of

_OWN_PICTURE_MM = np.array([20, 30])  # half the lettered part of a face
_NUDGE_MM = 6  # how far from its place a card is sought by its own picture
_SAME_PICTURE = 0.85  # correlation; two poems that share their first column reach 0.7
_UNMOVED_MM = 0.5
_TRUE_SHAPE_MM = 1.2  # four sides that make a card this exactly were not pulled aside by a finger
_MOST_MISSES = 8  # readings a still may waste on hands and sleeves
_CLOSE_SECOND = 8.0  # in a reading's score: about two kana
_GOOD_ENOUGH_MM = 3.0  # a calibration this good is left alone
_TAP_MM = 8.0  # how far from its middle a finger on the screen may point at a card
_SWEEP = 4  # more cards than this never all leave at once


@dataclass
class _TrackedCard:
    face: Points  # in the picture's pixels
    own_picture: Floats | None = None
    off_centre: Points | float = 0.0  # from the middle of `own_picture` to the middle of the card
    beside: Points | None = None  # how the mat looked next to it
    seen: bool = True
    at_rest: bool = False


class LayoutTracker:
    """Give it stills in order of time, taken while the cards are at rest."""

    def __init__(
        self, calibration: Calibration, sizes: FieldSizes | None = None, known: Iterable[PlacedCard] = ()
    ) -> None:
        """`known` are cards that a survey found. They are kept even if the first stills show them covered."""
        self._sizes = sizes or FieldSizes()
        self._cards: dict[int, _TrackedCard] = {}
        self._time_s = calibration.start_s
        self._places: dict[tuple[int, int], Points] = {}  # an outline for every place that a card has lain in
        self.corrections: dict[int, int] = {}  # from what a card reads as, to what a person says that it is
        self._edge_mm = USUAL_EDGE_MM
        self._card_descriptor: Points | None = None
        self._mat_descriptor: Points | None = None
        self._covered: tuple[Side, ...] = ()
        self._adopt(calibration)
        for card in known:
            self._cards[card.poem] = _TrackedCard(
                rows.face_at(calibration, card.x_mm, card.y_mm, self._edge_mm), seen=False
            )

    @property
    def calibration(self) -> Calibration:
        return self._calibration

    def layout(self) -> Layout:
        cards = tuple(rows.placed(self._calibration, poem, outline) for poem, outline in self.outlines().items())
        unseen = tuple(sorted(poem for poem, card in self._cards.items() if not card.seen))
        return Layout(self._time_s, cards, unseen, covered=self._covered)

    def outlines(self) -> dict[int, Points]:
        """Each card's outer corners in millimetres, as it is read: top left, top right, bottom right, bottom left."""
        poems, shape = sorted(self._cards), card_shape(self._sizes)
        faces = np.array([self._cards[poem].face for poem in poems]).reshape(-1, 4, 2)
        centres, turns, _ = poses(self._calibration.to_mm(faces), shape)
        return {
            poem: centre + shape @ np.array([[cos, sin], [-sin, cos]])
            for poem, centre, cos, sin in zip(poems, centres, np.cos(turns), np.sin(turns), strict=True)
        }

    def look(self, image: Image, time_s: float, spent: Collection[int] = ()) -> None:
        """No long search is made for the `spent` cards, which are expected to have left."""
        picture = Picture(image)
        if picture.size != self._calibration.size:
            raise BadValue(
                "the calibration is for a picture of {expected}, not {size}",
                expected=self._calibration.size,
                size=picture.size,
            )
        self._time_s = time_s
        mat = MatStill(self._view, image)
        shifts = self._match(mat)
        if self._follow_knock(picture, shifts):
            mat = MatStill(self._view, image)
            shifts = self._match(mat)
        for poem, card in self._cards.items():
            card.seen = poem in shifts
            # A card that has just moved is measured once more: a finger or blur may have spoilt the first outline.
            if card.seen and ((moved := np.linalg.norm(shifts[poem]) > _UNMOVED_MM) or not card.at_rest):
                self._cards[poem] = replace(self._nudged(card, shifts[poem], picture, mat), at_rest=not moved)
        self._read_the_rest(picture, mat, spent)
        for poem in self._taken(mat):
            del self._cards[poem]
        self._covered = self._sides_covered(mat)
        self._refine()

    def name_card(self, image: Image, at_px: tuple[float, float], poem: int) -> None:
        """A person says which card lies at this point."""
        at_mm = self._calibration.to_mm(np.array(at_px))
        half = np.array([self._sizes.card_width_mm, self._sizes.card_height_mm]) / 2
        here = [each for each, card in self._cards.items() if (np.abs(self._centre_mm(card.face) - at_mm) < half).all()]
        if here:
            self.heed({next((was for was, now in self.corrections.items() if now == here[0]), here[0]): poem}, here[0])
            return
        y_mm = np.sign(at_mm[1]) * self._calibration.row_y_mm(self._calibration.row_at(abs(at_mm[1])))
        face = rows.face_at(self._calibration, at_mm[0], y_mm, self._edge_mm)
        snapped, sides, _ = snap(Picture(image), face, _TAP_MM)
        if (np.abs(at_mm) < self._calibration.corners_mm[2]).all():
            self._cards[poem] = self._enrol(
                snapped if sides == 4 else face, MatStill(self._view, image)
            ) or _TrackedCard(face)

    def heed(self, corrections: Mapping[int, int], now_named: int | None = None) -> None:
        """Two cards are often read as each other, so one that had the new name takes the old."""
        for read_as, poem in corrections.items():
            old = now_named or read_as
            if old in self._cards and old != poem and (now_named or poem not in self._cards):
                card, other = self._cards.pop(old), self._cards.pop(poem, None)
                self._cards |= {poem: card} | ({old: other} if other else {})
            self.corrections[read_as] = poem

    def _adopt(self, calibration: Calibration) -> None:
        self._calibration, self._view = calibration, view_of(calibration)
        self._slots = np.array(list(rows.slots(calibration)))

    def _centre_mm(self, face: Points) -> Points:
        return np.asarray(self._calibration.to_mm(face).mean(axis=0))

    def _enrol(self, face: Points, mat: MatStill) -> _TrackedCard | None:
        centre_mm = self._centre_mm(face)
        centre = self._view.to_view(centre_mm)
        own_picture = mat.ink(centre.round().astype(int), _OWN_PICTURE_MM)
        if own_picture is None:
            return None
        return _TrackedCard(
            face, own_picture, centre - centre.round(), mat.beside(centre_mm, self._sizes.card_height_mm)
        )

    def _match(self, mat: MatStill) -> dict[int, Points]:
        """How far each card that still shows its own picture has moved, in millimetres."""
        shifts = {}
        for poem, card in self._cards.items():
            centre = self._view.to_view(self._centre_mm(card.face))
            around = mat.ink(centre.round().astype(int), _OWN_PICTURE_MM + _NUDGE_MM)
            if around is None or card.own_picture is None:
                continue
            likeness = cv2.matchTemplate(around, card.own_picture, cv2.TM_CCOEFF_NORMED)
            _, best, _, (x, y) = cv2.minMaxLoc(likeness)
            if best >= _SAME_PICTURE and min(x, y) > 0 and max(x, y) < 2 * _NUDGE_MM:
                peak = np.array([x + _vertex(*likeness[y, x - 1 : x + 2]), y + _vertex(*likeness[y - 1 : y + 2, x])])
                shifts[poem] = (centre.round() + peak - _NUDGE_MM + card.off_centre - centre) * (1, -1)
        return shifts

    def _shifted(self, face: Points, by_mm: Points) -> Points:
        return self._calibration.to_px(self._calibration.to_mm(face) + by_mm)

    def _nudged(self, card: _TrackedCard, by_mm: Points, picture: Picture, mat: MatStill) -> _TrackedCard:
        """A card that slid may also have turned, which its sides show."""
        face = self._shifted(card.face, by_mm)
        snapped, sides, _ = snap(picture, face, 3.0)
        shape = self._calibration.to_mm(rows.face_at(self._calibration, 0, 0, self._edge_mm, 0))
        agrees = sides == 4 and np.abs(poses(self._calibration.to_mm(snapped[None]), shape)[2]).max() < _TRUE_SHAPE_MM
        return self._enrol(snapped if agrees else face, mat) or card

    def _follow_knock(self, picture: Picture, shifts: dict[int, Points]) -> bool:
        unmoved = sum(np.linalg.norm(shift) < KNOCK_MM for shift in shifts.values())
        if len(self._cards) < 2 or self._card_descriptor is None or unmoved > 0.7 * len(shifts) > 2:
            return False
        now = {poem: self._shifted(self._cards[poem].face, shift) for poem, shift in shifts.items()}
        if len(now) < 0.6 * len(self._cards):
            search = Search(picture)
            for quads in proposals.by_paper(picture):
                search.try_each([quad[::-1] for quad in quads] if self._calibration.mirrored else quads, _MOST_MISSES)
            now |= {card.poem: card.face for card in search.found if card.poem in self._cards}
        before = np.array([self._cards[poem].face for poem in now])
        knocked = after_knock(self._calibration, before, np.array(list(now.values())), self._time_s)
        if knocked is None:
            return False
        for card in self._cards.values():
            card.face = knocked.to_px(self._calibration.to_mm(card.face))
        self._places = {key: knocked.to_px(self._calibration.to_mm(px)) for key, px in self._places.items()}
        self._adopt(knocked)
        return True

    def _read_the_rest(self, picture: Picture, mat: MatStill, spent: Collection[int]) -> None:
        """Names whatever descriptors like a card and is not one that was just recognised."""
        first = self._card_descriptor is None or not self._cards
        search = Search(picture, [card.face for card in self._cards.values() if card.seen])
        whole_view = (0, 0, *mat.grey.shape[::-1])
        if first:
            self._try_papers(search, mat, whole_view)
            if search.found:
                self._edge_mm = edge_width_mm(picture, [card.face for card in search.found])
            self._take_in(search, mat)
        self._learn_descriptors(mat)
        if self._card_descriptor is None or self._mat_descriptor is None:
            return
        likely = mat.like_cards(self._card_descriptor, self._mat_descriptor)
        self._clear_seen(likely)
        for contour in cv2.findContours(likely, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            self._try_papers(search, mat, (x - 45, y - 50, width + 90, height + 100))
        self._take_in(search, mat)
        # What has no outline, under a finger or the edge of a shadow, is sought where it was and then along the rows.
        self._clear_seen(likely)
        vacated = [self._centre_mm(card.face) for card in self._cards.values() if not card.seen]
        self._slots = np.roll(self._slots, len(self._slots) // 5, axis=0)  # so that none is always past the limit
        places = np.array([*vacated, *self._slots])
        x, y = self._view.to_view(places).round().astype(int).clip(0, np.array(likely.shape[::-1]) - 1).T
        limit = search.wasted + _MOST_MISSES * (10 if first else 1)
        for x_mm, y_mm in places[likely[y, x] > 0]:
            if search.wasted < limit:
                search.try_upright(rows.face_at(self._calibration, x_mm, y_mm, self._edge_mm), true_size=True)
        self._take_in(search, mat)
        # Before a card is given up, it is sought everywhere: it may have been sent into quite another light.
        if not first and set(self._taken(mat)) - set(spent):
            self._try_papers(search, mat, whole_view)
            self._take_in(search, mat)

    def _clear_seen(self, likely: Image) -> None:
        reach = np.array([self._sizes.card_width_mm, self._sizes.card_height_mm]) - 10
        for card in self._cards.values():
            if card.seen:
                centre = self._view.to_view(self._centre_mm(card.face))
                (left, top), (right, bottom) = np.maximum([centre - reach, centre + reach], 0).astype(int)
                likely[top:bottom, left:right] = 0

    def _try_papers(self, search: Search, mat: MatStill, box: tuple[int, ...]) -> None:
        known = np.zeros(mat.grey.shape, np.uint8)
        seen = np.array([card.face for card in self._cards.values() if card.seen]).reshape(-1, 4, 2)
        for face in self._view.to_view(self._calibration.to_mm(seen)).round().astype(np.int32):
            cv2.fillConvexPoly(known, face, 1)
        for mm in mat.papers(box, self._sizes, known):
            middle = mm.mean(axis=0)
            if (np.abs(middle) < self._calibration.corners_mm[2] + 10).all():
                # Most likely its top faces the gap.
                top = int(((mm + np.roll(mm, -1, axis=0))[:, 1] * -np.sign(middle[1])).argmax())
                search.try_quad(self._calibration.to_px(np.roll(mm, -top, axis=0)), likely_upright=True)

    def _take_in(self, search: Search, mat: MatStill) -> None:
        for rough in sorted(search.hand_over(), key=lambda named: -named.score):
            named = rows.trued(search.picture, rough, self._calibration, self._edge_mm)
            outline = self._calibration.to_mm(outline_of(named.face, self._edge_mm))
            if not rows.in_play(self._calibration, outline):
                continue
            here = self._missing_from(outline.mean(axis=0))
            # Half a card can read as a poem that starts alike; the one that lay here is the likelier.
            poem = here if here and named.scores[here - 1] > named.score - _CLOSE_SECOND else named.poem
            meant = self.corrections.get(poem, poem)
            # A card that reads as the misread one may also be that poem's own.
            poem = poem if meant in self._cards and self._cards[meant].seen else meant
            known = self._cards.get(poem)
            if known and (known.seen or (poem == here and not named.outlined)):
                known.seen = True  # if partly covered, the earlier outline and picture are the better ones
                continue
            # A card never seen before needs more to vouch for it: it may have come from the next match.
            laid = rows.in_row(self._calibration, outline) and (named.outlined or named.score >= CLEAR)
            if (known or (laid and named.sure > 0.8)) and (card := self._enrol(named.face, mat)):
                self._cards[poem] = card

    def _missing_from(self, centre_mm: Points) -> int | None:
        missing = ((poem, card) for poem, card in self._cards.items() if not card.seen)
        return next(
            (poem for poem, card in missing if np.linalg.norm(self._centre_mm(card.face) - centre_mm) < _NUDGE_MM), None
        )

    def _learn_descriptors(self, mat: MatStill) -> None:
        """Light changes, so cards and mat are judged by how those in plain sight look now."""
        centres = np.array([self._centre_mm(card.face) for card in self._cards.values() if card.seen])
        if len(centres):
            some = centres[:: 1 + len(centres) // 12]
            self._card_descriptor = np.median(mat.descriptors(some, (32, 48)), axis=0)
            strips = np.array([mat.beside(centre, self._sizes.card_height_mm) for centre in some]).reshape(-1, 4)
            self._mat_descriptor = np.median(strips, axis=0)

    def _taken(self, mat: MatStill) -> list[int]:
        """The cards whose places show only mat and other cards."""
        missing = [poem for poem, card in self._cards.items() if not card.seen]
        if not missing or self._mat_descriptor is None or len(missing) == len(self._cards) > _SWEEP:
            return []
        faces = np.array([card.face for card in self._cards.values() if card.seen]).reshape(-1, 4, 2)
        seen_mm = self._calibration.to_mm(faces)
        return [
            poem
            for poem in missing
            for card in [self._cards[poem]]
            if mat.is_bare(self._centre_mm(card.face), mat_among(card.beside, self._mat_descriptor), seen_mm)
        ]

    def _sides_covered(self, mat: MatStill) -> tuple[Side, ...]:
        """Those with a place for a card that shows neither a card nor bare mat."""
        if self._mat_descriptor is None:
            return ()
        layout = self.layout()
        seen = [card for card in layout.cards if card.poem not in layout.unseen]
        faces_mm = self._calibration.to_mm(np.array([self._cards[card.poem].face for card in seen]).reshape(-1, 4, 2))
        places = np.array(list(rows.free_places(self._calibration, seen)))
        hidden = [place[1] for place in places if not mat.is_bare(place, self._mat_descriptor[None], faces_mm)]
        hidden += [card.y_mm for card in layout.cards if card.poem in layout.unseen]
        return tuple(sorted({"A" if y_mm < 0 else "B" for y_mm in hidden}))

    def _refine(self) -> None:
        """Cards laid in new places show more of the field. Those that left still count, so an edge never empties."""
        if self._calibration.error_mm <= _GOOD_ENOUGH_MM:
            return
        known = len(self._places)
        for poem, outline in self.outlines().items():
            card = rows.placed(self._calibration, poem, outline)
            place = (round(card.x_mm / self._sizes.card_width_mm), (card.row + 1) * int(np.sign(card.y_mm)))
            self._places.setdefault(place, outline_of(self._cards[poem].face, self._edge_mm))
        if len(self._places) > max(known, 2):
            try:
                better = refit(self._calibration, np.array(list(self._places.values())), self._sizes)
            except ValueError:
                return
            if better.error_mm < 0.8 * self._calibration.error_mm:
                self._adopt(better)


def _vertex(before: float, at: float, after: float) -> float:
    """Where a parabola through three neighbouring values peaks."""
    return float((before - after) / (2 * min(before - 2 * at + after, -1e-6)))
