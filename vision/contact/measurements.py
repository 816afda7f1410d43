"""Everything measured in one bout, and what is concluded from it."""

from dataclasses import dataclass
from typing import Literal

from referee.events import SIDES, Side
from vision.contact.card_motion import CardWatch
from vision.contact.departures import departures
from vision.hands.arms import follow
from vision.hands.foreground import Silhouettes
from vision.hands.skins import Skins
from vision.hands.strokes import Stroke
from vision.thresholds import Thresholds
from vision.view.segments import Bout
from vision.view.top import TopView


class Evidence:
    def __init__(self, top: TopView, bout: Bout, thresholds: Thresholds, skins: Skins) -> None:
        self.top = top
        self.bout = bout
        self.thresholds = thresholds
        self.scene = Silhouettes(top, bout)
        arms = follow(top, bout, self.scene, skins)
        self.strokes = arms.strokes
        self.skins = {side: skins.of(side, self.scene) for side in SIDES}
        self.owners = arms.owners
        self.cards = CardWatch(top, bout, self.scene, arms.owners)
        self.departures = departures(top, bout, self.cards, self.scene, arms.owners)


@dataclass(frozen=True)
class Contact:
    """A hand met a card, or drove it through another."""

    card: int
    player: Side
    stroke: Stroke | None  # None where the player's own head or body hid the hand
    time_s: float
    sigma_s: float
    sure: float
    player_sure: float = 1.0
    part: Literal["hand", "arm"] = "hand"
    through: int | None = None
    unmoved: bool = False  # known only from the jolt of a hand that landed there
    heading_deg: float = 0.0


@dataclass(frozen=True)
class Exit:
    card: int
    time_s: float
    sigma_s: float
    sure: float
