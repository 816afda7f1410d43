"""What a person may be asked about a round, described so that a page can ask it of any game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from referee.deck import poems
from referee.messages import Message


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str | None = None  # None: the value is a seat or a team, to be shown by its name


@dataclass(frozen=True)
class Question:
    what: str  # also the field of a round that holds the present answer
    label: str
    kind: Literal["poem", "choice", "counts", "confirm"]
    choices: tuple[Choice, ...] = ()  # of counts: who may have one
    most: int = 1  # of each count
    one_only: bool = False  # no two counts may be above nought

    def accepts(self, value: Any) -> bool:
        if self.kind == "poem":
            return type(value) is int and value in poems()
        if self.kind == "choice":
            return any(value == choice.value and type(value) is type(choice.value) for choice in self.choices)
        if self.kind == "counts":
            # A seat may be found after the decision was made, and then has none.
            return (
                isinstance(value, dict)
                and len(value) > 1
                and value.keys() <= {choice.value for choice in self.choices}
                and all(type(count) is int and 0 <= count <= self.most for count in value.values())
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
        return self.what + {"poem": " (1 to 100)", "choice": f" ({values})"}.get(self.kind, "")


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
