"""Who played whom, and the results that people typed. They are kept in one table, which a spreadsheet can open."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from karuta.club.roster import roster_or_none
from karuta.club.tables import FOLDER, Entry, at_line, changing, folded, headings, read_own, write_own
from karuta.club.values import EARLIEST, LATEST, Order, date_in, dates_in, name_in, number_in, orders_of
from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.formats.header import name_key
from reading.lists.cells import MAX_ROWS
from referee.events import SIDES, Side

RESULTS = "results.csv"
MOST_BOUTS = MAX_ROWS - 100
MOST_CARDS, MOST_FAULTS, MOST_ROUNDS, MOST_MATS = 50, 99, 99, 999
UNFINISHED = "unfinished"
ID = r"b\d{8}-[0-9a-z]{1,32}"  # the letter keeps a spreadsheet from taking it for a number
COLUMNS = headings(
    date="date|day|(?:試合|対戦|練習|実施)?(?:日付?|日時|年?月日)|日期",
    round="round|回戦?|試合(?:順|番号|目)?|[轮局]次?",
    mat="mat|場所|席|畳|マット|场地",
    player_a="(?:player|name|選手名?|対戦者|名前|氏名|选手)[a1]",
    player_b="(?:player|name|選手名?|対戦者|名前|氏名|选手)[b2]",
    winner="winner|won(?:by)?|勝者名?|勝ち|勝った人|勝利者|胜者|胜方|获胜者",
    margin="margin|cards(?:left)?|by|枚数?差|枚数|差|残り?枚数|[张枚]数?差",
    faults_a="(?:faults?|お手[つ付]き?|犯规|误触)[a1]",
    faults_b="(?:faults?|お手[つ付]き?|犯规|误触)[b2]",
    matches="matches",
    not_matches="notmatches",
    upheld="upheld",
    team="team",
    id="id",
)


class Ref(NamedTuple):
    """One match of a stored recording."""

    match_id: str  # its own, which outlasts renaming and moving
    deal: int = 1


@dataclass(frozen=True)
class Bout:
    day: date
    a: str
    b: str
    round: int | None = None
    mat: int | None = None
    team: str | None = None  # the id of the team match that it is part of
    winner: Side | None = None
    margin: int | None = None
    faults: tuple[int | None, int | None] = (None, None)
    unfinished: bool = False  # it was broken off
    matches: tuple[Ref, ...] = ()  # the stored ones that are this bout
    not_matches: tuple[Ref, ...] = ()  # those that a person has said are not
    upheld: bool = False  # a person has seen that a stored match ended otherwise, and says that this is right
    id: str = ""
    notes: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", bout_id(self.day, secrets.token_hex(4)))

    @property
    def names(self) -> tuple[str, str]:
        return self.a, self.b

    @property
    def typed(self) -> bool:
        return bool(self.winner or self.unfinished)


def bout_id(day: date, key: str) -> str:
    return f"b{day:%Y%m%d}-{key}"


@dataclass(frozen=True)
class Book:
    bouts: Sequence[Bout]
    problems: Sequence[str]
    unread: Sequence[Entry]  # rows that made no sense, and are written back as they were


def open_book(root: Path) -> Book:
    path = root / FOLDER / RESULTS
    data = files.contents(path)
    if (known := _books.get(path)) and known[0] == data:
        return known[1]
    _remember(path, data, book := _read(path, data))
    return book


_books: dict[Path, tuple[bytes, Book]] = {}


def _remember(path: Path, data: bytes, book: Book) -> None:
    """Ten phones ask at once, and a file of several years is slow to read."""
    _books.clear()
    _books[path] = data, book


def open_bouts(root: Path) -> Sequence[Bout]:
    return open_book(root).bouts


def find_bout(root: Path, id_: str) -> Bout:
    if bout := next((each for each in open_bouts(root) if each.id == id_), None):
        return bout
    raise KarutaError("That pair is no longer there. It may have been changed or deleted: reload the page.")


def add_bouts(root: Path, bouts: Iterable[Bout], *, without: Iterable[str] = ()) -> list[Bout]:
    """One whose id is there already takes that one's place. Those whose ids are in `without` go."""
    with changing(root):
        book, key, gone = open_book(root), roster_or_none(root).key, set(without)
        added = [_checked(bout, key) for bout in bouts]
        kept = {bout.id: bout for bout in (*(each for each in book.bouts if each.id not in gone), *added)}
        if len(kept) > MOST_BOUTS:
            raise KarutaError("{path} has over {most} rows. Give it in parts.", path=RESULTS, most=f"{MOST_BOUTS:,}")
        if list(kept.values()) != list(book.bouts):
            path = root / FOLDER / RESULTS
            data = write_own(path, COLUMNS, [*map(_entry, kept.values()), *book.unread])
            if not book.unread:  # or their lines would have moved
                _remember(path, data, Book(list(kept.values()), (), ()))
        return added


def remove_bouts(root: Path, ids: Iterable[str]) -> None:
    add_bouts(root, (), without=ids)


def join(root: Path, bout_id: str, match_id: str, deal: int = 1) -> None:
    """Says that this stored match is that bout, and no other."""
    ref = Ref(match_id, deal)
    with changing(root):
        bout = find_bout(root, bout_id)
        others = [each for each in open_bouts(root) if ref in each.matches and each is not bout]
        joined = replace(bout, matches=_with(bout.matches, ref), not_matches=_without(bout.not_matches, ref))
        add_bouts(root, [joined, *(replace(each, matches=_without(each.matches, ref)) for each in others)])


def keep_apart(root: Path, bout_id: str, ref: Ref) -> None:
    """Says that this stored match is not that bout."""
    with changing(root):
        bout = find_bout(root, bout_id)
        add_bouts(root, [replace(bout, matches=_without(bout.matches, ref), not_matches=_with(bout.not_matches, ref))])


def _with(refs: tuple[Ref, ...], ref: Ref) -> tuple[Ref, ...]:
    return refs if ref in refs else (*refs, ref)


def _without(refs: tuple[Ref, ...], ref: Ref) -> tuple[Ref, ...]:
    return tuple(each for each in refs if each != ref)


def _checked(bout: Bout, key: Callable[[str], str]) -> Bout:
    if key(a := name_in(bout.a)) == key(b := name_in(bout.b)):
        raise KarutaError("{name} is on both sides. Choose two players.", name=a)
    if not EARLIEST <= bout.day <= LATEST:
        raise KarutaError("'{value}' is not a date. Write it as 2025/4/12.", value=bout.day)
    return bout if (a, b) == bout.names else replace(bout, a=a, b=b)


def _entry(bout: Bout) -> Entry:
    winner = bout.names[SIDES.index(bout.winner)] if bout.winner else UNFINISHED * bout.unfinished
    refs = (" ".join(f"m{ref.match_id}/{ref.deal}" for ref in own) for own in (bout.matches, bout.not_matches))
    marks = "yes" * bout.upheld, bout.team and f"t{bout.team}", bout.id
    values = bout.day, bout.round, bout.mat, *bout.names, winner, bout.margin, *bout.faults, *refs, *marks
    return Entry(
        {name: "" if each is None else str(each) for name, each in zip(COLUMNS, values, strict=True)}, bout.notes
    )


def _read(path: Path, data: bytes) -> Book:
    entries = list(read_own(path, data, COLUMNS, ["date", "player_a", "player_b"]))
    today, bouts, problems, unread = date.today(), dict[str, Bout](), list[str](), list[Entry]()
    orders = _orders(entries, today)
    day_in = lru_cache(None)(lambda cell: date_in(cell, orders, today))
    for entry in entries:
        try:
            bout = _bout(entry, day_in(entry.cells["date"]))
        except KarutaError as error:
            problems.append(at_line(path.name, entry.line, error))
            unread.append(entry)
            continue
        if bout.id in bouts or bout.id != entry.cells.get("id"):
            # A row that was typed or copied by hand. Its id is the same each time, until it is written.
            seed = repr([dict(entry.cells), entry.line]).encode()
            bout = replace(bout, id=bout_id(bout.day, hashlib.sha256(seed).hexdigest()[:8]), matches=(), team=None)
        bouts[bout.id] = bout
    return Book(list(bouts.values()), problems, unread)


def _orders(entries: Sequence[Entry], today: date) -> set[Order]:
    """Excel writes the dates back in its own order, which the ids, that began with the same dates, give away."""
    orders = orders_of((entry.cells["date"] for entry in entries), today)
    for cell, id_ in {entry.cells["date"]: id_ for entry in entries if (id_ := entry.cells.get("id"))}.items():
        if len(ways := dates_in(cell, today)) > 1:
            orders = orders & {order for order, day in ways.items() if id_.startswith(bout_id(day, ""))} or orders
    return orders


def _bout(entry: Entry, day: date) -> Bout:
    cells = dict.fromkeys(COLUMNS, "") | dict(entry.cells)
    names = name_in(cells["player_a"]), name_in(cells["player_b"])
    winner = winner_in(cells["winner"], names)
    return Bout(
        day,
        *names,
        round=number_in(cells["round"], MOST_ROUNDS, 1),
        mat=number_in(cells["mat"], MOST_MATS, 1),
        team=cells["team"].removeprefix("t") or None,
        winner=winner,
        margin=number_in(cells["margin"], MOST_CARDS) or None if winner else None,
        faults=(number_in(cells["faults_a"], MOST_FAULTS), number_in(cells["faults_b"], MOST_FAULTS)),
        unfinished=not winner and bool(cells["winner"]),
        matches=_refs(cells["matches"]),
        not_matches=_refs(cells["not_matches"]),
        upheld=bool(cells["upheld"]),
        id=cells["id"],
        notes=entry.notes,
    )


def _refs(cell: str) -> tuple[Ref, ...]:
    return tuple(Ref(match_id, int(deal)) for match_id, deal in re.findall(r"m(\S+)/(\d{1,4})", cell)) if cell else ()


BROKEN_OFF = re.compile(
    rf"{UNFINISHED}|abandoned|draw|途中(?:終了|まで)?|中断|中止|未了|時間切れ?|引き?分け?|未完成?|平局?"
)


def winner_in(cell: str, names: tuple[str, str]) -> Side | None:
    """By name or by side. None if it says nothing, or that the match was broken off."""
    if cell in names:
        return SIDES[names.index(cell)]
    if (key := name_key(cell)) in (keys := list(map(name_key, names))):
        return SIDES[keys.index(key)]
    if not (words := folded(cell)) or BROKEN_OFF.fullmatch(words):
        return None
    if side := re.fullmatch("(?:player|選手|选手)?(?:([a1])|[b2])", words):
        return "A" if side[1] else "B"
    if len(begun := [side for side, name in zip(SIDES, keys, strict=True) if name.startswith(key)]) == 1:
        return begun[0]  # the family name alone
    raise KarutaError(
        "The winner '{value}' is neither {a} nor {b}. Correct it.", value=cell[:40], a=names[0], b=names[1]
    )
