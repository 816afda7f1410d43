"""Competitive karuta. Its rules fill most of this package, and are only presented here."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from referee import scoring
from referee.competitive.match import Match, judge
from referee.competitive.rounds import Round
from referee.competitive.rules import Rules
from referee.competitive.situation import Overrule
from referee.corrections.answers import HOLDS, PROVISIONAL, Answers, decided_whole, settles
from referee.corrections.wording import NOT_ENTERED
from referee.events import SIDES, Competitive, Counts, Event, Layout, Reading, Renamed, Slap, Take
from referee.game import Dealt, Game, Result, Ruled, Standing, Table, Tally
from referee.messages import Message, about
from referee.players import ByPlayer, each
from referee.questions import CARD_SIDE, CONFIRM, NOBODY, POEM, Question, Tap, among, kept_by
from referee.reasons import WORDING, Reason
from referee.reheard import reheard
from referee.seats import Seating

HEADLINE_WORDING = {
    "took": (None, "{player} takes it."),
    "took_and_sends": (None, "{player} takes it, and {other} sends {count}."),
    "took_and_sends_too": (None, "{player} takes it and sends {count}."),
    "untaken": (None, "Nobody takes a card."),
    "untaken_and_sends": (None, "Nobody takes a card, and {other} sends {count}."),
    "void": (None, "This round does not count."),
}
HOW = {
    "touch": Message("{player} takes"),
    "scored": Message("{player} takes"),
    "push": Message("{player} takes by a push"),
    "tie": Message("{player} takes the tie"),
    "awarded": Message("{player} is awarded it"),
}
VIOLATIONS = {
    "false_start": Message("false start"),
    "wrong_hand": Message("wrong hand"),
    "obstruction": Message("obstruction"),
}


class CompetitiveKaruta(Game):
    name = "competitive"
    title = Message("Competitive karuta")
    japanese = "競技かるた"
    summary = Message("one against one")
    section = "rules"
    Rules = Rules
    seating = Seating(2, 2, 2)
    wording = {**WORDING, **HEADLINE_WORDING, **scoring.WORDING}  # noqa: RUF012
    events = (*get_args(Competitive), Take, Slap, Renamed)
    openers = (Reading, Take)
    dealt_by = (Layout, Counts)
    playing_hands = True
    fewest_win = True

    def verse(self, rules: Any) -> Literal["upper"]:
        return "upper"

    def columns(self, played: Mapping[str, Any]) -> Mapping[str, Sequence[str]]:
        entered = played["headline"]["code"] != NOT_ENTERED
        nowhere = Message("dead") if entered else "?"
        ruling: list[str] = [Message(HOW[played["how"]], player=played["taker"])] if played["taker"] else []
        if played["card_side"] and entered and not ruling:
            ruling.append(Message("not taken"))
        ruling += [
            Message("{player} faults twice", player=p) if n > 1 else Message("{player} faults", player=p)
            for p, n in played["faults"].items()
            if n
        ]
        ruling += [about(v["player"], Message(VIOLATIONS.get(v["kind"], v["kind"]))) for v in played["violations"]]
        return {
            Message("Card"): [Message("void") if played["void"] else played["card_side"] or nowhere],
            Message("Ruling"): ruling,
            Message("Sends"): [f"{player} {count}" for player, count in played["sends"].items() if count],
        }

    def corrections(self, table: Table) -> tuple[Question, ...]:
        return (
            POEM,
            Question("taker", Message("Taken by"), "choice", (*among(SIDES), NOBODY)),
            CARD_SIDE,
            Question("faults", Message("Faults"), "counts", among(SIDES), most=2),  # one in each territory
            Question("sends", Message("Sends"), "counts", among(SIDES), most=2, one_only=True),
            kept_by(SIDES),
            CONFIRM,
        )

    def judge(self, events: Sequence[Event], table: Table) -> Result:
        overrules = [_overrule(onset_s, answers) for onset_s, answers in table.decided.items()]
        events = reheard(events, table.decided) if table.filmed else events
        matches = judge(scoring.acted_out(events, table.decided), table.rules, each(table.hands.get), overrules)
        details = {"hands": matches[0].hands, "winner_as_ruled": matches[-1].winner_as_ruled}
        takes = {event.time_s: event for event in events if isinstance(event, Take)}
        return Result(tuple(self._dealt(match, takes, table) for match in matches), details)

    def taps(self, table: Table, result: Result) -> tuple[Tap, ...]:
        return tuple(scoring.taps(result.deals[-1].standing, begun=bool(result.deals[-1].rounds)))

    def tapped(self, tap: Tap, held: Sequence[Tap], poem: int, time_s: float) -> tuple[Event, ...]:
        return (scoring.tapped(tap, held, poem, time_s),)

    def _dealt(self, match: Match, takes: Mapping[float, Take], table: Table) -> Dealt:
        last = len(match.rounds) - 1
        rounds = tuple(
            self._ruled(played, match.winner if n == last else None) for n, played in enumerate(match.rounds)
        )
        rounds = tuple(
            scoring.as_scored(ruled, takes[ruled.onset_s], table.decided.get(ruled.onset_s, {}))
            if ruled.onset_s in takes
            else ruled
            for ruled in rounds
        )
        details = {"hands": match.hands, "winner_as_ruled": match.winner_as_ruled, "layout": match.layout}
        return Dealt(_standing(match.cards, None if rounds else match.winner), rounds, match.notes, details)

    def _ruled(self, played: Round, winner: str | None) -> Ruled:
        ruling, reading, contact = played.ruling, played.reading, played.ruling.contact
        return Ruled(
            onset_s=reading.time_s,
            poem=played.poem,
            headline=self._headline(played),
            after=_standing(played.cards_after, winner),
            taker=ruling.taker,
            player=ruling.taker,
            contact_s=contact.time_s if contact else None,
            void=played.void,
            reasons=played.reasons,
            doubts=played.doubts,
            needs_review=played.needs_review,
            evidence=played.evidence,
            moved=played.move.change,
            counted=vars(played.cards_after) if played.contradicts else None,
            to_move=played.to_move,
            details={
                "onset_plus_minus_s": reading.plus_minus_s,
                "kimariji": played.kimariji,
                "runners_up": reading.runners_up,
                "card_side": ruling.card_side,
                "how": ruling.how,
                "contact_plus_minus_s": contact and contact.plus_minus_s,
                "faults": ruling.faults,
                "violations": [{"player": each.player, "kind": each.kind} for each in ruling.violations],
                "sends": ruling.sends,
                "unused_credit": max(0, abs(ruling.net) - ruling.sends.A - ruling.sends.B),
                "cards_as_ruled": played.cards_as_ruled,
                "reactions": played.reactions,
                "players_did": {
                    "gave_it_to": played.given_to,
                    "taken_from": played.move.taken_from,
                    "sent": played.sent,
                    "cards_sent": played.cards_sent,
                },
                "layout_after": played.layout_after,
            },
        )

    def _headline(self, played: Round) -> Reason:
        ruling = played.ruling
        if played.void:
            return self.say("void")
        code, who = ("took", {"player": ruling.taker}) if ruling.taker else ("untaken", {})
        for side in SIDES:
            if ruling.sends[side] and side == ruling.taker:
                return self.say("took_and_sends_too", player=side, count=ruling.sends[side])
            if ruling.sends[side]:
                return self.say(f"{code}_and_sends", **who, other=side, count=ruling.sends[side])
        return self.say(code, **who)


def _standing(counts: ByPlayer[int], winner: str | None) -> Standing:
    cards = dict(vars(counts))
    return Standing(cards, (Tally(Message("Cards left"), cards),), winners=(winner,) if winner else (), winner=winner)


def _overrule(onset_s: float, answers: Answers) -> Overrule:
    counts: dict[str, Any] = {
        what: ByPlayer(**answers[what]) for what in ("faults", "sends", "count", "deal") if what in answers
    }
    nulls = {"taker": "nobody", "kept_by": "nobody", "card_side": "neither"}
    seats: dict[str, Any] = {what: answers[what] or null for what, null in nulls.items() if what in answers}
    return Overrule(
        onset_s,
        poem=answers.get("poem"),
        void=answers.get("void"),
        settles=settles(answers),
        answered=tuple(answers.get("answer", {}).items()),
        holds=HOLDS in answers,
        provisional=PROVISIONAL in answers,
        saw_a_take=None if decided_whole(answers, "taker") else answers.get("taker"),
        **{**seats, **counts},
    )


GAME = CompetitiveKaruta()
