"""Watches one round of a game for many hands, until its card has been taken."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from calibration.field import Calibration
from karuta.watch.cue import Cue
from karuta.watch.seating import Seats
from karuta.watch.window import Clocked, or_doubted
from referee.events import CarriedOff, Doubt, Event, HandOn, Spread, Trail
from vision.contact.landings import Landing, landings
from vision.contact.measurements import Scene
from vision.frame import Frame
from vision.layout.spread import SpreadTracker
from vision.view.segments import Segment, segments
from vision.view.steady import Steadier

WORTH_TELLING = 0.1
TRAIL_S = (-0.4, 0.08)  # round a landing
SEARCH_S = 90.0  # beginners may need the lower verse twice
DEAD_S = 4.0  # with no card to take


@dataclass
class CrowdRound:
    cue: Cue
    before: Spread
    field_then: Calibration
    until_s: float
    hands: list[tuple[int, Landing]] = field(default_factory=list)  # each with its poem
    kept: Landing | None = None
    doubts: list[Doubt] = field(default_factory=list)
    after: Spread | None = None

    @property
    def roots(self) -> list[complex]:
        """Of the first hand on each card. Those that pile on are lost among arms, and seem to come from anywhere."""
        latest_first = sorted(self.hands, key=lambda each: -each[1].time_s)
        return list({poem: landing.root for poem, landing in latest_first if landing.sure >= 0.5}.values())

    def seen(self, seats: Seats) -> Iterator[Event]:
        for poem, landing in self.hands:
            player, sure, others = seats.whose(landing.root)
            time_s = round(max(landing.time_s, self.cue.time_s + 0.001), 3)
            hand = HandOn(time_s, player, poem, round(landing.plus_minus_s, 3), round(landing.sure, 2))
            yield replace(hand, player_sure=round(sure, 2), or_players=others)
            if track := landing.track:
                kept = (track.times > landing.time_s + TRAIL_S[0]) & (track.times < landing.time_s + TRAIL_S[1])
                yield from (
                    [Trail.through(player, track.times[kept], self.field_then.to_px(track.tips[kept]))]
                    if kept.sum() > 1
                    else []
                )
        if self.kept:
            player, sure, _ = seats.whose(self.kept.root)
            yield CarriedOff(round(self.kept.time_s, 3), player, self.cue.poem, round(sure, 2))
        yield from self.doubts


def watch(frames: Iterable[Frame], cue: Cue, tracker: SpreadTracker, press_mm: float, fps: float) -> CrowdRound:
    steadier = Steadier(tracker.calibration, tracker.outlines())
    places = steadier.places
    card = places.poems.index(cue.poem) if cue.poem in places.poems else None
    played, clocked = CrowdRound(cue, tracker.spread(), tracker.calibration, cue.time_s), Clocked(frames, cue)
    measured = (
        landings(Scene(places, each), card, press_mm) if isinstance(each, Segment) else ([], None)
        for each in segments(clocked, steadier, cue.time_s - cue.plus_minus_s, all_round=True)
    )
    for found, kept in or_doubted(measured, cue, played.doubts):
        played.until_s, played.kept = clocked.times_s[-1], kept
        played.hands += [(places.poems[landing.card], landing) for landing in found if landing.sure > WORTH_TELLING]
        taken = any(poem == cue.poem and landing.sure >= 0.5 for poem, landing in played.hands)
        if taken or played.until_s > cue.time_s + (DEAD_S if card is None else SEARCH_S):
            break
    last_s = max((landing.time_s for _, landing in played.hands), default=played.until_s)
    played.doubts += clocked.missing(last_s, fps)
    return played
