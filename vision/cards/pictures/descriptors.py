"""What is compared when a picture card is matched: its detail and its colours, with the light divided out."""

import cv2
import numpy as np

from calibration.field import Points, homography_between, project
from vision.cards.picture import Floats, Image, Picture, area

Size = tuple[int, int]

COARSE: Size = (20, 28)  # the figure and the blocks of writing: lines up from a fifth of a card away
FINE: Size = (40, 56)  # the strokes of the writing, which differ even between two men in black
RIM = 0.07  # of each side: left out, since it shows the mat as soon as the corners are a little off
_COLOUR = 1.2  # the weight of colour against detail


def frame_of(size: Size, margin: int = 0) -> Points:
    """The corners of a card that fills `size` pixels."""
    return np.asarray(np.array([[0, 0], [size[0], 0], size, [0, size[1]]]) - 0.5 + margin, float)


def cut(picture: Picture, corners: Points, size: Size, margin: int = 0) -> Image:
    """The card upright, with `margin` pixels of what lies round it."""
    shrink = np.sqrt(area(corners) / (size[0] * size[1]))
    over = 2 if shrink > 1.2 else 1
    times = int(np.log2(max(shrink / over * 1.3, 1)))
    matrix = homography_between(frame_of((size[0] * over, size[1] * over), margin * over), corners / 2**times)
    full = size[0] + 2 * margin, size[1] + 2 * margin
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    patch = cv2.warpPerspective(
        picture.halved(times), matrix, (full[0] * over, full[1] * over), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(cv2.resize(patch, full, interpolation=cv2.INTER_AREA), np.uint8)


def inner(size: Size) -> tuple[slice, slice]:
    x, y = (round(RIM * side) for side in size)
    return slice(y, size[1] - y), slice(x, size[0] - x)


def detail(patch: Image) -> Floats:
    """Edges and strokes, evened out so that a black robe does not drown the writing."""
    grey = cv2.GaussianBlur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 0.7)
    around = cv2.GaussianBlur(grey, (0, 0), 2.0)
    contrast = (grey - around) / (around + 25)
    return np.asarray(contrast / np.sqrt(cv2.GaussianBlur(contrast**2, (0, 0), 2.5) + 0.03**2), np.float32)


def look(patch: Image) -> Floats:
    """A unit vector. `patch` is the card without its rim."""
    small = cv2.resize(patch, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32) + 25
    blue, green, red = cv2.split(np.log(cv2.GaussianBlur(small, (0, 0), 0.8)))
    hues = [hue - hue.mean() for hue in (red - green, (red + green) / 2 - blue)]
    whole = np.concatenate([detail(patch).ravel(), *(2 * _COLOUR * hue.ravel() for hue in hues)])
    return np.asarray(whole / (np.linalg.norm(whole) + 1e-6), np.float32)


def lined_up(picture: Picture, corners: Points, wanted: Floats, size: Size) -> tuple[Points, float]:
    """Moves the corners to where the picture is most like `wanted`, the detail of a card without its rim."""
    margin = 6
    rows, columns = inner(size)
    warp = np.array([[1, 0, margin + columns.start], [0, 1, margin + rows.start]], np.float32)
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 3e-3
    try:
        likeness, found = cv2.findTransformECC(
            wanted, detail(cut(picture, corners, size, margin)), warp, cv2.MOTION_AFFINE, stop, None, 1
        )  # type: ignore[call-overload]
    except cv2.error:  # its way of saying that the two have nothing in common
        return corners, 0.0
    stretches = np.linalg.svd(found[:, :2], compute_uv=False)
    if not 0.6 < stretches[1] <= stretches[0] < 1.5 or np.linalg.det(found[:, :2]) < 0:
        return corners, 0.0
    in_patch = (frame_of(size) - (columns.start, rows.start)) @ found[:, :2].T + found[:, 2]
    return project(homography_between(frame_of(size, margin), corners), in_patch), float(likeness)
