"""Who got the read card, before any interference is weighed (Articles 17 to 20 and 22)."""

from dataclasses import dataclass
from typing import Literal

from referee.competitive.situation import INSTANT_S, Situation
from referee.events import SIDES, Push, Side, Touch, opponent
from referee.reasons import Reason, because

How = Literal["touch", "push", "tie", "awarded"]


@dataclass(frozen=True)
class TakeRuling:
    taker: Side | None
    how: How | None
    reasons: tuple[Reason, ...]
    contact: Touch | Push | None = None  # the one that decided it


def take(situation: Situation) -> TakeRuling:
    owner, poem = situation.owner, situation.poem
    if owner is None:
        return TakeRuling(None, None, (because("dead_card"),))
    if poem in situation.mat.missing | situation.mat.misplaced:
        code = "missing" if poem in situation.mat.missing else "misplaced"
        return TakeRuling(opponent(owner), "awarded", (because(code, player=opponent(owner)),))
    if direct := [touch for touch in situation.touches if touch.poem == poem]:
        return _direct(situation, direct, owner)
    out = situation.exits.get(poem)
    if out and out.outside_force:
        return TakeRuling(owner, "awarded", (because("outside_force", player=owner),))
    pushes = _pushes(situation)
    if pushes and (out or situation.card_left):
        return _pushed(situation, pushes, owner)
    if presumed := situation.presumed_taker:
        return TakeRuling(presumed, "touch", (because("unseen_take", player=presumed),))
    pushers = sorted({push.player for push in pushes})
    return TakeRuling(None, None, tuple(because("push_fell_short", player=player) for player in pushers))


def _pushes(situation: Situation) -> list[Push]:
    pushes = (push for push in situation.likely(Push) if push.poem == situation.poem and push.part == "hand")
    return [push for push in pushes if situation.inside(push.poem, push.time_s)]


def _direct(situation: Situation, direct: list[Touch], owner: Side) -> TakeRuling:
    first = direct[0]
    player, other = first.player, opponent(first.player)
    rival = next((touch for touch in direct if touch.player == other), None)
    if rival and rival.time_s - first.time_s <= situation.rules.tie_s + INSTANT_S:
        return TakeRuling(owner, "tie", (because("tie", player=owner),), first if player == owner else rival)
    if any(push.player == other and push.time_s < first.time_s for push in _pushes(situation)):
        return TakeRuling(player, "touch", (because("direct_beats_push", player=player, other=other),), first)
    return TakeRuling(player, "touch", (because("direct_take", player=player),), first)


def _pushed(situation: Situation, pushes: list[Push], owner: Side) -> TakeRuling:
    own = {side: [push for push in pushes if push.player == side] for side in SIDES}
    if own["A"] and own["B"]:
        player, code = _better_push(situation, own["A"], own["B"])
    else:
        player, code = pushes[0].player, "push_take"
    if player is None:
        return TakeRuling(owner, "tie", (because("push_tie", player=owner),), own[owner][0])
    reasons = [because(code, player=player)]
    for touch in situation.likely(Touch):
        if (touch.poem, touch.player, touch.movement, touch.part) == (
            situation.poem,
            opponent(player),
            "taking",
            "hand",
        ):
            reasons.append(because("too_late", player=touch.player))
            break
    return TakeRuling(player, "push", tuple(reasons), own[player][0])


def _better_push(situation: Situation, by_a: list[Push], by_b: list[Push]) -> tuple[Side | None, str]:
    rules, a, b = situation.rules, by_a[-1], by_b[-1]
    out = situation.exits.get(situation.poem)
    if _angle_deg(a.direction_deg, b.direction_deg) <= rules.same_direction_deg:
        lead = min(push.distance_mm for push in by_b) - min(push.distance_mm for push in by_a)
        margin, code = rules.same_distance_mm, "nearer_push"
    elif out and out.direction_deg is not None:
        lead = _angle_deg(b.direction_deg, out.direction_deg) - _angle_deg(a.direction_deg, out.direction_deg)
        margin, code = rules.same_direction_deg / 2, "final_push"
    else:
        lead, margin, code = a.time_s - b.time_s, rules.tie_s + INSTANT_S, "final_push"
    return (None if abs(lead) <= margin else "A" if lead > 0 else "B"), code


def _angle_deg(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)
