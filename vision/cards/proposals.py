"""Places that may hold a card, found in two ways that fail differently. Each is a quadrilateral, clockwise."""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike

from calibration.field import Points, turns
from vision.cards.picture import CARD_MM, FACE_H, FACE_MM, FACE_W, USUAL_EDGE_MM, Image, Picture, area, whiteness

_SMALLEST_PX = 16  # the square root of a face's area, below which no kana can be read
_LONGEST_SIDE_PX = 2600  # a card that is readable only in a larger picture is not worth the time


def _scales(picture: Picture) -> Iterator[tuple[int, Image]]:
    longest, shortest = max(picture.image.shape[:2]), min(picture.image.shape[:2])
    for times in range(12):
        if longest / 2**times <= _LONGEST_SIDE_PX and shortest / 2**times >= _SMALLEST_PX:
            yield 2**times, picture.halved(times)


def _lightness(grey: Image, span_px: int) -> Image:
    """Brightness as a share of the surroundings'. Closing keeps a shadow's edge where it is, so that cancels."""
    ground = cv2.morphologyEx(cv2.blur(grey, (2, 2)), cv2.MORPH_CLOSE, np.ones((span_px, span_px), np.uint8))
    return np.asarray(cv2.divide(grey, ground, scale=255), np.uint8)


def _quadrilateral(contour: MatLike, least_fill: float, smallest_px: float) -> Points | None:
    hull = cv2.convexHull(contour)
    if len(hull) < 4:
        return None
    quad = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), np.float64).reshape(-1, 2)
    if len(quad) != 4 or cv2.contourArea(contour) < least_fill * area(quad):
        return None
    quad = quad if turns(quad)[0] > 0 else quad[::-1]
    return quad if could_be_card(quad, smallest_px) else None


def could_be_card(quad: Points, smallest_px: float = _SMALLEST_PX) -> bool:
    """Whether a card could look like this, from up to about 65 degrees off its axis."""
    sides = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
    if not sides.min() > smallest_px / 2:
        return False
    sines = turns(quad) / (sides * np.roll(sides, -1))
    sines *= np.sign(sines[0])  # a mirrored card goes round the other way
    return bool(sines.min() > 0.55 and sides.max() < 3.6 * sides.min() and (sides < 1.5 * np.roll(sides, 2)).all())


def papers_in(mask: Image, smallest_px: float, largest_px: float) -> Iterator[Points]:
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, contour in enumerate(contours):
        if len(contour) >= 4 and tree[0, index, 3] < 0 and smallest_px**2 < cv2.contourArea(contour) < largest_px**2:
            quad = _quadrilateral(contour, 0.72, min(smallest_px, _SMALLEST_PX))
            if quad is not None:
                yield quad


def paper_masks(image: Image) -> Iterator[Image]:
    white = whiteness(image)
    lightness = _lightness(white, 13)
    for share in (0.68, 0.85):
        yield np.asarray(cv2.threshold(lightness, 255 * share, 255, cv2.THRESH_BINARY)[1], np.uint8)
    # On a dark ground the edge is no darker than what lies beyond it.
    brightest = cv2.blur(cv2.dilate(white, np.ones((15, 15), np.uint8)), (9, 9))
    yield np.asarray(cv2.threshold(cv2.divide(white, brightest, scale=255), 190, 255, cv2.THRESH_BINARY)[1], np.uint8)


def by_paper(picture: Picture, smallest_px: float = _SMALLEST_PX) -> Iterator[list[Points]]:
    """Light four-sided patches, each closed in by something darker. One list for each range of sizes."""
    for scale, image in _scales(picture):
        yield [quad * scale for mask in paper_masks(image) for quad in papers_in(mask, smallest_px, 130)]
    # A scan cropped to one card.
    whole = (FACE_MM + USUAL_EDGE_MM) / CARD_MM * picture.size - 0.5
    if could_be_card(whole):
        yield [whole]


def by_lettering(picture: Picture) -> Iterator[list[Points]]:
    """Blocks of small dark marks. These survive an edge that is pale, broken by glare or partly covered."""
    for scale, image in _scales(picture):
        blue, green, red = cv2.split(image)
        lightness = _lightness(np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8), 9)
        yield [quad * scale for share in (0.6, 0.78) for quad in _blocks((lightness < 255 * share).astype(np.uint8))]


def _blocks(ink: Image) -> Iterator[Points]:
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(ink)
    marks = ((boxes[:, 2:4].max(axis=1) <= 30) & (boxes[:, 4] >= 4)).astype(np.uint8)[np.asarray(labels, np.int32)]
    for span in (5, 8, 12):  # bridges the space between kana, but not that between cards
        joined = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (span, span)))
        for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            sized = len(contour) > 12 and (3 * span) ** 2 < cv2.contourArea(contour) < (13 * span) ** 2
            if sized and (quad := _round_block(contour)) is not None:
                yield quad


def _round_block(contour: MatLike) -> Points | None:
    """The smallest parallelogram round a block of lettering, grown by the usual margins."""
    hull = cv2.convexHull(contour).reshape(-1, 2).astype(np.float64)
    angles = np.radians(np.arange(0, 180, 2))
    normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    extent = hull @ normals.T
    low, high = extent.min(axis=0), extent.max(axis=0)
    areas = np.outer(high - low, high - low) / (np.abs(np.sin(angles[:, None] - angles)) + 1e-6)
    i, j = np.unravel_index(areas.argmin(), areas.shape)
    if cv2.contourArea(contour) < 0.5 * areas[i, j]:
        return None
    bounds = np.array([(low[i], low[j]), (high[i], low[j]), (high[i], high[j]), (low[i], high[j])])
    quad = np.linalg.solve(normals[[i, j]], bounds.T).T
    quad = quad.mean(axis=0) + (quad - quad.mean(axis=0)) * (FACE_W + FACE_H) / (37 + 59)  # a block is 37 x 59 mm
    quad = quad if turns(quad)[0] > 0 else quad[::-1]
    return np.asarray(quad, np.float64) if could_be_card(quad) else None
