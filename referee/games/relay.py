"""Relay: genpei in which each team's players take it in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.crowd.deal import Account, Call, Deal, RoundStart
from referee.crowd.teams import TeamDeal, TeamGame, TeamRules
from referee.crowd.wording import because
from referee.events import SIDES, Counts, Side, Spread, opponent
from referee.game import Standing, Table
from referee.messages import Message, check_ranges
from referee.reasons import Reason


@dataclass(frozen=True)
class RelayRules(TeamRules):
    change_on_loss: bool = True  # of a card from the team's own side
    change_on_fault: bool = False
    change_every: int = 0  # poems; 0 for never
    out_of_turn_counts: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_ranges(self, change_every=(0, 100))


class RelayDeal(TeamDeal):
    def __init__(self, table: Table, laid: Spread | Counts | None) -> None:
        super().__init__(table, laid)
        self._queues = {side: [seat for seat in table.seats if seat[0] == side] for side in SIDES}
        self._poems = 0
        self._calls: tuple[Reason, ...] = ()

    def player(self, seat: str) -> str:
        """A hand known only by its team is that of whoever is in."""
        return next((queue[0] for side, queue in self._queues.items() if seat == side), seat)

    def barred(self, seat: str) -> Reason | None:
        waiting = any(seat in queue[1:] for queue in self._queues.values())
        return because("out_of_turn", player=seat) if waiting and not self.rules.out_of_turn_counts else None

    def settle(self, played: RoundStart, call: Call | None) -> Account:
        account = super().settle(played, call)
        self._poems += bool(call)
        changing = [side for side in SIDES if call and not self.over and self._changes(side, played, call)]
        self._calls = tuple(self._change(changing))
        account.details["changes"] = changing
        return account

    def _changes(self, side: Side, played: RoundStart, call: Call) -> bool:
        rules = self.rules
        return bool(
            (rules.change_on_loss and played.side == side and call.taker == opponent(side))
            or (rules.change_on_fault and call.faults[side])
            or (rules.change_every and not self._poems % rules.change_every)
        )

    def _change(self, sides: list[Side]) -> Iterator[Reason]:
        for side in sides:
            queue = self._queues[side]
            queue.append(queue.pop(0))
            if len(queue) > 1:
                yield because("change", player=queue[0], other=queue[-1])
            elif queue == [side]:
                yield because("change_team", side=side)

    def standing(self) -> Standing:
        turn = () if self.over else tuple(self._queues[side][0] for side in SIDES)
        return replace(super().standing(), turn=turn, calls=self._calls)


class Relay(TeamGame):
    name = "relay"
    title = Message("Relay")
    japanese = "リレーかるた"
    summary = Message("genpei with one taker a team at a time")
    Rules = RelayRules

    def deal(self, table: Table, laid: Spread | Counts | None) -> Deal:
        return RelayDeal(table, laid)


GAME = Relay()
