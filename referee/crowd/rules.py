"""The house rules that every game for many hands has."""

from dataclasses import dataclass

from referee.messages import check_ranges


@dataclass(frozen=True)
class CrowdRules:
    # Hands this close together are a tie, unless one is seen to lie under the other.
    tie_s: float = 0.0
    # Whether a player who has touched a wrong card may go on to take the right one.
    take_after_fault: bool = True
    # A fact whose chance lies between these two is doubtful.
    doubtful_above: float = 0.1
    doubtful_below: float = 0.9

    def __post_init__(self) -> None:
        check_ranges(self, tie_s=(0, 1), doubtful_above=(0, 0.5), doubtful_below=(0.5, 1))

    def doubtful(self, chance: float) -> bool:
        return self.doubtful_above < chance < self.doubtful_below
