"""A player's usual layout (定位置): learned from her deals, with what was set by hand above that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from karuta.club.roster import Roster, roster_or_none
from karuta.stats.layouts import Dealt
from karuta.stats.player.stored import Stored
from karuta.store.formats.header import name_key
from referee.deck import poems

RECENT = 5  # deals of a card that are heeded, so that a new habit wins once it is seen three times

Place = tuple[int, str]  # the row, and the side
PlaceName = Literal[
    "left-0", "middle-0", "right-0", "left-1", "middle-1", "right-1", "left-2", "middle-2", "right-2"
]  # fmt: skip
Poem = Annotated[int, Field(ge=1, le=100)]


class _Edits(BaseModel):
    name: str
    placed: dict[Poem, PlaceName] = {}
    order: dict[PlaceName, list[Poem]] = {}


class _File(Stored):
    FILE = "layouts.json"
    players: list[_Edits] = []  # noqa: RUF012 (pydantic copies it)

    def of(self, name: str, roster: Roster) -> list[_Edits]:
        """Under each of her spellings. Those under her own name come last, and hold."""
        own = (each for each in self.players if roster.key(each.name) == roster.key(name))
        return sorted(own, key=lambda each: name_key(each.name) == roster.key(name))


@dataclass(frozen=True)
class Usual:
    places: dict[Place, list[int]] = field(default_factory=dict)  # from the outer edge. In the middle, from the left
    edited: frozenset[int] = frozenset()
    deals: int = 0  # that it was learned from

    def cards(self) -> list[Dealt]:
        return [Dealt(poem, "", *place, rank) for place, own in self.places.items() for rank, poem in enumerate(own)]

    def unplaced(self) -> list[Dealt]:
        rest = sorted(poems().keys() - {each.poem for each in self.cards()}, key=lambda poem: poems()[poem].kimariji)
        return [Dealt(poem, "", None, None, rank) for rank, poem in enumerate(rest)]


def learned(deals: Sequence[Sequence[Dealt]]) -> Usual:
    """From her own side of each deal, the oldest first. A card goes where it most often lay of late."""
    seen: dict[int, list[tuple[Place, float]]] = {}
    deals = [own for own in deals if any(card.side and card.poem for card in own)]
    for own in deals:
        sizes = Counter((card.row, card.side) for card in own)
        for poem, _, row, side, rank in own:
            if poem and side and row is not None:
                seen.setdefault(poem, []).insert(0, ((row, side), (rank + 0.5) / sizes[row, side]))
    places: dict[Place, list[tuple[float, int]]] = {}
    for poem, every in seen.items():
        [(usual, _)] = Counter(place for place, _ in every[:RECENT]).most_common(1)  # of equals, the latest
        places.setdefault(usual, []).append((mean(depth for place, depth in every[:RECENT] if place == usual), poem))
    return Usual({place: [poem for _, poem in sorted(own)] for place, own in places.items()}, deals=len(deals))


def edited(root: Path, name: str, usual: Usual) -> Usual:
    return _with(usual, _File.read(root).of(name, roster_or_none(root)))


def _place(name: str) -> Place:
    side, row = name.split("-")
    return int(row), side


def _with(usual: Usual, edits: Sequence[_Edits]) -> Usual:
    placed = {poem: _place(name) for each in edits for poem, name in each.placed.items()}
    orders = {_place(name): order for each in edits for name, order in each.order.items()}
    places: dict[Place, list[int]] = {}
    for poem, place in ({poem: place for place, own in usual.places.items() for poem in own} | placed).items():
        places.setdefault(place, []).append(poem)
    for place in places.keys() & orders.keys():
        ranks = {poem: rank for rank, poem in enumerate(orders[place])}
        places[place].sort(key=lambda poem: ranks.get(poem, len(ranks)))
    return Usual(places, frozenset(placed), usual.deals)


def move(root: Path, name: str, usual: Usual, poem: int, place: PlaceName | None, rank: int | None = None) -> Usual:
    """`usual` is as it was learned. With no rank the card goes last, and with no place, back to its learned one."""
    roster = roster_or_none(root)
    with _File.changing(root) as stored:
        if not any(name_key(each.name) == roster.key(name) for each in stored.players):
            stored.players.append(_Edits(name=roster.name_of(name)))
        *_, own = edits = stored.of(name, roster)
        if place:
            order = [each for each in _with(usual, edits).places.get(_place(place), ()) if each != poem]
            order.insert(len(order) if rank is None else rank, poem)
            own.placed[poem], own.order[place] = place, order
        else:
            for each in edits:
                each.placed.pop(poem, None)
                # An order that holds no card that was set by hand would only stand in the way of learning.
                each.order = {at: order for at, order in each.order.items() if at in each.placed.values()}
        return _with(usual, edits)
