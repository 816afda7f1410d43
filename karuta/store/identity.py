"""Which video a file is, and which match a folder holds, whatever either is called."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from karuta.store.formats.header import LIVE, Header, Source

BLOCKS, BLOCK_BYTES = 16, 2**16  # a megabyte, from end to end: two recordings differ in every block
SAME_LENGTH_S = 0.1


def fingerprint(path: Path) -> str | None:
    """None for a file that cannot be read. It is never remembered: Windows has no sign that a file was replaced."""
    with suppress(OSError):
        if path.is_file():
            size = path.stat().st_size
            digest, last = hashlib.sha256(str(size).encode()), max(size - BLOCK_BYTES, 0)
            with path.open("rb") as file:
                for block in range(BLOCKS):
                    file.seek(last * block // (BLOCKS - 1))
                    digest.update(file.read(BLOCK_BYTES))
            return digest.hexdigest()[:32]
    return None


def video_at(path: Path, **more: Any) -> Source:
    size = None
    with suppress(OSError):
        size = path.stat().st_size
    return Source(str(path.resolve()), size_bytes=size, fingerprint=fingerprint(path), **more)


def places_of(folder: Path, source: Mapping[str, Any]) -> list[Path]:
    """Files of its size where it was, or else in or beside the match folder, since people move the two together."""
    name, found = PureWindowsPath(source["path"]).name, []
    for path in (folder / source["path"], folder / name, folder.resolve().parent / name):
        with suppress(OSError):
            if path.is_file() and source["size_bytes"] in (None, path.stat().st_size):
                found.append(path)
    return found


def find_video(folder: Path, source: Mapping[str, Any]) -> Path | None:
    known = source.get("fingerprint")
    return next((path for path in places_of(folder, source) if not known or fingerprint(path) == known), None)


def same_video(folder: Path, stored: Source, given: Source) -> bool:
    """A folder from before fingerprints goes by the file that it names or, if that has gone, by what it says of it."""
    if stored.size_bytes not in (None, given.size_bytes):
        return False
    found = None if stored.fingerprint else find_video(folder, vars(stored))
    if (known := stored.fingerprint or (found and fingerprint(found))) and given.fingerprint:
        return known == given.fingerprint
    if stored.size_bytes is None:
        return stored.path == given.path
    if stored.duration_s and given.duration_s:
        return abs(stored.duration_s * stored.slowed - given.duration_s * given.slowed) < SAME_LENGTH_S
    return PureWindowsPath(stored.path).name == PureWindowsPath(given.path).name


def videos_in(header: Header) -> list[Source]:
    return [source for source in header.sources if source.kind == "video"]


def same_recording(folder: Path, stored: Header, given: Sequence[Source], *, whole: bool = False) -> bool:
    """Whether they share a clock: one's files begin the other's or, with `whole`, are the other's."""
    played = [source for source in stored.sources if source.kind == LIVE]  # a file may have been judged live
    return any(
        bool(own and given)
        and (not whole or len(own) == len(given))
        and all(same_video(folder, *pair) for pair in zip(own, given, strict=False))
        for own in (videos_in(stored), played)
    )


def identified(header: Header) -> Header:
    """With an id. The same players on the same field of the same video are one match, wherever it is judged."""
    known = [source.fingerprint for source in videos_in(header)]
    facts = known, header.field_number, header.game, [player.name for player in header.players]
    return replace(header, id=header.id or (_id(facts) if known and all(known) else secrets.token_hex(8)))


def derived_id(header: Mapping[str, Any], first: Mapping[str, Any]) -> str:
    """For a folder from before ids, out of what never changes in it: `first` is its first line of play."""
    names = [player.get("name") for player in header.get("players", ())]
    return _id([header.get("sources"), header.get("game"), names, first])


def _id(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
