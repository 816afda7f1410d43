"""Rounds that were heard and not seen. Each waits for a person, and its slap then times the take."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.competitive.situation import LIKELY
from referee.corrections.answers import Answers
from referee.corrections.wording import NOT_ENTERED, worded
from referee.events import SIDES, UNSEEN, Doubt, Event, HandOn, Reading, Slap, Touch, opponent
from referee.game import Dealt, Game, Ruled
from referee.reasons import Ask, Reason, Reply

FOR_WANT_OF_SIGHT = ("field_unseen", "no_taker", "unseen_card")  # doubts that say the same again


def is_unseen(event: Event) -> bool:
    return isinstance(event, Doubt) and event.code == UNSEEN


def _slaps(events: Sequence[Event]) -> dict[Reading, Slap]:
    readings = [event for event in events if isinstance(event, Reading)]
    onsets = [reading.time_s - reading.plus_minus_s for reading in readings]
    found = ((bisect_right(onsets, event.time_s), event) for event in events if isinstance(event, Slap))
    return {readings[at - 1]: slap for at, slap in found if at}


def timed_takes(events: Sequence[Event], decided: Mapping[float, Answers], game: Game) -> list[Event]:
    """The touch that a person's word and a slap make together."""
    touches: list[Event] = []
    for reading, slap in _slaps(events).items():
        answers = decided.get(reading.time_s, {})
        taker, poem = answers.get("taker"), answers.get("poem", reading.poem)
        if taker and answers.get("card_side", True) and slap.sure >= LIKELY and slap.time_s > reading.time_s:
            kind = Touch if Touch in game.events else HandOn
            touches.append(kind(slap.time_s, taker, poem, plus_minus_s=slap.plus_minus_s))
    return touches


def by_ear(deal: Dealt, events: Sequence[Event], decided: Mapping[float, Answers]) -> Dealt:
    slaps = {reading.time_s: slap for reading, slap in _slaps(events).items()}
    unseen = {event.time_s for event in events if is_unseen(event)}
    rounds = (
        _heard(played, slaps.get(played.onset_s), decided.get(played.onset_s, {}))
        if played.onset_s in unseen
        else played
        for played in deal.rounds
    )
    return replace(deal, rounds=tuple(rounds))


def _heard(played: Ruled, slap: Slap | None, answers: Answers) -> Ruled:
    own = [doubt for doubt in played.doubts if doubt.params.get("kind") == UNSEEN]
    others = [doubt for doubt in played.doubts if doubt not in own and doubt.code not in FOR_WANT_OF_SIGHT]
    details = {**played.details, "slap": slap, "how": played.taker and "scored"}
    if "taker" in answers or answers.get("card_side", True) is None or answers.get("void") or "confirm" in answers:
        reasons = tuple(reason for reason in played.reasons if reason.code != "direct_take")
        needs_review = played.needs_review and bool(others)
        return replace(played, reasons=reasons, doubts=tuple(others), needs_review=needs_review, details=details)
    ask = Ask("entry", worded("what_happened"), tuple(_entries(played)), (worded("ruling_hangs"),))
    doubts: tuple[Reason, ...] = (*(replace(doubt, ask=ask) for doubt in own), *others)
    reasons = tuple(reason for reason in played.reasons if reason.code not in ("dead_card", "not_in_play"))
    headline = played.headline if played.void else worded(NOT_ENTERED)
    return replace(played, headline=headline, reasons=reasons, doubts=doubts, details=details)


def _entries(played: Ruled) -> Iterator[Reply]:
    if "card_side" not in played.details:
        yield from (Reply(worded("seat", player=seat), "play", {"taker": seat}) for seat in played.after.cards)
        yield Reply(worded("nobody"), "play", {"taker": None})
        return
    for side in SIDES:
        yield Reply(worded("takes_at_home", player=side), "play", {"card_side": side, "taker": side})
        yield Reply(worded("takes_away", player=side), "play", {"card_side": opponent(side), "taker": side})
    yield Reply(worded("dead_card_read"), "play", {"card_side": None, "taker": None})
