"""The points on which a round is uncertain: each as a question, with the round as it would be the other way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.competitive.interference import at_onset
from referee.competitive.situation import INSTANT_S, LIKELY, Situation, combined_s
from referee.corrections.asking import MOST_CARDS, together, whether, who_first
from referee.corrections.wording import worded
from referee.events import (
    SIDES,
    CardHitHand,
    CardOut,
    Collision,
    Fact,
    Obstruction,
    OverLine,
    Push,
    Touch,
    opponent,
    other_hand,
)
from referee.reasons import Ask, Reason, because

Contact = Touch | Push | CardHitHand
RACE = "too_close:A"  # whether A was first on the read card
# The code of the doubt about each kind of fact, and of its question.
CODES = {
    Touch: ("unsure_touch", "did_touch"),
    Push: ("unsure_push", "did_push"),
    CardOut: ("unsure_out", "did_go_out"),
    OverLine: ("unsure_line", "was_early"),
    Collision: ("unsure_collision", "did_collide"),
    CardHitHand: ("unsure_hit", "did_hit"),
    Obstruction: ("unsure_obstruction", "did_obstruct"),
}


class Point(NamedTuple):
    doubt: Reason
    other: Situation
    is_so: bool  # the answer with which the round is ruled for now


def _point(doubt: Reason, ask: Ask, other: Situation, is_so: bool) -> Point:
    return Point(replace(doubt, ask=ask), other, is_so)


def _card(situation: Situation, fact: Fact) -> int:
    """The one that a person would look at."""
    if isinstance(fact, Push) and fact.poem != situation.poem:
        return fact.through or fact.poem
    return int(getattr(fact, "poem", 0))


def _id(situation: Situation, code: str, fact: Fact) -> str:
    """The cards of one territory are all alike, but for the read card. So one stroke over them is one question."""
    card = _card(situation, fact)
    place = "read" if card == situation.poem else getattr(fact, "side", None) or situation.mat.lies(card) or card
    return ":".join(map(str, filter(None, (code, getattr(fact, "player", None), place))))


def _codes(situation: Situation, fact: Fact) -> tuple[str, str]:
    return CODES[Touch if isinstance(fact, Push) and fact.poem != situation.poem else type(fact)]


def _happening(situation: Situation, fact: Fact) -> str:
    return _id(situation, _codes(situation, fact)[0], fact)


def _hand(fact: Touch | Push | OverLine | CardHitHand) -> str:
    return f"unsure_hand:{fact.player}:{fact.hand}"


def flips(situation: Situation, doubtful: Callable[[float], bool]) -> Iterator[Point]:
    """The round with doubtful facts that happened left out, or with ones that did not put in."""
    unsure = sorted((fact for fact in situation.facts if doubtful(fact.sure)), key=lambda fact: -fact.sure)
    for likely in (True, False):
        for group in _groups(situation, [fact for fact in unsure if (fact.sure >= LIKELY) == likely]):
            fact, (code, question) = group[0], _codes(situation, group[0])
            own, player, card = _happening(situation, fact), getattr(fact, "player", ""), _card(situation, fact)
            cards = tuple({_card(situation, each): 0 for each in unsure if _happening(situation, each) == own})
            asked = worded(question, player=player, card=card)
            if question == "did_touch" and len(cards) > 1:
                asked = worded("did_touch_any", player=player, poems=cards[:MOST_CARDS])
            at_s = situation.reading.time_s if isinstance(fact, OverLine) else fact.time_s
            other = _changed(situation, group, (replace(fact, sure=float(not likely)) for fact in group))
            doubt = because(code, player=player, card=card, percent=round(100 * fact.sure))
            yield _point(doubt, whether(own, asked, at_s, card), other, likely)


def mistaken_identities(situation: Situation, doubtful: Callable[[float], bool]) -> Iterator[Point]:
    """The round with doubtful strokes given to the other player, or to the other hand."""
    likely = [fact for fact in situation.facts if fact.sure >= LIKELY]
    for group in _groups(situation, [fact for fact in likely if doubtful(getattr(fact, "player_sure", 1))]):
        first, *_ = strokes = [fact for fact in group if isinstance(fact, Touch | Push)]
        player, card = first.player, _card(situation, first)
        doubt = because("unsure_player", player=player, other=opponent(player), percent=round(100 * first.player_sure))
        ask = whether(
            _id(situation, doubt.code, first), worded("was_theirs", player=player, card=card), first.time_s, card
        )
        yield _point(doubt, ask, _changed(situation, group, map(_the_opponents, strokes)), True)
    handed: list[Fact] = [f for f in likely if getattr(f, "hand", None) and doubtful(getattr(f, "hand_sure", 1))]
    for group in _groups(situation, handed):
        one, *_ = hands = [fact for fact in group if isinstance(fact, Contact | OverLine)]
        swapped = (replace(fact, hand=fact.hand and other_hand(fact.hand)) for fact in hands)
        doubt = because("unsure_hand", player=one.player, percent=round(100 * one.hand_sure))
        question = worded("used_hand", player=one.player, hand=one.hand or "")
        ask = whether(_hand(one), question, one.time_s, _card(situation, one))
        yield _point(doubt, ask, _changed(situation, group, swapped), True)


def _the_opponents(stroke: Touch | Push) -> Touch | Push:
    # Left and right were told for the wrong person, so they say nothing about the right one.
    return replace(stroke, player=opponent(stroke.player), hand=None)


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


def timings(situation: Situation) -> Iterator[Point]:
    """The round with times that overlap put in the other order."""
    yield from _races(situation, _aimed(situation))
    yield from _races(situation, [push for push in situation.likely(Push) if push.poem == situation.poem][::-1])
    for out, contact, own in _near_the_line(situation):
        inside = contact.time_s <= out.time_s
        question = worded("was_inside", player=contact.player, card=out.poem)
        doubt = because("too_close_to_out", player=contact.player, card=out.poem)
        other = _changed(situation, [out], [_gone(out, contact, inside=not inside)])
        yield _point(doubt, whether(own, question, contact.time_s, out.poem), other, inside)
    for line in situation.likely(OverLine):
        if at_onset(line, situation) == "unsure":
            slack_ms = round(1000 * combined_s(line, situation.reading))
            doubt = because("maybe_early", player=line.player, plus_minus_ms=slack_ms)
            ask = whether(
                f"maybe_early:{line.player}", worded("was_early", player=line.player), situation.reading.time_s
            )
            yield _point(doubt, ask, replace(situation, presumed_early=line.player), False)


def _near_the_line(situation: Situation) -> Iterator[tuple[CardOut, Contact, str]]:
    contacts: list[Contact] = [*situation.likely(Touch), *situation.likely(Push), *situation.likely(CardHitHand)]
    for out in situation.likely(CardOut):
        for contact in contacts:
            if contact.poem == out.poem and abs(contact.time_s - out.time_s) < combined_s(contact, out):
                yield out, contact, f"too_close_to_out:{contact.player}:{out.poem}"


def _gone(out: CardOut, contact: Contact, *, inside: bool) -> CardOut:
    return replace(out, time_s=contact.time_s + (INSTANT_S if inside else -INSTANT_S))


def _aimed(situation: Situation) -> list[Touch]:
    touches = situation.likely(Touch)
    return [each for each in touches if (each.poem, each.movement, each.part) == (situation.poem, "taking", "hand")]


def _races(situation: Situation, strokes: Sequence[Touch | Push]) -> Iterator[Point]:
    a, b = (next((stroke for stroke in strokes if stroke.player == side), None) for side in SIDES)
    if not a or not b or not (slack_s := combined_s(a, b)):
        return
    doubt = because("too_close", gap_ms=round(1000 * abs(a.time_s - b.time_s)), plus_minus_ms=round(1000 * slack_s))
    if isinstance(a, Touch):  # of two pushes, the first is not always the one that counts
        doubt = replace(doubt, ask=who_first(RACE, situation.poem, ("A", a.time_s), ("B", b.time_s)))
    for stroke in (a, b):
        other = _changed(situation, [stroke], [replace(stroke, time_s=stroke.time_s - slack_s)])
        yield Point(doubt, other, stroke is b)


def answered(situation: Situation) -> Situation:
    """With the facts that people have settled."""
    if not situation.overrule.answered:
        return situation
    settled = situation
    # A stroke that is given to the other player is asked about again, as theirs.
    for step in (_happened, _identified, _happened, _timed):
        settled = step(settled)
    return replace(settled, answered=settled != situation)


def _happened(situation: Situation) -> Situation:
    facts, told = [], set()
    for fact in sorted(situation.facts, key=lambda fact: -fact.sure):
        is_so = situation.overrule.answer(own := _happening(situation, fact))
        if is_so is not None and situation.rules.doubtful(fact.sure):
            fact = replace(fact, sure=float(is_so and (fact.sure >= LIKELY or own not in told)))
            told.add(own)
        facts.append(fact)
    return situation.with_facts(facts) if told else situation


def _identified(situation: Situation) -> Situation:
    said, doubtful, facts = situation.overrule, situation.rules.doubtful, list[Fact]()
    for fact in situation.facts:
        if isinstance(fact, Touch | Push) and doubtful(fact.player_sure):
            theirs = said.answer(_id(situation, "unsure_player", fact))
            fact = fact if theirs is None else replace(fact if theirs else _the_opponents(fact), player_sure=1.0)
        if isinstance(fact, Contact | OverLine) and fact.hand and doubtful(fact.hand_sure):
            same = said.answer(_hand(fact))
            hand = fact.hand if same else other_hand(fact.hand)
            fact = fact if same is None else replace(fact, hand=hand, hand_sure=1.0)
        facts.append(fact)
    return situation.with_facts(facts)


def _timed(situation: Situation) -> Situation:
    said = situation.overrule
    a, b = (next((touch for touch in _aimed(situation) if touch.player == side), None) for side in SIDES)
    if a and b and (first := said.answer(RACE)) is not None:
        winner, loser = (a, b) if first else (b, a)
        time_s = min(winner.time_s, loser.time_s - situation.rules.tie_s - 2 * INSTANT_S)
        situation = _changed(situation, [winner], [replace(winner, time_s=time_s)])
    elif a and b and said.answer(together(RACE)):
        situation = _changed(situation, [a, b], [replace(each, time_s=min(a.time_s, b.time_s)) for each in (a, b)])
    for out, contact, own in list(_near_the_line(situation)):
        if said.answer(own) == (not contact.time_s <= out.time_s) and out in situation.facts:
            situation = _changed(situation, [out], [_gone(out, contact, inside=bool(said.answer(own)))])
    for side in SIDES:
        if said.answer(f"maybe_early:{side}"):
            situation = replace(situation, presumed_early=side)
    return situation
