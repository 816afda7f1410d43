"""Finding and naming the picture cards of a known deck."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.field import Points, as_pairs
from referee.deck import poems
from vision.cards.picture import Floats, Image, Picture, area, overlap
from vision.cards.pictures.descriptors import COARSE, FINE, Size, cut, detail, inner, lined_up, look
from vision.cards.pictures.keypoints import Keypoints

# A card's own likeness is its correlation with the picture once all that the other cards could explain is taken out.
NAMED = 0.35  # mat, hands, backs and the other cards of a whole deck stay below this
CERTAIN = 0.47
_BACKED = 0.17  # what it counts for that its features plainly match, as they do under a finger or a shadow's edge
_STRANGERS = 0.13  # more is asked of a deck that lacks cards, since one of those may resemble one that it has
_SOFTNESS_PX = 0.75  # of the fine picture: the blur of an ordinary lens at an ordinary distance
WHOLE = 0.9  # a card that shows this share of itself has nothing lying on it
_PROMISING = 0.5  # coarse likeness that is worth a fine look
_SEARCHED_PX = 64  # the height to which larger cards are reduced for the search
_LONGEST_PX = 1920  # of a picture that is searched for cards of any size
_MOST_ZOOM = 1.5
_SECOND_THOUGHTS = 2  # cards that one guess is lined up with
_BETTER = 0.02  # of likeness: a smaller gain is the same card found again
_PATIENCE = 8  # guesses in a row that come to nothing before the rest, which are weaker, are dropped


@dataclass(frozen=True)
class PictureCard:
    poem: int
    corners_px: tuple[tuple[float, float], ...]  # as it is read: top left, top right, bottom right, bottom left
    sure: float  # below 0.9, a person should check it
    shown: float  # the share of it that is in view
    likeness: float
    backed: bool = False  # by its features

    @property
    def corners(self) -> Points:
        return np.array(self.corners_px)

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def height_px(self) -> float:
        """As if it were seen from straight above, and of the usual shape."""
        return float(np.sqrt(area(self.corners) * FINE[1] / FINE[0]))


class _Faces:
    """The deck at one size."""

    def __init__(self, faces: Iterable[Image], size: Size) -> None:
        self.size, blur_px = size, _SOFTNESS_PX * size[1] / FINE[1]
        small = (cv2.GaussianBlur(cv2.resize(f, size, interpolation=cv2.INTER_AREA), (0, 0), blur_px) for f in faces)
        patches = [np.asarray(face, np.uint8)[inner(size)] for face in small]
        self.details = [detail(patch) for patch in patches]
        self.looks = np.array([look(patch) for patch in patches])
        self._inverse = np.linalg.inv(self.looks @ self.looks.T + 0.02 * np.eye(len(patches)))

    def patch(self, picture: Picture, corners: Points) -> Image:
        return cut(picture, corners, self.size)[inner(self.size)]

    def own_likeness(self, patch: Image) -> Floats:
        """The partial correlation with each card, given all the others."""
        alike = self.looks @ look(patch)
        shares = self._inverse @ alike
        own = shares / np.sqrt(np.diag(self._inverse))
        return np.asarray(own / np.sqrt(own**2 + max(1 - float(shares @ alike), 1e-3)), np.float32)


class PictureFinder:
    def __init__(self, faces: Mapping[int, Image], unchecked: Collection[int] = ()) -> None:
        """`faces` are upright BGR pictures by poem. The poems of the `unchecked` ones are guesses, so never sure."""
        self._poems, self._faces, self._unchecked = list(faces), list(faces.values()), unchecked
        self._coarse, self._fine = _Faces(self._faces, COARSE), _Faces(self._faces, FINE)

    @cached_property
    def _keypoints(self) -> Keypoints:
        return Keypoints(self._faces)

    def find(
        self,
        image: Image,
        height_px: float | None = None,
        known: Iterable[PictureCard] = (),
        where: Image | None = None,
    ) -> list[PictureCard]:
        """The face-up cards in a BGR image, by poem, each at most once.

        It is quicker with the cards' rough height, with the cards that were `known` to lie here a moment ago, and with
        a mask of `where` others may be.
        """
        picture = Picture(image)
        found = {card.poem: card for card in self._still_there(picture, known)}
        zoom = min(_SEARCHED_PX / height_px if height_px else _LONGEST_PX / max(image.shape), _MOST_ZOOM)
        zoom = zoom if height_px else min(zoom, 1)
        small = np.asarray(cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
        if where is not None:
            where = np.asarray(cv2.resize(where, small.shape[1::-1], interpolation=cv2.INTER_NEAREST), np.uint8)
        misses = 0
        for guess in self._keypoints.guesses(small, height_px and height_px * zoom, where):
            corners = (guess.corners + 0.5) / zoom - 0.5
            if _ruled_out(corners, found.values()):
                continue
            card = self._named(picture, corners, guess.card)
            if guess.plain and (not card or (card.poem == self._poems[guess.card] and card.sure < 0.9)):
                card = self._checked(picture, card.corners if card else corners, guess.card, backed=True) or card
            if card and (card.poem not in found or card.likeness > found[card.poem].likeness + _BETTER):
                found[card.poem], misses = card, 0
            elif (misses := misses + 1) > _PATIENCE + 2 * len(found):
                break
            if len(found) == len(self._poems):
                break
        return [found[poem] for poem in sorted(found)]

    def confirm(self, image: Image, cards: Iterable[PictureCard]) -> list[PictureCard]:
        """Those of the cards that still lie where they did, or within about 10 mm. Far quicker than `find`."""
        return self._still_there(Picture(image), cards)

    def name(self, image: Image, corners: Points) -> PictureCard | None:
        """The card that lies upright at about these corners."""
        picture = Picture(image)
        alike = self._coarse.looks @ look(self._coarse.patch(picture, corners))
        return self._named(picture, corners, int(alike.argmax()))

    def _still_there(self, picture: Picture, cards: Iterable[PictureCard]) -> list[PictureCard]:
        there = []
        for card in cards:
            index = self._poems.index(card.poem)
            now = self._checked(picture, card.corners, index, passes=1, backed=card.backed)
            if not now or now.likeness < card.likeness - 0.1:
                now = self._named(picture, card.corners, index) or now
            if now and now.poem == card.poem:
                there.append(now)
        return there

    def _named(self, picture: Picture, corners: Points, index: int) -> PictureCard | None:
        """The card near these corners: the one guessed, or another that it was mistaken for."""
        tried: list[int] = []
        while index not in tried and len(tried) < _SECOND_THOUGHTS:
            tried.append(index)
            corners, likeness = lined_up(picture, corners, self._coarse.details[index], COARSE)
            if likeness < _PROMISING:
                return None
            index = int(self._coarse.own_likeness(self._coarse.patch(picture, corners)).argmax())
        return self._checked(picture, corners, index)

    def _checked(
        self, picture: Picture, corners: Points, index: int, passes: int = 2, backed: bool = False
    ) -> PictureCard | None:
        guessed = index
        for _ in range(passes):
            lined_with = index
            closer, likeness = lined_up(picture, corners, self._fine.details[index], FINE)
            if likeness >= _PROMISING:
                corners = closer
            elif not backed:
                return None
            patch = self._fine.patch(picture, corners)
            own = self._fine.own_likeness(patch)
            index = int(own.argmax())
        # A few cards explain too little of what all cards share, so a small deck asks for more still.
        backed = backed and index == guessed
        likeness = float(own[index] + _BACKED * backed)
        above = likeness - NAMED - (len(own) < len(poems())) * (_STRANGERS + 0.25 / np.sqrt(len(own)) - 0.03)
        if above < 0 or index != lined_with or not picture.shows(corners.mean(axis=0)):
            return None
        poem = self._poems[index]
        sure = min(0.5 + 0.4 * above / (CERTAIN - NAMED), 0.5 if poem in self._unchecked else 1)
        shown = _shown(detail(patch), self._fine.details[index])
        return PictureCard(poem, as_pairs(corners), float(sure), shown, likeness, backed)


def _shown(seen: Floats, wanted: Floats) -> float:
    def nearby(values: Floats) -> Floats:
        return np.asarray(cv2.blur(values, (7, 7)), np.float32)

    return float(np.mean((nearby(seen * wanted) + 0.04) / (nearby(seen**2 + wanted**2) / 2 + 0.04) > 0.45))


def _ruled_out(corners: Points, found: Collection[PictureCard]) -> bool:
    """It is the wrong size for this picture, or lies where a whole card was found."""
    if not found:
        return False
    centre = corners.mean(axis=0)
    nearest = min(
        found, key=lambda card: abs(complex(*card.corners_px[0]) + complex(*card.corners_px[2]) - 2 * complex(*centre))
    )
    if len(found) > 2 and not 0.4 < area(corners) / area(nearest.corners) < 2.5:
        return True
    return nearest.shown >= WHOLE and overlap(corners, nearest.corners) > 0.6
