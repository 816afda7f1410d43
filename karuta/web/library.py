"""The matches that the pages may show: those in the library, and those that were named."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.stats.sheets import date_of
from karuta.store.conflicts import Edition, conflicts, counted
from karuta.store.folder import DECISIONS, MATCH, OBSERVATIONS, open_match
from karuta.store.formats.header import name_key
from karuta.store.library import folders_under, is_match
from karuta.store.localised import names_of, players_of
from referee.games import games


def id_of(folder: Path) -> str:
    """Requests name a match by this, so no part of a request is ever used as a path."""
    return hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:12]


class Library:
    def __init__(self, root: Path, opened: Sequence[Path] = ()) -> None:
        self.root, self.opened = root, opened
        self._folders: dict[str, Path] = {}

    def folders(self) -> dict[str, Path]:
        found = filter(is_match, (*self.opened, *folders_under(self.root)))
        self._folders = {id_of(folder): folder for folder in found}
        return self._folders

    def folder(self, match_id: str) -> Path:
        if folder := self._folders.get(match_id) or self.folders().get(match_id):
            return folder
        raise KarutaError("There is no such match. It may have been moved: look for it in the library.")

    def listing(self, language: str) -> list[dict[str, Any]]:
        """Those that were named come first, and then the newest."""
        entries, editions = {}, []
        for match_id, folder in self.folders().items():
            entry = {"id": match_id, "name": folder.name, "opened": folder in self.opened, "date": ""}
            try:
                edition, summary = _summary(folder, _version(folder))
                entry |= summary | {"title": translate(games()[summary["game"]].title, language)}
                editions.append(edition)
            except KarutaError as error:
                entry["problem"] = translate(str(error), language)
            entries[folder] = entry
        for folder, copies in counted(editions).items():
            entries[folder]["in_conflict"] = any(conflicts(folder, copies))
            for copy in copies:
                entries[copy]["copy_of"] = folder.name
        return sorted(entries.values(), key=lambda entry: (entry["opened"], entry["date"]), reverse=True)

    def copies(self, folder: Path) -> list[Path]:
        """The other folders of the same match."""
        ids = {}
        for each in self.folders().values():
            with suppress(KarutaError):
                ids[each] = _summary(each, _version(each))[0].id
        return [each for each in ids if each != folder and ids[each] == ids.get(folder)]

    def players(self) -> list[str]:
        """Each once, however the name was spelled."""
        names = (name for entry in self.listing("en")[::-1] for name in entry.get("players", ()))
        return sorted({name_key(name): name for name in names if name_key(name)}.values())


def _version(folder: Path) -> tuple[int, ...]:
    paths = (folder / name for name in (OBSERVATIONS, DECISIONS, MATCH))
    return tuple(n for path in paths if path.exists() for n in (path.stat().st_mtime_ns, path.stat().st_size))


@lru_cache(4096)
def _summary(folder: Path, version: tuple[int, ...]) -> tuple[Edition, dict[str, Any]]:
    match = open_match(folder)
    seated = (player["name"] for deal in match["deals"] for player in players_of(match, deal["number"]))
    return Edition.of(folder, match), {
        "date": date_of(folder, match).isoformat(" ", "minutes"),
        "game": match["game"],
        "names": names_of(match),
        "players": list(dict.fromkeys(filter(None, seated))),
        "counts": match["tallies"][0]["values"] or {},
        "winners": match["winners"],
        "finished": match["finished"],
        "rounds": len(match["rounds"]),
        "in_doubt": sum(played["needs_review"] for played in match["rounds"]),
    }
