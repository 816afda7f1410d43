"""When a hand arrived: the instant it came to rest, or crossed the middle of a card."""

from dataclasses import dataclass

import numpy as np

from calibration.field import Points
from vision.hands.tracks import CARRIED_S, Track

JITTER_MM = 7.0  # the measured tip of a still hand wanders this much
BRAKING_MM = 110.0
STOP_SIGMA_S = 0.006  # the fingers come down within this of the hand's stopping
AIM_SIGMA_MM = 8.0  # how far from a card's middle a sweeping hand comes down on it, along its path
WIDEST_MM = 55.0  # a hand that passes further from that middle misses the card


@dataclass(frozen=True)
class Stop:
    time_s: float
    sigma_s: float
    until_s: float


@dataclass(frozen=True)
class Arrival:
    time_s: float
    sigma_s: float
    stopped: bool = False


def stops_of(track: Track) -> list[Stop]:
    """Each time that the hand came to rest."""
    times, tips = track.times, track.tips
    stops: list[Stop] = []
    for index, time_s in enumerate(times):
        if (stops and time_s <= stops[-1].until_s) or times[-1] - time_s < 0.04:
            continue
        ahead = tips[(times >= time_s) & (times <= max(time_s + 0.055, times[index + 1]))]
        place = np.median(ahead, axis=0)
        away = np.linalg.norm(tips - place, axis=1)
        if away[index] > JITTER_MM or np.linalg.norm(ahead - place, axis=1).mean() > 0.65 * JITTER_MM:
            continue
        leaves = np.flatnonzero((away > 15) & (times > time_s))
        until_s = float(times[leaves[0] - 1] if len(leaves) else times[-1])
        coming = np.flatnonzero((away > 1.7 * JITTER_MM) & (times < time_s) & (times > time_s - 0.13))
        braking = (
            coming[(away[coming] < BRAKING_MM) & (times[coming] > times[coming[-1]] - 0.04)] if len(coming) else coming
        )
        braking = braking if len(braking) >= 2 else coming[-2:]
        stop_s, sigma_s = float(time_s), 0.03
        if len(braking) >= 2:
            # Under even braking the root of the distance still to go falls in a straight line.
            slope, at_last = np.polyfit(times[braking] - times[braking[-1]], np.sqrt(away[braking]), 1)
            if slope < 0:
                to_go_s = float(min(-at_last / slope, time_s + 0.025 - times[braking[-1]]))
                stop_s, sigma_s = float(times[braking[-1]]) + to_go_s, float(np.hypot(STOP_SIGMA_S, 0.15 * to_go_s))
        stops.append(Stop(stop_s, sigma_s, until_s))
    return stops


def arrival(track: Track, stops: list[Stop], centre: Points, near_s: float) -> Arrival | None:
    """When a hand aimed at this card would have come down on it. None if it was not on its way there."""
    moments = np.arange(max(near_s - 0.04, track.times[0] - CARRIED_S), near_s + 0.1, 0.002)
    if not len(moments):
        return None
    away = np.array([np.linalg.norm(track.tip_near(moment) - centre) for moment in moments])
    closest_s = float(moments[away.argmin()])
    if away.min() > WIDEST_MM:
        return None
    for stop in stops:
        if stop.time_s < closest_s + 0.02 and stop.until_s > closest_s - 0.01:
            return Arrival(stop.time_s, stop.sigma_s, stopped=True) if stop.time_s > near_s - 0.03 else None
    speed = max(float(np.linalg.norm(track.velocity_near(closest_s))), 500.0)
    unseen_s = 0.002 + 0.3 * max(0, track.unseen_s(closest_s) - 0.009)
    return Arrival(closest_s, float(np.hypot(unseen_s, np.hypot(AIM_SIGMA_MM, away.min() / 3) / speed)))
