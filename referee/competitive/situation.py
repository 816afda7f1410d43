"""What one round is judged from, and the contacts that count in it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

from referee.competitive.mat import Mat
from referee.competitive.rules import Rules
from referee.corrections.answers import answer_to
from referee.events import UNNAMED, CardHitHand, CardOut, Fact, Hand, OverLine, Push, Reading, Side, Touch
from referee.players import ByPlayer

F = TypeVar("F", bound=Fact)
LIKELY = 0.5  # a fact at least this sure is taken to have happened
INSTANT_S = 1e-6  # below any real interval, above the rounding in a difference of times


@dataclass(frozen=True)
class Overrule:
    """What people decided about the round that began at `onset_s`. None leaves that part to the referee."""

    onset_s: float
    poem: int | None = None
    taker: Side | Literal["nobody"] | None = None
    faults: ByPlayer[int] | None = None
    sends: ByPlayer[int] | None = None
    settles: bool = False  # our doubts about the play no longer call for review
    card_side: Side | Literal["neither"] | None = None
    void: bool | None = None
    kept_by: Side | Literal["nobody"] | None = None
    count: ByPlayer[int] | None = None
    deal: ByPlayer[int] | None = None
    answered: tuple[tuple[str, bool], ...] = ()  # by the id of each doubt
    holds: bool = False  # the players are to move the cards to fit the ruling
    provisional: bool = False
    saw_a_take: Side | None = None  # whoever named this taker saw a card, though we may not have
    side_presumed: bool = False  # and has yet to say where it lay

    def answer(self, doubt: str) -> bool | None:
        return answer_to(dict(self.answered), doubt) if self.answered else None

    @property
    def of_the_play(self) -> bool:
        return any(part is not None for part in (self.poem, self.taker, self.faults, self.sends, self.card_side))


def combined_s(first: Fact | Reading, second: Fact | Reading) -> float:
    """The uncertainty of the interval between two independently timed events."""
    return math.hypot(getattr(first, "plus_minus_s", 0.0), getattr(second, "plus_minus_s", 0.0))


@dataclass(frozen=True)
class Situation:
    rules: Rules
    reading: Reading
    poem: int  # the one that counts, which is not the one read if that was a repeat
    mat: Mat
    hands: ByPlayer[Hand | None]
    facts: tuple[Fact, ...]  # in order of time, likely or not
    overrule: Overrule
    repeated: bool = False
    card_left: bool = False  # the read card was gone from the next layout
    presumed_taker: Side | None = None  # for a card that left with no take seen
    answered: bool = False  # a person's answer has changed a fact
    presumed_early: Side | None = None  # for asking what a doubtful false start would change

    @property
    def owner(self) -> Side | None:
        return None if self.overrule.card_side == "neither" else self.mat.owners.get(self.poem)

    def likely(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind) and fact.sure >= LIKELY]

    def with_facts(self, facts: list[Fact]) -> "Situation":
        return replace(self, facts=tuple(sorted(facts, key=lambda fact: fact.time_s)))

    def playing_hand(self, fact: Touch | Push | OverLine | CardHitHand) -> bool:
        playing = self.hands[fact.player]
        return fact.hand is None or playing is None or fact.hand == playing

    def territory(self, fact: Touch | CardHitHand) -> Side | None:
        """A card counts where it lay at the onset, wherever it has slid since."""
        return fact.side or self.mat.lies(fact.poem)

    @cached_property
    def exits(self) -> dict[int, CardOut]:
        """When each card went wholly out."""
        exits = {out.poem: out for out in reversed(self.likely(CardOut))}
        strokes: list[Touch | Push] = [*self.likely(Touch), *self.likely(Push)]
        for poem, out in exits.items():
            causes = [stroke for stroke in strokes if poem in (stroke.poem, getattr(stroke, "through", None))]
            first = min(causes, key=lambda cause: cause.time_s, default=None)
            # A card cannot leave before the contact that sent it, whatever two noisy times say.
            if first and not out.outside_force and 0 < first.time_s - out.time_s <= combined_s(first, out):
                exits[poem] = replace(out, time_s=first.time_s)
        return exits

    def inside(self, poem: int, time_s: float) -> bool:
        return poem not in self.exits or time_s <= self.exits[poem].time_s

    @cached_property
    def touches(self) -> list[Touch]:
        """Every contact of a hand, in the taking movement, with a card still inside."""
        touches = [*self.likely(Touch), *self._starts_of_pushes()]
        taking = (touch for touch in touches if touch.movement == "taking" and touch.part == "hand")
        return sorted((touch for touch in taking if self.inside(touch.poem, touch.time_s)), key=lambda t: t.time_s)

    def _starts_of_pushes(self) -> Iterator[Touch]:
        for push in self.likely(Push):
            side = push.side or (self.mat.lies(push.poem) if push.through == UNNAMED else None)
            yield Touch(
                push.time_s,
                push.player,
                push.through,
                push.hand,
                push.plus_minus_s,
                push.part,
                hand_sure=push.hand_sure,
                side=side,
            )
