"""What the statistics keep of each match. Matches are opened one at a time, so memory follows the rows."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from karuta.clips.videos import videos_of
from karuta.errors import KarutaError
from karuta.stats.plays import Play, doubtful, plays
from karuta.store.conflicts import Edition, conflicts, counted
from karuta.store.folder import MATCH, OBSERVATIONS, open_match
from karuta.store.formats.header import name_key
from karuta.store.formats.record import MatchRecord, PlayerRecord
from karuta.store.identity import places_of
from karuta.store.localised import names_of, players_of
from referee.messages import LINES, Message, join

_DATED = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ _T](\d\d):?(\d\d))?")


@dataclass(frozen=True)
class Entrant:
    """Someone who had a seat for some of a recording's deals."""

    seated: PlayerRecord
    deals: list[int]


@dataclass(frozen=True)
class Sheet:
    edition: Edition
    name: str
    date: datetime
    game: str
    players: list[PlayerRecord]  # of the last deal
    entrants: list[Entrant]
    reported: list[Entrant]  # those of them who were asked for
    winners: list[list[str]]  # of each deal
    counts: list[dict[str, int]]  # after each round
    in_doubt: list[dict[str, Any]]  # number, onset_s, poem, headline and names
    plays: list[Play]

    @property
    def folder(self) -> Path:
        return self.edition.folder


def open_sheet(folder: Path, player: str | None = None) -> Sheet:
    match = open_match(folder)
    name, date = folder.resolve().name.encode(errors="replace").decode(), date_of(folder, match)
    entrants: dict[tuple[str, str], Entrant] = {}
    for deal in match["deals"]:
        for each in players_of(match, deal["number"]):
            who = name_key(each["name"] or "") or name_key(each["side"])
            entrants.setdefault((each["side"], who), Entrant(each, [])).deals.append(deal["number"])
    reported = [entrant for (_, who), entrant in entrants.items() if player is None or name_key(player) == who]
    seats = {(entrant.seated["side"], deal) for entrant in reported for deal in entrant.deals}
    rounds = match["rounds"] if seats else []
    return Sheet(
        Edition.of(folder, match),
        name,
        date,
        match["game"],
        players_of(match),
        list(entrants.values()),
        reported,
        [deal["winners"] for deal in match["deals"]],
        [played["cards_after"] for played in rounds],
        [
            {key: each[key] for key in ("number", "onset_s", "poem", "headline")}
            | {"names": names_of(match, each["deal"])}
            for each in filter(doubtful, rounds)
        ],
        [play for play in plays(folder, match, name, date) if (play.seat, play.deal) in seats] if seats else [],
    )


def open_sheets(folders: Iterable[Path], player: str | None = None) -> tuple[list[Sheet], list[str]]:
    """Each match once, and what must be said of those left out or in conflict. Raises if none can be opened."""
    sheets, errors = {}, []
    for folder in folders:
        try:
            sheets[folder] = open_sheet(folder, player)
        except KarutaError as error:
            errors.append(str(error))
    if errors and not sheets:
        raise KarutaError(join(errors, LINES))
    remarks: list[str] = [Message("Left out: {error}", error=error) for error in errors]
    originals = counted(sheet.edition for sheet in sheets.values())
    for folder, copies in originals.items():
        remarks += [
            Message("{copy} is a copy of {folder}, so that match counts once.", copy=copy, folder=folder)
            for copy in copies
        ]
        remarks += [conflict.message for conflict in conflicts(folder, copies)]
    return [sheets[folder] for folder in originals], remarks


def date_of(folder: Path, match: MatchRecord) -> datetime:
    """The folder's name outlasts copying, which a file's date often does not."""
    if named := _DATED.match(folder.resolve().name):
        with suppress(ValueError):
            return datetime.fromisoformat(f"{named[1]}T{named[2] or '00'}:{named[3] or '00'}")
    videos = (path for video in videos_of(match)[:1] for path in places_of(folder, video))
    dated = next(path for path in (*videos, folder / OBSERVATIONS, folder / MATCH) if path.exists())
    return datetime.fromtimestamp(dated.stat().st_mtime)
