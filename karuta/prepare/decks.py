"""An enrolled deck, made ready for a camera."""

from collections.abc import Callable

from karuta.errors import KarutaError
from karuta.store.decks import Deck
from referee.deck import poems
from referee.messages import Message
from vision.cards.pictures.finder import PictureFinder


def finder_of(deck: Deck, warn: Callable[[str], None]) -> PictureFinder:
    if not deck.named:
        raise KarutaError("The deck {name} has no named cards. Name them with `karuta deck`.", name=deck.name)
    if missing := len(poems()) - len(deck.named):
        warn(
            Message(
                "The deck {name} lacks {count} of the hundred cards, which will not be seen. Enrol them too.",
                name=deck.name,
                count=missing,
            )
        )
    if deck.unsure:
        warn(
            Message(
                "The deck {name} has {count} unchecked cards, which will be flagged. Run `karuta deck`.",
                name=deck.name,
                count=len(deck.unsure),
            )
        )
    return PictureFinder(deck.faces(), deck.unsure)
