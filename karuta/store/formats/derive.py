"""match.json, from the observations and the decisions."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, cast

from karuta.store.formats.codec import encode, plain
from karuta.store.formats.decisions import Decision, added_rounds, by_round, onset_of, standing
from karuta.store.formats.header import seated
from karuta.store.formats.observations import Observations, header_record
from karuta.store.formats.record import MatchRecord
from referee.corrections.amending import amended
from referee.corrections.answers import PROVISIONAL, answers_of
from referee.corrections.ruling import questions, rule
from referee.events import Event, Seat, Trail
from referee.game import Dealt, Result, Ruled, Standing, Table
from referee.games import games
from referee.messages import Message
from referee.questions import Question

NOT_STORED = ("after", "evidence", "details", "moved", "counted")


def corrections_of(observations: Observations) -> tuple[Question, ...]:
    return questions(games()[observations.header.game], _table(observations))


def decided_in(observations: Observations, log: Sequence[Decision]) -> tuple[Table, dict[float, list[Decision]]]:
    """The table to rule on, and the decisions that found a round."""
    game, table, decisions = games()[observations.header.game], _table(observations), standing(log)
    onsets = [event.time_s for event in _events(observations) if isinstance(event, game.openers)]
    added = added_rounds(decisions, onsets, filmed=table.filmed)
    placed = by_round(decisions, [*onsets, *added], questions(game, table))
    decided = {
        onset_s: answers_of(own if onset_s in added else filter(None, map(_of_a_round_that_was_found, own)))
        for onset_s, own in placed.items()
    }
    if added and onsets and min(added) < min(onsets) and "deal" in decided.get(min(onsets), {}):
        # A round that is added before the first is the first, and the deal is still that of the match.
        first = dict(decided[min(onsets)])
        decided |= {min(added): {"deal": first.pop("deal"), **decided[min(added)]}, min(onsets): first}
    for event in observations.provisional:
        if isinstance(event, game.openers):
            decided[event.time_s] = {**decided.get(event.time_s, {}), PROVISIONAL: True}
    return replace(table, decided=decided), placed


def _of_a_round_that_was_found(decision: Decision) -> Decision | None:
    if decision["what"] != "round":
        return decision
    return decision | {"what": "poem"} if decision.get("value") else None


def rule_on(observations: Observations, log: Sequence[Decision]) -> tuple[Result, Table, dict[float, list[Decision]]]:
    table, placed = decided_in(observations, log)
    return rule(games()[observations.header.game], _events(observations), table), table, placed


def amended_events(observations: Observations, log: Sequence[Decision]) -> list[Event]:
    """As the rulings were made from them."""
    openers = games()[observations.header.game].openers
    return amended(_events(observations), decided_in(observations, log)[0].decided, openers)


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
    rounds: list[dict[str, Any]] = []
    for deal_number, deal in enumerate(result.deals, 1):
        for played in deal.rounds:
            own = placed.get(played.onset_s, [])
            rounds.append({"number": len(rounds) + 1, "deal": deal_number, **_round(played), "decisions": own})
            rounds[-1]["provisional"] = PROVISIONAL in table.decided.get(played.onset_s, {})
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
        "corrections": plain(questions(game, table)),
        "notes": [plain(note) for deal in result.deals for note in deal.notes],
        "warnings": plain(observations.warnings),
        "warning_messages": [Message(warning).to_dict() for warning in observations.warnings],
        "corners_px": calibrations[0]["corners_px"] if calibrations else None,
        "calibrations": calibrations,
        "layout": deals[0]["layout"],
        "deals": deals,
        "rounds": rounds,
        "uncounted": [plain(each) | {"decisions": placed.get(each.onset_s, [])} for each in result.uncounted],
    }
    used = {id(decision) for own in placed.values() for decision in own}
    left = (decision for decision in standing(log) if id(decision) not in used)
    record["unmatched_decisions"] = [decision for decision in left if not applied_to_header(decision, record)]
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


def applied_to_header(decision: Decision, record: Any) -> bool:
    """Names a player or a team, or says where a source has been moved to."""
    if decision.get("what") == "moved":
        for source in record["sources"]:
            if source["path"] == decision.get("source"):
                source["path"] = str(decision.get("value"))
        return True
    players, who, name = record["players"], decision.get("player"), str(decision.get("value"))
    player = next((each for each in players if each["id"] == who), None)
    if decision.get("what") != "name" or not (player or (who and any(each["team"] == who for each in players))):
        return False
    if "onset_s" in decision:
        deals = _deals_of_the_match(decision, record)
        for deal in deals:
            deal["names"] = deal.get("names", {}) | {player["side"] if player else who: name}
        return bool(deals)
    if player:
        player["name"] = name
    else:
        record["teams"] = record.get("teams", {}) | {who: name}
    return True


def _deals_of_the_match(decision: Decision, record: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Those of the match that has the decision's round. In aokanmuri a match has several."""
    deal_of = {played["onset_s"]: played["deal"] for played in record["rounds"]}
    if (onset_s := onset_of(decision, list(deal_of))) is None:
        return []
    matches = list(accumulate(not deal.get("same_match") for deal in record["deals"]))
    return [
        deal for deal, match in zip(record["deals"], matches, strict=True) if match == matches[deal_of[onset_s] - 1]
    ]


def _standing(now: Standing) -> dict[str, Any]:
    return {name: plain(getattr(now, name)) for name in ("tallies", "turn", "calls")}


def _deal(number: int, deal: Dealt) -> dict[str, Any]:
    ending = {"winner": deal.standing.winner, "winners": deal.standing.winners}
    own: dict[str, Any] = plain({"number": number, "cards": deal.start.cards, **ending, "layout": (), **deal.details})
    return own | _standing(deal.start)


def _round(played: Ruled) -> dict[str, Any]:
    kept = {name: value for name, value in vars(played).items() if name not in NOT_STORED}
    record: dict[str, Any] = plain({**kept, **played.details, "cards_after": played.after.cards})
    return record | _standing(played.after) | {"evidence": [encode(fact) for fact in played.evidence]}
