"""The hands in one view, read off the finder's maps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.field import Points
from vision.hands.finder import HAND, PERSON, POINTINGS, TIPS, TRUNK, WAY
from vision.view.masks import VIEW_MM, Array
from vision.view.top import TopView

MAP_MM = 2 * VIEW_MM
FAINTEST = 0.2  # a fingertip that scores less is not worth following
SAME_TIP_MM = 30.0
FIST_MM2 = 2500.0  # a child's
HAND_MM = 160.0  # from the fingertips to the wrist, less a little
HAND_WIDTH_MM = 65.0  # either side of its axis, with the thumb out
FINGERS_MM = 35.0  # the pads that meet a card
ARM_MM, ARM_STEP_MM = 650.0, 26.0  # from the fingertips to the shoulder


@dataclass(frozen=True)
class Detection:
    """One hand at one moment. Places are in millimetres on the mat."""

    time_s: float
    tip: Points  # the middle of the leading fingertips
    axis: Points  # from the wrist to the fingertips, of length one
    fingers: Points  # the places that the finger pads cover
    hand: Points  # the places that the whole hand covers
    confidence: float = 1.0
    arm: Points = field(default_factory=lambda: np.zeros((0, 2)))  # for as far as it could be followed
    shoulder: complex = 0j  # where that would be, as x + iy
    body: complex | None = None  # the back of the head or trunk beside it, if one is in view


def detect(maps: Array, top: TopView, time_s: float, waiting: Sequence[Detection] = ()) -> list[Detection]:
    """The likeliest first. A hand that is just as it was among the `waiting` is not worked out again."""
    found: list[Detection] = []
    peaks = _peaks(maps[TIPS])
    for confidence, at, pointing in (*peaks, *_fists(maps, [at for _, at, _ in peaks])):
        tip = top.to_mm((2 * at.real + 0.5, 2 * at.imag + 0.5))
        axis = np.array([pointing.real, -pointing.imag])
        if not any(np.hypot(*(tip - other.tip)) < SAME_TIP_MM and axis @ other.axis > -0.2 for other in found):
            same = next((replace(each, time_s=time_s) for each in waiting if (each.tip == tip).all()), None)
            bare = Detection(time_s, tip, axis, tip[None], tip[None], confidence)
            found.append(same or _hand(maps, top, bare, at, pointing))
    return found


def _peaks(logits: Array) -> list[tuple[float, complex, complex]]:
    """Each one's score, its place in the maps, and the way that it points. Hands that meet head on stay two."""
    least = np.log(FAINTEST / np.sqrt(2) / (1 - FAINTEST))
    peaks = []
    for way, plane in enumerate(logits):
        highest = np.maximum(cv2.dilate(plane, np.ones((5, 5), np.uint8)), least, dtype=np.float32)
        for row, column in (divmod(at, plane.shape[1]) for at in np.flatnonzero(plane >= highest).tolist()):
            top, left = max(row - 2, 0), max(column - 2, 0)
            near = 1 / (1 + np.exp(-logits[:, top : row + 3, left : column + 3]))
            near[way - 2] = 0
            pointing = near.transpose(1, 2, 0) @ POINTINGS
            scores, overall = np.abs(pointing), complex(pointing.sum())
            moments = cv2.moments(np.maximum(scores - 0.3 * scores.max(), 0))
            at = complex(left, top) + complex(moments["m10"], moments["m01"]) / moments["m00"]
            peaks.append((float(scores.max()), at, overall / abs(overall)))
    return sorted((peak for peak in peaks if peak[0] >= FAINTEST), key=lambda peak: -peak[0])


def _fists(maps: Array, tips: list[complex]) -> Iterator[tuple[float, complex, complex]]:
    """As `_peaks`, for hands whose fingers are curled out of sight: the end that leads stands for the fingertips."""
    for outline in cv2.findContours((maps[HAND] > 0).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        shape = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, -1, offset=(-left, -top))
        rows, columns = np.argwhere(shape).T + np.array([[top], [left]])
        places = columns + 1j * rows
        if len(rows) * MAP_MM**2 <= FIST_MM2 or any(np.abs(places - tip).min() * MAP_MM < SAME_TIP_MM for tip in tips):
            continue
        if abs(pointing := -np.dot((1, 1j), maps[WAY][:, rows, columns]).mean()) < 0.4:
            continue
        pointing /= abs(pointing)
        along = (places / pointing).real
        at = complex(places[along > along.max() - 2].mean())
        beyond = at + 4 * pointing
        # Fingers that go on under a head or a sleeve are hidden, not curled.
        row, column = np.clip([round(beyond.imag), round(beyond.real)], 0, np.array(maps.shape[1:]) - 1)
        if maps[TRUNK, row, column] < 0:
            yield float(np.tanh(np.median(maps[HAND, rows, columns]) / 2)), at, complex(pointing)


def _hand(maps: Array, top: TopView, tip: Detection, at: complex, pointing: complex) -> Detection:
    reach = round(HAND_MM / MAP_MM)
    first_row, first_column = max(round(at.imag) - reach, 0), max(round(at.real) - reach, 0)
    near = maps[:, first_row : round(at.imag) + reach + 1, first_column : round(at.real) + reach + 1]
    rows, columns = np.nonzero(near[HAND] > 0)
    places, ways = columns + first_column + 1j * (rows + first_row), np.dot((1, 1j), near[WAY][:, rows, columns])
    offsets = (places - at) / pointing * MAP_MM
    # Of two hands that overlap, each part runs back to its own wrist.
    own = (offsets.real < 10) & (np.abs(offsets.imag) < HAND_WIDTH_MM) & ((ways / -pointing).real > 0.3)
    own &= offsets.real > -HAND_MM
    if own.sum() > 4:
        pointing -= 2 * ways[own].mean()
        pointing /= abs(pointing)
    hand = np.vstack([top.to_mm(2 * np.column_stack([places[own].real, places[own].imag]) + 0.5), tip.tip])
    axis = np.array([pointing.real, -pointing.imag])
    arm, heading = _arm(maps, at, -complex(pointing))
    arm_mm = top.to_mm(2 * np.column_stack([arm.real, arm.imag]) + 0.5)
    # Where the arm is lost to sight, it is taken to go straight on.
    back = heading.conjugate()
    shoulder = complex(*arm_mm[-1]) + back * (ARM_MM - ARM_STEP_MM * len(arm))
    fingers = hand[(hand - tip.tip) @ axis > -FINGERS_MM]
    # Blur smears the fingertips of a fast hand, which is no less a hand for that.
    confidence = max(tip.confidence, 0.5 * min(len(hand) * MAP_MM**2 / (2 * FIST_MM2), 1))
    return Detection(tip.time_s, tip.tip, axis, fingers, hand, confidence, arm_mm, complex(shoulder))


def _arm(maps: Array, at: complex, heading: complex) -> tuple[Array, complex]:
    """Follows an arm back from its fingertips, under any other that crosses it. Also gives its last heading."""
    points, lost = [at], 0
    while len(points) * ARM_STEP_MM < ARM_MM and lost < 4:
        point = points[-1] + heading * ARM_STEP_MM / MAP_MM
        places, ways = [], 0j
        # In plain Python, which is quicker than NumPy for so few.
        for place in (point + 1j * heading * aside for aside in range(-6, 7)):
            row, column = round(place.imag), round(place.real)
            inside = 0 <= row < maps.shape[1] and 0 <= column < maps.shape[2]
            if inside and maps.item(PERSON, row, column) > 0 > maps.item(TRUNK, row, column):
                way = complex(maps.item(WAY.start, row, column), maps.item(WAY.start + 1, row, column))
                if (way / heading).real > 0.35:
                    places.append(place)
                    ways += way
        lost = 0 if len(places) > 1 else lost + 1
        if not lost:
            point, heading = sum(places) / len(places), heading + ways / len(places)
            heading /= abs(heading)
        points.append(point)
    kept = np.array(points[: len(points) - lost])
    # A forearm and an upper arm bend either side of the straight way to the shoulder.
    heading += (kept[-1] - at) * MAP_MM / (ARM_MM / 2)
    return kept, heading / abs(heading)
