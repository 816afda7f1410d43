"""What has been committed so far, which is all that judging needs in order to carry on."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from calibration.field import Calibration
from karuta.store.formats.derive import derive
from karuta.store.formats.record import MatchRecord
from karuta.store.writer import MatchWriter
from referee.events import Doubt, Event, Hand, Layout, Reading, Side, Spread, Touch
from referee.games import games
from referee.messages import Message

SAME_STILL_S = 1.0
OUTAGE = "outage"
OUTAGE_S = 5.0  # a gap this long can hold the whole of an upper verse, and its take


@dataclass(frozen=True)
class Distrust:
    """A fault of the footage, which puts in doubt every round that opens in a stretch of it."""

    code: str
    reason: str
    start_s: float = 0.0
    end_s: float = math.inf


class Journal:
    def __init__(self, writer: MatchWriter, warn: Callable[[str], None], *, live: bool = False) -> None:
        self._writer, self._inputs, self._tell, self._live = writer, writer.inputs, warn, live
        self._warnings: list[str] = []
        self._distrusted: list[Distrust] = []

    @property
    def started(self) -> bool:
        return bool(self.events)

    @property
    def events(self) -> Sequence[Event]:
        return self._writer.observed.events

    @property
    def proposed(self) -> Sequence[Event]:
        """The round that is not over yet, or was not when an earlier run was cut off."""
        return self._writer.observed.provisional

    @property
    def memo(self) -> Mapping[str, Any]:
        """Whatever the watcher gave with its latest commit."""
        return dict(self._writer.observed.checkpoint.get("memo", {}))

    @property
    def done_s(self) -> float:
        """Readings up to here have been dealt with."""
        return float(self._writer.observed.checkpoint.get("done_s", -1.0))

    @property
    def rounds(self) -> int:
        return sum(isinstance(event, games()[self._writer.observed.header.game].openers) for event in self.events)

    @property
    def read(self) -> set[int]:
        return {event.poem for event in self._since_the_deal() if isinstance(event, Reading)}

    @property
    def layout(self) -> Layout:
        return next(event for event in reversed(self.events) if isinstance(event, Layout))

    @property
    def calibration(self) -> Calibration:
        return Calibration.from_dict(self._writer.observed.checkpoint["calibration"])

    @property
    def habits(self) -> dict[Side, Hand]:
        """The hand that each player has used most since the deal."""
        used = Counter((e.player, e.hand) for e in self._since_the_deal() if isinstance(e, Touch) and e.hand)
        return {player: hand for (player, hand), _ in reversed(used.most_common())}

    @property
    def in_outage(self) -> bool:
        """Whether nothing has been committed since the picture was lost."""
        sights = (Layout, Spread, *games()[self._writer.observed.header.game].openers)
        for event in reversed(self.events):
            if isinstance(event, Doubt) and event.code == OUTAGE:
                return True
            if isinstance(event, sights):
                break
        return False

    def left_at_rest(self, time_s: float) -> bool:
        """Whether the mat has been committed as it lay at about this time."""
        return time_s - self.layout.time_s < SAME_STILL_S

    def warn(self, warning: str) -> None:
        """Says it now, and stores it with the next commit: a review that is refused leaves no folder."""
        if warning not in self._warnings:
            self._warnings.append(warning)
            self._tell(warning)

    def distrust(self, stretch: Distrust) -> None:
        self._distrusted.append(stretch)

    def match(self) -> MatchRecord:
        """As it would be ruled with no decisions."""
        return derive(self._writer.observed, [])

    def commit(
        self,
        events: Sequence[Event],
        calibration: Calibration | None,
        done_s: float,
        memo: Mapping[str, Any] | None = None,
    ) -> None:
        checkpoint: dict[str, Any] = {"inputs": self._inputs, "done_s": done_s} | ({"memo": dict(memo)} if memo else {})
        if calibration:
            stored = self._writer.observed.calibrations
            if not self.started or calibration.start_s <= self.events[0].time_s:
                calibration = replace(calibration, start_s=0.0)
            checkpoint["calibration"] = values = calibration.to_dict()
            if not stored or stored[-1]["calibration"] != values:
                self._writer.add_calibration(values, calibration.corners_px, calibration.start_s)
        self._store_warnings()
        self._writer.commit([*events, *self._doubts(events)], checkpoint)

    def propose(self, events: Sequence[Event]) -> None:
        """Has a round ruled before it is over. Nobody is waiting for that in a review."""
        if self._live:
            self._writer.propose([*events, *self._doubts(events)])

    def keep_proposal(self) -> None:
        """Commits the round that an earlier run was cut off in, as far as it had been seen."""
        openers = games()[self._writer.observed.header.game].openers
        if onsets := [event.time_s for event in self.proposed if isinstance(event, openers)]:
            checkpoint = self._writer.observed.checkpoint | {"inputs": self._inputs, "done_s": max(onsets)}
            self._writer.commit(self.proposed, checkpoint)

    def note_outage(self, lost_s: float) -> None:
        """Ends the last round where the picture was lost, so that what is seen next is not taken for its doing."""
        if self.rounds and not self.in_outage:
            lost_s = round(max(lost_s, *(event.time_s for event in self.events)) + 0.002, 3)
            reason = Message("The picture was lost after this round, so rounds may have been missed.")
            checkpoint = self._writer.observed.checkpoint | {"done_s": lost_s}
            self._writer.commit([Doubt(lost_s, reason, code=OUTAGE)], checkpoint)

    def finish(self) -> MatchRecord:
        self._store_warnings()
        if doubts := self._doubts([]):
            self._writer.commit(doubts, self._writer.observed.checkpoint)
        return self._writer.finish()

    def _doubts(self, new: Sequence[Event]) -> list[Doubt]:
        """Those that the rounds, old and new, do not have yet."""
        events = [*self.events, *new] if self._distrusted else []
        openers = games()[self._writer.observed.header.game].openers
        known = {(event.code, round(event.time_s, 3)) for event in events if isinstance(event, Doubt)}
        return [
            Doubt(event.time_s, each.reason, code=each.code)
            for each in self._distrusted
            for event in events
            if isinstance(event, openers) and each.start_s - 0.001 <= event.time_s <= each.end_s + 0.001
            if (each.code, round(event.time_s, 3)) not in known
        ]

    def _store_warnings(self) -> None:
        for warning in self._warnings:
            self._writer.add_warning(warning)

    def _since_the_deal(self) -> Sequence[Event]:
        events = self.events
        return events[max((at for at, e in enumerate(events) if isinstance(e, Layout) and e.deal), default=0) :]
