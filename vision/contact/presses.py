"""Touches that move a card by less than a millimetre, or not at all, told from hovers by how the hand stopped."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vision.chances import Features, features, logged
from vision.contact.measurements import Scene
from vision.hands.stops import Stop
from vision.hands.tracks import Track

LANDING_S = 0.005  # from a hand's stopping until its fingers are down
UNTIMED_S = 0.03  # a stop whose braking was not seen
DATED_MM = 0.16  # a smaller shift does not show in a single frame
EARLIER_S = 0.04  # a finger is on a card this long before the shift shows
SHAKEN_MM = 0.55  # a strike on the mat shifts no card further than this
SLAP_MM = 200.0  # and it shifts most cards this near
SWEPT_MM = 50.0  # cards that are swept this near may shift one that nobody touched
CLEAR_BY_MM = 0.08  # in a steady picture, a shift this much over the noise is a press


@dataclass(frozen=True)
class Press:
    card: int
    track: Track
    time_s: float
    sigma_s: float
    grounds: Features


def presses_at(seen: Scene, track: Track, stop: Stop, press_mm: float) -> Iterator[Press]:
    """Of the cards beneath a hand that has stopped. `press_mm` is the smallest shift that counts for one."""
    hand, cards = track.nearest(min(stop.time_s + 0.03, stop.until_s)), seen.cards
    arriving_mm_s = track.speed(stop.time_s - 0.1, stop.time_s - 0.03)
    for card in np.flatnonzero(np.linalg.norm(seen.places.centres - hand.tip, axis=1) < 90).tolist():
        on = float((seen.places.outside_mm(card, hand.fingers) < 0).mean())
        left = next((each for each in seen.departures if card in each.cards), None)
        if on < 0.12 or (left and left.time_s < stop.time_s - 0.012):
            continue
        swept_s = [time_s - 0.008 for time_s in _swept_nearby(seen, card) if time_s > stop.time_s - 0.012]
        size_mm = cards.shift_across_mm(card, stop.time_s - 0.035, min([stop.until_s + 0.1, *swept_s]))
        time_s, sigma_s = stop.time_s, float(np.hypot(stop.sigma_s, LANDING_S))
        if not left and not np.isnan(cards.final_mm[card]) and cards.seen_until_s[card] > stop.time_s:
            across_mm = size_mm
            size_mm = across_mm if swept_s and cards.final_mm[card] > press_mm / 2 else cards.final_mm[card]
            start_s, by_s = cards.shifted_between(card)
            if cards.final_mm[card] > DATED_MM and not start_s - EARLIER_S - 0.03 < stop.until_s:
                size_mm = np.nan  # it shifted later
            elif cards.final_mm[card] > DATED_MM and stop.time_s - 0.03 > by_s:
                if _swept_nearby(seen, card):
                    continue
                size_mm = across_mm  # a shaking picture may have made it seem to shift earlier
            elif cards.final_mm[card] > DATED_MM and (
                stop.sigma_s >= UNTIMED_S or time_s < start_s - EARLIER_S - sigma_s
            ):
                time_s, sigma_s = (start_s - EARLIER_S + by_s) / 2, max(sigma_s, (by_s - start_s + EARLIER_S) / 3.5)
        if not seen.departures:  # a hand that hovers shakes none of the cards round it either
            size_mm = float(np.fmax(size_mm, _around_mm(seen, card)))
        shift = 0 if np.isnan(size_mm) else logged(size_mm / _at_rest_mm(seen, card, press_mm) / 1.5, 1, 2.7)
        inside_mm = -seen.places.outside_mm(card, hand.tip - 8 * hand.axis)
        grounds = features(
            "press",
            on=min(on, 0.5),
            shift=shift,
            shift_beneath=shift * (inside_mm > 5),
            untimed=stop.sigma_s >= UNTIMED_S,
            arriving=logged(arriving_mm_s / 600, 0.2, 3),
            swept_after=bool(left and _sweeper(seen, card, left.time_s) in (track, None)),
            beside_a_sweep=not left and bool(_swept_nearby(seen, card)),
        )
        yield Press(card, track, time_s, sigma_s, grounds)


def _sweeper(seen: Scene, card: int, time_s: float) -> Track | None:
    """The fastest hand at a card as it left. Its own stop there was more likely a hover."""
    there = (each for each in seen.tracked.tracks if each.unseen_s(time_s) < 0.03)
    near = (each for each in there if seen.places.outside_mm(card, each.tip_at(time_s)) < SWEPT_MM)
    return max(near, key=lambda each: each.speed(time_s - 0.02, time_s + 0.02), default=None)


def _swept_nearby(seen: Scene, card: int) -> list[float]:
    near = (each for each in seen.departures if any(seen.places.apart_mm(card, c) < SWEPT_MM for c in each.cards))
    return [each.time_s for each in near]


def _at_rest_mm(seen: Scene, card: int, press_mm: float) -> float:
    """How far the cards that nobody touched seem to have shifted."""
    others = np.delete(seen.cards.final_mm, card)
    others = others[others < SHAKEN_MM]
    usual_mm = 1.4 * float(np.quantile(others, 0.3)) if len(others) else press_mm
    return usual_mm + max(press_mm - CLEAR_BY_MM, 0.005)


def _around_mm(seen: Scene, card: int) -> float:
    near = seen.cards.final_mm[np.linalg.norm(seen.places.centres - seen.places.centres[card], axis=1) < SLAP_MM]
    near = near[near < SHAKEN_MM]
    return float(np.quantile(near, 0.4)) if len(near) > 3 else np.nan
