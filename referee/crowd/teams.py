"""Two teams, each with a side to empty."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from referee.corrections.answers import AS_PLAYED, HOLDS, PROVISIONAL, decided_whole, settles
from referee.corrections.counting import Books, Move, Reckoning, Sighting, Word, as_ruled_after, of_the_card, reckon
from referee.crowd.deal import Account, Call, Deal, RoundStart, lying_after
from referee.crowd.game import DEAL_AGAIN, CrowdGame
from referee.crowd.pile import Hands
from referee.crowd.rules import CrowdRules
from referee.crowd.wording import because
from referee.events import SIDES, Counts, HandOn, NoSend, Send, Side, Spread, opponent
from referee.game import Result, Standing, Table, Tally
from referee.messages import Message, check_ranges
from referee.players import ByPlayer, each
from referee.questions import CARD_SIDE, CONFIRM, NOBODY, POEM, Question, Tap, among, kept_by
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
        self._books = Books()
        self._lying = dict(self.mat)  # as the last round left it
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

    def start_from(self, cards: Mapping[str, int]) -> None:
        self._books = Books(each(lambda side: cards[side] - self._cards[side]))
        self._cards = {side: cards[side] for side in SIDES}
        self._as_ruled = dict(self._cards)

    def resume(self, lying: Mapping[int, Side | None]) -> None:
        self._cards = {side: max(0, count + self._books.offset[side]) for side, count in _counted(lying).items()}
        self._lying = dict(lying)
        self._as_ruled = _by_side(as_ruled_after(_pair(self._as_ruled), _pair(self._cards)))

    def settle(self, played: RoundStart, call: Call | None) -> Account:
        account, before, answers = Account(), _pair(self._cards), played.answers
        owed = self._owed(played, call, account) if call else dict.fromkeys(SIDES, 0)
        sent, cards_sent = self._send(played, call, owed)
        side = _side_of(played, call.taker) if call and call.taker else None
        reckoning = self._reckon(played, call, before, Move(side, owed["A"] - owed["B"]), sent, cards_sent)
        if (net := reckoning.move.net) != sent["A"] - sent["B"]:
            sent, cards_sent = {"A": max(net, 0), "B": max(-net, 0)}, []
        for sender in SIDES:
            if owed[sender]:
                account.headline = {"other": sender, "count": owed[sender]}
            counts = {"player": sender, "count": sent[sender], "owed": owed[sender]}
            if sent[sender] != owed[sender]:
                code = "send_lapsed" if sent[sender] < owed[sender] else "send_stands"
                account.reasons.append(because(code, **counts))
            if sent[sender] > owed[sender] and not answers.keys() & {"taker", "faults", "sends"}:
                account.doubts.append(because("unexplained_send", player=sender, count=sent[sender]))
        self._end(played, each(lambda side: max(0, owed[side] - sent[side])), account)
        gave_it_to = answers.get(
            "kept_by", played.carrier and not reckoning.awaited and self.key(played.carrier.player)
        )
        if call and call.taker and gave_it_to and gave_it_to != call.taker:
            account.reasons.append(because("given_otherwise", player=gave_it_to))
        account.reasons += of_the_card(side or reckoning.move.taken_from, bool(side), reckoning.move)
        account.moved, account.to_move = reckoning.move.change, self._books.to_move(lying_after(played, call) or {})
        account.counted = vars(reckoning.cards) if reckoning.contradicts and call and played.corrected else None
        did = {"gave_it_to": gave_it_to or None, "taken_from": reckoning.move.taken_from}
        account.details = {
            "card_side": played.side if played.live else None,
            "sends": owed,
            "cards_as_ruled": dict(self._as_ruled),
            "players_did": {**did, "sent": None if reckoning.awaited else sent, "cards_sent": cards_sent},
        }
        return account

    def _reckon(
        self, played: RoundStart, call: Call | None, before: ByPlayer[int], ruled: Move, sent: BySide, cards: list[int]
    ) -> Reckoning:
        """Brings in what people have said of the count, in this round and earlier ones."""
        answers, lying = played.answers, lying_after(played, call)
        taken_from = ruled.taken_from
        if lying is not None and self.seen and played.poem in self._lying:
            taken_from = None if played.poem in lying else taken_from or self._lying[played.poem]
        looked = lying is not None or played.turn.last(Counts) is not None
        gone = sum(vars(before).values()) - sum(vars(self._books.offset).values()) - sum(self._cards.values())
        really = None
        if "kept_by" in answers and call and played.live and (keeper := answers["kept_by"]) != call.taker:
            credit = self._credit(played, replace(call, taker=keeper))
            rest = Move(_side_of(played, keeper) if keeper else None)
            held = rest.applied(before)
            really = Move(rest.taken_from, max(-held.B, min(credit["A"] - credit["B"], held.A)))
        elif "kept_by" in answers or (looked and answers.get("void") and gone and not decided_whole(answers, "void")):
            really = ruled
        elif looked and taken_from and played.poem not in self._lying and not gone and "card_side" in answers:
            really = ruled  # the camera never saw the card, so it cannot see it go
        count = _pair(answers["count"]) if "count" in answers else None
        seen = Sighting(_pair(self._cards), Move(taken_from, sent["A"] - sent["B"]), looked, tuple(cards))
        word = Word(really, HOLDS in answers, PROVISIONAL in answers, count)
        reckoning = reckon(self._books, before, ruled, seen, word)
        self._books, self._cards = reckoning.books, _by_side(reckoning.cards)
        self._as_ruled = _by_side(as_ruled_after(_pair(self._as_ruled), count))
        self._lying = dict(self.mat if lying is None else lying)
        return reckoning

    def _end(self, played: RoundStart, short: ByPlayer[int], account: Account) -> None:
        answers, cards = played.answers, _pair(self._cards)
        as_said = answers.keys() & {"kept_by", "count"} or answers.get("answer", {}).get(AS_PLAYED)
        settled = settles(answers) or decided_whole(answers, "card_side")
        unsent = 0 if as_said else short.A - short.B
        self._winner, reasons, questions = result(cards, unsent, last=played.last, settled=settled)
        self._held = bool(questions and emptied(cards))
        account.reasons += [because(said.code, **said.params) for said in reasons]
        account.doubts += [because(said.code, **said.params) for said in questions]

    def _credit(self, played: RoundStart, call: Call) -> BySide:
        away = call.taker and _side_of(played, call.taker) != call.taker
        return {
            side: self.rules.cards_per_fault * call.faults[opponent(side)] + bool(away and side == call.taker)
            for side in SIDES
        }

    def _owed(self, played: RoundStart, call: Call, account: Account) -> BySide:
        """Takes the read card off its side, and says who may then send how many."""
        credit = self._credit(played, call)
        if call.taker:
            side = _side_of(played, call.taker)
            if not played.side:
                account.doubts.append(because("side_unknown"))
            if not self._cards[side]:
                account.doubts.append(because("side_empty", side=side))
            for counts in (self._cards, self._as_ruled):
                counts[side] = max(0, counts[side] - 1)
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


def _side_of(played: RoundStart, taker: str) -> Side:
    """A card that nobody placed is taken to have been the taker's own."""
    return played.side or SIDES[taker == "B"]


def _pair(cards: Mapping[Side, int]) -> ByPlayer[int]:
    return each(cards.__getitem__)


def _by_side(cards: ByPlayer[int]) -> BySide:
    return {side: cards[side] for side in SIDES}


def _counted(mat: Mapping[int, Side | None]) -> BySide:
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
    seating = Seating(2, 40, 6, teams=True)
    fewest_win = True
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
            CARD_SIDE,
            Question("faults", Message("Faults"), "counts", among(SIDES), most=faults),
            Question(
                "sends", Message("Sends"), "counts", among(SIDES), 1 + faults * rules.cards_per_fault, one_only=True
            ),
            kept_by(SIDES),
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
