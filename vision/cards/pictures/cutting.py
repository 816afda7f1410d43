"""Cuts the cards of an unknown deck out of a photo. They must lie apart, on something plain."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.field import Points, homography_between, project, turns
from vision.cards.picture import CARD_MM, Floats, Image, Picture, area, overlap
from vision.cards.pictures.descriptors import Size, cut, frame_of

_LONGEST_PX = 1800
_SMALLEST_PX = 45  # the square root of a card's area at that size
_SHAPE = CARD_MM[1] / CARD_MM[0]
_THUMBNAIL: Size = (26, 36)
_RIM = 3  # pixels of mat round a thumbnail, so that the card's edge is in it
_ALIKE = 0.5  # correlation of a card with the average of its deck
_MOST_ROUNDS = 12


def cards_in(image: Image) -> list[Points]:
    """Each one's corners as it is read: top left, top right, bottom right, bottom left."""
    picture = Picture(image)
    quads = _of_one_size(list(_outlined(image)))
    if len(quads) <= 1 and (whole := _scan(image, quads)) is not None:
        return [whole] if image.shape[0] > image.shape[1] else _upright(picture, [whole])
    quads = _upright(picture, quads)
    return _completed(picture, quads) if len(quads) > 2 else quads


def _scan(image: Image, quads: Sequence[Points]) -> Points | None:
    """A picture that is cropped to one card. Inside it, a robe or a screen may be four-sided too."""
    whole = _long_way_down(frame_of((image.shape[1], image.shape[0])))
    shaped = abs(np.log(max(image.shape[:2]) / min(image.shape[:2]) / _SHAPE)) < 0.04
    on_a_mat = any(0.3 < area(quad) / area(whole) < 0.75 for quad in quads)
    return whole if shaped and not on_a_mat else None


def _outlined(image: Image) -> Iterator[Points]:
    zoom = min(_LONGEST_PX / max(image.shape), 1)
    small = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    for mask in _masks(np.asarray(small, np.uint8)):
        contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for contour, (*_, parent) in zip(contours, tree[0] if contours else (), strict=True):
            if parent >= 0 or cv2.contourArea(contour) < _SMALLEST_PX**2 or len(hull := cv2.convexHull(contour)) < 4:
                continue
            quad = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), float).reshape(-1, 2)
            quad = _long_way_down(quad if turns(quad)[0] > 0 else quad[::-1])
            sides = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
            even = (sides < 1.2 * np.roll(sides, 2)).all() and area(quad) > 0.9 * sides[0] * sides[1]
            shaped = 1.08 < sides[1::2].sum() / sides[::2].sum() < 1.85
            if even and shaped and cv2.contourArea(contour) > 0.92 * area(quad) < 0.8 * mask.size:
                yield (quad + 0.5) / zoom - 0.5


def _masks(image: Image) -> Iterator[Image]:
    """Whatever differs from the mat, in edges or in colour, by several measures. No one of them suits every mat."""
    level = np.log(cv2.medianBlur(image, 3).astype(np.float32) + 20)
    for softness in (0.8, 1.8):
        soft = cv2.GaussianBlur(level, (0, 0), softness)
        slope = cv2.magnitude(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1)).max(axis=2) * softness
        for least in (0.12, 0.2, 0.32, 0.5):
            yield _solid(slope > least, round(softness))
    blue, green, red = cv2.split(cv2.blur(level, (3, 3)))
    tones = np.dstack([green / 4, red - green, green - blue])
    mat = np.median(np.concatenate([tones[0], tones[-1], tones[:, 0], tones[:, -1]]), axis=0)
    apart = np.linalg.norm(tones - mat, axis=2)
    for least in (0.06, 0.1, 0.16):
        yield _solid(apart > least, 0)


def _solid(marked: NDArray[np.bool_], halo_px: int) -> Image:
    """Closed outlines are filled, and what only hangs on to them is shaken off."""
    mask = marked.astype(np.uint8)
    cv2.drawContours(mask, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, -1)
    opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13)))
    return np.asarray(cv2.erode(opened, np.ones((2 * halo_px + 1,) * 2, np.uint8)), np.uint8)


def _long_way_down(quad: Points) -> Points:
    sides = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
    return quad if sides[1::2].sum() >= sides[::2].sum() else np.roll(quad, 1, axis=0)


def _of_one_size(quads: Sequence[Points]) -> list[Points]:
    """One for each place, of the size at which the most places have one."""
    places: list[list[Points]] = []
    for quad in quads:
        reach = 0.12 * np.sqrt(area(quad))
        same = (each for each in places if np.linalg.norm(_turned_like(quad, each[0]) - each[0], axis=1).max() < reach)
        if place := next(same, None):
            place.append(_turned_like(quad, place[0]))
        else:
            places.append([quad])
    if not places:
        return []
    sizes, votes = np.log([area(place[0]) for place in places]), np.array([len(place) for place in places])
    near = np.abs(sizes - sizes[:, None]) < 0.4
    kept: list[Points] = []
    for index in np.argsort(-votes):
        quad = np.median(places[index], axis=0)
        if near[(near @ np.sqrt(votes)).argmax(), index] and all(overlap(quad, other) < 0.2 for other in kept):
            kept.append(quad)
    return kept


def _turned_like(quad: Points, other: Points) -> Points:
    return min(quad, np.roll(quad, 2, axis=0), key=lambda each: float(np.abs(each - other).sum()))


def _upright(picture: Picture, quads: Sequence[Points]) -> list[Points]:
    """The figure sits at the bottom, and is darker and more colourful than the writing."""

    def weight_below(quad: Points) -> float:
        thumbnail = np.log(cut(picture, quad, _THUMBNAIL)[3:-3, 3:-3].astype(np.float32) + 20)
        ends = thumbnail[:11], thumbnail[-11:]
        top, bottom = (float(end.std(axis=(0, 1)).mean() + np.diff(end).std(axis=(0, 1)).sum()) for end in ends)
        return bottom - top

    return [quad if weight_below(quad) >= 0 else np.roll(quad, 2, axis=0) for quad in quads]


def _thumbnail(picture: Picture, quad: Points, margin: int = _RIM) -> Floats:
    return np.asarray(np.log(cut(picture, quad, _THUMBNAIL, margin).astype(np.float32) + 20), np.float32)


def _completed(picture: Picture, quads: list[Points]) -> list[Points]:
    """Adds the cards whose outline was broken. They look like the average card, and lie beside one that was found."""
    average = np.asarray(np.mean([_thumbnail(picture, quad) for quad in quads], axis=0), np.float32)
    margin, fresh = round(1.7 * _THUMBNAIL[1]), quads
    for _ in range(_MOST_ROUNDS):
        added = []
        for quad in fresh:
            to_photo = homography_between(frame_of(_THUMBNAIL, margin), quad)
            likeness = cv2.matchTemplate(_thumbnail(picture, quad, margin), average, cv2.TM_CCOEFF_NORMED)
            peaks = np.argwhere((likeness > _ALIKE) & (likeness == cv2.dilate(likeness, np.ones((21, 15), np.uint8))))
            for y, x in peaks:
                guess = project(to_photo, frame_of(_THUMBNAIL, _RIM) + np.array([x, y]))
                if all(map(picture.shows, guess)) and all(overlap(guess, other) < 0.15 for other in quads):
                    quads.append(guess := _lined_up(picture, guess, average))
                    added.append(guess)
        if not (fresh := added):
            break
    return quads


def _lined_up(picture: Picture, quad: Points, average: Floats) -> Points:
    wanted, seen = average.mean(axis=2), _thumbnail(picture, quad, 2 * _RIM).mean(axis=2)
    warp = np.array([[1, 0, _RIM], [0, 1, _RIM]], np.float32)
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3
    try:
        _, warp = cv2.findTransformECC(wanted, seen, warp, cv2.MOTION_EUCLIDEAN, stop, None, 1)  # type: ignore[call-overload]
    except cv2.error:
        return quad
    return project(
        homography_between(frame_of(_THUMBNAIL, 2 * _RIM), quad),
        frame_of(_THUMBNAIL, _RIM) @ warp[:, :2].T + warp[:, 2],
    )
