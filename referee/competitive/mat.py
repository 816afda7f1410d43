"""The cards in play between rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from referee.corrections.counting import Books
from referee.events import UNNAMED, Counts, Layout, Misplaced, Missing, PlacedCard, Side, opponent
from referee.players import NONE_EACH, ByPlayer, each, plus

NO_BOOKS = Books()


@dataclass(frozen=True)
class Mat:
    owners: Mapping[int, Side] = field(default_factory=dict)  # the named cards, missing and misplaced ones included
    unnamed: ByPlayer[int] = NONE_EACH  # cards held beyond those; negative after sending one that was not named
    missing: frozenset[int] = frozenset()
    misplaced: frozenset[int] = frozenset()
    vanished: Mapping[int, Side] = field(default_factory=dict)  # left the mat unread, with no explanation
    layout: tuple[PlacedCard, ...] | None = None  # as last seen
    guessed: frozenset[int] = frozenset()  # hidden ever since a send that nobody saw, so they may lie on either side
    books: Books = NO_BOOKS

    def __hash__(self) -> int:
        return hash(frozenset(self.owners.items()))

    @cached_property
    def counts(self) -> ByPlayer[int]:
        return each(lambda side: max(0, self._held(side) + self.books.offset[side]))

    def _held(self, side: Side) -> int:
        return list(self.owners.values()).count(side) + self.unnamed[side]

    @property
    def as_seen(self) -> "Mat":
        """Without what people have said of the count."""
        return self if self.books == NO_BOOKS else replace(self, books=NO_BOOKS)

    def counted_as(self, cards: ByPlayer[int], books: Books | None = None) -> "Mat":
        if cards == self.as_seen.counts and not (books and books.owing):
            return self.as_seen
        offset = each(lambda side: cards[side] - self._held(side))
        return replace(self, books=replace(books or NO_BOOKS, offset=offset))

    def lies(self, poem: int) -> Side | None:
        owner = self.owners.get(poem)
        return opponent(owner) if owner and poem in self.misplaced else owner

    def seen(self, view: Layout | Counts) -> "Mat":
        """The mat's own cards, whatever people have said of the count."""
        if isinstance(view, Counts):
            now = self.as_seen.counts
            unnamed = ByPlayer(self.unnamed.A + view.A - now.A, self.unnamed.B + view.B - now.B)
            return replace(self.as_seen, unnamed=unnamed)
        lying = {card.poem: card.side for card in view.cards}
        missing = self.missing - (lying.keys() - set(view.unseen))
        misplaced = frozenset(poem for poem in self.misplaced if lying.get(poem) == self.lies(poem))
        owners = lying | {poem: self.owners[poem] for poem in missing | misplaced}
        vanished = {poem: side for poem, side in {**self.vanished, **self.owners}.items() if poem not in owners}
        return Mat(owners, NONE_EACH, missing, misplaced, vanished, view.cards)

    def naming(self, poem: int, owner: Side) -> "Mat":
        """One of the cards that `owner` is counted as holding turns out to be this one."""
        unnamed = plus(self.unnamed, owner, -1)
        if was := self.owners.get(poem):
            unnamed = plus(unnamed, was, 1)
        return replace(self, owners={**self.owners, poem: owner}, unnamed=unnamed)

    def astray(self, event: Missing | Misplaced) -> "Mat":
        # Plain counts include such a card already, and so does a send that named none. A layout left it out, or gave
        # it to the wrong player.
        was = self.owners.get(event.poem)
        if self.layout is None or (was and self.unnamed[was] < 0):
            mat = self.naming(event.poem, event.owner)
        else:
            mat = replace(self, owners={**self.owners, event.poem: event.owner})
        mat = replace(mat, vanished={poem: side for poem, side in self.vanished.items() if poem != event.poem})
        if isinstance(event, Missing):
            return replace(mat, missing=mat.missing | {event.poem}, misplaced=mat.misplaced - {event.poem})
        return replace(mat, misplaced=mat.misplaced | {event.poem}, missing=mat.missing - {event.poem})

    def without(self, poem: int) -> "Mat":
        owners = {other: side for other, side in self.owners.items() if other != poem}
        return replace(self, owners=owners, missing=self.missing - {poem}, misplaced=self.misplaced - {poem})

    def sending(self, sender: Side, poem: int = UNNAMED) -> "Mat":
        if not self.counts[sender]:
            return self
        receiver = opponent(sender)
        mat = replace(self, unnamed=plus(plus(self.unnamed, sender, -1), receiver, 1))
        return mat if poem == UNNAMED else mat.naming(poem, receiver)
