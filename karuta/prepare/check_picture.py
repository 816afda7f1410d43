"""The picture by which a person checks a calibration."""

import cv2
import numpy as np

from calibration.field import ROWS, Calibration, Points
from referee.events import is_nameless
from vision.cards.picture import Image
from vision.layout.survey import Survey

_LONGEST_PX = 2400
_COLOURS = {"A": (0, 150, 255), "B": (255, 170, 0)}  # orange and blue, which colour-blind eyes tell apart
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def draw_survey(image: Image, survey: Survey) -> Image:
    """Both territories with their rows, each card with its poem's number, and any other field with its number."""
    scale = min(max(1.0, 1280 / max(image.shape)), _LONGEST_PX / max(image.shape))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    canvas = np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=method), np.uint8)
    field = survey.calibration
    card_px = float(np.linalg.norm(np.diff(field.to_px([(0, 0), (37, 37)]), axis=0))) * scale

    def line(px: Points, colour: tuple[int, int, int], width: int) -> None:
        sixteenths = (((px + 0.5) * scale - 0.5).clip(-1e5, 1e5) * 16).round().astype(np.int32)
        cv2.polylines(canvas, [sixteenths], True, colour, width, cv2.LINE_AA, 4)

    def label(text: str, px: Points, colour: tuple[int, int, int], size: float) -> None:
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 1)
        x, y = (px * scale + (-width / 2, height / 2)).clip((0, height), np.array(canvas.shape[1::-1]) - (width, 3))
        cv2.rectangle(canvas, (int(x) - 1, int(y) - height - 1), (int(x) + width + 1, int(y) + 2), colour, -1)
        cv2.putText(canvas, text, (int(x), int(y)), cv2.FONT_HERSHEY_SIMPLEX, size, _BLACK, 1, cv2.LINE_AA)

    for other in survey.others:
        line(_band(other, -other.half_depth_mm, other.half_depth_mm), _WHITE, 1)
    for side, sign in (("A", -1), ("B", 1)):
        for row in range(ROWS):
            near, far = (sign * (field.row_y_mm(row) + half * field.card_height_mm) for half in (-0.5, 0.5))
            line(_band(field, near, far), _WHITE, 1)
        line(_band(field, sign * field.gap_mm / 2, sign * field.half_depth_mm), _COLOURS[side], 2)
        label(side, field.to_px((0, sign * (field.half_depth_mm + 35))), _COLOURS[side], max(card_px / 50, 0.8))
    for card in survey.cards:
        line(survey.outlines_px[card.poem], _COLOURS[card.side], 1)
    for card in survey.cards:
        corners = survey.outlines_px[card.poem]
        # At the foot of the card, so that the first words can still be read.
        foot = 0.25 * corners.mean(axis=0) + 0.75 * corners[2:].mean(axis=0)
        label("?" if is_nameless(card.poem) else str(card.poem), foot, _COLOURS[card.side], max(card_px / 130, 0.4))
    return canvas


def _band(field: Calibration, near_mm: float, far_mm: float) -> Points:
    """The border of a strip of the field, in enough points to follow the lens's curve."""
    corners = np.array([(-1, near_mm), (1, near_mm), (1, far_mm), (-1, far_mm)]) * (field.half_width_mm, 1)
    return field.to_px(np.linspace(corners, np.roll(corners, -1, axis=0), 16, axis=1).reshape(-1, 2))
