"""An enrolled deck, made ready for a camera."""

from collections.abc import Callable

from karuta.errors import KarutaError
from karuta.store.decks import Deck
from referee.deck import poems
from vision.cards.pictures.finder import Finder


def finder_of(deck: Deck, warn: Callable[[str], None]) -> Finder:
    if not deck.named:
        raise KarutaError(f"The deck {deck.name} has no named cards. Name them with `karuta deck`.")
    if missing := len(poems()) - len(deck.named):
        warn(f"The deck {deck.name} lacks {missing} of the hundred cards, which will not be seen. Enrol them too.")
    if deck.unsure:
        warn(f"The deck {deck.name} has {len(deck.unsure)} unchecked cards, which will be flagged. Run `karuta deck`.")
    return Finder(deck.faces(), deck.unsure)
