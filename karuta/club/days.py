"""A practice day: who came, and each round's pairs and reader."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from karuta.club.bouts import MOST_MATS, Bout, add_bouts, open_bouts
from karuta.club.pairing import History, pair_up
from karuta.club.results import Result, results
from karuta.club.roster import Roster, open_roster
from karuta.club.tables import FOLDER, changing, save
from karuta.club.values import name_in
from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.index import summaries

DAYS = "days"
MOST_PRESENT = 200
LATELY_DAYS = 31


class Round(BaseModel):
    reader: str | None = None
    out: list[str] = []  # those who had come and had no mat, the reader among them


class Day(BaseModel):
    format: Literal[1] = 1
    present: list[str] = []  # now: someone who has gone home is taken off
    mats: Annotated[int, Field(ge=1, le=MOST_MATS)] | None = None  # None for as many as are needed
    rounds: dict[int, Round] = {}


def _path(root: Path, day: date) -> Path:
    return root / FOLDER / DAYS / f"{day}.json"


def open_day(root: Path, day: date) -> Day:
    """A new one has as many mats as the last."""
    path = _path(root, day)
    if not (data := files.contents(path)):
        last = max((each for each in path.parent.glob("????-??-??.json") if each.name < path.name), default=None)
        try:
            return Day(mats=Day.model_validate_json(files.contents(last)).mats if last else None)
        except ValidationError:
            return Day()
    try:
        return Day.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        raise KarutaError(
            "{path} is damaged, or from a later version. Update karuta-referee, or delete it and tick who came again. "
            "No result is kept in it.",
            path=path,
        ) from None


def _save(root: Path, day: date, record: Day) -> None:
    text = json.dumps(record.model_dump(), ensure_ascii=False, indent=1)
    save(_path(root, day), f"{text}\n".encode(), keep_earlier=False)


def attend(root: Path, day: date, names: Iterable[str], present: bool) -> None:
    with changing(root):
        record, roster = open_day(root, day), open_roster(root)
        named = {roster.key(name): roster.name_of(name) for name in map(name_in, names)}
        others = [name for name in record.present if roster.key(name) not in named]
        record.present = [*others, *named.values()] if present else others
        if len(record.present) > MOST_PRESENT:
            raise KarutaError("Up to {most} players can be paired in a day. Tick fewer.", most=MOST_PRESENT)
        _save(root, day, record)


def set_mats(root: Path, day: date, mats: int | None) -> None:
    with changing(root):
        _save(root, day, open_day(root, day).model_copy(update={"mats": mats}))


def waiting(record: Day, bouts: Iterable[Bout], roster: Roster) -> list[str]:
    """Those who are here, and in none of these bouts."""
    playing = {roster.key(name) for bout in bouts for name in bout.names}
    return list({roster.key(n): roster.name_of(n) for n in record.present if roster.key(n) not in playing}.values())


def _of_round(bouts: Iterable[Bout], day: date, number: int) -> list[Bout]:
    return [bout for bout in bouts if (bout.day, bout.round) == (day, number) and not bout.team]


def _unplayed(listed: Iterable[Result], day: date, number: int) -> list[Bout]:
    return _of_round((each.bout for each in listed if each.bout and not (each.over or each.bout.matches)), day, number)


def pair_round(root: Path, day: date, number: int, *, again: bool = False) -> None:
    """Pairs whoever is here and has no mat in that round. With `again`, pairs that have no result are parted first."""
    library = summaries(root)  # it may be slow the first time, and the phones should not wait for it
    with changing(root):
        record, roster, found = open_day(root, day), open_roster(root), results(root, library)
        parted = {bout.id for bout in _unplayed(found, day, number)} if again else set()
        staying = [bout for bout in _of_round(open_bouts(root), day, number) if bout.id not in parted]
        names = waiting(record, staying, roster)
        if len(names) < 2 and not staying:
            raise KarutaError("Tick at least two players who came.")
        taken = {bout.mat for bout in staying}
        mats = [mat for mat in range(1, (record.mats or len(names) + len(staying)) + 1) if mat not in taken]
        history = _history(root, day, number, [r for r in found if not (r.bout and r.bout.id in parted)], roster)
        grades = {name: member.grade if (member := roster.member(name)) else "" for name in names}
        # Pairing again gives another of the equally good ways.
        way = pair_up(grades, len(mats), history, f"{day} {number} {sorted(parted)}")
        bouts = [Bout(day, a, b, number, mat) for (a, b), mat in zip(way.pairs, mats, strict=False)]
        add_bouts(root, bouts, without=parted)
        reader = record.rounds.get(number, Round()).reader
        if again or not reader or roster.name_of(reader) not in way.out:
            read = Counter(roster.name_of(each.reader or "") for n, each in record.rounds.items() if n != number)
            reader = min(way.out, key=lambda name: read[name], default=None)
        record.rounds[number] = Round(reader=reader, out=way.out)
        _save(root, day, record)


def _history(root: Path, day: date, number: int, found: Sequence[Result], roster: Roster) -> History:
    history = History()
    # A guest's name may be spaced one way today and another last week.
    spelled = {roster.key(name): roster.name_of(name) for name in open_day(root, day).present}

    def named(name: str) -> str:
        return spelled.get(roster.key(name), "")

    for result in found:
        if result.day == day:
            history.today[frozenset(map(named, result.names))] += 1
        elif 0 < (day - result.day).days <= LATELY_DAYS and not result.may_be:
            history.lately[frozenset(map(named, result.names))] += 1
    history.out_today.update(
        named(name) for n, r in open_day(root, day).rounds.items() if n != number for name in r.out
    )
    for earlier in (day - timedelta(back) for back in range(1, LATELY_DAYS + 1)):
        try:
            rounds = open_day(root, earlier).rounds if _path(root, earlier).exists() else {}
        except KarutaError:  # that day's own page says so
            continue
        history.out_lately.update(named(name) for each in rounds.values() for name in each.out)
    return history


def swap(root: Path, day: date, number: int, one: str, other: str) -> None:
    """The two change places in that round, be that a mat, the reader's or none."""
    with changing(root):
        record, roster = open_day(root, day), open_roster(root)
        into = {roster.key(one): roster.name_of(name_in(other)), roster.key(other): roster.name_of(name_in(one))}

        def swapped(name: str) -> str:
            return into.get(roster.key(name), name)

        own = [b for b in _of_round(open_bouts(root), day, number) if into.keys() & set(map(roster.key, b.names))]
        for bout in own:
            if bout.typed or bout.matches:
                raise KarutaError(
                    "{a} and {b} have played. Take back their result first, or change the names in it.",
                    a=bout.a,
                    b=bout.b,
                )
        add_bouts(root, [replace(bout, a=swapped(bout.a), b=swapped(bout.b)) for bout in own])
        reader = record.rounds.get(number, Round()).reader
        out = waiting(record, _of_round(open_bouts(root), day, number), roster)
        record.rounds[number] = Round(reader=reader and swapped(reader), out=out)
        _save(root, day, record)


def drop_round(root: Path, day: date, number: int) -> None:
    """But for the pairs that have played."""
    with changing(root):
        record = open_day(root, day)
        add_bouts(root, (), without=[bout.id for bout in _unplayed(results(root), day, number)])
        if not _of_round(open_bouts(root), day, number) and number in record.rounds:
            del record.rounds[number]
            _save(root, day, record)
