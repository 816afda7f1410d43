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
EARLIER = "earlier"  # in that: copies, from which a slip in a spreadsheet can be put right
FORMAT = 1
MARK = re.compile(r"karutaformat(\d+)")  # the last heading of a file of ours
HEADER_WITHIN = 20  # rows of titles and notes
COPIES_KEPT = 50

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


def columns_of(row: Row, known: Headings, seen: dict[str, str | None] | None = None) -> dict[str, list[int]]:
    """A note in brackets, as in 氏名（漢字）, counts only where it is needed. `seen` spares looking at a cell twice."""
    found: dict[str, list[int]] = {}
    seen = {} if seen is None else seen
    for column, cell in enumerate(row.cells):
        if cell not in seen:
            ways = folded(cell), folded(re.sub(r"(?s)[(（\[【].*", "", cell))
            seen[cell] = next((name for way in ways for name, heading in known.items() if heading.fullmatch(way)), None)
        if name := seen[cell]:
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
    # Chinese Excel's CSV decodes as Japanese Excel's too, so the one that makes more sense is taken.
    with suppress(UnicodeError, TypedFileError):
        if b"\0" not in data and data.decode(errors="replace").encode() != data:
            chinese = [sheet_of(text := data.decode("gb18030"), name)]
            if (headed(chinese), _is_everyday_chinese(text)) > (headed(sheets), False):
                return chinese
    if refusal:
        raise refusal
    return sheets


def _is_everyday_chinese(text: str) -> bool:
    """Other encodings, read as Chinese, give characters that are too rare for GB 2312."""
    wide = re.sub("[\x00-\x7f]", "", text)
    return len(wide.encode("gb2312", "ignore")) / 2 > 0.9 * len(wide)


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
    data, last = (
        text.getvalue().encode("utf-8-sig", "replace"),
        path.parent / EARLIER / f"{path.stem}-last{path.suffix}",
    )
    with suppress(KarutaError):
        _keep_earlier(path, last)
    save(path, data)
    with suppress(KarutaError):
        files.replace(last, data)
    return data


def save(path: Path, data: bytes) -> None:
    try:
        files.replace(path, data)
    except KarutaError:
        raise KarutaError(
            "{path} cannot be written, so nothing was saved. If it is open in Excel, close it and try again. Otherwise "
            "check the free space and the folder's permissions.",
            path=path,
        ) from None


def _keep_earlier(path: Path, last: Path) -> None:
    """As it was before the day's first change, and as it was last written here if something else has saved it since.

    A spreadsheet that was left open saves over the results that came in meanwhile.
    """
    now, data, written = datetime.now(), files.contents(path), files.contents(last)
    if written and written != data:
        files.replace(last.with_stem(f"{path.stem} {now:%Y-%m-%d %H%M%S}"), written)
    if data and not (copy := last.with_stem(f"{path.stem} {now:%Y-%m-%d}")).exists():
        files.replace(copy, data)
        for old in sorted(last.parent.glob(f"{path.stem} ????-??-??*{path.suffix}"))[:-COPIES_KEPT]:
            with suppress(OSError):
                old.unlink()


def passed_over(root: Path, name: str) -> Iterator[str]:
    """What to say of a second file beside ours, which a sync tool or Excel's Save As has left."""
    for path in sorted((root / FOLDER).glob(f"{Path(name).stem}*")):
        if path.name != name:
            yield Message(
                "{path} is not read: only {name} is. Import it to take in what it adds, and then move it away.",
                path=path,
                name=name,
            )
