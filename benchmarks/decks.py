"""A deck that needs no enrolling."""

from collections.abc import Mapping

from karuta.store.decks import Deck, DeckCard
from vision.frame import Image


def enrol_known(deck: Deck, faces: Mapping[int, Image], hats: Mapping[int, str] | None = None) -> Deck:
    """Stores upright pictures whose poems are known."""
    cards = (DeckCard(deck.keep_face(face), poem, 1.0, hat=(hats or {}).get(poem)) for poem, face in faces.items())
    return deck.saved(tuple(cards))
