"""Events as JSON objects. The names here are stored in people's folders, so they never change."""

import dataclasses
import math
from collections.abc import Iterator
from typing import Any

from karuta.settings.documents import DocumentError, Fields, build, check_names, line_of, suggestion
from referee import events
from referee.deck import poems
from referee.events import UNNAMED, Event
from referee.messages import Message
from referee.reasons import Reason
from referee.seats import SEAT, seats_in

TYPES: dict[str, type[Event]] = {
    "reading": events.Reading,
    "layout": events.Layout,
    "counts": events.Counts,
    "already_read": events.AlreadyRead,
    "touch": events.Touch,
    "push": events.Push,
    "card_out": events.CardOut,
    "over_line": events.OverLine,
    "collision": events.Collision,
    "card_hit_hand": events.CardHitHand,
    "obstruction": events.Obstruction,
    "hand_declared": events.HandDeclared,
    "breach": events.Breach,
    "missing": events.Missing,
    "misplaced": events.Misplaced,
    "send": events.Send,
    "no_send": events.NoSend,
    "doubt": events.Doubt,
    "slap": events.Slap,
    "renamed": events.Renamed,
    "seat": events.Seat,
    "new_deal": events.NewDeal,
    "spread": events.Spread,
    "hand_on": events.HandOn,
    "carried_off": events.CarriedOff,
    "take": events.Take,
    "turned": events.Turned,
    "played": events.Played,
    "passed": events.Passed,
    "deck_class": events.DeckClass,
    "trail": events.Trail,
}
NAMES = {kind: name for name, kind in TYPES.items()}
POEM_FIELDS = ("poem", "through", "instead_of", "poems", "runners_up", "unseen", "watched_for", "to")
CARDS = {"layout": events.PlacedCard, "spread": events.LyingCard}
LONGEST_S = 1e7  # months: beyond any recording, and short of where a float loses the microsecond


def encode(event: Event) -> dict[str, Any]:
    """Fields at their defaults are left out."""
    values = ((field, getattr(event, field.name)) for field in dataclasses.fields(event))
    return {"type": NAMES[type(event)]} | {f.name: plain(value) for f, value in values if value != f.default}


def plain(value: Any) -> Any:
    """As JSON holds it, whether it came as a dataclass, a tuple or one of NumPy's numbers."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, Message):
        return str.__str__(value)
    if isinstance(value, float):
        return round(float(value), 6)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Reason):
        said = {"code": value.code, "params": plain(value.params), "article": value.article, "text": value.text}
        asked = vars(value.ask) if value.ask else {}
        return said | {name: plain(item) for name, item in asked.items() if name != "settled_by"}
    if dataclasses.is_dataclass(value):
        return {name: plain(item) for name, item in vars(value).items()}
    return plain(value.tolist())


def decode(fields: Any, line: int = 0) -> Event:
    line = line_of(fields) or line
    if not isinstance(fields, dict) or not isinstance(name := fields.get("type"), str):
        raise DocumentError(line, "each event needs a type, as in {type: reading, time_s: 10.5, poem: 17}.")
    if name not in TYPES:
        raise DocumentError(
            line, "'{name}' is not a type of event. {hint}", name=name[:40], hint=suggestion(name, TYPES)
        )
    rest = Fields(line)
    rest.update({key: value for key, value in fields.items() if key != "type"})
    rest.lines = getattr(fields, "lines", {})
    for card in cards if name in CARDS and isinstance(cards := fields.get("cards"), list) else ():
        check_names(card, (field.name for field in dataclasses.fields(CARDS[name])), Message("a card"), line)
    event = build(TYPES[name], rest, Message("the {name}", name=name), line)
    for problem in _problems(event):
        raise DocumentError(line, "in the {kind}, {problem}.", kind=name, problem=problem)
    return event


def _problems(event: Event) -> Iterator[str]:
    optional = {field.name for field in dataclasses.fields(event) if field.default == UNNAMED}
    for name, value in vars(event).items():
        if value is None:
            continue
        if name.endswith("sure") and not 0 <= value <= 1:
            yield Message("{name} is {value}, but a chance is from 0 to 1", name=name, value=f"{value:g}")
        if name in ("plus_minus_s", "syllable_s", "distance_mm", "broke_off_after", "A", "B") and value < 0:
            yield Message("{name} is {value}, but cannot be negative", name=name, value=value)
        if name.endswith("_s") and abs(value) > LONGEST_S:
            yield Message(
                "{name} is {value}, but times are seconds from the start of the recording",
                name=name,
                value=f"{value:g}",
            )
        if name in POEM_FIELDS and not (value == UNNAMED and name in optional):
            numbers = value if isinstance(value, tuple) else (value,)
            yield from (
                Message("{name} is {value}, but poems go from 1 to 100", name=name, value=n)
                for n in numbers
                if n not in poems()
            )
    for seat in seats_in(event):
        if not SEAT.fullmatch(seat):
            yield Message("'{name}' is not a seat. Seats are A, B, C and so on, or A1, A2, B1 in teams", name=seat[:40])
    if isinstance(event, events.Trail) and any(abs(value) > LONGEST_S for point in event.path for value in point):
        yield Message("the path leaves the picture. Correct it")
    if isinstance(event, events.Counts) and len(poems()) < event.A + event.B:
        yield Message("there are more than a hundred cards. Correct the counts")
    if isinstance(event, events.OverLine) and event.until_s < event.time_s:
        yield Message("until_s is before time_s. Swap them")
    if isinstance(event, events.Touch | events.CardHitHand) and event.poem == UNNAMED and not event.side:
        yield Message("no card is given. Add its poem or its side")
    if isinstance(event, events.Layout | events.Spread):
        laid: set[int] = set()
        for card in event.cards:
            if card.poem not in poems() or card.poem in laid:
                yield Message("card {poem} is laid twice or is not from 1 to 100. Correct it", poem=card.poem)
            if not math.isfinite(card.x_mm + card.y_mm):
                yield Message("card {poem} has no real position. Correct it", poem=card.poem)
            laid.add(card.poem)
