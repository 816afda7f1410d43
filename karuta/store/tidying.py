"""Renames a match folder, and moves it or its files to the system's trash."""

import os
import re
import unicodedata
from pathlib import Path

from send2trash import send2trash

from karuta.errors import KarutaError, cause
from karuta.store import files
from karuta.store.addresses import keeping_address
from karuta.store.library import LONGEST_NAME, folder_name, folders_under, is_match
from karuta.store.locks import claim, turn

_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ _T]\d\d:?\d\d)?")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


def undated(name: str) -> str:
    """The part of a folder's name that a person would change."""
    return name.removeprefix(_date_in(name)).strip()


def _date_in(name: str) -> str:
    return found[0] if (found := _DATE.match(name)) else ""


def rename_folder(folder: Path, name: str) -> Path:
    """The date that begins the old name stays unless the new one has its own, since the statistics go by it."""
    name = unicodedata.normalize("NFC", name).strip()
    if folder_name(name) != name or _RESERVED.fullmatch(name) or name != name.encode(errors="replace").decode():
        raise KarutaError(
            "That cannot be a folder's name. Use 1 to {count} characters, with none of {signs} and no dot at either "
            "end.",
            count=LONGEST_NAME,
            signs='/ \\ : * ? " < > |',
        )
    folder = folder.resolve()
    new = folder.with_name(name if _date_in(name) else f"{_date_in(folder.name)} {name}".strip())
    if new.name == folder.name:
        return folder
    # Where case is ignored, "Final" is there already as "final".
    if os.path.lexists(new) and (new.is_symlink() or not new.samefile(folder)):
        raise KarutaError("{name} is there already. Choose another name.", name=new.name)
    _check_alone(folder)
    _check_at_rest(folder)
    with keeping_address(folder, new):
        try:
            files.patiently(lambda: folder.rename(new))
        except OSError as error:
            raise KarutaError(
                "{name} cannot be renamed: {error}. Close whatever has its files open, and check its permissions.",
                name=folder.name,
                error=cause(error),
            ) from None
    return new


def trash_folder(folder: Path) -> None:
    _check_alone(folder)
    _check_at_rest(folder)
    _trash(folder.resolve())


def trash_files(folder: Path, paths: list[Path]) -> None:
    with claim(folder):
        for path in paths:
            _trash(path)


def _trash(path: Path) -> None:
    """Where there is no trash, as on many network drives, nothing is erased in its place."""
    try:
        send2trash(path)
    except OSError as error:
        raise KarutaError(
            "{path} cannot be moved to the trash: {error}. Close whatever has it open, or delete it in your file "
            "manager.",
            path=path,
            error=cause(error) if error.strerror else str(error),
        ) from None


def _check_alone(folder: Path) -> None:
    """`--out` may have named a folder that holds much else."""
    if Path.home().is_relative_to(folder.resolve()) or any(map(is_match, list(folders_under(folder))[1:])):
        raise holds_more(folder)


def holds_more(folder: Path) -> KarutaError:
    return KarutaError(
        "{folder} holds more than this match. Rename or delete what you mean in your file manager.", folder=folder
    )


def _check_at_rest(folder: Path) -> None:
    """The locks cannot be held meanwhile: they lie in the folder, and Windows moves none that has a file open."""
    with claim(folder), turn(folder):
        pass
