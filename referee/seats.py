"""Players as seats: A, B, C and so on, or A1, A2, B1 where two teams play."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from referee.events import SIDES, Event

SEAT = re.compile(r"[A-Z]|[AB][1-9][0-9]?")
SEAT_FIELDS = ("player", "leader", "or_players", "beneath", "faults")


@dataclass(frozen=True)
class Seating:
    fewest: int
    most: int
    usual: int
    teams: bool = False  # two of them. A bare A or B is then somebody of that team

    def of(self, count: int) -> tuple[str, ...]:
        return team_seats((count + 1) // 2, count // 2) if self.teams else tuple(ascii_uppercase[:count])

    def allows(self, seat: str) -> bool:
        return seat[0] in SIDES and int(seat[1:] or 0) <= self.most if self.teams else seat in self.of(self.most)

    def found(self, given: Iterable[str], events: Iterable[Event]) -> tuple[str, ...]:
        """Those given and those that the events name, made up to the fewest that can play."""
        named = {seat for event in events for seat in seats_in(event)}
        seats = {seat for seat in (*given, *named) if self.allows(seat)}
        if self.teams:
            members = {seat for seat in seats if seat not in SIDES}
            seats = members | (set(SIDES) - {seat[0] for seat in members})
        for seat in () if self.teams else ascii_uppercase:
            if len(seats) < self.fewest:
                seats.add(seat)
        return tuple(sorted(seats, key=lambda seat: (seat[0], int(seat[1:] or 0))))


def team_seats(*sizes: int) -> tuple[str, ...]:
    return tuple(f"{team}{n + 1}" for team, size in zip(SIDES, sizes, strict=True) for n in range(size))


def seats_in(event: Event) -> Iterator[str]:
    for name in SEAT_FIELDS:
        if (value := getattr(event, name, None)) is not None:
            yield from (value,) if isinstance(value, str) else value
