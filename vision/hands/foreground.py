"""What stands between the camera and the mat. No colour is assumed: old tatami is the colour of skin."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.hands.heads import that_move
from vision.view.segments import Bout
from vision.view.top import VIEW_MM, Array, Shot, TopView, bounds, commonest, grown, opened

DEEPEST_SHADOW = 1.05  # in log brightness: even a shadow in sunlight keeps about a third of it
TINT = 0.075  # in log colour ratio: more than a shadow or the codec changes a colour
LIGHTER = 0.16  # in log brightness: more than a lifted shadow gives back
DIMMED = 0.45  # a hand that hides the weave for half of the exposure is there
SHADE_WEIGHT = np.array([0.4, 1, 1], np.float32)  # brightness counts for less than colour, since shadows change it
HEAD_MM = 62.0  # a disc of this radius fits in a head or a trunk, and in no hand or forearm

Box = tuple[slice, slice]
WHOLE: Box = np.s_[:, :]
_LOGS = np.log(np.arange(256, dtype=np.float32) + 6)
_TO_TONES = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [0.6, -0.3, -0.3]], np.float32)


def tones(view: Array, cast: Array | None = None) -> Array:
    """Log brightness and two log colour ratios. A shadow moves the first alone."""
    return np.asarray(cv2.transform(cv2.LUT(view, _LOGS), _TO_TONES if cast is None else np.c_[_TO_TONES, -cast]))


def thick(mask: Array) -> Array:
    """The parts of a mask that are too wide to be an arm."""
    return np.asarray(from_thick_mm(mask) <= VIEW_MM)


def from_thick_mm(mask: Array, centred_in: Array | None = None, halved: bool = False) -> Array:
    """With `halved`, both masks have every other pixel only. The result has them all."""
    step = 1 if halved else 2
    cores = cv2.distanceTransform(mask[::step, ::step].astype(np.uint8), cv2.DIST_L2, 3) * 2 * VIEW_MM > HEAD_MM
    if centred_in is not None:
        cores &= centred_in[::step, ::step]
    away = np.minimum(cv2.distanceTransform((~cores).view(np.uint8), cv2.DIST_L2, 3), 999) * 2 * VIEW_MM - HEAD_MM
    return np.asarray(cv2.resize(away, None, fx=2, fy=2, interpolation=cv2.INTER_LINEAR))


class _Plate:
    """The scene with nobody in it, as far as that is known."""

    def __init__(self, tone: Array, guessed: Array, mat: Array, noise: float) -> None:
        self._smooth = cv2.split(cv2.blur(tone, (3, 3)))
        self._too_light = (
            np.maximum(self._smooth[0], mat[..., 0]) + np.where(guessed, 2.5, 1).astype(np.float32) * LIGHTER
        )
        self._grain = _grain(cv2.extractChannel(tone, 0))
        energy, known = cv2.blur(self._grain**2, (5, 5)), ~grown(guessed, 9)
        self._regrained = np.where(known, 0.55 * energy + 4 * noise + 2e-4, np.inf).astype(np.float32)
        self._same_grain = np.where(known & (energy > 6 * noise), 0.25 * energy, 0).astype(np.float32)
        self._weave = np.where(known, cv2.blur(self._grain**2, (7, 7)), 0)
        self._woven = self._weave > 3 * noise + 1e-4

    def differs(self, smooth: Sequence[Array], grain: Array, box: Box) -> Array:
        light, red, blue = (now - then[box] for now, then in zip(smooth, self._smooth, strict=True))
        tinted = cv2.magnitude(red, blue) > TINT + 0.14 * np.abs(light)
        lost = cv2.blur(cv2.pow(grain - self._grain[box], 2), (5, 5))
        # A blurred hand of the mat's own colour shows only in how it dims the weave. Shaking dims it all over.
        kept = cv2.blur(grain * self._grain[box], (7, 7))
        sample = self._woven[box][::5, ::5]
        shares = np.sort(kept[::5, ::5][sample] / self._weave[box][::5, ::5][sample])
        usual = shares[len(shares) * 7 // 10] if len(shares) else 0
        dimmed = self._woven[box] & (kept < DIMMED * min(float(usual), 1.0) * self._weave[box])
        regrained = cv2.erode((dimmed | (lost > self._regrained[box])).view(np.uint8), np.ones((3, 3), np.uint8)).view(
            bool
        )
        recoloured = tinted | (light < -DEEPEST_SHADOW) | (smooth[0] > self._too_light[box])
        # Where the weave still shows, even sunlight and its shadows have put nothing in the way.
        return np.asarray(regrained | (recoloured & (lost >= self._same_grain[box])))


class Silhouettes:
    def __init__(self, top: TopView, bout: Bout) -> None:
        self.top = top
        self._sample = np.flatnonzero(grown(top.inside, 45) & top.visible)[::101]
        self._rest_view = _mean(bout.rest)
        before = tones(self._rest_view)
        self._reference = before.reshape(-1, 3)[self._sample]
        after = self._tones(_mean(bout.shots[-2:]))
        cards = top.card_mask(grow_mm=4)
        self.mat = self._mat_colour(before, cards)
        self._mat_planes = cv2.split(self.mat)
        faces = before[top.card_mask(grow_mm=-7)]
        self._card = np.median(faces, axis=0)
        self.paper = np.median(faces[faces[:, 0] >= self._card[0]], axis=0)

        # Heads and hands that were already in the picture would otherwise leave ghosts when they move.
        bare_after = self._bare(_smooth(after), WHOLE)
        strange = opened(~self._bare(_smooth(before), WHOLE) & top.visible, 9)
        beyond = ~top.visible & (np.abs(top.mm[..., 1]) > top.calibration.half_depth_mm)
        heads = (
            from_thick_mm((strange & ~(self.papery(before) & grown(cards, 9))) | beyond, centred_in=top.visible)
            < 3 * VIEW_MM
        )
        self.covered_at_rest = heads & grown(strange, 6)
        revealed = grown(strange & ~cards, 6) & bare_after & ~cards
        guessed = that_move(self.covered_at_rest, self._rest_view, bout, self.bare) & ~revealed
        self._guessed = guessed
        self._haunted = grown(strange & ~cards, 12) & ~cards & ~revealed
        plate = np.where(revealed[..., None], after, np.where(guessed[..., None], self.mat, before))
        flicker = _grain(cv2.extractChannel(tones(bout.shots[-1].view) - tones(bout.shots[-2].view), 0))
        noise = float(np.median(cv2.blur(flicker**2, (5, 5)).ravel()[self._sample])) + 2e-5
        self._first = _Plate(plate, guessed, self.mat, noise)

        # Where a card has gone or come to rest, the mat now looks as it does at the end.
        settled = ~guessed if bout.cleared else (bare_after | self.papery(after)) & ~guessed
        final = np.where(settled[..., None], after, plate)
        self._rearranged = grown(opened(np.abs(cv2.blur(final - plate, (3, 3))).max(axis=2) > TINT, 3), 12)
        self._final = _Plate(final, guessed, self.mat, noise)

    def bare(self, shot: Shot) -> Array:
        """What is the colour of the mat, in light or in shade."""
        return self._bare(_smooth(self.tones_of(shot, WHOLE)), WHOLE)

    def look(self, shot: Shot) -> Array:
        """What is neither mat, resting card nor shadow."""
        mask = np.zeros(self.top.shape, bool)
        cast = self._cast(shot.view)
        gain = float(np.exp(-cast[0]))
        change = cv2.absdiff(cv2.convertScaleAbs(shot.view[::3, ::3], alpha=gain), self._rest_view[::3, ::3].copy())
        change = cv2.blur(cv2.transform(change, np.ones((1, 3))), (3, 3))
        stirred = opened((change > 9) & self.top.visible[::3, ::3], VIEW_MM) | self._guessed[::3, ::3]
        if not stirred.any():
            return mask
        rows, columns = (slice(max(0, 3 * part.start - 9), 3 * part.stop + 9) for part in bounds(stirred))
        box = rows, columns
        tone = tones(shot.view[box], cast)
        smooth, grain = _smooth(tone), _grain(cv2.extractChannel(tone, 0))
        found = self._first.differs(smooth, grain, box)
        for part, whole in _within(found & self._rearranged[box], box):
            found[part] &= self._final.differs([plane[part] for plane in smooth], grain[part], whole)
        for part, whole in _within(found & self._haunted[box], box):
            found[part] &= ~(self._haunted[whole] & self._bare([plane[part] for plane in smooth], whole))
        mask[box] = ~opened(~opened(found, 3), 6) & self.top.visible[box]
        return mask

    def tones_of(self, shot: Shot, box: Box) -> Array:
        return tones(shot.view[box], self._cast(shot.view))

    def papery(self, tone: Array) -> Array:
        """The colour of the cards' paper, in light or in shade."""
        light, red, blue = (plane - float(mean) for plane, mean in zip(cv2.split(tone), self.paper, strict=True))
        return np.asarray((cv2.magnitude(red, blue) < TINT) & (light > -0.45))

    def card_share(self, shot: Shot, box: Box = WHOLE) -> Array:
        """How much of each pixel is card rather than mat, 0 to 1. A card in flight is a blend of the two."""
        offset = (cv2.blur(self.tones_of(shot, box), (2, 2)) - self.mat[box]) * SHADE_WEIGHT
        towards = (self._card - self.mat[box]) * SHADE_WEIGHT
        total = np.ones(3, np.float32)
        span = (towards * towards) @ total + 1e-6
        share = (offset * towards) @ total / span
        return np.asarray(np.clip(share, 0, 1) * ((offset * offset) @ total / span - share**2 < 0.3))

    def _bare(self, smooth: Sequence[Array], box: Box) -> Array:
        light, red, blue = (now - mat[box] for now, mat in zip(smooth, self._mat_planes, strict=True))
        return np.asarray((cv2.magnitude(red, blue) < 1.3 * TINT) & (light > -DEEPEST_SHADOW) & (light < 0.3))

    def _mat_colour(self, tone: Array, cards: Array) -> Array:
        """Taken from each quarter of the field, since it may lie across two mats."""
        free = self.top.inside & ~cards
        near = free & (cv2.dilate(cards.view(np.uint8), np.ones((21, 21), np.uint8)) > 0)
        overall = np.median(tone[near if near.any() else self.top.inside], axis=0)
        quarters = np.empty((2, 2, 3), np.float32)
        height, width = (n // 2 for n in self.top.shape)
        for row, column in np.ndindex(2, 2):
            part = np.s_[row * height : (row + 1) * height, column * width : (column + 1) * width]
            samples = tone[part][near[part]]
            quarters[row, column] = np.median(samples, axis=0) if len(samples) > 300 else overall
        return cv2.resize(quarters, self.top.shape[::-1], interpolation=cv2.INTER_LINEAR)

    def _tones(self, view: Array) -> Array:
        return tones(view, self._cast(view))

    def _cast(self, view: Array) -> Array:
        """Flicker, exposure and white balance."""
        change = _LOGS[view.reshape(-1, 3).take(self._sample, axis=0)] @ _TO_TONES.T - self._reference
        usual = np.sort(change[commonest(change[:, 0])], axis=0)
        return np.asarray(usual[len(usual) // 2])


def _within(mask: Array, box: Box) -> Iterator[tuple[Box, Box]]:
    """The boxes round a mask's upper and lower halves: within the mask, and within the view that `box` is cut from."""
    middle = len(mask) // 2
    for start, half in ((0, mask[:middle]), (middle, mask[middle:])):
        if half.any():
            rows, columns = bounds(half, margin=4)
            top, bottom = start + rows.start, start + min(rows.stop, len(half))
            left, right = columns.start, min(columns.stop, mask.shape[1])
            y, x = box[0].start, box[1].start
            yield np.s_[top:bottom, left:right], np.s_[y + top : y + bottom, x + left : x + right]


def _smooth(tone: Array) -> list[Array]:
    return [cv2.blur(plane, (3, 3)) for plane in cv2.split(tone)]


def _grain(light: Array) -> Array:
    return np.asarray(light - cv2.blur(light, (5, 5)))


def _mean(shots: Sequence[Shot]) -> Array:
    return np.asarray((np.mean([shot.view for shot in shots], axis=0, dtype=np.float32) + 0.5).astype(np.uint8))
