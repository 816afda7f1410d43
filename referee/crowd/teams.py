"""Two teams, each with a side to empty."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar, Literal

from referee.crowd.deal import Account, Call, Deal, RoundStart, lying_after
from referee.crowd.game import DEAL_AGAIN, CrowdGame
from referee.crowd.pile import Hands
from referee.crowd.rules import CrowdRules
from referee.crowd.wording import because
from referee.events import SIDES, Counts, HandOn, NoSend, Send, Side, Spread, opponent
from referee.game import Result, Standing, Table, Tally
from referee.messages import Message, check_ranges
from referee.players import ByPlayer, each
from referee.questions import CONFIRM, NOBODY, POEM, VOID, Question, Tap, among
from referee.result import emptied, result
from referee.seats import Seating

BySide = dict[Side, int]


@dataclass(frozen=True)
class TeamRules(CrowdRules):
    verse: Literal["upper", "lower"] = "upper"
    cards_each: int = 50
    fault: Literal["wrong_side", "any_card"] = "wrong_side"
    faults_count: Literal["per_team", "per_player"] = "per_team"
    cards_per_fault: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        check_ranges(self, cards_each=(1, 50), cards_per_fault=(0, 3))


class TeamDeal(Deal):
    def __init__(self, table: Table, laid: Spread | Counts | None) -> None:
        super().__init__(table, laid)
        self._cards: BySide = dict.fromkeys(SIDES, self.rules.cards_each)
        if isinstance(laid, Counts):
            self._cards = {"A": laid.A, "B": laid.B}
        elif laid:
            self._cards = _counted(self.mat)
        self._as_ruled = dict(self._cards)
        self._winner: Side | None = None
        self._held = False  # a side is empty, and the result waits for the players' word

    @property
    def keys(self) -> tuple[str, ...]:
        return SIDES

    @property
    def over(self) -> bool:
        return self._winner is not None or self._held

    def key(self, seat: str) -> str:
        return seat[0]

    def is_fault(self, played: RoundStart, hand: HandOn) -> bool:
        if hand.poem == played.poem or self.rules.fault == "any_card" or not played.live:
            return hand.poem != played.poem
        side = hand.side or self.mat.get(hand.poem)
        return bool(side and played.side and side != played.side)

    def count_faults(self, seats: list[str]) -> dict[str, int]:
        if self.rules.faults_count == "per_team":
            return super().count_faults(seats)
        return {side: sum(self.key(seat) == side for seat in seats) for side in SIDES}

    def break_tie(self, played: RoundStart, tied: Hands) -> Call:
        seats = tuple(hand.player for hand in tied)
        for hand in tied:
            if self.key(hand.player) == played.side:
                return Call(played.side, hand.player, "tie", hand, {}, (because("tie_owner", players=seats),))
        return Call(how="tie", doubts=(because("unsettled_tie", players=seats),))

    def settle(self, played: RoundStart, call: Call | None) -> Account:
        account = Account()
        owed: BySide = dict.fromkeys(SIDES, 0)
        if call:
            owed = self._owed(played, call, account)
        sent, cards_sent = self._send(played, call, owed)
        for side in SIDES:
            if owed[side]:
                account.headline = {"other": side, "count": owed[side]}
            counts = {"player": side, "count": sent[side], "owed": owed[side]}
            if sent[side] != owed[side]:
                account.reasons.append(because("send_lapsed" if sent[side] < owed[side] else "send_stands", **counts))
            if sent[side] > owed[side] and not played.answers.keys() & {"taker", "faults", "sends"}:
                account.doubts.append(because("unexplained_send", player=side, count=sent[side]))
        cards, short = ByPlayer(self._cards["A"], self._cards["B"]), each(lambda side: max(0, owed[side] - sent[side]))
        settled = bool(played.answers.keys() & {"taker", "faults", "sends", "card_side", "confirm"})
        self._winner, reasons, questions = result(cards, short.A - short.B, last=played.last, settled=settled)
        self._held = bool(questions and emptied(cards))
        account.reasons += [because(said.code, **said.params) for said in reasons]
        account.doubts += [because(said.code, **said.params) for said in questions]
        gave_it_to = played.carrier and self.key(played.carrier.player)
        if call and call.taker and gave_it_to and gave_it_to != call.taker:
            account.reasons.append(because("given_otherwise", player=gave_it_to))
        account.details = {
            "card_side": played.side if played.live else None,
            "sends": owed,
            "cards_as_ruled": dict(self._as_ruled),
            "players_did": {"gave_it_to": gave_it_to, "sent": sent, "cards_sent": cards_sent},
        }
        return account

    def _owed(self, played: RoundStart, call: Call, account: Account) -> BySide:
        """Takes the read card off its side, and says who may then send how many."""
        credit = {side: self.rules.cards_per_fault * call.faults[opponent(side)] for side in SIDES}
        if call.taker:
            taker: Side = "A" if call.taker == "A" else "B"
            side = played.side or taker
            if not played.side:
                account.doubts.append(because("side_unknown"))
            if not self._cards[side]:
                account.doubts.append(because("side_empty", side=side))
            for counts in (self._cards, self._as_ruled):
                counts[side] = max(0, counts[side] - 1)
            credit[taker] += side != taker
        if all(credit.values()) and credit["A"] == credit["B"]:
            account.reasons.append(because("sends_cancel"))
        owed: BySide = {}
        for side in SIDES:
            net = played.answers["sends"].get(side, 0) if "sends" in played.answers else None
            net = max(0, credit[side] - credit[opponent(side)]) if net is None else net
            owed[side] = min(net, self._cards[side])
            if net > owed[side]:
                account.reasons.append(because("sends_short", player=side, owed=net, count=owed[side]))
            elif net:
                account.reasons.append(because("sends", player=side, count=net))
        _move(self._as_ruled, owed)
        return owed

    def _send(self, played: RoundStart, call: Call | None, owed: BySide) -> tuple[BySide, list[int]]:
        """What was really sent. With no camera, that is what was owed, unless an event says otherwise."""
        turn, lying = played.turn, lying_after(played, call)
        sends = [send for send in turn.all(Send) if not send.returned]
        if lying is not None and self.seen:
            crossed = [poem for poem, side in lying.items() if self.mat.get(poem, side) != side]
            self._cards = _counted(lying)
            return _counted({poem: self.mat[poem] for poem in crossed}), crossed
        lapsed = bool(turn.all(NoSend))
        sent = {side: sum(send.player == side for send in sends) for side in SIDES}
        sent = _move(self._cards, sent if sends or lapsed else owed)
        self.mat |= {send.poem: opponent(send.player) for send in sends if send.poem in self.mat}
        if counts := turn.last(Counts):
            self._cards = {"A": counts.A, "B": counts.B}
        elif lying is not None:
            self._cards = _counted(lying)
        return sent, [send.poem for send in sends if send.poem]

    def standing(self) -> Standing:
        cards = {str(side): count for side, count in self._cards.items()}
        tallies = [Tally(Message("Cards left"), cards)]
        if self._as_ruled != self._cards:
            tallies.append(Tally(Message("As ruled"), {str(side): count for side, count in self._as_ruled.items()}))
        return Standing(cards, tuple(tallies), winners=(self._winner,) if self._winner else (), winner=self._winner)


def _counted(mat: dict[int, Side | None]) -> BySide:
    counts = Counter(mat.values())
    return {side: counts[side] for side in SIDES}


def _move(cards: BySide, sends: BySide) -> BySide:
    """Sends as many of them as each side holds."""
    moved = {side: min(sends[side], cards[side]) for side in SIDES}
    for side in SIDES:
        cards[side] += moved[opponent(side)] - moved[side]
    return moved


class TeamGame(CrowdGame):
    Rules: ClassVar[type[TeamRules]] = TeamRules
    seating = Seating(2, 20, 6, teams=True)
    events = (*CrowdGame.events, Counts, Send, NoSend)

    def verse(self, rules: TeamRules) -> Literal["upper", "lower"]:
        return rules.verse

    def deal(self, table: Table, laid: Spread | Counts | None) -> Deal:
        return TeamDeal(table, laid)

    def corrections(self, table: Table) -> tuple[Question, ...]:
        rules = table.rules
        faults = 1 if rules.faults_count == "per_team" else max(Counter(seat[0] for seat in table.seats).values())
        return (
            POEM,
            Question("taker", Message("Taken by"), "choice", (*among(SIDES), NOBODY)),
            Question("card_side", Message("Lay on the side of"), "choice", among(SIDES)),
            Question("faults", Message("Faults"), "counts", among(SIDES), most=faults),
            Question(
                "sends", Message("Sends"), "counts", among(SIDES), 1 + faults * rules.cards_per_fault, one_only=True
            ),
            VOID,
            CONFIRM,
        )

    def taps(self, table: Table, result: Result) -> tuple[Tap, ...]:
        if result.deals[-1].standing.winners:
            return (DEAL_AGAIN,)
        taps = []
        for side in SIDES:
            taps += [
                Tap("take", Message("Takes at home"), side, side),
                Tap("take", Message("Takes away"), side, opponent(side)),
            ]
            faulters = [seat for seat in table.seats if seat[0] == side and table.rules.faults_count == "per_player"]
            taps += [Tap("fault", Message("Fault"), who, held=True) for who in faulters or [side]]
        return (*taps, Tap("take", Message("Nobody")))
