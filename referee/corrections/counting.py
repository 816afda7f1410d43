"""The count of a game with two sides, between what a camera sees of the cards and what people say of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from referee.corrections.wording import worded
from referee.events import SIDES, Side, opponent
from referee.players import NONE_EACH, ByPlayer, each, plus
from referee.reasons import Reason


class Move(NamedTuple):
    """What one round does to the cards."""

    taken_from: Side | None = None
    net: int = 0  # sent from A to B

    @property
    def change(self) -> dict[str, int]:
        return {side: (self.net if side == "B" else -self.net) - (side == self.taken_from) for side in SIDES}

    def applied(self, cards: ByPlayer[int]) -> ByPlayer[int]:
        return each(lambda side: max(0, cards[side] + self.change[side]))


@dataclass(frozen=True)
class Books:
    """How far the count stands from the cards that are seen. Later rounds go on from it."""

    offset: ByPlayer[int] = NONE_EACH
    owing: int = 0  # the part of that which the players have yet to move, from A to B
    sent_wrongly: tuple[int, ...] = ()  # cards that went the other way

    def to_move(self, lying: Mapping[int, Side | None]) -> tuple[Reason, ...]:
        sender = SIDES[self.owing < 0]
        back = [poem for poem in self.sent_wrongly if lying.get(poem) == sender][: abs(self.owing)]
        rest = abs(self.owing) - len(back)
        told = [worded("goes_back", card=poem, player=opponent(sender)) for poem in back]
        return (*told, *[worded("to_send", player=sender, count=rest)] * bool(rest))


@dataclass(frozen=True)
class Sighting:
    """The cards after a round, before people have had their say."""

    cards: ByPlayer[int]
    move: Move
    looked: bool  # these are the mat's own cards, and not the last count with the move made
    cards_sent: tuple[int, ...] = ()


@dataclass(frozen=True)
class Word:
    """What people say of those cards."""

    move: Move | None = None  # what really happened, whatever was seen
    holds: bool = False  # the ruling is to be followed
    provisional: bool = False
    count: ByPlayer[int] | None = None


@dataclass(frozen=True)
class Reckoning:
    books: Books
    cards: ByPlayer[int]
    move: Move
    awaited: bool = False  # the move is counted, and has not been seen yet
    contradicts: bool = False  # the cards do not fit the ruling, and nobody has said what to make of that


def reckon(books: Books, before: ByPlayer[int], ruled: Move, seen: Sighting, word: Word) -> Reckoning:
    expected, cards, move = ruled.applied(before), seen.cards, seen.move
    on_the_mat = cards if seen.looked else each(lambda side: cards[side] - books.offset[side])
    if seen.looked:
        # A mat that catches up with the count, as when the players move the cards, is not counted twice.
        cards = each(lambda s: max(0, on_the_mat[s] + _within(expected[s] - on_the_mat[s], books.offset[s])))
    rest = plus(before, move.taken_from, -1) if move.taken_from else before
    if rest.A + rest.B == cards.A + cards.B:
        move = Move(move.taken_from, rest.A - cards.A)
    owing, sent_wrongly = _within(books.owing, cards.B - on_the_mat.B), books.sent_wrongly
    # Until the round is over, a send that has not been made is only late.
    late = word.provisional and _within(move.net, ruled.net) == move.net
    awaited = word.move is None and (word.holds or late) and (move, cards) != (ruled, expected)
    if awaited:
        owing, sent_wrongly = owing + ruled.net - move.net, (*seen.cards_sent, *sent_wrongly)
    if said := ruled if awaited else word.move:
        cards, move = said.applied(before), said
    contradicts = cards != expected and not said and not word.count
    if word.count:
        cards, owing = word.count, 0
    offset = each(lambda side: cards[side] - on_the_mat[side])
    return Reckoning(Books(offset, owing, sent_wrongly if owing else ()), cards, move, awaited, contradicts)


def _within(value: int, limit: int) -> int:
    """Brought between nought and `limit`."""
    return sorted((0, value, limit))[1]


def as_ruled_after(as_ruled: ByPlayer[int], count: ByPlayer[int] | None) -> ByPlayer[int]:
    """A count with other cards in it than the rulings knew of replaces theirs."""
    return count if count and count.A + count.B != as_ruled.A + as_ruled.B else as_ruled


def of_the_card(card_side: Side | None, taken: bool, move: Move) -> list[Reason]:
    if card_side and taken != bool(move.taken_from):
        return [worded("left_lying" if taken else "gone_untaken")]
    return []


def of_the_sends(net: int) -> Reason:
    return worded("players_sent", player=SIDES[net < 0], count=abs(net)) if net else worded("nothing_sent")
