"""Keeps up with the field and its cards between the rounds of a recording."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import numpy as np

from calibration.field import Calibration, FieldSizes
from karuta.errors import KarutaError
from karuta.media.footage import Footage
from karuta.prepare.calibrate import FoundField, find_field
from karuta.watch.watcher import sides
from referee.competitive.hindsight.uncovered import UNDER_A_HEAD, lacking
from referee.competitive.timeline import NEW_DEAL_CARDS
from referee.events import SIDES, Layout, is_nameless
from referee.messages import Message
from vision.frame import Frame
from vision.layout.advice import frame_rate_advice
from vision.layout.paper_tracker import PaperTracker, tracker_for
from vision.layout.survey import FEWEST_UNREAD, FULL_DEAL, NoField, Survey, survey
from vision.layout.tracker import LayoutTracker

KEY_FRAME_S = 2.0  # cards at rest look the same this much earlier or later
TRIES = 10  # stills in which cards are sought where a given calibration puts them
EARLIER_STILLS = 3  # looked at for a card that is missing at an onset
EARLIER_S = 12.0
SETTLING_S = 30.0  # the last take of a match is fetched, and its card sent, within this
FETCHED_S = 6.0  # swept cards are seldom back sooner
STEP_S = 1.0  # between stills of tidying: laying one card takes about this long
SAME_PLACE_MM = 500.0  # a field laid again is nearer than this; the next match's is at least twice as far
WON_FROM = 3  # one round can empty a side of this many cards
STILL_THERE = 0.7  # of the cards in their old rows; a fresh deal puts about one in twelve there


@dataclass(frozen=True)
class Interval:
    """What happened to the mat between a round and the next onset."""

    left: Layout | None  # as the round left it, if that was seen
    in_play: bool  # False while the cards are gathered up, or wholly hidden
    dealt: bool = False  # the cards that are in play are those of a new match
    named: Mapping[int, int] = field(default_factory=dict)  # the nameless cards that have now been read, and as what


class MatKeeper:
    """`read` always means the poems read since the deal, whose cards are not missed.

    `peeked` is what `peek` has already made of the same still.
    """

    def __init__(
        self,
        recording: Footage,
        sizes: FieldSizes,
        given: Calibration | None,
        field_number: int,
        warn: Callable[[str], None],
        misread: Mapping[int, int] | None = None,
        photographed: Layout | None = None,
    ) -> None:
        self._misread, self._photographed = misread or {}, photographed
        self._recording, self._sizes, self._given = recording, sizes, given
        self._field_number, self._warn = field_number, warn
        self._rough = recording.roughly(KEY_FRAME_S)
        self._tracker: LayoutTracker | None = None
        self._found: FoundField | None = None
        self._warnings: tuple[str, ...] = ()  # of the latest survey
        self._out_of_play = False
        self._lacking = 0  # cards of a full deal that have yet to be seen
        self._part_hidden = False

    @property
    def tracker(self) -> LayoutTracker:
        assert self._tracker is not None
        return self._tracker

    @property
    def has_field(self) -> bool:
        return self._tracker is not None

    @property
    def advice(self) -> tuple[str, ...]:
        return self._warnings

    @property
    def lacks_cards(self) -> bool:
        return bool(self._lacking)

    @property
    def may_hide_cards(self) -> bool:
        """Whether part of a deal that was not a full one was out of sight."""
        return self._part_hidden

    @property
    def _corrections(self) -> Mapping[int, int]:
        return self._tracker.corrections if self._tracker else self._misread

    def prepare(self, still: Frame) -> None:
        """In place of `find`, where there is only the present to look at."""
        if self._given:
            if not self._tracker:
                (tracker := tracker_for(self._given, self._sizes)).heed(self._misread)
                self._tracker = _after(tracker, still)
            return
        try:
            seen = survey(still.image, self._sizes, field_number=self._field_number)
        except NoField as reason:
            if not (self._tracker and in_sight(self._tracker.layout())):
                self._misread, self._tracker, self._found = self._corrections, None, None
                self._warnings = (Message("No field can be seen: {reason}.", reason=reason),)
            return
        advised = replace(seen, warnings=seen.warnings + frame_rate_advice(self._recording.fps))
        # Someone may be leaning over cards that are already known.
        known = self._tracker.layout() if self._tracker else Layout(0, ())
        if _poems(known) > {card.poem for card in seen.cards} and len(in_sight(known)) > len(known.cards) / 2:
            return
        self._found = FoundField(advised, still.image, still.time_s)
        self._tracker = self._from(self._found)

    def follow(self, still: Frame) -> None:
        """Before the deal, while cards are being laid and moved about."""
        self.tracker.look(still.image, still.time_s)

    def peek(
        self, still: Frame, read: Collection[int], since: LayoutTracker | None = None
    ) -> tuple[LayoutTracker, bool]:
        """The mat in this still, and whether every card in play is on it. Nothing is remembered.

        Going on from an earlier peek, `since`, spares the search for the cards that had moved by then.
        """
        tracker = _after(since or self.tracker, still, read)
        return tracker, _whole(_poems(self.tracker.layout()) - set(read), tracker.layout(), read)

    def find(self) -> None:
        """Refuses a recording that shows no field, after fewer than twenty stills."""
        if not self._given:
            self._found = find_field(self._rough, self._sizes, field_number=self._field_number)
            self._tracker = self._from(self._found)
            return
        # Cards that are large enough to read may still be too blurred.
        trackers = tracker_for(self._given, self._sizes), PaperTracker(self._given, self._sizes)
        for still in map(self._rough.still, np.linspace(0, self._recording.duration_s, TRIES, endpoint=False).tolist()):
            read, by_paper = (len(_after(each, still).layout().cards) for each in trackers)
            if read or by_paper >= FEWEST_UNREAD:
                self._tracker = trackers[by_paper >= read + FEWEST_UNREAD]
                return
        raise KarutaError(
            "No cards lie where the calibration puts the field in {name}. The camera may have moved: leave out "
            "--calibration, or run `karuta calibrate` on this video.",
            name=self._recording.name,
        )

    def start(self, still: Frame, peeked: LayoutTracker | None = None) -> Layout:
        """The deal, at the first onset. It has no cards if they have yet to be laid."""
        if self._tracker is None:
            self.prepare(still)
        if self._tracker is None:
            return Layout(still.time_s, ())
        tracker, found = peeked or _after(self.tracker, still), self._found
        # Before the cards were laid, the only field in view may have been the next match's.
        if found and not self._holds(found, tracker.layout()) and (seen := self._survey(still, self._field_number)):
            tracker = self._afresh(seen, still, self._field_number)
        if not in_sight(tracker.layout()):
            return Layout(still.time_s, ())
        if self._given and len(tracker.layout().cards) < FULL_DEAL:
            earlier = self._keys_before(still, -STEP_S)
            tracker = _with_earlier(tracker, still, earlier, (), lambda layout: len(layout.cards) >= FULL_DEAL)
        tracker.settle_names(())
        if self._photographed and not tracker.name_from(self._photographed):
            self._warn(
                Message(
                    "The photo given with --layout does not fit the cards in the video, and was not used. Take it "
                    "once the cards are laid, and no longer moved."
                )
            )
        self._adopt(tracker)
        return tracker.layout()

    def restore(self, calibration: Calibration, layout: Layout, still: Frame, read: Collection[int] = ()) -> None:
        """Carries on from what an earlier run saw in this still."""
        tracker = tracker_for(calibration, self._sizes, layout.cards)
        tracker.heed({read_as: poem for read_as, poem in self._corrections.items() if poem not in read})
        self._tracker = _after(tracker, still)
        if len(_in_their_rows(layout, self._tracker.layout())) <= len(layout.cards) / 2:
            self._tracker = self._laid_near(still, layout) or self._tracker  # a camera that was set up again

    def between(
        self,
        since_s: float,
        still: Frame,
        read: Collection[int] = (),
        peeked: LayoutTracker | None = None,
        lunges_s: Sequence[float] = (),
    ) -> Interval:
        """From the end of a round's play to the still at the next onset. A lunge uncovers what a waiting head hides."""
        before = self.tracker.layout()
        tracker = peeked or _after(self.tracker, still, read)
        now = tracker.layout()
        staying = _but_the_taken(_poems(before) - set(read), now)
        if _dealt_again(before, now, read):
            tracker = self._laid_near(still, before) or _after(tracker_for(tracker.calibration, self._sizes), still)
        elif len(staying & _in_their_rows(before, now)) <= len(staying) / 2:
            # A deal that lies a little off the old rows shows the tracker only the cards that it knows.
            tracker = self._laid_near(still, before) or tracker
        elif now.unseen or staying - _poems(now) or self._lacking:
            wanted = len(staying) + self._lacking
            lunges = map(self._recording.still, lunges_s if self._lacking else ())
            earlier = chain(self._keys_before(still, since_s), lunges)
            tracker = _with_earlier(
                tracker, still, earlier, read, lambda seen: staying <= _poems(seen) and len(seen.cards) >= wanted
            )
        now = tracker.layout()
        dealt = _dealt_again(before, now, read)
        goes_on = not dealt and _goes_on(staying, now)
        # Cards that go missing once a side has emptied are the loser's, being gathered up.
        complete = goes_on and _whole(staying, now, read)
        won = None if complete or self._out_of_play else self._win(since_s, still.time_s, read)
        self._out_of_play = not dealt and (not goes_on or won is not None)
        if dealt:
            tracker.settle_names(())
            self._adopt(tracker)
        elif not self._out_of_play:
            self._tracker, self._lacking = tracker, max(0, self._lacking - len(_poems(now) - _poems(before)))
            named = tracker.settle_names(read)
            return Interval(tracker.layout() if named else now, in_play=True, named=named)
        return Interval(won, in_play=dealt, dealt=dealt)

    def closing(self, since_s: float, read: Collection[int] = ()) -> Layout:
        """How the last round of all was left. If that was not seen, it has no cards."""
        staying, end_s = _poems(self.tracker.layout()) - set(read), self._recording.duration_s
        last = _after(self.tracker, self._recording.still(min(end_s, since_s + SETTLING_S))).layout()
        if _whole(staying, last, read):
            return last
        left_so = _goes_on(staying, last) and end_s - since_s > FETCHED_S
        return self._win(since_s, last.time_s, read) or (last if left_so else Layout(last.time_s, ()))

    def _adopt(self, deal: LayoutTracker) -> None:
        self._tracker, self._lacking = deal, sum(lacking(deal.layout()).values())
        self._part_hidden = bool(deal.layout().covered) and len(deal.layout().cards) < FULL_DEAL
        for warning in self._warnings:
            self._warn(warning)

    def _from(self, found: FoundField, start_s: float = 0.0) -> LayoutTracker:
        """It keeps the cards that a head covers now, but that the survey saw a little earlier or later."""
        self._warnings = found.survey.warnings
        tracker = tracker_for(replace(found.survey.calibration, start_s=start_s), self._sizes, found.survey.cards)
        tracker.look(found.image, found.time_s)
        tracker.heed(self._corrections)
        return tracker

    def _holds(self, found: FoundField, now: Layout) -> bool:
        """Whether a field that was found at another time is the one being played on."""
        then, calibration = {card.poem for card in found.survey.cards}, found.survey.calibration
        central = (np.abs(calibration.to_mm(np.array(calibration.size) / 2)) < calibration.corners_mm[2]).all()
        same_cards = len(_poems(now) ^ then) < NEW_DEAL_CARDS and len(in_sight(now)) > len(then) / 2
        return bool(central) and self._field_number == 1 and same_cards

    def _laid_near(self, still: Frame, before: Layout) -> LayoutTracker | None:
        """The cards, wherever they have been laid again or the camera has swung to."""
        if (seen := self._survey(still, 1)) is None:
            return None
        # Once these cards are gone, the most central field is the next match's.
        fields, old = (seen.calibration, *seen.others), self.tracker.calibration
        apart_mm = [np.linalg.norm(old.to_mm(each.to_px((0, 0)))) for each in fields]
        number = int(np.argmin(apart_mm)) + 1
        if min(apart_mm) > SAME_PLACE_MM or (seen := seen if number == 1 else self._survey(still, number)) is None:
            return None
        poems = {card.poem for card in seen.cards}
        if any(map(is_nameless, poems | _poems(before))) and not _outnumber(len(poems), before):
            # The same cards, which keep their numbers only by their places.
            known = tracker_for(replace(seen.calibration, start_s=still.time_s), self._sizes, before.cards)
            if len(_in_their_rows(before, (known := _after(known, still)).layout())) > len(before.cards) / 2:
                return known
        if len(poems - _poems(before)) < NEW_DEAL_CARDS and len(poems) <= len(before.cards) / 2:
            return None  # what is left of the old deal
        return self._afresh(seen, still, number)

    def _survey(self, still: Frame, field_number: int) -> Survey | None:
        with suppress(NoField):
            return survey(still.image, self._sizes, field_number=field_number)
        return None

    def _afresh(self, seen: Survey, still: Frame, field_number: int) -> LayoutTracker:
        advised = replace(seen, warnings=seen.warnings + frame_rate_advice(self._recording.fps))
        found = FoundField(advised, still.image, still.time_s)
        if len(seen.cards) < FULL_DEAL:
            with suppress(KarutaError):
                found = find_field(self._recording, self._sizes, still.time_s, field_number=field_number)
        tracker = self._from(found, still.time_s)
        return tracker if found.time_s == still.time_s else _after(tracker, still)

    def _keys_before(self, still: Frame, since_s: float) -> Iterator[Frame]:
        """The latest first, and decoded only when asked for."""

        def key(end_s: float) -> Frame | None:
            with closing(self._recording.key_stills(max(since_s + STEP_S, end_s - STEP_S), end_s)) as keys:
                return next(keys, None)

        ends_s = np.arange(still.time_s - 0.3, max(since_s + STEP_S, still.time_s - 0.3 - EARLIER_S), -STEP_S)
        return islice(filter(None, map(key, ends_s.tolist())), EARLIER_STILLS)

    def _win(self, since_s: float, until_s: float, read: Collection[int]) -> Layout | None:
        """The mat with one side empty, before the cards were gathered up.

        Any other sight may be from before the last send, which a winner often leaves unmade. The ruling then stands in.
        """
        before, rough = self.tracker.layout(), self._recording.roughly(STEP_S / 2)
        if not 0 < min(_held(before)) <= WON_FROM:
            return None
        for time_s in np.arange(min(until_s, since_s + SETTLING_S) - STEP_S, since_s, -STEP_S).tolist():
            now = _after(self.tracker, rough.still(time_s)).layout()
            if _whole(_poems(before) - set(read), now, read):
                if min(_held(without_read(now, read))) == 0:
                    return now
                if not now.unseen:
                    break
        return None


def without_read(layout: Layout, read: Collection[int]) -> Layout:
    """A covered card is taken to lie where it did, but not once it has been read."""
    gone = set(layout.unseen) & set(read)
    cards = tuple(card for card in layout.cards if card.poem not in gone)
    return replace(layout, cards=cards, unseen=tuple(poem for poem in layout.unseen if poem not in gone))


def _with_earlier(
    tracker: LayoutTracker,
    still: Frame,
    earlier: Iterable[Frame],
    read: Collection[int],
    enough: Callable[[Layout], bool],
) -> LayoutTracker:
    """A card may have been laid where a head is now. A still of tidying must not lose those that heads cover."""
    for frame in earlier:
        now, trial = tracker.layout(), _after(tracker, frame)
        if sides(trial.layout()) - sides(now):
            trial.look(still.image, still.time_s)
            tracker = trial if _poems(trial.layout()) >= _poems(now) - set(read) else tracker
        if enough(tracker.layout()):
            break
    return tracker


def _after(tracker: LayoutTracker, still: Frame, read: Collection[int] = ()) -> LayoutTracker:
    """A copy, since what a still shows may turn out to be no round's layout."""
    trial = deepcopy(tracker)
    trial.look(still.image, still.time_s, read)
    return trial


def _poems(layout: Layout) -> set[int]:
    return {card.poem for card in layout.cards}


def in_sight(layout: Layout) -> set[int]:
    return _poems(layout) - set(layout.unseen)


def _in_their_rows(before: Layout, now: Layout) -> set[int]:
    rows = {(card.poem, card.side, card.row) for card in before.cards}
    return {card.poem for card in now.cards if (card.poem, card.side, card.row) in rows} - set(now.unseen)


def _but_the_taken(staying: set[int], now: Layout) -> set[int]:
    """Any one nameless card may have been the read one."""
    return staying - set(sorted(filter(is_nameless, staying - _poems(now)))[:1])


def _outnumber(count: int, before: Layout) -> bool:
    """Whether there are more cards than anyone could have been hiding."""
    return count > len(before.cards) + (UNDER_A_HEAD * len(before.covered) or NEW_DEAL_CARDS)


def _goes_on(staying: set[int], now: Layout) -> bool:
    return bool(staying & in_sight(now)) and len(staying - _poems(now)) <= len(staying) / 2


def _whole(staying: set[int], now: Layout, read: Collection[int]) -> bool:
    """Where the poems are not known, any one card may have been taken."""
    staying = _but_the_taken(staying, now) if read else staying
    return len(staying - _poems(now)) <= (not read) and len(staying & in_sight(now)) >= (len(staying) - (not read)) / 2


def _held(layout: Layout) -> list[int]:
    return [sum(card.side == side for card in layout.cards) for side in SIDES]


def _dealt_again(before: Layout, now: Layout, read: Collection[int]) -> bool:
    """Cards that were merely hidden come back unread, among others that have kept their rows."""
    strangers = in_sight(now) - _poems(before)
    if any(map(is_nameless, strangers)) and _outnumber(len(now.cards), before):
        return True
    kept = len(_in_their_rows(before, now))
    return len(strangers) >= NEW_DEAL_CARDS and (
        len(strangers & set(read)) >= NEW_DEAL_CARDS
        or kept < max(3, STILL_THERE * (len(before.cards) - len(now.unseen)))
    )
