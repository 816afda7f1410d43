"""What the games played in turns share: a card as it was seen and then corrected, and who sits beside whom."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.corrections.answers import Answers, answer_to
from referee.deck import poems
from referee.events import UNNAMED, Doubt, Event, NewDeal, Passed, Played, Turned
from referee.game import Ruled, Standing, Table
from referee.messages import Message
from referee.pictures import class_named, figure_of
from referee.questions import Question
from referee.reasons import WORDING as COMMON
from referee.reasons import Reason, Value, Wording

SURE = 0.9  # a card or a seat that is less likely than this is doubtful
UNSURE_PASS = "unsure_pass"
MISSED = Question("missed", Message("A card missed just before this one"), "poem")

WORDING: Wording = {
    **{code: (None, COMMON[code][1]) for code in ("observed", "decided")},
    "struck_out": (None, "This turn does not count."),
    "card_was": (None, "The card is {poet} ({poem})."),
    "missed_card": (None, "A card was missed before this one: {poet} ({poem})."),
    "unsure_card": (None, "The card is uncertain ({percent}%)."),
    "unsure_card_or": (None, "The card is uncertain ({percent}%). It may have been {poems}."),
    "unnamed_card": (None, "The card could not be named. Say which it was."),
    "seen_twice": (None, "{poem} has come up before in this deal. One of the two is wrong."),
    "unseen_seat": (None, "It was not seen whose card this was, so it is taken for {player}'s."),
    "unsure_seat": (None, "The arm seemed to be {other}'s ({percent}%), but the order of play points to {player}."),
    "out_of_turn": (None, "{player} went when it was {other}'s turn. Was a card missed, or did they go out of turn?"),
    "unfinished": (None, "The cards were dealt again before this deal was seen to end."),
}


def _say(code: str, **params: Value) -> Reason:
    return Reason(code, params, WORDING)


@dataclass(frozen=True)
class Turn:
    """One card, with what people decided about it put in place of what was seen."""

    time_s: float
    poem: int
    picture_class: str | None = None  # where it was given outright
    player: str | None = None
    player_sure: float = 1.0
    by_camera: bool = False
    missed: int = UNNAMED  # a card that came before it unseen
    void: bool = False
    confirmed: bool = False
    answers: Answers = field(default_factory=dict)
    reasons: tuple[Reason, ...] = ()
    doubts: tuple[Reason, ...] = ()
    evidence: tuple[Event, ...] = ()  # the card's own event, and what followed it

    @property
    def figure(self) -> str | None:
        return self.picture_class or (figure_of(self.poem) if self.poem else None)

    @property
    def passes(self) -> list[Passed]:
        """Less one that a person says was none."""
        denied = answer_to(self.answers.get("answer", {}), UNSURE_PASS) is False
        return [event for event in self.evidence if isinstance(event, Passed) and not (denied and event.sure < SURE)]

    def checked_against(self, seen: Collection[int]) -> "Turn":
        """With a doubt if the card is among those `seen` already."""
        return replace(self, doubts=(*self.doubts, _say("seen_twice", poem=self.poem))) if self.poem in seen else self

    def seat(self, expected: str) -> tuple[str, tuple[Reason, ...]]:
        """An arm that was clearly seen outweighs the order of play, and one that was not does not."""
        if self.player is None:
            return expected, (_say("unseen_seat", player=expected),) * (self.player_sure < SURE)
        if self.player == expected or self.player_sure >= SURE:
            return self.player, ()
        return expected, (_say("unsure_seat", player=expected, other=self.player, percent=_percent(self.player_sure)),)

    def ruled(
        self,
        headline: Reason,
        after: Standing,
        player: str | None = None,
        reasons: Iterable[Reason] = (),
        doubts: Iterable[Reason] = (),
        moved: Mapping[str, int] | None = None,
        **details: Any,
    ) -> Ruled:
        all_doubts = () if self.void else (*self.doubts, *doubts)
        return Ruled(
            onset_s=self.time_s,
            poem=self.poem or None,
            headline=headline,
            after=after,
            taker=player,
            player=player,
            void=self.void,
            reasons=(*self.reasons, *reasons),
            doubts=all_doubts,
            needs_review=bool(all_doubts) and not self.confirmed,
            evidence=self.evidence,
            moved=moved or {},
            details={"missed": self.missed or None, **details},
        )


def turns_of(events: Iterable[Event], table: Table) -> list[tuple[str | None, list[Turn]]]:
    """Each announced deal's leader, if one was named, and its turns."""
    deals: list[tuple[str | None, list[list[Event]]]] = [(None, [])]
    for event in sorted(events, key=lambda event: event.time_s):
        spans = deals[-1][1]
        if isinstance(event, NewDeal):
            if not spans:
                deals.pop()
            deals.append((event.leader if event.leader in table.seats else None, []))
        elif isinstance(event, Turned | Played):
            spans.append([event])
        elif spans and isinstance(event, Passed | Doubt):
            spans[-1].append(event)
    return [(leader, [_turn(span, table) for span in spans]) for leader, spans in deals]


def _turn(span: Sequence[Event], table: Table) -> Turn:
    card = span[0]
    assert isinstance(card, Turned | Played)
    answers: Answers = table.decided.get(card.time_s, {})
    poem = answers.get("poem", card.poem)
    given = None if "poem" in answers or not card.picture_class else class_named(card.picture_class)
    picture_class = answers.get("picture_class", given)
    player = answers.get("player", card.player)
    doubts = [_say("observed", text=event.reason) for event in span if isinstance(event, Doubt)]
    if not poem and not picture_class:
        doubts.append(_say("unnamed_card"))
    elif card.sure < SURE and not {"poem", "picture_class"} & answers.keys():
        others: dict[str, Value] = {"poems": card.runners_up} if card.runners_up else {}
        doubts.append(_say("unsure_card_or" if others else "unsure_card", percent=_percent(card.sure), **others))
    missed = answers.get("missed", UNNAMED)
    named = (("missed_card", missed), ("card_was", poem))
    reasons = [_say(code, poem=number, poet=poems()[number].poet) for code, number in named if number]
    reasons += [_say("decided", what=what) for what in ("poem", "player") if what in answers]
    return Turn(
        card.time_s,
        poem,
        picture_class,
        player if player in table.seats else None,
        1.0 if "player" in answers else card.player_sure * (player is None or player in table.seats),
        by_camera=bool(card.corners_px),
        missed=missed,
        void=answers.get("void", False),
        confirmed="confirm" in answers,
        answers=answers,
        reasons=tuple(reasons),
        doubts=tuple(doubts),
        evidence=tuple(span),
    )


def _percent(chance: float) -> int:
    return round(100 * chance)


def beside(seats: Sequence[str], seat: str, steps: int = 1) -> str:
    """Seats are lettered towards the right."""
    return seats[(seats.index(seat) + steps) % len(seats)]
