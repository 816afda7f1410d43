"""decisions.jsonl: what people decided. Nothing is ever taken out of it, and an undo is one more entry."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from karuta.store import files
from referee.questions import ROUND, Question

Decision = dict[str, Any]
# Judging again may move an onset, by a second if it was typed. Real readings are over twice this far apart.
SAME_ONSET_S = 1.5
SAME_INSTANT_S = 0.01
DEEPEST, LARGEST = 10, 2**53  # beyond the second, a browser cannot count


def read_decisions(path: Path, data: bytes) -> list[Decision]:
    log = []
    for number, record in files.records(path, data):
        if not _ordinary(record, DEEPEST):
            raise files.damaged(path, number)
        log.append(record)
    return log


def _ordinary(value: Any, depth: int) -> bool:
    """Entries of a later version are passed over, but none holds what could not be shown or reckoned with."""
    if isinstance(value, dict | list):
        return depth > 0 and all(
            _ordinary(each, depth - 1) for each in (value.values() if isinstance(value, dict) else value)
        )
    return not isinstance(value, int | float) or abs(value) < LARGEST


def last_id(log: Sequence[Decision]) -> int:
    return max((entry["id"] for entry in log if isinstance(entry.get("id"), int)), default=0)


def standing(log: Sequence[Decision]) -> list[Decision]:
    """Those not undone. An undo can itself be undone."""
    undone = set[str]()
    kept = []
    for decision in reversed(log):
        if repr(decision.get("id")) in undone:
            continue
        if decision.get("what") == "undo":
            undone.add(repr(decision.get("value")))
        else:
            kept.append(decision)
    return kept[::-1]


def undone_last(log: Sequence[Decision]) -> tuple[Decision, Decision] | None:
    """The undo that a redo would take back, and its decision. There is none once something else has been decided."""
    by_id, redone = {repr(entry.get("id")): entry for entry in log}, set[str]()
    for entry in takewhile(lambda entry: entry.get("what") in ("undo", "moved"), reversed(log)):
        target = by_id.get(repr(entry.get("value")), {}) if entry["what"] == "undo" else {}
        if target.get("what") == "undo":
            redone.add(repr(target.get("id")))
        elif target and type(entry.get("id")) is int and repr(entry["id"]) not in redone:
            return entry, target
    return None


def done_last(log: Sequence[Decision]) -> Decision | None:
    """What an undo would take back. Where a video lies is nothing that anyone did to the match."""
    deeds = (each for each in reversed(standing(log)) if each.get("what") != "moved")
    return next((each for each in deeds if type(each.get("id")) is int), None)


def point_of(decision: Decision) -> str:
    """Of two decisions about one round on the same point, the later holds."""
    value = decision.get("value")
    which = [value.get(key) for key in ("doubt", "was", "at_mm")] if isinstance(value, dict) else None
    return repr((decision.get("what"), decision.get("player"), any(which or ()) and which))


def accepted(decision: Decision, corrections: Sequence[Question]) -> bool:
    return any(each.what == decision.get("what") and each.accepts(decision.get("value")) for each in corrections)


def onset_of(decision: Decision, onsets: Sequence[float], within_s: float = SAME_ONSET_S) -> float | None:
    """The onset of the round that a decision is about."""
    named = decision.get("onset_s")
    if not isinstance(named, int | float):
        return None
    nearest = min(onsets, key=lambda onset: abs(onset - named), default=None)
    return nearest if nearest is not None and abs(nearest - named) <= within_s else None


def added_rounds(decisions: Sequence[Decision], onsets: Sequence[float], *, filmed: bool) -> list[float]:
    """The onsets of the rounds that people added. Judging a video again may find one, and it is then that round."""
    added: list[float] = []
    for decision in decisions:
        if accepted(decision, [ROUND]) and isinstance(onset_s := decision.get("onset_s"), int | float):
            found = onset_of(decision, onsets, SAME_ONSET_S if filmed else SAME_INSTANT_S)
            if found is None and onset_of(decision, added, SAME_INSTANT_S) is None:
                added.append(round(onset_s, 6))
    return added


def by_round(
    decisions: Sequence[Decision], onsets: Sequence[float], corrections: Sequence[Question]
) -> dict[float, list[Decision]]:
    found: dict[float, list[Decision]] = {}
    for decision in decisions:
        if accepted(decision, corrections) and (onset_s := onset_of(decision, onsets)) is not None:
            found.setdefault(onset_s, []).append(decision)
    return found
