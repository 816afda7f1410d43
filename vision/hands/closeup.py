"""A close look at one hand with MediaPipe, where the hand is slow and sharp."""

import cv2
import numpy as np

from calibration.field import Points
from vision.frame import Image
from vision.hands.detections import Detection
from vision.hands.landmarks import FINGERTIPS, INDEX_KNUCKLE, LITTLE_KNUCKLE, THUMB_TIP, WRIST, JointFinder
from vision.view.steady import Closeup

CROP_PX = 256
CROP_MM = 380.0  # a hand with its wrist, and room round it
TIP_PX = np.array([128.0, 60.0])  # where the fingertips are put in the crop


def right_by_joints(seen: Detection, closeup: Closeup, find_hands: JointFinder) -> float:
    """1 for a clear right hand, -1 for a clear left one, and 0 if MediaPipe finds none."""
    crop = _crop(seen, closeup)
    for trust in (1.0, 0.5):
        for hand in find_hands(crop if trust == 1 else _stretched(crop)):
            points = hand.points
            tips = points[FINGERTIPS].mean(axis=0)
            if np.linalg.norm(tips - TIP_PX) > 50 or points[WRIST, 1] < tips[1] + 35:
                continue
            # Joints that the model has put where no hand is are guesses, and so is their order.
            joints = _on_mat(points, seen)
            off_hand = np.linalg.norm(joints[1:, None] - seen.hand, axis=-1).min(axis=1) > 15
            on_hand = np.interp(off_hand.sum(), [6, 13], [1, 0.2])
            # With the thumb out of sight the model invents one, close in, on either side.
            index, little = points[[INDEX_KNUCKLE, LITTLE_KNUCKLE]] - points[WRIST]
            across = index - little
            thumb_out = (points[THUMB_TIP] - points[INDEX_KNUCKLE]) @ across / max(across @ across, 1)
            thumbed = np.interp(thumb_out, [0.3, 0.65], [0.25, 1])
            # The back of the hand is up, so the order of the knuckles tells the side better than the model's label.
            knuckles = np.sign(index[0] * little[1] - index[1] * little[0])
            return float(trust * on_hand * thumbed * (0.7 * knuckles + 0.6 * (hand.right - 0.5)))
    return 0.0


def _on_mat(crop_px: Points, seen: Detection) -> Points:
    offsets = (crop_px - TIP_PX) * CROP_MM / CROP_PX
    return np.asarray(seen.tip + offsets[:, :1] * (seen.axis[1], -seen.axis[0]) - offsets[:, 1:] * seen.axis)


def _crop(seen: Detection, closeup: Closeup) -> Image:
    """The hand with its fingers up, as seen from above. A mirrored picture is put right on the way."""
    corners_px = np.array([[0.0, 0], [CROP_PX, 0], [0, CROP_PX]])
    source = closeup.to_px(_on_mat(corners_px, seen))
    warp = cv2.getAffineTransform(source, corners_px.astype(np.float32))
    return np.asarray(cv2.warpAffine(closeup.image, warp, (CROP_PX,) * 2, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def _stretched(crop: Image) -> Image:
    """Dark skin, and skin the colour of the mat, show their shape only with more contrast."""
    light, *colour = cv2.split(cv2.cvtColor(cv2.GaussianBlur(crop, (3, 3), 0), cv2.COLOR_BGR2LAB))
    light = cv2.createCLAHE(3.0, (3, 3)).apply(light)
    return np.asarray(cv2.cvtColor(cv2.merge([light, *colour]), cv2.COLOR_LAB2BGR), np.uint8)
