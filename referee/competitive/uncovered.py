"""Cards that a head hid at the deal, counted from the start once they have been seen."""

from dataclasses import replace

from referee.competitive.timeline import DealEvents, Span
from referee.events import SIDES, Event, Layout, Misplaced, Missing, PlacedCard, Reading, Side

FULL_SIDE = 25
MOST_HIDDEN = 2  # a side with fewer cards than this explains has a handicap, or is in mid-match
CARD_MM = 53.0  # from one card to the next in a row


def short_side(deal: Layout) -> tuple[Side, int] | None:
    """The side that seems to lack cards of a full deal, and how many."""
    (fewer, side), (more, _) = sorted((sum(card.side == side for card in deal.cards), side) for side in SIDES)
    return (side, more - fewer) if more == FULL_SIDE and 0 < more - fewer <= MOST_HIDDEN else None


def uncovered(deal: DealEvents) -> tuple[DealEvents, tuple[int, ...]]:
    """The deal with such cards in every layout before their first, and their poems."""
    opening = deal.opening.of(Layout)
    if not opening or not (short := short_side(opening[-1])):
        return deal, ()
    side, lacking = short
    known = {card.poem for card in opening[-1].cards}
    first_seen: dict[int, float] = {}
    for event in (*deal.opening.events, *(each for reading, span in deal.rounds for each in (reading, *span.events))):
        if isinstance(event, Reading | Missing | Misplaced):
            known.add(event.poem)
        elif isinstance(event, Layout) and event.time_s > opening[-1].time_s:
            strangers = {card.poem for card in event.cards} - known
            known |= strangers
            if len(first_seen) + len(strangers) <= lacking:
                first_seen |= dict.fromkeys(sorted(strangers), event.time_s)

    def filled(span: Span) -> Span:
        return Span([_with(event, side, first_seen) for event in span.events])

    return DealEvents(filled(deal.opening), [(reading, filled(span)) for reading, span in deal.rounds]), tuple(
        first_seen
    )


def _with(event: Event, side: Side, first_seen: dict[int, float]) -> Event:
    for poem, seen_s in first_seen.items():
        if isinstance(event, Layout) and event.time_s < seen_s and (own := [c for c in event.cards if c.side == side]):
            event = replace(event, cards=(*event.cards, _under_the_head(poem, own)), unseen=(*event.unseen, poem))
    return event


def _under_the_head(poem: int, own: list[PlacedCard]) -> PlacedCard:
    """Where it lay is a guess: next to the innermost card of the back row."""
    beside = max(own, key=lambda card: (card.row, -abs(card.x_mm)))
    return replace(beside, poem=poem, x_mm=beside.x_mm - CARD_MM * (1 if beside.x_mm > 0 else -1))
