"""A whole recording: events in, rulings out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.competitive.doubts import observation
from referee.competitive.hands import PlayingHand, given_hand, playing_hand
from referee.competitive.hindsight.aftermath import maybe_sent
from referee.competitive.hindsight.uncovered import accounted_for, confirmed, uncovered
from referee.competitive.mat import Mat
from referee.competitive.rounds import Round, State, breach, noting, play, situate
from referee.competitive.rules import Rules
from referee.competitive.situation import LIKELY, Overrule, Situation
from referee.competitive.timeline import DealEvents, Span, deals, facts_of
from referee.corrections.counting import as_ruled_after
from referee.corrections.wording import worded
from referee.events import (
    SIDES,
    Breach,
    Doubt,
    Event,
    Hand,
    HandDeclared,
    Layout,
    PlacedCard,
    Push,
    Resumed,
    Send,
    Side,
    Touch,
    opponent,
)
from referee.players import ByPlayer, each
from referee.reasons import Reason, because
from referee.result import emptied

FULL_DEAL = ByPlayer(25, 25)
UNDECLARED: ByPlayer[Hand | None] = ByPlayer(None, None)


@dataclass(frozen=True)
class Match:
    """One deal, played out."""

    layout: tuple[PlacedCard, ...]
    cards: ByPlayer[int]
    hands: ByPlayer[Hand | None]
    rounds: tuple[Round, ...]
    winner: Side | None
    winner_as_ruled: Side | None
    notes: tuple[Reason, ...]  # about no round in particular


def judge(
    events: Iterable[Event],
    rules: Rules | None = None,
    hands: ByPlayer[Hand | None] = UNDECLARED,
    overrules: Iterable[Overrule] = (),
) -> list[Match]:
    """One match for each deal, and always at least one. An overrule's `onset_s` is exactly its reading's time."""
    rules = rules or Rules()
    decided = {overrule.onset_s: overrule for overrule in overrules}
    return [_judge(deal, rules, hands, decided) for deal in deals(events, rules)]


def _judge(deal: DealEvents, rules: Rules, declared: ByPlayer[Hand | None], decided: Mapping[float, Overrule]) -> Match:
    deal, hidden = uncovered(deal, decided)
    deal = accounted_for(confirmed(deal))
    touches = [[touch for touch in span.of(Touch) if touch.sure >= LIKELY] for _, span in deal.rounds]
    hands = given = each(lambda player: given_hand(player, declared[player], touches))
    spans = [(0, deal.opening), *enumerate(span for _, span in deal.rounds)]
    if not (declared.A and declared.B) and any(getattr(e, "hand", None) for _, span in spans for e in span.events):
        # A first pass, with either hand allowed, finds the take or fault that fixes each hand.
        situations = _play(deal, rules, hands, decided, weigh_doubts=False)[2]
        said = [(index, event) for index, span in spans for event in span.of(HandDeclared)]
        hands = each(lambda p: given[p] if declared[p] else playing_hand(p, situations, said))
    rounds, end, _ = _play(deal, rules, hands, decided, weigh_doubts=True)
    start = _start(deal, decided)
    notes = [*map(observation, deal.opening.of(Doubt)), *(breach(event).reason for event in deal.opening.of(Breach))]
    if hidden:
        notes.append(because("uncovered", poems=hidden))
    if skipped := len(deal.rounds) - len(rounds):
        notes.append(because("after_the_end", count=skipped))
    return Match(
        layout=start.mat.layout or (),
        cards=start.mat.counts,
        hands=each(lambda player: hands[player].hand),
        rounds=tuple(_with_hindsight(rounds)),
        winner=end.winner,
        winner_as_ruled=emptied(end.as_ruled) if end.contested else None,
        notes=tuple(notes),
    )


def _start(deal: DealEvents, decided: Mapping[float, Overrule]) -> State:
    views = deal.opening.views
    mat = Mat().seen(views[-1]) if views else Mat(unnamed=FULL_DEAL)
    state = noting(State(mat, mat.counts), deal.opening)
    if counts := _deal_said(deal, decided):
        state = replace(state, mat=state.mat.counted_as(counts))
    counts = state.mat.counts
    expelled = next((event.player for event in deal.opening.of(Breach) if event.sanction == "expulsion"), None)
    return replace(
        state, as_ruled=counts, contested=bool(counts.A and counts.B), winner=expelled and opponent(expelled)
    )


def _deal_said(deal: DealEvents, decided: Mapping[float, Overrule]) -> ByPlayer[int] | None:
    return next((decided[first.time_s].deal for first, _ in deal.rounds[:1] if first.time_s in decided), None)


def _resumed(state: State, span: Span) -> tuple[State, list[Reason]]:
    """After an outage, the state as the mat was found, and the doubt about the cards that had gone."""
    views = [event.view for event in span.of(Resumed) if isinstance(event.view, Layout)]
    if not views:
        return state, []
    before, seen = state.mat, state.mat.seen(views[-1])
    cards = each(lambda side: max(0, seen.counts[side] + before.books.offset[side]))
    mat = replace(seen, vanished=before.vanished).counted_as(cards, before.books)
    gone = tuple(sorted(before.owners.keys() - mat.owners.keys() - state.read))
    resumed = replace(state, mat=mat, as_ruled=as_ruled_after(state.as_ruled, cards))
    return resumed, [worded("rounds_missed", poems=gone)] * bool(gone)


def _play(
    deal: DealEvents,
    rules: Rules,
    hands: ByPlayer[PlayingHand],
    decided: Mapping[float, Overrule],
    *,
    weigh_doubts: bool,
) -> tuple[list[Round], State, list[Situation | None]]:
    state = _start(deal, decided)
    rounds: list[Round] = []
    situations: list[Situation | None] = []
    field_seen = bool(deal.opening.views or _deal_said(deal, decided))
    last = max((index for index, (_, span) in enumerate(deal.rounds) if _is_played(span)), default=0)
    for index, (reading, span) in enumerate(deal.rounds):
        # The reader goes on for the rest of the hall. But a side that only looked empty is no end.
        if (state.winner or state.held) and not (emptied(state.mat.counts) and _play_goes_on(deal, index, state)):
            break
        overrule = decided.get(reading.time_s, Overrule(reading.time_s))
        state, missed = _resumed(state, span)
        astray = maybe_sent(state.mat, overrule.poem or reading.poem, span)
        state = noting(state, span, astray)
        facts = [hands.A.corrected(index, hands.B.corrected(index, fact)) for fact in facts_of(reading, span)]
        playing = ByPlayer(hands.A.in_round(index), hands.B.in_round(index))
        situation, void = situate(state, reading, facts, playing, overrule, rules)
        played, state, situation = play(
            state, situation, void, span, astray, last=index >= last, weigh_doubts=weigh_doubts
        )
        unseen = [because("field_unseen")] * (not field_seen and not reading.card_side)
        played = replace(played, doubts=(*missed, *unseen, *played.doubts))
        if not field_seen and span.views:
            field_seen, state = True, replace(state, as_ruled=state.mat.counts)
        rounds.append(_with_hands(played, index, hands, rules))
        situations.append(None if void else situation)
    return rounds, state, situations


def _is_played(span: Span) -> bool:
    strokes: list[Touch | Push] = [*(touch for touch in span.of(Touch) if touch.movement == "taking"), *span.of(Push)]
    return bool(span.of(Send)) or any(stroke.sure >= LIKELY for stroke in strokes)


def _play_goes_on(deal: DealEvents, index: int, state: State) -> bool:
    if state.mat.counts != state.mat.as_seen.counts:  # it is empty by a person's word
        return False
    later = (state.mat.seen(view).counts for _, span in deal.rounds[index:] for view in span.views)
    return any(counts.A and counts.B for counts in later)


def _with_hands(played: Round, index: int, hands: ByPlayer[PlayingHand], rules: Rules) -> Round:
    for player in SIDES:
        playing = hands[player]
        if playing.hand and playing.fixed_by and playing.from_round == index:
            played = replace(played, reasons=(*played.reasons, because("hand_fixed", player=player, hand=playing.hand)))
        kinds = {violation.kind for violation in played.ruling.violations if violation.player == player}
        if "wrong_hand" in kinds and playing.sure < rules.doubtful_below:
            code = "unsure_playing_hand" if playing.fixed_by else "unsure_given_hand"
            played = replace(played, doubts=(*played.doubts, because(code, player=player)))
    return played


def _with_hindsight(rounds: Sequence[Round]) -> list[Round]:
    """Flags a card that was ruled dead and then turned up."""
    later: set[int] = set()
    revised = []
    for played in reversed(rounds):
        later.update(card.poem for card in played.layout_after or ())
        if played.poem in later and not (played.void or played.ruling.card_side or played.overrule.card_side):
            played = replace(played, doubts=(*played.doubts, because("turned_up")))
        revised.append(played)
    return revised[::-1]
