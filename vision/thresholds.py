"""The thresholds that a club may need to change for its own hall."""

from dataclasses import dataclass

from referee.messages import BadValue


@dataclass(frozen=True)
class Thresholds:
    watch_s: float = 2.5  # after the onset, how long a stroke may take to begin; the longest kimariji is heard by then
    patience_s: float = 15.0  # and how long while the read card still lies untouched, as it may among beginners
    taking_mm_s: float = 700.0  # a hand that comes faster than this is taking, not tidying
    follow_through_s: float = 0.8  # after the first touch, how long the taking movement goes on
    press_mm: float = 0.09  # the smallest shift of a card that counts as a press, where the picture is that steady
    over_line_mm: float = 20.0  # how far past the back line fingertips must seem to be, given their height

    def __post_init__(self) -> None:
        for name, most in _MOST.items():
            if not 0 < getattr(self, name) <= most:
                raise BadValue("{name} must be above 0 and at most {most}", name=name, most=most)


_MOST = {
    "watch_s": 30,
    "patience_s": 120,
    "taking_mm_s": 5000,
    "follow_through_s": 3,
    "press_mm": 0.5,
    "over_line_mm": 100,
}
