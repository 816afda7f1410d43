"""The cells of a table that a person pasted, typed or saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from reading.lists.typed import TypedFileError, decoded

MAX_COLUMNS = 50
MAX_ROWS = 100_000  # ten years of forty matches, five days a week
MAX_UNPACKED_BYTES = 2**26
SAMPLE_LINES = 200
INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\x1a]")
FORMULA_SIGNS = ("=", "+", "-", "@")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def shown(self) -> str:
        return " ".join(self.cells).strip()[:40]


@dataclass(frozen=True)
class Sheet:
    title: str  # empty, unless it is one of a workbook
    rows: list[Row]  # without those that are blank


def delimited(delimiter: str, lines: Sequence[tuple[int, str]], most: int | None = MAX_COLUMNS) -> list[Row]:
    reader = csv.reader((line + "\n" for _, line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, start = [], 0
    try:
        for cells in reader:
            rows.append(Row(lines[start][0], [cell.strip() for cell in cells[:most]]))
            start = reader.line_num
    except csv.Error:
        # A quotation mark that quotes nothing, as in 1'23".
        return [Row(number, [cell.strip() for cell in line.split(delimiter)[:most]]) for number, line in lines]
    return rows


def sheets_in(data: bytes, name: object) -> list[Sheet]:
    """`name` is what messages call the file."""
    if data.startswith((ZIP, OLD_EXCEL)):
        return _workbook(data, name)
    return [sheet_of(decoded(data, name), name)]


def sheet_of(text: str, name: object) -> Sheet:
    lines = list(enumerate(re.split(r"\r\n?|\n", INVISIBLE.sub("", text)), 1))
    if len(lines) > MAX_ROWS:
        raise _too_long(name)
    lines = lines[lines[0][1].lower().startswith("sep=") :]
    sample = [line for line in lines if line[1].strip()][:SAMPLE_LINES]

    def fit(delimiter: str) -> tuple[int, int]:
        widths = [len(row.cells) for row in delimited(delimiter, sample) if len(row.cells) > 1]
        return len(widths), sum(widths)

    delimiter = max("\t,;|，、", key=fit)
    if fit(delimiter)[0] <= len(sample) // 2 and not any("\t" in line for _, line in sample):
        # Typed by hand, with a comma here and there at most.
        lines, delimiter = [(number, re.sub("[，、]", ",", line)) for number, line in lines], ","
    return Sheet("", [row for row in delimited(delimiter, lines, None) if row.filled])


def as_text(cell: str) -> str:
    """So that a spreadsheet does not take it for a formula. Japanese Excel does so with the full-width signs too."""
    return f"'{cell}" if cell and _is_formula(cell.lstrip("'")) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell.lstrip("'")) else cell


def _is_formula(cell: str) -> bool:
    return unicodedata.normalize("NFKC", cell).lstrip().startswith(FORMULA_SIGNS)


def _workbook(data: bytes, name: object) -> list[Sheet]:
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise _too_long(name)
        with warnings.catch_warnings(action="ignore"):  # about styles and the like, which are not read
            return list(_worksheets(data, name))
    except TypedFileError:
        raise
    except Exception:  # openpyxl lets out whatever the parsers of zip files and XML raise
        raise TypedFileError(
            "{path} cannot be read as a workbook. Save it as .xlsx without a password, or as CSV, or copy its cells "
            "and paste them.",
            path=name,
        ) from None


def _worksheets(data: bytes, name: object) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    count = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state them wrongly
            values = islice(sheet.iter_rows(values_only=True), 2 * MAX_ROWS)  # formats may run to the last row
            rows = [
                Row(line, list(map(_shown, cells[:MAX_COLUMNS]))) for line, cells in enumerate(values, 1) if any(cells)
            ]
            if (count := count + len(rows)) > MAX_ROWS:
                raise _too_long(name)
            yield Sheet(sheet.title, [row for row in rows if row.filled])


def _shown(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else INVISIBLE.sub("", str(value)).strip()


def _too_long(name: object) -> TypedFileError:
    return TypedFileError("{path} has over {most} rows. Give it in parts.", path=name, most=f"{MAX_ROWS:,}")
