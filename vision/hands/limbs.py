"""The thin parts of a player's shape, and the hand at the end of each."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.field import Points
from referee.events import Side
from vision.hands.foreground import HEAD_MM, TINT, Box, Silhouettes, from_thick_mm
from vision.hands.owners import seat
from vision.hands.strokes import Pose
from vision.view.top import VIEW_MM, Array, Shot, TopView, bounds, grown, opened

LIMB_PX = 450 / VIEW_MM**2  # three fingertips showing from under a head
CLEAR_OF_HEAD_MM = 20.0  # ears, a nose and a fringe stick out less than this
SHOULDER_MM = 65.0  # and a shoulder less than this
PALM_MM = 120.0  # from the fingertips to the middle of the palm
FINGERS_MM = 35.0  # the pads that meet a card
TAPE_MM = 18.0  # a strip of tape parts a fingertip from its hand by this much
SKIN_TINT = 0.15  # in log colour ratio: one hand's colour, from knuckles to nails
SKIN_WEIGHT = np.array([0.15, 1, 1], np.float32)  # a hand is shaded all over, so brightness says little


@dataclass(frozen=True)
class Limb:
    shot: int
    side: Side
    box: Box
    mask: Array
    behind: Array  # the back line
    tone: Array
    paper: Array
    from_head_mm: Array
    attached: bool  # to its player, as a card that has flown off is not


def limbs_of(
    index: int, shot: Shot, side: Side, body: Array, behind: Array, scene: Silhouettes, skin: Array | None
) -> Iterator[Limb]:
    if not (body & ~behind).any():
        return
    from_head = _from_head_mm(shot, body, behind, scene, skin)
    thin = body & (from_head > 2 * VIEW_MM)
    for contour in cv2.findContours(thin.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) < 0.8 * LIMB_PX:
            continue
        x, y, width, height = cv2.boundingRect(contour)
        box = np.s_[y : y + height, x : x + width]
        filled = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, 1, cv2.FILLED, offset=(-x, -y))
        mask = (filled > 0) & thin[box]
        if (from_head[box][mask & ~behind[box]] > CLEAR_OF_HEAD_MM).any():
            tone = scene.tones_of(shot, box)
            attached = bool(from_head[box][mask].min() <= 4 * VIEW_MM or behind[box][mask].any())
            yield Limb(index, side, box, mask, behind[box], tone, scene.papery(tone), from_head[box].copy(), attached)


def _from_head_mm(shot: Shot, body: Array, behind: Array, scene: Silhouettes, skin: Array | None) -> Array:
    # Hair the colour of the mat shows only in patches.
    bulk = ~opened(~body[::2, ::2], 6)
    beyond = (behind & ~scene.top.visible)[::2, ::2]
    if skin is not None:
        box = bounds(body[::2, ::2])
        tone = scene.tones_of(
            shot, np.s_[2 * box[0].start : 2 * box[0].stop : 2, 2 * box[1].start : 2 * box[1].stop : 2]
        )
        bare = np.zeros_like(bulk)
        bare[box] = bulk[box] & (lengths((tone - skin) * (0.2, 1, 1)) < SKIN_TINT)
        # A bald or fair head is still a head.
        if cv2.distanceTransform(bare.view(np.uint8), cv2.DIST_L2, 3).max() * 2 * VIEW_MM < HEAD_MM:
            bulk &= ~opened(bare, 3)
    return from_thick_mm(bulk | beyond, scene.top.visible[::2, ::2], halved=True)


def flesh_of(limb: Limb, skin: Array | None, paper: Array) -> Array:
    flesh = limb.mask & ~limb.paper
    if skin is not None:
        from_skin, from_paper = (lengths((limb.tone - colour) * SKIN_WEIGHT) for colour in (skin, paper))
        # Blurred fingers are a blend of skin and whatever is under them.
        span = float(np.linalg.norm((skin - paper) * SKIN_WEIGHT))
        flesh = limb.mask & (from_skin < max(SKIN_TINT, 0.6 * span)) & (from_skin < from_paper + TINT / 2)
        if span < 1.5 * TINT:
            return opened(limb.mask & (from_skin < SKIN_TINT), 3)
    # The rim of a card in flight is a blend too.
    return opened(flesh & ~grown(opened(limb.mask & limb.paper, 9), 9), 3)


def pose_of(limb: Limb, flesh: Array, top: TopView, time_s: float) -> Pose | None:
    flesh = flesh & ~limb.behind
    if flesh.sum() < LIMB_PX:
        return None
    box = bounds(flesh)
    _, labels = cv2.connectedComponents(grown(flesh[box], TAPE_MM / 2).view(np.uint8))
    pieces = labels[flesh[box]].astype(np.intp)
    areas = np.bincount(pieces)
    kept = areas[pieces] >= max(LIMB_PX, min(0.4 * areas.max(), 6 * LIMB_PX))
    if not kept.any():
        return None
    points, from_head = top.mm[limb.box][flesh][kept], limb.from_head_mm[flesh][kept]
    origin = seat(limb.side, top)
    # Beside a head, the fingers may point across rather than away.
    free_mm = 0.5 * np.minimum(from_head, 50)
    end = int((lengths(points - origin) + free_mm).argmax())
    axis = _unit(points[end] - origin)
    arm = top.mm[limb.box][limb.mask & ~limb.paper | flesh][::2]
    for _ in range(2):
        away = lengths(arm - points[end])
        hand = arm[away < 0.7 * PALM_MM]
        wrist = arm[(away > 0.8 * PALM_MM) & (away < 1.8 * PALM_MM) & ((arm - points[end]) @ axis < 0)]
        if len(wrist) > 30 and len(hand):
            axis = _unit(hand.mean(axis=0) - wrist.mean(axis=0))
        end = int(np.where(lengths(points - points[end]) < PALM_MM, points @ axis + free_mm, -np.inf).argmax())
    if from_head[end] < CLEAR_OF_HEAD_MM:
        return None
    near = lengths(points - points[end]) < 1.3 * PALM_MM
    fingers = points[near & ((points - points[end]) @ axis > -FINGERS_MM)]
    # Weighted softly, so that the tip does not jump from finger to finger.
    middle = np.average(points[near], axis=0, weights=np.exp(np.minimum((points[near] - points[end]) @ axis, 0) / 20))
    return Pose(
        time_s, middle + axis * ((points[end] - middle) @ axis), axis, fingers, points[near], float(from_head[end])
    )


def lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors) @ np.ones(vectors.shape[-1], vectors.dtype)))


def _unit(vector: Points) -> Points:
    return vector / max(float(np.hypot(*vector)), 1e-9)
