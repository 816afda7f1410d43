"""A game's rulings with everything that people decided: its events amended, its rows added up, its ending as said."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.corrections.amending import Opener, amended
from referee.corrections.answers import AS_PLAYED, ONLY, PROVISIONAL, Answers, answer_to, decided_whole
from referee.corrections.asking import Context, asked, joined, one_each, seen_or_settled
from referee.corrections.unseen import by_ear, is_unseen, timed_takes
from referee.corrections.wording import NOT_ENTERED, worded
from referee.events import OUTAGE, Doubt, Event, Resumed
from referee.game import Dealt, Game, Result, Ruled, Table, Uncounted
from referee.messages import Message
from referee.questions import ANSWER, CARD, ROUND, VOID, Question, about_the_count
from referee.reasons import Reason

ENTERED = ("card_side", "taker", "faults")
WINS = ("win", "win_as_ruled", "win_by_expulsion")


def questions(game: Game, table: Table) -> tuple[Question, ...]:
    """All that people may decide about a round."""
    own = game.corrections(table)
    play = Question("play", Message("Entry"), "play", parts=tuple(each for each in own if each.what in ENTERED))
    with_a_reader = (CARD, play) if game.verse(table.rules) else ()  # with none, a round's card is its `poem`
    return (*own, VOID, *about_the_count(game.keys(table)), *with_a_reader, ROUND, ANSWER)


def rule(game: Game, events: Sequence[Event], table: Table) -> Result:
    told = amended(events, table.decided, game.openers)
    told += timed_takes(told, table.decided, game)
    result, offered = game.judge(told, table), {each.what for each in questions(game, table)}
    deals = [_added_up(by_ear(deal, told, table.decided), game, table, offered) for deal in result.deals]
    result = replace(result, deals=tuple(_ended(deal, game, table) for deal in deals))
    if any("winner" in table.decided.get(played.onset_s, {}) for played in result.deals[-1].rounds):
        details = {name: value for name, value in result.details.items() if name not in ("winner", "winners")}
        result = replace(result, details=details | {"match_over": True} if "match_over" in details else details)
    undecided = {onset_s: {PROVISIONAL: True} for onset_s, answers in table.decided.items() if PROVISIONAL in answers}
    unaided = result
    if undecided != table.decided:
        unaided = game.judge(amended(events, {}, game.openers), replace(table, decided=undecided))
    result = replace(result, uncounted=tuple(_uncounted(events, table, result, unaided)))
    if any(is_unseen(event) for event in told):
        waiting = [replace(each, was=each.was and worded(NOT_ENTERED)) for each in result.uncounted]
        result = replace(result, uncounted=tuple(waiting), details={**result.details, "unseen": True})
    return _noted(result, unaided, told, table)


def _added_up(deal: Dealt, game: Game, table: Table, offered: set[str]) -> Dealt:
    rounds, before = [], deal.start.cards
    onsets = [None, *(played.onset_s for played in deal.rounds), None]
    for played, earlier_s, later_s in zip(deal.rounds, onsets, onsets[2:], strict=False):
        answers = table.decided.get(played.onset_s, {})
        expected = {key: count + played.moved.get(key, 0) for key, count in before.items()}
        played = _with_account(played, expected, answers)
        rounds.append(
            _with_questions(Context(played, game.keys(table), offered, expected, earlier_s, later_s), answers)
        )
        before = played.after.cards
    return replace(deal, rounds=tuple(rounds))


def _with_account(played: Ruled, expected: Mapping[str, int], answers: Answers) -> Ruled:
    """Whatever else has changed the count is said too."""
    recounted = {key: more for key, count in played.after.cards.items() if (more := count - expected[key])}
    said = [worded("added")] * ("round" in answers)
    for card in answers.get("card", ()):
        if was := card.get("was"):
            said.append(worded("renamed", card=was, poems=(card["is"],)) if card["is"] else worded("no_card", card=was))
    counts = [
        worded("counted_more" if n > 0 else "counted_fewer", player=key, count=abs(n)) for key, n in recounted.items()
    ]
    reasons = (*said, *played.reasons, *[worded("count_set")] * ("count" in answers), *counts)
    return replace(played, reasons=reasons, details={**played.details, "recounted": recounted})


def _with_questions(context: Context, answers: Answers) -> Ruled:
    played = context.ruled
    doubts = () if answers.get("void") else (asked(doubt, context) for doubt in played.doubts)
    still_open = one_each(doubt for doubt in doubts if not _is_settled(doubt, answers))
    played = replace(played, doubts=still_open, needs_review=played.needs_review and bool(still_open))
    if not played.counted or answers.get("answer", {}).get(AS_PLAYED):
        return played
    # Whoever corrected it is about to be asked what the players did, so only what was seen is said.
    reasons = tuple(_as_seen(played)) if answers.get(ONLY, set()) - {"confirm"} else played.reasons
    among_the_doubts = any(doubt.ask and doubt.ask.id == AS_PLAYED for doubt in still_open)
    return replace(played, reasons=reasons, contradiction=None if among_the_doubts else seen_or_settled(context))


def _as_seen(played: Ruled) -> Iterator[Reason]:
    for reason in played.reasons:
        if reason.code in ("send_lapsed", "send_stands"):
            yield worded("sent_instead", **reason.params)
        else:
            yield worded("seen_to_keep", **reason.params) if reason.code == "given_otherwise" else reason


def _is_settled(doubt: Reason, answers: Answers) -> bool:
    assert doubt.ask
    answered = answers.get("answer", {})
    given = (reply.value for reply in doubt.ask.replies if reply.what == "answer")
    decided = answers.keys() & set(doubt.ask.settled_by)
    if decided_whole(answers, "player"):  # naming the player of a turn says nothing of a card missed before it
        decided.discard("player")
    return bool(decided) or any(
        value["is"] in (answer_to(answered, value["doubt"]), answered.get(doubt.code)) for value in given
    )


def _ended(deal: Dealt, game: Game, table: Table) -> Dealt:
    if not deal.rounds or "winner" not in (answers := table.decided.get((last := deal.rounds[-1]).onset_s, {})):
        return deal
    named = answers["winner"]
    winners = game.partners(named, table) if named else game.ahead(last.after)
    level = winners != game.partners(winners[0], table)
    said = worded("ended_level" if level else "ended", players=winners)
    after = replace(
        last.after, turn=(), calls=(said,), winners=winners, winner=named or (None if winners[1:] else winners[0])
    )
    last = replace(last, after=after, reasons=(*(each for each in last.reasons if each.code not in WINS), said))
    notes = tuple(note for note in deal.notes if note.code not in ("unfinished", "never_turned"))
    return replace(deal, rounds=(*deal.rounds[:-1], last), notes=notes)


def _uncounted(events: Sequence[Event], table: Table, result: Result, unaided: Result) -> Iterator[Uncounted]:
    counted = {played.onset_s for played in result.rounds}
    headlines = {played.onset_s: played.headline for played in unaided.rounds}
    poems: dict[float, int | None] = {event.time_s: event.poem for event in events if isinstance(event, Opener)}
    for onset_s, answers in table.decided.items():
        poems[onset_s] = answers.get("poem") or answers.get("round") or poems.get(onset_s)
        headlines |= {onset_s: worded("added")} if "round" in answers else {}
    for onset_s in sorted(poems.keys() - counted):
        yield Uncounted(onset_s, poems[onset_s] or None, headlines.get(onset_s))


def _noted(result: Result, unaided: Result, events: Sequence[Event], table: Table) -> Result:
    """Says what corrections and outages have done to each deal."""
    numbers = {played.onset_s: number for number, played in enumerate(result.rounds, 1)}
    starts = {deal.rounds[0].onset_s: deal.start.cards for deal in unaided.deals if deal.rounds}
    seen = {played.onset_s for played in unaided.rounds}
    gaps_s = [e.time_s for e in events if isinstance(e, Resumed) or (isinstance(e, Doubt) and e.code == OUTAGE)]
    firsts_s = [deal.rounds[0].onset_s if deal.rounds else float("inf") for deal in result.deals]
    deals = []
    for deal, first_s, next_s in zip(result.deals, firsts_s, [*firsts_s[1:], float("inf")], strict=True):
        notes, onsets = list(deal.notes), [played.onset_s for played in deal.rounds]
        began_s, *later = [onset_s for onset_s in onsets if onset_s in seen] or [first_s]
        if began_s in starts and starts[began_s] != deal.start.cards and "unseen" not in result.details:
            notes.append(worded("deal_changed", was=joined(starts[began_s]), now=joined(deal.start.cards)))
        elif began_s not in starts and onsets and deal is not result.deals[0]:
            notes.append(worded("deal_begun", number=numbers[first_s]))
        notes += [worded("deal_joined", number=numbers[onset_s]) for onset_s in later if onset_s in starts]
        if lost := [each for each in result.uncounted if each.was and first_s < each.onset_s < next_s]:
            notes = [note for note in notes if note.code != "after_the_end"]
            notes.append(worded("ends_earlier", number=numbers[onsets[-1]], count=len(lost)))
        for gap_s in (gap_s for gap_s in gaps_s if first_s < gap_s < next_s):
            before = [s for s in onsets if s < gap_s and "round" not in table.decided.get(s, {})]
            notes += [worded("outage", number=numbers[onset_s]) for onset_s in before[-1:]]
        deals.append(replace(deal, notes=tuple(notes)))
    return replace(result, deals=tuple(deals))
