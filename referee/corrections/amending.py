"""The events as people say that they were: with rounds added, cards renamed, and matches begun and ended."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any

from referee.corrections.answers import Answers
from referee.corrections.naming import SILENCE_S, Naming, namings
from referee.events import (
    OUTAGE,
    UNNAMED,
    Counts,
    DeckClass,
    Doubt,
    Event,
    Layout,
    LyingCard,
    NewDeal,
    PlacedCard,
    Played,
    Push,
    Reading,
    Renamed,
    Resumed,
    Seat,
    Spread,
    Take,
    Turned,
    is_nameless,
)
from referee.messages import Message

Opener = Reading | Take | Turned | Played
View = Layout | Spread
MOMENT_S = 0.001  # puts one event beside another
HALF_CARD_MM = (26.0, 36.5)


def amended(events: Sequence[Event], decided: Mapping[float, Answers], openers: Sequence[type[Event]]) -> list[Event]:
    timeline = _in_order(events)
    for event in [event for event in timeline if isinstance(event, Renamed)]:
        timeline = _renamed(timeline, _deal_at(timeline, event.time_s)[0], event.time_s, event.poem, event.to)
    timeline = _after_outages([event for event in timeline if not isinstance(event, Renamed)])
    steps: dict[str, Callable[[list[Event], float], list[Event]]] = {
        "round": partial(_added, decided, openers),
        "card": partial(_named, decided),
        "deal": _dealt,
        "winner": _ended,
    }
    for what, step in steps.items():
        timeline = _named_by_play(timeline, decided) if what == "card" else timeline
        for onset_s in sorted(onset_s for onset_s, answers in decided.items() if what in answers):
            timeline = _in_order(step(timeline, onset_s))
    return timeline


def _in_order(events: Sequence[Event]) -> list[Event]:
    return sorted(events, key=lambda event: event.time_s)


def _begins_a_deal(event: Event) -> bool:
    return isinstance(event, NewDeal) or (isinstance(event, Layout | Spread | Counts) and event.deal)


def _deal_at(events: Sequence[Event], time_s: float) -> tuple[float, float]:
    starts = [event.time_s for event in events if _begins_a_deal(event)]
    return max((s for s in starts if s <= time_s), default=-inf), min((s for s in starts if s > time_s), default=inf)


def _neighbours(events: Sequence[Event], time_s: float) -> tuple[float, float]:
    """The onsets either side, within the deal."""
    start_s, end_s = _deal_at(events, time_s)
    onsets = [event.time_s for event in events if isinstance(event, Opener)]
    return max([start_s, *(s for s in onsets if s < time_s)]), min([end_s, *(s for s in onsets if s > time_s)])


def _view_before(events: Sequence[Event], time_s: float) -> View | None:
    return next((each for each in reversed(events) if isinstance(each, View) and each.time_s <= time_s), None)


def _holds(view: View | None, poem: int) -> bool:
    return view is not None and any(card.poem == poem for card in view.cards)


def _after_outages(events: list[Event]) -> list[Event]:
    """What is seen when sight returns is no round's doing. The next round starts from it."""
    kept: list[Event] = []
    lost: Doubt | None = None
    since: list[View] = []
    for event in events:
        if isinstance(event, Doubt) and event.code == OUTAGE and not lost:
            lost = event
        elif lost and isinstance(event, View) and not event.deal:
            since.append(event)
        elif lost and (isinstance(event, Opener) or _begins_a_deal(event)):
            resumes = since and isinstance(event, Opener)
            kept += [event, Resumed(event.time_s, since[-1])] if resumes else [lost, event]
            lost, since = None, []
        else:
            kept.append(event)
    return _in_order([*kept, *filter(None, [lost])])


def _added(
    decided: Mapping[float, Answers], openers: Sequence[type[Event]], events: list[Event], onset_s: float
) -> list[Event]:
    if any(isinstance(event, Opener) and event.time_s == onset_s for event in events):
        return events
    poem = decided[onset_s].get("poem") or decided[onset_s]["round"] or UNNAMED
    if Take not in openers:
        return [*events, Turned(onset_s, poem) if Turned in openers else Played(onset_s, poem)]
    if not poem or any(isinstance(event, Take) for event in events):
        return [*events, Take(onset_s, poem=poem)]
    after_s, until_s = _neighbours(events, onset_s)
    live = _holds(_view_before(events, after_s), poem)

    def placed(event: Event) -> Event:
        """A person's time is rough. Whether its card is still there tells which side of the round a view is."""
        if not (live and isinstance(event, View) and after_s < event.time_s < until_s):
            return event
        nearer, beside_s = (min, onset_s - MOMENT_S) if _holds(event, poem) else (max, onset_s + MOMENT_S)
        return replace(event, time_s=nearer(event.time_s, beside_s))

    return [*map(placed, events), Reading(onset_s, poem)]


def _named_by_play(events: list[Event], decided: Mapping[float, Answers]) -> list[Event]:
    if not any(is_nameless(card.poem) for event in events if isinstance(event, Layout) for card in event.cards):
        return events
    named: list[Event] = []
    for start_s, end_s in pairwise([-inf, *(event.time_s for event in events if _begins_a_deal(event)), inf]):
        deal = [event for event in events if start_s <= event.time_s < end_s]
        found = list(
            namings([replace(e.view, time_s=e.time_s) if isinstance(e, Resumed) else e for e in deal], decided)
        )
        by_card, live_s = {each.card: each for each in found}, {each.onset_s for each in found}
        kept = (e for e in deal if not (isinstance(e, Doubt) and e.code == "never_seen" and e.time_s in live_s))
        named += filter(None, (_with_names(event, partial(_name_at, by_card, event.time_s)) for event in kept))
        reason = Message(
            "The card that was struck could not be read. It is taken to be the read card until it is seen to have gone."
        )
        named += [Doubt(each.onset_s, reason, code="waits_on_a_name") for each in found if not each.seen_to_leave]
    return _in_order(named)


def _name_at(found: Mapping[int, Naming], time_s: float, card: int) -> int | None:
    return card if card not in found else found[card].poem if time_s < found[card].until_s else None


def _named(decided: Mapping[float, Answers], events: list[Event], onset_s: float) -> list[Event]:
    start_s, end_s = _deal_at(events, onset_s)
    for said in decided[onset_s]["card"]:
        if was := said.get("was") or _lying_at(_view_before(events, onset_s), said["at_mm"]):
            events = _renamed(events, start_s, end_s, was, said["is"])
        elif said["is"]:
            heard = ((e.time_s, decided.get(e.time_s, {}).get("poem", e.poem)) for e in events if isinstance(e, Opener))
            until_s = min([end_s, *(time_s for time_s, poem in heard if poem == said["is"] and time_s >= onset_s)])
            events = [
                _with_card(event, said["is"], *said["at_mm"])
                if isinstance(event, View) and start_s <= event.time_s < until_s
                else event
                for event in events
            ]
    return events


def _lying_at(view: View | None, at_mm: Sequence[float]) -> int | None:
    (x_mm, y_mm), (wide, tall) = at_mm, HALF_CARD_MM
    near = (c for c in (view.cards if view else ()) if abs(c.x_mm - x_mm) < wide and abs(c.y_mm - y_mm) < tall)
    return next((card.poem for card in near), None)


def _with_card(view: View, poem: int, x_mm: float, y_mm: float) -> View:
    if _holds(view, poem) or not view.cards:
        return view
    if isinstance(view, Spread):
        nearest = min(view.cards, key=lambda card: abs(card.y_mm - y_mm))
        return replace(view, cards=(*view.cards, LyingCard(poem, nearest.side, x_mm, y_mm)))
    row = min(view.cards, key=lambda card: abs(abs(card.y_mm) - abs(y_mm))).row
    return replace(view, cards=(*view.cards, PlacedCard(poem, "B" if y_mm > 0 else "A", row, x_mm, y_mm)))


def _renamed(events: list[Event], start_s: float, end_s: float, was: int, now: int | None) -> list[Event]:
    """Two cards are often read as each other, so one that had the new name takes the old."""
    views = [_view_of(event) for event in events if start_s <= event.time_s < end_s]
    names = {was: now}
    if now and any(_holds(view, was) and _holds(view, now) for view in views):
        names[now] = was
    changed = (_with_names(e, lambda p: names.get(p, p)) if start_s <= e.time_s < end_s else e for e in events)
    return [event for event in changed if event]


def _view_of(event: Event) -> View | None:
    return event.view if isinstance(event, Resumed) else event if isinstance(event, View) else None


def _with_names(event: Any, name: Callable[[int], int | None]) -> Any:
    """None for what a thing that is no card was seen to do."""

    def kept(poems: Sequence[int]) -> tuple[int, ...]:
        return tuple(filter(None, map(name, poems)))

    if isinstance(event, Resumed):
        return replace(event, view=_with_names(event.view, name))
    if isinstance(event, View):
        cards: Any = tuple(replace(card, poem=poem) for card in event.cards if (poem := name(card.poem)))
        return replace(event, cards=cards, unseen=kept(event.unseen))
    if isinstance(event, Reading):
        watched = event.watched_for or event.poem
        return replace(event, watched_for=name(watched)) if name(watched) not in (None, watched) else event
    if isinstance(event, Doubt):
        return replace(event, poems=kept(event.poems)) if kept(event.poems) or not event.poems else None
    if isinstance(event, Opener) or not getattr(event, "poem", UNNAMED):
        return event
    if isinstance(event, Push):
        event = replace(event, through=name(event.through) or UNNAMED)
    return replace(event, poem=poem) if (poem := name(event.poem)) else None


def _dealt(events: list[Event], onset_s: float) -> list[Event]:
    """Only a match's first round has a deal, so one that was not the first begins a new match."""
    after_s, _ = _neighbours(events, onset_s)
    if not any(isinstance(event, Opener) and event.time_s == after_s for event in events):
        return events
    view = _view_before(events, onset_s)
    time_s = max(onset_s - SILENCE_S, (after_s + onset_s) / 2, view.time_s if view else -inf)
    time_s = min(time_s, onset_s - MOMENT_S)
    return [*events, NewDeal(time_s), *([replace(view, time_s=time_s, deal=True)] if view else [])]


def _ended(events: list[Event], onset_s: float) -> list[Event]:
    return list(_without(events, _neighbours(events, onset_s)[1], _deal_at(events, onset_s)[1]))


def _without(events: list[Event], next_s: float, end_s: float) -> Iterator[Event]:
    for event in events:
        from_s = next_s - SILENCE_S * (hasattr(event, "sure") and not isinstance(event, Opener) and next_s < end_s)
        if isinstance(event, Seat | DeckClass) or not from_s <= event.time_s < end_s:
            yield event
