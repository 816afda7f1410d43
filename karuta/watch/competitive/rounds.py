"""Goes through a match a reading at a time, and commits each round once it is known how the mat was left."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain

from calibration.field import Points
from karuta.media.footage import Footage
from karuta.media.video import Prefetch
from karuta.watch.competitive.head_start import HeadStart, HeadStarts
from karuta.watch.competitive.mat import MatKeeper, without_read
from karuta.watch.competitive.preview import Preview
from karuta.watch.competitive.window import watch
from karuta.watch.cue import Cue, Withdrawn, reading_of
from karuta.watch.journal import Journal
from karuta.watch.watcher import NothingSeen, Sight, sides
from karuta.watch.window import GAP_S, Clocked, opens_s
from referee.competitive.hindsight.uncovered import FULL_SIDE, UNDER_HEADS, lacking, taken_as_full
from referee.corrections.amending import MOMENT_S
from referee.corrections.naming import disturbed
from referee.events import UNCLEAR, Doubt, Event, Hand, Layout, OverLine, PlacedCard, Renamed, Side, Touch, is_nameless
from referee.messages import Message
from vision.contact.measuring import Measuring
from vision.frame import Frame
from vision.hands.handedness import Handedness
from vision.hands.landmarks import JointFinder
from vision.layout.tracker import LayoutTracker
from vision.thresholds import Thresholds

SAME_ONSET_S = 0.02  # a reading that has moved no further when it is heard out need not be watched again
HEADS_COVER = 0.4  # of the cards, at most; beyond that, someone is standing over the field
REACHING_S = 0.2  # from a hand's crossing the line until its player is at full stretch
PRESUMED_HIDDEN = 7  # cards of a side. That a low camera misses more is believed only once they come into view
FEW_CARDS = 8  # two heads can cover this many


@dataclass
class _Round:
    cue: Cue
    before: Layout
    events: list[Event] = field(default_factory=list)
    until_s: float = 0.0
    after: Layout | None = None
    tidied: Layout | None = None  # as a live preview last saw it, which is never committed


class Rounds:
    """The competitive game's watcher."""

    def __init__(
        self,
        footage: Footage,
        journal: Journal,
        keeper: MatKeeper,
        finder: Callable[[], JointFinder],
        hands: dict[Side, Hand],
        thresholds: Thresholds,
    ) -> None:
        self._footage, self._journal, self._keeper, self._preview = footage, journal, keeper, Preview(keeper)
        self._finder, self._hands, self._thresholds = finder, hands, thresholds
        self._handedness: Handedness | None = None
        self._last: _Round | None = None
        self._found_again: Layout | None = None  # the mat after an outage, as a live preview last saw it
        self._head_starts = HeadStarts()
        # Readings with no cards in sight. Only hindsight tells a hidden field from one that was gathered up.
        self._unseen: list[Cue] = []

    def find(self) -> None:
        self._keeper.find()

    def expect(self, cue: Cue, frames: Prefetch, enough: Callable[[float], bool]) -> None:
        wanted = self._keeper.has_field and not self._head_starts.under_way(cue.time_s)
        if not wanted or not (still := next(frames, None)):
            frames.close()
            return
        read = self._read(self._last) if self._last else self._journal.read
        tracker, _ = self._keeper.peek(still, read)
        if not (outlines := _in_play(tracker, read)):
            frames.close()
            return
        clocked = Clocked(chain([still], frames), cue)
        measuring = Measuring(clocked, tracker.calibration, outlines, cue.time_s, self._thresholds)
        begun = HeadStart(cue.time_s, still, self._keeper.tracker, tracker, frames, clocked, measuring)
        self._head_starts.add(begun)
        begun.hands_came = measuring.work_ahead(enough)

    def reading(self, cue: Cue, frames: Iterable[Frame]) -> None:
        self._finder()
        if begun := self._head_starts.of(cue, self._keeper.tracker) if self._keeper.has_field else None:
            still = begun.still
        else:
            frames = iter(frames)
            still = next(frames, None) or self._footage.still(opens_s(cue))
            frames = chain([still], frames)
        try:
            if self._open(cue, still, begun.mat if begun else None):
                self._last = self._watch(cue, frames, begun)
                self._propose(self._last)
            else:
                self._unseen.append(cue)
        finally:
            self._head_starts.drop()

    def revise(self, cue: Cue) -> None:
        if self._unseen:
            self._unseen[-1:] = [] if isinstance(cue, Withdrawn) else [cue]
        elif isinstance(cue, Withdrawn):
            self._last = None
            self._journal.propose([])
        elif last := self._last:
            moved = abs(cue.time_s - last.cue.time_s) + abs(cue.plus_minus_s - last.cue.plus_minus_s) > SAME_ONSET_S
            if cue.poem == last.cue.poem and not moved:
                last.cue = cue
            else:
                with closing(self._footage.frames(opens_s(cue))) as frames:
                    self._last = last = self._watch(cue, frames)
            self._propose(last)

    def advance(self, until_s: float) -> None:
        """Only a reading opens a round."""

    def preview(self, still: Frame) -> Sight:
        journal, last = self._journal, self._last
        if not journal.started:
            return self._preview.before_the_deal(still, self._finder())
        if not self._keeper.has_field:
            self._keeper.restore(journal.calibration, journal.layout, still, journal.read)
        read = self._read(last) if last else journal.read
        sight, left = self._preview.after_a_round(still, read, last.cue.poem if last else None, self._finder())
        if last and left and not self._unseen and still.time_s > last.until_s and sides(left) != sides(last.tidied):
            last.tidied = left
            self._propose(last)
        elif not last and left and journal.in_outage and sides(left) != sides(self._found_again):
            self._found_again = left
            journal.propose([left])
        return sight

    def name_card(self, still: Frame, at_px: tuple[float, float], poem: int) -> None:
        if self._keeper.has_field:
            self._head_starts.drop()
            self._preview.forget()
            tracker = self._keeper.tracker
            before = tracker.layout().cards
            tracker.name_card(still.image, at_px, poem)
            if self._journal.started:
                self._note_new_name(before, tracker.layout().cards, poem)

    def _note_new_name(self, before: Sequence[PlacedCard], after: Sequence[PlacedCard], poem: int) -> None:
        """Earlier rounds knew the card by its old name, and must not take it to have vanished."""
        place = next(((card.x_mm, card.y_mm) for card in after if card.poem == poem), None)
        was = next((card.poem for card in before if (card.x_mm, card.y_mm) == place), poem)
        if was != poem and (last := self._last):
            seen_s = max([last.cue.time_s, *(event.time_s for event in last.events)])
            last.events.append(Renamed(seen_s + MOMENT_S / 2, was, poem))
            last.tidied = None
            self._propose(last)
        elif was != poem:
            self._commit([Renamed(self._journal.layout.time_s + MOMENT_S / 2, was, poem)], self._journal.done_s)

    def _propose(self, last: _Round) -> None:
        self._journal.propose(self._events([replace(last, after=last.tidied)], settled=False))

    def _open(self, cue: Cue, still: Frame, peeked: LayoutTracker | None) -> bool:
        """Commits what came before this reading. Returns whether there are cards to play for."""
        journal, keeper, last = self._journal, self._keeper, self._last
        if last is None and journal.started:
            keeper.restore(journal.calibration, journal.layout, still, journal.read)
            if not journal.left_at_rest(still.time_s):
                self._commit([without_read(keeper.tracker.layout(), journal.read)], journal.done_s)
            return True
        if last is None:
            if not (deal := keeper.start(still, peeked)).cards:
                return False
            opening = self._dealt(deal)
            if (short := _most_lacking(deal)) and opening == [deal]:
                journal.warn(
                    Message(
                        "One side starts with {count} cards. If it had 25, the rest are hidden or cannot be read, and "
                        "its count is too low until they are seen.",
                        count=FULL_SIDE - short,
                    )
                )
            self._commit(opening, self._pass_over(journal.done_s))
            return True
        lunges_s = [each.time_s + REACHING_S for each in last.events if isinstance(each, OverLine)][:2]
        turn = keeper.between(last.until_s, still, self._read(last), peeked, lunges_s)
        if not self._unseen:
            last.after = turn.left
        if not turn.in_play:
            return False
        rounds = [last]
        if self._unseen and not turn.dealt:
            rounds += [_Round(each, last.after or last.before, [_hidden(each)]) for each in self._unseen]
            rounds[-1].after, self._unseen = turn.left, []
        events = self._events(rounds)
        if turn.left:
            events += [Renamed(turn.left.time_s - MOMENT_S / 2, card, poem) for card, poem in turn.named.items()]
        if turn.dealt:
            events += self._dealt(replace(keeper.tracker.layout(), deal=True))
            self._handedness = Handedness(self._finder(), self._hands)
        self._commit(events, self._pass_over(rounds[-1].cue.time_s))
        return True

    def _dealt(self, deal: Layout) -> list[Event]:
        low, short = self._keeper.tracker.calibration.low, _most_lacking(deal)
        if not (self._keeper.may_hide_cards and (low or short)):
            return [deal]
        if low and 0 < short <= PRESUMED_HIDDEN:
            return [deal, taken_as_full(deal.time_s)]
        reason = Message("A player hides part of the field, so check the deal's count.")
        return [deal, Doubt(deal.time_s, reason, code=UNDER_HEADS) if short else Doubt(deal.time_s, reason)]

    def _watch(self, cue: Cue, frames: Iterable[Frame], begun: HeadStart | None = None) -> _Round:
        tracker = self._keeper.tracker
        before = without_read(tracker.layout(), self._journal.read)
        outlines = _in_play(tracker, self._journal.read)
        if not outlines:
            return _Round(cue, before, [], opens_s(cue))
        if begun and begun.measuring.is_of(tracker.calibration, outlines):
            clocked, measuring = begun.clocked, begun.measuring
        else:
            clocked, earliest_s = Clocked(frames, cue), cue.time_s - cue.plus_minus_s
            measuring = Measuring(clocked, tracker.calibration, outlines, earliest_s, self._thresholds)
        watched = watch(measuring, cue, self._hands_so_far(), self._footage.duration_s)
        events: list[Event] = [*watched.events]
        if len(before.unseen) > max(FEW_CARDS, HEADS_COVER * len(outlines)):
            events.append(_hidden(cue))
        touched = any(isinstance(each, Touch) and each.movement == "taking" and each.sure >= 0.5 for each in events)
        never_seen = touched and self._keeper.lacks_cards and bool(before.covered)
        if tracker.calibration.low and before.covered:
            # A player's back can hide a whole take.
            never_seen = self._keeper.lacks_cards or (bool(events) and self._keeper.may_hide_cards)
        if cue.poem not in outlines and (never_seen or (events and any(map(is_nameless, before.unseen)))):
            reason = Message("Some cards of the deal have never been seen, and the read card may be one of them.")
            events.append(Doubt(cue.time_s, reason, code="never_seen"))
        if tracker.calibration.low or any(map(is_nameless, outlines)):
            reason = Message("The players settled the round otherwise, and from this view a touch is easily missed.")
            events.append(Doubt(cue.time_s, reason, code=UNCLEAR))
        tracker.expect(cue.poem, disturbed(events))
        watched_s = min(watched.until_s, cue.time_s + self._thresholds.watch_s)
        events += clocked.missing(watched_s - GAP_S, self._footage.fps)
        return _Round(cue, before, events, watched.until_s)

    def _hands_so_far(self) -> Handedness:
        self._handedness = self._handedness or Handedness(self._finder(), self._journal.habits | self._hands)
        return self._handedness

    def close(self) -> None:
        self._head_starts.drop()
        if last := self._last:
            if not self._unseen:
                after = self._keeper.closing(last.until_s, self._read(last))
                last.after = after if after.cards else None
            self._commit(self._events([last]), self._pass_over(last.cue.time_s))
        elif self._found_again and self._journal.in_outage:
            self._commit([self._found_again], self._journal.done_s)
        elif not self._journal.started:
            raise NothingSeen(
                "No cards lie on the field in {path} at any time when a poem is read. Check the times in the reads "
                "file, if you gave one, and --field.",
                path=self._footage.name,
            )

    def _read(self, last: _Round) -> set[int]:
        return self._journal.read | {cue.poem for cue in (last.cue, *self._unseen)}

    def _events(self, rounds: list[_Round], *, settled: bool = True) -> list[Event]:
        events: list[Event] = []
        read = self._journal.read
        for each in rounds:
            cue = each.cue
            after = each.after and without_read(each.after, read)
            reading = reading_of(cue, read, each.before, after or each.before)
            events += [reading, *each.events]
            events += (
                [replace(after, time_s=max(after.time_s, cue.time_s + MOMENT_S), settled=settled)] if after else []
            )
            read = read | {reading.poem}
        return events

    def _pass_over(self, done_s: float) -> float:
        """Gives up the readings that had no cards, and returns the time of the last reading dealt with."""
        if self._unseen:
            first_s, done_s = self._unseen[0].time_s, self._unseen[-1].time_s
            one = Message(
                "The reading at {time} s was not judged: no cards could be seen in play.", time=f"{done_s:.0f}"
            )
            several = Message(
                "The {count} readings from {first} s to {last} s were not judged: no cards could be seen in play.",
                count=len(self._unseen),
                first=f"{first_s:.0f}",
                last=f"{done_s:.0f}",
            )
            self._journal.warn(several if len(self._unseen) > 1 else one)
            self._unseen = []
        return done_s

    def _commit(self, events: list[Event], done_s: float) -> None:
        self._journal.commit(events, self._keeper.tracker.calibration, done_s)


def _in_play(tracker: LayoutTracker, read: set[int]) -> dict[int, Points]:
    lying = {card.poem for card in without_read(tracker.layout(), read).cards}
    return {poem: outline for poem, outline in tracker.outlines().items() if poem in lying}


def _most_lacking(deal: Layout) -> int:
    return max(lacking(deal).values(), default=0)


def _hidden(cue: Cue) -> Doubt:
    return Doubt(cue.time_s, Message("Much of the field was hidden when the poem began."), code="field_hidden")
