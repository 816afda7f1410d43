"""The matches that the pages may show: those in the library, and those that were named."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Any

from karuta.club.bouts import open_bouts
from karuta.club.roster import roster_or_none
from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.stats.sheets import KEPT_AS, packed
from karuta.store.addresses import ids_of
from karuta.store.conflicts import conflicts, counted
from karuta.store.folder import relocate
from karuta.store.formats.header import name_key
from karuta.store.formats.record import SourceRecord
from karuta.store.identity import find_video
from karuta.store.index import Summary, forget, summaries
from karuta.store.library import folders_under, is_match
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

    def summaries(self) -> list[Summary]:
        """A first look at a large library takes minutes, so other pages do not wait for it."""
        found = summaries(self.root, self.opened, also={KEPT_AS: packed})
        self._folders = {each.address: each.folder for each in found}
        return found

    def folders(self) -> dict[str, Path]:
        """Without opening any."""
        with self._moving:
            found = [str(folder) for folder in (*self.opened, *folders_under(self.root)) if is_match(folder)]
            self._folders = dict(zip(ids_of(found), map(Path, found), strict=True))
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
            forget(folder)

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
        for summary in self.summaries():
            user = summary.folder.resolve()
            for source in summary.videos:
                # Finding a video reads it, so only those that could be in there are looked for.
                near = user == folder or Path(source["path"]).is_relative_to(folder)
                if near and (video := find_video(user, source)) and video.resolve().is_relative_to(folder):
                    uses.append(_Use(user, source, video.resolve()))
        return uses

    def listing(self, language: str) -> list[dict[str, Any]]:
        """Those that were named come first, and then the newest."""
        listed: list[dict[str, Any]] = self.search(language)["matches"]
        return listed

    def search(self, language: str, words: str = "", limit: int | None = None) -> dict[str, Any]:
        """The first of the matches in which every word is found, and how many there are."""
        every = sorted(self.summaries(), key=lambda each: (each.folder in self.opened, each.date), reverse=True)
        titles = {game.name: translate(game.title, language) for game in games().values()}
        found = every
        if wanted := list(map(name_key, words.split())):
            roster = roster_or_none(self.root)

            def text(each: Summary) -> str:
                spellings = (spelling for name in each.players for spelling in roster.spellings_of(name))
                parts = each.folder.name, _dated(each), titles.get(each.game, ""), *each.players, *spellings
                return "\n".join(map(name_key, parts))

            found = [each for each in every if all(map(text(each).__contains__, wanted))]
        copies = counted(each.edition for each in every if not each.problem)
        original = {copy: folder for folder, own in copies.items() for copy in own}

        def entry(each: Summary) -> dict[str, Any]:
            folder = each.folder
            said = {"id": each.address, "name": folder.name, "opened": folder in self.opened, "date": _dated(each)}
            said["undated"] = undated(folder.name)
            if each.problem:
                return said | {"problem": translate(each.problem, language)}
            said |= {"game": each.game, "players": each.players, **each.shown, "title": titles[each.game]}
            if folder in original:
                return said | {"copy_of": original[folder].name}
            may_be = bool(each.has_twins or copies[folder])
            return said | {"in_conflict": may_be and any(conflicts(folder, copies[folder]))}

        return {"matches": list(map(entry, found[:limit])), "found": len(found), "total": len(every)}

    def copies(self, folder: Path) -> list[Path]:
        """The other folders of the same match."""
        ids = {each.folder: each.edition.id for each in self.summaries() if not each.problem}
        return [each for each in ids if each != folder and ids[each] == ids.get(folder)]

    def players(self) -> list[str]:
        """The roster's, and then the others who have played. Each once, however the name was spelled."""
        roster = roster_or_none(self.root)
        names = [name for each in sorted(self.summaries(), key=lambda each: each.date) for name in each.players]
        with suppress(KarutaError):
            names += [name for bout in open_bouts(self.root) for name in bout.names]
        others = {key: name for name in names if (key := name_key(name)) and not roster.member(name)}
        return [*(member.name for member in roster.members), *sorted(others.values())]


def _dated(summary: Summary) -> str:
    return "" if summary.problem else summary.date.isoformat(" ", "minutes")
