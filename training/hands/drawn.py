"""Examples made of drawn shapes in any colour, on anything, so that the finder learns no one room."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from simulator.body import Figure, seated
from simulator.scene import SKINS, Array, Rng, pick, random_player, stream
from simulator.tracks import HandTrack, Shape
from training.hands.examples import Example, draw_capsule, topmost, truth_of
from vision.view.masks import VIEW_MM

SIDE, FINE = 192, 2  # it is drawn this many times finer, and then shrunk
POSES = 12  # of each cast of people
SKIN_GROUPS, HAIR_GROUP = (2, 5, 6, 7, 8), 3
_SHAPE = (FINE * SIDE, FINE * SIDE)


def drawn(seed: int) -> Iterator[Example]:
    rng = stream(seed, "drawn")
    cast = [_poses(rng) for _ in range(3)]
    for pose in range(1, POSES + 1):
        figures = cast[: pick(rng, [0, 1, 1, 1, 1, 2, 2, 2, 2, 3])]
        meeting = rng.uniform(0.2, 0.8, 2) * FINE * SIDE
        placings = [_Placing(rng, figure, pose, meeting if rng.random() < 0.5 else None) for figure in figures]
        floor, things = _floor(rng), _things(rng)
        before = _with_things(floor, things)
        for thing in things:
            if rng.random() < 0.12:
                thing[0] += rng.normal(0, pick(rng, [3, 30, 300]), 2)
        after = _with_things(floor, things)
        if rng.random() < 0.3:
            after = _partly(rng, after, _smeared(rng, after))
        colours, sun = [_colours(rng, figure) for figure in figures], rng.normal(0, 0.5, 2)
        shadow = sun, rng.uniform(0, 0.7), pick(rng, [0.5, 1, 3, 8, 16])
        # At rest, people are absent, or waiting, or just where they are now.
        waiting = [(each.at(pick(rng, [0, 0, 0, pose]), rng), own) for each, own in zip(placings, colours, strict=True)]
        rest, _ = _with_people(rng, before, [each for each in waiting if rng.random() < 0.65], shadow, smear=False)
        now = [(each.at(pose), own) for each, own in zip(placings, colours, strict=True)]
        view, top = _with_people(rng, after, now, shadow, smear=True)
        capsules = np.concatenate([each for each, _ in now] or [np.zeros((0, 2, 4))])
        truth, tips = truth_of(figures, capsules, top[::FINE, ::FINE], lambda px: (px - 0.5) / FINE, VIEW_MM)
        light, softness = np.exp(_clouds(rng, 3) * rng.uniform(0, 0.45))[..., None], rng.uniform(0.2, 1.1)
        view, rest = (_filmed(rng, each * light, softness) for each in (view, rest))
        yield Example.of(view, rest, truth, tips, int(rng.integers(45, 97)))


def _poses(rng: Rng) -> Figure:
    """Somebody who waits at time 0, and reaches for something at each whole second after it."""
    player = random_player(rng, frozenset())
    player = replace(player, sleeve=rng.uniform(0.3, 2.1), forward_mm=rng.uniform(-350, 150), lean=rng.uniform(0, 0.6))
    tracks = {}
    for hand, sign in (("left", -1), ("right", 1)):
        track = tracks[hand] = HandTrack((sign * rng.uniform(30, 280), -280), Shape(0, 0.2, rng.uniform(0, 1), 0.3, 1))
        track.wait(0)
        for second in range(1, POSES + 1):
            curl = rng.uniform(0, 0.4) if rng.random() < 0.55 else rng.uniform(0.4, 1.25)
            shape = Shape(rng.normal(0, 0.3), rng.uniform(-0.2, 0.7), curl, rng.uniform(-0.2, 1.3), rng.random())
            out = (second % 2 == 0) == (hand == "right") or rng.random() < 0.2
            track.key(second, rng.uniform([-430, -230], [430, 240]) if out else track.home, rng.uniform(0, 120), shape)
    figure = seated(player, tracks, 250, np.arange(POSES + 1.0))  # type: ignore[arg-type]
    for limb in figure.limbs:
        stout = rng.uniform(0.85, 1.3)
        for index in (*limb.arm, *limb.hand):
            figure.ends[index][..., 3] *= stout * rng.uniform(0.92, 1.1)
        # A finger that is folded away leaves the others pointing.
        for first in range(limb.hand.start + 12, limb.hand.stop, 4):
            folded, knuckle = rng.random(POSES + 1) < 0.2, figure.ends[first][:, :1, :2].copy()
            for ends in figure.ends[first : first + 4]:
                ends[folded, :, :2] = (knuckle + 0.25 * (ends[..., :2] - knuckle))[folded]
    return figure


class _Placing:
    """Where a figure is put, so that a hand of this pose is in view, and how it is turned and stretched."""

    def __init__(self, rng: Rng, figure: Figure, pose: int, meeting: Array | None) -> None:
        self._world = figure.capsules()
        self._scale = FINE / VIEW_MM * np.exp(rng.normal(0.08, 0.16))
        turn, stretch = rng.uniform(0, 2 * np.pi), np.exp(rng.normal(0, 0.08))
        cos, sin = np.cos(turn), np.sin(turn)
        self._axes = np.array([[cos, sin], [sin, -cos]]) @ np.diag([stretch, 1 / stretch]) * self._scale
        self._lean, self._origin = rng.normal(0, 0.15, 2), np.zeros(2)
        aimed = figure.limbs[pose % 2 == 0].hand[19] if rng.random() < 0.9 else rng.integers(len(figure.ends))
        place = rng.uniform(-0.1, 1.1, 2) * FINE * SIDE if meeting is None else meeting + rng.normal(0, 25, 2)
        self._origin = place - self.at(pose)[aimed, 1, :2]

    def at(self, pose: int, sway: Rng | None = None) -> Array:
        world = self._world[pose]
        px = (world[..., :2] + world[..., 2:3] * self._lean) @ self._axes + self._origin
        px += sway.normal(0, pick(sway, [0, 1, 6]), 2) if sway else 0
        return np.dstack([px, -world[..., 2] - world[..., 3], world[..., 3] * self._scale * (1 + world[..., 2] / 2000)])


def _colour(rng: Rng) -> Array:
    """Often a dull one, and often that of wood, straw or skin."""
    kind = rng.random()
    if kind < 0.3:
        return _skin(rng) * np.exp(rng.normal(0, 0.12, 3))
    grey = rng.uniform(10, 245)
    return np.asarray(grey + (rng.uniform(0, 255, 3) - grey) * (rng.random() if kind < 0.75 else 0.1), np.float32)


def _skin(rng: Rng) -> Array:
    tone = 4 * rng.random() ** 1.5
    usual = [np.interp(tone, range(5), channel) for channel in SKINS.T[::-1]]
    return np.asarray(usual * np.exp(rng.normal(0, 0.035, 3)))


def _colours(rng: Rng, figure: Figure) -> Array:
    """For each capsule: two colours, which a pattern mixes."""
    skin, hair = _skin(rng), _colour(rng) * pick(rng, [0.12, 0.25, 0.5, 1])
    cloth = [_colour(rng) * pick(rng, [0.15, 0.5, 1, 1]) for _ in range(4)]
    cloth[1] = cloth[1] if rng.random() < 0.4 else cloth[0] * rng.uniform(0.7, 1)
    by_group = {1: cloth[:2], HAIR_GROUP: [hair, hair * 0.7], **{group: [skin, skin * 0.93] for group in SKIN_GROUPS}}
    legs = [skin, skin] if rng.random() < 0.15 else [cloth[2], cloth[2] * 0.85]
    colours = np.array([by_group.get(int(look[3]), legs) for look in figure.looks], np.float32)
    return np.asarray(colours * np.exp(rng.normal(0, 0.025, (len(colours), 1, 1))), np.float32)


def _clouds(rng: Rng, cells: int, across: int | None = None) -> Array:
    coarse = rng.standard_normal((cells, across or cells), np.float32)
    return cv2.resize(coarse, _SHAPE, interpolation=cv2.INTER_CUBIC if cells < 20 else cv2.INTER_LINEAR)


def _pattern(rng: Rng) -> Array:
    """From 0 to 1: stripes, checks, grain or blotches, at any angle."""
    turn, period, kind = rng.uniform(0, np.pi), np.exp(rng.uniform(1.3, 4.6)), rng.random()
    steps = np.arange(_SHAPE[0], dtype=np.float32) * np.float32(2 * np.pi / period)
    cos, sin = np.float32(np.cos(turn)), np.float32(np.sin(turn))
    if kind < 0.5:
        wave = np.sin(steps * cos + steps[:, None] * sin + _clouds(rng, 5) * np.float32(rng.uniform(0, 1.5) ** 2))
        wave *= np.sin(steps * sin - steps[:, None] * cos) if kind < 0.18 else 1
    else:
        wave = _clouds(rng, *np.exp(rng.uniform(1.2, 5.2, 2)).astype(int).tolist())
    return np.asarray(np.clip(0.5 + wave * np.float32(pick(rng, [0.3, 0.5, 4])), 0, 1))


def _floor(rng: Rng) -> Array:
    colour = _colour(rng)
    other = _colour(rng) if rng.random() < 0.25 else colour * rng.uniform(0.6, 1)
    floor = cv2.transform(np.dstack([_pattern(rng), np.ones(_SHAPE, np.float32)]), np.c_[other - colour, colour])
    return np.asarray(
        floor * (1 + _clouds(rng, 128, pick(rng, [30, 128])) * np.float32(rng.uniform(0, 0.1)))[..., None]
    )


def _things(rng: Rng) -> list[list[Array]]:
    """Cards, boards, counters, borders and bags: each one's outline, two colours, and the marks on it."""
    things, palette, turn = (
        [],
        [np.full(3, rng.uniform(170, 245)), *(_colour(rng) for _ in range(3))],
        rng.uniform(0, 7),
    )
    for _ in range(pick(rng, [0, 3, 10, 25, 45])):
        size = np.exp(rng.uniform([1.3, 1.3], [4.6, 5])) if rng.random() < 0.4 else np.array([17.0, 24])
        corners = np.exp(1j * np.linspace(0, 2 * np.pi, 12, endpoint=False))
        corners = corners if rng.random() < 0.25 else np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
        shape = (corners.real * size[0] + 1j * corners.imag * size[1]) * np.exp(
            1j * pick(rng, [turn, rng.uniform(0, 7)])
        )
        marks = rng.uniform(-0.6, 0.6, (pick(rng, [0, 8, 20]), 2)) * size.min()
        colours = np.array([pick(rng, palette), pick(rng, palette) * pick(rng, [0.2, 0.6, 1])])
        things.append([rng.uniform(0, _SHAPE[0], 2), np.column_stack([shape.real, shape.imag]), colours, marks])
    return sorted(things, key=lambda thing: -np.abs(thing[1]).sum())


def _with_things(floor: Array, things: list[list[Array]]) -> Array:
    canvas = floor.copy()
    for centre, shape, (paper, ink), marks in things:
        outline = (centre + shape).astype(np.int32)
        cv2.fillConvexPoly(canvas, outline, paper.tolist())
        cv2.polylines(canvas, [outline], True, ink.tolist(), 2)
        strokes = np.stack([centre + marks, centre + marks + 3 * np.sin(marks[:, ::-1] * 9)], 1).astype(np.int32)
        cv2.polylines(canvas, list(strokes), False, ink.tolist(), 2)
    return canvas


def _smeared(rng: Rng, image: Array) -> Array:
    length, turn = rng.uniform(3, 45), rng.uniform(0, np.pi)
    steps = np.linspace(-0.5, 0.5, 7)[:, None] * length * np.array([np.cos(turn), np.sin(turn)])
    total = np.sum([np.roll(image, step, (0, 1)) for step in steps.round().astype(int).tolist()], axis=0) / 7
    return np.asarray(cv2.blur(total, (int(length / 7) + 1,) * 2))


def _partly(rng: Rng, one: Array, other: Array) -> Array:
    return np.asarray(one + (other - one) * np.clip(0.5 + 2 * _clouds(rng, 3), 0, 1)[..., None])


def _with_people(
    rng: Rng, under: Array, people: list[tuple[Array, Array]], shadow: tuple[Array, float, float], *, smear: bool
) -> tuple[Array, Array]:
    """The picture, and which capsule shows where."""
    sun, depth, softness = shadow
    cast = np.zeros(_SHAPE, np.uint8)
    if rng.random() < 0.3:  # of somebody who is out of the picture
        draw_capsule(cast, np.c_[rng.uniform(-100, 480, (2, 2)), (0, 0), rng.uniform(15, 70, 2)], 1)
    capsules, colours = (
        (np.concatenate(each) for each in zip(*people, strict=True)) if people else (np.zeros((0, 2, 4)),) * 2
    )
    thrown = capsules.copy()
    thrown[..., :2] -= capsules[..., 2:3] * sun * FINE / VIEW_MM
    cast |= topmost(thrown, _SHAPE) > 0
    shade = cv2.blur(cv2.blur(cast.astype(np.float32), (side := 2 * int(softness) + 1, side)), (side, side))
    under = under * (1 - shade[..., None] * np.float32(depth * np.exp(rng.normal(0, 0.05, 3))))
    if not people:
        return under, np.zeros(_SHAPE, np.uint16)
    top = topmost(capsules, _SHAPE)
    palette = np.concatenate([np.zeros((1, 2, 3), np.float32), colours])
    first, second = (palette[:, each].take(top, axis=0) for each in (0, 1))
    alpha = (top > 0).astype(np.float32)
    # Limbs are round, so they darken towards their edges, and more on the side away from the lamp.
    height = cv2.GaussianBlur(np.r_[0, capsules[..., 3].mean(axis=1)].astype(np.float32)[top] ** 0.3, (0, 0), 3)
    slope = cv2.Sobel(height, cv2.CV_32F, 1, 0) * float(sun[0]) + cv2.Sobel(height, cv2.CV_32F, 0, 1) * float(sun[1])
    lit = np.clip(1 + slope * rng.uniform(0, 0.25), 0.5, 1.3) * (
        1 - rng.uniform(0, 0.7) * (1 - cv2.blur(alpha, (7, 7)))
    )
    lit *= np.exp(_clouds(rng, 9) * np.float32(rng.uniform(0, 0.18))) * np.float32(rng.uniform(0.55, 1.1))
    layer = np.dstack([(first + (second - first) * _pattern(rng)[..., None]) * lit[..., None], alpha])
    if smear and rng.random() < 0.45:
        layer = _partly(rng, layer, _smeared(rng, layer))
    return under * (1 - layer[..., 3:]) + layer[..., :3], top


def _filmed(rng: Rng, fine: Array, softness: float) -> Array:
    """A little out of place, with the exposure and the white balance of that moment."""
    shift = np.c_[np.eye(2), rng.normal(0, 0.25, 2)]
    small = cv2.resize(fine.astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    small = cv2.warpAffine(
        cv2.GaussianBlur(small, (5, 5), softness), shift, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT
    )
    small = small * np.exp(rng.normal(0, 0.08) + rng.normal(0, 0.02, 3)).astype(np.float32)
    return np.asarray(
        np.clip(small + rng.standard_normal(small.shape, np.float32) * rng.uniform(0, 4), 0, 255), np.uint8
    )
