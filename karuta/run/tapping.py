"""A match that is scored by tapping. All of it is in its folder, where each tap is a line of the observations."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.carrying_on import TAPPED_AT, Run
from karuta.store.folder import DECISIONS, OBSERVATIONS, log_at, numbered, open_match, publish
from karuta.store.formats.codec import encode
from karuta.store.formats.decisions import SAME_ONSET_S, standing
from karuta.store.formats.derive import derive, rule_on
from karuta.store.formats.header import Header, find_game, make_header
from karuta.store.formats.observations import Observations, header_record, read_observations
from karuta.store.formats.record import MatchRecord
from karuta.store.library import is_match, new_folder
from karuta.store.locks import claim, turn
from karuta.store.writer import MatchWriter
from referee.events import UNNAMED
from referee.games import games
from referee.questions import Tap

MOST_TAPS = 2000  # twenty matches
# A tap is timed by the clock, but far enough from the last for a decision to tell them apart, and without the night.
SHORTEST_GAP_S, LONGEST_GAP_S = 2 * SAME_ONSET_S + 0.1, 3600.0
RECENT_S = 12 * 3600  # an unfinished match that is older was given up


Line = dict[str, Any]


@dataclass(frozen=True)
class Score:
    match: MatchRecord
    taps: tuple[Tap, ...]  # those that may be pressed now
    made: int  # how many there are to undo


class Scoresheet:
    """It holds its folder's claim until it is closed. No match is there before the first tap."""

    def __init__(self, folder: Path, header: Header, claimed: ExitStack) -> None:
        self.folder, self._header, self.close = folder, header, claimed.close

    @property
    def stamp(self) -> str:
        """It changes with every tap, undo and decision."""
        stored = [files.contents(self.folder / name) for name in (OBSERVATIONS, DECISIONS)]
        return hashlib.sha256(ascii([self.folder, self._header, stored]).encode()).hexdigest()[:16]

    def score(self) -> Score:
        lines = self._lines()
        observed, log = self._observed(lines), log_at(self.folder / DECISIONS)
        result, table, _ = rule_on(observed, log)
        if observed.finished != bool(result.deals[-1].standing.winners):  # a correction has changed the ending
            with suppress(KarutaError), turn(self.folder):
                self._add(self._lines())
        match = open_match(self.folder) if self._stored else derive(observed, log)
        return Score(match, games()[observed.header.game].taps(table, result), len(_tapped(lines)))

    def tap(self, tap: Tap, held: Sequence[Tap] = (), poem: int = UNNAMED) -> None:
        """If this returns, the tap is kept. If it raises, it is not."""
        with turn(self.folder):
            lines, now = self._lines(), time.time()
            observed = self._observed(lines)
            if len(_tapped(lines)) >= MOST_TAPS:
                raise KarutaError("This match has {most} taps, which is the limit. Start a new match.", most=MOST_TAPS)
            waited_s = now - observed.checkpoint[TAPPED_AT]
            last_s = max((event.time_s for event in observed.events), default=0.0)
            time_s = round(last_s + min(max(waited_s, SHORTEST_GAP_S), LONGEST_GAP_S), 1)
            events = games()[observed.header.game].tapped(tap, held, poem, time_s)
            self._add(lines, {"events": list(map(encode, events)), "checkpoint": {TAPPED_AT: round(now, 1)}})

    def undo(self) -> None:
        """The latest tap goes, and with it whatever was decided about its round."""
        with turn(self.folder):
            lines, log = self._lines(), self.folder / DECISIONS
            if not (tapped := _tapped(lines)):
                raise KarutaError("There is no tap to undo.")
            onsets = [event["time_s"] for event in tapped[-1]["events"]]
            undos = [
                {"what": "undo", "value": d.get("id")} for d in standing(log_at(log)) if d.get("onset_s") in onsets
            ]
            kept = [line for line in lines if line is not tapped[-1] and "finished" not in line]
            with files.appending(log, *numbered(self.folder, *undos)) if undos else ExitStack():
                ending, observed = self._ended(kept)
                files.replace(self.folder / OBSERVATIONS, b"".join(map(files.as_line, kept + ending)))
            publish(self.folder, observed)

    @property
    def _stored(self) -> bool:
        return (self.folder / OBSERVATIONS).exists()

    def _lines(self) -> list[Line]:
        path = self.folder / OBSERVATIONS
        if not (data := files.contents(path)):
            return [header_record(self._header), {"checkpoint": {TAPPED_AT: round(time.time(), 1)}}]
        return [line for _, line in files.records(path, data)]

    def _observed(self, lines: Sequence[Line]) -> Observations:
        return read_observations(self.folder / OBSERVATIONS, b"".join(map(files.as_line, lines)))

    def _ended(self, lines: Sequence[Line]) -> tuple[list[Line], Observations]:
        """The line to add, if any, so that the match is finished just while its last deal is won."""
        observed = self._observed(lines)
        won = bool(rule_on(observed, log_at(self.folder / DECISIONS))[0].deals[-1].standing.winners)
        ending, observed.finished = [{"finished": won}] * (observed.finished != won), won
        return ending, observed

    def _add(self, lines: Sequence[Line], *new: Line) -> None:
        ending, observed = self._ended([*lines, *new])
        if self._stored:
            files.append(self.folder / OBSERVATIONS, *new, *ending)
        else:
            files.replace(self.folder / OBSERVATIONS, b"".join(map(files.as_line, (*lines, *new, *ending))))
        publish(self.folder, observed)


def _tapped(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if "events" in line]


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
