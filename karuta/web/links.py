"""Links that allow only what they are for. Every route is closed to them, unless it says that it is `open_to` them."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs, urlencode, urlsplit

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.formats.header import name_key
from referee.messages import Message

Kind = Literal["mat", "player", "spectator"]
KINDS: tuple[Kind, ...] = ("mat", "player", "spectator")
HELD = "karuta.links"  # in a request's scope: the caller's links, the latest first, or none if it may do everything
MOST_LINKS = 1000
PRACTICE_S = 12 * 3600  # phones that were let in longer ago are not let in again by a restart


def new_key() -> str:
    return secrets.token_urlsafe(16)


def fits(key: str, given: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode(errors="replace"))


@dataclass(frozen=True)
class Link:
    kind: Kind
    subject: str = ""  # a mat's number, or a player's name
    key: str = field(default_factory=new_key, repr=False)

    @property
    def page(self) -> str:
        pages = {"mat": f"/mats/{self.subject}", "player": f"/players?{urlencode({'name': self.subject})}"}
        return pages.get(self.kind, "/board")

    def is_for(self, kind: Kind, subject: str) -> bool:
        return (self.kind, name_key(self.subject)) == (kind, name_key(subject))

    def is_named_in(self, address: str) -> bool:
        with suppress(ValueError):
            parts = urlsplit(address)
            names = parse_qs(parts.query).get("name", ())
            return f"{parts.path}/".startswith(f"{self.page}/") or any(self.is_for("player", name) for name in names)
        return False


class _Kept(BaseModel):
    format: Literal[1] = 1
    connected_at: float | None = None
    links: list[Link] = []


class Links:
    """Those that were given out. With a `path`, they outlast a restart."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._lock, self._kept = path, Lock(), _Kept()
        with suppress(KarutaError, ValidationError):  # a damaged file lets nobody in, and new links can be made
            self._kept = _Kept.model_validate_json(files.contents(path) if path else b"")

    @property
    def given(self) -> list[Link]:
        return self._kept.links

    @property
    def were_in_use(self) -> bool:
        """Whether the practice for which phones were let in may still be going on."""
        return bool(self.given) and 0 <= time.time() - (self._kept.connected_at or 0) < PRACTICE_S

    def note_connected(self, on: bool) -> None:
        with self._lock:
            if self.given:
                self._keep(connected_at=time.time() if on else None)

    def opened_by(self, key: str) -> Link | None:
        return next((link for link in self.given if fits(link.key, key)), None)

    def issue(self, kind: Kind, subject: str = "") -> Link:
        """The same one until it is revoked, so that its code can be printed."""
        with self._lock:
            if known := next((link for link in self.given if link.is_for(kind, subject)), None):
                return known
            if len(self.given) >= MOST_LINKS:
                raise KarutaError("There are {most} links, which is the limit. Revoke some first.", most=MOST_LINKS)
            self._keep(links=[*self.given, link := Link(kind, subject)])
            return link

    def revoke(self, which: Callable[[Link], bool]) -> None:
        with self._lock:
            self._keep(links=[link for link in self.given if not which(link)])

    def _keep(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        if self._path:
            files.replace(self._path, files.as_line(kept.model_dump()))
            with suppress(OSError):
                self._path.chmod(0o600)
        self._kept = kept


class Closed(KarutaError):
    """The caller's link is not for this."""

    def __init__(self) -> None:
        super().__init__(Message("This link does not allow that. Scan the right QR code, or ask at the computer."))


@dataclass(frozen=True)
class _Open:
    kinds: tuple[Kind, ...]

    async def __call__(self) -> None:
        """It only marks a route, for `holder` to find."""


def open_to(*kinds: Kind) -> Any:
    """For the `dependencies` of a route or of its own router. A path with `{mat}` is open only to that mat's link."""
    return Depends(_Open(kinds))


async def holder(request: Request) -> Link | None:
    """The caller's link, or None for the computer itself and the shared link. Every route depends on this.

    Of a phone's several links, it is the one that the request names, or that its page does, or else the latest.
    """
    if not (held := request.scope[HELD]):
        return None
    marks = (each.dependency for each in request.scope["route"].dependencies)
    kinds = {kind for mark in marks if isinstance(mark, _Open) for kind in mark.kinds}
    mat = request.path_params.get("mat")
    usable: list[Link] = [link for link in held if link.kind in kinds]
    if not (usable := [link for link in usable if link.kind != "mat" or mat in (None, link.subject)]):
        raise Closed
    addresses = str(request.url), request.headers.get("referer", "")
    return next((link for address in addresses for link in usable if link.is_named_in(address)), usable[0])


Holder = Annotated[Link | None, Depends(holder)]
