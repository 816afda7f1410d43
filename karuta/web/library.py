"""The matches that the pages may show: those in the library, and those that were named."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from karuta.clips.videos import videos_of
from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.stats.sheets import date_of
from karuta.store.addresses import id_of
from karuta.store.conflicts import Edition, conflicts, counted
from karuta.store.folder import DECISIONS, MATCH, OBSERVATIONS, open_match, relocate
from karuta.store.formats.header import name_key
from karuta.store.formats.record import SourceRecord
from karuta.store.identity import find_video
from karuta.store.library import folders_under, is_match
from karuta.store.localised import names_of, players_of
from karuta.store.tidying import holds_more, rename_folder, trash_files, trash_folder, undated
from referee.games import games


@dataclass(frozen=True)
class _Use:
    """A match needs a video."""

    folder: Path
    source: SourceRecord
    video: Path


class Library:
    def __init__(self, root: Path, opened: Sequence[Path] = ()) -> None:
        self.root, self.opened = root, opened
        self._folders: dict[str, Path] = {}
        self._moving = RLock()  # so that no page is told that a match is gone while it is being renamed

    def folders(self) -> dict[str, Path]:
        with self._moving:
            found = filter(is_match, (*self.opened, *folders_under(self.root)))
            self._folders = {id_of(folder): folder for folder in found}
            return self._folders

    def folder(self, match_id: str) -> Path:
        with self._moving:
            known = self._folders.get(match_id)
            if folder := known if known and is_match(known) else self.folders().get(match_id):
                return folder
        raise KarutaError("There is no such match. It may have been moved: look for it in the library.")

    def rename(self, folder: Path, name: str) -> Path:
        with self._moving:
            old, uses = self._movable(folder), self._uses(folder)
            new = rename_folder(old, name)
            self.opened = [new if each.resolve() == old else each for each in self.opened]
            for use in uses:
                user = new if use.folder == old else use.folder
                if not find_video(user, use.source):
                    relocate(user, use.source["path"], new / use.video.relative_to(old))
            self.folders()
        return new

    def delete(self, folder: Path) -> None:
        with self._moving:
            trash_folder(self._movable(folder))

    def free(self, folder: Path) -> None:
        """Moves the videos that the match has in its own folder to the trash."""
        trash_files(folder, [use.video for use in self._uses(folder) if use.folder == folder.resolve()])

    def needs(self, folder: Path) -> bool:
        """Whether it holds a match, or a video that one was judged from."""
        return is_match(folder) or bool(self._uses(folder))

    def holdings(self, folder: Path) -> dict[str, Any]:
        """What a person should know before the folder, or its video, is deleted."""
        uses, folder = self._uses(folder), folder.resolve()
        own = [use.video for use in uses if use.folder == folder]
        return {
            "files": sorted(path.name for path in folder.glob("[!.]*")),
            "video_bytes": sum(video.stat().st_size for video in own),
            "needed_by": sorted({use.folder.name for use in uses if use.folder != folder}),
        }

    def _movable(self, folder: Path) -> Path:
        if self.root.resolve().is_relative_to(folder.resolve()):
            raise holds_more(folder)
        return folder.resolve()

    def _uses(self, folder: Path) -> list[_Use]:
        """Of the videos in this folder. A second field of the same recording is another match."""
        folder, uses = folder.resolve(), []
        for user in map(Path.resolve, self.folders().values()):
            with suppress(KarutaError):
                for source in _summary(user, _version(user)).videos:
                    # Finding a video reads it, so only those that could be in there are looked for.
                    near = user == folder or Path(source["path"]).is_relative_to(folder)
                    if near and (video := find_video(user, source)) and video.resolve().is_relative_to(folder):
                        uses.append(_Use(user, source, video.resolve()))
        return uses

    def listing(self, language: str) -> list[dict[str, Any]]:
        """Those that were named come first, and then the newest."""
        entries, editions = {}, []
        for match_id, folder in self.folders().items():
            entry = {"id": match_id, "name": folder.name, "opened": folder in self.opened, "date": ""}
            entry["undated"] = undated(folder.name)
            try:
                edition, summary, _ = _summary(folder, _version(folder))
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
                ids[each] = _summary(each, _version(each)).edition.id
        return [each for each in ids if each != folder and ids[each] == ids.get(folder)]

    def players(self) -> list[str]:
        """Each once, however the name was spelled."""
        names = (name for entry in self.listing("en")[::-1] for name in entry.get("players", ()))
        return sorted({name_key(name): name for name in names if name_key(name)}.values())


def _version(folder: Path) -> tuple[int, ...]:
    paths = (folder / name for name in (OBSERVATIONS, DECISIONS, MATCH))
    return tuple(n for path in paths if path.exists() for n in (path.stat().st_mtime_ns, path.stat().st_size))


class _Summary(NamedTuple):
    edition: Edition
    shown: dict[str, Any]
    videos: list[SourceRecord]


@lru_cache(4096)
def _summary(folder: Path, version: tuple[int, ...]) -> _Summary:
    match = open_match(folder)
    seated = (player["name"] for deal in match["deals"] for player in players_of(match, deal["number"]))
    shown = {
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
    return _Summary(Edition.of(folder, match), shown, videos_of(match))
