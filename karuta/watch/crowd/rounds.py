"""The watcher of the games in which a poem is read, and many hands go for its card."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain

import numpy as np

from karuta.watch.crowd.window import CrowdRound, watch
from karuta.watch.cue import Cue, Withdrawn, reading_of
from karuta.watch.seating import Seats
from karuta.watch.watcher import NothingSeen, Setup, Sight, sides
from karuta.watch.window import opens_s
from referee.events import Event, Layout, PlacedCard, Reading, Spread
from referee.messages import Message
from vision.cards.readers import Reader
from vision.frame import Frame
from vision.layout.spread import SpreadTracker

TRIES = 9  # stills in which the cards are sought before anything else is done
SETTLED_S = (25.0, 15.0, 9.0, 5.0, 3.0, 1.5)  # after a take: where the mat is looked at, if it is cleared by the next
MOST_LOST = 4  # cards in one round. More than this have been gathered up
SURVEY_EVERY_S = 8.0  # while the cards are being laid
COVERED = 0.08  # of the cards, by heads, when the hands are back
NO_CARDS = Message("No cards can be seen. Lay them face up, and have the camera look down on all of them.")


class Crowd:
    """Rounds are only proposed until the seats' letters are final."""

    def __init__(self, setup: Setup, reader: Reader, seats: Seats) -> None:
        self._footage, self._journal, self._sizes = setup.footage, setup.journal, setup.settings.field
        self._reader, self._seats, self._press_mm = reader, seats, setup.settings.touch.press_mm
        self._tracker: SpreadTracker | None = None
        self._held: list[CrowdRound | Spread] = []  # a Spread is a deal, or the first sight after an outage
        self._open: CrowdRound | None = None
        self._read = set[int]()
        self._previewed: tuple[float, SpreadTracker | None] = (-np.inf, None)

    def find(self) -> None:
        footage = self._footage.roughly(2.0)
        times_s = np.linspace(0.02, 0.9, TRIES) * footage.duration_s
        if not any(self._survey(footage.still(time_s)) for time_s in times_s.tolist()):
            raise self._no_cards()

    def reading(self, cue: Cue, frames: Iterable[Frame]) -> None:
        frames = iter(frames)
        still = next(frames, None) or self._footage.still(opens_s(cue))
        self._turn_to(still, cue.poem)
        if not self._tracker:
            self._journal.warn(
                Message(
                    "The reading at {time} s was not judged: no cards could be seen in play.", time=f"{cue.time_s:.0f}"
                )
            )
            return
        self._open = self._watch(cue, chain([still], frames))
        self._store()

    def revise(self, cue: Cue) -> None:
        if not self._open:
            return
        if isinstance(cue, Withdrawn):
            self._open = None
        elif cue.poem == self._open.cue.poem:
            self._open.cue = cue
        else:
            with closing(self._footage.frames(opens_s(cue))) as frames:
                self._open = self._watch(cue, frames)
        self._store()

    def advance(self, until_s: float) -> None:
        """Only a reading opens a round."""

    def preview(self, still: Frame) -> Sight:
        (surveyed_s, earlier), played = self._previewed, self._open
        tracker = self._tracker or (earlier if still.time_s < surveyed_s + SURVEY_EVERY_S else None)
        if tracker:
            tracker = tracker.copy()
            tracker.look(still, self._read | ({played.cue.poem} if played else set()))
        else:
            surveyed_s, tracker = still.time_s, self._survey(still)
        self._previewed = surveyed_s, tracker
        if not tracker:
            return Sight(still.time_s, advice=(NO_CARDS,))
        now, covered = tracker.spread(), len(tracker.unseen) > COVERED * len(tracker.cards)
        tidy = earlier is not None and not covered and sides(earlier.spread()) == sides(now)
        if played and tidy and still.time_s > played.until_s and sides(played.after) != sides(now):
            played.after = now if self._plausible(played, tracker) else played.after
            self._store()
        cards = {card.poem: np.array(card.corners_px) for card in now.cards if card.poem not in now.unseen}
        return Sight(still.time_s, cards, tidy=tidy)

    def close(self) -> None:
        if self._open:
            self._finish(self._open, self._footage.still(min(self._open.until_s + 30, self._footage.duration_s)))
        if not self._held and not self._journal.started:
            raise self._no_cards()
        self._store(final=True)

    def _no_cards(self) -> NothingSeen:
        return NothingSeen(
            "No cards of this game lie face up in {name}. Check --game, and --deck if it has one.",
            name=self._footage.name,
        )

    def _survey(self, still: Frame) -> SpreadTracker | None:
        return SpreadTracker.survey(still, self._reader, self._sizes, self._seats.in_rows)

    def _turn_to(self, still: Frame, poem: int) -> None:
        """Finishes the round before, and leaves the tracker with the cards that are in play, if any are."""
        if self._open:
            self._finish(self._open, still)
        elif self._tracker or self._restore():
            assert self._tracker
            if self._tracker.look(still, self._read):
                self._tracker = None
            elif self._journal.in_outage and not self._held:
                # With no picture of them, cards taken meanwhile would pass for covered to the end of the match. One
                # that is only covered is found again.
                for unseen in set(self._tracker.unseen) - {poem}:
                    del self._tracker.cards[unseen]
                self._held.append(self._tracker.spread())
        if self._tracker and not self._tracker.cards:
            self._tracker = None
        if not self._tracker and (tracker := self._survey(still)):
            self._tracker, self._read = tracker, set()
            self._held.append(replace(tracker.spread(), deal=True))

    def _restore(self) -> bool:
        events = self._journal.events
        spreads = [event for event in events if isinstance(event, Spread)]
        if self._held or not spreads:
            return False
        deal = next(spread for spread in reversed(spreads) if spread.deal)
        self._read = {event.poem for event in events if isinstance(event, Reading) and event.time_s >= deal.time_s}
        self._tracker = SpreadTracker(self._reader, self._sizes, self._seats.in_rows, self._journal.calibration)
        self._tracker.restore(deal, spreads[-1])
        return True

    def _finish(self, played: CrowdRound, still: Frame) -> None:
        assert self._tracker
        self._read.add(played.cue.poem)
        before, self._open, played.after = self._tracker, None, None
        sooner = (played.until_s + wait_s for wait_s in SETTLED_S if played.until_s + wait_s < still.time_s)
        for each in chain([still], map(self._footage.roughly(1.0).still, sooner)):
            tracker = before.copy()
            dealt = tracker.look(each, self._read)
            plausible = not dealt and self._plausible(played, tracker)
            if each is still:
                self._tracker = (
                    None if dealt or (not plausible and len(tracker.cards) < len(before.cards) / 2) else tracker
                )
            if plausible:
                played.after = tracker.spread()
                break
        self._held.append(played)

    @staticmethod
    def _plausible(played: CrowdRound, tracker: SpreadTracker) -> bool:
        return len(played.before.cards) - len(tracker.cards) <= MOST_LOST

    def _watch(self, cue: Cue, frames: Iterable[Frame]) -> CrowdRound:
        assert self._tracker
        return watch(frames, cue, self._tracker, self._press_mm, self._footage.fps)

    def _store(self, final: bool = False) -> None:
        done = [each for each in self._held if isinstance(each, CrowdRound)]
        events = self._events(self._held)
        if self._held and (final or self._seats.settled or not (done or self._journal.started)):
            field = self._tracker.calibration if self._tracker else done[-1].field_then
            self._journal.commit(events, field, done[-1].cue.time_s if done else self._journal.done_s)
            self._held = []
        if not final:
            self._journal.propose(self._events([*self._held, *filter(None, [self._open])]))

    def _events(self, held: list[CrowdRound | Spread]) -> list[Event]:
        rounds = [each for each in held if isinstance(each, CrowdRound)]
        events: list[Event] = []
        if rounds:
            roots = [root for each in rounds for root in each.roots]
            roots = roots or [landing.root for each in rounds for _, landing in each.hands]
            events += self._seats.consider(roots, len(rounds), rounds[-1].field_then, rounds[0].cue.time_s)
        read = self._read - {each.cue.poem for each in rounds}
        for each in held:
            if isinstance(each, Spread):
                events, read = [*events, each], set() if each.deal else read
                continue
            reading = reading_of(each.cue, read, _layout(each.before), _layout(each.after or each.before))
            events += [reading, *each.seen(self._seats)]
            events += [replace(each.after, time_s=max(each.after.time_s, reading.time_s + 0.002))] if each.after else []
            read = read | {reading.poem}
        return events


def _layout(spread: Spread) -> Layout:
    """Hearing asks only which cards lay there."""
    return Layout(
        spread.time_s, tuple(PlacedCard(card.poem, card.side or "A", 0, card.x_mm, card.y_mm) for card in spread.cards)
    )
