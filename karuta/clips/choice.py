"""Which rounds get a clip."""

from collections.abc import Collection, Mapping

from karuta.clips.story import Story
from karuta.errors import KarutaError
from karuta.settings.documents import suggestion
from karuta.store.formats.header import name_key
from karuta.store.formats.record import MatchRecord, RoundRecord
from karuta.store.localised import names_of, players_of


def choose(
    match: MatchRecord, close: bool = False, faults: bool = False, player: str | None = None, only: Collection[int] = ()
) -> list[int]:
    """Close calls and faults add up. A player, or a list of rounds, narrows them."""
    rounds = match["rounds"]
    if strays := [number for number in only if not 1 <= number <= len(rounds)]:
        raise KarutaError("There is no round {number}. This match has {count}.", number=strays[0], count=len(rounds))
    by_deal = None if player is None else _seats(match, player)
    chosen = []
    for story in (Story(match, number) for number in sorted(set(only)) or range(1, len(rounds) + 1)):
        at_fault, seats = _at_fault(story.round), by_deal[story.round["deal"] - 1] if by_deal else None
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


def _seats(match: MatchRecord, typed: str) -> list[set[str]]:
    """In each deal: those with that name, or else that seat or team."""
    deals = [(players_of(match, deal["number"]), names_of(match, deal["number"])) for deal in match["deals"]]
    for key in ("name", "side", "team"):
        found = []
        for players, names in deals:
            own = [each for each in players if name_key(typed) in _called(each[key], names if key == "team" else {})]
            found.append({seat for each in own for seat in (each["side"], key == "team" and each["team"]) if seat})
        if any(found):
            return found
    known = list(dict.fromkeys(each["name"] or each["side"] for players, _ in deals for each in players))
    raise KarutaError(
        "Nobody called '{typed}' plays in this match. {advice}", typed=typed[:40], advice=suggestion(typed, known)
    )


def _called(label: str | None, names: Mapping[str, str]) -> set[str]:
    return {name_key(label), name_key(names.get(label, label))} if label else set()
