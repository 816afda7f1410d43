"""Whose hand is lowest, and the other ways in which the hands may really have fallen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from math import hypot

from referee.competitive.situation import INSTANT_S, LIKELY
from referee.crowd.rules import CrowdRules
from referee.crowd.wording import because
from referee.events import Doubt, HandOn
from referee.reasons import Reason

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


def otherwise(hands: Hands, poem: int, rules: CrowdRules, seats: Sequence[str]) -> Iterator[tuple[Reason, Hands]]:
    """Each doubt about the hands, with the round as it would be if that doubt went the other way."""
    for hand in hands:
        if rules.doubtful(hand.sure):
            reason = because("unsure_touch", player=hand.player, card=hand.poem, percent=round(100 * hand.sure))
            # One stroke over several wrong cards may have missed them all.
            stroke = [
                other
                for other in hands
                if other.player == hand.player and rules.doubtful(other.sure) and poem not in (hand.poem, other.poem)
            ]
            for group in ([hand], stroke):
                flipped = _changed(hands, group, sure=float(hand.sure < LIKELY))
                yield reason, flipped
                yield from ((reason, raced) for _, raced in _races(flipped, poem) if hand.sure < LIKELY)
        if hand.sure >= LIKELY and hand.player_sure < rules.doubtful_below:
            for other in hand.or_players or [seat for seat in seats if seat != hand.player]:
                reason = because(
                    "unsure_player", player=hand.player, other=other, percent=round(100 * hand.player_sure)
                )
                yield reason, _changed(hands, [hand], player=other)
        if hand.beneath and rules.doubtful(hand.beneath_sure):
            percent = round(100 * hand.beneath_sure)
            reason = because("unsure_lowest", player=hand.player, other=hand.beneath[0], percent=percent)
            flipped = _changed(hands, [hand], beneath_sure=float(hand.beneath_sure < LIKELY))
            yield reason, flipped
            yield from ((reason, raced) for _, raced in _races(flipped, poem))
    yield from _races(hands, poem)


def unseen(hands: Hands, doubt: Doubt, seats: Sequence[str]) -> Iterator[Hands]:
    """The round with each of the touches that a blocked view may have hidden."""
    first_s = min((hand.time_s for hand in hands), default=doubt.time_s) - 1
    for seat in seats:
        if doubt.player in (None, seat[0]):
            yield from ((HandOn(first_s, seat, poem), *hands) for poem in doubt.poems)


def _races(hands: Hands, poem: int) -> Iterator[tuple[Reason, Hands]]:
    for one, other in permutations([hand for hand in hands if hand.poem == poem and hand.sure >= LIKELY], 2):
        if one.player != other.player and (slack_s := hypot(one.plus_minus_s, other.plus_minus_s)):
            gap_ms = round(1000 * abs(one.time_s - other.time_s))
            reason = because("too_close", gap_ms=gap_ms, plus_minus_ms=round(1000 * slack_s))
            yield reason, _changed(hands, [one], time_s=one.time_s - slack_s)


def _changed(hands: Hands, which: Sequence[HandOn], **fields: float | str) -> Hands:
    return tuple(replace(hand, **fields) if hand in which else hand for hand in hands)  # type: ignore[arg-type]
