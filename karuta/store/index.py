"""What is known of each match without opening it. It lies in the cache folder, and may be deleted at any time."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import platformdirs

from karuta.errors import KarutaError
from karuta.store.addresses import ids_of
from karuta.store.conflicts import Edition, counted
from karuta.store.folder import DECISIONS, MATCH, NEW_OBSERVATIONS, OBSERVATIONS, open_match
from karuta.store.formats.header import GAME, LIVE
from karuta.store.formats.record import DealRecord, MatchRecord, SourceRecord
from karuta.store.library import date_of, listed_under
from karuta.store.localised import names_of, players_of

SUMMARY = "summary-2"  # a new number whenever `_summarised` would give something else
SOURCES = (OBSERVATIONS, DECISIONS, MATCH)
SAVE_EVERY = 100  # matches, so that a first look at a large library is not lost if it is cut short

Make = Callable[[Path, MatchRecord], bytes]
Row = tuple[bytes, str, str, bytes]  # folder, key, version and value


class Contest(NamedTuple):
    """One match of competitive karuta. A recording may hold several."""

    deal: int
    names: tuple[str, str]  # at A and B, and empty where none was given
    winner: str | None  # a seat
    margin: int | None
    faults: tuple[int, int]
    first_round: int | None  # its number in the recording
    onset_s: float | None  # and when it began


@dataclass(frozen=True)
class Summary:
    folder: Path
    address: str = ""  # what the pages call it
    problem: str | None = None  # why it cannot be opened, and then nothing below is known
    edition: Edition = field(default=Edition(Path(), "", ()))
    date: datetime = datetime.min
    game: str = ""
    players: Sequence[str] = ()  # everyone who had a seat and a name
    shown: Mapping[str, Any] = field(default_factory=dict)  # what the library says of it besides
    videos: Sequence[SourceRecord] = ()
    filmed: bool = False
    contests: Sequence[Contest] = ()
    has_twins: bool = False  # files that a sync tool may have left


_lock = RLock()
_known: dict[str, tuple[tuple[str, str, bool], Summary]] = {}  # by folder, with its version, address and twins
_folders: dict[tuple[Path, str], list[Summary]] = {}  # by library and match id, as they were last seen


def summaries(root: Path, opened: Sequence[Path] = (), also: Mapping[str, Make] | None = None) -> list[Summary]:
    """Of the matches under `root`, and the `opened` ones. While one has to be open anyway, `also` are `kept` of it."""
    listed = (each for top, deepest in [*((each, 0) for each in opened), (root, None)] for each in _under(top, deepest))
    found = _summaries(list(listed), also or {})
    by_id: dict[tuple[Path, str], list[Summary]] = {}
    for summary in found:
        by_id.setdefault((root, summary.edition.id), []).append(summary)
    _folders.update(by_id)
    return found


def summaries_of(root: Path, match_ids: Iterable[str]) -> list[Summary]:
    """Of these matches alone. The library is gone through only if one is not where it was."""
    wanted = set(match_ids)
    folders = [each.folder for match_id in wanted for each in _folders.get((root, match_id), ())]
    found = _summaries([each for folder in folders for each in _under(folder, 0)], {})
    if not wanted <= {each.edition.id for each in found}:
        found = summaries(root)
    return [each for each in found if each.edition.id in wanted]


def originals(found: Iterable[Summary]) -> list[Summary]:
    """Each match once, without its copies, and without those that are damaged."""
    sound = {each.folder: each for each in found if not each.problem}
    return [sound[folder] for folder in counted(each.edition for each in sound.values())]


def kept(folder: Path, key: str, make: Make) -> bytes:
    """What `make` gives for the match as it now stands. Give a new `key` whenever it would give something else."""
    versions = [_version(entries) for _, entries in _under(folder, 0)]
    place = os.fsencode(folder.absolute())
    for version in versions:
        query = "SELECT value FROM kept WHERE folder = ? AND key = ? AND version = ?"
        for (value,) in _run(query, [(place, key, version)]):
            return bytes(value)
    value = make(folder, open_match(folder))
    _save([(place, key, version, value) for version in versions])
    return value


Listed = tuple[str, dict[str, os.DirEntry[str]]]


def _under(root: Path, deepest: int | None) -> Iterator[Listed]:
    listed = listed_under(root) if deepest is None else listed_under(root, deepest)
    return ((folder, entries) for folder, entries in listed if OBSERVATIONS in entries or MATCH in entries)


def _version(entries: Mapping[str, os.DirEntry[str]]) -> str:
    marks = []
    for name in SOURCES:
        with suppress(KeyError, OSError):
            # On Windows a folder's listing may be behind a file that is open, so the file itself is asked.
            status = os.stat(entries[name].path)  # noqa: PTH116 (thousands of them)
            marks.append(f"{name[0]}{status.st_mtime_ns},{status.st_size}")
    return " ".join(marks)


def _summaries(listed: Sequence[Listed], also: Mapping[str, Make]) -> list[Summary]:
    states: dict[str, tuple[str, tuple[str, str, bool]]] = {}
    for (folder, entries), address in zip(listed, ids_of(folder for folder, _ in listed), strict=True):
        twins = any(".jsonl" in name and name not in (*SOURCES, NEW_OBSERVATIONS) for name in entries)
        states.setdefault(address, (folder, (_version(entries), address, twins)))
    found = {
        folder: known[1] for folder, state in states.values() if (known := _known.get(folder)) and known[0] == state
    }
    if stale := [(folder, state) for folder, state in states.values() if folder not in found]:
        found |= _renewed(stale, also)
    return [found[folder] for folder, _ in states.values()]


def _renewed(stale: Sequence[tuple[str, tuple[str, str, bool]]], also: Mapping[str, Make]) -> dict[str, Summary]:
    found = {}
    for start in range(0, len(stale), SAVE_EVERY):
        with _lock:  # two pages that ask at once do not both open every match
            if not _known:
                _forget_what_is_gone()
            batch = [(Path(folder), folder, state) for folder, state in stale[start : start + SAVE_EVERY]]
            asked = [(os.fsencode(path.absolute()), SUMMARY, state[0]) for path, _, state in batch]
            stored = dict(_run("SELECT folder, value FROM kept WHERE folder = ? AND key = ? AND version = ?", asked))
            rows: list[Row] = []
            for (path, folder, state), (place, _, version) in zip(batch, asked, strict=True):
                try:
                    if place not in stored:
                        match = open_match(path)
                        made = {key: make(path, match) for key, make in {SUMMARY: _summarised, **also}.items()}
                        rows += [(place, key, version, value) for key, value in made.items()]
                        stored[place] = made[SUMMARY]
                    found[folder] = _unpacked(path, *state[1:], json.loads(stored[place]))
                    _known[folder] = state, found[folder]
                except KarutaError as error:  # it is not remembered, since it may pass, as a refusal to read does
                    found[folder] = Summary(path, state[1], str(error))
            _save(rows)
    return found


def _summarised(folder: Path, match: MatchRecord) -> bytes:
    seated = (player["name"] for deal in match["deals"] for player in players_of(match, deal["number"]))
    edition = Edition.of(folder, match)
    summary = {
        "edition": [edition.id, edition.rank],
        "date": date_of(folder, match).isoformat(),
        "game": match["game"],
        "players": list(dict.fromkeys(filter(None, seated))),
        "shown": {
            "names": names_of(match),
            "counts": match["tallies"][0]["values"] or {},
            "winners": match["winners"],
            "finished": match["finished"],
            "rounds": len(match["rounds"]),
            "in_doubt": sum(played["needs_review"] for played in match["rounds"]),
        },
        "videos": [source for source in match["sources"] if source["kind"] == "video"],
        "filmed": any(source["kind"] in ("video", LIVE) for source in match["sources"]),
        "contests": [_contest(match, deal) for deal in match["deals"] if match["game"] == GAME],
    }
    return json.dumps(summary).encode()


def _contest(match: MatchRecord, deal: DealRecord) -> Contest:
    names = {player["side"]: player["name"] or "" for player in players_of(match, deal["number"])}
    rounds = [played for played in match["rounds"] if played["deal"] == deal["number"]]
    cards, winner = rounds[-1]["cards_after"] if rounds else deal["cards"], deal["winner"]
    lead = cards.get("B", 0) - cards.get("A", 0)
    margin = {"A": lead, "B": -lead}.get(winner or "", 0)
    a, b = (sum(played.get("faults", {}).get(seat, 0) for played in rounds if not played["void"]) for seat in "AB")
    pair = names.get("A", ""), names.get("B", "")
    first = (rounds[0]["number"], rounds[0]["onset_s"]) if rounds else (None, None)
    return Contest(deal["number"], pair, winner, margin if margin > 0 else None, (a, b), *first)


def _unpacked(folder: Path, address: str, has_twins: bool, stored: dict[str, Any]) -> Summary:
    match_id, rank = stored["edition"]
    stored["edition"] = Edition(folder, match_id, tuple(rank))
    stored["date"] = datetime.fromisoformat(stored["date"])
    stored["contests"] = [
        Contest(deal, (a, b), winner, margin, (faults_a, faults_b), *first)
        for deal, (a, b), winner, margin, (faults_a, faults_b), *first in stored["contests"]
    ]
    return Summary(folder, address, has_twins=has_twins, **stored)


def forget(folder: Path) -> None:
    """The names in a match that has been deleted or moved do not linger."""
    _run("DELETE FROM kept WHERE folder = ?", [(os.fsencode(folder.absolute()),)])


def _forget_what_is_gone() -> None:
    folders = _run("SELECT DISTINCT folder FROM kept", [()])
    _run("DELETE FROM kept WHERE folder = ?", [row for row in folders if not os.path.isdir(row[0])])  # noqa: PTH112


def _save(rows: Sequence[Row]) -> None:
    _run("INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?)", rows)


def index_path() -> Path:
    cache = os.environ.get("KARUTA_CACHE") or platformdirs.user_cache_path("karuta", appauthor=False)
    return Path(cache) / "index.sqlite"


def _run(statement: str, each: Sequence[tuple[object, ...]]) -> list[Any]:
    """The rows that it gives for each set of values. An index that cannot be used only makes things slower."""
    path = index_path()
    try:
        if each:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=2)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS kept (folder, key, version, value, UNIQUE (folder, key))")
                return [row for values in each for row in database.execute(statement, values)]
    except (OSError, sqlite3.OperationalError):  # read-only, full or busy
        pass
    except sqlite3.DatabaseError:  # damaged
        with suppress(OSError):
            path.unlink()
    return []
