"""The figures as files for other programs."""

import csv
import io
import json
import os
import unicodedata
from pathlib import Path

from karuta.errors import KarutaError, cause
from karuta.stats.plays import COLUMNS
from karuta.stats.report import Report
from karuta.store.files import replacing
from karuta.store.folder import DECISIONS, MATCH, OBSERVATIONS
from referee.messages import Message

FORMULA_SIGNS = ("=", "+", "-", "@")
SAME_START_BYTES = 24  # every export of one kind begins alike for longer than this


def save(path: Path, data: bytes) -> None:
    """An earlier export is replaced, but not a match's own file, nor a video that was named by mistake."""
    if os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a long name)
        raise KarutaError("{path} is a folder. Name the file itself.", path=path)
    try:
        if path.name in (OBSERVATIONS, DECISIONS, MATCH) or (path.is_file() and not _is_export(path, data)):
            raise KarutaError(
                "{path} is not an earlier export, so it will not be replaced. Choose another name.", path=path
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a pipe
            path.write_bytes(data)
            return
        with replacing(path.resolve()) as scratch:
            scratch.write_bytes(data)
    except OSError as error:
        advice = Message("Close it if it is open in another program, or choose another name.")
        raise KarutaError(
            "{path} cannot be written: {error}. {advice}", path=path, error=cause(error), advice=advice
        ) from None


def _is_export(path: Path, data: bytes) -> bool:
    with path.open("rb") as file:
        return data.startswith(file.read(SAME_START_BYTES))


def as_json(report: Report) -> bytes:
    return json.dumps(report.as_json(), ensure_ascii=False, indent=1).encode(errors="backslashreplace") + b"\n"


def as_csv(report: Report) -> bytes:
    text = io.StringIO()
    # Text is quoted, for the spreadsheets that also part columns at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    writer.writerows([_cell(getattr(play, name)) for name in COLUMNS] for play in report.plays)
    # Without the byte order mark, Japanese Excel reads the file as Shift_JIS.
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    text = "".join(" " if unicodedata.category(each) == "Cc" else each for each in value)
    # Japanese Excel takes the full-width signs for a formula too.
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(FORMULA_SIGNS) else text
