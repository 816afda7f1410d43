"""What a person may be asked about a round, described so that a page can ask it of any game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from referee.deck import poems
from referee.events import SIDES
from referee.messages import Message

LONGEST_ID = 100  # characters
FARTHEST_MM = 5000


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str | None = None  # None: the value is a seat or a team, to be shown by its name


@dataclass(frozen=True)
class Question:
    what: str  # also the field of a round that holds the present answer
    label: str
    kind: Literal["poem", "choice", "counts", "confirm", "card", "round", "answer", "play"]
    choices: tuple[Choice, ...] = ()  # of counts: who may have one
    most: int = 1  # of each count
    one_only: bool = False  # no two counts may be above nought
    parts: tuple["Question", ...] = ()  # of a play: what it may say

    def accepts(self, value: Any) -> bool:
        if self.kind in ("poem", "round"):
            return _is_poem(value) or (self.kind == "round" and value is None)
        if self.kind == "play":
            parts = {part.what: part for part in self.parts}
            fits = isinstance(value, dict) and "taker" in value and value.keys() <= parts.keys()
            return fits and all(parts[what].accepts(each) for what, each in value.items())
        if self.kind == "card":
            return isinstance(value, dict) and _names_a_card(value)
        if self.kind == "answer":
            fits = isinstance(value, dict) and value.keys() == {"doubt", "is"} and type(value["is"]) is bool
            return fits and isinstance(value["doubt"], str) and 0 < len(value["doubt"]) <= LONGEST_ID
        if self.kind == "choice":
            return any(value == choice.value and type(value) is type(choice.value) for choice in self.choices)
        if self.kind == "counts":
            # A seat may be found after the decision was made, and then has none.
            return (
                isinstance(value, dict)
                and len(value) > 1
                and value.keys() <= {choice.value for choice in self.choices}
                and all(type(count) is int and 0 <= count <= self.most for count in value.values())
                and sum(value.values()) <= len(poems())
                and not (self.one_only and sum(map(bool, value.values())) > 1)
            )
        return True

    @property
    def hint(self) -> str:
        values = ", ".join(str(choice.value) for choice in self.choices)
        if self.kind == "counts":
            only = Message(", with only one above 0") if self.one_only else ""
            counts = Message("(0 to {most} for each of {values}{only})", most=self.most, values=values, only=only)
            return Message("{what} {counts}", what=self.what, counts=counts)
        shapes = {"poem": "1-100", "round": "1-100, None", "choice": values, "card": "was,is", "answer": "doubt,is"}
        shapes["play"] = ",".join(part.what for part in self.parts)
        return f"{self.what} ({shapes[self.kind]})" if self.kind in shapes else self.what


def _is_poem(value: Any) -> bool:
    return type(value) is int and value in poems()


def _names_a_card(value: dict[str, Any]) -> bool:
    if "is" not in value or len(value) != 2 or not (value["is"] is None or _is_poem(value["is"])):
        return False
    if "was" in value:
        return _is_poem(value["was"]) and value["was"] != value["is"]
    place = value.get("at_mm")
    return (
        isinstance(place, list)
        and len(place) == 2
        and all(type(mm) in (int, float) and abs(mm) <= FARTHEST_MM for mm in place)
    )


@dataclass(frozen=True)
class Tap:
    """A button, for scoring with no camera."""

    what: str
    label: str
    who: str | None = None  # the seat or team under whose name it stands
    value: Any = None
    held: bool = False  # it is switched on, like a fault, and recorded with the next tap that is not held


def among(seats: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(map(Choice, seats))


NOBODY = Choice(None, Message("Nobody"))
POEM = Question("poem", Message("Poem"), "poem")
VOID = Question(
    "void",
    Message("Does this round count?"),
    "choice",
    (Choice(False, Message("It counts")), Choice(True, Message("Strike it out"))),
)
CONFIRM = Question("confirm", Message("Confirm"), "confirm")
CARD_SIDE = Question(
    "card_side", Message("Lay on the side of"), "choice", (*among(SIDES), Choice(None, Message("Dead card")))
)
CARD = Question("card", Message("Rename a card"), "card")
ROUND = Question("round", Message("Add a missed round"), "round")
ANSWER = Question("answer", Message("Answer"), "answer")


def kept_by(keys: Iterable[str]) -> Question:
    return Question("kept_by", Message("Really kept by"), "choice", (*among(keys), NOBODY))


def about_the_count(keys: Sequence[str]) -> tuple[Question, ...]:
    return (
        Question("count", Message("The count after this round"), "counts", among(keys), len(poems())),
        Question("deal", Message("The cards dealt"), "counts", among(keys), len(poems())),
        Question("winner", Message("Winner"), "choice", (*among(keys), Choice(None, Message("By the count")))),
    )
