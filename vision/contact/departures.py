"""Groups the cards that left together, and traces them back to the instant they left, between two frames."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.field import Points
from vision.contact.card_motion import CardWatch, Stir
from vision.hands.foreground import Silhouettes
from vision.view.segments import Bout
from vision.view.top import VIEW_MM, Array, TopView, bounds

NEIGHBOUR_MM = 22.0  # wider than the space between rows, narrower than the gap between territories
TOUCHING_MM = 6.0
FASTEST_MM_S = 8000.0
TRACED_MM = 210.0  # how far cards are followed
EDGE_MM = 3.0  # the card's border, which is not paper
GRIP_S = 0.0035  # a finger is on the card this long before the card is up to speed
RELAY_S = 0.0015  # each card in a row takes this long to pass the push on
EXPOSURE_SLACK_S = 0.004  # a frame is exposed for some time either side of its timestamp


@dataclass(frozen=True)
class Departure:
    stirs: list[Stir]
    time_s: float
    sigma_s: float
    speed_mm_s: float | None = None  # None where the cards were not seen on their way
    heading: Points | None = None

    @property
    def between_s(self) -> tuple[float, float]:
        """The last sight of the first cards at rest, and the first sight of them gone."""
        gone_s = self.stirs[0].gone_s
        return max(stir.still_s for stir in self.stirs if stir.gone_s == gone_s), gone_s

    @property
    def vacated(self) -> int:
        return sum(stir.vacated for stir in self.stirs)

    @property
    def cards(self) -> list[int]:
        return [stir.card for stir in self.stirs]


def departures(top: TopView, bout: Bout, watch: CardWatch, scene: Silhouettes, owners: list[Array]) -> list[Departure]:
    """In order of time."""
    waiting = sorted(
        (_with_its_row(stir, watch.stirs, top) for stir in watch.stirs), key=lambda stir: (stir.gone_s, -stir.still_s)
    )
    found = []
    while waiting:
        group = [waiting.pop(0)]
        gone_s = group[0].gone_s
        for member in group:
            for stir in list(waiting):
                apart_mm = top.apart_mm(member.card, stir.card)
                # A push takes a moment to pass along a row.
                relayed = apart_mm < TOUCHING_MM and stir.still_s <= gone_s and stir.vacated and member.vacated
                if relayed or (stir.still_s < gone_s and apart_mm < NEIGHBOUR_MM):
                    waiting.remove(stir)
                    group.append(stir)
        found.append(_date(group, top, bout, watch, scene, owners))
    return sorted(found, key=lambda departure: departure.time_s)


def _with_its_row(stir: Stir, stirs: list[Stir], top: TopView) -> Stir:
    """A card cannot stay while those on both sides slide away. The one that slid into its place passed for it."""
    touching = [each for each in stirs if top.apart_mm(stir.card, each.card) < TOUCHING_MM]
    earlier = [each for each in touching if each.vacated and each.gone_s < stir.gone_s]
    if len(earlier) < 2:
        return stir
    last = max(earlier, key=lambda each: each.gone_s)
    return replace(stir, still_s=last.still_s, gone_s=last.gone_s)


def _date(
    group: list[Stir], top: TopView, bout: Bout, watch: CardWatch, scene: Silhouettes, owners: list[Array]
) -> Departure:
    still_s, gone_s = Departure(group, 0.0, 0.0).between_s
    middle_s, sigma_s = (still_s + gone_s) / 2 - GRIP_S, float(np.hypot((gone_s - still_s) / 3.2, GRIP_S))
    first = watch.shot_at(gone_s)
    own = top.card_mask([stir.card for stir in group])
    box = bounds(own, margin=round(TRACED_MM / VIEW_MM))
    leaving = top.card_mask([stir.card for stir in watch.stirs if stir.still_s < gone_s + 0.04])
    away_mm, own_mm = (
        cv2.distanceTransform((~m[box]).view(np.uint8), cv2.DIST_L2, 5) * VIEW_MM for m in (leaving, own)
    )
    open_mat = (~top.card_mask(grow_mm=2) & top.visible)[box]
    trail: list[tuple[float, float]] = []
    heading = None
    for index in range(first, min(first + 6, len(bout.shots))):
        time_s = bout.shots[index].time_s
        if len(trail) >= 2 and time_s - trail[0][0] > 0.03:
            break
        paper = (scene.card_share(bout.shots[index], box) > 0.5) & open_mat & (owners[index][box] == 0)
        paper &= own_mm < 60 + FASTEST_MM_S * (time_s - still_s)
        paper = cv2.morphologyEx(paper.astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0
        if paper.sum() < 20:
            if trail or time_s > gone_s + 0.02:
                break
            continue
        lead_mm = float(np.percentile(away_mm[paper], 96)) + EDGE_MM
        if trail and lead_mm <= trail[-1][1]:
            break
        if lead_mm < 3 * EDGE_MM and time_s < gone_s + 0.02:
            continue  # too little to measure, and perhaps only a finger
        trail.append((time_s, lead_mm))
        heading = top.mm[box][paper].mean(axis=0) - top.centres[[stir.card for stir in group]].mean(axis=0)
    if len(trail) < 2 or heading is None:
        return Departure(group, middle_s, sigma_s)
    (time_s, lead_mm), (next_s, next_mm) = trail[:2] if trail[1][0] - trail[0][0] > 0.012 else (trail[0], trail[-1])
    # The cards cannot have been slower than it took to get as far as they were first seen.
    speed = max((next_mm - lead_mm) / (next_s - time_s), 0.7 * lead_mm / (time_s - still_s + EXPOSURE_SLACK_S))
    if speed > FASTEST_MM_S:
        return Departure(group, middle_s, sigma_s)
    row = sum(abs(top.centres[s.card][1] - top.centres[group[0].card][1]) < 20 for s in group)
    traced_s = time_s - lead_mm / speed - GRIP_S - RELAY_S * (row - 1)
    traced_sigma_s = float(np.hypot(0.003, (4 + 0.2 * lead_mm) / speed))
    weight = sigma_s**2 / (sigma_s**2 + traced_sigma_s**2)
    time_s = float(
        np.clip(middle_s + weight * (traced_s - middle_s), still_s - EXPOSURE_SLACK_S - RELAY_S * row, gone_s)
    )
    return Departure(group, time_s, traced_sigma_s * weight**0.5, speed, heading / np.linalg.norm(heading))
