"""Where each hand was bound before the two players overlapped, after which their arms can be taken for each other."""

from dataclasses import dataclass

import numpy as np

from referee.events import Side
from vision.contact.departures import Departure
from vision.contact.measurements import Measurements
from vision.view.masks import grown

MISS_MM = 35.0  # how far off a hand's straight path its card may lie
SWERVE_MM_S = 550.0  # and how much further for the time that it had left
LONGEST_S = 0.3  # in which a hand can stop and go elsewhere
TURNED = 0.02  # the fit of a hand that was bound for somewhere else
HIDDEN_S = 0.03  # cards that are dated no better than this left while they were covered


@dataclass(frozen=True)
class Aim:
    fit: float  # 1 for a hand that was going straight to the card, and on time
    card: int
    blind_s: float  # from the last clear sight of the hand until the cards left
    time_s: float = 0.0  # when that was, as the hand tells it


def parted_until_s(seen: Measurements, departure: Departure) -> float | None:
    """When the players were last seen apart, if they overlapped as these cards left."""

    def overlap(index: int) -> bool:
        return bool((grown(seen.owners[index] == 1, 9) & (seen.owners[index] == 2)).any())

    still, gone = (seen.cards.frame_at(time_s) for time_s in departure.between_s)
    index = next(filter(overlap, range(still + 1, gone + 1) if departure.sigma_s > HIDDEN_S else [gone]), 0)
    if not index:
        return None
    while index and overlap(index):
        index -= 1
    return min(float(seen.cards.times[index]), departure.time_s)


def aim_of(seen: Measurements, departure: Departure, side: Side, parted_s: float) -> Aim | None:
    """None if no hand of this player's was seen on its way."""
    earliest_s, latest_s = departure.between_s if departure.sigma_s > HIDDEN_S else (departure.time_s,) * 2
    sights = [
        (len(stroke.detections[count - 1].hand), float(stroke.times[count - 1]), stroke)
        for stroke in seen.strokes
        if stroke.player == side
        and (count := int((stroke.times <= parted_s).sum())) > 1
        and max(earliest_s, parted_s) - stroke.times[count - 1] < LONGEST_S
    ]
    if not sights:
        return None
    _, last_s, stroke = max(sights, key=lambda each: each[:2])
    blind_s = np.linspace(max(earliest_s - last_s, 0), min(latest_s - last_s, LONGEST_S), 20)
    bound = stroke.tip_at(last_s) + stroke.velocity(last_s - 0.035, last_s) * blind_s[:, None]
    misses = np.linalg.norm(seen.places.centres[departure.cards] - bound[:, None], axis=2)
    when, card = np.unravel_index(misses.argmin(), misses.shape)
    fit = np.exp(-0.5 * (misses.min() / (MISS_MM + SWERVE_MM_S * blind_s[when])) ** 2)
    return Aim(float(fit) + TURNED, departure.cards[card], float(blind_s[when]), last_s + float(blind_s[when]))
