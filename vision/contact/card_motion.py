"""Which cards moved in a bout, and between which two frames."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.field import Points
from vision.contact.faces import CELLS, SAME, STILL_PARTS, Faces
from vision.hands.foreground import Silhouettes
from vision.view.parallel import shotwise
from vision.view.segments import Bout
from vision.view.top import Array, TopView, disc, grown

MOVED_MM = 1.2  # more than a press or a strike on the mat shifts a card
LEFT_MM = 0.5  # a card that goes on to move has begun to by this shift
UNLIKE = 0.45  # correlation of a part that shows something else
JOLT_MM = 0.3  # a step of the camera between two frames that no tracking noise explains


@dataclass(frozen=True)
class Stir:
    """A card left its place after `still_s` and by `gone_s`."""

    card: int
    still_s: float
    gone_s: float
    vacated: bool  # it went further than a nudge


class CardWatch:
    def __init__(self, top: TopView, bout: Bout, silhouettes: Silhouettes, owners: list[Array]) -> None:
        self.times = np.array([shot.time_s for shot in bout.shots])
        faces = Faces(bout.rest)
        likeness, shifts = (np.array(each) for each in zip(*shotwise(faces.compare, bout.shots), strict=True))
        self.shifts = shifts - np.array([_common(shift) for shift in shifts])[:, None]
        self.clear_parts = (likeness > SAME).sum(axis=2)
        columns, rows = _part_places(top)
        #: (shots, cards, parts): 1 under A, 2 under B
        self.cover = np.array([cv2.dilate(owner, disc(7))[rows, columns] for owner in owners])
        hidden_at_rest = grown(silhouettes.covered_at_rest, 9)[rows, columns] | ~top.visible[rows, columns]
        self.unwatched = (faces.inked & ~hidden_at_rest).sum(axis=1) <= STILL_PARTS
        usable = faces.inked & ~hidden_at_rest
        changed = ((likeness < UNLIKE) & (self.cover == 0) & usable).sum(axis=2)

        final = faces.shift(bout.shots[-2:], usable & (self.cover[-1] == 0))
        found = final.seen > 0.25
        self.final_mm = np.where(found, np.linalg.norm(final.mm - _common(final.mm[found]), axis=1), np.nan)
        moved = np.where(found, self.final_mm > MOVED_MM, changed[-1] >= STILL_PARTS) & ~self.unwatched
        #: With little of a card in view, the edge of what covers it passes for a small shift.
        self.final_mm[(final.seen < 0.55) & ~moved] = np.nan
        #: Cards that were still covered when the bout ended, so that nothing says whether they moved.
        self.unwatched |= ~found & ~moved
        self.vacated_share = _vacated(top, bout, silhouettes)
        self.stirs = []
        for card in np.flatnonzero(moved).tolist():
            # A part that looks the same after the move, such as a border along it, says nothing.
            telling = usable[card] & (likeness[-1, card] < SAME)
            still = ((likeness[:, card] > SAME) & telling).sum(axis=1) >= STILL_PARTS
            still &= ~(np.linalg.norm(self.shifts[:, card], axis=1) > LEFT_MM + self._pressed(card))
            last = int(np.flatnonzero(still)[-1]) if still.any() else 0
            off = (changed[:, card] >= STILL_PARTS) | (np.linalg.norm(self.shifts[:, card], axis=1) > LEFT_MM)
            later = np.flatnonzero(off[last + 1 :]) + last + 1
            first = int(later[0]) if len(later) else len(self.times) - 1
            vacated = not found[card] and self.vacated_share[card] > 0.3
            self.stirs.append(Stir(int(card), float(self.times[last]), float(self.times[first]), bool(vacated)))
        self.stirs += self._gone_from_hiding(top, bout, silhouettes)
        self.jolts = _jolts(bout)

    def _gone_from_hiding(self, top: TopView, bout: Bout, silhouettes: Silhouettes) -> list[Stir]:
        """A card that lay under a head has no picture at rest, but its place may show bare when the head moves."""
        columns, rows = _part_places(top)
        stirs = []
        for card in np.flatnonzero(self.unwatched).tolist():
            in_view = (self.cover[:, card] == 0) & top.visible[rows[card], columns[card]]
            shots = np.flatnonzero(in_view.sum(axis=1) >= 10)
            if not len(shots):
                continue
            bare = silhouettes.bare(bout.shots[shots[-1]])[rows[card], columns[card]]
            if bare[in_view[shots[-1]]].mean() > 0.8 and any(top.apart_mm(card, s.card) < 8 for s in self.stirs):
                stirs.append(Stir(card, float(self.times[0]), float(self.times[shots[-1]]), vacated=True))
                self.unwatched[card] = False
        return stirs

    def _pressed(self, card: int) -> float:
        """The shift at which a card stayed for some frames, pressed, before it went."""
        size = np.linalg.norm(self.shifts[:, card], axis=1)
        held = (np.abs(np.diff(size)) < 0.08) & (size[1:] < 0.9)
        return float(size[1:][held].max(initial=0)) if held.any() else 0.0

    def all_displaced(self) -> bool:
        """No stroke moves nearly every card, on both sides and in both wings."""
        return len(self.stirs) >= max(8, 0.85 * len(self.unwatched))

    def shaken(self, by_s: float) -> bool:
        return any(end_s <= by_s for _, end_s in self.jolts)

    def shot_at(self, time_s: float) -> int:
        return int(np.abs(self.times - time_s).argmin())

    def shift_across(self, card: int, start_s: float, end_s: float) -> Points | None:
        """How a card's shift changed from before `start_s` to `end_s`, if it could be seen at both times."""
        shifts = self.shifts[:, card]
        known = ~np.isnan(shifts[:, 0])
        before = shifts[known & (self.times <= start_s)][-3:]
        after = shifts[known & (self.times > start_s) & (self.times <= end_s)][-3:]
        return np.median(after, axis=0) - np.median(before, axis=0) if len(before) and len(after) else None


def _common(shifts: Array) -> Points:
    """What is left of the camera's shake. With few cards in view it cannot be told from their own movement."""
    known = shifts[~np.isnan(shifts[:, 0])]
    return np.asarray(np.median(known, axis=0)) if len(known) >= 3 else np.zeros(2)


def _part_places(top: TopView) -> tuple[Array, Array]:
    across, down = np.meshgrid((np.arange(CELLS[1]) - 1.5) * 12.5, (1.5 - np.arange(CELLS[0])) * 17.5)
    places = top.to_view(top.centres[:, None] + np.stack([across.ravel(), down.ravel()], axis=-1))
    places = np.clip(np.round(places).astype(int), 0, np.array(top.shape[::-1]) - 1)
    return places[..., 0], places[..., 1]


def _vacated(top: TopView, bout: Bout, silhouettes: Silhouettes) -> Array:
    columns, rows = _part_places(top)
    return np.asarray(1 - silhouettes.card_share(bout.shots[-1])[rows, columns].mean(axis=1))


def _jolts(bout: Bout) -> list[tuple[float, float]]:
    """The pairs of frames between which a steady camera began to shake: something struck the floor."""
    times = np.array([shot.time_s for shot in bout.shots])
    steps = np.linalg.norm(np.diff([shot.shake_mm for shot in bout.shots], axis=0), axis=1)
    return [
        (float(times[index]), float(times[index + 1]))
        for index in np.flatnonzero(steps > JOLT_MM)
        if index and steps[:index][times[1 : index + 1] > times[index] - 0.12].max() < JOLT_MM
    ]
