"""What moved each group of cards: a hand that was seen, a hidden one, an arm, or another card."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.field import Points
from referee.events import SIDES, Side, opponent
from vision.chances import features, logged
from vision.contact.candidates import Candidate, candidates
from vision.contact.card_motion import Move
from vision.contact.departures import TOUCHING_MM, Departure
from vision.contact.measurements import Contact, Measurements
from vision.hands.stops import Arrival, arrival

# Weights on the scale of the candidates'.
STRUCK_BY_NEIGHBOUR = 1.5
STRUCK_FROM_AFAR = 0.1
NUDGED = 7.0  # times as likely, for cards that were only nudged
CLEARED = 0.01
ANOTHER_ROW = 0.1
SPENT_S, SPENT = 0.25, 0.1  # a swept card has lost most of its speed by now, and seldom sends another from its place
UNEXPLAINED = 0.0004
IN_THE_RACE = 0.004
NO_MATCH = 300.0  # times a rival's weight, beyond which it is only rounding
VAGUE_S = 0.012  # where a hand was at a moment that is known no better than this says half as much
LUNGE_S, LUNGE_MM = 0.25, 150.0  # a stroke takes this long, and brings the body about this near
# For the hidden cards of a swept row: the sweep goes out through those beyond, and may have begun further in.
DRIVEN_UNSEEN, BEGUN_UNSEEN = 0.95, 0.55


@dataclass
class Sweeps:
    contacts: list[Contact] = field(default_factory=list)
    drivers: list[tuple[Departure, Contact | None]] = field(default_factory=list)  # who set each group moving
    unexplained: list[Departure] = field(default_factory=list)


def sweeps(seen: Measurements) -> Sweeps:
    found = Sweeps()
    for departure in seen.departures:
        hands = candidates(seen, departure)
        likeliest = max(hands, key=lambda each: each[0], default=(0.0, None))[1]
        glimpsed = {hand.player for weight, hand in hands if hand.stroke and weight > IN_THE_RACE}
        sweeper = likeliest.player if likeliest and (likeliest.stroke or likeliest.player in glimpsed) else None
        struck, driver = _struck(seen, departure, found, sweeper)
        by_hand = sum(weight for weight, _ in hands)
        if by_hand > 0.02 * (struck + UNEXPLAINED):
            touch = _touch(seen, departure, _first(seen, departure, hands), by_hand, struck)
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
            found.contacts += [*_pushes(seen, departure, driver), *_out_of_sight(seen, departure, driver)]
    return found


def _first(seen: Measurements, departure: Departure, hands: list[Candidate]) -> Contact:
    """The player who touched first, from where each hand was as the cards left and from when each arrived."""
    weights = {side: sum(weight for weight, hand in hands if hand.player == side) + 1e-12 for side in SIDES}
    best = {hand.player: hand for _, hand in sorted(hands, key=lambda each: each[0])}
    first = best[max(best, key=weights.__getitem__)]
    rival, centre = best.get(other := opponent(first.player)), seen.places.centres[first.card]
    nearer, lead = logged(weights[first.player] / weights[other], 1, NO_MATCH), 0.0
    own, theirs = (
        arrival(each.stroke, seen.stops_of(each.stroke), centre, first.time_s) if each and each.stroke else None
        for each in (first, rival)
    )
    if own and theirs:
        # The card may leave with the faster hand though the slower one was on it first.
        lead = (theirs.time_s - own.time_s) / float(np.hypot(own.sigma_s, theirs.sigma_s))
        nearer *= not theirs.stopped
    vague, raced = departure.sigma_s > VAGUE_S, weights[other] > IN_THE_RACE
    grounds = features(
        "first",
        nearer=nearer / 2 if vague else nearer,
        alone=weights[first.player] > NO_MATCH * weights[other],
        lead=np.clip(lead, -3, 3),
        came=bool(own) - bool(theirs),
        sooner=raced and _late(theirs, departure) - _late(own, departure),
        lunge=raced and _lunge(seen, first.player, centre, first.time_s) - _lunge(seen, other, centre, first.time_s),
    )
    if rival and grounds.chance < 0.5:
        first = replace(rival, card=first.card)
    return replace(
        first, player_sure=max(grounds.chance, 1 - grounds.chance) if rival else grounds.chance, grounds=(grounds,)
    )


def _late(hand: Arrival | None, departure: Departure) -> float:
    """In sigmas, how long after the cards had left a hand was seen to come."""
    if hand is None:
        return 0.0
    return float(np.clip((hand.time_s - departure.time_s) / np.hypot(hand.sigma_s, departure.sigma_s), 0, 3))


def _lunge(seen: Measurements, side: Side, centre: Points, time_s: float) -> float:
    """From 0 to 1, how far a player has just come towards this place. That shows even when the hand does not."""
    covered = (
        seen.top.mm[::4, ::4][seen.owners[seen.cards.frame_at(at_s)][::4, ::4] == SIDES.index(side) + 1]
        for at_s in (time_s - LUNGE_S, time_s)
    )
    before, now = (np.exp(-np.linalg.norm(each - centre, axis=1) / LUNGE_MM).sum() + 1 for each in covered)
    return float(max(1 - before / now, 0))


def _touch(seen: Measurements, departure: Departure, first: Contact, by_hand: float, struck: float) -> Contact:
    """Whether it was a hand that moved these cards. The card that it met first is the likeliest of them."""
    tip = first.stroke.tip_near(first.time_s) if first.stroke else seen.places.centres[first.card]
    grounds = features(
        "sweep",
        by_hand=logged(by_hand, 1e-4, 1),
        struck=logged(struck / UNEXPLAINED, 1, 4000),
        unseen=first.stroke is None,
        unseen_among=(first.stroke is None) * logged(len(departure.cards), 1, 5),
        off_card=np.clip(seen.places.outside_mm(first.card, tip) / 15, -1, 3),
        vacated=min(departure.vacated, 3),
        nothing_else=bool(departure.vacated) and struck < UNEXPLAINED,
    )
    return replace(first, sure=grounds.chance, grounds=(grounds, *first.grounds))


def _struck(
    seen: Measurements, departure: Departure, found: Sweeps, sweeper: Side | None
) -> tuple[float, Contact | None]:
    """How well cards that were already on their way explain these, and who drove them. `sweeper` was seen at them."""
    best: tuple[float, Contact | None] = (0.0, None)
    y_mm = seen.places.centres[:, 1]
    for earlier, driver in found.drivers:
        since_s = departure.time_s - earlier.time_s
        if since_s > 0.6:
            continue
        apart_mm = min(seen.places.apart_mm(card, other) for card in departure.cards for other in earlier.cards)
        flew = earlier.vacated > 0
        range_mm = (earlier.speed_mm_s or 2500) * (since_s + 2 * (departure.sigma_s + earlier.sigma_s)) if flew else 8
        if apart_mm > range_mm + 5:
            continue
        weight = STRUCK_BY_NEIGHBOUR if apart_mm < 22 else STRUCK_FROM_AFAR * np.exp(-apart_mm / 60)
        if not departure.vacated and apart_mm >= 22:
            weight *= NUDGED
        in_line = (np.abs(y_mm[departure.cards][:, None] - y_mm[earlier.cards]) < 20).any()
        # A loose card seldom clears a row, except as part of the stroke that sent it.
        same_stroke = since_s < SPENT_S and driver and driver.sure >= 0.5 and driver.player == sweeper
        if sweeper and departure.vacated >= 3 and not same_stroke:
            weight *= CLEARED
        # Swept cards run along their row. The next row is more likely the work of the other player, who was at it.
        elif sweeper and driver and driver.player != sweeper and departure.vacated and not in_line:
            weight *= ANOTHER_ROW
        elif departure.vacated and since_s > SPENT_S:
            weight *= SPENT
        if weight > best[0]:
            # The further a card had to fly, the more likely that something unseen did it instead.
            best = (float(weight), driver and replace(driver, sure=min(driver.sure, 1.0 if apart_mm < 60 else 0.45)))
    return best


def _also_under_fingers(seen: Measurements, departure: Departure, touch: Contact) -> Iterator[Contact]:
    """A hand is wider than a card, and goes on along the row."""
    centres, stroke = seen.places.centres, touch.stroke
    outward = np.sign(centres[touch.card, 0])
    for move in departure.moves:
        along_mm, aside_mm = (centres[move.card] - centres[touch.card]) * (outward, 1)
        if move.card == touch.card or abs(along_mm) > 130:
            continue
        on = 0.0
        if stroke:
            fingers = np.concatenate([stroke.fingers_at(touch.time_s + later_s) for later_s in (0, 0.006)])
            on = float((seen.places.outside_mm(move.card, fingers) < 0).mean())
        in_row = abs(aside_mm) < 20
        grounds = features(
            "beside",
            touch=logged(touch.sure, 0.02, 1),
            on=min(3 * on, 1),
            # No card pulls the one behind it along.
            behind=move.vacated and in_row and along_mm < -35,
            next_ahead=in_row and 35 < along_mm < 70,
            far=abs(along_mm) > 70,
        )
        yield replace(touch, card=move.card, time_s=touch.time_s + 0.001, sure=grounds.chance, grounds=(grounds,))


def _pushes(seen: Measurements, departure: Departure, driver: Contact) -> list[Contact]:
    heading = departure.heading if driver.stroke is None else driver.stroke.velocity_near(driver.time_s)
    degrees = 0.0 if heading is None else float(np.degrees(np.arctan2(heading[1], heading[0])))

    def chance(move: Move) -> float:
        # The card that was struck may stop where the next one lay, and so hide that it has gone.
        x_mm, y_mm = seen.places.centres[move.card] - seen.places.centres[driver.card]
        next_in_line = abs(y_mm) < 20 and 0 < x_mm * np.cos(np.radians(degrees)) < 60 and departure.vacated
        return 1.0 if move.vacated else 0.6 if next_in_line and np.isnan(seen.cards.final_mm[move.card]) else 0.0

    return [
        replace(
            driver,
            card=move.card,
            through=driver.card,
            heading_deg=degrees,
            sure=driver.sure * chance(move),
            grounds=(),
        )
        for move in departure.moves
        if chance(move) and move.card != driver.card
    ]


def _out_of_sight(seen: Measurements, departure: Departure, driver: Contact) -> Iterator[Contact]:
    """The cards next to those that were swept, whose places a head hid from then on."""
    cards, x_mm = seen.cards, seen.places.centres[:, 0] * np.sign(seen.places.centres[driver.card, 0])
    hidden = set(np.flatnonzero(cards.unwatched | (cards.seen_until_s < departure.time_s)).tolist())
    hidden -= {move.card for move in cards.moves}
    inwards = departure.heading is not None and departure.heading[0] * seen.places.centres[driver.card, 0] < 0
    row = [move.card for move in departure.moves if move.vacated and not inwards]
    tip = driver.stroke.tip_near(departure.time_s) if driver.stroke else None
    for swept in row:
        for card in [card for card in sorted(hidden) if seen.places.apart_mm(card, swept) < TOUCHING_MM]:
            hidden.remove(card)
            if x_mm[card] > x_mm[swept]:
                row.append(card)
                degrees = 180.0 * (seen.places.centres[card, 0] < 0)
                sure = driver.sure * DRIVEN_UNSEEN
                yield replace(driver, card=card, through=driver.card, heading_deg=degrees, sure=sure, grounds=())
            elif driver.card in departure.cards and (tip is None or seen.places.outside_mm(card, tip) < 10):
                yield replace(driver, card=card, sure=driver.sure * BEGUN_UNSEEN, grounds=())
