"""A live match's folder: which one to carry on, and writing it while the disk may fill."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.decisions import read_decisions
from karuta.store.derive import MatchRecord, derive
from karuta.store.folder import DECISIONS, OBSERVATIONS, WRITING, library, open_match
from karuta.store.header import Header, Source
from karuta.store.observations import header_record
from karuta.store.writer import MatchWriter, progress, unfinished

LIVE = "live"  # the kind of the first source, whose path is the feed's name
SAME_DAY_S = 3 * 3600  # a match that was cut off longer ago than this is not the one about to be played


def folder_for(feed_name: str) -> Path:
    """The library's match from this feed that was lately cut off, or else a new one."""
    for path in sorted(library().glob(f"* {LIVE}*/{OBSERVATIONS}"), reverse=True):
        with suppress(KarutaError, OSError):
            recent = time.time() - path.stat().st_mtime < SAME_DAY_S
            earlier = recent and unfinished(path.parent) and progress(path.parent)
            if earlier and earlier.header.sources[:1] == (Source(feed_name, kind=LIVE),):
                return path.parent
    return new_folder()


def new_folder() -> Path:
    names = (f"{datetime.now():%Y-%m-%d %H%M} {LIVE}{f' {n}' * (n > 1)}" for n in count(1))
    return next(folder for name in names if not (folder := library() / name).exists())


def header_to_resume(folder: Path, finished_too: bool) -> Header | None:
    if (earlier := progress(folder)) is None:
        return None
    if [source.kind for source in earlier.header.sources[:1]] != [LIVE]:
        raise KarutaError(f"{folder} holds a match that was not judged live. Choose another folder with --out.")
    if earlier.finished and not finished_too:
        raise KarutaError(
            f"{folder} holds a finished match. Add --resume to go on with it, or choose another folder with --out."
        )
    return earlier.header


class LiveWriter(MatchWriter):
    """What the disk refuses waits in memory, and is still ruled on."""

    def __init__(self, folder: Path, header: Header, warn: Callable[[str], None]) -> None:
        super().__init__(folder, header, resume=True)
        self._backlog: deque[dict[str, Any]] = deque()
        self._warn, self._changes = warn, 0

    @property
    def behind(self) -> bool:
        return bool(self._backlog)

    @property
    def version(self) -> str:
        """It changes whenever the match does."""
        decisions = self.folder / DECISIONS
        return f"{self._changes}-{decisions.stat().st_size if decisions.exists() else 0}"

    def begin(self) -> None:
        """Makes the folder a match at once, so that names can be entered and the recording is never an orphan."""
        if not self._started:
            self._rewrite(files.as_line(header_record(self.observed.header)))

    def amend(self, header: Header) -> None:
        """Changes the game or its players. The sources stay as they are."""
        with WRITING:
            _, _, rest = files.contents(self._path).partition(b"\n")
            sources = self.observed.header.sources
            self._rewrite(files.as_line(header_record(replace(header, sources=sources[:1]))) + rest)
            self.observed.header = replace(header, sources=sources)
            self._publish()

    def keep_deck(self, deck: str | None) -> None:
        if deck != self.observed.deck:
            self._append({"deck": deck})

    def match(self) -> MatchRecord:
        with WRITING:
            if not self._backlog:
                return open_match(self.folder)
            log = self.folder / DECISIONS
            return derive(self.observed, read_decisions(log, files.contents(log)))

    def catch_up(self) -> None:
        with WRITING:
            try:
                while self._backlog:
                    super()._write(self._backlog[0])
                    self._backlog.popleft()
            except KarutaError:
                self._warn("The rulings cannot be saved just now. Make room on the disk before you stop.")
            self._note_sizes()

    def _rewrite(self, data: bytes) -> None:
        files.replace(self._path, data)
        self._started, self._changes = True, self._changes + 1
        self._note_sizes()

    def _write(self, record: dict[str, Any]) -> None:
        self._backlog.append(record)
        self._changes += 1
        self.catch_up()

    def _publish(self) -> MatchRecord:
        with suppress(KarutaError):  # match.json can be derived again
            if not self._backlog:
                return super()._publish()
        return self.match()
