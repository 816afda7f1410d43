"""Which cards moved in a segment, and between which two frames."""

from dataclasses import dataclass

import numpy as np

from calibration.field import project
from vision.contact.faces import CELLS, SAME, STILL_PARTS, Faces
from vision.view.colours import Colours
from vision.view.masks import Array, grown
from vision.view.parallel import in_parallel
from vision.view.places import Places
from vision.view.registration import shared_motion
from vision.view.segments import Segment

MOVED_MM = 1.2  # more than a press or a strike on the mat shifts a card
LEFT_MM = 0.5  # a card that goes on to move has begun to by this shift
UNLIKE = 0.45  # correlation of a part that shows something else
WELL_SEEN = 0.55  # with less of a card in view, the edge of what covers it passes for a small shift
# What registration leaves of the camera's movement, in the terms of `shared_motion`.
LEFT_OVER_MM = np.array([1, 1, 0.04, 0.04, 0.03, 0.03, 0.03, 0.03])
BARE_PARTS = 8  # half of a place: more than a neighbour's sliding off uncovers
LAST_S = 0.25  # the frames this near the end are averaged, for the smallest shifts


@dataclass(frozen=True)
class Move:
    """A card left its place after `still_s` and by `gone_s`."""

    card: int
    still_s: float
    gone_s: float
    vacated: bool  # it went further than a nudge


class CardMotion:
    def __init__(self, places: Places, segment: Segment, colours: Colours, at_rest: Array, people: list[Array]) -> None:
        """`at_rest` and `people` are where somebody covers the mat: in the background, and in each frame."""
        self._places, self.times = places, np.array([frame.time_s for frame in segment.frames])
        faces, self.parts = Faces(segment.rest), _parts(places)
        likeness, shifts = (np.array(each) for each in zip(*in_parallel(faces.compare, segment.frames), strict=True))
        self.shifts = np.array([self._own(shift) for shift in shifts])
        sizes = np.abs(self.shifts)
        self.clear_parts = (likeness > SAME).sum(axis=2)
        covered = np.array([grown(each, 7)[self.parts] for each in people])
        covered |= np.array([faces.under_hair(frame) for frame in segment.frames])
        under_hair = faces.under_hair(segment.rest[-1])
        usable = faces.inked & ~under_hair & ~grown(at_rest, 9)[self.parts] & places.top.visible[self.parts]
        #: Cards of which nothing says whether they moved: those covered at rest, or from then until the end.
        self.unwatched = usable.sum(axis=1) <= STILL_PARTS
        changed = ((likeness < UNLIKE) & ~covered & usable).sum(axis=2)

        ends, self.final_mm, seen = self._last_sights(faces, segment, usable & ~covered, usable)
        found, cards = ~np.isnan(self.final_mm), np.arange(len(places))
        moved = np.where(found, self.final_mm > MOVED_MM, changed[ends, cards] >= STILL_PARTS) & ~self.unwatched
        self.final_mm[(seen < WELL_SEEN) & ~moved] = np.nan
        self.unwatched |= ~found & ~moved
        #: When each card was last in plain view. It may have been touched since.
        self.seen_until_s = self.times[ends]
        half_hidden = (under_hair | grown(at_rest, 24)[self.parts]).any(axis=1) & (seen < WELL_SEEN)
        paper = {end: colours.card_share(segment.frames[end])[self.parts] for end in set(ends[moved].tolist())}
        self.moves = []
        for card in np.flatnonzero(moved).tolist():
            end = ends[card]
            # A part that looks the same after the move, such as a border along it, says nothing.
            telling = usable[card] & (likeness[end, card] < SAME)
            still = ((likeness[:end, card] > SAME) & telling).sum(axis=1) >= STILL_PARTS
            still &= ~(sizes[:end, card] > LEFT_MM + _pressed_mm(sizes[:, card]))
            last = int(np.flatnonzero(still)[-1]) if still.any() else 0
            off = (changed[:, card] >= STILL_PARTS) | (sizes[:, card] > LEFT_MM)
            first = next(iter(np.flatnonzero(off[last + 1 :]) + last + 1), end)
            vacated = not found[card] and paper[end][card][~covered[end, card]].mean() < 0.7
            # The edge of a head that sways over a card can pass for a nudge, and what it hid for another card.
            if half_hidden[card] and not (vacated and colours.bare(segment.frames[end], self.parts)[0][card].any()):
                self.unwatched[card], self.final_mm[card], moved[card] = True, np.nan, False
            else:
                self.moves.append(Move(card, float(self.times[last]), float(self.times[first]), bool(vacated)))
        self.moves += self._gone_from_hiding(
            segment, colours, people, ~moved & (self.unwatched | (ends < len(people) - 1))
        )

    def _own(self, shifts: Array) -> Array:
        """On the mat, and without what all the cards share. With few in view, that cannot be told from their own."""
        shifts, centres = shifts * self._places.turns, self._places.centres
        if (known := ~np.isnan(shifts)).sum() < 3:
            return np.asarray(shifts)
        motion, _, _ = shared_motion(centres[known], np.column_stack([shifts.real, shifts.imag])[known], LEFT_OVER_MM)
        return np.asarray(shifts - (project(motion, centres) - centres) @ (1, 1j))

    def _last_sights(self, faces: Faces, segment: Segment, clear: Array, usable: Array) -> tuple[Array, Array, Array]:
        """For each card: its last frame in plain view, its shift by then or NaN, and the share of it that matched."""
        counts, last = clear.sum(axis=2), len(self.times) - 1
        # A head may be back over a card by the end, which showed while its player was reaching.
        plain = counts >= np.maximum(0.75 * usable.sum(axis=1), STILL_PARTS + 1)
        ends = np.where(plain.any(axis=0) & (counts[-1] < CELLS[0] * 2), last - plain[::-1].argmax(axis=0), last)
        sizes, seen = np.full((2, len(ends)), np.nan)
        for end in set(ends.tolist()):
            calm = (self.times <= self.times[end]) & (self.times > self.times[end] - LAST_S * segment.cleared)
            taken = np.flatnonzero(calm)[-3:].tolist() if end == last and segment.cleared else [end]
            shift = faces.shift([segment.frames[at] for at in taken], np.asarray(clear[taken].all(axis=0)))
            own = np.abs(self._own(np.where(shift.seen > 0.25, shift.mm, np.nan)))
            sizes[ends == end], seen[ends == end] = own[ends == end], shift.seen[ends == end]
        return ends, sizes, seen

    def _gone_from_hiding(self, segment: Segment, colours: Colours, people: list[Array], lost: Array) -> list[Move]:
        """Of the cards that were `lost` to sight, those whose places have since shown bare."""
        if not lost.any():
            return []
        bare, shaded = np.moveaxis(np.array([colours.bare(frame, self.parts) for frame in segment.frames]), 1, 0)
        bare &= self._places.top.visible[self.parts] & (self.clear_parts <= STILL_PARTS)[..., None]
        nobody = ~np.array([each[self.parts] for each in people])
        moves: list[Move] = []
        # Outermost first, so that each of a swept row vouches for the next.
        for card in sorted(np.flatnonzero(lost).tolist(), key=lambda card: -abs(self._places.centres[card, 0])):
            beside = any(self._places.apart_mm(card, each.card) < 8 for each in (*self.moves, *moves))
            # Skin may be the colour of the mat, but the finder also takes the hard shadow of a head for the head.
            shown = (bare[:, card] & (nobody[:, card] | (shaded[:, card] & beside))).sum(axis=1) >= BARE_PARTS
            still_s = self.times[0] if self.unwatched[card] else self.seen_until_s[card]
            shown_s = self.times[shown & (self.times > still_s)]
            # One that was never in sight may not have lain there at all.
            if len(shown_s) > 0 if beside else len(shown_s) > 1 and not self.unwatched[card]:
                moves.append(Move(card, float(still_s), float(shown_s[0]), vacated=True))
                self.unwatched[card], self.final_mm[card] = False, np.nan
        return moves

    def all_displaced(self) -> bool:
        """No stroke moves or covers nearly every card, on both sides and in both wings."""
        displaced = max(len(self.moves), (self.clear_parts[-1] <= STILL_PARTS).sum())
        return bool(displaced >= max(8, 0.85 * len(self.unwatched)))

    def frame_at(self, time_s: float) -> int:
        return int(np.abs(self.times - time_s).argmin())

    def shift_across_mm(self, card: int, start_s: float, end_s: float) -> float:
        """How far a card shifted from before `start_s` to `end_s`. NaN unless it could be seen at both times."""
        shifts = self.shifts[:, card]
        before = shifts[~np.isnan(shifts) & (self.times <= start_s)][-3:]
        after = shifts[~np.isnan(shifts) & (self.times > start_s) & (self.times <= end_s)][-3:]
        return float(abs(_median(after) - _median(before))) if len(before) and len(after) else np.nan

    def shifted_between(self, card: int) -> tuple[float, float]:
        """The last sight of a card in its place, and the first of it shifted."""
        size = np.abs(self.shifts[:, card])
        known = np.flatnonzero(~np.isnan(size))
        # The best step from still to shifted, since a card that is half covered measures short now and then.
        step = (
            int(np.cumsum(np.minimum(size[known] / (self.final_mm[card] + 1e-6), 1) - 0.4).argmin())
            if len(known)
            else 0
        )
        last = int(known[step]) if len(known) else 0
        first = int(known[step + 1]) if step + 1 < len(known) else len(size) - 1
        return float(self.times[last]), float(self.times[first])


def _median(shifts: Array) -> complex:
    return complex(np.median(shifts.real), np.median(shifts.imag))


def _pressed_mm(sizes: Array) -> float:
    """The shift at which a card stayed for some frames, pressed, before it went."""
    held = (np.abs(np.diff(sizes)) < 0.08) & (sizes[1:] < 0.9)
    return float(sizes[1:][held].max(initial=0))


def _parts(places: Places) -> tuple[Array, Array]:
    """The row and the column of the view at which each part of each card lies."""
    across, down = np.meshgrid((np.arange(CELLS[1]) - 1.5) * 12.5, (1.5 - np.arange(CELLS[0])) * 17.5)
    at = np.round(places.top.to_view(places.on_cards((across + 1j * down).ravel()))).astype(int)
    columns, rows = np.moveaxis(np.clip(at, 0, np.array(places.top.shape[::-1]) - 1), -1, 0)
    return rows, columns
