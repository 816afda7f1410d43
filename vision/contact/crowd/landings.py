"""Which hands came down on which cards. The read card goes by who came first, and any other by whether it moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from vision.contact.crowd.arms import Arm, arms_in
from vision.contact.crowd.measurements import Evidence
from vision.contact.crowd.overhead import Overhead
from vision.view.top import Array

ON_CARD_MM = 42.0  # from its middle
ON_PILE_MM = 85.0  # a hand that lands on another is lost to sight this far out
ARRIVED_MM = 7.0
BLOCKED_S_MM = 0.0012  # what the last stretch takes, where it is out of sight
PILING_S = 0.45
DISPUTED_S = 0.07  # players may settle a take this close either way
FINGERS_MM = 45.0
SQUARE_MM = 22.0
OVERHANGING = 0.35
STAYS_S = 0.1  # no press is shorter
CROSSED_MM = 220.0
AT_THE_EDGE_MM = 45.0  # of the picture: a hand can take such a card unseen
OWN_STROKE_MM = 130.0  # cards this near the read one may be shifted by the hands that land on it
PRESSED_MM = (0.05, 0.075, 0.11)  # the shifts at which a touch is unlikely, as likely as not, and all but sure


@dataclass(frozen=True)
class Landing:
    card: int
    time_s: float
    plus_minus_s: float
    root: complex  # where its player sits
    sure: float = 1.0
    root_sure: float = 1.0
    trail: tuple[tuple[float, complex], ...] = ()


@dataclass(frozen=True)
class _Arrival:
    arm: Arm
    shot: int
    time_s: float
    nearest_mm: float
    passed: bool
    stayed: bool
    aside_mm: float  # how far its fingers were from lying on the card's middle
    sure: float = 1.0


def landings(seen: Evidence, top: Overhead, card: int | None) -> tuple[list[Landing], Landing | None]:
    """The hands that came down and, after a close call, the one that was last on the read card."""
    arms = arms_in(seen)
    arrivals = [] if card is None else _arrivals(seen, arms, complex(top.places[card]))
    takers = [each.arm for each in arrivals]
    found = [] if card is None else [_on_the_card(seen, top, card, each, arrivals, arms) for each in arrivals]
    for arm in arms:
        found += _pressed(seen, top, card, arm, arrivals)
    kept = None
    rivals = [
        each for each in arrivals[1:] if each.nearest_mm < ON_CARD_MM and each.time_s < arrivals[0].time_s + DISPUTED_S
    ]
    if card is not None and rivals:
        on_it = [
            np.flatnonzero(each.arm.away_mm(complex(top.places[card])) < ON_CARD_MM).max(initial=0) for each in arrivals
        ]
        *_, before, last = np.argsort(on_it)
        if seen.times[on_it[last]] > seen.times[on_it[before]] + 0.3:
            root = arrivals[last].arm.root(max(on_it[last] - 2, 0), complex(top.places[card]), takers)
            kept = replace(found[last], time_s=float(seen.times[on_it[last]]), root=root, trail=())
    return found, kept


def _arrivals(seen: Evidence, arms: list[Arm], place: complex) -> list[_Arrival]:
    """In order of time."""
    near = [each for arm in arms if (each := _arrival(seen, arm, place, head_too=False))]
    if not any(each.nearest_mm < ON_CARD_MM for each in near):
        near = [each for arm in arms if (each := _arrival(seen, arm, place, head_too=True))]
    on_card = sorted((each for each in near if each.nearest_mm < ON_CARD_MM), key=lambda each: each.time_s)
    # A hand that goes in beneath a forearm is lost to sight short of the card.
    stopped = sorted((each for each in near if not each.passed and each.stayed), key=lambda each: each.time_s)
    if not on_card:
        return []
    first = on_card[0]
    if first.passed and stopped:
        gone = seen.shown[first.shot + 2 : stopped[0].shot].max(initial=0) < 0.3
        swept = gone and first.arm.away_mm(place)[stopped[0].shot] > ON_CARD_MM
        first = first if swept else stopped[0]
    later = sorted(
        (each for each in near if not each.passed and each.time_s > first.time_s), key=lambda each: each.time_s
    )
    # A hand that went for a neighbour may overhang the read card, which the next hand then goes for squarely.
    if square := [
        each
        for each in later
        if each.aside_mm < SQUARE_MM < first.aside_mm and DISPUTED_S < each.time_s - first.time_s < 2 * PILING_S
    ]:
        return [
            replace(first, sure=OVERHANGING),
            *(each for each in later if each.time_s < square[0].time_s + PILING_S),
        ]
    return [first, *(each for each in later if each.time_s < first.time_s + PILING_S)]


def _arrival(seen: Evidence, arm: Arm, place: complex, head_too: bool) -> _Arrival | None:
    away, times = arm.away_mm(place, head_too), seen.times
    if away.min() > ON_PILE_MM:
        return None
    came = int(np.argmax(away <= max(ON_CARD_MM, away.min() + 2 * ARRIVED_MM)))
    nearest_mm = float(away[(times >= times[came]) & (times < times[came] + 0.2)].min())
    shot = int(np.argmax(away <= nearest_mm + ARRIVED_MM))
    before = max(shot - 1, 0)
    share = (away[before] - nearest_mm - ARRIVED_MM) / max(away[before] - away[shot], 1e-6) if shot else 0.0
    time_s = times[before] + min(share, 1) * (times[shot] - times[before]) + BLOCKED_S_MM * max(nearest_mm - 5, 0)
    then = np.flatnonzero((times >= times[shot]) & (times < times[shot] + 0.2))
    passed = not head_too and sum(arm.runs_across(place, at) for at in then.tolist()) > len(then) / 4
    stayed = bool((away[then[times[then] < times[shot] + STAYS_S]] < nearest_mm + 25).all())
    aside_mm = float(np.fmax(nearest_mm, abs(arm.tips[then[len(then) // 2]] - place) - FINGERS_MM))
    return _Arrival(arm, shot, float(time_s) + 0.018, nearest_mm, passed, stayed, aside_mm)


def _on_the_card(
    seen: Evidence, top: Overhead, card: int, arrival: _Arrival, arrivals: list[_Arrival], arms: list[Arm]
) -> Landing:
    place, step_s = complex(top.places[card]), float(np.diff(seen.times)[max(arrival.shot - 1, 0)])
    root = arrival.arm.root(arrival.shot, place, [each.arm for each in arrivals])
    unseen_mm = ON_CARD_MM if arrival is arrivals[0] else ON_PILE_MM
    blind = bool(seen.hidden[card]) or arrival.arm.away_mm(place)[arrival.shot] > unseen_mm + ARRIVED_MM
    blind |= not seen.visible[np.abs(seen.places - place) < AT_THE_EDGE_MM].all()
    # A hand that came out from across another's arm may have been taken for more of that arm.
    bystanders = (arm for arm in arms if all(arm is not each.arm for each in arrivals))
    crossed = any(
        arm.away_mm(place)[arrival.shot] < CROSSED_MM
        and arrival.arm.meets(arm, arrival.shot)
        and abs(arm.root(arrival.shot, place, [arrival.arm]) - root) > CROSSED_MM
        for arm in bystanders
    )
    plus_minus_s = 0.1 if blind else float(np.hypot(0.014, step_s / 3))
    trail = _trail(seen, arrival.arm, arrival.time_s)
    return Landing(
        card, arrival.time_s, plus_minus_s, root, arrival.sure, root_sure=0.8 if blind or crossed else 1.0, trail=trail
    )


def _pressed(seen: Evidence, top: Overhead, read: int | None, arm: Arm, takers: list[_Arrival]) -> Iterator[Landing]:
    """A hover moves nothing. Once the read card has been taken for a while, hands have come to tidy."""
    own = next((each for each in takers if each.arm is arm), None)
    latest_s, touched = takers[0].time_s + PILING_S if takers else np.inf, []
    for card in np.flatnonzero(~(seen.shifts_mm < PRESSED_MM[0])).tolist():
        place, shift_mm = complex(top.places[card]), seen.shifts_mm[card]
        came = None if card == read or seen.hidden[card] else _arrival(seen, arm, place, head_too=False)
        if not came or came.passed or not came.stayed or came.nearest_mm > ON_CARD_MM or came.time_s > latest_s:
            continue
        chance = 0.25 if np.isnan(shift_mm) else float(np.interp(min(shift_mm, 9), PRESSED_MM, [0.03, 0.5, 0.98]))
        from_read_mm = abs(place - top.places[read]) if read is not None and takers else np.inf
        crossed = bool(own and came.time_s > own.time_s - 0.15)
        if crossed:
            # One arm cannot be on two cards so far apart, so another's has come across it.
            assert read is not None
            if from_read_mm < CROSSED_MM or arm.away_mm(complex(top.places[read]))[came.shot] > ON_CARD_MM:
                continue
            chance = min(chance, 0.45)
        if from_read_mm < OWN_STROKE_MM:
            chance *= 0.7 if shift_mm > 0.55 else 0.4
        touched.append((-round(chance, 1), came.nearest_mm, card, chance, came))
    for *_, card, chance, came in sorted(touched, key=lambda each: each[:3])[:1]:
        root = arm.root(came.shot, complex(top.places[card]), [each.arm for each in takers])
        yield Landing(card, came.time_s, 0.04, root, chance, trail=_trail(seen, arm, came.time_s))


def _trail(seen: Evidence, arm: Arm, time_s: float) -> tuple[tuple[float, complex], ...]:
    shots: Array = np.flatnonzero((seen.times > time_s - 0.4) & (seen.times < time_s + 0.08) & ~np.isnan(arm.tips))
    return tuple((float(seen.times[shot]), complex(arm.tips[shot])) for shot in shots)
