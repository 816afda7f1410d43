"""Which rounds get a clip."""

from collections.abc import Collection

from karuta.clips.story import Story
from karuta.errors import KarutaError
from karuta.settings.documents import suggestion
from karuta.store.formats.header import name_key
from karuta.store.formats.record import MatchRecord, RoundRecord


def choose(
    match: MatchRecord, close: bool = False, faults: bool = False, player: str | None = None, only: Collection[int] = ()
) -> list[int]:
    """Close calls and faults add up. A player, or a list of rounds, narrows them."""
    rounds = match["rounds"]
    if strays := [number for number in only if not 1 <= number <= len(rounds)]:
        raise KarutaError("There is no round {number}. This match has {count}.", number=strays[0], count=len(rounds))
    seats = None if player is None else _seats(match, player)
    chosen = []
    for story in (Story(match, number) for number in sorted(set(only)) or range(1, len(rounds) + 1)):
        at_fault = _at_fault(story.round)
        took_part = {story.round["taker"], story.round["player"], *at_fault, *(each.player for each in story.contacts)}
        if seats is not None:
            at_fault &= seats
        wanted = (close and story.is_close) or (faults and at_fault) or not (close or faults)
        if wanted and (seats is None or seats & took_part):
            chosen.append(story.round["number"])
    return chosen


def _at_fault(played: RoundRecord) -> set[str]:
    faulted = {seat for seat, count in played.get("faults", {}).items() if count}
    return faulted | {violation["player"] for violation in played.get("violations", ())}


def _seats(match: MatchRecord, typed: str) -> set[str]:
    """A name, or else a seat or a team."""
    players = match["players"]
    for key in ("name", "side", "team"):
        if found := {each["side"] for each in players if (own := each[key]) and name_key(own) == name_key(typed)}:
            return found | {
                each["team"] for each in players if key == "team" and each["team"] and each["side"] in found
            }
    known = [each["name"] or each["side"] for each in players]
    raise KarutaError(
        "Nobody called '{typed}' plays in this match. {advice}", typed=typed[:40], advice=suggestion(typed, known)
    )
