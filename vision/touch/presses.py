"""Touches that move a card by less than a millimetre, told from hovers that do not move it at all."""

from dataclasses import replace

import cv2
import numpy as np

from referee.events import SIDES
from vision.touch.evidence import Contact, Evidence
from vision.touch.silhouette import thick
from vision.touch.stops import Stop, stops_of
from vision.touch.view import VIEW_MM

ARRIVING_MM_S = 350.0
SHAKEN_MM = 0.55  # a strike on the mat shifts no card further than this
SLAP_MM = 200.0  # and it shifts most cards this near
APART_MM = 60.0  # further than the next card in a row, which a press can push
EARLIER_S = 0.04  # a finger is on a card this long before the shift shows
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
    alone = [contact for contact in _shifted_alone(seen) if contact.card not in explained]
    return contacts + [replace(each, player_sure=0.6) if _rival_was_there_first(seen, each) else each for each in alone]


def _rival_was_there_first(seen: Evidence, contact: Contact) -> bool:
    """The other player hid the card from the last sight of it in its place, so the shift may have been theirs."""
    watch, card = seen.cards, contact.card
    start_s, _ = _shifted_between(seen, card)
    earlier = (watch.times > start_s + EARLIER_S) & (watch.times < contact.time_s - EARLIER_S)
    return bool(((watch.cover[earlier, card] == 2 - SIDES.index(contact.player)).mean(axis=1) > 0.3).any())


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
        if not left and seen.cards.final_mm[card] > _noise_mm(seen, card):
            start_s, by_s = _shifted_between(seen, card)
            dated = seen.cards.final_mm[card] > DATED_MM
            if dated and (stop.until_s + 0.03 < start_s or stop.time_s - 0.03 > by_s):
                continue  # it shifted at another time
            if dated and (stop.sigma_s >= UNTIMED_S or stop.time_s < start_s - sigma_s):
                time_s, sigma_s = (start_s + by_s) / 2, max(sigma_s, (by_s - start_s) / 3.5)
            if sure < 0.9 and share > 0.5 and _pinned(seen, stop) and not _slapped(seen, card):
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
    if untouched_since and not np.isnan(watch.final_mm[card]) and watch.final_mm[card] < _noise_mm(seen, card) / 2:
        return HOVER
    if shift is None and (_beside_a_departure(seen, card) or np.isnan(watch.final_mm[card])):
        return 0.3 * min(1, 2 * share)
    size = float(watch.final_mm[card] if shift is None else np.linalg.norm(shift))
    if untouched_since and not _beside_a_departure(seen, card) and not np.isnan(watch.final_mm[card]):
        size = float(watch.final_mm[card])
    noise_mm = _noise_mm(seen, card, steady=bool(watch.jolts) and not watch.shaken(end_s))
    return float(np.interp(size / noise_mm, [0.6, 1.0, 1.6], [HOVER, 0.5, 0.97]) * min(1, 0.4 + 2 * share))


def _slapped(seen: Evidence, card: int) -> bool:
    """A strike on the mat shifts the cards all round it, and a press only those under the fingers."""
    watch = seen.cards
    away_mm = np.linalg.norm(seen.top.centres - seen.top.centres[card], axis=1)
    near = (away_mm > 0) & (away_mm < SLAP_MM) & (watch.final_mm < SHAKEN_MM)
    shifted = np.flatnonzero(near & (away_mm > APART_MM) & (watch.final_mm > 0.85 * seen.thresholds.press_mm))
    if sum(not _beside_a_departure(seen, other) for other in shifted.tolist()) >= (2 if watch.jolts else 3):
        return True
    unknown = near.sum() < 3
    return bool(watch.jolts) and bool(unknown or np.percentile(watch.final_mm[near], 70) > seen.thresholds.press_mm / 2)


def _noise_mm(seen: Evidence, card: int, steady: bool = False) -> float:
    """The shift that this card would stay under in this bout, if it was not touched."""
    watch = seen.cards
    if not steady and _slapped(seen, card):
        return SHAKEN_MM / 1.2
    others = watch.final_mm[watch.final_mm < SHAKEN_MM]
    usual = float(np.percentile(others, 75)) if len(others) > 5 and not watch.jolts else 0.0
    return float(np.clip(4 * usual, seen.thresholds.press_mm, SHAKEN_MM))


def _beside_a_departure(seen: Evidence, card: int) -> bool:
    return any(seen.top.apart_mm(card, other) < 50 for each in seen.departures for other in each.cards)


def _shifted_between(seen: Evidence, card: int) -> tuple[float, float]:
    watch = seen.cards
    size = np.linalg.norm(watch.shifts[:, card], axis=1)
    known = np.flatnonzero(~np.isnan(size))
    # The best step from still to shifted, since a card that is half covered measures short now and then.
    step = int(np.cumsum(np.minimum(size[known] / watch.final_mm[card], 1) - 0.4).argmin()) if len(known) else 0
    last = int(known[step]) if len(known) else 0
    first = int(known[step + 1]) if step + 1 < len(known) else len(size) - 1
    return float(watch.times[last]) - EARLIER_S, float(watch.times[first])


def _shifted_alone(seen: Evidence) -> list[Contact]:
    """Cards that shifted with no hand seen to stop on them: brushed in passing, or pressed beneath a head."""
    watch = seen.cards
    contacts = []
    for card in np.flatnonzero(watch.final_mm > seen.thresholds.press_mm).tolist():
        if watch.final_mm[card] <= (noise_mm := _noise_mm(seen, card)):
            continue
        neighbours = [other for other in range(len(seen.top.poems)) if seen.top.apart_mm(card, other) < 8]
        if _beside_a_departure(seen, card) or watch.final_mm[card] < np.nanmax(watch.final_mm[neighbours]):
            continue
        start_s, end_s = _shifted_between(seen, card)
        last, first = watch.shot_at(start_s + EARLIER_S), watch.shot_at(end_s + EARLIER_S)
        sure = float(np.interp(watch.final_mm[card] / noise_mm, [1, 1.5, 2], [0.3, 0.75, 0.95]))
        passes = [
            (float(seen.top.outside_mm(card, pose.fingers).min()), pose.time_s, index)
            for index, stroke in enumerate(seen.strokes)
            for pose in stroke.poses
            if start_s <= pose.time_s <= end_s + EARLIER_S
        ]
        sigma_s = (end_s - start_s) / 3.5
        if passes and min(passes)[0] < 12:
            _, time_s, index = min(passes)
            stroke = seen.strokes[index]
            alone = all(seen.strokes[each[2]].player == stroke.player for each in passes if each[0] < 12)
            contacts.append(Contact(card, stroke.player, stroke, time_s, sigma_s, sure, 1.0 if alone else 0.6))
            continue
        cover = [int((watch.cover[last : first + 1, card] == label).sum()) for label in (1, 2)]
        if max(cover):
            label = int(np.argmax(cover)) + 1
            shot = last + int((watch.cover[last : first + 1, card] == label).sum(axis=1).argmax())
            under_head = thick((seen.owners[shot] == label) | ~seen.top.visible)[seen.top.card_mask([card])].any()
            only_theirs = not (watch.cover[:, card] == 3 - label).any()
            sure *= (0.97 if only_theirs else 0.9) if under_head else 0.4
            contacts.append(Contact(card, SIDES[label - 1], None, (start_s + end_s) / 2, sigma_s, sure))
    return contacts
