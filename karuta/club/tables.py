"""Tables whose columns are known by their headings: those that are imported, and the club's own files."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.locks import turn
from reading.lists.cells import Row, Sheet, as_text, from_text, sheet_of, sheets_in
from reading.lists.headings import bare
from reading.lists.typed import TypedFileError
from referee.messages import Message

FOLDER = "club"  # in the library
EARLIER = "earlier"  # in that: the files as they were before each day's first change
FORMAT = 1
MARK = re.compile(r"karutaformat(\d+)")  # the last heading of a file of ours
HEADER_WITHIN = 20  # rows of titles and notes
DAYS_KEPT = 30

Headings = Mapping[str, re.Pattern[str]]


def headings(**patterns: str) -> Headings:
    """For each column, what people head it with, as `folded` leaves that."""
    return {name: re.compile(pattern) for name, pattern in patterns.items()}


@lru_cache(4096)
def folded(cell: str) -> str:
    """Without width, case, spaces and signs."""
    return bare(unicodedata.normalize("NFKC", cell))


@lru_cache(4096)
def tidy(cell: str) -> str:
    """On one line, with single spaces, and with half-width kana made whole."""
    text = re.sub("[\uff61-\uff9f]+", lambda kana: unicodedata.normalize("NFKC", kana[0]), from_text(cell))
    text = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    # Not NFC throughout, which would turn 﨑 and the like, which are in people's names, into their plain forms.
    text = re.sub(".[\u0300-\u036f\u3099\u309a]+", lambda marked: unicodedata.normalize("NFC", marked[0]), text)
    return " ".join(text.split())


def columns_of(row: Row, known: Headings) -> dict[str, list[int]]:
    """A note in brackets, as in 氏名（漢字）, counts only where it is needed."""
    found: dict[str, list[int]] = {}
    for column, cell in enumerate(row.cells):
        plain = re.sub(r"[(（\[【].*", "", cell, flags=re.DOTALL)
        said = (name for words in (cell, plain) for name, heading in known.items() if heading.fullmatch(folded(words)))
        if name := next(said, None):
            found.setdefault(name, []).append(column)
    return found


def read_sheets(data: bytes, name: object, known: Headings) -> list[Sheet]:
    def headed(sheets: Iterable[Sheet]) -> int:
        return max((len(columns_of(row, known)) for sheet in sheets for row in sheet.rows[:HEADER_WITHIN]), default=0)

    sheets, refusal = list[Sheet](), None
    try:
        sheets = sheets_in(data, name)
    except TypedFileError as error:
        refusal = KarutaError(str(error))
    # Chinese Excel's CSV cannot be told from Japanese Excel's, but by whether its headings then make sense.
    with suppress(UnicodeError, TypedFileError):
        if not headed(sheets) and headed(chinese := [sheet_of(data.decode("gb18030"), name)]):
            return chinese
    if refusal:
        raise refusal
    return sheets


def at_line(place: object, line: int, problem: object) -> str:
    return Message("{place}, line {line}: {problem}", place=place, line=line, problem=problem)


@dataclass(frozen=True)
class Entry:
    """A row of one of the club's files."""

    cells: Mapping[str, str]  # by column
    notes: Mapping[str, str] = field(default_factory=dict)  # by heading: what someone added beside those
    line: int = 0


def read_own(path: Path, data: bytes, known: Headings, needed: Sequence[str]) -> Iterator[Entry]:
    """It may have been sorted, rearranged, added to and saved in a spreadsheet."""
    rows = [row for sheet in read_sheets(data, path, known)[:1] for row in sheet.rows] if data.strip() else []
    if not rows:
        return
    header = next((row for row in rows[:HEADER_WITHIN] if columns_of(row, known).keys() >= {*needed}), None)
    if header is None:
        raise KarutaError(
            "{path} has lost its headings. Give it a first line with these: {headings}.",
            path=path,
            headings=", ".join(known),
        )
    marks = {column: int(mark[1]) for column, cell in enumerate(header.cells) if (mark := MARK.fullmatch(folded(cell)))}
    for found in set(marks.values()) - {FORMAT}:
        raise KarutaError(
            "{path} is in format {found}, and this version reads format {format}. Update karuta-referee.",
            path=path,
            found=found,
            format=FORMAT,
        )
    columns = {name: own[0] for name, own in columns_of(header, known).items()}
    others: dict[str, int] = {}
    for column in sorted({*range(max(len(row.cells) for row in rows))} - {*columns.values()}):
        heading = from_text(header[column])
        others[heading if heading and heading not in others and column not in marks else f"({column + 1})"] = column
    for row in rows[rows.index(header) + 1 :]:
        notes = {heading: from_text(row[column]) for heading, column in others.items() if row[column]}
        yield Entry({name: tidy(row[column]) for name, column in columns.items()}, notes, row.line)


@contextmanager
def changing(root: Path) -> Iterator[None]:
    """For reading the club's files and writing them back. It may be nested."""
    with turn(root / FOLDER):
        yield


def write_own(path: Path, known: Headings, entries: Sequence[Entry]) -> bytes:
    others = list(dict.fromkeys(heading for entry in entries for heading in entry.notes))
    text = io.StringIO()
    # Text is quoted, for the spreadsheets that also part columns at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([*known, *map(as_text, others), f"karuta format {FORMAT}"])
    for entry in entries:
        cells = [*(entry.cells.get(name, "") for name in known), *(entry.notes.get(each, "") for each in others)]
        writer.writerow(map(as_text, cells))
    # Without the byte order mark, Japanese Excel reads the file as Shift_JIS.
    save(path, data := text.getvalue().encode("utf-8-sig", "replace"))
    return data


def save(path: Path, data: bytes, *, keep_earlier: bool = True) -> None:
    try:
        if keep_earlier:
            _keep_earlier(path)
        files.replace(path, data)
    except KarutaError:
        raise KarutaError(
            "{path} cannot be written, so nothing was saved. If it is open in Excel, close it and try again. Otherwise "
            "check the free space and the folder's permissions.",
            path=path,
        ) from None


def _keep_earlier(path: Path) -> None:
    """A slip in a spreadsheet, or a wrong import, can then be put right."""
    copy = path.parent / EARLIER / f"{path.stem} {datetime.now():%Y-%m-%d}{path.suffix}"
    if not copy.exists() and (data := files.contents(path)):
        files.replace(copy, data)
        for old in sorted(copy.parent.glob(f"{path.stem} ????-??-??{path.suffix}"))[:-DAYS_KEPT]:
            with suppress(OSError):
                old.unlink()
