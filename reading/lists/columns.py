"""Finds the time and the poem in the lines of a reads file, whatever separates and surrounds them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from reading.lists import headings
from reading.lists.cells import MAX_COLUMNS, Row, delimited
from reading.lists.headings import COUNTER, NUMBER, OTHER, POEM, TIME
from reading.lists.times import parse_time
from reading.names import candidates
from referee.messages import BadValue, Message

SAMPLE_ROWS = 120  # a whole match: enough to tell the columns apart
SHORTEST_ROUND_S = 2.0  # less than any reader needs for an upper verse

DATE = re.compile(r"[0-9]{4}\s*[-/.年]\s*[0-9]{1,2}\s*[-/.月]|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2}|[0-9]+\s*[回試]")
WHOLE_DATE = re.compile(r"[0-9]{4}(?:\s*[-/.年月 ]\s*[0-9]{1,2}\b){2}")


class ColumnsError(BadValue):
    """The message names the cause and the remedy."""


@dataclass(frozen=True)
class Spreadsheet:
    rows: list[Row]  # without titles and headings
    time: int | None
    poem: int
    header: Row | None = None
    doubt: str | None = None  # why the columns could also be read another way

    @property
    def in_ms(self) -> bool:
        return bool(self.header and headings.in_milliseconds(self.header[self.time]))

    @property
    def headed(self) -> bool:
        """Whether its header has a heading for each column."""
        return bool(self.header and self.rows and len(self.header.filled) == _width(self.rows))

    def sound(self, row: Row) -> bool:
        return bool(candidates(row[self.poem])) and (self.time is None or bool(parse_time(row[self.time])))

    @property
    def merit(self) -> tuple[int, int]:
        """How many rows it makes sense of, those with a time counting twice, and then how many cells."""
        rows = self.rows[:SAMPLE_ROWS]
        times = sum(bool(parse_time(row[self.time])) for row in rows)
        poems = sum(2 if len(found) == 1 else 1 for row in rows if (found := candidates(row[self.poem])))
        return sum(map(self.sound, rows)) * (1 if self.time is None else 2), 2 * times + poems


def find_table(lines: Sequence[tuple[int, str]]) -> Spreadsheet:
    """`lines` are numbered, and hold no comments."""
    text = "".join(line for _, line in lines)
    tables = [_table(_delimited(delimiter, lines)) for delimiter in "\t;|," if delimiter in text]
    # Where a delimiter fits, a cell that makes no sense is a slip, not to be explained away by a looser reading.
    if not any(table.time is not None and table.merit[0] >= len(table.rows[:SAMPLE_ROWS]) > 0 for table in tables):
        tables += [_table(_by_words(lines, words, commas)) for words in (True, False) for commas in (False, True)]
    # Nor may a looser reading lose the header, and then go against it.
    tables = [table for table in tables if table.headed and table.merit[0]] or tables
    table = max(tables, key=lambda table: (table.merit[0], not table.doubt, table.merit[1]))
    if table.doubt:
        raise ColumnsError(
            "{doubt}. Name the columns in a first line, such as 'time,poem', and give each row one of each.",
            doubt=table.doubt,
        )
    return table


def _delimited(delimiter: str, lines: Sequence[tuple[int, str]]) -> list[Row]:
    return [_undelimited(row) if len(row.cells) == 1 else row for row in delimited(delimiter, lines)]


def _undelimited(row: Row) -> Row:
    """A line typed with a space, among others that have the delimiter."""
    (split,) = _by_words([(row.line, row[0])], True, False)
    return split if len(split.cells) == 2 and all(map(_is_value, split.cells)) and not _is_value(row[0]) else row


def _by_words(lines: Sequence[tuple[int, str]], join_words: bool, decimal_commas: bool) -> list[Row]:
    """For lines typed by hand, where spaces, commas and dashes are mixed, or there is nothing between at all."""
    point = "[.,]" if decimal_commas else r"\."
    unit = r"(?:\s?(?:時間|分|秒|(?:min|sec|h|m|s)(?![a-z]))|[:'\"′])"
    number = rf"[0-9]+(?:{point}[0-9]+)?"
    time = rf"(?:(?<!\S)-)?{number}(?:(?:{unit}|(?<=[0-9])分\s){number})*(?:(?!:){unit})?(?:番|首)?"
    word = r"[^\W\d]+(?:[ ・-][^\W\d]+)*" if join_words else r"[^\W\d]+"
    date = r"[0-9]+(?:[-/][0-9]+){2}"
    cell = re.compile(rf"{date}|{time}(?:[0-9a-z]*[0-9][0-9a-z]*|(?:[.:][0-9]+)+)?|{word}", re.IGNORECASE)
    return [Row(number, cell.findall(line)[:MAX_COLUMNS]) for number, line in lines]


def _headed(row: Row, *kinds: re.Pattern[str]) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if headings.says(cell, *kinds)]


def _is_header(row: Row) -> bool:
    if any(map(parse_time, row.cells)):
        return False
    if _headed(row, POEM) or len(_headed(row, COUNTER, OTHER)) == len(row.filled) > 1:
        return True
    # "start, かぜお" is a reading with a slip in its time.
    return bool(_headed(row, TIME, NUMBER)) and not any(len(candidates(cell)) == 1 for cell in row.cells)


def _width(rows: list[Row]) -> int:
    """How many cells most rows fill."""
    return median_low(len(row.filled) for row in rows[:SAMPLE_ROWS])


def _is_prose(row: Row) -> bool:
    """A title or a closing remark, as against a reading with a slip in it."""
    text = " ".join(row.cells).strip()
    if DATE.match(text) or re.match(r"[0-9]{4} [0-9]{1,2} [0-9]{1,2}\b", text):
        return True
    mistyped_poem = re.fullmatch(r"[ぁ-ゖァ-ー ]+|[a-z]+", text)
    return not (mistyped_poem or text[0].isdigit() or any(candidates(cell) for cell in row.cells[:1]) or _timed(row))


def _timed(row: Row) -> bool:
    return len(row.filled) > 1 and any(map(parse_time, row.filled)) and not any(map(DATE.match, row.filled))


def _table(rows: list[Row]) -> Spreadsheet:
    rows = [row for row in rows if any(map(headings.bare, row.cells))]
    header = None
    for row in rows[:SAMPLE_ROWS]:
        if _is_header(row):
            header = row
        elif ((header or len(row.filled) > 1) and all(map(_is_value, row.filled))) or (header and not _is_prose(row)):
            break
    if header:
        rows = [row for row in rows if row.cells != header.cells]
    if header and len(header.cells) == 2 and any(len(row.cells) == 3 for row in rows):
        rows = [_decimal_comma_rejoined(row, header) for row in rows]
    below = [row for row in rows if not header or row.line > header.line]
    inside = [index for index, row in enumerate(below) if not _is_prose(row)]
    body = below[inside[0] : inside[-1] + 1] if inside else below
    table = _columns(body, header)
    lines = range(body[0].line, body[-1].line + 1) if body else range(0)
    return replace(table, rows=[row for row in rows if row.line in lines or _names_a_reading(row, table)])


def _names_a_reading(row: Row, table: Spreadsheet) -> bool:
    """Of a row that looks like a title, as one does whose time is mistyped. It must not be passed over."""
    text = " ".join(row.filled)
    above = table.header is not None and row.line < table.header.line
    if dated := WHOLE_DATE.match(text):
        # A spreadsheet makes a date of 10-5.
        return not above and text[dated.end() :].strip() == row[table.poem] and bool(candidates(row[table.poem]))
    if above and not text[0].isdigit():
        return False
    if candidates(row[table.poem]) and table.rows and len(row.filled) <= _width(table.rows):
        return True
    typed = re.fullmatch(r"[-0-9.,/: ]+[ ,](?P<poem>.+)", text)
    return bool(typed and candidates(typed["poem"]))


def _is_value(cell: str) -> bool:
    return bool(parse_time(cell) or candidates(cell))


def _decimal_comma_rejoined(row: Row, header: Row) -> Row:
    for at in _headed(header, TIME):
        if len(row.cells) == 3 and row[2] and row[at + 1].isdigit() and re.fullmatch("[0-9:]+", row[at]):
            cells = [*row.cells[:at], f"{row[at]},{row[at + 1]}", *row.cells[at + 2 :]]
            return Row(row.line, cells) if candidates(cells[1 - at]) else row
    return row


def _columns(rows: list[Row], given: Row | None) -> Spreadsheet:
    sample, header = rows[:SAMPLE_ROWS], given or Row(0, [])
    width = max((len(row.cells) for row in sample), default=0)
    counters = [column for column in range(width) if _counts_rows(sample, column)]

    def share(column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(row[column])) for row in sample) / max(len(sample), 1)

    named_times = [column for column in _headed(header, TIME) if share(column, bool)]
    named_poems = _headed(header, POEM)
    taken = counters + named_times + named_poems + _headed(header, COUNTER, OTHER)
    free = [column for column in range(width) if column not in taken]
    poems = named_poems or [column for column in free if share(column, candidates) >= 0.5]
    # Under a header, a column of numbers with some other name is something else.
    unnamed = [c for c in free if not header[c] or not named_poems or (width == 2 and _rises(sample, c))]
    times = named_times or [column for column in unnamed if share(column, parse_time) >= 0.5]
    if not (readings := list(_readings(sample, times, poems, bool(named_times)))):
        # Nothing fits. Pick the likeliest columns, so that the message is about the cell that is wrong.
        time = times[0] if times and (width > 1 or named_times) else None
        readings = [(time, next((column for column in (*poems, *free, *range(width + 1)) if column != time), 1))]
    best = max(readings, key=lambda reading: Spreadsheet(sample, *reading).merit)
    table = Spreadsheet(rows, *best, given)
    doubt = _against_heading(table) or (None if named_poems else _rival(sample, best, readings)) or _overfull(table)
    return replace(table, doubt=doubt)


def _against_heading(table: Spreadsheet) -> str | None:
    """Words show that they are poems, and a clock that it is a time. Plain numbers have only their heading."""
    if not (header := table.header) or not (rows := table.rows[:SAMPLE_ROWS]):
        return None
    poem, time = header[table.poem], header[table.time]
    numbered = headings.says(poem, NUMBER) and not _counts_rows(rows, table.poem)
    if poem and not (headings.says(poem, POEM) or numbered) and all(row[table.poem].isdigit() for row in rows):
        return Message(
            "line {line}: no column is headed as the poem, and '{heading}' may be something else",
            line=header.line,
            heading=poem[:40],
        )
    if time and not headings.says(time, TIME) and not any(re.search("[:分]", row[table.time]) for row in rows):
        return Message(
            "line {line}: no column is headed as the time, and '{heading}' may be something else",
            line=header.line,
            heading=time[:40],
        )
    return None


def _overfull(table: Spreadsheet) -> str | None:
    """In `1 23 48`, among rows of two cells, the poem is not 23."""
    after = max(table.poem, table.time or 0) + 1
    extra = [row for row in table.rows if row[after]]
    if (table.header and table.header[after]) or 2 * len(extra) > len(table.rows):
        return None
    for row in extra:
        other = candidates(row[after])
        if row[after - 1].isdigit() and len(other) == 1 and not other & candidates(row[table.poem]):
            return _unclear(row, Message("the poem"))
    return None


def _unclear(row: Row, which: str) -> str:
    return Message(
        "line {line}: in '{cells}' it is not clear which is {which}", line=row.line, cells=row.shown, which=which
    )


def _counts_rows(rows: list[Row], column: int) -> bool:
    cells = [row[column].rstrip(".)") for row in rows]
    alone = all(sum(map(bool, row.cells)) == 1 for row in rows)
    counting = any(cells == [str(first + n) for n in range(len(rows))] for first in (0, 1))
    others_suffice = all(sum(map(bool, row.cells)) > 2 for row in rows) or (column == 0 and len(rows) > 1)
    return counting and not alone and others_suffice


def _readings(rows: list[Row], times: list[int], poems: list[int], named: bool) -> Iterator[tuple[int | None, int]]:
    """The pairs of columns that could be the time and the poem."""
    pairs = [(time, poem) for time in times for poem in poems if time != poem]
    # Small whole numbers may be poems. They are times only if they rise as times do.
    plausible = [(time, poem) for time, poem in pairs if named or time not in poems or _rises(rows, time)]
    if plausible:
        yield from plausible
    elif not named and set(times) <= set(poems):
        yield from ((None, poem) for poem in poems)


def _rises(rows: list[Row], column: int) -> bool:
    seconds = [time.seconds for row in rows if (time := parse_time(row[column]))]
    return all(later - earlier >= SHORTEST_ROUND_S for earlier, later in pairwise(seconds))


def _names_poems(rows: list[Row], column: int) -> bool:
    """As against a column of players' initials, which happen to be the first sound of many."""
    return any(len(candidates(row[column])) == 1 for row in rows)


def _rival(rows: list[Row], best: tuple[int | None, int], readings: list[tuple[int | None, int]]) -> str | None:
    time, poem = best
    merit = Spreadsheet(rows, *best).merit
    for other in readings:
        agree = all(candidates(row[poem]) & candidates(row[other[1]]) for row in rows if row[other[1]])
        if (
            other[1] != poem
            and not agree
            and Spreadsheet(rows, *other).merit[0] == merit[0]
            and _names_poems(rows, other[1])
        ):
            return _unclear(
                rows[0], Message("the time and which the poem") if other[1] == time else Message("the poem")
            )
    return None
