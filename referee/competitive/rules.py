"""The choices that the regulations leave open, and how much doubt is too much."""

from dataclasses import dataclass

from referee.messages import check_ranges


@dataclass(frozen=True)
class Rules:
    # Touches this close are simultaneous. The regulations define no tolerance.
    tie_s: float = 0.0
    # Pushes within this angle go the same way: along a row, or across the rows.
    same_direction_deg: float = 45.0
    # Under half a card's width, two hands were on the same card, and neither was nearer.
    same_distance_mm: float = 26.0
    # An onset vaguer than this outlasts a whole stroke, so it cannot show a false start.
    false_start_onset_s: float = 0.5
    # The silence before the upper verse. A stroke made in it belongs to the coming poem.
    silence_s: float = 1.0
    # A reader's pace over the opening words, where it was not measured.
    syllable_s: float = 0.2
    # A fact whose chance lies between these two is doubtful.
    doubtful_above: float = 0.1
    doubtful_below: float = 0.9
    # A smaller doubt than that still counts, down to this chance, if the players acted as though it were so.
    faint_chance: float = 0.03
    # The points on which the regulations are silent.
    outside_force_voids_faults: bool = False
    arm_on_read_card_is_interference: bool = True
    flag_open_points: bool = True

    def __post_init__(self) -> None:
        check_ranges(
            self,
            tie_s=(0, 1),
            same_direction_deg=(0, 180),
            same_distance_mm=(0, 870),
            false_start_onset_s=(0, 0.99),
            silence_s=(0, 3),
            syllable_s=(0.01, 2),
            doubtful_above=(0, 0.5),
            doubtful_below=(0.5, 1),
            faint_chance=(0, 0.5),
        )

    def doubtful(self, chance: float) -> bool:
        return self.doubtful_above < chance < self.doubtful_below
