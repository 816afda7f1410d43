"""Looks at a live mat between rounds, for the pages and the built-in reader."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from calibration.field import Points
from karuta.watch.competitive.mat import MatKeeper, in_sight, without_read
from karuta.watch.watcher import Sight
from referee.competitive.timeline import NEW_DEAL_CARDS
from referee.events import Layout
from vision.frame import Frame
from vision.hands.landmarks import JointFinder
from vision.layout.survey import FULL_DEAL
from vision.layout.tidy import Stillness, hands_are_back
from vision.layout.tracker import LayoutTracker

# A survey takes a second or two, and following cards that are known takes a twentieth of that.
SURVEY_EVERY_S = 3.0  # while there is no field
LASTING_S = 6.0  # a briefer change may be the first take, whose poem is about to be named
UNCHANGED_EVERY_S = 120.0  # for a set-up that has had advice. Seldom, since a ruling must wait for a survey to end
MOVED_PX = 6.0
RELIT = 0.15  # in log brightness


class Preview:
    def __init__(self, keeper: MatKeeper) -> None:
        self._keeper, self._stillness = keeper, Stillness()
        self._surveyed_s, self._changed_s = -np.inf, np.inf
        self._surveyed: set[int] = set()
        self._surveyed_px: Mapping[int, Points] = {}
        self._surveyed_light = 0.0
        self._latest: Sight | None = None
        self._tidied: tuple[LayoutTracker, LayoutTracker] | None = None  # the mat before a round, and tidy after it

    def before_the_deal(self, still: Frame, find_hands: JointFinder) -> Sight:
        keeper = self._keeper
        if keeper.has_field:
            keeper.follow(still)
        if self._survey_is_due(still):
            keeper.prepare(still)
            self._surveyed_s, self._changed_s, self._surveyed = still.time_s, np.inf, self._in_sight()
            self._surveyed_px = _sight(keeper.tracker).cards_px if keeper.has_field else {}
            self._surveyed_light = _light(still)
        if not keeper.has_field:
            return Sight(still.time_s, advice=keeper.advice)
        sight = _sight(keeper.tracker)
        tidy = bool(sight.cards_px) and self._left_alone(still, keeper.tracker, find_hands)
        return replace(sight, advice=keeper.advice, tidy=tidy)

    def after_a_round(
        self, still: Frame, read: Collection[int], poem: int | None, find_hands: JointFinder
    ) -> tuple[Sight, Layout | None]:
        """With the layout, if the round of `poem` has been tidied up."""
        if not self._left_alone(still, self._keeper.tracker, find_hands):
            return self._latest or _sight(self._keeper.tracker), None
        before = self._keeper.tracker
        since = self._tidied[1] if self._tidied and self._tidied[0] is before else None
        tracker, whole = self._keeper.peek(still, read, since)
        self._latest, layout = _sight(tracker), without_read(tracker.layout(), read)
        tidy = whole and all(card.poem != poem for card in layout.cards)
        self._tidied = (before, tracker) if tidy else None
        return replace(self._latest, tidy=tidy), layout if tidy else None

    def forget(self) -> None:
        """The cards have been put right since the last preview."""
        self._tidied = None

    def _left_alone(self, still: Frame, tracker: LayoutTracker, find_hands: JointFinder) -> bool:
        calibration = tracker.calibration
        at_rest = self._stillness.at_rest(still.image, calibration)
        return at_rest and hands_are_back(still.image, calibration, find_hands)

    def _in_sight(self) -> set[int]:
        return in_sight(self._keeper.tracker.layout()) if self._keeper.has_field else set()

    def _survey_is_due(self, still: Frame) -> bool:
        keeper, since_s = self._keeper, still.time_s - self._surveyed_s
        if not keeper.has_field:
            return since_s > SURVEY_EVERY_S
        now = self._in_sight()
        imperfect = bool(keeper.advice) or len(keeper.tracker.layout().cards) < FULL_DEAL
        relaid = len(now) <= len(self._surveyed) / 2 or len(now - self._surveyed) >= NEW_DEAL_CARDS
        if not (relaid or (imperfect and self._changed(still))):
            self._changed_s = np.inf
            return imperfect and since_s > UNCHANGED_EVERY_S
        self._changed_s = min(self._changed_s, still.time_s)
        return still.time_s - self._changed_s > LASTING_S

    def _changed(self, still: Frame) -> bool:
        """Whether the cards, the camera or the light are otherwise than at the last survey."""
        now, then = _sight(self._keeper.tracker).cards_px, self._surveyed_px
        moved = now.keys() != then.keys() or any(np.abs(now[poem] - then[poem]).max() > MOVED_PX for poem in now)
        return moved or abs(_light(still) - self._surveyed_light) > RELIT


def _light(still: Frame) -> float:
    return float(np.log(np.median(still.image[::16, ::16]) + 1))


def _sight(tracker: LayoutTracker) -> Sight:
    calibration = tracker.calibration
    cards_px = {poem: calibration.to_px(outline) for poem, outline in tracker.outlines().items()}
    return Sight(tracker.layout().time_s, cards_px, np.array(calibration.corners_px))
