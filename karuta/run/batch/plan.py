"""Finds a folder's recordings, and the match folder of each."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from karuta.errors import KarutaError, cause
from karuta.media.parts import joined
from karuta.run.job import Job
from karuta.settings.options import Options
from karuta.store.carrying_on import unfinished
from karuta.store.folder import library, stored_header
from karuta.store.library import LONGEST_NAME, MOST_FOLDERS, Judged, dated, first_free, folder_name, is_match, occupied
from referee.messages import Message

VIDEOS = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".mts", ".m2ts", ".ts", ".mpg", ".mpeg", ".wmv", ".3gp")
READS = (".reads.csv", ".reads.tsv", ".reads.txt")
MOST_RECORDINGS = 5000  # the largest tournament has about a thousand matches


@dataclass(frozen=True)
class Planned:
    name: str
    job: Job
    size_bytes: int
    done: bool


def plan(root: Path, out: Path | None, options: Options, warn: Callable[[str], None]) -> list[Planned]:
    """With no `out`, the matches go to the library, under the names that `karuta review` would give them."""
    if not os.path.isdir(root):  # noqa: PTH112 (pathlib raises on a long name)
        raise KarutaError(
            "{folder} is not a folder. Give the folder of recordings, or one video to `karuta review`.", folder=root
        )
    top, found = root.resolve(), list[tuple[str, tuple[Path, ...], Path | None]]()
    for recording in _recordings(top, warn):
        if len(found) == MOST_RECORDINGS:
            raise KarutaError(
                "{folder} holds over {most} recordings. Give a smaller folder.", folder=root, most=MOST_RECORDINGS
            )
        found.append(recording)
    if not found:
        raise KarutaError(
            "{folder} holds no recording to judge. These kinds are looked for: {kinds}",
            folder=root,
            kinds=" ".join(VIDEOS),
        )
    jobs, claimed, home = {}, set[str](), (out or library()).resolve()
    judged, present = Judged(home), {_folded(path.name): path for path in home.glob("*")}
    owners = {folder: _first_video(folder) for _, videos, _ in found for folder in judged.of(videos)}
    known = set(owners.values())

    def taken(folder: Path) -> bool:
        return _folded(str(folder)) in claimed or occupied(present.get(_folded(folder.name), folder))

    # Of two copies of one video, the one that was judged keeps its folder.
    for stem, videos, reads in sorted(found, key=lambda each: each[1][0] not in known):
        inside = videos[0].relative_to(top)
        name = " ".join([*inside.parent.parts, stem])
        name = folder_name(name[-LONGEST_NAME:] if inside.parent.parts else name)
        wanted = home / (name if out else dated(name, videos[0]))
        own = sorted(judged.of(videos), key=lambda folder: owners[folder] != videos[0])
        folder = next((each for each in own if _folded(str(each)) not in claimed), None) or first_free(wanted, taken)
        claimed.add(_folded(str(folder)))
        done = folder in own and not unfinished(folder)
        job = Job(videos, folder, replace(options, reads=reads or options.reads), alone=False)
        jobs[videos] = Planned(str(inside), job, sum(map(_size, videos)), done)
    return [jobs[videos] for _, videos, _ in found]


def _first_video(folder: Path) -> Path | None:
    header = stored_header(folder)
    return folder / header.sources[0].path if header and header.sources else None


def _recordings(top: Path, warn: Callable[[str], None]) -> Iterator[tuple[str, tuple[Path, ...], Path | None]]:
    """Each one's name, its files in order, and its reads file."""

    def unreadable(error: OSError) -> None:
        warn(Message("{path} cannot be read: {error}. Check its permissions.", path=error.filename, error=cause(error)))

    for number, (parent, children, names) in enumerate(os.walk(top, onerror=unreadable)):
        if number == MOST_FOLDERS:
            raise KarutaError(
                "{folder} holds over {most} folders. Give a smaller folder.", folder=top, most=MOST_FOLDERS
            )
        here = Path(parent)
        # A match folder's videos are its own recording and its clips. `$` starts Windows's recycle bin.
        children[:] = sorted(
            child
            for child in children
            if child[0] not in ".$" and not is_match(here / child) and not (child == "clips" and is_match(here))
        )
        beside = {_folded(name): here / name for name in names}
        videos = [here / name for name in sorted(names) if name[0] != "." and name.lower().endswith(VIDEOS)]
        for stem, numbers in joined(videos):
            parts = tuple(numbers)
            wanted = (_folded(each + ending) for each in (stem, parts[0].stem, parts[0].name) for ending in READS)
            yield stem, parts, next(filter(None, map(beside.get, wanted)), None)


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _folded(name: str) -> str:
    """As Windows and macOS compare names."""
    return unicodedata.normalize("NFKC", name).casefold()
