"""The rows of an imported table, by their headings, and what becomes of them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from karuta.club.bouts import Bout
from karuta.club.roster import Member
from karuta.club.tables import (
    HEADER_WITHIN,
    Headings,
    columns_of,
    folded,
    read_sheets,
    tidy,
)
from karuta.club.values import (
    date_within,
)
from karuta.errors import KarutaError
from reading.lists.cells import Row, Sheet
from referee.messages import LINES, Message, about, join

MAX_BYTES = 2**24
MOST_TOLD = 5  # mistakes at once
TOTAL = re.compile(r"合?計|合计|total")


@dataclass
class Outcome:
    """What an import does. It is shown before it is done."""

    added: list[Member | Bout] = field(default_factory=list)
    changed: list[Member | Bout] = field(default_factory=list)
    same: int = 0
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Line:
    place: str
    row: Row
    cells: dict[str, list[str]]
    above: str  # the titles over it

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, [""])[0]


def sheets_of(data: bytes, name: str, known: Headings) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise KarutaError(
            "{path} is over the limit of {most} MB. Is it the right file?", path=name, most=MAX_BYTES // 2**20
        )
    return read_sheets(data, name, known)


def lines_of(
    sheet: Sheet, name: str, known: Headings, enough: Callable[[Mapping[str, list[int]]], bool]
) -> Iterator[Line]:
    """The rows under its headings, which may be given again further down. A row of one cell may be a title."""
    place, columns, above = about(name, sheet.title) if sheet.title else name, dict[str, list[int]](), sheet.title
    for at, row in enumerate(sheet.rows):
        if not columns and at > HEADER_WITHIN:
            return
        if enough(headed := columns_of(row, known)) and len(headed) >= min(len(columns), 2):
            columns = headed
        elif not columns or (len(row.filled) == 1 and date_within(row.filled[0])):
            above = f"{' '.join(row.filled)} {above}"[:1000]
        elif not TOTAL.fullmatch(folded(row.filled[0])) and not row.filled[0].startswith(("※", "# ", "//")):
            yield Line(place, row, {name: [tidy(row[each]) for each in own] for name, own in columns.items()}, above)


def refuse(problems: Sequence[str]) -> None:
    if problems:
        more = Message("There are {count} more.", count=len(problems) - MOST_TOLD) if problems[MOST_TOLD:] else ""
        raise KarutaError(join([Message("Nothing was imported."), *problems[:MOST_TOLD], more], LINES))
