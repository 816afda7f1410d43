"""Turns measurements into chances, by weights. `training.chances` fits those of the competitive game."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

WEIGHTS = Path(__file__).with_suffix(".json")
SUREST = 0.995  # a simulator cannot vouch for more


@cache
def fitted() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights


@dataclass(frozen=True)
class Features:
    """What was measured that bears on one question, such as whether a card was pressed."""

    question: str
    values: dict[str, float]

    @property
    def log_odds(self) -> float:
        weights = fitted()[self.question]
        return weights.get("bias", 0.0) + sum(weights[name] * value for name, value in self.values.items())

    @property
    def chance(self) -> float:
        return chance_of(self.log_odds)


def features(question: str, **values: Any) -> Features:
    return Features(question, {name: float(value) for name, value in values.items()})


def chance_of(log_odds: float) -> float:
    return min(max((1 + math.tanh(log_odds / 2)) / 2, 1 - SUREST), SUREST)


def logged(value: float, least: float, most: float) -> float:
    """A logarithm that stays within what the weights were fitted on."""
    return math.log(min(max(value, least), most))
