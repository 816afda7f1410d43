"""A live match's folder: which one to carry on, and writing it while the disk may fill."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.media.live.feeds import Feed
from karuta.run.live.options import LiveOptions
from karuta.store import files
from karuta.store.carrying_on import Run
from karuta.store.folder import DECISIONS, OBSERVATIONS, log_at, open_match
from karuta.store.formats.derive import derive
from karuta.store.formats.header import LIVE, Header, Source
from karuta.store.formats.observations import Choices, header_record
from karuta.store.formats.record import MatchRecord
from karuta.store.identity import video_at
from karuta.store.library import new_folder
from karuta.store.writer import MatchWriter
from referee.messages import Message

SAME_DAY_S = 3 * 3600  # a match that was cut off longer ago than this is not the one about to be played


def live_run(feed: Feed, options: LiveOptions) -> Run:
    source = video_at(feed.file.path, kind=LIVE) if feed.file else Source(feed.name, kind=LIVE)
    return Run("live", options, Header((source,)), inputs=LIVE, new=options.new)


def folder_for(feed: Feed, options: LiveOptions) -> Path:
    """By default, the library's match of these players from this feed that was lately cut off, or else a new one."""
    return options.out or live_run(feed, options).left_unfinished(SAME_DAY_S) or new_folder(LIVE)


def last_seen_at(folder: Path) -> float | None:
    """When an earlier run last had a picture, in seconds since 1970."""
    with suppress(OSError):
        return max(path.stat().st_mtime for path in [*folder.glob("video-*.mkv")] or [folder / OBSERVATIONS])
    return None


class LiveWriter(MatchWriter):
    """What the disk refuses waits in memory, and is still ruled on."""

    def __init__(self, folder: Path, header: Header, run: Run, warn: Callable[[str], None]) -> None:
        super().__init__(folder, header, run=run)
        self._backlog: deque[dict[str, Any]] = deque()
        self._warn, self._changes, self._begun = warn, 0, False

    @property
    def behind(self) -> bool:
        return bool(self._backlog)

    @property
    def version(self) -> str:
        """It changes whenever the match does."""
        decisions = self.folder / DECISIONS
        return f"{self._changes}-{decisions.stat().st_size if decisions.exists() else 0}"

    @property
    def choices(self) -> Choices:
        return self.observed.choices

    def choose(self, **changes: Any) -> None:
        """Any line would reopen a finished match, and one that has not begun must leave no folder if it is refused."""
        with self._lock:
            choices = replace(self.choices, **changes)
            if self.observed.finished or not self._begun:
                self.observed.choices = choices
            elif choices != self.choices:
                self._append({"set_up": asdict(choices)})
                self._publish()

    def begin(self) -> None:
        """Makes the folder a match at once, so that names can be entered and the recording is never an orphan."""
        if not self._started:
            self._rewrite(files.as_line(header_record(self.observed.header)))
        self._append({"set_up": asdict(self.choices)})
        self._begun = True

    def amend(self, header: Header) -> None:
        """Changes the game or its players. The sources stay as they are."""
        with self._lock:
            _, _, rest = files.contents(self._path).partition(b"\n")
            sources, header = self.observed.header.sources, replace(header, id=self.observed.header.id)
            self._rewrite(files.as_line(header_record(replace(header, sources=sources[:1]))) + rest)
            self.observed.header = replace(header, sources=sources)
            self._publish()

    def keep_deck(self, deck: str | None) -> None:
        if deck != self.observed.deck:
            self._append({"deck": deck})

    def match(self) -> MatchRecord:
        with self._lock:
            if not self._backlog:
                return open_match(self.folder)
            return derive(self.observed, log_at(self.folder / DECISIONS))

    def catch_up(self) -> None:
        with self._lock:
            try:
                while self._backlog:
                    super()._write(self._backlog[0])
                    self._backlog.popleft()
            except KarutaError:
                self._warn(Message("The rulings cannot be saved just now. Make room on the disk before you stop."))

    def _rewrite(self, data: bytes) -> None:
        files.replace(self._path, data)
        self._started, self._changes = True, self._changes + 1

    def _write(self, record: dict[str, Any]) -> None:
        self._backlog.append(record)
        self._changes += 1
        self.catch_up()

    def _publish(self, *, insist: bool = False) -> MatchRecord:
        with suppress(KarutaError):  # match.json can be derived again
            if not self._backlog:
                return super()._publish()
        return self.match()
