"""Watches one round of a game for many hands, until its card has been taken."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from calibration.field import Calibration, Points
from karuta.watch.crowd.seating import Seating
from karuta.watch.cue import Cue
from karuta.watch.window import Clocked, or_doubted
from referee.events import CarriedOff, Doubt, Event, HandOn, Spread, Trail
from vision.contact.crowd.flurries import flurries
from vision.contact.crowd.landings import Landing, landings
from vision.contact.crowd.measurements import Evidence
from vision.contact.crowd.overhead import Overhead
from vision.frame import Frame
from vision.layout.spread import SpreadTracker

SEARCH_S = 90.0  # beginners may need the lower verse twice
DEAD_S = 4.0  # with no card to take


@dataclass
class Scramble:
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
        return [landing.root for _, landing in self.hands if landing.sure >= 0.5]

    def seen(self, seating: Seating) -> Iterator[Event]:
        for poem, landing in self.hands:
            player, sure, others = seating.whose(landing.root)
            time_s = round(max(landing.time_s, self.cue.time_s + 0.001), 3)
            hand = HandOn(time_s, player, poem, round(landing.plus_minus_s, 3), round(landing.sure, 2))
            yield replace(hand, player_sure=round(min(sure, landing.root_sure), 2), or_players=others)
            if len(landing.trail) > 1:
                times_s, places = map(np.array, zip(*landing.trail, strict=True))
                yield Trail.through(player, times_s, self.field_then.to_px(np.column_stack([places.real, places.imag])))
        if self.kept:
            player, sure, _ = seating.whose(self.kept.root)
            yield CarriedOff(round(self.kept.time_s, 3), player, self.cue.poem, round(sure, 2))
        yield from self.doubts


def watch(frames: Iterable[Frame], cue: Cue, tracker: SpreadTracker, dealt_mm: Points, fps: float) -> Scramble:
    """`dealt_mm` are the corners of the cards as they were dealt, round which the players sit."""
    top = Overhead(tracker.calibration, tracker.outlines())
    card = top.poems.index(cue.poem) if cue.poem in top.poems else None
    played, clocked = Scramble(cue, tracker.spread(), tracker.calibration, cue.time_s), Clocked(frames, cue)
    looks = (
        ([], None) if isinstance(flurry, float) else landings(Evidence.of(top, flurry, card, dealt_mm), top, card)
        for flurry in flurries(clocked, top, cue.time_s - cue.plus_minus_s, card)
    )
    for found, kept in or_doubted(looks, cue, played.doubts):
        played.until_s, played.kept = clocked.times_s[-1], kept
        played.hands += [(top.poems[landing.card], landing) for landing in found]
        taken = any(poem == cue.poem for poem, _ in played.hands)
        if taken or played.until_s > cue.time_s + (DEAD_S if card is None else SEARCH_S):
            break
    last_s = max((landing.time_s for _, landing in played.hands), default=played.until_s)
    played.doubts += clocked.missing(last_s, fps)
    return played
