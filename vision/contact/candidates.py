"""The hands that could have moved a group of cards, each with a weight.

A hand squarely on a card as it leaves, at the card's own speed, weighs about 1.
"""

from dataclasses import replace

import numpy as np

from calibration.field import Points
from referee.events import SIDES, Side
from vision.contact.aims import aim_of, parted_until_s
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Measurements
from vision.hands.owners import Stroke

AIM_MM = 15.0  # the scatter of the fingertips about a card's middle as it leaves
WIDE_MM = 34.0  # the same for a hand that only catches an edge
SPEED_SCATTER = 0.5  # in log speed: a swept card leaves about as fast as the hand
SWEEP_MM_S = 250.0  # a hand slower than this sends no card from its place
SHARP_S = 0.008  # cards that are dated this well need no hand to date them
REACH_MM = 70.0  # a shape that travels this far is the playing hand, not the resting one
LEAN_MM = 15.0  # a player who goes for a card moves their head at least this far

MISDATED = 0.1  # a hand that fits another moment than the traced one
HIDING = 0.5  # of a card and the mat round it: a head that covers less would leave the fingers showing
PALM = 0.03  # the card was under the hand, but not its fingertips
HIDDEN_HAND = 0.3  # under the head of a player who lunged, and whose hand is nowhere to be seen
IDLE_HEAD = 0.03
SLEEVE = 0.006
LOST_HAND = 0.1  # bound for the card when the players overlapped
UNKNOWN_AIM = 0.3

Candidate = tuple[float, Contact]


def candidates(seen: Measurements, departure: Departure) -> list[Candidate]:
    found: list[Candidate] = []
    for stroke in seen.strokes:
        ways = (_seen_hand(seen, departure, each) for each in (stroke, *_emerging(seen, stroke, departure.time_s)))
        found += sorted(filter(None, ways), key=lambda each: each[0])[-1:]
    # A flight can be traced back wrongly, and then no hand fits the moment, though one fits the frames either side.
    if departure.speed_mm_s and not any(weight > MISDATED for weight, _ in found):
        undated = replace(departure, speed_mm_s=None, sigma_s=max(departure.sigma_s, SHARP_S))
        again = (_seen_hand(seen, undated, stroke) for stroke in seen.strokes)
        found += [(MISDATED * weight, hand) for weight, hand in filter(None, again) if weight > MISDATED]
    for side in SIDES:
        if not any(hand.player == side and weight > HIDDEN_HAND for weight, hand in found):
            found += [*_hidden_hand(seen, departure, side), *_glimpsed(seen, departure, side)]
    parted_s = parted_until_s(seen, departure)
    return found if parted_s is None else _by_their_aims(seen, departure, found, parted_s)


def _emerging(seen: Measurements, stroke: Stroke, time_s: float) -> list[Stroke]:
    """The rest of a path that was lost at this moment. What came out from under the head may be the other hand."""
    after = int(stroke.times.searchsorted(time_s))
    if not 0 < after < len(stroke.times) - 1:
        return []
    missed = np.count_nonzero((seen.cards.times > stroke.times[after - 1]) & (seen.cards.times < stroke.times[after]))
    return [Stroke(stroke.detections[after:], stroke.player)] if missed else []


def _by_their_aims(
    seen: Measurements, departure: Departure, found: list[Candidate], parted_s: float
) -> list[Candidate]:
    """A hand that was lost among the other player's arms still counts, and one bound elsewhere counts for less."""
    aims = {side: aim_of(seen, departure, side, parted_s) for side in SIDES}
    fits = {side: aim.fit if aim else UNKNOWN_AIM for side, aim in aims.items()}
    best = max(*fits.values(), UNKNOWN_AIM)
    weighed = [(weight * min(1.0, 2 * fits[hand.player] / best), hand) for weight, hand in found]
    for side, aim in aims.items():
        lost = aim.fit * float(np.interp(aim.blind_s, [0.03, 0.07], [0, LOST_HAND])) if aim else 0.0
        if aim and lost > max([SLEEVE, *(weight for weight, hand in weighed if hand.player == side)]):
            weighed.append((lost, Contact(aim.card, side, None, aim.time_s, departure.sigma_s)))
    return weighed


def _seen_hand(seen: Measurements, departure: Departure, stroke: Stroke) -> Candidate | None:
    if departure.speed_mm_s or departure.sigma_s < SHARP_S:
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
    weight, best = max(tried, key=lambda each: each[0])
    return 0.8 * weight, replace(best, time_s=time_s, sigma_s=sigma_s)


def _at(seen: Measurements, departure: Departure, stroke: Stroke, time_s: float, sigma_s: float) -> Candidate | None:
    unseen_s = stroke.unseen_s(time_s)
    tip, centres = stroke.tip_near(time_s), seen.places.centres
    if unseen_s > 0.1 or np.linalg.norm(centres[departure.cards] - tip, axis=1).min() > 250:
        return None
    velocity = stroke.velocity_near(time_s)
    speed = float(np.linalg.norm(velocity))
    along = velocity / speed if speed > 1 else np.array([1.0, 0.0])
    blur_mm = float(np.hypot(speed * sigma_s, 700 * max(0.0, unseen_s - 0.017)))
    hand = stroke.nearest(time_s)
    palm = hand.hand[::2] + (tip - hand.tip)
    vacated = [move.card for move in departure.moves if move.vacated]
    fits = {}
    for card in departure.cards:
        fit = _fit(tip - centres[card], along, blur_mm) + PALM * (seen.places.outside_mm(card, palm).min() < 0)
        # A card cannot be driven by a hand that is already past it.
        ahead = centres[card] - centres[vacated]
        if speed > SWEEP_MM_S and ((ahead @ along > 35) & (np.abs(ahead[:, 1]) < 20)).any():
            fit *= 0.15
        fits[card] = fit * (0.2 if vacated and card not in vacated else 1)
    card = max(fits, key=lambda card: fits[card])
    onward = max(speed, stroke.speed(time_s, time_s + 0.05))
    return fits[card] * _speed_fit(departure, onward), Contact(card, stroke.player, stroke, time_s, sigma_s)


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


def _hidden_hand(seen: Measurements, departure: Departure, side: Side) -> list[Candidate]:
    """A card that moved beneath a player's head, trunk or sleeve."""
    top, time_s, label = seen.top, departure.time_s, SIDES.index(side) + 1
    index = seen.cards.frame_at(time_s)
    body, people = seen.owners[index] == label, seen.tracked.people[index]
    around = {card: seen.places.mask([card], grow_mm=15) for card in departure.cards}
    covered = {card: float(body[place].mean()) for card, place in around.items()}
    card = max(covered, key=lambda card: covered[card])
    if covered[card] < 0.02:
        return []
    contact = Contact(card, side, None, time_s, departure.sigma_s)
    if any(_elsewhere(seen, stroke, card, time_s) for stroke in seen.strokes if stroke.player == side):
        return [(SLEEVE, contact)]
    if not (there := (body & around[card])[::2, ::2])[people.trunk].any():
        return [(HIDDEN_HAND / 2 if there[people.hand].any() else SLEEVE, contact)]
    earlier = seen.owners[seen.cards.frame_at(time_s - 0.25)] == label
    leaned = not earlier.any() or np.linalg.norm(top.mm[body].mean(axis=0) - top.mm[earlier].mean(axis=0)) > LEAN_MM
    return [((HIDDEN_HAND if leaned else IDLE_HEAD) * min(covered[card] / HIDING, 1), contact)]


def _glimpsed(seen: Measurements, departure: Departure, side: Side) -> list[Candidate]:
    """Fingertips that were too faint to follow, and about to reach the cards. Those in flight pass for hands later."""
    before = max(int(seen.cards.times.searchsorted(departure.time_s)) - 1, 0)
    followed = {id(stroke.nearest(seen.cards.times[before])) for stroke in seen.hands}
    near = [
        (float(np.linalg.norm(hand.tip - seen.places.centres[card])), card)
        for hand in seen.tracked.people[before].hands
        if id(hand) not in followed and (hand.shoulder.imag < 0) == (side == "A")
        for card in departure.cards
    ]
    away_mm, card = min(near, default=(np.inf, 0))
    weight = HIDDEN_HAND * float(np.exp(-0.5 * (away_mm / WIDE_MM) ** 2))
    return [(weight, Contact(card, side, None, departure.time_s, departure.sigma_s))] if weight > SLEEVE else []


def _elsewhere(seen: Measurements, stroke: Stroke, card: int, time_s: float) -> bool:
    """Whether this is the playing hand, in sight at the time or lost a moment ago too far from the card."""
    if np.ptp(stroke.tips, axis=0).max() < REACH_MM:
        return False
    if stroke.times[0] - 0.02 < time_s < stroke.times[-1] + 0.02 and stroke.unseen_s(time_s) < 0.05:
        # Behind the line it is the waiting hand, which took over the path as the other went under the head.
        return bool(abs(stroke.tip_at(time_s)[1]) < seen.top.calibration.half_depth_mm)
    centre, lost_s = seen.places.centres[card], time_s - float(stroke.times[-1])
    if not 0 < lost_s < 0.15:
        return False
    heading_mm = stroke.velocity(stroke.times[-1] - 0.08, stroke.times[-1]) * lost_s
    return bool(min(np.linalg.norm(stroke.tips[-1] + share * heading_mm - centre) for share in (0, 0.5, 1)) > 130)
