"""decisions.jsonl: what people decided. Nothing is ever taken out of it, and an undo is one more entry."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from karuta.store import files
from referee.questions import Question

Decision = dict[str, Any]
# Judging again may move an onset, by a second if it was typed. Real readings are over twice this far apart.
SAME_ONSET_S = 1.5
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


def accepted(decision: Decision, corrections: Sequence[Question]) -> bool:
    return any(each.what == decision.get("what") and each.accepts(decision.get("value")) for each in corrections)


def onset_of(decision: Decision, onsets: Sequence[float]) -> float | None:
    """The onset of the round that a decision is about."""
    named = decision.get("onset_s")
    if not isinstance(named, int | float):
        return None
    nearest = min(onsets, key=lambda onset: abs(onset - named), default=None)
    return nearest if nearest is not None and abs(nearest - named) <= SAME_ONSET_S else None


def by_round(
    decisions: Sequence[Decision], onsets: Sequence[float], corrections: Sequence[Question]
) -> dict[float, list[Decision]]:
    found: dict[float, list[Decision]] = {}
    for decision in decisions:
        if accepted(decision, corrections) and (onset_s := onset_of(decision, onsets)) is not None:
            found.setdefault(onset_s, []).append(decision)
    return found
