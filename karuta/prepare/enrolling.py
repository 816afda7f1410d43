"""Enrols a picture deck from photos, and takes people's corrections."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from calibration.field import Points
from karuta.errors import KarutaError
from karuta.media.photo import is_photo, read_photo
from karuta.store.decks import FACE_PX, MOST_CARDS, SURE, Deck, DeckCard
from referee.deck import poems
from referee.messages import Message
from vision.cards import find_cards, is_taking_card
from vision.cards.picture import Floats, Image, Picture
from vision.cards.pictures.cutting import cards_in
from vision.cards.pictures.descriptors import cut, frame_of
from vision.cards.pictures.finder import PictureFinder
from vision.cards.pictures.poets import poet_scores
from vision.cards.pictures.proposing import levelled, order_bonus, propose

MOST_PHOTOS = 300
SMALLEST_PX = 150  # of a card's height. Below it a poet's name is a smudge
SPARE_CARDS = 10  # cut out again, since the first picture was too poor to know them by
NUMBERED = 2.0  # what a file's name adds to its poem's score: more than any reading
MISNUMBERED = 0.8  # of the files: if so many read as other poems, a scanner numbered them

Tell = Callable[[str], None]


@dataclass(frozen=True)
class _Photo:
    path: Path
    quads: list[Points]
    faces: list[Image]
    taking: int  # how many taking cards were left out

    @property
    def numbered(self) -> int | None:
        """The poem of a lone card, if its file is named like 17.jpg."""
        stem = unicodedata.normalize("NFKC", self.path.stem)
        return int(stem) if len(self.faces) == 1 and stem.isdecimal() and int(stem) in poems() else None


def enrol(deck: Deck, paths: Sequence[Path], tell: Tell) -> Deck:
    """Adds the cards that the deck lacks. Nothing is stored unless every photo can be read."""
    given = [_cut_up(path, tell) for path in _photos(paths)]
    photos, taking = [photo for photo in given if photo.faces], sum(photo.taking for photo in given)
    if taking > sum(len(photo.faces) for photo in photos):  # the rest are then most likely misread ones
        raise KarutaError(
            "These are taking cards, with kana alone, which karuta reads without enrolling. Enrolling is for the "
            "picture cards, with the poets' portraits: photograph those."
        )
    if taking:
        tell(Message("Taking cards need no enrolling, and were left out: {count}.", count=taking))
    if not photos:
        raise KarutaError(
            "No picture card was found. Lay the cards face up on a plain cloth, a finger's width apart, and photograph "
            "about 25 at a time from above."
        )
    if len(deck.cards) + sum(len(photo.faces) for photo in photos) > MOST_CARDS:
        raise KarutaError(
            "That makes over {count} cards, and a deck has 100. Give one deck's photos.", count=MOST_CARDS
        )
    faces = [face for photo in photos for face in photo.faces]
    scores = levelled(np.array([poet_scores(face) for face in faces]))
    scores += _hints(photos, scores)
    new = _new(deck, photos)
    if not new:
        return deck
    if deck.cards and len(new) > len(poems()) - len(deck.cards) + SPARE_CARDS:
        raise KarutaError(
            "These are more cards than {name} lacks. If they are another deck, give it a name of its own (--name in a "
            "terminal).",
            name=deck.name,
        )
    added = [DeckCard(deck.keep_face(faces[index])) for index in new]
    doubtful = [card for card in deck.cards if card.sure < SURE]
    if doubtful:
        earlier = levelled(np.array([poet_scores(deck.picture(card)) for card in doubtful]))
    scores = np.concatenate([earlier, scores[new]]) if doubtful else scores[new]
    settled = [card for card in deck.cards if card.sure >= SURE]
    proposals = zip([*doubtful, *added], propose(scores, [card.poem or 0 for card in settled]), strict=True)
    return deck.saved((*settled, *(replace(card, **vars(proposal)) for card, proposal in proposals)))


def _photos(paths: Sequence[Path]) -> Iterator[Path]:
    found: list[Path] = []
    for path in paths:
        inside = (each for each in sorted(path.glob("[!.]*")) if each.is_file() and is_photo(each))
        found += inside if path.is_dir() else [path]
        if len(found) > MOST_PHOTOS:
            raise KarutaError("That is over {count} photos. Give only those of the deck.", count=MOST_PHOTOS)
    yield from dict.fromkeys(found)


def _cut_up(path: Path, tell: Tell) -> _Photo:
    picture = Picture(read_photo(path))
    found = cards_in(picture.image)
    quads = [quad for quad in found if not is_taking_card(picture, quad)]
    # Cards that touch, as in a match, have no outlines, but their kana can still be read.
    taking = len(found) - len(quads) if found else len(find_cards(picture.image))
    if len(quads) != 1 and not taking:
        tell(Message("Cards in {name}: {count}.", name=path.name, count=len(quads)))
    if quads and np.median([np.linalg.norm(quad[3] - quad[0]) for quad in quads]) < SMALLEST_PX:
        tell(Message("The cards in {name} are too small to read well. Photograph fewer at a time.", name=path.name))
    return _Photo(path, quads, [cut(picture, quad, FACE_PX) for quad in quads], taking)


def _hints(photos: Sequence[_Photo], scores: Floats) -> Floats:
    each_photo = np.split(scores, np.cumsum([len(photo.faces) for photo in photos])[:-1])
    hints = [order_bonus(own, photo.quads) for photo, own in zip(photos, each_photo, strict=True)]
    numbered = [(at, photo.numbered - 1) for at, photo in enumerate(photos) if photo.numbered]
    misread = [each_photo[at].argmax() != index for at, index in numbered]
    if len(misread) < 10 or np.mean(misread) < MISNUMBERED:
        for at, index in numbered:
            hints[at][0, index] = NUMBERED
    return np.concatenate(hints)


def _new(deck: Deck, photos: Sequence[_Photo]) -> list[int]:
    """Which of the photos' cards, counted through, are neither in the deck nor in an earlier photo."""
    known, new, first = [deck.picture(card) for card in deck.cards], [], 0
    for photo in photos:
        finder = PictureFinder(dict(enumerate(known))) if known else None
        for index, face in enumerate(photo.faces, first):
            again = finder and finder.name(face, frame_of(FACE_PX))
            if not again or again.sure < SURE:
                new.append(index)
                known.append(face)
        first += len(photo.faces)
    return new


def corrected(deck: Deck, face: str, **changes: Any) -> Deck:
    """A card that held the chosen poem gets this card's old one, as a guess, since the two were probably confused.

    A hat or a dais that a person saw is in the picture, so it stays with the card, whatever that is called.
    """
    card = _card(deck, face)
    mended = replace(card, **changes, sure=1.0 if "poem" in changes else card.sure)

    def beside(other: DeckCard) -> DeckCard:
        return replace(other, poem=card.poem, sure=0.0) if other.poem and other.poem == mended.poem else other

    return deck.saved(tuple(mended if each is card else beside(each) for each in deck.cards))


def turned(deck: Deck, face: str) -> Deck:
    """For a card that was cut out upside down."""
    card = _card(deck, face)
    upright = replace(card, face=deck.keep_face(np.ascontiguousarray(deck.picture(card)[::-1, ::-1])))
    return deck.saved(tuple(upright if each is card else each for each in deck.cards))


def without(deck: Deck, face: str) -> Deck:
    card = _card(deck, face)
    return deck.saved(tuple(each for each in deck.cards if each is not card))


def confirmed(deck: Deck, hats: bool) -> Deck:
    """A person has looked over every poem, or every hat."""
    checked = (
        replace(card, hat=card.hat or card.worn) if hats else replace(card, sure=float(bool(card.poem)))
        for card in deck.cards
    )
    return deck.saved(tuple(checked))


def _card(deck: Deck, face: str) -> DeckCard:
    if card := next((card for card in deck.cards if card.face == face), None):
        return card
    raise KarutaError("That card is no longer in the deck. Reload the page.")
