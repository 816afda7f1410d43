"""What is wrong with a set-up, and what to do about it."""

from collections.abc import Sequence

import numpy as np

from calibration.field import Calibration, FieldSizes
from calibration.fit import FittedField
from referee.events import SIDES, PlacedCard

SMALLEST_CARD_PX = 36.0  # card height at which kana begin to blur together
SLOWEST_FPS = 49.0  # a hand crosses a card in about 20 ms
_WIDTH_SLACK = 0.035  # the cards give the scale to about 1%, and millimetres are no offence
_ROUGH_MM = 10.0  # the gap between two rows
_CORNERS = ("A's left", "A's right", "B's left", "B's right")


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
) -> tuple[str, ...]:
    """`fitted` is None for corners marked by hand."""
    said = []
    width, height = calibration.size
    hidden = [
        name
        for name, (x, y) in zip(_CORNERS, calibration.corners_px, strict=True)
        if not (-1 < x < width and -1 < y < height)
    ]
    if hidden:
        said.append(f"A corner of the field is out of view ({', '.join(hidden)}). Move the camera back, or re-aim it.")
    if (smallest := smallest_card_px(calibration)) < SMALLEST_CARD_PX:
        said.append(
            f"The cards are too small to read reliably: {smallest:.0f} pixels tall, where {SMALLEST_CARD_PX:.0f} are "
            "needed. Move the camera closer or more nearly overhead, or record at a higher resolution."
        )
    measured = 2 * calibration.half_width_mm
    if abs(measured / sizes.width_mm - 1) > _WIDTH_SLACK:
        said.append(
            f"The field is too {'wide' if measured > sizes.width_mm else 'narrow'}: about {measured / 10:.0f} cm, "
            f"not {sizes.width_mm / 10:.0f} cm. Lay the outer cards again, or set the size of your cards."
        )
    if calibration.mirrored:
        said.append(
            "The picture is mirrored. That is allowed for, but it is better to turn the camera's mirroring off."
        )
    if other_fields:
        said.append(f"{other_fields + 1} fields are in view. Choose with --field, where 1 is the most central.")
    empty = [side for side in SIDES if all(card.side != side for card in cards)]
    if not cards:
        said.append("No card could be read between these corners.")
    elif empty:
        said.append(f"{empty[0]}'s territory has no cards, so its place is taken from the usual sizes.")
    if fitted and fitted.edges_marked < 2:
        said.append("Cards mark only one side of the field, so the other is a guess. Check it, or give --corners.")
    if fitted and fitted.rows_guessed:
        said.append("The cards are too few to show which rows they lie in. Check the rows, or give --corners.")
    if calibration.error_mm > _ROUGH_MM and not empty:
        remedy = (
            "Lay more cards in straight rows, or give --corners."
            if fitted
            else "The rows do not fit the corners given."
        )
        said.append(f"The corners may be {calibration.error_mm:.0f} mm off. {remedy}")
    if doubtful:
        said.append(f"These cards were hard to read, so check them: poem {', '.join(map(str, doubtful))}.")
    return tuple(said)


def frame_rate_advice(fps: float) -> tuple[str, ...]:
    if fps >= SLOWEST_FPS:
        return ()
    return (f"The frame rate is low: at {fps:.0f} fps close takes will often be flagged. Record at 60 fps or more.",)
