"""The players as witnesses. Whoever accepts a card knows whether she touched, which a camera often cannot tell.

They speak only to contacts that the camera was unsure of, and never to who was first.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from referee.competitive.doubts import observation
from referee.competitive.hindsight.aftermath import Aftermath, nets_in_dispute, under_heads
from referee.competitive.hindsight.uncovered import MAYBE_NOT_DEAD
from referee.competitive.points import answered
from referee.competitive.settlement import rule
from referee.competitive.situation import LIKELY, Situation
from referee.corrections.asking import id_of
from referee.events import SIDES, Doubt, Fact, Layout, Push, Side, Touch, opponent

# How likely a send is that the ruling does not call for, beside one that it does.
LAPSED, UNCALLED_FOR = 0.3, 0.01
OVERTURNED = 0.8  # a touch that only the players vouch for stays in doubt
SUREST = 0.99

Stroke = Touch | Push


def weighed(situation: Situation, after: Aftermath, observed: Sequence[Doubt], arrears: int) -> Situation:
    """With the chances of its faint touches as the mat leaves them. `arrears` is what the last round left unsent."""
    if after.net_sent is None or not _is_settled(after):
        return situation

    def fit(way: Situation) -> float:
        ruling = rule(way)
        owed, sent = ruling.sends.A - ruling.sends.B, under_heads(way, ruling, after).net_sent or 0
        if sent in (owed, owed + arrears, *nets_in_dispute(way, ruling)):
            return 1.0
        return LAPSED if min(0, owed) <= sent <= max(0, owed) else UNCALLED_FOR

    # What people have decided is laid over the result, and must not shift it.
    seen = replace(situation, overrule=replace(situation.overrule, taker=None, faults=None, sends=None))
    seen = _lone_take(seen, fit) if after.card_left else seen
    places = [(player, side) for player, side in product(SIDES, SIDES) if side != seen.owner]
    for player, side in places:
        seen = _hidden_fault(seen, player, side, observed, fit)
    # A fault that is found changes what the sends say of the others.
    for rising, (player, side) in product((True, False), places):
        seen = _whose(_fault(seen, player, side, fit, rising=rising), player, side, fit)
    return situation if seen.facts == situation.facts else answered(situation.with_facts(list(seen.facts)))


def borne_out(doubt: Doubt, owed: int, after: Aftermath) -> bool:
    """Had the read card lain hidden where the hand went, the players would not have sent for a fault."""
    return doubt.code in MAYBE_NOT_DEAD and _is_settled(after) and after.net_sent == owed != 0


def _is_settled(after: Aftermath) -> bool:
    return isinstance(after.view, Layout) and after.view.settled


def _posterior(chance: float, ratio: float) -> float:
    return min(chance * ratio / (chance * ratio + 1 - chance), SUREST)


def _with(situation: Situation, old: Sequence[Fact], new: Sequence[Fact]) -> Situation:
    return situation.with_facts([*(fact for fact in situation.facts if fact not in old), *new])


def _strokes(situation: Situation) -> Iterator[Stroke]:
    for fact in situation.facts:
        if isinstance(fact, Push) or (isinstance(fact, Touch) and fact.movement == "taking"):
            yield fact


def _in(situation: Situation, player: Side, side: Side) -> list[Stroke]:
    own = (each for each in _strokes(situation) if each.player == player and each.sure)
    return [each for each in own if situation.mat.lies(each.through if isinstance(each, Push) else each.poem) == side]


def _lone_take(situation: Situation, fit: Callable[[Situation], float]) -> Situation:
    """The card has gone, and only one hand came to it."""
    at_it = [each for each in _strokes(situation) if each.poem == situation.poem]
    first = at_it[0] if len({each.player for each in at_it}) == 1 else None
    if not isinstance(first, Touch) or first.raced or not first.sure:
        return situation
    taken = _with(situation, [first], [replace(first, sure=SUREST)])
    unsure = all(each.sure < situation.rules.doubtful_below for each in at_it)
    return taken if unsure and fit(taken) == 1 else situation


def _hidden_fault(
    situation: Situation, player: Side, side: Side, observed: Sequence[Doubt], fit: Callable[[Situation], float]
) -> Situation:
    """Where nothing could be seen of a touch, and it would explain the sends."""
    for doubt in observed:
        card = next((poem for poem in doubt.poems if situation.mat.lies(poem) == side), None)
        if (
            card
            and doubt.player in (None, player)
            and situation.overrule.answer(id_of(observation(doubt))) is not False
        ):
            touched = _with(situation, [], [Touch(doubt.time_s, player, card, sure=OVERTURNED)])
            if fit(touched) == 1 > fit(situation):
                return touched
    return situation


def _fault(
    situation: Situation, player: Side, side: Side, fit: Callable[[Situation], float], *, rising: bool
) -> Situation:
    strokes = _in(situation, player, side)
    best = max(strokes, key=lambda each: each.sure, default=None)
    if not best or not situation.rules.faint_chance <= best.sure < situation.rules.doubtful_below:
        return situation
    ratio = fit(_with(situation, [best], [replace(best, sure=1.0)])) / fit(_with(situation, strokes, []))
    if rising and ratio > 1 and best.sure != OVERTURNED:
        sure = min(_posterior(best.sure, ratio), SUREST if best.sure >= LIKELY else OVERTURNED)
        return _with(situation, [best], [replace(best, sure=sure)])
    # Players miss faults, so their silence undoes none that was seen.
    if not rising and ratio < 1 and best.sure < LIKELY:
        return _with(situation, strokes, [replace(each, sure=_posterior(each.sure, ratio)) for each in strokes])
    return situation


def _whose(situation: Situation, player: Side, side: Side, fit: Callable[[Situation], float]) -> Situation:
    """Nobody accepts a card for the other's fault."""
    rules = situation.rules
    strokes = [each for each in _in(situation, player, side) if rules.doubtful(each.player_sure)]
    if not strokes or fit(situation) < 1:
        return situation
    theirs = _with(situation, strokes, [replace(each, player=opponent(player), hand=None) for each in strokes])
    if fit(theirs) > UNCALLED_FOR:
        return situation
    surer = [replace(each, player_sure=_posterior(each.player_sure, 1 / UNCALLED_FOR)) for each in strokes]
    return _with(situation, strokes, surer)
