"""What moved each group of cards: a hand that was seen, a hidden one, an arm, or another card."""

from dataclasses import dataclass, field, replace

import numpy as np

from referee.events import SIDES, Side, opponent
from vision.contact.candidates import Suspect, suspects
from vision.contact.card_motion import Stir
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Evidence
from vision.contact.stops import arrival

# Weights on the scale of the suspects'.
STRUCK_BY_NEIGHBOUR = 1.5
STRUCK_FROM_AFAR = 0.1
NUDGED = 7.0  # times as likely, for cards that were only nudged
CLEARED = 0.01
ANOTHER_ROW = 0.1
BUSY = 0.1
SEEN_AT_IT = 0.1
ONE_STROKE_S = 0.15
OUT_OF_REACH_MM = 130.0
SPENT_S = 0.25  # a swept card has lost most of its speed by now
UNEXPLAINED = 0.0004
IN_THE_RACE = 0.004
VAGUE_S = 0.009
CLEAR_LEAD_S = 0.025
LOGISTIC = 1.7  # log odds for each standard deviation


@dataclass
class Sweeps:
    contacts: list[Contact] = field(default_factory=list)
    drivers: list[tuple[Departure, Contact | None]] = field(default_factory=list)  # who set each group moving
    unexplained: list[Departure] = field(default_factory=list)


def sweeps(seen: Evidence) -> Sweeps:
    found = Sweeps()
    everyone = [suspects(seen, departure) for departure in seen.departures]
    for departure, hands in zip(seen.departures, everyone, strict=True):
        busy = _busy(seen, departure, [hand for others in everyone if others is not hands for hand in others])
        hands = [(weight * (BUSY if hand.player in busy else 1), hand) for weight, hand in hands]
        likeliest = max(hands, key=lambda each: each[0], default=(0.0, None))[1]
        glimpsed = {hand.player for weight, hand in hands if hand.stroke and weight > IN_THE_RACE}
        sweeper = likeliest.player if likeliest and (likeliest.stroke or likeliest.player in glimpsed) else None
        struck, driver = _struck(seen, departure, found, sweeper)
        by_hand = sum(weight for weight, _ in hands)
        total = by_hand + struck + UNEXPLAINED * (0.25 if sweeper and departure.vacated > 1 else 1)
        if by_hand > 0.1 * total:
            touch = _first(seen, departure, hands, busy)
            touch = replace(touch, sure=min(touch.sure, by_hand / total))
            found.contacts += [touch, *_also_under_fingers(seen, departure, touch)]
            # A hand that follows the cards that it has just struck drives them either way.
            same = (
                driver is not None and driver.sure >= 0.5 and driver.player == touch.player and touch.player_sure > 0.9
            )
            if touch.sure >= 0.5 and not same:
                driver = touch
            elif driver and driver.player != touch.player:
                driver = replace(driver, sure=min(driver.sure, 1 - touch.sure))
        if driver is None and struck < UNEXPLAINED * 10:
            found.unexplained.append(departure)
        found.drivers.append((departure, driver))
        if driver:
            found.contacts += _pushes(seen, departure, driver)
    return found


def _busy(seen: Evidence, departure: Departure, others: list[Suspect]) -> set[Side]:
    """The players who were seen to sweep other cards, too far off and too near in time to have come to these."""
    return {
        hand.player
        for weight, hand in others
        if hand.stroke
        and weight > SEEN_AT_IT
        and abs(hand.time_s - departure.time_s) + 2 * departure.sigma_s < ONE_STROKE_S
        and min(seen.top.apart_mm(hand.card, card) for card in departure.cards) > OUT_OF_REACH_MM
    }


def _first(seen: Evidence, departure: Departure, hands: list[Suspect], busy: set[Side]) -> Contact:
    """The player who touched first, from where each hand was as the cards left and from when each arrived."""
    weights = {side: sum(weight for weight, hand in hands if hand.player == side) + 1e-12 for side in SIDES}
    best = {hand.player: hand for _, hand in sorted(hands, key=lambda each: each[0])}
    odds_of_a = float(np.log(weights["A"] / weights["B"]))
    lead_s = 0.0
    if min(weights.values()) > IN_THE_RACE and best["A"].stroke and best["B"].stroke:
        lead = best["A" if odds_of_a > 0 else "B"]
        a, b = (
            arrival(stroke, seen.top.centres[lead.card], lead.time_s) for stroke in (best["A"].stroke, best["B"].stroke)
        )
        if a and b:
            # The card may leave with the faster hand though the slower one was on it first, so the race counts most.
            odds_of_a = 0.35 * odds_of_a + 0.85 * LOGISTIC * (b[0] - a[0]) / float(np.hypot(a[1], b[1]))
            lead_s = (b[0] - a[0]) * float(np.sign(odds_of_a))
            best = {side: replace(hand, card=lead.card) for side, hand in best.items()}
    first = best["A" if odds_of_a > 0 else "B"]
    # Where the hand was not seen, anyone who was over the card meanwhile may have moved it.
    start, end = (seen.cards.shot_at(time_s) for time_s in departure.between_s)
    crowded = (seen.cards.cover[start : end + 1, first.card] == 2 - SIDES.index(first.player)).any()
    crowded = crowded and opponent(first.player) not in busy
    most = 1.0 if crowded and (first.stroke is None or first.sigma_s > 0.03) else 20.0
    # Nor can two hands be ordered with confidence when the moment itself is vague.
    vague = max(first.sigma_s, departure.sigma_s) > VAGUE_S
    if min(weights.values()) > 0.1 * max(weights.values()) and vague and lead_s < CLEAR_LEAD_S:
        most = min(most, 1.8)
    return replace(first, player_sure=float(1 / (1 + np.exp(-min(abs(odds_of_a), most)))))


def _struck(seen: Evidence, departure: Departure, found: Sweeps, sweeper: Side | None) -> tuple[float, Contact | None]:
    """How well cards that were already on their way explain these, and who drove them. `sweeper` was seen at them."""
    best: tuple[float, Contact | None] = (0.0, None)
    for earlier, driver in found.drivers:
        since_s = departure.time_s - earlier.time_s
        if since_s > 0.6:
            continue
        apart_mm = min(seen.top.apart_mm(card, other) for card in departure.cards for other in earlier.cards)
        flew = earlier.vacated > 0
        range_mm = (earlier.speed_mm_s or 2500) * (since_s + 2 * (departure.sigma_s + earlier.sigma_s)) if flew else 8
        if apart_mm > range_mm + 5:
            continue
        weight = STRUCK_BY_NEIGHBOUR if apart_mm < 22 else STRUCK_FROM_AFAR * np.exp(-apart_mm / 60)
        if not departure.vacated and apart_mm >= 22:
            weight *= NUDGED
        # A loose card seldom clears a row, except as part of the stroke that sent it.
        same_stroke = since_s < SPENT_S and driver and driver.sure >= 0.5 and driver.player == sweeper
        if sweeper and departure.vacated >= 3 and not same_stroke:
            weight *= CLEARED
        # Swept cards run along their row. The next row is more likely the work of the other player, who was at it.
        elif (
            sweeper
            and driver
            and driver.player != sweeper
            and departure.vacated
            and not _in_line(seen, departure, earlier)
        ):
            weight *= ANOTHER_ROW
        if weight > best[0]:
            # The further a card had to fly, the more likely that something unseen did it instead.
            best = (float(weight), driver and replace(driver, sure=min(driver.sure, 1.0 if apart_mm < 60 else 0.45)))
    return best


def _in_line(seen: Evidence, departure: Departure, other: Departure) -> bool:
    y_mm = seen.top.centres[:, 1]
    return any(abs(y_mm[card] - y_mm[each]) < 20 for card in departure.cards for each in other.cards)


def _also_under_fingers(seen: Evidence, departure: Departure, touch: Contact) -> list[Contact]:
    """The hand is wider than a card."""
    if touch.stroke is None:
        return []
    fingers = np.concatenate([touch.stroke.fingers_at(touch.time_s + later_s) for later_s in (0, 0.006)])
    velocity = touch.stroke.velocity_near(touch.time_s)
    contacts = []
    for stir in departure.stirs:
        sure = min(0.95, 3 * float((seen.top.outside_mm(stir.card, fingers) < 0).mean()))
        # No card pulls the one behind it along.
        offset = seen.top.centres[stir.card] - seen.top.centres[touch.card]
        if stir.vacated and abs(offset[1]) < 20 and -70 < offset[0] * velocity[0] / max(abs(velocity[0]), 500) < -35:
            sure = 0.95
        if stir.card != touch.card and sure > 0.25:
            contacts.append(replace(touch, card=stir.card, time_s=touch.time_s + 0.001, sure=touch.sure * sure))
    return contacts


def _pushes(seen: Evidence, departure: Departure, driver: Contact) -> list[Contact]:
    heading = departure.heading if driver.stroke is None else driver.stroke.velocity_near(driver.time_s)
    degrees = 0.0 if heading is None else float(np.degrees(np.arctan2(heading[1], heading[0])))

    def chance(stir: Stir) -> float:
        # The card that was struck may stop where the next one lay, and so hide that it has gone.
        x_mm, y_mm = seen.top.centres[stir.card] - seen.top.centres[driver.card]
        next_in_line = abs(y_mm) < 20 and 0 < x_mm * np.cos(np.radians(degrees)) < 60 and departure.vacated
        return 1.0 if stir.vacated else 0.6 if next_in_line and np.isnan(seen.cards.final_mm[stir.card]) else 0.0

    return [
        replace(driver, card=stir.card, through=driver.card, heading_deg=degrees, sure=driver.sure * chance(stir))
        for stir in departure.stirs
        if chance(stir) and stir.card != driver.card
    ]
