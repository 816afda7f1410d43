"""Groups the cards that left together, and traces them back to the instant they left, between two frames."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.field import Points
from vision.contact.card_motion import CardMotion, Move
from vision.view.colours import Colours
from vision.view.masks import VIEW_MM, Array, away_mm, bounds
from vision.view.places import Places
from vision.view.segments import Segment

NEIGHBOUR_MM = 22.0  # wider than the space between rows, narrower than the gap between territories
TOUCHING_MM = 6.0
FASTEST_MM_S = 8000.0
TRACED_MM = 210.0  # how far cards are followed
EDGE_MM = 3.0  # the card's border, which is not paper
GRIP_S = 0.0035  # a finger is on the card this long before the card is up to speed
RELAY_S = 0.0015  # each card in a row takes this long to pass the push on
HIDDEN_S = 0.08  # longer than any frame
STRIKE_S = 0.12  # a hand is about this far behind the head that covers its card, however long the head stays
HALF_CARD_MM2 = 1500.0
EXPOSURE_SLACK_S = 0.004  # a frame is exposed for some time either side of its timestamp


@dataclass(frozen=True)
class Departure:
    moves: list[Move]
    time_s: float
    sigma_s: float
    speed_mm_s: float | None = None  # None where the cards were not seen on their way
    heading: Points | None = None

    @property
    def between_s(self) -> tuple[float, float]:
        """The last sight of the first cards at rest, and the first sight of them gone."""
        gone_s = self.moves[0].gone_s
        return max(move.still_s for move in self.moves if move.gone_s == gone_s), gone_s

    @property
    def vacated(self) -> int:
        return sum(move.vacated for move in self.moves)

    @property
    def cards(self) -> list[int]:
        return [move.card for move in self.moves]


def departures(
    places: Places, segment: Segment, motion: CardMotion, colours: Colours, people: list[Array]
) -> list[Departure]:
    """In order of time."""
    waiting = sorted(
        (_with_its_row(move, motion.moves, places) for move in motion.moves),
        key=lambda move: (move.gone_s, -move.still_s),
    )
    found = []
    while waiting:
        group = [waiting.pop(0)]
        gone_s = group[0].gone_s
        for member in group:
            for move in list(waiting):
                apart_mm = places.apart_mm(member.card, move.card)
                # A push takes a moment to pass along a row.
                relayed = apart_mm < TOUCHING_MM and move.still_s <= gone_s and move.vacated and member.vacated
                if relayed or (move.still_s < gone_s and apart_mm < NEIGHBOUR_MM):
                    waiting.remove(move)
                    group.append(move)
        found.append(_date(group, places, segment, motion, colours, people))
    return sorted(found, key=lambda departure: departure.time_s)


def _with_its_row(move: Move, moves: list[Move], places: Places) -> Move:
    """A card cannot stay while those on both sides slide away. The one that slid into its place passed for it."""
    touching = [each for each in moves if places.apart_mm(move.card, each.card) < TOUCHING_MM]
    earlier = [each for each in touching if each.vacated and each.gone_s < move.gone_s]
    if len(earlier) < 2:
        return move
    last = max(earlier, key=lambda each: each.gone_s)
    return replace(move, still_s=last.still_s, gone_s=last.gone_s)


def _date(
    group: list[Move], places: Places, segment: Segment, motion: CardMotion, colours: Colours, people: list[Array]
) -> Departure:
    still_s, gone_s = Departure(group, 0.0, 0.0).between_s
    own = places.mask([move.card for move in group])
    box = bounds(own, margin=round(TRACED_MM / VIEW_MM))
    leaving = places.mask([move.card for move in motion.moves if move.still_s < gone_s + 0.04])
    top, gone_mm, own_mm = places.top, away_mm(leaving[box]), away_mm(own[box])
    open_mat = (~places.mask(grow_mm=2) & top.visible)[box] & (colours.card_share(segment.rest[-1], box) < 0.4)

    def loose(index: int) -> Array:
        paper = (colours.card_share(segment.frames[index], box) > 0.5) & open_mat & ~people[index][box]
        paper &= own_mm < 60 + FASTEST_MM_S * (motion.times[index] - still_s)
        return np.asarray(cv2.morphologyEx(paper.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0)

    first = motion.frame_at(gone_s)
    if gone_s - still_s > HIDDEN_S and any(move.vacated for move in group):
        # A head may stay over the place long after the cards have flown out from under it.
        others_s = min((move.gone_s for move in motion.moves if move.vacated and move not in group), default=np.inf)
        hidden = range(motion.frame_at(still_s) + 1, min(first, motion.frame_at(min(others_s, gone_s))))
        first = next((index for index in hidden if loose(index).sum() * VIEW_MM**2 > HALF_CARD_MM2), first)
        gone_s = float(motion.times[first])
        group = [replace(move, still_s=min(move.still_s, still_s), gone_s=gone_s) for move in group]
    middle_s = still_s + min((gone_s - still_s) / 2, STRIKE_S) - GRIP_S
    sigma_s = float(np.hypot((gone_s - still_s) / 3.2, GRIP_S))
    trail: list[tuple[float, float]] = []
    heading = None
    for index in range(first, min(first + 6, len(segment.frames))):
        time_s = segment.frames[index].time_s
        if len(trail) >= 2 and time_s - trail[0][0] > 0.03:
            break
        paper = loose(index)
        if paper.sum() < 20:
            if trail or time_s > gone_s + 0.02:
                break
            continue
        lead_mm = float(np.percentile(gone_mm[paper], 96)) + EDGE_MM
        if trail and lead_mm <= trail[-1][1]:
            break
        if lead_mm < 3 * EDGE_MM and time_s < gone_s + 0.02:
            continue  # too little to measure, and perhaps only a finger
        trail.append((time_s, lead_mm))
        heading = top.mm[box][paper].mean(axis=0) - places.centres[[move.card for move in group]].mean(axis=0)
    if len(trail) < 2 or heading is None:
        return Departure(group, middle_s, sigma_s)
    (time_s, lead_mm), (next_s, next_mm) = trail[:2] if trail[1][0] - trail[0][0] > 0.012 else (trail[0], trail[-1])
    # The cards cannot have been slower than it took to get as far as they were first seen.
    speed = max((next_mm - lead_mm) / (next_s - time_s), 0.7 * lead_mm / (time_s - still_s + EXPOSURE_SLACK_S))
    # Cards that are first seen long after they were hidden may have slowed since, and would be traced back too far.
    spent = gone_s - still_s > HIDDEN_S and time_s - lead_mm / speed < still_s
    if speed > FASTEST_MM_S or spent:
        return Departure(group, middle_s, sigma_s)
    row = sum(abs(places.centres[s.card][1] - places.centres[group[0].card][1]) < 20 for s in group)
    traced_s = time_s - lead_mm / speed - GRIP_S - RELAY_S * (row - 1)
    traced_sigma_s = float(np.hypot(0.003, (4 + 0.2 * lead_mm) / speed))
    weight = sigma_s**2 / (sigma_s**2 + traced_sigma_s**2)
    time_s = float(
        np.clip(middle_s + weight * (traced_s - middle_s), still_s - EXPOSURE_SLACK_S - RELAY_S * row, gone_s)
    )
    return Departure(group, time_s, traced_sigma_s * weight**0.5, speed, heading / np.linalg.norm(heading))
