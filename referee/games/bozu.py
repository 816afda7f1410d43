"""Bōzu-mekuri: players turn picture cards in turn, and the picture says what becomes of their piles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from referee import turns
from referee.deck import poems
from referee.events import UNNAMED, DeckClass, Doubt, Event, NewDeal, Seat, Turned
from referee.game import Dealt, Game, Result, Ruled, Standing, Table, Tally
from referee.messages import Message, check_ranges
from referee.pictures import DAIS, HATS, LABELS, Artwork
from referee.questions import CONFIRM, POEM, Choice, Question, Tap, among
from referee.reasons import Reason
from referee.seats import Seating
from referee.turns import MISSED, SURE, Turn, beside, turns_of

WORDING = {
    **turns.WORDING,
    "man": (None, "{player} turns a man."),
    "lady": (None, "{player} turns a lady, and takes the pot of {count}."),
    "lady_empty": (None, "{player} turns a lady, but the pot is empty."),
    "monk": (None, "{player} turns a monk, and puts {count} in the pot."),
    "semimaru_misses": (None, "{player} turns Semimaru, and will miss a turn."),
    "semimaru_empties": (None, "{player} turns Semimaru, and everyone's cards go to the pot."),
    "emperor_draws": (None, "{player} turns a sovereign, and draws {count} more."),
    "emperor_takes": (None, "{player} turns a sovereign, and takes {count} from the others."),
    "unknown": (None, "{player} turns a card, and keeps it."),
    "on_a_dais": (None, "The figure sits on a dais."),
    "draws_again": (None, "{player} draws again."),
    "misses_turn": (None, "{player} misses this turn."),
    "most_cards": (None, "The stack has ended. {player} wins with {count}."),
    "shared_win": (None, "The stack has ended. {players} share the win with {count} each."),
    "never_turned": (None, "These cards have not been seen in this deal: {poems}."),
    "after_the_stack": (None, "The stack had ended, so this card starts a new deal. Was an earlier one counted twice?"),
}
FIGURES = ("man", "lady", "monk", "semimaru", "emperor", "jito")
FEW_UNSEEN = 3  # cards. If a deal stops this short of its end, they were more likely missed than left


@dataclass(frozen=True)
class Rules:
    cards: int = 100
    direction: Literal["as_played", "left", "right"] = "as_played"
    keep_monk: bool = False
    lady_draws_again: bool = False
    semimaru: Literal["miss_turn", "all_to_pot", "monk", "man"] = "miss_turn"
    keep_semimaru: bool = True
    emperor: Literal["man", "draws", "takes_all"] = "man"
    emperor_draws: int = 2
    jito: Literal["both", "lady", "emperor"] = "both"
    dais_draws_again: bool = False

    def __post_init__(self) -> None:
        check_ranges(self, cards=(2, 100), emperor_draws=(1, 20))


class _Deal:
    """The piles, the pot and the turn, as they change. A card that was not named is UNNAMED in its pile."""

    def __init__(self, seats: Sequence[str], first: str, rules: Rules, artwork: Artwork) -> None:
        self.seats, self.rules, self.artwork = seats, rules, artwork
        self.piles: dict[str, list[int]] = {seat: [] for seat in sorted(seats)}
        self.pot: list[int] = []
        self.stack = rules.cards
        self.seen: set[int] = set()
        self.due = first
        self.more_draws = 0
        self.resting: set[str] = set()
        self.start = self._standing()
        self.rounds: list[Ruled] = []

    def play(self, turn: Turn, doubts: Sequence[Reason] = ()) -> None:
        if not self.rounds and "deal" in turn.answers:
            self._count(turn.answers["deal"])
            self.stack = max(1, self.stack - sum(map(len, self.piles.values())))
            self.start = self._standing()
        if turn.void:
            self._count(turn.answers.get("count", {}))
            self.rounds.append(turn.ruled(GAME.say("struck_out"), self._standing(), **self._details(turn)))
            return
        if turn.missed and self.stack > 1:
            self._draw(Turn(turn.time_s, turn.missed), self.due)
        turn = turn.checked_against(self.seen)
        player, unsure = turn.seat(self.due)
        if player != self.due:
            # Players forget that Semimaru cost them a turn, or go early; play carries on from whoever drew.
            unsure += (GAME.say("out_of_turn", player=player, other=self.due),) * bool(self.stack < self.rules.cards)
            self.more_draws = 0
        before = self._standing().cards
        (headline, *reasons), calls = self._draw(turn, player)
        moved = {seat: len(pile) - before[seat] for seat, pile in self.piles.items()}
        self._count(turn.answers.get("count", {}))
        after, details = self._standing(calls), self._details(turn)
        self.rounds.append(turn.ruled(headline, after, player, reasons, (*doubts, *unsure), moved, **details))

    def _count(self, cards: Mapping[str, int]) -> None:
        """A person says what the piles hold. The pot makes up the difference, as far as it can."""
        for seat, count in cards.items():
            self.pot += self.piles[seat][count:]
            del self.piles[seat][count:]
        for seat, count in cards.items():
            self.piles[seat] += [self.pot.pop() if self.pot else UNNAMED for _ in range(count - len(self.piles[seat]))]

    def dealt(self, abandoned: bool) -> Dealt:
        notes = [GAME.say("unfinished")] * (abandoned and self.stack > 0)
        unseen = tuple(sorted(poems().keys() - self.seen))
        if self.stack and len(unseen) <= FEW_UNSEEN:
            notes.append(GAME.say("never_turned", poems=unseen))
        return Dealt(self.start, tuple(self.rounds), tuple(notes))

    def _draw(self, turn: Turn, player: str) -> tuple[list[Reason], list[Reason]]:
        """What happened, and what the players need to be told."""
        self.stack -= 1
        card = UNNAMED if turn.poem in self.seen else turn.poem
        self.seen |= {card} - {UNNAMED}
        happened = self._effects(turn.figure, card, player)
        if self.rules.dais_draws_again and self._on_dais(turn) and turn.figure not in ("monk", "semimaru"):
            self.more_draws += 1
            happened.append(GAME.say("on_a_dais"))
        return happened, self._pass_on(player) if self.stack else []

    def _on_dais(self, turn: Turn) -> bool:
        return self.artwork.on_dais(turn.poem) if turn.poem else turn.figure in (DAIS, "emperor", "tenji", "jito")

    def _effects(self, figure: str | None, card: int, player: str) -> list[Reason]:
        rules = self.rules
        if figure == "semimaru":
            return [self._semimaru(card, player)]
        if figure == "monk":
            return [self._monk(card, player, rules.keep_monk)]
        happened = []
        reigns = figure in ("emperor", "tenji") or (figure == "jito" and rules.jito != "lady")
        if figure == "lady" or (figure == "jito" and rules.jito != "emperor"):
            happened.append(self._lady(player))
        if reigns and rules.emperor != "man":
            happened.append(self._sovereign(player))
        self.piles[player].append(card)
        return happened or [GAME.say("man" if figure else "unknown", player=player)]

    def _monk(self, card: int, player: str, kept: bool) -> Reason:
        lost = self.piles[player] + [card] * (not kept)
        self.pot += lost
        self.piles[player] = [card] * kept
        return GAME.say("monk", player=player, count=len(lost))

    def _lady(self, player: str) -> Reason:
        taken, self.pot = self.pot, []
        self.piles[player] += taken
        if taken:
            return GAME.say("lady", player=player, count=len(taken))
        self.more_draws += self.rules.lady_draws_again
        return GAME.say("lady_empty", player=player)

    def _sovereign(self, player: str) -> Reason:
        if self.rules.emperor == "draws":
            self.more_draws += self.rules.emperor_draws
            return GAME.say("emperor_draws", player=player, count=min(self.rules.emperor_draws, self.stack))
        taken = self._gather([seat for seat in self.seats if seat != player])
        self.piles[player] += taken
        return GAME.say("emperor_takes", player=player, count=len(taken))

    def _semimaru(self, card: int, player: str) -> Reason:
        rules = self.rules
        if rules.semimaru == "monk":
            return self._monk(card, player, rules.keep_monk)
        if rules.semimaru == "all_to_pot":
            self.pot += self._gather(self.seats)
        elif rules.semimaru == "miss_turn":
            self.resting.add(player)
        (self.piles[player] if rules.keep_semimaru or rules.semimaru == "man" else self.pot).append(card)
        code = {"miss_turn": "semimaru_misses", "all_to_pot": "semimaru_empties", "man": "man"}[rules.semimaru]
        return GAME.say(code, player=player)

    def _gather(self, seats: Sequence[str]) -> list[int]:
        cards = [card for seat in seats for card in self.piles[seat]]
        self.piles |= {seat: [] for seat in seats}
        return cards

    def _pass_on(self, player: str) -> list[Reason]:
        if self.more_draws:
            self.more_draws -= 1
            self.due = player
            return [GAME.say("draws_again", player=player)]
        calls = []
        self.due = beside(self.seats, player)
        while self.due in self.resting:
            self.resting.remove(self.due)
            calls.append(GAME.say("misses_turn", player=self.due))
            self.due = beside(self.seats, self.due)
        return calls

    def _standing(self, calls: Sequence[Reason] = ()) -> Standing:
        cards = {seat: len(pile) for seat, pile in self.piles.items()}
        tallies = (
            Tally(Message("Pile"), cards),
            Tally(Message("Pot"), value=len(self.pot)),
            Tally(Message("Stack"), value=self.stack),
        )
        if self.stack:
            return Standing(cards, tallies, (self.due,), tuple(calls))
        most = max(cards.values())
        winners = tuple(seat for seat, count in cards.items() if count == most)
        if len(winners) > 1:
            return Standing(cards, tallies, (), (GAME.say("shared_win", players=winners, count=most),), winners)
        return Standing(cards, tallies, (), (GAME.say("most_cards", player=winners[0], count=most),), winners, *winners)

    def _details(self, turn: Turn) -> dict[str, Any]:
        figure = "man" if turn.figure in (*HATS, DAIS) else "emperor" if turn.figure == "tenji" else turn.figure
        piles = {seat: tuple(pile) for seat, pile in self.piles.items()}
        return {"picture_class": figure, "piles": piles, "pot": tuple(self.pot), "stack": self.stack}


def _order(seats: Sequence[str], played: Sequence[Turn], rules: Rules) -> Sequence[str]:
    """`seats` go to the right. Unless a house rule says which way play goes, most of the turns do."""
    steps = Counter(
        (seats.index(later.player) - seats.index(earlier.player)) % len(seats)
        for earlier, later in pairwise(turn for turn in played if not turn.void)
        if earlier.player and later.player and min(earlier.player_sure, later.player_sure) >= SURE
    )
    leftwards = steps[len(seats) - 1] > steps[1] if rules.direction == "as_played" else rules.direction == "left"
    return (seats[0], *seats[:0:-1]) if leftwards else seats


class Bozu(Game):
    name = "bozu"
    title = Message("Bōzu-mekuri")
    japanese = "坊主めくり"
    summary = Message("turning picture cards")
    Rules = Rules
    seating = Seating(2, 12, 4)
    wording = WORDING
    events = (Turned, NewDeal, Seat, DeckClass, Doubt)
    openers = (Turned,)

    def corrections(self, table: Table) -> tuple[Question, ...]:
        figures = tuple(Choice(figure, LABELS[figure]) for figure in FIGURES)
        return (
            POEM,
            Question("picture_class", Message("Picture"), "choice", figures),
            Question("player", Message("Turned by"), "choice", among(table.seats)),
            MISSED,
            CONFIRM,
        )

    def judge(self, events: Sequence[Event], table: Table) -> Result:
        artwork, seats = Artwork(events), table.seats
        deals: list[_Deal] = []
        for leader, played in turns_of(events, table):
            order = _order(seats, played, table.rules)
            deals.append(_Deal(order, leader or seats[0], table.rules, artwork))
            for turn in played:
                overrun = not deals[-1].stack and not turn.void
                if overrun:
                    deals.append(_Deal(order, seats[0], table.rules, artwork))
                deals[-1].play(turn, [self.say("after_the_stack")] * (overrun and turn.by_camera))
        return Result(tuple(deal.dealt(abandoned=deal is not deals[-1]) for deal in deals))

    def taps(self, table: Table, result: Result) -> tuple[Tap, ...]:
        if result.deals[-1].standing.winners:
            return (Tap("deal", Message("Deal again")),)
        rules: Rules = table.rules
        figures = FIGURES if rules.emperor != "man" or rules.dais_draws_again else FIGURES[:4]
        taps = [Tap("turn", LABELS[name], value=name) for name in figures + (DAIS,) * rules.dais_draws_again]
        if not result.deals[-1].rounds:
            taps += [Tap("deal", Message("Goes first"), seat) for seat in table.seats]
        return tuple(taps)

    def tapped(self, tap: Tap, held: Sequence[Tap], poem: int, time_s: float) -> tuple[Event, ...]:
        return (NewDeal(time_s, tap.who) if tap.what == "deal" else Turned(time_s, picture_class=tap.value),)


GAME = Bozu()
