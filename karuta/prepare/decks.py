"""An enrolled deck, made ready for a camera."""

from collections.abc import Callable, Mapping

from karuta.errors import KarutaError
from karuta.store.decks import Deck, DeckCard
from referee.deck import poems
from vision.cards.pictures.finder import Finder
from vision.frame import Image


def finder_of(deck: Deck, warn: Callable[[str], None]) -> Finder:
    if not deck.named:
        raise KarutaError(f"The deck {deck.name} has no named cards. Name them with `karuta deck`.")
    if missing := len(poems()) - len(deck.named):
        warn(f"The deck {deck.name} lacks {missing} of the hundred cards, which will not be seen. Enrol them too.")
    if deck.unsure:
        warn(f"The deck {deck.name} has {len(deck.unsure)} unchecked cards, which will be flagged. Run `karuta deck`.")
    return Finder(deck.faces(), deck.unsure)


def enrol_known(deck: Deck, faces: Mapping[int, Image], hats: Mapping[int, str] | None = None) -> Deck:
    """Stores upright pictures whose poems are known."""
    cards = (DeckCard(deck.keep_face(face), poem, 1.0, hat=(hats or {}).get(poem)) for poem, face in faces.items())
    return deck.saved(tuple(cards))
