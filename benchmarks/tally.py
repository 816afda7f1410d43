"""Counts how a judged match agrees with its truth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Record = Mapping[str, Any]
SAME_ROUND_S = 1.5
SAME_TOUCH_S = 0.25


def verdict(played: Record) -> tuple[Any, ...]:
    breaches = {(each["player"], each["kind"]) for each in played["violations"]}
    judged = sorted(each for each in breaches if each[1] in ("false_start", "wrong_hand"))
    return played["poem"], played["taker"], played["faults"], played["sends"], judged


def _chances(ours: Record, real: Record) -> Iterator[tuple[float, bool]]:
    for fact in ours["evidence"]:
        if fact["type"] == "touch" and fact.get("movement", "taking") == "taking":
            near = (each for each in real["touches"] if abs(each["t_s"] - fact["time_s"]) < SAME_TOUCH_S)
            yield fact.get("sure", 1.0), any(each["poem"] == fact["poem"] for each in near)


@dataclass
class Tally:
    rounds: int = 0
    right: int = 0
    flagged: int = 0
    confidently_wrong: int = 0
    counted_right: int = 0
    errors_s: list[float] = field(default_factory=list)  # of first contacts that were in view
    within: list[bool] = field(default_factory=list)  # the truth lay inside the stated uncertainty
    contests: list[tuple[float, bool]] = field(default_factory=list)  # gap in ms, and whether the taker was right
    chances: list[tuple[float, bool]] = field(default_factory=list)  # of each touch, and whether it was real
    misses: list[str] = field(default_factory=list)

    def add(self, name: str, truth: Record, match: Record) -> None:
        for real in truth["rounds"]:
            ours = next((r for r in match["rounds"] if abs(r["onset_s"] - real["onset_s"]) < SAME_ROUND_S), None)
            right = ours is not None and verdict(ours) == verdict(real)
            flagged = ours is not None and ours["needs_review"]
            counted = ours is not None and ours["cards_after"] == real["cards_after"]
            self.rounds += 1
            self.right += right
            self.flagged += flagged
            self.confidently_wrong += not right and not flagged
            self.counted_right += counted
            if flagged or not right or not counted:
                state = (
                    ("right" if right else "wrong")
                    + (", flagged" if flagged else "")
                    + ("" if counted else ", miscounted")
                )
                doubts = " ".join(doubt["code"] for doubt in ours["doubts"]) if ours else "missed"
                self.misses.append(f"{name} round {real['number']} ({real['kind']}): {state} {doubts}")
            self.chances += _chances(ours, real) if ours else []
            if real["kind"] == "contest":
                self.contests.append((real["gap_ms"], ours is not None and ours["taker"] == real["taker"]))
            if ours and ours["contact_s"] and real["contact_s"] and not real["hidden"]:
                self.errors_s.append(abs(ours["contact_s"] - real["contact_s"]))
                self.within.append(self.errors_s[-1] <= ours["contact_plus_minus_s"])

    def __str__(self) -> str:
        def share(count: int, of: int) -> str:
            return f"{count}/{of} ({count / of:.1%})" if of else "none"

        lines = [
            f"right: {share(self.right, self.rounds)}",
            f"wrong without a flag: {share(self.confidently_wrong, self.rounds)}",
            f"flagged: {share(self.flagged, self.rounds)}",
            f"counts right: {share(self.counted_right, self.rounds)}",
            f"contacts inside their stated uncertainty: {share(sum(self.within), len(self.within))}",
        ]
        if self.errors_s:
            median, worst = 1000 * np.percentile(self.errors_s, [50, 95], method="higher")
            lines.append(f"contact error: median {median:.1f} ms, 95th percentile {worst:.1f} ms")
        for label, close in (("under 20 ms", True), ("20 ms or more", False)):
            calls = [right for gap_ms, right in self.contests if (gap_ms < 20) == close]
            lines.append(f"contests {label} apart: {share(sum(calls), len(calls))}")
        for band in range(5):
            if given := [each for each in self.chances if min(int(5 * each[0]), 4) == band]:
                claimed, real = np.mean(given, axis=0)
                lines.append(f"{len(given)} touches given {claimed:.0%} on average: {real:.0%} were real")
        return "\n".join(lines)
