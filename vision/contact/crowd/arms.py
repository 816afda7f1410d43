"""The arms of a flurry: where each one's fingertips went, and where it came from."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.contact.crowd.measurements import Evidence
from vision.contact.crowd.owners import BLOCK_MM
from vision.hands.foreground import HEAD_MM
from vision.view.top import Array

SEATED_MM = 260.0  # beyond the cards: about where a shoulder is
BODY_MM = 300.0  # whatever joins an arm within this of its outer end is the same player
PASSED_MM = 135.0  # fingertips this far beyond a card were on their way elsewhere, or swept it
FINGERTIPS = 10  # blocks


@dataclass(frozen=True, eq=False)
class Arm:
    seen: Evidence
    owner: int

    @cached_property
    def _parts(self) -> list[tuple[Array, Array]]:
        """By shot: its blocks, and which of those are too thin to be a head."""
        parts = []
        for owners in self.seen.owners:
            own = owners == self.owner
            cores = cv2.distanceTransform(own.view(np.uint8), cv2.DIST_L2, 3) * BLOCK_MM > HEAD_MM
            thin = cv2.distanceTransform((~cores).view(np.uint8), cv2.DIST_L2, 3)[own] > HEAD_MM / BLOCK_MM + 2
            parts.append((np.flatnonzero(own), thin))
        return parts

    def away_mm(self, place: complex, head_too: bool = False) -> Array:
        """By shot: how near it came to a place."""
        places = self.seen.places.ravel()
        return np.array([np.abs(places[own[thin | head_too]] - place).min(initial=1e4) for own, thin in self._parts])

    def meets(self, other: "Arm", shot: int) -> bool:
        owners = self.seen.owners[shot]
        return bool(
            cv2.dilate((owners == self.owner).view(np.uint8), np.ones((3, 3), np.uint8))[owners == other.owner].any()
        )

    def runs_across(self, place: complex, shot: int) -> bool:
        """Whether it goes on at both sides of a place, as a forearm does and a hand does not."""
        offsets = self.seen.places.ravel()[self._parts[shot][0]] - place
        ways = np.angle(offsets[np.abs(np.abs(offsets) - PASSED_MM) < BLOCK_MM])
        opposite = (np.cos(ways - ways[:, None]) < -0.75).sum(axis=1)
        return bool((opposite >= FINGERTIPS / 2).sum() >= FINGERTIPS)

    @cached_property
    def tips(self) -> Array:
        """By shot, or NaN."""
        places, beyond = self.seen.places.ravel(), self.seen.beyond_mm.ravel()
        tips, outer = np.full(len(self._parts), np.nan, complex), None
        for shot, (own, thin) in enumerate(self._parts):
            if len(own) and (outer is None or beyond[own].max() > 0):
                outer = np.average(places[own], weights=beyond[own] ** 3 + 1e-9)
            if thin.sum() >= FINGERTIPS:
                points = places[own[thin]]
                tips[shot] = points[np.argsort(-np.abs(points - outer))[:FINGERTIPS]].mean()
        return tips

    def root(self, shot: int, hand: complex, rivals: list["Arm"]) -> complex:
        """Where its player sits, given where the hand is at this shot."""
        seen = self.seen
        owners = seen.owners[shot]
        own = owners == self.owner
        if not own.any():
            own = next(each == self.owner for each in seen.owners if (each == self.owner).any())
        others = np.isin(owners, [rival.owner for rival in rivals if rival is not self])
        _, parts = cv2.connectedComponents((own | ((owners > 0) & ~others)).view(np.uint8))
        end = seen.places[own][np.abs(seen.places[own] - hand).argmax()]
        body = own | (np.isin(parts, parts[own]) & (np.abs(seen.places - end) < BODY_MM))
        place = complex(np.average(seen.places[body], weights=np.minimum(seen.beyond_mm[body], SEATED_MM) ** 2 + 1e-3))
        # Where the picture ends first, the arm is followed on beyond it.
        short_mm = SEATED_MM - seen.beyond_mm.flat[np.abs(seen.places - place).argmin()]
        way = place - hand
        return place + max(short_mm, 0) * way / max(abs(way), 1)


def arms_in(seen: Evidence) -> list[Arm]:
    """Those that came among the cards."""
    among = seen.beyond_mm < BLOCK_MM
    most = np.max([np.bincount(owners[among], minlength=256) for owners in seen.owners], axis=0)
    return [Arm(seen, owner) for owner in np.flatnonzero(most >= FINGERTIPS).tolist() if owner]
