"""What every game is to the rest of the product: events in, rulings out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from referee.corrections.answers import Answers
from referee.events import SIDES, Event, Hand
from referee.questions import Question, Tap
from referee.reasons import Reason, Value, Wording
from referee.seats import Seating


@dataclass(frozen=True)
class Table:
    """Who plays, and by what rules."""

    rules: Any  # the game's own `Rules`
    seats: tuple[str, ...]
    hands: Mapping[str, Hand | None] = field(default_factory=dict)
    filmed: bool = False  # the events are a camera's
    decided: Mapping[float, Answers] = field(default_factory=dict)  # by the exact time of the round's opening event


@dataclass(frozen=True)
class Tally:
    label: str
    values: Mapping[str, int] | None = None  # by seat or team
    value: int | None = None  # or one number that is nobody's, such as the pot


@dataclass(frozen=True)
class Standing:
    """How a deal stands between two rounds."""

    cards: Mapping[str, int]  # by seat or team
    tallies: tuple[Tally, ...]  # the first is the one that decides the deal
    turn: tuple[str, ...] = ()  # who plays next, in a game with turns
    calls: tuple[Reason, ...] = ()  # what the players need to be told now
    winners: tuple[str, ...] = ()  # once it is over; several share a win, or are partners
    winner: str | None = None  # None for a shared win


@dataclass(frozen=True)
class Ruled:
    """One round."""

    onset_s: float
    poem: int | None
    headline: Reason
    after: Standing
    taker: str | None = None  # a key of the standing's cards
    player: str | None = None  # the seat, where that is known
    contact_s: float | None = None
    void: bool = False
    reasons: tuple[Reason, ...] = ()
    doubts: tuple[Reason, ...] = ()
    needs_review: bool = False
    evidence: tuple[Event, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)  # the game's own fields of match.json
    moved: Mapping[str, int] = field(default_factory=dict)  # the change in the cards that its headline and reasons tell
    counted: Mapping[str, int] | None = None  # the cards that were seen, if a correction does not fit them
    contradiction: Reason | None = None  # the question of what to make of that
    to_move: tuple[Reason, ...] = ()  # what the players must do for the mat to fit the count


@dataclass(frozen=True)
class Dealt:
    """One deal, played out."""

    start: Standing
    rounds: tuple[Ruled, ...]
    notes: tuple[Reason, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def standing(self) -> Standing:
        return self.rounds[-1].after if self.rounds else self.start


@dataclass(frozen=True)
class Uncounted:
    """A round that came after the end."""

    onset_s: float
    poem: int | None
    was: Reason | None  # its headline, if it counted until a correction was made


@dataclass(frozen=True)
class Result:
    deals: tuple[Dealt, ...]  # at least one
    details: Mapping[str, Any] = field(default_factory=dict)  # these may replace the last deal's winners
    uncounted: tuple[Uncounted, ...] = ()

    @property
    def rounds(self) -> list[Ruled]:
        return [played for deal in self.deals for played in deal.rounds]

    @property
    def over(self) -> bool:
        """A match may have several deals."""
        return bool(self.details.get("match_over", self.deals[-1].standing.winners))


class Game(ABC):
    """A module in `referee.games` names one as GAME. It holds no state."""

    name: ClassVar[str]
    title: ClassVar[str]
    japanese: ClassVar[str]
    summary: ClassVar[str]  # a few words, for --help
    Rules: ClassVar[type[Any]]  # a frozen dataclass of house rules, each with a default
    seating: ClassVar[Seating]
    wording: ClassVar[Wording]
    events: ClassVar[tuple[type[Event], ...]]  # those that mean something in it
    openers: ClassVar[tuple[type[Event], ...]]  # those that open a round
    dealt_by: ClassVar[tuple[type[Event], ...]] = ()  # if any, one of these must come before the first round
    playing_hands: ClassVar[bool] = False  # each player keeps to one hand
    fewest_win: ClassVar[bool] = False  # the aim is to be rid of one's cards

    @property
    def section(self) -> str:
        """Of a settings file."""
        return self.name

    def verse(self, rules: Any) -> Literal["upper", "lower"] | None:
        """Which verse opens a round, if any is read."""
        return None

    def team(self, seat: str) -> str | None:
        return seat[0] if self.seating.teams else None

    def keys(self, table: Table) -> tuple[str, ...]:
        """Those who keep a score: the seats, or the teams."""
        return SIDES if self.seating.teams else table.seats

    def partners(self, key: str, table: Table) -> tuple[str, ...]:
        """Those who win when this one does."""
        return (key,)

    def ahead(self, now: Standing) -> tuple[str, ...]:
        """Who would win if the match ended now."""
        best = (min if self.fewest_win else max)(now.cards.values())
        return tuple(key for key, count in now.cards.items() if count == best)

    def say(self, code: str, **params: Value) -> Reason:
        return Reason(code, params, self.wording)

    def columns(self, played: Mapping[str, Any]) -> Mapping[str, Sequence[str]]:
        """Short phrases on a round of match.json, by heading. With none under "Ruling", a table shows the headline."""
        return {}

    @abstractmethod
    def corrections(self, table: Table) -> tuple[Question, ...]:
        """What people may decide about a round, beside what they may in every game."""

    @abstractmethod
    def judge(self, events: Sequence[Event], table: Table) -> Result:
        """`referee.corrections.ruling.rule` calls it, and sees to what all games do alike with people's decisions."""

    def taps(self, table: Table, result: Result) -> tuple[Tap, ...]:
        """What a scorer with no camera may press now."""
        return ()

    def tapped(self, tap: Tap, held: Sequence[Tap], poem: int, time_s: float) -> tuple[Event, ...]:
        """What that tap records, all at `time_s`. The poem is UNNAMED unless one is read and the scorer named it."""
        return ()
