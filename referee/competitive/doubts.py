"""Which doubts matter. Each is tried the other way, and is reported only if the ruling then changes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from referee.competitive.points import Point, flips, mistaken_identities, timings
from referee.competitive.settlement import Ruling, rule
from referee.competitive.situation import INSTANT_S, Situation, combined_s
from referee.corrections.asking import Outcome, hidden_touch, with_stakes
from referee.events import SIDES, Doubt, Push, Side, Touch, opponent
from referee.reasons import Reason, because


# A match is judged from its start after every round, and this is most of the work.
@lru_cache(maxsize=256)
def doubts(situation: Situation, observed: tuple[Doubt, ...]) -> tuple[Reason, ...]:
    return tuple(_doubts(situation, observed))


def _doubts(situation: Situation, observed: Sequence[Doubt]) -> Iterator[Reason]:
    ruling = rule(situation)

    def matters(other: Situation) -> bool:
        return rule(other).outcome != ruling.outcome

    def staked(point: Point, other: Situation) -> Reason:
        now, otherwise = _outcome(ruling), _outcome(rule(other))
        return with_stakes(point.doubt, *((now, otherwise) if point.is_so else (otherwise, now)))

    close = [staked(point, point.other) for point in _unanswered(situation) if matters(point.other)]
    yield from close
    doubtful = situation.rules.doubtful
    for point in chain(flips(situation, doubtful), mistaken_identities(situation, doubtful)):
        # A doubtful touch may matter only because it would also be a close one.
        others = chain([point.other], () if close else (retimed.other for retimed in _unanswered(point.other)))
        if other := next(filter(matters, others), None):
            yield staked(point, other)
    for doubt in observed:
        if not doubt.poems:
            yield observation(doubt)
        elif hidden := [_outcome(rule(other)) for other in _unseen_touches(situation, doubt) if matters(other)]:
            yield hidden_touch(observation(doubt), doubt.time_s, _outcome(ruling), hidden)
    for touch in situation.touches:
        if situation.territory(touch) is None:
            yield because("unknown_card", player=touch.player, card=touch.poem)
    if ruling.how == "tie" and isinstance(ruling.contact, Push) and ruling.contact.plus_minus_s:
        yield because("pushes_unclear")
    if ruling.how == "push" and isinstance(ruling.contact, Push) and _overtaken(situation, ruling.contact):
        yield because("push_overtaken", player=opponent(ruling.contact.player))


def _unanswered(situation: Situation) -> Iterator[Point]:
    for point in timings(situation):
        replies = point.doubt.ask.replies if point.doubt.ask else ()
        if all(situation.overrule.answer(reply.value["doubt"]) != reply.value["is"] for reply in replies):
            yield point


def _outcome(ruling: Ruling) -> Outcome:
    violators = {violation.player for violation in ruling.violations if violation.kind != "caution"}
    return Outcome(ruling.taker, vars(ruling.faults), violators)


def _overtaken(situation: Situation, push: Push) -> bool:
    """Two sweeps along one row look like one long push, and the second hides its touch among the flying cards."""
    pushed = {other.poem for other in situation.likely(Push) if other.player == push.player} - {push.poem}
    out = situation.exits.get(push.poem)
    return bool(push.plus_minus_s) and any(
        touch.player != push.player
        and touch.poem in pushed
        and (out is None or touch.time_s < out.time_s + combined_s(touch, out))
        for touch in situation.likely(Touch)
    )


def observation(doubt: Doubt) -> Reason:
    return because("observed", text=doubt.reason, kind=doubt.code, poems=doubt.poems)


def _unseen_touches(situation: Situation, doubt: Doubt) -> Iterator[Situation]:
    # Cards of one territory are all alike, but for the read card.
    kinds = {(situation.mat.lies(poem), poem == situation.poem): poem for poem in doubt.poems}
    first_s = min([situation.reading.time_s, *(fact.time_s for fact in situation.facts)]) - 2 * INSTANT_S
    players: Sequence[Side] = [doubt.player] if doubt.player else SIDES
    for player in players:
        for poem in kinds.values():
            yield situation.with_facts([*situation.facts, Touch(first_s, player, poem)])
