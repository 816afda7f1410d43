"""Otetsuki: the playing hand on a card of a territory that does not hold the read card (Articles 23 and 24)."""

from dataclasses import dataclass

from referee.competitive.situation import Situation
from referee.events import CardHitHand, Collision, Side, Touch, opponent
from referee.reasons import Reason, because

# A knocked hand falls, and a pressing one lifts, well within this time. A touch further off is another movement.
COLLISION_S = 1.0


@dataclass(frozen=True)
class Fault:
    player: Side
    territory: Side
    reason: Reason
    touch: Touch | None = None  # None if the hand itself went for no card


def faults(situation: Situation) -> list[Fault]:
    """At most one for each player in each territory, before any is voided."""
    found: dict[tuple[Side, Side], Fault] = {}

    def charge(fact: Touch | CardHitHand, player: Side, code: str) -> None:
        side = situation.territory(fact)
        if side and side != situation.owner and situation.playing_hand(fact):
            reason = because(code, player=player, other=opponent(player), side=side)
            touch = fact if isinstance(fact, Touch) and fact.player == player else None
            found.setdefault((player, side), Fault(player, side, reason, touch))

    for touch in situation.touches:
        charge(touch, touch.player, "fault")
    for hit in situation.likely(CardHitHand):
        if not hit.resting and situation.inside(hit.poem, hit.time_s):
            charge(hit, hit.player, "fault_by_card")
    for collision in situation.likely(Collision):
        if shared := _shared_touch(situation, collision):
            charge(
                shared, collision.player, "fault_by_landing" if collision.effect == "landed" else "fault_by_deflecting"
            )
    return list(found.values())


def _shared_touch(situation: Situation, collision: Collision) -> Touch | None:
    theirs = [touch for touch in situation.touches if touch.player != collision.player]
    if collision.effect == "deflected":
        return next((touch for touch in theirs if 0 <= touch.time_s - collision.time_s <= COLLISION_S), None)
    if collision.effect == "landed":
        return next((touch for touch in reversed(theirs) if 0 <= collision.time_s - touch.time_s <= COLLISION_S), None)
    return None
