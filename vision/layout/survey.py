"""Finds the field and its cards in a still, or in several stills of the same layout."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrange import a_is_in_place
from calibration.field import Calibration, FieldSizes, Points, as_pairs, turns
from calibration.fit import FittedField, fit_fields, plane_of
from calibration.manual import from_marked_corners
from referee.events import PlacedCard, is_nameless
from referee.messages import BadValue, Message
from vision.cards.edges import edge_width_mm
from vision.cards.naming import NAMED, Named
from vision.cards.picture import USUAL_EDGE_MM, Image, outline
from vision.cards.search import Search, search_either_way
from vision.layout import rows, unread
from vision.layout.advice import SMALLEST_CARD_PX, UNREADABLE_PX, advice, smallest_card_px

FULL_DEAL = 50
_STRAY_SHARE = 0.25  # a group of cards this much smaller than the clearest field, on one wing, is a pile
FEWEST_UNREAD = 5  # fewer patches of paper may lie in rows by chance
_MOSTLY_IN_ROWS = 0.5  # below this share of the cards in view, the rows are chance


class NoField(BadValue):
    """The picture shows no field. The message says why."""

    def __init__(self, reason: str, cards_read: int = 0) -> None:
        super().__init__(reason)
        self.cards_read = cards_read


@dataclass(frozen=True)
class Survey:
    calibration: Calibration
    cards: tuple[PlacedCard, ...]
    warnings: tuple[str, ...]
    outlines_px: dict[int, Points] = field(default_factory=dict, compare=False)  # by poem
    others: tuple[Calibration, ...] = ()  # the other matches in view, the most central first


def survey(
    image: Image, sizes: FieldSizes | None = None, corners: ArrayLike | None = None, field_number: int = 1
) -> Survey:
    """`field_number` counts the matches in view from the most central.

    Raises NoField, or BadCalibration if `corners`, marked by hand, cannot be the field's.
    """
    surveyor = Surveyor(sizes or FieldSizes(), corners, field_number)
    surveyor.add(image)
    return surveyor.survey()


class Surveyor:
    """Gathers cards from stills in which they lie unmoved, but are covered by turns."""

    def __init__(self, sizes: FieldSizes, corners: ArrayLike | None = None, field_number: int = 1) -> None:
        self._sizes, self._corners, self._number = sizes, corners, field_number
        self._search: Search | None = None
        self._mirrored = False
        self._edge_mm = USUAL_EDGE_MM
        self._fields: list[FittedField] = []
        self._by_paper: Survey | None = None  # where some cards cannot be read

    def add(self, image: Image) -> int:
        """Returns how many cards this still added."""
        if self._by_paper:
            return 0  # a nameless card that was moved between two stills would count twice
        if self._search and (calibration := self._calibration(self._search)):
            search = self._search = self._search.continued_in(self._flipped(image))
            before = len(search.found)
            known = {card.poem for card in search.found}
            self._along_rows(search, calibration, before)
            # A card that is known already has been moved since.
            search.found[before:] = [card for card in search.found[before:] if card.outlined and card.poem not in known]
            if len(search.found) > before:
                self._fit(search)
            return len(search.found) - before
        search, self._mirrored = search_either_way(image)
        self._search = search
        self._fit(search)
        rough = self._calibration(search)
        if faint := rough is None or smallest_card_px(rough) < UNREADABLE_PX:
            self._by_paper = self._with_the_unread(search)
        if self._by_paper and smallest_card_px(self._by_paper.calibration) < UNREADABLE_PX:
            return len(self._by_paper.cards)
        # Each pass along the rows can reach cards that set the rows straighter for the next.
        for _ in range(3):
            if (calibration := self._calibration(search)) is None or not self._along_rows(search, calibration, 0):
                break
            search.grow()
            self._fit(search)
        if faint and not self._by_paper:
            return len(search.found)
        self._by_paper = self._with_the_unread(search) if self._may_be_more(search) else None
        return len(self._by_paper.cards if self._by_paper else search.found)

    def _may_be_more(self, search: Search) -> bool:
        """Whether the cards are so small that some may be unread, or the field stops short as if they were."""
        if (found := self._calibration(search)) is None:
            return True
        if self._corners is None and len(self._fields[self._number - 1].members) >= FULL_DEAL:
            return False
        marked = self._corners is not None or self._fields[self._number - 1].edges_marked == 2
        return smallest_card_px(found) < SMALLEST_CARD_PX or not marked or _short_mm(found, self._sizes) > 0

    def _with_the_unread(self, search: Search) -> Survey | None:
        """None if no field shows by its paper, or the cards that were read are all that there are."""
        picture, read, fitted, others = search.picture, [card.face for card in search.found], None, []
        if self._corners is None:
            fields, faces = unread.fields_by_paper(picture, read, self._sizes)
            if wide := next((each for each in fields if unread.is_too_wide(each, self._sizes)), None):
                _, faces = unread.refitted(picture, wide, faces[wide.members], self._sizes)
                fields = fit_fields(unread.outlines_of(faces), picture.size, self._sizes)
            fields = self._plausible([each for each in fields if len(each.members) >= FEWEST_UNREAD])
            if not 1 <= self._number <= len(fields) or not unread.is_filmed(fields, faces):
                return None
            rough = fields.pop(self._number - 1)
            fitted, faces = unread.refitted(picture, rough, faces[rough.members], self._sizes)
            if unread.is_too_wide(fitted, self._sizes):
                return None
            calibration, others = fitted.calibration, [self._as_filmed(each.calibration) for each in fields]
        else:
            calibration = self._marked(self._outlines(search.found), picture.size)
            faces = unread.faces_in(picture, calibration, np.array(read).reshape(-1, 4, 2), self._sizes)
            calibration = self._marked(unread.outlines_of(faces), picture.size)
        in_play = [each for each in search.found if rows.in_play(calibration, calibration.to_mm(self._outline(each)))]
        cards = unread.named(picture, faces, rows.one_of_each(in_play, NAMED / 2))
        by_lettering = self._calibration(search) is not None and len(in_play) > 1
        # Paper alone does not outweigh a field of cards that were read somewhere else.
        elsewhere = self._fields and fitted and len(in_play) < len(self._fields[: self._number][-1].members) // 2
        if not cards or elsewhere or (by_lettering and len(cards) <= len(in_play) and not any(map(is_nameless, cards))):
            return None
        outlines = {card: outline(face, USUAL_EDGE_MM) for card, face in cards.items()}
        return self._survey(calibration, outlines, fitted, others, ())

    def _along_rows(self, search: Search, calibration: Calibration, first: int) -> int:
        """Corrects the cards from `first` on, and looks for more. Returns how many it changed or found."""
        changed = 0
        for index in range(first, len(search.found)):
            better = rows.trued(search.picture, search.found[index], calibration, self._edge_mm)
            changed += bool(
                np.abs(calibration.to_mm(better.face) - calibration.to_mm(search.found[index].face)).max() > 1
            )
            search.correct(index, better)
        faces = (rows.face_at(calibration, x_mm, y_mm, self._edge_mm) for x_mm, y_mm in rows.slots(calibration))
        return changed + sum(search.try_upright(face, true_size=True) for face in faces)

    def survey(self) -> Survey:
        if self._by_paper:
            return self._by_paper
        search = self._search
        calibration = self._calibration(search) if search else None
        if search is None or calibration is None:
            count = len(search.found) if search else 0
            raise NoField(self._why_not(count), count)
        fitted = None if self._corners is not None else self._fields[self._number - 1]
        cards = [
            card
            for index, card in enumerate(search.found)
            if (fitted and index in fitted.members) or rows.in_play(calibration, calibration.to_mm(self._outline(card)))
        ]
        named = dict(sorted(rows.one_of_each(cards, NAMED / 2).items()))
        others = tuple(self._as_filmed(other.calibration) for other in self._fields if fitted and other is not fitted)
        doubtful = [poem for poem, card in named.items() if card.poem != poem or card.sure < 0.9]
        outlines = {poem: self._outline(card) for poem, card in named.items()}
        return self._survey(calibration, outlines, fitted, others, doubtful)

    def _survey(
        self,
        calibration: Calibration,
        outlines: dict[int, Points],
        fitted: FittedField | None,
        others: Sequence[Calibration],
        doubtful: Sequence[int],
    ) -> Survey:
        filmed = self._as_filmed(calibration)
        if fitted and smallest_card_px(filmed) < SMALLEST_CARD_PX:
            # The field may go on past the last card that could be made out.
            filmed = replace(filmed, error_mm=filmed.error_mm + _short_mm(filmed, self._sizes))
        outlines = {poem: self._flip(px, filmed.size) for poem, px in sorted(outlines.items())}
        layout = tuple(rows.placed(filmed, poem, filmed.to_mm(px)) for poem, px in outlines.items())
        warnings = tuple(advice(filmed, layout, self._sizes, fitted, len(others), doubtful))
        return Survey(filmed, layout, warnings, outlines, tuple(others))

    def _outline(self, card: Named) -> Points:
        return outline(card.face, self._edge_mm)

    def _outlines(self, cards: Sequence[Named]) -> Points:
        return np.array([self._outline(card) for card in cards]).reshape(-1, 4, 2)

    def _fit(self, search: Search) -> None:
        if search.found and not self._fields:
            self._edge_mm = edge_width_mm(search.picture, [card.face for card in search.found])
        size = search.picture.size
        fields = self._plausible(fit_fields(self._outlines(search.found), size, self._sizes))
        self._fields = (
            fields if sum(len(each.members) for each in fields) >= _MOSTLY_IN_ROWS * len(search.found) else []
        )

    @staticmethod
    def _plausible(fields: list[FittedField]) -> list[FittedField]:
        """The most central first."""
        fields = [
            each
            for each in fields
            if each.edges_marked == 2 or len(each.members) >= _STRAY_SHARE * len(fields[0].members)
        ]
        fields = [
            each for index, each in enumerate(fields) if not any(_overlap(each, other) for other in fields[:index])
        ]
        fields = [each for each in fields if each.edges_marked == 2 or _corners_in_view(each.calibration) > 1]
        return sorted(fields, key=lambda each: unread.off_centre(each.calibration))

    def _calibration(self, search: Search) -> Calibration | None:
        if self._corners is None:
            return self._fields[self._number - 1].calibration if 1 <= self._number <= len(self._fields) else None
        return self._marked(self._outlines(search.found), search.picture.size)

    def _marked(self, outlines: Points, size: tuple[int, int]) -> Calibration:
        corners = self._flip(np.asarray(self._corners, np.float64), size)
        if self._mirrored and turns(corners)[0] > 0:  # left and right were given as the picture shows them
            corners = corners[[1, 0, 3, 2]]
        return from_marked_corners(corners, outlines, size, self._sizes)

    def _why_not(self, count: int) -> str:
        if self._fields:
            return Message(
                "there is no field {number}: the picture shows {fields}", number=self._number, fields=len(self._fields)
            )
        if count == 0:
            return Message(
                "no card could be read. Cards must lie face up, in focus, and be about 40 pixels tall or more"
            )
        if count == 1:
            return Message(
                "only one card could be read. Lay out more, or mark the field with `karuta calibrate --corners`"
            )
        return Message(
            "{count} cards were read, but they do not lie in rows across a field. Lay them as for a match, all in view",
            count=count,
        )

    def _flipped(self, image: Image) -> Image:
        return np.ascontiguousarray(image[:, ::-1]) if self._mirrored else image

    def _flip(self, px: Points, size: tuple[int, int]) -> Points:
        return np.asarray(px * (-1, 1) + (size[0] - 1, 0)) if self._mirrored else px

    def _as_filmed(self, calibration: Calibration) -> Calibration:
        """Undoes the flip. With the players left and right, that also changes who sits at the left."""
        corners = self._flip(np.array(calibration.corners_px), calibration.size)
        filmed = replace(calibration, corners_px=as_pairs(corners))
        if self._corners is None and not a_is_in_place(plane_of(filmed)):
            return replace(filmed, corners_px=as_pairs(np.roll(corners, 2, axis=0)))
        return filmed


def _short_mm(calibration: Calibration, sizes: FieldSizes) -> float:
    short_mm = sizes.width_mm - 2 * calibration.half_width_mm
    return short_mm if short_mm > sizes.card_width_mm / 2 else 0.0


def _corners_in_view(calibration: Calibration) -> int:
    corners = np.array(calibration.corners_px)
    return int(((corners >= 0) & (corners < calibration.size)).all(axis=1).sum())


def _overlap(one: FittedField, other: FittedField) -> bool:
    x, y = np.abs(other.calibration.to_mm(one.calibration.to_px((0, 0))))
    return bool(x < 1.8 * other.calibration.half_width_mm and y < 1.8 * other.calibration.half_depth_mm)
