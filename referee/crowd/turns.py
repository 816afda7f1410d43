"""Sorts events into deals, and each deal into its rounds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from referee.events import Counts, Event, NewDeal, Reading, Spread, Take

E = TypeVar("E")


@dataclass(frozen=True)
class RoundEvents:
    """One round's events."""

    opener: Reading | Take
    events: list[Event] = field(default_factory=list)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind: type[E]) -> E | None:
        return next(reversed(self.all(kind)), None)


@dataclass
class DealEvents:
    """One deal's events."""

    laid: Spread | Counts | None = None  # None: the whole deck, as the game deals it
    turns: list[RoundEvents] = field(default_factory=list)


def deals_in(events: Iterable[Event]) -> Iterator[DealEvents]:
    """At least one."""
    deal = DealEvents()
    for event in sorted(events, key=lambda event: event.time_s):
        if deal.turns and (isinstance(event, NewDeal) or (isinstance(event, Spread | Counts) and event.deal)):
            yield deal
            deal = DealEvents()
        if isinstance(event, Reading | Take):
            deal.turns.append(RoundEvents(event))
        elif deal.turns:
            deal.turns[-1].events.append(event)
        elif isinstance(event, Spread | Counts):
            deal.laid = event
    yield deal
