"""What a sync tool leaves when a match is changed on two computers: second files, and second folders."""

import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.folder import DECISIONS, NEW_OBSERVATIONS, OBSERVATIONS, log_at, match_id, record
from karuta.store.formats.decisions import SAME_ONSET_S, Decision, last_id, point_of, standing
from karuta.store.formats.record import MatchRecord
from karuta.store.locks import turn
from referee.messages import Message


@dataclass(frozen=True)
class Edition:
    """One folder of a match, of which there may be several."""

    folder: Path
    id: str
    rank: tuple[int, ...]  # the highest has gone furthest

    @classmethod
    def of(cls, folder: Path, match: MatchRecord) -> "Edition":
        played = 0 if match["finished"] else len(match["rounds"])
        decided = len(files.contents(folder / DECISIONS))
        # A sync tool lengthens the name of the one that it sets aside.
        rank = len(match["deals"]), match["finished"], played, decided, -len(folder.name)
        return cls(folder, match_id(folder, match), rank)


def counted(editions: Iterable[Edition]) -> dict[Path, list[Path]]:
    """The folder that stands for each match, with its copies."""
    by_id: dict[str, list[Edition]] = defaultdict(list)
    for edition in editions:
        by_id[edition.id].append(edition)
    ranked = (sorted(group, key=lambda edition: edition.rank, reverse=True) for group in by_id.values())
    return {first.folder: [copy.folder for copy in copies] for first, *copies in ranked}


@dataclass(frozen=True)
class Conflict:
    message: str
    decisions: int = 0  # how many could be taken in


def conflicts(folder: Path, copies: Iterable[Path] = ()) -> Iterator[Conflict]:
    """`copies` are other folders of the same match."""
    for path in _logs(folder, copies):
        try:
            count = _made_by_people(_lacking(folder, path))
        except KarutaError as error:
            yield Conflict(str(error))
            continue
        if count:
            yield Conflict(
                Message(
                    "{path} holds decisions that this match lacks: {count}. Take them in on its page, or with `karuta "
                    "merge`.",
                    path=path,
                    count=count,
                ),
                count,
            )
    for path in _twins(folder, OBSERVATIONS):
        if not set(files.contents(path).splitlines()) <= set(files.contents(folder / OBSERVATIONS).splitlines()):
            yield Conflict(
                Message(
                    "{path} holds play that this match lacks. If it is the right one, name it {observations}.",
                    path=path,
                    observations=OBSERVATIONS,
                )
            )


def take_in(folder: Path, copies: Iterable[Path] = ()) -> int:
    """Adds the decisions that the match lacks, and returns how many. The other files are left as they are."""
    count = 0
    for path in _logs(folder, copies):
        with turn(folder):
            try:
                lacking = list(_lacking(folder, path))
            except KarutaError:  # it is damaged, which `conflicts` goes on saying
                continue
            if lacking:
                record(folder, *lacking)
            count += _made_by_people(lacking)
    return count


def _made_by_people(lacking: Iterable[Decision]) -> int:
    return sum("at" in entry or entry["what"] != "undo" for entry in lacking)


def _twins(folder: Path, name: str) -> list[Path]:
    """Each tool has its own way: `decisions (1).jsonl`, `decisions-LAPTOP.jsonl`, `decisions.jsonl.conflict1`."""
    found = folder.glob(f"*{Path(name).stem}*.jsonl*")
    return sorted(path for path in found if path.name not in (name, NEW_OBSERVATIONS) and path.name[0] != ".")


def _logs(folder: Path, copies: Iterable[Path]) -> list[Path]:
    return [*_twins(folder, DECISIONS), *(copy / DECISIONS for copy in copies)]


def _lacking(folder: Path, path: Path) -> Iterator[Decision]:
    """The other log's entries that ours has not, with the ids that they get in ours."""
    log = log_at(folder / DECISIONS)
    unpaired: dict[str, deque[object]] = defaultdict(deque)
    for entry in log:
        unpaired[_key(entry)].append(entry.get("id"))
    ours, ids, latest = standing(log), dict[str, object](), last_id(log)
    for theirs in log_at(path):
        entry = theirs | {"value": ids.get(str(theirs.get("value")))} if theirs.get("what") == "undo" else theirs
        if theirs.get("what") in ("moved", None) or (entry["what"] == "undo" and entry["value"] is None):
            continue  # where a video lies on another computer is nothing to this one
        if paired := unpaired[_key(entry)]:
            ids[str(theirs.get("id"))] = paired.popleft()
            continue
        ids[str(theirs.get("id"))] = latest = latest + 1
        yield entry | {"id": latest}
        if _outdated(entry, ours):  # the later of two holds, and this one would now stand last
            yield {"id": latest + 1, "what": "undo", "value": latest}
            latest += 1


def _key(entry: Decision) -> str:
    return json.dumps({name: value for name, value in entry.items() if name != "id"}, sort_keys=True)


def _outdated(entry: Decision, ours: Sequence[Decision]) -> bool:
    def apart_s(other: Decision) -> float:
        times = [each.get("onset_s") for each in (entry, other)]
        first, second = (time_s if isinstance(time_s, int | float) else 0 for time_s in times)
        return abs(first - second)

    return any(
        point_of(other) == point_of(entry)
        and apart_s(other) <= SAME_ONSET_S
        and str(other.get("at", "")) > str(entry.get("at", ""))
        for other in ours
    )
