"""What the statistics keep of each match. Matches are opened one at a time, so memory follows the rows."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from karuta.clips.videos import videos_of
from karuta.errors import KarutaError
from karuta.stats.layouts import Dealt, as_dealt, layouts
from karuta.stats.plays import COLUMNS, Play, cards_before, doubtful, plays
from karuta.stats.sends import Send, sends
from karuta.stats.terms import one_each, result
from karuta.store.conflicts import Edition, conflicts, counted
from karuta.store.folder import match_id, open_match
from karuta.store.formats.header import name_key
from karuta.store.formats.record import MatchRecord, PlayerRecord
from karuta.store.library import date_of
from karuta.store.localised import names_of, players_of
from referee.games import USUAL
from referee.messages import LINES, Message, join

NameOf = Callable[[str], str]  # the one name of someone who has several spellings
KEPT_AS = "sheet-1"  # in the index: a new number whenever `packed` would give something else
_SHARED = 3  # fields that begin every play of a match alike


@dataclass(frozen=True)
class Deal:
    """In the competitive game, a match."""

    number: int
    players: list[PlayerRecord]
    winners: list[str]  # none until it is over
    margin: int | None = None  # the cards that the loser was left with
    last_cards: bool = False  # it was decided from one card each
    layout: list[Dealt] = field(default_factory=list)
    typed_faults: dict[str, int | None] = field(default_factory=dict)
    counts: bool = True  # False while it may be a result that was typed, which counts already

    def won(self, seat: str) -> bool | None:
        team = next(each["team"] for each in self.players if each["side"] == seat)
        return bool({seat, team} & {*self.winners}) if self.winners else None

    def result(self, seat: str) -> str:
        return result(self.won(seat), self.margin, self.last_cards)


@dataclass(frozen=True)
class Entrant:
    """Someone who had a seat for some of a recording's deals."""

    seated: PlayerRecord
    deals: list[int]


@dataclass(frozen=True)
class Sheet:
    """One recording, or one result that was only typed, which has no folder and no rounds."""

    folder: Path | None
    id: str
    name: str
    date: datetime
    game: str
    deals: dict[int, Deal]
    filmed: bool = False
    counts: list[dict[str, int]] = field(default_factory=list)  # after each round
    in_doubt: list[dict[str, Any]] = field(default_factory=list)  # number, onset_s, poem, headline and names
    plays: list[Play] = field(default_factory=list)
    sends: list[Send] = field(default_factory=list)
    round: int | None = None  # of the practice day
    asked: str | None = None  # the one player who is reported

    @cached_property
    def entrants(self) -> list[Entrant]:
        entrants: dict[tuple[str, str], Entrant] = {}
        for deal in self.deals.values():
            for each in deal.players:
                entrants.setdefault((each["side"], _who(each)), Entrant(each, [])).deals.append(deal.number)
        return list(entrants.values())

    @property
    def reported(self) -> list[Entrant]:
        return [each for each in self.entrants if self.asked is None or name_key(self.asked) == _who(each.seated)]

    def told(self, player: str | None, name_of: NameOf = str, deals: Iterable[Deal] | None = None) -> "Sheet":
        """With everyone under their one name, and only that player's rows. `deals` take the place of its own."""
        named = [
            replace(deal, players=[each | {"name": each["name"] and name_of(each["name"])} for each in deal.players])
            for deal in (self.deals.values() if deals is None else deals)
        ]
        sheet = replace(self, deals={deal.number: deal for deal in named}, asked=player and name_of(player))
        wanted = {(each.seated["side"], deal) for each in sheet.reported for deal in each.deals}
        names = {(each["side"], deal.number): each["name"] or None for deal in named for each in deal.players}
        return replace(
            sheet,
            in_doubt=[each for each in self.in_doubt if each["deal"] in {deal for _, deal in wanted}],
            plays=[
                play if play.player == names[seat] else replace(play, player=names[seat])
                for play in self.plays
                if (seat := (play.seat, play.deal)) in wanted
            ],
        )


def _who(seated: PlayerRecord) -> str:
    return name_key(seated["name"] or "") or name_key(seated["side"])


def open_sheet(folder: Path, player: str | None = None, name_of: NameOf = str) -> Sheet:
    return sheet_of(folder, open_match(folder)).told(player, name_of)


def sheet_of(folder: Path, match: MatchRecord) -> Sheet:
    name, date = folder.resolve().name.encode(errors="replace").decode(), date_of(folder, match)
    laid = list(layouts(folder, match))
    return Sheet(
        folder,
        match_id(folder, match),
        name,
        date,
        match["game"],
        {deal.number: deal for deal in _deals(match)},
        bool(videos_of(match)),
        [played["cards_after"] for played in match["rounds"]],
        [
            {key: each[key] for key in ("number", "deal", "onset_s", "poem", "headline")}
            | {"names": names_of(match, each["deal"])}
            for each in filter(doubtful, match["rounds"])
        ],
        list(plays(match, laid, name, date.isoformat(" ", "minutes"))),
        sends(match, laid),
    )


def _deals(match: MatchRecord) -> Iterator[Deal]:
    for deal in match["deals"]:
        number, winners, competitive = deal["number"], deal["winners"], match["game"] == USUAL
        rounds = [played for played in match["rounds"] if played["deal"] == number]
        if number > 1 and not rounds and not winners:  # the cards were laid out again, and never played
            continue
        left = rounds[-1]["cards_after"] if rounds else deal["cards"]
        nameless = ({**card, "poem": card["card"]} for card in deal.get("unnamed", ()))
        yield Deal(
            number,
            players_of(match, number),
            winners,
            margin_of(left, winners[0]) if competitive and winners else None,
            bool(winners and rounds) and one_each(match["game"], cards_before(match, rounds[-1])),
            as_dealt(map(dict, (*(deal["layout"] or ()), *nameless))) if competitive else [],
        )


def margin_of(left: dict[str, int], winner: str) -> int | None:
    lead = sum(left.values()) - 2 * left[winner]
    return lead if lead > 0 else None


def packed(folder: Path, match: MatchRecord) -> bytes:
    """A sheet as the index keeps it, since a player's matches are too many to open for each page."""
    sheet = sheet_of(folder, match)
    made = {
        "folder": None,
        "date": sheet.date.isoformat(" ", "minutes"),
        "deals": [vars(deal) for deal in sheet.deals.values()],
        "plays": list(map(attrgetter(*COLUMNS[_SHARED:]), sheet.plays)),
        "sends": [asdict(each) for each in sheet.sends],
    }
    return zlib.compress(json.dumps(vars(sheet) | made).encode())


def unpacked(folder: Path, data: bytes) -> Sheet:
    kept = json.loads(zlib.decompress(data))
    shared = kept["name"], kept["date"], kept["game"]
    deals = [Deal(**deal | {"layout": [Dealt(*card) for card in deal["layout"]]}) for deal in kept["deals"]]
    made = {
        "folder": folder,
        "date": datetime.fromisoformat(kept["date"]),
        "deals": {deal.number: deal for deal in deals},
        "plays": [Play(*shared, *row) for row in kept["plays"]],
        "sends": [Send(**each) for each in kept["sends"]],
    }
    return Sheet(**kept | made)


def open_sheets(
    folders: Iterable[Path], player: str | None = None, name_of: NameOf = str
) -> tuple[list[Sheet], list[str]]:
    """Each match once, and what must be said of those left out or in conflict. Raises if none can be opened."""
    sheets, editions, errors = {}, [], []
    for folder in folders:
        try:
            sheets[folder] = sheet_of(folder, match := open_match(folder)).told(player, name_of)
            editions.append(Edition.of(folder, match))
        except KarutaError as error:
            errors.append(str(error))
    if errors and not sheets:
        raise KarutaError(join(errors, LINES))
    return [sheets[folder] for folder in counted(editions)], remarks_on(errors, editions)


def remarks_on(errors: Iterable[str], editions: Iterable[Edition]) -> list[str]:
    remarks: list[str] = [Message("Left out: {error}", error=error) for error in errors]
    for folder, copies in counted(editions).items():
        remarks += [
            Message("{copy} is a copy of {folder}, so that match counts once.", copy=copy, folder=folder)
            for copy in copies
        ]
        remarks += [conflict.message for conflict in conflicts(folder, copies)]
    return remarks
