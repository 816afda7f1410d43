"""Writing that survives a kill or a power cut."""

import json
import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from karuta.errors import KarutaError, cause
from referee.messages import Message

T = TypeVar("T")
HELD_S = 10.0  # a virus scanner or a sync tool lets go of a file well within this
MAX_BYTES = 64 * 2**20  # a hundred times a long match


def as_line(record: object) -> bytes:
    # A file name that is not valid Unicode is kept as JSON escapes.
    return json.dumps(record, ensure_ascii=False, allow_nan=False).encode(errors="backslashreplace") + b"\n"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = Message("Check the folder's permissions and the free space, or choose another with --out.")
        raise KarutaError(
            "{path} cannot be written: {error}. {advice}", path=path, error=cause(error), advice=advice
        ) from None


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to replace, move or delete a file that anyone has open, and scanners open every new one."""
    until_s, pause_s = time.monotonic() + HELD_S, 0.005
    while time.monotonic() < until_s:
        with suppress(PermissionError):
            return action()
        time.sleep(pause_s := min(2 * pause_s, 0.25))
    return action()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file to write, which then takes the other's place whole. It raises OSError."""
    scratch = path.with_name(f".{secrets.token_hex(4)}.part")
    try:
        yield scratch
        patiently(lambda: scratch.replace(path))
    finally:
        with suppress(OSError):
            scratch.unlink()


def replace(path: Path, data: bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


def append(path: Path, *records: object) -> None:
    with appending(path, *records):
        pass


@contextmanager
def appending(path: Path, *records: object) -> Iterator[None]:
    """Adds lines, in place of any that a crash left half written. They stay only if they and the block succeed."""
    data = b"".join(map(as_line, records))
    with writing(path), patiently(lambda: path.open("a+b", buffering=0)) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        if file.read(1) not in (b"", b"\n"):
            file.seek(0)
            tail = file.read().rpartition(b"\n")[2]
            if _parsed(tail) is None:
                size = file.truncate(size - len(tail))
            else:
                data = b"\n" + data
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
            yield
        except BaseException:
            file.truncate(size)
            raise


def contents(path: Path, *, first_line: bool = False) -> bytes:
    """Empty if there is no such file."""
    try:
        # Only on Windows is a refusal to read likely to pass.
        with patiently(lambda: path.open("rb")) if sys.platform == "win32" else path.open("rb") as file:
            data = (file.readline if first_line else file.read)(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise KarutaError(
            "{path} cannot be read: {error}. Check its permissions.", path=path, error=cause(error)
        ) from None
    if len(data) > MAX_BYTES:
        raise KarutaError(
            "{path} is over the limit of {most} MB. Is this a match folder?", path=path, most=MAX_BYTES // 2**20
        )
    return data


def records(path: Path, data: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. A last line that was never finished is left out."""
    lines = data.split(b"\n")
    for number, line in enumerate(lines, 1):
        if (record := _parsed(line)) is not None:
            yield number, record
        elif line.strip() and number < len(lines):
            raise damaged(path, number)


def damaged(path: Path, number: int) -> KarutaError:
    return KarutaError(
        "{path}: line {line} is damaged. Restore the file from a copy, or remove that line.", path=path, line=number
    )


def first_record(data: bytes) -> dict[str, Any]:
    return _parsed(data.partition(b"\n")[0]) or _parsed(data) or {}


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line, parse_constant=int)  # which refuses NaN and Infinity
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None
