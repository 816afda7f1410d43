"""One deal, round by round: who took the card, who faulted, and what is in doubt. Each game keeps its own score."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from referee.competitive.situation import LIKELY
from referee.corrections.answers import OF_THE_PLAY, Answers, decided_whole
from referee.corrections.asking import Outcome, hidden_touch, one_each, with_stakes
from referee.corrections.wording import worded
from referee.crowd.pile import Hands, Point, answered, lowest, otherwise, unseen
from referee.crowd.turns import DealEvents, RoundEvents
from referee.crowd.wording import because
from referee.deck import poems
from referee.events import UNNAMED, CarriedOff, Counts, Doubt, HandOn, Reading, Resumed, Side, Spread, Take
from referee.game import Dealt, Ruled, Standing, Table
from referee.kimariji import kimariji
from referee.reasons import Reason

NEARLY_ALL = 0.9  # of the deck: with this much dealt, a card that is not on the mat was probably overlooked


@dataclass(frozen=True)
class RoundStart:
    """What is known of a round before its hands are looked at."""

    turn: RoundEvents
    answers: Answers
    poem: int
    live: bool  # its card is in play
    side: Side | None
    last: bool = False  # nobody plays on after it
    corrected: bool = False  # a person has changed something of the play

    @property
    def carrier(self) -> CarriedOff | None:
        return next((each for each in reversed(self.turn.all(CarriedOff)) if each.poem == self.poem), None)


@dataclass(frozen=True)
class Call:
    taker: str | None = None  # a player, or a team
    player: str | None = None
    how: str | None = None
    contact: HandOn | None = None
    faults: Mapping[str, int] = field(default_factory=dict)
    reasons: tuple[Reason, ...] = ()
    doubts: tuple[Reason, ...] = ()

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.taker, self.faults)


@dataclass
class Account:
    """What a round did to the score."""

    reasons: list[Reason] = field(default_factory=list)
    doubts: list[Reason] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    headline: dict[str, Any] = field(default_factory=dict)  # who sends, and how many
    moved: Mapping[str, int] = field(default_factory=dict)  # these three are `Ruled`'s
    counted: Mapping[str, int] | None = None
    to_move: tuple[Reason, ...] = ()


class Deal(ABC):
    def __init__(self, table: Table, laid: Spread | Counts | None) -> None:
        self.table, self.rules = table, table.rules
        self.seen = isinstance(laid, Spread)  # if not, any card that has not been taken may be on the mat
        self.mat: dict[int, Side | None] = dict.fromkeys(poems())
        if isinstance(laid, Spread):
            self.mat = {card.poem: card.side for card in laid.cards}
        self.dealt = set(self.mat)
        self.read: set[int] = set()

    @property
    @abstractmethod
    def keys(self) -> tuple[str, ...]:
        """Those who keep a score: the seats, or the teams."""

    @property
    @abstractmethod
    def over(self) -> bool:
        """No further reading can change anything."""

    @abstractmethod
    def standing(self) -> Standing: ...

    @abstractmethod
    def settle(self, played: RoundStart, call: Call | None) -> Account:
        """Moves the cards. A void round has no call."""

    @abstractmethod
    def break_tie(self, played: RoundStart, tied: Hands) -> Call: ...

    @abstractmethod
    def start_from(self, cards: Mapping[str, int]) -> None:
        """A person says what each held before the first round."""

    @abstractmethod
    def resume(self, lying: Mapping[int, Side | None]) -> None:
        """These cards were found on the mat after an outage."""

    def key(self, seat: str) -> str:
        return seat

    def player(self, seat: str) -> str:
        """Who is meant by a seat that an event names."""
        return seat

    def barred(self, seat: str) -> Reason | None:
        """Why this seat's hand does not count now."""
        return None

    def is_fault(self, played: RoundStart, hand: HandOn) -> bool:
        return hand.poem != played.poem

    def count_faults(self, seats: list[str]) -> dict[str, int]:
        return {key: int(key in map(self.key, seats)) for key in self.keys}

    def play_out(self, deal: DealEvents) -> Dealt:
        if deal.turns and (dealt := self.table.decided.get(deal.turns[0].opener.time_s, {}).get("deal")):
            self.start_from(dealt)
        start, rounds = self.standing(), list[Ruled]()
        played = [at for at, turn in enumerate(deal.turns) if isinstance(turn.opener, Take) or turn.all(HandOn)]
        for at, turn in enumerate(deal.turns):
            if self.over:
                break
            rounds.append(self._play(turn, last=at >= max(played, default=0)))
        left = len(deal.turns) - len(rounds)
        layout = deal.laid.cards if isinstance(deal.laid, Spread) else ()
        return Dealt(start, tuple(rounds), (because("after_the_end", count=left),) if left else (), {"layout": layout})

    def _play(self, turn: RoundEvents, *, last: bool) -> Ruled:
        missed = self._missed(turn)
        played, opener, seen = self._round(turn), turn.opener, tuple(turn.all(HandOn))
        hands = answered(seen, played.poem, self.rules, self.table.seats, played.answers.get("answer", {}))
        played = replace(played, last=last, corrected=hands != seen or bool(played.answers.keys() & OF_THE_PLAY))
        void = self._void(played)
        call = Call(faults=self.count_faults([]), reasons=(void,)) if void else self._call(played, hands)
        doubts = [*missed, *self._poem_doubts(played, bool(void))]
        doubts += () if void else self._hand_doubts(played, hands, call)
        # Which of a team took it changes no score, so it is left unsaid rather than flagged.
        vague = any(self._call(played, other).player != call.player for _, other, _ in self._otherwise(played, hands))
        player = call.player and self.player(call.taker if vague and call.taker else call.player)
        if not void:
            self.read.add(played.poem)
            if played.live and call.taker:
                self.mat.pop(played.poem, None)
        account = self.settle(played, None if void else call)
        doubts += [*account.doubts, *self._look(played, call)]
        sends = "_and_sends" if account.headline else ""
        headline = because(f"untaken{sends}", **account.headline)
        if call.taker:
            headline = because(f"took{sends}", player=player or call.taker, **account.headline)
        decided = [
            because("decided", what=what) for what in played.answers if what in ("poem", "taker", "faults", "sends")
        ]
        contact, heard = call.contact, opener if isinstance(opener, Reading) else Reading(opener.time_s, opener.poem)
        return Ruled(
            onset_s=opener.time_s,
            poem=played.poem or None,
            headline=because("void") if void else headline,
            after=self.standing(),
            taker=call.taker,
            player=player,
            contact_s=contact.time_s if contact else None,
            void=bool(void),
            reasons=(*decided, *call.reasons, *account.reasons),
            doubts=one_each(doubts),
            needs_review=bool(doubts) and "confirm" not in played.answers,
            moved=account.moved,
            counted=account.counted,
            to_move=account.to_move,
            evidence=(*hands, *turn.all(CarriedOff), *turn.all(Doubt)),
            details={
                "onset_plus_minus_s": heard.plus_minus_s,
                "runners_up": heard.runners_up,
                "how": call.how,
                "contact_plus_minus_s": contact and contact.plus_minus_s,
                "faults": dict(call.faults),
                **account.details,
            },
        )

    def _missed(self, turn: RoundEvents) -> list[Reason]:
        """After an outage, play goes on from the cards that were found."""
        if not (resumed := turn.last(Resumed)):
            return []
        lying: dict[int, Side | None] = {card.poem: card.side for card in resumed.view.cards}
        gone = tuple(sorted(self.mat.keys() - lying.keys() - self.read)) if self.seen else ()
        self.resume(lying)
        self.mat, self.seen = lying, True
        return [worded("rounds_missed", poems=gone)] * bool(gone)

    def _round(self, turn: RoundEvents) -> RoundStart:
        opener, answers = turn.opener, self.table.decided.get(turn.opener.time_s, {})
        poem = answers.get("poem", opener.poem)
        said = [opener.side if isinstance(opener, Take) else opener.card_side] if poem == opener.poem else []
        said += [hand.side for hand in turn.all(HandOn) if hand.poem == poem]
        side = answers.get("card_side") or next(filter(None, said), self.mat.get(poem))
        # A card that the camera never saw is in play after all, if a person says who took it or where it lay.
        unread = poem not in self.read or answers.get("void") is False
        found = bool(answers.get("taker") or answers.get("card_side")) and unread
        live = (poem == UNNAMED or poem in self.mat or found) and answers.get("card_side", True) is not None
        return RoundStart(turn, answers, poem, live, side)

    def _void(self, played: RoundStart) -> Reason | None:
        opener = played.turn.opener
        if "void" in played.answers:
            return because("void_reading") if played.answers["void"] else None
        if isinstance(opener, Reading) and opener.void:
            return because("void_reading")
        if played.poem in self.read and not played.live:
            return because("repeated", poem=played.poem)
        if isinstance(opener, Reading) and opener.broke_off_after is not None:
            told = opener.broke_off_after >= len(kimariji(played.poem, self.read - {played.poem}))
            return None if told else because("broken_off")
        return None

    def _call(self, played: RoundStart, hands: Hands) -> Call:
        opener, answers = played.turn.opener, played.answers
        call = self._scored(played, opener) if isinstance(opener, Take) else self._by_hands(played, hands)
        if "taker" in answers and played.live:
            if (taker := answers["taker"]) != call.taker:
                faults = tuple(reason for reason in call.reasons if reason.code in ("wrong_card", "faulted"))
                call = Call(taker, taker, "decided" if taker else None, None, call.faults, faults)
            call = replace(call, doubts=())
        if "faults" in answers:
            reasons = tuple(reason for reason in call.reasons if reason.code not in ("wrong_card", "faulted"))
            call = replace(call, faults={key: answers["faults"].get(key, 0) for key in self.keys}, reasons=reasons)
        return call if played.live else Call(faults=call.faults, reasons=(because("not_in_play"), *call.reasons))

    def _scored(self, played: RoundStart, take: Take) -> Call:
        """A scorer has applied the rules already."""
        faults, reasons = self.count_faults(list(take.faults)), tuple(because("faulted", player=s) for s in take.faults)
        if not take.player or not played.live:
            return Call(faults=faults, reasons=reasons)
        reasons = (because("scored", player=take.player), *reasons)
        return Call(self.key(take.player), take.player, "scored", None, faults, reasons)

    def _by_hands(self, played: RoundStart, hands: Hands) -> Call:
        wrong: dict[str, HandOn] = {}
        ignored: dict[str, Reason] = {}
        on_card = []
        for hand in sorted((hand for hand in hands if hand.sure >= LIKELY), key=lambda hand: hand.time_s):
            if why := self.barred(hand.player):
                ignored[hand.player] = why
            elif self.is_fault(played, hand):
                wrong.setdefault(hand.player, hand)
            elif hand.poem == played.poem and hand.player in wrong and not self.rules.take_after_fault:
                ignored[hand.player] = because("barred_by_fault", player=hand.player)
            elif hand.poem == played.poem:
                on_card.append(hand)
        call = self._take(played, tuple(on_card), frozenset(ignored)) if played.live else Call()
        faults = (because("wrong_card", player=seat, card=hand.poem) for seat, hand in wrong.items())
        return replace(call, faults=self.count_faults(list(wrong)), reasons=(*ignored.values(), *call.reasons, *faults))

    def _take(self, played: RoundStart, on_card: Hands, ignored: frozenset[str]) -> Call:
        carrier = played.carrier.player if played.carrier and played.carrier.player not in ignored else None
        if not on_card and carrier:
            doubt = because("unseen_take", player=carrier)
            return Call(self.key(carrier), carrier, "carried", doubts=(doubt,))
        if not on_card:
            return Call(doubts=() if ignored else (because("no_taker"),))
        first, *tied = lowest(on_card, self.rules.tie_s)
        if any(self.key(hand.player) != self.key(first.player) for hand in tied):
            return self.break_tie(played, (first, *tied))
        piled = any(hand.player != first.player for hand in on_card) or bool(first.beneath)
        reason = because("lowest" if piled else "direct_take", player=first.player)
        missed = carrier and self.key(carrier) not in {self.key(hand.player) for hand in on_card}
        doubts = (because("unseen_hand", player=carrier),) if carrier and missed else ()
        call = Call(self.key(first.player), first.player, "lowest" if piled else "touch", first)
        return replace(call, reasons=(reason,), doubts=doubts)

    def _poem_doubts(self, played: RoundStart, void: bool) -> Iterator[Reason]:
        opener = played.turn.opener
        if isinstance(opener, Take) or "poem" in played.answers or played.answers.get("void"):
            return
        if opener.sure < self.rules.doubtful_below:
            rivals = {"poems": opener.runners_up} if opener.runners_up else {}
            yield because("unsure_poem_or" if rivals else "unsure_poem", percent=round(100 * opener.sure), **rivals)
        if not played.live and not void and (played.poem in self.dealt or len(self.dealt) >= NEARLY_ALL * len(poems())):
            yield because("unseen_card")

    def _otherwise(self, played: RoundStart, hands: Hands) -> Iterator[Point]:
        return otherwise(hands, played.poem, self.rules, self.table.seats)

    def _hand_doubts(self, played: RoundStart, hands: Hands, call: Call) -> Iterator[Reason]:
        """Each doubt is tried the other way, and is reported only if the ruling then changes."""
        yield from call.doubts
        now = call.outcome
        for reason, other, is_so in self._otherwise(played, hands):
            if (outcome := self._call(played, other).outcome) != now:
                yield with_stakes(reason, *((now, outcome) if is_so else (outcome, now)))
        for doubt in played.turn.all(Doubt):
            outcomes = (self._call(played, other).outcome for other in unseen(hands, doubt, self.table.seats))
            observed = because("observed", text=doubt.reason, kind=doubt.code, poems=doubt.poems)
            if hidden := [outcome for outcome in outcomes if outcome != now]:
                yield hidden_touch(observed, doubt.time_s, now, hidden)
            elif not doubt.poems and not decided_whole(played.answers, "taker"):
                yield observed

    def _look(self, played: RoundStart, call: Call) -> list[Reason]:
        """The next round starts from the cards that are really there."""
        if (mat := lying_after(played, call)) is None:
            return []
        doubts = [because("still_there")] * bool(call.taker and played.poem in mat and "kept_by" not in played.answers)
        if self.seen and (vanished := self.mat.keys() - mat.keys() - {played.poem}):
            doubts.append(because("vanished", poems=tuple(sorted(vanished))))
        self.dealt = (self.dealt if self.seen else set()) | set(mat)
        self.mat, self.seen = mat, True
        return doubts


def lying_after(played: RoundStart, call: Call | None) -> dict[int, Side | None] | None:
    """The cards on the mat once the round was settled, if anybody looked."""
    if not (after := played.turn.last(Spread)):
        return None
    taken = played.poem if call and call.taker and played.poem in after.unseen else None
    return {card.poem: card.side for card in after.cards if card.poem != taken}
