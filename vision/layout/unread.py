"""Finds the fields in a still from cards that need not be readable: first the floor's plane, and then the rows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np

from calibration.arrange import Arrangement
from calibration.field import ROWS, Calibration, FieldSizes, Points
from calibration.fit import FittedField, fit_field, fit_fields, plane_of
from calibration.plane import Plane, card_shape, fit_plane, poses
from referee.events import NAMELESS, is_nameless
from vision.cards import proposals
from vision.cards.edges import snap
from vision.cards.glimpses import Glimpse, sure_names
from vision.cards.naming import CLEAR, NAMED, Named
from vision.cards.paper import Look, PaperMap
from vision.cards.picture import CARD_MM, FACE_MM, USUAL_EDGE_MM, Picture, area, outline, overlap
from vision.layout import rows
from vision.layout.advice import smallest_card_px

SMALLEST_PX = 7.0  # a card's height where the slant squashes it most; below this a row is one smear
_IN_FIELDS = 0.7  # of the paper in view, at least
_AIMED = 1.2  # fields from the middle of the picture, at most
_CLEAR_PX = 30.0  # a larger patch is no surer to be a card
_WIDEST = 1.2  # times the nominal width: the next match begins further off than this
_SEEDS = 24  # patches of paper round which others are sought
_HALL_MM = (1000, 480)  # how far from its nearest wing a field reaches
_SAME_SHAPE = 1.4  # how much more one way than the other perspective stretches a card, across a field
_SAME_FIELD = 4.0  # and how many times its area
_DEEPEST_SHADE = 0.6  # of the picture's usual brightness: paper is no darker
_LEAST_INK = 0.01  # the spread of a face's brightness, over its mean: lettering too blurred to read still mottles it
_INK_RANGE = 3.0  # times as much or as little, between the near end of a field and the far
_PLAIN_EDGE = 0.15  # of the face's whiteness: any deck's edge is darker by this, and no weave is
PAST_THE_EDGE_MM = 18.0  # how far out a card's middle may be, while the edge is still rough


def fields_by_paper(picture: Picture, read: Sequence[Points], sizes: FieldSizes) -> tuple[list[FittedField], Points]:
    """Each field, roughly, and the faces of all the cards. `read` are those of the cards that could be read."""
    faces = _alike(_seeds(picture), read)
    for passes in range(1, 5):
        if (count := len(faces)) < 2:
            return [], faces
        plane = _level(fit_plane(outlines_of(faces), picture.size, sizes), faces, sizes)
        seen = PaperMap(picture, plane.to_px, _HALL_MM, sizes)
        centres = seen.anywhere(seen.look_of(plane.to_mm(faces).mean(axis=1)))
        faces = _snapped(picture, _faces(plane, centres, sizes))
        if passes > 1 and len(faces) <= 1.1 * count:
            break
    return fit_fields(outlines_of(faces), picture.size, sizes, facing=_facing(faces, read)), faces


def refitted(picture: Picture, rough: FittedField, known: Points, sizes: FieldSizes) -> tuple[FittedField, Points]:
    """The field fitted again to every card in its rows. `known` are the faces of some."""
    fitted = rough
    for _ in range(3):
        calibration = fitted.calibration
        seen = map_of(picture, calibration, sizes)
        look = seen.look_of(calibration.to_mm(known).mean(axis=1))
        centres = _without_strays(in_rows(seen, look, calibration, 1.3 * sizes.card_width_mm), calibration)
        if len(centres) < 2:
            break
        settled, known = len(centres) == len(known), faces_at(picture, calibration, centres)
        numbers = np.array([calibration.row_at(y) for y in centres[:, 1]])
        arranged = Arrangement(
            plane_of(calibration), np.arange(len(known)), numbers, np.sign(centres[:, 1]), rough.rows_guessed
        )
        with suppress(ValueError):
            fitted = fit_field(arranged, outlines_of(known), sizes)
        if settled:
            break
    return fitted, known


def is_too_wide(fitted: FittedField, sizes: FieldSizes) -> bool:
    """Whether it has run on into the next match, as it may while the plane is rough."""
    return 2 * fitted.calibration.half_width_mm > _WIDEST * sizes.width_mm


def faces_in(picture: Picture, calibration: Calibration, known: Points, sizes: FieldSizes) -> Points:
    """The cards of a field whose corners were given."""
    seen = map_of(picture, calibration, sizes)
    look = first_look(picture, seen, calibration, calibration.to_mm(known).mean(axis=1))
    return faces_at(picture, calibration, in_rows(seen, look, calibration, PAST_THE_EDGE_MM)) if look else known[:0]


def named(picture: Picture, faces: Points, read: Mapping[int, Named]) -> dict[int, Points]:
    """Each face by its poem, or by a number of its own. `read` are cards that were found by their lettering."""
    glimpses = judged([Glimpse.of(picture, face).read(picture, face) for face in faces])
    numbered = {NAMELESS + 1 + n: each for n, each in enumerate(glimpses) if each.lettered}
    names = sure_names(numbered, ())
    cards = {names.get(card, card): faces[card - NAMELESS - 1] for card in numbered}
    for poem, card in read.items():
        same = [each for each, face in cards.items() if overlap(face, card.face) > 0.3]
        if poem not in cards and card.score >= (CLEAR if same else NAMED) and all(map(is_nameless, same)):
            cards = {each: face for each, face in cards.items() if each not in same} | {poem: card.face}
    return cards


def off_centre(calibration: Calibration) -> float:
    """From the picture's middle to the field's, in the field's size: from a low camera the next is central too."""
    apart_px = np.linalg.norm(calibration.to_px((0, 0)) - np.array(calibration.size) / 2)
    return float(apart_px / np.sqrt(area(np.array(calibration.corners_px))))


def is_filmed(fields: Sequence[FittedField], faces: Points) -> bool:
    """Whether the first is what the camera was aimed at, and not the next match or a pattern that is like cards."""
    areas = np.array([area(face) for face in faces])
    areas[areas < np.median(areas[fields[0].members]) / 1.5] = 0  # further off, and so another match's
    in_fields = sum(areas[each.members].sum() for each in fields)
    first = fields[0].calibration
    return bool(
        in_fields > _IN_FIELDS * areas.sum() and off_centre(first) < _AIMED and smallest_card_px(first) > SMALLEST_PX
    )


def _without_strays(centres: Points, calibration: Calibration) -> Points:
    """Cards beyond the edge show that it lies further out, if they go on from their rows in two of them."""
    beyond = np.abs(centres[:, 0]) > calibration.half_width_mm - calibration.card_width_mm / 2 + PAST_THE_EDGE_MM
    apart = np.linalg.norm(centres[:, None] - centres[~beyond], axis=2).min(axis=1, initial=np.inf)
    adjoining = beyond & (apart < 1.25 * calibration.card_width_mm)
    same_wing = np.outer(centres[:, 0], centres[adjoining, 0]) > 0
    return np.asarray(centres[~beyond | (adjoining & (same_wing.sum(axis=1) >= 2))])


def map_of(picture: Picture, calibration: Calibration, sizes: FieldSizes) -> PaperMap:
    return PaperMap(picture, calibration.to_px, calibration.corners_mm[2] + (85, 25), sizes)


def in_rows(seen: PaperMap, look: Look, calibration: Calibration, beyond_mm: float) -> Points:
    middles = [sign * calibration.row_y_mm(row) for sign in (-1, 1) for row in range(ROWS)]
    return seen.in_rows(look, np.array(middles), calibration.half_width_mm - calibration.card_width_mm / 2 + beyond_mm)


def faces_at(picture: Picture, calibration: Calibration, centres_mm: Points) -> Points:
    """Each is upright for its owner."""
    laid = (rows.face_at(calibration, x, y, USUAL_EDGE_MM) for x, y in centres_mm)
    return np.array([snap(picture, face).face for face in laid]).reshape(-1, 4, 2)


def first_look(picture: Picture, seen: PaperMap, calibration: Calibration, known_mm: Points) -> Look | None:
    """From cards that are known, or else from any patches of paper in the field that are their size."""
    if len(known_mm) and (look := seen.look_of(known_mm)).edge > _PLAIN_EDGE:
        return look
    seeds = calibration.to_mm(np.array(_seeds(picture)).reshape(-1, 4, 2))
    inside = [each.mean(axis=0) for each in seeds if rows.in_play(calibration, outline(each, USUAL_EDGE_MM))]
    return look if inside and (look := seen.look_of(np.array(inside))).edge > _PLAIN_EDGE else None


def judged(glimpses: Sequence[Glimpse]) -> list[Glimpse]:
    """Each with whether it is lettered as the others are."""
    inks = np.array([each.ink.std() for each in glimpses])
    usual = np.median(inks) if len(inks) else 0
    least = max(_LEAST_INK / 2, usual / _INK_RANGE)
    return [
        replace(each, lettered=each.plain or bool(least < ink < usual * _INK_RANGE))
        for each, ink in zip(glimpses, inks, strict=True)
    ]


def _seeds(picture: Picture) -> list[Points]:
    """Patches that are paper on all four sides, each taken the way round that needs the least slant."""
    ranked, darkest = [], _DEEPEST_SHADE * np.median(picture.image[::8, ::8, 1])
    for quad in _patches(picture):
        face = min((quad, np.roll(quad, 1, axis=0)), key=lambda each: np.linalg.cond(_slopes(each)))
        grey = cv2.cvtColor(picture.cut(face, 0.5, -5), cv2.COLOR_BGR2GRAY)
        if grey.mean() > darkest and grey.std() > _LEAST_INK * grey.mean() and _height_px(face) > SMALLEST_PX:
            rim = picture.cut(face, 0.5, 3).min(axis=2)
            edge = max(side.mean() for side in (rim[0], rim[-1], rim[:, 0], rim[:, -1]))
            ranked.append(((rim[3:-3, 3:-3].mean() - edge) * min(_height_px(face), _CLEAR_PX), face))
    seeds: list[Points] = []
    for _, face in sorted(ranked, key=lambda each: -each[0])[: 3 * _SEEDS]:
        if len(seeds) < _SEEDS and all(np.abs(face.mean(axis=0) - each.mean(axis=0)).max() > 3 for each in seeds):
            seeds += list(_snapped(picture, face[None]))
    return seeds


def _alike(seeds: Sequence[Points], read: Sequence[Points]) -> Points:
    """The most that have one shape, as cards on one floor have. Two cards that blur into one patch have another."""
    faces = np.array([*read, *seeds]).reshape(-1, 4, 2)
    if not len(faces):
        return faces
    slopes = np.array([_slopes(face) for face in faces])
    between = np.linalg.inv(slopes)[:, None] @ slopes
    alike = (np.linalg.cond(between) < _SAME_SHAPE) & (np.abs(between[..., 0, 0]) > 2 * np.abs(between[..., 1, 0]))
    alike &= np.abs(np.log(np.abs(np.linalg.det(between)))) < np.log(_SAME_FIELD)
    weights = np.minimum([_height_px(face) for face in faces], _CLEAR_PX)
    weights[: len(read)] *= 3  # these are cards for certain
    return np.asarray(faces[alike[(alike @ weights).argmax()]])


def _patches(picture: Picture) -> Iterator[Points]:
    for quads in proposals.by_paper(picture, smallest_px=10):
        yield from quads


def _slopes(face: Points) -> Points:
    """Pixels a millimetre, across a card and up it."""
    across, up = face[1] - face[0] + face[2] - face[3], face[0] - face[3] + face[1] - face[2]
    return np.asarray(np.column_stack([across, up]) / (2 * FACE_MM[2]))


def _height_px(face: Points) -> float:
    return float(np.linalg.norm(_slopes(face), axis=0).min()) * CARD_MM[1]


def _level(plane: Plane, faces: Points, sizes: FieldSizes) -> Plane:
    """With x along the rows, and the origin among the nearest cards."""
    centres, turns, _ = poses(plane.to_mm(faces), card_shape(sizes))
    nearest = np.argsort([-area(face) for face in faces])[:12]
    return plane.moved(float(np.angle(np.exp(2j * turns).mean())) / 2, np.median(centres[nearest], axis=0))


def _faces(plane: Plane, centres: Points, sizes: FieldSizes) -> Points:
    return plane.to_px(centres[:, None] + card_shape(sizes) * (1 - 2 * USUAL_EDGE_MM / np.array(CARD_MM)))


def _snapped(picture: Picture, faces: Points) -> Points:
    found = (snap(picture, face) for face in faces[:90] if _height_px(face) > SMALLEST_PX)
    return np.array([each.face for each in found if each.sides >= 2]).reshape(-1, 4, 2)


def outlines_of(faces: Points) -> Points:
    return np.array([outline(face, USUAL_EDGE_MM) for face in faces]).reshape(-1, 4, 2)


def _facing(faces: Points, read: Sequence[Points]) -> Points:
    """1 for a face that reads the way up that it is given, -1 for the other way, and 0 if it was not read."""
    facing = np.zeros(len(faces))
    for card in read if len(faces) else ():
        apart = np.linalg.norm(faces.mean(axis=1) - card.mean(axis=0), axis=1)
        if apart.min() < _height_px(card) / 4:
            facing[apart.argmin()] = np.sign(_slopes(card)[:, 1] @ _slopes(faces[apart.argmin()])[:, 1])
    return facing
