"""What is wrong with a set-up, and what to do about it."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibration.field import Calibration, FieldSizes
from calibration.fit import FittedField
from referee.events import SIDES, PlacedCard, is_nameless
from referee.messages import LIST, Message, join

SMALLEST_CARD_PX = 36.0  # card height at which kana begin to blur together
UNREADABLE_PX = 24.0  # and below which many cards are known only by their paper
SLOWEST_FPS = 49.0  # a hand crosses a card in about 20 ms
_WIDTH_SLACK = 0.035  # the cards give the scale to about 1%, and millimetres are no offence
_ROUGH_MM = 10.0  # the gap between two rows
_CORNERS = (Message("A's left"), Message("A's right"), Message("B's left"), Message("B's right"))


def smallest_card_px(calibration: Calibration) -> float:
    """The height of the smallest card that the field could hold, counted along its more squashed side."""
    at = calibration.corners_mm * 0.9
    spans = [np.linalg.norm(calibration.to_px(at + step) - calibration.to_px(at), axis=1) for step in np.eye(2)]
    return float(np.min(spans)) * calibration.card_height_mm


def advice(
    calibration: Calibration,
    cards: Sequence[PlacedCard],
    sizes: FieldSizes,
    fitted: FittedField | None,
    other_fields: int,
    doubtful: Sequence[int],
) -> Iterator[str]:
    """`fitted` is None for corners marked by hand."""
    width, height = calibration.size
    hidden = [
        name
        for name, (x, y) in zip(_CORNERS, calibration.corners_px, strict=True)
        if not (-1 < x < width and -1 < y < height)
    ]
    if hidden:
        yield Message(
            "A corner of the field is out of view ({corners}). Move the camera back, or re-aim it.",
            corners=join(hidden, LIST),
        )
    if (smallest := smallest_card_px(calibration)) < SMALLEST_CARD_PX:
        yield Message(
            "The cards are too small to read reliably: {size} pixels tall, where {needed} are needed. Move the "
            "camera closer or more nearly overhead, or record at a higher resolution.",
            size=f"{smallest:.0f}",
            needed=f"{SMALLEST_CARD_PX:.0f}",
        )
    if nameless := sum(is_nameless(card.poem) for card in cards):
        yield Message(
            "Cards that were seen and not read: {count}. Each is named when it is taken, or by a photo given with "
            "--layout.",
            count=nameless,
        )
    measured = 2 * calibration.half_width_mm
    # An edge that is that uncertain says nothing of how the cards were laid.
    if abs(measured - sizes.width_mm) > max(
        _WIDTH_SLACK * sizes.width_mm, calibration.error_mm * (smallest < SMALLEST_CARD_PX)
    ):
        yield Message(
            "The field is too {how}: about {measured} cm, not {width} cm. Lay the outer cards again, or set the "
            "size of your cards.",
            how=Message("wide" if measured > sizes.width_mm else "narrow"),
            measured=f"{measured / 10:.0f}",
            width=f"{sizes.width_mm / 10:.0f}",
        )
    if calibration.mirrored:
        yield Message(
            "The picture is mirrored. That is allowed for, but it is better to turn the camera's mirroring off."
        )
    if other_fields:
        yield Message(
            "{count} fields are in view. Choose with --field, where 1 is the most central.", count=other_fields + 1
        )
    empty = [side for side in SIDES if all(card.side != side for card in cards)]
    if not cards:
        yield Message("No card could be read between these corners.")
    elif empty:
        yield Message("{side}'s territory has no cards, so its place is taken from the usual sizes.", side=empty[0])
    if fitted and fitted.edges_marked < 2:
        yield Message("Cards mark only one side of the field, so the other is a guess. Check it, or give --corners.")
    if fitted and fitted.rows_guessed:
        yield Message("The cards are too few to show which rows they lie in. Check the rows, or give --corners.")
    if calibration.error_mm > _ROUGH_MM and not empty:
        remedy = (
            Message("Lay more cards in straight rows, or give --corners.")
            if fitted
            else Message("The rows do not fit the corners given.")
        )
        yield Message("The corners may be {error} mm off. {remedy}", error=f"{calibration.error_mm:.0f}", remedy=remedy)
    if doubtful:
        yield Message(
            "These cards were hard to read, so check them: poem {poems}.", poems=", ".join(map(str, doubtful))
        )


def frame_rate_advice(fps: float) -> tuple[str, ...]:
    if fps >= SLOWEST_FPS:
        return ()
    return (
        Message(
            "The frame rate is low: at {fps} fps close takes will often be flagged. Record at 60 fps or more.",
            fps=f"{fps:.0f}",
        ),
    )
