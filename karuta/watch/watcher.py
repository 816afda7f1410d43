"""How a game is seen. Review and live judging drive the same watcher, and differ only in where frames come from."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib import import_module
from typing import Literal, Protocol, cast, runtime_checkable

from calibration.field import Calibration, Points
from karuta.errors import KarutaError
from karuta.media.footage import Footage
from karuta.media.video import Prefetch
from karuta.settings import Settings
from karuta.store.formats.header import Header
from karuta.watch.cue import Cue
from karuta.watch.journal import Journal
from referee.events import Layout, Side, Spread
from vision.frame import Frame


class NothingSeen(KarutaError):
    """No cards were in play at any reading."""


@dataclass(frozen=True)
class Setup:
    footage: Footage
    journal: Journal
    header: Header  # the game, its house rules and its players
    settings: Settings
    calibration: Calibration | None = None  # in place of finding the field
    field_number: int = 1
    deck: str | None = None  # an enrolled picture deck, by its name or its path
    stack: ExitStack = field(default_factory=ExitStack)  # closed when judging ends, however it ends
    misread: Mapping[int, int] = field(default_factory=dict)  # from what a card reads as, to what a person says it is
    photographed: Layout | None = None  # the first deal, which may be turned half round


@dataclass(frozen=True)
class Sight:
    """What lay on the mat at the latest look, for a live page to draw."""

    time_s: float
    cards_px: Mapping[int, Points] = field(default_factory=dict)  # each poem's four corners
    corners_px: Points | None = None  # of the field, in a game that has one
    advice: tuple[str, ...] = ()  # why the view will not do
    tidy: bool = False  # the cards are at rest and the hands are back, so the next poem may be read


class Watcher(Protocol):
    """Calls come in order of time. If the journal has started, the watcher carries on from it."""

    def find(self) -> None:
        """Review only, and first: raises KarutaError, after a few stills, if the game is nowhere in the footage."""

    def reading(self, cue: Cue, frames: Iterable[Frame]) -> None:
        """A poem began. Commits the round before, watches this one for as long as it must, and proposes it.

        `frames` run from `opens_s(cue)`. Live, they arrive at their own pace, so stop as soon as the round is decided.
        """

    def revise(self, cue: Cue) -> None:
        """Live only: the latest reading, as it was heard in the end. Its frames are still in the footage."""

    def advance(self, until_s: float) -> None:
        """Nothing more was read up to here. A game with no reader does all its watching, and committing, in this."""

    def preview(self, still: Frame) -> Sight:
        """Live only, about once a second between rounds. It never changes what will be committed."""

    def close(self) -> None:
        """The footage has ended: commits what is left, or raises NothingSeen."""


@runtime_checkable
class Correctable(Protocol):
    """A watcher that a person may put right on the set-up page."""

    def name_card(self, still: Frame, at_px: tuple[float, float], poem: int) -> None:
        """The card at this point is that poem's, whether it was misread or not found."""


@runtime_checkable
class Expectant(Protocol):
    """A watcher that can make a start on a round before its poem is named."""

    def expect(self, cue: Cue, frames: Prefetch, enough: Callable[[float], bool]) -> None:
        """Live only: a voice began, which may be no reading, so `cue` has no poem. The watcher closes `frames`.

        It returns after the first stroke, or at a quiet moment for which `enough` is true. Nothing is committed.
        """


class Seen(Protocol):
    """A module in `karuta.watch.games`, named after its game."""

    def verse(self, header: Header) -> Literal["upper", "lower"] | None:
        """Which verse opens a round, if any is read."""

    def watcher(self, setup: Setup) -> Watcher: ...


def seen(game: str) -> Seen:
    return cast(Seen, import_module(f"karuta.watch.games.{game}"))


def sides(lying: Layout | Spread | None) -> set[tuple[int, Side | None]]:
    return {(card.poem, card.side) for card in lying.cards} if lying else set()
