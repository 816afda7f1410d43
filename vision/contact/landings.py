"""Which hands came down on which cards, in a game for many. The read card goes by who came first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.chances import Features, features, logged
from vision.contact.measurements import Scene
from vision.contact.presses import presses_at
from vision.hands.seats import SAME_SEAT_DEG, apart_deg
from vision.hands.tracker import back_of
from vision.hands.tracks import Track

PAD_MM = 10.0  # from a fingertip to the middle of its pad
ON_PILE_MM = 35.0  # outside a card: a hand that lands on another's may stop this far short
SWEPT_MM, SWEPT_S = 45.0, 0.06  # a hand that passes this near a card, as it leaves, has swept it
PILING_S = 0.45  # after the card is covered, other hands still come down
DISPUTED_S = 0.07  # players may settle a take this close either way
LOST_MM, LOST_S = 280.0, 0.35  # a hand that was last seen this near, this lately, may have gone on under a head
OWN_STROKE_MM = 130.0  # cards this near the read one may be shifted by the hands that land on it
TAKEN_OVER_DEG = 60.0
SETTING_OUT = 0.65  # the share of the first sights in where a hand is taken to come from
BLIND_S, BURIED_S = 0.1, 0.2


@dataclass(frozen=True)
class Landing:
    card: int
    time_s: float
    plus_minus_s: float
    root: complex  # where its player sits
    grounds: Features
    track: Track | None = None

    @property
    def sure(self) -> float:
        return self.grounds.chance


def landings(seen: Scene, card: int | None, press_mm: float) -> tuple[list[Landing], Landing | None]:
    """The hands that came down and, after a close call, the one that was last on the read card."""
    near = [] if card is None else sorted(_on(seen, card), key=lambda each: each.time_s)
    if card is not None and not any(each.sure >= 0.5 for each in near):
        near += _unseen(seen, card)
    first_s = min((each.time_s for each in near if each.sure >= 0.5), default=np.inf)
    takers = [each for each in near if each.time_s < first_s + PILING_S]
    others = [each for each in _on_others(seen, card, takers, press_mm) if each.time_s < first_s + PILING_S]
    return takers + others, _kept(seen, [each for each in takers if each.sure >= 0.5])


def _on(seen: Scene, card: int) -> Iterator[Landing]:
    """Each hand that stopped on this card, or swept it."""
    left = next((each for each in seen.departures if card in each.cards), None)
    for track in (track for track in seen.tracked.tracks if track.moved):
        ways = [(stop.time_s, stop.sigma_s, stop.until_s - stop.time_s) for own, stop in seen.stops if own is track]
        ways += _buried(seen, track, card, [time_s for time_s, _, _ in ways])
        if left and left.sigma_s < SWEPT_S and track.unseen_s(left.time_s) < SWEPT_S:
            ways.append((left.time_s, left.sigma_s, 0.0))
        found = []
        for time_s, sigma_s, stayed_s in ways:
            hand = track.nearest(time_s + 0.03 * bool(stayed_s))
            pad = (hand.tip if stayed_s else track.tip_near(time_s)) - PAD_MM * hand.axis
            outside_mm = float(seen.places.outside_mm(card, pad))
            if outside_mm < (ON_PILE_MM if stayed_s else SWEPT_MM) and (not left or time_s < left.between_s[1] + 0.1):
                grounds = features(
                    "landing",
                    outside=np.clip(outside_mm / 10, -2, 4),
                    nearest=np.linalg.norm(seen.places.centres - pad, axis=1).argmin() == card,
                    stayed=logged(stayed_s / 0.2, 0.2, 3) if stayed_s else 0,
                    swept=not stayed_s,
                    left=bool(left),
                    shifted=bool(seen.cards.final_mm[card] > 0.1),
                    still=bool(seen.cards.final_mm[card] <= 0.1),
                )
                plus_minus_s = 2 * float(np.hypot(sigma_s, 0.007))
                found.append(Landing(card, time_s, plus_minus_s, _root_of(track, time_s), grounds, track))
        likely = [each for each in found if each.sure >= 0.5]
        yield from sorted(likely, key=lambda each: each.time_s)[:1] or sorted(found, key=lambda each: -each.sure)[:1]


def _root_of(track: Track, time_s: float) -> complex:
    """Where its player sits. An arm points home best as it sets out, before she leans after it."""
    came = Track(track.detections[: max(int(track.times.searchsorted(time_s + 0.03)), 2)]).root
    # In a pile, another player's hand may take over the track.
    root = came if apart_deg([came], track.root)[0] > TAKEN_OVER_DEG else track.root
    turn = np.angle(Track(track.detections[:2]).shoulder / root)
    return root * complex(np.exp(1j * SETTING_OUT * turn)) if abs(np.degrees(turn)) < TAKEN_OVER_DEG else root


def _buried(seen: Scene, track: Track, card: int, stops_s: list[float]) -> list[tuple[float, float, float]]:
    """The first hand in a pile is covered before it is seen to stop, but it comes to the card and goes no further."""
    outside_mm = seen.places.outside_mm(card, track.tips)
    for time_s in track.times[outside_mm < 0][:1].tolist():
        soon = (track.times > time_s) & (track.times < time_s + BURIED_S)
        stays = (outside_mm[soon] < ON_PILE_MM).all() and seen.cards.times[-1] > time_s + BURIED_S
        if stays and not any(abs(each - time_s) < BLIND_S for each in stops_s):
            return [(time_s + 0.015, 0.015, BURIED_S)]
    return []


def _unseen(seen: Scene, card: int) -> Iterator[Landing]:
    """A card that went with no hand seen on it was taken under somebody's head or arm."""
    if not (left := next((each for each in seen.departures if card in each.cards and each.vacated), None)):
        return
    (start_s, end_s), centre = left.between_s, seen.places.centres[card]
    away = [
        (float(np.linalg.norm(hand.tip - centre)), hand.time_s, track)
        for track in seen.tracked.tracks
        if track.moved
        for hand in track.detections
        if start_s - LOST_S < hand.time_s < min(end_s, start_s + LOST_S)
    ]
    away_mm, _, track = min(away, key=lambda each: each[:2], default=(np.inf, 0.0, None))
    track = track if away_mm < LOST_MM else None
    root = _root_of(track, start_s) if track else _body_over(seen, card, seen.cards.frame_at(start_s) + 1)
    if root is not None:
        grounds = features("unseen_landing", away=min(away_mm, LOST_MM) / LOST_MM)
        yield Landing(card, min(left.time_s, start_s + BLIND_S), BLIND_S, root, grounds, track)


def _body_over(seen: Scene, card: int, frame: int) -> complex | None:
    person = seen.tracked.people[min(frame, len(seen.tracked.people) - 1)].person
    shapes = cv2.connectedComponents(person.view(np.uint8))[1]
    over = shapes[seen.places.mask([card], grow_mm=15)[::2, ::2] & person]
    return back_of(seen.top.mm[::2, ::2][shapes == np.bincount(over).argmax()] @ (1, 1j)) if len(over) else None


def _on_others(seen: Scene, read: int | None, takers: list[Landing], press_mm: float) -> Iterator[Landing]:
    """One card at most for each hand. A hand that took the read card has others under it, and goes on to tidy."""
    moved = {card for each in seen.departures for card in each.cards if card != read}
    found = [landing for card in sorted(moved) for landing in _on(seen, card)]
    found += [
        Landing(
            press.card, press.time_s, 2 * press.sigma_s, _root_of(press.track, press.time_s), press.grounds, press.track
        )
        for stop in seen.stops
        for press in presses_at(seen, *stop, press_mm)
        if press.card != read
    ]
    for track in seen.tracked.tracks:
        own_s = min((each.time_s for each in takers if each.track is track and each.sure >= 0.5), default=np.inf)
        own = [each for each in found if each.track is track and each.time_s < own_s - 0.15]
        for landing in sorted(own, key=lambda each: -each.sure)[:1]:
            apart_mm = (
                np.inf if read is None else np.linalg.norm(np.subtract(*seen.places.centres[[read, landing.card]]))
            )
            grounds = features(
                "wrong_card", touch=np.clip(landing.grounds.log_odds, -4, 4), beside_the_read=apart_mm < OWN_STROKE_MM
            )
            yield replace(landing, grounds=grounds)


def _kept(seen: Scene, takers: list[Landing]) -> Landing | None:
    if len(takers) < 2 or takers[1].time_s > takers[0].time_s + DISPUTED_S:
        return None

    def last_on_it_s(landing: Landing) -> float:
        # The lowest hand is lost beneath the others, and is found again as a new track.
        own = (
            (track, stop)
            for track, stop in seen.stops
            if apart_deg([_root_of(track, stop.time_s)], landing.root)[0] < SAME_SEAT_DEG
        )
        tips = ((stop.until_s, track.tip_at(stop.until_s)) for track, stop in own)
        return max((time_s for time_s, tip in tips if seen.places.outside_mm(landing.card, tip) < 10), default=0.0)

    *_, before, last = sorted(takers, key=last_on_it_s)
    return replace(last, time_s=last_on_it_s(last)) if last_on_it_s(last) > last_on_it_s(before) + 0.3 else None
