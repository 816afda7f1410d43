"""Photographs picture cards that lie on a mat: laid out to be enrolled, or strewn about."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from simulator import mats
from simulator.scene import CARD_HEIGHT_MM, CARD_WIDTH_MM, Array, Rng, Scene

CORNERS_MM = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
CORNERS_MM = CORNERS_MM.real * CARD_WIDTH_MM / 2 + 1j * CORNERS_MM.imag * CARD_HEIGHT_MM / 2
BORDER_MM = 30.0  # of mat round the cards


@dataclass(frozen=True)
class Shot:
    card_px: float  # a card's height in the middle of the picture, before the slant shortens it
    slant_deg: float = 0.0
    turn_deg: float = 0.0  # of the camera about its axis
    blur_px: float = 0.8
    noise: float = 3.0  # grey levels
    unevenness: float = 0.3  # the light falls by this share from one side to the other, on top of the room's own


def in_rows(count: int, across: int, gap_mm: float, rng: Rng) -> Array:
    """(cards, 4) corners, x + iy in millimetres. The wider the gaps, the less tidily people lay them."""
    row, column = np.divmod(np.arange(count), across)
    centres = column * (CARD_WIDTH_MM + gap_mm) + 1j * row * (CARD_HEIGHT_MM + gap_mm)
    centres = centres + rng.normal(0, 0.15 + gap_mm / 7, (count, 2)) @ [1, 1j]
    return np.asarray(centres[:, None] + CORNERS_MM * np.exp(1j * rng.normal(0, 0.004 + gap_mm / 400, (count, 1))))


def strewn(count: int, across: int, rng: Rng) -> Array:
    """At any angle, and clear of each other."""
    row, column = np.divmod(np.arange(count), across)
    centres = (column + 1j * row) * (np.hypot(CARD_WIDTH_MM, CARD_HEIGHT_MM) + 2)
    return np.asarray(centres[:, None] + CORNERS_MM * np.exp(2j * np.pi * rng.random((count, 1))))


def photograph(scans: Sequence[Array], places: Array, scene: Scene, shot: Shot) -> tuple[Array, Array]:
    """The BGR photo, and each card's corners in it."""
    rng = scene.rng("snapshot")
    cards_mm = np.stack([places.real, places.imag], -1)
    cards_mm -= (cards_mm.max((0, 1)) + cards_mm.min((0, 1))) / 2
    distance_mm, slant, turn = max(2.4 * cards_mm.max(), 400), np.radians(shot.slant_deg), np.radians(shot.turn_deg)
    focal_px = shot.card_px / CARD_HEIGHT_MM * distance_mm
    view = np.array([[focal_px, 0, 0], [0, focal_px * np.cos(slant), 0], [0, -np.sin(slant), distance_mm]])
    view = np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]]) @ view
    corners = cv2.perspectiveTransform(cards_mm, view)
    origin = corners.min((0, 1)) - BORDER_MM * focal_px / distance_mm
    corners = corners - origin
    width, height = (corners.max((0, 1)) + BORDER_MM * focal_px / distance_mm).astype(int)
    pixels = np.stack(np.meshgrid(np.arange(width), np.arange(height)), -1).astype(np.float32) + origin
    ground = np.moveaxis(cv2.perspectiveTransform(pixels, np.linalg.inv(view)), -1, 0).astype(np.float32)
    photo = np.ascontiguousarray(mats.floor(scene, ground, 0.5 * distance_mm / focal_px)[..., ::-1])
    for scan, quad in zip(scans, corners, strict=True):
        _lay(photo, scan, quad)
    towards = np.exp(2j * np.pi * rng.random())
    ramp = ground[0] * towards.real + ground[1] * towards.imag
    light = mats.light(scene, ground) * (1 - shot.unevenness * (ramp - ramp.min()) / np.ptp(ramp))
    photo *= light[..., None] * (1 + rng.normal(0, 0.04) * np.array([1, 0, -1]))
    noisy = cv2.GaussianBlur(photo, (0, 0), shot.blur_px) + shot.noise * rng.standard_normal(photo.shape, np.float32)
    packed = cv2.imencode(".jpg", np.clip(noisy, 0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR)), corners


def _lay(photo: Array, scan: Array, quad: Array) -> None:
    (left, top), (right, bottom) = quad.min(0).astype(int) - 6, quad.max(0).astype(int) + 7
    tall = np.linalg.norm(quad[3] - quad[0])
    size = round(1.3 * tall * CARD_WIDTH_MM / CARD_HEIGHT_MM), round(1.3 * tall)
    card = cv2.cvtColor(cv2.resize(scan, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA).astype(np.float32)
    frame = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(frame, (quad - (left, top)).astype(np.float32))
    laid = cv2.warpPerspective(card, matrix, (right - left, bottom - top))
    cover = laid[..., 3:] / 255
    shadow = 0.5 * cv2.GaussianBlur(cover, (0, 0), min(0.008 * tall, 2.5))[..., None]
    photo[top:bottom, left:right] = photo[top:bottom, left:right] * (1 - np.maximum(cover, shadow)) + laid[..., :3]
