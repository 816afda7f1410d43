"""Who may write a folder. The locks are the system's, so a kill or a power cut leaves none held."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from karuta.errors import KarutaError
from karuta.store import files

TURN, CLAIM, NOTE = ".turn.lock", ".claim.lock", ".claim.json"
TURN_WITHIN_S = 30.0  # a turn takes a fraction of a second, or as long as a virus scanner holds a file

_introduction: dict[str, str] = {}
_claimed: set[Path] = set()


class InUse(KarutaError):
    """Something else is writing the folder."""


@contextmanager
def turn(folder: Path) -> Iterator[None]:
    """For reading a folder's files and writing them back. Other threads and programs wait. It may be nested."""
    lock = FileLock(folder.resolve() / TURN, is_singleton=True, poll_interval=0.005)
    with _held(lock, folder, TURN_WITHIN_S):
        yield


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """For as long as a folder is being judged into, tapped or enrolled. A second claim is refused at once.

    A folder that this had to make is removed again if nothing was put in it.
    """
    missing = _missing(folder)
    try:
        with _held(FileLock(folder.resolve() / CLAIM, thread_local=False), folder, 0):
            _claimed.add(folder)
            _leave_note(folder)
            try:
                yield
            finally:
                _claimed.discard(folder)
                with suppress(OSError):
                    (folder / NOTE).unlink()
    finally:
        with suppress(OSError):
            for made in missing:
                made.rmdir()


def introduce(**facts: str) -> None:
    """Says which `command` this process is, and where its `page` is, for whoever is refused one of its folders."""
    _introduction.update(facts)
    for folder in list(_claimed):
        _leave_note(folder)


def introduction() -> dict[str, str]:
    return dict(_introduction)


def _leave_note(folder: Path) -> None:
    with suppress(OSError):  # a full disk must not stop a match
        (folder / NOTE).write_bytes(files.as_line(_introduction))


@contextmanager
def _held(lock: BaseFileLock, folder: Path, within_s: float) -> Iterator[None]:
    with files.writing(folder):
        try:
            lock.acquire(within_s)
        except Timeout:
            raise _in_use(folder) from None
    try:
        yield
    finally:
        if lock.lock_counter == 1 and sys.platform != "win32":  # there, the library removes it
            with suppress(OSError):
                Path(lock.lock_file).unlink()
        lock.release()


def _in_use(folder: Path) -> InUse:
    note = files.first_record(files.contents(folder / NOTE))
    command = note.get("command", "karuta")
    if page := note.get("page"):
        return InUse(
            "{folder} is in use by `{command}`. Use its page at {page} or stop it first.",
            folder=folder,
            command=command,
            page=page,
        )
    return InUse("{folder} is in use by `{command}`. Let it finish, or stop it first.", folder=folder, command=command)


def _missing(folder: Path) -> list[Path]:
    """The folder and those of its parents that do not exist, the deepest first."""
    missing = []
    for path in (folder, *folder.parents):
        if os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a long name)
            break
        if os.path.exists(path):  # noqa: PTH110
            raise KarutaError("{path} is a file, not a folder. Choose another folder with --out.", path=path)
        missing.append(path)
    return missing
