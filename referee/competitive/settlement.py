"""The ruling on one valid reading, taking every likely fact as certain."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.competitive.faults import Fault, faults
from referee.competitive.interference import Violation, moved_out_by_arm, violations
from referee.competitive.situation import Situation
from referee.competitive.takes import How, TakeRuling, take
from referee.events import SIDES, Push, Side, Touch, opponent
from referee.players import NONE_EACH, ByPlayer, each, plus
from referee.reasons import Reason, because


@dataclass(frozen=True)
class Ruling:
    card_side: Side | None = None
    taker: Side | None = None
    how: How | None = None
    contact: Touch | Push | None = None
    faults: ByPlayer[int] = NONE_EACH  # those that stand
    violations: tuple[Violation, ...] = ()
    net: int = 0  # A's credit less B's, however few cards are left to send
    sends: ByPlayer[int] = NONE_EACH
    reasons: tuple[Reason, ...] = ()
    open_points: tuple[Reason, ...] = ()  # where the regulations are silent

    @property
    def outcome(self) -> tuple[object, ...]:
        """What a doubt must be able to change in order to matter."""
        offences = {(violation.player, violation.kind) for violation in self.violations if violation.kind != "caution"}
        return self.taker, self.faults, offences, self.sends


def rule(situation: Situation) -> Ruling:
    owner, decided = situation.owner, situation.overrule
    played = take(situation)
    violated = tuple(violations(situation, played))
    offenders = {violation.player for violation in violated if violation.interferes}
    offender = next(iter(offenders)) if len(offenders) == 1 else None
    taken = _after_interference(situation, played, offender)
    if owner and decided.taker and decided.taker != taken.taker:
        taken = _as_decided(situation, None if decided.taker == "nobody" else decided.taker)
    committed = faults(situation)
    standing, fault_reasons = _standing(situation, committed, offender, played)
    if decided.faults not in (None, standing):
        standing, fault_reasons = decided.faults or standing, []
    net, sends, send_reasons = settle(situation, taken.taker, standing)
    if decided.sends not in (None, sends):
        sends, send_reasons = decided.sends or sends, []
        net = sends.A - sends.B
    reasons = (*(violation.reason for violation in violated), *taken.reasons, *fault_reasons, *send_reasons)
    open_points = tuple(_open_points(situation, played, offenders, committed))
    return Ruling(owner, taken.taker, taken.how, taken.contact, standing, violated, net, sends, reasons, open_points)


def settle(
    situation: Situation, taker: Side | None, standing: ByPlayer[int]
) -> tuple[int, ByPlayer[int], list[Reason]]:
    """The net credit, and the cards that it lets its holder send (Article 25)."""
    owner, held = situation.owner, situation.mat.counts
    if owner and taker:
        held = plus(held, owner, -1)
    credit = each(lambda side: standing[opponent(side)] + (taker == side and owner != side))
    net = credit.A - credit.B
    if not net:
        return 0, NONE_EACH, [because("sends_cancel")] if credit.A else []
    sender: Side = "A" if net > 0 else "B"
    count = max(0, min(abs(net), held[sender]))
    reason = because("sends" if count == abs(net) else "sends_short", player=sender, count=count, owed=abs(net))
    return net, plus(NONE_EACH, sender, count), [reason]


def _after_interference(situation: Situation, played: TakeRuling, offender: Side | None) -> TakeRuling:
    if offender is None or offender not in (played.taker, moved_out_by_arm(situation, played)):
        return played
    other = opponent(offender)
    return TakeRuling(other, "awarded", (because("take_forfeited", player=other, other=offender),), played.contact)


def _as_decided(situation: Situation, taker: Side | None) -> TakeRuling:
    if taker is None:
        return TakeRuling(None, None, ())
    theirs = tuple(fact for fact in situation.facts if getattr(fact, "player", taker) == taker)
    alone = take(replace(situation, facts=theirs, presumed_taker=None))
    return TakeRuling(taker, alone.how, (), alone.contact) if alone.taker == taker else TakeRuling(taker, "awarded", ())


def _knocked_out(played: TakeRuling) -> bool:
    return any(reason.code == "outside_force" for reason in played.reasons)


def _standing(
    situation: Situation, committed: list[Fault], offender: Side | None, played: TakeRuling
) -> tuple[ByPlayer[int], list[Reason]]:
    if not committed:
        return NONE_EACH, []
    if situation.repeated:
        return NONE_EACH, [because("faults_void_repeated")]
    if situation.poem in situation.mat.missing | situation.mat.misplaced:
        return NONE_EACH, [because("faults_void_missing")]
    if _knocked_out(played) and situation.rules.outside_force_voids_faults:
        return NONE_EACH, [because("faults_void_outside_force")]
    standing = [fault for fault in committed if offender in (None, fault.player)]
    reasons = [fault.reason for fault in standing]
    if offender and len(standing) < len(committed):
        reasons.append(because("fault_void_interference", player=opponent(offender), other=offender))
    return each(lambda side: sum(fault.player == side for fault in standing)), reasons


def _open_points(
    situation: Situation, played: TakeRuling, offenders: set[Side], committed: list[Fault]
) -> Iterator[Reason]:
    if len(offenders) == len(SIDES):
        yield because("both_interfered")
    contact = played.contact
    if contact and situation.playing_hand(contact):
        own = (touch for touch in situation.touches if (touch.player, touch.poem) == (contact.player, situation.poem))
        if not all(map(situation.playing_hand, own)):
            yield because("late_wrong_hand", player=contact.player)
    out = situation.exits.get(situation.poem)
    if out and out.into_other_territory and isinstance(contact, Push):
        yield because("pushed_across")
    if committed and _knocked_out(played):
        yield because("outside_force_and_faults")
    if moved_out_by_arm(situation, played):
        yield because("moved_by_arm")
    for touch in situation.touches:
        if touch.poem in situation.mat.misplaced - {situation.poem}:
            yield because("misplaced_touched", player=touch.player, card=touch.poem)
