"""Left or right, from the hand that stayed behind: it rests to one side, and the playing hand in the middle."""

import numpy as np

from referee.events import Side
from vision.contact.measurements import Evidence
from vision.hands.foreground import WHOLE
from vision.hands.limbs import SKIN_TINT, SKIN_WEIGHT
from vision.view.top import VIEW_MM, Array, opened

HAND_PX = 1500 / VIEW_MM**2  # four fingers
APART_MM = 110.0  # two resting hands are further apart than this
ASIDE_MM = 140.0  # a hand this far from the middle is on its own side of the body
BESIDE_MM = 70.0  # and one this far probably is
SAME_TONE = 0.1


def right_hand_left_its_place(seen: Evidence, side: Side, skin: Array, time_s: float) -> float:
    """1 if it was the right hand that was away at `time_s`, -1 if the left, and nearer 0 if that is unclear."""
    top, scene = seen.top, seen.scene
    forward = 1 if side == "A" else -1
    behind = (-forward * top.mm[..., 1] > top.calibration.half_depth_mm - 10) & top.visible
    rest = scene.tones_of(seen.bout.rest[-1], WHOLE)
    from_skin, from_mat = (np.linalg.norm((rest - colour) * SKIN_WEIGHT, axis=-1) for colour in (skin, scene.mat))
    hands = opened(behind & (from_skin < np.minimum(SKIN_TINT, 0.7 * from_mat)) & ~scene.covered_at_rest, 4)
    stayed, gone = hands.copy(), np.zeros(top.shape, bool)
    for index in {seen.cards.shot_at(time_s + later_s) for later_s in (-0.05, 0.02)}:
        now = scene.tones_of(seen.bout.shots[index], WHOLE)
        same = np.linalg.norm((now - rest) * (0.5, 1, 1), axis=-1) < SAME_TONE
        bare = np.linalg.norm((now - scene.mat) * SKIN_WEIGHT, axis=-1) < from_mat / 2
        stayed &= same
        gone |= hands & bare & ~same
    stayed_x, gone_x = (_across_mm(forward * top.mm[opened(mask, 4)][:, 0]) for mask in (stayed, gone))
    if stayed_x is not None and gone_x is not None:
        return float(np.sign(gone_x - stayed_x)) if abs(gone_x - stayed_x) > APART_MM else 0.0
    # The head often hides the one in the middle.
    aside_mm = gone_x if stayed_x is None else -stayed_x
    if aside_mm is None or abs(aside_mm) < (ASIDE_MM if gone_x is None else BESIDE_MM):
        return 0.0
    return float(np.sign(aside_mm)) * (1.0 if abs(aside_mm) > ASIDE_MM else 0.5)


def _across_mm(x_mm: Array) -> float | None:
    """How far to the player's right these places are, if they make one hand."""
    if len(x_mm) < HAND_PX:
        return None
    low, middle, high = np.percentile(x_mm, [8, 50, 92])
    return float(middle) if high - low < APART_MM + 20 else None
