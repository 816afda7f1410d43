"""A match folder that exists: opening it, and recording what people decide."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.formats.codec import LONGEST_S
from karuta.store.formats.decisions import Decision, accepted, last_id, read_decisions, standing
from karuta.store.formats.derive import applied_to_header, corrections_of, decided_in, derive
from karuta.store.formats.header import LONGEST_NAME, Header
from karuta.store.formats.observations import Observations, check_format, id_in, is_ours, read_header, read_observations
from karuta.store.formats.record import MatchRecord, checked
from karuta.store.locks import turn
from referee.corrections.answers import HOLDS, ONLY
from referee.messages import CLAUSES, join

OBSERVATIONS = "observations.jsonl"
NEW_OBSERVATIONS = "observations.new.jsonl"  # those of a match being judged again, until they are complete
DECISIONS = "decisions.jsonl"
MATCH = "match.json"
ORDER = "judging.json"  # of a video that was added on the page, until it has been judged, so that it can be carried on
SAYS_WHO_DECIDED = ("decisions", "reasons")


def library() -> Path:
    return platformdirs.user_documents_path() / "Karuta"


def open_match(folder: Path) -> MatchRecord:
    """The rulings as they were made. They are derived afresh only if match.json has fallen behind its sources."""
    return _Read(folder).opened()


def stored_header(folder: Path) -> Header | None:
    """From the first line alone, so without what a live match recorded. None if it cannot be read."""
    for name in (OBSERVATIONS, NEW_OBSERVATIONS, MATCH):
        with suppress(KarutaError):
            return read_header(folder / name, files.first_record(files.contents(folder / name, first_line=True)))
    return None


def match_id(folder: Path, match: MatchRecord) -> str:
    observed = b"" if "id" in match else files.contents(folder / OBSERVATIONS)
    return str(match.get("id") or (id_in(folder / OBSERVATIONS, observed) if observed else match["derived_from"]))


def publish(folder: Path, observations: Observations, *, insist: bool = False) -> MatchRecord:
    """match.json can be derived again, so a failure to write it undoes nothing, and is raised only with `insist`."""
    with turn(folder):
        read = _Read(folder)
        _keep(folder, match := derive(observations, read.log) | {"derived_from": read.digest}, insist=insist)
    return match


def _keep(folder: Path, match: MatchRecord, *, insist: bool = False) -> None:
    with suppress(*() if insist else (KarutaError,)):
        files.replace(folder / MATCH, files.as_line(match))


def decide(
    folder: Path, onset_s: float, what: str, value: Any = None, *, only: bool = False, holds: bool = False
) -> MatchRecord:
    """Overrules or confirms the round that began at `onset_s`. What has been decided already is not stored again.

    With `only`, the round's other doubts stay open, and nothing is stored unless it changes something. With `holds`,
    the count follows the ruling, and the players are to move the cards to fit.
    """
    if not abs(onset_s) <= LONGEST_S:
        raise KarutaError("No round begins at that time. Reload the page.")
    decision = {"what": what, "onset_s": onset_s, "value": value}
    decision |= {flag: True for flag, raised in ((ONLY, only), (HOLDS, holds)) if raised}
    with _deciding(folder) as read:
        observations, log = read.observations, read.log
        if not accepted(decision, corrections := corrections_of(observations)):
            offered = join((correction.hint for correction in corrections), CLAUSES)
            raise KarutaError(
                "{what} = {value} is not a decision. Give one of these: {offered}.",
                what=what,
                value=value,
                offered=offered,
            )
        (before, _), (after, placed) = (decided_in(observations, each) for each in (log, [*log, decision]))
        fits = any(decision in own for own in placed.values())
        if only and not fits:
            raise KarutaError("No round begins at that time. Reload the page.")
        if fits and before.decided == after.decided:
            return read.opened()
        entries, match = _drafted(read, [decision])
        if only and _changes_nothing(stands := read.sound or read.derived(log), match, observations, decision):
            return stands
        return _append(read, entries, match)


def _changes_nothing(before: MatchRecord, after: MatchRecord, observations: Observations, decision: Decision) -> bool:
    def outcome(match: MatchRecord) -> object:
        rounds = [
            {key: value for key, value in each.items() if key not in SAYS_WHO_DECIDED} for each in match["rounds"]
        ]
        return rounds, match["deals"], len(match.get("uncounted", ()))

    # To confirm a round, or a deal that no camera saw, is to have looked. A card may be named that no round has met.
    if decision["what"] in ("confirm", "card") or (decision["what"] == "deal" and not observations.calibrations):
        return False
    return outcome(before) == outcome(after)


def rename(folder: Path, player_id: str, name: str, onset_s: float | None = None) -> MatchRecord:
    """A team goes by its letter. With `onset_s`, the name is for the match that has that round."""
    if len(name) > LONGEST_NAME:
        raise KarutaError("That name is over {most} characters long. Shorten it.", most=LONGEST_NAME)
    decision = {"what": "name", "player": player_id, "value": name} | ({} if onset_s is None else {"onset_s": onset_s})
    with _deciding(folder) as read:
        renamed = deepcopy(match := read.opened())
        if applied_to_header(decision, renamed) and renamed == match:
            return match
        return _append(read, *_drafted(read, [decision]))


def relocate(folder: Path, old_path: str, new_path: Path) -> MatchRecord:
    """Notes where the source that match.json lists as `old_path` is now."""
    return record(folder, {"what": "moved", "source": old_path, "value": str(new_path.resolve())})


def undo(folder: Path, decision_id: int | None = None) -> MatchRecord:
    """Takes back one decision: the latest that stands, unless another is named."""
    with _deciding(folder) as read:
        log = read.log
        open_to_undo = [decision.get("id") for decision in (standing(log) if decision_id is None else log)]
        if not open_to_undo or decision_id not in (None, *open_to_undo):
            raise KarutaError(
                "There is no such decision to undo in {folder}. {file} lists them.", folder=folder, file=DECISIONS
            )
        undoing = {"what": "undo", "value": decision_id or open_to_undo[-1]}
        if standing([*log, undoing]) == standing(log):  # an undo that arrives twice is one
            return read.opened()
        return _append(read, *_drafted(read, [undoing]))


def record(folder: Path, *decisions: Decision) -> MatchRecord:
    """If this returns, they are kept. If it raises, they are not."""
    with _deciding(folder) as read:
        return _append(read, *_drafted(read, decisions))


def _drafted(read: "_Read", decisions: Sequence[Decision]) -> tuple[list[Decision], MatchRecord]:
    """The entries for the log, and the match as it would then stand."""
    path = read.folder / DECISIONS
    # It is ruled from them as they will be read again.
    entries = read_decisions(path, b"".join(map(files.as_line, _numbered(read.log, decisions))))
    # A name, or where a video lies, decides no round: the stored rulings stand, whichever version made them.
    stored = read.sound
    if stored and all(applied_to_header(each, stored) for each in entries):
        return entries, stored
    return entries, read.derived([*read.log, *entries])


def _append(read: "_Read", entries: Sequence[Decision], match: MatchRecord) -> MatchRecord:
    with files.appending(read.folder / DECISIONS, *entries):
        match["derived_from"] = digest_of(read.observed, files.contents(read.folder / DECISIONS))
    _keep(read.folder, match)
    return match


def numbered(folder: Path, *decisions: Decision) -> list[Decision]:
    """As they are to be appended, in the caller's turn. Those of another log keep their ids and times."""
    return _numbered(log_at(folder / DECISIONS), decisions)


def _numbered(log: Sequence[Decision], decisions: Sequence[Decision]) -> list[Decision]:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return [
        decision if "id" in decision else {"id": number, "at": now, **decision}
        for number, decision in enumerate(decisions, last_id(log) + 1)
    ]


def log_at(path: Path) -> list[Decision]:
    return read_decisions(path, files.contents(path))


@contextmanager
def _deciding(folder: Path) -> Iterator["_Read"]:
    if not files.contents(folder / OBSERVATIONS, first_line=True):  # or taking a turn would make the folder
        raise _no_match(folder)
    with turn(folder):
        yield _Read(folder)


@dataclass
class _Read:
    """A folder's files, each read and parsed once, and only if it is needed."""

    folder: Path

    @cached_property
    def observed(self) -> bytes:
        return files.contents(self.folder / OBSERVATIONS)

    @cached_property
    def decided(self) -> bytes:
        return files.contents(self.folder / DECISIONS)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.observed, self.decided)

    @cached_property
    def observations(self) -> Observations:
        if not self.observed:
            raise _no_match(self.folder)
        return read_observations(self.folder / OBSERVATIONS, self.observed)

    @cached_property
    def log(self) -> list[Decision]:
        return read_decisions(self.folder / DECISIONS, self.decided)

    @cached_property
    def stored(self) -> dict[str, Any] | None:
        """match.json, unless it has fallen behind."""
        digest = self.digest  # before match.json, which a writer replaces last
        stored = files.first_record(files.contents(self.folder / MATCH))
        if not is_ours(stored):
            return None
        check_format(self.folder / MATCH, stored)
        return stored if stored.get("derived_from") == digest or not self.observed else None

    @cached_property
    def sound(self) -> MatchRecord | None:
        """The same, unless it is damaged."""
        if self.stored:
            with suppress(KarutaError):
                return checked(self.folder / MATCH, self.stored)
        return None

    def opened(self) -> MatchRecord:
        return checked(self.folder / MATCH, self.stored) if self.stored else self.derived(self.log)

    def derived(self, log: Sequence[Decision]) -> MatchRecord:
        return derive(self.observations, log) | {"derived_from": self.digest}


def _no_match(folder: Path) -> KarutaError:
    return KarutaError(
        "{folder} is not a match folder: it has no {file}. Give the folder that --out named.",
        folder=folder,
        file=OBSERVATIONS,
    )


def digest_of(observed: bytes, decided: bytes) -> str:
    # Line endings apart, since Git and some editors change them.
    return hashlib.sha256((observed + b"\0" + decided).replace(b"\r\n", b"\n")).hexdigest()
