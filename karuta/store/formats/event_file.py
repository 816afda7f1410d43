"""The event file that `karuta judge` rules on: YAML, JSON or JSON Lines, or a match folder's observations."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.settings.documents import DocumentError, Fields, build, line_of, parse, text_of
from karuta.store import files
from karuta.store.formats.codec import NAMES, POEM_FIELDS, decode
from karuta.store.formats.header import FORMAT, LONGEST_NAME, Header, find_game, seat_names, seated
from karuta.store.formats.observations import Observations, check_format, is_ours, read_observations
from reading.lists.times import parse_time
from reading.names import PoemNameError, name_poem
from referee.events import Doubt, Event, Fact, Hand, HandOn, Trail
from referee.game import Game
from referee.messages import Message, about
from referee.seats import SEAT, SEAT_FIELDS, seats_in

MAX_BYTES = 8 * 2**20
MAX_EVENTS = 50_000
MAX_READINGS = 2000  # twenty matches
# Each doubtful fact has the round ruled again, so the work grows as their square. Two hands make a few dozen.
MAX_FACTS_A_ROUND = 200


@dataclass(frozen=True)
class _Hands:
    A: Hand | None = None
    B: Hand | None = None


@dataclass(frozen=True)
class _Preamble:
    format: int = FORMAT
    game: str | None = None
    players: Any = None
    hands: Any = None
    names: Any = None
    rules: Any = None
    events: list[Any] = field(default_factory=list)


def read_event_file(path: Path, game: str | None = None) -> Observations:
    """`game` is for a file that names none."""
    text = text_of(path, MAX_BYTES)
    if is_ours(first := files.first_record(text.encode())):
        if "rounds" in first:
            raise KarutaError("{path} holds rulings, not events. Give the observations.jsonl beside it.", path=path)
        observed = read_observations(path, text.encode())
        played = _agreed(path, observed.header.game, game)
        try:
            for player in observed.header.players:
                _name(player.name, 1)
            _check_amounts([(event, 0) for event in sorted(observed.events, key=lambda e: e.time_s)], played)
        except DocumentError as error:
            raise KarutaError(about(path, error)) from None
        return observed
    try:
        document = _document(text)
        if str(document.get("format", FORMAT)) != str(FORMAT):
            check_format(path, document)
        top = build(_Preamble, document, Message("the event file"))
        played = _agreed(path, top.game, game)
        return Observations(_header(top, document, played), _events(top.events, played))
    except DocumentError as error:
        raise KarutaError(about(path, error)) from None


def _agreed(path: Path, own: str | None, given: str | None) -> Game:
    game = find_game(own or given)
    if given and find_game(given) is not game:
        raise KarutaError(
            "{path} is of the game {name}. Leave out --game, or correct the file.", path=path, name=game.name
        )
    return game


def _header(top: _Preamble, document: dict[str, Any], game: Game) -> Header:
    if top.hands and not game.playing_hands:
        raise DocumentError(
            line_of(document, "hands"), "either hand may be used in {name}. Remove 'hands'.", name=game.name
        )
    hands = build(_Hands, top.hands or {}, "'hands'", line_of(document, "hands"))
    rules = build(game.Rules, top.rules or {}, "'rules'", line_of(document, "rules"))
    listed = top.players
    if not isinstance(listed, int | str | None):
        listed = [_name(name, line_of(document, "players")) or "" for name in listed] if type(listed) is list else ""
        if not listed:
            raise DocumentError(line_of(document, "players"), "'players' must be a number, or a list of names.")
    names = seat_names(game, listed)
    if not isinstance(top.names or {}, dict):
        raise DocumentError(line_of(document, "names"), "'names' must give each seat's name, as in {A: Aoi, B: Ren}.")
    for typed, name in (top.names or {}).items():
        line = line_of(top.names, typed)
        names[_seat(_upper(str(typed)), game, line)] = _name(name, line)
    return Header((), tuple(seated(s, name, getattr(hands, s, None)) for s, name in names.items()), rules, game.name)


def _name(value: Any, line: int) -> str | None:
    if isinstance(value, dict | list) or len(str(value)) > LONGEST_NAME:
        raise DocumentError(
            line, "a name must be text of at most {most} characters. Put it in quotes.", most=LONGEST_NAME
        )
    return None if value is None else str(value)


def _seat(seat: str, game: Game, line: int) -> str:
    if not (SEAT.fullmatch(seat) and game.seating.allows(seat)):
        seats = ", ".join(game.seating.of(game.seating.usual))
        raise DocumentError(
            line,
            "'{seat}' is not a seat in {name}. Use seats such as {seats}.",
            seat=seat[:40],
            name=game.name,
            seats=seats,
        )
    return seat


def _upper(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().upper()


def _document(text: str) -> dict[str, Any]:
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip() and line.strip()[0] != "#"]
    document: Any
    if len(lines) > 1 and all(re.fullmatch(r"\{.*\},?", line.strip()) for _, line in lines[:2]):
        if len(lines) > MAX_EVENTS:
            raise DocumentError(0, "there are over {most} events. Split the file by match.", most=f"{MAX_EVENTS:,}")
        document = [parse(line.strip().rstrip(","), number) for number, line in lines]
    else:
        document = parse(text) or []
    if isinstance(document, list) or (isinstance(document, dict) and "type" in document):
        return {"events": document if isinstance(document, list) else [document]}
    if not isinstance(document, dict):
        raise DocumentError(0, "this is not a list of events. docs/files.md shows an event file.")
    return document


def _events(listed: list[Any], game: Game) -> list[Event]:
    if len(listed) > MAX_EVENTS:
        raise DocumentError(0, "there are over {most} events. Split the file by match.", most=f"{MAX_EVENTS:,}")
    located = sorted(((decode(_spelled_out(item)), line_of(item)) for item in listed), key=lambda e: e[0].time_s)
    for event, line in located:
        if not isinstance(event, (*game.events, Trail)):
            kind = NAMES[type(event)]
            raise DocumentError(
                line, "'{kind}' means nothing in the game {name}. Name the game with --game.", kind=kind, name=game.name
            )
        for seat in seats_in(event):
            _seat(seat, game, line)
    if not any(isinstance(event, game.openers) for event, _ in located):
        opener = NAMES[game.openers[0]]
        raise DocumentError(
            0, "there is no {kind}, so no round to judge. docs/files.md shows an event file.", kind=opener
        )
    _check_amounts(located, game)
    onset_s, dealt = None, not game.dealt_by
    for event, line in located:
        dealt = dealt or isinstance(event, game.dealt_by)
        if isinstance(event, game.openers):
            if not dealt:
                raise DocumentError(
                    line, "no cards have been dealt. Start with {type: counts, time_s: 0, A: 25, B: 25}."
                )
            if event.time_s == onset_s:
                raise DocumentError(
                    line, "two readings begin at {time} s. Remove one, or correct its time.", time=f"{onset_s:g}"
                )
            onset_s = event.time_s
    return [event for event, _ in located]


def _check_amounts(located: list[tuple[Event, int]], game: Game) -> None:
    if len(located) > MAX_EVENTS:
        raise DocumentError(0, "there are over {most} events. Split the file by match.", most=f"{MAX_EVENTS:,}")
    if sum(isinstance(event, game.openers) for event, _ in located) > MAX_READINGS:
        raise DocumentError(0, "there are over {most} readings. Split the file by match.", most=MAX_READINGS)
    facts = 0
    for event, line in located:
        facts = 0 if isinstance(event, game.openers) else facts + isinstance(event, Fact | HandOn | Doubt)
        if facts > MAX_FACTS_A_ROUND:
            raise DocumentError(
                line, "this round has over {most} events. Is a reading missing?", most=MAX_FACTS_A_ROUND
            )


def _spelled_out(fields: Any) -> Any:
    """Poems may be named, and times written, as in a reads file. Case does not matter in a side or a hand."""
    if not isinstance(fields, Fields):
        return fields
    for name, value in fields.items():
        if name in POEM_FIELDS and value is not None:
            line = line_of(fields, name)
            fields[name] = [_poem(item, line) for item in value] if isinstance(value, list) else _poem(value, line)
        elif name == "cards" and isinstance(value, list):
            in_rows = str(fields.get("type")).strip().lower() == "layout"
            fields[name] = [_placed(card) if in_rows else _spelled_out(card) for card in value]
        elif name in SEAT_FIELDS and isinstance(value, list):
            fields[name] = [_upper(seat) if isinstance(seat, str) else seat for seat in value]
        elif not isinstance(value, str):
            continue
        elif name in ("time_s", "until_s") and not re.fullmatch(r"[0-9]+,[0-9]{3}", value):
            fields[name] = time.seconds if (time := parse_time(unicodedata.normalize("NFKC", value))) else value
        elif name in ("player", "leader", "side", "card_side", "owner"):
            fields[name] = _upper(value)
        elif name in ("type", "hand", "part", "movement", "effect", "what", "sanction"):
            fields[name] = unicodedata.normalize("NFKC", value).strip().lower()
    return fields


def _placed(card: Any) -> Any:
    """Only a card's side bears on a ruling, so the rest of its position may be left out."""
    if isinstance(card, Fields):
        for name in ("row", "x_mm", "y_mm"):
            card.setdefault(name, 0)
    return _spelled_out(card)


def _poem(value: Any, line: int) -> Any:
    try:
        return name_poem(value) if isinstance(value, str) else value
    except PoemNameError as error:
        raise DocumentError(line, str(error)) from None
