"""A window of frames in, events out. Nothing here knows which poem was read."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from referee.events import CardOut, Doubt, Hand, OverLine, Push, Touch, Trail, is_nameless
from referee.messages import Message
from vision.chances import SUREST, fitted
from vision.contact.departures import Departure
from vision.contact.flights import flights
from vision.contact.line import crossings
from vision.contact.measurements import Contact, Measurements
from vision.contact.measuring import Measuring
from vision.contact.presses import Press, presses_at
from vision.contact.sweeps import Sweeps, sweeps
from vision.hands.handedness import Handedness
from vision.hands.owners import Stroke
from vision.thresholds import Thresholds
from vision.view.places import Places

Seen = Touch | Push | CardOut | OverLine | Doubt | Trail
WORTH_TELLING = 0.04  # less likely touches are left out
NEAR_A_GAP_S = 0.03
SHUTTER_S = 0.0037  # a rolling shutter exposes the top of the picture before the timestamp, and the bottom after
LONGEST_TRAIL_S = 3.0  # a hand that is out for longer is tidying
LOST_S = 0.1  # a hand that is out of sight for this long has gone under something
RACE_S, RACE_MM = 0.25, 60.0  # a hand that comes this near a card, this soon, was in the race for it
REACHED_MM = 15.0
NEAR_MM = 60.0  # blurred fingers reach this far beyond what is found of an arm
# From a low camera a hand passes in front of cards that it does not touch, and on a blurred card no press shows.
SUREST_FROM_LOW = 0.95  # the chances were fitted on clearer views
FINGERS_ON, PRESS_UNSEEN = 0.3, 0.2  # with this share of the fingers resting over a card, it may have been pressed
SECOND_STROKE = 3.0  # times as fast as a first: hands that come back in any slower are putting the cards straight
SECOND_THOUGHT = 0.8  # hands that come back in may be fetching a card whose touch was missed


class Sighting(NamedTuple):
    until_s: float
    events: list[Seen]  # since the last sighting
    second_visit: bool = False  # the hands had been out and back before these


def observe(measuring: Measuring, onset_s: float, handedness: Handedness) -> Iterator[Sighting]:
    """After each segment, and now and then between them.

    Frames are taken only as they are needed, so the caller ends the window by asking for no more.
    """
    hands_came, gaps = False, measuring.gaps
    for seen in measuring:
        if not isinstance(seen, Measurements):
            yield Sighting(seen, [], hands_came)
            continue
        taking_mm_s = seen.thresholds.taking_mm_s * (SECOND_STROKE if hands_came else 1)
        events = describe(seen, onset_s, handedness, taking_mm_s)
        touched = [event.time_s for event in events if isinstance(event, Touch) and event.movement == "taking"]
        if any(start_s - NEAR_A_GAP_S < time_s < end_s + NEAR_A_GAP_S for start_s, end_s in gaps for time_s in touched):
            events.append(
                Doubt(max(onset_s, touched[0]), Message("Frames are missing at a touch."), code="dropped_frames")
            )
        if hands_came:
            events = [
                replace(e, sure=min(e.sure, SECOND_THOUGHT)) if isinstance(e, Touch | Push) else e for e in events
            ]
        yield Sighting(float(seen.cards.times[-1]), events, hands_came)
        hands_came |= any(isinstance(e, OverLine | Touch) and e.time_s > onset_s for e in events) or seen.lunged


def contacts_in(seen: Measurements) -> tuple[list[Contact], Sweeps]:
    """However unlikely, in order of time; and what moved each group of cards."""
    swept = sweeps(seen)
    pressed = [
        _pressed(seen, press) for stop in seen.stops for press in presses_at(seen, *stop, seen.thresholds.press_mm)
    ]
    return sorted((*swept.contacts, *pressed), key=lambda contact: contact.time_s), swept


def _is_unclear(seen: Measurements) -> bool:
    return seen.top.calibration.low or any(map(is_nameless, seen.places.poems))


def _pressed(seen: Measurements, press: Press) -> Contact:
    stroke, sure = seen.stroke_of(press.track), press.grounds.chance
    if _is_unclear(seen) and press.grounds.values["on"] >= FINGERS_ON and not seen.departures:
        sure = max(sure, PRESS_UNSEEN)
    return Contact(
        press.card, stroke.player, stroke, press.time_s, press.sigma_s, sure, SUREST, grounds=(press.grounds,)
    )


def describe(seen: Measurements, onset_s: float, handedness: Handedness, taking_mm_s: float) -> list[Seen]:
    """A hand that comes more slowly than `taking_mm_s` may be tidying."""
    if seen.cards.all_displaced():
        return [
            Doubt(
                max(onset_s, seen.cards.times[0]), Message("The camera was knocked, or its view blocked."), code="knock"
            )
        ]
    contacts, swept = contacts_in(seen)
    contacts = [each for each in contacts if each.sure >= WORTH_TELLING]
    if _is_unclear(seen):
        contacts = [
            replace(each, sure=min(each.sure, SUREST_FROM_LOW), player_sure=min(each.player_sure, SUREST_FROM_LOW))
            for each in contacts
        ]
    first_s = first_of(contacts, onset_s)
    end_s = first_s + seen.thresholds.follow_through_s

    @cache
    def hand_of(stroke: Stroke | None) -> tuple[Hand | None, float]:
        return handedness.of(stroke, seen.hands, seen.closeups) if stroke else (None, 1.0)

    poems = seen.places.poems
    events: list[Seen] = []
    for contact in contacts:
        taking = taking_chance(contact, first_s, onset_s, seen.thresholds, taking_mm_s)
        if taking < WORTH_TELLING:
            if contact.through is None and contact.sure >= 0.5:
                events.append(replace(_touch(contact, poems, None, 1.0), movement="tidying"))
            continue
        touch = _touch(replace(contact, sure=contact.sure * taking), poems, *hand_of(contact.stroke))
        if contact.through is None:
            rival_mm = _rival_mm(seen, contact)
            events.append(replace(touch, alone=rival_mm > RACE_MM, raced=rival_mm < REACHED_MM))
        else:
            events.append(_push(touch, contact, seen.places))
    events += flights(seen, swept.drivers)
    for crossing in crossings(seen, onset_s):
        line = crossing.line
        hand, hand_sure = hand_of(crossing.stroke) if crossing.grounds and line.sure >= 0.5 else (None, 1.0)
        events += [replace(line, hand=hand, hand_sure=hand_sure)] * (line.sure >= WORTH_TELLING)
    events += _blind_spots(seen, contacts, onset_s, end_s, taking_mm_s)
    events += _trails(seen, onset_s, end_s)
    for departure in swept.unexplained:
        if onset_s < departure.time_s < end_s and (departure.vacated or _anyone_near(seen, departure)):
            moved = tuple(poems[card] for card in departure.cards)
            events.append(
                Doubt(departure.time_s, Message("A card moved, and nothing was seen to move it."), moved, code="moved")
            )
    return sorted(events, key=lambda event: event.time_s)


def _anyone_near(seen: Measurements, departure: Departure) -> bool:
    """With nobody there, a nudge is the work of a stray card from the next match, or of the camera."""
    still_s, gone_s = departure.between_s
    times, around = seen.cards.times, seen.places.mask(departure.cards, grow_mm=NEAR_MM)
    frames = np.flatnonzero((times > still_s - LOST_S) & (times < gone_s + LOST_S))
    return any(seen.owners[frame][around].any() for frame in frames)


def _trails(seen: Measurements, onset_s: float, end_s: float) -> Iterator[Trail]:
    for stroke in seen.strokes:
        kept = stroke.times < min(end_s, stroke.times[0] + LONGEST_TRAIL_S)
        if kept.sum() > 2 and stroke.times[kept][-1] > onset_s:
            yield Trail.through(stroke.player, stroke.times[kept], seen.top.calibration.to_px(stroke.tips[kept]))


def _blind_spots(
    seen: Measurements, contacts: list[Contact], start_s: float, end_s: float, taking_mm_s: float
) -> Iterator[Doubt]:
    """A stroke ended at a card that could not be watched, so that nothing says whether it was touched."""
    unwatched = np.flatnonzero(seen.cards.unwatched).tolist()
    for stroke in seen.strokes:
        if any(each.player == stroke.player and each.sure >= 0.5 for each in contacts):
            continue
        lost_s = stroke.times[np.diff(stroke.times, append=seen.cards.times[-1]) > LOST_S].tolist()
        for time_s in (*lost_s, *(stop.time_s for stop in seen.stops_of(stroke))):
            tip = stroke.tip_at(time_s)
            poems = tuple(seen.places.poems[card] for card in unwatched if seen.places.outside_mm(card, tip) < 25)
            if poems and start_s < time_s < end_s and _briskly(stroke, time_s, taking_mm_s) > 0.5:
                yield Doubt(time_s, Message("A hand came to a hidden card."), poems, stroke.player, "hidden")
                break


def _rival_mm(seen: Measurements, contact: Contact) -> float:
    """How near the other player's hand came to the card, at about the same time."""
    rivals = (stroke for stroke in seen.strokes if stroke.player != contact.player)
    reaches = (stroke.tips[np.abs(stroke.times - contact.time_s) < RACE_S] for stroke in rivals)
    return float(min((seen.places.outside_mm(contact.card, t).min(initial=np.inf) for t in reaches), default=np.inf))


def first_of(contacts: list[Contact], onset_s: float) -> float:
    return next((each.time_s for each in contacts if each.sure >= 0.5 and each.time_s > onset_s), np.inf)


def taking_chance(
    contact: Contact, first_s: float, onset_s: float, thresholds: Thresholds, taking_mm_s: float
) -> float:
    """The chance that this was part of the taking movement: tidying is slow, or comes after it."""
    if contact.time_s < onset_s - 0.15:
        return 0.0
    late_s = contact.time_s - first_s - thresholds.follow_through_s
    in_time = float(np.interp(late_s, [-0.1, 0.2], [1, 0]))
    stroke = contact.stroke
    # A hand that has only just come out from under a head has no speed to judge it by.
    if stroke is None or contact.time_s - stroke.times[0] < 0.1:
        return in_time
    early = float(np.interp((contact.time_s - onset_s) / thresholds.watch_s, [0.4, 0.6], [1, 0]))  # nobody tidies yet
    return in_time * max(early, _briskly(stroke, contact.time_s, taking_mm_s))


def _briskly(stroke: Stroke, time_s: float, taking_mm_s: float) -> float:
    return float(np.interp(stroke.fastest(time_s - 0.6, time_s + 0.1) / taking_mm_s, [0.5, 1], [0, 1]))


def plus_minus_s(contact: Contact) -> float:
    """What the true time lies within, 19 times in 20."""
    return math.hypot(fitted()["timing"][timing_of(contact)] * contact.sigma_s, 2 * SHUTTER_S)


def timing_of(contact: Contact) -> str:
    return "pressed" if contact.grounds and contact.grounds[0].question == "press" else "swept"


def _touch(contact: Contact, poems: list[int], hand: Hand | None, hand_sure: float) -> Touch:
    return Touch(
        contact.time_s,
        contact.player,
        poems[contact.card],
        hand,
        plus_minus_s=plus_minus_s(contact),
        part=contact.part,
        sure=float(contact.sure),
        player_sure=float(contact.player_sure),
        hand_sure=hand_sure,
    )


def _push(touch: Touch, contact: Contact, places: Places) -> Push:
    assert contact.through is not None
    return Push(
        touch.time_s,
        touch.player,
        touch.poem,
        places.poems[contact.through],
        touch.hand,
        plus_minus_s=touch.plus_minus_s,
        distance_mm=float(np.linalg.norm(places.centres[contact.card] - places.centres[contact.through])),
        direction_deg=contact.heading_deg,
        sure=touch.sure,
        player_sure=touch.player_sure,
        hand_sure=touch.hand_sure,
    )
