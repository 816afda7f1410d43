"""One example to learn from, and how its truth is read off the capsules that people are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from simulator.body import Figure
from simulator.scene import Array

NOBODY, BODY, ARM, FINGERS = range(4)  # the last with the palm
IN_VIEW = 0.3  # of a hand: with this much showing, its fingertips are marked even where they are covered
LEADING_MM = 8.0  # fingertips this far behind the foremost still count towards the hand's tip


@dataclass(frozen=True)
class Example:
    """Seen from above, at the finder's scale."""

    view: bytes  # as JPEG, which is small, and spoils it as a video does
    rest: bytes
    truth: bytes  # as PNG: each pixel's part, and in 256ths of a turn the way along its arm to the body
    tips: Array  # a row for each hand: x, y, and the angle at which it points

    @classmethod
    def of(cls, view: Array, rest: Array, truth: Array, tips: Array, quality: int) -> "Example":
        now, then = (cv2.imencode(".jpg", each, (cv2.IMWRITE_JPEG_QUALITY, quality))[1] for each in (view, rest))
        return cls(now.tobytes(), then.tobytes(), cv2.imencode(".png", np.hstack(list(truth)))[1].tobytes(), tips)

    def opened(self) -> tuple[Array, Array, Array, Array]:
        """The view, the view at rest, the parts and the ways."""
        view, rest, truth = (
            np.asarray(cv2.imdecode(np.frombuffer(each, np.uint8), cv2.IMREAD_UNCHANGED))
            for each in (self.view, self.rest, self.truth)
        )
        return view, rest, truth[:, : view.shape[1]], truth[:, view.shape[1] :]


def draw_capsule(canvas: Array, capsule: Array, value: float) -> None:
    """`capsule` is the column, row, depth and radius of each end."""
    (x, y, _, radius), (far_x, far_y, _, far_radius) = (16 * capsule).tolist()
    length = max(np.hypot(far_x - x, far_y - y), 1e-6)
    across, down = (y - far_y) / length, (far_x - x) / length
    ends = ((x, y, radius), (far_x, far_y, far_radius), (far_x, far_y, -far_radius), (x, y, -radius))
    cv2.fillConvexPoly(canvas, np.array([(a + r * across, b + r * down) for a, b, r in ends], np.int32), value, shift=4)
    for a, b, r in ends[:2]:
        cv2.circle(canvas, (int(a), int(b)), int(r), value, -1, shift=4)


def topmost(capsules: Array, shape: tuple[int, int]) -> Array:
    """The number of the capsule that shows at each pixel, from 1."""
    canvas = np.zeros(shape, np.uint16)
    low, high = ((capsules[..., :2] + sign * capsules[..., 3:]) * sign for sign in (-1, 1))
    inside = (high.max(axis=1) > 0).all(axis=1) & (-low.max(axis=1) < shape[::-1]).all(axis=1)
    for index in np.argsort(-capsules[:, :, 2].mean(axis=1)):
        if inside[index]:
            draw_capsule(canvas, capsules[index], int(index) + 1)
    return canvas


def truth_of(
    figures: Sequence[Figure], capsules: Array, top: Array, to_view: Callable[[Array], Array], mm_px: float
) -> tuple[Array, Array]:
    """`capsules` are those of all the figures, in the picture. `top` is `topmost`, already seen from above."""
    parts, ways = np.full(len(capsules) + 1, BODY, np.uint8), np.zeros(len(capsules) + 1, complex)
    ends, shown = to_view(capsules[..., :2]) @ (1, 1j), np.bincount(top.ravel(), minlength=len(parts))
    radii = np.abs(to_view(capsules[..., :2] + capsules[..., 3:] * (1, 0)) @ (1, 1j) - ends)
    tips, first = [], 0
    for figure in figures:
        # What lies on the floor, as a towel may, is nobody.
        parts[first + 1 : first + 1 + len(figure.ends)][[not each[0, :, 2].any() for each in figure.ends]] = NOBODY
        for limb in figure.limbs:
            arm, hand = np.add(limb.arm, first), np.add(limb.hand, first)
            axis = (ends[hand[:4], 1] - ends[hand[:4], 0]).mean()
            axis /= abs(axis) + 1e-9
            parts[arm + 1], parts[hand + 1] = ARM, FINGERS
            ways[arm + 1], ways[hand + 1] = ends[arm, 0] - ends[arm, 1], -axis
            points = (ends[hand] + 0.6 * radii[hand] * axis).ravel()
            ahead = (points / axis).real
            tip = np.average(points, weights=np.exp((ahead - ahead.max()) * mm_px / LEADING_MM))
            tip += (ahead.max() - (tip / axis).real) * axis
            if shown[hand + 1].sum() > IN_VIEW * cv2.contourArea(_hull(points)) or _shows(top, tip - axis, hand):
                tips.append((tip.real, tip.imag, np.angle(axis)))
        first += len(figure.ends)
    parts[0] = NOBODY
    turns = (np.round(np.angle(ways) / (2 * np.pi) * 256).astype(int) % 256).astype(np.uint8)
    return np.stack([parts[top], turns[top]]), np.array(tips, np.float32).reshape(-1, 3)


def _hull(points: Array) -> Array:
    return np.asarray(cv2.convexHull(np.column_stack([points.real, points.imag]).astype(np.float32)))


def _shows(top: Array, point: complex, hand: Array) -> bool:
    row, column = round(point.imag), round(point.real)
    return 0 <= row < top.shape[0] and 0 <= column < top.shape[1] and top[row, column] in hand + 1
