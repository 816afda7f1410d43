"""Finds the fields in a still from cards that need not be readable: first the floor's plane, and then the rows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrange import Arrangement
from calibration.field import ROWS, Calibration, FieldSizes, Points
from calibration.fit import FittedField, fit_field, fit_fields, plane_of
from calibration.plane import Plane, card_shape, fit_plane, poses
from vision.cards import proposals
from vision.cards.edges import snap
from vision.cards.paper import Look, PaperMap
from vision.cards.picture import CARD_MM, USUAL_EDGE_MM, Picture, area, outline
from vision.layout import rows

SMALLEST_PX = 7.0  # a card's height where the slant squashes it most; below this a row is one smear
_SEEDS = 24  # patches of paper round which others are sought
_HALL_MM = (1000, 480)  # how far from its nearest wing a field reaches
_SAME_SHAPE = 1.4  # how much more one way than the other perspective stretches a card, across a field
_SAME_FIELD = 4.0  # and how many times its area
_LEAST_INK = 0.02  # the spread of a face's brightness, over its mean: lettering too blurred to read still mottles it
PAST_THE_EDGE_MM = 18.0  # how far out a card's middle may be, while the edge is still rough


@dataclass(frozen=True)
class Papers:
    """The cards of one field."""

    fitted: FittedField
    faces: Points
    look: Look


def fields_by_paper(picture: Picture, read: Sequence[Points], sizes: FieldSizes) -> tuple[list[FittedField], Points]:
    """Each field, roughly, and the faces of all the cards. `read` are those of the cards that could be read."""
    faces = _alike(_seeds(picture), read)
    for _ in range(2):
        if len(faces) < 2:
            return [], faces
        plane = _level(fit_plane(_outlines(faces), picture.size, sizes), faces, sizes)
        seen = PaperMap(picture, plane.to_px, _HALL_MM, sizes)
        centres = seen.anywhere(seen.look_of(plane.to_mm(faces).mean(axis=1)))
        faces = _snapped(picture, _faces(plane, centres, sizes))
    return fit_fields(_outlines(faces), picture.size, sizes, facing=_facing(faces, read)), faces


def papers_of(picture: Picture, rough: FittedField, known: Points, sizes: FieldSizes) -> Papers:
    """The field fitted again to every card in its rows. `known` are the faces of some."""
    fitted, look = rough, None
    for _ in range(3):
        calibration = fitted.calibration
        seen = map_of(picture, calibration, sizes)
        look = seen.look_of(calibration.to_mm(known).mean(axis=1))
        centres = _without_strays(in_rows(seen, look, calibration, 1.3 * sizes.card_width_mm), calibration)
        if len(centres) < 2:
            break
        laid = np.array([rows.face_at(calibration, x, y, USUAL_EDGE_MM) for x, y in centres])
        known = np.array([snap(picture, face).face for face in laid])
        numbers = np.array([calibration.row_at(y) for y in centres[:, 1]])
        arranged = Arrangement(
            plane_of(calibration), np.arange(len(known)), numbers, np.sign(centres[:, 1]), rough.rows_guessed
        )
        with suppress(ValueError):
            fitted = fit_field(arranged, _outlines(known), sizes)
    assert look
    return Papers(fitted, known, look)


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
    return seen.in_rows(look, middles, calibration.half_width_mm - calibration.card_width_mm / 2 + beyond_mm)


def _seeds(picture: Picture) -> list[Points]:
    """Patches that are paper on all four sides, each taken the way round that needs the least slant."""
    ranked = []
    for quad in _patches(picture):
        face = min((quad, np.roll(quad, 1, axis=0)), key=lambda each: np.linalg.cond(_slopes(each)))
        grey = cv2.cvtColor(picture.cut(face, 0.5, -5), cv2.COLOR_BGR2GRAY)
        if grey.std() > _LEAST_INK * grey.mean() and _height_px(face) > SMALLEST_PX:
            rim = picture.cut(face, 0.5, 3).min(axis=2)
            edge = max(side.mean() for side in (rim[0], rim[-1], rim[:, 0], rim[:, -1]))
            ranked.append(((rim[3:-3, 3:-3].mean() - edge) * min(_height_px(face), 30), face))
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
    weights = np.array([_height_px(face) for face in faces]) * np.where(np.arange(len(faces)) < len(read), 3, 1)
    return np.asarray(faces[alike[(alike @ weights).argmax()]])


def _patches(picture: Picture) -> Iterator[Points]:
    for quads in proposals.by_paper(picture, smallest_px=10):
        yield from quads


def _slopes(face: Points) -> Points:
    """Pixels a millimetre, across a card and up it."""
    across, up = face[1] - face[0] + face[2] - face[3], face[0] - face[3] + face[1] - face[2]
    return np.column_stack([across, up]) / (2 * (np.array(CARD_MM) - 2 * USUAL_EDGE_MM))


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
    return np.array([each.face for each in found if each.sides >= 3]).reshape(-1, 4, 2)


def _outlines(faces: Points) -> Points:
    return np.array([outline(face, USUAL_EDGE_MM) for face in faces]).reshape(-1, 4, 2)


def _facing(faces: Points, read: Sequence[Points]) -> Points:
    """1 for a face that reads the way up that it is given, -1 for the other way, and 0 if it was not read."""
    facing = np.zeros(len(faces))
    for card in read if len(faces) else ():
        apart = np.linalg.norm(faces.mean(axis=1) - card.mean(axis=0), axis=1)
        if apart.min() < _height_px(card) / 4:
            facing[apart.argmin()] = np.sign(_slopes(card)[:, 1] @ _slopes(faces[apart.argmin()])[:, 1])
    return facing
