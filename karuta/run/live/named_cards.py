"""The cards that a person has named, which outlast the watcher that was told of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from karuta.store.formats.observations import NamedCard
from karuta.watch.watcher import Sight
from referee.events import is_nameless

Point = tuple[float, float]
Named = tuple[NamedCard, ...]


def with_name(named: Named, sight: Sight, at_px: Point, poem: int) -> Named:
    """`sight` is from before the naming. A card that had the new name takes the old, as it does in the watcher."""
    old = _card_at(sight, at_px)
    changes = {old: (poem, at_px if old is None else _middle(sight, old))}
    if old not in (None, poem) and poem in sight.cards_px:
        changes[poem] = (old, _middle(sight, poem))
    read_as: dict[int | None, int | None] = {card.poem: card.read_as for card in named}
    new = [NamedCard(now, where, read_as.get(was, was)) for was, (now, where) in changes.items()]
    kept = [card for card in named if card.poem not in (old, poem)]
    return tuple(card for card in (*kept, *new) if card.poem != card.read_as)


def misread(named: Sequence[NamedCard]) -> dict[int, int]:
    """From what a card reads as, to what it is."""
    return {card.read_as: card.poem for card in named if card.read_as}


def followed(named: Named, sight: Sight) -> Named:
    """Players move their cards about while they memorise them."""

    def moved(card: NamedCard) -> bool:
        return card.poem in sight.cards_px and _card_at(sight, card.at_px) != card.poem

    return tuple(replace(card, at_px=_middle(sight, card.poem)) if moved(card) else card for card in named)


def lapsed(named: Named, sight: Sight, *, unfound_too: bool) -> Iterator[NamedCard]:
    """Those that a fresh look has read as before, or has again failed to find."""
    for card in named:
        unfound = unfound_too or _card_at(sight, card.at_px, nameless=True)
        if _card_at(sight, card.at_px) == card.read_as and (
            card.read_as or (unfound and card.poem not in sight.cards_px)
        ):
            yield card


def _card_at(sight: Sight, at_px: Point, *, nameless: bool = False) -> int | None:
    outlines = ((poem, px.astype(np.float32)) for poem, px in sight.cards_px.items() if nameless == is_nameless(poem))
    return next((poem for poem, outline in outlines if cv2.pointPolygonTest(outline, at_px, False) >= 0), None)


def _middle(sight: Sight, poem: int) -> Point:
    x, y = sight.cards_px[poem].mean(axis=0).round(1).tolist()
    return x, y
