"""What match.json holds. A stored one is checked against this, so that nothing that shows it need doubt it."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.store.formats.codec import LONGEST_S
from referee.events import NAMELESS
from referee.games import games
from referee.seats import SEAT

Number = Annotated[float, Field(ge=-LONGEST_S, le=LONGEST_S)]
Count = Annotated[int, Field(ge=-1000, le=100_000)]
Poem = Annotated[int, Field(ge=0, le=100)]
Card = Poem | Annotated[int, Field(gt=NAMELESS)]
Seat = Annotated[str, Field(pattern=f"^(?:{SEAT.pattern})$")]
Counts = dict[Seat, Count]
Point = Annotated[list[Number], Field(min_length=2, max_length=2)]


class ReasonRecord(TypedDict):
    code: str
    params: dict[str, str | Number | list[str | Number] | None]
    article: str | None
    text: str
    question: NotRequired["ReasonRecord"]
    stakes: NotRequired[list["ReasonRecord"]]
    replies: NotRequired[list["ReplyRecord"]]


class ReplyRecord(TypedDict):
    says: ReasonRecord
    what: str


class MessageRecord(TypedDict):
    code: str
    params: dict[str, "str | MessageRecord"]


class TallyRecord(TypedDict):
    label: str
    values: Counts | None
    value: Count | None


class StandingRecord(TypedDict):
    tallies: Annotated[list[TallyRecord], Field(min_length=1)]
    turn: list[Seat]
    calls: list[ReasonRecord]


class CardRecord(TypedDict):
    poem: Poem
    side: Seat | None
    x_mm: Number
    y_mm: Number
    row: NotRequired[Count]
    corners_px: NotRequired[list[Point]]


class UnnamedRecord(TypedDict):
    card: Card
    side: Seat
    row: Count
    x_mm: Number
    y_mm: Number


class EventRecord(TypedDict):
    type: str
    time_s: Number
    player: NotRequired[Seat | None]
    poem: NotRequired[Card]
    through: NotRequired[Card]
    movement: NotRequired[str]
    sure: NotRequired[Number]
    plus_minus_s: NotRequired[Number]
    corners_px: NotRequired[list[Point]]


class TrailRecord(TypedDict):
    time_s: Number
    player: Seat
    path: list[Annotated[list[Number], Field(min_length=3, max_length=3)]]


class ViolationRecord(TypedDict):
    player: Seat
    kind: str


class ReactionRecord(TypedDict):
    from_onset_s: Number
    from_kimariji_s: Number


class RoundRecord(StandingRecord):
    """The fields that not every game has are not required."""

    number: Count
    deal: Count
    onset_s: Number
    poem: Poem | None
    headline: ReasonRecord
    taker: Seat | None
    player: Seat | None
    contact_s: Number | None
    void: bool
    reasons: list[ReasonRecord]
    doubts: list[ReasonRecord]
    needs_review: bool
    provisional: bool
    cards_after: Annotated[Counts, Field(min_length=1)]
    evidence: list[EventRecord]
    decisions: list[dict[str, Any]]
    trails: list[TrailRecord]
    onset_plus_minus_s: NotRequired[Number]
    contact_plus_minus_s: NotRequired[Number | None]
    kimariji: NotRequired[str | None]
    card_side: NotRequired[Seat | None]
    how: NotRequired[str | None]
    faults: NotRequired[Counts]
    sends: NotRequired[Counts]
    violations: NotRequired[list[ViolationRecord]]
    cards_as_ruled: NotRequired[Counts]
    reactions: NotRequired[dict[Seat, ReactionRecord | None]]
    layout_after: NotRequired[list[CardRecord] | None]
    unnamed_after: NotRequired[list[UnnamedRecord]]
    picture_class: NotRequired[str | None]
    players_did: NotRequired["DidRecord"]
    slap: NotRequired["SlapRecord | None"]
    recounted: NotRequired[Counts]
    contradiction: NotRequired[ReasonRecord | None]
    to_move: NotRequired[list[ReasonRecord]]


class SlapRecord(TypedDict):
    time_s: Number
    plus_minus_s: Number
    sure: Number


class DidRecord(TypedDict):
    gave_it_to: Seat | None
    sent: NotRequired[Counts | None]
    cards_sent: NotRequired[list[int] | None]


class UncountedRecord(TypedDict):
    onset_s: Number
    poem: Poem | None
    was: ReasonRecord | None


class DealRecord(StandingRecord):
    number: Count
    cards: Counts
    winner: Seat | None
    winners: list[Seat]
    layout: list[CardRecord]
    unnamed: NotRequired[list[UnnamedRecord]]
    hands: NotRequired[dict[Seat, Literal["left", "right"] | None]]
    names: NotRequired[dict[Seat, str]]


class PlayerRecord(TypedDict):
    id: str
    side: Seat
    name: str | None
    team: Seat | None
    at_px: NotRequired[Point | None]


def _rising(knots: list[list[float]]) -> list[list[float]]:
    if any(now <= then for pair in pairwise(knots) for then, now in zip(*pair, strict=True)):
        raise ValueError("pace")
    return knots


class SourceRecord(TypedDict):
    path: str
    kind: str
    offset_s: Number
    duration_s: Number | None
    size_bytes: int | None
    slowed: Annotated[float, Field(gt=0, le=1000)]
    fingerprint: NotRequired[str | None]
    pace: NotRequired[Annotated[list[Point], AfterValidator(_rising)]]


def _of_a_field(values: dict[str, Any]) -> dict[str, Any]:
    try:
        Calibration.from_dict(values)
    except (KeyError, TypeError, OverflowError):
        raise ValueError("calibration") from None
    return values


@with_config(ConfigDict(strict=True))
class Calibrated(TypedDict):
    start_s: Number
    corners_px: list[Point]
    calibration: Annotated[dict[str, Any], AfterValidator(_of_a_field)]


class ChoiceRecord(TypedDict):
    value: Any
    label: str | None


class QuestionRecord(TypedDict):
    what: str
    label: str
    choices: list[ChoiceRecord]


@with_config(ConfigDict(strict=True))
class MatchRecord(StandingRecord):
    id: NotRequired[str]
    game: str
    title: str
    verse: Literal["upper", "lower"] | None
    finished: bool
    sources: list[SourceRecord]
    players: list[PlayerRecord]
    winner: Seat | None
    winners: list[Seat]
    corrections: list[QuestionRecord]
    notes: list[ReasonRecord]
    warnings: list[str]
    warning_messages: NotRequired[list[MessageRecord]]
    unmatched_decisions: list[dict[str, Any]]
    calibrations: list[Calibrated]
    layout: list[CardRecord]
    unnamed: NotRequired[list[UnnamedRecord]]
    deals: Annotated[list[DealRecord], Field(min_length=1)]
    rounds: list[RoundRecord]
    uncounted: NotRequired[list[UncountedRecord]]
    teams: NotRequired[dict[Seat, str]]
    match_over: NotRequired[bool]
    derived_from: str


@cache
def _checker() -> TypeAdapter[MatchRecord]:
    return TypeAdapter(MatchRecord)


def is_over(match: MatchRecord) -> bool:
    """In aokanmuri, a deal has its winners before the match does."""
    return match.get("match_over", bool(match["winners"]))


def field_at(match: MatchRecord, time_s: float) -> Calibration | None:
    begun = [each for each in match["calibrations"] if each["start_s"] <= time_s] or match["calibrations"][:1]
    return Calibration.from_dict(begun[-1]["calibration"]) if begun else None


def check_calibrated(line: dict[str, Any]) -> dict[str, Any]:
    entry = {key: line[key] for key in Calibrated.__annotations__}
    try:
        TypeAdapter(Calibrated).validate_python(entry)
    except ValidationError as error:
        raise ValueError(error.errors()[0]["loc"][0]) from None
    return entry


def checked(path: Path, record: dict[str, Any]) -> MatchRecord:
    """The record itself, with the fields that are not listed here too."""
    try:
        place = next(_misfits(_checker().validate_python(record)), None)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
    if place:
        raise KarutaError(
            "{path} is damaged: {place} is missing or wrong. Restore the file from a copy, or delete it to have the "
            "rulings worked out again.",
            path=path,
            place=place[:80],
        )
    return cast(MatchRecord, record)


def _misfits(match: MatchRecord) -> Iterator[str]:
    """The parts that are well formed, and do not fit the rest."""
    game = games()[match["game"]]
    for at, deal in enumerate(match["deals"]):
        if deal["number"] != at + 1 or (game.playing_hands and deal.get("hands", {}).keys() != {"A", "B"}):
            yield f"deals.{at}"
    for at, played in enumerate(match["rounds"]):
        if played["number"] != at + 1 or not 1 <= played["deal"] <= len(match["deals"]):
            yield f"rounds.{at}"
        if "card_side" in played and played["cards_after"].keys() != {"A", "B"}:
            yield f"rounds.{at}.cards_after"
        if any(fact["type"] in ("touch", "push", "hand_on") and not fact.get("player") for fact in played["evidence"]):
            yield f"rounds.{at}.evidence"
        if any(fact["type"] == "push" and "poem" not in fact for fact in played["evidence"]):
            yield f"rounds.{at}.evidence"
        try:
            game.columns(played)
        except KeyError as missing:
            yield f"rounds.{at}.{missing.args[0]}"
