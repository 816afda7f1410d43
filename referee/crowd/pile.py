"""Whose hand is lowest, and the other ways in which the hands may really have fallen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import hypot
from typing import NamedTuple

from referee.competitive.situation import INSTANT_S, LIKELY
from referee.corrections.answers import answer_to
from referee.corrections.asking import together, whether, who_first
from referee.corrections.wording import worded
from referee.crowd.rules import CrowdRules
from referee.crowd.wording import because
from referee.events import Doubt, HandOn
from referee.reasons import Reason, Value

Hands = tuple[HandOn, ...]


def lowest(hands: Iterable[HandOn], tie_s: float) -> Hands:
    """Of hands on one card, the lowest, or those that tie. What is seen of the pile outranks the clock."""
    in_order = sorted(hands, key=lambda hand: hand.time_s)
    on_top = {seat for hand in in_order if hand.beneath_sure >= LIKELY for seat in hand.beneath}
    first: dict[str, HandOn] = {}
    for hand in [hand for hand in in_order if hand.player not in on_top] or in_order:
        first.setdefault(hand.player, hand)
    earliest_s = min((hand.time_s for hand in first.values()), default=0.0)
    return tuple(hand for hand in first.values() if hand.time_s - earliest_s <= tie_s + INSTANT_S / 2)


class Point(NamedTuple):
    doubt: Reason
    other: Hands  # the round as it would be the other way
    is_so: bool  # the answer with which it is ruled for now


def otherwise(hands: Hands, poem: int, rules: CrowdRules, seats: Sequence[str]) -> Iterator[Point]:
    """Each doubt about the hands."""
    for hand in hands:
        who: dict[str, Value] = {"player": hand.player, "card": hand.poem}
        if rules.doubtful(hand.sure):
            ask = whether(_touch(hand, poem), worded("did_touch", **who), hand.time_s, hand.poem)
            reason = replace(because("unsure_touch", **who, percent=round(100 * hand.sure)), ask=ask)
            # One stroke over several wrong cards may have missed them all.
            stroke = [
                other
                for other in hands
                if other.player == hand.player and rules.doubtful(other.sure) and poem not in (hand.poem, other.poem)
            ]
            for group in ([hand], stroke):
                flipped = _changed(hands, group, sure=float(hand.sure < LIKELY))
                yield Point(reason, flipped, hand.sure >= LIKELY)
                yield from (Point(reason, raced.other, False) for raced in _races(flipped, poem) if hand.sure < LIKELY)
        if hand.sure >= LIKELY and hand.player_sure < rules.doubtful_below:
            for other in _others(hand, seats):
                ask = whether(
                    _whose(hand, poem, other), worded("was_others", **who, other=other), hand.time_s, hand.poem
                )
                percent = round(100 * hand.player_sure)
                reason = replace(because("unsure_player", player=hand.player, other=other, percent=percent), ask=ask)
                yield Point(reason, _changed(hands, [hand], player=other), False)
        if hand.beneath and rules.doubtful(hand.beneath_sure):
            pair: dict[str, Value] = {"player": hand.player, "other": hand.beneath[0]}
            ask = whether(_under(hand), worded("was_lowest", **pair), hand.time_s, hand.poem)
            reason = replace(because("unsure_lowest", **pair, percent=round(100 * hand.beneath_sure)), ask=ask)
            flipped = _changed(hands, [hand], beneath_sure=float(hand.beneath_sure < LIKELY))
            for other_way in (flipped, *(raced.other for raced in _races(flipped, poem))):
                yield Point(reason, other_way, hand.beneath_sure >= LIKELY)
    yield from _races(hands, poem)


def _others(hand: HandOn, seats: Sequence[str]) -> Sequence[str]:
    return hand.or_players or [seat for seat in seats if seat != hand.player]


def _touch(hand: HandOn, poem: int) -> str:
    return f"unsure_touch:{hand.player}:{'read' if hand.poem == poem else hand.side or 'other'}"


def _whose(hand: HandOn, poem: int, other: str) -> str:
    return f"unsure_player:{_touch(hand, poem).partition(':')[2]}:{other}"


def _under(hand: HandOn) -> str:
    return f"unsure_lowest:{hand.player}"


def _race(one: HandOn, other: HandOn) -> str:
    return f"too_close:{one.player}:{other.player}"


def answered(hands: Hands, poem: int, rules: CrowdRules, seats: Sequence[str], said: Mapping[str, bool]) -> Hands:
    """With the facts that people have settled."""

    def touched(hand: HandOn) -> HandOn:
        is_so = answer_to(said, _touch(hand, poem))
        return replace(hand, sure=float(is_so)) if is_so is not None and rules.doubtful(hand.sure) else hand

    def settled(hand: HandOn) -> HandOn:
        if (under := answer_to(said, _under(hand))) is not None and rules.doubtful(hand.beneath_sure):
            hand = replace(hand, beneath_sure=float(under))
        theirs = [other for other in _others(hand, seats) if answer_to(said, _whose(hand, poem, other))]
        if theirs and hand.player_sure < rules.doubtful_below:
            return touched(replace(touched(hand), player=theirs[0], player_sure=1.0))
        return touched(hand)

    found = list(map(settled, hands))
    for at, other_at in permutations([at for at, hand in enumerate(found) if hand.poem == poem], 2):
        one, other = found[at], found[other_at]
        if said.get(_race(one, other)) or said.get(_race(other, one)) is False:
            found[at] = replace(one, time_s=min(one.time_s, other.time_s - rules.tie_s - 2 * INSTANT_S))
        elif said.get(together(_race(one, other))) or said.get(together(_race(other, one))):
            found[at] = replace(one, time_s=min(one.time_s, other.time_s))
    return tuple(found)


def unseen(hands: Hands, doubt: Doubt, seats: Sequence[str]) -> Iterator[Hands]:
    """The round with each of the touches that a blocked view may have hidden."""
    first_s = min((hand.time_s for hand in hands), default=doubt.time_s) - 1
    for seat in seats:
        if doubt.player in (None, seat[0]):
            yield from ((HandOn(first_s, seat, poem), *hands) for poem in doubt.poems)


def _races(hands: Hands, poem: int) -> Iterator[Point]:
    for one, other in permutations([hand for hand in hands if hand.poem == poem and hand.sure >= LIKELY], 2):
        if one.player != other.player and (slack_s := hypot(one.plus_minus_s, other.plus_minus_s)):
            a, b = sorted((one, other), key=lambda hand: hand.player)
            ask = who_first(_race(a, b), poem, (a.player, a.time_s), (b.player, b.time_s))
            gap_ms = round(1000 * abs(one.time_s - other.time_s))
            reason = replace(because("too_close", gap_ms=gap_ms, plus_minus_ms=round(1000 * slack_s)), ask=ask)
            yield Point(reason, _changed(hands, [one], time_s=one.time_s - slack_s), one is b)


def _changed(hands: Hands, which: Sequence[HandOn], **fields: float | str) -> Hands:
    return tuple(replace(hand, **fields) if hand in which else hand for hand in hands)  # type: ignore[arg-type]
