"""A window of frames in, events out. Nothing here knows which poem was read."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from calibration.field import Calibration, Points
from referee.events import SIDES, CardOut, Doubt, Hand, OverLine, Push, Side, Touch, Trail
from vision.contact.flights import flights
from vision.contact.later.handedness import Handedness
from vision.contact.later.measuring import Measuring
from vision.contact.line import half_hidden, over_line
from vision.contact.measurements import Contact, Evidence
from vision.contact.presses import presses
from vision.contact.sweeps import sweeps
from vision.frame import Frame
from vision.hands.strokes import Stroke
from vision.thresholds import Thresholds
from vision.view.top import TopView

Seen = Touch | Push | CardOut | OverLine | Doubt | Trail
WORTH_TELLING = 0.1  # less likely touches are left out
NEAR_A_GAP_S = 0.03
SHUTTER_S = 0.0037  # a rolling shutter exposes the top of the picture before the timestamp, and the bottom after
LONGEST_TRAIL_S = 3.0  # a hand that is out for longer is tidying
RACE_S, RACE_MM = 0.25, 60.0  # a hand that comes this near a card, this soon, was in the race for it
SECOND_THOUGHT = 0.8  # hands that come back in may be fetching a card whose touch was missed


def observe(
    frames: Iterable[Frame],
    calibration: Calibration,
    outlines: Mapping[int, Points],
    onset_s: float,
    handedness: Handedness,
    thresholds: Thresholds,
    begun: Measuring | None = None,
) -> Iterator[tuple[float, list[Seen]]]:
    """Yields the time reached and what was seen since, after each bout and now and then between them.

    Frames are taken only as they are needed, so the caller ends the window by asking for no more. `begun` has
    frames of its own, which then stand in for these.
    """
    measuring = begun or Measuring(frames, calibration, outlines, onset_s, handedness.skins, thresholds)
    hands_came, gaps = False, measuring.gaps
    for seen in measuring:
        if not isinstance(seen, Evidence):
            yield seen, []
            continue
        events = describe(seen, onset_s, handedness)
        touched = [event.time_s for event in events if isinstance(event, Touch) and event.movement == "taking"]
        if any(start_s - NEAR_A_GAP_S < time_s < end_s + NEAR_A_GAP_S for start_s, end_s in gaps for time_s in touched):
            events.append(Doubt(max(onset_s, touched[0]), "Frames are missing at a touch.", code="dropped_frames"))
        if hands_came:
            events = [
                replace(e, sure=min(e.sure, SECOND_THOUGHT)) if isinstance(e, Touch | Push) else e for e in events
            ]
        hands_came |= any(isinstance(e, OverLine | Touch) and e.time_s > onset_s for e in events)
        yield seen.bout.shots[-1].time_s, events


def describe(seen: Evidence, onset_s: float, handedness: Handedness) -> list[Seen]:
    if seen.cards.all_displaced():
        return [
            Doubt(max(onset_s, seen.bout.shots[0].time_s), "The camera was knocked, or its view blocked.", code="knock")
        ]
    swept = sweeps(seen)
    exits, met = flights(seen, swept.drivers)
    contacts = [each for each in (*swept.contacts, *presses(seen), *met) if each.sure >= WORTH_TELLING]
    contacts.sort(key=lambda contact: contact.time_s)
    first_s = next((each.time_s for each in contacts if each.sure >= 0.5 and each.time_s > onset_s), np.inf)

    hands: dict[Stroke | Side, tuple[Hand | None, float]] = {}

    def hand_of(side: Side, stroke: Stroke | None, time_s: float) -> tuple[Hand | None, float]:
        if (stroke or side) not in hands:
            hands[stroke or side] = handedness.of(seen, side, stroke, time_s)
        return hands[stroke or side]

    poems = seen.top.poems
    events: list[Seen] = []
    for contact in contacts:
        taking = _taking(contact, first_s, onset_s, seen.thresholds)
        if taking < WORTH_TELLING:
            if contact.through is None and contact.sure >= 0.5:
                events.append(replace(_touch(contact, poems, None, 1.0), movement="tidying"))
            continue
        touch = _touch(
            replace(contact, sure=contact.sure * taking),
            poems,
            *hand_of(contact.player, contact.stroke, contact.time_s),
        )
        if contact.through is None:
            events.append(replace(touch, alone=_alone(seen, contact)))
        else:
            events.append(_push(touch, contact, seen.top))
    events += [CardOut(each.time_s, poems[each.card], 2 * each.sigma_s, sure=each.sure) for each in exits]
    for stroke in seen.strokes:
        if crossing := over_line(stroke, seen, onset_s, handedness):
            if crossing.time_s < onset_s < crossing.until_s and crossing.sure >= 0.5:
                hand, hand_sure = hand_of(stroke.player, stroke, onset_s)
                crossing = replace(crossing, hand=hand, hand_sure=hand_sure)
            events.append(crossing)
    early = {e.player for e in events if isinstance(e, OverLine) and e.time_s < onset_s < e.until_s and e.sure >= 0.5}
    events += [line for side in SIDES if side not in early and (line := half_hidden(seen, side, onset_s))]
    events += _blind_spots(seen, onset_s, first_s + seen.thresholds.follow_through_s)
    events += _trails(seen, onset_s, first_s + seen.thresholds.follow_through_s)
    for departure in swept.unexplained:
        if onset_s < departure.time_s < first_s + seen.thresholds.follow_through_s:
            moved = tuple(poems[card] for card in departure.cards)
            events.append(
                Doubt(departure.time_s, "A card moved, and nothing was seen to move it.", moved, code="moved")
            )
    return sorted(events, key=lambda event: event.time_s)


def _trails(seen: Evidence, onset_s: float, end_s: float) -> Iterator[Trail]:
    for stroke in seen.strokes:
        kept = stroke.times < min(end_s, stroke.times[0] + LONGEST_TRAIL_S)
        if kept.sum() > 2 and stroke.times[kept][-1] > onset_s:
            yield Trail.through(stroke.player, stroke.times[kept], seen.top.calibration.to_px(stroke.tips[kept]))


def _blind_spots(seen: Evidence, start_s: float, end_s: float) -> Iterator[Doubt]:
    """A hand came to a card that could not be watched, so that nothing says whether it was touched."""
    for stroke in seen.strokes:
        tips = stroke.tips[(stroke.times > start_s) & (stroke.times < end_s)]
        unwatched = np.flatnonzero(seen.cards.unwatched).tolist()
        near = [card for card in unwatched if (seen.top.outside_mm(card, tips) < 25).any()]
        if near:
            poems = tuple(seen.top.poems[card] for card in near)
            yield Doubt(max(start_s, stroke.times[0]), "A hand came to a hidden card.", poems, stroke.player, "hidden")


def _alone(seen: Evidence, contact: Contact) -> bool:
    rivals = (stroke for stroke in seen.strokes if stroke.player != contact.player)
    reaches = (stroke.tips[np.abs(stroke.times - contact.time_s) < RACE_S] for stroke in rivals)
    return not any((seen.top.outside_mm(contact.card, tips) < RACE_MM).any() for tips in reaches)


def _taking(contact: Contact, first_s: float, onset_s: float, thresholds: Thresholds) -> float:
    """The chance that this was part of the taking movement: tidying is slow, or comes after it."""
    if contact.time_s < onset_s - 0.15:
        return 0.0
    late_s = contact.time_s - first_s - thresholds.follow_through_s
    in_time = float(np.interp(late_s, [-0.1, 0.2], [1, 0]))
    stroke = contact.stroke
    # A hand that has only just come out from under a head has no speed to judge it by.
    if stroke is None or contact.time_s - stroke.times[0] < 0.1:
        return in_time
    speed = stroke.fastest(contact.time_s - 0.6, contact.time_s + 0.1)
    return in_time * float(np.interp(speed / thresholds.taking_mm_s, [0.4, 1], [0, 1]))


def _touch(contact: Contact, poems: list[int], hand: Hand | None, hand_sure: float) -> Touch:
    return Touch(
        contact.time_s,
        contact.player,
        poems[contact.card],
        hand,
        plus_minus_s=2 * math.hypot(contact.sigma_s, SHUTTER_S),
        part=contact.part,
        sure=float(contact.sure),
        player_sure=float(contact.player_sure),
        hand_sure=hand_sure,
        unmoved=contact.unmoved,
    )


def _push(touch: Touch, contact: Contact, top: TopView) -> Push:
    assert contact.through is not None
    return Push(
        touch.time_s,
        touch.player,
        touch.poem,
        top.poems[contact.through],
        touch.hand,
        plus_minus_s=touch.plus_minus_s,
        distance_mm=float(np.linalg.norm(top.centres[contact.card] - top.centres[contact.through])),
        direction_deg=contact.heading_deg,
        sure=touch.sure,
        player_sure=touch.player_sure,
        hand_sure=touch.hand_sure,
    )
