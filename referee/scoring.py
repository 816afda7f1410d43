"""Competitive karuta as a scorer tells it, with no camera: the buttons, and the round that each stands for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.competitive.match import FULL_DEAL
from referee.corrections.answers import Answers, settles
from referee.events import SIDES, Counts, Event, Layout, Reading, Side, Take, Touch, opponent
from referee.game import Ruled, Standing
from referee.messages import Message
from referee.questions import Tap
from referee.reasons import Reason, Wording, because

WORDING: Wording = {
    "scored": (None, "The scorer gave it to {player}."),
    "faulted": ("23.1", "{player} made a fault."),
}
# What the referee would say of touches that nobody saw, and what is said in its place.
RETOLD = {"direct_take": "scored", "fault": "faulted"}
MOST_DEALT = 50


def taps(now: Standing, begun: bool) -> Iterator[Tap]:
    if now.winners:
        yield Tap("deal", Message("Deal again"))
        return
    for side in SIDES:
        yield from (
            Tap("take", Message("Takes at home"), side, side),
            Tap("take", Message("Takes away"), side, opponent(side)),
        )
        yield from (
            Tap("fault", Message("Fault"), side, 1, held=True),
            Tap("fault", Message("Faults in both"), side, 2, held=True),
        )
        for label, step in () if begun else ((Message("One card fewer"), -1), (Message("One card more"), 1)):
            if 1 <= now.cards[side] + step <= MOST_DEALT:
                yield Tap("counts", label, side, tuple(now.cards[each] + step * (each == side) for each in SIDES))
    yield Tap("take", Message("Dead card"))


def tapped(tap: Tap, held: Sequence[Tap], poem: int, time_s: float) -> Event:
    if tap.what == "take":
        counts = {side: max((fault.value for fault in held if fault.who == side), default=0) for side in SIDES}
        return Take(time_s, tap.who, poem, tap.value, tuple(side for side in SIDES for _ in range(counts[side])))
    return Counts(time_s, *tap.value) if tap.value else Counts(time_s, FULL_DEAL.A, FULL_DEAL.B, deal=True)


def acted_out(events: Sequence[Event], decided: Mapping[float, Answers]) -> Iterator[Event]:
    """With a reading and touches for each take, so that one set of rules settles every round."""
    dealt = False
    for number, event in enumerate(sorted(events, key=lambda event: event.time_s), 1):
        if isinstance(event, Take):
            if not dealt:
                yield Counts(event.time_s, FULL_DEAL.A, FULL_DEAL.B)
            # A poem that was not named gets a number that is no poem's, and so shortens no kimariji.
            yield from _round(event, decided.get(event.time_s, {}), event.poem or -number)
        else:
            yield event
        dealt = dealt or isinstance(event, Take | Layout | Counts)


def _round(take: Take, answers: Answers, poem: int) -> Iterator[Event]:
    poem, taker = answers.get("poem") or poem, next((side for side in SIDES if side == take.player), None)
    lay: Side | None = answers.get("card_side", take.side or taker)
    yield Reading(take.time_s, poem, card_side=lay)
    if taker and lay:
        yield Touch(take.time_s, taker, poem)
    for player in SIDES:
        for side in [side for side in SIDES if side != lay][: take.faults.count(player)]:
            yield Touch(take.time_s, player, side=side)


def as_scored(ruled: Ruled, take: Take, answers: Answers) -> Ruled:
    """Without the times and touches that were only acted out."""
    reasons = tuple(
        Reason(RETOLD[each.code], {"player": each.params["player"]}, WORDING) if each.code in RETOLD else each
        for each in ruled.reasons
    )
    doubts = (because("side_unknown"),) * bool(take.player and not take.side)
    unseen = {
        "kimariji": ruled.details["kimariji"] or None,
        "how": "scored" if ruled.details["how"] == "touch" else ruled.details["how"],
        "contact_plus_minus_s": None,
        "reactions": dict.fromkeys(SIDES),
    }
    return replace(
        ruled,
        poem=max(ruled.poem or 0, 0) or None,
        contact_s=None,
        reasons=reasons,
        doubts=ruled.doubts + doubts,
        needs_review=ruled.needs_review or bool(doubts and not settles(answers)),
        evidence=(take,),
        details={**ruled.details, **unseen},
    )
