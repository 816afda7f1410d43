"""The reads file: the poems that were read, and when, as a person or a reader app listed them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from reading.likeness import Half
from reading.lists.cells import INVISIBLE, Row
from reading.lists.columns import SHORTEST_ROUND_S, ColumnsError, Spreadsheet, find_table
from reading.lists.times import LONGEST_S, SLOWEST_ROUND_S, TypedTime, as_a_column, parse_time, typical_gap_s
from reading.lists.typed import TypedFileError, read_text
from reading.names import OPENING_POEM, PoemNameError, candidates, name_poem
from referee.messages import BadValue, Message, about

MAX_BYTES = 2**20
MAX_LINES = 5000  # fifty matches
MAX_LINE_CHARACTERS = 2000
# A spreadsheet's #N/A or #VALUE! is a cell gone wrong, not a comment.
_HASH = r"#(?!N/A|[A-Z]+(?:/0)?[!?]|#+[,;\t])"
COMMENT = re.compile(rf"^[\s\"]*(?:{_HASH}|//|※).*|\s(?:{_HASH}(?![0-9,;\t])|//|※).*")
TIME_FORMS = Message("Write seconds (83.4), minutes and seconds (1:23.4) or 1分23秒, from the start of the recording.")


class ReadsError(BadValue):
    """The message names the file, the line, the value and the remedy."""


@dataclass(frozen=True)
class Entry:
    time_s: float | None  # the onset of the upper verse; None where only the poem was listed
    plus_minus_s: float
    poem: int
    line: int


def read_listed(path: Path, verse: Half = "upper") -> list[Entry]:
    """The readings in order, without the opening poem."""
    try:
        return parse_listed(read_text(path, MAX_BYTES), verse)
    except TypedFileError as error:
        raise ReadsError(str(error)) from None
    except (ReadsError, ColumnsError) as error:
        raise ReadsError(about(path, error)) from None


def parse_listed(text: str, verse: Half = "upper") -> list[Entry]:
    table = find_table(_lines(text))
    listed = [row for row in table.rows if not _opens_untimed(row, table)]
    timed = list(zip(listed, _times(listed, table), strict=True))
    if all(time for _, time in timed):
        timed.sort(key=lambda pair: pair[1].seconds if pair[1] else 0)
    entries: list[Entry] = []
    read: set[int] = set()
    for row, time in timed:
        if not row[table.poem]:
            raise ReadsError(
                "line {line}: '{row}' has no poem. Add it, or remove the line.", line=row.line, row=row.shown
            )
        try:
            poem = name_poem(row[table.poem], read, verse)
        except PoemNameError as error:
            raise ReadsError("line {line}: {problem}", line=row.line, problem=error) from None
        if poem == OPENING_POEM:
            if entries and row[table.poem] == "0":
                raise ReadsError(
                    "line {line}: there is no poem 0. Give 1 to 100, or 序歌 for the opening poem.", line=row.line
                )
            read = set()
            continue
        read.add(poem)
        entries.append(Entry(time.seconds if time else None, time.plus_minus_s if time else 0.0, poem, row.line))
    if not entries:
        raise ReadsError("it lists no poems. Give one line for each, such as '10.5, あきの'.")
    _check_pace(entries)
    return entries


def _lines(text: str) -> list[tuple[int, str]]:
    text = unicodedata.normalize("NFKC", INVISIBLE.sub("", text).replace("゛", "\u3099").replace("゜", "\u309a"))
    numbered = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    if len(numbered) > MAX_LINES:
        raise ReadsError("it has over {most} lines. List the poems of one recording only.", most=MAX_LINES)
    for number, line in numbered:
        if len(line) > MAX_LINE_CHARACTERS:
            raise ReadsError(
                "line {line} is over {most} characters long. Give each poem a line.",
                line=number,
                most=MAX_LINE_CHARACTERS,
            )
    return [(number, bare) for number, line in numbered if (bare := COMMENT.sub("", line)).strip()]


def _opens_untimed(row: Row, table: Spreadsheet) -> bool:
    """The opening poem is no round, so it needs no time."""
    if table.time is None or parse_time(row[table.time]):
        return False
    return any(candidates(cell) == {OPENING_POEM} for cell in row.cells)


def _times(rows: list[Row], table: Spreadsheet) -> list[TypedTime | None]:
    found: dict[int, TypedTime] = {}
    for index, row in enumerate(rows):
        if not row[table.time]:
            continue
        time = parse_time(row[table.time])
        if time is None:
            raise ReadsError(
                "line {line}: '{time}' is not a time. {forms}",
                line=row.line,
                time=row[table.time][:40],
                forms=TIME_FORMS,
            )
        found[index] = replace(time, seconds=time.seconds / 1000, digits=3) if table.in_ms else time
    found = dict(zip(found, as_a_column(list(found.values())), strict=True))
    for index, time in found.items():
        if time.seconds > LONGEST_S:
            raise ReadsError(
                "line {line}: '{time}' is over 24 hours. {forms}",
                line=rows[index].line,
                time=time.text,
                forms=TIME_FORMS,
            )
    return [found.get(index) for index in range(len(rows))]


def _check_pace(entries: list[Entry]) -> None:
    timed = [(entry.time_s, entry) for entry in entries if entry.time_s is not None]
    for (earlier_s, earlier), (later_s, later) in pairwise(timed):
        if later_s - earlier_s < SHORTEST_ROUND_S:
            raise ReadsError(
                "line {line}: {later} s leaves no time for the poem at {earlier} s on line {other}. Remove a repeated "
                "line, or correct the time. {forms}",
                line=later.line,
                later=f"{later_s:g}",
                earlier=f"{earlier_s:g}",
                other=earlier.line,
                forms=TIME_FORMS,
            )
    if len(timed) > 2 and typical_gap_s([time_s for time_s, _ in timed]) > 10 * SLOWEST_ROUND_S:
        time_s, entry = timed[1]
        raise ReadsError(
            "line {line}: {time} s puts the poems hours apart. {forms}",
            line=entry.line,
            time=f"{time_s:g}",
            forms=TIME_FORMS,
        )
