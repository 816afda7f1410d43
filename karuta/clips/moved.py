"""Finds a match's videos again once they have been moved or renamed."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import platformdirs

from karuta.clips.videos import videos_of
from karuta.errors import KarutaError
from karuta.media.source import probe
from karuta.store.folder import open_match, relocate
from karuta.store.formats.record import SourceRecord
from karuta.store.identity import SAME_LENGTH_S, find_video, fingerprint
from karuta.store.library import folders_under

DEEPEST = 5


def find_again(folder: Path, where: str = "") -> None:
    """`where` is a file or a folder, as typed or pasted. Without it, the usual places are searched."""
    lost = [source for source in videos_of(open_match(folder)) if not find_video(folder, source)]
    # Windows copies a path with quotes around it.
    typed = os.path.expanduser(where.strip().strip("\"'"))  # noqa: PTH111 (pathlib raises on an unknown ~name)
    if typed and not os.path.exists(typed):  # noqa: PTH110 (pathlib raises on a long name)
        raise KarutaError("There is no file {path}. Check the name and the folder.", path=typed)
    for path in _candidates([Path(typed)] if typed else _usual_places(folder)):
        if source := next((source for source in lost if _is(path, source)), None):
            relocate(folder, source["path"], path)
            lost.remove(source)
        if not lost:
            return
    if lost:
        name = PureWindowsPath(lost[0]["path"]).name
        raise KarutaError(
            "{name} was not found there. Give the folder that it is in now. It may have a new name, but must be the "
            "same file, not an edited or compressed copy.",
            name=name,
        )


def _usual_places(folder: Path) -> list[Path]:
    return [
        folder.resolve().parent,
        platformdirs.user_videos_path(),
        platformdirs.user_downloads_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_pictures_path(),
    ]


def _candidates(places: Iterable[Path]) -> Iterator[Path]:
    """A file's neighbours follow it, since the rest of a recording will be among them."""
    for place in places:
        if place.is_file():
            yield place
        for folder in [place.parent] if place.is_file() else folders_under(place, DEEPEST):
            with suppress(OSError):
                yield from sorted(folder.iterdir())


def _is(path: Path, source: SourceRecord) -> bool:
    """A camera cuts long recordings into files of nearly one size, and a live recording's size was never stored."""
    with suppress(OSError, KarutaError):
        named = path.name == PureWindowsPath(source["path"]).name
        if path.is_file() and (named if source["size_bytes"] is None else path.stat().st_size == source["size_bytes"]):
            if known := source.get("fingerprint"):
                return bool(fingerprint(path) == known)
            video = probe(path)[-1]
            played_s = (source["duration_s"] or 0) * source["slowed"]
            return named or abs(video.end_s * video.slowed - played_s) < SAME_LENGTH_S
    return False
