"""Sorts a recording's events into deals, and each deal's into rounds."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TypeVar

from referee.competitive.rules import Rules
from referee.competitive.situation import LIKELY, combined_s
from referee.events import (
    CardHitHand,
    Counts,
    Doubt,
    Event,
    Fact,
    Layout,
    NewDeal,
    OverLine,
    Push,
    Reading,
    Touch,
    opponent,
    other_hand,
)

E = TypeVar("E", bound=Event)
# One sweep strews a few cards, and one misread names a few wrongly. More strangers than that come from a shuffle.
NEW_DEAL_CARDS = 4
# No reader gets through two verses faster, so readings closer than this are not at a pace that has a silence.
SHORTEST_ROUND_S = 3.0
# A touch measured before the onset, with no sight of the hand crossing the line, may have been late tidying.
EARLY_TOUCH_SURE = 0.75
# A hand that strikes over the read card means to touch it. Over any other, it may have met only the mat.
STRIKE_SURE = 0.7


@dataclass
class Span:
    """Events in order of time."""

    events: list[Event] = field(default_factory=list)

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def views(self) -> list[Layout | Counts]:
        return [event for event in self.events if isinstance(event, Layout | Counts)]


@dataclass
class DealEvents:
    opening: Span  # before the first reading
    rounds: list[tuple[Reading, Span]]


def deals(events: Iterable[Event], rules: Rules) -> list[DealEvents]:
    groups: list[list[Event]] = [[]]
    read: set[int] = set()
    laid: set[int] = set()
    last: Layout | Counts | None = None
    for event in sorted(events, key=lambda event: event.time_s):
        if isinstance(event, Reading):
            read.add(event.poem)
        elif isinstance(event, NewDeal) and read:
            groups.append([])
            read, laid = set(), set()
        elif isinstance(event, Layout | Counts):
            if read and (event.deal or _dealt_again(last, event, read, laid)):
                groups.append([])
                read, laid = set(), set()
            last = event
            laid.update(card.poem for card in getattr(event, "cards", ()))
        groups[-1].append(event)
    return [_rounds(group, rules) for group in groups]


def _dealt_again(last: Layout | Counts | None, view: Layout | Counts, read: set[int], laid: set[int]) -> bool:
    if isinstance(last, Counts) and isinstance(view, Counts):
        return view.A + view.B - last.A - last.B >= NEW_DEAL_CARDS
    if not (isinstance(last, Layout) and isinstance(view, Layout)):
        return False
    before, now = ({card.poem for card in layout.cards} for layout in (last, view))
    over = len({card.side for card in last.cards}) == 1
    strangers = now - before - (laid - read)
    # Cards that were merely hidden come back unread, and with none gone.
    return len(strangers) >= NEW_DEAL_CARDS and (over or len(strangers & read) + len(before - now) >= NEW_DEAL_CARDS)


def _rounds(events: list[Event], rules: Rules) -> DealEvents:
    readings = [event for event in events if isinstance(event, Reading)]
    gaps = [float("inf"), *(later.time_s - earlier.time_s for earlier, later in pairwise(readings))]
    silent = []
    for reading, gap_s in zip(readings, gaps, strict=False):
        silence_s = rules.silence_s if gap_s >= SHORTEST_ROUND_S else 0
        silent.append(reading.time_s - min(max(reading.plus_minus_s, silence_s), gap_s / 2))
    spans = [Span() for _ in range(len(readings) + 1)]
    # A doubt timed with a layout is about the round which that layout ends, however near the next onset.
    viewed_at = {event.time_s for event in events if isinstance(event, Layout | Counts)}
    current = 0
    for event in events:
        if isinstance(event, Reading):
            current += 1
        elif isinstance(event, OverLine):
            # It concerns every onset that it lasts until.
            for index in range(bisect_right(silent, event.time_s), bisect_right(silent, event.until_s) + 1):
                spans[index].events.append(event)
        elif isinstance(event, Fact) or (isinstance(event, Doubt) and event.time_s not in viewed_at):
            spans[bisect_right(silent, event.time_s)].events.append(event)
        else:
            spans[current].events.append(event)
    return DealEvents(spans[0], list(zip(readings, spans[1:], strict=True)))


def facts_of(reading: Reading, span: Span) -> list[Fact]:
    """A round's facts, each put the likelier way round, with strokes before the onset sorted from tidying."""
    facts = [_likelier(event) for event in span.events if isinstance(event, Fact)]
    lines = [fact for fact in facts if isinstance(fact, OverLine)]
    kept: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Touch) and fact.unmoved and fact.poem != reading.poem:
            fact = replace(fact, sure=min(fact.sure, STRIKE_SURE))
        if isinstance(fact, Touch | Push) and fact.time_s < reading.time_s and _stroke(fact):
            during = [
                line for line in lines if line.player == fact.player and line.time_s <= fact.time_s <= line.until_s
            ]
            if not during:
                sure = min(fact.sure, EARLY_TOUCH_SURE if fact.plus_minus_s else 1)
                until_s = reading.time_s + 2 * combined_s(fact, reading)
                kept.append(OverLine(fact.time_s, fact.player, until_s, fact.hand, fact.plus_minus_s, sure))
            elif all(line.until_s < reading.time_s - combined_s(line, reading) for line in during):
                continue  # the hand was back before the poem began
        kept.append(fact)
    return kept


def _stroke(fact: Touch | Push) -> bool:
    return fact.part == "hand" and (isinstance(fact, Push) or fact.movement == "taking")


def _likelier(fact: Fact) -> Fact:
    if isinstance(fact, Touch | Push) and fact.player_sure < LIKELY:
        fact = replace(fact, player=opponent(fact.player), player_sure=1 - fact.player_sure, hand=None)
    if isinstance(fact, Touch | Push | OverLine | CardHitHand) and fact.hand and fact.hand_sure < LIKELY:
        fact = replace(fact, hand=other_hand(fact.hand), hand_sure=1 - fact.hand_sure)
    return fact
