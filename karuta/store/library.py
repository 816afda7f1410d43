"""Finds match folders, and a place for a new one."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from karuta.errors import KarutaError
from karuta.store.calibration import CALIBRATION, LAYOUT, PICTURE
from karuta.store.folder import MATCH, OBSERVATIONS, library, stored_header
from karuta.store.formats.header import Header, Source
from karuta.store.formats.record import MatchRecord
from karuta.store.identity import places_of, same_recording, video_at

LONGEST_NAME = 60  # characters
DEEPEST = 3  # a club's folder may be sorted by year and by tournament
MOST_FOLDERS = 20_000  # looked into; beyond that, this is someone's whole disk
_DATED = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ _T](\d\d):?(\d\d))?")


def is_match(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in (OBSERVATIONS, MATCH))  # noqa: PTH113 (it never raises)


def folders_under(root: Path, deepest: int = DEEPEST) -> Iterator[Path]:
    """The root and what is below it, but for hidden folders and links."""
    return (Path(folder) for folder, _ in listed_under(root, deepest))


def listed_under(root: Path, deepest: int = DEEPEST) -> Iterator[tuple[str, dict[str, os.DirEntry[str]]]]:
    """The same, as text, each with its files. A library has thousands, which pathlib would be slow over."""
    waiting = [(str(root), 0)]
    for _ in range(MOST_FOLDERS):
        if not waiting:
            return
        folder, depth = waiting.pop()
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
            own = {entry.name: entry for entry in entries if entry.is_file()}
            below = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False) and entry.name[0] != "."]
        except OSError:
            continue
        if depth < deepest:
            waiting += [(child, depth + 1) for child in sorted(below, reverse=True)]
        yield folder, own


def matches_in(folders: Iterable[Path]) -> list[Path]:
    """Each is a match folder, a file in one, or a folder of matches."""
    found: list[Path] = []
    for given in folders:
        if not os.path.exists(given):  # noqa: PTH110 (pathlib raises on a long name)
            raise KarutaError("There is no folder {path}. Give the folder that --out named.", path=given)
        folder = given.parent if given.is_file() and is_match(given.parent) else given
        inside = [folder] if is_match(folder) else list(filter(is_match, folders_under(folder)))
        if not inside:
            raise KarutaError(
                "{path} holds no match. Give the folder that --out named, or a folder of such folders.", path=given
            )
        found += [each.resolve() for each in inside]
    return list(dict.fromkeys(found))


def folder_name(name: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[:LONGEST_NAME].strip(" .") or "match"


def dated(name: str, source: Path) -> str:
    """Cameras reuse names such as IMG_0001, which the date of the file mostly tells apart."""
    with suppress(OSError):
        return f"{datetime.fromtimestamp(source.stat().st_mtime):%Y-%m-%d %H%M} {name}"
    return name


def date_of(folder: Path, match: MatchRecord) -> datetime:
    """The folder's name outlasts copying, which a file's date often does not."""
    if named := _DATED.match(folder.resolve().name):
        with suppress(ValueError):
            return datetime.fromisoformat(f"{named[1]}T{named[2] or '00'}:{named[3] or '00'}")
    first = [source for source in match["sources"] if source["kind"] == "video"][:1]
    for path in (
        *(path for video in first for path in places_of(folder, video)),
        folder / OBSERVATIONS,
        folder / MATCH,
    ):
        with suppress(OSError):
            return datetime.fromtimestamp(path.stat().st_mtime)
    return datetime.now()  # it has just been moved


def named_after(source: Path) -> Path:
    return library() / dated(folder_name(source.stem), source)


def numbered(path: Path, suffix: str = "") -> Iterator[Path]:
    """`final`, `final (2)` and so on."""
    stem = path.name.removesuffix(suffix)
    return (path.with_name(f"{stem} ({number}){suffix}") if number > 1 else path for number in count(1))


def occupied(folder: Path) -> bool:
    """Hidden files do not count, nor does what `karuta calibrate` wrote, which a video's match is welcome beside."""
    try:
        return any(path.name[0] != "." and path.name not in (CALIBRATION, LAYOUT, PICTURE) for path in folder.iterdir())
    except OSError:
        return os.path.lexists(folder)


def first_free(wanted: Path, taken: Callable[[Path], bool] = occupied) -> Path:
    return next(folder for folder in numbered(wanted) if not taken(folder))


def new_folder(name: str) -> Path:
    """In the library, for a match that begins now. A folder that is there may be one's that has yet to write."""
    return first_free(library() / f"{datetime.now():%Y-%m-%d %H%M} {name}", Path.exists)


class Judged:
    """The matches under a folder, by the videos that they were judged from."""

    def __init__(self, root: Path) -> None:
        self._by_size: dict[int | None, list[tuple[Path, Header]]] = defaultdict(list)
        for folder in filter(is_match, folders_under(root)):
            if (header := stored_header(folder)) and header.sources:
                self._by_size[header.sources[0].size_bytes].append((folder, header))

    def of(self, videos: Sequence[Path], field_number: int = 1) -> list[Path]:
        with suppress(OSError):
            if alike := self._by_size.get(videos[0].stat().st_size):
                given: list[Source] = [video_at(video) for video in videos]
                return [
                    folder
                    for folder, header in alike
                    if header.sources[0].kind == "video" and header.field_number in (None, field_number)
                    if same_recording(folder, header, given, whole=True)
                ]
        return []


def folder_for(videos: Sequence[Path], field_number: int = 1, root: Path | None = None) -> Path:
    """In the library: the one that holds this recording, so that judging it twice is noticed, or a new one."""
    root = root or library()
    return next(iter(Judged(root).of(videos, field_number)), None) or first_free(root / named_after(videos[0]).name)
