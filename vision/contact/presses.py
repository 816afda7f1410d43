"""Touches that move a card by less than a millimetre, told from hovers that do not move it at all."""

import cv2
import numpy as np

from vision.contact.measurements import Contact, Evidence
from vision.contact.shifts import beside_a_departure, noise_mm, shifted_alone, shifted_between, slapped
from vision.contact.stops import Stop, stops_of
from vision.view.top import VIEW_MM

ARRIVING_MM_S = 350.0
LANDING_S = 0.005  # from a hand's stopping until its fingers are down
UNTIMED_S = 0.03  # a stop whose braking was not seen
DATED_MM = 0.16  # a smaller shift does not show in a single frame
PINNED_MM = 0.25  # fingers that bear on a card stray less than this
HOVERING_MM = 1.0  # and ones that stray more are in the air
HOVER = 0.04  # the chance of a touch that left a well-seen card exactly where it was


def presses(seen: Evidence) -> list[Contact]:
    stops = [stop for stroke in seen.strokes for stop in stops_of(stroke)]
    contacts = [contact for stop in stops for contact in _under(seen, stop, stops)]
    explained = {contact.card for contact in contacts if contact.sure >= 0.5}
    return contacts + [contact for contact in shifted_alone(seen) if contact.card not in explained]


def _under(seen: Evidence, stop: Stop, stops: list[Stop]) -> list[Contact]:
    """The cards beneath the fingers of a hand that has stopped."""
    pose = stop.stroke.nearest(min(stop.time_s + 0.02, stop.until_s))
    contacts = []
    for card in np.flatnonzero(np.linalg.norm(seen.top.centres - pose.tip, axis=1) < 90).tolist():
        share = float((seen.top.outside_mm(card, pose.fingers) < 0).mean())
        if share < 0.12 or seen.cards.unwatched[card]:
            continue
        left = next((each for each in seen.departures if card in each.cards), None)
        if left and left.time_s < stop.time_s - 0.012:
            continue
        # Once cards nearby are swept, any of them may have shifted this one.
        swept_s = [
            each.time_s - 0.008
            for each in seen.departures
            if each.time_s > stop.time_s - 0.012 and any(seen.top.apart_mm(card, other) < 50 for other in each.cards)
        ]
        end_s = min([stop.until_s + 0.1, *swept_s])
        sure, time_s = _pressed(seen, stop, card, end_s, share), stop.time_s
        sigma_s = float(np.hypot(stop.sigma_s, LANDING_S))
        if not left and seen.cards.final_mm[card] > noise_mm(seen, card):
            start_s, by_s = shifted_between(seen, card)
            dated = seen.cards.final_mm[card] > DATED_MM
            if dated and (stop.until_s + 0.03 < start_s or stop.time_s - 0.03 > by_s):
                continue  # it shifted at another time
            if dated and (stop.sigma_s >= UNTIMED_S or stop.time_s < start_s - sigma_s):
                time_s, sigma_s = (start_s + by_s) / 2, max(sigma_s, (by_s - start_s) / 3.5)
            if sure < 0.9 and share > 0.5 and _pinned(seen, stop) and not slapped(seen, card):
                sure = 0.93
        elif not left and sure < 0.9 and HOVERING_MM < _drift_mm(seen, stop) < np.inf:
            continue
        if left and left.time_s - stop.time_s < 0.025:
            sure = max(sure, 0.7 * min(1, 2 * share))  # gone too soon to show whether it was pressed
        unmoved = False
        if jolt := _own_jolt(seen, stop):
            unmoved = sure < 0.9
            rivals = [other for other in stops if other.stroke is not stop.stroke and _own_jolt(seen, other) == jolt]
            first = all(other.time_s > stop.time_s and _on_a_card(seen, other) for other in rivals)
            sure = max(sure, (0.93 if first else 0.55) * min(1.0, share / 0.55))
            time_s = float(np.clip(time_s, jolt[0] - 0.008, jolt[1] - 0.004)) if first else time_s
        if sure > HOVER:
            contacts.append(Contact(card, stop.stroke.player, stop.stroke, time_s, sigma_s, sure, unmoved=unmoved))
    return contacts


def _pinned(seen: Evidence, stop: Stop) -> bool:
    """The edge of a head keeps still too, but it never arrived."""
    arrived = stop.stroke.speed(stop.time_s - 0.1, stop.time_s - 0.03) > ARRIVING_MM_S
    return arrived and _drift_mm(seen, stop) < PINNED_MM


def _drift_mm(seen: Evidence, stop: Stop) -> float:
    """How far the fingers strayed while the hand stayed. Infinite if it did not stay long enough to tell."""
    shots = [shot for shot in seen.bout.shots if stop.time_s + 0.035 <= shot.time_s <= stop.until_s]
    shots = [shot for shot in shots if shot.time_s < shots[0].time_s + 0.6 * (stop.until_s - stop.time_s)]
    if len(shots) < 3:
        return np.inf
    pose = stop.stroke.nearest(shots[0].time_s)
    marks = seen.top.to_view(pose.tip - pose.axis * np.array([[25], [45], [70]])).astype(np.float32)[:, None]
    first, *later = (cv2.cvtColor(shot.view, cv2.COLOR_BGR2GRAY) for shot in shots[:: 1 + len(shots) // 8])
    moved = [
        cv2.calcOpticalFlowPyrLK(first, each, marks, marks.copy(), winSize=(15, 15), maxLevel=1)[0] for each in later
    ]
    return float(np.median(np.linalg.norm(np.array(moved) - marks, axis=-1)) * VIEW_MM)


def _on_a_card(seen: Evidence, stop: Stop) -> bool:
    tip = stop.stroke.tip_at(stop.time_s + 0.02)
    return any(seen.top.outside_mm(card, tip) < 0 for card in range(len(seen.top.poems)))


def _own_jolt(seen: Evidence, stop: Stop) -> tuple[float, float] | None:
    """The camera began to shake as the hand stopped, and not as a card was swept: the hand struck something."""
    if stop.stroke.speed(stop.time_s - 0.1, stop.time_s - 0.03) < ARRIVING_MM_S:
        return None
    for start_s, end_s in seen.cards.jolts:
        swept = any(start_s - 0.02 < each.time_s < end_s + 0.003 for each in seen.departures)
        if start_s - 0.02 - 2 * stop.sigma_s < stop.time_s < end_s + 0.01 + 2 * stop.sigma_s and not swept:
            return start_s, end_s
    return None


def _pressed(seen: Evidence, stop: Stop, card: int, end_s: float, share: float) -> float:
    """The chance of a touch, from the card's own shift while the hand was on it."""
    watch = seen.cards
    shift = watch.shift_across(card, stop.time_s - 0.035, end_s)
    untouched_since = not any(card in each.cards for each in seen.departures)
    if untouched_since and not np.isnan(watch.final_mm[card]) and watch.final_mm[card] < noise_mm(seen, card) / 2:
        return HOVER
    if shift is None and (beside_a_departure(seen, card) or np.isnan(watch.final_mm[card])):
        return 0.3 * min(1, 2 * share)
    size = float(watch.final_mm[card] if shift is None else np.linalg.norm(shift))
    if untouched_since and not beside_a_departure(seen, card) and not np.isnan(watch.final_mm[card]):
        size = float(watch.final_mm[card])
    noise = noise_mm(seen, card, steady=bool(watch.jolts) and not watch.shaken(end_s))
    return float(np.interp(size / noise, [0.6, 1.0, 1.6], [HOVER, 0.5, 0.97]) * min(1, 0.4 + 2 * share))
