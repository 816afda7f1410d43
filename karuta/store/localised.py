"""A match as people are told it: in their language, and with the players' names in place of their seats."""

from collections.abc import Mapping
from typing import Any, cast

from karuta.languages import translate, translate_reason
from karuta.store.formats.record import MatchRecord, PlayerRecord, ReasonRecord, RoundRecord
from referee.corrections.wording import DEPARTURES
from referee.messages import Message

MOST_IN_A_NAME = 3  # a larger team that has no name of its own goes by its letter
UNWORDED = ("evidence", "trails", "layout", "layout_after", "decisions", "calibrations")  # and most of a match


def names_of(match: MatchRecord, deal: int = 0) -> dict[str, str]:
    """For every seat and team in the deal with that number, or the last. One with no name goes by its letter."""
    players = players_of(match, deal)
    names = {player["side"]: player["name"] or player["side"] for player in players}
    own = match.get("teams", {}) | match["deals"][deal - 1].get("names", {})
    for team in {player["team"] for player in players if player["team"]}:
        members = [player["name"] or "" for player in players if player["team"] == team]
        roster = "・".join(members)
        names[team] = own.get(team) or (roster if all(members) and len(members) <= MOST_IN_A_NAME else team)
    return names


def players_of(match: MatchRecord, deal: int = 0) -> list[PlayerRecord]:
    """With the names that they have in the deal with that number, or the last."""
    own = match["deals"][deal - 1].get("names", {})
    return [player | {"name": own.get(player["side"], player["name"])} for player in match["players"]]


def departures_of(played: RoundRecord) -> list[ReasonRecord]:
    """What must be said beside a round's headline for its count to follow from the last."""
    return [reason for reason in played["reasons"] if reason["code"] in DEPARTURES]


def in_words(played: RoundRecord, language: str, names: Mapping[str, str] | None = None) -> str:
    """The ruling, and what was done otherwise."""
    said = (translate_reason(reason, language, names) for reason in (played["headline"], *departures_of(played)))
    return (" " if language == "en" else "").join(said)


def score_of(match: MatchRecord) -> str:
    names = names_of(match)
    return " - ".join(f"{names.get(seat, seat)} {n}" for seat, n in (match["tallies"][0]["values"] or {}).items())


def carried_on(match: MatchRecord) -> str | None:
    """What to say of a stored match that is being gone on with, so that another pair does not play into it."""
    if not (match["rounds"] or any(player["name"] for player in match["players"])):
        return None
    return Message("This is an earlier match, carried on from {standing}.", standing=score_of(match))


def warnings_of(match: MatchRecord) -> list[str]:
    """As messages, unless they were stored as text alone."""
    return [Message.from_dict(each) for each in match.get("warning_messages", ())] or match["warnings"]


def told(match: MatchRecord, language: str) -> MatchRecord:
    """A copy with every `text`, `label` and warning translated, and with `names` for it and for each deal."""

    def copy(value: Any, names: Mapping[str, str]) -> Any:
        if isinstance(value, list):
            return [copy(item, names) for item in value]
        if not isinstance(value, dict):
            return value
        if {"code", "params", "text"} <= value.keys():
            asked = {key: copy(value[key], names) for key in value.keys() & {"question", "stakes", "replies"}}
            return value | asked | {"text": translate_reason(value, language, names=names)}
        return {
            key: item
            if key in UNWORDED
            else translate(item, language)
            if key == "label" and item
            else copy(item, names)
            for key, item in value.items()
        }

    named = [names_of(match, deal["number"]) for deal in match["deals"]]
    translated: dict[str, Any] = copy({**match, "rounds": [], "deals": []}, named[-1])
    translated |= {
        "title": translate(match["title"], language),
        "warnings": [translate(warning, language) for warning in warnings_of(match)],
        "names": named[-1],
        "deals": [
            copy(deal, names) | {"names": names, "own_names": deal.get("names", {})}
            for deal, names in zip(match["deals"], named, strict=True)
        ],
        "rounds": [
            copy({**played, "departures": departures_of(played)}, named[played["deal"] - 1])
            for played in match["rounds"]
        ],
    }
    return cast(MatchRecord, translated)
