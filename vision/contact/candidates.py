"""The hands that could have moved a group of cards, each with a weight.

A hand squarely on a card as it leaves, at the card's own speed, weighs about 1.
"""

from dataclasses import replace

import numpy as np

from calibration.field import Points
from referee.events import SIDES, Side
from vision.contact.aims import aim_of, parted_until_s
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Evidence
from vision.hands.foreground import WHOLE, from_thick_mm
from vision.hands.limbs import SHOULDER_MM, SKIN_TINT, SKIN_WEIGHT, lengths
from vision.hands.strokes import Stroke
from vision.view.top import Array

AIM_MM = 15.0  # the scatter of the fingertips about a card's middle as it leaves
WIDE_MM = 34.0  # the same for a hand that only catches an edge
SPEED_SCATTER = 0.5  # in log speed: a swept card leaves about as fast as the hand
SWEEP_MM_S = 250.0  # a hand slower than this sends no card from its place
REACH_MM = 70.0  # a shape that travels this far is the playing hand, not the resting one
LEAN_MM = 15.0  # a player who goes for a card moves their head at least this far

PALM = 0.03  # the card was under the hand, but not its fingertips
HIDDEN_HAND = 0.3  # under the head of a player who lunged, and whose hand is nowhere to be seen
IDLE_HEAD = 0.03
SLEEVE = 0.006
LOST_HAND = 0.1  # bound for the card when the players overlapped
UNKNOWN_AIM = 0.3

Suspect = tuple[float, Contact]


def suspects(seen: Evidence, departure: Departure) -> list[Suspect]:
    found = [suspect for stroke in seen.strokes if (suspect := _seen_hand(seen, departure, stroke))]
    for side in SIDES:
        if not any(hand.player == side and weight > HIDDEN_HAND for weight, hand in found):
            found += _hidden_hand(seen, departure, side)
    parted_s = parted_until_s(seen, departure)
    return found if parted_s is None else _by_their_aims(seen, departure, found, parted_s)


def _by_their_aims(seen: Evidence, departure: Departure, found: list[Suspect], parted_s: float) -> list[Suspect]:
    """A hand that was lost among the other player's arms is still a suspect, and one bound elsewhere is less of one."""
    aims = {side: aim_of(seen, departure, side, parted_s) for side in SIDES}
    fits = {side: aim.fit if aim else UNKNOWN_AIM for side, aim in aims.items()}
    best = max(*fits.values(), UNKNOWN_AIM)
    weighed = [(weight * min(1.0, 2 * fits[hand.player] / best), hand) for weight, hand in found]
    for side, aim in aims.items():
        lost = aim.fit * float(np.interp(aim.blind_s, [0.03, 0.07], [0, LOST_HAND])) if aim else 0.0
        if aim and lost > max([SLEEVE, *(weight for weight, hand in weighed if hand.player == side)]):
            weighed.append((lost, Contact(aim.card, side, None, aim.time_s, departure.sigma_s, 0.93)))
    return weighed


def _seen_hand(seen: Evidence, departure: Departure, stroke: Stroke) -> Suspect | None:
    if departure.speed_mm_s or departure.sigma_s < 0.008:
        return _at(seen, departure, stroke, departure.time_s, departure.sigma_s)
    # The hand itself hid the moment, so the hand has to date it.
    still_s, gone_s = departure.between_s
    moments = np.linspace(still_s - 0.006, min(gone_s, still_s + 0.6), 24)
    tried = [each for time_s in moments if (each := _at(seen, departure, stroke, float(time_s), 0.004))]
    if not tried:
        return None
    weights, times = np.array([(weight + 1e-12, hand.time_s) for weight, hand in tried]).T
    time_s = float(weights @ times / weights.sum())
    sigma_s = float(np.sqrt(weights @ (times - time_s) ** 2 / weights.sum() + 0.004**2))
    weight, hand = max(tried, key=lambda each: each[0])
    return 0.8 * weight, replace(hand, time_s=time_s, sigma_s=sigma_s)


def _at(seen: Evidence, departure: Departure, stroke: Stroke, time_s: float, sigma_s: float) -> Suspect | None:
    unseen_s = stroke.unseen_s(time_s)
    tip, centres = stroke.tip_near(time_s), seen.top.centres
    if unseen_s > 0.1 or np.linalg.norm(centres[departure.cards] - tip, axis=1).min() > 250:
        return None
    velocity = stroke.velocity_near(time_s)
    speed = float(np.linalg.norm(velocity))
    along = velocity / speed if speed > 1 else np.array([1.0, 0.0])
    blur_mm = float(np.hypot(speed * sigma_s, 700 * max(0.0, unseen_s - 0.017)))
    pose = stroke.nearest(time_s)
    palm = pose.hand[::5] + (tip - pose.tip)
    vacated = [stir.card for stir in departure.stirs if stir.vacated]
    fits = {}
    for card in departure.cards:
        fit = _fit(tip - centres[card], along, blur_mm) + PALM * (seen.top.outside_mm(card, palm).min() < 0)
        # A card cannot be driven by a hand that is already past it.
        ahead = centres[card] - centres[vacated]
        if speed > SWEEP_MM_S and ((ahead @ along > 35) & (np.abs(ahead[:, 1]) < 20)).any():
            fit *= 0.15
        fits[card] = fit * (0.2 if vacated and card not in vacated else 1)
    card = max(fits, key=lambda card: fits[card])
    onward = max(speed, stroke.speed(time_s, time_s + 0.05))
    return fits[card] * _speed_fit(departure, onward), Contact(card, stroke.player, stroke, time_s, sigma_s, 0.99)


def _fit(offset: Points, along: Points, blur_mm: float) -> float:
    forward, aside = offset @ along, offset @ (along[1], -along[0])

    def bell(scatter_mm: float) -> float:
        stretched = float(np.hypot(scatter_mm, blur_mm))
        wide = float(np.hypot(1.3 * scatter_mm, blur_mm / 3))
        return float(np.exp(-0.5 * ((forward / stretched) ** 2 + (aside / wide) ** 2)) * scatter_mm / stretched)

    return bell(AIM_MM) + 0.06 * bell(WIDE_MM)


def _speed_fit(departure: Departure, speed: float) -> float:
    if not departure.vacated:
        return 1.0 if speed > SWEEP_MM_S / 3 else 0.2
    if departure.speed_mm_s is None:
        return 0.02 + 0.98 * min(1.0, speed / (3 * SWEEP_MM_S)) ** 2
    mismatch = np.log((departure.speed_mm_s + 200) / (speed + 200)) / SPEED_SCATTER
    return float(np.exp(-0.5 * mismatch**2) + (0.12 if speed > SWEEP_MM_S else 0.01))


def _hidden_hand(seen: Evidence, departure: Departure, side: Side) -> list[Suspect]:
    """A card that moved beneath a player's head, trunk or sleeve."""
    top, time_s, label = seen.top, departure.time_s, SIDES.index(side) + 1
    body = seen.owners[seen.cards.shot_at(time_s)] == label
    places = {card: top.card_mask([card], grow_mm=15) for card in departure.cards}
    covered = {card: float(body[place].mean()) for card, place in places.items()}
    card = max(covered, key=lambda card: covered[card])
    if covered[card] < 0.02:
        return []
    away = any(elsewhere(stroke, top.centres[card], time_s) for stroke in seen.strokes if stroke.player == side)
    contact = Contact(card, side, _emerging(seen, side, card, time_s), time_s, departure.sigma_s, 0.93)
    if from_thick_mm(body | seen.scene.covered_at_rest | ~top.visible, centred_in=top.visible)[places[card]].min() > 6:
        if covered[card] < 0.1 or not _skin_shows(seen, side, body & places[card], time_s):
            return []
        return [(SLEEVE, replace(contact, sure=0.4)) if away else (HIDDEN_HAND / 2, contact)]
    if away:
        return [(SLEEVE, replace(contact, sure=0.4))]
    earlier = seen.owners[seen.cards.shot_at(time_s - 0.25)] == label
    leaned = not earlier.any() or np.linalg.norm(top.mm[body].mean(axis=0) - top.mm[earlier].mean(axis=0)) > LEAN_MM
    return [(HIDDEN_HAND if leaned or contact.stroke else IDLE_HEAD, contact)]


def elsewhere(stroke: Stroke, centre: Points, time_s: float) -> bool:
    """Whether this is the playing hand, in sight at the time or lost a moment ago too far from the card."""
    if np.ptp(stroke.tips, axis=0).max() < REACH_MM or max(pose.clear_mm for pose in stroke.poses) < SHOULDER_MM:
        return False
    if stroke.times[0] - 0.02 < time_s < stroke.times[-1] + 0.02 and stroke.unseen_s(time_s) < 0.05:
        return True
    lost_s = time_s - float(stroke.times[-1])
    if not 0 < lost_s < 0.15:
        return False
    heading_mm = stroke.velocity(stroke.times[-1] - 0.08, stroke.times[-1]) * lost_s
    return bool(min(np.linalg.norm(stroke.tips[-1] + share * heading_mm - centre) for share in (0, 0.5, 1)) > 130)


def _skin_shows(seen: Evidence, side: Side, place: Array, time_s: float) -> bool:
    """Cards flying off a hand can pass for more of its arm."""
    if (skin := seen.skins[side]) is None:
        return True
    tone = seen.scene.tones_of(seen.bout.shots[seen.cards.shot_at(time_s)], WHOLE)[place]
    from_skin, from_paper = (lengths((tone - colour) * SKIN_WEIGHT) for colour in (skin, seen.scene.paper))
    return bool(((from_skin < SKIN_TINT) & (from_skin < from_paper + 0.03)).mean() > 0.35)


def _emerging(seen: Evidence, side: Side, card: int, time_s: float) -> Stroke | None:
    """The hand that came out from under the head just afterwards."""
    near = [
        stroke
        for stroke in seen.strokes
        if stroke.player == side
        and 0 <= stroke.times[0] - time_s < 0.15
        and np.linalg.norm(stroke.tips[0] - seen.top.centres[card]) < 170
    ]
    return max(near, key=lambda stroke: len(stroke.poses), default=None)
