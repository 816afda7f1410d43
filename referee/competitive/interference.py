"""False starts, obstruction and the other hand (Articles 13 and 21)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from referee.competitive.situation import Situation, combined_s
from referee.competitive.takes import TakeRuling
from referee.events import SIDES, Obstruction, OverLine, Push, Side, Touch
from referee.reasons import Reason, because


@dataclass(frozen=True)
class Violation:
    player: Side
    kind: Literal["false_start", "wrong_hand", "obstruction", "caution", "warning", "expulsion"]
    reason: Reason
    interferes: bool = False  # costs the take, and voids the opponent's faults


def at_onset(line: OverLine, situation: Situation) -> Literal["inside", "unsure", "clear"]:
    reading = situation.reading
    early_s, stayed_s = reading.time_s - line.time_s, line.until_s - reading.time_s
    slack_s = combined_s(line, reading)
    if reading.plus_minus_s > situation.rules.false_start_onset_s:
        # Every fair stroke starts within so vague an onset, so only one before the stated time raises a question.
        return "unsure" if early_s > 0 and stayed_s > -slack_s else "clear"
    if early_s > slack_s and stayed_s >= slack_s:
        return "inside"
    return "unsure" if early_s > -slack_s and stayed_s > -slack_s else "clear"


def violations(situation: Situation, take: TakeRuling) -> Iterator[Violation]:
    for player in SIDES:
        yield from _early(situation, player)
        if any(fact.player == player for fact in situation.likely(Obstruction)):
            yield Violation(player, "obstruction", because("obstruction", player=player), interferes=True)
        elif player == moved_out_by_arm(situation, take) and situation.rules.arm_on_read_card_is_interference:
            yield Violation(player, "obstruction", because("arm_on_read_card", player=player), interferes=True)
        yield from _wrong_hand(situation, take, player)


def moved_out_by_arm(situation: Situation, take: TakeRuling) -> Side | None:
    out = situation.exits.get(situation.poem)
    if take.contact or take.how == "awarded" or not out or not situation.owner:
        return None
    strokes: list[Touch | Push] = [*situation.likely(Touch), *situation.likely(Push)]
    arms = [arm for arm in strokes if arm.part == "arm" and arm.poem == out.poem and arm.time_s <= out.time_s]
    return max(arms, key=lambda arm: arm.time_s).player if arms else None


def _early(situation: Situation, player: Side) -> Iterator[Violation]:
    counted = ("inside", "unsure") if situation.presumed_early == player else ("inside",)
    lines = [line for line in situation.likely(OverLine) if line.player == player]
    lines = [line for line in lines if at_onset(line, situation) in counted]
    if any(situation.playing_hand(line) and _goes_for_the_card(line, situation) for line in lines):
        yield Violation(player, "false_start", because("false_start", player=player), interferes=True)
    elif lines:
        yield Violation(player, "caution", because("other_hand_forward", player=player))


def _goes_for_the_card(line: OverLine, situation: Situation) -> bool:
    """Until the playing hand is fixed, it is whichever hand makes the stroke."""
    used = {touch.hand for touch in situation.touches if touch.player == line.player}
    return bool(situation.hands[line.player]) or line.hand is None or not used or bool(used & {line.hand, None})


def _wrong_hand(situation: Situation, take: TakeRuling, player: Side) -> Iterator[Violation]:
    touches = [touch for touch in situation.touches if touch.player == player and not situation.playing_hand(touch)]
    decided_it = take.contact and take.contact.player == player and not situation.playing_hand(take.contact)
    if decided_it or (situation.owner and any(touch.poem == situation.poem for touch in touches)):
        yield Violation(player, "wrong_hand", because("wrong_hand_on_read_card", player=player), interferes=True)
    elif touches:
        yield Violation(player, "wrong_hand", because("wrong_hand", player=player))
