"""What heads hid, filled in from the rounds in which it was seen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from math import inf

from referee.competitive.situation import Overrule
from referee.competitive.timeline import DealEvents, Span
from referee.deck import poems
from referee.events import NAMELESS, SIDES, Doubt, Layout, Misplaced, Missing, PlacedCard, Reading, Side
from referee.messages import Message

FULL_SIDE = 25
MOST_HIDDEN = 2  # a side with fewer cards than this explains has a handicap, or is in mid-match
UNDER_A_HEAD = 12  # cards, at most: with the shoulders, it can hide a whole wing
HIDDEN_DEAL = "hidden_deal"  # the code of the doubt by which a camera says that it may never see some cards
UNDER_HEADS = "under_heads"  # or that it may, if it turns out that heads hid the others
MAYBE_NOT_DEAD = ("never_seen", "short_row")  # those by which it says that the read card may be one of them
PRESUMED = 10 * NAMELESS  # those are numbered from here
CARD_MM = 53.0  # from one card to the next in a row


def lacking(deal: Layout) -> dict[Side, int]:
    """The sides that seem to lack cards of a full deal, and how many."""
    short = {side: FULL_SIDE - sum(card.side == side for card in deal.cards) for side in SIDES}
    most = {side: UNDER_A_HEAD if side in deal.covered else MOST_HIDDEN * (0 in short.values()) for side in SIDES}
    return {side: n for side, n in short.items() if n} if all(0 <= short[s] <= most[s] for s in SIDES) else {}


def uncovered(deal: DealEvents, decided: Mapping[float, Overrule]) -> tuple[DealEvents, tuple[int, ...]]:
    """The deal with the cards that were hidden at first in every layout before they showed, and their poems."""
    opening = deal.opening.of(Layout)
    if not opening or not (short := lacking(opening[-1])):
        return deal, ()
    known = {card.poem for card in opening[-1].cards}
    first_seen: dict[int, tuple[float, Side]] = {}
    for time_s, poem, side in _never_seen(deal, decided):
        if short.get(side):
            first_seen[poem], short[side] = (time_s, side), short[side] - 1
    for event in (*deal.opening.events, *(each for reading, span in deal.rounds for each in (reading, *span.events))):
        if isinstance(event, Reading | Missing | Misplaced):
            known.add(event.poem)
        elif isinstance(event, Layout) and event.time_s > opening[-1].time_s:
            strangers = sorted((card.poem, card.side) for card in event.cards if card.poem not in known)
            known.update(poem for poem, _ in strangers)
            for poem, lies in strangers if len(strangers) <= sum(short.values()) else ():
                side = lies if short.get(lies) else max(short, key=short.__getitem__)  # it may have been sent
                first_seen[poem], short[side] = (event.time_s, side), short[side] - 1

    shown = tuple(first_seen)
    if len(shown) >= (rest := sum(short.values())):  # with more still lacking, it may have begun in mid-match
        deal = _known_to_be_hidden(deal, rest=bool(rest))
    if any(doubt.code == HIDDEN_DEAL for doubt in deal.opening.of(Doubt)):
        sides = (side for side in SIDES for _ in range(short.get(side, 0)))
        first_seen |= {PRESUMED + n: (inf, side) for n, side in enumerate(sides)}

    def filled(layout: Layout) -> Layout:
        for poem, (seen_s, side) in first_seen.items():
            layout = with_hidden(layout, poem, side) if layout.time_s < seen_s else layout
        return layout

    return _each_layout(deal, filled), shown


def taken_as_full(time_s: float) -> Doubt:
    reason = Message("A player hides part of the field, so the deal is taken to be 25 cards each.")
    return Doubt(time_s, reason, code=HIDDEN_DEAL)


def _known_to_be_hidden(deal: DealEvents, *, rest: bool) -> DealEvents:
    """Where most of what it lacked has come out from under heads, any `rest` is likelier there than not dealt."""
    asked = [doubt for doubt in deal.opening.of(Doubt) if doubt.code == UNDER_HEADS]
    others = (event for event in deal.opening.events if event not in asked)
    return DealEvents(Span([*others, *(taken_as_full(doubt.time_s) for doubt in asked if rest)]), deal.rounds)


def _never_seen(deal: DealEvents, decided: Mapping[float, Overrule]) -> Iterator[tuple[float, int, Side]]:
    """Read cards that a person has put on a side. One that left under another name was seen, and only misread."""
    layouts = [each for span in (deal.opening, *(span for _, span in deal.rounds)) for each in span.of(Layout)]
    seen = {card.poem for layout in layouts for card in layout.cards}
    for reading, span in deal.rounds:
        said = decided.get(reading.time_s, Overrule(reading.time_s))
        before = [layout for layout in layouts if layout.time_s <= reading.time_s][-1:]
        misread = any(len(after.cards) < len(each.cards) for each in before for after in span.of(Layout)[-1:])
        poem = said.poem or reading.poem
        if said.card_side and said.card_side != "neither" and poem in poems().keys() - seen and not misread:
            seen.add(poem)
            yield reading.time_s, poem, said.card_side


def confirmed(deal: DealEvents) -> DealEvents:
    """A hidden card that is next seen on the same side was there all along."""
    layouts = [layout for _, span in deal.rounds for layout in span.of(Layout)]
    next_seen: dict[int, Side] = {}
    unseen: dict[int, tuple[int, ...]] = {}
    for layout in reversed(layouts):
        lying = {card.poem: card.side for card in layout.cards}
        next_seen |= {poem: side for poem, side in lying.items() if poem not in layout.unseen}
        if layout.covered:
            unseen[id(layout)] = tuple(poem for poem in layout.unseen if next_seen.get(poem) != lying.get(poem))
    return _each_layout(deal, lambda layout: replace(layout, unseen=unseen.get(id(layout), layout.unseen)))


def accounted_for(deal: DealEvents) -> DealEvents:
    """Once all 50 cards are known by name, no card that was ruled dead can have lain hidden."""
    named = [card for layout in deal.opening.of(Layout)[-1:] for card in layout.cards if card.poem in poems()]
    if len(named) < len(SIDES) * FULL_SIDE:
        return deal

    def rest(span: Span) -> Span:
        return Span([each for each in span.events if not (isinstance(each, Doubt) and each.code in MAYBE_NOT_DEAD)])

    return DealEvents(deal.opening, [(reading, rest(span)) for reading, span in deal.rounds])


def with_hidden(layout: Layout, poem: int, side: Side) -> Layout:
    """Where it lies is a guess: next to the innermost card of the back row."""
    if not (own := [card for card in layout.cards if card.side == side]):
        return layout
    beside: PlacedCard = max(own, key=lambda card: (card.row, -abs(card.x_mm)))
    card = replace(beside, poem=poem, x_mm=beside.x_mm - CARD_MM * (1 if beside.x_mm > 0 else -1))
    return replace(layout, cards=(*layout.cards, card), unseen=(*layout.unseen, poem))


def _each_layout(deal: DealEvents, change: Callable[[Layout], Layout]) -> DealEvents:
    def changed(span: Span) -> Span:
        return Span([change(event) if isinstance(event, Layout) else event for event in span.events])

    return DealEvents(changed(deal.opening), [(reading, changed(span)) for reading, span in deal.rounds])
