"""Cards that shifted by less than a millimetre: when, whether a strike on the mat explains it, and who was there."""

from dataclasses import replace

import numpy as np

from referee.events import SIDES, Side, opponent
from vision.contact.aims import aim_of, parted_until_s
from vision.contact.candidates import elsewhere
from vision.contact.card_motion import Stir
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Evidence
from vision.hands.foreground import thick
from vision.hands.limbs import PALM_MM

SHAKEN_MM = 0.55  # a strike on the mat shifts no card further than this
SLAP_MM = 200.0  # and it shifts most cards this near
APART_MM = 60.0  # further than the next card in a row, which a press can push
EARLIER_S = 0.04  # a finger is on a card this long before the shift shows
PASSING_MM = 12.0


def shifted_alone(seen: Evidence) -> list[Contact]:
    """Cards that shifted with no hand seen to stop on them: brushed in passing, or pressed beneath a head."""
    watch = seen.cards
    contacts = []
    for card in np.flatnonzero(watch.final_mm > seen.thresholds.press_mm).tolist():
        if watch.final_mm[card] <= (noise := noise_mm(seen, card)):
            continue
        neighbours = [other for other in range(len(seen.top.poems)) if seen.top.apart_mm(card, other) < 8]
        if beside_a_departure(seen, card) or watch.final_mm[card] < np.nanmax(watch.final_mm[neighbours]):
            continue
        start_s, end_s = shifted_between(seen, card)
        shift = Departure([Stir(card, start_s, end_s, vacated=False)], (start_s + end_s) / 2, (end_s - start_s) / 3.5)
        if contact := _in_passing(seen, shift) or _covered(seen, shift) or _beyond_the_wrist(seen, shift):
            sure = float(np.interp(watch.final_mm[card] / noise, [1, 1.5, 2], [0.3, 0.75, 0.95]))
            player_sure = 0.6 if _rival_was_there_first(seen, contact) else contact.player_sure
            contacts.append(replace(contact, sure=sure * contact.sure, player_sure=player_sure))
    return contacts


def _in_passing(seen: Evidence, shift: Departure) -> Contact | None:
    (card,), (start_s, end_s) = shift.cards, shift.between_s
    passes = [
        (away_mm, pose.time_s, stroke)
        for stroke in seen.strokes
        for pose in stroke.poses
        if start_s <= pose.time_s <= end_s + EARLIER_S
        and (away_mm := float(seen.top.outside_mm(card, pose.fingers).min())) < PASSING_MM
    ]
    if not passes:
        return None
    _, time_s, stroke = min(passes, key=lambda each: each[:2])
    alone = all(other.player == stroke.player for _, _, other in passes)
    return Contact(card, stroke.player, stroke, time_s, shift.sigma_s, 1.0, 1.0 if alone else 0.6)


def _covered(seen: Evidence, shift: Departure) -> Contact | None:
    watch, (card,), (start_s, end_s) = seen.cards, shift.cards, shift.between_s
    last, first = watch.shot_at(start_s + EARLIER_S), watch.shot_at(end_s + EARLIER_S)
    cover = [(watch.cover[last : first + 1, card] == label).sum(axis=1) for label in (1, 2)]
    label = 1 if cover[0].sum() >= cover[1].sum() else 2
    if not cover[label - 1].any():
        return None
    side, shot = SIDES[label - 1], last + int(cover[label - 1].argmax())
    if beneath := _reached_beneath(seen, shift, side):
        return beneath
    own = [stroke for stroke in seen.strokes if stroke.player == side]
    moments = np.linspace(start_s + EARLIER_S, end_s, 8)
    if all(any(elsewhere(stroke, seen.top.centres[card], moment) for stroke in own) for moment in moments):
        sure = 0.4
    elif thick((seen.owners[shot] == label) | ~seen.top.visible)[seen.top.card_mask([card])].any():
        sure = 0.9 if (watch.cover[:, card] == 3 - label).any() else 0.97
    else:
        sure = 0.7
    return Contact(card, side, None, shift.time_s, shift.sigma_s, sure)


def _beyond_the_wrist(seen: Evidence, shift: Departure) -> Contact | None:
    """A hand the colour of a plain table shows only in hiding the card, so its arm seems to stop short."""
    watch, (card,), (start_s, end_s) = seen.cards, shift.cards, shift.between_s
    hidden = (watch.times > start_s) & (watch.times <= end_s + EARLIER_S)
    hidden &= watch.clear_parts[:, card] < 0.7 * watch.clear_parts[0, card]
    for time_s in watch.times[hidden].tolist():
        for stroke in seen.strokes:
            pose = stroke.nearest(time_s)
            if stroke.unseen_s(time_s) < 0.02 and seen.top.outside_mm(card, pose.tip + PALM_MM * pose.axis) < 25:
                return Contact(card, stroke.player, stroke, shift.time_s, shift.sigma_s, 0.7)
    return None


def _reached_beneath(seen: Evidence, shift: Departure, side: Side) -> Contact | None:
    """The rival's hand went under the player who covered the card, and was bound for it as that player's was not."""
    if (parted_s := parted_until_s(seen, shift)) is None:
        return None
    own, rival = (aim_of(seen, shift, each, parted_s) for each in (side, opponent(side)))
    if not own or not rival or rival.fit < max(0.5, 2 * own.fit):
        return None
    return Contact(rival.card, opponent(side), None, rival.time_s, shift.sigma_s, 0.9, 0.7)


def _rival_was_there_first(seen: Evidence, contact: Contact) -> bool:
    """The other player hid the card from the last sight of it in its place, so the shift may have been theirs."""
    watch, card = seen.cards, contact.card
    start_s, _ = shifted_between(seen, card)
    earlier = (watch.times > start_s + EARLIER_S) & (watch.times < contact.time_s - EARLIER_S)
    return bool(((watch.cover[earlier, card] == 2 - SIDES.index(contact.player)).mean(axis=1) > 0.3).any())


def slapped(seen: Evidence, card: int) -> bool:
    """A strike on the mat shifts the cards all round it, and a press only those under the fingers."""
    watch = seen.cards
    away_mm = np.linalg.norm(seen.top.centres - seen.top.centres[card], axis=1)
    near = (away_mm > 0) & (away_mm < SLAP_MM) & (watch.final_mm < SHAKEN_MM)
    # With a jolt to vouch for a strike, it may have fallen midway between two cards.
    in_range = (away_mm > APART_MM) & (away_mm < SLAP_MM * (2 if watch.jolts else 1)) & (watch.final_mm < SHAKEN_MM)
    shifted = np.flatnonzero(in_range & (watch.final_mm > 0.85 * seen.thresholds.press_mm))
    if sum(not beside_a_departure(seen, other) for other in shifted.tolist()) >= (2 if watch.jolts else 3):
        return True
    unknown = near.sum() < 3
    return bool(watch.jolts) and bool(unknown or np.percentile(watch.final_mm[near], 70) > seen.thresholds.press_mm / 2)


def noise_mm(seen: Evidence, card: int, steady: bool = False) -> float:
    """The shift that this card would stay under in this bout, if it was not touched."""
    watch = seen.cards
    if not steady and slapped(seen, card):
        return SHAKEN_MM / 1.2
    others = watch.final_mm[watch.final_mm < SHAKEN_MM]
    usual = float(np.percentile(others, 75)) if len(others) > 5 and not watch.jolts else 0.0
    return float(np.clip(4 * usual, seen.thresholds.press_mm, SHAKEN_MM))


def beside_a_departure(seen: Evidence, card: int) -> bool:
    return any(seen.top.apart_mm(card, other) < 50 for each in seen.departures for other in each.cards)


def shifted_between(seen: Evidence, card: int) -> tuple[float, float]:
    watch = seen.cards
    size = np.linalg.norm(watch.shifts[:, card], axis=1)
    known = np.flatnonzero(~np.isnan(size))
    # The best step from still to shifted, since a card that is half covered measures short now and then.
    step = int(np.cumsum(np.minimum(size[known] / watch.final_mm[card], 1) - 0.4).argmin()) if len(known) else 0
    last = int(known[step]) if len(known) else 0
    first = int(known[step + 1]) if step + 1 < len(known) else len(size) - 1
    return float(watch.times[last]) - EARLIER_S, float(watch.times[first])
