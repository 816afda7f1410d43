"""Where the cards lay before and after each round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from karuta.store import files
from karuta.store.folder import DECISIONS, OBSERVATIONS, log_at
from karuta.store.formats.codec import encode
from karuta.store.formats.derive import amended_events
from karuta.store.formats.observations import read_observations
from karuta.store.formats.record import MatchRecord
from referee.events import OUTAGE, Resumed, is_nameless

Card = dict[str, Any]  # as a layout or a spread stores it
WING_MM = 145  # a third of the field's 870 lies within this of its middle
EDGE_MM = 435
NEIGHBOUR_MM = 80  # cards that lie side by side are 52 apart, and a card that floats has room for another beside it


class Dealt(NamedTuple):
    """A card as its owner laid it out."""

    poem: int  # 0 if it has no name
    seat: str
    row: int | None  # None if the cards are known, and their places are not
    side: str | None  # left, middle or right, as its owner sees it
    rank: int  # among the cards of that place, from the outer edge. In the middle, from the left


@dataclass(frozen=True)
class Layouts:
    before: dict[int, Card]
    after: dict[int, Card]
    read: frozenset[int]  # the poems of this deal that came before


def layouts(folder: Path, match: MatchRecord) -> Iterator[Layouts]:
    """One for each round. Where the mat was not seen again, it is as last seen, less the cards taken since."""
    events = _events(folder, match)
    views = sorted((e for e in events if e["type"] in ("layout", "spread")), key=lambda view: view["time_s"])
    earlier = [event for event in events if event["type"] == "already_read"]
    rounds, since_s = match["rounds"], -inf
    cards: dict[int, Card] = {}
    read: set[int] = set()
    for played, following in zip(rounds, [*rounds[1:], None], strict=False):
        onset_s, until_s = played["onset_s"], following["onset_s"] if following else inf
        last_of_deal = not following or following["deal"] != played["deal"]
        cards = _latest([view for view in views if since_s < view["time_s"] <= onset_s and not read], cards)
        cards = _latest([view for view in views if view["time_s"] == onset_s], cards)
        read.update(poem for event in earlier if since_s < event["time_s"] <= onset_s for poem in event["poems"])
        left = {poem: card for poem, card in cards.items() if not (poem == played["poem"] and played["taker"])}
        seen = [view for view in views if onset_s < view["time_s"] < until_s]
        if last_of_deal:
            seen = [view for view in seen if not view.get("deal") and len(view["cards"]) <= len(cards)]
        after = _latest(seen, left)
        yield Layouts(cards, after, frozenset(read))
        if last_of_deal:
            cards, read = {}, set()
        else:
            cards, read = after, read | ({played["poem"]} if played["poem"] and not played["void"] else set())
        since_s = onset_s


def placed(card: Card) -> bool:
    return "row" in card and bool(card.get("x_mm") or card.get("y_mm"))


def wing_of(card: Card, seat: str) -> str:
    """The third of the field that it lies in, as that player sees it."""
    rightward_mm = _rightward_mm(card, seat)
    return "middle" if abs(rightward_mm) < WING_MM else "right" if rightward_mm > 0 else "left"


def _rightward_mm(card: Card, seat: str) -> float:
    return float(card["x_mm"] * (1 if seat == "A" else -1))


def as_dealt(cards: Iterable[Card]) -> list[Dealt]:
    """A row that is packed from an edge belongs to that side, however far towards the middle it reaches."""
    rows: dict[tuple[str, int | None], list[Card]] = {}
    for card in cards:
        rows.setdefault((card["side"], card["row"] if placed(card) and 0 <= card["row"] < 3 else None), []).append(card)
    dealt = []
    for (seat, row), own in rows.items():
        places = {None: own} if row is None else _by_side(own, seat)
        dealt += [
            Dealt(0 if is_nameless(card["poem"]) else card["poem"], seat, row, side, rank)
            for side, lying in places.items()
            for rank, card in enumerate(lying)
        ]
    return dealt


def _by_side(row: list[Card], seat: str) -> dict[str | None, list[Card]]:
    places: dict[str | None, list[Card]] = {}
    rest = sorted(row, key=lambda card: _rightward_mm(card, seat))
    for side, way in (("left", -1), ("right", 1)):
        reached_mm, places[side] = float(EDGE_MM), []
        for card in rest[::-way]:
            outward_mm = way * _rightward_mm(card, seat)
            if wing_of(card, seat) != side and (reached_mm - outward_mm > NEIGHBOUR_MM or outward_mm < -WING_MM):
                break
            places[side].append(card)
            reached_mm = outward_mm
        rest = [card for card in rest if card not in places[side]]
    return places | {"middle": rest}


def _events(folder: Path, match: MatchRecord) -> list[dict[str, Any]]:
    """As they are stored, which is far quicker to read, unless the rulings were made from others."""
    data = files.contents(path := folder / OBSERVATIONS)
    events = [event for _, line in files.records(path, data) for event in line.get("events", ())]
    decided = {decision.get("what") for played in match["rounds"] for decision in played["decisions"]}
    if not (decided & {"card", "round", "deal"} and data) and not any(map(_changes_others, events)):
        return events
    amended = amended_events(read_observations(path, data), log_at(folder / DECISIONS))
    return [encode(replace(each.view, time_s=each.time_s) if isinstance(each, Resumed) else each) for each in amended]


def _changes_others(event: dict[str, Any]) -> bool:
    nameless = any(is_nameless(card["poem"]) for card in event.get("cards", ()))
    return bool(nameless or event["type"] == "renamed" or event.get("code") == OUTAGE)


def _latest(views: Sequence[dict[str, Any]], otherwise: dict[int, Card]) -> dict[int, Card]:
    return {card["poem"]: card for card in views[-1]["cards"]} if views else otherwise
