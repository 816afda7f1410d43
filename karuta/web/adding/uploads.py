"""Files that a browser sends a piece at a time. It never tells a page where a file lies, so we need a copy."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from karuta.errors import KarutaError, cause
from karuta.store.files import patiently
from referee.messages import Message

MAX_BYTES = 500 * 2**30  # twelve hours of 4K
MOST_WAITING = 500
SPARE_BYTES = 2**28  # left free for the match itself
ABANDONED_S = 24 * 3600
LONGEST_STEM = 50  # characters, of up to four bytes each


@dataclass(frozen=True)
class _Upload:
    path: Path
    size_bytes: int
    modified_s: float


class Uploads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting: dict[str, _Upload] = {}

    def begin(self, name: str, size_bytes: int, modified_s: float) -> str:
        if len(self._waiting) >= MOST_WAITING:
            raise KarutaError("Too many files are waiting. Start karuta again.")
        if size_bytes > MAX_BYTES:
            raise KarutaError(
                "{name} is over {limit} GB. Cut out the match and give that.", name=name, limit=MAX_BYTES // 2**30
            )
        token = secrets.token_hex(8)
        path = self._folder / token / plain_name(name)
        with self.writing():
            path.parent.mkdir(parents=True)
            for other in self._folder.iterdir():
                if other.name not in self._waiting and time.time() - other.stat().st_mtime > ABANDONED_S:
                    shutil.rmtree(other, ignore_errors=True)
            if shutil.disk_usage(self._folder).free < size_bytes + SPARE_BYTES:
                raise KarutaError(
                    "There is no room in {folder} for a copy of {name}. Free some space, or judge it where it is with "
                    "`karuta review`.",
                    folder=self._folder.parent,
                    name=name,
                )
            path.touch()
        self._waiting[token] = _Upload(path, size_bytes, modified_s)
        return token

    def add(self, token: str, at: int, data: bytes) -> None:
        upload = self._known(token)
        with self.writing(), patiently(lambda: upload.path.open("ab")) as file:
            if file.tell() != at or at + len(data) > upload.size_bytes:
                raise _incomplete()
            file.write(data)

    def finished(self, token: str) -> Path:
        """It bears the original's date, which names the match's folder."""
        upload = self._known(token)
        with self.writing():
            if upload.path.stat().st_size != upload.size_bytes:
                raise _incomplete()
            os.utime(upload.path, (upload.modified_s, upload.modified_s))
        return upload.path

    def discard(self, *tokens: str) -> None:
        for token in tokens:
            if upload := self._waiting.pop(token, None):
                shutil.rmtree(upload.path.parent, ignore_errors=True)

    def close(self) -> None:
        self.discard(*self._waiting)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = Message("Check its permissions and the free space.")
            raise KarutaError(
                "{path} cannot be written: {error}. {advice}",
                path=self._folder.parent,
                error=cause(error),
                advice=advice,
            ) from None

    def _known(self, token: str) -> _Upload:
        if token not in self._waiting:
            raise _incomplete()
        return self._waiting[token]


def _incomplete() -> KarutaError:
    return KarutaError("The file did not arrive whole. Add it again.")


def plain_name(name: str) -> str:
    path = Path(re.sub(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]', "_", name).strip(" .") or "video")
    return path.stem[:LONGEST_STEM] + path.suffix[:10]
