"""Pictures that are drawn here, so that their truth is exact."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.field import Calibration
from vision.hands.detections import Detection

SIZE = (1280, 960)
FIELD = Calibration.from_corners([[205, 734], [1075, 734], [1075, 226], [205, 226]], SIZE)  # a pixel is a millimetre
CORNERS = np.array([[-26, 36.5], [26, 36.5], [26, -36.5], [-26, -36.5]])
PLACES = {
    n + 1: np.array([x, y]) for n, (x, y) in enumerate((x, y) for x in (-409, 355, 409) for y in (-134, -51, 51, 134))
}
OUTLINES = {poem: place + CORNERS for poem, place in PLACES.items()}
MAT, SKIN = (110, 160, 160), (120, 150, 205)
WEAVE = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 40, SIZE[::-1]), (0, 0), 2)[..., None]


@dataclass
class Still:
    time_s: float
    image: np.ndarray


def arm(image, shoulder, tip, skin):
    along = (tip - shoulder) / np.linalg.norm(tip - shoulder)
    across = np.array([along[1], -along[0]])
    fingers = [((back, 1.05 * aside), (95, aside), 17) for back, aside in ((16, -28), (8, -9), (14, 10), (32, 28))]
    parts = [*fingers, ((85, -62), (150, -25), 20), ((115, 0), (140, 0), 78), ((170, 0), (800, 0), 58)]
    for shade, thinner in ((0.75, 0), (1, 6)):
        for *ends, width in parts:
            points = (FIELD.to_px(tip - back * along + aside * across).round().astype(int) for back, aside in ends)
            cv2.line(image, *points, [shade * each for each in skin], width - thinner, cv2.LINE_AA)


def picture(moved=None, tip=None, shake=(0, 0), light=1.0, skin=SKIN, roll_deg=0.0, zoom=1.0):
    image = np.clip(MAT + WEAVE, 0, 255).astype(np.uint8)
    for poem, place in PLACES.items():
        ink = cv2.GaussianBlur(np.random.default_rng(poem).random((73, 52)), (0, 0), 1.5) > 0.53
        face = cv2.cvtColor(cv2.GaussianBlur(np.where(ink, 70, 225).astype(np.uint8), (0, 0), 0.7), cv2.COLOR_GRAY2BGR)
        x, y = FIELD.to_px(place + (moved or {}).get(poem, 0)) - (25.5, 36)
        shift = np.float32([[1, 0, x], [0, 1, y]])
        cv2.warpAffine(face, shift, SIZE, image, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)
    if tip is not None:
        arm(image, np.array([100.0, -620.0]), tip, skin)
    if any(shake) or roll_deg or zoom != 1:
        camera = cv2.getRotationMatrix2D((640, 480), roll_deg, zoom) + np.array([[0, 0, shake[0]], [0, 0, shake[1]]])
        image = cv2.warpAffine(image, camera, SIZE, flags=cv2.INTER_CUBIC)
    return cv2.convertScaleAbs(image, alpha=light)


def detection(time_s, x, y=0.0):
    tip = np.array([x, y])
    return Detection(time_s, tip, np.array([0.0, 1.0]), tip[None], tip[None])
