"""Writes a match folder a round at a time."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.carrying_on import Run, latest, unfinished
from karuta.store.folder import (
    DECISIONS,
    MATCH,
    NEW_OBSERVATIONS,
    OBSERVATIONS,
    log_at,
    open_match,
    publish,
    stored_header,
)
from karuta.store.formats.codec import encode, plain
from karuta.store.formats.decisions import read_decisions, standing
from karuta.store.formats.header import Header, Source
from karuta.store.formats.observations import Observations, check_format, header_record, is_ours, read_observations
from karuta.store.formats.record import MatchRecord
from karuta.store.identity import identified, same_recording, videos_in
from karuta.store.locks import turn
from referee.events import Event
from referee.games import games
from referee.messages import Message, join

FEW_ROUNDS = 2  # a typed match of no more may have every poem corrected, and still be the same


class MatchWriter:
    """Refuses at once a folder that it may not write, but creates nothing until there is something to keep.

    With `overwrite`, the old match stays whole until `finish`, and decisions are kept. With a `run`, `observed`
    starts as whatever that may carry on. `typed` are the events of a match that has no video to be known by. The
    caller holds the folder's claim.
    """

    def __init__(
        self,
        folder: Path,
        header: Header,
        *,
        overwrite: bool = False,
        run: Run | None = None,
        typed: Sequence[Event] = (),
    ) -> None:
        self.folder, self.inputs = folder, run.inputs if run else None
        self._started, self._lock = False, RLock()
        taken = _holds_a_match(folder)
        if taken and (stored := _standing(folder)):
            header = _as_the_same_match(folder, stored, header, typed)
        self.observed = Observations(identified(header))
        self._path = folder / (NEW_OBSERVATIONS if (folder / OBSERVATIONS).exists() else OBSERVATIONS)
        if run and (earlier := run.earlier(folder)):
            self.observed, self._path, self._started = earlier, latest(folder), True
        elif taken and not overwrite:
            held = Message("{folder} already holds a match.", folder=folder)
            resume = Message("Add --resume to carry on where it stopped.") if unfinished(folder) else ""
            again = Message(
                "Add --overwrite to judge it again, which keeps people's decisions, or choose another folder with "
                "--out."
            )
            raise KarutaError(join([held, resume, again]))

    def commit(self, events: Iterable[Event], checkpoint: Mapping[str, Any] | None = None) -> MatchRecord | None:
        """Stores these events together or not at all. Returns the match so far, unless an old one still stands."""
        return self._store("events", events, checkpoint)

    def propose(self, events: Iterable[Event], checkpoint: Mapping[str, Any] | None = None) -> MatchRecord | None:
        """Stores a round that is not over. It is ruled as provisional until the next proposal or commit replaces it."""
        return self._store("provisional", events, checkpoint)

    def _store(self, key: str, events: Iterable[Event], checkpoint: Mapping[str, Any] | None) -> MatchRecord | None:
        extra = {} if checkpoint is None else {"checkpoint": plain(dict(checkpoint))}
        with self._lock:
            self._append({key: [encode(event) for event in events], **extra})
            return self._publish() if self._path.name == OBSERVATIONS else None

    def add_calibration(
        self, calibration: Mapping[str, Any], corners_px: Sequence[Sequence[float]], start_s: float = 0.0
    ) -> None:
        """`calibration` holds only what JSON can, and is stored unrounded."""
        self._append({"start_s": plain(start_s), "corners_px": plain(corners_px), "calibration": dict(calibration)})

    def add_warning(self, warning: str) -> None:
        if warning not in self.observed.warnings:
            self._append({"warning": warning, **Message(warning).to_dict()})

    def add_source(self, source: Source) -> None:
        """For a recording that grows by a file while it is being judged."""
        self._append({"source": plain(source)})

    def finish(self) -> MatchRecord:
        if self.observed.finished and self._path.name == OBSERVATIONS:
            return open_match(self.folder)  # as it was ruled then
        with self._lock:
            if not self.observed.finished:
                self._append({"finished": True})
            if self._path.name != OBSERVATIONS:
                with turn(self.folder), files.writing(self.folder / OBSERVATIONS):
                    self._path = files.patiently(lambda: self._path.replace(self.folder / OBSERVATIONS))
            return self._publish(insist=True)

    def _publish(self, *, insist: bool = False) -> MatchRecord:
        return publish(self.folder, self.observed, insist=insist)

    def _append(self, record: dict[str, Any]) -> None:
        with self._lock:
            # Rulings are made from what was stored, rounding included, so that reopening cannot change them.
            self.observed.add(record)
            self._write(record)

    def _write(self, record: dict[str, Any]) -> None:
        if self._started:
            files.append(self._path, record)
            return
        header = header_record(self.observed.header)
        header["sources"] = header["sources"][: -1 if "source" in record else None]
        files.replace(self._path, files.as_line(header) + files.as_line(record))
        self._started = True


def _standing(folder: Path) -> Observations | None:
    """The match that the folder's decisions are about, as far as it can still be read."""
    with suppress(KarutaError):
        return read_observations(folder / OBSERVATIONS, files.contents(folder / OBSERVATIONS))
    header = stored_header(folder)
    return Observations(header) if header else None


def _as_the_same_match(folder: Path, stored: Observations, header: Header, typed: Sequence[Event]) -> Header:
    """With the stored match's id and, if it was filmed, the names that are not given anew.

    Another match is refused: it would replace this one, and get its decisions.
    """
    was, decided = stored.header, bool(standing(log_at(folder / DECISIONS)))
    if header.id and header.id == was.id:
        return header
    if videos := videos_in(header):
        same = same_recording(folder, was, videos) and (was.field_number in (None, header.field_number) or not decided)
    elif videos_in(was) or stored.checkpoint:  # it was filmed or tapped, and no file can give it back
        same = False
    elif not (same := _same_play(stored, header, typed)) and not decided:
        return header
    if not same:
        raise KarutaError(
            "{folder} holds another match, which would be lost, and whose names and corrections are not this one's. "
            "Choose another folder with --out, or delete that one first.",
            folder=folder,
        )
    names = {player.side: player.name for player in was.players}
    seated = tuple(replace(player, name=player.name or names.get(player.side)) for player in header.players)
    return replace(header, id=was.id, players=seated if videos else header.players)


def _same_play(stored: Observations, header: Header, typed: Sequence[Event]) -> bool:
    """An event file may have been edited since, but most of its poems are then as they were."""
    openers = games()[stored.header.game].openers
    then, now = ({getattr(e, "poem", 0) for e in events if isinstance(e, openers)} for events in (stored.events, typed))
    paths = [[source.path for source in each.sources] for each in (stored.header, header)]
    return len(then & now) > len(then) / 2 or (paths[0] == paths[1] and len(then) <= FEW_ROUNDS)


def _holds_a_match(folder: Path) -> bool:
    data = {name: files.contents(folder / name) for name in (OBSERVATIONS, NEW_OBSERVATIONS, MATCH, DECISIONS)}
    ours = {name: record for name, text in data.items() if is_ours(record := files.first_record(text))}
    for name, record in ours.items():
        check_format(folder / name, record)
    for name, text in data.items():
        # Beside our observations, a match.json that is not whole is ours too, and damaged.
        vouched_for = name in ours or (name in (MATCH, DECISIONS) and OBSERVATIONS in ours)
        if text and not vouched_for and not (name == DECISIONS and ours):
            raise KarutaError(
                "{path} was not written by karuta, so it will not be replaced. Move it, or choose another folder with "
                "--out.",
                path=folder / name,
            )
    read_decisions(folder / DECISIONS, data[DECISIONS])  # damage is better found before an hour's judging
    return bool(ours)
