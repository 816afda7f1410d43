"""A match that is scored by tapping. All of it is in its folder, where each tap is a line of the observations."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.carrying_on import TAPPED_AT, Run, lately
from karuta.store.folder import DECISIONS, OBSERVATIONS, log_at, open_match, publish, undo
from karuta.store.formats.codec import encode, plain
from karuta.store.formats.decisions import SAME_ONSET_S, Decision, done_last, last_id, undone_last
from karuta.store.formats.derive import decided_in, derive, rule_on
from karuta.store.formats.header import Header, find_game, make_header
from karuta.store.formats.observations import Observations, header_record, read_observations
from karuta.store.formats.record import MatchRecord
from karuta.store.library import is_match, new_folder
from karuta.store.locks import claim, turn
from karuta.store.writer import MatchWriter
from referee.events import UNNAMED
from referee.game import Result, Table
from referee.games import games
from referee.questions import Tap

MOST_TAPS = 2000  # twenty matches
# A tap is timed by the clock, but far enough from the last for a decision to tell them apart, and without the night.
SHORTEST_GAP_S, LONGEST_GAP_S = 2 * SAME_ONSET_S + 0.1, 3600.0
RECENT_S = 12 * 3600  # an unfinished match that is older was given up
KEYS_KEPT, MOST_OFFERED = 50, 6


Line = dict[str, Any]


@dataclass(frozen=True)
class Deed:
    """A tap or a correction, as something to undo or redo."""

    order: tuple[int, bool]  # by the last decision that had been made, and then a tap after that decision
    line: Line | None = None
    decision: Decision | None = None
    id: int | None = None  # of the entry to undo: the decision's own, or that of its undo


@dataclass(frozen=True)
class Score:
    match: MatchRecord
    taps: tuple[Tap, ...]  # those that may be pressed now
    made: int  # how many taps stand
    keys: tuple[str, ...]  # of the latest, by which a page knows that one has arrived
    undo: Deed | None
    redo: Deed | None


class Scoresheet:
    """It holds its folder's claim until it is closed. No match is there before the first tap or name."""

    def __init__(self, folder: Path, header: Header, claimed: ExitStack | None = None) -> None:
        self.folder, self._header, self.close = folder, header, (claimed or ExitStack()).close
        self._was_stored = self.stored
        self._ruled: tuple[object, tuple[Result, Table]] | None = None

    @property
    def stamp(self) -> str:
        """It changes with every tap, undo and decision."""
        stored = [files.contents(self.folder / name) for name in (OBSERVATIONS, DECISIONS)]
        return hashlib.sha256(ascii([self.folder, self._header, stored]).encode()).hexdigest()[:16]

    @property
    def gone(self) -> bool:
        """A sheet that is used after it was closed may have been renamed or deleted in the library."""
        return self._was_stored and not self.stored

    def score(self) -> Score:
        lines = self._lines()
        observed, log = self._observed(lines), log_at(self.folder / DECISIONS)
        result, table = self._rule(observed, log)
        if observed.finished != result.over:  # a correction has changed the ending
            with suppress(KarutaError), turn(self.folder):
                self._add(self._lines())
        match, tapped = open_match(self.folder) if self.stored else derive(observed, log), _tapped(lines)
        keys = tuple(filter(None, (line.get("tap", {}).get("key") for line in _taps_and_undone(lines)[-KEYS_KEPT:])))
        taps = games()[observed.header.game].taps(table, result)
        return Score(match, taps, len(tapped), keys, _to_undo(lines, log), _to_redo(lines, log))

    def tap(self, tap: Tap, held: Sequence[Tap] = (), poem: int = UNNAMED, key: str | None = None) -> None:
        """If this returns, the tap is kept. If it raises, it is not."""
        with turn(self.folder):
            lines, now, log = self._lines(), time.time(), log_at(self.folder / DECISIONS)
            observed = self._observed(lines)
            if len(_tapped(lines)) >= MOST_TAPS:
                raise KarutaError("This match has {most} taps, which is the limit. Start a new match.", most=MOST_TAPS)
            waited_s = now - observed.checkpoint[TAPPED_AT]
            # It comes after any round that a person has added.
            last_s = max([0.0, *(event.time_s for event in observed.events), *decided_in(observed, log)[0].decided])
            time_s = round(last_s + min(max(waited_s, SHORTEST_GAP_S), LONGEST_GAP_S), 1)
            events = list(map(encode, games()[observed.header.game].tapped(tap, held, poem, time_s)))
            pressed = {"label": plain(tap.label), "who": tap.who, "key": key, "after": last_id(log)}
            self._add(lines, {"events": events, "checkpoint": {TAPPED_AT: round(now, 1)}, "tap": pressed})

    def keep(self) -> None:
        """Stores a match that has no tap yet, so that what is said of it is not lost."""
        with turn(self.folder):
            if not self.stored:
                self._add(self._lines())

    def undo(self) -> None:
        """Takes back the last thing done, be it a tap or a correction."""
        with turn(self.folder):
            lines, log = self._lines(), log_at(self.folder / DECISIONS)
            if not (deed := _to_undo(lines, log)):
                raise KarutaError("There is nothing to undo.")
            if deed.line:
                kept = [line for line in lines if line is not deed.line]
                self._rewrite(kept, [*_undone(lines), {"undone": deed.line, "after": last_id(log)}])
            else:
                undo(self.folder, deed.id)

    def redo(self) -> None:
        with turn(self.folder):
            lines = self._lines()
            if not (deed := _to_redo(lines, log_at(self.folder / DECISIONS))):
                raise KarutaError("There is nothing to redo.")
            if deed.line:
                self._rewrite([*lines, deed.line], _undone(lines)[:-1])
            else:
                undo(self.folder, deed.id)

    def _rewrite(self, lines: Sequence[Line], undone: Sequence[Line]) -> None:
        kept = [*(line for line in lines if not line.keys() & {"finished", "undone"}), *undone]
        ending, observed = self._ended(kept)
        files.replace(self.folder / OBSERVATIONS, b"".join(map(files.as_line, kept + ending)))
        publish(self.folder, observed)

    @property
    def stored(self) -> bool:
        return (self.folder / OBSERVATIONS).exists()

    def _lines(self) -> list[Line]:
        path = self.folder / OBSERVATIONS
        if not (data := files.contents(path)):
            return [header_record(self._header), {"checkpoint": {TAPPED_AT: round(time.time(), 1)}}]
        return [line for _, line in files.records(path, data)]

    def _rule(self, observed: Observations, log: list[Decision]) -> tuple[Result, Table]:
        """A tap is ruled before it is stored, and its answer needs the same ruling."""
        if not self._ruled or self._ruled[0] != (observed.events, log):
            self._ruled = (observed.events, log), rule_on(observed, log)[:2]
        return self._ruled[1]

    def _observed(self, lines: Sequence[Line]) -> Observations:
        return read_observations(self.folder / OBSERVATIONS, b"".join(map(files.as_line, lines)))

    def _ended(self, lines: Sequence[Line]) -> tuple[list[Line], Observations]:
        """The line to add, if any, so that the match is finished just while it is won."""
        observed = self._observed(lines)
        won = self._rule(observed, log_at(self.folder / DECISIONS))[0].over
        ending, observed.finished = [{"finished": won}] * (observed.finished != won), won
        return ending, observed

    def _add(self, lines: Sequence[Line], *new: Line) -> None:
        ending, observed = self._ended([*lines, *new])
        if self.stored:
            files.append(self.folder / OBSERVATIONS, *new, *ending)
        else:
            files.replace(self.folder / OBSERVATIONS, b"".join(map(files.as_line, (*lines, *new, *ending))))
            self._was_stored = True
        publish(self.folder, observed)


def _tapped(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if "events" in line]


def _undone(lines: Sequence[Line]) -> list[Line]:
    """The taps that were taken back since the last was made."""
    since = takewhile(lambda line: "events" not in line, reversed(lines))
    return [line for line in since if "undone" in line][::-1]


def _taps_and_undone(lines: Sequence[Line]) -> list[Line]:
    return [*_tapped(lines), *(line["undone"] for line in _undone(lines))]


def _made_after(tapped: Line) -> int:
    return int(tapped.get("tap", {}).get("after", 0))


def _to_undo(lines: Sequence[Line], log: Sequence[Decision]) -> Deed | None:
    deeds = [Deed((_made_after(line), True), line) for line in _tapped(lines)[-1:]]
    if decision := done_last(log):
        deeds.append(Deed((decision["id"], False), decision=decision, id=decision["id"]))
    return max(deeds, key=lambda deed: deed.order, default=None)


def _to_redo(lines: Sequence[Line], log: Sequence[Decision]) -> Deed | None:
    """What was undone last, unless something new has been done since."""
    decided = last_id([entry for entry in log if entry.get("what") not in ("undo", "moved")])
    deeds = [Deed((line["after"], True), line["undone"]) for line in _undone(lines)[-1:] if line["after"] >= decided]
    if (undone := undone_last(log)) and all(_made_after(line) < undone[0]["id"] for line in _taps_and_undone(lines)):
        deeds.append(Deed((undone[0]["id"], False), decision=undone[1], id=undone[0]["id"]))
    return max(deeds, key=lambda deed: deed.order, default=None)


def new_sheet(
    out: Path | None, game: str | None, players: int | str | Sequence[str] | None, settings: Settings
) -> Scoresheet:
    """No arm shows who plays, so with no `players` there are as many as is usual."""
    header = make_header(game, settings, None, players or find_game(game).seating.usual)
    folder = out or new_folder(header.game)
    with ExitStack() as claimed:
        claimed.enter_context(claim(folder))
        return Scoresheet(folder, MatchWriter(folder, header).observed.header, claimed.pop_all())


def open_sheet(out: Path | None, options: Options, *, new: bool = False) -> Scoresheet:
    """The match in `out`, or else the one asked for, if it was left unfinished today. Failing those, a new one."""
    run = Run("tap", options, new=new)
    if (folder := out or run.left_unfinished(RECENT_S)) and is_match(folder):
        with ExitStack() as claimed:
            claimed.enter_context(claim(folder))
            if stored := run.earlier(folder):
                return Scoresheet(folder, stored.header, claimed.pop_all())
    return new_sheet(out, options.game, options.players, options.settings)


def tapped_today() -> dict[str, Path]:
    """The latest matches, by their ids. Any of them can be gone back to."""
    return {str(stored.header.id): folder for folder, stored in islice(lately("tap", RECENT_S), MOST_OFFERED)}
