"""The matches that one server is scoring and judging, and the bouts that they are for."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import dropwhile
from pathlib import Path
from threading import RLock

from karuta.club.bouts import Bout, Ref, find_bout, join, open_bouts
from karuta.club.results import results_of
from karuta.club.roster import open_roster
from karuta.errors import KarutaError
from karuta.run.live.options import LiveOptions
from karuta.run.tapping import Scoresheet, open_sheet
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store.folder import stored_header
from karuta.store.formats.header import GAME, LIVE, make_header
from karuta.store.index import summaries_of
from karuta.store.library import first_free, folder_name
from karuta.web.live.cameras import Cameras
from karuta.web.live.judge import Task
from karuta.web.mats.standing import settled
from karuta.web.tap import Tapping
from referee.events import SIDES

DISPUTE_S = 60.0  # a mat's camera goes on for this long after the last card, in case the players dispute it


class Hall:
    def __init__(self, root: Path, cameras: Cameras | None = None) -> None:
        self.root, self.cameras = root, cameras or Cameras()
        self._free: Tapping | None = None
        self._tapped: dict[str, Tapping] = {}  # by the match's id
        self._opening = RLock()

    def resume(self) -> None:
        self.cameras.resume(lambda mat, bout: self.task(self.bout(mat, bout) if mat else None))

    def close(self) -> None:
        self.cameras.close()

    def bout(self, mat: int, bout_id: str) -> Bout:
        """A match that was begun before midnight can be finished."""
        bout = find_bout(self.root, bout_id)
        if bout.mat != mat or not 0 <= (date.today() - bout.day).days <= 1:
            raise KarutaError("That pair is not on this mat today. Go back to the mat's page.")
        return bout

    def free_tapping(self) -> Tapping:
        """Of the page that is for no mat. It carries on as `karuta tap` does."""
        with self._opening:
            if not self._free or self._free.sheet.gone:
                self._free = Tapping(open_sheet(None, Options()), None, Settings(), claims=False)
            return self._free

    def tapping(self, bout: Bout) -> Tapping:
        # The id follows from the bout, so that a first tap which waits through a restart still finds its match.
        pair = hashlib.sha256(ascii([bout.names, bout.not_matches]).encode()).hexdigest()[:6]
        match_id = next((ref.match_id for ref in bout.matches if ref.match_id.startswith(bout.id)), f"{bout.id}-{pair}")
        if not (tapping := self._tapped.get(match_id)) or tapping.sheet.gone:
            found = next((each.folder for each in summaries_of(self.root, [match_id])), None)
            with self._opening:
                if not (tapping := self._tapped.get(match_id)) or tapping.sheet.gone:
                    self._tapped[match_id] = tapping = self._open_tapping(bout, match_id, found)
        if tapping.sheet.stored and Ref(match_id) not in bout.matches:
            tapping.stored()
        return tapping

    def _open_tapping(self, bout: Bout, match_id: str, found: Path | None) -> Tapping:
        def stored() -> None:
            with suppress(KarutaError):  # the results may be open in Excel. The tap is kept, and this is tried again
                self._join(bout.id, match_id)

        header = (found and stored_header(found)) or replace(make_header(players=bout.names), id=match_id)
        sheet = Scoresheet(found or self._new_folder(bout), header)
        return Tapping(sheet, sheet.folder, Settings(), claims=False, paired=True, stored=stored)

    def task(self, bout: Bout | None) -> Task:
        """What a camera is to judge: this bout, carried on if it was begun, or else whatever `karuta live` would."""
        if not bout:
            return Task(LiveOptions(memorise=True))
        (result,), roster = results_of(self.root, [bout]), open_roster(self.root)
        if bout.typed:
            raise KarutaError("A result has been entered for this pair. Take it back first, to judge them live.")
        if folder := next((each.folder for each in result.stored if _is_live(each.folder)), None):
            options = LiveOptions(out=folder, resume=True)
        else:
            hands = {side: hand for side, name in zip(SIDES, bout.names, strict=True) if (hand := roster.hand_of(name))}
            options = LiveOptions(out=self._new_folder(bout, LIVE), game=GAME, players=bout.names, hands=hands)
        return Task(options, bout.id, self._tending(bout))

    def _tending(self, bout: Bout) -> Callable[[str, Path], bool]:
        """Joins the camera's match to the bout, and says when to end: it must not go on into the next pair's."""

        def begun_after() -> set[str]:
            here = [each for each in open_bouts(self.root) if (each.day, each.mat) == (bout.day, bout.mat)]
            return {each.id for each in dropwhile(lambda each: each.id != bout.id, here) if each.typed or each.matches}

        begun, won_s = begun_after() | {bout.id}, None

        def tend(match_id: str, folder: Path) -> bool:
            nonlocal won_s
            if not (now := next((each for each in open_bouts(self.root) if each.id == bout.id), None)):
                return True
            if Ref(match_id) not in now.not_matches:
                self._join(bout.id, match_id)
            won_s = (won_s or time.monotonic()) if settled(folder, 1).won else None
            return now.typed or bool(begun_after() - begun) or bool(won_s and time.monotonic() > won_s + DISPUTE_S)

        return tend

    def _join(self, bout_id: str, match_id: str) -> None:
        if Ref(match_id) not in find_bout(self.root, bout_id).matches:
            join(self.root, bout_id, match_id)

    def _new_folder(self, bout: Bout, kind: str = "") -> Path:
        """In a folder for the day, where a command that carries on the latest match does not look."""
        name = f"{bout.day} {datetime.now():%H%M} " + folder_name(f"{kind} {bout.a} - {bout.b}")
        waiting = {tapping.sheet.folder for tapping in self._tapped.copy().values()}
        return first_free(self.root / str(bout.day) / name, lambda folder: folder.exists() or folder in waiting)


def _is_live(folder: Path) -> bool:
    header = stored_header(folder)
    return header is not None and any(source.kind == LIVE for source in header.sources[:1])
