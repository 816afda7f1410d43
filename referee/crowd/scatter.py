"""Everybody for themselves: the cards are scattered, and whoever takes most wins."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, cast

from referee.corrections.answers import AS_PLAYED, HOLDS, PROVISIONAL
from referee.corrections.wording import worded
from referee.crowd.deal import Account, Call, Deal, RoundStart, lying_after
from referee.crowd.game import DEAL_AGAIN, CrowdGame
from referee.crowd.pile import Hands
from referee.crowd.rules import CrowdRules
from referee.crowd.wording import because
from referee.events import Counts, Side, Spread
from referee.game import Result, Standing, Table, Tally
from referee.messages import Message, check_ranges
from referee.questions import CONFIRM, NOBODY, POEM, Question, Tap, among, kept_by
from referee.reasons import Reason
from referee.seats import Seating


@dataclass(frozen=True)
class ScatterRules(CrowdRules):
    fault_penalty: Literal["none", "sit_out", "give_up_card"] = "none"
    sit_out_poems: int = 1
    tie: Literal["players", "fewest_cards", "set_aside"] = "players"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_ranges(self, sit_out_poems=(1, 10))


class ScatterDeal(Deal):
    def __init__(self, table: Table, laid: Spread | Counts | None) -> None:
        super().__init__(table, laid)
        self._held = dict.fromkeys(table.seats, 0)
        self._as_ruled = dict(self._held)
        self._faults = dict(self._held)
        self._resting = dict(self._held)  # poems still to sit out
        self._left = len(self.mat)
        self._aside = 0  # given up for a fault, tied for, or lost
        self._passed: list[int] = []  # read, and left lying

    @property
    def keys(self) -> tuple[str, ...]:
        return self.table.seats

    @property
    def over(self) -> bool:
        return not self._left

    def barred(self, seat: str) -> Reason | None:
        return because("sitting_out", player=seat) if self._resting.get(seat) else None

    def break_tie(self, played: RoundStart, tied: Hands) -> Call:
        seats, carrier = tuple(hand.player for hand in tied), played.carrier
        if self.rules.tie == "set_aside":
            return Call(how="tie", reasons=(because("tie_aside", players=seats),))
        poorest = [hand for hand in tied if self._held[hand.player] == min(self._held[seat] for seat in seats)]
        if self.rules.tie == "fewest_cards" and len(poorest) == 1:
            return Call(
                poorest[0].player, poorest[0].player, "tie", poorest[0], {}, (because("tie_fewest", players=seats),)
            )
        for hand in tied:
            if carrier and carrier.player == hand.player and carrier.player_sure >= self.rules.doubtful_below:
                return Call(hand.player, hand.player, "tie", hand, {}, (because("tie_players", players=seats),))
        return Call(how="tie", doubts=(because("unsettled_tie", players=seats),))

    def start_from(self, cards: Mapping[str, int]) -> None:
        self._held |= cards
        self._as_ruled |= cards

    def resume(self, lying: Mapping[int, Side | None]) -> None:
        self._aside = max(0, self._aside + self._left - len(lying))
        self._left, self._passed = len(lying), [poem for poem in lying if poem in self.read]

    def settle(self, played: RoundStart, call: Call | None) -> Account:
        account, lying, before = Account(), lying_after(played, call), dict(self._held)
        holder = None
        if call and played.live:
            holder = self._holder(played, call, lying, account)
            self._award(played, call, holder)
            if holder != call.taker:
                account.reasons.append(because("given_otherwise", player=holder) if holder else worded("left_lying"))
        if call:
            account.reasons += self._penalise(call)
        account.moved = {seat: count - before[seat] for seat, count in self._held.items()}
        if lying is not None:
            self.resume(lying)
        if count := played.answers.get("count"):
            self.start_from(count)
        account.details = {"cards_as_ruled": dict(self._as_ruled), "players_did": {"gave_it_to": holder}}
        return account

    def _holder(
        self, played: RoundStart, call: Call, lying: Mapping[int, Side | None] | None, account: Account
    ) -> str | None:
        answers, carrier = played.answers, played.carrier
        if "kept_by" in answers:
            return cast("str | None", answers["kept_by"])
        seen = carrier.player if carrier and carrier.player_sure >= self.rules.doubtful_below else call.taker
        if HOLDS in answers:
            if seen and call.taker and seen != call.taker:
                account.to_move = (worded("to_hand_over", other=seen, card=played.poem, player=call.taker),)
            return call.taker
        left_lying = lying is not None and played.poem in lying and PROVISIONAL not in answers
        seen = None if left_lying else seen
        if played.corrected and seen != call.taker and "count" not in answers:
            account.counted = {seat: count + (seat == seen) for seat, count in self._held.items()}
        # Who carried a card off is less sure than a count, so a person's taker has it unless they say otherwise.
        as_played = left_lying or "taker" not in answers or answers.get("answer", {}).get(AS_PLAYED)
        return seen if as_played else call.taker

    def _award(self, played: RoundStart, call: Call, holder: str | None) -> None:
        if call.taker:
            self._as_ruled[call.taker] += 1
        if played.poem in self._passed and played.poem:
            self._passed.remove(played.poem)
        if holder:
            self._held[holder] += 1
        elif call.how == "tie":
            self._aside += 1
        else:
            self._passed.append(played.poem)
            return
        self._left -= 1
        self.mat.pop(played.poem, None)

    def _penalise(self, call: Call) -> list[Reason]:
        reasons = []
        self._resting = {seat: max(0, poems - 1) for seat, poems in self._resting.items()}
        for seat in (seat for seat, count in call.faults.items() if count):
            self._faults[seat] += 1
            if self.rules.fault_penalty == "sit_out":
                self._resting[seat] = self.rules.sit_out_poems
            elif self.rules.fault_penalty == "give_up_card":
                self._as_ruled[seat] = max(0, self._as_ruled[seat] - 1)
                if self._held[seat]:
                    self._held[seat] -= 1
                    self._aside += 1
                    reasons.append(because("gives_up", player=seat))
        return reasons

    def standing(self) -> Standing:
        held = dict(self._held)
        tallies = [
            Tally(Message("Cards taken"), held),
            Tally(Message("Faults"), dict(self._faults)),
            Tally(Message("On the mat"), value=self._left),
        ]
        tallies += [Tally(Message("Set aside"), value=self._aside)] * bool(self._aside)
        tallies += [Tally(Message("As ruled"), dict(self._as_ruled))] * (held != self._as_ruled)
        if len(self._passed) < self._left or not self.read:
            calls = tuple(because("sits_out", player=seat) for seat, poems in self._resting.items() if poems)
            return Standing(held, tuple(tallies), calls=calls)
        most = max(held.values())
        winners = tuple(seat for seat, count in held.items() if count == most)
        if len(winners) > 1:
            return Standing(held, tuple(tallies), (), (because("shared_win", players=winners, count=most),), winners)
        call = because("most_cards", player=winners[0], count=most)
        return Standing(held, tuple(tallies), (), (call,), winners, winners[0])


class ScatterGame(CrowdGame):
    Rules = ScatterRules
    seating = Seating(2, 20, 4)

    def deal(self, table: Table, laid: Spread | Counts | None) -> Deal:
        return ScatterDeal(table, laid)

    def corrections(self, table: Table) -> tuple[Question, ...]:
        return (
            POEM,
            Question("taker", Message("Taken by"), "choice", (*among(table.seats), NOBODY)),
            Question("faults", Message("Faults"), "counts", among(table.seats)),
            kept_by(table.seats),
            CONFIRM,
        )

    def taps(self, table: Table, result: Result) -> tuple[Tap, ...]:
        now = result.deals[-1].standing
        if now.winners:
            return (DEAL_AGAIN,)
        resting = {call.params["player"] for call in now.calls if call.code == "sits_out"}
        own = (
            tap
            for seat in table.seats
            if seat not in resting
            for tap in (Tap("take", Message("Takes"), seat), Tap("fault", Message("Fault"), seat, held=True))
        )
        return (*own, Tap("take", Message("Nobody")))
