"""Who has won once a round is over, where a side must be emptied."""

from typing import NamedTuple

from referee.events import SIDES, Side, opponent
from referee.players import ByPlayer
from referee.reasons import Reason, because


class Ending(NamedTuple):
    winner: Side | None
    reasons: list[Reason]
    questions: list[Reason]


def emptied(counts: ByPlayer[int]) -> Side | None:
    return next((side for side in SIDES if not counts[side] and counts[opponent(side)]), None)


def result(cards: ByPlayer[int], unsent: int, *, last: bool, settled: bool) -> Ending:
    """`unsent` is what was owed from A to B, and not sent. `last` if nobody plays on: if they do, it merely lapsed.

    On camera, a winner who does not bother to send looks just like a take given to the other player. So the result is
    held until a person has decided or confirmed the round, which `settled` says.
    """
    moved = max(-cards.B, min(unsent, cards.A))
    empty, ruled = emptied(cards), emptied(ByPlayer(cards.A - moved, cards.B + moved))
    if empty == ruled or not (empty or last):
        return Ending(empty, [because("win", player=empty)] if empty else [], [])
    if settled:
        return Ending(ruled, [because("win_as_ruled", player=ruled)] if ruled else [], [])
    if empty:
        return Ending(None, [], [because("final_send", side=empty, other=opponent(empty))])
    return Ending(None, [], [because("winning_send", player="A" if unsent > 0 else "B")])
