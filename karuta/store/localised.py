"""A match as people are told it: in their language, and with the players' names in place of their seats."""

from collections.abc import Sequence
from typing import Any

from karuta.languages import translate, translate_reason
from karuta.store.formats.record import MatchRecord, PlayerRecord
from referee.messages import Message


def names_of(players: Sequence[PlayerRecord]) -> dict[str, str]:
    """For every seat and team. One that nobody has named goes by its letter."""
    names = {player["side"]: player["name"] or player["side"] for player in players}
    for team in {player["team"] for player in players if player["team"]}:
        members = [player for player in players if player["team"] == team]
        named = [player["name"] for player in members if player["name"]]
        names[team] = "・".join(named) if len(named) == len(members) else team
    return names


def carried_on(match: MatchRecord) -> str | None:
    """What to say of a stored match that is being gone on with, so that another pair does not play into it."""
    if not (match["rounds"] or any(player["name"] for player in match["players"])):
        return None
    names = names_of(match["players"])
    standing = " - ".join(f"{names.get(seat, seat)} {n}" for seat, n in (match["tallies"][0]["values"] or {}).items())
    return Message("This is an earlier match, carried on from {standing}.", standing=standing)


def warnings_of(match: MatchRecord) -> list[str]:
    """As messages, unless they were stored as text alone."""
    return [Message.from_dict(each) for each in match.get("warning_messages", ())] or match["warnings"]


def told(match: MatchRecord, language: str) -> MatchRecord:
    """A copy with every `text`, `label` and warning translated, and with `names`."""
    names = names_of(match["players"])

    def copy(value: Any) -> Any:
        if isinstance(value, list):
            return [copy(item) for item in value]
        if not isinstance(value, dict):
            return value
        if {"code", "params", "text"} <= value.keys():
            return value | {"text": translate_reason(value, language, names=names)}
        return {
            key: translate(item, language) if key == "label" and item else copy(item) for key, item in value.items()
        }

    warnings = [translate(warning, language) for warning in warnings_of(match)]
    translated: MatchRecord = copy({**match, "names": names})
    return translated | {"title": translate(match["title"], language), "warnings": warnings}
