"""Follows cards that are too small to read for certain, by their places, their pictures and weak readings."""

from collections.abc import Collection, Iterable, Mapping

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from calibration.field import Calibration, FieldSizes, Points, project
from calibration.knock import after_knock
from referee.events import NAMELESS, PlacedCard, is_nameless
from vision.cards.glimpses import Glimpse, likeness, sure_names
from vision.cards.paper import Look
from vision.cards.picture import Image, Picture
from vision.layout import rows, unread
from vision.layout.advice import SMALLEST_CARD_PX, UNREADABLE_PX, smallest_card_px
from vision.layout.mat import MatStill, mat_among
from vision.layout.tracker import LayoutTracker, TrackedCard

# How seldom each thing happens to a card between two stills, as minus the logarithm of its chance.
_SLID, _MOVED = 2.5, 6.5  # along its row, to close a gap; to anywhere else, as a sent card does
_COVERED, _LEFT_IF_STRUCK, _LEFT, _LEFT_THOUGH_ANOTHER_WAS_STRUCK = 1.5, 2.0, 7.0, 11.0
_CAME_BACK, _CAME_INTO_SIGHT, _FROM_NOWHERE = 8.0, 5.0, 10.0
_IN_PLACE_MM, _SLIDES_MM = 14.0, 120.0
_UNCHANGED = 0.8  # a picture this like the last needs no reading, once its card has been read enough
_REMEMBERED = 4  # of the cards that have left: one that was overlooked is soon put back
_BLEED_MM = 9.0  # two pixels, which share one colour in a video
_NO_WAY = 1e3


def tracker_for(
    calibration: Calibration, sizes: FieldSizes | None = None, known: Iterable[PlacedCard] = ()
) -> LayoutTracker:
    known = tuple(known)
    least_px = SMALLEST_CARD_PX if calibration.low else UNREADABLE_PX
    faint = smallest_card_px(calibration) < least_px or any(is_nameless(card.poem) for card in known)
    return (PaperTracker if faint else LayoutTracker)(calibration, sizes, known)


class PaperTracker(LayoutTracker):
    def __init__(
        self, calibration: Calibration, sizes: FieldSizes | None = None, known: Iterable[PlacedCard] = ()
    ) -> None:
        super().__init__(calibration, sizes, known)
        self._glimpses: dict[int, Glimpse] = {}
        self._departed: list[int] = []
        self._look: Look | None = None
        self._open_mat: Points | None = None
        self._grey: Image | None = None
        self._leaving: Mapping[int, float] = {}
        self._hidden_at_first: tuple[str, ...] | None = None
        # Well clear of any that had left before an interruption.
        self._next = max([NAMELESS, *(card + 100 for card in self._cards if is_nameless(card))])

    def expect(self, poem: int, disturbed: Mapping[int, float]) -> None:
        def chance(card: int) -> float:
            if poem in self._cards or not is_nameless(card):
                return float(card == poem)
            reads_so = self._glimpses[card].chances[poem - 1] if card in self._glimpses else 0.01
            return float(np.clip(disturbed.get(card, 0) + np.log(100 * reads_so + 0.1) / 8, 0, 1.3))

        self._leaving = {card: chance(card) for card in self._cards}

    def settle_names(self, read: Collection[int]) -> dict[int, int]:
        nameless = {card: self._glimpses[card] for card in self._cards if is_nameless(card) and card in self._glimpses}
        names = sure_names(nameless, {*read, *self._cards})
        self._rename(names)
        return names

    def chances_of(self, card: int) -> Points:
        known = self._glimpses.get(card)
        return known.chances if known and is_nameless(card) else super().chances_of(card)

    def _rename(self, names: Mapping[int, int]) -> None:
        super()._rename(names)
        self._departed = [card for card in self._departed if card not in names.values()]
        self._glimpses = {
            card: each for card, each in self._glimpses.items() if card in names or card not in names.values()
        }
        self._glimpses = {names.get(card, card): glimpse for card, glimpse in self._glimpses.items()}

    def _follow(self, picture: Picture, spent: Collection[int]) -> MatStill:
        self._follow_camera(picture)
        mat, faces = MatStill(self._view, picture.image), self._faces(picture)
        glimpses = self._glimpsed(picture, faces)
        self._departed = [card for card in self._departed if card not in self._cards]
        for lying in self._cards.values():
            lying.seen = False
        centres = self._calibration.to_mm(faces).mean(axis=1)
        if len(faces):
            self._open_mat = mat.open_mat(centres, self._calibration.corners_mm[2])
            self._mat_descriptor = self._open_mat[0]
        vacant = self._vacated(self._cards, mat, self._calibration.to_mm(faces))
        cards = [*self._cards, *self._departed]
        found = dict(zip(*linear_sum_assignment(self._costs(glimpses, centres, vacant, spent)), strict=True))
        owners = {int(place): cards[row] for row, place in found.items() if row < len(cards)}
        for place, (face, glimpse) in enumerate(zip(faces, glimpses, strict=True)):
            self._seen_at(owners.get(place), face, glimpse, mat)
        if len(faces) or not self._all_at_once(vacant):
            for card in vacant:
                if not self._cards[card].seen:
                    del self._cards[card]
                    if card in self._glimpses and card not in spent:
                        self._departed = [*self._departed[1 - _REMEMBERED :], card]
        if self._hidden_at_first is None and len(faces):
            self._hidden_at_first = self._sides_covered(mat)
        return mat

    def _is_bare(self, centre_mm: Points, beside: Points | None, mat: MatStill, others_mm: Points) -> bool:
        """The weave is sharp near the camera and gone at the far end, where a card's edge also tints the mat by it."""
        if self._open_mat is None:
            return False
        known = np.vstack([self._open_mat, mat_among(beside, self._open_mat[0])])
        blurred_mm = others_mm + np.sign(others_mm - others_mm.mean(axis=1, keepdims=True)) * _BLEED_MM
        return mat.is_bare(centre_mm, known, blurred_mm)

    def _faces(self, picture: Picture) -> Points:
        seen = unread.map_of(picture, self._calibration, self._sizes)
        look = self._look or unread.first_look(picture, seen, self._calibration, self._centres())
        if look is None:
            return np.empty((0, 4, 2))
        centres = unread.in_rows(seen, look, self._calibration, unread.PAST_THE_EDGE_MM)
        self._look = seen.look_of(centres) if len(centres) > 2 else look
        return unread.faces_at(picture, self._calibration, centres)

    def _centres(self) -> Points:
        return np.array([self._centre_mm(card.face) for card in self._cards.values()]).reshape(-1, 2)

    def _glimpsed(self, picture: Picture, faces: Points) -> list[Glimpse]:
        glimpses, cards, centres = [], list(self._cards), self._centres()
        for face in faces:
            glimpse, apart = Glimpse.of(picture, face), np.linalg.norm(centres - self._centre_mm(face), axis=1)
            last = self._glimpses.get(cards[apart.argmin()]) if apart.min(initial=np.inf) < _IN_PLACE_MM else None
            known = last and last.read_enough and likeness([last], [glimpse])[0, 0] > _UNCHANGED
            glimpses.append(glimpse if known else glimpse.read(picture, face))
        return unread.judged(glimpses)

    def _costs(
        self, glimpses: list[Glimpse], centres: Points, vacant: Collection[int], spent: Collection[int]
    ) -> Points:
        """Each card takes a place or is not seen, and each place has a card or a newcomer."""
        known = {card: self._glimpses.get(card) for card in (*self._cards, *self._departed)}
        count, lying = len(known), len(self._cards)
        across, along = np.abs(self._centres()[:, None] - centres).transpose(2, 0, 1)[::-1]
        slid = np.where(along < _IN_PLACE_MM, 0, np.where(along < _SLIDES_MM, _SLID, _MOVED))
        costs = np.full((count + len(centres),) * 2, _NO_WAY)
        costs[count:, len(centres) :] = 0
        costs[:lying, : len(centres)] = np.where(across < self._sizes.card_height_mm / 2, slid, _MOVED)
        costs[lying:count, : len(centres)] = _CAME_BACK
        unstruck = _LEFT_THOUGH_ANOTHER_WAS_STRUCK if max(self._leaving.values(), default=0) > 0.5 else _LEFT
        for row, (card, last) in enumerate(known.items()):
            costs[row, : len(centres)] -= Glimpse.log_odds(last, None if is_nameless(card) else card, glimpses)
            leaving = 1.3 if card in spent else self._leaving.get(card, 0)
            left = float(np.interp(leaving, [0, 0.5, 1, 1.3], [unstruck, _LEFT - 2, _LEFT_IF_STRUCK, 0]))
            costs[row, len(centres) + row] = 0 if row >= lying else left if card in vacant else min(left, _COVERED)
        for place, (_, y_mm) in enumerate(centres):
            hidden = self._hidden_at_first is None or ("A" if y_mm < 0 else "B") in self._hidden_at_first
            new = _CAME_INTO_SIGHT if hidden else _FROM_NOWHERE
            costs[count + place, place] = new if glimpses[place].lettered else 0
        return costs

    def _seen_at(self, card: int | None, face: Points, glimpse: Glimpse, mat: MatStill) -> None:
        if card is None and not glimpse.lettered:
            return
        if card is None:
            card = self._next = self._next + 1
        self._departed = [each for each in self._departed if each != card]
        beside = mat.beside(self._centre_mm(face), self._sizes.card_height_mm)
        self._cards[card] = TrackedCard(face, beside=beside)
        self._glimpses[card] = glimpse.after(self._glimpses.get(card))

    def _follow_camera(self, picture: Picture) -> None:
        """By the whole floor, since one blurred card is much like the next."""
        last, self._grey = self._grey, np.asarray(cv2.cvtColor(picture.image, cv2.COLOR_BGR2GRAY), np.uint8)
        if last is None or (change := _floor_motion(last, self._grey, self._calibration)) is None:
            return
        grid = np.mgrid[-1:1:3j, -1:1:3j].reshape(2, -1).T * self._calibration.corners_mm[2] * 0.8
        before = np.array([rows.face_at(self._calibration, x_mm, y_mm, 0) for x_mm, y_mm in grid])
        if knocked := after_knock(self._calibration, before, project(change, before), self._time_s):
            self._knocked(knocked)


def _floor_motion(last: Image, now: Image, calibration: Calibration) -> Points | None:
    field = np.zeros_like(last)
    cv2.fillConvexPoly(field, calibration.to_px(calibration.corners_mm * 1.05).round().astype(np.int32), 1)
    points = cv2.goodFeaturesToTrack(last, 250, 0.01, 6, mask=field)
    if points is None:
        return None
    # Exposure follows the players.
    now = np.asarray(
        cv2.convertScaleAbs(now, alpha=np.median(last[field > 0]) / (np.median(now[field > 0]) + 1e-3)), np.uint8
    )
    moved, found, _ = cv2.calcOpticalFlowPyrLK(last, now, points, points.copy(), maxLevel=4)
    if found.sum() < 12:
        return None
    change, agree = cv2.findHomography(points[found > 0], moved[found > 0], cv2.RANSAC, 0.7)
    return np.asarray(change, np.float64) if change is not None and agree.sum() > 0.35 * len(points) else None
