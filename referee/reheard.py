"""What a camera saw of a round, cut to the poem that was really read.

A camera goes on watching until the read card has been touched, and takes a covered card to have gone once it has been
read. Told the wrong poem, it watches the tidying for a take that never comes, and loses track of two cards.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf

from referee.competitive.situation import LIKELY
from referee.corrections.answers import Answers
from referee.events import CardOut, Doubt, Event, Fact, HandOn, Layout, Push, Reading, Spread, Touch

WATCH_S = 2.5  # a stroke at a dead card has begun by then
LEAD_S = 0.9  # a watch begins in the silence before the upper verse, while the hands are at rest
MOVEMENT_S = 1.0  # after its first touch, the taking movement is over
REACHED = 0.25  # a touch of the read card that is this sure ends the watch
UNPROVEN = 0.45  # a hand that stopped on the card being watched was never asked whether it moved it


def reheard(events: Sequence[Event], decided: Mapping[float, Answers]) -> list[Event]:
    """The events as they would be had the camera been told each poem rightly, as far as it saw enough for that."""
    rounds: list[list[Event]] = [[]]
    for event in sorted(events, key=lambda event: event.time_s):
        rounds += [[]] * isinstance(event, Reading)
        rounds[-1].append(event)
    kept: list[Event] = []
    mat = _Mat()
    opens_s = [own[0].time_s - own[0].plus_minus_s - LEAD_S for own in rounds[1:] if isinstance(own[0], Reading)]
    for own, next_s in zip(rounds, [*opens_s, inf], strict=True):
        if own and isinstance(reading := own[0], Reading):
            poem = decided.get(reading.time_s, {}).get("poem") or reading.poem
            watched = reading.watched_for or reading.poem
            if poem != watched and mat.holds(watched):
                own = list(_cut(reading, own, poem if mat.holds(poem) else None, watched, next_s))
            # A head may hide the read card at a row's end, but not if the card was seen elsewhere.
            own = [e for e in own if not (isinstance(e, Doubt) and e.code == "short_row" and mat.holds(poem))]
            mat.read(poem, instead_of=reading.poem)
        kept += [mat.seen(event) if isinstance(event, Layout | Spread) else event for event in own]
    return kept


class _Mat:
    def __init__(self) -> None:
        self._last: Layout | Spread | None = None
        self._unread: set[int] = set()  # heard, and not read
        self._unheard: set[int] = set()  # read, and not heard

    def holds(self, poem: int) -> bool:
        return self._last is not None and any(card.poem == poem for card in self._last.cards)

    def read(self, poem: int, instead_of: int) -> None:
        self._unread.discard(poem)
        if poem != instead_of:
            self._unheard.add(poem)
            self._unread |= {instead_of} if self.holds(instead_of) else set()

    def seen(self, view: Layout | Spread) -> Layout | Spread:
        if view.deal:
            self._unread, self._unheard = set(), set()
        elif isinstance(view, Layout) and isinstance(self._last, Layout) and view.cards:
            gone = self._unheard & set(view.unseen)
            covered = self._unread - {card.poem for card in view.cards}
            cards = (
                *(c for c in view.cards if c.poem not in gone),
                *(c for c in self._last.cards if c.poem in covered),
            )
            if gone or covered:
                view = replace(view, cards=cards, unseen=tuple(sorted((set(view.unseen) - gone) | covered)))
        self._last = view
        return view


def _cut(reading: Reading, events: list[Event], live: int | None, watched: int, next_s: float) -> Iterator[Event]:
    """`live` is the poem that was read, if its card was on the mat. From `next_s` on, they are the next round's."""
    strokes = [e for e in events if isinstance(e, Touch | Push | HandOn) and getattr(e, "movement", "") != "tidying"]
    latest_s = reading.time_s + reading.plus_minus_s + WATCH_S
    if live:
        ended_s = next((e.time_s + MOVEMENT_S for e in strokes if e.poem == live and e.sure >= REACHED), inf)
    else:
        ended_s = next((e.time_s + MOVEMENT_S for e in strokes if e.sure >= LIKELY and e.time_s < latest_s), latest_s)
    seen_out = ended_s < inf and (bool(live) or events[-1].time_s > min(ended_s, latest_s))
    for event in events:
        if isinstance(event, Doubt) and event.code == "cut_short" and seen_out:
            continue
        if (
            isinstance(event, Fact | HandOn | Doubt)
            and not isinstance(event, CardOut)
            and ended_s < event.time_s < next_s
        ):
            continue
        if isinstance(event, HandOn) and event.poem == watched:
            event = replace(event, sure=min(event.sure, UNPROVEN))
        yield event
