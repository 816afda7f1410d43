"""A game for many hands, as the rest of the product sees it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from referee.crowd.deal import Deal
from referee.crowd.turns import deals_in
from referee.crowd.wording import WORDING
from referee.events import CarriedOff, Counts, Doubt, Event, HandOn, NewDeal, Reading, Seat, Slap, Spread, Take
from referee.game import Game, Result, Table
from referee.messages import Message
from referee.questions import Tap
from referee.reheard import reheard

DEAL_AGAIN = Tap("deal", Message("Deal again"))


class CrowdGame(Game):
    wording = WORDING
    events: ClassVar[tuple[type[Event], ...]] = (Reading, Take, HandOn, CarriedOff, Spread, Seat, NewDeal, Doubt, Slap)
    openers = (Reading, Take)

    @abstractmethod
    def deal(self, table: Table, laid: Spread | Counts | None) -> Deal: ...

    def judge(self, events: Sequence[Event], table: Table) -> Result:
        events = reheard(events, table.decided) if table.filmed else events
        return Result(tuple(self.deal(table, each.laid).play_out(each) for each in deals_in(events)))

    def tapped(self, tap: Tap, held: Sequence[Tap], poem: int, time_s: float) -> tuple[Event, ...]:
        if tap.what == DEAL_AGAIN.what:
            return (NewDeal(time_s),)
        return (Take(time_s, tap.who, poem, tap.value, tuple(fault.who for fault in held if fault.who)),)
