"""Aokanmuri: two pairs lead picture cards at each other, and answer them with the same class or a trump."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal

from referee import turns
from referee.corrections.asking import whether
from referee.corrections.wording import worded
from referee.events import DeckClass, Doubt, Event, NewDeal, Passed, Played, Seat
from referee.game import Dealt, Game, Result, Ruled, Standing, Table, Tally
from referee.messages import Message, check_ranges
from referee.pictures import HATS, LABELS, Artwork
from referee.questions import CONFIRM, POEM, Choice, Question, Tap, among
from referee.reasons import Reason
from referee.seats import Seating
from referee.turns import MISSED, SURE, UNSURE_PASS, Turn, beside, turns_of

WORDING = {
    **turns.WORDING,
    "leads": (None, "{player} leads at {other}."),
    "answers": (None, "{player} answers."),
    "no_answer": (None, "{player}'s card does not answer the lead."),
    "same_class": (None, "The two cards are of the same class."),
    "trump": (None, "A trump answers a card of any class."),
    "other_class": (None, "It is neither of the same class nor a trump."),
    "unanswerable": (None, "Nothing answers Tenji."),
    "only_tenji": (None, "Only Tenji answers Jitō."),
    "taken_back": (None, "The card goes back into the hand."),
    "let_stand": (None, "The card was left on the mat, and play goes on from there."),
    "passed": (None, "{other} did not answer, so the lead passes to {player}."),
    "to_answer": (None, "{player} is to answer."),
    "to_lead": (None, "{player} is to lead."),
    "take_it_back": (None, "{player} takes that card back, and answers again or passes."),
    "out": (None, "{player} is out. {players} score {count}."),
    "match_won": (None, "{players} win the match, by {count} to {against}."),
    "match_drawn": (None, "The match is drawn, at {count} each."),
    "unchecked_hats": (None, "Nobody has checked these men's hats in this deck, so the answer is let stand."),
    "unchecked_deck": (None, "Some men's hats are guesses, so a wrong answer may pass. Check them with karuta deck."),
    "unknown_lead": (None, "The card that was led is in doubt, so this answer cannot be checked."),
    "check_the_call": (None, "Look at both cards: an answer also seems wrong when a card before it was missed."),
    "unsure_pass": (None, "It is uncertain whether {player} passed."),
    "after_going_out": (None, "Somebody was out, so this card starts a new deal. Was an earlier one counted twice?"),
}
CLASSES = ("lady", "monk", *HATS, "tenji", "jito")


@dataclass(frozen=True)
class Rules:
    cards_each: int = 25
    deals: int = 4
    score: Literal["cards_left", "deals_won"] = "cards_left"
    semimaru: Literal["monk", "crown", "archer", "tall_cap", "folded_cap"] = "monk"
    wrong_answer: Literal["as_played", "taken_back", "stands"] = "as_played"

    def __post_init__(self) -> None:
        check_ranges(self, cards_each=(1, 25), deals=(1, 100))


@dataclass(frozen=True)
class _Card:
    picture_class: str | None  # None: not known
    checked: bool = True  # False: a man whose hat is only a guess
    doubtful: bool = False


def _verdict(led: _Card, card: _Card) -> tuple[bool, str]:
    """Whether it answers the lead, and why."""
    if led.picture_class == "tenji":
        return False, "unanswerable"
    if card.picture_class in ("tenji", "jito"):
        return True, "trump"
    if led.picture_class is None or card.picture_class is None:
        return True, ""
    if led.picture_class == "jito":
        return False, "only_tenji"
    if led.picture_class == card.picture_class:
        return True, "same_class"
    if led.picture_class in HATS and card.picture_class in HATS and not (led.checked and card.checked):
        return True, "unchecked_hats"
    return False, "other_class"


class _Deal:
    def __init__(self, match: "_Match", leader: str, same_match: bool) -> None:
        self.match, self.seats, self.rules = match, match.seats, match.rules
        self.same_match = same_match  # as the deal before
        self.hands = dict.fromkeys(sorted(self.seats), self.rules.cards_each)
        self.seen: set[int] = set()
        self.due = leader
        self.led: _Card | None = None  # the card that `due` is to answer
        self.out: str | None = None
        self.start = self._standing()
        self.rounds: list[Ruled] = []

    def play(self, turn: Turn, following: Sequence[Turn], doubts: Sequence[Reason] = ()) -> None:
        if not self.rounds and "deal" in turn.answers:
            self.hands |= {seat: max(1, count) for seat, count in turn.answers["deal"].items()}
            self.start = self._standing()
        self.match.ended = "winner" in turn.answers
        if turn.void:
            self._count(turn.answers.get("count", {}))
            self.rounds.append(turn.ruled(GAME.say("struck_out"), self._standing(), **self._details(None)))
            return
        if turn.missed:
            self._make_up(Turn(turn.time_s, turn.missed))
        turn = turn.checked_against(self.seen)
        card, led = self._card(turn), self.led
        player, unsure = turn.seat(self._expected(turn, card))
        if self.out:  # with the card that was missed
            self.rounds.append(turn.ruled(GAME.say("struck_out"), self._standing(), **self._details(None)))
            return
        doubts, reasons = [*doubts, *unsure], []
        if led and player == beside(self.seats, self.due):
            reasons.append(self._pass())
        elif player != self.due and self.hands != self.start.cards:
            doubts.append(GAME.say("out_of_turn", player=player, other=self.due))
        answers, stands = None, True
        if self.led and player == self.due:
            answers, why = _verdict(self.led, card)
            stands = answers or self._left_standing(self.led, player, following)
            (doubts if why == "unchecked_hats" else reasons).extend([GAME.say(why)] if why else [])
            if self.led.doubtful:
                doubts.append(GAME.say("unknown_lead"))
            if not answers:
                reasons.append(GAME.say("let_stand" if stands else "taken_back"))
                doubts += [GAME.say("check_the_call")] * turn.by_camera
            headline = GAME.say("answers" if answers else "no_answer", player=player)
        else:
            headline = GAME.say("leads", player=player, other=beside(self.seats, player))
        if stands:
            self._lay(turn, player, None if answers is not None else card)
        self._count(turn.answers.get("count", {}))
        calls = [GAME.say("take_it_back", player=player)] * (not stands)
        for passed in turn.passes:
            if self.led and not self.out and passed.player in (None, self.due):
                ask = whether(UNSURE_PASS, worded("did_pass", player=self.due), passed.time_s)
                unsure_pass = replace(
                    GAME.say(UNSURE_PASS, player=self.due), ask=replace(ask, stakes=(worded("ruling_hangs"),))
                )
                doubts += [unsure_pass] * (passed.sure < SURE)
                calls = [self._pass()]
                reasons += calls
        details, moved = self._details(card, answers, stands), {player: -stands}
        self.rounds.append(turn.ruled(headline, self._standing(calls), player, reasons, doubts, moved, **details))

    def dealt(self, abandoned: bool) -> Dealt:
        notes = (GAME.say("unfinished"),) * (abandoned and not self.out)
        return Dealt(self.start, tuple(self.rounds), notes, {"same_match": self.same_match})

    def _card(self, turn: Turn) -> _Card:
        artwork = self.match.artwork
        figure = self.rules.semimaru if turn.figure == "semimaru" else turn.figure
        if figure in CLASSES or not turn.poem:
            return _Card(figure if figure in CLASSES else None, doubtful=figure not in CLASSES or _open(turn))
        return _Card(artwork.hat(turn.poem), artwork.checked(turn.poem), _open(turn))

    def _expected(self, turn: Turn, card: _Card) -> str:
        """Where the arm was not clearly seen, a card that is no answer is more likely the next lead than a mistake."""
        if not self.led or turn.player_sure >= SURE:
            return self.due
        partner = beside(self.seats, self.due)
        return self.due if _verdict(self.led, card)[0] and turn.player != partner else partner

    def _left_standing(self, led: _Card, player: str, following: Sequence[Turn]) -> bool:
        """A wrong answer stood if its player went on to lead, and not to answer again."""
        if self.rules.wrong_answer != "as_played":
            return self.rules.wrong_answer == "stands"
        later = [turn for turn in following[:4] if not turn.void]
        own = list(takewhile(lambda turn: turn.player == player, later))
        return len(own) == 1 and (len(later) > 1 or not _verdict(led, self._card(own[0]))[0])

    def _make_up(self, missed: Turn) -> None:
        """Plays a card that nobody saw in the only way that it could rightly have been played."""
        card = self._card(missed)
        if self.led and not _verdict(self.led, card)[0]:
            self._pass()
        self._lay(missed, self.due, None if self.led else card)
        self._count({})

    def _pass(self) -> Reason:
        passer, self.due, self.led = self.due, beside(self.seats, self.due), None
        return GAME.say("passed", player=self.due, other=passer)

    def _lay(self, turn: Turn, player: str, lead: _Card | None) -> None:
        self.seen |= {turn.poem} if turn.poem else set()
        self.hands[player] -= 1
        self.led, self.due = lead, beside(self.seats, player) if lead else player

    def _count(self, cards: Mapping[str, int]) -> None:
        """Takes a person's word for these hands, and sees whether anyone is out."""
        self.hands |= cards
        if not self.out and (out := next((seat for seat, count in self.hands.items() if not count), None)):
            self.out = out
            self.match.score_for(out, self.hands)

    def _standing(self, calls: Sequence[Reason] = ()) -> Standing:
        hands = dict(self.hands)
        tallies = Tally(Message("Cards in hand"), hands), Tally(Message("Score"), dict(self.match.score))
        if not self.out:
            told = tuple(calls) or (GAME.say("to_answer" if self.led else "to_lead", player=self.due),)
            return Standing(hands, tallies, (self.due,), told)
        pair = self.match.pair(self.out)
        won = GAME.say("out", player=self.out, players=pair, count=self.match.worth(self.out, hands))
        return Standing(hands, tallies, (), (won, *self.match.ending()), pair, self.out)

    def _details(self, card: _Card | None, answers: bool | None = None, stands: bool = True) -> dict[str, Any]:
        return {
            "picture_class": card and card.picture_class,
            "role": card and ("lead" if answers is None else "answer"),
            "answers": answers,
            "taken_back": not stands,
            "score": dict(self.match.score),
        }


def _open(turn: Turn) -> bool:
    return bool(turn.doubts) and not turn.confirmed


class _Match:
    """The score over the deals. Once they are all played, another deal starts another match."""

    def __init__(self, seats: Sequence[str], rules: Rules, artwork: Artwork) -> None:
        self.seats, self.rules, self.artwork = seats, rules, artwork
        self.score = dict.fromkeys(sorted(seats), 0)
        self.deals_won = 0
        self.ended = False  # by a person
        self.deals: list[_Deal] = []

    @property
    def over(self) -> bool:
        return self.deals_won == self.rules.deals

    @property
    def ahead(self) -> tuple[str, ...]:
        return tuple(seat for seat, points in self.score.items() if points == max(self.score.values()))

    def deal(self, leader: str | None) -> None:
        if anew := self.over or self.ended:
            self.score, self.deals_won, self.ended = dict.fromkeys(self.score, 0), 0, False
        leader = leader or beside(self.seats, self.seats[0], self.deals_won)
        self.deals.append(_Deal(self, leader, bool(self.deals) and not anew))

    def pair(self, seat: str) -> tuple[str, ...]:
        return tuple(sorted((seat, beside(self.seats, seat, 2))))

    def worth(self, out: str, hands: dict[str, int]) -> int:
        left = sum(hands[seat] for seat in self.pair(beside(self.seats, out)))
        return left if self.rules.score == "cards_left" else 1

    def score_for(self, out: str, hands: dict[str, int]) -> None:
        self.deals_won += 1
        for seat in self.pair(out):
            self.score[seat] += self.worth(out, hands)

    def ending(self) -> list[Reason]:
        most, least = max(self.score.values()), min(self.score.values())
        if most == least:
            return [GAME.say("match_drawn", count=most)] * self.over
        return [GAME.say("match_won", players=self.ahead, count=most, against=least)] * self.over


class Aokanmuri(Game):
    name = "aokanmuri"
    title = Message("Aokanmuri")
    japanese = "青冠"
    summary = Message("two pairs answering picture cards")
    Rules = Rules
    seating = Seating(4, 4, 4)
    wording = WORDING
    events = (Played, Passed, NewDeal, Seat, DeckClass, Doubt)
    openers = (Played,)

    def partners(self, key: str, table: Table) -> tuple[str, ...]:
        return tuple(sorted((key, beside(table.seats, key, 2))))

    def ahead(self, now: Standing) -> tuple[str, ...]:
        """By the score, and then by the cards that each pair has left."""
        seats, score = tuple(now.cards), now.tallies[1].values or {}
        rank = {seat: (score[seat], -now.cards[seat] - now.cards[beside(seats, seat, 2)]) for seat in seats}
        return tuple(seat for seat in seats if rank[seat] == max(rank.values()))

    def corrections(self, table: Table) -> tuple[Question, ...]:
        return (
            POEM,
            Question(
                "picture_class", Message("Picture"), "choice", tuple(Choice(name, LABELS[name]) for name in CLASSES)
            ),
            Question("player", Message("Played by"), "choice", among(table.seats)),
            MISSED,
            CONFIRM,
        )

    def judge(self, events: Sequence[Event], table: Table) -> Result:
        match = _Match(table.seats, table.rules, Artwork(events))
        guessed = False
        for leader, played in turns_of(events, table):
            match.deal(leader)
            for index, turn in enumerate(played):
                overrun = bool(match.deals[-1].out) and not turn.void
                if overrun:
                    match.deal(None)
                doubts = [self.say("after_going_out")] * (overrun and turn.by_camera)
                match.deals[-1].play(turn, played[index + 1 : index + 5], doubts)
                guessed |= bool(turn.poem) and not turn.picture_class and not match.artwork.checked(turn.poem)
        deals = [deal.dealt(abandoned=deal is not match.deals[-1]) for deal in match.deals]
        if guessed:
            deals[0] = replace(deals[0], notes=(*deals[0].notes, self.say("unchecked_deck")))
        ending = {"winners": match.ahead, "winner": None} if match.over else {}
        return Result(tuple(deals), {"score": match.score, "match_over": match.over, **ending})

    def taps(self, table: Table, result: Result) -> tuple[Tap, ...]:
        deal = result.deals[-1]
        if deal.standing.winners:
            return (Tap("deal", Message("Deal again")),)
        taps = [Tap("play", LABELS[name], value=name) for name in CLASSES]
        if not deal.rounds:
            return (*taps, *(Tap("deal", Message("Goes first"), seat) for seat in table.seats))
        answering = deal.standing.calls[0].code in ("to_answer", "take_it_back")
        return (*taps, *[Tap("pass", Message("No answer"))] * answering)

    def tapped(self, tap: Tap, held: Sequence[Tap], poem: int, time_s: float) -> tuple[Event, ...]:
        if tap.what == "deal":
            return (NewDeal(time_s, tap.who),)
        return (Passed(time_s) if tap.what == "pass" else Played(time_s, picture_class=tap.value),)


GAME = Aokanmuri()
