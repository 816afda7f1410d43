"""Play names the cards that could not be read: the one that leaves the mat for good after poem 17 is 17."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf

from referee.corrections.answers import Answers
from referee.events import CardOut, Doubt, Event, Layout, Push, Reading, Touch, is_nameless, opponent

SILENCE_S = 1.0  # what hands do this long before an onset belongs to its round
STRUCK = 0.35  # a card that is out of sight afterwards is taken to be the read one, if it was disturbed this surely
# A hand aims at the read card, and drives its neighbours out with it.
_AIMED_AT = {Touch: 1.0, Push: 0.7, CardOut: 0.4}
_HANDLED = 0.2  # tidied, or seen to move with nothing to move it


@dataclass(frozen=True)
class Naming:
    card: int
    poem: int
    onset_s: float
    until_s: float  # the next onset. From then on it is no card, though a head may cover its place
    seen_to_leave: bool


def disturbed(events: Sequence[Event]) -> dict[int, float]:
    """How much each card was the aim of a round's play, up to 1."""
    cards: dict[int, float] = {}
    for event in events:
        if isinstance(event, Touch | Push | CardOut):
            aim = _HANDLED if getattr(event, "movement", "") == "tidying" else _AIMED_AT[type(event)]
            cards[event.poem] = max(cards.get(event.poem, 0), aim * event.sure)
        elif isinstance(event, Doubt):
            cards |= {card: max(cards.get(card, 0), _HANDLED) for card in event.poems}
    return cards


def namings(deal: Sequence[Event], decided: Mapping[float, Answers]) -> Iterator[Naming]:
    """For the events of one deal, in order."""
    layouts = [event for event in deal if isinstance(event, Layout) and event.cards]
    seen_s = {card.poem: each.time_s for each in layouts for card in each.cards if card.poem not in each.unseen}
    readings = [event for event in deal if isinstance(event, Reading)]
    used: set[int] = set()
    for reading, until_s in zip(readings, [*(each.time_s for each in readings[1:]), inf], strict=False):
        said, onset_s = decided.get(reading.time_s, {}), reading.time_s
        poem = said.get("poem") or reading.poem
        before = next((each for each in reversed(layouts) if each.time_s <= onset_s), None)
        if not before or poem in seen_s.keys() | used | set(before.unseen):
            continue
        if said.get("void", reading.void) or not said.get("card_side", True):
            continue
        after = next((each for each in reversed(layouts) if onset_s < each.time_s < until_s), None)
        aim = disturbed([event for event in deal if onset_s <= event.time_s + SILENCE_S < until_s])
        never_again = [
            card
            for card in before.cards
            if is_nameless(card.poem)
            and card.poem not in used
            and seen_s.get(card.poem, -inf) <= onset_s
            and said.get("card_side", card.side) == card.side
        ]
        lying = {card.poem for card in (after or before).cards}
        # One that nothing disturbed may have gone earlier, unseen, or been sent to a hidden place for a fault.
        hiding = after.covered if after and max(aim.values(), default=0) >= STRUCK else ()
        gone = [
            card.poem
            for card in never_again
            if after
            and card.poem not in lying
            and (card.poem in aim or not (card.poem in before.unseen or opponent(card.side) in hiding))
        ]
        struck = [card.poem for card in never_again if aim.get(card.poem, 0) >= STRUCK]
        if cards := gone or struck:
            card = max(cards, key=lambda card: aim.get(card, 0))
            used |= {card, poem}
            yield Naming(card, poem, onset_s, until_s, bool(gone))
