"""Competitive karuta. Its watcher fills much of this package, and is only put together here."""

from collections.abc import Callable
from contextlib import closing
from functools import cache
from typing import Literal

from karuta.errors import KarutaError, missing_runtime
from karuta.models.hands import hand_model
from karuta.store.formats.header import Header
from karuta.watch.competitive.mat import MatKeeper
from karuta.watch.competitive.rounds import Rounds
from karuta.watch.watcher import Setup, Watcher
from referee.events import SIDES
from referee.messages import Message
from vision.hands.landmarks import BadModel, JointFinder, MediaPipeHands, has_mediapipe, no_hands


def verse(header: Header) -> Literal["upper"]:
    return "upper"


def watcher(setup: Setup) -> Watcher:
    footage, journal, settings = setup.footage, setup.journal, setup.settings
    keeper = MatKeeper(
        footage, settings.field, setup.calibration, setup.field_number, journal.warn, setup.misread, setup.photographed
    )
    hands = {side: hand for side in SIDES if (hand := setup.header.hands[side])}
    return Rounds(footage, journal, keeper, _hand_finder(setup), hands, settings.touch)


def _hand_finder(setup: Setup) -> Callable[[], JointFinder]:
    """Loaded when first needed, so that a video with no field in it is refused before any download."""

    @cache
    def loaded() -> JointFinder:
        if not has_mediapipe():
            setup.journal.warn(
                Message(
                    "This computer has no MediaPipe, so left and right hands are not told apart. A touch with the "
                    "wrong hand is not seen."
                )
            )
            return no_hands
        own = setup.settings.models.hand_model
        try:
            return setup.stack.enter_context(closing(MediaPipeHands(hand_model(own))))
        except BadModel:
            remedy = (
                Message("Name a hand_landmarker.task file in models.hand_model")
                if own
                else Message("Run `karuta models --again`")
            )
            raise KarutaError("The hand model cannot be loaded. {remedy}.", remedy=remedy) from None
        except OSError as error:
            raise KarutaError(missing_runtime(error)) from None

    return loaded
