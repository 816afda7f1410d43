"""Which doubts matter. Each is tried the other way, and is reported only if the ruling then changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from referee.competitive.interference import at_onset
from referee.competitive.settlement import rule
from referee.competitive.situation import INSTANT_S, LIKELY, Situation, combined_s
from referee.events import (
    SIDES,
    CardHitHand,
    CardOut,
    Collision,
    Doubt,
    Fact,
    Obstruction,
    OverLine,
    Push,
    Side,
    Touch,
    opponent,
    other_hand,
)
from referee.reasons import Reason, because

Alternative = tuple[Reason, Situation]
CODES = {
    Touch: "unsure_touch",
    Push: "unsure_push",
    CardOut: "unsure_out",
    OverLine: "unsure_line",
    Collision: "unsure_collision",
    CardHitHand: "unsure_hit",
    Obstruction: "unsure_obstruction",
}


# A match is judged from its start after every round, and this is most of the work.
@lru_cache(maxsize=256)
def doubts(situation: Situation, observed: tuple[Doubt, ...]) -> tuple[Reason, ...]:
    return tuple(_doubts(situation, observed))


def _doubts(situation: Situation, observed: Sequence[Doubt]) -> Iterator[Reason]:
    ruling = rule(situation)
    outcome = ruling.outcome

    def matters(other: Situation) -> bool:
        return rule(other).outcome != outcome

    close = [reason for reason, other in _timings(situation) if matters(other)]
    yield from close
    doubtful = situation.rules.doubtful
    for reason, other in chain(flips(situation, doubtful), mistaken_identities(situation, doubtful)):
        # A doubtful touch may matter only because it would also be a close one.
        if matters(other) or (not close and any(matters(retimed) for _, retimed in _timings(other))):
            yield reason
    for doubt in observed:
        if not doubt.poems or any(map(matters, _unseen_touches(situation, doubt))):
            yield observation(doubt)
    for touch in situation.touches:
        if situation.territory(touch) is None:
            yield because("unknown_card", player=touch.player, card=touch.poem)
    if ruling.how == "tie" and isinstance(ruling.contact, Push) and ruling.contact.plus_minus_s:
        yield because("pushes_unclear")
    if ruling.how == "push" and isinstance(ruling.contact, Push) and _overtaken(situation, ruling.contact):
        yield because("push_overtaken", player=opponent(ruling.contact.player))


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


def flips(situation: Situation, doubtful: Callable[[float], bool]) -> Iterator[Alternative]:
    """The round with doubtful facts that happened left out, or with ones that did not put in."""
    for likely in (True, False):
        unsure = [fact for fact in situation.facts if doubtful(fact.sure) and (fact.sure >= LIKELY) == likely]
        for group in _groups(situation, unsure):
            fact = max(group, key=lambda fact: fact.sure)
            player, card = getattr(fact, "player", ""), getattr(fact, "poem", 0)
            reason = because(CODES[type(fact)], player=player, card=card, percent=round(100 * fact.sure))
            yield reason, _changed(situation, group, (replace(fact, sure=float(not likely)) for fact in group))


def mistaken_identities(situation: Situation, doubtful: Callable[[float], bool]) -> Iterator[Alternative]:
    """The round with doubtful strokes given to the other player, or to the other hand."""
    likely = [fact for fact in situation.facts if fact.sure >= LIKELY]
    for group in _groups(situation, [fact for fact in likely if doubtful(getattr(fact, "player_sure", 1))]):
        strokes = [fact for fact in group if isinstance(fact, Touch | Push)]
        player, percent = strokes[0].player, round(100 * strokes[0].player_sure)
        # Left and right were told for the wrong person, so they say nothing about the right one.
        theirs = (replace(fact, player=opponent(fact.player), hand=None) for fact in strokes)
        reason = because("unsure_player", player=player, other=opponent(player), percent=percent)
        yield reason, _changed(situation, group, theirs)
    handed: list[Fact] = [f for f in likely if getattr(f, "hand", None) and doubtful(getattr(f, "hand_sure", 1))]
    for group in _groups(situation, handed):
        hands = [fact for fact in group if isinstance(fact, Touch | Push | OverLine | CardHitHand)]
        swapped = (replace(fact, hand=fact.hand and other_hand(fact.hand)) for fact in hands)
        reason = because("unsure_hand", player=hands[0].player, percent=round(100 * hands[0].hand_sure))
        yield reason, _changed(situation, group, swapped)


def _groups(situation: Situation, facts: list[Fact]) -> Iterator[list[Fact]]:
    """Each fact alone, then those that may be wrong together: the cards of one stroke back each other up in vain."""
    groups: dict[object, list[Fact]] = {index: [fact] for index, fact in enumerate(facts)}
    for fact in facts:
        player, poem = getattr(fact, "player", None), getattr(fact, "poem", 0)
        place = getattr(fact, "side", None) or situation.mat.lies(poem)
        for key in ((player,), (player, place), (player, "hand", getattr(fact, "hand", None)), "all"):
            groups.setdefault(key, []).append(fact)
    yield from {tuple(map(id, group)): group for group in groups.values()}.values()


def _changed(situation: Situation, old: Sequence[Fact], new: Iterable[Fact]) -> Situation:
    gone = set(map(id, old))
    return situation.with_facts([*(fact for fact in situation.facts if id(fact) not in gone), *new])


def _timings(situation: Situation) -> Iterator[Alternative]:
    """The round with times that overlap put in the other order."""
    yield from _races(situation, [touch for touch in situation.likely(Touch) if _takes_aim(situation, touch)])
    yield from _races(situation, [push for push in situation.likely(Push) if push.poem == situation.poem][::-1])
    contacts: list[Touch | Push | CardHitHand]
    contacts = [*situation.likely(Touch), *situation.likely(Push), *situation.likely(CardHitHand)]
    for out in situation.likely(CardOut):
        for contact in contacts:
            if contact.poem == out.poem and abs(contact.time_s - out.time_s) < combined_s(contact, out):
                time_s = contact.time_s + (INSTANT_S if out.time_s < contact.time_s else -INSTANT_S)
                reason = because("too_close_to_out", player=contact.player, card=out.poem)
                yield reason, _changed(situation, [out], [replace(out, time_s=time_s)])
    for line in situation.likely(OverLine):
        if at_onset(line, situation) == "unsure":
            slack_ms = round(1000 * combined_s(line, situation.reading))
            reason = because("maybe_early", player=line.player, plus_minus_ms=slack_ms)
            yield reason, replace(situation, presumed_early=line.player)


def _takes_aim(situation: Situation, touch: Touch) -> bool:
    return (touch.poem, touch.movement, touch.part) == (situation.poem, "taking", "hand")


def _races(situation: Situation, strokes: Sequence[Touch | Push]) -> Iterator[Alternative]:
    a, b = (next((stroke for stroke in strokes if stroke.player == side), None) for side in SIDES)
    if not a or not b or not (slack_s := combined_s(a, b)):
        return
    reason = because("too_close", gap_ms=round(1000 * abs(a.time_s - b.time_s)), plus_minus_ms=round(1000 * slack_s))
    for stroke in (a, b):
        yield reason, _changed(situation, [stroke], [replace(stroke, time_s=stroke.time_s - slack_s)])


def _unseen_touches(situation: Situation, doubt: Doubt) -> Iterator[Situation]:
    # Cards of one territory are all alike, but for the read card.
    kinds = {(situation.mat.lies(poem), poem == situation.poem): poem for poem in doubt.poems}
    first_s = min([situation.reading.time_s, *(fact.time_s for fact in situation.facts)]) - 2 * INSTANT_S
    players: Sequence[Side] = [doubt.player] if doubt.player else SIDES
    for player in players:
        for poem in kinds.values():
            yield situation.with_facts([*situation.facts, Touch(first_s, player, poem)])
