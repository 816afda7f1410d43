"""match.json, from the observations and the decisions."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from karuta.store.formats.codec import encode, plain
from karuta.store.formats.decisions import Decision, by_round, standing
from karuta.store.formats.header import seated
from karuta.store.formats.observations import Observations, header_record
from karuta.store.formats.record import MatchRecord
from referee.events import Event, Seat, Trail
from referee.game import Dealt, Result, Ruled, Standing, Table
from referee.games import games
from referee.messages import Message
from referee.questions import Question


def corrections_of(observations: Observations) -> tuple[Question, ...]:
    return games()[observations.header.game].corrections(_table(observations))


def rule_on(observations: Observations, log: Sequence[Decision]) -> tuple[Result, Table, dict[float, list[Decision]]]:
    """With the table that was ruled on, and the decisions that found a round."""
    game, events = games()[observations.header.game], _events(observations)
    onsets = [event.time_s for event in events if isinstance(event, game.openers)]
    table = _table(observations)
    placed = by_round(standing(log), onsets, game.corrections(table))
    # Of two decisions on one point, the later holds.
    decided = {onset_s: {each["what"]: each.get("value") for each in own} for onset_s, own in placed.items()}
    table = replace(table, decided=decided)
    return game.judge(events, table), table, placed


def derive(observations: Observations, log: Sequence[Decision]) -> MatchRecord:
    header, game = observations.header, games()[observations.header.game]
    result, table, placed = rule_on(observations, log)
    known = {player.side: player for player in header.players}
    record = header_record(replace(header, players=tuple(known.get(seat) or seated(seat) for seat in table.seats)))
    places = {event.player: event for event in _events(observations) if isinstance(event, Seat)}
    for player in record["players"]:
        player["team"] = game.team(player["side"])
        if place := places.get(player["side"]):
            player |= plain({"bearing_deg": place.bearing_deg, "at_px": place.at_px})
    unplaced = [decision for decision in standing(log) if not applied_to_header(decision, record)]
    proposed = {event.time_s for event in observations.provisional if isinstance(event, game.openers)}
    rounds: list[dict[str, Any]] = []
    for deal_number, deal in enumerate(result.deals, 1):
        for played in deal.rounds:
            own = placed.pop(played.onset_s, [])
            unplaced = [decision for decision in unplaced if decision not in own]
            rounds.append({"number": len(rounds) + 1, "deal": deal_number, **_round(played), "decisions": own})
            rounds[-1]["provisional"] = played.onset_s in proposed
    _add_trails(rounds, observations)
    calibrations = sorted(observations.calibrations, key=lambda calibration: calibration["start_s"])
    deals = [_deal(number, deal) for number, deal in enumerate(result.deals, 1)]
    record |= {
        "title": game.title,
        "verse": game.verse(header.rules),
        "finished": observations.finished,
        **_standing(result.deals[-1].standing),
        "winner": deals[-1]["winner"],
        "winners": deals[-1]["winners"],
        **plain(result.details),
        "corrections": plain(game.corrections(table)),
        "notes": [plain(note) for deal in result.deals for note in deal.notes],
        "warnings": plain(observations.warnings),
        "warning_messages": [Message(warning).to_dict() for warning in observations.warnings],
        "unmatched_decisions": unplaced,
        "corners_px": calibrations[0]["corners_px"] if calibrations else None,
        "calibrations": calibrations,
        "layout": deals[0]["layout"],
        "deals": deals,
        "rounds": rounds,
    }
    return cast(MatchRecord, record)


def _events(observations: Observations) -> list[Event]:
    kinds = games()[observations.header.game].events
    return [event for event in (*observations.events, *observations.provisional) if isinstance(event, kinds)]


def _add_trails(rounds: list[dict[str, Any]], observations: Observations) -> None:
    """Each goes to the round in which it ends, since a hand may set out before the onset."""
    onsets = [played["onset_s"] for played in rounds]
    for played in rounds:
        played["trails"] = []
    for event in (*observations.events, *observations.provisional):
        if isinstance(event, Trail) and rounds:
            rounds[max(bisect_right(onsets, event.until_s) - 1, 0)]["trails"].append(plain(event))


def _table(observations: Observations) -> Table:
    header = observations.header
    hands = {player.side: player.hand for player in header.players}
    seats = games()[header.game].seating.found(hands, _events(observations))
    return Table(header.rules, seats, hands, filmed=bool(observations.calibrations))


def applied_to_header(decision: Decision, record: Mapping[str, Any]) -> bool:
    """Names a player, or says where a source has been moved to."""
    if decision.get("what") == "moved":
        for source in record["sources"]:
            if source["path"] == decision.get("source"):
                source["path"] = str(decision.get("value"))
        return True
    for player in record["players"]:
        if (decision.get("what"), decision.get("player")) == ("name", player["id"]):
            player["name"] = str(decision.get("value"))
            return True
    return False


def _standing(now: Standing) -> dict[str, Any]:
    return {name: plain(getattr(now, name)) for name in ("tallies", "turn", "calls")}


def _deal(number: int, deal: Dealt) -> dict[str, Any]:
    ending = {"winner": deal.standing.winner, "winners": deal.standing.winners}
    own: dict[str, Any] = plain({"number": number, "cards": deal.start.cards, **ending, "layout": (), **deal.details})
    return own | _standing(deal.start)


def _round(played: Ruled) -> dict[str, Any]:
    kept = {name: value for name, value in vars(played).items() if name not in ("after", "evidence", "details")}
    record: dict[str, Any] = plain({**kept, **played.details, "cards_after": played.after.cards})
    return record | _standing(played.after) | {"evidence": [encode(fact) for fact in played.evidence]}
