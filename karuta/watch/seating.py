"""Who an arm belongs to, in a game for many: a team, or a seat round the cards."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple, Protocol

import numpy as np

from calibration.field import Calibration
from karuta.watch.watcher import Setup
from referee.events import Seat
from referee.games import games
from vision.hands.seats import OTHER_HAND_DEG, apart_deg, bearing_deg, chances, in_order, seats_of

ROUNDS_TO_SEAT = 16  # nearly everybody has reached for a card by then
ROUNDS_TO_SEAT_ALL = 40  # how long a player who is known to be there is waited for
CROWDED = 0.8
BESIDE_MM = 100.0  # an arm from this near the line between the teams came round the end


class Whose(NamedTuple):
    player: str
    sure: float
    others: tuple[str, ...] = ()


class Seats(Protocol):
    in_rows: bool

    def consider(self, roots: Sequence[complex], rounds: int, field: Calibration, time_s: float) -> list[Seat]:
        """Given the arms of the rounds that are not committed yet, returns the seats that are not."""

    @property
    def settled(self) -> bool:
        """Whether the letters are final, so that rounds may be committed."""

    def whose(self, root: complex) -> Whose: ...


class Teams:
    """Team-mates sit shoulder to shoulder and their arms cross, so an arm tells the team and no more."""

    in_rows = settled = True

    def consider(self, roots: Sequence[complex], rounds: int, field: Calibration, time_s: float) -> list[Seat]:
        return []

    def whose(self, root: complex) -> Whose:
        team, other = "AB" if root.imag < 0 else "BA"
        return Whose(team, float(np.interp(abs(root.imag), [0, BESIDE_MM], [0.5, 1])), (other,))


class Circle:
    """Until the letters are final they follow the ring. Whoever reaches for the first time after that gets the next."""

    in_rows = False

    def __init__(self, setup: Setup) -> None:
        self._journal, self._count = setup.journal, len(setup.header.players) or None
        self._most = games()[setup.header.game].seating.most
        self._seats: list[complex] = []
        self.settled = False

    def consider(self, roots: Sequence[complex], rounds: int, field: Calibration, time_s: float) -> list[Seat]:
        stored = [event.at_px for event in self._journal.events if isinstance(event, Seat) and event.at_px]
        self._seats = [complex(*field.to_mm(at_px)) for at_px in stored]
        if stored:
            strange = [root for root in roots if apart_deg(self._seats, root).min() > OTHER_HAND_DEG]
            self._seats += seats_of(strange, None, self._most)[: (self._count or self._most) - len(stored)]
            self.settled = True
        else:
            found = seats_of(roots, self._count, self._most)
            self._seats = in_order(found, self._count, field)
            self.settled = len(found) == self._count or rounds >= (
                ROUNDS_TO_SEAT_ALL if self._count else ROUNDS_TO_SEAT
            )
        return [
            Seat(time_s, letter, round(bearing_deg(seat, field), 1), _pixel(seat, field))
            for letter, seat in list(zip(ascii_uppercase, self._seats, strict=False))[len(stored) :]
        ]

    def whose(self, root: complex) -> Whose:
        each = chances(root, self._seats)
        first, *others = np.argsort(each)[::-1].tolist()
        # Unless it is known how many play, two seats this close may be one player's two arms.
        crowded = not self._count and (apart_deg(self._seats, self._seats[first]) < OTHER_HAND_DEG).sum() > 1
        return Whose(
            ascii_uppercase[first],
            min(each[first], CROWDED if crowded else 1),
            tuple(ascii_uppercase[other] for other in others[:1]),
        )


def _pixel(seat: complex, field: Calibration) -> tuple[float, float]:
    """Within the picture, where a name can be written."""
    middle, at = field.to_px([(0, 0), (seat.real, seat.imag)])
    room = np.where(at > middle, field.size - middle, middle) / np.maximum(np.abs(at - middle), 1)
    x, y = (middle + (at - middle) * np.clip(0.88 * room.min(), 0.1, 1)).round(1).tolist()
    return x, y
