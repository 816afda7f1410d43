"""What the pages call a match folder. It is made from the folder's path, and outlasts a renaming on the page."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from karuta.errors import KarutaError
from karuta.store import files

BOOK = ".karuta-addresses.json"  # beside the folders, since a copy of one must not take its address along


def id_of(folder: Path) -> str:
    """Requests name a match by this, so no part of a request is ever used as a path."""
    return next(ids_of([str(folder.resolve())]))


def ids_of(folders: Iterable[str]) -> Iterator[str]:
    """The same for many, with each parent looked at once."""

    @cache
    def place(parent: str) -> tuple[str, dict[str, str]]:
        return os.path.realpath(parent), _book(Path(parent))

    for folder in folders:
        parent, name = os.path.split(folder)
        if name in ("", ".", "..") or os.path.islink(folder):  # noqa: PTH114 (pathlib would be slow over thousands)
            parent, name = os.path.split(os.path.realpath(folder))
        parent, book = place(parent)
        yield hashlib.sha256(os.fsencode(os.path.join(parent, book.get(name, name)))).hexdigest()[:12]  # noqa: PTH118


@contextmanager
def keeping_address(old: Path, new: Path) -> Iterator[None]:
    """For a renaming. The two names swap addresses, so a later folder of the old name has one of its own."""
    before = _book(old.parent)
    _write(old.parent, before | {new.name: before.get(old.name, old.name), old.name: before.get(new.name, new.name)})
    try:
        yield
    except BaseException:
        _write(old.parent, before)
        raise


def _book(parent: Path) -> dict[str, str]:
    with suppress(KarutaError):
        return {name: str(known_as) for name, known_as in files.first_record(files.contents(parent / BOOK)).items()}
    return {}


def _write(parent: Path, book: dict[str, str]) -> None:
    files.replace(parent / BOOK, files.as_line({name: known_as for name, known_as in book.items() if name != known_as}))
